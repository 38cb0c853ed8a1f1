package check

import (
	"slices"

	"pvsgo/translate/typed"
)

// A candidate is one thing that a name may denote, or that may be applied.
type candidate struct {
	expr typed.Expr    // a *typed.Local, a *typed.Ref (even for a type or a formula) or a conversion
	typ  typed.Type    // of expr
	open []*typed.Decl // formals in expr and typ that each use must infer
	unit *unit         // that declares it, or nil
	from *instance     // of that unit, or nil

	shadowed bool                            // a variable with another of its name further in
	free     bool                            // a VAR that nothing binds
	head     *term                           // instead of expr: a function that is not a name
	reduce   func(arg typed.Expr) typed.Expr // instead of expr: a field or a projection

	unapplied *reading // cached
}

func newCandidate(expr typed.Expr, open []*typed.Decl, u *unit) *candidate {
	cand := &candidate{expr: expr, open: open, unit: u}
	if ref, ok := expr.(*typed.Ref); !ok || !ref.Decl.IsType() {
		cand.typ = expr.Type()
	}
	return cand
}

// ref returns the candidate's declaration with its actuals, or nil.
func (cand *candidate) ref() *typed.Ref {
	ref, _ := cand.expr.(*typed.Ref)
	return ref
}

func (cand *candidate) sameDecl(other *candidate) bool {
	return cand.ref() != nil && other.ref() != nil && cand.ref().Decl == other.ref().Decl
}

func (cand *candidate) use() typed.Use {
	if len(cand.open) > 0 {
		return typed.Use{Decl: cand.ref().Decl, Generic: true}
	}
	return typed.Use{Decl: cand.ref().Decl, Actuals: cand.ref().Actuals}
}

// candidateOf returns d with actuals for its first Params. The others are open.
func candidateOf(d *typed.Decl, given []typed.Actual, u *unit) *candidate {
	given = given[:min(len(given), len(d.Params))]
	open := d.Params[len(given):]
	return newCandidate(&typed.Ref{At: typed.At(d.Pos), Decl: d, Actuals: slices.Concat(given, typed.Identity(open))}, open, u)
}

// candidate returns an entry of the instance's unit as the instance has it.
func (i *instance) candidate(en *entry) *candidate {
	if i.generic() && i.mapping == nil {
		return en.genericCandidate()
	}
	cand := i.candidates[en]
	if cand == nil {
		d, actuals := i.mapping.use(en.decl, i.actuals)
		cand = candidateOf(d, actuals, en.unit)
		cand.from = i
		if i.candidates == nil {
			i.candidates = map[*entry]*candidate{}
		}
		i.candidates[en] = cand
	}
	return cand
}

func (en *entry) genericCandidate() *candidate {
	if en.generic == nil {
		en.generic = candidateOf(en.decl, nil, en.unit)
	}
	return en.generic
}

// A locality says how near a declaration is to its use. Overloading prefers the nearer.
type locality int

const (
	bound locality = iota
	boundFurtherOut
	declaredVar
	sameTheory
	sameFolder
	inLibrary
	inPrelude
)

func (e *env) localityOf(cand *candidate) locality {
	switch {
	case cand.free:
		return declaredVar
	case cand.shadowed:
		return boundFurtherOut
	case cand.unit == nil:
		return bound
	case cand.unit == e.unit:
		return sameTheory
	case cand.unit.inPrelude():
		return inPrelude
	case cand.unit.folder == e.unit.folder:
		return sameFolder
	}
	return inLibrary
}
