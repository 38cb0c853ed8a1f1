package decide

// Assert decides a condition by refuting its opposite. It assumes that opposite on top of the
// path, gathers the inequalities that share atoms with it, and looks for a solution. While
// it finds one, it splits on a choice or on the condition of an IF, a few levels deep.

import (
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

const (
	maxSplits  = 6  // nested in each other
	maxSystems = 64 // solved for one question
	maxNesting = 2  // of the operands whose ranges are sought
	// maxWaste is how many systems may be solved in vain. Past it, questions get no splits
	// until they have paid for them: each earns one system, and one that is decided earns maxSystems.
	maxWaste = 4096
)

// Assert returns the built-in strategy, which is also a sym.Bounder.
func Assert() sym.Strategy { return &asserter{} }

type asserter struct {
	knowledge
	facts []sym.Fact
	marks []int // before each fact
	waste int

	// These describe the question at hand.
	pathChoices, pathTouched int // how many of each belong to the path
	systems                  int // how many more may be solved
}

// Decide decides nothing on a path that it finds infeasible, so that recursion stays bounded there.
func (a *asserter) Decide(c *sym.Context, cond value.Value) sym.Verdict {
	a.follow(c)
	allowance := maxSystems
	if a.waste > maxWaste {
		allowance = 0
	}
	canHold, canFail := a.possible(literal{cond, true}, allowance), a.possible(literal{cond, false}, allowance)
	if canHold == canFail {
		a.waste = max(0, a.waste-1)
		return sym.Undecided
	}
	a.waste = max(0, a.waste-maxSystems)
	if canHold {
		return sym.True
	}
	return sym.False
}

func (a *asserter) UpperBound(c *sym.Context, v value.Value) (num.Num, bool) {
	a.follow(c)
	a.systems = maxSystems
	l, possible := a.explore(v, nil, nil)
	if v.Type().Integer {
		l = l.whole()
	}
	return l.at, possible && l.finite
}

func (a *asserter) follow(c *sym.Context) {
	kept := c.Retained(a.facts)
	if kept < len(a.marks) {
		a.backTo(a.marks[kept])
	}
	a.facts, a.marks = append(a.facts[:kept], c.Facts()[kept:]...), a.marks[:kept]
	for _, fact := range a.facts[kept:] {
		a.marks = append(a.marks, a.mark())
		a.assume(literal{fact.Cond, true})
	}
	a.pathChoices, a.pathTouched = len(a.choices), len(a.touched)
}

// possible solves one system, and at most allowance in all.
func (a *asserter) possible(l literal, allowance int) bool {
	a.systems = allowance
	_, possible := a.explore(value.Int(0), []literal{l}, nil)
	if possible {
		a.waste += allowance - a.systems - 1
	}
	return possible
}

// explore returns a limit on goal if the literals hold, and false if they cannot.
// It is inside the splits in taken: each is the index of a choice, or -1 for an IF.
func (a *asserter) explore(goal value.Value, literals []literal, taken []int) (limit, bool) {
	defer a.backTo(a.mark())
	if a.assume(literals...); a.conflict {
		return limit{}, false
	}
	bound, possible, branch := a.maximise(goal, a.touched[a.pathTouched:], 0)
	if !possible || len(taken) == maxSplits || a.systems <= 0 {
		return bound, possible
	}
	cases, index := a.nextSplit(branch, taken)
	if cases[0] == nil {
		return bound, true
	}
	taken = append(taken, index)
	first, firstPossible := a.explore(goal, cases[0], taken)
	if firstPossible && !first.tighter(bound) {
		return bound, true
	}
	second, secondPossible := a.explore(goal, cases[1], taken)
	switch {
	case !firstPossible:
		first = second
	case secondPossible:
		first = loosest(first, second)
	}
	return tightest(bound, first), firstPossible || secondPossible
}

// nextSplit prefers the question's own choices, then an IF that it depends on, then the path's latest choices.
func (a *asserter) nextSplit(branch *value.Term, taken []int) (cases choice, index int) {
	index = len(a.choices) - 1
	for index >= 0 && slices.Contains(taken, index) {
		index--
	}
	switch {
	case branch != nil && index < a.pathChoices:
		return choice{{{branch.Value(), true}}, {{branch.Value(), false}}}, -1
	case index >= 0:
		return a.choices[index], index
	}
	return choice{}, index
}

// maximise solves one system: the goal, some spans, and all that is known about their atoms.
// It also returns the open condition of the first IF that it met, if any.
func (a *asserter) maximise(goal value.Value, spans []*span, nesting int) (bound limit, possible bool, branch *value.Term) {
	a.systems--
	s := newSystem()
	s.aim(goal)
	var included []*span
	include := func(spans []*span) {
		for _, span := range slices.Backward(spans) {
			if len(included) == maxRows/2 {
				break
			}
			if !slices.Contains(included, span) {
				included = append(included, span)
				s.bound(span.interval, plus(span.form.Value()))
			}
		}
	}
	include(spans)
	for i := objective + 1; i < len(s.atoms); i++ {
		atom := s.atoms[i]
		if open := a.define(s, atom, nesting); branch == nil {
			branch = open
		}
		include(a.byAtom[atom])
	}
	bound, possible = s.solve()
	return bound, possible, branch
}

var (
	zero        = point(num.Int(0))
	nonNegative = interval{lower: upTo(num.Int(0), false)}
	positive    = interval{lower: upTo(num.Int(0), true)}
	fraction    = interval{upper: upTo(num.Int(1), true), lower: upTo(num.Int(0), false)}
)

// define adds to s what an atom's type and operator say. Of an IF that could go either way, it returns the condition.
func (a *asserter) define(s *system, atom *value.Term, nesting int) (open *value.Term) {
	v, args := atom.Value(), atom.Args()
	s.bound(typed(v), plus(v))
	rangeOf := func(v value.Value) interval { return a.rangeOf(v, nesting+1) }
	switch atom.Op() {
	case value.OpIf:
		holds, known := a.truths[args[0].Term()]
		switch {
		case !known:
			return args[0].Term()
		case holds:
			s.bound(zero, plus(v), minus(args[1]))
		default:
			s.bound(zero, plus(v), minus(args[2]))
		}
	case value.OpProduct:
		s.bound(productRange(args, rangeOf), plus(v))
	case value.OpFloor:
		s.bound(fraction, plus(args[0]), minus(v))
	case value.OpDiv:
		if divisor := rangeOf(args[1]); divisor.atLeast(0, true) {
			s.bound(rangeOf(args[0]).times(positive), plus(v))
		}
	case value.OpFloorDiv:
		if isKnownDivisor(args[1]) {
			s.bound(fraction, summand{num.Div(num.Int(1), args[1].Num(), ""), args[0]}, minus(v))
		} else if rangeOf(args[1]).atLeast(1, false) && rangeOf(args[0]).atLeast(0, false) {
			s.bound(nonNegative, plus(v))
			s.bound(nonNegative, plus(args[0]), minus(v))
		}
	case value.OpMod:
		if isKnownDivisor(args[1]) {
			quotient := value.Primitive(value.OpFloorDiv, args[0], args[1])
			s.bound(zero, plus(v), minus(args[0]), summand{args[1].Num(), quotient})
		} else if divisor := rangeOf(args[1]); divisor.atLeast(0, true) {
			s.bound(nonNegative, plus(v))
			s.bound(positive, plus(args[1]), minus(v))
		} else if divisor.negated().atLeast(0, true) {
			s.bound(nonNegative, minus(v))
			s.bound(positive, plus(v), minus(args[1]))
		}
	}
	return nil
}

func isKnownDivisor(v value.Value) bool { return !v.IsTerm() && v.Num().Sign() != 0 }

func (a *asserter) rangeOf(v value.Value, nesting int) interval {
	r := typed(v)
	if !v.IsTerm() || nesting > maxNesting || a.systems <= 0 {
		return r
	}
	for end, goal := range [...]value.Value{upper: v, lower: value.Neg(v)} {
		l, _, _ := a.maximise(goal, nil, nesting)
		if v.Type().Integer {
			l = l.whole()
		}
		r[end] = tightest(r[end], l)
	}
	return r
}

// productRange multiplies the ranges of factors, among which equal ones are adjacent.
func productRange(factors []value.Value, rangeOf func(value.Value) interval) interval {
	product := point(num.Int(1))
	for i := 0; i < len(factors); i++ {
		r := rangeOf(factors[i])
		if i+1 < len(factors) && factors[i+1] == factors[i] {
			r = r.times(r)
			r[lower] = tightest(r[lower], nonNegative[lower])
			i++
		}
		product = product.times(r)
	}
	return product
}
