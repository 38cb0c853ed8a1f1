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

	maxTried = 8 // unpaid debts, for which the solver is asked for a case
)

// prove runs the formula on unknowns. It tries the solver's cases for a FALSE result and
// for the debts that stay unpaid. It returns why it stopped early, if it did.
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
	options, partial := sym.Options{Strategy: s.strategy, Unfold: s.Unfold, MaxPaths: maxPaths}, false
	var c *sym.Context
	if s.SkipFaults {
		options.InBinders, options.Dropped = true, func(*fault.Error, []sym.Fact) { partial = true }
		c = sym.New(options)
	} else {
		c = s.watched(options)
	}
	s.addAxioms(c)
	hypothesis, err := normal(c, s.entry(s.Hypothesis))
	if err != nil {
		return err
	}
	goal, seeksCases := value.True, !s.Rough && s.usesSolver()
	if !hypothesis.IsFalse() {
		if hypothesis.IsTerm() {
			c.Assume(hypothesis)
		}
		if goal, err = normal(c, s.entry(s.Goal)); err != nil {
			if seeksCases && !s.SkipFaults { // every case that counts may fault
				_ = fault.Catch(func() { s.trySolver(c, hypothesis) }) // the first error is the one to tell
			}
			return err
		}
	}
	if s.AskOnce && !goal.IsTrue() && s.solverRefutes(c, value.Not(goal)) {
		goal = value.True
	}
	// The hypothesis has debts of its own, so it may not help to pay them.
	plain, unpaid := sym.New(sym.Options{Unfold: s.Unfold}), s.debts
	s.addAxioms(plain)
	if goal.IsTrue() {
		unpaid = s.pay(plain, func(r *Report) { r.Proved, r.Vacuous, r.Partial = true, hypothesis.IsFalse(), partial })
	}
	if !seeksCases {
		return nil
	}
	if !goal.IsTrue() {
		s.trySolver(c, value.And(hypothesis, value.Not(goal)))
	}
	for _, d := range unpaid[:min(len(unpaid), maxTried)] {
		if s.report.Failure == nil {
			s.trySolver(plain, d.cond)
		}
	}
	return nil
}

// addAxioms declares the axioms to c. The report lists those that are then consulted.
func (s *session) addAxioms(c *sym.Context) {
	for _, i := range slices.Concat(s.Axioms, s.Background) {
		c.AddAxiom(s.program.Axioms[i].Name, func(c *sym.Context) value.Value {
			s.update(func(r *Report) { r.Consulted = append(r.Consulted, i) })
			return s.program.Axioms[i].Compute(c)
		})
	}
}

func (s *session) usesSolver() bool { return s.Strategy == "" || s.Strategy == "smt" }

func (s *session) solverRefutes(c *sym.Context, cond value.Value) bool {
	if s.solver == nil {
		s.solver = smt.New(smt.Options{Command: s.Solver, Timeout: s.SolverTimeout})
	}
	refuted, err := c.Run(func(c *sym.Context) value.Value { return value.Bool(s.solver.Refutes(c, cond)) })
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
