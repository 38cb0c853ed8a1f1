package test

import (
	"context"
	"errors"
	"time"

	"pvsgo/analysis/test/kernel"
	"pvsgo/runtime/decide"
	"pvsgo/runtime/program"
	"pvsgo/runtime/sample"
	"pvsgo/runtime/smt"
	"pvsgo/runtime/sym"
	"pvsgo/translate"
	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// A Question is one formula, ready for the interpreter. It suits a caller that has many small
// formulas and little time. A case that faults does not count.
type Question struct {
	suite *suite
	plan  *plan
}

// The interpreter's budgets for a question.
const (
	proofSteps, caseSteps = 200_000, 400_000
	smallReach            = 6
	// A solver gives a twentieth of its timeout to a check that may have no end.
	solverTimeout = 10 * time.Second
)

// NewQuestion asks whether goal holds under the premises, with the opaque definitions known by their types alone.
func NewQuestion(spec *translate.Spec, premises []typed.Premise, goal typed.Expr, opaque map[*typed.Decl]bool) (*Question, error) {
	s, err := newSuite(spec, []Formula{{Pos: goal.Pos(), premises: premises, goal: goal}}, opaque, false)
	if err != nil {
		return nil, err
	}
	if Acts(s.program) {
		return nil, errors.New("running it would have effects")
	}
	return &Question{s, s.plans[0]}, nil
}

// Acts reports whether a program that has been through the passes may have an effect.
func Acts(p *ir.Program) (acts bool) {
	for _, f := range p.Funcs() {
		f.Body.Walk(func(s *ir.Stmt) { acts = acts || s.Op == ir.Host && s.Effect })
	}
	return acts
}

func (q *Question) do(job kernel.Job, strategy sym.Strategy, steps int) (report kernel.Report) {
	job.Formula, job.SkipFaults, job.Stride, job.SolverTimeout = q.plan.code, true, 1, solverTimeout/5
	if err := interp.Link(q.suite.program, steps, func(p *program.Program) error {
		kernel.Do(p, job, strategy, &report)
		return nil
	}); err != nil {
		report.Stopped = "ran out of steps"
	}
	return report
}

// verdict is Failed if the report has a case that stands, and otherwise Undecided.
func (q *Question) verdict(report kernel.Report) Verdict {
	v := Verdict{Status: Undecided, Cases: report.Passed, Advice: report.Advice}
	if report.Failure != nil {
		return q.suite.refuted(v, q.plan, report.Failure)
	}
	return v
}

// Sample tries cases: all of them if there are no more than count, and otherwise that many small ones.
// Unless rough is set, it shrinks one that fails.
func (q *Question) Sample(count int, seed uint64, rough bool) Verdict {
	job := kernel.Job{Method: kernel.Random, Count: count, Seed: [2]uint64{seed}, Reach: smallReach, Ends: !q.plan.loops && !rough, Rough: rough}
	if q.plan.cases <= min(count, sample.MaxCount) {
		job.Method, job.Count = kernel.Exhaust, q.plan.cases
	}
	report := q.do(job, decide.Assert(), caseSteps)
	if job.Method == kernel.Exhaust && report.Failure == nil && report.Stopped == "" && report.Open+report.Rounded == 0 && report.Passed > 0 && q.provable() {
		return Verdict{Status: Proved, Partial: report.Passed < job.Count}
	}
	if job.Method == kernel.Random && report.Failure == nil && report.Stopped != "" { // a case may have no end
		job.Reach, job.Ends = smallReach/2, false
		report = q.do(job, decide.Assert(), caseSteps)
	}
	return q.verdict(report)
}

func (q *Question) provable() bool { return !q.plan.incomplete && q.plan.contingent == "" }

// Prove runs the formula symbolically. Unless rough is set, it then tries the solver's counterexample.
func (q *Question) Prove(ctx context.Context, rough bool) Verdict {
	strategy := decide.Default()
	if decide.HasZ3() {
		strategy = decide.WithSolver(smt.Options{Timeout: solverTimeout})
	}
	defer decide.Close(strategy)
	decide.Watch(ctx, strategy)
	report := q.do(kernel.Job{Method: kernel.Prove, Rough: rough || !decide.HasZ3()}, strategy, proofSteps)
	if report.Proved && q.provable() {
		return Verdict{Status: Proved, Partial: report.Partial}
	}
	return q.verdict(report)
}
