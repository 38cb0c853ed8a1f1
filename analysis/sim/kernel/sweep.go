package kernel

// A sweep takes many steps of a symbolic run in one call, in which paths merge where they meet.
//
// To step a state whose program counter is a term runs every instruction that it may select, on
// terms that mix all paths, and so the state can double with each step. Once the paths have been
// apart for a while, each state of the trace is instead swept afresh from the anchor.

import (
	"slices"

	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// An anchor is the latest state in which all paths were at one place in the program.
type anchor struct {
	state value.Value
	steps int64
}

// maxStepsApart lets the two arms of a short branch meet again with no sweep.
const maxStepsApart = 2

func (s *stepper) longApart() bool { return s.reached.Load()-s.anchor.steps > maxStepsApart }

// moveAnchor makes the state the anchor, if it can be.
func (s *stepper) moveAnchor() {
	n, state := s.reached.Load(), s.state.kept
	apart := func(path []int) bool {
		counter := state
		for _, field := range path {
			counter = counter.Field(field)
		}
		return sym.Divides(counter)
	}
	if n == 0 || !slices.ContainsFunc(s.Counters, apart) {
		s.anchor = anchor{state, n}
	}
}

// sweepTo gives the fuel that is left, a Stop and state n. The first sweep entry tests the invariants, and the last does not.
func (s *stepper) sweepTo(n int64, entry int) value.Value {
	return s.call(entry, value.Int(n-s.anchor.steps), s.anchor.state)
}

// sweep records the state, and goes to the next that is due. Its report has no End unless the run is over.
// It stays where it is if an invariant may be false, as only stepping tells where.
func (s *stepper) sweep() (report Report, swept bool) {
	s.recordIfDue()
	if s.stopping.Load() {
		return s.ended(EndInterrupted), true
	}
	c, target := s.context, s.Steps
	if n := s.reached.Load(); s.Format != "" {
		target = n + min(s.Every-n%s.Every, s.Steps-n)
	}
	outcome := s.sweepTo(target, invariantEntry+len(s.Invariants)+len(s.columns))
	left, stop := outcome.Field(0), outcome.Field(1)
	if !c.Normal(value.Less(stop, value.Int(int64(StopInvariant)))).IsTrue() {
		return Report{}, false
	}
	arrived := c.Normal(value.Equal(stop, value.Int(int64(StopUntil)))).IsTrue()
	// The longest path gives the count: search for the least fuel that is not ruled out.
	least, most := int64(0), target-s.reached.Load()
	for arrived && least < most {
		if middle := most - (most-least)/2; c.Normal(value.LessEq(value.Int(middle), left)).IsTrue() {
			least = middle
		} else {
			most = middle - 1
		}
	}
	s.become(outcome.Field(2))
	s.reached.Store(target - least)
	switch {
	case arrived:
		report = s.ended(EndUntil)
	case target == s.Steps:
		report = s.ended(EndSteps)
	}
	return report, true
}
