package draw

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
)

// A law gives each path a probability.
type law struct {
	chances    []float64 // of each path
	cumulative []float64
	targets    incidence // what the criterion wants covered, for each path: itself, or its branches
}

func newLaw(ctx context.Context, criterion Criterion, branches incidence) (l law, err error) {
	if criterion == Branches && len(branches.byBranch()) > 0 { // with no decision, there are only paths to cover
		l.targets = branches
		if l.chances, err = leastCover(ctx, branches); err != nil {
			return l, err
		}
	} else {
		for p := range branches {
			l.chances, l.targets = append(l.chances, 1), append(l.targets, []int{p})
		}
	}
	total, below := sum(l.chances), 0.0
	for p, weight := range l.chances {
		below += weight
		l.chances[p], l.cumulative = weight/total, append(l.cumulative, below/total)
	}
	return l, nil
}

// pick returns a path. The last cumulative probability is exactly 1.
func (l law) pick(random *rand.Rand) int {
	u := random.Float64()
	return sort.Search(len(l.cumulative), func(p int) bool { return u < l.cumulative[p] })
}

// A Coverage tells how well tests cover the targets of a criterion: the feasible paths, or their branches.
type Coverage struct {
	Targets int     `json:"targets"`
	Covered int     `json:"covered"`           // by the tests that were drawn
	Least   float64 `json:"least_probability"` // that one test covers a target

	Confidence   float64 `json:"confidence"`
	TestsForEach int64   `json:"tests_for_each"` // cover any one target with that probability
	TestsForAll  int64   `json:"tests_for_all"`  // cover all at once with at least that probability
}

// coverage rates the law, and the tests that were drawn for each path.
func (l law) coverage(drawn []int64, confidence float64) Coverage {
	c := Coverage{Confidence: confidence}
	var chances []float64
	for _, through := range l.targets.byBranch() {
		chances = append(chances, min(sumAt(l.chances, through), 1))
		if slices.ContainsFunc(through, func(p int) bool { return drawn[p] > 0 }) {
			c.Covered++
		}
	}
	c.Targets, c.Least = len(chances), slices.Min(chances)
	c.TestsForEach, c.TestsForAll = testsFor([]float64{c.Least}, confidence), testsFor(chances, confidence)
	return c
}

// testsFor returns the least n for which the sum of (1-p)^n, over the chances p, is at most 1-confidence.
// That sum bounds the probability that n tests miss some target.
func testsFor(chances []float64, confidence float64) int64 {
	enough := func(n int) bool {
		missed := 0.0
		for _, p := range chances {
			missed += math.Exp(float64(n) * math.Log1p(-p))
		}
		return missed <= (1-confidence)*(1+1e-12) // rounding must not add a test where the two are equal
	}
	most := 1
	for !enough(most) {
		most *= 2
	}
	return int64(1 + sort.Search(most, func(n int) bool { return enough(n + 1) }))
}
