package decide

import (
	"pvsgo/runtime/num"
	"pvsgo/runtime/value"
)

// A limit is an upper bound. The zero limit bounds nothing.
type limit struct {
	finite, strict bool
	at             num.Num
}

func upTo(at num.Num, strict bool) limit { return limit{true, strict, at} }

// tighter reports whether l excludes a number that m allows.
func (l limit) tighter(m limit) bool {
	if !l.finite || !m.finite {
		return l.finite
	}
	sign := num.Cmp(l.at, m.at)
	return sign < 0 || sign == 0 && l.strict && !m.strict
}

func tightest(l, m limit) limit {
	if m.tighter(l) {
		return m
	}
	return l
}

func loosest(l, m limit) limit {
	if l.tighter(m) {
		return m
	}
	return l
}

// whole returns the limit that allows the same integers and is one itself.
func (l limit) whole() limit {
	if l.strict && l.at.IsInteger() {
		l.at = num.AddInt(l.at, -1)
	}
	return limit{l.finite, false, num.Floor(l.at)}
}

// An interval has a limit for x and one for -x, so that both ends are handled alike.
type interval [2]limit

const upper, lower = 0, 1

// signed returns what the limit at one end of an interval bounds, for the number x.
func signed(end int, x num.Num) num.Num {
	if end == lower {
		return num.Neg(x)
	}
	return x
}

func point(x num.Num) interval { return interval{upTo(x, false), upTo(num.Neg(x), false)} }

// typed returns what types say about v. An empty range says nothing, lest it prove everything.
func typed(v value.Value) interval {
	b := value.Bounds(v)
	r := interval{{finite: b.HasHi, at: b.Hi}, {finite: b.HasLo, at: num.Neg(b.Lo)}}
	if r.empty() {
		return interval{}
	}
	return r
}

func (r interval) empty() bool {
	return r[lower].finite && r[upper].tighter(upTo(num.Neg(r[lower].at), false)) ||
		r[upper].finite && r[lower].tighter(upTo(num.Neg(r[upper].at), false))
}

// atLeast reports whether r has nothing below n, nor n itself if strict.
func (r interval) atLeast(n int64, strict bool) bool {
	return !upTo(num.Int(-n), strict).tighter(r[lower])
}

func (r interval) negated() interval { return interval{r[lower], r[upper]} }

// times returns an interval that holds every product. Its ends are among the products of ends.
func (r interval) times(s interval) interval {
	var product interval
	var seen [2]bool
	for i, a := range r {
		for j, b := range s {
			for end := range product {
				l, counts := corner(a, b, (i+j+end)%2)
				if counts && seen[end] {
					product[end] = loosest(product[end], l)
				} else if counts {
					product[end], seen[end] = l, true
				}
			}
		}
	}
	return product
}

// corner returns signed(end, a * b) as a limit. It does not count if it is minus infinity.
func corner(a, b limit, end int) (l limit, counts bool) {
	isZero := func(l limit) bool { return l.finite && l.at.Sign() == 0 }
	switch {
	case isZero(a) || isZero(b):
		return upTo(num.Int(0), !(isZero(a) && !a.strict || isZero(b) && !b.strict)), true
	case a.finite && b.finite:
		return upTo(signed(end, num.Mul(a.at, b.at)), a.strict || b.strict), true
	}
	isNegative := func(l limit) bool { return l.finite && l.at.Sign() < 0 }
	return limit{}, (isNegative(a) != isNegative(b)) == (end == lower)
}
