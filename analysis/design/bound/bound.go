// Package bound derives upper bounds on the steps that definitions take, and
// holds orders of growth as data.
package bound

import (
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

// Derive bounds the steps of a definition.
func Derive(d *typed.Decl) Bound {
	return Bound{Decl: d, Unknown: &Obstacle{d.Pos, "its recurrence is not simple"}}
}
