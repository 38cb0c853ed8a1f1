package pack

import (
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// surveyGates notes the functions that come in through the entries, and pins what a gate could not convert.
func (k *packer) surveyGates() {
	for _, f := range k.Entries {
		for _, param := range f.Body.Params {
			if !f.General {
				eachFunction(param.Type, func(t *types.Type) { k.note(t, declaredExtent(t)) })
			}
		}
	}
	for _, edge := range k.edges() {
		eachFunction(edge, func(t *types.Type) {
			if k.extents[t].varies { // it cannot be converted cell by cell
				k.pin(t)
			}
		})
	}
}

// gate returns an entry with the types that f has now, for when f's own are packed.
func (k *packer) gate(f *ir.Func) *ir.Func {
	changes := func(v *ir.Var) bool { return k.stored(v.Type) != v.Type }
	if k.stored(f.Result) == f.Result && !slices.ContainsFunc(f.Body.Params, changes) {
		return f
	}
	outer := *f
	outer.Measure, outer.Packed = nil, nil
	params, acts := ir.Like(f.Body.Params, nil), f.Body.Has((*ir.Stmt).Acts)
	outer.Body = writer{pos: f.Pos}.nested(func(w writer) *ir.Var {
		call := &ir.Stmt{Op: ir.Call, Func: f, Pos: f.Pos, Effect: acts}
		for _, param := range params {
			call.Args = append(call.Args, k.convert(w, param, k.stored(param.Type)))
		}
		return k.convert(w, w.Append(call, k.stored(f.Result)), f.Result)
	}, params...)
	return &outer
}

// convert returns x at the type to, which differs from its own in what is packed.
func (k *packer) convert(w writer, x *ir.Var, to *types.Type) *ir.Var {
	from := x.Type
	switch {
	case from == to || from.Kind == types.Number && to.Kind == types.Number:
		return x
	case to.Kind == types.Number:
		i := &ir.Var{Name: "i", Type: upTo(0, k.widths[from]-1)}
		return w.gather(w.nested(func(w writer) *ir.Var { return w.Emit(w.pos, ir.Apply, types.Boolean, x, i) }, i), k.widths[from])
	case from.Kind == types.Number:
		return w.tabulate(to, k.extents[to], func(w writer, i *ir.Var) *ir.Var { return w.bit(x, w.index(i, k.widths[to])) })
	case from.Kind == types.Func:
		e, outer := k.extents[to]
		if !outer {
			e = k.extents[from]
		}
		return w.tabulate(to, e, func(w writer, i *ir.Var) *ir.Var {
			return k.convert(w, w.Emit(w.pos, ir.Apply, from.Result, x, i), to.Result)
		})
	case from.Kind == types.Record:
		fields := make([]*ir.Var, len(from.Fields))
		for i := range fields {
			fields[i] = k.convertField(w, ir.Field, x, i, to)
		}
		return w.Emit(w.pos, ir.Record, to, fields...)
	}
	return w.Append(&ir.Stmt{Op: ir.Call, Func: k.converter(w, from, to), Args: []*ir.Var{x}, Pos: w.pos}, to)
}

func (k *packer) convertField(w writer, op ir.Op, x *ir.Var, i int, to *types.Type) *ir.Var {
	field := w.Append(&ir.Stmt{Op: op, Index: i, Args: []*ir.Var{x}, Pos: w.pos}, x.Type.Fields[i].Type)
	return k.convert(w, field, to.Fields[i].Type)
}

// converter returns the function that converts values of a datatype.
func (k *packer) converter(w writer, from, to *types.Type) *ir.Func {
	key := [2]*types.Type{from, to}
	if k.converters[key] != nil {
		return k.converters[key]
	}
	f, x := &ir.Func{Name: "convert", Pos: w.pos, Library: true, Groups: []int{1}, Result: to}, &ir.Var{Name: "x", Type: from}
	k.converters[key] = f
	f.Body = w.nested(func(w writer) *ir.Var {
		s := &ir.Stmt{Op: ir.Switch, Args: []*ir.Var{x}, Pos: w.pos}
		for tag, c := range from.Constructors {
			s.Cases = append(s.Cases, []int{tag})
			s.Blocks = append(s.Blocks, w.nested(func(w writer) *ir.Var {
				made := &ir.Stmt{Op: ir.Construct, Index: tag, Pos: w.pos}
				for _, i := range c.Fields {
					made.Args = append(made.Args, k.convertField(w, ir.Access, x, i, to))
				}
				return w.Append(made, to)
			}))
		}
		return w.Append(s, to)
	}, x)
	return f
}

// tabulate returns the function of type t that has the given cell at each index of e.
func (w writer) tabulate(t *types.Type, e extent, cell func(writer, *ir.Var) *ir.Var) *ir.Var {
	i := &ir.Var{Name: "i", Type: t.Params[0]}
	body := w.nested(func(w writer) *ir.Var { return cell(w, i) }, i)
	ends := []*ir.Var{w.Int(w.pos, types.Int, e.lo), w.Int(w.pos, types.Int, e.hi)}
	return w.Append(&ir.Stmt{Op: ir.Lambda, Args: ends, Blocks: []*ir.Block{body}, Types: slices.Clone(t.Params), Pos: w.pos}, t)
}
