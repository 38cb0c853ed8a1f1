package region

// Inequalities that each link two variables, with no cycle among the links, form a tree. Its solutions
// are counted from the leaves up: the weight of a value is how many solutions the variables below have there.
// A parent's value leaves its child an interval, so running totals of the weights make this linear in the ranges.

import (
	"math/rand/v2"
	"slices"
	"sort"

	"pvsgo/runtime/num"
)

// maxTreeValues bounds the sum of the sizes of a tree's ranges.
const maxTreeValues = 1 << 18

// A node is a variable of a tree, which lists each after its parent.
type node struct {
	x      *expr
	span   interval
	parent int     // -1 at the root
	links  []*expr // the forms in x and its parent that are at most 0
}

type tree []node

// asTree solves a connected problem of linear inequalities on integers. It returns nil
// unless they form a tree, with ranges so short that to go through them is quicker than to sum polynomials.
func (s *solver) asTree(p problem) *plan {
	if !p.finite() {
		return nil
	}
	values, n := zero, int64(len(p.vars))
	for _, r := range p.box {
		values = num.Add(values, r.Size())
	}
	if num.GreaterInt(values, min(4*n*n*n, maxTreeValues)) {
		return nil
	}
	t := p.tree()
	if t == nil {
		return nil
	}
	s.spend(int(values.Int64()))
	totals := t.totals()
	count := totals[0][len(totals[0])-1]
	if count.Sign() == 0 {
		return impossible
	}
	var kept [][]num.Num // from the second draw on, as most plans are drawn from once at most
	drawn := false
	return &plan{count: count, uniform: true, draw: func(random *rand.Rand) bool {
		totals := kept
		if totals == nil {
			totals = t.totals()
		}
		if drawn {
			kept = totals
		}
		drawn = true
		t.draw(totals, random)
		return true
	}}
}

// tree returns the tree that the facts form, or nil.
func (p problem) tree() tree {
	links := make([][]*expr, len(p.vars))
	for _, fact := range p.facts {
		form := fact.args[0]
		if fact.op != atMost || !form.whole || len(form.args) != 2 {
			return nil
		}
		for _, x := range form.args {
			links[p.index(x)] = append(links[p.index(x)], form)
		}
	}
	t, places := append(make(tree, 0, len(p.vars)), node{x: p.vars[0], span: p.box[0], parent: -1}), make([]int, len(p.vars))
	for i := 0; i < len(t); i++ {
		for _, form := range links[p.index(t[i].x)] {
			if slices.Contains(t[i].links, form) {
				continue
			}
			other := p.index(form.args[1-slices.Index(form.args, t[i].x)])
			if other != 0 && places[other] == 0 {
				places[other], t = len(t), append(t, node{x: p.vars[other], span: p.box[other], parent: i})
			}
			child := &t[places[other]]
			if child.parent != i {
				return nil
			}
			child.links = append(child.links, form)
		}
	}
	return t
}

// allowed returns the places in n's span, from first to before end, that a value of its parent leaves.
func (n *node) allowed(parent num.Num) (first, end int) {
	lo, hi := n.span.Lo, n.span.Hi
	for _, form := range n.links {
		own := slices.Index(form.args, n.x)
		c, rest := form.coefs[own], num.Add(form.k, num.Mul(form.coefs[1-own], parent))
		if c.Sign() > 0 {
			hi = least(hi, num.FloorDiv(num.Neg(rest), c, ""))
		} else {
			lo = greatest(lo, num.Neg(num.FloorDiv(rest, c, "")))
		}
	}
	if num.Less(hi, lo) {
		return 0, 0
	}
	return int(num.Sub(lo, n.span.Lo).Int64()), int(num.Sub(hi, n.span.Lo).Int64()) + 1
}

// totals returns for each node the sums of the weights of its first 0, 1, 2, ... values.
func (t tree) totals() [][]num.Num {
	totals := make([][]num.Num, len(t))
	for i, n := range t {
		totals[i] = slices.Repeat([]num.Num{one}, int(n.span.Size().Int64())+1)
	}
	for i := len(t) - 1; i >= 0; i-- {
		own := totals[i] // weights until now
		own[0] = zero
		for at := 1; at < len(own); at++ {
			own[at] = num.Add(own[at-1], own[at])
		}
		if parent := t[i].parent; parent >= 0 {
			weights := totals[parent][1:]
			for at := range weights {
				first, end := t[i].allowed(num.AddInt(t[parent].span.Lo, int64(at)))
				weights[at] = num.Mul(weights[at], num.Sub(own[end], own[first]))
			}
		}
	}
	return totals
}

func (t tree) draw(totals [][]num.Num, random *rand.Rand) {
	for i, n := range t {
		own := totals[i]
		first, end := 0, len(own)-1
		if n.parent >= 0 {
			first, end = n.allowed(t[n.parent].x.value)
		}
		rank := num.Add(own[first], randomBelow(random, num.Sub(own[end], own[first])))
		n.x.value = num.AddInt(n.span.Lo, int64(sort.Search(end, func(at int) bool { return num.Less(rank, own[at+1]) })))
	}
}
