package region

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"pvsgo/runtime/types"
	v "pvsgo/runtime/value"
)

func TestReadsOfLongArrays(t *testing.T) {
	for _, n := range []int64{13, 1000} {
		i, j := ranged("i", 0, n-1), ranged("j", 0, n-1)
		a := v.Symbol("a", &types.Type{Kind: types.Func, Params: []*types.Type{i.Type()}, Result: i.Type()})
		at := func(index v.Value) v.Value { return v.Application(a, index) }
		unknowns := terms{a, i, j}
		space := NewSpace(unknowns)
		for _, c := range []struct {
			condition v.Value
			ways      int64 // for each value of n-2 of the cells
		}{
			{is(at(i), 3), n * n * n},
			{v.Less(at(i), at(j)), n * (n - 1) * n * (n - 1) / 2},
			{v.Equal(at(i), at(v.Int(5))), n * (n*n + (n-1)*n)},
			{v.Equal(at(at(i)), i), n * n * (n + n - 1)},
		} {
			region := space.Region(terms{c.condition}, nil)
			want := new(big.Int).Exp(big.NewInt(n), big.NewInt(n-2), nil)
			if want.Mul(want, big.NewInt(c.ways)); region.Count().String() != want.String() {
				t.Errorf("%v over %d cells: counted %.30s, want %.30s", c.condition, n, region.Count(), want.String())
			}
			random, seen := rand.New(rand.NewPCG(1, 1)), map[string]bool{}
			for range 30 {
				point := region.Draw(random)
				if point == nil || seen[fmt.Sprint(point)] || !holdsAt(unknowns, terms{c.condition}, point) {
					t.Fatalf("%v over %d cells: drew %.200s", c.condition, n, fmt.Sprint(point))
				}
				seen[fmt.Sprint(point)] = true
			}
		}
	}
}
