// Package symbolic is the predicate transformer of pvsgo explore. It keeps the formulas over
// a model's symbolic attributes, and takes them through protocols in either direction.
//
// Vocabulary:
//
//   - An attribute is a leaf of the state's type, with nested records flattened.
//   - A cell is what has one unknown: an attribute, or an item of one that is a small array.
//   - A local is an unknown that a formula quantifies existentially: an old value or a parameter.
//   - A constant is any other unknown. The theory declares it, and no protocol changes it.
//   - An instance is a value of the action type, with a Parameter for each field that stays unknown.
//
// Invariants:
//
//   - Images and pre-images are exact. A local that cannot be eliminated exactly is kept.
//   - Only a refutation drops a state, covers it or clears it of a condition. So an unknown
//     answer can only add states and findings, and a finding is a candidate until it is replayed.
package symbolic

import (
	"errors"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/program"
	"pvsgo/runtime/sample"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A Func is the Run of a program.Entry in the general form.
type Func = func(c *sym.Context, args []value.Value) value.Value

// An Attribute is a leaf of the state.
type Attribute struct {
	Name     string // such as seats`at, or "" if it is the whole state
	Path     []int  // the fields that lead to it
	Type     *types.Type
	Symbolic bool
}

// A Model is what a System works on.
type Model struct {
	State      *types.Type
	Attributes []Attribute // every leaf of State
	// Init takes no argument and gives a state, or, if InitIsPredicate, tests one.
	Init            Func
	InitIsPredicate bool
	Pre, Post       Func // of an action and a state
	// ValidState and ValidAction, if set, test what subtypes say beyond constant bounds.
	ValidState, ValidAction Func
	Axioms                  []program.Formula
	Constants               []value.Value // symbols that a Witness gives values to, even if its path leaves them free
	Strategy                string        // "assert" runs no solver, "smt" puts each question straight to it, and "" tries assert first
	Solver                  []string      // the command, if not Z3
}

// A Formula is the number of an interned formula. Equal ones have one number.
type Formula uint32

// Point reports whether f gives each symbolic attribute one known value, and says nothing else.
// No point covers another, so a search need not offer points to Covered as stored formulas.
func (f Formula) Point() bool { return f&1 == 1 }

// A State is a set of the model's states.
type State struct {
	// Concrete has a known value for each concrete attribute, by its index in Model.Attributes.
	// The places of symbolic attributes are ignored, and are absent in results.
	Concrete []value.Value
	Formula  Formula
}

// A Condition is what a search looks for. It has one of Predicate, Deadlock and Faults.
type Condition struct {
	// Predicate tests a state. The condition is that it gives Want: false for an invariant, true for a goal.
	Predicate Func
	Want      bool
	// Deadlock is that none of Instances is enabled, for any values of its parameters.
	// Those that are known to be disabled may be left out.
	Deadlock  bool
	Instances []value.Value
	// Faults is that of an error from Post or Meets.
	Faults *Fault
}

// A Fault is the error that some member of a State may make the spec fail.
// It is a candidate: Witness gives the values with which to replay it.
type Fault struct {
	Cause     *fault.Error
	instance  value.Value // absent if predicate is at fault
	predicate Func
	typed     bool // it is also a fault to leave the state's type
}

func (f *Fault) Error() string { return f.Cause.Error() }

// Unwrap returns the cause.
func (f *Fault) Unwrap() error { return f.Cause }

// MaxConcrete is the most concrete parts that init, a condition or one step may split into.
const MaxConcrete = 1 << 16

// ErrTooMany is wrapped by the error for more than MaxConcrete concrete parts.
var ErrTooMany = errors.New("too many concrete values")

// A Witness is concrete values for a path.
type Witness struct {
	Initial value.Value // a whole state
	// Actions has one action for each step, and then the one that fails, for a Fault from Post.
	Actions   []value.Value
	Constants []Constant
	// Universes has the members of each uninterpreted type, once an answer rests on there being no others.
	Universes [][]value.Value

	maker sample.Maker
}

// A Constant is an uninterpreted constant with a value.
type Constant struct{ Symbol, Value value.Value }

// Stats counts the work of a System.
type Stats struct {
	Formulas, Questions int    // interned, and put to the solver
	Advice              string // if Z3 was missed or gave trouble
}
