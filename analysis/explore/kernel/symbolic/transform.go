package symbolic

import (
	"slices"
	"strings"

	"pvsgo/runtime/logic"
	"pvsgo/runtime/value"
)

// start returns the formula of the initial states, over all cells.
func (s *System) start() *formula {
	if s.initial == nil {
		s.initial = s.numbered(s.startDraft())
	}
	return s.initial
}

func (s *System) startDraft() *draft {
	d := s.newDraft()
	s.runner.take()
	if s.model.InitIsPredicate {
		// Subtypes come second, as their recursion ends on a list to which init has given a shape.
		d.assume(s.runner.test(s.model.Init, nil, s.whole(d.cells)))
		s.avoidRisks(d)
		d.simplify()
		d.assume(s.runner.test(s.model.ValidState, d.conds, s.whole(d.cells)))
	} else {
		d.become(s.merged(s.model.Init, nil))
	}
	s.avoidRisks(d)
	d.simplify()
	return d
}

// MayStart reports whether some state may be initial. It fails if the axioms are found contradictory.
func (s *System) MayStart() (bool, error) {
	return turn(s, func() bool {
		if s.solver != nil && len(s.model.Axioms) > 0 {
			s.ask()
			s.solver.Refutes(s.plain, value.True) // only for the fault that it may raise
		}
		return s.feasible(s.thaw(s.start()))
	})
}

// avoidRisks leaves out of d what has no value. It raises a fault that is certain.
func (s *System) avoidRisks(d *draft) {
	for _, r := range s.runner.take() {
		if r.cond.IsTrue() {
			panic(r.cause)
		}
		d.assume(value.Not(r.cond))
	}
}

// merged returns the cells of the state that f gives, with its paths merged.
func (s *System) merged(f Func, given []value.Value, args ...value.Value) []value.Value {
	outcomes := s.outcomes(f, given, args...)
	if len(outcomes) == 0 {
		return s.symbols // a risk says why
	}
	cells := outcomes[0].cells
	for _, o := range outcomes[1:] {
		for i := range cells {
			cells[i] = value.If(o.cond, o.cells[i], cells[i])
		}
	}
	return cells
}

// Initial returns the initial states.
func (s *System) Initial() ([]State, error) {
	return turn(s, func() []State {
		p := splitter{System: s}
		p.add(s.thaw(s.start()))
		return p.states
	})
}

// Post returns the feasible outcomes of an instance: its strongest postcondition.
func (s *System) Post(from State, instance value.Value) ([]State, error) {
	return turn(s, func() []State { return s.post(from, instance, true) })
}

// post reports a fault if it is wary, and otherwise leaves out what has no value.
func (s *System) post(from State, instance value.Value, wary bool) []State {
	d, p := s.open(from), splitter{System: s}
	s.runner.take()
	outcomes := s.step(instance, d.cells, d.conds)
	if wary {
		s.report(instance, nil)
	}
	d.assume(value.Not(anyRisk(s.runner.take())))
	for _, x := range parametersOf(instance) {
		d.locals[x] = true
	}
	for _, o := range outcomes {
		e := d.clone()
		e.assume(o.cond)
		e.become(o.cells)
		p.add(e)
	}
	return p.states
}

// Meets reports whether some member of a state may satisfy the condition.
func (s *System) Meets(at State, c Condition) (bool, error) {
	return turn(s, func() bool {
		d := s.open(at)
		s.runner.take()
		cond := s.condition(d, c)
		s.report(value.Absent, c.Predicate)
		d.assume(cond)
		return s.feasible(d)
	})
}

func (s *System) feasible(d *draft) bool {
	d.simplify()
	d.sort()
	return !s.refuted(logic.All(d.conds...))
}

// validStates returns the draft of all states that the subtypes allow. What rests on a folded call
// is left out: substitution would not unfold it, and no state that is reached breaks a subtype.
func (s *System) validStates() *draft {
	d := s.newDraft()
	d.assume(s.runner.test(s.model.ValidState, nil, s.whole(d.cells)))
	d.conds = slices.DeleteFunc(d.conds, func(cond value.Value) bool { return len(logic.TermsIn(value.OpCall, cond)) > 0 })
	s.runner.take()
	return d
}

