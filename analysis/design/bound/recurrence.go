package bound

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"pvsgo/translate/typed"
)

// A rank is a quantity that is not negative at any site, and falls at each.
type rank struct {
	size    poly
	divisor float64 // above 1 if each site divides the size by so much
	shared  bool    // the sites on a path divide the size among them, as subtrees do
	doubles bool    // the size is a limit less a counter, which each site doubles
}

// findRanks tries the measure, each size of a parameter, and each condition on the way to a site.
func findRanks(run *ledger, params *value, measure poly) (ranks []rank) {
	if len(run.sites) == 0 {
		return nil
	}
	try := func(size poly, declared, natural bool) {
		if r, ok := rankOf(run, size, declared, natural); ok {
			ranks = append(ranks, r)
		}
	}
	try(measure, true, true)
	own := binding{}.bind(params, params)
	for _, s := range slices.SortedFunc(maps.Keys(own), byAge) {
		if s.magnitude == nil {
			try(variable(s), false, true)
		}
	}
	for _, fact := range run.sites[0].facts {
		unguarded := func(s *site) bool {
			return !slices.ContainsFunc(s.facts, func(other poly) bool { return other.atMost(fact) })
		}
		subtree := func(s *symbol) bool { return s.limit != nil }
		if !slices.ContainsFunc(run.sites, unguarded) && !slices.ContainsFunc(fact.symbols(), subtree) {
			try(fact, false, false)
		}
	}
	return ranks
}

// rankOf tells how size falls. A declared size is the measure, and a natural one is not negative even in a base case.
func rankOf(run *ledger, size poly, declared, natural bool) (rank, bool) {
	sizes := size.symbols()
	if len(sizes) == 0 {
		return rank{}, false
	}
	r := rank{size: size, divisor: math.Inf(1), shared: natural, doubles: true}
	for _, s := range run.sites {
		next := s.at.above(size)
		falls := next.shift(1e-3).atMost(size)
		ratio := max(next.slope(sizes[0])/size.slope(sizes[0]), 0)
		// A constant on top of the quotient matters only at small sizes, where the measure still falls.
		slack, fixed := next.minus(size.scale(ratio)).number()
		if fixed && ratio > 0 && ratio < 1 && (declared || slack < 0) {
			r.divisor = min(r.divisor, 1/ratio)
		} else if r.divisor = 1; !falls {
			return rank{}, false
		}
		r.doubles = r.doubles && falls && doublesCounter(s, size)
	}
	for _, path := range run.paths {
		total := constant(1)
		for _, s := range path {
			total = total.plus(s.at.above(size))
		}
		r.shared = r.shared && (len(path) < 2 || total.atMost(size))
	}
	return r, true
}

// doublesCounter reports whether a site doubles the one counter that size subtracts, and keeps the rest.
func doublesCounter(s *site, size poly) bool {
	counters := 0
	for _, x := range size.symbols() {
		next := s.at[x]
		switch {
		case next == nil:
		case size.slope(x) < 0 && x.magnitude == nil && variable(x).scale(2).atMost(next.lo):
			counters++
		case size.slope(x) < 0 || !next.hi.equals(variable(x)):
			return false
		}
	}
	return counters == 1
}

// solve gives the summary a cost for each rank that yields one.
func (a *analyzer) solve(d *typed.Decl, s *summary, run *ledger, measure poly) {
	if len(run.sites) == 0 {
		s.costs = []poly{run.steps}
		return
	}
	reason := "no measure or argument of " + a.shown(d) + " is seen to fall by a constant, or to be divided, at every recursive call"
	for _, r := range findRanks(run, s.params, measure) {
		peaks := &peaks{run: run, depth: r.size.growth(), known: map[*symbol]poly{}}
		if r.divisor > 1 || r.doubles {
			peaks.depth = r.size.raised(Order{Logs: 1})
		}
		if cost := r.cost(run, peaks); cost != nil {
			s.costs = append(s.costs, cost)
		} else if peaks.unbounded != nil {
			reason = fmt.Sprintf("the cost of %s depends on %s, whose growth from call to call has no simple bound", a.shown(d), peaks.unbounded.name)
		}
	}
	if len(s.costs) == 0 {
		s.obstacle = &Obstacle{run.sites[0].pos, reason}
	}
	s.reached = branchesForever(d, run)
}

