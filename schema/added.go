package schema

import "slices"

// addedKinds are those that the first release did not have.
var addedKinds = []Kind{Counters, Activities, Players, Types}

// YieldsToTable reports whether a path that starts with the kind's name leads into a project's own table of
// that name, if it has one. It does if the table may be older than the kind.
func (k Kind) YieldsToTable() bool { return slices.Contains(addedKinds, k) }
