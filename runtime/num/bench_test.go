package num_test

import (
	"math/big"
	"testing"

	. "pvsgo/runtime/num"
)

var (
	sink     Num
	wordSink int64
)

// Each Loop benchmark has a Plain twin: the same loop on int64, with no checks.

func BenchmarkHashLoop(b *testing.B) {
	acc := Int(1)
	for n := Int(int64(b.N)); GreaterInt(n, 0); n = AtLeast(AddInt(n, -1), 0, "nat", site) {
		acc = Int(ModInt(Add(MulInt(acc, 31), n), 1000003))
	}
	sink = acc
}

func BenchmarkHashPlain(b *testing.B) {
	acc := int64(1)
	for n := int64(b.N); n > 0; n-- {
		acc = (acc*31 + n) % 1000003
	}
	wordSink = acc
}

func BenchmarkSumLoop(b *testing.B) {
	var acc Num
	for i, n := Int(0), Int(int64(b.N)); Less(i, n); i = AddInt(i, 1) {
		acc = Sub(Add(acc, i), FloorDivInt(acc, 2))
	}
	sink = acc
}

func BenchmarkSumPlain(b *testing.B) {
	var acc int64
	for i, n := int64(0), int64(b.N); i < n; i++ {
		acc = acc + i - acc/2
	}
	wordSink = acc
}

func BenchmarkCollatzLoop(b *testing.B) {
	x := Int(27)
	for i := range b.N {
		switch {
		case EqualInt(x, 1):
			x = Int(int64(i))
		case ModInt(x, 2) == 0:
			x = FloorDivInt(x, 2)
		default:
			x = AddInt(MulInt(x, 3), 1)
		}
	}
	sink = x
}

func BenchmarkCollatzPlain(b *testing.B) {
	x := int64(27)
	for i := range b.N {
		switch {
		case x == 1:
			x = int64(i)
		case x%2 == 0:
			x /= 2
		default:
			x = 3*x + 1
		}
	}
	wordSink = x
}

func BenchmarkFractions(b *testing.B) {
	for i := range b.N {
		x := Div(Int(int64(i%1000000)), Int(1000001), site)
		sink = Div(Int(4), AddInt(Mul(x, x), 1), site)
	}
}

func BenchmarkFractionsByBigRat(b *testing.B) {
	for i := range b.N {
		x := big.NewRat(int64(i%1000000), 1000001)
		new(big.Rat).Quo(big.NewRat(4, 1), new(big.Rat).Add(new(big.Rat).Mul(x, x), big.NewRat(1, 1)))
	}
}

func BenchmarkSquareModulo(b *testing.B) {
	b.ReportAllocs()
	p, x := AddInt(Power(Int(2), Int(255), site), -19), Int(9)
	for range b.N {
		x = Mod(Mul(x, x), p, site)
	}
	sink = x
}

func BenchmarkSquareModuloByBigInt(b *testing.B) {
	b.ReportAllocs()
	p, x := AddInt(Power(Int(2), Int(255), site), -19).Big(), big.NewInt(9)
	for range b.N {
		x = new(big.Int).Mod(new(big.Int).Mul(x, x), p)
	}
}

func BenchmarkWideAndWord(b *testing.B) {
	b.ReportAllocs()
	x := MustParse("0xfedcba9876543210")
	for i := range b.N {
		sink = AddInt(MulInt(x, int64(i)), 1)
	}
}
