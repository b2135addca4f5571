package xlsx

import (
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
	"sync"

	"github.com/klauspost/compress/zip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// buffers serve one part at a time.
var buffers = sync.Pool{New: func() any { return new(buffer) }}

type buffer [32 << 10]byte

func (w *Workbook) part(name string) *zip.File { return w.parts[strings.ToLower(name)] }

// openPart opens a part as UTF-8. The format also allows UTF-16, which has a byte-order mark.
func (w *Workbook) openPart(name string) (input io.ReadCloser, err error) {
	part := w.part(name)
	if part == nil {
		return nil, fmt.Errorf("its part %s is missing", name)
	}
	const encrypted = 1
	if part.Flags&encrypted != 0 {
		return nil, errors.New("it is encrypted")
	}
	if input, err = part.Open(); err != nil {
		return nil, errDamaged
	}
	return struct {
		io.Reader
		io.Closer
	}{transform.NewReader(input, unicode.BOMOverride(transform.Nop)), input}, nil
}

// sizeOf guesses a part's size, to reserve memory by. Unlike what the part or its header says, the
// guess cannot be far too high.
func (w *Workbook) sizeOf(name string) int {
	part := w.part(name)
	if part == nil {
		return 0
	}
	return int(min(part.UncompressedSize64, 8*min(part.CompressedSize64, 8<<20)))
}

// scan calls each for every child of a part's root element.
func (w *Workbook) scan(part, root string, each func(*scanner)) error {
	return w.scanRoot(part, root, func(s *scanner) {
		for s.child() {
			each(s)
		}
	})
}

// scanRoot calls read, which must consume the root element of a part.
func (w *Workbook) scanRoot(part, root string, read func(*scanner)) error {
	input, err := w.openPart(part)
	if err != nil {
		return err
	}
	defer func() { _ = input.Close() }()
	chunk := buffers.Get().(*buffer)
	defer buffers.Put(chunk)
	s := newScanner(input, chunk[:])
	s.root(root)
	read(s)
	return s.finish()
}

// relationships are the parts that one part refers to, by id.
type relationships map[string]relationship

type relationship struct{ kind, part string }

func (rs relationships) first(kind string) (part string) {
	for _, r := range rs {
		if r.kind == kind && (part == "" || r.part < part) {
			part = r.part
		}
	}
	return part
}

func (w *Workbook) relationships(of string) (relationships, error) {
	folder, name := path.Split(of)
	found := relationships{}
	return found, w.scan(folder+"_rels/"+name+".rels", "Relationships", func(s *scanner) {
		target := strings.ReplaceAll(string(s.unescape(nil, s.attribute("Target"))), `\`, "/")
		if string(s.attribute("TargetMode")) != "External" {
			if !path.IsAbs(target) {
				target = folder + target
			}
			target = path.Clean("/" + target)[1:]
		}
		found[string(s.attribute("Id"))] = relationship{path.Base(string(s.attribute("Type"))), target}
		s.skip()
	})
}
