package emit

// A deferred recovery costs about as much as a small step, so Machine.Step first tries the
// step's word form, written so that it cannot fault. Each test that would raise a fault, and each
// statement that might, gives up instead: it undoes the cells that it has written, and leaves the
// step to the runtime. Each path stores just the fields of the state that it has changed.
//
// A leaf step also gives up wherever Go would make a call, as it does to allocate or to store a
// pointer. It therefore needs no stack frame, or only the least.

import (
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"pvsgo/parser/source"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

type quickStep struct {
	w         *function
	m         *stepper
	body      *ir.Block
	params    []jen.Code
	leaf      bool
	cut       int                     // how many paths give up whatever the state
	written   map[*ir.Stmt][]*ir.Stmt // the updates that may have run before each statement
	undo      map[*ir.Stmt][2]*local  // of an update that may have to be undone: the cell, and what it held
	constants []*ir.Func
	pins      []pin
	threaded  bool // it is the step of one instruction
	onlyTests bool // it is no step, and commits nothing
	givesUp   bool // some path that has been written does
}

// wordsBody returns the word form of the step, or nil.
func (m *stepper) wordsBody() *ir.Block {
	if m.words == nil {
		return nil
	}
	return m.step.Words.Body
}

// newQuickStep returns nil if every step would give up.
func (m *stepper) newQuickStep(body *ir.Block, leaf bool) *quickStep {
	if body == nil || slices.ContainsFunc(m.inputs, func(v *ir.Var) bool { return !testable(v.Type) && !anyUint64(v.Type) }) {
		return nil
	}
	w, params, _ := m.methodWriter(m.inputs)
	q := &quickStep{
		w: w, m: m, body: ir.Renaming{}.Clone(body), params: params, leaf: leaf,
		written: map[*ir.Stmt][]*ir.Stmt{}, undo: map[*ir.Stmt][2]*local{},
	}
	for i, input := range m.inputs {
		param := q.body.Params[i+1]
		if !input.Type.Scalar() && m.twins[param.Type] == nil {
			return nil
		}
		w.values[param] = w.use(input)
	}
	splitJoin(q.body)
	if leaf {
		q.cutPointerStores(q.body)
	}
	if q.prepare(q.body, nil); !completes(&ir.Stmt{Op: ir.Loop, Blocks: []*ir.Block{q.body}}) {
		return nil
	}
	for dropUnused(q.body, q.body.UseCounts()) {
	}
	return q
}

// misfits returns the conditions under which x, stored as the type from is, is not of the type t.
func (q *quickStep) misfits(x expr, from, t *types.Type) (tests []expr) {
	w := q.w
	switch {
	case t.Kind == types.Record:
		for i, f := range t.Fields {
			tests = append(tests, q.misfits(w.fieldOf(x, t, i), f.Type, f.Type)...)
		}
	case t.Kind == types.Data:
		for tag, c := range t.Constructors {
			for _, i := range c.Fields {
				for _, test := range q.misfits(w.fieldOf(x, t, i), t.Fields[i].Type, t.Fields[i].Type) {
					tests = append(tests, binary(w.is(x, t, tag), "&&", test))
				}
			}
		}
	case t.Kind == types.Enum:
		tests = append(tests, binary(x, ">", w.layout(t).tag(len(t.Constructors)-1)))
	case t.Word() && from.Word():
		tests = append(tests, binary(x, "<", integer(t.Lo.Int64())), binary(x, ">", integer(t.Hi.Int64())))
	case anyUint64(t) && storageOf(from) == inUint64:
	case t.Integer:
		x = w.represent(x, storageOf(from), inNum)
		tests = append(tests, not(x.method("IsInteger")))
		if t.Lo != nil {
			tests = append(tests, call(w.rt("num", "LessInt"), x, integer(t.Lo.Int64())))
		}
		if t.Hi != nil {
			tests = append(tests, call(w.rt("num", "GreaterInt"), x, integer(t.Hi.Int64())))
		}
	}
	return tests
}

// declare writes the step as a function. It gives up at once if one of the tests holds, and to give up
// is to return failure. Otherwise a leaf returns a nil error, and any other step true.
func (q *quickStep) declare(name string, failure jen.Code, tests ...expr) {
	w, m, core := q.w, q.m, q.m.core()
	w.quick = q
	w.plan = &plan{tables: m.program.Tables, uses: q.body.UseCounts(), nested: map[*ir.Stmt]bool{}}
	for _, input := range m.inputs {
		tests = append(tests, q.misfits(w.use(input), input.Type, input.Type)...)
	}
	q.body.Walk(func(s *ir.Stmt) {
		w.nested[s] = s.Op == ir.Const
		for _, update := range q.written[s] {
			if mayGiveUp := !total(s) && s.Op != ir.Global; mayGiveUp && q.undo[update][0] == nil {
				cell, old, t := w.newLocal("cell"), w.newLocal("old"), w.cellType(update.Dst().Type.Result)
				w.add(jen.Var().Id(cell.name).Op("*").Add(t))
				old.declaration, q.undo[update] = w.add(jen.Var().Id(old.name).Add(t)), [2]*local{cell, old}
			}
		}
	})
	w.values[q.body.Params[0]] = core.dot("Words")
	w.add(jen.Block(w.collect(func() { // a goto may not jump over declarations
		q.giveUpIf(nil, tests...)
		w.block(q.body, sink{returns: true, types: []*types.Type{m.words}})
	})...))
	if q.givesUp {
		w.add(jen.Id("giveUp").Op(":").Line().Return(failure))
	}
	w.finish()
	result := jen.Bool()
	if q.leaf {
		result = jen.Error()
	}
	m.support.Line().Func().Id(name).Params(append([]jen.Code{m.self()}, q.params...)...).Add(result).Block(w.out...)
}

func (q *quickStep) givingUp(s *ir.Stmt) (body []jen.Code) {
	q.givesUp = true
	for _, update := range slices.Backward(q.written[s]) {
		cell, old := q.undo[update][0], q.undo[update][1]
		old.read = true
		body = append(body, jen.If(jen.Id(cell.name).Op("!=").Nil()).Block(jen.Op("*").Id(cell.name).Op("=").Id(old.name)))
	}
	return append(body, jen.Goto().Id("giveUp"))
}

func (q *quickStep) giveUpIf(s *ir.Stmt, tests ...expr) {
	if len(tests) == 0 {
		return
	}
	test := tests[0]
	for _, other := range tests[1:] {
		test = binary(test, "||", other)
	}
	q.w.add(jen.If(test.code).Block(q.givingUp(s)...))
}

// statement writes s if it needs a test, and reports whether it did.
func (q *quickStep) statement(s *ir.Stmt) bool {
	w := q.w
	switch s.Op {
	case ir.Fail:
		w.out = append(w.out, q.givingUp(s)...)
	case ir.Check:
		a := s.Args[0]
		if checksWord(s) {
			q.giveUpIf(s, outside(w.use(a), a.Type, s.Types[0]))
		} else if a.Is(ir.Const) {
			q.giveUpIf(s, q.misfits(w.number(a), types.Real, s.Types[0])...)
		} else {
			q.giveUpIf(s, q.misfits(w.use(a), a.Type, s.Types[0])...)
		}
		w.bind(s, w.into(a, s.Dst().Type))
	case ir.Field: // the state does not change before the commit, so a record in it need not be copied
		if s.Dst().Type.Kind != types.Record || q.origin(s.Dst()) == "" {
			return false
		}
		w.values[s.Dst()] = w.read(s)
	case ir.Access:
		if !total(s) {
			q.giveUpIf(s, w.lacksField(s, w.use(s.Args[0])))
		}
		return false
	case ir.Call:
		if total(s) {
			return false
		}
		var args []expr
		for i, arg := range s.Args {
			args = append(args, w.into(arg, s.Func.Body.Params[i].Type))
		}
		called := jen.Func().Params().Add(w.goType(s.Func.Result)).Block(returning(w.callGround(nil, s.Func, args))...)
		result := q.tried(s, "result", call(w.rt("fault", "Attempt"), atom(called)))
		if s.Func.Result.Kind == types.Number {
			result = w.represent(result, storageOf(s.Func.Result), storageOf(s.Dst().Type))
		}
		w.bind(s, result)
	case ir.Apply:
		t := s.Args[0].Type
		_, key := w.key(t, s.Args[1:])
		cell, pinned := q.pinnedCell(s, key)
		if q.probes(s) {
			cell = q.tried(s, "cell", call(w.rt("table", "Probe"), w.use(s.Args[0]), key))
		} else if !pinned {
			q.giveUpIf(s, not(call(w.rt("table", "Holds"), w.use(s.Args[0]), key)))
			cell = call(w.rt("table", "Peek"), w.use(s.Args[0]), key)
		}
		if cell = fromCell(cell, t.Result); t.Result.Kind == types.Number {
			cell = w.represent(cell, storageOf(t.Result), storageOf(s.Dst().Type))
		}
		w.bind(s, cell)
	case ir.Update:
		t := s.Dst().Type
		_, key := w.key(t, s.Args[1:2])
		place := q.writableCell(s, key).code
		if cell, old := q.undo[s][0], q.undo[s][1]; cell != nil {
			w.add(jen.List(jen.Id(cell.name), jen.Id(old.name)).Op("=").List(jen.Op("&").Add(place), place))
		}
		w.add(jen.Add(place).Op("=").Add(toCell(w.into(s.Args[2], t.Result), t.Result).code))
		w.values[s.Dst()] = w.values[s.Args[0]]
	default:
		return false
	}
	return true
}

// tried returns the first result of the call x, and gives up if its second is false.
func (q *quickStep) tried(s *ir.Stmt, hint string, x expr) expr {
	w := q.w
	result, ok := w.newLocal(hint), w.newLocal("ok")
	w.add(jen.List(jen.Id(result.name), jen.Id(ok.name)).Op(":=").Add(x.code))
	q.giveUpIf(s, not(ident(ok.name)))
	w.add(jen.Id("_").Op("=").Id(result.name)) // a path that gives up may be its only user
	return ident(result.name)
}

// writableCell tests that the Update s can overwrite its cell, and returns that.
func (q *quickStep) writableCell(s *ir.Stmt, key expr) expr {
	if cell, pinned := q.pinnedCell(s, key); pinned {
		return cell
	}
	if q.probes(s) {
		place := q.w.define("place", call(q.w.rt("table", "Place"), q.w.use(s.Args[0]), key), source.Pos{})
		place.read = true
		q.giveUpIf(s, binary(place.expr(), "==", ident("nil")))
		return unary("*", place.expr())
	}
	cells := q.w.define("cells", q.w.use(s.Args[0]).method("Writable"), source.Pos{})
	index := q.w.define("index", key, source.Pos{})
	cells.read, index.read = true, true
	q.giveUpIf(s, binary(convert("uint64", index.expr()), ">=", convert("uint64", convert("len", cells.expr()))))
	return atom(jen.Id(cells.name).Index(jen.Id(index.name)))
}

// commit ends a path on which the new state is v.
func (q *quickStep) commit(v *ir.Var) {
	w, core := q.w, q.m.core()
	if q.onlyTests {
		w.add(jen.Return(jen.True()))
		return
	}
	var targets, values []jen.Code
	q.changes(v, core.dot("Words"), q.m.words, "state", func(v *ir.Var, target expr, t *types.Type) {
		x := w.into(v, t)
		if q.m.words.Kind == types.Record { // so the target is a field
			x = toOuter(x, t)
		}
		targets, values = append(targets, target.code), append(values, x.code)
	})
	if len(targets) > 0 {
		w.add(jen.List(targets...).Op("=").List(values...))
	}
	if q.m.logs() {
		entry := w.rt("machine", "Entry").Index(jen.Id(q.m.inputsType)).Values(field("Inputs", q.m.packed(w.all(q.m.inputs)).code), field("Count", jen.Lit(1)))
		log := core.dot("Log").code // it has room
		w.add(jen.Add(log).Op("=").Add(log).Index(jen.Empty(), jen.Len(log).Op("+").Lit(1)))
		w.add(jen.Add(log).Index(jen.Len(log).Op("-").Lit(1)).Op("=").Add(entry))
	}
	w.add(jen.Add(core.dot("Steps").code).Op("++"))
	if q.threaded {
		q.passOn(v)
	}
	if q.leaf {
		w.add(jen.Return(jen.Nil()))
	} else {
		w.add(jen.Return(jen.True()))
	}
}

// changes visits the parts of v that differ from what target, of type t and at this path in the state, holds.
func (q *quickStep) changes(v *ir.Var, target expr, t *types.Type, path string, visit func(*ir.Var, expr, *types.Type)) {
	switch {
	case q.origin(v) == path:
	case v.Is(ir.Record):
		for i, x := range v.Def.Args {
			q.changes(x, target.dot(q.w.layout(t).fields[i]), t.Fields[i].Type, partPath(path, i), visit)
		}
	default:
		visit(v, target, t)
	}
}

func partPath(whole string, field int) string { return fmt.Sprint(whole, ".", field) }

// origin returns the place in the old state that v is sure to be the content of, or "".
func (q *quickStep) origin(v *ir.Var) string {
	switch {
	case v == q.body.Params[0]:
		return "state"
	case v.Is(ir.Update):
		return q.origin(v.Def.Args[0])
	case v.Is(ir.Field):
		if whole := q.origin(v.Def.Args[0]); whole != "" {
			return partPath(whole, v.Def.Index)
		}
	}
	return ""
}
