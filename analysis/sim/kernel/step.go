package kernel

import (
	"fmt"

	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// The entries of a stepped run. Those for the invariants are followed by those for the columns, and then any sweeps.
const (
	initEntry      = 1 + iota // ()
	stepEntry                 // (stopped, state, inputs...): the state stays as it is where stopped holds
	admitsEntry               // (state, inputs...): whether the inputs are of their types
	untilEntry                // (state)
	invariantEntry            // (state)
)

type stepper struct {
	*run
	normaliser *normaliser
	state      view
	columns    []view
	shown      []value.Value // of the columns
	args       []value.Value
	undecided  string
	anchor     anchor
	sweeping   bool // no sweep has failed, so sweeps test the invariants
}

func (r *run) step() (report Report, err error) {
	s := &stepper{run: r, normaliser: newNormaliser(r.context), columns: make([]view, len(r.schema.Columns))}
	s.shown, s.sweeping = make([]value.Value, len(s.columns)), s.Swept
	// Each step is a run of the context, which then forgets what it has noted on the way.
	do := func(work func()) error {
		_, err := r.context.Run(func(*sym.Context) value.Value { work(); return value.True })
		return err
	}
	if err := do(func() { s.become(s.call(initEntry)) }); err != nil {
		return report, err
	}
	for report.End == "" {
		if s.moveAnchor(); s.sweeping && (s.Format == "" || s.longApart()) {
			if do(func() { report, s.sweeping = s.sweep() }) != nil {
				s.sweeping = false // stepping meets the same fault, and tells its step
			}
			continue
		}
		var refused error
		if err := do(func() { report, refused = s.advance() }); err != nil {
			return report, err
		} else if refused != nil {
			return report, refused
		}
	}
	if err := do(s.observe); err != nil {
		return report, err
	}
	report.Undecided = s.undecided
	return r.finish(report, s.normaliser, s.state.shown, s.shown)
}

func (s *stepper) call(entry int, args ...value.Value) value.Value {
	s.args = append(s.args[:0], args...) // so that args need not be on the heap
	if entry == stepEntry || entry == admitsEntry {
		s.args = append(s.args, s.inputs...)
	}
	return s.program.Entries[entry].Run(s.context, s.args)
}

func (s *stepper) become(state value.Value) { s.state = s.normaliser.next(state, s.state) }

func (s *stepper) observe() {
	for i := range s.columns {
		s.columns[i] = s.normaliser.next(s.call(invariantEntry+len(s.Invariants)+i, s.state.kept), s.columns[i])
		s.shown[i] = s.columns[i].shown
	}
}

func (s *stepper) recordIfDue() {
	if n := s.reached.Load(); s.due(n) {
		s.observe()
		s.record(n, s.shown)
	}
}

// advance records and tests the state, and then takes a step. Its report has no End unless the run is over.
func (s *stepper) advance() (Report, error) {
	c, n, state := s.context, s.reached.Load(), s.state.kept
	s.recordIfDue()
	for i, name := range s.Invariants {
		switch holds := c.Normal(s.call(invariantEntry+i, state)); {
		case holds.IsFalse():
			return s.violated(i), nil
		case !holds.IsTrue() && s.undecided == "":
			s.undecided = fmt.Sprintf("invariant %s is undecided at step %d, where it comes to %.500s", name, n, holds)
		}
	}
	stopped := c.Normal(s.call(untilEntry, state))
	switch {
	case stopped.IsTrue():
		return s.ended(EndUntil), nil
	case n == s.Steps:
		return s.ended(EndSteps), nil
	case s.stopping.Load():
		return s.ended(EndInterrupted), nil
	}
	if s.rows == nil {
		s.inventInputs(n + 1)
	} else if more, err := s.readInputs(); !more {
		return s.ended(EndInputs), err
	}
	if s.Constraints != "" {
		switch admitted := c.Normal(value.Or(stopped, s.call(admitsEntry, state))); {
		case admitted.IsFalse():
			return Report{}, s.rejected()
		case admitted.IsTrue():
		case s.rows == nil:
			c.Assume(admitted)
		case len(s.Invariants) > 0 && s.undecided == "":
			s.undecided = fmt.Sprintf("the invariants are undecided, as the inputs of step %d may not be of their types (%s)", n+1, s.Constraints)
		}
	}
	if s.longApart() {
		s.become(s.sweepTo(n+1, len(s.program.Entries)-1).Field(2))
	} else {
		s.become(s.call(stepEntry, stopped, state))
	}
	s.reached.Store(n + 1)
	return Report{}, nil
}

// inventInputs makes each input of step n an unknown, named as PVS names a Skolem constant.
func (s *stepper) inventInputs(n int64) {
	s.inputs = s.inputs[:0]
	for _, input := range s.schema.Inputs {
		s.inputs = append(s.inputs, value.Symbol(fmt.Sprintf("%s!%d", input.Name, n), input.Type))
	}
}
