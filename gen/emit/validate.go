package emit

// Go code may pass anything that its types allow. Three tests stand between it and the spec's code:
// validate for what the slots rely on, measure for the sizes of arrays, and an entry for predicates.

import (
	"maps"

	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// admit adds the statements that check the arguments. As the caller keeps them, it also shares them.
func (w *function) admit(params []*ir.Var, guard ir.Guard, site expr) {
	earlier := map[string]expr{}
	for i, param := range params {
		x, t := w.use(param), param.Type
		w.out = append(w.out, w.validate(x, t, site), w.share(x, t))
		if guard.Extents != nil {
			w.out = append(w.out, w.measure(x, t, guard.Extents[i], earlier, site)...)
		}
		w.noteLimit(earlier, param.Name, x, t)
	}
	if guard.Check != ir.None {
		w.add(jen.Id("_").Op("=").Add(w.callGround(nil, w.program.Entries[guard.Check], w.all(params)).code))
	}
}

// admitter names the function that validates and shares a value of t.
func (e *emitter) admitter(t *types.Type) expr {
	return ident(e.helper("admit", t, func(f *jen.Statement) {
		f.Params(jen.Id("x").Add(e.goType(t))).Block(e.validate(ident("x"), t, text("")), e.share(ident("x"), t))
	}))
}

// measure returns the statements that raise a fault unless the arrays in x fill their domains.
// These may end at one of the earlier numbers.
func (e *emitter) measure(x expr, t *types.Type, extent *ir.Extent, earlier map[string]expr, site expr) (body []jen.Code) {
	switch {
	case extent == nil:
	case t.Kind == types.Record:
		earlier = maps.Clone(earlier)
		for i, f := range t.Fields {
			field := e.fieldOf(x, t, i)
			body = append(body, e.measure(field, f.Type, extent.Fields[f.Name], earlier, site)...)
			e.noteLimit(earlier, f.Name, field, f.Type)
		}
	case e.program.Tables[t]:
		if extent.Fixed {
			body = append(body, call(e.rt("program", "Fills"), x, integer(extent.Lo), integer(extent.Hi), text(extent.Text), site).code)
		}
		if limit, known := earlier[extent.Limit]; known && extent.Limit != "" {
			body = append(body, call(e.rt("program", "Reaches"), x, integer(extent.Lo), limit, integer(extent.Hi), integer(extent.Most), text(extent.Text), site).code)
		}
		cell := ident(e.globals.fresh("cell_")) // no local has such a name, so it hides no limit
		if inner := e.measure(cell, t.Result, extent.Cell, earlier, site); len(inner) > 0 {
			body = append(body, jen.For(jen.List(jen.Id("_"), cell.code).Op(":=").Range().Add(call(e.rt("table", "Writes"), x).code)).Block(inner...))
		}
	}
	return body
}

// noteLimit records x under its name in the spec, if it is a number.
func (e *emitter) noteLimit(earlier map[string]expr, name string, x expr, t *types.Type) {
	if t.Kind == types.Number {
		earlier[name] = e.represent(x, storageOf(t), inNum)
	}
}

// validate returns the statement that raises a fault unless x, from Go code, is of type t.
func (e *emitter) validate(x expr, t *types.Type, site expr) jen.Code {
	checked := t.Contains(func(part *types.Type) bool {
		for i, f := range part.Fields {
			if e.shownField(part, i) != f.Type {
				return true
			}
		}
		return part.Integer || part.Kind == types.Enum || part.Kind == types.Func || part.Kind == types.Data && nilTag(part) < 0
	})
	switch {
	case !checked:
		return jen.Null()
	case t.Kind == types.Func && !e.program.Tables[t]:
		return e.refuseNil(x, t, site)
	case narrowCell(t) == "uint64": // as an int64, what Go code has passed may be negative
		return call(e.rt("num", "Within"), call(e.rt("num", "Uint"), convert("uint64", x)), e.descriptor(t), site).code
	case t.Word():
		return call(e.rt("num", "NarrowWord"), x, integer(t.Lo.Int64()), integer(t.Hi.Int64()), text(t.Text), site).code
	case t.Kind == types.Enum:
		return call(e.rt("num", "NarrowWord"), convert("int64", x), integer(0), integer(int64(len(t.Constructors)-1)), text(t.Text), site).code
	case t.Kind == types.Number && t.Hi == nil && t.Lo != nil && t.Lo.IsInt64():
		return call(e.rt("num", "AtLeast"), x, integer(t.Lo.Int64()), text(t.Text), site).code
	case t.Kind == types.Number:
		return call(e.rt("num", "Within"), e.represent(x, storageOf(t), inNum), e.descriptor(t), site).code
	}
	return call(jen.Id(e.helper("validate", t, func(f *jen.Statement) {
		f.Params(jen.Id("x").Add(e.goType(t)), jen.Id("site").String()).Block(e.validateBody(ident("x"), t, ident("site"))...)
	})), x, site).code
}

func (e *emitter) refuseNil(x expr, t *types.Type, site expr) jen.Code {
	return jen.If(binary(x, "==", ident("nil")).code).Block(jen.Panic(call(e.rt("program", "Missing"), text(t.Text), site).code))
}

// indexRange returns the bounds of the indexes of a table of type t, if it has one index and that is bounded.
func indexRange(t *types.Type) (lo, hi int64, ok bool) {
	switch domain := t.Params[0]; {
	case len(t.Params) > 1:
	case domain.Word():
		return domain.Lo.Int64(), domain.Hi.Int64(), true
	case domain.Kind == types.Bool, domain.Kind == types.Enum:
		return 0, int64(len(domain.Constructors)) - 1, true
	}
	return 0, 0, false
}

func (e *emitter) validateBody(x expr, t *types.Type, site expr) (body []jen.Code) {
	if t.Kind == types.Func {
		cell := jen.Func().Params(jen.Id("x").Add(e.cellType(t.Result))).Block(e.validate(fromCell(x, t.Result), t.Result, site))
		body = []jen.Code{e.refuseNil(x, t, site), call(e.rt("table", "Admit"), x, e.descriptor(t.Result), atom(cell), e.cellSharer(t.Result)).code}
		if lo, hi, ok := indexRange(t); ok {
			body = append(body, call(e.rt("program", "Inside"), x, integer(lo), integer(hi), text(t.Text), site).code)
		}
		return body
	}
	field := func(i int) []jen.Code {
		part := e.fieldOf(x, t, i)
		if t.Kind == types.Record {
			return []jen.Code{e.validate(part, t.Fields[i].Type, site)}
		}
		if stored, shown := t.Fields[i].Type, e.shownField(t, i); shown != stored {
			return []jen.Code{call(e.rt("num", "Within"), e.represent(part, storageOf(stored), inNum), e.descriptor(shown), site).code}
		}
		return []jen.Code{e.validate(part, t.Fields[i].Type, site), e.share(part, t.Fields[i].Type)}
	}
	switch {
	case t.Kind == types.Record:
		for i := range t.Fields {
			body = append(body, field(i)...)
		}
		if t.Notation == types.String && e.program.Tables[t.Fields[1].Type] {
			length := e.represent(x.dot(e.layout(t).fields[0]), storageOf(t.Fields[0].Type), inNum)
			body = append(body, call(e.rt("program", "HasLength"), x.dot(e.layout(t).fields[1]), length, site).code)
		}
		return body
	case t.Notation == types.List:
		return []jen.Code{e.eachCell(x, t, e.unseen(x, t)).Block(field(0)...)}
	}
	if nilTag(t) < 0 && !ir.Unboxed(t) {
		body = append(body, e.refuseNil(x, t, site))
	}
	if !ir.Unboxed(t) {
		body = append(body, jen.If(not(e.unseen(x, t)).code).Block(jen.Return()))
	}
	return append(body,
		jen.Switch(x.method("Tag").code).Block(e.byConstructor(t, func(c types.Constructor, _ int) (checks []jen.Code) {
			for _, i := range c.Fields {
				checks = append(checks, field(i)...)
			}
			return checks
		})...))
}

// unseen tests whether the datatype value x has fields that are yet to be validated.
// One that is shared has been through here before, or comes from the spec's own code, unless its constructor refused it.
func (e *emitter) unseen(x expr, t *types.Type) expr {
	there := binary(x, "!=", ident("nil"))
	switch {
	case e.layout(t).refuses:
		return binary(there, "&&", binary(not(x.dot("shared")), "||", x.dot("refused")))
	case e.program.Recycled[t]:
		return binary(there, "&&", not(x.dot("shared")))
	}
	return there
}

// sealer names the function that admits a new value of the recycled type t, or else marks its new cells
// as refused. To leave them unshared is not enough, as an array's With shares whatever it is given.
func (e *emitter) sealer(t *types.Type) expr {
	return ident(e.helper("seal", t, func(f *jen.Statement) {
		x := ident("x")
		admitted := jen.Func().Params().Block(call(e.admitter(t).code, x).code)
		isNew := binary(binary(binary(x, "!=", ident("nil")), "&&", not(x.dot("shared"))), "&&", not(x.dot("refused")))
		next := jen.Id("x").Op("=").Add(x.dot(e.layout(t).fields[lastRecursive(t)]).code)
		f.Params(jen.Id("x").Add(e.goType(t))).Block(
			jen.If(e.rt("fault", "Catch").Call(admitted).Op("==").Nil()).Block(jen.Return()),
			jen.For(jen.Empty(), isNew.code, next).Block(jen.Add(x.dot("refused").code).Op("=").True()))
	}))
}
