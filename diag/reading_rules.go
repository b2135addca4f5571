package diag

// The rules that are checked while files and formulas are read. Those about a compiled game are in
// validate/internal/lint.
var (
	UnusedSheet = Register(Rule{
		Code:         "unused-sheet",
		Description:  "A sheet is named after no kind or table, or is hidden, so it was left out.",
		ExampleSheet: "id,price\n1,50",
	})
	UnusedRow = Register(Rule{
		Code:         "unused-row",
		Description:  "Each item of `sheets` that reads a sheet has `keep`, and none of them keeps this row, so it was left out.",
		Example:      "sheets: [{file: data/Shop.csv, as: items, keep: {kind: weapon}}]",
		ExampleSheet: "name,kind\nSword,weapon\nAxe,waepon",
	})
	MissingColumn = Register(Rule{
		Code: "missing-column",
		Description: "A table declares a column that its sheet does not have, and the sheet has headers that " +
			"`other_columns: ignore` skips. Every row gets the default.",
		Example:      "sheets: [{file: data/Shop.csv, other_columns: ignore}]\ntables:\n  Shop: {key: id, columns: {id: int, stock: {type: int, default: 1}}}",
		ExampleSheet: "id,amount\n1,20",
	})
	StaleLink = Register(Rule{
		Code: "stale-link",
		Description: "A formula reads another of the project's workbooks, and the value that Excel saved for the link " +
			"differs from that cell. Open both workbooks, update the links and save.",
	})
	CannotRecalculate = Register(Rule{
		Code: "cannot-recalculate", Severity: Error,
		Description: "This one is an error. A value comes from an Excel formula whose saved result may be out of date, and gasctl cannot " +
			"calculate that formula. If you accept it, gasctl uses the saved result.",
	})
	AlreadyScaled = Register(Rule{
		Code: "already-scaled", Group: Implausible,
		Description: "A column with a `scale` above 100 has a fraction below 10. It was probably typed without the scale, " +
			"and is now divided a second time.",
		Example:      "tables:\n  Shop: {key: id, columns: {id: int, discount: {type: float, scale: 10000}}}",
		ExampleSheet: "id,discount\n1,2500\n2,0.25",
	})
	UnclearSkip = Register(Rule{
		Code: "unclear-skip", Group: Implausible,
		Description:  "`skip` tests a column for yes or no, and a cell has some other word. Its row is kept.",
		Example:      "sheets: [{file: data/Shop.csv, as: items, skip: {enabled: 0}}]",
		ExampleSheet: "name,enabled\nSword,1\nAxe,retired",
	})
	DataAboveFirst = Register(Rule{
		Code: "data-above-first", Group: Implausible,
		Description:  "The row above `first` looks like data, and is left out. This happens when someone deletes a row of types or notes.",
		Example:      "sheets: [{file: data/Shop.csv, as: items, first: 3}]",
		ExampleSheet: "name,level\nSword,1\nAxe,5",
	})
	UnsplitList = Register(Rule{
		Code: "unsplit-list", Group: Implausible,
		Description: "In a table's `rows`, a list of strings is written with commas but no brackets, so it is one string.",
		Example:     "tables:\n  Shop:\n    key: id\n    columns: {id: int, labels: {type: string, list: true}}\n    rows:\n      - id: 1\n        labels: new, sale",
	})
	ColorComment = Register(Rule{
		Code: "color-comment", Group: Implausible,
		Description: "In YAML, `#` starts a comment, so a color without quotes leaves the value blank.",
		Example:     "items:\n  Ruby:\n    extra:\n      tint: #ff8800",
	})
	_ = Register(Rule{
		Code: "number-shorthand", Group: Implausible,
		Description: "A formula has `10-20` or `80/120/160` in it. That is arithmetic, not a range or a value for each rank.",
		Example:     "effects:\n  Study: {xp: 5 * rank + 10-20}",
	})
	_ = Register(Rule{
		Code: "dashed-name", Group: Implausible,
		Description: "A name with `-` in it needs back-quotes in a formula. Without them it is a subtraction.",
		Example:     "magnitudes: {Gain: 10, Gain-1: 20}\neffects:\n  Study: {xp: Gain-1}",
	})
	_ = Register(Rule{
		Code: "unlikely-key", Group: Implausible,
		Description: "A look-up with `??` has a constant key that is a fraction, or a row's key in another letter case. It always gives the fallback.",
		Example:     "tables:\n  Shop: {key: id, columns: {id: string, xp: int}, rows: [{id: book, xp: 9}]}\neffects:\n  Study: {xp: 'Shop(\"Book\").xp ?? 0'}",
	})
)
