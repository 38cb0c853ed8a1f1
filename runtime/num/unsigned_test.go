package num

import (
	"math"
	"math/big"
	"testing"
)

func TestUnsignedOperationsAgreeWithBigIntegers(t *testing.T) {
	edges := []uint64{0, 1, 1 << 32, math.MaxInt64, 1 << 63, 0xDEADBEEFCAFEF00D, math.MaxUint64}
	exact := func(n uint64) *big.Int { return new(big.Int).SetUint64(n) }
	size := new(big.Int).Lsh(big.NewInt(1), 64)
	for _, a := range edges {
		if !Equal(Uint(a), FromBig(exact(a))) {
			t.Errorf("Uint(%d) is %s", a, Uint(a))
		}
		for _, b := range edges {
			product := new(big.Int).Mul(exact(a), exact(b))
			if FromBig(product).Low() != a*b || Neg(FromBig(product)).Low() != -(a*b) {
				t.Errorf("the low word of %s or of its negation is wrong", product)
			}
			if got := MulHigh(a, b); got != new(big.Int).Div(product, size).Uint64() {
				t.Errorf("MulHigh(%d, %d) is %d", a, b, got)
			}
			for _, m := range edges[1:] {
				want := new(big.Int).Add(product, exact(a))
				if got := MulAddMod(a, b, a, m); got != want.Mod(want, exact(m)).Uint64() {
					t.Errorf("MulAddMod(%d, %d, %[1]d, %[3]d) is %d", a, b, m, got)
				}
			}
		}
	}
}
