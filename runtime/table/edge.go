package table

import (
	"errors"
	"iter"
	"slices"
	"sync/atomic"
	"unsafe"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/types"
)

// This file is for the Go code that uses a generated package. Nothing in it panics
// at a fault, or hands out memory that a table goes on using.

var (
	errNil    = errors.New("the array is nil")
	errNoJSON = errors.New("an array on its own goes to and from JSON by its type's ToJSON and FromJSON functions")
)

// Len returns the number of cells, or math.MaxInt32 if there are more or they cannot be listed.
func (t *Table[T]) Len() int {
	if t == nil {
		return 0
	}
	return int(Size(t))
}

// At returns the cell at i. It fails if i is outside the domain, or the spec fails to compute the cell.
func (t *Table[T]) At(i int64) (cell T, err error) {
	if t == nil {
		return cell, errNil
	}
	defer fault.Recover(&err)
	return t.Get(i, ""), nil
}

// With returns an array like t, but with cell at i. It leaves t as it is.
func (t *Table[T]) With(i int64, cell T) (_ *Table[T], err error) {
	if t == nil {
		return nil, errNil
	}
	defer fault.Recover(&err)
	t.Share()
	t = t.Set(i, cell, "")
	t.Share()
	return t, nil
}

// Slice returns a copy of the cells, in order. It fails if they cannot be listed.
func (t *Table[T]) Slice() (cells []T, err error) {
	if t == nil {
		return nil, errNil
	}
	if Size(t) > MaxTabulated {
		return nil, errors.New("the array has too many cells to list")
	}
	defer fault.Recover(&err)
	lo, _, _ := t.Bounds()
	cells = make([]T, Size(t))
	for i := range cells {
		cells[i] = t.Get(lo+int64(i), "")
	}
	return cells, nil
}

// MarshalJSON fails, as the cells' PVS type is not known here. Without it, package json would write {}.
func (t *Table[T]) MarshalJSON() ([]byte, error) { return nil, errNoJSON }

// UnmarshalJSON fails too, where package json would read nothing and say nothing.
func (t *Table[T]) UnmarshalJSON([]byte) error { return errNoJSON }

// Vouch records that every cell of the shared table t is of the given type, and returns t.
func Vouch[T any](t *Table[T], cell *types.Type) *Table[T] {
	if t != nil && atomic.LoadPointer(&t.vouched) != unsafe.Pointer(cell) {
		atomic.StorePointer(&t.vouched, unsafe.Pointer(cell))
	}
	return t
}

// Admit shares t, which comes from Go code, once check has raised no fault for any of its
// cells. A table that is vouched for takes constant time.
func Admit[T any](t *Table[T], cell *types.Type, check, share func(T)) {
	if atomic.LoadPointer(&t.vouched) == unsafe.Pointer(cell) {
		return
	}
	if t.share == nil && share != nil { // its maker had no such function to give
		t.share = share
	}
	switch l := t.layer.Load(); {
	case t.shared:
	case l == nil:
		t.own(t.lo, slices.Clone(t.cells)) // its maker may have kept the slice
	case l.base.rule != nil:
		checked := *l.base
		checked.rule = checking(l.base.rule, check)
		l.base = &checked
	}
	for cell := range stored(t) {
		if check(cell); share != nil {
			share(cell)
		}
	}
	t.Share()
	Vouch(t, cell)
}

func checking[T any](rule *Rule[T], check func(T)) *Rule[T] {
	passed := func(cell T) T { check(cell); return cell }
	checked := &Rule[T]{at: func(i int64) T { return passed(rule.at(i)) }}
	if rule.atKey != nil {
		checked.atKey = func(k Key) T { return passed(rule.atKey(k)) }
	}
	return checked
}

// stored yields the cells that t holds, and if it is small, those that its rule can compute.
func stored[T any](t *Table[T]) iter.Seq[T] {
	return func(yield func(T) bool) {
		t := t
		if t.shared && t.Rule() != nil && Size(t) <= maxEager {
			t = Own(t)
		}
		for _, cell := range Writes(t) {
			if !yield(cell) {
				return
			}
		}
		for _, cell := range KeyWrites(t) {
			if !yield(cell) {
				return
			}
		}
	}
}
