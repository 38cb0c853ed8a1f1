package value

import (
	"math/big"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
)

// Bounds returns what the types of its unknowns say about the range of the number v.
func Bounds(v Value) Interval {
	switch {
	case v.Kind() == KindNumber:
		return Only(v.Num())
	case v.has(loose):
		return sumBounds(v.p.parts)
	case v.IsTerm():
		return v.Term().bounds
	}
	return Interval{}
}

func typeBounds(t *types.Type) (r Interval) {
	if r.HasLo = t.Lo != nil; r.HasLo {
		r.Lo = num.FromBig(t.Lo)
	}
	if r.HasHi = t.Hi != nil; r.HasHi {
		r.Hi = num.FromBig(t.Hi)
	}
	return r
}

// Outside reports whether all of r lies beyond a bound of t, and returns its nearest end.
func (r Interval) Outside(t *types.Type) (nearest num.Num, outside bool) {
	allowed := typeBounds(t)
	if r.HasHi && allowed.HasLo && num.Less(r.Hi, allowed.Lo) {
		return r.Hi, true
	}
	return r.Lo, r.HasLo && allowed.HasHi && num.Less(allowed.Hi, r.Lo)
}

func sumBounds(parts []Value) Interval {
	r := Only(parts[0].Num())
	for pairs := parts[1:]; len(pairs) > 0; pairs = pairs[2:] {
		r = r.Plus(Bounds(pairs[1]).Scaled(pairs[0].Num()))
	}
	return r
}

// widest is the greatest size of bound that a product keeps, as products of products grow fast.
var widest = Only(num.FromBig(new(big.Int).Lsh(big.NewInt(1), 512)))

func (t *Term) deriveBounds() Interval {
	natural := Interval{HasLo: true}
	switch t.op {
	case OpSum:
		return sumBounds(t.parts)
	case OpIf:
		return Bounds(t.parts[1]).Hull(Bounds(t.parts[2]))
	case OpProduct:
		r := Only(num.Int(1))
		for _, factor := range t.parts {
			r = r.Times(Bounds(factor))
		}
		if limit := widest.Hull(widest.Scaled(num.Int(-1))); !t.typ.Integer || !limit.Contains(r.Lo) || !limit.Contains(r.Hi) {
			return Interval{HasLo: r.NonNegative()}
		}
		return r
	case OpFloor:
		return Bounds(t.parts[0]).Floor()
	case OpDenominator:
		return Interval{Lo: num.Int(1), HasLo: true}
	case OpDiv, OpFloorDiv, OpMod, OpPower, OpBitAnd, OpBitOr, OpBitXor:
		a, b := Bounds(t.parts[0]), Bounds(t.parts[1])
		switch {
		case t.op == OpMod && b.positive():
			natural.Hi, natural.HasHi = b.Hi, b.HasHi
			if t.typ.Integer {
				natural.Hi = num.Sub(b.Hi, num.Int(1))
			}
			return natural
		case t.op == OpFloorDiv && t.parts[1].Kind() == KindNumber && b.Lo.Sign() != 0:
			return a.Scaled(reciprocal(t.parts[1]).Num()).Floor()
		case (t.op == OpDiv || t.op == OpFloorDiv) && a.NonNegative() && b.positive(),
			t.op == OpPower && a.NonNegative() && b.NonNegative():
			return natural
		case t.op >= OpBitAnd && a.NonNegative() && b.NonNegative():
			return bitwiseBounds(t.op, a, b)
		}
	}
	return typeBounds(t.typ)
}

func bitwiseBounds(op Op, a, b Interval) Interval {
	if !a.HasHi || b.HasHi && num.Cmp(b.Hi, a.Hi) < 0 {
		a, b = b, a
	}
	if op == OpBitAnd || !b.HasHi {
		return Interval{Hi: a.Hi, HasLo: true, HasHi: op == OpBitAnd && a.HasHi}
	}
	var ones num.Num
	for num.Cmp(ones, b.Hi) < 0 {
		ones = num.Add(num.Add(ones, ones), num.Int(1))
	}
	return Interval{Hi: ones, HasLo: true, HasHi: true}
}
