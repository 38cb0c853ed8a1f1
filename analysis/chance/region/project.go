package region

// Projection eliminates variables by Fourier and Motzkin's method, so that a draw can give them values in
// the opposite order. Each constraint waits in the bucket of its variable that goes first, and so an
// elimination reads only the constraints that it replaces.

import (
	"slices"

	"pvsgo/runtime/num"
)

// A projection derives no constraint past these limits, and leaves what it would have said to the trial.
const (
	maxDerived         = 200 // that wait at one time
	maxCoefficientBits = 256
	projectionSteps    = 1 << 16
	stepsPerFact       = 1 << 8 // on top of those
)

// A shadow holds the bounds that the linear facts put on a variable, given those before it.
type shadow struct {
	x            *expr
	span         interval
	lower, upper []*expr
	exact        bool // no constraint was dropped on the way to it
}

// endless reports whether the facts leave x unbounded on some side.
func (s shadow) endless() bool {
	return s.exact && (len(s.lower) == 0 && !s.span.HasLo || len(s.upper) == 0 && !s.span.HasHi)
}

// A projection keeps the constraints on one variable as its span. Any other is a linear form that is at most 0.
type projection struct {
	*algebra
	turn      map[*expr]int // at which each variable goes
	buckets   [][]*expr     // by turn; forms with no constant
	constants map[*expr]num.Num
	waiting   int
}

// project returns the shadows of a problem of linear comparisons, or fails if it shows that there is no solution.
// The rationals go first, as they can fill any gap that the integers leave.
func (a *algebra) project(p problem) (shadows []shadow, ok bool) {
	j := projection{algebra: a, turn: map[*expr]int{}, buckets: make([][]*expr, len(p.vars)), constants: map[*expr]num.Num{}}
	for _, whole := range []bool{false, true} {
		for _, x := range slices.Backward(p.vars) {
			if x.whole == whole {
				j.turn[x], shadows = len(shadows), append(shadows, shadow{x: x})
			}
		}
	}
	p.load()
	for _, fact := range p.facts {
		if !j.add(fact.args[0]) || fact.op == isZero && !j.add(a.affine(minusOne, fact.args[0], zero)) {
			return nil, false
		}
	}
	room, limit, exact := j.waiting+maxDerived, a.steps+projectionSteps+stepsPerFact*len(p.facts), true
	for i := range shadows {
		s := &shadows[i]
		j.take(s)
		s.exact = exact
		lower, upper := s.lower, s.upper
		if s.span.HasLo {
			lower = append([]*expr{a.number(s.span.Lo)}, lower...)
		}
		if s.span.HasHi {
			upper = append([]*expr{a.number(s.span.Hi)}, upper...)
		}
		for pair := range len(lower) * len(upper) {
			if j.waiting >= room || a.steps > limit {
				exact = false
				break
			}
			if gap := a.minus(lower[pair/len(upper)], upper[pair%len(upper)]); slices.ContainsFunc(gap.coefs, isLong) {
				exact = false
			} else if !j.add(gap) {
				return nil, false
			}
		}
	}
	slices.Reverse(shadows)
	return shadows, true
}

func isLong(c num.Num) bool {
	return max(num.Numerator(c).Big().BitLen(), num.Denominator(c).Big().BitLen()) > maxCoefficientBits
}

// add says that a form is at most 0, and fails if the spans show that it never is.
func (j *projection) add(form *expr) bool {
	j.stamp++
	fact := j.compare(atMost, form)
	if fact.op != constant {
		fact = j.decide(fact)
	}
	if fact.op == constant {
		return fact == j.yes
	}
	k, coefs, atoms := fact.args[0].linear()
	if x := atoms[0]; len(atoms) == 1 {
		x.span = x.span.Meet(solutions(coefs[0], k))
		return !x.span.Empty()
	}
	form = j.combine(zero, coefs, atoms)
	old, known := j.constants[form]
	if !known {
		first := j.turn[slices.MinFunc(atoms, func(x, y *expr) int { return j.turn[x] - j.turn[y] })]
		j.buckets[first], old = append(j.buckets[first], form), k
		j.waiting++
	}
	j.constants[form] = greatest(old, k)
	return true
}

// take solves the constraints in the bucket of a shadow's variable for it.
func (j *projection) take(s *shadow) {
	s.span = s.x.span
	for _, form := range j.buckets[j.turn[s.x]] {
		j.waiting--
		c := form.coefs[slices.Index(form.args, s.x)]
		end := j.plus(s.x, num.Div(minusOne, c, ""), j.affine(one, form, j.constants[form]))
		if c.Sign() < 0 {
			s.lower = append(s.lower, end)
		} else {
			s.upper = append(s.upper, end)
		}
	}
}

// within returns the values of a shadow's variable that those of the earlier ones leave.
func (a *algebra) within(s shadow) interval {
	r := s.span
	for _, lo := range s.lower {
		end, _ := a.evaluate(lo)
		r = r.Meet(from(end))
	}
	for _, hi := range s.upper {
		end, _ := a.evaluate(hi)
		r = r.Meet(upTo(end))
	}
	if s.x.whole {
		return r.Integers()
	}
	return r
}
