package check

import (
	"slices"

	"pvsgo/parser/ast"
	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

func (e *env) binder(syntax *ast.Binder) *term {
	c, pos := e.unit.c, syntax.Pos()
	vars, inner := e.bindings(syntax.Bindings)
	switch syntax.Kind {
	case ast.Forall, ast.Exists:
		return settled(&typed.Quant{At: typed.At(pos), Exists: syntax.Kind == ast.Exists, Vars: vars, Body: inner.expr(syntax.Body, c.boolType())})
	case ast.SetOf:
		body := c.truth(pos, true)
		if syntax.Body != nil {
			body = inner.expr(syntax.Body, c.boolType())
		}
		return settled(&typed.Lambda{At: typed.At(pos), Params: vars, Body: body})
	}
	body := syntax.Body
	if syntax.Result != nil {
		body = &ast.Coercion{ExprBase: *body.Base(), X: body, Type: syntax.Result}
	}
	t := e.lambdaTerm(pos, vars, inner.survey(body))
	if syntax.Kind == ast.Named {
		return e.application(pos, e.name(syntax.Func), t)
	}
	return t
}

func (e *env) lambdaTerm(pos source.Pos, params []*typed.Var, body *term) *term {
	t := &term{pos: pos}
	for _, r := range e.shapes(body.readings) {
		t.readings = append(t.readings, &reading{typ: typed.FuncOf(params, r.typ), cost: e.distance(r)})
	}
	resultGoal := func(goal typed.Type) typed.Type {
		if want := asFunc(goal); want != nil && compatible(want.Domain, asFunc(t.readings[0].typ).Domain) {
			return partOf(goal, want.RangeAt(typed.Pack(pos, uses(params)...)))
		}
		return nil
	}
	t.inward = func(goal typed.Type) bool { return resultGoal(goal) != nil && e.reaches(body, resultGoal(goal)) }
	t.build = func(goal typed.Type) typed.Expr {
		want := resultGoal(goal)
		if want == nil {
			want = anyType
		}
		return &typed.Lambda{At: typed.At(pos), Params: params, Body: e.check(body, want)}
	}
	return t
}

// let surveys LET and WHERE. The values are built at once, since the variables take their types.
func (e *env) let(syntax *ast.Let) *term {
	var lets []typed.Let
	scope, outside := e, new(typed.Subst)
	for _, binding := range syntax.Bindings {
		vars, value := scope.letBinding(binding)
		lets = append(lets, typed.Let{At: typed.At(binding.Pos()), Vars: vars, Value: value})
		outside.SetAll(vars, vague)
		scope = scope.with(vars...)
	}
	body := scope.survey(syntax.Body)
	t := &term{pos: syntax.Pos()}
	for _, r := range body.readings {
		t.readings = append(t.readings, &reading{typ: outside.Type(r.typ), cost: e.distance(r)})
	}
	t.inward = func(goal typed.Type) bool { return e.convertible(body, goal) }
	t.build = func(goal typed.Type) typed.Expr {
		x := e.adapt(body, goal)
		for _, let := range slices.Backward(lets) {
			let.Body = x
			x = &let
		}
		return x
	}
	return t
}

// goalFromVar returns the type of the VAR that is named like a LET variable, if its value is in doubt without it.
func (e *env) goalFromVar(name string, value *term) typed.Type {
	if value.need(anyType) == needy || len(e.shapes(value.readings)) > 1 {
		for _, v := range e.declaredVars(name) {
			if value.fits(v.Type) {
				return v.Type
			}
		}
	}
	return anyType
}

func (e *env) letBinding(binding *ast.LetBinding) ([]*typed.Var, typed.Expr) {
	vars := make([]*typed.Var, len(binding.Targets))
	scope := e
	for i, target := range binding.Targets {
		vars[i] = &typed.Var{Name: target.Name.Name, Pos: target.Name.Pos(), Type: anyType, Inferred: target.Type == nil}
		params, inner := scope.parameters(target.Params)
		if target.Type != nil {
			vars[i].Type = inner.typ(target.Type)
		}
		if len(vars) == 1 {
			t, goal := inner.survey(binding.Value), vars[0].Type
			if target.Type == nil && len(params) == 0 {
				goal = e.goalFromVar(target.Name.Name, t)
			}
			value := curried(params, inner.check(t, goal))
			if vars[0].Type = curriedType(params, vars[0].Type); target.Type == nil {
				vars[0].Type = value.Type()
			}
			return vars, value
		}
		if vars[i].Type = curriedType(params, vars[i].Type); target.Type != nil {
			scope = scope.with(vars[i])
		}
	}
	value := e.expr(binding.Value, typed.DomainOf(vars))
	fields := typed.Base(value.Type()).(*typed.TupleType).Fields
	for i, target := range binding.Targets {
		if target.Type == nil {
			vars[i] = &typed.Var{Name: vars[i].Name, Pos: vars[i].Pos, Inferred: true}
			vars[i].Type = typed.FieldType(fields, i, func(j int) typed.Expr { return vars[j].At(vars[j].Pos) })
		}
	}
	return vars, value
}
