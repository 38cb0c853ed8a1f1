package emit

import (
	"cmp"

	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/types"
)

// Ground values become value.Values to be printed or passed to the host, and
// arguments come back the other way.

// A coder writes those conversions.
type coder struct {
	*emitter
	unpacked map[*types.Type]*types.Type // nil if a packed bit vector is to stay a number
}

// asWritten returns the coder for the values that a package's users see, which have the spec's types.
func (e *emitter) asWritten() coder { return coder{e, e.program.API.Unpacked} }

func (e *emitter) encode(x expr, t *types.Type) expr { return coder{emitter: e}.encode(x, t) }
func (e *emitter) decode(v expr, t *types.Type) expr { return coder{emitter: e}.decode(v, t) }

// describing returns the descriptor of the values that the ground type t becomes.
func (e coder) describing(t *types.Type) expr { return e.descriptor(cmp.Or(e.unpacked[t], t)) }

// verb keeps apart the helpers of the two coders, where those differ.
func (e coder) verb(verb string, t *types.Type) string {
	if e.unpacked[t] != nil {
		return verb + "Written"
	}
	return verb
}

func (e *emitter) valueType() *jen.Statement { return e.rt("value", "Value") }

// argumentsParam declares the parameter in which the runtime passes any number of values.
func (e *emitter) argumentsParam() *jen.Statement { return jen.Id("args").Index().Add(e.valueType()) }

// argument returns one of those values.
func argument(i int) expr { return atom(jen.Id("args").Index(jen.Lit(i))) }

func (e *emitter) valueSlice(items []expr) expr {
	return atom(jen.Index().Add(e.valueType()).Values(codes(items)...))
}

// encode returns the ground x, of type t, as a value.Value.
func (e coder) encode(x expr, t *types.Type) expr {
	switch {
	case isVector(t) && e.unpacked[t] != nil:
		return call(e.rt("program", "EncodeBits"), e.describing(t), e.represent(x, storageOf(t), inNum))
	case t.Word():
		return call(e.rt("value", "Int"), x)
	case t.Kind == types.Number:
		return call(e.rt("value", "Number"), e.represent(x, storageOf(t), inNum))
	case t.Kind == types.Bool:
		return call(e.rt("value", "Bool"), x)
	case t.Kind == types.Opaque:
		return x
	}
	return call(jen.Id(e.encoder(t)), x)
}

func (e coder) encoder(t *types.Type) string {
	return e.helper(e.verb("encode", t), t, func(f *jen.Statement) {
		f.Params(jen.Id("x").Add(e.goType(t))).Add(e.valueType()).Block(e.encodeBody(ident("x"), t)...)
	})
}

func (e coder) encodeBody(x expr, t *types.Type) []jen.Code {
	described := e.describing(t)
	field := func(i int) expr { return e.encode(e.fieldOf(x, t, i), t.Fields[i].Type) }
	switch {
	case t.Kind == types.Enum:
		return returning(call(e.rt("value", "Enum"), described, convert("int", x)))
	case t.Kind == types.Record:
		args := []expr{described}
		for i := range t.Fields {
			args = append(args, field(i))
		}
		return returning(call(e.rt("value", "Record"), args...))
	case t.Notation == types.List:
		return []jen.Code{
			jen.Var().Id("items").Index().Add(e.valueType()),
			e.eachCell(x, t, binary(x, "!=", ident("nil"))).Block(
				jen.Id("items").Op("=").Append(jen.Id("items"), field(0).code),
			),
			jen.Return(e.rt("value", "List").Call(described.code, jen.Id("items").Op("..."))),
		}
	case t.Kind == types.Data:
		return []jen.Code{jen.Switch(x.method("Tag").code).Block(e.byConstructor(t, func(c types.Constructor, tag int) []jen.Code {
			args := []expr{described, e.layout(t).tag(tag)}
			for _, i := range c.Fields {
				args = append(args, field(i))
			}
			return returning(call(e.rt("value", "Construct"), args...))
		})...)}
	case e.program.Tables[t]:
		cell := jen.Func().Params(jen.Id("x").Add(e.cellType(t.Result))).Add(e.valueType()).Block(
			returning(e.encode(fromCell(x, t.Result), t.Result))...)
		return returning(call(e.rt("program", "EncodeTable"), described, x, atom(cell)))
	}
	return []jen.Code{jen.Panic(call(e.rt("program", "NoLiteral"), described).code)}
}

// decode returns the known value.Value v, which is of type t, as a ground value.
func (e coder) decode(v expr, t *types.Type) expr {
	switch t.Kind {
	case types.Number:
		if isVector(t) && e.unpacked[t] != nil {
			return e.represent(call(e.rt("program", "DecodeBits"), e.describing(t), v), inNum, storageOf(t))
		}
		return e.represent(v.method("Num"), inNum, storageOf(t))
	case types.Bool:
		return v.method("IsTrue")
	case types.Opaque:
		return v
	case types.Enum:
		return convert(e.layout(t).name, v.method("Tag"))
	}
	return call(jen.Id(e.helper(e.verb("decode", t), t, func(f *jen.Statement) {
		f.Params(jen.Id("x").Add(e.valueType())).Add(e.goType(t)).Block(e.decodeBody(ident("x"), t)...)
	})), v)
}

// decodeShared is decode for a value that is stored where every table is shared.
func (e coder) decodeShared(v expr, t *types.Type) expr {
	if !e.program.Markable(t) {
		return e.decode(v, t)
	}
	return call(jen.Id(e.helper(e.verb("decodeShared", t), t, func(f *jen.Statement) {
		f.Params(jen.Id("x").Add(e.valueType())).Add(e.goType(t)).Block(
			jen.Id("a").Op(":=").Add(e.decode(ident("x"), t).code), e.share(ident("a"), t), jen.Return(jen.Id("a")))
	})), v)
}

// sharedConstant returns a package variable that holds the known value v.
func (e *emitter) sharedConstant(t *types.Type, key string, v expr) expr {
	return e.variable("literal", [2]any{t, key}, func() expr { return coder{emitter: e}.decodeShared(v, t) })
}

func (e coder) decodeBody(v expr, t *types.Type) []jen.Code {
	switch {
	case t.Kind == types.Record:
		var fields []expr
		for i, f := range t.Fields {
			fields = append(fields, e.decode(v.method("Field", integer(int64(i))), f.Type))
		}
		return returning(e.record(t, fields))
	case t.Notation == types.List:
		return append([]jen.Code{
			jen.List(jen.Id("items"), jen.Id("_")).Op(":=").Add(v.method("Items").code),
			jen.Var().Id("list").Add(e.goType(t)),
		}, e.listOfItems(t, e.decodeShared(v, t.Fields[0].Type))...)
	case t.Kind == types.Data:
		return []jen.Code{jen.Switch(v.method("Tag").code).Block(e.byConstructor(t, func(c types.Constructor, tag int) []jen.Code {
			var args []expr
			for i, field := range c.Fields {
				args = append(args, e.decodeShared(v.method("Arg", integer(int64(i))), t.Fields[field].Type))
			}
			return returning(e.construct(t, tag, args))
		})...)}
	case e.program.Tables[t]:
		cell := jen.Func().Params(jen.Id("x").Add(e.valueType())).Add(e.cellType(t.Result)).Block(
			returning(toCell(e.decode(v, t.Result), t.Result))...)
		return returning(call(e.rt("program", "DecodeTable"), v, atom(cell), e.cellSharer(t.Result)))
	}
	return []jen.Code{jen.Panic(call(e.rt("program", "NoLiteral"), e.descriptor(t)).code)}
}
