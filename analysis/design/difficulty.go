// Package design executes the definitions of a partial specification, and posts what is wrong with them.
//
// Vocabulary:
//
//   - A component is an application, and a port is one of its parameters. A link is what a port is given.
//   - A component is unrefined if its function is uninterpreted. Its contract, the types of its
//     parameters and its result, is then all that is known of it.
//   - An open port is hole[T], of any theory that is named design.
//
// A difficulty is real: it is proved, or evaluation has confirmed its example. The rest is undecided.
package design

import (
	"pvsgo/analysis/design/prove"
	"pvsgo/parser/source"
	"pvsgo/translate"
	"pvsgo/translate/typed"
)

// A Kind is a kind of difficulty.
type Kind string

// The kinds.
const (
	OpenPort      Kind = "open-port"
	IllTyped      Kind = "ill-typed"
	Precondition  Kind = "precondition"
	Postcondition Kind = "postcondition"
	Termination   Kind = "termination"
	Redundant     Kind = "redundant"
	Unreachable   Kind = "unreachable"
	Complexity    Kind = "complexity"
)

// A Difficulty is something wrong at one place of a design.
type Difficulty struct {
	Kind       Kind            `json:"kind"`
	Definition string          `json:"definition"`
	File       string          `json:"file"`
	Line       int             `json:"line"`
	Column     int             `json:"column"`
	Message    string          `json:"message"`
	Example    []prove.Binding `json:"example,omitempty"`
	Repairs    []string        `json:"repairs"` // never nil; package repair fills it

	Pos  source.Pos  `json:"-"`
	Decl *typed.Decl `json:"-"` // nil for an IMPORTING
	// Site has the expression at fault. It is empty if there is none, as for Complexity.
	Site `json:"-"`
	// Simpler is, for Redundant, the value that Expr equals, and for Unreachable nil.
	Simpler typed.Expr `json:"-"`
}

// A Site is an expression, with what is known where it stands.
type Site struct {
	Expr     typed.Expr
	Context  []typed.Premise // the variables and conditions, outermost first
	Expected typed.Type      // what its place asks for, with the other arguments put in; for a hole, see also Expr.Type
}

// A Report is what one run has found. Each list is in the order of the text.
type Report struct {
	Theory       string       `json:"theory"`
	Difficulties []Difficulty `json:"difficulties"`
	Undecided    []Difficulty `json:"undecided"`
	Runs         []TestRun    `json:"runs,omitempty"`
	Definitions  int          `json:"definitions"` // that were executed
	Proved       int          `json:"proved"`      // conditions

	Spec   *translate.Spec `json:"-"`
	Prover *prove.Prover   `json:"-"`
	Source *source.File    `json:"-"` // the theory's file, as it was read
	Advice string          `json:"-"` // about the solver
}

// A TestRun is how far the design takes some data.
type TestRun struct {
	Input  string `json:"input"`
	Result string `json:"result,omitempty"` // may mention unrefined components and unknowns
	Fault  string `json:"fault,omitempty"`
	MadeUp bool   `json:"made_up,omitempty"`
}
