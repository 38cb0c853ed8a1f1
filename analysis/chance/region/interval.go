package region

import (
	"pvsgo/runtime/num"
	"pvsgo/runtime/value"
)

type interval = value.Interval

func from(lo num.Num) interval { return interval{Lo: lo, HasLo: true} }
func upTo(hi num.Num) interval { return interval{Hi: hi, HasHi: true} }

func least(x, y num.Num) num.Num {
	if num.Less(y, x) {
		return y
	}
	return x
}

func greatest(x, y num.Num) num.Num {
	if num.Less(x, y) {
		return y
	}
	return x
}

// solutions returns the x for which c*x + k <= 0. The coefficient is not 0.
func solutions(c, k num.Num) interval {
	end := num.Div(num.Neg(k), c, "")
	if c.Sign() > 0 {
		return upTo(end)
	}
	return from(end)
}

// spanOf returns an interval that holds e while its variables stay within their spans.
func (a *algebra) spanOf(e *expr) (r interval) {
	switch {
	case e.op == constant:
		return value.Only(e.k)
	case e.op == variable || e.spanStamp == a.stamp:
		return e.span
	}
	a.steps++
	switch x := a.spanOf(e.args[0]); e.op {
	case sum:
		r = value.Only(e.k)
		for i, arg := range e.args {
			r = r.Plus(a.spanOf(arg).Scaled(e.coefs[i]))
		}
	case product:
		if r = x.Times(a.spanOf(e.args[1])); e.args[0] == e.args[1] {
			r = r.Meet(from(zero))
		}
	case quotient:
		r = x
		r.Lo, r.Hi = num.FloorDiv(x.Lo, e.k, ""), num.FloorDiv(x.Hi, e.k, "")
	case floor:
		r = x.Floor()
	case ratio:
		if y := a.spanOf(e.args[1]); y.Bounded() && y.Lo.Sign()*y.Hi.Sign() > 0 {
			r = x.Times(value.Between(num.Div(one, y.Hi, ""), num.Div(one, y.Lo, "")))
		}
	case bitAnd:
		if y := a.spanOf(e.args[1]); x.NonNegative() && y.NonNegative() {
			r = x.Meet(y)
			r.Lo = zero
		}
	case atMost, below, isZero:
		r = value.Between(zero, one)
	case ifElse:
		r = a.spanOf(e.args[1]).Hull(a.spanOf(e.args[2]))
	}
	e.spanStamp, e.span = a.stamp, r
	return r
}
