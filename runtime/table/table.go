// Package table keeps a function as data, so that it can be updated in place
// while every older version that is still in use stays right.
//
// Vocabulary:
//
//   - An index is an integer that fits a word. A Key is any other argument.
//   - A table is shared once Share has been called on it, and for ever after.
//   - A flat table is a slice of cells.
//   - A layered table is a trie of writes over a base, which is either the cells
//     of a shared flat table or a Rule that computes them.
//   - To settle a layered table is to make it flat. That takes a step per cell,
//     so it waits until enough reads and writes have paid for it.
//
// Invariants:
//
//   - The caller shares a table before a second reference to it can be used, and
//     never again uses an unshared table that it has passed to Set, SetKey or Extend.
//   - Everything inside a shared table is shared.
//   - A rule returns values that nothing else refers to, or shared ones.
//   - Only a shared table is used by several goroutines. It changes only to settle,
//     or to give up its right to grow, and each is published atomically.
package table

import (
	"sync/atomic"
	"unsafe"

	"pvsgo/runtime/fault"
)

// maxCopied is the size up to which a write copies a shared table outright.
const maxCopied = 64

// A Table is a function whose values have type T.
type Table[T any] struct {
	// readable is len(cells) if the table is flat and starts at 0, and otherwise 0.
	// It is a plain integer, as Get has no budget for a method call, and it comes
	// first to be aligned for atomic access.
	readable uint64
	cells    []T                      // valid once layer is nil
	writable []T                      // cells, if they are readable and the table is unshared
	lo       int64                    // the index of cells[0]
	layer    atomic.Pointer[layer[T]] // nil for a flat table
	share    func(T)                  // shares the tables in a cell; nil if T holds none
	vouched  unsafe.Pointer           // the *types.Type that each cell is known to have: see Vouch
	shared   bool
	growth   atomic.Uint32 // how a shared flat table may get longer: see window.go
}

// Of returns the table from 0, 1, ... to cells, and takes that slice over.
// Here and below, share shares the tables in a cell; it is nil if T holds none.
func Of[T any](share func(T), cells ...T) *Table[T] { return flat(0, cells, share) }

// Make returns the table from 0 to size - 1 whose cells are all zero. A small one takes one allocation.
func Make[T any](size int, share func(T)) (t *Table[T]) {
	var cells []T
	switch small := unsafe.Sizeof(*new(T)) <= 16; {
	case small && size <= 4:
		both := new(withCells[T, [4]T])
		t, cells = &both.table, both.cells[:size]
	case small && size <= 16:
		both := new(withCells[T, [16]T])
		t, cells = &both.table, both.cells[:size]
	case unsafe.Sizeof(*new(T)) == 1 && size <= 64:
		both := new(withCells[T, [64]T])
		t, cells = &both.table, both.cells[:size]
	default:
		t, cells = new(Table[T]), make([]T, size)
	}
	t.share = share
	t.own(0, cells)
	return t
}

type withCells[T, Array any] struct {
	table Table[T]
	cells Array
}

// Fill sets each cell of t, which Make has just returned, by a rule that is quick
// and cannot fault. Go inlines it, and f with it.
func Fill[T any](t *Table[T], f func(int64) T) *Table[T] {
	cells := t.cells
	for i := range cells {
		cells[i] = f(int64(i))
	}
	return t
}

// TryFill is Fill for a rule that may fault. If it does, the table is Lazy instead.
func TryFill[T any](t *Table[T], f func(int64) T) *Table[T] {
	if fault.Catch(func() { Fill(t, f) }) != nil {
		return Lazy(0, int64(len(t.cells))-1, f, t.share)
	}
	return t
}

func flat[T any](lo int64, cells []T, share func(T)) *Table[T] {
	t := &Table[T]{share: share}
	t.own(lo, cells)
	return t
}

// own gives cells to the unshared table t.
func (t *Table[T]) own(lo int64, cells []T) {
	t.lo, t.cells = lo, cells
	if lo == 0 {
		t.readable, t.writable = uint64(len(cells)), cells
	}
}

// Get returns the value at i. Go inlines it for a flat table that starts at 0.
func (t *Table[T]) Get(i int64, site string) T {
	return get(t, i, site, func(t *Table[T], i int64, site string) T { return t.getSlow(i, site) })
}

// get and set take their slow path as a parameter, as such a call costs the inliner least.
func get[T any](t *Table[T], i int64, site string, slow func(*Table[T], int64, string) T) T {
	if uint64(i) < atomic.LoadUint64(&t.readable) {
		// That was the test of bounds; t.cells[i] would make a second one.
		return *(*T)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(t.cells)), uintptr(i)*unsafe.Sizeof(*new(T))))
	}
	return slow(t, i, site)
}

