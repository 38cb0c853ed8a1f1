package kernel

import (
	"errors"
	"fmt"
	"slices"

	"pvsgo/runtime/decide"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/sample"
	"pvsgo/runtime/smt"
	"pvsgo/runtime/sym"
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
	if s.AskOnce && !goal.IsTrue() && s.solverRefutes(c, value.Not(goal)) {
		goal = value.True
	}
	if goal.IsTrue() {
		s.update(func(r *Report) { r.Proved, r.Vacuous, r.Consulted = true, hypothesis.IsFalse(), consulted })
		s.update(func(r *Report) { r.Partial = len(dropped.sites) > 0 })
	}
	if s.Rough || s.Strategy != "" && s.Strategy != "smt" {
		return nil
	}
	if !goal.IsTrue() {
		s.trySolver(c, value.And(hypothesis, value.Not(goal)))
	}
	for _, cond := range dropped.conditions {
		if s.report.Failure == nil && !s.SkipFaults {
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

func (s *session) solverRefutes(c *sym.Context, cond value.Value) bool {
	solver := smt.New(smt.Options{Command: s.Solver, Timeout: s.SolverTimeout})
	defer solver.Close()
	refuted, err := c.Run(func(c *sym.Context) value.Value { return value.Bool(solver.Refutes(c, cond)) })
	return err == nil && refuted.IsTrue()
}

// trySolver evaluates a case in which the solver expects cond to hold.
func (s *session) trySolver(c *sym.Context, cond value.Value) {
	solver := smt.New(smt.Options{Command: s.Solver, Timeout: s.SolverTimeout})
	defer solver.Close()
	for _, in := range s.inputs {
		solver.Introduce(c, in.symbol)
	}
	model := solver.Satisfy(c, cond)
	if model == nil {
		return
	}
	r := sample.NewReader(model, cond)
	samples := sample.Each(s.inputs, func(in input) *sample.Sample { return r.Read(in.typ(), in.symbol) })
	if result, failure := s.evaluate(samples); result == fails || result == faults {
		s.refuted(0, samples, result, failure)
	}
}
