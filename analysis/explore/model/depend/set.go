package depend

import (
	"iter"
	"math/bits"
	"slices"
)

// A Set of sources is never changed once it is made.
type Set []uint64

func single(source int) Set {
	s := make(Set, source/64+1)
	s[source/64] = 1 << (source % 64)
	return s
}

func (s Set) includes(t Set) bool {
	if len(t) > len(s) {
		return false
	}
	for i, word := range t {
		if word&^s[i] != 0 {
			return false
		}
	}
	return true
}

// Union returns the sources that are in s or t.
func (s Set) Union(t Set) Set {
	if len(s) < len(t) {
		s, t = t, s
	}
	if s.includes(t) {
		return s
	}
	s = slices.Clone(s)
	for i, word := range t {
		s[i] |= word
	}
	return s
}

// All yields the sources in rising order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