// cost bounds the steps of the whole recursion, or is nil.
func (r rank) cost(run *ledger, peaks *peaks) poly {
	calls := 0
	for _, path := range run.paths {
		calls = max(calls, len(path))
	}
	repeated := slices.ContainsFunc(run.sites, func(s *site) bool { return s.repeated })
	var count poly
	switch {
	case repeated:
		// The rounds may depend on any size, so the bound is exponential in all that the body uses.
		return r.size.plus(run.steps.compose(peaks.of)).raised(Order{Exponential: true})
	case r.divisor > 1:
		return r.master(run.steps, math.Log(float64(calls))/math.Log(r.divisor), peaks)
	case calls == 1:
		count = peaks.depth
	case r.shared:
		count = r.size.growth()
	case r.doubles:
		count = r.size.raised(Order{Power: math.Log2(float64(calls))})
	default:
		count = r.size.raised(Order{Exponential: true})
	}
	return count.times(run.steps.compose(peaks.of)).growth()
}

// master applies the master theorem to each term of the work. The recursion has size^critical leaves.
func (r rank) master(work poly, critical float64, peaks *peaks) poly {
	if whole := math.Round(critical); math.Abs(critical-whole) < tolerance {
		critical = whole
	}
	var divided *symbol
	if sizes := r.size.symbols(); len(sizes) == 1 && sizes[0].magnitude == nil && r.size.slope(sizes[0]) > 0 {
		divided = sizes[0]
	}
	total := poly{}
	for _, t := range work {
		own, others := t.factors[divided], maps.Clone(t.factors)
		delete(others, divided)
		if !own.Exponential && own.Power == critical {
			own.Logs++
		} else if !own.Exponential && own.Power < critical {
			own = Order{Power: critical}
		}
		total = total.plus(r.size.raised(own).times(poly{}.with(term{1, others}).compose(peaks.of)))
	}
	return total.growth()
}

// peaks bounds the sizes that parameters reach anywhere in a recursion, by those of its first call.
type peaks struct {
	run       *ledger
	depth     poly
	known     map[*symbol]poly // nil while one is being found, so that a cycle has no bound
	unbounded *symbol
}

func (p *peaks) of(size *symbol) poly {
	if peak, seen := p.known[size]; seen {
		return peak
	}
	p.known[size] = nil
	peak := variable(size)
	for _, s := range p.run.sites {
		next := s.at.upper(size)
		if slices.Contains(next.loose().symbols(), size) {
			if gain := next.minus(variable(size)).loose(); !gain.equals(poly{}) {
				peak = peak.plus(p.depth.times(gain.compose(p.of)))
			}
		} else {
			peak = peak.plus(next.loose().compose(p.of))
		}
	}
	if p.known[size] = peak; peak == nil && p.unbounded == nil {
		p.unbounded = size
	}
	return peak
}

// branchesForever finds two sites that are both reached at every large value of one
// size, and lower it only by a constant. The calls then grow exponentially with it.
func branchesForever(d *typed.Decl, run *ledger) *Obstacle {
	certain := map[*symbol]int{}
	for _, s := range run.sites {
		if s.doubtful || len(s.large) == 0 {
			continue
		}
		size := s.large[0]
		next := s.at[size]
		if next == nil || !size.endless || !next.exact() || slices.ContainsFunc(s.large, func(x *symbol) bool { return x != size }) {
			continue
		}
		if fall, fixed := variable(size).minus(next.hi).number(); fixed && fall > 0 {
			if certain[size]++; certain[size] == 2 {
				return &Obstacle{s.pos, fmt.Sprintf("%s calls itself more than once, while %s falls only by a constant", d.Name, size.name)}
			}
		}
	}
	return nil
}
