package symbolic

import (
	"context"
	"errors"

	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

var errPending = errors.New("the predicate transformer is not built yet")

// A System holds the formulas of one model. Its methods may be called from any goroutine, and take turns.
// Post, Pre and Meets do not remember their results, but the solver hears no question twice.
// An error is a *Fault, a *fault.Limit, a *fault.Error or a refusal.
type System struct{}

// New returns a system, which must be closed. Its solver stops when ctx is done.
func New(ctx context.Context, m Model) *System { return &System{} }

// Close ends the solver.
func (s *System) Close() {}

// Parameter returns the unknown for a field of an instance. Names differ within one instance.
func Parameter(name string, t *types.Type) value.Value { return value.Symbol("?"+name, t) }

// Initial returns the initial states.
func (s *System) Initial() ([]State, error) { return nil, errPending }

// Post returns the feasible outcomes of an instance: its strongest postcondition.
func (s *System) Post(from State, instance value.Value) ([]State, error) { return nil, errPending }

// Meets reports whether some member of a state may satisfy the condition.
func (s *System) Meets(at State, c Condition) (bool, error) { return false, errPending }

// Satisfying returns all the states that satisfy the condition, where a backward search starts.
func (s *System) Satisfying(c Condition) ([]State, error) { return nil, errPending }

// Pre returns the states from which an instance can lead into a state. It serves concrete instances too.
func (s *System) Pre(to State, instance value.Value) ([]State, error) { return nil, errPending }

// MeetsInit reports whether some member of a state may be initial.
func (s *System) MeetsInit(at State) (bool, error) { return false, errPending }

// Covered reports whether f implies one of the stored formulas, or their union.
func (s *System) Covered(f Formula, stored []Formula) bool { return false }

// Witness gives values to a path that starts in an initial state and ends in the condition.
// The path runs forward, whichever way it was found, and has one state more than instances.
// An end that is the zero Condition asks for nothing.
func (s *System) Witness(states []State, instances []value.Value, end Condition) (*Witness, error) {
	return nil, errPending
}

// Context returns a context for replay, in which the constants have their values
// and the members of uninterpreted types differ.
func (w *Witness) Context() *sym.Context { return nil }

// Text returns a state as a PVS predicate on s.
func (s *System) Text(at State) string { return "" }

// Transform returns, as a PVS predicate on s, the image or pre-image of a predicate under
// the instances of one protocol. A nil predicate is TRUE. It treats every attribute as symbolic.
func (s *System) Transform(predicate Func, instances []value.Value, backward bool) (string, error) {
	return "", errPending
}

// Stats tells of the work so far.
func (s *System) Stats() Stats { return Stats{} }
