package schema

// A Type is a JSON Schema in the form that the loader walks. Types may refer to themselves, as a
// magnitude's coefficient does, and nothing changes one.
type Type struct {
	Form        Form
	Title       string   // what the manual calls a Record that is part of an asset: "modifier"
	About       string   // what such a part is, wherever it stands
	Description string   // what the value means here
	Examples    []string // of a kind: lines of YAML that declare some assets
	Default     string   // as JSON; empty if there is none
	Fields      []Field  // of a Record, a Size or a Magnitude, in the order that the manual lists them
	Element     *Type    // of a List or a Map
	Key         *Type    // of a Map
	Words       []string // of a Word; of a Magnitude, words that may stand for one
	Refers      Kind     // the kind that a Name names, if it does

	// Short is, of a Record, the field that a bare value stands for, if any. Of a Map it is the
	// value that a bare key has, if a key may stand alone.
	Short string

	Study *Study // of a field of a target that names a study

	Ambiguous  *Trap // of a Word
	TakesRange bool  // of a Formula: 1..3 may stand for it
	KeepsBlank bool  // a blank means something here, and is not the same as leaving the value out

	// Limits holds the keywords that limit the value itself, such as "minimum", each with its JSON.
	Limits map[string]string
}

// A Field is one field of a Record.
type Field struct {
	Name     string
	Type     *Type
	Required bool
}

// A Study says how a target names one.
type Study struct {
	// Arguments has a list for each number of them that is allowed. The compiler resolves those that
	// are a loadout, attacker, defender, scenario, action (an ability or an effect) or loot. It leaves
	// any other for the study to read.
	Arguments   [][]string
	Options     []string // the fields of a target that only some studies take, and that this one does
	Takes, Help string   // for the message about another number of arguments
}

// A Trap is words that designers are likely to write, and that have more than one meaning.
type Trap struct {
	Words []string
	Help  string
}

// Form is the sort of value that a Type takes.
type Form uint8

// The forms.
const (
	Record    Form = iota // fixed fields
	Map                   // keys that the designer chooses
	List                  // a list of one may be written without brackets
	Text                  // free text
	Name                  // the name of an asset, a tag, a slot or the like
	Word                  // one of Words, matched loosely
	Number                // may be written as a percentage
	Integer               //
	Bool                  //
	Magnitude             // a number, a formula, or a Record of the Fields
	Condition             // true, false or a formula
	Formula               // a number or a formula
	Size                  // a Record of width and height, which may be written 2x3
	Raw                   // left as it was read, since a table's own columns say what it is
)

// TakesFormula reports whether a text in a value of this form is read as a formula.
func (f Form) TakesFormula() bool { return f == Magnitude || f == Condition || f == Formula }

// Field returns the field that a name stands for, however loosely it is spelt, or nil.
func (t *Type) Field(name string) *Field {
	if i, found := match(name, len(t.Fields), func(i int) string { return t.Fields[i].Name }); found {
		return &t.Fields[i]
	}
	return nil
}

// Entry returns the type of what is under a key of a typed value, or under any place in a List.
func (t *Type) Entry(key string) *Type {
	if t.Element != nil {
		return t.Element
	}
	return t.Field(key).Type
}

// FieldNames lists the names of the fields.
func (t *Type) FieldNames() []string {
	names := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		names[i] = field.Name
	}
	return names
}
