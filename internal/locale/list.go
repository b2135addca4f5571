package locale

import "slices"

// An Item of a list is a message, or a text that is not translated.
type Item interface{ Message | ~string }

// List joins items with commas: "a, b, c".
func List[T Item](items []T) Message { return join(items, Msg(", ##between the items of a list")) }

// And joins items as "a, b and c".
func And[T Item](items []T) Message {
	if last := len(items) - 1; last > 0 {
		return Msg("{0} and {1}", List(items[:last]), items[last])
	}
	return List(items)
}

// Clauses is And for items that have their own verbs in Chinese, which puts only commas between those.
func Clauses(items []Message) Message {
	if last := len(items) - 1; last > 0 {
		return Msg("{0} and {1}##clauses", join(items[:last], Msg(", ##between clauses")), items[last])
	}
	return List(items)
}

// Or joins items as "a, b or c".
func Or[T Item](items []T) Message {
	if last := len(items) - 1; last > 0 {
		return Msg("{0} or {1}", List(items[:last]), items[last])
	}
	return List(items)
}

// Sentences joins sentences into a paragraph. It skips empty ones.
func Sentences(sentences ...Message) Message {
	return join(slices.DeleteFunc(slices.Clone(sentences), Message.IsZero), Msg(" ##between sentences"))
}

func join[T Item](items []T, separator Message) (joined Message) {
	for i, item := range items {
		if i > 0 {
			joined.Args = append(joined.Args, separator)
		}
		joined.Args = append(joined.Args, messageOf(item))
	}
	return joined
}
