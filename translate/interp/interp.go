// Package interp runs the IR, as lowering builds it or after any pass, on the
// runtime of the general form. It holds no symbolic logic of its own.
package interp

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"pvsgo/parser/source"
	"pvsgo/runtime/program"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate/ir"
)

// ErrSteps is the error of a run that used up its steps.
var ErrSteps = errors.New("the interpreter ran out of steps")

// ErrEffect is the error of a Pure machine that has come to an effect.
var ErrEffect = errors.New("the evaluation needs an effect")

// Eval returns the ground value of a function with no parameters,
// in normal form. It runs about steps statements at most; 0 sets no limit.
func Eval(f *ir.Func, steps int) (value.Value, error) {
	return newMachine(sym.New(sym.Options{Ground: true})).Call(f, steps)
}

// A Machine runs functions in one context, for one goroutine at a time.
type Machine struct {
	context     *sym.Context
	assumptions []ir.Formula         // those that are not yet on the path
	tables      map[*types.Type]bool // nil until the passes have marked the effects
	functions   map[*ir.Func]*function
	guide       Guide // see Follow
	pure        bool  // see Pure

	stack
	callers   []caller
	abandoned []source.Pos // of the calls that the latest fault cut short, innermost first
	steps     int          // that are left
	site      string       // of the innermost call in the user's spec
}

func newMachine(c *sym.Context) *Machine {
	return &Machine{context: c, functions: map[*ir.Func]*function{}, steps: math.MaxInt}
}

// Pure returns a machine that stops, with ErrEffect, before any effect. All evaluation at compile time
// uses one, since marks on statements do not show the effects of a constant's first use.
func Pure(options sym.Options) *Machine {
	m := newMachine(sym.New(options))
	m.pure = true
	return m
}

// New returns a machine that runs in c, to which it adds the axioms and the assumptions of p.
func New(p *ir.Program, c *sym.Context) *Machine {
	m := newMachine(c)
	m.assumptions, m.tables = p.Assumptions, p.Tables
	for _, axiom := range m.formulas(p.Axioms) {
		c.AddAxiom(axiom.Name, axiom.Compute)
	}
	return m
}

func (m *Machine) formulas(from []ir.Formula) (to []program.Formula) {
	for _, f := range from {
		to = append(to, program.Formula{Name: f.Name, Compute: func(c *sym.Context) value.Value { return m.call(c, m.function(f.Func), nil) }})
	}
	return to
}

// allow sets the steps of a run, as for Eval. The caller defers endRun.
func (m *Machine) allow(steps int) { m.steps = cmp.Or(steps, math.MaxInt) }

// endRun, when deferred directly, stores ErrSteps or ErrEffect in *err if that ended the run. It lifts
// the limit, as a global variable may keep a closure for a later program to apply.
func (m *Machine) endRun(err *error) {
	m.steps, m.stack, m.callers = math.MaxInt, stack{}, nil
	if r := recover(); r == ErrSteps || r == ErrEffect {
		*err = r.(error)
	} else if r != nil {
		panic(r)
	}
}

// Call returns f(args...) in normal form, and leaves args as they were. Steps is as for Eval.
// The error is ErrSteps, ErrEffect or a *fault.Error; in each case, the machine can be used again.
func (m *Machine) Call(f *ir.Func, steps int, args ...value.Value) (v value.Value, err error) {
	if len(args) != len(f.Body.Params) {
		return v, fmt.Errorf("%s takes %d arguments, not %d", f.Name, len(f.Body.Params), len(args))
	}
	m.allow(steps)
	defer m.endRun(&err)
	for ; len(m.assumptions) > 0; m.assumptions = m.assumptions[1:] {
		cond, err := m.try(m.assumptions[0].Func, nil, func(_ *sym.Context, v value.Value) value.Value { return v })
		if err != nil {
			return v, err
		}
		m.context.Assume(cond)
	}
	return m.try(f, args, (*sym.Context).Normal)
}

func (m *Machine) try(f *ir.Func, args []value.Value, finish func(*sym.Context, value.Value) value.Value) (value.Value, error) {
	m.site = f.Pos.String()
	// Run starts an epoch, so no table in args is overwritten.
	return m.context.Run(func(c *sym.Context) value.Value {
		if m.guide != nil {
			m.guide.Begin(c)
		}
		v := m.call(c, m.function(f), args)
		c.EndTrunk()
		return finish(c, v)
	})
}
