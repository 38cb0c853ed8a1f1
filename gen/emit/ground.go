package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"pvsgo/parser/source"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// groundFunction writes the ground form of w.f. A recursive one counts its depth.
func (w *function) groundFunction() *jen.Statement {
	f := w.f
	params := append(w.params(f.Body.Params), w.boundParam(f)...)
	if w.recursive[f] {
		params = append(params, jen.Id("depth").Int())
		w.hop()
	}
	w.ropeShortcut()
	w.declarePools()
	w.block(f.Body, sink{returns: true, types: []*types.Type{f.Result}})
	return jen.Func().Id(w.funcs[f]).Params(params...).Add(w.goType(f.Result)).Block(w.out...)
}

func (w *function) hop() {
	f := w.f
	mask := atom(w.rt("fault", "HopMask"))
	w.add(jen.If(binary(binary(ident("depth"), "&", mask), "==", mask).code).Block(w.collect(func() {
		var args []expr
		for _, param := range f.Body.Params {
			x := w.use(param)
			if param.Type.Kind == types.Record { // a large one would be captured by reference, and so moved to the heap
				x = w.define(param.Name, x, source.Pos{}).expr()
				x.local.read = true
			}
			args = append(args, x)
		}
		rest := jen.Func().Params().Add(w.goType(f.Result)).Block(jen.Return(w.callGround(f, f, args).code))
		w.add(jen.Return(call(w.rt("fault", "Deeper"), ident("depth"), w.site(f.Pos), text(f.Name), atom(rest)).code))
	})...))
}

func (e *emitter) callGround(caller, f *ir.Func, args []expr) expr {
	args = append(args, e.boundArg(f)...)
	switch {
	case f == caller:
		args = append(args, binary(ident("depth"), "+", integer(1)))
	case e.recursive[f]:
		args = append(args, integer(0))
	}
	return call(jen.Id(e.funcs[f]), args...)
}

// faultKinds names the kinds of fault but for the usual one.
var faultKinds = map[fault.Kind]string{fault.NotGround: "NotGround", fault.TooLarge: "TooLarge"}

func (w *function) raise(kind fault.Kind, pos source.Pos, format string, args ...expr) *jen.Statement {
	maker := w.rt("fault", "New")
	if kind != fault.Wrong {
		maker = w.rt("fault", faultKinds[kind]).Dot("New")
	}
	return jen.Panic(call(maker, slices.Concat([]expr{w.site(pos), text(format)}, args)...).code)
}

// message returns the text of the Fail s, in either form.
func (w *function) message(s *ir.Stmt) expr {
	args := []expr{text(s.Text)}
	if len(s.Args) == 0 {
		return args[0]
	}
	for _, v := range s.Args {
		x := w.use(v)
		if !w.general {
			x = w.encode(x, v.Type)
		}
		args = append(args, x)
	}
	return call(w.rt("value", "Explain"), args...)
}

func (w *function) groundStatement(s *ir.Stmt) {
	switch s.Op {
	case ir.Fail:
		w.addAt(s.Pos, w.raise(fault.Kind(s.Index), s.Pos, "%s", w.message(s)))
	case ir.Unknown:
		if s.Symbol.Endless {
			w.addAt(s.Pos, jen.Panic(call(w.rt("fault", "Unlisted"), w.site(s.Pos)).code))
		} else {
			w.addAt(s.Pos, jen.Panic(call(w.rt("fault", "Undefined"), w.site(s.Pos), text(s.Symbol.Text)).code))
		}
	case ir.Share:
		w.add(jen.Add(w.share(w.use(s.Args[0]), s.Args[0].Type)))
	case ir.Construct:
		if s.Proved {
			w.cellStatement(s)
		} else {
			w.bind(s, w.groundExpr(s))
		}
	case ir.Release, ir.Rebuild, ir.Chain, ir.Link, ir.Close:
		w.cellStatement(s)
	case ir.Store:
		w.store(s)
	case ir.SetField:
		r := w.values[s.Args[0]].local
		if !w.overwrites[s] {
			r = w.define(s.Dst().Name, w.use(s.Args[0]), s.Pos)
			r.reassigned = true
		}
		w.add(jen.Id(r.name).Dot(w.layout(s.Dst().Type).fields[s.Index]).Op("=").Add(toOuter(w.into(s.Args[1], s.Slot(1)), s.Slot(1)).code))
		w.values[s.Dst()] = r.expr()
	default:
		w.bind(s, w.groundExpr(s))
	}
}

// slots returns the operands of s from the given one on, each as its slot wants it.
func (w *function) slots(s *ir.Stmt, from int) (xs []expr) {
	for i := from; i < len(s.Args); i++ {
		xs = append(xs, w.into(s.Args[i], s.Slot(i)))
	}
	return xs
}

