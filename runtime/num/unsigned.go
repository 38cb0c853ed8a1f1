package num

import (
	"math"
	"math/big"
	"math/bits"
)

// Ground code keeps a natural below 2^64 in a uint64, and computes modulo 2^64 where only the low bits matter.

// Uint returns the number n.
func Uint(n uint64) Num {
	if n <= math.MaxInt64 {
		return Num{word: int64(n)}
	}
	return wideUint(n)
}

func wideUint(n uint64) Num {
	w := newWide(64 / bits.UintSize)
	w.num.SetUint64(n)
	return w.seal(widePositive)
}

// Low returns the integer a modulo 2^64.
func (a Num) Low() uint64 {
	if a.box == nil {
		return uint64(a.word)
	}
	return lowBits(&a.box.wide.num)
}

func lowBits(n *big.Int) (low uint64) {
	for i, digit := range n.Bits()[:min(len(n.Bits()), 64/bits.UintSize)] {
		low |= uint64(digit) << (i * bits.UintSize)
	}
	if n.Sign() < 0 {
		return -low
	}
	return low
}

// Vary returns n, but not as a constant: Go refuses arithmetic on constants that wraps around.
func Vary[T int64 | uint64](n T) T { return n }

// MulHigh returns floor(a * b / 2^64).
func MulHigh(a, b uint64) uint64 {
	high, _ := bits.Mul64(a, b)
	return high
}

// MulAddMod returns (a * b + c) mod m, for m > 0.
func MulAddMod(a, b, c, m uint64) uint64 {
	high, low := bits.Mul64(a, b)
	low, carry := bits.Add64(low, c, 0)
	return bits.Rem64(high+carry, low, m)
}
