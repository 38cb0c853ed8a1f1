package table

import (
	"math"
	"slices"
	"sync/atomic"
	"unsafe"
)

// This file copies, compares and reads tables for the edge of a generated package.

// MaxCopied is the most cells that are computed in order to copy a table.
const MaxCopied = maxTabulatedForReads

// Size returns how many cells t has, or math.MaxInt32 if it has more or its domain is no range.
func Size[T any](t *Table[T]) int64 {
	lo, hi, ok := t.Bounds()
	if !ok || hi >= lo && uint64(hi-lo) >= math.MaxInt32 {
		return math.MaxInt32
	}
	return max(0, hi-lo+1)
}

// Own returns a flat, unshared copy of the shared table t. It returns t itself if
// that is too large to compute, or its rule fails for some cell.
func Own[T any](t *Table[T]) *Table[T] {
	l := t.layer.Load()
	if l == nil {
		return flat(t.lo, slices.Clone(t.cells), t.share)
	}
	if size := l.settledSize(); size > 0 && (l.base.rule == nil || size <= MaxCopied) {
		if cells, outcome := l.allCells(); outcome == filled {
			t.shareAll(cells)
			return flat(l.lo, cells, t.share)
		}
	}
	return t
}

// Copy returns the table of convert over the shared table t. It is flat if t can be, and else a View.
func Copy[T, U any](t *Table[T], convert func(T) U, share func(U)) *Table[U] {
	if t.layer.Load() != nil {
		if t = Own(t); t.shared {
			return View(t, convert, share)
		}
	}
	cells := make([]U, len(t.cells))
	for i, cell := range t.cells {
		cells[i] = convert(cell)
	}
	return flat(t.lo, cells, share)
}

// View returns the table of convert over the shared table t, and converts a cell only
// when it is read. The view of a view is built on the first table, so views never pile up.
func View[T, U any](t *Table[T], convert func(T) U, share func(U)) *Table[U] {
	if rule := t.Rule(); rule != nil {
		if view, ok := rule.Origin.(*Table[U]); ok {
			for i, cell := range Writes(t) {
				view = view.Extend(i, convert(cell))
			}
			for k, cell := range KeyWrites(t) {
				view = view.ExtendKey(k, convert(cell))
			}
			return view
		}
	}
	rule := &Rule[U]{
		Origin: t,
		at:     func(i int64) U { return convert(t.Get(i, "")) },
	}
	lo, hi, isRange := t.Bounds()
	if isRange {
		return over(span{lo, hi}, nil, rule, share)
	}
	rule.atKey = func(k Key) U { return convert(t.GetKey(k, "")) }
	return sparse(rule, share)
}

// Equal reports whether a and b have the same cells. Two tables whose domains are
// no ranges are equal only if they are versions of one. Nil is equal to itself alone.
func Equal[T any](a, b *Table[T], same func(T, T) bool) bool {
	if a == b || a == nil || b == nil {
		return a == b
	}
	lo, hi, aIsRange := a.Bounds()
	bLo, bHi, bIsRange := b.Bounds()
	differs := func(i int64) bool { return !same(a.Get(i, ""), b.Get(i, "")) }
	if aIsRange != bIsRange || aIsRange && (Size(a) != Size(b) || Size(a) > 0 && (lo != bLo || hi != bHi)) {
		return false
	}
	if !aIsRange || a.Rule() != nil && Size(a) > maxEager {
		if indexes, keys, related := Differences(a, b); related || !aIsRange {
			return related && !slices.ContainsFunc(indexes, differs) &&
				!slices.ContainsFunc(keys, func(k Key) bool { return !same(a.GetKey(k, ""), b.GetKey(k, "")) })
		}
	}
	for i := lo; i <= hi; i++ {
		if differs(i) {
			return false
		}
	}
	return true
}

// Holds reports whether Peek may read the cell at i.
func Holds[T any](t *Table[T], i int64) bool { return uint64(i) < atomic.LoadUint64(&t.readable) }

// Peek returns the cell at i, which t Holds.
func Peek[T any](t *Table[T], i int64) T {
	return *(*T)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(t.cells)), uintptr(i)*unsafe.Sizeof(*new(T))))
}
