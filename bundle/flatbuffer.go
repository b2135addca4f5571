package bundle

import (
	"encoding/binary"
	"unicode/utf8"
	"unsafe"
)

// A buffer reads an untrusted FlatBuffer. The library's own reader does not check offsets.
// After the first fault, everything reads as absent.
type buffer struct {
	data []byte // starts at a multiple of 8 in memory

	// budget is how many more bytes may be read as vectors and objects. Nothing that we write is
	// pointed to twice, so it runs out only if offsets overlap to make a small file a huge one.
	budget int64
	faulty bool
}

// An object is what FlatBuffers calls a table: some fields, and a vtable that says where each is.
type object struct {
	*buffer
	start  int64
	vtable []byte // a 16-bit offset from start for each slot
}

func newBuffer(data []byte) *buffer {
	if uintptr(unsafe.Pointer(unsafe.SliceData(data)))%8 != 0 {
		words := make([]uint64, len(data)/8+1)
		aligned := unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), len(data))
		copy(aligned, data)
		data = aligned
	}
	return &buffer{data: data, budget: int64(len(data))}
}

// bytes returns a range that must start at a multiple of the alignment, or nil.
func (b *buffer) bytes(at, size, alignment int64) []byte {
	if at < 0 || size < 0 || at+size > int64(len(b.data)) || at%alignment != 0 {
		b.faulty = true
	}
	if b.faulty {
		return nil
	}
	return b.data[at : at+size]
}

func (b *buffer) uint32(at int64) uint32 {
	if bytes := b.bytes(at, 4, 4); bytes != nil {
		return binary.LittleEndian.Uint32(bytes)
	}
	return 0
}

// follow returns the place that the offset at a place points to.
func (b *buffer) follow(at int64) int64 { return at + int64(b.uint32(at)) }

func (b *buffer) spend(size int64) {
	if b.budget -= size; b.budget < 0 {
		b.faulty = true
	}
}

// objectAt returns the object that the offset at a place points to.
func (b *buffer) objectAt(at int64) object {
	b.spend(4)
	o := object{buffer: b, start: b.follow(at)}
	vtable := o.start - int64(int32(b.uint32(o.start)))
	if header := b.bytes(vtable, 4, 2); header != nil {
		o.vtable = b.bytes(vtable+4, int64(binary.LittleEndian.Uint16(header))-4, 2)
	}
	return o
}

// field returns the place of a field, if it is there.
func (o object) field(slot int) (at int64, present bool) {
	if o.faulty || 2*slot+2 > len(o.vtable) {
		return 0, false
	}
	relative := binary.LittleEndian.Uint16(o.vtable[2*slot:])
	return o.start + int64(relative), relative != 0
}

func (o object) byteField(slot int) byte {
	if at, present := o.field(slot); present && o.bytes(at, 1, 1) != nil {
		return o.data[at]
	}
	return 0
}

func (o object) uint32Field(slot int) uint32 {
	if at, present := o.field(slot); present {
		return o.uint32(at)
	}
	return 0
}

// vectorAt follows an offset to a vector, and returns the position and the number of its elements.
func (b *buffer) vectorAt(at, size int64) (start int64, count int) {
	start = b.follow(at) + 4
	length := int64(b.uint32(start - 4))
	b.spend(4 + length*size)
	if length == 0 || b.bytes(start, length*size, size) == nil {
		return 0, 0
	}
	return start, int(length)
}

func (o object) vector(slot int, size int64) (start int64, count int) {
	if at, present := o.field(slot); present {
		return o.vectorAt(at, size)
	}
	return 0, 0
}

// numbers returns a vector in place.
func numbers[T int64 | float64 | int32 | uint32 | byte](o object, slot int) []T {
	start, count := o.vector(slot, int64(unsafe.Sizeof(T(0))))
	if count == 0 {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&o.data[start])), count)
}

// stringAt returns in place the string that the offset at a place points to.
func (b *buffer) stringAt(at int64) string {
	start, count := b.vectorAt(at, 1)
	text := b.data[start:][:count]
	if !utf8.Valid(text) {
		b.faulty = true
	}
	return unsafe.String(unsafe.SliceData(text), count)
}

func (o object) stringField(slot int) string {
	if at, present := o.field(slot); present {
		return o.stringAt(at)
	}
	return ""
}

// each reads the items that a vector of offsets points to. read gets the place of each offset.
func each[T any](o object, slot int, read func(at int64) T) []T {
	var items []T
	start, count := o.vector(slot, 4)
	for i := 0; i < count && !o.faulty; i++ {
		items = append(items, read(start+4*int64(i)))
	}
	return items
}
