package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// typeMethods are the methods that any public type may have, so no field has their names.
var typeMethods = []string{"String", "Equal", "MarshalJSON", "UnmarshalJSON"}

// exportType gives the public type t its constructors, accessors, equality and notations.
func (e *emitter) exportType(t *types.Type) {
	if t.Kind == types.Func {
		e.exportFunctionType(t)
		return
	}
	e.layout(t)
	e.exportConstructors(t)
	if t.Kind == types.Data {
		e.exportAccessors(t)
	}
	if e.writable(t) && t.Kind != types.Enum {
		e.method(t, "Equal", "reports whether x and y are the same value.").Params(jen.Id("y").Add(e.goType(t))).Bool().Block(returning(e.sameValue(t))...)
	}
	if e.listable(t) {
		e.exportNotations(t)
	}
}

// sameValue compares x and y. They differ if the spec fails to compute a cell of either.
func (e *emitter) sameValue(t *types.Type) expr {
	same := e.equal(ident("x"), ident("y"), t)
	if !t.HoldsFunction() {
		return same
	}
	return call(e.rt("program", "Surely"), atom(jen.Func().Params().Bool().Block(returning(same)...)))
}

// listable reports whether values of t may have literals.
func (e *emitter) listable(t *types.Type) bool {
	return e.writable(t) && !t.Contains(func(part *types.Type) bool { return part.Kind == types.Func && !hasOneIndex(part) })
}

func hasOneIndex(t *types.Type) bool { return len(t.Params) == 1 && t.Params[0].Scalar() }

func byPointer(t *types.Type) bool { return t.Kind == types.Data && !ir.Unboxed(t) }

// method starts a method of t, whose receiver is x.
func (e *emitter) method(t *types.Type, name, doc string) *jen.Statement {
	return e.documented(name + " " + doc).Func().Params(jen.Id("x").Add(e.goType(t))).Id(name)
}

// exportFunc starts an exported function.
func (e *emitter) exportFunc(hint string, doc ...string) *jen.Statement {
	name := e.globals.fresh(hint)
	doc[0] = name + " " + doc[0]
	return e.documented(doc...).Func().Id(name)
}

func (e *emitter) exportAccessors(t *types.Type) {
	l, x := e.layout(t), ident("x")
	for tag, c := range t.Constructors {
		if len(t.Constructors) > 1 {
			e.method(t, l.members.fresh(Exported(c.Recognizer)), "reports whether the constructor of x is "+c.Name+".").
				Params().Bool().Block(returning(e.is(x, t, tag))...)
		}
	}
	for i, f := range t.Fields {
		doc, part := "returns the "+f.Name+" of x.", toOuter(e.restored(x.dot(l.fields[i]), f.Type, e.shownField(t, i)), f.Type)
		var body []jen.Code
		result := e.outerType(e.shownField(t, i))
		if byPointer(t) {
			result = jen.Params(jen.Id("_").Add(result))
			body = append(body, jen.If(binary(x, "==", ident("nil")).code).Block(jen.Return()))
		}
		if slices.ContainsFunc(t.Constructors, func(c types.Constructor) bool { return !slices.Contains(c.Fields, i) }) {
			doc = "returns the " + f.Name + " of x, or the zero value if x has none."
		}
		e.method(t, l.members.fresh(Exported(f.Name)), doc).Params().Add(result).Block(append(body, jen.Return(part.code))...)
	}
	if t.Notation == types.List {
		item := e.shownField(t, 0)
		e.method(t, l.members.fresh("Slice"), "returns the items of x, in a new slice.").Params().Params(jen.Id("items").Index().Add(e.outerType(item))).Block(
			e.eachCell(x, t, binary(x, "!=", ident("nil"))).Block(
				jen.Id("items").Op("=").Append(jen.Id("items"), toOuter(e.restored(x.dot(l.fields[0]), t.Fields[0].Type, item), item).code)),
			jen.Return(jen.Id("items")))
	}
}

// codec returns the program.Codec of t.
func (e *emitter) codec(t *types.Type) expr {
	return e.variable(camel(e.public[t])+"Codec", t, func() expr {
		written := e.asWritten()
		decode := jen.Func().Params(jen.Id("x").Add(e.valueType())).Add(e.goType(t)).Block(returning(written.decode(ident("x"), t))...)
		return atom(lines(e.rt("program", "Codec").Index(e.goType(t)), []jen.Code{
			field("Type", written.describing(t).code), field("Admit", e.admitter(t).code), field("Encode", jen.Id(written.encoder(t))), field("Decode", decode),
		}))
	})
}

var bytesOrError = jen.Params(jen.Index().Byte(), jen.Error())

func (e *emitter) exportNotations(t *types.Type) {
	l, x, codec, data := e.layout(t), ident("x"), e.codec(t), ident("data")
	e.exportReaders(t, byPointer(t))
	e.method(t, "String", "returns x in PVS syntax.").Params().String().Block(returning(codec.method("String", x))...)
	if t.Notation == types.String {
		e.method(t, l.members.fresh("Text"), "returns the characters of x as a Go string, which is empty if x is no string.").
			Params().String().Block(returning(codec.method("Characters", x))...)
	}
	format, what, write, read := "JSON", "as JSON", "JSON", codec.method("ParseJSON", data)
	if t.Kind == types.Enum {
		format, what, write, read = "Text", "by name", "Text", codec.method("Parse", convert("string", data))
	}
	store := call(e.rt("program", "Store"), x)
	if byPointer(t) {
		store = call(e.rt("program", "StoreCell"), x, not(x.dot(e.usedMark(t))))
	}
	e.method(t, "Marshal"+format, "writes x "+what+".").Params().Add(bytesOrError).Block(returning(codec.method(write, x))...)
	e.documented("Unmarshal" + format + " reads what Marshal" + format + " writes.").
		Func().Params(jen.Id("x").Op("*").Id(l.name)).Id("Unmarshal" + format).Params(jen.Id("data").Index().Byte()).Error().
		Block(returning(call(store.code, read))...)
}

// usedMark names the field that is set in every cell of the public datatype t that Go code can get.
func (e *emitter) usedMark(t *types.Type) string {
	if e.program.Recycled[t] {
		return "shared"
	}
	return "made"
}

func (e *emitter) exportReaders(t *types.Type, ofJSON bool) {
	name, codec, results := e.public[t], e.codec(t), jen.Params(e.goType(t), jen.Error())
	e.exportFunc("Parse"+name, "reads a literal in PVS syntax.").Params(jen.Id("text").String()).Add(results).
		Block(returning(codec.method("Parse", ident("text")))...)
	if ofJSON {
		e.exportFunc(name+"FromJSON", "reads a value from JSON.").Params(jen.Id("data").Index().Byte()).Add(results).
			Block(returning(codec.method("ParseJSON", ident("data")))...)
	}
}

// writable reports whether every value of t can be written out.
func (e *emitter) writable(t *types.Type) bool {
	return !t.Contains(func(part *types.Type) bool {
		ofVectors := slices.ContainsFunc(part.Params, func(param *types.Type) bool { return param.Contains(isVector) })
		return part.Kind == types.Opaque || part.Kind == types.Func && (!e.program.Tables[part] || ofVectors)
	})
}
