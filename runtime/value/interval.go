package value

import "pvsgo/runtime/num"

// An Interval is a range of numbers, ends included. The zero Interval holds them all.
type Interval struct {
	Lo, Hi       num.Num
	HasLo, HasHi bool
}

// Between returns the numbers from lo to hi.
func Between(lo, hi num.Num) Interval { return Interval{lo, hi, true, true} }

// Only returns the interval of x alone.
func Only(x num.Num) Interval { return Between(x, x) }

// Contains reports whether x is in r.
func (r Interval) Contains(x num.Num) bool {
	return (!r.HasLo || num.Cmp(r.Lo, x) <= 0) && (!r.HasHi || num.Cmp(x, r.Hi) <= 0)
}

// Bounded reports whether r has both ends.
func (r Interval) Bounded() bool { return r.HasLo && r.HasHi }

// Empty reports whether r holds no number.
func (r Interval) Empty() bool { return r.Bounded() && num.Less(r.Hi, r.Lo) }

// Single reports whether r holds just one number.
func (r Interval) Single() bool { return r.Bounded() && num.Equal(r.Lo, r.Hi) }

// NonNegative reports whether r holds nothing below 0.
func (r Interval) NonNegative() bool { return r.HasLo && r.Lo.Sign() >= 0 }

func (r Interval) positive() bool { return r.HasLo && r.Lo.Sign() > 0 }

func (r Interval) point() (Value, bool) { return Number(r.Lo), r.Single() }

// Size returns how many integers a bounded interval with whole ends holds.
func (r Interval) Size() num.Num { return num.AddInt(num.Sub(r.Hi, r.Lo), 1) }

// Floor rounds both ends down.
func (r Interval) Floor() Interval {
	r.Lo, r.Hi = num.Floor(r.Lo), num.Floor(r.Hi)
	return r
}

// Integers rounds the ends inward.
func (r Interval) Integers() Interval {
	r.Lo, r.Hi = num.Ceiling(r.Lo), num.Floor(r.Hi)
	return r
}

// Meet returns the numbers that are in both r and s.
func (r Interval) Meet(s Interval) Interval {
	if s.HasLo && (!r.HasLo || num.Less(r.Lo, s.Lo)) {
		r.Lo, r.HasLo = s.Lo, true
	}
	if s.HasHi && (!r.HasHi || num.Less(s.Hi, r.Hi)) {
		r.Hi, r.HasHi = s.Hi, true
	}
	return r
}

// Hull returns the least interval that holds r and s.
func (r Interval) Hull(s Interval) Interval {
	if num.Less(s.Lo, r.Lo) {
		r.Lo = s.Lo
	}
	if num.Less(r.Hi, s.Hi) {
		r.Hi = s.Hi
	}
	r.HasLo, r.HasHi = r.HasLo && s.HasLo, r.HasHi && s.HasHi
	return r
}

// Plus returns the sums of a number of r and one of s.
func (r Interval) Plus(s Interval) Interval {
	return Interval{num.Add(r.Lo, s.Lo), num.Add(r.Hi, s.Hi), r.HasLo && s.HasLo, r.HasHi && s.HasHi}
}

// Scaled returns k times each number of r.
func (r Interval) Scaled(k num.Num) Interval {
	switch k.Sign() {
	case 0:
		return Only(k)
	case -1:
		r = Interval{r.Hi, r.Lo, r.HasHi, r.HasLo}
	}
	r.Lo, r.Hi = num.Mul(r.Lo, k), num.Mul(r.Hi, k)
	return r
}

// Times returns an interval that holds each product of a number of r and one of s.
func (r Interval) Times(s Interval) Interval {
	switch {
	case r.Bounded():
		return s.Scaled(r.Lo).Hull(s.Scaled(r.Hi))
	case s.Bounded():
		return s.Times(r)
	case r.NonNegative() && s.NonNegative():
		return Interval{Lo: num.Mul(r.Lo, s.Lo), HasLo: true}
	}
	return Interval{}
}
