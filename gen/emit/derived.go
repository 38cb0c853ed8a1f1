package emit

import (
	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/types"
)

// helper names a function that is derived from the type t, and declares it when first needed.
func (e *emitter) helper(verb string, t *types.Type, declare func(*jen.Statement)) string {
	return e.once([2]any{verb, t}, verb+typeName(t), func(name string) jen.Code {
		f := jen.Func().Id(name)
		declare(f)
		return f
	})
}

// share returns the statement that marks the tables in x as shared.
func (e *emitter) share(x expr, t *types.Type) jen.Code {
	switch {
	case e.program.Tables[t]:
		return x.method("Share").code
	case e.program.Recycled[t]:
		e.goType(t)
		return x.method("share").code
	case e.program.Markable(t):
		return call(jen.Id(e.sharer(t)), x).code
	}
	return jen.Null()
}

func (e *emitter) sharer(t *types.Type) string {
	return e.helper("share", t, func(f *jen.Statement) {
		f.Params(jen.Id("x").Add(e.goType(t))).BlockFunc(func(g *jen.Group) {
			if t.Kind != types.Record {
				g.Add(e.share(ident("x"), t))
				return
			}
			for i, field := range t.Fields {
				if statement := e.share(ident("x").dot(e.layout(t).fields[i]), field.Type); statement != nil {
					g.Add(statement)
				}
			}
		})
	})
}

// cellSharer returns what a table calls to share a cell of type t.
func (e *emitter) cellSharer(t *types.Type) expr {
	if !e.program.Markable(t) {
		return ident("nil")
	}
	return ident(e.sharer(t))
}

// listMaker names the function that makes a list of its arguments.
func (e *emitter) listMaker(t *types.Type) string {
	return e.helper("make", t, func(f *jen.Statement) {
		item := t.Fields[0].Type
		f.Params(jen.Id("items").Op("...").Add(e.goType(item))).Params(jen.Id("list").Add(e.goType(t))).Block(e.listOfItems(t, ident("x"))...)
	})
}

// listOfItems returns the statements that put item, for each x of the slice items, in the variable list, and return that.
func (e *emitter) listOfItems(t *types.Type, item expr) []jen.Code {
	return []jen.Code{
		jen.For(jen.List(jen.Id("_"), jen.Id("x")).Op(":=").Range().Qual("slices", "Backward").Call(jen.Id("items"))).Block(
			jen.Id("list").Op("=").Add(e.construct(t, 1, []expr{item, ident("list")}).code)),
		jen.Return(jen.Id("list")),
	}
}

// eachCell returns the head of a loop that moves x along a list of type t while the condition holds.
func (e *emitter) eachCell(x expr, t *types.Type, while expr) *jen.Statement {
	return jen.For(jen.Empty(), while.code, jen.Add(x.code).Op("=").Add(x.dot(e.layout(t).fields[1]).code))
}

// equal compares two values of a type that holds no function but tables.
func (e *emitter) equal(a, b expr, t *types.Type) expr {
	switch {
	case t.Kind == types.Number && storageOf(t) == inNum:
		return call(e.rt("num", "Equal"), a, b)
	case e.program.Tables[t]:
		x, y := fromCell(ident("a"), t.Result), fromCell(ident("b"), t.Result)
		same := jen.Func().Params(jen.List(jen.Id("a"), jen.Id("b")).Add(e.cellType(t.Result))).Bool().Block(returning(e.equal(x, y, t.Result))...)
		return call(e.rt("table", "Equal"), a, b, atom(same))
	case t.Kind != types.Record && t.Kind != types.Data:
		return binary(a, "==", b)
	}
	return call(jen.Id(e.helper("equal", t, func(f *jen.Statement) {
		f.Params(jen.List(jen.Id("a"), jen.Id("b")).Add(e.goType(t))).Bool().Block(e.equalBody(t)...)
	})), a, b)
}

// equalBody loops on the last field where that is recursive, as a list's is.
func (e *emitter) equalBody(t *types.Type) []jen.Code {
	a, b, l := ident("a"), ident("b"), e.layout(t)
	differ := func(fields []int) (tests []jen.Code) {
		for _, i := range fields {
			same := e.equal(a.dot(l.fields[i]), b.dot(l.fields[i]), t.Fields[i].Type)
			tests = append(tests, jen.If(not(same).code).Block(jen.Return(jen.False())))
		}
		return tests
	}
	if t.Kind == types.Record {
		all := make([]int, len(t.Fields))
		for i := range all {
			all[i] = i
		}
		return append(differ(all), jen.Return(jen.True()))
	}
	cases := e.byConstructor(t, func(c types.Constructor, _ int) []jen.Code {
		last := len(c.Fields) - 1
		if last < 0 || t.Fields[c.Fields[last]].Type != t {
			return append(differ(c.Fields), jen.Return(jen.True()))
		}
		rest := l.fields[c.Fields[last]]
		return append(differ(c.Fields[:last]), jen.List(a.code, b.code).Op("=").List(a.dot(rest).code, b.dot(rest).code))
	})
	return []jen.Code{
		jen.For(binary(a, "!=", b).code).Block(
			jen.If(binary(a.method("Tag"), "!=", b.method("Tag")).code).Block(jen.Return(jen.False())),
			jen.Switch(a.method("Tag").code).Block(cases...),
		),
		jen.Return(jen.True()),
	}
}

// byConstructor returns the cases of a switch on a tag. The last is the default.
func (e *emitter) byConstructor(t *types.Type, body func(c types.Constructor, tag int) []jen.Code) (cases []jen.Code) {
	for tag, c := range t.Constructors {
		head := jen.Case(e.layout(t).tag(tag).code)
		if tag == len(t.Constructors)-1 {
			head = jen.Default()
		}
		cases = append(cases, head.Block(body(c, tag)...))
	}
	return cases
}
