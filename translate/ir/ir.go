// Package ir is the small typed language between PVS and Go: monomorphic,
// uncurried, strict, and with every intermediate value named.
//
// Vocabulary:
//
//   - A Var is assigned once, by a statement or as a parameter of a block. It is
//     visible in the rest of that block, nested blocks included.
//   - A Block is statements in order of evaluation, then the values it yields.
//   - A slot is a place with a declared type: a parameter, a result, a field, a
//     cell, or the destination of a statement with blocks.
//   - A table is a function value kept as data, so that it can be updated.
//   - The ground form of a function computes with known values only. Its general
//     form also computes with unknowns, and so runs both sides of an undecided If.
//
// As lowering builds it, an operand need only be compatible with its slot (see
// types.Type): there are no conversions. The passes then make aggregates that
// meet identical, and put a Check wherever a number enters a narrower slot.
package ir

import (
	"math/big"

	"pvsgo/parser/source"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
)

// A Program is everything that some entry points reach.
type Program struct {
	Entries []*Func
	API     *API // set if the program is to be a Go package
	// Axioms are what a solver may assume: the axioms in scope, and what the
	// types of the symbols say beyond constant bounds.
	Axioms []Formula
	// Assumptions hold on every path of a symbolic run.
	Assumptions []Formula
	// Refusal is set if the program grew too large to lower, so that parts of it are missing.
	Refusal error

	// Tables holds the function types whose values are tables. The passes set it.
	Tables map[*types.Type]bool
	// Recycled holds the datatypes whose cells ground code may Rebuild. Such a cell has a
	// mark for being shared, as a table has.
	Recycled map[*types.Type]bool
}

// A Formula is a named function with no parameters and a boolean result.
type Formula struct {
	Name string
	Func *Func
}

// A Func is one instance of a PVS definition, with its curried parameter lists joined.
// It may call itself; no other cycle of calls arises from PVS definitions, but
// generated helpers for nested datatypes may form one.
type Func struct {
	Name    string // as declared, such as "run"
	Text    string // PVS syntax that denotes this instance in the user's theory; "" for a helper that has none
	Doc     string // the declaration's comment
	Pos     source.Pos
	Library bool  // declared in the embedded library, so faults are reported at its caller
	Groups  []int // how many parameters each curried list has

	Body   *Block // its Params are the function's; it yields one value
	Result *types.Type
	// Written, on an entry, has each parameter's type as the spec gives it, which may say more
	// than its slot. Arguments are read at these types. It is nil if the slots must serve.
	Written []*types.Type
	// WrittenResult is the same for the result.
	WrittenResult *types.Type

	Measure *Func // of a RECURSIVE definition: same parameters; nil if there is none to compute

	// Packed, if set, is the same function on bit vectors that are kept as numbers.
	// It calls nothing, and is only ever expanded in place of a call.
	Packed *Func

	// Rope, if set, names the function of the runtime's package rope that native ground
	// code tries before the body. It takes the same parameters. Such a Func is never inlined.
	Rope string

	// Array is set on a constant whose value is a LAMBDA: its parameters are that LAMBDA's.
	Array bool

	General bool // this is the general form; the passes set it
	Part    bool // it was cut from a huge function, so a quick build matters more than speed
	// Control is what a symbolic run merges the tail calls of a general form by.
	Control []sym.Component

	// Words, if set on an entry, is its word form: the same function with every
	// unbounded integer slot cut down to a machine word. It has no effects, so if it
	// faults, as it does when a value outgrows its slot, the entry is run instead.
	Words *Func
	// Restartable lets an entry have a word form though it has effects: its caller allows for their being repeated.
	Restartable bool
}

// A Block is a sequence of statements.
type Block struct {
	Params  []*Var // of a function, a Lambda or a Loop
	Stmts   []*Stmt
	Results []*Var
}

// A Var names a value.
type Var struct {
	Name string // from the spec, or "" for an intermediate value
	Type *types.Type
	Def  *Stmt // nil for a parameter
}

// A Stmt applies Op to Args and names the results. Op says which other fields matter.
// Lowering gives each statement one destination; passes give If, Switch, Loop,
// Continue and Fail any number.
type Stmt struct {
	Op     Op
	Dsts   []*Var
	Args   []*Var
	Blocks []*Block
	Pos    source.Pos

	Number   *big.Rat
	Index    int
	Text     string
	Func     *Func
	Symbol   *Symbol
	Decision *Decision // of an If or a Switch, if lowering was asked to mark them
	Cases    [][]int
	Types    []*types.Type
	Effect   bool
	InPlace  bool
	Asserts  bool
	Proved   bool
	Deferred bool
}

// Remembers is the INDEX of a Lambda over a constant range that keeps each cell once it has been read.
const Remembers = 1

// Fills is the INDEX of a Lambda over a constant range from 0 whose cells cannot fault, and are all computed at once.
const Fills = 2

// Dst returns the one destination of s.
func (s *Stmt) Dst() *Var { return s.Dsts[0] }

// A Symbol is a constant with no definition that can be run. There is one per instance.
type Symbol struct {
	Text string // PVS syntax that denotes it in the user's theory
	Type *types.Type

	// Endless is set on a function of the library, such as card, that would list a type with too many values.
	Endless bool

	// Bindable is set, in a Go package, on an uninterpreted constant of the spec. Doc is
	// then its comment, and Params has the names of its parameters, if they are written.
	Bindable bool
	Doc      string
	Params   []string

	Groups []int // of the function that a host.HideHelpers statement ends
}
