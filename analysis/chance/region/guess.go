package region

// What is not counted is drawn by trial: a point is proposed, and kept if it is a solution.

import (
	"math/rand/v2"
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/value"
)

const (
	pilotTrials  = 2000 // that decide how a problem is drawn from
	pilotHits    = 4
	drawTrials   = 200
	maxStretched = 256 // variables, as stretches is quadratic in them
)

// pilot reports how many of some trials succeed, up to pilotHits, and calls found after each that does.
func pilot(try func(*rand.Rand) bool, found func()) (hits int) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := 0; i < pilotTrials && hits < pilotHits; i++ {
		if try(random) {
			hits++
			found()
		}
	}
	return hits
}

// byRejection returns a uniform plan if p's box is finite and solutions are common enough in it, or else nil.
func (s *solver) byRejection(p problem) *plan {
	if !p.finite() || pilot(func(random *rand.Rand) bool { return s.tryBox(p, random) }, func() {}) < pilotHits {
		return nil
	}
	return &plan{extent: inhabited, uniform: true, draw: s.rejection(p)}
}

// guess returns a plan that counts nothing, though it may show that there are no solutions or infinitely many.
func (s *solver) guess(p problem) *plan {
	s.steps += pilotTrials
	if found := s.byRejection(p); found != nil {
		return found
	}
	linear, others := p.splitLinear()
	shadows, ok := s.project(linear)
	if !ok {
		return impossible
	}
	try := func(random *rand.Rand) bool {
		for i, x := range others.vars {
			x.value = spread(random, anyScale(random, others.box[i]), x.whole)
		}
		return s.propose(shadows, random) && s.satisfied(p.facts)
	}
	// A rational polyhedron that is unbounded and has one solution has infinitely many.
	open := !slices.ContainsFunc(p.facts, func(fact *expr) bool { return !fact.op.compares() || !fact.args[0].straight() }) &&
		slices.ContainsFunc(shadows, shadow.endless)
	found := &plan{extent: unknown}
	hits := pilot(try, func() {
		if found.extent != infinite {
			if found.extent = inhabited; open || len(p.vars) <= maxStretched && s.stretches(p) {
				found.extent = infinite
			}
		}
	})
	found.draw = func(random *rand.Rand) bool {
		for range 1 + drawTrials*hits {
			if try(random) {
				return true
			}
		}
		return false
	}
	return found
}

// splitLinear parts the variables of p's linear comparisons from the others, which need no projection.
func (p problem) splitLinear() (linear, others problem) {
	compared := map[*expr]bool{}
	for _, fact := range p.facts {
		if fact.op.compares() && fact.args[0].straight() {
			linear.facts = append(linear.facts, fact)
			_, _, atoms := fact.args[0].linear()
			for _, x := range atoms {
				compared[x] = true
			}
		}
	}
	for i, x := range p.vars {
		part := &others
		if compared[x] {
			part = &linear
		}
		part.vars, part.box = append(part.vars, x), append(part.box, p.box[i])
	}
	return linear, others
}

// stretches reports whether the solution in hand stays one while some variable takes infinitely many values.
func (s *solver) stretches(p problem) bool {
	point := p
	point.box = make([]interval, len(p.vars))
	for i, x := range p.vars {
		point.box[i] = value.Only(x.value)
	}
	tiny := num.Div(one, num.Int(1<<60), "")
	for i, x := range p.vars {
		ways := []interval{from(x.value), upTo(x.value)}
		if !x.whole {
			ways = []interval{value.Between(x.value, num.Add(x.value, tiny)), value.Between(num.Sub(x.value, tiny), x.value)}
		}
		for _, way := range ways {
			point.box[i] = way.Meet(p.box[i])
			if r := point.box[i]; !r.Single() && !(x.whole && r.Bounded()) && len(s.conjuncts(s.replaced(point, nil).facts)) == 0 {
				return true
			}
		}
		point.box[i] = value.Only(x.value)
	}
	return false
}

// propose gives each variable a value within its shadow.
func (a *algebra) propose(shadows []shadow, random *rand.Rand) bool {
	// Shadows include their ends, which a strict comparison of rationals excludes.
	// Half the trials keep off them, as a long chain would otherwise hit one each time.
	const redraws = 16
	inside := random.IntN(2) == 0
	for _, s := range shadows {
		r := a.within(s)
		if r.Empty() {
			return false
		}
		for range redraws {
			x := spread(random, anyScale(random, r), s.x.whole)
			if s.x.value = x; s.x.whole || !inside || !(r.HasLo && num.Equal(x, r.Lo) || r.HasHi && num.Equal(x, r.Hi)) {
				break
			}
		}
	}
	return true
}

// anyScale returns r or, half the time, a part of it of any order of magnitude, around 0 or at an end.
// Even draws would never meet a condition such as x * y < 2^32 on two words.
func anyScale(random *rand.Rand, r interval) interval {
	if !r.Bounded() || random.IntN(2) == 0 {
		return r
	}
	bits := num.Floor(r.Size()).Big().BitLen()
	reach := num.Power(num.Int(2), num.Int(int64(random.IntN(bits))), "")
	centre := [...]num.Num{r.Lo, r.Hi, least(r.Hi, greatest(r.Lo, zero))}[random.IntN(3)]
	return r.Meet(value.Between(num.Sub(centre, reach), num.Add(centre, reach)))
}

// wander moves a solution of p at random, by one or two variables at a time, and leaves it in them too.
func (a *algebra) wander(p problem, point []num.Num, random *rand.Rand) {
	settle := func() {
		for i, x := range p.vars {
			x.value = point[i]
		}
	}
	for range min(drawTrials, 16*len(p.vars)) {
		settle()
		step, inside := spread(random, interval{}, p.vars[random.IntN(len(p.vars))].whole), true
		for range 1 + random.IntN(2) {
			i := random.IntN(len(p.vars))
			x := p.vars[i]
			x.value = num.Add(x.value, num.MulInt(step, 2*random.Int64N(2)-1))
			inside = inside && p.box[i].Contains(x.value) && (!x.whole || x.value.IsInteger())
		}
		if inside && a.satisfied(p.facts) {
			for i, x := range p.vars {
				point[i] = x.value
			}
		}
	}
	settle()
}
