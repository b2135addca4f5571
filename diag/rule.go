package diag

import (
	"cmp"
	"maps"
	"slices"
)

// A Rule describes a check whose findings a project may accept, with `allow` in an asset or
// `warnings` in its settings. The schema's list of codes and the manual are made from the rules.
type Rule struct {
	Code        Code
	Group       Code     // another code that names the rule together with others, or ""
	Severity    Severity // Warning if empty
	Description string   // in Markdown, for the manual

	// Example is a gasctl.yaml that breaks this rule and no other, and ExampleSheet its data/Shop.csv.
	// Both are empty if an example needs a workbook.
	Example, ExampleSheet string
}

// Implausible is the group of the rules that guess that something was not meant as it is written.
const Implausible Code = "implausible"

var rules = map[Code]Rule{}

// Register adds a rule and returns its code. Call it only while packages are initialized.
func Register(rule Rule) Code {
	if _, taken := rules[rule.Code]; taken {
		panic("diag: two rules have the code " + rule.Code)
	}
	rule.Severity = cmp.Or(rule.Severity, Warning)
	rules[rule.Code] = rule
	return rule.Code
}

// Rules lists the registered rules by code.
func Rules() []Rule {
	return slices.SortedFunc(maps.Values(rules), func(a, b Rule) int { return cmp.Compare(a.Code, b.Code) })
}

// AcceptedAs lists the names under which a project can accept a diagnostic: its code, and then its
// rule's group. The list is empty for an error that cannot be accepted.
func (c Code) AcceptedAs() []string {
	switch rule, registered := rules[c]; {
	case !registered:
		return nil
	case rule.Group != "":
		return []string{string(c), string(rule.Group)}
	}
	return []string{string(c)}
}

// Severity is the severity that the code has by default.
func (c Code) Severity() Severity { return cmp.Or(rules[c].Severity, Error) }
