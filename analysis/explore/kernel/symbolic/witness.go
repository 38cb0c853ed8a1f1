package symbolic

import (
	"errors"
	"slices"

	"pvsgo/runtime/decide"
	"pvsgo/runtime/logic"
	"pvsgo/runtime/sample"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

var errNoWitness = errors.New("the solver found no concrete values for the trace")

// Witness gives values to a path that starts in an initial state and ends in the condition.
// The path runs forward, whichever way it was found, and has one state more than instances.
// An end that is the zero Condition asks for nothing.
func (s *System) Witness(states []State, instances []value.Value, end Condition) (*Witness, error) {
	folded := false
	attempt := func(d *draft) *Witness {
		d.require(s.open(states[0]).frozen(), d.cells)
		d.simplify()
		initial := slices.Clone(d.cells)
		var actions []value.Value
		take := func(instance value.Value) value.Value {
			actions = append(actions, logic.Substitute(d.c, instance, d.renaming(parametersOf(instance))))
			value.Share(actions[len(actions)-1])
			return actions[len(actions)-1]
		}
		s.runner.take()
		for i, instance := range instances {
			s.follow(d, take(instance), s.open(states[i+1]).cells)
		}
		if f := end.Faults; f == nil {
			d.assume(s.condition(d, end))
		} else {
			action, fails := value.Absent, value.False
			if f.predicate == nil {
				action = take(f.instance)
			}
			for _, cond := range s.failures(f, action, d.cells, nil) {
				fails = value.Or(fails, cond)
			}
			d.assume(fails)
		}
		folded = len(logic.TermsIn(value.OpCall, logic.All(d.conds...))) > 0
		return s.solveFor(d, initial, actions)
	}
	w, err := turn(s, func() *Witness { return attempt(s.thaw(s.start())) })
	if !folded {
		return w, err
	}
	// The solver gives a folded call any value that suits it, which replay may not bear out.
	better, failure := turn(s, func() *Witness {
		defer func(usual runner) { s.runner = usual }(s.runner)
		s.runner = runner{extra: deeper}
		return attempt(s.startDraft())
	})
	if failure != nil {
		return w, err
	}
	return better, nil
}

// follow takes d through an action, to cells that have the known values of the target.
// It eliminates nothing, so the conditions stay about the initial state and the parameters.
func (s *System) follow(d *draft, action value.Value, target []value.Value) {
	var cells []value.Value
	reached := value.False
	for _, o := range s.step(action, d.cells, nil) {
		if clash(o.cells, target) {
			continue
		}
		for i, v := range target {
			if v.Known() {
				o.cond, o.cells[i] = value.And(o.cond, logic.Equate(d.c, o.cells[i], v)), v
			}
		}
		for i := range cells {
			o.cells[i] = value.If(o.cond, o.cells[i], cells[i])
		}
		cells, reached = o.cells, value.Or(reached, o.cond)
	}
	if cells == nil {
		panic(refusal{errNoWitness})
	}
	d.cells = cells
	d.assume(reached, value.Not(anyRisk(s.runner.take())))
}

// solveFor gives values to the unknowns in the initial cells and the actions, and to the constants.
func (s *System) solveFor(d *draft, initial, actions []value.Value) *Witness {
	cond := logic.All(d.conds...)
	if cond.IsFalse() {
		panic(refusal{errNoWitness})
	}
	unknowns := logic.SymbolsIn(slices.Concat(s.model.Constants, initial, actions, d.conds)...)
	cond = value.And(cond, instancesAt(d.c, d.conds, unknowns))
	w, values := &Witness{}, logic.Bindings{}
	if len(unknowns) > 0 {
		s.ask()
		for _, x := range unknowns {
			s.solver.Introduce(s.plain, x.Term().Expanded())
		}
		model := s.solver.Satisfy(s.plain, cond)
		if model == nil {
			panic(refusal{errNoWitness})
		}
		for _, axiom := range s.plain.Axioms() {
			cond = value.And(cond, axiom.Cond)
		}
		reader := sample.NewReader(model, cond)
		reader.Small = true
		for _, x := range unknowns {
			reader.Next()
			found := reader.Read(x.Type(), x.Term().Expanded())
			if found == nil {
				panic(refusal{errNoWitness})
			}
			v := w.maker.Value(found)
			value.Share(v)
			if values[x.Term()] = v; !d.locals[x] && !d.isCell(x) {
				w.Constants = append(w.Constants, Constant{x.Term().Expanded(), v})
			}
		}
	}
	c := w.Context()
	w.Initial, w.Actions = s.whole(logic.SubstituteAll(c, initial, values)), logic.SubstituteAll(c, actions, values)
	return w
}

// maxInstances bounds those of one universal condition.
const maxInstances = 256

// instancesAt returns what the conditions that are universal over uninterpreted types say of some unknowns.
// A model obeys a quantifier only at its instances, and nothing else may call for these.
func instancesAt(c *sym.Context, conds, unknowns []value.Value) value.Value {
	result := value.True
	for _, cond := range conds {
		atom, holds := logic.Literal(cond)
		if op := atom.Op(); !(op == value.OpForall && holds || op == value.OpExists && !holds) {
			continue
		}
		args, b, made := atom.Term().Args(), logic.Bindings{}, 0
		var bind func(rest []value.Value)
		bind = func(rest []value.Value) {
			if len(rest) == 1 { // the body
				made++
				if instance := logic.Substitute(c, rest[0], b); !instance.IsAbsent() {
					result = value.And(result, logic.Signed(instance, holds))
				}
				return
			}
			for _, x := range unknowns {
				if t, u := rest[0].Type(), x.Type(); made < maxInstances && t.Kind == types.Opaque && u.Kind == t.Kind && u.Family == t.Family {
					b[rest[0].Term()] = x
					bind(rest[1:])
				}
			}
		}
		bind(args)
	}
	return result
}

// Context returns a context for replay, in which the constants have their values
// and the members of uninterpreted types differ.
func (w *Witness) Context() *sym.Context {
	c := sym.New(sym.Options{Strategy: decide.Assert(), Unfold: unfold, Interpret: w.Interpret})
	w.maker.AssumeDistinct(c)
	return c
}

// Interpret returns the value of a constant, or the constant if it has none.
func (w *Witness) Interpret(symbol value.Value) value.Value {
	for _, constant := range w.Constants {
		if constant.Symbol.Same(symbol) {
			return constant.Value
		}
	}
	return symbol
}

// Holds tells whether a predicate holds on values from w. One that quantifies over
// an infinite type may need the solver, and may stay undecided.
func (s *System) Holds(w *Witness, predicate Func, args ...value.Value) (sym.Verdict, error) {
	return turn(s, func() sym.Verdict {
		c := w.Context()
		holds, err := c.Run(func(c *sym.Context) value.Value { return predicate(c, args) })
		if err != nil {
			panic(refusal{err})
		}
		verdict := s.verdict(c, value.True, holds)
		if verdict == sym.Undecided && w.maker.HasElements() && len(s.plain.Axioms()) == 0 { // an axiom may call for more members
			universes, closure := w.closure(c)
			if verdict = s.verdict(c, closure, holds); verdict != sym.Undecided {
				w.Universes = universes
			}
		}
		return verdict
	})
}

// OpenAxioms names the axioms that cannot be decided for the values of w. One that is false of them is an error.
// The solver's model obeys a quantifier only at some of its instances.
func (s *System) OpenAxioms(w *Witness) (open []string, err error) {
	if len(w.Constants) == 0 && !w.maker.HasElements() {
		return nil, nil
	}
	for _, axiom := range s.model.Axioms {
		holds := func(c *sym.Context, _ []value.Value) value.Value { return axiom.Compute(c) }
		switch verdict, err := s.Holds(w, holds); {
		case err != nil || verdict == sym.Undecided:
			open = append(open, axiom.Name)
		case verdict == sym.False:
			return nil, errors.New("the values that the solver found for the constants break " + axiom.Name)
		}
	}
	return open, nil
}

// closure returns the members that w names, by uninterpreted type, and the formula that there are no others.
func (w *Witness) closure(c *sym.Context) (universes [][]value.Value, closure value.Value) {
	closure = value.True
	for rest := w.maker.Elements(); len(rest) > 0; {
		t := rest[0].Type()
		other, isNew := value.Symbol("#other", t), value.True
		var members, others []value.Value
		for _, x := range rest {
			if x.Type().Family == t.Family {
				members, isNew = append(members, x), value.And(isNew, value.Not(value.Equal(other, x)))
			} else {
				others = append(others, x)
			}
		}
		closure = value.And(closure, value.Not(logic.Quantify(c, []value.Value{other}, isNew)))
		universes, rest = append(universes, members), others
	}
	return universes, closure
}

// Deadlocked tells whether none of the instances is enabled in a state from w, for any values of its parameters.
func (s *System) Deadlocked(w *Witness, state value.Value, instances []value.Value) (sym.Verdict, error) {
	return s.Holds(w, func(c *sym.Context, _ []value.Value) value.Value {
		d := s.newDraft()
		d.cells = s.cellsOf(c, state)
		constants := logic.Bindings{}
		for _, constant := range w.Constants {
			constants[constant.Symbol.Whole().Term()] = constant.Value
		}
		return logic.Substitute(c, s.condition(d, Condition{Deadlock: true, Instances: instances}), constants)
	})
}

func (s *System) verdict(c *sym.Context, given, holds value.Value) sym.Verdict {
	if verdict := c.Decide(holds); verdict != sym.Undecided {
		return verdict
	}
	for _, fact := range c.Facts() {
		given = value.And(given, fact.Cond)
	}
	switch never, always := s.refuted(value.And(given, holds)), s.refuted(value.And(given, value.Not(holds))); {
	case never == always:
		return sym.Undecided
	case always:
		return sym.True
	}
	return sym.False
}
