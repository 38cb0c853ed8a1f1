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
		x := &typed.Var{Name: "x", Pos: d.Pos, Type: inner.typ(sub)}
		super := inner.typ(syntax.Type)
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
	claimed := inner.typ(syntax.Type)
	value := inner.expr(subject, claimed)
	return e.closure(forall(slices.Concat(params...), c.membership(value, claimed)))
}

func namesOf(bindings []*ast.Binding) []ast.Expr {
	var names []ast.Expr
	for _, b := range bindings {
		names = append(names, &ast.Name{ExprBase: ast.ExprBase{Span: b.Name.Span}, ID: b.Name.Name})
	}
	return names
}
