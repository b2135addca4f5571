package diag

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A Code names a kind of diagnostic. Users see it, and write it in `allow` and `warnings`.
type Code string

// A Rule defines a code and explains it. `gasctl help CODE`, the manual and the schema's list of
// codes are made from the rules. The summary and each of the details need a translation in internal/locale.
type Rule struct {
	Code     Code
	Group    Code     // another code that names the rule together with others, or ""
	Severity Severity // by default, Warning for a rule that can be accepted, and Error for the others

	// Acceptable says whether a project may accept the diagnostic, with `allow` in an asset or `warnings` in its settings.
	Acceptable bool
	// NoAsset says that it is found before any asset is known, so that only `warnings` can accept it.
	NoAsset bool

	Summary string   // one sentence that says what the code means
	Details []string // paragraphs of Markdown; one that starts with "- " is an item of a list

	Wrong Example // gives this code and no other
	Right Example // only the parts of Wrong that must change
}

// An Example is a small project.
type Example struct {
	YAML      string // gasctl.yaml; see Settings
	CSV       string // data/Shop.csv
	Encoding  string // of the CSV file, if it is not UTF-8
	Workbooks []Workbook
	Commands  []string // what to run, if it is not `gasctl validate`
}

// A Workbook is the file data/NAME.xlsx of an example. It has one sheet, with the same name.
type Workbook struct {
	Name  string
	Cells string // a line for each row, with "|" between cells; a formula is written "=B2*2 (shows 20)"
}

// Settings returns the whole of the example's gasctl.yaml.
func (e Example) Settings() string {
	if strings.HasPrefix(e.YAML, "gasctl:") {
		return e.YAML
	}
	return strings.TrimSpace("gasctl: 1\n" + e.YAML)
}

// Implausible is the group of the rules that guess that something was not meant as it is written.
const Implausible Code = "implausible"

var rules = map[Code]*Rule{}

// Register adds a rule that a project may accept, and returns its code. Call it only while packages are initialized.
func Register(rule Rule) Code {
	rule.Acceptable, rule.Severity = true, cmp.Or(rule.Severity, Warning)
	return define(rule)
}

func define(rule Rule) Code {
	if _, taken := rules[rule.Code]; taken {
		panic("diag: two rules have the code " + rule.Code)
	}
	rule.Severity = cmp.Or(rule.Severity, Error)
	rules[rule.Code] = &rule
	return rule.Code
}

// Rules lists all the rules by code.
func Rules() []*Rule {
	return slices.SortedFunc(maps.Values(rules), func(a, b *Rule) int { return cmp.Compare(a.Code, b.Code) })
}

// Rule returns the rule that defines the code, or nil.
func (c Code) Rule() *Rule { return rules[c] }

// AcceptedAs lists the names under which a project can accept a diagnostic: its code, and then its
// rule's group. The list is empty for an error that cannot be accepted.
func (c Code) AcceptedAs() []string {
	switch rule := rules[c]; {
	case rule == nil || !rule.Acceptable:
		return nil
	case rule.Group != "":
		return []string{string(c), string(rule.Group)}
	}
	return []string{string(c)}
}

// Severity is the severity that the code has by default.
func (c Code) Severity() Severity {
	if rule := rules[c]; rule != nil {
		return rule.Severity
	}
	return Error
}
