// Package rope joins and slices the tables of finite sequences without copying them.
//
// The result is a lazy table whose rule reads a rope, and remembers it for the next
// operation. So a join, a slice and a read each take time logarithmic in the number of
// pieces, however long the chain of operations was, and enough reads make the table flat.
package rope

import (
	"math"

	"pvsgo/runtime/num"
	"pvsgo/runtime/table"
)

// A rope is three trees in a row. The outer two are short, which makes adding a few cells at an end cheap.
type rope[T any] struct{ front, middle, back *tree[T] }

const (
	maxSize    = math.MaxInt64 / 2
	maxCopied  = 64 // cells, of a result or an end that is made flat
	maxSpliced = 32 // writes over a rope, which are put into it when it is used again
)

// Join returns the first n cells of front and then the first m of back, or nil if they are
// too many to index. Here and in Slice, the tables become shared, and share is as for table.Of.
func Join[T any](n num.Num, front *table.Table[T], m num.Num, back *table.Table[T], share func(T), site string) *table.Table[T] {
	if !n.Below(maxSize) || !m.Below(maxSize) {
		return nil
	}
	return part(front, 0, n.Int64()).join(part(back, 0, m.Int64())).table(share, site)
}

// Slice returns n of the size cells of t, from the index start on, or nil if they are too many to index.
func Slice[T any](size, start, n num.Num, t *table.Table[T], share func(T), site string) *table.Table[T] {
	if !size.Below(maxSize) || !start.Below(maxSize) || !n.Below(maxSize) {
		return nil
	}
	return part(t, start.Int64(), n.Int64()).table(share, site)
}

func part[T any](t *table.Table[T], start, n int64) rope[T] {
	if n == 0 {
		return rope[T]{}
	}
	t.Share()
	if r := origin(t); start+n <= r.size() {
		return r.slice(start, start+n)
	}
	return rope[T]{middle: &tree[T]{size: n, source: t, start: start}}
}

// origin returns the rope that t was made from, with the writes since then, or an empty one.
func origin[T any](t *table.Table[T]) (none rope[T]) {
	rule := t.Rule()
	if rule == nil {
		return none
	}
	made, _ := rule.Origin.(*rope[T])
	if lo, _, isRange := t.Bounds(); made == nil || !isRange || lo != 0 {
		return none
	}
	r, writes := *made, 0
	for i, cell := range table.Writes(t) {
		if writes++; writes > maxSpliced {
			return none
		}
		written := rope[T]{middle: &tree[T]{size: 1, source: table.Of(nil, cell)}}
		r = r.slice(0, i).join(written).join(r.slice(i+1, r.size()))
	}
	return r
}

func (r rope[T]) size() int64 { return r.front.length() + r.middle.length() + r.back.length() }

func (r rope[T]) whole() *tree[T] { return r.front.join(r.middle).join(r.back) }

func (r rope[T]) slice(lo, hi int64) rope[T] {
	a, b := r.front.length(), r.front.length()+r.middle.length()
	return rope[T]{r.front.slice(lo, hi), r.middle.slice(lo-a, hi-a), r.back.slice(lo-b, hi-b)}
}

func (r rope[T]) join(s rope[T]) rope[T] {
	switch {
	case s.size() <= min(r.size(), maxCopied):
		if r.back = r.back.join(s.whole()); r.back.length() > maxCopied {
			r.middle, r.back = r.middle.join(r.back.flattened()), nil
		}
		return r
	case r.size() <= maxCopied:
		if s.front = r.whole().join(s.front); s.front.length() > maxCopied {
			s.front, s.middle = nil, s.front.flattened().join(s.middle)
		}
		return s
	}
	return rope[T]{r.front, r.middle.join(r.back).join(s.front.join(s.middle)), s.back}
}

func (r *rope[T]) at(i int64, site string) T {
	if i < r.front.length() {
		return r.front.at(i, site)
	}
	if i -= r.front.length(); i < r.middle.length() {
		return r.middle.at(i, site)
	}
	return r.back.at(i-r.middle.length(), site)
}

// table returns the function that r stands for. A short one whose cells are at hand is flat.
func (r rope[T]) table(share func(T), site string) *table.Table[T] {
	size := r.size()
	if size == 0 {
		return table.Of(share)
	}
	if size <= maxCopied {
		if cells, ok := r.whole().appendTo(make([]T, 0, size)); ok {
			return table.Of(share, cells...)
		}
	}
	t := table.Lazy(0, size-1, func(i int64) T { return r.at(i, site) }, share)
	t.Rule().Origin = &r
	return t
}
