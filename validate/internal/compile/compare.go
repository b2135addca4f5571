package compile

import "gasctl/loader/value"

// A change says how much two versions of a value differ. Their positions do not count.
type change uint8

const (
	same        change = iota
	inNumbers          // numbers differ, or a map has gained some
	inStructure        // anything else
)

// SameValue reports whether two values differ in nothing but their positions.
func SameValue(a, b *value.Node) bool { return compareValues(a, b) == same }

func compareValues(was, is *value.Node) change {
	switch {
	case was == is:
		return same
	case was.Kind != is.Kind || len(was.Items) != len(is.Items):
		return inStructure
	case was.Kind == value.Map:
		return compareFields(was.Fields, is.Fields)
	case was.Kind == value.List:
		most := same
		for i, item := range is.Items {
			most = max(most, compareValues(was.Items[i], item))
		}
		return most
	case was.Cell == is.Cell && was.Number == is.Number && was.Integer == is.Integer && was.Bool == is.Bool:
		return same
	case was.Kind == value.Number:
		return inNumbers
	}
	return inStructure
}

func compareFields(was, is []value.Field) change {
	most := same
	for _, field := range is {
		var before *value.Node
		if len(was) > 0 && was[0].Key == field.Key {
			before, was = was[0].Value, was[1:]
		}
		// Other assets and magnitudes read the names of these.
		if declares := field.Key == "params" || field.Key == "let"; declares && len(before.Entries()) != len(field.Value.Entries()) {
			return inStructure
		}
		switch {
		case before != nil:
			most = max(most, compareValues(before, field.Value))
		case hasOnlyNumbers(field.Value):
			most = max(most, inNumbers)
		default:
			return inStructure
		}
	}
	if len(was) > 0 {
		return inStructure
	}
	return most
}

// hasOnlyNumbers reports whether a value is a number, or a map of such values.
func hasOnlyNumbers(n *value.Node) bool {
	return n.Is(value.Number) || n.Is(value.Map) && compareFields(nil, n.Fields) == inNumbers
}
