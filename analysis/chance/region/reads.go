package region

// A read at an unknown index would link all the cells of an array into one problem. So the cells of a
// long array stand for slots instead: the n-th distinct read takes slot n, unless its index equals
// an earlier one. The slots that no read takes fill the unread places, in order. That only permutes
// the cells, and an index depends on earlier reads alone, so points and values still match one to one.

import (
	"slices"

	"pvsgo/runtime/num"
)

// maxReads is the most slots that are taken from one array. An array is long if it has more cells.
const maxReads = 12

// A read is of a long array at an index.
type read struct {
	array *shape
	index *expr
	slot  int
}

// place returns the position of the cell that r reads at the point in hand, if there is one.
func (r read) place(a *algebra) (int, bool) {
	index, ok := a.evaluate(r.index)
	if at := num.AddInt(index, -r.array.first); ok && at.Below(uint64(len(r.array.parts))) {
		return int(at.Int64()), true
	}
	return 0, false
}

// slot returns the cell of the long array f at an index.
func (l *layout) slot(f *shape, index *expr) *shape {
	own := slices.DeleteFunc(slices.Clone(l.reads), func(r read) bool { return r.array != f })
	n := slices.IndexFunc(own, func(r read) bool { return r.index == index })
	if n < 0 {
		if n = len(own); n == maxReads {
			l.keepInOrder(f)
		}
		l.reads = append(l.reads, read{f, index, n})
	}
	result := f.parts[n]
	for _, r := range slices.Backward(own[:n]) {
		if coincide := l.equal(index, r.index); coincide != l.no {
			result = l.merge(coincide, f.parts[r.slot], result)
		}
	}
	return result
}

func (l *layout) hasSlots(f *shape) bool { return f.long && !l.inOrder[f] }

// keepInOrder gives up the slots of f, which is used whole or read too often.
// If any are taken, the translation must start again.
func (l *layout) keepInOrder(f *shape) {
	if l.hasSlots(f) {
		l.inOrder[f] = true
		if slices.ContainsFunc(l.reads, func(r read) bool { return r.array == f }) {
			panic(reordered)
		}
	}
}

// arrange moves the slots of each array to their places at the point in hand, until restore is called.
func (a *algebra) arrange(reads []read) (restore func()) {
	slots := map[*shape][]*shape{}
	for _, r := range reads {
		if slots[r.array] == nil {
			slots[r.array] = r.array.parts
		}
	}
	for array, own := range slots {
		cells, spare := make([]*shape, len(own)), slices.Clone(own)
		for _, r := range reads {
			if at, ok := r.place(a); r.array == array && ok && cells[at] == nil {
				cells[at], spare[r.slot] = own[r.slot], nil
			}
		}
		spare = slices.DeleteFunc(spare, func(s *shape) bool { return s == nil })
		for at := range cells {
			if cells[at] == nil {
				cells[at], spare = spare[0], spare[1:]
			}
		}
		array.parts = cells
	}
	return func() {
		for array, own := range slots {
			array.parts = own
		}
	}
}
