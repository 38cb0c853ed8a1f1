package main

import "math/big"

// An interval's operations put their result in the receiver, as those of math/big do.
type interval struct {
	lo, hi   big.Rat
	products [4]big.Rat // scratch for mul
}

func (z *interval) mul(a, b *interval) {
	p := &z.products
	p[0].Mul(&a.lo, &b.lo)
	p[1].Mul(&a.lo, &b.hi)
	p[2].Mul(&a.hi, &b.lo)
	p[3].Mul(&a.hi, &b.hi)
	lo, hi := &p[0], &p[0]
	for i := 1; i < len(p); i++ {
		if p[i].Cmp(lo) < 0 {
			lo = &p[i]
		} else if p[i].Cmp(hi) > 0 {
			hi = &p[i]
		}
	}
	z.lo.Set(lo)
	z.hi.Set(hi)
}

// The rounded slices are whole numbers of 10^-12, so their sum is a machine integer.
func intervals(n int) int {
	slices := int64(n + 1)
	one, scale := big.NewRat(1, 1), big.NewInt(1e12)
	var width, x, square, height, area interval
	width.lo.SetFrac64(4, slices)
	width.hi.Set(&width.lo)
	var scaled, quotient, remainder big.Int
	units := func(r *big.Rat) (floor int, exact bool) {
		quotient.DivMod(scaled.Mul(r.Num(), scale), r.Denom(), &remainder)
		return int(quotient.Int64()), remainder.Sign() == 0
	}
	sum := 0
	for i := range slices {
		x.lo.Set(&x.hi)
		x.hi.SetFrac64(i+1, slices)
		square.mul(&x, &x)
		height.lo.Inv(square.hi.Add(&square.hi, one))
		height.hi.Inv(square.lo.Add(&square.lo, one))
		area.mul(&width, &height)
		lo, _ := units(&area.lo)
		hi, exact := units(&area.hi)
		if !exact {
			hi++
		}
		sum += lo + hi
	}
	return sum
}
