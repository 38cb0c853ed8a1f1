package emit

// An uninterpreted function is a field of the generated struct Bindings. Each ground function that
// may reach one takes the bindings as its parameter bound, so they belong to a call and not to the process.

import (
	"cmp"
	"slices"

	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

const bindingsName = "Bindings"

var bound = ident("bound")

// bindings is what a program has to bind.
type bindings struct {
	users  map[*ir.Func]bool
	calls  []*ir.Stmt // one for each symbol, in order of their text
	fields map[*ir.Symbol]string
	taped  bool // the machine records their results; see bind_tape.go
}

// reserveBindings finds the bindings, and takes the names that the symbolic API needs. It comes before any other is taken.
func (e *emitter) reserveBindings() {
	b := bindings{users: map[*ir.Func]bool{}, fields: map[*ir.Symbol]string{}}
	funcs := e.program.Funcs()
	for changed := true; changed; {
		changed = false
		for _, f := range funcs {
			if !b.users[f] && f.Body.Has(func(s *ir.Stmt) bool { return s.Binds() || b.users[s.Func] }) {
				b.users[f], changed = true, true
			}
		}
	}
	for _, f := range funcs {
		f.Body.Walk(func(s *ir.Stmt) {
			if s.Binds() && !slices.ContainsFunc(b.calls, func(known *ir.Stmt) bool { return known.Symbol == s.Symbol }) {
				b.calls = append(b.calls, s)
			}
		})
	}
	slices.SortStableFunc(b.calls, func(x, y *ir.Stmt) int { return cmp.Compare(x.Symbol.Text, y.Symbol.Text) })
	e.globals.fresh(newContextName)
	e.globals.fresh(typesName)
	if len(b.calls) > 0 {
		e.globals.fresh(bindingsName)
		e.globals.fresh("bound")
	}
	e.bindings = b
	e.bindings.taped = e.canTape()
}

// nameBindings names the fields of Bindings. None may have the name of a method, and the exports that bind are methods.
func (e *emitter) nameBindings(exports []*ir.Func, names []exportNames) {
	members := newScope()
	members.fresh(newContextName)
	for i, f := range exports {
		if e.binds(f) {
			members.fresh(names[i].ground)
		}
	}
	for _, s := range e.bindings.calls {
		name := Exported(s.Symbol.Text)
		e.bindings.fields[s.Symbol] = members.either(name, name+"Func")
	}
}

// binds reports whether the ground function f takes the bindings.
func (e *emitter) binds(f *ir.Func) bool { return e.bindings.users[f] }

func (e *emitter) bindingsType() *jen.Statement { return jen.Op("*").Id(bindingsName) }

func (e *emitter) bindingsReceiver() *jen.Statement { return jen.Add(bound.code).Add(e.bindingsType()) }

func (e *emitter) boundParam(f *ir.Func) []jen.Code {
	if !e.binds(f) {
		return nil
	}
	return []jen.Code{e.bindingsReceiver()}
}

func (e *emitter) boundArg(f *ir.Func) []expr {
	if !e.binds(f) {
		return nil
	}
	return []expr{bound}
}

// signatureOf returns the types of the Go function that s calls.
func signatureOf(s *ir.Stmt) (params []*types.Type, result *types.Type) {
	last := len(s.Types) - 1
	return s.Types[:last], s.Types[last]
}

// declareParams names the parameters of a binding after those in the spec, where it has them.
func (e *emitter) declareParams(s *ir.Stmt, goType func(*types.Type) *jen.Statement) (declared []jen.Code, args []expr) {
	params, _ := signatureOf(s)
	names := newScope(e.globals)
	names.fresh("site")
	names.fresh("result")
	for i, t := range params {
		hint := "x"
		if len(s.Symbol.Params) == len(params) {
			hint = camel(s.Symbol.Params[i])
		}
		name := names.fresh(hint)
		e.allLocals.taken[name] = true
		declared, args = append(declared, jen.Id(name).Add(goType(t))), append(args, ident(name))
	}
	return declared, args
}

func (w *function) groundBound(s *ir.Stmt) expr {
	params, result := signatureOf(s)
	args := []expr{bound, w.site(s.Pos)}
	for i, arg := range s.Args {
		args = append(args, w.into(arg, params[i]))
	}
	x := call(jen.Id(w.caller(s)), args...)
	if result.Kind == types.Number {
		return w.represent(x, storageOf(result), storageOf(s.Dst().Type))
	}
	return x
}

// caller names the function that calls a binding, and guards the spec from what it does.
func (e *emitter) caller(s *ir.Stmt) string {
	name := e.bindings.fields[s.Symbol]
	return e.once([2]any{"caller", s.Symbol}, "call"+name, func(caller string) jen.Code {
		params, t := signatureOf(s)
		declared, args := e.declareParams(s, e.goType)
		site, symbol, result := ident("site"), text(s.Symbol.Text), fromOuter(ident("result"), t)
		unbound := binary(binary(bound, "==", ident("nil")), "||", binary(bound.dot(name), "==", ident("nil")))
		body := append(e.tapedCall(s, caller, args), jen.If(unbound.code).Block(jen.Panic(call(e.rt("program", "Unbound"), site, symbol, text(name)).code)))
		for i, arg := range args { // the Go function may keep them
			body, args[i] = append(body, e.share(arg, params[i])), toOuter(arg, params[i])
		}
		body = append(body,
			jen.List(jen.Id("result"), jen.Err()).Op(":=").Add(bound.method(name, args...).code),
			jen.If(jen.Err().Op("!=").Nil()).Block(jen.Panic(call(e.rt("program", "Failed"), site, symbol, ident("err")).code)))
		vet := call(e.rt("program", "Vet"), site, symbol, atom(jen.Func().Params().Block(e.validate(result, t, site)))).code
		switch {
		case t.Kind == types.Bool, t.Kind == types.Opaque, t.Kind == types.Number && !t.Integer:
		case t.Word():
			outside := binary(binary(result, "<", integer(t.Lo.Int64())), "||", binary(result, ">", integer(t.Hi.Int64())))
			body = append(body, jen.If(outside.code).Block(vet))
		default:
			body = append(body, vet)
		}
		body = append(body, e.share(result, t), jen.Return(result.code))
		leading := []jen.Code{e.bindingsReceiver(), jen.Id("site").String()}
		return jen.Func().Id(caller).Params(append(leading, declared...)...).Add(e.goType(t)).Block(body...)
	})
}

func (e *emitter) exportBindings() {
	var fields []jen.Code
	for _, s := range e.bindings.calls {
		name := e.bindings.fields[s.Symbol]
		doc := append([]string{name + " stands for " + s.Symbol.Text + ": " + s.Symbol.Type.Text + "."}, docLines(s.Symbol.Doc)...)
		for _, line := range doc {
			fields = append(fields, comment(line))
		}
		declared, _ := e.declareParams(s, e.outerType)
		_, result := signatureOf(s)
		fields = append(fields, jen.Id(name).Func().Params(declared...).Params(e.outerType(result), jen.Error()))
	}
	e.edge.Line().Comment(bindingsName + " gives Go functions for what the spec leaves uninterpreted. Its methods are the").Line().
		Comment("functions that may need them. Each is called where evaluation reaches an application, in order;").Line().
		Comment("its error ends the call and is returned. To reach one that is nil is an error too.").Line().
		Type().Id(bindingsName).Struct(append(fields, e.tapeFields()...)...)

	body := []jen.Code{jen.Var().Id("list").Index().Add(e.rt("program", "Binding"))}
	for _, s := range e.bindings.calls {
		if !slices.ContainsFunc(s.Types, func(t *types.Type) bool { return !e.writable(t) }) {
			present := binary(binary(bound, "!=", ident("nil")), "&&", binary(bound.dot(e.bindings.fields[s.Symbol]), "!=", ident("nil")))
			body = append(body, jen.If(present.code).Block(jen.Id("list").Op("=").Append(jen.Id("list"), e.generalBinding(s))))
		}
	}
	body = append(body, jen.Return(e.rt("program", "BoundContext").Call(jen.Id("options"), e.axioms().code, jen.Id("list"))))
	e.edge.Line().Comment(newContextName + " returns a context for symbolic runs, which call the bound functions on ground arguments.").Line().
		Func().Params(e.bindingsReceiver()).Add(e.newContextHead()).Block(body...)
}

// generalBinding returns the program.Binding for the symbol that s calls.
func (e *emitter) generalBinding(s *ir.Stmt) jen.Code {
	params, result := signatureOf(s)
	args := []expr{bound, e.site(s.Pos)}
	for i, t := range params {
		args = append(args, e.asWritten().decode(argument(i), t))
	}
	code := jen.Func().Params(e.argumentsParam()).Add(e.valueType()).
		Block(returning(e.asWritten().encode(call(jen.Id(e.caller(s)), args...), result))...)
	return e.rt("program", "Binding").Values(field("Symbol", e.symbol(s.Symbol).code), field("Arity", jen.Lit(len(params))), field("Call", code))
}
