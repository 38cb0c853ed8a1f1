package region

// The solver turns a problem into simpler ones whose solutions match its own one to one, until each
// is a lone variable or a polytope. So counts add and multiply exactly, and draws stay uniform.

import (
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/value"
)

// A solver makes plans, and remembers them.
type solver struct {
	*algebra
	plans  map[string]*plan
	budget int  // the steps that the next problem may take
	limit  int  // the step at which the problem in hand is given up
	hasty  bool // whether to guess, and not split into cases
}

// Each problem that is given up halves the budget of the next, so that many hard paths end soon.
const (
	fullBudget  = 1 << 22
	leastBudget = 1 << 15
)

type overBudget struct{}

func (s *solver) spend(steps int) {
	if s.steps += steps; s.steps > s.limit {
		panic(overBudget{})
	}
}

// plan solves p within the budget, or else tries all its points if they are few, or else guesses.
func (s *solver) plan(p problem) *plan {
	for _, s.hasty = range []bool{false, true} {
		if found := s.attempt(p); found != nil {
			return found
		}
		if found := s.listed(p, int64(s.budget/4)); found != nil {
			return found
		}
		s.budget = max(s.budget/2, leastBudget)
	}
	return s.guess(p)
}

func (s *solver) attempt(p problem) *plan {
	defer func() {
		if r := recover(); r != nil && r != (overBudget{}) {
			panic(r)
		}
	}()
	s.limit = s.steps + s.budget
	return s.solve(p)
}

func (s *solver) solve(p problem) *plan {
	s.spend(8 + len(p.vars))
	p, ok := s.simplified(p)
	if !ok {
		return impossible
	}
	var plans []*plan
	for _, part := range s.components(p) {
		found := s.component(part)
		if found.empty() {
			return impossible
		}
		plans = append(plans, found)
	}
	return allOf(plans)
}

func (s *solver) component(p problem) *plan {
	if len(p.facts) == 0 {
		return anywhere(p.vars[0], p.box[0])
	}
	key := p.key()
	found := s.plans[key]
	if found == nil {
		if found = s.reduce(p); !s.hasty {
			s.plans[key] = found
		}
	}
	return found
}

// reduce takes one step on a simplified, connected problem.
func (s *solver) reduce(p problem) *plan {
	if found := s.eliminate(p); found != nil {
		return found
	}
	if s.hasty {
		return s.guess(p)
	}
	var test, division, bits *expr
	var curved []*expr
	s.visit(p.facts, func(e *expr) {
		for _, arg := range e.args {
			if test == nil && arg.op.compares() {
				test = arg
			}
		}
		switch {
		case (e.op == quotient || e.op == floor) && e.args[0].straight():
			if division == nil || e.preferredTo(division) {
				division = e
			}
		case e.op == bitAnd:
			bits = e
			fallthrough
		case e.op >= product && e.op < atMost && e.op != quotient:
			curved = append(curved, e)
		}
	})
	if found := s.listed(p, fewPoints(curved)); found != nil {
		return found
	}
	switch {
	case division != nil && division.onOneVariable():
		return s.digits(p, division)
	case test != nil:
		return s.cases(p, test)
	case division != nil:
		return s.named(p, division)
	case bits != nil:
		if found := s.bitwise(p, bits); found != nil {
			return found
		}
	}
	if len(curved) > 0 {
		return s.bisectCurve(p, curved)
	}
	return s.polyhedron(p)
}

// straight reports whether e is linear in its variables.
func (e *expr) straight() bool {
	_, _, atoms := e.linear()
	return !slices.ContainsFunc(atoms, func(atom *expr) bool { return atom.op != variable })
}

// onOneVariable reports whether the quotient e is of a variable plus a constant.
func (e *expr) onOneVariable() bool {
	_, coefs, _ := e.args[0].linear()
	return e.op == quotient && len(coefs) == 1 && num.EqualInt(coefs[0], 1)
}

// preferredTo orders quotients. The greatest divisor goes first, as its factors then act on the remainder alone.
func (e *expr) preferredTo(other *expr) bool {
	if e.onOneVariable() != other.onOneVariable() {
		return e.onOneVariable()
	}
	return num.Less(other.k, e.k)
}

func (s *solver) define(p problem, x, e *expr) *plan {
	return s.defining(x, e, s.solve(s.substituted(p, x, e)))
}

// eliminate solves an equation for a variable, or takes a step of Euclid's algorithm towards that.
// It returns nil if no equation allows either.
func (s *solver) eliminate(p problem) *plan {
	masked := map[*expr]bool{} // bitwise needs the bounds of these, which an expression in their place would lose
	s.visit(p.facts, func(e *expr) {
		if e.op == bitAnd && !s.hasty {
			masked[e.args[0]], masked[e.args[1]] = true, true
		}
	})
	for _, fact := range p.facts {
		if fact.op != isZero {
			continue
		}
		side := fact.args[0]
		_, coefs, atoms := side.linear()
		inner, partial := map[*expr]bool{}, false
		for _, atom := range atoms {
			s.visit(atom.args, func(e *expr) { inner[e], partial = true, partial || e.op == power })
			partial = partial || atom.op == power
		}
		best := -1
		for i, x := range atoms {
			if x.op == variable && !inner[x] && !masked[x] && (!x.whole || side.whole) &&
				(best < 0 || !x.whole || num.Less(num.Abs(coefs[i]), num.Abs(coefs[best])) ||
					num.Equal(num.Abs(coefs[i]), num.Abs(coefs[best])) && narrower(p.box[p.index(atoms[best])], p.box[p.index(x)])) {
				if best = i; !x.whole {
					break
				}
			}
		}
		if best < 0 || partial && !s.hasty { // a power may have no value, which a count must not pass over
			continue
		}
		x, c := atoms[best], coefs[best]
		if !x.whole || num.EqualInt(num.Abs(c), 1) {
			return s.define(p, x, s.plus(x, num.Div(minusOne, c, ""), side))
		}
		if side.straight() && len(masked) == 0 {
			shifts := make([]num.Num, len(coefs))
			for i := range coefs {
				shifts[i] = num.Neg(num.FloorDiv(coefs[i], c, ""))
			}
			shifts[best] = zero
			t := s.variable(true)
			return s.define(p.extended(t, interval{}), x, s.plus(t, one, s.combine(zero, shifts, atoms)))
		}
	}
	return nil
}

