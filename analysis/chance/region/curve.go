package region

// What is not linear is cut up until it is, or until few enough points are left to try them all.

import (
	"math/rand/v2"
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/value"
)

// bitwise takes the top bit out of an AND of two bounded naturals, or returns nil.
func (s *solver) bitwise(p problem, and *expr) *plan {
	p.load()
	s.stamp++
	x, y := and.args[0], and.args[1]
	r := s.spanOf(x).Hull(s.spanOf(y))
	if !x.whole || !y.whole || !r.NonNegative() || !r.HasHi || r.Hi.Sign() == 0 {
		return nil
	}
	top := num.Power(num.Int(2), num.Int(int64(r.Hi.Big().BitLen()-1)), "")
	xTop, yTop := s.divide(x, top), s.divide(y, top)
	low := s.no
	if !num.EqualInt(top, 1) {
		xLow, yLow := s.variable(true), s.variable(true)
		lower := value.Between(zero, num.AddInt(top, -1))
		p = p.extended(xLow, lower).extended(yLow, lower).
			given(s.equal(x, s.plus(xLow, top, xTop)), s.equal(y, s.plus(yLow, top, yTop)))
		low = s.apply(bitAnd, xLow, yLow)
	}
	both := s.and(s.lessEq(s.yes, xTop), s.lessEq(s.yes, yTop))
	return s.solve(s.replaced(p, map[*expr]*expr{and: s.plus(low, top, both)}))
}

// fewValues is the size of a range that is quicker to go through than to reason about.
const fewValues = 256

// bisectCurve halves a variable of a term that is not linear: one with few values, or else the
// one whose range is widest for its magnitude, which leaves the least in doubt about a product.
func (s *solver) bisectCurve(p problem, curved []*expr) *plan {
	var best *expr
	var bestScore num.Num
	endless := false
	if at := slices.IndexFunc(curved, func(e *expr) bool { return e.op == ratio }); at >= 0 {
		curved = curved[at].args[1:] // once the divisor is known, the dividend may have any range
	}
	s.visit(curved, func(x *expr) {
		if x.op != variable {
			return
		}
		r := p.box[p.index(x)]
		if !x.whole || !r.Bounded() {
			endless = true
			return
		}
		score := num.Neg(r.Size())
		if !num.LessInt(r.Size(), fewValues) {
			magnitude := greatest(zero, greatest(r.Lo, num.Neg(r.Hi)))
			score = num.Sub(num.FloorDiv(num.MulInt(num.AddInt(magnitude, 1), -1<<20), r.Size(), ""), num.Int(fewValues))
		}
		if best == nil || num.Less(bestScore, score) {
			best, bestScore = x, score
		}
	})
	if best == nil || endless && !num.LessInt(p.box[p.index(best)].Size(), fewValues) {
		return s.guess(p)
	}
	return s.bisect(p, best)
}

// fewPoints returns how large a box is quicker to go through than to cut up. Intervals say little
// about a division or a power, so with one of those it is larger.
func fewPoints(curved []*expr) int64 {
	switch {
	case len(curved) == 0:
		return 0
	case slices.ContainsFunc(curved, func(e *expr) bool { return e.op != product && e.op != bitAnd }):
		return 1 << 16
	}
	return 64
}

// listed tries every point of p's box, or returns nil if it has more than most.
func (s *solver) listed(p problem, most int64) *plan {
	if !p.finite() || num.GreaterInt(p.volume(), most) {
		return nil
	}
	visit := func(point int64) {
		for i, x := range p.vars {
			size := p.box[i].Size().Int64()
			x.value, point = num.AddInt(p.box[i].Lo, point%size), point/size
		}
	}
	var points []int32
	for point := range p.volume().Int64() {
		s.steps++
		if visit(point); s.satisfied(p.facts) {
			points = append(points, int32(point))
		}
	}
	if len(points) == 0 {
		return impossible
	}
	return &plan{count: num.Int(int64(len(points))), uniform: true, draw: func(random *rand.Rand) bool {
		visit(int64(points[random.IntN(len(points))]))
		return true
	}}
}
