package table

import (
	"sync/atomic"

	"pvsgo/runtime/num"
)

// Over returns the table of f over the integers lo..hi, which need not fit words.
func Over[T any](lo, hi num.Num, f func(num.Num) T, share func(T)) *Table[T] {
	first, firstFits := lo.Word()
	last, lastFits := hi.Word()
	if !firstFits || !lastFits {
		return SparseNumbers(f, share)
	}
	t := Lazy(first, last, func(i int64) T { return f(num.Int(i)) }, share)
	if rule := t.Rule(); rule != nil {
		rule.written = f
	}
	return t
}

// GetNum is Get at any number. Go inlines it as it does Get.
func (t *Table[T]) GetNum(n num.Num, site string) T {
	return getNum(t, n, site, func(t *Table[T], n num.Num, site string) T { return t.getNumSlow(n, site) })
}

func getNum[T any](t *Table[T], n num.Num, site string, slow func(*Table[T], num.Num, string) T) T {
	if n.Below(atomic.LoadUint64(&t.readable)) {
		return t.cells[n.Int64()]
	}
	return slow(t, n, site)
}

func (t *Table[T]) getNumSlow(n num.Num, site string) T {
	if i, ok := n.Word(); ok {
		return t.getSlow(i, site)
	}
	return t.GetKey(Number{n}, site)
}

// SetNum is Set at any number. Go inlines it as it does Set.
func (t *Table[T]) SetNum(n num.Num, v T, site string) *Table[T] {
	return setNum(t, n, v, site, func(t *Table[T], n num.Num, v T, site string) *Table[T] { return t.setNumSlow(n, v, site) })
}

func setNum[T any](t *Table[T], n num.Num, v T, site string, slow func(*Table[T], num.Num, T, string) *Table[T]) *Table[T] {
	if n.Below(uint64(len(t.writable))) {
		t.writable[n.Int64()] = v
		return t
	}
	return slow(t, n, v, site)
}

func (t *Table[T]) setNumSlow(n num.Num, v T, site string) *Table[T] {
	if i, ok := n.Word(); ok {
		return t.setSlow(i, v, site)
	}
	return t.SetKey(Number{n}, v, site)
}

// ExtendNum is Extend at any number.
func (t *Table[T]) ExtendNum(n num.Num, v T) *Table[T] { return t.ExtendKey(Number{n}, v) }

// From is Of for indexes that start at lo.
func From[T any](lo int64, cells []T, share func(T)) *Table[T] { return flat(lo, cells, share) }

// IsShared reports whether Share has been called on t.
func (t *Table[T]) IsShared() bool { return t.shared }

// Readable returns the cells of t if it is flat and starts at 0, and otherwise nil.
// It is no method, as a package's users have those, and a write to the slice would change a shared value.
func Readable[T any](t *Table[T]) []T {
	if atomic.LoadUint64(&t.readable) == 0 {
		return nil
	}
	return t.cells
}

// Writable returns the cells of t if they are Readable and it is unshared, and otherwise nil.
func (t *Table[T]) Writable() []T { return t.writable }

// Outside returns the fault for an index that is not among so many cells.
func Outside(index num.Num, cells int, site string) error {
	return span{0, int64(cells) - 1}.outside(index, site)
}
