package check

import (
	"math/big"
	"slices"

	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// This file makes the typed trees that the checker writes itself.

// required returns a declaration of the prelude that the language itself relies on.
func (c *Checker) required(theory, name string) *typed.Decl {
	d := c.Builtin(theory, name)
	if d == nil {
		fail(source.Pos{}, "the prelude lacks %s.%s", theory, name)
	}
	return d
}

func (c *Checker) namedType(theory, name string, actuals ...typed.Type) typed.Type {
	return typed.TypeOf(c.required(theory, name), typeActuals(actuals...))
}

func (c *Checker) boolType() typed.Type { return c.namedType("booleans", "bool") }
func (c *Checker) realType() typed.Type { return c.namedType("reals", "real") }
func (c *Checker) ratType() typed.Type  { return c.namedType("rationals", "rat") }
func (c *Checker) intType() typed.Type  { return c.namedType("integers", "int") }
func (c *Checker) natType() typed.Type  { return c.namedType("naturalnumbers", "nat") }

func (c *Checker) listOf(item typed.Type) typed.Type { return c.namedType("list_adt", "list", item) }

func (c *Checker) below(pos source.Pos, n int) typed.Type {
	return typed.TypeOf(c.required("naturalnumbers", "below"), nil, c.numeral(pos, n))
}

func (c *Checker) predicateOver(t typed.Type) *typed.Func {
	return &typed.Func{Domain: t, Range: c.boolType()}
}

func typeActuals(types ...typed.Type) []typed.Actual {
	var actuals []typed.Actual
	for _, t := range types {
		actuals = append(actuals, typed.Actual{Type: t})
	}
	return actuals
}

func tupleOf(types ...typed.Type) *typed.TupleType {
	t := &typed.TupleType{Fields: make([]typed.Field, len(types))}
	for i := range types {
		t.Fields[i].Type = types[i]
	}
	return t
}

func subtypeOf(vars []*typed.Var, pred typed.Expr) typed.Type {
	return &typed.Subtype{Super: typed.DomainOf(vars), Pred: lambda(vars, pred)}
}

func curriedType(params [][]*typed.Var, result typed.Type) typed.Type {
	for _, list := range slices.Backward(params) {
		result = typed.FuncOf(list, result)
	}
	return result
}

func (c *Checker) ref(pos source.Pos, theory, name string, actuals ...typed.Type) *typed.Ref {
	return refTo(pos, c.required(theory, name), typeActuals(actuals...))
}

func refTo(pos source.Pos, d *typed.Decl, actuals []typed.Actual) *typed.Ref {
	return &typed.Ref{At: typed.At(pos), Decl: d, Actuals: actuals}
}

// selfRef returns d as it is used inside its own theory.
func selfRef(d *typed.Decl) *typed.Ref { return refTo(d.Pos, d, typed.Identity(d.Params)) }

func uses(vars []*typed.Var) []typed.Expr {
	var list []typed.Expr
	for _, v := range vars {
		list = append(list, v.At(v.Pos))
	}
	return list
}

func (c *Checker) numeral(pos source.Pos, n int) typed.Expr {
	return &typed.Number{At: typed.At(pos), Value: big.NewRat(int64(n), 1), T: c.intType()}
}

func (c *Checker) truth(pos source.Pos, value bool) typed.Expr {
	if value {
		return c.ref(pos, "booleans", "TRUE")
	}
	return c.ref(pos, "booleans", "FALSE")
}

func (c *Checker) logic(op string, args ...typed.Expr) typed.Expr {
	return typed.Call(c.ref(args[0].Pos(), "booleans", op), args...)
}

// connect joins the formulas that are not nil by AND or OR. It returns nil if there are none.
func (c *Checker) connect(op string, formulas ...typed.Expr) typed.Expr {
	var all typed.Expr
	for _, f := range slices.Backward(formulas) {
		if f != nil && all != nil {
			all = c.logic(op, f, all)
		} else if f != nil {
			all = f
		}
	}
	return all
}

// orTruth returns the formula, or the truth value if it is nil.
func (c *Checker) orTruth(formula typed.Expr, pos source.Pos, value bool) typed.Expr {
	if formula == nil {
		return c.truth(pos, value)
	}
	return formula
}

func (c *Checker) equals(a, b typed.Expr) typed.Expr {
	return typed.Call(c.ref(a.Pos(), "equalities", "=", join(a.Type(), b.Type())), a, b)
}

func lambda(vars []*typed.Var, body typed.Expr) *typed.Lambda {
	return &typed.Lambda{At: typed.At(body.Pos()), Params: vars, Body: body}
}

func curried(params [][]*typed.Var, body typed.Expr) typed.Expr {
	for _, list := range slices.Backward(params) {
		body = lambda(list, body)
	}
	return body
}

func forall(vars []*typed.Var, body typed.Expr) typed.Expr {
	if len(vars) == 0 {
		return body
	}
	return &typed.Quant{At: typed.At(body.Pos()), Vars: vars, Body: body}
}

// applied returns f(arg), with a lambda reduced. It is for formulas, where nothing has an effect.
func applied(f, arg typed.Expr) typed.Expr {
	if l, ok := f.(*typed.Lambda); ok {
		return new(typed.Subst).SetAll(l.Params, arg).Expr(l.Body)
	}
	return &typed.Apply{At: typed.At(arg.Pos()), Fun: f, Arg: arg}
}

func filter[T any](list []T, keep func(T) bool) []T {
	if !slices.ContainsFunc(list, func(x T) bool { return !keep(x) }) {
		return list
	}
	var kept []T
	for _, x := range list {
		if keep(x) {
			kept = append(kept, x)
		}
	}
	return kept
}

// keepBest returns the items whose cost is least.
func keepBest[T any](list []T, cost func(T) int) []T {
	if len(list) < 2 {
		return list
	}
	var best []T
	least := 0
	for _, x := range list {
		if n := cost(x); best == nil || n < least {
			best, least = append(best[:0], x), n
		} else if n == least {
			best = append(best, x)
		}
	}
	return best
}
