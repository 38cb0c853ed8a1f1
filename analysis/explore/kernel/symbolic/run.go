package symbolic

// This file runs the model's own functions on cells that may be unknown.

import (
	"errors"
	"slices"

	"pvsgo/runtime/decide"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/logic"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

const (
	maxPaths = 1 << 20 // branches of one run
	unfold   = 3       // as in sym.Options
	deeper   = 9       // further unfoldings, for a witness that would rest on a folded call
)

// A risk is a condition under which a run has no value.
type risk struct {
	cause *fault.Error
	cond  value.Value
}

// A runner gathers the risks of its runs.
type runner struct {
	extra int // unfoldings beyond the usual; such a run is optional, so each halves the branches that it may take
	risks []risk
	bare  *sym.Context // for runs that assume nothing, which can share the values of definitions
}

func (r *runner) note(cause *fault.Error, cond value.Value, path []sym.Fact) {
	for _, fact := range slices.Backward(path) {
		cond = value.And(fact.Cond, cond)
	}
	if !cond.IsFalse() {
		r.risks = append(r.risks, risk{cause, cond})
	}
}

// take returns the risks so far, and forgets them.
func (r *runner) take() []risk {
	risks := r.risks
	r.risks = nil
	return risks
}

func anyRisk(risks []risk) value.Value {
	cond := value.False
	for _, r := range risks {
		cond = value.Or(cond, r.cond)
	}
	return cond
}

// context returns one for a run on these arguments, under these conditions.
func (r *runner) context(given, args []value.Value) *sym.Context {
	bare := len(given) == 0 && !slices.ContainsFunc(args, func(v value.Value) bool { return !v.Known() })
	if bare && r.bare != nil && r.bare.PathsTaken() == 0 {
		return r.bare
	}
	c := sym.New(sym.Options{
		Strategy: decide.Assert(), Unfold: unfold + r.extra, MaxPaths: maxPaths >> r.extra, Risked: r.note,
		Dropped: func(cause *fault.Error, path []sym.Fact) { r.note(cause, value.True, path) },
	})
	for _, cond := range given {
		c.Assume(cond)
	}
	if bare {
		r.bare = c
	}
	return c
}

// failed notes the error of a whole run, unless its paths have told of it.
func (r *runner) failed(err error, given []value.Value) {
	cause, _ := errors.AsType[*fault.Error](err)
	if cause != nil && !slices.ContainsFunc(r.risks, func(known risk) bool { return known.cause == cause }) {
		r.note(cause, logic.All(given...), nil)
	}
}

// test returns where a predicate holds, given some conditions. A nil one holds everywhere.
func (r *runner) test(predicate Func, given []value.Value, args ...value.Value) value.Value {
	if predicate == nil {
		return value.True
	}
	holds, err := r.context(given, args).Run(func(c *sym.Context) value.Value { return predicate(c, slices.Clone(args)) })
	if r.failed(err, given); err != nil || holds.IsAbsent() {
		return value.False
	}
	return holds
}

// enabled returns where an instance is an action whose precondition holds.
func (s *System) enabled(instance, state value.Value, given []value.Value) value.Value {
	valid := s.runner.test(s.model.ValidAction, given, instance)
	if valid.IsFalse() {
		return valid
	}
	return value.And(valid, s.runner.test(s.model.Pre, logic.Conjuncts(slices.Clone(given), valid), instance, state))
}

// An outcome is the cells that come of a run, under a condition.
type outcome struct {
	cond  value.Value
	cells []value.Value
}

// outcomes lists the paths of a function that gives a state. No cell of one is an IF.
func (s *System) outcomes(f Func, given []value.Value, args ...value.Value) (outcomes []outcome) {
	var results [][]value.Value
	paths, err := s.runner.context(given, args).Paths(func(c *sym.Context) value.Value {
		state := f(c, slices.Clone(args))
		if state.IsAbsent() {
			return state
		}
		cells := s.cellsOf(c, state)
		for i := range cells {
			for cells[i].Op() == value.OpIf {
				choice := cells[i].Term().Args()
				way, _ := c.Choose(choice[0])
				cells[i] = choice[2-way]
			}
		}
		if slices.Contains(cells, value.Absent) {
			return value.Absent
		}
		results = append(results, cells)
		return value.Int(int64(len(results) - 1))
	})
	s.runner.failed(err, given)
	for _, path := range paths {
		i, _ := path.Value.Int64()
		outcomes = append(outcomes, outcome{path.Cond, results[i]})
	}
	return outcomes
}

// step returns the outcomes of an instance where it is enabled.
func (s *System) step(instance value.Value, cells, given []value.Value) []outcome {
	value.Share(instance)
	state := s.whole(cells)
	enabled := s.enabled(instance, state, given)
	if enabled.IsFalse() {
		return nil
	}
	outcomes := s.outcomes(s.model.Post, logic.Conjuncts(slices.Clone(given), enabled), instance, state)
	for i := range outcomes {
		outcomes[i].cond = value.And(enabled, outcomes[i].cond)
	}
	return outcomes
}

// condition returns where the cells of d satisfy c.
func (s *System) condition(d *draft, c Condition) value.Value {
	state := s.whole(d.cells)
	switch {
	case c.Predicate != nil:
		return logic.Signed(s.runner.test(c.Predicate, d.conds, state), c.Want)
	case c.Deadlock:
		stuck := value.True
		for _, instance := range c.Instances {
			value.Share(instance)
			e := d.aside()
			e.assume(s.enabled(logic.Substitute(d.c, instance, e.renaming(parametersOf(instance))), state, d.conds))
			if stuck = value.And(stuck, value.Not(e.closed())); stuck.IsFalse() {
				break
			}
		}
		s.runner.take() // Post tells of these, with the instance
		return stuck
	}
	return value.True
}

// report ends the turn with a Fault if one of the risks so far may come true.
func (s *System) report(instance value.Value, predicate Func) {
	for _, r := range s.runner.take() {
		if !s.refuted(r.cond) {
			panic(refusal{&Fault{Cause: r.cause, instance: instance, predicate: predicate}})
		}
	}
}
