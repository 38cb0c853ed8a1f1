// Package model finds a protocol model in a theory, lists its instances, and splits its
// attributes into concrete and symbolic ones. Package plan has the vocabulary.
package model

import (
	"errors"

	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/analysis/explore/model/depend"
	"pvsgo/parser/source"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate"
	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
	"pvsgo/translate/lower"
	"pvsgo/translate/passes"
)

// Names are those of the parts of a model. Each that is "" has its usual name.
type Names struct {
	State, Action, Init, Pre, Post, Messages string
}

// A Request says which model to build.
type Request struct {
	Names      Names
	Invariants []string // predicates on the state, or expressions over s and its fields
	Goals      []string
	Assume     []string // formulas about the uninterpreted constants
	// Concrete names attributes, or records of them. It is nil for the automatic split, and {"none"} for none.
	Concrete []string
	// Formula is what Settings.Transformer acts on, written as an invariant is; "" for the initial condition.
	Formula string
}

// A Model is a planned model.
type Model struct {
	Plan          plan.Plan
	State, Action *types.Type // as written
	ActionName    string      // of the parameter of post
	// Lowered has the entries that package plan lists, as no pass has changed them. General has them for the interpreter.
	Lowered, General *ir.Program

	request Request
	texts   *texts
}

// A builder holds what is needed only while a model is planned.
type builder struct {
	*Model
	backward bool
	shape    *plan.Shape
	lowered  []*ir.Func // the entries of Lowered
	analysis *depend.Analysis
	context  *sym.Context
	machine  *interp.Machine

	valueLimit int64 // the most values of a parameter or an initial attribute that are enumerated
	instances  []instance
	concrete   []bool        // by attribute
	objections [][]objection // by attribute
}

// Build finds the model in spec, and plans a search in one direction.
func Build(spec *translate.Spec, r Request, backward bool) (*Model, error) {
	t, err := find(spec, r)
	if err != nil {
		return nil, err
	}
	b := &builder{Model: &Model{request: r, texts: t}, backward: backward, context: sym.New(sym.Options{})}
	b.Plan = plan.Plan{InitIsPredicate: t.initIsPredicate, HasMessages: t.messages != nil, Symbolic: backward}
	b.lowered, b.Plan.StateIsConstrained = t.entries(lower.New(spec.Loader, spec.Theory), false)
	if err := refuseEffects(b.lowered); err != nil {
		return nil, err
	}
	if b.General, err = b.compile(passes.Options{Mode: passes.General}, true); err != nil {
		return nil, err
	}
	b.Lowered, b.ActionName = &ir.Program{Entries: b.lowered}, t.actionName()
	written := b.lowered[plan.EntryShape].Written
	b.Action, b.State = written[0], written[1]
	for _, c := range b.Action.Constructors {
		b.Plan.Protocols = append(b.Plan.Protocols, c.Name)
	}
	b.shape = plan.ShapeOf(b.State)
	// Without the assumptions, a constant is unknown here just when the analysis takes it to be.
	b.analysis, b.machine = depend.New(b.shape), interp.New(&ir.Program{Tables: b.General.Tables}, b.context)
	if err := b.settle(); err != nil {
		return nil, err
	}
	b.layOut()
	return b.Model, nil
}

// settle chooses the instances and the split. It enumerates wide types only if the user's split fails without that.
func (b *builder) settle() error {
	wanted, err := b.requested()
	if err != nil {
		return err
	}
	for _, b.valueLimit = range []int64{MaxValues, MaxInstances} {
		if err = b.listInstances(b.valueLimit); err != nil {
			return err
		}
		if b.Plan.Starts, err = b.split(wanted); err != nil || b.request.Concrete == nil {
			return err
		}
		if err = b.refusal(); err == nil {
			break
		}
	}
	return err
}

// evaluationSteps bounds the interpreter's work on init, or on the type of one action.
const evaluationSteps = 200_000_000

func (b *builder) evaluate(entry int, args ...value.Value) (value.Value, error) {
	f := b.General.Entries[entry]
	v, err := b.machine.Call(f, evaluationSteps, args...)
	if errors.Is(err, interp.ErrSteps) {
		return v, source.Errorf(f.Pos, "this takes more than %d steps to evaluate", evaluationSteps)
	}
	return v, b.locate(err)
}

// locate adds its line of source to a fault.
func (b *builder) locate(err error) error {
	if failure, ok := errors.AsType[*fault.Error](err); ok {
		return errors.New(b.General.Source().Report(failure))
	}
	return err
}

// substitute returns FALSE if v, a formula or an action, then has no value.
func (b *builder) substitute(v value.Value, symbols map[*value.Term]value.Value) value.Value {
	v, err := b.context.Run(func(c *sym.Context) value.Value { return c.Normal(c.Substitute(v, symbols)) })
	if err != nil {
		return value.False
	}
	return v
}
