package table

import (
	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
)

// A Key is an argument other than an index. It is immutable, and Equal accepts any Key.
type Key interface {
	Hash() uint64
	Equal(Key) bool
	String() string
}

// A Number is a number as a Key. GetKey and SetKey treat one that fits a word as that index.
type Number struct{ num.Num }

// Equal reports whether k is the same number.
func (n Number) Equal(k Key) bool {
	other, ok := k.(Number)
	return ok && num.Equal(n.Num, other.Num)
}

func asIndex(k Key) (int64, bool) {
	if n, ok := k.(Number); ok {
		return n.Word()
	}
	return 0, false
}

// Sparse returns the table of f over any domain. It is never tabulated, and an
// update takes constant time. An index reaches f as a Number.
func Sparse[T any](f func(Key) T, share func(T)) *Table[T] {
	return sparse(&Rule[T]{at: func(i int64) T { return f(Number{num.Int(i)}) }, atKey: f}, share)
}

// SparseNumbers is Sparse for a domain of numbers, such as nat, whose keys are
// all of type Number. It reads an index without allocating.
func SparseNumbers[T any](f func(num.Num) T, share func(T)) *Table[T] {
	return sparse(&Rule[T]{
		at:    func(i int64) T { return f(num.Int(i)) },
		atKey: func(k Key) T { return f(k.(Number).Num) },
	}, share)
}

// GetKey returns the value at k.
func (t *Table[T]) GetKey(k Key, site string) T {
	if i, ok := asIndex(k); ok {
		return t.Get(i, site)
	}
	l := t.layer.Load()
	if cell := l.keyedCell(k); cell != nil {
		return *cell.(*T)
	}
	if !l.computesKeys() {
		panic(t.lacksKey(k, site))
	}
	return t.computed(l.base.rule.atKey(k))
}

// SetKey returns t with v at k.
func (t *Table[T]) SetKey(k Key, v T, site string) *Table[T] {
	if i, ok := asIndex(k); ok {
		return t.Set(i, v, site)
	}
	if l := t.layer.Load(); !l.computesKeys() && l.keyedCell(k) == nil {
		panic(t.lacksKey(k, site))
	}
	return t.ExtendKey(k, v)
}

// ExtendKey is SetKey, but adds k to the domain if it is not there.
func (t *Table[T]) ExtendKey(k Key, v T) *Table[T] {
	if i, ok := asIndex(k); ok {
		return t.Extend(i, v)
	}
	t, l := t.unsharedLayer(t.layer.Load())
	putKeyed(&l.keyed, k, new(v))
	return t
}

// keyedCell returns the cell written at k, or nil. Here and in computesKeys, l may be nil.
func (l *layer[T]) keyedCell(k Key) any {
	if l == nil || l.keyed == nil {
		return nil
	}
	return l.keyed.bucketAt(k.Hash()).find(k)
}

func (l *layer[T]) computesKeys() bool {
	return l != nil && l.base.rule != nil && l.base.rule.atKey != nil
}

func (t *Table[T]) lacksKey(k Key, site string) *fault.Error {
	if lo, hi, ok := t.Bounds(); ok {
		return span{lo, hi}.outside(k, site)
	}
	return fault.New(site, "index %v is not in the domain", k)
}
