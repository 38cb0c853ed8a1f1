// Package num is exact arithmetic on rationals of any size.
//
// Each number has exactly one of three forms:
//
//   - A word is an integer that fits an int64. It needs no memory of its own.
//   - A fraction is not whole, and both its parts, in lowest terms, fit an int64.
//   - A wide number is any other.
//
// The operations in inline.go handle words at the call site, and call the rest
// of the package for the other forms.
package num

import (
	"math"
	"math/big"
	"strconv"

	"pvsgo/runtime/fault"
)

// A Num is an immutable rational number. The zero value is 0.
// Compare with Equal: == on Nums that are not words compares addresses.
type Num struct {
	word int64 // a word; a fraction's numerator; for a wide number, the extreme int64 of its sign
	box  *box  // nil for a word
}

// A box holds what does not fit in a Num.
type box struct {
	den  int64 // a fraction's denominator, or one of the kinds below
	wide *wide
}

// The kinds of wide number.
const (
	widePositive = 0 // whole
	wideNegative = 1 // whole
	wideRatio    = -1
)

// Int returns the number n.
func Int(n int64) Num { return Num{word: n} }

// FromBig returns the number n, and keeps no reference to it.
func FromBig(n *big.Int) Num {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	w := newWide(len(n.Bits()))
	w.num.Set(n)
	return w.integer()
}

// FromRat returns the number r, and keeps no reference to it.
func FromRat(r *big.Rat) Num { return ratio(FromBig(r.Num()), FromBig(r.Denom())) }

// Word returns a as an int64, and whether it is an integer that fits one.
func (a Num) Word() (int64, bool) { return a.word, a.box == nil }

// Int64 returns a, which the caller knows to be a word.
func (a Num) Int64() int64 { return a.word }

// Big returns the floor of a as a new big.Int.
func (a Num) Big() *big.Int { return new(big.Int).Set(Floor(a).view()) }

// Rat returns a as a new big.Rat.
func (a Num) Rat() *big.Rat {
	r := new(big.Rat).SetInt(Numerator(a).view())
	r.Denom().Set(Denominator(a).view()) // through the reference, to skip a needless gcd
	return r
}

// Sign returns -1, 0 or 1.
func (a Num) Sign() int { return int(a.word>>63) | int(uint64(-a.word)>>63) }

// IsInteger reports whether a is whole.
func (a Num) IsInteger() bool { return a.box == nil || uint64(a.box.den) <= wideNegative }

// String returns a in PVS syntax, such as -3 or 1/3.
func (a Num) String() string {
	switch {
	case a.box == nil:
		return strconv.FormatInt(a.word, 10)
	case a.IsInteger() && a.digits() > longDigits:
		return fault.Await(a.box.wide.num.String)
	case a.IsInteger():
		return a.box.wide.num.String()
	}
	return Numerator(a).String() + "/" + Denominator(a).String()
}

// Hash returns a hash that is the same for equal numbers, and from run to run.
func (a Num) Hash() uint64 {
	h := mix(uint64(a.word))
	if a.box == nil {
		return h
	}
	h = mix(h ^ uint64(a.box.den))
	if w := a.box.wide; w != nil {
		for _, digit := range w.num.Bits() {
			h = mix(h ^ uint64(digit))
		}
		h = mix(h + w.den.Hash())
	}
	return h
}

// mix is the output function of SplitMix64.
func mix(h uint64) uint64 {
	h += 0x9e3779b97f4a7c15
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}

// Numerator returns the numerator of a in lowest terms, which carries the sign.
func Numerator(a Num) Num {
	switch {
	case a.IsInteger():
		return a
	case a.box.wide == nil:
		return Int(a.word)
	}
	return (&wide{num: a.box.wide.num}).integer()
}

// Denominator returns the positive denominator of a in lowest terms.
func Denominator(a Num) Num {
	switch {
	case a.IsInteger():
		return Int(1)
	case a.box.wide == nil:
		return Int(a.box.den)
	}
	return a.box.wide.den
}

// ratio returns n/d for integers with no common factor and d > 0.
func ratio(n, d Num) Num {
	switch {
	case EqualInt(d, 1):
		return n
	case n.box == nil && d.box == nil:
		return fraction(n.word, d.word)
	}
	w := &wide{den: d}
	if n.box == nil {
		w.num.SetInt64(n.word)
	} else {
		w.num = n.box.wide.num // the digits are immutable, so both can hold them
	}
	return w.seal(wideRatio)
}

// extreme returns the int64 furthest from zero that has the given sign.
func extreme(sign int) int64 {
	if sign < 0 {
		return math.MinInt64
	}
	return math.MaxInt64
}
