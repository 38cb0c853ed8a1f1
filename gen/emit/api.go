package emit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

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
		"Package " + name + " is the PVS theory " + oneLine(theory) + ", compiled to Go.",
		"",
		"Each function checks its arguments against their PVS types, and returns any",
		"failure as an error. No function changes a value that it is given or has",
		"returned, so values may be kept, and used by several goroutines at once.",
	} {
		e.edge.PackageComment("// " + line)
	}
}

func (e *emitter) sourceName() string {
	return e.once("source", "specSource", func(string) jen.Code { return jen.Null() })
}

// documented starts a declaration for users, under the lines of a comment.
func (e *emitter) documented(comment ...string) *jen.Statement {
	return commented(e.edge.Line(), comment)
}

func commented(s *jen.Statement, comment []string) *jen.Statement {
	for _, line := range comment {
		s.Comment(commentLine(line)).Line()
	}
	return s
}

// commentLine returns text as a line of comment that no Go tool takes for an order.
func commentLine(text string) string {
	text = oneLine(text)
	// gofmt would make +build a constraint on the file, and staticcheck takes go: for a mistyped directive.
	if start := strings.TrimSpace(text); strings.HasPrefix(start, "+build") || strings.HasPrefix(start, "go:") {
		text = strconv.Quote(text)
	}
	return "// " + text
}

// paragraph returns a comment of the spec as lines that follow others.
func paragraph(doc string) []string {
	if doc = strings.TrimSpace(doc); doc == "" {
		return nil
	}
	return append([]string{""}, strings.Split(doc, "\n")...)
}

// writer returns the state for writing a Go function that is no form of a spec's function.
func (e *emitter) writer(f *ir.Func) *function {
	return &function{emitter: e, plan: &plan{general: f.General}, f: f, names: newScope(e.globals), values: map[*ir.Var]expr{}}
}

// exported starts a function that returns a fault as an error.
func (e *emitter) exported(f *ir.Func, name string, comment []string) (w *function, declaration *jen.Statement) {
	w = e.writer(f)
	w.add(e.recovery())
	return w, e.documented(comment...).Func().Id(name)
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
	comment := append([]string{name + verb + " " + export.Signature + "."}, paragraph(f.Doc)...)
	w := e.writer(f)
	params := w.params(f.Body.Params)
	args := w.arguments(f.Body.Params)
	w.add(e.recovery())
	w.admit(f.Body.Params, export.Guard, e.site(f.Pos))
	deliver := func(x expr) jen.Code { return jen.Return(e.delivered(x, f.Result).code, jen.Nil()) }
	if f.Words != nil {
		w.out = append(w.out, e.attemptWords(f, args, export.Fuel, deliver))
	}
	w.out = append(w.out, deliver(e.callGround(nil, f, args)))
	if !e.binds(f) {
		e.documented(comment...).Func().Id(name).Params(params...).Add(orError(e.goType(f.Result))).Block(w.out...)
		return
	}
	unbound := atom(jen.Parens(e.bindingsType()).Call(jen.Nil())).method(name, args...)
	e.documented(append(comment, "", "It fails if it reaches what the spec leaves uninterpreted: see ["+bindingsName+"].")...).
		Func().Id(name).Params(params...).Params(e.goType(f.Result), jen.Error()).Block(returning(unbound)...)
	e.documented(comment...).Func().Params(e.bindingsReceiver()).Id(name).Params(params...).Add(orError(e.goType(f.Result))).Block(w.out...)
}

func (w *function) arguments(params []*ir.Var) (args []expr) {
	for _, param := range params {
		args = append(args, w.use(param))
	}
	return args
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

// writable reports whether every value of t can be written out.
func (e *emitter) writable(t *types.Type) bool {
	return !t.Contains(func(part *types.Type) bool {
		return part.Kind == types.Opaque || part.Kind == types.Func && !e.program.Tables[part]
	})
}

// exportNames are those of one definition's two functions.
type exportNames struct{ ground, general string }

// nameAPI names the exports, and the types that Go code can meet. One that the spec does not
// name is called after the first place where it is met, such as StateMem or DivideResult.
func (e *emitter) nameAPI(exports []*ir.Func) (names []exportNames) {
	m := e.program.API.Machine
	if m != nil {
		for _, name := range []string{machineName, "New" + machineName, snapshotName} {
			e.globals.fresh(name)
		}
	}
	meanings := map[string]int{}
	for _, f := range exports {
		meanings[Exported(f.Name)]++
	}
	for _, f := range exports {
		name := Exported(f.Name)
		other := name + "Func"
		if params := f.Body.Params; meanings[name] > 1 && len(params) > 0 {
			name += "Of" + typeName(params[0].Type)
			other = name + typeName(params[len(params)-1].Type)
		}
		name = e.globals.either(name, other)
		names = append(names, exportNames{name, e.globals.fresh(name + "Symbolic")})
	}
	meet := func(owner string, params []*ir.Var, result *types.Type) {
		for _, param := range params {
			e.publish(param.Type, owner+Exported(param.Name))
		}
		e.publish(result, owner+"Result")
	}
	if m != nil {
		step := e.program.Entries[m.Step]
		e.publish(step.Result, machineName+"State")
		meet(machineName, step.Body.Params, step.Result)
	}
	for i, f := range exports {
		meet(names[i].ground, f.Body.Params, f.Result)
	}
	for _, s := range e.bindings.calls {
		for i, t := range s.Types {
			e.publish(t, fmt.Sprint(Exported(s.Symbol.Text), "Value", i+1))
		}
	}
	return names
}

// publish gives t and its parts exported names.
func (e *emitter) publish(t *types.Type, place string) {
	if e.public[t] != "" || !slices.Contains([]types.Kind{types.Enum, types.Record, types.Data, types.Func}, t.Kind) {
		return
	}
	name := place
	if hasOwnName(t) {
		name = typeName(t)
	}
	if item, isList := strings.CutPrefix(t.Text, "list["); isList && name == "RealList" { // the item's slot is wider than was written
		name = Exported(item) + "List"
	}
	if t.Notation == types.List && !hasOwnName(t) {
		place += "List"
	}
	if name == place {
		place += "Type"
	}
	name = e.globals.either(name, place)
	e.public[t], e.publicTypes = name, append(e.publicTypes, t)
	for _, f := range t.Fields {
		part := Exported(f.Name)
		if t.Notation == types.List {
			part = "Item"
		}
		e.publish(f.Type, name+part)
	}
	if t.Kind == types.Func {
		for _, param := range t.Params {
			e.publish(param, name+"Key")
		}
		e.publish(t.Result, name+"Cell")
	}
}

// hasOwnName reports whether typeName says more of t than how it is formed.
func hasOwnName(t *types.Type) bool {
	if t.Notation == types.List && cmp.Or(t.Name, "list") == "list" {
		item := t.Fields[0].Type
		return item.Scalar() || hasOwnName(item)
	}
	return t.Name != "" || t.Notation == types.String
}
