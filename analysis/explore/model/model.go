// Package model finds a protocol model in a theory, lists its instances, and splits its
// attributes into concrete and symbolic ones. Package plan has the vocabulary.
package model

import (
	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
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
	// General has the entries that package plan lists, in the general form, for the interpreter.
	General *ir.Program
}
