package symbolic

import (
	"slices"

	"pvsgo/runtime/logic"
	"pvsgo/runtime/num"
	"pvsgo/runtime/value"
)

// rangeOf returns what the conditions and the types say directly about the whole number p.
func rangeOf(p value.Value, conds []value.Value) value.Interval {
	r := value.Bounds(p)
	for _, cond := range conds {
		atom, holds := logic.Literal(cond)
		if atom.Op() != value.OpLessEq || !atom.Term().Args()[0].Same(p) {
			continue
		}
		if k := atom.Term().Args()[1].Num(); holds && (!r.HasHi || num.Less(k, r.Hi)) {
			r.Hi, r.HasHi = k, true
		} else if k = num.AddInt(k, 1); !holds && (!r.HasLo || num.Less(r.Lo, k)) {
			r.Lo, r.HasLo = k, true
		}
	}
	return r
}

// tighten turns the bounds on a whole number into an equation, if they meet.
func (d *draft) tighten() bool {
	boundsOn := func(cond value.Value) (p value.Value, ok bool) {
		if atom, _ := logic.Literal(cond); atom.Op() == value.OpLessEq {
			return atom.Term().Args()[0], true
		}
		return p, false
	}
	for _, cond := range d.conds {
		p, ok := boundsOn(cond)
		if !ok || !logic.IsWhole(p) {
			continue
		}
		if r := rangeOf(p, d.conds); r.HasLo && r.HasHi && !num.Less(r.Lo, r.Hi) {
			d.conds = slices.DeleteFunc(d.conds, func(cond value.Value) bool { q, ok := boundsOn(cond); return ok && q.Same(p) })
			d.assume(value.Bool(num.Equal(r.Lo, r.Hi)), value.Equal(p, value.Number(r.Lo)))
			return true
		}
	}
	return false
}
