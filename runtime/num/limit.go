package num

import (
	"math"
	"math/big"
	"math/bits"

	"pvsgo/runtime/fault"
)

// This file has the operations on numbers so long that one of them takes noticeable time.

const (
	// MaxBits is the size of the largest product or power: about 20 million decimal digits.
	MaxBits = 1 << 26
	// MaxCancelledBits is lower, as cancelling a fraction takes quadratic time. One of its two parts may be longer.
	MaxCancelledBits = 1 << 21

	// longDigits is the length, in big.Words, from which an operation may be interrupted.
	longDigits = 1 << 13
	// quickRounds is how many steps of Euclid's algorithm two parts get, to come within MaxCancelledBits.
	quickRounds = 64
)

//go:noinline
func await(a, b Num, op func(a, b Num) Num) Num { return fault.Await(func() Num { return op(a, b) }) }

// checkPowerSize refuses a ^ b, for integers with |a| > 1 and b >= 0, if it is too large.
func checkPowerSize(a, b Num, site string) {
	if a.box == nil && b.word <= MaxBits/64 {
		return
	}
	bitsPerFactor := math.Log2(float64(magnitude(a.word)))
	if a.box != nil {
		bitsPerFactor = float64(a.bitLen())
	}
	if bitsPerFactor*float64(b.word) > MaxBits {
		panic(fault.TooLarge.New(site, "the power is too large: with the exponent %s it would have more than %d bits", b.Brief(), MaxBits))
	}
}

// mulLong multiplies two integers. Its fault has no site, which a multiplication cannot afford to pass.
func mulLong(a, b Num) Num {
	if a.view().BitLen()+b.view().BitLen()-1 > MaxBits && a.word != 0 && b.word != 0 {
		panic(fault.TooLarge.New("", "the product is too large: it would have more than %d bits", MaxBits))
	}
	return await(a, b, multiply)
}

// gcdLong is gcd. Long numbers that are easy, such as two powers of one base, are never refused.
func gcdLong(n, d Num) Num {
	if n.word < 0 {
		n = Neg(n)
	}
	twos := min(n.view().TrailingZeroBits(), d.view().TrailingZeroBits())
	n, d = n.odd(), d.odd()
	for round := 0; min(n.digits(), d.digits()) > MaxCancelledBits/bits.UintSize; round++ {
		if round == quickRounds {
			panic(fault.TooLarge.New("", "the fraction is too large: both its parts would have more than %d bits", MaxCancelledBits))
		}
		n, d = d, Mod(n, d, "")
	}
	return FromBig(new(big.Int).Lsh(await(n, d, euclid).view(), twos))
}

// odd returns the positive integer a without its factors of 2.
func (a Num) odd() Num { return FromBig(new(big.Int).Rsh(a.view(), a.view().TrailingZeroBits())) }
