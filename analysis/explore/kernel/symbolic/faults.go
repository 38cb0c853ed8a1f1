package symbolic

// A backward search knows only the states of the declared type, and only the steps that have
// a value. This file finds the states from which a run would leave those behind.

import (
	"pvsgo/runtime/fault"
	"pvsgo/runtime/logic"
	"pvsgo/runtime/value"
)

// Faulting returns the states in which an instance has no value or leaves the state's type. If the
// instance is absent, they are those in which the predicate has no value. The Fault is for Witness.
func (s *System) Faulting(instance value.Value, predicate Func) ([]State, *Fault, error) {
	f := &Fault{Cause: &fault.Error{Message: "a step or a property has no value"}, instance: instance, predicate: predicate, typed: true}
	states, err := turn(s, func() []State {
		d, p := s.validStates(), splitter{System: s}
		for _, x := range parametersOf(instance) {
			d.locals[x] = true
		}
		// One draft for each risk keeps the formulas to conjunctions, which cover each other best.
		for _, cond := range s.failures(f, instance, d.cells, d.conds) {
			e := d.clone()
			if e.assume(cond); s.feasible(e.clone()) {
				p.add(e)
			}
		}
		return p.states
	})
	return states, f, err
}

// failures lists the conditions under which what f is about goes wrong on these cells, with this action.
func (s *System) failures(f *Fault, action value.Value, cells, given []value.Value) (conds []value.Value) {
	var outcomes []outcome
	if f.predicate != nil {
		s.runner.test(f.predicate, given, s.whole(cells))
	} else {
		outcomes = s.step(action, cells, given)
	}
	for _, r := range s.runner.take() {
		conds = append(conds, r.cond)
	}
	for _, o := range outcomes {
		if f.typed {
			conds = append(conds, value.And(o.cond, value.Not(s.ofStateType(o.cells))))
		}
	}
	return conds
}

// ofStateType returns a condition under which the cells are sure to meet what a backward search assumes of every state.
func (s *System) ofStateType(cells []value.Value) value.Value {
	d, b, holds := s.validStates(), logic.Bindings{}, value.True
	for i, x := range s.symbols {
		if cells[i] == x {
			continue
		}
		b[x.Term()] = cells[i]
		if x.Type().Scalar() { // the step itself checks a number, as it enters its attribute
			continue
		}
		member, said := logic.Member(d.c, cells[i], x.Type())
		if !said {
			return value.False
		}
		holds = value.And(holds, member)
	}
	if valid := logic.Substitute(d.c, logic.All(d.conds...), b); !valid.IsAbsent() {
		return value.And(holds, valid)
	}
	return value.False
}

// StartsTyped reports whether each initial state is known to be of the state's type.
func (s *System) StartsTyped() (bool, error) {
	return turn(s, func() bool {
		if s.model.InitIsPredicate {
			return true
		}
		d := s.thaw(s.start())
		d.assume(value.Not(s.ofStateType(d.cells)))
		return !s.feasible(d)
	})
}
