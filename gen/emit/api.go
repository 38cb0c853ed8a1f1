package emit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"pvsgo/gen/build"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// Package writes p as a Go package. The entries of p are the ground forms, then
// the general forms in the same order, and each becomes an exported function.
func Package(p *ir.Program, name, theory string) (build.Files, error) {
	e := newEmitter(p, name)
	e.edge.PackageComment("Package " + name + " is the PVS theory " + oneLine(theory) + ", compiled to Go.")
	e.portable = true
	newContext := e.globals.fresh("NewContext")
	ground, general := p.Entries[:len(p.Entries)/2], p.Entries[len(p.Entries)/2:]
	var names [][2]string
	for _, f := range ground {
		exported := e.globals.fresh(Exported(f.Name))
		names = append(names, [2]string{exported, e.globals.fresh(exported + "Symbolic")})
	}
	e.functions()
	for i := range ground {
		e.exportGround(names[i][0], ground[i])
		e.exportGeneral(names[i][1], names[i][0], general[i])
	}
	e.edge.Line().Comment(newContext + " returns a context for symbolic runs that knows the theory's axioms.").Line().
		Func().Id(newContext).Params(jen.Id("options").Add(e.rt("sym", "Options"))).Op("*").Add(e.rt("sym", "Context")).Block(
		jen.Return(e.rt("program", "NewContext").Call(jen.Id("options"), e.formulas(p.Axioms))),
	)
	e.exportConversions()
	e.edge.Line().Var().Id(e.sourceName()).Op("=").Add(e.source())
	return e.render("pvs")
}

func (e *emitter) sourceName() string {
	return e.once("source", "specSource", func(string) jen.Code { return jen.Null() })
}

// exported starts a function that returns a fault as an error.
func (e *emitter) exported(f *ir.Func, name string, comment []string) (w *function, declaration *jen.Statement) {
	declaration = e.edge.Line()
	for _, line := range comment {
		declaration.Comment("// " + oneLine(line)).Line()
	}
	w = &function{emitter: e, plan: &plan{general: f.General}, f: f, names: newScope(e.globals), values: map[*ir.Var]expr{}}
	w.add(jen.Defer().Id(e.sourceName()).Dot("Recover").Call(jen.Op("&").Id("err")))
	return w, declaration.Func().Id(name)
}

func (e *emitter) exportGround(name string, f *ir.Func) {
	comment := []string{name + " is " + cmp.Or(f.Text, f.Name) + " in the spec."}
	if f.Doc != "" {
		comment = append(append(comment, ""), strings.Split(strings.TrimSpace(f.Doc), "\n")...)
	}
	w, declaration := e.exported(f, name, comment)
	params := w.params(f.Body.Params)
	var args []expr
	for _, param := range f.Body.Params {
		x := w.use(param)
		args = append(args, x)
		// The caller keeps what it passes, so nothing in it may be overwritten.
		w.out = append(w.out, e.validate(x, param.Type, e.site(f.Pos)), e.share(x, param.Type))
	}
	// A result is shared at once, so that goroutines may pass it on with no write to it.
	deliver := func(x expr) jen.Code {
		if e.program.Markable(f.Result) {
			x = call(e.rt("program", "Delivered"), x, e.cellSharer(f.Result))
		}
		return jen.Return(x.code, jen.Nil())
	}
	if f.Words != nil {
		result := e.represent(e.callGround(nil, f.Words, args), storageOf(f.Words.Result), storageOf(f.Result))
		w.out = append(w.out, e.attempt(e.goType(f.Result), result, deliver))
	}
	w.out = append(w.out, deliver(e.callGround(nil, f, args)))
	declaration.Params(params...).Params(jen.Id("_").Add(e.goType(f.Result)), jen.Id("err").Error()).Block(w.out...)
}

// writable reports whether every value of t can be written out.
func (e *emitter) writable(t *types.Type) bool {
	return !t.Contains(func(part *types.Type) bool {
		return part.Kind == types.Opaque || part.Kind == types.Func && !e.program.Tables[part]
	})
}

// exportConversions gives each declared type its constructors and, if it is writable, a way into symbolic runs and a text.
func (e *emitter) exportConversions() {
	for _, t := range slices.SortedFunc(maps.Keys(e.layouts), func(a, b *types.Type) int { return cmp.Compare(e.layouts[a].name, e.layouts[b].name) }) {
		if e.inWords[t] {
			continue
		}
		e.exportConstructors(t)
		if !e.writable(t) {
			continue
		}
		receiver := jen.Id("x").Add(e.goType(t))
		e.edge.Line().Comment("Symbolic returns x as an argument for a symbolic run.").Line().
			Func().Params(receiver).Id("Symbolic").Params().Add(e.rt("value", "Value")).Block(returning(e.encode(ident("x"), t))...)
		e.edge.Line().Comment("String returns x in PVS syntax.").Line().
			Func().Params(receiver).Id("String").Params().String().Block(returning(ident("x").method("Symbolic").method("String"))...)
	}
}

// validate returns the statement that raises a fault unless x, from Go code, is of type t.
func (e *emitter) validate(x expr, t *types.Type, site expr) jen.Code {
	checked := t.Contains(func(part *types.Type) bool {
		return part.Integer || part.Kind == types.Enum || part.Kind == types.Func || part.Kind == types.Data && nilTag(part) < 0
	})
	switch {
	case !checked:
		return jen.Null()
	case t.Kind == types.Func && !e.program.Tables[t]:
		return e.refuseNil(x, t, site)
	case t.Word():
		return call(e.rt("num", "NarrowWord"), x, integer(t.Lo.Int64()), integer(t.Hi.Int64()), text(t.Text), site).code
	case t.Kind == types.Enum:
		return call(e.rt("num", "NarrowWord"), convert("int64", x), integer(0), integer(int64(len(t.Constructors)-1)), text(t.Text), site).code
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

func (e *emitter) validateBody(x expr, t *types.Type, site expr) (body []jen.Code) {
	if t.Kind == types.Func {
		// The cells are shared here, as Go code may have made the table with no function for that.
		cell := jen.Func().Params(jen.Id("x").Add(e.cellType(t.Result))).Block(e.validate(fromCell(x, t.Result), t.Result, site), e.share(x, t.Result))
		return []jen.Code{e.refuseNil(x, t, site), call(e.rt("program", "Admit"), x, atom(cell)).code}
	}
	field := func(i int) []jen.Code {
		part := x.dot(e.layout(t).fields[i])
		if t.Kind == types.Record {
			return []jen.Code{e.validate(part, t.Fields[i].Type, site)}
		}
		return []jen.Code{e.validate(part, t.Fields[i].Type, site), e.share(part, t.Fields[i].Type)}
	}
	switch {
	case t.Kind == types.Record:
		for i := range t.Fields {
			body = append(body, field(i)...)
		}
		return body
	case t.Notation == types.List:
		return []jen.Code{jen.For(jen.Empty(), e.unseen(x, t).code, jen.Add(x.code).Op("=").Add(x.dot(e.layout(t).fields[1]).code)).Block(field(0)...)}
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
// One that is shared has been through here before, or comes from the spec's own code.
func (e *emitter) unseen(x expr, t *types.Type) expr {
	there := binary(x, "!=", ident("nil"))
	if e.program.Recycled[t] {
		return binary(there, "&&", not(x.dot("shared")))
	}
	return there
}
