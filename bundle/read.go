package bundle

import (
	"encoding/binary"
	"errors"
	"fmt"
	"unicode/utf8"

	"gasctl/table"
)

// read returns the tables in a FlatBuffer, with their columns in place and not yet checked.
func read(body []byte) (tables table.Set, group string, err error) {
	if binary.NativeEndian.Uint16([]byte{1, 0}) != 1 {
		return nil, "", errors.New("reading a bundle needs a little-endian processor")
	}
	b := newBuffer(body)
	root := b.objectAt(0)
	version := root.uint32Field(bundleVersion)
	if version > Version {
		return nil, "", fmt.Errorf("%w: its format is %d, and this version reads formats up to %d", ErrNewer, version, Version)
	}
	r := reader{b, &table.Strings{Bytes: numbers[byte](root, bundleTexts), Ends: numbers[uint32](root, bundleTextEnds)}}
	tables, group = each(root, bundleTables, r.table), root.stringField(bundleGroup)
	if b.faulty || version == 0 || !isValidPool(r.texts) {
		return nil, "", fmt.Errorf("%w: its parts do not fit together", ErrDamaged)
	}
	return tables, group, nil
}

type reader struct {
	*buffer
	texts *table.Strings
}

func (r reader) table(at int64) *table.Table {
	o := r.objectAt(at)
	t := &table.Table{Name: o.stringField(tableName), Description: o.stringField(tableDescription)}
	t.TypeName, t.Single = o.stringField(tableTypeName), o.byteField(tableSingle) != 0
	for _, index := range numbers[int32](o, tableKey) {
		t.Key = append(t.Key, int(index))
	}
	t.Columns = r.columns(o, tableColumns, 0)
	if int64(o.uint32Field(tableRows)) != int64(t.Len()) {
		r.faulty = true
	}
	return t
}

func (r reader) columns(parent object, slot, depth int) []*table.Column {
	if depth > table.MaxDepth {
		r.faulty = true
	}
	return each(parent, slot, func(at int64) *table.Column {
		o := r.objectAt(at)
		c := &table.Column{
			Name:        o.stringField(columnName),
			Description: o.stringField(columnDescription),
			Type:        table.Type(o.byteField(columnType)),
			List:        o.byteField(columnList) != 0,
			Optional:    o.byteField(columnOptional) != 0,
			Words:       each(o, columnWords, r.stringAt),
			To:          o.stringField(columnTo),
			Fields:      r.columns(o, columnFields, depth+1),
			Ints:        numbers[int64](o, columnInts),
			Floats:      numbers[float64](o, columnFloats),
			Codes:       numbers[int32](o, columnCodes),
			Ends:        numbers[uint32](o, columnEnds),
			Nulls:       numbers[byte](o, columnNulls),

			TypeName:         o.stringField(columnTypeName),
			Numbers:          numbers[int64](o, columnNumbers),
			WordDescriptions: each(o, columnWordDescriptions, r.stringAt),
		}
		if c.Type == table.Text {
			c.Strings = r.texts
		}
		return c
	})
}

// isValidPool reports whether a pool's texts lie in order within its bytes, and each is UTF-8.
func isValidPool(texts *table.Strings) bool {
	if !coversExactly(texts.Ends, len(texts.Bytes)) || !utf8.Valid(texts.Bytes) {
		return false
	}
	for _, end := range texts.Ends {
		if int(end) < len(texts.Bytes) && !utf8.RuneStart(texts.Bytes[end]) {
			return false
		}
	}
	return true
}

// coversExactly reports whether ranges, given by their ends, follow each other from 0 to exactly the total.
func coversExactly(ends []uint32, total int) bool {
	previous := uint32(0)
	for _, end := range ends {
		if end < previous {
			return false
		}
		previous = end
	}
	return int64(previous) == int64(total)
}
