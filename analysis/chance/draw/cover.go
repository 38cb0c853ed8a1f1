package draw

// The law for the criterion of branches. Give each path a weight, so that the weights of the paths through
// each branch add up to at least 1, and the total is least: a fractional cover. Divided by their total, the
// weights are a law whose least likely branch has probability 1/total, and no law does better.

import (
	"context"
	"fmt"
	"math"
	"slices"
)

// maxTangled is the most branches that one linear programme may have. It takes 8 bytes for each pair of them.
const maxTangled = 6000

// An incidence lists, for each path, the numbers of the branches that it takes, each once.
type incidence [][]int

// byBranch lists the paths through each branch.
func (paths incidence) byBranch() (through [][]int) {
	for p, branches := range paths {
		for _, b := range branches {
			for len(through) <= b {
				through = append(through, nil)
			}
			through[b] = append(through[b], p)
		}
	}
	return through
}

// without returns paths with some branches left out.
func (paths incidence) without(dropped []bool) incidence {
	rest := make(incidence, len(paths))
	for p, branches := range paths {
		for _, b := range branches {
			if !dropped[b] {
				rest[p] = append(rest[p], b)
			}
		}
	}
	return rest
}

// leastCover returns the weights of a least fractional cover.
func leastCover(ctx context.Context, paths incidence) ([]float64, error) {
	weights, through := make([]float64, len(paths)), paths.byBranch()
	// A path with a branch of its own must weigh 1, which covers all of its branches. That settles any tree of decisions.
	covered := make([]bool, len(through))
	for _, own := range through {
		if len(own) == 1 {
			weights[own[0]] = 1
			for _, b := range paths[own[0]] {
				covered[b] = true
			}
		}
	}
	paths = paths.without(covered)
	paths = paths.without(paths.implied())
	for _, group := range paths.groups() {
		part, branches := paths.renumbered(group)
		if branches > maxTangled {
			return nil, fmt.Errorf("--criterion branches can weigh %d branches that depend on each other, and there are %d; use --criterion paths", maxTangled, branches)
		}
		corner, prices, err := solveCover(ctx, part, branches)
		if err != nil {
			return nil, err
		}
		for i, weight := range spread(part, corner, prices) {
			weights[group[i]] = weight
		}
	}
	return weights, nil
}

// implied marks branches that are covered whenever some unmarked one is, as each path through that takes them too.
func (paths incidence) implied() []bool {
	through := paths.byBranch()
	implied, shared := make([]bool, len(through)), make([]int, len(through))
	for b, own := range through {
		if implied[b] || len(own) == 0 {
			continue
		}
		first := paths[own[0]]
		for _, other := range first {
			shared[other] = 0
		}
		for _, p := range own {
			for _, other := range paths[p] {
				shared[other]++
			}
		}
		for _, other := range first {
			implied[other] = implied[other] || other != b && shared[other] == len(own)
		}
	}
	return implied
}

// groups divides the paths that take any branch, so that no two groups share one.
func (paths incidence) groups() (groups [][]int) {
	through, seen := paths.byBranch(), make([]bool, len(paths))
	for start := range paths {
		if seen[start] || len(paths[start]) == 0 {
			continue
		}
		seen[start] = true
		group := []int{start}
		for i := 0; i < len(group); i++ {
			for _, b := range paths[group[i]] {
				for _, p := range through[b] {
					if !seen[p] {
						seen[p], group = true, append(group, p)
					}
				}
				through[b] = nil
			}
		}
		groups = append(groups, group)
	}
	return groups
}

// renumbered returns a group of paths, with its branches numbered from 0.
func (paths incidence) renumbered(group []int) (part incidence, branches int) {
	numbers := numbering[int]{}
	for _, p := range group {
		part = append(part, numbers.of(paths[p]))
	}
	return part, len(numbers)
}

// A numbering gives numbers from 0 to things as it meets them.
type numbering[T comparable] map[T]int

// of returns the numbers of things, each once.
func (n numbering[T]) of(things []T) []int {
	numbers := make([]int, len(things))
	for i, thing := range things {
		if _, met := n[thing]; !met {
			n[thing] = len(n)
		}
		numbers[i] = n[thing]
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// spread returns the least cover of the greatest entropy, or corner if that is not found soon. The simplex method's
// corner may put all weight on two paths of thousands, which would leave the others untested for no gain.
//
// A cover is least if it uses only paths whose branches' prices add up to 1, and covers each branch with a price
// exactly once. Iterative scaling meets these conditions in turn.
func spread(paths incidence, corner, prices []float64) []float64 {
	const sweeps, free, closeEnough = 2000, 1e-6, 1 - 1e-10
	weights, through := make([]float64, len(paths)), paths.byBranch()
	for p, branches := range paths {
		if sumAt(prices, branches) > 1-free {
			weights[p] = 1
		}
	}
	boost, least := slices.Repeat([]float64{1}, len(through)), sum(corner)
	for range sweeps {
		for b, own := range through {
			factor := 1 / sumAt(weights, own)
			if prices[b] < free { // it may be covered more than once, so only take back what it was given
				factor = max(factor, 1/boost[b])
			}
			boost[b] *= factor
			for _, p := range own {
				weights[p] *= factor
			}
		}
		weakest := math.Inf(1)
		for _, own := range through {
			weakest = min(weakest, sumAt(weights, own))
		}
		if weakest > closeEnough && least/sum(weights) > closeEnough {
			return weights
		}
	}
	return corner
}

func sum(xs []float64) (total float64) {
	for _, x := range xs {
		total += x
	}
	return total
}

func sumAt(xs []float64, indexes []int) (total float64) {
	for _, i := range indexes {
		total += xs[i]
	}
	return total
}
