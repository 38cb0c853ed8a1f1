package region

import (
	"math/big"
	"math/rand/v2"
	"sort"

	"pvsgo/runtime/num"
)

// A plan is a solved problem: how many solutions there are, and how to draw one.
type plan struct {
	extent  extent
	count   num.Num // if counted
	uniform bool
	// draw sets the values of the problem's variables to a solution, or fails. A counted plan that has one never fails.
	draw func(random *rand.Rand) bool
}

// An extent says what is known of the number of solutions.
type extent uint8

const (
	counted extent = iota
	inhabited
	infinite
	unknown
)

var impossible = &plan{uniform: true, draw: func(*rand.Rand) bool { return false }}

func (p *plan) empty() bool { return p.extent == counted && p.count.Sign() == 0 }

// anywhere is the plan of a variable that only its interval constrains.
func anywhere(x *expr, r interval) *plan {
	if r.Single() || x.whole && r.Bounded() {
		size := r.Size()
		return &plan{count: size, uniform: true, draw: func(random *rand.Rand) bool {
			x.value = num.Add(r.Lo, randomBelow(random, size))
			return true
		}}
	}
	return &plan{extent: infinite, draw: func(random *rand.Rand) bool {
		x.value = spread(random, r, x.whole)
		return true
	}}
}

// allOf joins the plans of problems that share no variable.
func allOf(parts []*plan) *plan {
	if len(parts) == 1 {
		return parts[0]
	}
	all := &plan{count: one, uniform: true}
	for _, part := range parts {
		if part.empty() {
			return impossible
		}
		all.extent, all.count, all.uniform = max(all.extent, part.extent), num.Mul(all.count, part.count), all.uniform && part.uniform
	}
	all.draw = func(random *rand.Rand) bool {
		for _, part := range parts {
			if !part.draw(random) {
				return false
			}
		}
		return true
	}
	return all
}

// endlessWeight is how much likelier a case with infinitely many solutions is than one with a counted few.
const endlessWeight = 16

// oneOf joins the plans of the disjoint cases of a problem.
func oneOf(all ...*plan) *plan {
	var cases []*plan
	var seen [unknown + 1]bool
	for _, c := range all {
		if !c.empty() {
			cases, seen[c.extent] = append(cases, c), true
		}
	}
	switch len(cases) {
	case 0:
		return impossible
	case 1:
		return cases[0]
	}
	union := &plan{}
	switch {
	case seen[infinite]:
		union.extent = infinite
	case seen[inhabited] || seen[unknown] && seen[counted]:
		union.extent = inhabited
	case seen[unknown]:
		union.extent = unknown
	}
	union.uniform = union.extent == counted
	totals, total := make([]num.Num, len(cases)), zero
	for i, c := range cases {
		weight := one
		if union.extent == counted {
			weight = c.count
		} else if c.extent == infinite || c.extent == inhabited {
			weight = num.Int(endlessWeight)
		}
		total = num.Add(total, weight)
		totals[i] = total
	}
	union.count = total
	union.draw = func(random *rand.Rand) bool {
		rank := randomBelow(random, total)
		return cases[sort.Search(len(totals), func(i int) bool { return num.Less(rank, totals[i]) })].draw(random)
	}
	return union
}

// defining returns the plan that follows rest, and then gives x the value of e.
func (a *algebra) defining(x, e *expr, rest *plan) *plan {
	whole := *rest
	whole.draw = func(random *rand.Rand) (ok bool) {
		if rest.draw(random) {
			x.value, ok = a.evaluate(e)
		}
		return ok
	}
	return &whole
}

// tryBox draws a point of p's box, uniformly if that is finite, and reports whether it is a solution.
func (a *algebra) tryBox(p problem, random *rand.Rand) bool {
	for i, x := range p.vars {
		x.value = spread(random, p.box[i], x.whole)
	}
	return a.satisfied(p.facts)
}

// rejection returns a uniform draw for a problem with a finite box and a fair share of solutions in it.
func (a *algebra) rejection(p problem) func(*rand.Rand) bool {
	return func(random *rand.Rand) bool {
		for !a.tryBox(p, random) {
		}
		return true
	}
}

// randomBelow returns each natural below n alike.
func randomBelow(random *rand.Rand, n num.Num) num.Num {
	if word, ok := n.Word(); ok {
		return num.Int(random.Int64N(word))
	}
	limit := n.Big()
	bytes, x := make([]byte, (limit.BitLen()+7)/8), new(big.Int)
	for {
		for i := range bytes {
			bytes[i] = byte(random.Uint32())
		}
		if bytes[0] >>= 8*len(bytes) - limit.BitLen(); x.SetBytes(bytes).Cmp(limit) < 0 {
			return num.FromBig(x)
		}
	}
}

var denominators = []int64{1, 2, 3, 4, 7, 10, 100, 1000}

// spread returns a number of r, which has one. With two ends it is even over r. Otherwise its
// distance from the one end, or from 0, has up to 40 bits, and more often few.
func spread(random *rand.Rand, r interval, whole bool) num.Num {
	const grid = 10000
	switch {
	case r.Bounded() && whole:
		return num.Add(r.Lo, randomBelow(random, r.Size()))
	case r.Bounded():
		return num.Add(r.Lo, num.Mul(num.Sub(r.Hi, r.Lo), num.Div(num.Int(random.Int64N(grid+1)), num.Int(grid), "")))
	}
	distance := num.Int(random.Int64N(2 << random.IntN(10<<random.IntN(3))))
	if !whole {
		distance = num.Div(distance, num.Int(denominators[random.IntN(len(denominators))]), "")
	}
	if random.IntN(2) == 0 && r.Contains(zero) {
		if x := num.MulInt(distance, 2*random.Int64N(2)-1); r.Contains(x) {
			return x
		}
	}
	switch {
	case r.HasLo:
		return num.Add(r.Lo, distance)
	case r.HasHi:
		return num.Sub(r.Hi, distance)
	}
	return num.MulInt(distance, 2*random.Int64N(2)-1)
}
