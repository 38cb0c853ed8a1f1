package lower

import (
	"fmt"
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// expr emits the evaluation of e.
func (b *builder) expr(e typed.Expr, want *types.Type) *ir.Var {
	outer, mark := b.pos, len(b.shadowed)
	b.moveTo(e)
	if !b.affords(b.pos) {
		return b.gap(b.slot(e.Type()), "the program is too large")
	}
	b.budget.depth++
	x := b.trim(b.settle(e, want), want)
	b.budget.depth--
	b.pos = outer
	b.unbindTo(mark)
	return x
}

// moveTo attributes the next statements to e.
func (b *builder) moveTo(e typed.Expr) {
	if site, expanding := b.macroSites[e.Pos().File]; expanding {
		b.pos = site
	} else if e.Pos().IsValid() {
		b.pos = e.Pos()
	}
}

func (b *builder) later(e typed.Expr, want *types.Type) lazy {
	return func() *ir.Var { return b.expr(e, want) }
}

func (b *builder) form(e typed.Expr, want *types.Type) *ir.Var {
	switch e := e.(type) {
	case *typed.Local:
		if x := b.values[e.Var]; x != nil {
			return x
		}
		return b.gap(b.slot(e.Var.Type), "%s occurs only in a type, and has no value here", e.Var.Name)
	case *typed.Ref, *typed.Apply:
		return b.application(b.asSetUpdate(e), want)
	case *typed.Number:
		return b.number(e.Value)
	case *typed.String:
		return b.append(&ir.Stmt{Op: ir.String, Text: e.Value}, b.slot(e.T))
	case *typed.Tuple:
		return b.record(positions(len(e.Items)), e.Items, want)
	case *typed.Record:
		return b.record(e.Names, e.Values, want)
	case *typed.Project:
		return b.field(b.expr(e.X, nil), e.Index)
	case *typed.Select:
		return b.fieldNamed(b.expr(e.X, nil), e.Name)
	case *typed.Lambda:
		return b.lambda(e, want, true)
	case *typed.Quant:
		return b.quantifier(e)
	case *typed.Let:
		return b.let(e, want)
	case *typed.If:
		return b.conditional(e, want)
	case *typed.NoCase:
		return b.fail(b.slot(e.T), "no guard of this COND or TABLE holds")
	case *typed.Cases:
		return b.cases(e, want)
	case *typed.Update:
		return b.update(e, want)
	case *typed.List:
		t := b.prefer(want, b.slot(e.T))
		return b.emit(ir.List, t, b.items(e.Items, t.Fields[0].Type)...)
	case *typed.Array:
		own := b.slot(e.T)
		t := b.prefer(want, b.funcType(own.Params, b.slotAs(typed.Base(e.T).(*typed.Func).Range, inferred)))
		return b.emit(ir.Array, t, b.items(e.Items, t.Result)...)
	case *typed.Inject:
		t := b.prefer(want, b.slotAs(e.T, inferred))
		return b.construct(t, e.Index, b.expr(e.X, t.Fields[e.Index].Type))
	}
	panic(fmt.Sprintf("lower: no rule for %T", e))
}

func (b *builder) items(list []typed.Expr, want *types.Type) []*ir.Var {
	values := make([]*ir.Var, len(list))
	for i, e := range list {
		values[i] = b.expr(e, want)
	}
	return values
}

// record evaluates the fields of a record or a tuple in the order written.
func (b *builder) record(names []string, items []typed.Expr, want *types.Type) *ir.Var {
	values := make([]*ir.Var, len(items))
	for i, item := range items {
		values[i] = b.expr(item, b.fieldType(want, names[i]))
	}
	return b.assemble(names, values, want)
}

// assemble builds a record from named values, at the type want if that fits.
func (b *builder) assemble(names []string, values []*ir.Var, want *types.Type) *ir.Var {
	fields := make([]types.Field, len(names))
	for i, name := range names {
		fields[i] = types.Field{Name: name, Type: widened(values[i].Type)}
	}
	t := want
	if !b.hasFields(want, fields) {
		t = b.recordType(fields, label{})
	}
	args := make([]*ir.Var, len(values))
	for i, name := range names {
		args[b.fieldIndex(t, name)] = values[i]
	}
	return b.emit(ir.Record, t, args...)
}

// trim drops the fields that a structural subtype has beyond those wanted.
func (b *builder) trim(x *ir.Var, want *types.Type) *ir.Var {
	if want == nil || want.Kind != types.Record || x.Type.Kind != types.Record || len(x.Type.Fields) <= len(want.Fields) {
		return x
	}
	if slices.ContainsFunc(want.Fields, func(f types.Field) bool { return b.fieldType(x.Type, f.Name) == nil }) {
		return x
	}
	kept := make([]*ir.Var, len(want.Fields))
	for i, f := range want.Fields {
		kept[i] = b.trim(b.fieldNamed(x, f.Name), f.Type)
	}
	return b.emit(ir.Record, want, kept...)
}

func (b *builder) let(e *typed.Let, want *types.Type) *ir.Var {
	slots := make([]*types.Type, len(e.Vars))
	for i, v := range e.Vars {
		if !v.Inferred {
			slots[i] = b.slot(v.Type)
		}
	}
	if len(e.Vars) == 1 && !e.Vars[0].Inferred {
		b.owe(e.Value, e.Vars[0].Type)
	}
	for i, x := range b.operands(e.Value, slots) {
		b.bind(e.Vars[i], named(b.check(x, slots[i]), e.Vars[i].Name))
	}
	b.bound(e)
	return b.expr(e.Body, want)
}

// operands evaluates e as one value for each want: e itself, or the components of the tuple e.
func (b *builder) operands(e typed.Expr, wants []*types.Type) []*ir.Var {
	if len(wants) == 1 {
		return []*ir.Var{b.expr(e, wants[0])}
	}
	tuple, written := e.(*typed.Tuple)
	if !written {
		return b.spread(b.expr(e, nil), len(wants))
	}
	values := make([]*ir.Var, len(wants))
	for i, item := range tuple.Items {
		values[i] = b.expr(item, wants[i])
	}
	return values
}

// named gives an intermediate value the name that the spec has for it.
func named(x *ir.Var, name string) *ir.Var {
	if x.Name == "" {
		x.Name = name
	}
	return x
}
