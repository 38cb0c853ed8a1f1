package check

// The obligations which together say that a recursion ends.

import (
	"slices"

	"pvsgo/translate/typed"
)

// measure requires a numeric measure to be natural, or its order to be well founded, and notes the arguments that recursive calls must lower it from.
func (p *prover) measure(definition typed.Definition) {
	body, measure := definition.Body, definition.Measure
	var params [][]*typed.Var
	for range definition.MeasureArity {
		l, ok := body.(*typed.Lambda)
		if !ok {
			return
		}
		arg := typed.Pack(l.Pos(), uses(l.Params)...)
		params, body, measure = append(params, l.Params), l.Body, applied(measure, arg)
		p.arguments = append(p.arguments, arg)
	}
	if definition.Order != nil {
		isDependent := func(t typed.Type) bool { return len(typed.FreeVars(&typed.NoCase{T: t})) > 0 }
		p.wellFounded(definition.Order, typed.Widen(measure.Type(), isDependent), slices.Concat(params...))
	} else if typed.IsNumber(measure.Type()) {
		p.under(typed.Premise{Vars: slices.Concat(params...)}, func() { p.expr(measure, p.c.natType()) })
	}
}

func (p *prover) termination(kind typed.ObligationKind, call *typed.Apply) {
	head, args := typed.Spine(call)
	ref, ok := head.(*typed.Ref)
	if !ok || ref.Decl != p.decl || len(args) != len(p.arguments) || len(args) != p.decl.Definition().MeasureArity {
		return
	}
	definition := p.decl.Definition()
	after, before := definition.Measure, definition.Measure
	for i, arg := range args {
		after, before = applied(after, arg), applied(before, p.arguments[i])
	}
	order := definition.Order
	if order == nil && typed.IsNumber(after.Type()) {
		order = p.c.ref(call.Pos(), "reals", "<")
	} else if order == nil {
		order = p.c.ref(call.Pos(), "ordinals", "<")
	}
	p.requireOf(kind, call, nil, typed.Call(order, after, before))
}

// wellFounded requires that order has no endless descent among the values of a measure.
func (p *prover) wellFounded(order typed.Expr, measure typed.Type, params []*typed.Var) {
	named := order
	if call, ok := order.(*typed.Apply); ok && builtinName(call.Fun) == "restrict" {
		named = call.Arg
	}
	if ref, ok := named.(*typed.Ref); ok {
		d := ref.Decl
		if d.Generated && d.Name == "<<" || d.Is("ordinals", "<") || d.Is("reals", "<") && typed.IsSubtype(measure, p.c.natType()) {
			return
		}
	}
	if sub, ok := named.Type().(*typed.Subtype); ok && slices.Contains([]string{"well_founded?", "strict_well_founded?", "well_ordered?"}, builtinName(sub.Pred)) {
		return
	}
	pos, whole := order.Pos(), order
	if len(typed.FreeVars(order)) > 0 { // each call has an order of its own, and a descent may use them all
		pair := []*typed.Var{{Name: "lower", Pos: pos, Type: measure}, {Name: "upper", Pos: pos, Type: measure}}
		whole = &typed.Lambda{At: typed.At(pos), Params: pair, Body: &typed.Quant{At: typed.At(pos), Exists: true, Vars: params, Body: typed.Call(order, uses(pair)...)}}
	}
	p.requireOf(typed.OrderTCC, order, nil, typed.Call(p.c.ref(pos, "orders", "well_founded?", measure), whole))
}

// handedOn requires, if x is the recursive function short of some arguments, that any arguments lower the measure.
// That asks more than PVS does, which narrows the domain of x, and with it the actuals of what is given x.
func (p *prover) handedOn(x typed.Expr) {
	head, args := typed.Spine(x)
	if ref, ok := head.(*typed.Ref); !ok || ref.Decl != p.decl || len(args) >= len(p.arguments) {
		return
	}
	z := &typed.Var{Name: "z", Pos: x.Pos(), Type: asFunc(x.Type()).Domain}
	p.under(typed.Premise{Vars: []*typed.Var{z}}, func() {
		call := typed.Call(x, z.At(x.Pos()))
		p.termination(typed.HandedTCC, call)
		p.handedOn(call)
	})
}
