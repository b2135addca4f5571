package table

import "math/bits"

// Number returns the declared number of a word, given by its index. That of an Enum fits in 32 bits,
// and that of Flags is not negative.
func (c *Column) Number(word int32) int64 {
	if c.Numbers == nil {
		return int64(word)
	}
	return c.Numbers[word]
}

// FlagWords lists the words that make up a sum of Flags, in declared order. They are the single
// bits. A combination is listed only if it has a bit that no single word has.
func (c *Column) FlagWords(sum int64) []string {
	var singles int64
	for _, number := range c.Numbers {
		if bits.OnesCount64(uint64(number)) == 1 {
			singles |= number
		}
	}
	var words []string
	for i, number := range c.Numbers {
		isSingle := bits.OnesCount64(uint64(number)) == 1
		if sum&number == number && (isSingle || number&^singles != 0) {
			words = append(words, c.Words[i])
		}
	}
	return words
}