func narrower(r, than interval) bool {
	return r.Bounded() && (!than.Bounded() || num.Less(r.Size(), than.Size()))
}

// cases splits p on a comparison.
func (s *solver) cases(p problem, test *expr) *plan {
	opposite := s.not(test)
	holds := s.solve(s.replaced(p, map[*expr]*expr{test: s.yes, opposite: s.no}).given(test))
	fails := s.replaced(p, map[*expr]*expr{test: s.no, opposite: s.yes})
	if test.op != isZero {
		return oneOf(holds, s.solve(fails.given(opposite)))
	}
	return oneOf(holds, s.solve(fails.given(s.less(test.args[0], s.no))), s.solve(fails.given(s.less(s.no, test.args[0]))))
}

// digits removes floor((x + k) / m) by writing x + k as m*q + r. The ends of x's range that
// are not a full period become cases of their own, which leaves q and r independent.
func (s *solver) digits(p problem, division *expr) *plan {
	k, _, atoms := division.args[0].linear()
	x, m := atoms[0], division.k
	r := p.box[p.index(x)]
	first := num.Add(r.Lo, num.Mod(num.Neg(num.Add(r.Lo, k)), m, ""))
	last := num.Sub(r.Hi, num.Mod(num.Add(num.AddInt(r.Hi, 1), k), m, ""))
	periods := interval{Lo: first, Hi: last, HasLo: r.HasLo, HasHi: r.HasHi}
	q, rest := s.variable(true), s.variable(true)
	middle := p.narrowed(x, periods).extended(q, interval{}).extended(rest, value.Between(zero, num.AddInt(m, -1)))
	cases := []*plan{s.define(middle, x, s.combine(num.Neg(k), []num.Num{m, one}, []*expr{q, rest}))}
	if r.HasLo {
		cases = append(cases, s.solve(p.narrowed(x, upTo(num.AddInt(first, -1)))))
	}
	if r.HasHi {
		cases = append(cases, s.solve(p.narrowed(x, from(num.AddInt(last, 1)))))
	}
	return oneOf(cases...)
}

func (s *solver) bisect(p problem, x *expr) *plan {
	r := p.box[p.index(x)]
	cut := num.Add(r.Lo, num.FloorDivInt(r.Size(), 2))
	return oneOf(s.solve(p.narrowed(x, upTo(num.AddInt(cut, -1)))), s.solve(p.narrowed(x, from(cut))))
}

// named replaces a quotient or a floor by a new variable, which two inequalities pin down.
func (s *solver) named(p problem, division *expr) *plan {
	q, m := s.variable(true), greatest(division.k, one)
	rest := s.plus(division.args[0], num.Neg(m), q)
	p = s.replaced(p.extended(q, interval{}), map[*expr]*expr{division: q})
	return s.solve(p.given(s.lessEq(s.no, rest), s.less(rest, s.number(m))))
}

// residues splits p by the remainder of x on division by m.
func (s *solver) residues(p problem, x *expr, m num.Num) *plan {
	q := s.variable(true)
	p = p.extended(q, interval{})
	var cases []*plan
	for r := zero; num.Less(r, m); r = num.AddInt(r, 1) {
		cases = append(cases, s.define(p, x, s.affine(m, q, r)))
	}
	return oneOf(cases...)
}

// atJoint goes through the values of a variable that has few and whose removal cuts p into parts of
// about half the size, as the middle of a chain does. The parts recur, in this problem and in
// its neighbours, and so are solved once. It returns nil if p has no such variable.
func (s *solver) atJoint(p problem) *plan {
	const mostValues, mostVars = 32, 64
	joint, smallest := -1, 2*len(p.vars)/3+1
	for i, x := range p.vars {
		if len(p.vars) > mostVars || !p.box[i].Bounded() || num.GreaterInt(p.box[i].Size(), mostValues) {
			continue
		}
		largest := 0
		for _, part := range s.components(p, x) {
			largest = max(largest, len(part.vars))
		}
		if largest < smallest {
			joint, smallest = i, largest
		}
	}
	if joint < 0 {
		return nil
	}
	var cases []*plan
	for k := p.box[joint].Lo; p.box[joint].Contains(k); k = num.AddInt(k, 1) {
		cases = append(cases, s.solve(p.narrowed(p.vars[joint], value.Only(k))))
	}
	return oneOf(cases...)
}
