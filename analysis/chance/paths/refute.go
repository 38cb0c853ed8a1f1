package paths

import (
	"pvsgo/analysis/chance/region"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// A refuter is what the search has learnt about how to rule a way out.
type refuter struct {
	uncounted bool // some condition could not be counted
	inhabited int  // how many conditions in a row were counted and had points
}

// openStreak is how many such conditions it takes for the search to stop asking assert first.
// A count settles all that assert does, and where every way is open it has to be made anyway.
const openStreak = 256

// refutes reports whether cond is shown to fail on the path of c. Counting is quicker than the solver, so it comes
// first until it has once failed. From then on it is the last resort of a thorough question, or serves for lack of a solver.
func (s *search) refutes(c *sym.Context, cond value.Value, thorough bool) bool {
	if s.inhabited < openStreak {
		if verdict := c.Decide(cond); verdict == sym.False || verdict == sym.True && !thorough {
			s.inhabited = 0
			return verdict == sym.False
		}
	}
	if !s.uncounted {
		switch n := s.count(c, cond); {
		case isEmpty(n):
			s.inhabited = 0
			return true
		case n.Exact != nil || n.Infinite:
			s.inhabited++
			return false
		}
		s.refuter = refuter{uncounted: true}
		return s.refutes(c, cond, thorough)
	}
	if s.Solver != nil && s.Solver.Refutes(c, cond) {
		return true
	}
	return (thorough || s.Solver == nil || s.Solver.Err() != nil) && isEmpty(s.count(c, cond))
}

func (s *search) count(c *sym.Context, cond value.Value) region.Count {
	conds := conjuncts(cond)
	for _, fact := range c.Facts() {
		conds = append(conds, conjuncts(fact.Cond)...)
	}
	return s.space.Region(conds, nil).Count()
}

func isEmpty(n region.Count) bool { return n.Exact != nil && n.Exact.Sign() == 0 }
