package check

import (
	"slices"

	"pvsgo/parser/ast"
	"pvsgo/translate/typed"
)

// judgement checks a JUDGEMENT and returns the formula that it claims.
func (e *env) judgement(d *typed.Decl, syntax *ast.Judgement) typed.Expr {
	c, scope := e.unit.c, *e
	scope.freeVars = true
	if syntax.Subtype != nil {
		params, inner := scope.parameters(syntax.Bindings)
		sub := syntax.Subtype
		if name, ok := sub.(*ast.TypeName); ok && len(params) > 0 {
			sub = &ast.TypeName{Span: name.Span, Name: name.Name, Args: namesOf(syntax.Bindings[0])}
		}
		x := &typed.Var{Name: "x", Pos: d.Pos}
		var super typed.Type
		if inner.genericTypes(sub) == nil {
			x.Type = inner.typ(sub)
			super = inner.typeFor(syntax.Type, settled(x.At(d.Pos)))
		} else {
			super = inner.typ(syntax.Type)
			x.Type = inner.typeFor(sub, settled((&typed.Var{Name: "x", Pos: d.Pos, Type: super}).At(d.Pos)))
		}
		if !typed.Compatible(x.Type, super) {
			fail(syntax.Pos(), "%s cannot be a subtype of %s: they have no common supertype", x.Type, super)
		}
		return e.closure(forall(append(slices.Concat(params...), x), c.membership(x.At(d.Pos), super)))
	}
	subject := syntax.Subject
	bindings := syntax.Bindings
	if quantified, ok := subject.(*ast.Binder); ok && quantified.Kind == ast.Forall {
		subject, bindings = quantified.Body, [][]*ast.Binding{quantified.Bindings}
	}
	params, inner := scope.parameters(bindings)
	for _, list := range syntax.Bindings {
		subject = &ast.Apply{ExprBase: *subject.Base(), Func: subject, Args: namesOf(list)}
	}
	t := inner.survey(subject)
	claimed := inner.typeFor(syntax.Type, t)
	value := inner.check(t, claimed)
	return e.closure(forall(slices.Concat(params...), c.membership(value, claimed)))
}

// genericTypes returns what syntax may denote if it is a type's name that lacks its actuals, else nil.
func (e *env) genericTypes(syntax ast.Type) []*candidate {
	name, ok := syntax.(*ast.TypeName)
	if !ok || len(name.Args) > 0 {
		return nil
	}
	found := filter(e.globals(name.Name, typeClass), func(cand *candidate) bool { return len(cand.ref().Decl.TypeArgs) == 0 })
	if len(found) == 0 || slices.ContainsFunc(found, func(cand *candidate) bool { return len(cand.open) == 0 }) {
		return nil
	}
	return found
}

// typeFor checks a type, and infers any actuals that it lacks from one of its members.
func (e *env) typeFor(syntax ast.Type, member *term) typed.Type {
	found := e.genericTypes(syntax)
	if found == nil {
		return e.typ(syntax)
	}
	ref, _ := e.callType(syntax.Pos(), found, member, func(d *typed.Decl) typed.Type { return typed.TypeOf(d, typed.Identity(d.Params)) })
	return typed.TypeOf(ref.Decl.Origin, ref.Actuals)
}

func namesOf(bindings []*ast.Binding) []ast.Expr {
	var names []ast.Expr
	for _, b := range bindings {
		names = append(names, &ast.Name{ExprBase: ast.ExprBase{Span: b.Name.Span}, ID: b.Name.Name})
	}
	return names
}
