package main

import "math/big"

// The spec's square-and-multiply loop, not big.Int.Exp, whose algorithm is another.
func bigint(n int) int {
	p := new(big.Int).Lsh(big.NewInt(1), 255)
	p.Sub(p, big.NewInt(19))
	exponent := new(big.Int).Sub(p, big.NewInt(2))
	var base, product, quotient big.Int
	multiply := func(x, y *big.Int) { quotient.QuoRem(product.Mul(x, y), p, x) }
	x := big.NewInt(9)
	for ; n > 0; n-- {
		base.Add(x, big.NewInt(int64(n)))
		x.SetInt64(1)
		for i := range exponent.BitLen() {
			if exponent.Bit(i) == 1 {
				multiply(x, &base)
			}
			multiply(&base, &base)
		}
	}
	return int(x.Mod(x, big.NewInt(1000000007)).Int64())
}
