package num

import (
	"cmp"
	"math"
	"math/big"

	"pvsgo/runtime/fault"
)

// This file takes numbers of every form. It tries fractions first, then
// integers, and computes a wide ratio from the integers that are its parts.

//go:noinline
func negSlow(a Num) Num {
	if n, _, ok := a.parts(); ok && n != math.MinInt64 {
		return Num{-n, a.box}
	}
	return ratio(addIntegers(Num{}, Numerator(a), -1), Denominator(a))
}

//go:noinline
func addSlow(a, b Num) Num { return addSigned(a, b, 1) }

//go:noinline
func subSlow(a, b Num) Num { return addSigned(a, b, -1) }

func addSigned(a, b Num, sign int64) Num {
	if a.IsInteger() && b.IsInteger() {
		return addIntegers(a, b, sign)
	}
	if sum, ok := addFractions(a, b, sign); ok {
		return sum
	}
	ad, bd := Denominator(a), Denominator(b)
	common := gcd(ad, bd)
	aRest, bRest := quotient(ad, common), quotient(bd, common)
	sum := addIntegers(Mul(Numerator(a), bRest), Mul(Numerator(b), aRest), sign)
	common = gcd(sum, common)
	return ratio(quotient(sum, common), Mul(aRest, quotient(bd, common)))
}

// quotient returns floor(a / b) for b other than 0.
func quotient(a, b Num) Num { return FloorDiv(a, b, "") }

//go:noinline
func mulSlow(a, b Num) Num {
	if a.IsInteger() && b.IsInteger() {
		return mulIntegers(a, b)
	}
	if result, ok := mulFractions(a, b); ok {
		return result
	}
	an, ad, bn, bd := Numerator(a), Denominator(a), Numerator(b), Denominator(b)
	g, h := gcd(an, bd), gcd(bn, ad)
	return ratio(Mul(quotient(an, g), quotient(bn, h)), Mul(quotient(ad, h), quotient(bd, g)))
}

// Div returns a / b.
func Div(a, b Num, site string) Num {
	checkDivisor(b, site)
	if result, ok := divFractions(a, b); ok {
		return result
	}
	return Mul(a, reciprocal(b))
}

func reciprocal(a Num) Num {
	if a.word < 0 {
		return ratio(Neg(Denominator(a)), Neg(Numerator(a)))
	}
	return ratio(Denominator(a), Numerator(a))
}

func floorDivSlow(a, b Num, site string) Num {
	checkDivisor(b, site)
	switch {
	case !a.IsInteger() || !b.IsInteger():
		return quotient(Mul(Numerator(a), Denominator(b)), Mul(Denominator(a), Numerator(b)))
	case b.box == nil && b.word > 0:
		return FloorDivInt(a, b.word)
	case a.box == nil && b.box == nil && a.word != math.MinInt64 && b.word != math.MinInt64:
		return Int(FloorDivWords(-a.word, -b.word))
	}
	return divideIntegers(a, b, true)
}

func modSlow(a, b Num, site string) Num {
	checkDivisor(b, site)
	switch {
	case !a.IsInteger() || !b.IsInteger() || a.box == nil && b.box == nil:
		return Sub(a, Mul(b, quotient(a, b)))
	case b.box == nil && b.word > 0:
		return Int(ModInt(a, b.word))
	case a.word >= 0 && Less(a, b):
		return a
	}
	return divideIntegers(a, b, false)
}

func floorSlow(a Num) Num {
	if n, d, ok := a.parts(); ok {
		return Int(FloorDivWords(n, d))
	}
	return quotient(Numerator(a), Denominator(a))
}

func ceilingSlow(a Num) Num {
	if a.IsInteger() {
		return a
	}
	return AddInt(floorSlow(a), 1)
}

// Cmp returns -1, 0 or 1 as a is less than, equal to or greater than b.
func Cmp(a, b Num) int {
	if a.box == b.box {
		return cmp.Compare(a.word, b.word)
	}
	if order, ok := cmpFractions(a, b); ok {
		return order
	}
	if order := cmp.Compare(a.Sign(), b.Sign()); order != 0 {
		return order
	}
	if a.IsInteger() && b.IsInteger() {
		return a.view().Cmp(b.view())
	}
	return Cmp(Mul(Numerator(a), Denominator(b)), Mul(Numerator(b), Denominator(a)))
}

// equalSlow compares two numbers whose word fields are equal and whose boxes are distinct.
func equalSlow(a, b *box) bool {
	if a == nil || b == nil || a.den != b.den {
		return false
	}
	return a.wide == nil || a.wide.num.Cmp(&b.wide.num) == 0 && Equal(a.wide.den, b.wide.den)
}

// MaxPowerBits is the size of the largest result of Power: about 10 million decimal digits.
const MaxPowerBits = 1 << 25

// Power returns a to the power of the integer b. 0 ^ 0 is 1.
func Power(a, b Num, site string) Num {
	if !b.IsInteger() {
		fault.Raise(site, "the exponent %s is not an integer", b.Brief())
	}
	if b.word < 0 {
		checkDivisor(a, site)
		a, b = reciprocal(a), Neg(b)
	}
	if a.IsInteger() {
		return powerInteger(a, b, site)
	}
	n, d := Numerator(a), Denominator(a)
	checkPowerSize(d, b, site) // before any time goes into the numerator
	return ratio(powerInteger(n, b, site), powerInteger(d, b, site))
}

func powerInteger(a, b Num, site string) Num {
	switch {
	case b.word == 0:
		return Int(1)
	case EqualInt(b, 1) || EqualInt(a, 0) || EqualInt(a, 1):
		return a
	case EqualInt(a, -1):
		return Int(1 - 2*ModInt(b, 2))
	case EqualInt(a, 2) && b.word < 63:
		return Int(1 << b.word)
	}
	checkPowerSize(a, b, site)
	if a.box == nil && b.word < 64 {
		return powerBySquaring(a, b.word)
	}
	w := new(wide)
	base := a.view()
	if twos := base.TrailingZeroBits(); a.word > 0 && int(twos) == base.BitLen()-1 {
		w.num.Lsh(big.NewInt(1), twos*uint(b.word))
	} else {
		w.num.Exp(base, b.view(), nil)
	}
	return w.integer()
}

// powerBySquaring allocates nothing while its result is a word.
func powerBySquaring(a Num, exponent int64) Num {
	result := Int(1)
	for ; exponent > 1; exponent >>= 1 {
		if exponent&1 != 0 {
			result = Mul(result, a)
		}
		a = Mul(a, a)
	}
	return Mul(result, a)
}

// checkPowerSize refuses a ^ b, for integers with |a| > 1 and b >= 0, if it is too large.
func checkPowerSize(a, b Num, site string) {
	if a.box == nil && b.word <= MaxPowerBits/64 {
		return
	}
	bitsPerFactor := math.Log2(float64(magnitude(a.word)))
	if a.box != nil {
		bitsPerFactor = float64(a.bitLen())
	}
	if bitsPerFactor*float64(b.word) > MaxPowerBits {
		fault.Raise(site, "the power is too large: with the exponent %s it would have more than %d bits", b.Brief(), MaxPowerBits)
	}
}
