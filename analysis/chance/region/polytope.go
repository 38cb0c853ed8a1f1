package region

// A polytope is counted by summing out one variable after another, in time that does not depend on
// their ranges. The weight of a point is how many values the variables already summed out have
// there. It is a polynomial once it is settled which of their bounds are the tightest; each way
// to settle that is a cell. A variable can be summed out only if its coefficients are 1 or -1.

import (
	"math/rand/v2"
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/value"
)

// A row is a linear form, with its constant last. As a constraint it says that the form is at most 0.
type row []num.Num

func (r row) coefs() []num.Num  { return r[:len(r)-1] }
func (r row) constant() num.Num { return r[len(r)-1] }

func (r row) denominator() num.Num { return num.Denominator(num.GCD(r...)) }

// plus returns r + c*other + k.
func (r row) plus(c num.Num, other row, k int64) row {
	result := make(row, len(r))
	for i := range r {
		result[i] = num.Add(r[i], num.Mul(c, other[i]))
	}
	result[len(r)-1] = num.AddInt(result.constant(), k)
	return result
}

func (r row) at(vars []*expr) num.Num {
	total := r.constant()
	for i, x := range vars {
		if r[i].Sign() != 0 {
			total = num.Add(total, num.Mul(r[i], x.value))
		}
	}
	return total
}

// rows returns the bounds of p, and its linear comparisons with their ends included.
func (p problem) rows() (rows []row) {
	n := len(p.vars)
	for i, r := range p.box {
		lo, hi := make(row, n+1), make(row, n+1)
		lo[i], lo[n], hi[i], hi[n] = minusOne, r.Lo, one, num.Neg(r.Hi)
		if r.HasLo {
			rows = append(rows, lo)
		}
		if r.HasHi {
			rows = append(rows, hi)
		}
	}
	for _, fact := range p.facts {
		if fact.op.compares() && fact.args[0].straight() {
			k, coefs, atoms := fact.args[0].linear()
			r := make(row, n+1)
			for i, x := range atoms {
				r[p.index(x)] = coefs[i]
			}
			r[n] = k
			if rows = append(rows, r); fact.op == isZero {
				rows = append(rows, make(row, n+1).plus(minusOne, r, 0))
			}
		}
	}
	return rows
}

// tidy returns constraints that say the same, without those that plainly follow from others.
// It fails if they plainly have no solution.
func tidy(rows []row, vars []*expr) (kept []row, ok bool) {
	box := make([]interval, len(vars))
	lone := func(r row) int { // the only variable of r, or -1
		at := slices.IndexFunc(r.coefs(), nonZero)
		if slices.ContainsFunc(r.coefs()[at+1:], nonZero) {
			return -1
		}
		return at
	}
	for _, r := range rows {
		unit := num.GCD(r.coefs()...)
		if unit.Sign() == 0 {
			if r.constant().Sign() > 0 {
				return nil, false
			}
			continue
		}
		r = make(row, len(r)).plus(num.Div(one, unit, ""), r, 0)
		whole := true
		for i, x := range vars {
			whole = whole && (x.whole || r[i].Sign() == 0)
		}
		if whole {
			r[len(vars)] = num.Ceiling(r.constant())
		}
		if x := lone(r); x >= 0 {
			box[x] = box[x].Meet(solutions(r[x], r.constant()))
		}
		if at := slices.IndexFunc(kept, func(k row) bool { return slices.EqualFunc(k.coefs(), r.coefs(), num.Equal) }); at < 0 {
			kept = append(kept, r)
		} else if num.Less(kept[at].constant(), r.constant()) {
			kept[at] = r
		}
	}
	ok = !slices.ContainsFunc(box, interval.Empty)
	kept = slices.DeleteFunc(kept, func(r row) bool {
		span := value.Only(r.constant())
		for i, c := range r.coefs() {
			span = span.Plus(box[i].Scaled(c))
		}
		ok = ok && !(span.HasLo && span.Lo.Sign() > 0)
		return span.HasHi && span.Hi.Sign() <= 0 && lone(r) < 0
	})
	return kept, ok
}

func nonZero(x num.Num) bool { return x.Sign() != 0 }

// bounds sorts constraints into the forms that bound variable x from below and from above, and those without x.
func bounds(rows []row, x int) (lower, upper, rest []row) {
	for _, r := range rows {
		if r[x].Sign() == 0 {
			rest = append(rest, r)
			continue
		}
		end := make(row, len(r)).plus(num.Div(minusOne, r[x], ""), r, 0)
		if end[x] = zero; r[x].Sign() < 0 {
			lower = append(lower, end)
		} else {
			upper = append(upper, end)
		}
	}
	return lower, upper, rest
}

// tightest returns rest and the constraints, on integers, under which lower[i] and upper[j]
// are the tightest bounds and in order. A tie goes to the first.
func tightest(lower, upper, rest []row, i, j int) []row {
	rows := append(slices.Clone(rest), lower[i].plus(minusOne, upper[j], 0))
	add := func(r row, strict bool) {
		r[len(r)-1] = num.Add(r.constant(), num.Div(num.Int(num.Bit(strict)), r.denominator(), ""))
		rows = append(rows, r)
	}
	for k, other := range lower {
		add(other.plus(minusOne, lower[i], 0), k < i)
	}
	for k, other := range upper {
		add(upper[j].plus(minusOne, other, 0), k < j)
	}
	return rows
}

