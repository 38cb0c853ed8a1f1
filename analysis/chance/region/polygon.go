package region

import (
	"math/rand/v2"

	"pvsgo/runtime/num"
	"pvsgo/runtime/value"
)

// polygon counts a bounded linear problem in two variables, whatever its coefficients. It cuts
// it into strips, in each of which the second variable lies between the same two lines.
func (s *solver) polygon(p problem) *plan {
	lower, upper, rest := bounds(p.rows(), 1)
	var strips []*plan
	for i, lo := range lower {
		for j, hi := range upper {
			s.spend(64)
			r, ok := p.box[0], true
			for _, c := range tightest(lower, upper, rest, i, j) {
				if c[0].Sign() != 0 {
					r = r.Meet(solutions(c[0], c.constant()))
				} else if c.constant().Sign() > 0 {
					ok = false
				}
			}
			if r = r.Integers(); ok && !r.Empty() {
				strips = append(strips, strip(p.vars, r, lo, hi))
			}
		}
	}
	return oneOf(strips...)
}

// strip is the plan of the points with the first variable in r, and the second from lo to hi.
func strip(vars []*expr, r interval, lo, hi row) *plan {
	negated := make(row, len(lo)).plus(minusOne, lo, 0)
	through := func(last num.Num) num.Num {
		columns := value.Between(r.Lo, last)
		return num.Add(columns.Size(), num.Add(floorSum(hi, columns), floorSum(negated, columns)))
	}
	count := through(r.Hi)
	return &plan{count: count, uniform: true, draw: func(random *rand.Rand) bool {
		vars[0].value = firstAbove(randomBelow(random, count), r, through)
		vars[1].value = spread(random, value.Between(lo.at(vars), hi.at(vars)).Integers(), true)
		return true
	}}
}

// floorSum adds up the floor of a line over the integers of r, by Euclid's algorithm on its slope.
func floorSum(line row, r interval) (total num.Num) {
	m := line.denominator()
	n, a := r.Size(), num.Mul(m, line[0])
	b := num.Add(num.Mul(m, line.constant()), num.Mul(a, r.Lo))
	for { // what is left is the sum of floor((a*i + b) / m) for i below n
		pairs := num.FloorDivInt(num.Mul(n, num.AddInt(n, -1)), 2)
		total = num.Add(total, num.Add(num.Mul(pairs, num.FloorDiv(a, m, "")), num.Mul(n, num.FloorDiv(b, m, ""))))
		a, b = num.Mod(a, m, ""), num.Mod(b, m, "")
		top := num.Add(num.Mul(a, n), b)
		if num.Less(top, m) {
			return total
		}
		n, b, m, a = num.FloorDiv(top, m, ""), num.Mod(top, m, ""), a, m
	}
}
