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
	if twos := a.view().TrailingZeroBits(); a.word > 0 && int(twos) == a.view().BitLen()-1 {
		w := new(wide)
		w.num.Lsh(big.NewInt(1), twos*uint(b.word))
		return w.integer()
	}
	if b.word > longDigits/int64(a.digits()) {
		return await(a, b, raise)
	}
	return raise(a, b)
}

func raise(a, b Num) Num {
	w := new(wide)
	w.num.Exp(a.view(), b.view(), nil)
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
