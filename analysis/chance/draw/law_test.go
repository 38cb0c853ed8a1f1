package draw

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// product returns the paths of independent decisions that have these numbers of ways.
func product(ways ...int) incidence {
	all, first := incidence{nil}, 0
	for _, n := range ways {
		var longer incidence
		for _, p := range all {
			for way := range n {
				longer = append(longer, append(slices.Clip(p), first+way))
			}
		}
		all, first = longer, first+n
	}
	return all
}

// chain returns the paths of IF ... ELSIF ... ELSE.
func chain(n int) (all incidence) {
	var passed []int
	for i := range n - 1 {
		all, passed = append(all, append(slices.Clone(passed), 2*i)), append(passed, 2*i+1)
	}
	return append(all, passed)
}

func TestLawOfBranches(t *testing.T) {
	for name, c := range map[string]struct {
		paths   incidence
		least   float64
		uniform bool
	}{
		"no decision":       {incidence{nil}, 1, true},
		"odd cycle":         {incidence{{0, 1}, {1, 2}, {0, 2}}, 2.0 / 3, true},
		"a useless path":    {incidence{{0, 2}, {1, 3}, {0, 3}}, 0.5, false},
		"twelve IFs":        {product(slices.Repeat([]int{2}, 12)...), 0.5, true},
		"two CASES":         {product(64, 64), 1.0 / 64, true},
		"a CASES and an IF": {product(1024, 2, 2), 1.0 / 1024, true},
		"a chain":           {chain(1024), 1.0 / 1024, true},
	} {
		l, err := newLaw(t.Context(), Branches, c.paths)
		if err != nil {
			t.Fatal(name, err)
		}
		if got := l.coverage(make([]int64, len(c.paths)), 0.9).Least; math.Abs(got/c.least-1) > 1e-7 {
			t.Errorf("%s: the least probability is %v, want %v", name, got, c.least)
		}
		if uniform := slices.Max(l.chances)-slices.Min(l.chances) < 1e-9; uniform != c.uniform {
			t.Errorf("%s: uniform is %v", name, uniform)
		}
	}
}

// Prices that no path exceeds bound every cover from below, so a cover that meets their total is least.
func TestRandomCoversAreLeast(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 200 {
		count, most := 2+random.IntN(40), 2+random.IntN(30)
		if round == 0 {
			count, most = 4096, 200
		}
		var paths incidence
		numbers := numbering[int]{}
		for range count {
			paths = append(paths, numbers.of(random.Perm(most)[:1+random.IntN(min(most, 12))]))
		}
		weights, err := leastCover(t.Context(), paths)
		_, prices, dualErr := solveCover(t.Context(), paths, len(numbers))
		if err != nil || dualErr != nil {
			t.Fatal(round, err, dualErr)
		}
		if slices.ContainsFunc(paths, func(p []int) bool { return sumAt(prices, p) > 1+1e-6 }) ||
			slices.ContainsFunc(paths.byBranch(), func(through []int) bool { return sumAt(weights, through) < 1-1e-6 }) ||
			slices.Min(weights) < 0 || !(math.Abs(sum(weights)-sum(prices)) < 1e-5) {
			t.Fatalf("round %d: a cover of %v against prices of %v", round, sum(weights), sum(prices))
		}
	}
}

func TestTestsForConfidence(t *testing.T) {
	for _, c := range []struct {
		chances    []float64
		confidence float64
		want       int64
	}{
		{[]float64{1}, 0.99, 1},
		{[]float64{0.5}, 0.75, 2},
		{[]float64{0.1}, 0.99, 44},
		{slices.Repeat([]float64{0.1}, 10), 0.99, 66},
		{[]float64{1e-6}, 0.99, 4605168},
	} {
		if got := testsFor(c.chances, c.confidence); got != c.want {
			t.Errorf("%v at %v: got %d, want %d", c.chances, c.confidence, got, c.want)
		}
	}
}
