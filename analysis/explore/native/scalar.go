package native

import (
	"fmt"
	"math/big"
	"slices"

	"pvsgo/analysis/explore/kernel/fast"
	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// A scalar is a whole number or a tag: a Go expression, and bounds that lie within ±fast.MaxNumber.
type scalar struct {
	code     string // of type int64, unless negation is set
	negation string // if set, code is of type bool and this is its opposite
	uses     []int
	lo, hi   int64
	slot     *plan.Slot // if it is the value of one
	match    *match     // if it is one
}

// maxExpression is the length past which an expression is named, so that repeating it stays cheap.
const maxExpression = 120

func constant(n int64) *scalar { return &scalar{code: fmt.Sprintf("int64(%d)", n), lo: n, hi: n} }

func truth(holds bool) *scalar {
	if holds {
		return constant(1)
	}
	return constant(0)
}

func (x *scalar) known() bool { return x.lo == x.hi }

func (x *scalar) number() string {
	if x.negation != "" {
		return "fast.Bit(" + x.code + ")"
	}
	return x.code
}

func (x *scalar) condition() string {
	if x.negation != "" {
		return x.code
	}
	return x.code + " != 0"
}

// compose fills each %s of format with an operand, as a number.
func compose(format string, operands []*scalar) *scalar {
	x := &scalar{}
	var texts []any
	for _, operand := range operands {
		texts = append(texts, operand.number())
		x.uses = append(x.uses, operand.uses...)
	}
	x.code = fmt.Sprintf(format, texts...)
	return x
}

// formula returns the number that format makes of the operands, which lies from lo to hi.
func (f *flow) formula(lo, hi int64, format string, operands ...*scalar) *scalar {
	x := compose(format, operands).within(lo, hi)
	if len(x.code) > maxExpression {
		return f.named(x)
	}
	return x
}

func (x *scalar) within(lo, hi int64) *scalar {
	if lo >= hi {
		return constant(lo)
	}
	y := *x
	y.lo, y.hi = lo, hi
	return &y
}

// narrowed returns x where it is known to lie from lo to hi.
func (x *scalar) narrowed(lo, hi int64) *scalar { return x.within(max(x.lo, lo), min(x.hi, hi)) }

// limit bails unless x lies from lo to hi.
func (f *flow) limit(x *scalar, lo, hi int64) *scalar {
	f.require(f.lessEq(constant(lo), x))
	f.require(f.lessEq(x, constant(hi)))
	return x.narrowed(lo, hi)
}

// bounds returns the range of the scalar type t, cut down to what a scalar can hold.
func bounds(t *types.Type) (lo, hi int64) {
	if t.Kind != types.Number {
		return 0, int64(len(t.Constructors)) - 1
	}
	cut := func(n *big.Int, absent int64) int64 {
		if n == nil {
			return absent
		} else if !n.IsInt64() {
			return int64(n.Sign()) * (fast.MaxNumber + 1)
		}
		return n.Int64()
	}
	return max(cut(t.Lo, -fast.MaxNumber), -fast.MaxNumber), min(cut(t.Hi, fast.MaxNumber), fast.MaxNumber)
}

func not(x *scalar) *scalar {
	switch {
	case x.known():
		return truth(x.lo == 0)
	case x.matchFor(false) != nil:
		return x.matchFor(false).scalar()
	case x.negation != "":
		return &scalar{code: x.negation, negation: x.code, uses: x.uses, hi: 1}
	}
	return &scalar{code: x.code + " == 0", negation: x.code + " != 0", uses: x.uses, hi: 1}
}

func (f *flow) compare(a *scalar, operator, opposite string, b *scalar) *scalar {
	operands := []*scalar{a, b}
	x := compose("%s "+operator+" %s", operands)
	x.negation, x.hi = compose("%s "+opposite+" %s", operands).code, 1
	if len(x.code) > 2*maxExpression {
		return f.named(x)
	}
	return x
}

func (f *flow) lessEq(a, b *scalar) *scalar {
	if a.hi <= b.lo || a.lo > b.hi {
		return truth(a.hi <= b.lo)
	}
	return f.compare(a, "<=", ">", b)
}

func (f *flow) same(a, b *scalar) *scalar {
	switch {
	case a.code == b.code:
		return truth(true)
	case a.hi < b.lo || b.hi < a.lo:
		return truth(false)
	case a.slot != nil && b.known() && a.slot.Lo <= b.lo && b.lo <= a.slot.Hi:
		return a.equals(b.lo).scalar()
	}
	return f.compare(a, "==", "!=", b)
}

// arithmetic applies a binary operation. It bails where the result is no whole number, or none that a scalar holds.
func (f *flow) arithmetic(op ir.Op, a, b *scalar) datum {
	switch op {
	case ir.Less:
		return not(f.lessEq(b, a))
	case ir.LessEq:
		return f.lessEq(a, b)
	case ir.Add:
		return f.sum(a, b)
	case ir.Sub:
		return f.fitted(f.formula(a.lo-b.hi, a.hi-b.lo, "(%s - %s)", a, b))
	case ir.Mul:
		return f.product(a, b)
	case ir.Div:
		f.require(f.same(f.divide(ir.Mod, a, b), constant(0)))
		return f.divide(ir.FloorDiv, a, b)
	case ir.FloorDiv, ir.Mod:
		return f.divide(op, a, b)
	case ir.Power:
		return f.power(a, b)
	}
	return f.bitwise(op, f.limit(a, 0, fast.MaxNumber), f.limit(b, 0, fast.MaxNumber))
}

func (f *flow) fitted(x *scalar) *scalar { return f.limit(x, -fast.MaxNumber, fast.MaxNumber) }

func (f *flow) sum(a, b *scalar) *scalar {
	return f.fitted(f.formula(a.lo+b.lo, a.hi+b.hi, "(%s + %s)", a, b))
}

func (f *flow) product(a, b *scalar) *scalar {
	const maxFactor = 1<<31 - 1
	a, b = f.limit(a, -maxFactor, maxFactor), f.limit(b, -maxFactor, maxFactor)
	corners := []int64{a.lo * b.lo, a.lo * b.hi, a.hi * b.lo, a.hi * b.hi}
	return f.fitted(f.formula(slices.Min(corners), slices.Max(corners), "(%s * %s)", a, b))
}

// divide leaves a divisor that is not positive to the general path.
func (f *flow) divide(op ir.Op, a, b *scalar) *scalar {
	b = f.limit(b, 1, fast.MaxNumber)
	switch {
	case op == ir.FloorDiv:
		lo, hi := min(fast.FloorDiv(a.lo, b.lo), fast.FloorDiv(a.lo, b.hi)), max(fast.FloorDiv(a.hi, b.lo), fast.FloorDiv(a.hi, b.hi))
		return f.formula(lo, hi, "fast.FloorDiv(%s, %s)", a, b)
	case a.known() && b.known():
		return constant(fast.Mod(a.lo, b.lo))
	case a.lo >= 0 && a.hi < b.lo:
		return a
	case a.lo >= 0:
		return f.formula(0, min(a.hi, b.hi-1), "int64(uint64(%s) %% uint64(%s))", a, b)
	}
	return f.formula(0, b.hi-1, "fast.Mod(%s, %s)", a, b)
}

func (f *flow) power(base, exponent *scalar) datum {
	const maxExponent = 59
	exponent = f.limit(exponent, 0, maxExponent)
	if base.known() && base.lo == 2 {
		return f.formula(1<<exponent.lo, 1<<exponent.hi, "(int64(1) << uint64(%s))", exponent)
	} else if !exponent.known() || f.at.dead {
		return f.bail()
	}
	product := constant(1)
	for range exponent.lo {
		product = f.product(product, base)
	}
	return product
}

func (f *flow) bitwise(op ir.Op, a, b *scalar) *scalar {
	operator, exact := "^", a.lo^b.lo
	if op == ir.BitAnd {
		operator, exact = "&", a.lo&b.lo
	} else if op == ir.BitOr {
		operator, exact = "|", a.lo|b.lo
	}
	if a.known() && b.known() {
		return constant(exact)
	}
	return f.formula(0, min(a.hi+b.hi, fast.MaxNumber), "(%s "+operator+" %s)", a, b)
}
