package kernel

import (
	"errors"
	"fmt"
	"slices"

	"pvsgo/runtime/decide"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/smt"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

const (
	maxPaths = 1_000_000
	maxTerms = 2_000_000

	maxDropped = 8 // paths that fault, for which the solver is asked for a case
)

// prove runs the formula on unknowns. It tries the solver's cases for a FALSE result and
// for the paths that fault. It returns why it stopped early, if it did.
func (s *session) prove() (stopped string) {
	value.LimitTerms(maxTerms)
	err := s.runSymbolically()
	s.update(func(r *Report) { r.Advice = decide.Advice(s.strategy) })
	if limit, ok := errors.AsType[*fault.Limit](err); ok {
		return fmt.Sprintf("stopped at its limit of %d %s", limit.Most, limit.What)
	} else if err != nil {
		return "stopped: " + err.Error()
	}
	return ""
}

func (s *session) runSymbolically() (err error) {
	defer fault.RecoverLimit(&err)
	var dropped droppedPaths
	c := sym.New(sym.Options{Strategy: s.strategy, Unfold: s.Unfold, MaxPaths: maxPaths, Dropped: dropped.add})
	var consulted []int
	for _, i := range slices.Concat(s.Axioms, s.Background) {
		c.AddAxiom(s.program.Axioms[i].Name, func(c *sym.Context) value.Value {
			consulted = append(consulted, i)
			return s.program.Axioms[i].Compute(c)
		})
	}
	hypothesis, err := normal(c, s.entry(s.Hypothesis))
	if err != nil {
		return err
	}
	goal := value.True
	if !hypothesis.IsFalse() {
		if hypothesis.IsTerm() {
			c.Assume(hypothesis)
		}
		if goal, err = normal(c, s.entry(s.Goal)); err != nil {
			return err
		}
	}
	if goal.IsTrue() {
		s.update(func(r *Report) { r.Proved, r.Vacuous, r.Consulted = true, hypothesis.IsFalse(), consulted })
	}
	if s.Strategy != "" && s.Strategy != "smt" {
		return nil
	}
	if !goal.IsTrue() {
		s.trySolver(c, value.And(hypothesis, value.Not(goal)))
	}
	for _, cond := range dropped.conditions {
		if s.report.Failure == nil {
			s.trySolver(c, cond)
		}
	}
	return nil
}

// droppedPaths holds the first path to each fault that the run has left out. Its result says nothing of them.
type droppedPaths struct {
	sites      []string
	conditions []value.Value
}

func (d *droppedPaths) add(failure *fault.Error, path []sym.Fact) {
	if len(d.sites) == maxDropped || slices.Contains(d.sites, failure.Site) {
		return
	}
	cond := value.True
	for _, fact := range path {
		cond = value.And(cond, fact.Cond)
	}
	d.sites, d.conditions = append(d.sites, failure.Site), append(d.conditions, cond)
}

// trySolver evaluates a case in which the solver expects cond to hold.
func (s *session) trySolver(c *sym.Context, cond value.Value) {
	solver := smt.New(smt.Options{Command: s.Solver})
	defer solver.Close()
	for _, in := range s.inputs {
		solver.Introduce(c, in.symbol)
	}
	r := reader{model: solver.Satisfy(c, cond), reads: map[*value.Term][]*value.Term{}}
	if r.model == nil {
		return
	}
	r.collect(cond, map[value.Value]bool{})
	samples := each(s.inputs, func(in input) *sample { return r.sample(in.typ(), in.symbol) })
	if result, failure := s.evaluate(samples); result == fails || result == faults {
		s.refuted(0, samples, result, failure)
	}
}

// A reader takes samples from a model.
type reader struct {
	model    *smt.Model
	reads    map[*value.Term][]*value.Term // the applications of each function in the condition
	elements []value.Value                 // of uninterpreted types, all different in the model
	asked    int
}

const (
	maxQuestions  = 4096 // to the model, after which the rest is as simple as can be
	maxModelCells = 512  // a function of no more points is read at each
	firstCells    = 8    // are read of any other array, for the quantifiers that range over it
)

func (r *reader) collect(v value.Value, seen map[value.Value]bool) {
	if v.Known() || seen[v] {
		return
	}
	seen[v] = true
	var parts []value.Value
	switch v.Kind() {
	case value.KindTerm:
		t := v.Term()
		if parts = t.Args(); t.Op() == value.OpApply && t.Closed() {
			r.reads[parts[0].Term()] = append(r.reads[parts[0].Term()], t)
		}
	case value.KindRecord, value.KindData:
		parts = v.Parts()
	}
	for _, part := range parts {
		r.collect(part, seen)
	}
}

func (r *reader) choose(cond value.Value) bool {
	r.asked++
	return r.model.Choose(cond)
}

func (r *reader) number(t *types.Type, v value.Value) *sample {
	r.asked++
	s := simplest(t)
	if x, ok := r.model.Number(v); ok && s != nil && (!t.Integer || x.IsInteger()) {
		s.number = nearest(t, x)
	}
	return s
}

// sample returns what the model makes of v, or failing that some other value of type t.
func (r *reader) sample(t *types.Type, v value.Value) *sample {
	var parts []*sample
	switch {
	case v.IsAbsent() || r.asked > maxQuestions:
	case t.Kind == types.Number:
		return r.number(t, v)
	case t.Kind == types.Opaque:
		i := slices.IndexFunc(r.elements, func(e value.Value) bool { return e.Type().Family == t.Family && r.choose(value.Equal(e, v)) })
		if i < 0 {
			i, r.elements = len(r.elements), append(r.elements, v)
		}
		return &sample{t: t, tag: i}
	case t.Kind == types.Func:
		return r.function(t, v)
	case isSequence(t):
		length := r.number(t.Fields[0].Type, v.Field(0)).number
		for i := int64(0); i < maxModelCells && num.GreaterInt(length, i) && v.Field(1).IsTerm(); i++ {
			parts = append(parts, r.sample(itemType(t), value.Application(v.Field(1), value.Int(i))))
		}
		return compound(t, 0, parts)
	case t.Kind == types.Record:
		for i, f := range t.Fields {
			parts = append(parts, r.sample(f.Type, v.Field(i)))
		}
		return compound(t, 0, parts)
	case simplest(t) != nil:
		// The simplest constructor comes first, or a part that the condition leaves free might never end.
		for i := range t.Constructors {
			if tag := (simplest(t).tag + i) % len(t.Constructors); r.choose(value.Is(v, tag)) {
				return compound(t, tag, each(t.Constructors[tag].Fields, func(i int) *sample { return r.sample(t.Fields[i].Type, value.Access(v, i)) }))
			}
		}
	}
	return simplest(t)
}

func (r *reader) function(t *types.Type, f value.Value) *sample {
	s := simplest(t)
	if s == nil || !hasKeys(t) || !f.IsTerm() {
		return s
	}
	add := func(key []*sample, cell value.Value) {
		if part := r.sample(t.Result, cell); part != nil && !slices.Contains(key, nil) {
			s.keys, s.parts = append(s.keys, key), append(s.parts, part)
		}
	}
	var keys [][]*sample
	if index := t.Params[0]; Count(t.Params) <= maxModelCells {
		keys = domain(t)
	} else if first := simplest(index); len(t.Params) == 1 && index.Kind == types.Number && first != nil {
		for i := range int64(firstCells) {
			keys = append(keys, []*sample{{t: index, number: nearest(index, num.AddInt(first.number, i))}})
		}
	}
	for _, key := range keys {
		add(key, value.Application(f, each(key, new(maker).value)...))
	}
	// Later points win, and these are the ones that the condition is about.
	for _, read := range r.reads[f.Term()] {
		key := make([]*sample, len(t.Params))
		for i, param := range t.Params {
			key[i] = r.sample(param, read.Args()[i+1])
		}
		add(key, read.Expanded())
	}
	return s
}
