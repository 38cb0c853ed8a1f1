package num

import (
	"cmp"
	"math"
	"math/bits"
)

// This file computes with words and fractions, without math/big. An operation
// reports false when its result might be wide.

// smallDenominators spares the commonest fractions an allocation.
var smallDenominators = func() (boxes [256]box) {
	for d := range boxes {
		boxes[d].den = int64(d)
	}
	return boxes
}()

// fraction returns n/d, given in lowest terms with d > 0.
func fraction(n, d int64) Num {
	switch {
	case d == 1:
		return Int(n)
	case d < int64(len(smallDenominators)):
		return Num{n, &smallDenominators[d]}
	}
	return Num{n, &box{den: d}}
}

// parts returns the numerator and denominator of a, unless it is wide.
func (a Num) parts() (n, d int64, ok bool) {
	if a.box == nil {
		return a.word, 1, true
	}
	return a.word, a.box.den, a.box.wide == nil
}

func magnitude(n int64) uint64 { return uint64(n ^ n>>63 - n>>63) }

// gcdWords returns the greatest common divisor of n and d > 0.
func gcdWords(n, d int64) int64 {
	a, b := max(magnitude(n), uint64(d)), min(magnitude(n), uint64(d))
	if b == 1 {
		return 1
	}
	if b == 0 {
		return d
	}
	// One step of Euclid's algorithm evens out the sizes, which the binary one does slowly.
	if a %= b; a == 0 {
		return int64(b)
	}
	twos := bits.TrailingZeros64(a | b)
	x, y := int64(a>>bits.TrailingZeros64(a)), int64(b>>bits.TrailingZeros64(b))
	for gap := x - y; gap != 0; gap = x - y {
		y = min(x, y)
		x = max(gap, -gap) >> (bits.TrailingZeros64(uint64(gap)) & 63)
	}
	return x << twos
}

// cancel divides n and d > 0 by their greatest common divisor, and returns that too.
func cancel(n, d int64) (_, _, common int64) {
	if common = gcdWords(n, d); common == 1 {
		return n, d, 1
	}
	return n / common, d / common, common
}

// An int128 is a signed product of two words, or a sum of two such.
type int128 struct {
	hi int64
	lo uint64
}

func product(a, b int64) int128 {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	return int128{int64(hi) - a>>63&b - b>>63&a, lo}
}

func (x int128) plus(y int128) int128 {
	lo, carry := bits.Add64(x.lo, y.lo, 0)
	return int128{x.hi + y.hi + int64(carry), lo}
}

func (x int128) word() (int64, bool) { return int64(x.lo), x.hi == int64(x.lo)>>63 }

// floorDiv returns floor(x / d) and the remainder, for d > 0.
func (x int128) floorDiv(d int64) (int128, int64) {
	if n, ok := x.word(); ok {
		q := FloorDivWords(n, d)
		return int128{q >> 63, uint64(q)}, n - q*d
	}
	hi := FloorDivWords(x.hi, d)
	lo, rest := bits.Div64(uint64(x.hi-hi*d), x.lo, uint64(d))
	return int128{hi, lo}, int64(rest)
}

func fractionIfFits(n, d int128) (Num, bool) {
	top, topFits := n.word()
	bottom, bottomFits := d.word()
	if !topFits || !bottomFits {
		return Num{}, false
	}
	return fraction(top, bottom), true
}

// addFractions returns a + sign*b, for a sign of 1 or -1. Only a factor that the
// denominators share can divide both parts of the sum (Knuth, TAOCP 4.5.1).
func addFractions(a, b Num, sign int64) (Num, bool) {
	an, ad, aOK := a.parts()
	bn, bd, bOK := b.parts()
	if !aOK || !bOK {
		return Num{}, false
	}
	aRest, bRest, common := cancel(ad, bd)
	sum := product(an, bRest).plus(product(bn, sign*aRest))
	if common != 1 {
		_, rest := sum.floorDiv(common)
		if common = gcdWords(rest, common); common != 1 {
			sum, _ = sum.floorDiv(common)
			bd /= common
		}
	}
	return fractionIfFits(sum, product(aRest, bd))
}

func mulFractions(a, b Num) (Num, bool) {
	an, ad, aOK := a.parts()
	bn, bd, bOK := b.parts()
	if !aOK || !bOK {
		return Num{}, false
	}
	return mulParts(an, ad, bn, bd)
}

// divFractions returns a / b for b other than 0.
func divFractions(a, b Num) (Num, bool) {
	an, ad, aOK := a.parts()
	bn, bd, bOK := b.parts()
	if !aOK || !bOK || bn == math.MinInt64 {
		return Num{}, false
	}
	if bn < 0 {
		bn, bd = -bn, -bd
	}
	return mulParts(an, ad, bd, bn)
}

func mulParts(an, ad, bn, bd int64) (Num, bool) {
	an, bd, _ = cancel(an, bd)
	bn, ad, _ = cancel(bn, ad)
	return fractionIfFits(product(an, bn), product(ad, bd))
}

func cmpFractions(a, b Num) (int, bool) {
	an, ad, aOK := a.parts()
	bn, bd, bOK := b.parts()
	left, right := product(an, bd), product(bn, ad)
	if left.hi != right.hi {
		return cmp.Compare(left.hi, right.hi), aOK && bOK
	}
	return cmp.Compare(left.lo, right.lo), aOK && bOK
}
