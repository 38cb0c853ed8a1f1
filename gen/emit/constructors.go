package emit

import (
	"cmp"

	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/table"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// constructor declares a function that returns the new value x of type t. That is checked and
// shared at once, so no later call writes to it. If it is not of its type, each call that takes it says so.
func (e *emitter) constructor(t *types.Type, suffix string, params []jen.Code, x expr, doc ...string) {
	if e.program.Recycled[t] {
		x = call(e.rt("program", "Sealed"), x, e.sealer(t))
	} else if t.Contains(e.program.Markable) {
		x = call(e.rt("program", "Sealed"), x, e.admitter(t))
	}
	doc[0] = "returns " + doc[0]
	e.exportFunc("New"+e.public[t]+suffix, doc...).Params(params...).Add(e.goType(t)).Block(returning(x)...)
}

// exportConstructors lets Go code make the values of t for which a struct literal will not do.
func (e *emitter) exportConstructors(t *types.Type) {
	const listDoc = "the list of the items. The empty list is nil."
	switch {
	case t.Notation == types.List && isVector(t.Fields[0].Type):
		item := t.Fields[0].Type
		items := jen.Id("items").Op("...").Add(e.outerType(item))
		maker := e.helper("gather", t, func(f *jen.Statement) {
			f.Params(items).Params(jen.Id("list").Add(e.goType(t))).Block(e.listOfItems(t, fromOuter(ident("x"), item))...)
		})
		e.constructor(t, "", []jen.Code{items}, atom(jen.Id(maker).Call(jen.Id("items").Op("..."))), listDoc)
	case t.Notation == types.List:
		items := jen.Id("items").Op("...")
		params := []jen.Code{items.Clone().Add(e.goType(e.shownField(t, 0)))}
		if e.shownField(t, 0) != t.Fields[0].Type {
			items = e.rt("program", "Numbers").Call(jen.Id("items")).Op("...")
		}
		e.constructor(t, "", params, atom(jen.Id(e.listMaker(t)).Call(items)), listDoc)
	case t.Notation == types.String && e.writable(t):
		chars := call(e.rt("value", "String"), e.descriptor(t), ident("text"))
		e.constructor(t, "", []jen.Code{jen.Id("text").String()}, e.decode(chars, t), "the string of the code points of text.")
	case t.Kind == types.Data:
		for tag, c := range t.Constructors {
			w := e.writer(&ir.Func{})
			var fields []*ir.Var
			for _, i := range c.Fields {
				fields = append(fields, &ir.Var{Name: t.Fields[i].Name, Type: e.shownField(t, i)})
			}
			params, _ := w.outerParams(fields)
			suffix := Exported(c.Name)
			if len(t.Constructors) == 1 {
				suffix = ""
			}
			args := w.all(fields)
			for j, i := range c.Fields {
				args[j] = e.restored(args[j], fields[j].Type, t.Fields[i].Type)
			}
			e.constructor(t, suffix, params, e.construct(t, tag, args), "a value of the constructor "+c.Name+".")
		}
	}
}

// exportFunctionType declares the public name of the function type t. It is an
// alias, so it has functions where another type has methods.
func (e *emitter) exportFunctionType(t *types.Type) {
	name := e.public[t]
	doc := append([]string{name + " is the PVS type " + cmp.Or(t.Name, t.Text) + "."}, paragraph(e.program.API.TypeDocs[t.Name])...)
	if !e.program.Tables[t] {
		e.documented(append(doc, "", "Apply one that the spec has made through "+name+"At, as a direct call panics where that fails.")...).
			Type().Id(name).Op("=").Add(e.closureType(t))
		e.exportApplication(t)
		return
	}
	if hasOneIndex(t) && t.Params[0].Kind == types.Number {
		doc = append(doc, "", "Its methods At, Len and Slice read it, and With returns a changed one.")
	}
	e.documented(doc...).Type().Id(name).Op("=").Add(e.rt("table", "Table")).Index(e.cellType(t.Result))
	e.exportTableMakers(t)
	if !hasOneIndex(t) || !t.Params[0].Word() {
		e.exportApplication(t)
	}
	if e.listable(t) {
		e.exportReaders(t, true)
		param := jen.Id("x").Add(e.goType(t))
		e.exportFunc("Format"+name, "returns x in PVS syntax.").Params(param).String().Block(returning(e.codec(t).method("String", ident("x")))...)
		e.exportFunc(name+"ToJSON", "writes x as JSON.").Params(param).Add(bytesOrError).Block(returning(e.codec(t).method("JSON", ident("x")))...)
	}
	if e.writable(t) {
		e.exportFunc("Equal"+name, "reports whether x and y have the same cells.").Params(jen.List(jen.Id("x"), jen.Id("y")).Add(e.goType(t))).Bool().
			Block(returning(e.sameValue(t))...)
	}
}

func (e *emitter) exportTableMakers(t *types.Type) {
	cell, share, key := e.cellType(t.Result), e.cellSharer(t.Result), ident("key")
	lo, hi, bounded := indexRange(t)
	if hasOneIndex(t) {
		if first := t.Params[0].Lo; first != nil && first.IsInt64() && first.Sign() > 0 {
			lo = first.Int64()
		}
		made := call(e.rt("table", "From"), integer(lo), ident("cells"), share)
		e.constructor(t, "", []jen.Code{jen.Id("cells").Op("...").Add(cell)}, made, "an array with a copy of the cells, the first at index "+jen.Lit(int(lo)).GoString()+".")
	}
	var args []expr
	keyType, maker, leading := e.rt("table", "Key"), e.rt("table", "Sparse"), []expr{}
	doc := []string{"the function whose values f gives.", "As f is called later, when they are needed, they must never change."}
	switch domain := t.Params[0]; {
	case bounded:
		keyType, maker, leading, args = jen.Int64(), e.rt("program", "Tabulated"), []expr{integer(lo), integer(hi)}, []expr{key}
		if domain.Kind != types.Number {
			args[0] = e.enumerator(key, domain)
		}
		if hi < lo || uint64(hi-lo) < table.MaxCopied {
			doc = []string{"the array whose cells f gives. It calls f once for each, at once."}
		}
	case hasOneIndex(t):
		keyType, maker, args = e.rt("num", "Num"), e.rt("table", "SparseNumbers"), []expr{e.represent(key, inNum, storageOf(domain))}
	default:
		for i, param := range t.Params {
			args = append(args, e.decode(e.keyPart(key, i, len(t.Params)), param))
		}
	}
	for i, param := range t.Params {
		args[i] = toOuter(args[i], param)
	}
	rule := jen.Func().Params(jen.Id("key").Add(keyType)).Add(cell).Block(returning(call(jen.Id("f"), args...))...)
	given := jen.Id("f").Func().ParamsFunc(func(g *jen.Group) {
		for _, param := range t.Params {
			g.Add(e.outerType(param))
		}
	}).Add(cell)
	e.constructor(t, "Func", []jen.Code{given}, call(maker, append(leading, atom(rule), share)...), doc...)
}

// exportApplication declares the function that applies a value of the function type t.
func (e *emitter) exportApplication(t *types.Type) {
	w := e.writer(&ir.Func{})
	vars := []*ir.Var{{Name: "f", Type: t}}
	for i, param := range t.Params {
		vars = append(vars, &ir.Var{Name: string(rune('i' + i%8)), Type: param})
	}
	params, passed := w.outerParams(vars)
	w.add(e.recovery())
	w.admit(vars, ir.Guard{Check: ir.None}, text(""))
	x := call(passed[0].code, passed[1:]...)
	if e.program.Tables[t] {
		variant, key := w.key(t, vars[1:])
		if x = passed[0].method("Get"+variant, key, text("")); !isVector(t.Result) {
			x = fromCell(x, t.Result)
		}
	}
	w.add(jen.Return(e.delivered(x, t.Result).code, jen.Nil()))
	e.exportFunc(e.public[t]+"At", "applies f.").Params(params...).Add(orError(e.outerType(t.Result))).Block(w.out...)
}
