package lower

import (
	"slices"
	"strconv"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// An assignment is one of a WITH, with its indexes and its value computed.
type assignment struct {
	path   []step
	value  *ir.Var
	extend bool
}

// A step selects a field by name, or else a cell of a function.
type step struct {
	field string
	index []*ir.Var
	at    typed.Expr // the index as written
}

func (b *builder) update(e *typed.Update, want *types.Type) *ir.Var {
	targetWant := want
	if slices.ContainsFunc(e.Assigns, func(a typed.Assign) bool { return a.Extend }) {
		targetWant = nil
	}
	x := b.expr(e.Target, targetWant)
	assignments := make([]assignment, len(e.Assigns))
	for i, a := range e.Assigns {
		assignments[i] = b.evaluate(a, b.prefer(want, x.Type))
	}
	for _, a := range assignments {
		x = b.assign(x, a, want)
	}
	b.updated(e, assignments, x)
	return x
}

// evaluate computes the indexes and the value of an assignment to a target of type t.
func (b *builder) evaluate(a typed.Assign, t *types.Type) assignment {
	out := assignment{extend: a.Extend}
	for _, written := range a.Path {
		var s step
		switch written.Kind {
		case typed.FieldStep:
			s.field = written.Name
		case typed.ProjectStep:
			s.field = strconv.Itoa(written.Index + 1)
		case typed.AccessorStep:
			s.field = accessorKey(written.Accessor)
		case typed.IndexStep:
			s.at = written.Arg
			s.index = b.operands(s.at, make([]*types.Type, arity(s.at.Type())))
		}
		out.path, t = append(out.path, s), b.partType(t, s)
	}
	out.value = b.expr(a.Value, t)
	return out
}

// arity returns how many parameters a function with this domain has.
func arity(domain typed.Type) int {
	if tuple, ok := typed.Base(domain).(*typed.TupleType); ok {
		return len(tuple.Fields)
	}
	return 1
}

// partType returns the slot that s selects in t, or nil.
func (b *builder) partType(t *types.Type, s step) *types.Type {
	if t != nil && s.at != nil {
		return t.Result
	}
	return b.fieldType(t, s.field)
}

// assign goes down the path of a from x, and returns x rebuilt on the way back.
func (b *builder) assign(x *ir.Var, a assignment, want *types.Type) *ir.Var {
	if x.Type.Kind == types.Opaque {
		return b.gap(x.Type, "a value of the codatatype %s cannot be updated", x.Type.Name)
	}
	s, part := a.path[0], a.value
	if a.path = a.path[1:]; len(a.path) > 0 {
		if s.at != nil {
			part = b.apply(x, s.index...)
		} else {
			part = b.fieldNamed(x, s.field)
		}
		part = b.assign(part, a, b.partType(want, s))
	}
	t := b.prefer(want, x.Type)
	switch {
	case s.at != nil:
		return declare(b.setCell(x, s, part, b.prefer(want, b.extended(x.Type, a, part)), a.extend && len(a.path) == 0), want)
	case t.Kind == types.Data:
		return b.setArgument(x, b.fieldIndex(t, s.field), part, t)
	}
	i := b.fieldIndex(t, s.field)
	if i < 0 || !b.compatible(t.Fields[i].Type, part.Type) {
		return b.reshape(x, s.field, part, want)
	}
	if a.extend && t != want && t.Fields[i].Type != part.Type && len(a.path) > 0 {
		fields := slices.Clone(t.Fields)
		fields[i].Type = part.Type
		t = b.recordType(fields, label{})
	}
	return declare(b.emitAt(ir.SetField, i, t, x, part), want)
}

// declare notes the type of the new part of x, if the spec declares the type that x has.
func declare(x *ir.Var, want *types.Type) *ir.Var {
	if s := x.Def; x.Type == want && (s.Op == ir.SetField || s.Op == ir.Update) {
		s.Types = []*types.Type{s.Slot(len(s.Args) - 1)}
	}
	return x
}

// extended returns the type of a function of type t after the rest of an assignment has made cell.
func (b *builder) extended(t *types.Type, rest assignment, cell *ir.Var) *types.Type {
	switch {
	case !rest.extend:
		return t
	case len(rest.path) > 0:
		return b.funcType(t.Params, cell.Type)
	}
	domain := make([]*types.Type, len(t.Params))
	for i, p := range t.Params {
		if domain[i] = p; p.Kind == types.Number {
			domain[i] = numberType(p.Integer)
		}
	}
	return b.funcType(domain, t.Result)
}

func (b *builder) setCell(f *ir.Var, s step, cell *ir.Var, t *types.Type, extend bool) *ir.Var {
	if len(t.Params) == 1 && widthOf(t.Params[0]) > 0 && b.isVector(s.at.Type()) {
		return b.storeAtVector(f, s.at.Type(), s.index[0], cell, t)
	}
	if slices.ContainsFunc(t.Params, (*types.Type).HoldsFunction) {
		return b.override(f, s.at.Type(), b.pack(s.index), cell, t)
	}
	mayExtend := 0
	if extend {
		mayExtend = 1
	}
	return b.emitAt(ir.Update, mayExtend, t, slices.Concat([]*ir.Var{f}, s.index, []*ir.Var{cell})...)
}

// override emits LAMBDA x: IF x = index THEN cell ELSE f(x) ENDIF, which needs no table.
func (b *builder) override(f *ir.Var, domain typed.Type, index, cell *ir.Var, t *types.Type) *ir.Var {
	params := make([]*ir.Var, len(t.Params))
	for i, p := range t.Params {
		params[i] = &ir.Var{Name: "x", Type: p}
	}
	return b.lambdaOf(params, t, func() *ir.Var {
		return b.choose(t.Result, b.equal(domain, b.pack(params), index), just(cell), func() *ir.Var { return b.apply(f, params...) })
	})
}

// setArgument rebuilds the datatype value x with a new value for one accessor.
func (b *builder) setArgument(x *ir.Var, field int, value *ir.Var, t *types.Type) *ir.Var {
	return b.byConstructor(t, x, func(tag int) *ir.Var {
		c := t.Constructors[tag]
		i := slices.Index(c.Fields, field)
		if i < 0 {
			return b.fail(t, "%s cannot be updated in a value built by %s", t.Fields[field].Name, c.Name)
		}
		args := b.arguments(x, tag)
		args[i] = value
		return b.construct(t, tag, args...)
	})
}

// reshape rebuilds the record x with a field that is new, or of a new shape.
func (b *builder) reshape(x *ir.Var, name string, value *ir.Var, want *types.Type) *ir.Var {
	var names []string
	var values []*ir.Var
	for i, f := range x.Type.Fields {
		if f.Name != name {
			names, values = append(names, f.Name), append(values, b.field(x, i))
		}
	}
	return b.assemble(append(names, name), append(values, value), want)
}
