// Package bound derives upper bounds on the steps that definitions take, and
// holds orders of growth as data.
//
// Vocabulary:
//
//   - A size is an integer's absolute value, or the number of a datatype value's constructors
//     that have fields: a list's length, a tree's nodes. Each field of a record has its own.
//   - A definition is evaluated on values that hold bounds on sizes, as polynomials in symbols.
//   - A site is a recursive call. A rank is a quantity that falls at every site.
//   - A summary bounds the steps and the result of a recursive definition, in its parameters.
//
// Bounds on sizes hold exactly, and bounds on steps up to a constant factor. Both take the
// spec's obligations as true: values have their declared types, and a measure is a natural
// number that falls. Whatever else is not known becomes an Obstacle.
package bound

import (
	"slices"

	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// A Bound limits the steps of one definition: its calls and the rounds of its quantifiers.
type Bound struct {
	Decl *typed.Decl
	// Unknown says why no bound was derived. Formula, Order and Reached then mean nothing.
	Unknown *Obstacle
	// Formula is the bound in the sizes of the arguments: "h * length(input)^2".
	Formula string
	// Order is the bound when every size is n.
	Order Order
	// Reached is set if the bound is exponential, and some arguments certainly take that many steps.
	Reached *Obstacle
	// Assumes names the function arguments whose calls count as one step each.
	Assumes []string
	// Callees has the bounds of the spec's definitions that this one reaches, callees first.
	// Their own Callees are left out.
	Callees []Bound
}

// An Obstacle is a place in a spec, and what makes it costly or hard to bound.
type Obstacle struct {
	Pos    source.Pos
	Reason string
}

// An analyzer holds the state of one derivation.
type analyzer struct {
	*ledger
	pos         source.Pos // the innermost expression outside the library
	inLibrary   bool
	entered     string // the library function that the spec has called, if inLibrary
	readingType bool
	seekingBase *ledger // the run whose result leaves out the ways that recur
	recursions  int     // how many are being solved
	work        int
	symbols     int

	closedLimits map[typed.Type]*value
	constants    map[*typed.Decl]*value   // those without a definition
	summaries    map[*typed.Decl]*summary // for arguments whose functions are tables
}

// Derive bounds the steps of a definition.
func Derive(d *typed.Decl) Bound { return deriveAll(d, false) }

// DeriveWithCells also counts a read of each cell of the arrays that d returns, as a measurement does.
func DeriveWithCells(d *typed.Decl) Bound { return deriveAll(d, true) }

func deriveAll(d *typed.Decl, withCells bool) Bound {
	a := &analyzer{
		closedLimits: map[typed.Type]*value{},
		constants:    map[*typed.Decl]*value{},
		summaries:    map[*typed.Decl]*summary{},
	}
	bound := a.derive(d, withCells)
	for _, callee := range callees(d) {
		bound.Callees = append(bound.Callees, a.derive(callee, false))
	}
	return bound
}

func (a *analyzer) derive(d *typed.Decl, withCells bool) Bound {
	bound := Bound{Decl: d}
	if d.Body() == nil {
		bound.Unknown = &Obstacle{d.Pos, d.Name + " has no definition, so its cost is not known"}
		return bound
	}
	a.pos, a.work = d.Pos, 0
	run := a.aside(func() {
		if withCells {
			a.callAndRead(d)
		} else {
			a.call(d, a.parameters(d))
		}
	})
	if bound.Unknown = run.obstacle; bound.Unknown != nil {
		return bound
	}
	bound.Formula, bound.Order = run.steps.formula(), run.steps.order()
	if s := a.summaries[d]; s != nil && bound.Order.Exponential {
		bound.Reached = s.reached
	}
	lists, _ := parameterLists(d)
	for _, param := range slices.Concat(lists...) {
		if _, ok := typed.Base(param.Type).(*typed.Func); ok {
			bound.Assumes = append(bound.Assumes, param.Name)
		}
	}
	return bound
}

// callees lists the spec's functions that d reaches, each after those that it calls.
func callees(d *typed.Decl) (found []*typed.Decl) {
	seen := map[*typed.Decl]bool{d: true}
	var visit func(typed.Expr)
	visit = func(e typed.Expr) {
		if ref, ok := e.(*typed.Ref); ok && !seen[ref.Decl] && !ref.Decl.Theory.Builtin && ref.Decl.Body() != nil {
			seen[ref.Decl] = true
			visit(ref.Decl.Body())
			if _, ok := typed.Base(ref.Decl.Type).(*typed.Func); ok && !ref.Decl.Generated {
				found = append(found, ref.Decl)
			}
		}
		typed.Children(e, visit)
	}
	visit(d.Body())
	return found
}

func (a *analyzer) symbol(name string) *symbol {
	a.symbols++
	return &symbol{id: a.symbols, name: name}
}

func (a *analyzer) signedSymbol(name string) *symbol {
	s := a.symbol(name)
	s.magnitude = a.symbol(name)
	return s
}
