package value

import (
	"math"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
)

// A sum's parts are its constant, then a coefficient and an atom for each monomial. The
// coefficients are known and not zero, and the atoms are hash-consed, distinct and in order.
// A sum itself is hash-consed only when it becomes an operand, so a loop that adds stays cheap.

// maxMonomials bounds the work of one addition: a longer sum counts as an atom.
const maxMonomials = 512

// A Monomial is one summand of a linear form. Its atom is a sum only if that is very long.
type Monomial struct {
	Coefficient num.Num
	Atom        *Term
}

// Linear returns any number v as a linear form.
func Linear(v Value) (constant num.Num, monomials []Monomial) {
	var room [2]Value
	k, pairs := summands(v, &room)
	for ; len(pairs) > 0; pairs = pairs[2:] {
		monomials = append(monomials, Monomial{pairs[0].Num(), pairs[1].Term()})
	}
	return k.Num(), monomials
}

// summands returns the constant of v and its pairs of coefficient and atom.
func summands(v Value, room *[2]Value) (constant Value, pairs []Value) {
	switch {
	case v.Kind() == KindNumber:
		return v, nil
	case v.p.op == OpSum:
		return v.p.parts[0], v.p.parts[1:]
	}
	*room = [2]Value{Int(1), v}
	return Int(0), room[:]
}

// combine returns a + scale*b, for a known scale.
func combine(a, scale, b Value) Value {
	switch {
	case a.IsAbsent() || b.IsAbsent():
		return Absent
	case scale == Int(0):
		return a
	}
	var roomA, roomB [2]Value
	var room [9]Value
	j, left := shortSummands(a, &roomA)
	k, right := shortSummands(b, &roomB)
	parts := append(room[:0], Add(j, Mul(scale, k)))
	for len(right) > 0 {
		side := 1
		if len(left) > 0 {
			side = order(left[1], right[1])
		}
		switch {
		case side < 0:
			parts, left = append(parts, left[0], left[1]), left[2:]
		case side > 0:
			parts, right = append(parts, Mul(scale, right[0]), right[1]), right[2:]
		default:
			if c := Add(left[0], Mul(scale, right[0])); c != Int(0) {
				parts = append(parts, c, left[1])
			}
			left, right = left[2:], right[2:]
		}
	}
	return sum(append(parts, left...))
}

// addAgain is the quick way to add b to a sum that has it with a positive coefficient, as a loop does.
func addAgain(a, b Value) (Value, bool) {
	if !a.has(loose) || len(a.p.parts) > 2*maxMonomials {
		return a, false
	}
	for i, parts := 2, a.p.parts; i < len(parts); i += 2 {
		if parts[i] == b && parts[i-1].Between(1, math.MaxInt64-1) {
			p := allocate(len(parts))
			p.kind, p.op, p.flags, p.typ = KindTerm, OpSum, a.p.flags, a.p.typ
			copy(p.parts, parts)
			p.parts[i-1].n++
			return Value{p: p}, true
		}
	}
	return a, false
}

func shortSummands(v Value, room *[2]Value) (constant Value, pairs []Value) {
	if v.Op() == OpSum && len(v.p.parts) > 2*maxMonomials {
		*room = [2]Value{Int(1), v.Term().Value()}
		return Int(0), room[:]
	}
	return summands(v, room)
}

// sum returns the value that has these parts, which it copies.
func sum(parts []Value) Value {
	switch {
	case len(parts) == 1:
		return parts[0]
	case len(parts) == 3 && parts[0] == Int(0) && parts[1] == Int(1):
		return parts[2]
	}
	p := allocate(len(parts))
	p.kind, p.op, p.flags, p.typ = KindTerm, OpSum, loose, types.Int
	for i, part := range parts {
		p.parts[i] = part
		if part.p != nil {
			p.flags |= part.p.flags & inherited
			if !part.p.typ.Integer {
				p.typ = types.Real
			}
		}
	}
	return Value{p: p}
}

// Less returns a < b.
func Less(a, b Value) Value { return less(a, b, lessSlow) }