// Satisfying returns all the states that satisfy the condition, where a backward search starts.
func (s *System) Satisfying(c Condition) ([]State, error) {
	return turn(s, func() []State {
		d, p := s.validStates(), splitter{System: s}
		d.assume(s.condition(d, c))
		d.assume(value.Not(anyRisk(s.runner.take())))
		p.add(d)
		return p.states
	})
}

// relation returns the outcomes of an instance from any state, concrete cells being unknown too.
// So predecessors are solved for, and only a concrete cell that the step leaves open is enumerated.
func (s *System) relation(instance value.Value) []outcome {
	outcomes, known := s.relations[instance]
	if !known {
		valid := s.validStates().conds
		outcomes = s.step(instance, s.symbols, valid)
		defined := value.And(logic.All(valid...), value.Not(anyRisk(s.runner.take())))
		for i := range outcomes {
			outcomes[i].cond = value.And(defined, outcomes[i].cond)
		}
		s.relations[instance] = outcomes
	}
	return outcomes
}

// Pre returns the states from which an instance can lead into a state. It serves concrete instances too.
func (s *System) Pre(to State, instance value.Value) ([]State, error) {
	return turn(s, func() []State {
		target, p := s.open(to).frozen(), splitter{System: s}
		for _, o := range s.relation(instance) {
			if clash(o.cells, target.cells) {
				continue
			}
			d := s.newDraft()
			for _, x := range parametersOf(instance) {
				d.locals[x] = true
			}
			d.require(target, o.cells)
			d.assume(o.cond)
			p.add(d)
		}
		return p.states
	})
}

// MeetsInit reports whether some member of a state may be initial.
func (s *System) MeetsInit(at State) (bool, error) {
	return turn(s, func() bool {
		d, target := s.thaw(s.start()), s.open(at).frozen()
		if clash(d.cells, target.cells) {
			return false
		}
		d.require(target, d.cells)
		return s.feasible(d)
	})
}

// Text returns a state as a PVS predicate on s.
func (s *System) Text(at State) string {
	text, err := turn(s, func() string {
		f := s.open(at).frozen()
		var conds []value.Value
		for i, x := range s.symbols {
			conds = logic.Conjuncts(conds, value.Equal(x, f.cells[i]))
		}
		conds = append(conds, f.conds...)
		slices.SortStableFunc(conds, func(a, b value.Value) int { return s.firstCell(a) - s.firstCell(b) })
		return logic.Quantify(s.plain, f.locals, logic.All(conds...)).String()
	})
	if err != nil {
		return "% " + err.Error()
	}
	return text
}

// firstCell orders conditions as the state's type orders what they are about.
func (s *System) firstCell(cond value.Value) int {
	first := len(s.symbols)
	for _, x := range logic.SymbolsIn(cond) {
		if i, ok := s.cellOf[x]; ok {
			first = min(first, i)
		}
	}
	return first
}

// Transform returns, as a PVS predicate on s, the image or pre-image of a predicate under
// the instances of one protocol. A nil predicate is TRUE. It treats every attribute as symbolic.
func (s *System) Transform(predicate Func, instances []value.Value, backward bool) (string, error) {
	m := s.model
	m.Attributes = slices.Clone(m.Attributes)
	for i := range m.Attributes {
		m.Attributes[i].Symbolic = true
	}
	s = New(s.watched, m)
	defer s.Close()
	sources, err := s.Satisfying(Condition{Predicate: predicate, Want: true})
	if err != nil {
		return "", err
	}
	var kept []Formula
	var cases []string
	for _, source := range sources {
		for _, instance := range instances {
			var results []State
			if backward {
				results, err = s.Pre(source, instance)
			} else {
				results, err = turn(s, func() []State { return s.post(source, instance, false) })
			}
			if err != nil {
				return "", err
			}
			for _, at := range results {
				if !s.Covered(at.Formula, kept) {
					kept, cases = append(kept, at.Formula), append(cases, s.Text(at))
				}
			}
		}
	}
	switch len(cases) {
	case 0:
		return "FALSE", nil
	case 1:
		return cases[0], nil
	}
	return "(" + strings.Join(cases, ")\nOR (") + ")", nil
}
