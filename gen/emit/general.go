package emit

import (
	"math/big"
	"slices"

	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// In the general form every variable is a value.Value, and c is the *sym.Context.

var context = ident("c")

func (e *emitter) contextParam() jen.Code {
	return jen.Add(context.code).Op("*").Add(e.rt("sym", "Context"))
}

func (e *emitter) callGeneral(f *ir.Func, args []expr) expr {
	return call(jen.Id(e.funcs[f]), append([]expr{context}, args...)...)
}

func (w *function) generalFunction() *jen.Statement {
	f := w.f
	params := append([]jen.Code{w.contextParam()}, w.params(f.Body.Params)...)
	to := sink{returns: true, types: []*types.Type{f.Result}}
	if w.recursive[f] {
		w.enter()
		to.leavesFrame = true
	}
	w.block(f.Body, to)
	return jen.Func().Id(w.funcs[f]).Params(params...).Add(w.valueType()).Block(w.out...)
}

// enter begins a recursive function: under an undecided condition, the call may stay a term.
func (w *function) enter() {
	f, frame := w.f, ident("frame")
	args := w.all(f.Body.Params)
	again := jen.Func().Params().Add(w.valueType()).Block(returning(w.callGeneral(f, args))...)
	w.add(jen.If(context.method("TooDeep").code).Block(
		returning(call(w.rt("sym", "Deeper"), context, w.site(f.Pos), text(f.Name), atom(again)))...))
	described := w.variable(w.funcs[f]+"Function", f, func() expr {
		described := call(w.rt("sym", "NewFunction"), text(f.Name), text(f.Text), atom(ints(f.Groups)), w.descriptor(f.Result))
		if len(f.Control) == 0 {
			return described
		}
		var control []expr
		for _, part := range f.Control {
			control = append(control, atom(w.rt("sym", "Component").Values(field("Role", w.rt("sym", roleNames[part.Role])), field("Path", ints(part.Path)))))
		}
		return described.method("Controlled", control...)
	})
	w.add(jen.Add(frame.code).Op(":=").Add(context.method("Enter", described).code))
	unfolds := context.method("UnfoldsUnmeasured", frame)
	if f.Measure != nil {
		unfolds = context.method("Unfolds", frame, w.callGeneral(f.Measure, args))
	}
	w.add(jen.If(binary(frame.dot("Forked"), "&&", not(unfolds)).code).Block(
		returning(context.method("Folded", append([]expr{frame}, args...)...))...))
}

var roleNames = [...]string{sym.Counter: "Counter", sym.Flag: "Flag", sym.Stack: "Stack", sym.Clock: "Clock", sym.Tally: "Tally"}

// leave ends a recursive function, whose result is a variable. The calls that it has deferred run first.
func (w *function) leave(result expr) {
	f, frame := w.f, ident("frame")
	body := func(g *ir.Func) expr {
		if g == nil {
			return ident("nil")
		}
		var args []expr
		for i := range g.Body.Params {
			args = append(args, argument(i))
		}
		return atom(jen.Func().Params(w.argumentsParam()).Add(w.valueType()).Block(returning(w.callGeneral(g, args))...))
	}
	if f.Body.Has(func(s *ir.Stmt) bool { return s.Deferred }) {
		resumed := context.method("Resume", frame, result, body(f), body(f.Measure))
		w.add(jen.If(context.method("Deferred", frame).code).Block(jen.Add(result.code).Op("=").Add(resumed.code)))
	}
	w.add(context.method("Leave", frame).at(0))
}

// fork writes an If or a Switch, which runs one block or, if undecided, each in turn.
func (w *function) fork(s *ir.Stmt, to sink) {
	way, fork := w.newLocal("way").expr(), w.newLocal("fork").expr()
	choice := context.method("Choose", w.use(s.Args[0]))
	if slices.ContainsFunc(s.Cases, func(tags []int) bool { return len(tags) > 1 }) {
		choice = context.method("ChooseCase", w.use(s.Args[0]), w.variable("cases", s, func() expr {
			return atom(jen.Index().Index().Int().ValuesFunc(func(g *jen.Group) {
				for _, tags := range s.Cases {
					g.Add(ints(tags))
				}
			}))
		}))
	}
	head := w.addAt(s.Pos, jen.For(jen.List(way.code, fork.code).Op(":=").Add(choice.code), jen.Empty(), jen.Empty()))
	head.Block(w.collect(func() {
		if s.Op == ir.If {
			w.ifElse(s, binary(way, "==", integer(1)), to)
		} else {
			w.add(jen.Switch(way.code).Block(w.cases(s, to, func(tag int) expr { return integer(int64(tag)) })...))
		}
		var targets, merged []jen.Code
		for i, target := range to.targets {
			target.read = true
			targets, merged = append(targets, jen.Id(target.name)), append(merged, fork.method("Result", integer(int64(i))).code)
		}
		var finish []jen.Code
		if len(targets) > 0 {
			finish = append(finish, jen.List(targets...).Op("=").List(merged...))
		}
		w.add(jen.If(binary(fork, "==", ident("nil")).code).Block(jen.Break()))
		next := jen.Add(way.code).Op("=").Add(fork.code).Dot("Next").Call(targets...)
		w.add(jen.If(next, binary(way, "<", integer(0)).code).Block(append(finish, jen.Break())...))
	})...)
}

func (w *function) generalStatement(s *ir.Stmt) {
	switch s.Op {
	case ir.Share:
		w.add(w.rt("value", "Share").Call(w.use(s.Args[0]).code))
	case ir.Fail:
		if kind := fault.Kind(s.Index); kind == fault.Wrong {
			w.addAt(s.Pos, context.method("Fail", w.site(s.Pos), w.message(s)).at(0))
		} else {
			w.addAt(s.Pos, context.method("FailAs", atom(w.rt("fault", faultKinds[kind])), w.site(s.Pos), w.message(s)).at(0))
		}
		for _, dst := range s.Dsts {
			w.values[dst] = atom(w.rt("value", "Absent"))
		}
	default:
		w.bind(s, w.generalExpr(s))
	}
}

// valueFunctions names the other operations of package value that take just their operands.
var valueFunctions = map[ir.Op]string{ir.IsInteger: "IsInteger", ir.Not: "Not", ir.Ordinal: "Ordinal"}

func (w *function) generalExpr(s *ir.Stmt) expr {
	t, index := s.Dst().Type, integer(int64(s.Index))
	switch s.Op {
	case ir.Const:
		return w.generalConstant(s.Number, t)
	case ir.Lambda:
		return w.generalLambda(s)
	case ir.Call, ir.Global:
		return w.generalCall(s)
	case ir.Host:
		return w.generalHost(s)
	}
	args := w.all(s.Args)
	build := func(name string, leading ...expr) expr {
		return call(w.rt("value", name), slices.Concat([]expr{w.descriptor(t)}, leading, args)...)
	}
	switch s.Op {
	case ir.Literal:
		return w.variable("literalGeneral", s, func() expr { return call(w.rt("program", "Literal"), w.descriptor(t), text(s.Text)) })
	case ir.String:
		return w.variable("literalGeneral", [2]any{t, s.Text}, func() expr { return call(w.rt("program", "Shared"), build("String", text(s.Text))) })
	case ir.Unknown:
		if s.Symbol.Endless {
			return context.method("Endless", w.symbol(s.Symbol), w.site(s.Pos))
		}
		return context.method("Unknown", w.symbol(s.Symbol), w.site(s.Pos))
	case ir.List:
		return build("List")
	case ir.Array:
		return build("Array")
	case ir.Record:
		return build("Record")
	case ir.Enumerator:
		return build("Enumerator")
	case ir.Construct:
		if len(args) == 0 {
			return w.generalConstant(big.NewRat(int64(s.Index), 1), t)
		}
		return build("Construct", index)
	case ir.Field:
		return args[0].method("Field", index)
	case ir.SetField:
		return call(w.rt("value", "SetField"), args[0], index, args[1])
	case ir.Is:
		return call(w.rt("value", "Is"), args[0], index)
	case ir.Access:
		return context.method("Access", args[0], index, w.site(s.Pos))
	case ir.Check:
		return w.generalCheck(s, args[0])
	case ir.Apply:
		if len(args) == 2 {
			return context.method("Apply", args[0], args[1], w.site(s.Pos))
		}
		return context.method("ApplyN", slices.Insert(args, 1, w.site(s.Pos))...)
	case ir.Update:
		last := len(args) - 1
		key := args[1]
		if last > 2 {
			key = call(w.rt("value", "Tuple"), w.valueSlice(args[1:last]))
		}
		return context.method([]string{"Update", "Extend"}[s.Index], args[0], key, args[last], w.site(s.Pos))
	case ir.Forall, ir.Exists:
		name := map[ir.Op]string{ir.Forall: "Forall", ir.Exists: "Exists"}[s.Op]
		if len(args) > 1 {
			name += "In"
		}
		return context.method(name, append(args, w.site(s.Pos))...)
	case ir.Settled:
		settled := context.method("Settled", atom(jen.Op("&").Id("frame")))
		for _, arg := range args {
			settled = binary(settled, "&&", not(call(w.rt("sym", "Divides"), arg)))
		}
		return settled
	case ir.Div, ir.FloorDiv, ir.Mod, ir.Power:
		return context.method(numberFunctions[s.Op], append(args, w.site(s.Pos))...)
	}
	return call(w.operation("value", numberFunctions[s.Op]+valueFunctions[s.Op]), args...)
}

func (e *emitter) symbol(s *ir.Symbol) expr {
	return e.variable(camel(s.Text)+"Symbol", s, func() expr { return call(e.rt("value", "Symbol"), text(s.Text), e.descriptor(s.Type)) })
}

func (w *function) generalConstant(n *big.Rat, t *types.Type) expr {
	switch t.Kind {
	case types.Number:
		if n.IsInt() && n.Num().IsInt64() {
			return call(w.rt("value", "Int"), integer(n.Num().Int64()))
		}
		return w.variable("numberGeneral", n.RatString(), func() expr { return w.encode(w.constant(n, types.Real), types.Real) })
	case types.Bool:
		return atom(w.rt("value", []string{"False", "True"}[n.Sign()]))
	}
	tag := n.Num().Int64()
	return w.variable(camel(t.Constructors[tag].Name)+"General", [2]any{t, tag}, func() expr {
		return call(w.rt("value", "Enum"), w.descriptor(t), integer(tag))
	})
}

// generalCall calls either form: a ground callee has constant operands and a scalar result.
func (w *function) generalCall(s *ir.Stmt) expr {
	w.noteCall(s)
	f := s.Func
	switch {
	case s.Op == ir.Global && f.General:
		described := w.variable(w.funcs[f]+"Constant", f, func() expr { return call(w.rt("sym", "NewGlobal"), text(f.Text)) })
		return context.method("Global", described, ident(w.funcs[f]))
	case s.Op == ir.Global:
		return w.encode(w.global(f), f.Result)
	case s.Deferred:
		return context.method("Defer", append([]expr{ident("frame")}, w.all(s.Args)...)...)
	case f.General:
		return w.callGeneral(f, w.all(s.Args))
	}
	var args []expr
	for i, arg := range s.Args {
		args = append(args, w.decode(w.use(arg), s.Slot(i)))
	}
	return w.encode(w.callGround(nil, f, args), f.Result)
}

func (w *function) generalCheck(s *ir.Stmt, x expr) expr {
	t := s.Types[0]
	lo, hi := big.NewInt(-1<<63), big.NewInt(1<<63-1)
	if t.Lo != nil && t.Lo.Cmp(lo) > 0 {
		lo = t.Lo
	}
	if t.Hi != nil && t.Hi.Cmp(hi) < 0 {
		hi = t.Hi
	}
	if lo.Cmp(hi) > 0 {
		return context.method("Check", x, w.descriptor(t), w.site(s.Pos))
	}
	return context.method("CheckRange", x, integer(lo.Int64()), integer(hi.Int64()), w.descriptor(t), w.site(s.Pos))
}

func (w *function) generalLambda(s *ir.Stmt) expr {
	t, vars := s.Dst().Type, s.Blocks[0].Params
	signature := w.variable("signature", s, func() expr {
		var names, declared []jen.Code
		for _, v := range vars {
			names = append(names, jen.Lit(v.Name))
		}
		for _, param := range s.Types {
			declared = append(declared, w.descriptor(param).code)
		}
		fields := []jen.Code{field("Type", w.descriptor(t).code), field("Names", jen.Index().String().Values(names...))}
		if len(declared) > 0 {
			fields = append(fields, field("Params", jen.Index().Op("*").Add(w.rt("types", "Type")).Values(declared...)))
		}
		return atom(jen.Op("&").Add(w.rt("value", "Signature")).Values(fields...))
	})
	params := []jen.Code{w.contextParam()}
	body := w.closure(s, sink{returns: true, types: []*types.Type{t.Result}}, func() {
		if len(vars) == 1 {
			params = append(params, w.params(vars)...)
			return
		}
		args := w.newLocal("args")
		params = append(params, jen.Id(args.name).Index().Add(w.valueType()))
		for i, v := range vars {
			w.values[v] = atom(jen.Id(args.name).Index(jen.Lit(i)))
		}
	})
	code := atom(jen.Func().Params(params...).Add(w.valueType()).Block(body...))
	switch {
	case len(s.Args) == 2:
		return call(w.rt("sym", "LambdaIn"), signature, w.use(s.Args[0]), w.use(s.Args[1]), code)
	case len(vars) == 1:
		return call(w.rt("sym", "Lambda1"), signature, code)
	}
	return call(w.rt("sym", "Lambda"), signature, code)
}
