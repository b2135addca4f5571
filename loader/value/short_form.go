package value

// IsShortForm reports whether a record was written as the bare value of its one field.
func (n *Node) IsShortForm() bool {
	return n.Is(Map) && len(n.Fields) == 1 && n.Fields[0].Pos == n.Fields[0].Value.Pos
}