// Set returns t with v at i. Go inlines it for an unshared flat table that starts at 0.
func (t *Table[T]) Set(i int64, v T, site string) *Table[T] {
	return set(t, i, v, site, func(t *Table[T], i int64, v T, site string) *Table[T] { return t.setSlow(i, v, site) })
}

func set[T any](t *Table[T], i int64, v T, site string, slow func(*Table[T], int64, T, string) *Table[T]) *Table[T] {
	if uint64(i) < uint64(len(t.writable)) {
		t.writable[i] = v
		return t
	}
	return slow(t, i, v, site)
}

func (t *Table[T]) getSlow(i int64, site string) T {
	l := t.layer.Load()
	if l == nil {
		return t.cells[offset(i, t.lo, len(t.cells), site)]
	}
	if cell := l.recent.at(i); cell != nil {
		return *cell
	}
	if l.payForRead() && t.settle(l) {
		return t.getSlow(i, site)
	}
	if cell := t.written(l, i); cell != nil {
		return *cell
	}
	if !l.base.has(i) {
		panic(l.lacks(i, site))
	}
	if l.base.rule == nil {
		return l.base.cells[i-l.base.lo]
	}
	return t.computed(l.base.rule.at(i))
}

// computed returns v, which came from the rule of t, as shared as t is.
func (t *Table[T]) computed(v T) T {
	if t.shared && t.share != nil {
		t.share(v)
	}
	return v
}

func (t *Table[T]) setSlow(i int64, v T, site string) *Table[T] {
	if l := t.layer.Load(); l == nil {
		offset(i, t.lo, len(t.cells), site)
	} else if !l.has(i) {
		panic(l.lacks(i, site))
	}
	return t.Extend(i, v)
}

// Extend is Set, but adds i to the domain if it is not there: PVS's |->.
// To add the index after the last takes amortised constant time.
func (t *Table[T]) Extend(i int64, v T) *Table[T] {
	l := t.layer.Load()
	if l != nil && l.payForWrite() && t.settle(l) {
		l = nil
	}
	if l == nil {
		size := len(t.cells)
		if size == 0 {
			return flat(i, []T{v}, t.share)
		}
		at := uint64(i - t.lo)
		if i >= t.lo && at <= uint64(size) && (!t.shared || size <= maxCopied) {
			return t.writeFlat(int(at), v)
		}
	}
	t, l = t.unsharedLayer(l)
	l.include(i)
	leaf := claim(&l.indexed, pathOf(i))
	if leaf.content == nil {
		leaf.content = l.recent.note(i, new(T))
	}
	*leaf.content.(*T) = v
	return t
}

// writeFlat writes the cell at an offset of at most len(t.cells).
func (t *Table[T]) writeFlat(at int, v T) *Table[T] {
	if t.shared {
		old := t
		t = Make(max(len(old.cells), at+1), old.share)
		copy(t.cells, old.cells)
		if old.lo != 0 {
			t.lo, t.readable, t.writable = old.lo, 0, nil
		}
	}
	if at == len(t.cells) {
		t.own(t.lo, append(t.cells, v))
	} else {
		t.cells[at] = v
	}
	return t
}

// Share marks t, and every table in it, as shared: updates will leave them as they are.
// A nil table, as in a field that its constructor lacks, is left alone.
func (t *Table[T]) Share() {
	if t != nil && !t.shared {
		t.freeze()
	}
}

func (t *Table[T]) freeze() {
	t.shared, t.writable = true, nil
	if l := t.layer.Load(); l != nil {
		shareCell := func(cell any) { t.computed(*cell.(*T)) }
		l.indexed.freeze(shareCell)
		l.keyed.freeze(shareCell)
	} else {
		t.shareAll(t.cells)
	}
}

func (t *Table[T]) shareAll(cells []T) {
	if t.share != nil {
		for _, v := range cells {
			t.share(v)
		}
	}
}

// Bounds returns the domain of t, if that is a range of indexes. It is empty if hi < lo.
func (t *Table[T]) Bounds() (lo, hi int64, ok bool) {
	if l := t.layer.Load(); l != nil {
		return l.lo, l.hi, l.isRange()
	}
	return t.lo, t.lo + int64(len(t.cells)) - 1, true
}

// offset returns the place of i among size cells that start at lo, or raises a fault.
func offset(i, lo int64, size int, site string) int {
	if uint64(i-lo) >= uint64(size) {
		panic(span{lo, lo + int64(size) - 1}.outside(i, site))
	}
	return int(i - lo)
}

// A span is the indexes from lo to hi.
type span struct{ lo, hi int64 }

func (s span) has(i int64) bool { return s.lo <= i && i <= s.hi }

// outside is the fault for an index or a key that is not in s.
func (s span) outside(index any, site string) *fault.Error {
	if s.hi < s.lo {
		return fault.New(site, "index %v is out of range: the domain is empty", index)
	}
	return fault.New(site, "index %v is out of range %d to %d", index, s.lo, s.hi)
}