func less(a, b Value, slow func(a, b Value) Value) Value {
	if a.p == nil && b.p == nil {
		return Bool(a.n < b.n)
	}
	return slow(a, b)
}

// LessEq returns a <= b.
func LessEq(a, b Value) Value { return lessEq(a, b, lessEqSlow) }

func lessEq(a, b Value, slow func(a, b Value) Value) Value {
	if a.p == nil && b.p == nil {
		return Bool(a.n <= b.n)
	}
	return slow(a, b)
}

func lessSlow(a, b Value) Value   { return compare(OpLess, a, b, ifSplits) }
func lessEqSlow(a, b Value) Value { return compare(OpLessEq, a, b, ifSplits) }

// ifSplits is how many IFs with one known branch a comparison is moved into.
const ifSplits = 4

// compare brings a comparison of numbers to the normal form that OpLess describes.
func compare(op Op, a, b Value, splits int) Value {
	if numbers(a, b) {
		return holds(op, num.Cmp(a.Num(), b.Num()))
	}
	difference := combine(a, Int(-1), b)
	switch difference.Kind() {
	case KindAbsent:
		return Absent
	case KindNumber:
		return holds(op, difference.Num().Sign())
	}
	var room [2]Value
	constant, pairs := summands(difference, &room)
	scale := reciprocal(unit(pairs))
	parts := append(make([]Value, 0, 9), Int(0))
	for ; len(pairs) > 0; pairs = pairs[2:] {
		parts = append(parts, Mul(scale, pairs[0]), pairs[1])
	}
	p, k := sum(parts), Mul(scale, Neg(constant)).Num()
	if op == OpEqual || scale.Num().Sign() > 0 {
		return comparison(op, p, k, splits)
	}
	return Not(comparison(OpLess+OpLessEq-op, p, k, splits))
}

// holds tells the result of a comparison from the sign of the difference.
func holds(op Op, sign int) Value {
	return Bool(sign < 0 && op != OpEqual || sign == 0 && op != OpLess)
}

// unit returns what the coefficients of a comparison are divided by.
func unit(pairs []Value) Value {
	var divisor num.Num
	for i := 0; i < len(pairs); i += 2 {
		if !whole(pairs[i+1]) {
			return pairs[0]
		}
		for rest := pairs[i].Num(); rest.Sign() != 0; {
			divisor, rest = rest, num.Mod(divisor, rest, "")
		}
	}
	if divisor.Sign() != pairs[0].Num().Sign() {
		divisor = num.Neg(divisor)
	}
	return Number(divisor)
}

func comparison(op Op, p Value, k num.Num, splits int) Value {
	if whole(p) {
		switch {
		case op == OpLess:
			op, k = OpLessEq, num.Sub(num.Ceiling(k), num.Int(1))
		case op == OpLessEq:
			k = num.Floor(k)
		case !k.IsInteger():
			return False
		}
	}
	bounds := orderedBounds(p)
	switch {
	case bounds.HasLo && num.Cmp(bounds.Lo, k) > 0:
		return False
	case bounds.HasHi && num.Cmp(bounds.Hi, k) < 0:
		return Bool(op != OpEqual)
	case op == OpLess && bounds.HasLo && num.Cmp(bounds.Lo, k) == 0:
		return False
	case op == OpLessEq && bounds.HasHi && num.Cmp(bounds.Hi, k) == 0:
		return True
	}
	if only, ok := bounds.point(); ok {
		return holds(op, num.Cmp(only.Num(), k))
	}
	if p.has(hasKnownLeaves) {
		return MapLeaves(p, func(leaf Value) Value { return holds(op, num.Cmp(leaf.Num(), k)) })
	}
	if arms := p.p.parts; p.p.op == OpIf && splits > 0 && (knownLeaves(arms[1]) || knownLeaves(arms[2])) {
		return If(arms[0], compare(op, arms[1], Number(k), splits-1), compare(op, arms[2], Number(k), splits-1))
	}
	return build(op, types.Boolean, p, Number(k))
}
