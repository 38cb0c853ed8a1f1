// Package decide has the strategies that decide conditions in a symbolic run.
// Each is for one goroutine at a time.
package decide

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"

	"pvsgo/runtime/num"
	"pvsgo/runtime/smt"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// HowToInstall ends a message that says Z3 is missing.
const HowToInstall = "install Debian's package z3 or conda-forge's z3-solver"

// ByName returns the strategy that --strategy names; "" names Default. Pass it to Close when done.
func ByName(name string) (sym.Strategy, error) {
	switch name {
	case "":
		return Default(), nil
	case "none":
		return None(), nil
	case "assert":
		return Assert(), nil
	case "smt":
		if !HasZ3() {
			return nil, errors.New("the strategy smt needs Z3, and there is no z3 on PATH: " + HowToInstall)
		}
		return Default(), nil
	}
	return nil, fmt.Errorf("there is no strategy %q: choose assert, smt or none", name)
}

// HasZ3 reports whether the default solver is on PATH.
func HasZ3() bool {
	_, err := exec.LookPath("z3")
	return err == nil
}

// None returns the strategy that decides nothing.
func None() sym.Strategy { return none{} }

type none struct{}

func (none) Decide(*sym.Context, value.Value) sym.Verdict { return sym.Undecided }

// Default returns the strategy that tries Assert, and then Z3 if it is on PATH.
func Default() sym.Strategy {
	if !HasZ3() {
		return &layered{}
	}
	return WithSolver(smt.Options{})
}

// WithSolver returns the strategy that tries Assert, and then a solver run with these options.
func WithSolver(options smt.Options) sym.Strategy { return &layered{solver: smt.New(options)} }

type layered struct {
	assert    asserter
	solver    *smt.Solver // nil if there is none
	undecided bool        // some condition has stayed so
}

func (l *layered) Decide(c *sym.Context, cond value.Value) sym.Verdict {
	verdict := l.assert.Decide(c, cond)
	if verdict == sym.Undecided && l.solver != nil {
		verdict = l.solver.Decide(c, cond)
	}
	l.undecided = l.undecided || verdict == sym.Undecided
	return verdict
}

func (l *layered) UpperBound(c *sym.Context, v value.Value) (num.Num, bool) {
	return l.assert.UpperBound(c, v)
}

func (l *layered) Close() error {
	if l.solver == nil {
		return nil
	}
	return l.solver.Close()
}

// Watch makes the strategy stop waiting for its solver once ctx is done. What it is asked from then on stays undecided.
func Watch(ctx context.Context, strategy sym.Strategy) {
	if l, ok := strategy.(*layered); ok && l.solver != nil {
		l.solver.Watch(ctx)
	}
}

// Close ends any process that the strategy holds. The strategy may be nil.
func Close(strategy sym.Strategy) error {
	if closer, ok := strategy.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}

// ForgetUndecided keeps the conditions so far out of Advice. The strategy may be nil.
func ForgetUndecided(strategy sym.Strategy) {
	if l, ok := strategy.(*layered); ok {
		l.undecided = false
	}
}

// Advice returns one line if Z3 was missed or gave trouble in the runs so far, and otherwise "".
// The strategy may be nil.
func Advice(strategy sym.Strategy) string {
	switch l, ok := strategy.(*layered); {
	case !ok:
	case l.solver == nil && l.undecided:
		return "some conditions stayed undecided, and Z3 might have decided them: " + HowToInstall
	case l.solver != nil && l.solver.Err() != nil:
		return "some conditions stayed undecided: " + l.solver.Err().Error()
	}
	return ""
}
