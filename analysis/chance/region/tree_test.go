package region

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"pvsgo/runtime/types"
	v "pvsgo/runtime/value"
)

func TestTreesAgreeWithEnumeration(t *testing.T) {
	xs := terms{ranged("a", 0, 3), ranged("b", -2, 1), ranged("c", 1, 3), ranged("d", -1, 2), ranged("e", 0, 2)}
	r, space := rand.New(rand.NewPCG(3, 0)), NewSpace(xs)
	for round := range 40 {
		var condition terms
		link := func(i, j int) {
			factor := func() int64 { return []int64{1, -1, 2, -3}[r.IntN(4)] }
			condition = append(condition, v.Less(v.Add(times(factor(), xs[i]), times(factor(), xs[j])), v.Int(1+r.Int64N(3))))
		}
		for i := 1; i < len(xs); i++ {
			parent := r.IntN(i)
			for range 1 + r.IntN(2) {
				link(i, parent)
			}
		}
		if round%4 == 0 { // it may close a cycle
			link(1, 4)
		}
		requireAsEnumerated(t, space, condition)
	}
}

func rising(n int, t *types.Type) (xs, condition terms) {
	for i := range n {
		if xs = append(xs, v.Symbol(fmt.Sprint("x", i), t)); i > 0 {
			condition = append(condition, v.Less(xs[i-1], xs[i]))
		}
	}
	return xs, condition
}

func TestALongChainIsCounted(t *testing.T) {
	xs, condition := rising(40, types.Range(big.NewInt(1), big.NewInt(1000)))
	if got, want := NewSpace(xs).Region(condition, nil).Count().String(), new(big.Int).Binomial(1000, 40).String(); got != want {
		t.Errorf("counted %s, want %s", got, want)
	}
}

func TestProjectionFollowsALongChain(t *testing.T) {
	xs, condition := rising(1000, types.Int)
	space := NewSpace(xs)
	region := space.Region(condition, nil)
	if point := region.Draw(rand.New(rand.NewPCG(1, 1))); !region.Count().Infinite || point == nil || !holdsAt(xs, condition, point) {
		t.Errorf("the count is %v, and a draw is %.3v", region.Count(), point)
	}
	if steps := space.solver.steps; steps > 100*len(xs) {
		t.Errorf("that took %d steps", steps)
	}
	if got := space.Region(append(condition, v.Less(xs[len(xs)-1], xs[0])), nil).Count().String(); got != "0" {
		t.Errorf("a cycle has the count %s", got)
	}
}

func TestALongChainOfRationalsIsDrawnFrom(t *testing.T) {
	xs, condition := rising(400, types.Real)
	if point := NewSpace(xs).Region(condition, nil).Draw(rand.New(rand.NewPCG(1, 1))); point == nil || !holdsAt(xs, condition, point) {
		t.Errorf("a draw is %.3v", point)
	}
}
