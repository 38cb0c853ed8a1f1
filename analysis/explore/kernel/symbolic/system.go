package symbolic

import (
	"context"
	"errors"
	"os/exec"
	"sync"

	"pvsgo/runtime/decide"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/logic"
	"pvsgo/runtime/num"
	"pvsgo/runtime/program"
	"pvsgo/runtime/smt"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A System holds the formulas of one model. Its methods may be called from any goroutine, and take turns.
// Post, Pre and Meets do not remember their results, but the solver hears no question twice.
// An error is a *Fault, a *fault.Limit, a *fault.Error or a refusal.
type System struct {
	layout
	model   Model
	watched context.Context

	mutex     sync.Mutex
	plain     *sym.Context // knows the axioms, and assumes and decides nothing
	solver    *smt.Solver  // nil if there is none
	answers   map[value.Value]bool
	formulas  []*formula
	numbers   map[uint64][]Formula // by hash
	relations map[value.Value][]outcome
	initial   *formula
	runner    runner
	stats     Stats
}

// New returns a system, which must be closed. Its solver stops when ctx is done.
func New(ctx context.Context, m Model) *System {
	s := &System{
		layout: newLayout(m), model: m, watched: ctx,
		plain:   program.NewContext(sym.Options{}, m.Axioms),
		answers: map[value.Value]bool{}, numbers: map[uint64][]Formula{}, relations: map[value.Value][]outcome{},
	}
	m.State.Contains(func(t *types.Type) bool {
		if t.Kind == types.Opaque { // eliminating a local takes its type to have a member, so the solver must too
			s.plain.Assume(logic.Quantify(s.plain, []value.Value{value.Symbol("member", t)}, value.True))
		}
		return false
	})
	if _, err := exec.LookPath("z3"); m.Strategy != "assert" && (err == nil || len(m.Solver) > 0) {
		s.solver = smt.New(smt.Options{Command: m.Solver})
		s.solver.Watch(ctx)
	}
	return s
}

// Close ends the solver.
func (s *System) Close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.solver != nil {
		_ = s.solver.Close() // it has no error to give
	}
}

// Stats tells of the work so far.
func (s *System) Stats() Stats {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	stats := s.stats
	if stats.Formulas = len(s.formulas); s.solver != nil && s.solver.Err() != nil && s.watched.Err() == nil {
		stats.Advice = "some conditions stayed undecided: " + s.solver.Err().Error()
	}
	return stats
}

// A refusal is the panic that ends a turn with an error.
type refusal struct{ error }

// turn does some work on s alone.
func turn[T any](s *System, work func() T) (result T, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	defer func() {
		switch raised := recover().(type) {
		case nil:
		case refusal:
			err = raised.error
		case *fault.Limit:
			err = raised
		case *fault.Error:
			err = raised
		default:
			panic(raised)
		}
	}()
	// Run leaves the context as it found it, however the work ends.
	_, err = s.plain.Run(func(*sym.Context) value.Value { result = work(); return value.True })
	return result, err
}

// heed ends the turn if the system's context is done.
func (s *System) heed() {
	if err := context.Cause(s.watched); err != nil {
		panic(refusal{err})
	}
}

// whyNoSolver ends a message about what only a solver can do.
func (s *System) whyNoSolver() string {
	if s.model.Strategy == "assert" {
		return "--strategy assert runs no solver"
	}
	return "there is no z3 on PATH: " + decide.HowToInstall
}

// refuted reports whether cond is known to hold nowhere.
func (s *System) refuted(cond value.Value) bool {
	if !cond.IsTerm() {
		return !cond.IsTrue()
	}
	refuted, known := s.answers[cond]
	if known {
		return refuted
	}
	verdict := sym.Undecided
	if s.model.Strategy != "smt" {
		verdict = decide.Assert().Decide(s.plain, cond)
	}
	switch {
	case verdict != sym.Undecided:
		refuted = verdict == sym.False
	case s.solver == nil:
		s.stats.Advice = "some conditions stayed undecided, and Z3 might have decided them, but " + s.whyNoSolver()
	default:
		s.ask()
		refuted = s.solver.Refutes(s.plain, cond)
	}
	s.answers[cond] = refuted
	return refuted
}

// ask counts a question, or refuses it for lack of a solver.
func (s *System) ask() {
	if s.solver == nil {
		panic(refusal{errors.New("this model has symbolic data, which needs Z3, and " + s.whyNoSolver())})
	}
	s.stats.Questions++
}

// someNumber returns a value of x for which cond may hold.
func (s *System) someNumber(cond, x value.Value) (n num.Num, ok bool) {
	s.ask()
	if model := s.solver.Satisfy(s.plain, cond); model != nil {
		return model.Number(x)
	}
	return n, false
}
