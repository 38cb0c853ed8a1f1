// Package prove answers whether a goal holds at a place in a specification.
package prove

import (
	"pvsgo/analysis/test"
	"pvsgo/translate"
	"pvsgo/translate/typed"
)

// A Verdict is the short form of an answer.
type Verdict int

// The verdicts.
const (
	Undecided Verdict = iota
	Holds             // proved
	Fails             // for an example that evaluation has confirmed
)

// A Binding gives a value, in PVS, to a variable or an uninterpreted constant.
type Binding = test.Binding

// An Answer is what became of a question.
type Answer struct {
	Verdict Verdict
	Example []Binding // if it Fails
	Why     string    // if it is Undecided
}

// A Prover answers questions about one spec, for one goroutine at a time.
type Prover struct{ spec *translate.Spec }

// New returns a prover.
func New(spec *translate.Spec) *Prover { return &Prover{spec} }

// Ask says whether goal holds in the context.
func (p *Prover) Ask(context []typed.Premise, goal typed.Expr) Answer { return Answer{} }

// Proves reports whether goal is proved in the context. It is cheaper than Ask, as it shrinks no example.
func (p *Prover) Proves(context []typed.Premise, goal typed.Expr) bool { return false }

// Member returns the formula that x is of type want, or nil if its own type says so.
func (p *Prover) Member(x typed.Expr, want typed.Type) typed.Expr { return nil }

// Equal returns the formula a = b.
func (p *Prover) Equal(a, b typed.Expr) typed.Expr { return nil }
