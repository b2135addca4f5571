package bundle

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	flatbuffers "github.com/google/flatbuffers/go"

	"gasctl/table"
)

// maxSize leaves room below the 2 GB that a FlatBuffer's offsets can span.
const maxSize = 1 << 30

// ErrTooLarge is the error of Encode for a game that no bundle can hold.
var ErrTooLarge = errors.New("the bundle would be over 1 GB")

type offset = flatbuffers.UOffsetT

// A writer writes tables in a canonical form. The bytes do not depend on the pools that the texts
// were in, or on the values in null rows.
type writer struct {
	*flatbuffers.Builder
	texts   textPool
	version uint32 // the oldest format that can hold what has been written
}

// write returns the FlatBuffer of some tables, for a group or for "".
func write(tables table.Set, group string) ([]byte, error) {
	tables = slices.SortedFunc(slices.Values(tables), func(a, b *table.Table) int { return strings.Compare(a.Name, b.Name) })
	size := 0
	for _, t := range tables {
		size += len(t.Description) + sizeBound(t.Columns)
	}
	if size > maxSize {
		return nil, ErrTooLarge
	}
	w := newWriter(size)
	if hasAdditions(tables) || hasPaths(tables) {
		w.version = 2
	}
	return w.finish(objects(w, tables, w.table), group), nil
}

func newWriter(size int) *writer {
	const alignment = 8 // a bundle is read in place, and the builder fills its memory from the end
	w := &writer{Builder: flatbuffers.NewBuilder((size/alignment + 2) * alignment), texts: newTextPool(), version: 1}
	w.Pad(checksumSize)
	w.texts.code("")
	return w
}

// finish writes the pool and the root.
func (w *writer) finish(tables offset, group string) []byte {
	texts, ends := w.textBytes(), vector(w, w.texts.ends, 4, w.PlaceUint32)
	name := w.text(group)
	w.StartObject(bundleSlots)
	w.PrependUint32Slot(bundleVersion, w.version, 0)
	w.PrependUOffsetTSlot(bundleTexts, texts, 0)
	w.PrependUOffsetTSlot(bundleTextEnds, ends, 0)
	w.PrependUOffsetTSlot(bundleTables, tables, 0)
	w.PrependUOffsetTSlot(bundleGroup, name, 0)
	w.FinishWithFileIdentifier(w.EndObject(), []byte(identifier))
	body := w.FinishedBytes()
	return body[:len(body)-checksumSize] // the checksum can be appended in place
}

// textBytes writes the texts of the pool end to end. It lays them where the vector will be, so
// that they need no second buffer. Go's copy does nothing if both its arguments are the same bytes.
func (w *writer) textBytes() offset {
	size := w.texts.size()
	w.Prep(flatbuffers.SizeUOffsetT, size)
	start := int(w.Head()) - size
	return w.CreateByteVector(w.texts.appendAll(w.Bytes[start:start]))
}

// sizeBound is more than the columns will take, so that the builder does not have to grow.
func sizeBound(columns []*table.Column) int {
	size := 256
	for _, c := range columns {
		size += len(c.Name) + len(c.Description) + 8*(len(c.Ints)+len(c.Floats)) + 4*(len(c.Codes)+len(c.Ends)) + c.Len()/8
		size += sizeBound(c.Fields)
		size += len(c.TypeName) + 8*len(c.Numbers)
		for _, word := range slices.Concat(c.Words, c.WordDescriptions) {
			size += len(word) + 12
		}
		for i := 0; c.Type == table.Text && i < len(c.Codes); i++ {
			size += 4
			if code := c.Codes[i]; code >= 0 && int(code) < c.Strings.Len() {
				size += len(c.Strings.At(code))
			}
		}
	}
	return size
}

func (w *writer) table(t *table.Table) offset {
	name, description, typeName := w.CreateString(t.Name), w.text(t.Description), w.text(t.TypeName)
	key := vector(w, t.Key, 4, func(i int) { w.PlaceUint32(uint32(i)) })
	columns := objects(w, t.Columns, func(c *table.Column) offset { return w.column(c, nil) })

	w.StartObject(tableSlots)
	w.PrependUOffsetTSlot(tableName, name, 0)
	w.PrependUOffsetTSlot(tableDescription, description, 0)
	w.PrependUint32Slot(tableRows, uint32(t.Len()), 0)
	w.PrependUOffsetTSlot(tableKey, key, 0)
	w.PrependUOffsetTSlot(tableColumns, columns, 0)
	w.PrependUOffsetTSlot(tableTypeName, typeName, 0)
	w.PrependBoolSlot(tableSingle, t.Single, false)
	return w.EndObject()
}