// polyhedron solves a problem whose facts are linear inequalities.
func (s *solver) polyhedron(p problem) *plan {
	narrowest := 0
	for i, x := range p.vars {
		if !x.whole {
			return s.guess(p)
		}
		if narrower(p.box[i], p.box[narrowest]) {
			narrowest = i
		}
	}
	if len(p.vars) > 3 {
		if found := s.asTree(p); found != nil {
			return found
		}
		if found := s.atJoint(p); found != nil {
			return found
		}
	}
	fewerThan := func(n num.Num) bool { return p.box[narrowest].Bounded() && num.Less(p.box[narrowest].Size(), n) }
	switch {
	case len(p.vars) > 3 && fewerThan(num.Int(16)) && p.finite(): // what is left repeats, and is remembered
		return s.bisect(p, p.vars[narrowest])
	case len(p.vars) > maxDimension:
		return s.guess(p)
	}
	t := summation{solver: s, vars: p.vars}
	switch {
	case t.sum(p.rows(), polynomial{{}: one}, nil):
	case t.obstacle == nil:
		return s.guess(p)
	case len(p.vars) == 2 && p.finite() && num.GreaterInt(t.modulus, 4):
		t.cells = []*plan{s.polygon(p)}
	case fewerThan(num.MulInt(t.modulus, 2)):
		return s.bisect(p, p.vars[narrowest])
	default:
		return s.residues(p, t.obstacle, t.modulus)
	}
	found := *oneOf(t.cells...)
	if p.finite() && num.Less(p.volume(), num.MulInt(found.count, 12)) { // then trial is the quicker
		found.draw = s.rejection(p)
	}
	return &found
}

type summation struct {
	*solver
	vars  []*expr
	cells []*plan
	// When a sum fails for its coefficients, it would help to know obstacle modulo modulus.
	obstacle *expr
	modulus  num.Num
}

// A layer is a variable that has been summed out, between bounds in the later ones.
type layer struct {
	x          int
	lo, hi     row
	runningSum []polynomial // of the weight
	laidOut    [][]monomial // the same, once drawn from
}

// sum adds the cells of rows. It fails if they are unbounded or their coefficients are in the way.
func (t *summation) sum(rows []row, weight polynomial, layers []*layer) bool {
	t.spend(len(rows) * (len(t.vars) + 4))
	rows, ok := tidy(rows, t.vars)
	if !ok {
		return true
	}
	if len(layers) == len(t.vars) {
		t.cells = append(t.cells, &plan{count: weight[exponents{}], uniform: true, draw: func(random *rand.Rand) bool {
			for _, l := range slices.Backward(layers) {
				l.draw(t.vars, random)
			}
			return true
		}})
		return true
	}
	x := t.next(rows, layers)
	if x < 0 {
		return false
	}
	lower, upper, rest := bounds(rows, x)
	runningSum := weight.runningSum(x)
	for i, lo := range lower {
		for j, hi := range upper {
			cell, ok := tidy(tightest(lower, upper, rest, i, j), t.vars)
			if !ok {
				continue
			}
			inner := t.compose(runningSum, hi)
			for e, c := range t.compose(runningSum, lo.plus(zero, lo, -1)) {
				inner.accumulate(e, num.Neg(c))
			}
			if !t.sum(cell, inner, append(slices.Clip(layers), &layer{x: x, lo: lo, hi: hi, runningSum: runningSum})) {
				return false
			}
		}
	}
	return true
}

// next returns the variable to sum out that makes the fewest cells, or -1.
func (t *summation) next(rows []row, layers []*layer) int {
	best, fewest, cheapest := -1, 0, zero
	for x := range t.vars {
		if slices.ContainsFunc(layers, func(l *layer) bool { return l.x == x }) {
			continue
		}
		var sides [3]int
		var obstacle *expr
		var modulus num.Num
		cost := one
		for _, r := range rows {
			sides[r[x].Sign()+1]++
			for y, c := range r.coefs() {
				if num.GreaterInt(num.Abs(r[x]), 1) && num.Mod(c, r[x], "").Sign() != 0 {
					obstacle, modulus = t.vars[y], num.Denominator(num.Div(c, r[x], ""))
					cost = num.Mul(cost, modulus)
				}
			}
		}
		switch cells := sides[0] * sides[2]; {
		case cells == 0:
			t.obstacle = nil
			return -1
		case obstacle == nil && (best < 0 || cells < fewest):
			best, fewest = x, cells
		case obstacle != nil && (cheapest.Sign() == 0 || num.Less(cost, cheapest)):
			t.obstacle, t.modulus, cheapest = obstacle, modulus, cost
		}
	}
	return best
}

// draw gives the layer's variable a value, in proportion to its weight.
func (l *layer) draw(vars []*expr, random *rand.Rand) {
	lo, hi := l.lo.at(vars), l.hi.at(vars)
	if len(l.runningSum) <= 2 {
		vars[l.x].value = spread(random, value.Between(lo, hi), true)
		return
	}
	if l.laidOut == nil {
		l.laidOut = layOut(l.runningSum, vars)
	}
	coefs := make([]num.Num, 0, 8)
	for _, monomials := range l.laidOut {
		coefs = append(coefs, sumOf(monomials))
	}
	start := horner(coefs, num.AddInt(lo, -1))
	rank := num.Add(start, randomBelow(random, num.Sub(horner(coefs, hi), start)))
	vars[l.x].value = firstAbove(rank, value.Between(lo, hi), func(x num.Num) num.Num { return horner(coefs, x) })
}

// firstAbove returns the least x in r at which a running total exceeds rank.
func firstAbove(rank num.Num, r interval, total func(x num.Num) num.Num) num.Num {
	for num.Less(r.Lo, r.Hi) {
		if middle := num.FloorDivInt(num.Add(r.Lo, r.Hi), 2); num.Less(rank, total(middle)) {
			r.Hi = middle
		} else {
			r.Lo = num.AddInt(middle, 1)
		}
	}
	return r.Lo
}
