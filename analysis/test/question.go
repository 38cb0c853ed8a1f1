package test

import (
	"context"
	"errors"
	"slices"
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
	suite  *suite
	plan   *plan
	folded bool // some definitions are opaque
}

// The interpreter's budgets for a question.
const (
	proofSteps, caseSteps = 40_000, 400_000
	smallReach, wideReach = 6, 100 // of random numbers
	drawsPerCase          = 10
	sampleTime            = 400 * time.Millisecond
	// A solver gives a twentieth of its timeout to a check that may have no end.
	solverTimeout = 4 * time.Second
)

// NewQuestion asks whether goal holds under the premises, with the opaque definitions left folded.
func NewQuestion(spec *translate.Spec, premises []typed.Premise, goal typed.Expr, opaque map[*typed.Decl]bool) (*Question, error) {
	s, err := newSuite(spec, []Formula{{Pos: goal.Pos(), premises: premises, goal: goal}}, opaque, false)
	if err != nil {
		return nil, err
	}
	if Acts(s.program) {
		return nil, errors.New("running it would have effects")
	}
	p := s.plans[0]
	if len(opaque) > 0 { // the caller states what it needs of their types, with no quantifier
		p.code.Background = slices.DeleteFunc(p.code.Background, func(i int) bool { return i >= s.stated })
	}
	return &Question{s, p, len(opaque) > 0}, nil
}

// Acts reports whether a program that has been through the passes may have an effect.
func Acts(p *ir.Program) (acts bool) {
	for _, f := range p.Funcs() {
		f.Body.Walk(func(s *ir.Stmt) { acts = acts || s.Op == ir.Host && s.Effect })
	}
	return acts
}

func (q *Question) do(job kernel.Job, strategy sym.Strategy, steps int) (report kernel.Report) {
	job.Formula, job.SkipFaults, job.Stride, job.SolverTimeout = q.plan.code, true, 1, solverTimeout/2
	if err := interp.Link(q.suite.program, steps, func(p *program.Program) error {
		kernel.Do(p, job, strategy, &report)
		return nil
	}); err != nil {
		report.Stopped = "ran out of steps"
	}
	return report
}

// verdict is Failed if the report has a case that stands, and otherwise Undecided, with why the job stopped early for its text.
func (q *Question) verdict(report kernel.Report) Verdict {
	v := Verdict{Status: Undecided, Cases: report.Passed, Text: report.Stopped, Advice: report.Advice}
	if report.Failure != nil {
		return q.suite.refuted(v, q.plan, report.Failure)
	}
	return v
}

// Sample tries all cases if there are no more than count. Otherwise it tries that many random ones,
// small ones first. Unless rough is set, it shrinks one that fails.
func (q *Question) Sample(count int, seed uint64, rough bool) Verdict {
	job := kernel.Job{Method: kernel.Exhaust, Count: q.plan.cases, Rough: rough, Deadline: time.Now().Add(sampleTime)}
	if q.plan.cases <= min(count, sample.MaxCount) {
		report := q.do(job, decide.Assert(), caseSteps)
		if report.Failure == nil && report.Stopped == "" && report.Open+report.Rounded == 0 && report.Passed > 0 && q.provable() {
			return Verdict{Status: Proved, Partial: report.Passed < job.Count}
		}
		return q.verdict(report)
	}
	job.Method, job.Count, job.Draws = kernel.Random, count/3, drawsPerCase
	var sum kernel.Report
	for i, reach := range []int64{smallReach, wideReach, 0} {
		job.Seed, job.Reach, job.Ends = [2]uint64{seed, uint64(i) << 32}, reach, reach == 0
		report := q.do(job, decide.Assert(), caseSteps)
		if report.Stopped != "" && report.Failure == nil && reach == smallReach { // a case may have no end
			job.Reach = smallReach / 2
			report = q.do(job, decide.Assert(), caseSteps)
			sum.Stopped = report.Stopped
		}
		if sum.Passed, sum.Failure = sum.Passed+report.Passed, report.Failure; sum.Failure != nil || report.Stopped != "" {
			break
		}
	}
	return q.verdict(sum)
}

func (q *Question) provable() bool { return !q.plan.incomplete && q.plan.contingent == "" }

// Prove runs the formula symbolically. Unless rough is set, it then tries the solver's counterexample.
func (q *Question) Prove(ctx context.Context, rough bool) Verdict {
	strategy := decide.Default()
	if q.folded { // with nothing to unfold, no condition on the way is worth a question
		strategy = decide.Assert()
	} else if decide.HasZ3() {
		strategy = decide.WithSolver(smt.Options{Timeout: solverTimeout})
	}
	defer decide.Close(strategy)
	decide.Watch(ctx, strategy)
	report := q.do(kernel.Job{Method: kernel.Prove, AskOnce: q.folded, Rough: rough || !decide.HasZ3()}, strategy, proofSteps)
	if report.Proved && q.provable() {
		return Verdict{Status: Proved, Partial: report.Partial}
	}
	return q.verdict(report)
}
