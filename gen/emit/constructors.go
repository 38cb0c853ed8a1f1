package emit

import (
	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/types"
)

// exportConstructors lets Go code make the values of t for which a struct literal
// will not do: a datatype's tag is not exported, and a list or a string is many cells.
func (e *emitter) exportConstructors(t *types.Type) {
	l := e.layout(t)
	declare := func(suffix, what string, params []jen.Code, result expr) {
		name := e.globals.fresh("New" + l.name + suffix)
		e.edge.Line().Comment(name + " returns " + what + ".").Line().
			Func().Id(name).Params(params...).Add(e.goType(t)).Block(returning(result)...)
	}
	switch {
	case t.Notation == types.List:
		items := jen.Id("items").Op("...")
		declare("", "the list of the items", []jen.Code{items.Clone().Add(e.goType(t.Fields[0].Type))}, atom(jen.Id(e.listMaker(t)).Call(items)))
	case t.Notation == types.String && e.writable(t):
		chars := call(e.rt("value", "String"), e.descriptor(t), ident("text"))
		declare("", "the string of the code points of text", []jen.Code{jen.Id("text").String()}, e.decode(chars, t))
	case t.Kind == types.Data:
		for tag, c := range t.Constructors {
			names := newScope(e.globals)
			var params []jen.Code
			var args []expr
			for _, i := range c.Fields {
				name := names.fresh(camel(t.Fields[i].Name))
				params, args = append(params, jen.Id(name).Add(e.goType(t.Fields[i].Type))), append(args, ident(name))
			}
			declare(Exported(c.Name), "a value of the constructor "+oneLine(c.Name), params, e.construct(t, tag, args))
		}
	}
}
