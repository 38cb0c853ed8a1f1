package interp

import (
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
	"pvsgo/translate/ir"
)

// maxRemembered is the size of the largest array whose cells a closure keeps.
const maxRemembered = 256

type rule = func(*sym.Context, value.Value) value.Value

// mayRemember reports whether the Lambda s, in f, gives the same cell at each read.
func (m *Machine) mayRemember(f *ir.Func, s *ir.Stmt) bool {
	return !f.General && !s.Effect && m.tables[s.Dst().Type]
}

// remembering computes each cell of a small array only once. A chain of arrays that each
// read several cells of the one before, like the rounds of a cipher, would else take exponential time.
func remembering(compute rule, first, last value.Value) rule {
	lo, loFits := first.Int64()
	hi, hiFits := last.Int64()
	if !loFits || !hiFits || hi < lo || uint64(hi-lo) >= maxRemembered {
		return compute
	}
	var cells []value.Value
	var there []bool
	return func(c *sym.Context, key value.Value) value.Value {
		i, isIndex := key.Index()
		if !isIndex || i < lo || i > hi {
			return compute(c, key)
		}
		if cells == nil {
			cells, there = make([]value.Value, hi-lo+1), make([]bool, hi-lo+1)
		}
		if !there[i-lo] {
			cell := compute(c, key)
			value.Share(cell)
			cells[i-lo], there[i-lo] = cell, !cell.IsAbsent()
		}
		return cells[i-lo]
	}
}
