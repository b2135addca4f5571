package bundle

import (
	"hash/maphash"
	"slices"
)

// A textPool numbers the distinct texts of a bundle, in the order that they first appear. It copies none of them.
type textPool struct {
	texts []string
	ends  []uint32 // of each text, when they are laid end to end

	// codes is keyed by hash, since a map of long texts would hash each again whenever it grows.
	// A text whose hash is taken by another has the next number that is free.
	codes map[uint64]int32
	seed  maphash.Seed
}

func newTextPool() textPool { return textPool{codes: map[uint64]int32{}, seed: maphash.MakeSeed()} }

// code returns the number of a text, and adds the text if it is new.
func (p *textPool) code(text string) int32 {
	for key := maphash.String(p.seed, text); ; key++ {
		code, taken := p.codes[key]
		if !taken {
			if code = int32(len(p.texts)); len(p.texts) == cap(p.texts) { // append would grow so long a list by only a quarter
				p.texts, p.ends = slices.Grow(p.texts, len(p.texts)), slices.Grow(p.ends, len(p.ends))
			}
			p.codes[key], p.texts, p.ends = code, append(p.texts, text), append(p.ends, uint32(p.size()+len(text)))
		}
		if !taken || p.texts[code] == text {
			return code
		}
	}
}

// size is the number of bytes in all texts.
func (p *textPool) size() int {
	if len(p.ends) == 0 {
		return 0
	}
	return int(p.ends[len(p.ends)-1])
}

func (p *textPool) appendAll(to []byte) []byte {
	for _, text := range p.texts {
		to = append(to, text...)
	}
	return to
}
