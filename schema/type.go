package schema

import "regexp"

// A Type says what a value may be. It is a scalar, an enum, a reference, a list, a map or a record. The types of
// the built-in kinds come from their JSON Schemas, and those of columns from a project's declarations. A type may
// contain itself, as a magnitude does through its coefficient. It never changes once it is built.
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
	Words       []string // of an Enum or Flags; of a Magnitude, words that may stand for one; of a Name, words to suggest
	Refers      Kind     // of a reference: the kind that it names, or Tables for a row of Table

	// Short allows a short form. For a Record, it names the field that a bare value fills. For a Map, it is the value
	// of a key that is written alone.
	Short string

	Study *Study // of a field of a target that names a study

	Ambiguous  *Ambiguity // of an Enum
	TakesRange bool       // of a Formula: 1..3 may stand for it
	OrFormula  bool       // of a Map: one formula may stand for the whole of it
	KeepsBlank bool       // a blank means something here, and is not the same as leaving the value out

	// Limits holds the keywords that limit the value itself, such as "minimum", each with its JSON.
	Limits map[string]string

	// Separator separates the parts of a List, a Map or a Record in a packed cell. PairSeparator is between
	// a Map's key and its value. Either may be nil.
	Separator, PairSeparator *Separator

	// InTable is set for a type that a project declares for its tables. Its values follow the rules
	// of cells wherever they are written: a string keeps its spaces, and any list may be one text
	// with separators. Only such a type has the fields below.
	InTable  bool
	Table    string         // the table that a reference points into; the type then has the Form of that table's key
	IsKey    bool           // it is the type of a key column
	Scale    float64        // what a Number is divided by when it is read
	Min, Max *Bound         // of an Integer, a Number, a Date or a DateTime
	Pattern  *regexp.Regexp // of a Text or a Path
	Index    *Names         // of the Fields or the Words, which may be thousands
	Numbers  []int64        // of each of the Words, if they are declared with numbers
	Aliases  *Names         // other names for the Words
	Aliased  []int          // for each alias, the index of its word

	// Cases is set for a union, which is a Record whose first field is an Enum of its cases. Each case is a Record of that
	// field, the shared fields and its own. The union's Fields have those of every case, each name once.
	Cases []*Type

	// Alternatives are the types that the cases of a union give to one field, if they differ. Its Form is then Raw.
	Alternatives []*Type
}

// ShortIsList reports whether a Record's short form is a list. That is another way to say what the
// other fields do, so `extends` does not mix the two.
func (t *Type) ShortIsList() bool {
	return t.Form == Record && t.Short != "" && t.Field(t.Short).Type.Form == List
}

// A Bound is the least or the greatest value of a type.
type Bound struct {
	Int    int64   // of an Integer, of a Date in days since 1970, or of a DateTime in seconds
	Number float64 // of an Integer or a Number
	Text   string  // as a message shows it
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

// An Ambiguity lists words that designers are likely to write for an enum, and that could mean several of its
// values.
type Ambiguity struct {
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
	Enum                  // one of Words, matched loosely
	Number                // may be written as a percentage
	Integer               //
	Bool                  //
	Magnitude             // a number, a formula, or a Record of the Fields
	Condition             // true, false or a formula
	Formula               // a number or a formula
	Size                  // a Record of width and height, which may be written 2x3
	Raw                   // left as it was read, since a table's own columns say what it is
	Date                  // a day, in no time zone
	DateTime              // a day and a time to the second, in no time zone
	Flags                 // any number of Words
	Path                  // the path of a file or a folder
	Invalid               // its declaration is at fault, so no value can be read
)

// columnForms gives the Form for each `type` of a column in tables.json.
var columnForms = map[string]Form{
	"int": Integer, "float": Number, "bool": Bool, "string": Text, "date": Date, "enum": Enum, "ref": Name, "path": Path, "record": Record,
	"datetime": DateTime, "flags": Flags, "union": Record,
}

// ColumnForm returns the Form for the `type` of a column, or Invalid.
func ColumnForm(name string) Form {
	if form, found := columnForms[name]; found {
		return form
	}
	return Invalid
}

// ColumnType returns the word for a built-in type that a column's `type` stands for, however loosely it is spelt.
func ColumnType(text string) (string, bool) { return Match(text, ColumnTypes()) }

// ColumnTypes lists the words for the built-in types of columns.
func ColumnTypes() []string { return Of(Types).Field("type").Type.Words }

// HasKeys reports whether a value of this form is always a map, whose entries `extends` merges one by one.
func (f Form) HasKeys() bool { return f == Record || f == Map || f == Size }

// TakesFormula reports whether a text in a value of this form is read as a formula.
func (f Form) TakesFormula() bool { return f == Magnitude || f == Condition || f == Formula }

// Field returns the field that a name stands for, however loosely it is spelt, or nil.
func (t *Type) Field(name string) *Field {
	if i, found := t.find(name, len(t.Fields), func(i int) string { return t.Fields[i].Name }); found {
		return &t.Fields[i]
	}
	return nil
}

// HasField reports whether a field has exactly this name.
func (t *Type) HasField(name string) bool {
	field := t.Field(name)
	return field != nil && field.Name == name
}

// WordIndex returns the index of the word that a text or its alias stands for, however loosely it is spelt.
func (t *Type) WordIndex(text string) (int, bool) {
	if !t.Aliases.Has(text) {
		if i, found := t.find(text, len(t.Words), func(i int) string { return t.Words[i] }); found {
			return i, true
		}
	}
	if i, found := t.Aliases.Index(text); found {
		return t.Aliased[i], true
	}
	return 0, false
}

func (t *Type) find(text string, count int, name func(int) string) (int, bool) {
	if t.Index != nil && count > 0 {
		return t.Index.Index(text)
	}
	return match(text, count, name)
}

// KeepsSpaces reports whether the spaces around a value are part of it, as in a table's `string`.
func (t *Type) KeepsSpaces() bool { return t.Form == Text && t.InTable && t.Refers == "" }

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