// column writes a column. Its rows are null too where those of the record around it are.
func (w *writer) column(c *table.Column, outerNulls []byte) offset {
	nulls := union(c.Nulls, outerNulls)
	elementNulls := nulls
	if c.List {
		elementNulls = nil
	}
	name, description, to := w.CreateString(c.Name), w.text(c.Description), w.text(c.To)
	words := objects(w, c.Words, w.CreateString)
	typeName, numbers, wordDescriptions := w.text(c.TypeName), vector(w, storedNumbers(c), 8, w.PlaceInt64), offset(0)
	if slices.ContainsFunc(c.WordDescriptions, func(text string) bool { return text != "" }) {
		wordDescriptions = objects(w, c.WordDescriptions, w.CreateString)
	}
	if c.Type > table.Record || numbers != 0 || c.Type == table.Record && len(c.Fields) == 0 {
		w.version = 2
	}
	fields := objects(w, c.Fields, func(field *table.Column) offset {
		if c.Type == table.Union { // a case has no rows for the null elements
			return w.column(field, nil)
		}
		return w.column(field, elementNulls)
	})
	ints := vector(w, fillNulls(c.Ints, elementNulls, 0), 8, w.PlaceInt64)
	floats := vector(w, fillNulls(c.Floats, elementNulls, 0), 8, func(x float64) {
		if x == 0 {
			x = 0 // a workbook has no -0
		}
		w.PlaceFloat64(x)
	})
	codes := vector(w, w.codesOf(c, elementNulls), 4, w.PlaceInt32)
	ends := vector(w, c.Ends, 4, w.PlaceUint32)
	nullBits := vector(w, nulls, 1, w.PlaceByte)

	w.StartObject(columnSlots)
	w.PrependUOffsetTSlot(columnName, name, 0)
	w.PrependUOffsetTSlot(columnDescription, description, 0)
	w.PrependUOffsetTSlot(columnWords, words, 0)
	w.PrependUOffsetTSlot(columnTo, to, 0)
	w.PrependUOffsetTSlot(columnFields, fields, 0)
	w.PrependUOffsetTSlot(columnInts, ints, 0)
	w.PrependUOffsetTSlot(columnFloats, floats, 0)
	w.PrependUOffsetTSlot(columnCodes, codes, 0)
	w.PrependUOffsetTSlot(columnEnds, ends, 0)
	w.PrependUOffsetTSlot(columnNulls, nullBits, 0)
	w.PrependUOffsetTSlot(columnTypeName, typeName, 0)
	w.PrependUOffsetTSlot(columnNumbers, numbers, 0)
	w.PrependUOffsetTSlot(columnWordDescriptions, wordDescriptions, 0)
	w.PrependByteSlot(columnType, byte(c.Type), 0)
	w.PrependBoolSlot(columnList, c.List, false)
	w.PrependBoolSlot(columnOptional, c.Optional, false)
	return w.EndObject()
}

// storedNumbers leaves out the numbers of an enum if they are 0, 1, 2 and so on.
func storedNumbers(c *table.Column) []int64 {
	for i, number := range c.Numbers {
		if number != int64(i) || c.Type == table.Flags {
			return c.Numbers
		}
	}
	return nil
}

// codesOf returns a column's codes as they are stored: its texts are moved to the bundle's pool.
func (w *writer) codesOf(c *table.Column, nulls []byte) []int32 {
	switch c.Type {
	case table.Ref:
		return fillNulls(c.Codes, nulls, -1)
	case table.Union:
		return c.Codes
	case table.Text:
		mask := table.Column{Nulls: nulls}
		codes := make([]int32, len(c.Codes))
		for i, code := range c.Codes {
			if !mask.IsNull(i) {
				codes[i] = w.texts.code(c.Strings.At(code))
			}
		}
		return codes
	default:
		return fillNulls(c.Codes, nulls, 0)
	}
}

// text writes a string that is left out if it is empty.
func (w *writer) text(text string) offset {
	if text == "" {
		return 0
	}
	return w.CreateString(text)
}

// vector writes elements of a size in bytes, or nothing if there are none.
func vector[T any](w *writer, elements []T, size int, place func(T)) offset {
	if len(elements) == 0 {
		return 0
	}
	w.StartVector(size, len(elements), size)
	for _, element := range slices.Backward(elements) {
		place(element)
	}
	return w.EndVector(len(elements))
}

// objects writes items that a vector points to, and that vector.
func objects[T any](w *writer, items []T, write func(T) offset) offset {
	offsets := make([]offset, len(items))
	for i, item := range items {
		offsets[i] = write(item)
	}
	return vector(w, offsets, 4, w.PrependUOffsetT)
}

// fillNulls returns the elements with one value in all the null rows.
func fillNulls[T any](elements []T, nulls []byte, blank T) []T {
	if len(nulls) == 0 {
		return elements
	}
	mask := table.Column{Nulls: nulls}
	elements = slices.Clone(elements)
	for i := range elements {
		if mask.IsNull(i) {
			elements[i] = blank
		}
	}
	return elements
}

// union returns the bits that are set in either, in as few bytes as hold them.
func union(a, b []byte) []byte {
	both := make([]byte, max(len(a), len(b)))
	copy(both, a)
	for i, bits := range b {
		both[i] |= bits
	}
	return bytes.TrimRight(both, "\x00")
}
