package table

import "sync/atomic"

// Remembering makes the new Lazy table t compute each cell once, when it is first read, and
// returns t. It never computes a cell that is not read. Goroutines that race for one compute equal values.
func Remembering[T any](t *Table[T]) *Table[T] {
	l := t.layer.Load()
	compute, lo, share := l.base.rule.at, l.lo, t.share
	known := make([]atomic.Pointer[T], l.hi-lo+1)
	l.base.rule.at = func(i int64) T {
		cell := known[i-lo].Load()
		if cell == nil {
			if cell = new(compute(i)); share != nil {
				share(*cell)
			}
			known[i-lo].Store(cell)
		}
		return *cell
	}
	return t.KeepLazy()
}
