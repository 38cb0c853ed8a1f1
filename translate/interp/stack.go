package interp

import "pvsgo/runtime/value"

// A stack holds the slots of the running routines. It grows by chunks, so slots never move.
type stack struct {
	chunks []*[chunkSize]value.Value
	top    int
}

const chunkSize = 1 << 10

// push returns some slots. The caller pops them by restoring top to outer.
func (s *stack) push(size int) (slots []value.Value, outer int) {
	outer = s.top
	chunk, at := uint(outer)/chunkSize, uint(outer)%chunkSize
	if chunk >= uint(len(s.chunks)) || at+uint(size) > chunkSize {
		return s.pushOnNextChunk(size), outer
	}
	s.top += size
	return s.chunks[chunk][at : at+uint(size)], outer
}

func (s *stack) pushOnNextChunk(size int) []value.Value {
	if size > chunkSize {
		return make([]value.Value, size)
	}
	chunk := (s.top + chunkSize - 1) / chunkSize
	if chunk == len(s.chunks) {
		s.chunks = append(s.chunks, new([chunkSize]value.Value))
	}
	s.top = chunk*chunkSize + size
	return s.chunks[chunk][:size]
}

// gather pushes the values in some slots.
func (s *stack) gather(slots []value.Value, from []int) (values []value.Value, outer int) {
	values, outer = s.push(len(from))
	for i, slot := range from {
		values[i] = slots[slot]
	}
	return values, outer
}

// assign copies slots all at once, as the two sets may overlap.
func (s *stack) assign(slots []value.Value, to, from []int) {
	values, outer := s.gather(slots, from)
	for i, slot := range to {
		slots[slot] = values[i]
	}
	s.top = outer
}

// key returns the arguments in some slots as one value.
func (s *stack) key(slots []value.Value, args []int) value.Value {
	if len(args) == 1 {
		return slots[args[0]]
	}
	values, outer := s.gather(slots, args)
	s.top = outer
	return value.Tuple(values)
}
