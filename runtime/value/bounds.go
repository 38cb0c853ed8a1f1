package value

import (
	"math/big"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
)

// An Interval is a range of numbers, ends included. The zero Interval holds them all.
type Interval struct {
	Lo, Hi       num.Num
	HasLo, HasHi bool
}

// Bounds returns what the types of its unknowns say about the range of the number v.
func Bounds(v Value) Interval {
	switch {
	case v.Kind() == KindNumber:
		return only(v.Num())
	case v.has(loose):
		return sumBounds(v.p.parts)
	case v.IsTerm():
		return v.Term().bounds
	}
	return Interval{}
}

func only(x num.Num) Interval { return Interval{x, x, true, true} }

func typeBounds(t *types.Type) (r Interval) {
	if r.HasLo = t.Lo != nil; r.HasLo {
		r.Lo = num.FromBig(t.Lo)
	}
	if r.HasHi = t.Hi != nil; r.HasHi {
		r.Hi = num.FromBig(t.Hi)
	}
	return r
}

// Contains reports whether x is in r.
func (r Interval) Contains(x num.Num) bool {
	return (!r.HasLo || num.Cmp(r.Lo, x) <= 0) && (!r.HasHi || num.Cmp(x, r.Hi) <= 0)
}

// Outside reports whether all of r lies beyond a bound of t, and returns its nearest end.
func (r Interval) Outside(t *types.Type) (nearest num.Num, outside bool) {
	allowed := typeBounds(t)
	if r.HasHi && allowed.HasLo && num.Less(r.Hi, allowed.Lo) {
		return r.Hi, true
	}
	return r.Lo, r.HasLo && allowed.HasHi && num.Less(allowed.Hi, r.Lo)
}

func (r Interval) nonNegative() bool { return r.HasLo && r.Lo.Sign() >= 0 }
func (r Interval) positive() bool    { return r.HasLo && r.Lo.Sign() > 0 }

func (r Interval) point() (Value, bool) {
	return Number(r.Lo), r.HasLo && r.HasHi && num.Cmp(r.Lo, r.Hi) == 0
}

func (r Interval) floor() Interval {
	r.Lo, r.Hi = num.Floor(r.Lo), num.Floor(r.Hi)
	return r
}

func (r Interval) plus(s Interval) Interval {
	return Interval{num.Add(r.Lo, s.Lo), num.Add(r.Hi, s.Hi), r.HasLo && s.HasLo, r.HasHi && s.HasHi}
}

func (r Interval) scaled(k num.Num) Interval {
	if k.Sign() < 0 {
		r = Interval{r.Hi, r.Lo, r.HasHi, r.HasLo}
	}
	r.Lo, r.Hi = num.Mul(r.Lo, k), num.Mul(r.Hi, k)
	return r
}

func (r Interval) hull(s Interval) Interval {
	if num.Cmp(s.Lo, r.Lo) < 0 {
		r.Lo = s.Lo
	}
	if num.Cmp(s.Hi, r.Hi) > 0 {
		r.Hi = s.Hi
	}
	r.HasLo, r.HasHi = r.HasLo && s.HasLo, r.HasHi && s.HasHi
	return r
}

func (r Interval) times(s Interval) Interval {
	switch {
	case r.HasLo && r.HasHi && s.HasLo && s.HasHi:
		return r.scaled(s.Lo).hull(r.scaled(s.Hi))
	case r.nonNegative() && s.nonNegative():
		return Interval{Lo: num.Mul(r.Lo, s.Lo), HasLo: true}
	}
	return Interval{}
}

func sumBounds(parts []Value) Interval {
	r := only(parts[0].Num())
	for pairs := parts[1:]; len(pairs) > 0; pairs = pairs[2:] {
		r = r.plus(Bounds(pairs[1]).scaled(pairs[0].Num()))
	}
	return r
}

// widest is the greatest size of bound that a product keeps, as products of products grow fast.
var widest = only(num.FromBig(new(big.Int).Lsh(big.NewInt(1), 512)))

func (t *Term) deriveBounds() Interval {
	natural := Interval{HasLo: true}
	switch t.op {
	case OpSum:
		return sumBounds(t.parts)
	case OpIf:
		return Bounds(t.parts[1]).hull(Bounds(t.parts[2]))
	case OpProduct:
		r := only(num.Int(1))
		for _, factor := range t.parts {
			r = r.times(Bounds(factor))
		}
		if limit := widest.hull(widest.scaled(num.Int(-1))); !t.typ.Integer || !limit.Contains(r.Lo) || !limit.Contains(r.Hi) {
			return Interval{HasLo: r.nonNegative()}
		}
		return r
	case OpFloor:
		return Bounds(t.parts[0]).floor()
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
			return a.scaled(reciprocal(t.parts[1]).Num()).floor()
		case (t.op == OpDiv || t.op == OpFloorDiv) && a.nonNegative() && b.positive(),
			t.op == OpPower && a.nonNegative() && b.nonNegative():
			return natural
		case t.op >= OpBitAnd && a.nonNegative() && b.nonNegative():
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
