package emit

import (
	"cmp"

	"github.com/dave/jennifer/jen"

	"pvsgo/gen/build"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// Package writes p, which has both forms of each export, as a Go package.
func Package(p *ir.Program, name, theory string) (build.Files, error) {
	if p.API == nil {
		p.API = bareAPI(p)
	}
	e := newEmitter(p, name)
	e.portable = true
	e.describePackage(name, theory)
	e.reserveBindings()
	count := len(p.API.Exports)
	ground, general := p.Entries[:count], p.Entries[len(p.Entries)-count:]
	e.findShownFields()
	names := e.nameAPI(ground)
	e.nameBindings(ground, names)
	e.matchWordForms()
	e.functions()
	for i, f := range ground {
		e.exportGround(names[i].ground, f, p.API.Exports[i])
		e.exportGeneral(names[i].general, names[i].ground, general[i])
	}
	if p.API.Machine != nil {
		e.exportMachine(p.API.Machine)
	}
	for _, t := range e.publicTypes {
		e.exportType(t)
	}
	e.exportSymbolicAPI()
	e.printAtOnce()
	e.edge.Line().Var().Id(e.sourceName()).Op("=").Add(e.source())
	return e.render("pvs")
}

// bareAPI exports each entry of a program that was not made for a package, with only its slots to check.
func bareAPI(p *ir.Program) *ir.API {
	api := &ir.API{}
	for _, f := range p.Entries[:len(p.Entries)/2] {
		api.Exports = append(api.Exports, ir.Export{Signature: cmp.Or(f.Text, f.Name), Guard: ir.Guard{Check: ir.None}, Fuel: ir.None})
	}
	return api
}

func (e *emitter) describePackage(name, theory string) {
	for _, line := range []string{
		"Package " + name + " is the PVS theory " + theory + ", compiled to Go.",
		"",
		"Each function checks its arguments against their PVS types, and returns any",
		"failure as an error. No function changes a value that it is given or has",
		"returned, so values may be kept, and used by several goroutines at once.",
	} {
		e.edge.PackageComment(commentLine(line))
	}
}

// writer returns the state for writing a Go function that is no form of a spec's function.
func (e *emitter) writer(f *ir.Func) *function {
	return &function{emitter: e, plan: &plan{general: f.General}, f: f, names: newScope(e.globals), values: map[*ir.Var]expr{}}
}

func (e *emitter) recovery() *jen.Statement {
	return jen.Defer().Id(e.sourceName()).Dot("Recover").Call(jen.Op("&").Err())
}

// orError returns the results of a function that defers a recovery.
func orError(goType jen.Code) *jen.Statement {
	return jen.Params(jen.Id("_").Add(goType), jen.Err().Error())
}

func (e *emitter) exportGround(name string, f *ir.Func, export ir.Export) {
	verb := " computes"
	if len(f.Body.Params) == 0 {
		verb = " returns the constant"
	}
	doc := append([]string{name + verb + " " + export.Signature + "."}, paragraph(f.Doc)...)
	w := e.writer(f)
	params, passed := w.outerParams(f.Body.Params)
	args := w.all(f.Body.Params)
	w.add(e.recovery())
	w.admit(f.Body.Params, export.Guard, e.site(f.Pos))
	deliver := func(x expr) jen.Code { return jen.Return(toOuter(e.delivered(x, f.Result), f.Result).code, jen.Nil()) }
	if f.Words != nil {
		w.out = append(w.out, e.attemptWords(f, args, export.Fuel, deliver))
	}
	w.out = append(w.out, deliver(e.callGround(nil, f, args)))
	if !e.binds(f) {
		e.documented(doc...).Func().Id(name).Params(params...).Add(orError(e.outerType(f.Result))).Block(w.out...)
		return
	}
	unbound := atom(jen.Parens(e.bindingsType()).Call(jen.Nil())).method(name, passed...)
	e.documented(append(doc, "", "It fails if it reaches what the spec leaves uninterpreted: see ["+bindingsName+"].")...).
		Func().Id(name).Params(params...).Params(e.outerType(f.Result), jen.Error()).Block(returning(unbound)...)
	e.documented(doc...).Func().Params(e.bindingsReceiver()).Id(name).Params(params...).Add(orError(e.outerType(f.Result))).Block(w.out...)
}

// delivered returns the result x ready for Go code: shared, so that goroutines may pass
// it on with no write to it, and with its arrays vouched for, so that they need no second check.
func (e *emitter) delivered(x expr, t *types.Type) expr {
	if !e.program.Markable(t) {
		return x
	}
	return call(jen.Id(e.helper("deliver", t, func(f *jen.Statement) {
		x := ident("x")
		body := []jen.Code{e.share(x, t)}
		e.eachArray(x, t, func(array expr, t *types.Type) {
			body = append(body, call(e.rt("table", "Vouch"), array, e.descriptor(t.Result)).code)
		})
		f.Params(jen.Id("x").Add(e.goType(t))).Add(e.goType(t)).Block(append(body, jen.Return(x.code))...)
	})), x)
}

// eachArray visits the tables that x is, or has in its records.
func (e *emitter) eachArray(x expr, t *types.Type, visit func(expr, *types.Type)) {
	if e.program.Tables[t] {
		visit(x, t)
	} else if t.Kind == types.Record {
		for i, f := range t.Fields {
			e.eachArray(x.dot(e.layout(t).fields[i]), f.Type, visit)
		}
	}
}
