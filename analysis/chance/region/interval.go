package region

import (
	"pvsgo/runtime/num"
	"pvsgo/runtime/value"
)

// An interval includes its ends. The zero interval holds every number.
type interval value.Interval

func between(lo, hi num.Num) interval { return interval{Lo: lo, Hi: hi, HasLo: true, HasHi: true} }
func only(x num.Num) interval         { return between(x, x) }
func from(lo num.Num) interval        { return interval{Lo: lo, HasLo: true} }
func upTo(hi num.Num) interval        { return interval{Hi: hi, HasHi: true} }

func (r interval) bounded() bool           { return r.HasLo && r.HasHi }
func (r interval) empty() bool             { return r.bounded() && num.Less(r.Hi, r.Lo) }
func (r interval) single() bool            { return r.bounded() && num.Equal(r.Lo, r.Hi) }
func (r interval) natural() bool           { return r.HasLo && r.Lo.Sign() >= 0 }
func (r interval) contains(x num.Num) bool { return value.Interval(r).Contains(x) }

// size returns how many integers a bounded interval with whole ends holds.
func (r interval) size() num.Num { return num.AddInt(num.Sub(r.Hi, r.Lo), 1) }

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

func (r interval) meet(s interval) interval {
	if s.HasLo && (!r.HasLo || num.Less(r.Lo, s.Lo)) {
		r.Lo, r.HasLo = s.Lo, true
	}
	if s.HasHi && (!r.HasHi || num.Less(s.Hi, r.Hi)) {
		r.Hi, r.HasHi = s.Hi, true
	}
	return r
}

func (r interval) hull(s interval) interval {
	return interval{Lo: least(r.Lo, s.Lo), Hi: greatest(r.Hi, s.Hi), HasLo: r.HasLo && s.HasLo, HasHi: r.HasHi && s.HasHi}
}

func (r interval) add(s interval) interval {
	return interval{Lo: num.Add(r.Lo, s.Lo), Hi: num.Add(r.Hi, s.Hi), HasLo: r.HasLo && s.HasLo, HasHi: r.HasHi && s.HasHi}
}

func (r interval) scale(c num.Num) interval {
	switch r.Lo, r.Hi = num.Mul(c, r.Lo), num.Mul(c, r.Hi); c.Sign() {
	case 0:
		return only(zero)
	case -1:
		return interval{Lo: r.Hi, Hi: r.Lo, HasLo: r.HasHi, HasHi: r.HasLo}
	}
	return r
}

func (r interval) times(s interval) interval {
	switch {
	case r.bounded():
		return s.scale(r.Lo).hull(s.scale(r.Hi))
	case s.bounded():
		return s.times(r)
	case r.natural() && s.natural():
		return from(num.Mul(r.Lo, s.Lo))
	}
	return interval{}
}

// integers rounds the ends inward.
func (r interval) integers() interval {
	r.Lo, r.Hi = num.Ceiling(r.Lo), num.Floor(r.Hi)
	return r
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
		return only(e.k)
	case e.op == variable || e.spanStamp == a.stamp:
		return e.span
	}
	a.steps++
	switch x := a.spanOf(e.args[0]); e.op {
	case sum:
		r = only(e.k)
		for i, arg := range e.args {
			r = r.add(a.spanOf(arg).scale(e.coefs[i]))
		}
	case product:
		if r = x.times(a.spanOf(e.args[1])); e.args[0] == e.args[1] {
			r = r.meet(from(zero))
		}
	case quotient:
		r = x
		r.Lo, r.Hi = num.FloorDiv(x.Lo, e.k, ""), num.FloorDiv(x.Hi, e.k, "")
	case floor:
		r = x
		r.Lo, r.Hi = num.Floor(x.Lo), num.Floor(x.Hi)
	case ratio:
		if y := a.spanOf(e.args[1]); y.bounded() && y.Lo.Sign()*y.Hi.Sign() > 0 {
			r = x.times(between(num.Div(one, y.Hi, ""), num.Div(one, y.Lo, "")))
		}
	case bitAnd:
		if y := a.spanOf(e.args[1]); x.natural() && y.natural() {
			r = x.meet(y)
			r.Lo = zero
		}
	case atMost, below, isZero:
		r = between(zero, one)
	case ifElse:
		r = a.spanOf(e.args[1]).hull(a.spanOf(e.args[2]))
	}
	e.spanStamp, e.span = a.stamp, r
	return r
}
