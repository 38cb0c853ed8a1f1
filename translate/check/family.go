package check

import (
	"slices"
	"strconv"

	"pvsgo/parser/ast"
	"pvsgo/translate/typed"
)

// A formal type with arguments, R(D): TYPE, is a family of types. It becomes two formals:
// R, which holds them all, and a hidden predicate, so that R(d) is {x: R | R_at(d)(x)}.

// familyFormal returns the hidden predicate of the formal R. It gets its type with R.
func (c *Checker) familyFormal(f *typed.Decl) *typed.Decl {
	c.families[f] = &typed.Decl{Kind: typed.FormalConst, Name: f.Name + "_at", Pos: f.Pos, Theory: f.Theory, FamilyOf: f}
	return c.families[f]
}

func (e *env) typeFamily(f *typed.Decl, indexes []*ast.Binding) {
	for i, index := range indexes {
		f.TypeArgs = append(f.TypeArgs, &typed.Var{Name: "index" + strconv.Itoa(i+1), Pos: f.Pos, Type: e.typ(index.Type)})
	}
	e.unit.c.families[f].Type = typed.FuncOf(f.TypeArgs, e.unit.c.predicateOver(&typed.Named{Decl: f}))
}

// readFamily reads the actual for R: the name of a type that takes arguments, such
// as below, or else one type for every index. It makes a's type one that holds them all.
func (a *argument) readFamily(formal *typed.Decl, earlier *typed.Subst) {
	e, pos := a.e, a.syntax.Pos()
	a.indexes = nil
	var items []*term
	for _, index := range formal.TypeArgs {
		v := &typed.Var{Name: index.Name, Pos: pos, Type: earlier.Type(index.Type)}
		a.indexes, items = append(a.indexes, v), append(items, settled(v.At(pos)))
	}
	var found []*candidate
	if name, ok := a.syntax.(*ast.Name); ok {
		found = filter(e.globals(name, typeClass), func(cand *candidate) bool { return len(cand.ref().Decl.TypeArgs) == len(items) })
	}
	if len(found) == 0 {
		a.indexed = a.asType(formal)
		return
	}
	arg := items[0]
	if len(items) > 1 {
		arg = e.tuple(pos, items)
	}
	a.indexed = e.typeApplication(pos, found, arg)
	varies := func(t typed.Type) bool {
		return slices.ContainsFunc(a.indexes, func(v *typed.Var) bool { return typed.Mentions(t, v) })
	}
	if a.typ = typed.Widen(a.indexed, varies); varies(a.typ) {
		fail(pos, "the types of this family have no common supertype, which %s needs", formal.Name)
	}
}

// asFamily returns the actual for the hidden predicate, after readFamily.
func (a *argument) asFamily() typed.Actual {
	x := &typed.Var{Name: "x", Pos: a.syntax.Pos(), Type: a.typ}
	return typed.Actual{Expr: lambda(a.indexes, lambda([]*typed.Var{x}, a.e.unit.c.membership(x.At(x.Pos), a.indexed)))}
}
