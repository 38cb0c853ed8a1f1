package logic

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"pvsgo/runtime/num"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// randomCondition has small coefficients, so that a solution in x, if there is one, is near zero.
func randomCondition(r *rand.Rand, depth int, x, y, z value.Value) value.Value {
	small := func() value.Value { return value.Int(r.Int64N(5) - 2) }
	part := func() value.Value { return randomCondition(r, depth-1, x, y, z) }
	sum := value.Add(value.Add(value.Mul(small(), x), value.Mul(small(), y)), value.Add(value.Mul(small(), z), small()))
	switch way := r.IntN(4 + 4*min(depth, 1)); way {
	case 0:
		return value.Less(sum, small())
	case 1:
		return value.LessEq(sum, small())
	case 2, 3:
		return Signed(value.Equal(sum, small()), way == 2)
	case 4:
		return value.Or(part(), part())
	case 5:
		return value.Equal(part(), part())
	case 6:
		return value.Less(value.If(part(), x, y), sum)
	}
	return value.And(part(), part())
}

func TestEliminationIsExact(t *testing.T) {
	r, c := rand.New(rand.NewPCG(1, 2)), sym.New(sym.Options{})
	y, z := value.Symbol("y", types.Int), value.Symbol("z", types.Int)
	kinds := []*types.Type{types.Int, types.Real, types.Range(big.NewInt(0), nil), types.Range(big.NewInt(-1), big.NewInt(2))}
	const rounds = 300
	eliminated := 0
	for range rounds {
		x := value.Symbol("x", kinds[r.IntN(len(kinds))])
		cond := All(randomCondition(r, 1, x, y, z), randomCondition(r, 1, x, y, z), randomCondition(r, 0, x, y, z))
		result, ok := Eliminate(c, x, Conjuncts(nil, cond))
		if !ok {
			continue
		}
		eliminated++
		for range 4 {
			point := Bindings{y.Term(): value.Int(r.Int64N(5) - 2), z.Term(): value.Int(r.Int64N(5) - 2)}
			rest, want := Substitute(c, cond, point), false
			for n := int64(-20 * 12); n <= 20*12 && !want; n++ {
				v := value.Number(num.FromRat(big.NewRat(n, 12)))
				want = sym.InRange(v, x.Type()).IsTrue() && Substitute(c, rest, Bindings{x.Term(): v}).IsTrue()
			}
			if got := Substitute(c, result, point); got != value.Bool(want) {
				t.Fatalf("EXISTS (x: %v): %v became %v, which is %v at %v", x.Type(), cond, result, got, point)
			}
		}
	}
	if eliminated < rounds*9/10 {
		t.Errorf("x was eliminated from only %d conditions of %d", eliminated, rounds)
	}
}
