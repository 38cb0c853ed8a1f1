package emit

import (
	"math/big"

	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/types"
)

// descriptor returns t as the running program sees it.
func (e *emitter) descriptor(t *types.Type) expr {
	if name := predeclared(t); name != "" {
		return atom(e.rt("types", name))
	}
	return e.variable(camel(typeName(t))+"Type", t, func() expr {
		return atom(jen.Op("&").Id(e.descriptorTable()).Index(jen.Lit(e.describe(t))))
	})
}

func predeclared(t *types.Type) string {
	switch {
	case t == types.Real:
		return "Real"
	case t == types.Int:
		return "Int"
	case t.Kind == types.Bool:
		return "Boolean"
	}
	return ""
}

func (e *emitter) descriptorTable() string {
	return e.once("descriptors", "descriptors", func(string) jen.Code { return jen.Null() })
}

// describe returns the index of t in the table of descriptors.
func (e *emitter) describe(t *types.Type) int {
	i, ok := e.describedAt[t]
	if !ok {
		i = len(e.described)
		e.described, e.describedAt[t] = append(e.described, t), i
	}
	return i
}

// declareDescriptors builds them all in one table, since datatypes refer to themselves.
func (e *emitter) declareDescriptors() {
	if len(e.described) == 0 {
		return
	}
	var body []jen.Code
	for i := 0; i < len(e.described); i++ { // each may add its parts
		body = append(body, jen.Id("t").Index(jen.Lit(i)).Op("=").Add(e.descriptorLiteral(e.described[i])))
	}
	table := jen.Index().Add(e.rt("types", "Type"))
	body = append([]jen.Code{jen.Id("t").Op(":=").Make(table, jen.Lit(len(body)))}, append(body, jen.Return(jen.Id("t")))...)
	e.support.Line().Var().Id(e.descriptorTable()).Op("=").Func().Params().Add(table).Block(body...).Call()
}

var (
	kindNames     = [...]string{types.Number: "Number", types.Bool: "Bool", types.Enum: "Enum", types.Record: "Record", types.Data: "Data", types.Func: "Func", types.Opaque: "Opaque"}
	notationNames = [...]string{types.Tuple: "Tuple", types.List: "List", types.String: "String", types.Char: "Char", types.Bits: "Bits"}
)

func (e *emitter) descriptorLiteral(t *types.Type) jen.Code {
	part := func(t *types.Type) jen.Code {
		if name := predeclared(t); name != "" {
			return e.rt("types", name)
		}
		return jen.Op("&").Id("t").Index(jen.Lit(e.describe(t)))
	}
	var items []jen.Code
	set := func(field string, value jen.Code) { items = append(items, jen.Id(field).Op(":").Add(value)) }
	set("Kind", e.rt("types", kindNames[t.Kind]))
	if t.Notation != types.Plain && !isVector(t) {
		set("Notation", e.rt("types", notationNames[t.Notation]))
	}
	for _, field := range [][2]string{{"Name", t.Name}, {"Text", t.Text}, {"Family", t.Family}} {
		if field[1] != "" {
			set(field[0], jen.Lit(field[1]))
		}
	}
	if t.Integer {
		set("Integer", jen.True())
	}
	for i, bound := range []*big.Int{t.Lo, t.Hi} {
		if bound != nil {
			set([]string{"Lo", "Hi"}[i], e.rt("num", "MustParse").Call(jen.Lit(bound.String())).Dot("Big").Call())
		}
	}
	if len(t.Fields) > 0 {
		set("Fields", jen.Index().Add(e.rt("types", "Field")).ValuesFunc(func(g *jen.Group) {
			for _, f := range t.Fields {
				g.Values(jen.Id("Name").Op(":").Lit(f.Name), jen.Id("Type").Op(":").Add(part(f.Type)))
			}
		}))
	}
	if len(t.Constructors) > 0 {
		set("Constructors", jen.Index().Add(e.rt("types", "Constructor")).ValuesFunc(func(g *jen.Group) {
			for _, c := range t.Constructors {
				g.Values(jen.Id("Name").Op(":").Lit(c.Name), jen.Id("Recognizer").Op(":").Lit(c.Recognizer), jen.Id("Fields").Op(":").Add(ints(c.Fields)))
			}
		}))
	}
	if t.Kind == types.Func {
		set("Params", jen.Index().Op("*").Add(e.rt("types", "Type")).ValuesFunc(func(g *jen.Group) {
			for _, param := range t.Params {
				g.Add(part(param))
			}
		}))
		set("Result", part(t.Result))
	}
	return e.rt("types", "Type").Values(items...)
}
