package ranges

import (
	"math/big"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/passes/represent"
)

// An interval is what is known of a number. Only a whole number has bounds; a nil bound is absent.
type interval struct {
	whole  bool
	lo, hi *big.Int
}

// maxBoundBits keeps bounds cheap: one that is larger is dropped.
const maxBoundBits = 520

var (
	zero     = big.NewInt(0)
	one      = big.NewInt(1)
	anyWhole = interval{whole: true}
)

func of(t *types.Type) interval { return interval{t.Integer, t.Lo, t.Hi} }

func between(lo, hi *big.Int) interval {
	if lo != nil && lo.BitLen() > maxBoundBits {
		lo = nil
	}
	if hi != nil && hi.BitLen() > maxBoundBits {
		hi = nil
	}
	return interval{true, lo, hi}
}

func (a interval) typ() *types.Type {
	if !a.whole {
		return types.Real
	}
	return types.Range(a.lo, a.hi)
}

func (a interval) includes(b interval) bool {
	outer, inner := types.Type{Integer: a.whole, Lo: a.lo, Hi: a.hi}, types.Type{Integer: b.whole, Lo: b.lo, Hi: b.hi}
	return outer.Includes(&inner)
}

func (a interval) empty() bool    { return less(a.hi, a.lo) }
func (a interval) natural() bool  { return atMost(zero, a.lo) }
func (a interval) positive() bool { return atMost(one, a.lo) }

// less and atMost are false if a bound is absent.
func less(x, y *big.Int) bool   { return x != nil && y != nil && x.Cmp(y) < 0 }
func atMost(x, y *big.Int) bool { return x != nil && y != nil && x.Cmp(y) <= 0 }

func lift(op func(z, x, y *big.Int) *big.Int, x, y *big.Int) *big.Int {
	if x == nil || y == nil {
		return nil
	}
	return op(new(big.Int), x, y)
}

func plus(x, y *big.Int) *big.Int  { return lift((*big.Int).Add, x, y) }
func minus(x, y *big.Int) *big.Int { return lift((*big.Int).Sub, x, y) }
func times(x, y *big.Int) *big.Int { return lift((*big.Int).Mul, x, y) }

// over rounds down; y is positive.
func over(x, y *big.Int) *big.Int { return lift((*big.Int).Div, x, y) }

func (a interval) hull(b interval) interval {
	if !a.whole || !b.whole {
		return interval{}
	}
	return interval{true, represent.Further(a.lo, b.lo, -1), represent.Further(a.hi, b.hi, 1)}
}

func (a interval) meet(b interval) interval {
	a.whole = a.whole || b.whole
	if a.lo == nil || less(a.lo, b.lo) {
		a.lo = b.lo
	}
	if a.hi == nil || less(b.hi, a.hi) {
		a.hi = b.hi
	}
	return a
}

// arithmetic bounds the result of op. The second operand of a unary op is whole.
func arithmetic(op ir.Op, a, b interval) interval {
	if !a.whole || !b.whole {
		switch op {
		case ir.Neg, ir.Add, ir.Sub, ir.Mul, ir.Div, ir.Mod, ir.Power:
			return interval{}
		}
		return anyWhole
	}
	switch op {
	case ir.Neg:
		return between(minus(zero, a.hi), minus(zero, a.lo))
	case ir.Add:
		return between(plus(a.lo, b.lo), plus(a.hi, b.hi))
	case ir.Sub:
		return between(minus(a.lo, b.hi), minus(a.hi, b.lo))
	case ir.Mul:
		return product(a, b)
	case ir.FloorDiv:
		return quotient(a, b)
	case ir.Mod:
		if !b.natural() {
			return anyWhole
		}
		r := between(zero, minus(b.hi, one))
		if a.natural() {
			r = r.meet(between(zero, a.hi))
		}
		return r
	case ir.Power:
		return power(a, b)
	case ir.Floor, ir.Ceiling, ir.Numerator:
		return a
	case ir.BitAnd, ir.BitOr, ir.BitXor:
		return bitwise(op, a, b)
	case ir.Div:
		return interval{}
	}
	return anyWhole
}

func product(a, b interval) interval {
	if a.natural() && b.natural() {
		return between(times(a.lo, b.lo), times(a.hi, b.hi))
	}
	if a.lo == nil || a.hi == nil || b.lo == nil || b.hi == nil {
		return anyWhole
	}
	corner := func(x, y *big.Int) interval { return between(times(x, y), times(x, y)) }
	return corner(a.lo, b.lo).hull(corner(a.lo, b.hi)).hull(corner(a.hi, b.lo)).hull(corner(a.hi, b.hi))
}

func quotient(a, b interval) interval {
	if !b.natural() {
		return anyWhole
	}
	least := b.meet(between(one, nil)).lo // zero is a fault
	q := between(over(a.lo, least), over(a.hi, least))
	if a.natural() {
		if q.lo = over(a.lo, b.hull(between(one, one)).hi); q.lo == nil {
			q.lo = zero
		}
	}
	if less(a.hi, zero) {
		q.hi = big.NewInt(-1)
	}
	return q
}

func power(a, b interval) interval {
	switch {
	case !b.natural():
		return interval{}
	case !a.natural():
		return anyWhole
	}
	r := between(zero, nil)
	if a.positive() {
		r.lo = one
	}
	if atMost(one, a.hi) && less(times(b.hi, big.NewInt(int64(a.hi.BitLen()))), big.NewInt(2*maxBoundBits)) {
		r = between(r.lo, new(big.Int).Exp(a.hi, b.hi, nil))
	}
	return r
}

func bitwise(op ir.Op, a, b interval) interval {
	switch {
	case !a.natural() || !b.natural():
		return anyWhole
	case op == ir.BitAnd:
		return between(zero, a.hi).meet(between(zero, b.hi))
	}
	if top := a.hull(b).hi; top != nil {
		return between(zero, minus(new(big.Int).Lsh(one, uint(top.BitLen())), one))
	}
	return between(zero, nil)
}

// compare returns the result of a comparison, if the bounds decide it.
func compare(op ir.Op, a, b interval) (holds, known bool) {
	switch op {
	case ir.Less:
		return less(a.hi, b.lo), less(a.hi, b.lo) || atMost(b.hi, a.lo)
	case ir.LessEq:
		return atMost(a.hi, b.lo), atMost(a.hi, b.lo) || less(b.hi, a.lo)
	}
	return false, less(a.hi, b.lo) || less(b.hi, a.lo)
}
