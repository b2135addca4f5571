package diag

// The rules that are checked while files and formulas are read. Those about a compiled game are in
// validate/internal/lint.
var (
	UnusedSheet = Register(Rule{
		Code: "unused-sheet", NoAsset: true,
		Summary: "A sheet was left out, because it is hidden or its name is not the name of a kind or a table.",
		Details: []string{
			"Declare a table with the sheet's name, or say what the sheet holds in `sheets`. To keep a sheet of notes, start its " +
				"name with `#`.",
		},
		Wrong: Example{CSV: "id,price\n1,50"},
		Right: Example{YAML: "tables:\n  Shop: {key: id, columns: {id: int, price: int}}"},
	})
	UnusedRow = Register(Rule{
		Code: "unused-row", NoAsset: true,
		Summary: "A row was left out, because it matches no `keep` in `sheets`.",
		Details: []string{
			"Every entry of `sheets` that reads this sheet has a `keep`, and none of them takes this row. Check the row for a typing " +
				"mistake, or add its value to a `keep`.",
		},
		Wrong: Example{YAML: "sheets: [{file: data/Shop.csv, as: items, keep: {kind: weapon}}]", CSV: "name,kind\nSword,weapon\nAxe,waepon"},
		Right: Example{CSV: "name,kind\nSword,weapon\nAxe,weapon"},
	})
	MissingColumn = Register(Rule{
		Code:    "missing-column",
		Summary: "A table declares a column that its sheet does not have, so every row gets the default.",
		Details: []string{
			"The sheet also has headers that `other_columns: ignore` skips. One of them may be this column under another name.",
		},
		Wrong: Example{
			YAML: "sheets: [{file: data/Shop.csv, other_columns: ignore}]\ntables:\n" +
				"  Shop: {key: id, columns: {id: int, stock: {type: int, default: 1}}}",
			CSV: "id,amount\n1,20",
		},
		Right: Example{CSV: "id,stock\n1,20"},
	})
	StaleLink = Register(Rule{
		Code: "stale-link", NoAsset: true,
		Summary: "An Excel formula reads another workbook, which has changed since the formula was calculated.",
		Details: []string{
			"gasctl uses the old result. Open both workbooks in Excel, update the links, and save.",
		},
		Wrong: Example{
			YAML: "tables:\n  Shop: {key: id, columns: {id: int, price: int}}\n" +
				"  Sale: {key: id, columns: {id: int, price: int}}",
			Workbooks: []Workbook{{"Shop", "id | price\n1  | 80"}, {"Sale", "id | price\n1  | =[Shop.xlsx]Shop!B2 (shows 50)"}},
		},
		Right: Example{Workbooks: []Workbook{{"Shop", "id | price\n1  | 80"}, {"Sale", "id | price\n1  | =[Shop.xlsx]Shop!B2 (shows 80)"}}},
	})
	CannotRecalculate = Register(Rule{
		Code: "cannot-recalculate", Severity: Error,
		Summary: "gasctl needs to calculate an Excel formula again, and cannot.",
		Details: []string{
			"This happens when a what-if changes a cell that the formula reads. Use only functions that gasctl supports, or make the " +
				"change in Excel. With `--keep-saved`, a what-if leaves all Excel formulas at their saved results.",
			"It also happens when the saved result may be out of date, as in a workbook with manual calculation. Recalculate and " +
				"save the workbook in Excel. Only in this case can you accept the error, and gasctl then uses the saved result.",
		},
		Wrong: Example{
			YAML:      "tables:\n  Shop: {key: id, columns: {id: int, cost: int, price: int}}",
			Workbooks: []Workbook{{"Shop", "id | cost | price\n1  | 10   | =MyMacro(B2) (shows 20)"}},
			Commands:  []string{"gasctl show Shop --set Shop.1.cost=30"},
		},
		Right: Example{Workbooks: []Workbook{{"Shop", "id | cost | price\n1  | 10   | =B2*2 (shows 20)"}}},
	})
	AlreadyScaled = Register(Rule{
		Code: "already-scaled", Group: Implausible,
		Summary: "A number in a column with a `scale` looks as if it has already been divided.",
		Details: []string{
			"With `scale: 10000`, 2500 means 0.25. If you type 0.25, it is divided again. gasctl warns about a fraction below 10 in " +
				"a column whose `scale` is above 100.",
		},
		Wrong: Example{
			YAML: "tables:\n  Shop: {key: id, columns: {id: int, discount: {type: float, scale: 10000}}}",
			CSV:  "id,discount\n1,2500\n2,0.25",
		},
		Right: Example{CSV: "id,discount\n1,2500\n2,2500"},
	})
	UnclearSkip = Register(Rule{
		Code: "unclear-skip", Severity: Error, Group: Implausible,
		Summary: "`skip` tests a column for yes or no, but a cell has another word.",
		Wrong:   Example{YAML: "sheets: [{file: data/Shop.csv, as: items, skip: {enabled: 0}}]", CSV: "name,enabled\nSword,1\nAxe,retired"},
		Right:   Example{CSV: "name,enabled\nSword,1\nAxe,0"},
	})
	DataAboveFirst = Register(Rule{
		Code: "data-above-first", Severity: Error, Group: Implausible,
		Summary: "The row above `first` looks like data, but it is left out.",
		Details: []string{
			"This happens when someone deletes a row of types or notes, so that the data moves up.",
		},
		Wrong: Example{YAML: "sheets: [{file: data/Shop.csv, as: items, first: 3}]", CSV: "name,level\nSword,1\nAxe,5"},
		Right: Example{YAML: "sheets: [{file: data/Shop.csv, as: items, first: 2}]"},
	})
	UnsplitList = Register(Rule{
		Code: "unsplit-list", Severity: Error, Group: Implausible,
		Summary: "A list of strings has commas but no brackets, so it is read as one string.",
		Wrong: Example{
			YAML: "tables:\n  Shop:\n    key: id\n    columns: {id: int, labels: {type: string, list: true}}\n    rows:\n" +
				"      - id: 1\n        labels: new, sale",
		},
		Right: Example{
			YAML: "tables:\n  Shop:\n    key: id\n    columns: {id: int, labels: {type: string, list: true}}\n    rows:\n" +
				"      - id: 1\n        labels: [new, sale]",
		},
	})
	ColorComment = Register(Rule{
		Code: "color-comment", Severity: Error, Group: Implausible, NoAsset: true,
		Summary: "A color has no quotes, so YAML reads it as a comment and the value is blank.",
		Wrong:   Example{YAML: "items:\n  Ruby:\n    extra:\n      tint: #ff8800"},
		Right:   Example{YAML: "items:\n  Ruby:\n    extra:\n      tint: \"#ff8800\""},
	})
	_ = Register(Rule{
		Code: "number-shorthand", Group: Implausible,
		Summary: "A formula contains something like `10-20` or `80/120/160`, which is calculated as a subtraction or a division.",
		Details: []string{
			"For a range, write `randint(10, 20)`. For a value at each rank, use a curve. If you mean arithmetic, put spaces around " +
				"the signs.",
		},
		Wrong: Example{YAML: "effects:\n  Study:\n    xp: 5 * rank + 10-20"},
		Right: Example{YAML: "effects:\n  Study:\n    xp: 5 * rank + randint(10, 20)"},
	})
	_ = Register(Rule{
		Code: "dashed-name", Group: Implausible,
		Summary: "A name that contains `-` is read as a subtraction in a formula.",
		Details: []string{
			"Put the name in back-quotes, or rename it. If you mean a subtraction, put spaces around the `-`.",
		},
		Wrong: Example{YAML: "magnitudes: {Gain: 10, Gain-1: 20}\neffects:\n  Study: {xp: Gain-1}"},
		Right: Example{YAML: "magnitudes: {Gain: 10, Gain-1: 20}\neffects:\n  Study: {xp: \"`Gain-1`\"}"},
	})
	_ = Register(Rule{
		Code: "unlikely-key", Group: Implausible,
		Summary: "A table look-up can never find its row, so it always gives the value after `??`.",
		Details: []string{
			"The key is a fraction, or it differs from a row's key only in upper and lower case.",
		},
		Wrong: Example{
			YAML: "tables:\n  Shop: {key: id, columns: {id: string, xp: int}, rows: [{id: book, xp: 9}]}\neffects:\n" +
				"  Study: {xp: 'Shop(\"Book\").xp ?? 0'}",
		},
		Right: Example{
			YAML: "tables:\n  Shop: {key: id, columns: {id: string, xp: int}, rows: [{id: book, xp: 9}]}\neffects:\n" +
				"  Study: {xp: 'Shop(\"book\").xp ?? 0'}",
		},
	})
)