func (w *function) groundExpr(s *ir.Stmt) expr {
	t := s.Dst().Type
	if from := s.Source(); from != nil {
		return w.represent(w.read(s), storageOf(from), storageOf(t))
	}
	switch s.Op {
	case ir.Const:
		return w.constant(s.Number, t)
	case ir.String:
		return w.sharedConstant(t, s.Text, call(w.rt("value", "String"), w.descriptor(t), text(s.Text)))
	case ir.Literal:
		return w.sharedConstant(t, s.Text, call(w.rt("program", "Literal"), w.descriptor(t), text(s.Text)))
	case ir.List:
		return call(jen.Id(w.listMaker(t)), w.slots(s, 0)...)
	case ir.Array:
		cells := []expr{w.cellSharer(t.Result)}
		for _, x := range w.slots(s, 0) {
			cells = append(cells, toCell(x, t.Result))
		}
		return call(w.rt("table", "Of").Index(w.cellType(t.Result)), cells...)
	case ir.Record:
		return w.record(t, w.slots(s, 0))
	case ir.Construct:
		return w.construct(t, s.Index, w.slots(s, 0))
	case ir.Is:
		return w.is(w.use(s.Args[0]), s.Args[0].Type, s.Index)
	case ir.Ordinal:
		return w.represent(w.ordinal(w.use(s.Args[0]), s.Args[0].Type), inInt64, storageOf(t))
	case ir.Enumerator:
		return w.enumerator(w.word(s.Args[0]), t)
	case ir.Not:
		return not(w.use(s.Args[0]))
	case ir.If:
		return w.logicalExpr(s)
	case ir.Lambda:
		return w.groundLambda(s)
	case ir.Hole:
		return call(jen.Parens(w.goType(t)), ident("nil"))
	case ir.Flat:
		return w.flat(s)
	case ir.Update:
		return w.update(s)
	case ir.Forall, ir.Exists: // the bounded ones are loops by now
		w.addAt(s.Pos, jen.Id("_").Op("=").Add(w.use(s.Args[0]).code))
		return call(w.rt("fault", "Unbounded"), w.site(s.Pos))
	case ir.Host:
		return w.groundHost(s)
	case ir.Equal:
		if a, b := s.Args[0], s.Args[1]; a.Type.Kind != types.Number {
			return w.equal(w.use(a), w.use(b), a.Type)
		}
	}
	return w.numeric(s)
}

// read returns what s takes from a field, a cell or a function's result.
func (w *function) read(s *ir.Stmt) expr {
	switch s.Op {
	case ir.Load:
		return fromCell(w.cell(s), s.Source())
	case ir.Global:
		w.noteCall(s)
		return w.global(s.Func)
	case ir.Call:
		w.noteCall(s)
		return w.callGround(w.f, s.Func, w.slots(s, 0))
	}
	x, t := w.use(s.Args[0]), s.Args[0].Type
	switch {
	case s.Op == ir.Apply && w.tables[t]:
		variant, key := w.key(t, s.Args[1:])
		return fromCell(x.method("Get"+variant, key, w.site(s.Pos)), t.Result)
	case s.Op == ir.Apply:
		args := w.slots(s, 1)
		for i, param := range t.Params {
			args[i] = toOuter(args[i], param)
		}
		return fromOuter(call(x.at(precAtom), args...), t.Result)
	case s.Op == ir.Access && !s.Proved && w.quick == nil: // a quick step has its own test
		w.guardAccess(s, x)
	}
	return w.fieldOf(x, t, s.Index)
}

// tagsFor divides the constructors by whether they have the field of the Access s.
func tagsFor(s *ir.Stmt) (having, lacking []int) {
	for tag := range s.Args[0].Type.Constructors {
		if s.Has(tag) {
			having = append(having, tag)
		} else {
			lacking = append(lacking, tag)
		}
	}
	return having, lacking
}

// lacksField returns the test that d has no field for the Access s.
func (w *function) lacksField(s *ir.Stmt, d expr) expr {
	t := s.Args[0].Type
	having, _ := tagsFor(s)
	wrong := not(w.is(d, t, having[0]))
	for _, tag := range having[1:] {
		wrong = binary(wrong, "&&", not(w.is(d, t, tag)))
	}
	return wrong
}

func (w *function) guardAccess(s *ir.Stmt, d expr) {
	t := s.Args[0].Type
	_, lacking := tagsFor(s)
	if len(lacking) == 0 {
		return
	}
	culprit := text(t.Constructors[lacking[0]].Name)
	if len(lacking) > 1 {
		culprit = atom(w.descriptor(t).dot("Constructors").at(precAtom).Index(d.method("Tag").code).Dot("Name"))
	}
	w.addAt(s.Pos, jen.If(w.lacksField(s, d).code).Block(w.lineDirective(s.Pos), w.raise(fault.Wrong, s.Pos, "%s is applied to %s", text(t.Fields[s.Index].Name), culprit)))
}

func (w *function) logicalExpr(s *ir.Stmt) expr {
	condition := w.use(s.Args[0])
	var sides [2]expr
	for i, b := range s.Blocks {
		for _, inner := range b.Stmts {
			w.groundStatement(inner)
		}
		sides[i] = w.use(b.Results[0])
	}
	fixed, other := s.Blocks[1].Results[0].Constant(), sides[0]
	if fixed == nil {
		fixed, other, condition = s.Blocks[0].Results[0].Constant(), sides[1], not(condition)
	}
	if fixed.Sign() == 0 {
		return binary(condition, "&&", other)
	}
	return binary(not(condition), "||", other)
}
