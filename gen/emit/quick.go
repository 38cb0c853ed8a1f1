package emit

// A deferred recovery costs about as much as a small step, so Machine.Step has the word form of
// the step written into it in a way that cannot fault. Each test that would raise a fault, and each
// statement that might, gives up instead: it undoes the cells that it has written, and leaves the
// step to the runtime. Each path stores just the fields of the state that it has changed.

import (
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"pvsgo/parser/source"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// maxJoined is the most statements that are copied into each branch that leads to them.
const maxJoined = 64

type quickStep struct {
	w         *function
	m         *stepper
	body      *ir.Block
	inputs    expr
	slow      jen.Code
	written   map[*ir.Stmt][]*ir.Stmt // the updates that may have run before each statement
	undo      map[*ir.Stmt][2]*local  // of an update: the cell, and what it held
	constants []*ir.Func
}

// newQuickStep returns nil if every step would give up.
func (m *stepper) newQuickStep(w *function, inputs expr, slow jen.Code) *quickStep {
	if m.words == nil || slices.ContainsFunc(m.inputs, func(v *ir.Var) bool { return !testable(v.Type) }) {
		return nil
	}
	q := &quickStep{
		w: w, m: m, body: m.step.Words.Clone().Body, inputs: inputs, slow: slow,
		written: map[*ir.Stmt][]*ir.Stmt{}, undo: map[*ir.Stmt][2]*local{},
	}
	for i, input := range m.inputs {
		param := q.body.Params[i+1]
		if !input.Type.Scalar() && m.twins[param.Type] == nil {
			return nil
		}
		w.values[param] = w.use(input)
	}
	if q.prepare(q.body, nil); !completes(&ir.Stmt{Op: ir.Loop, Blocks: []*ir.Block{q.body}}) {
		return nil
	}
	splitJoin(q.body)
	return q
}

// testable reports whether misfit can test a value of t.
func testable(t *types.Type) bool {
	return !t.Contains(func(t *types.Type) bool {
		wide := t.Lo != nil && !t.Lo.IsInt64() || t.Hi != nil && !t.Hi.IsInt64()
		return wide || !t.Scalar() && t.Kind != types.Record
	})
}

// misfits returns the conditions under which x, stored as the type from is, is not of the type t.
func (q *quickStep) misfits(x expr, from, t *types.Type) (tests []expr) {
	w := q.w
	switch {
	case t.Kind == types.Record:
		for i, f := range t.Fields {
			tests = append(tests, q.misfits(x.dot(w.layout(t).fields[i]), f.Type, f.Type)...)
		}
	case t.Kind == types.Enum:
		tests = append(tests, binary(x, ">", w.layout(t).tag(len(t.Constructors)-1)))
	case t.Word() && from.Word():
		tests = append(tests, binary(x, "<", integer(t.Lo.Int64())), binary(x, ">", integer(t.Hi.Int64())))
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

// prepare cuts each path of b short at a statement that cannot be made safe. It takes the
// updates that may have run before b, and returns those that may have run after it.
func (q *quickStep) prepare(b *ir.Block, written []*ir.Stmt) []*ir.Stmt {
	for i, s := range b.Stmts {
		if !total(s) && !q.tested(s) || s.Op == ir.Share && len(written) > 0 {
			s = &ir.Stmt{Op: ir.Fail}
			b.Stmts = append(b.Stmts[:i], s)
		}
		q.written[s] = written
		switch s.Op {
		case ir.Fail:
			return nil
		case ir.Update:
			written = append(slices.Clip(written), s)
		case ir.Global:
			if !slices.Contains(q.constants, s.Func) {
				q.constants = append(q.constants, s.Func)
			}
		}
		before := written
		for _, inner := range s.Blocks {
			if after := q.prepare(inner, before); len(after) > len(before) {
				written = append(slices.Clip(written), after[len(before):]...)
			}
		}
	}
	return written
}

// total reports whether s, apart from its blocks, can neither fault nor overwrite anything.
func total(s *ir.Stmt) bool {
	switch s.Op {
	case ir.Const, ir.String, ir.Literal, ir.List, ir.Array, ir.Record, ir.Field, ir.SetField, ir.Is, ir.Ordinal, ir.Enumerator,
		ir.Neg, ir.Add, ir.Sub, ir.Mul, ir.Floor, ir.Ceiling, ir.Numerator, ir.Denominator, ir.BitAnd, ir.BitOr, ir.BitXor,
		ir.IsInteger, ir.Less, ir.LessEq, ir.Equal, ir.Not, ir.Narrow, ir.Wrap, ir.If, ir.Switch:
		return true
	case ir.Div, ir.FloorDiv, ir.Mod:
		return s.Args[1].Type.Lo != nil && s.Args[1].Type.Lo.Sign() > 0
	case ir.Construct:
		return !s.Proved
	case ir.Access:
		return s.Proved || len(s.Args[0].Type.Constructors) == 1
	case ir.Call:
		return !s.Func.Recursive() && !s.Func.Body.Has(func(s *ir.Stmt) bool { return s.Op == ir.Call || !total(s) })
	}
	return false
}

// tested reports whether a quick step can run s, after a test of its own.
func (q *quickStep) tested(s *ir.Stmt) bool {
	indexed := func() bool {
		index := s.Args[1].Type
		return q.m.program.Tables[s.Args[0].Type] && index.Scalar() && (index.Kind != types.Number || index.Word())
	}
	switch s.Op {
	case ir.Global, ir.Share:
		return true
	case ir.Check:
		return checksWord(s) || testable(s.Types[0])
	case ir.Apply:
		return len(s.Args) == 2 && indexed()
	case ir.Update:
		return len(s.Args) == 3 && s.InPlace && indexed()
	}
	return false
}

// splitJoin moves the statements that only assemble the result of b into the branches before them.
func splitJoin(b *ir.Block) {
	at := len(b.Stmts) - 1
	for at >= 0 && slices.Contains([]ir.Op{ir.Const, ir.Record, ir.Field, ir.SetField}, b.Stmts[at].Op) {
		at--
	}
	if at < 0 || !b.Stmts[at].Branches() || len(b.Stmts)-at > maxJoined {
		return
	}
	s, rest := b.Stmts[at], &ir.Block{Stmts: b.Stmts[at+1:], Results: b.Results}
	for _, way := range s.Blocks {
		if last := way.Last(); last != nil && last.Op == ir.Fail {
			continue
		}
		names := ir.Renaming{}
		for i, dst := range s.Dsts {
			names[dst] = way.Results[i]
		}
		copied := names.Clone(rest)
		way.Stmts, way.Results = append(way.Stmts, copied.Stmts...), copied.Results
		splitJoin(way)
	}
	b.Stmts = b.Stmts[:at+1]
	b.End(s, b.Results)
}

// write adds the step to its writer, and returns the constants that it reads.
func (q *quickStep) write() []*ir.Func {
	w, m, core := q.w, q.m, q.m.core()
	w.quick = q
	w.plan = &plan{tables: m.program.Tables, uses: q.body.UseCounts(), nested: map[*ir.Stmt]bool{}}
	tests := []expr{not(core.dot("Quick"))}
	if m.logs() {
		tests = append(tests, binary(convert("len", core.dot("Log")), "==", convert("cap", core.dot("Log"))))
	}
	for _, input := range m.inputs {
		tests = append(tests, q.misfits(w.use(input), input.Type, input.Type)...)
	}
	q.giveUpIf(nil, tests...)
	q.body.Walk(func(s *ir.Stmt) {
		w.nested[s] = s.Op == ir.Const
		if s.Op == ir.Update {
			cell, old, t := w.newLocal("cell"), w.newLocal("old"), w.cellType(s.Dst().Type.Result)
			cell.declaration, old.declaration = w.add(jen.Var().Id(cell.name).Op("*").Add(t)), w.add(jen.Var().Id(old.name).Add(t))
			cell.read, q.undo[s] = true, [2]*local{cell, old}
		}
	})
	w.values[q.body.Params[0]] = core.dot("Words")
	w.block(q.body, sink{returns: true, types: []*types.Type{m.words}})
	w.finish()
	return q.constants
}

func (q *quickStep) givingUp(s *ir.Stmt) (body []jen.Code) {
	for _, update := range slices.Backward(q.written[s]) {
		cell, old := q.undo[update][0], q.undo[update][1]
		old.read = true
		body = append(body, jen.If(jen.Id(cell.name).Op("!=").Nil()).Block(jen.Op("*").Id(cell.name).Op("=").Id(old.name)))
	}
	return append(body, q.slow)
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
	case ir.Apply:
		t := s.Args[0].Type
		_, key := w.key(t, s.Args[1:])
		q.giveUpIf(s, not(call(w.rt("table", "Holds"), w.use(s.Args[0]), key)))
		cell := fromCell(call(w.rt("table", "Peek"), w.use(s.Args[0]), key), t.Result)
		if t.Result.Kind == types.Number {
			cell = w.represent(cell, storageOf(t.Result), storageOf(s.Dst().Type))
		}
		w.bind(s, cell)
	case ir.Update:
		t, cell, old := s.Dst().Type, q.undo[s][0].expr(), q.undo[s][1].expr()
		_, key := w.key(t, s.Args[1:2])
		cells := w.define("cells", w.use(s.Args[0]).method("Writable"), source.Pos{})
		cells.read = true
		index := w.define("index", key, source.Pos{})
		index.read = true
		q.giveUpIf(s, binary(convert("uint64", index.expr()), ">=", convert("uint64", convert("len", cells.expr()))))
		w.add(jen.Add(cell.code).Op("=").Op("&").Id(cells.name).Index(jen.Id(index.name)))
		w.add(jen.List(old.code, unary("*", cell).code).Op("=").List(unary("*", cell).code, toCell(w.into(s.Args[2], t.Result), t.Result).code))
		w.values[s.Dst()] = w.values[s.Args[0]]
	default:
		return false
	}
	return true
}

// commit ends a path on which the new state is v.
func (q *quickStep) commit(v *ir.Var) {
	w, core := q.w, q.m.core()
	var targets, values []jen.Code
	var store func(v *ir.Var, target expr, t *types.Type, path string)
	store = func(v *ir.Var, target expr, t *types.Type, path string) {
		field := func(i int, x *ir.Var) {
			store(x, target.dot(w.layout(t).fields[i]), t.Fields[i].Type, fmt.Sprint(path, ".", i))
		}
		switch {
		case q.origin(v) == path:
		case v.Is(ir.Record):
			for i, x := range v.Def.Args {
				field(i, x)
			}
		default:
			targets, values = append(targets, target.code), append(values, w.into(v, t).code)
		}
	}
	if store(v, core.dot("Words"), q.m.words, "state"); len(targets) > 0 {
		w.add(jen.List(targets...).Op("=").List(values...))
	}
	if q.m.logs() {
		entry := w.rt("machine", "Entry").Index(jen.Id(q.m.inputsType)).Values(field("Inputs", q.inputs.code), field("Count", jen.Lit(1)))
		w.add(jen.Add(core.dot("Log").code).Op("=").Append(core.dot("Log").code, entry))
	}
	w.add(jen.Add(core.dot("Steps").code).Op("++"))
	w.add(jen.Return(jen.Nil()))
}

// origin returns the place in the old state that v is sure to be the content of, or "".
func (q *quickStep) origin(v *ir.Var) string {
	switch {
	case v == q.body.Params[0]:
		return "state"
	case v.Is(ir.Update):
		return q.origin(v.Def.Args[0])
	case v.Is(ir.Field):
		if whole := q.origin(v.Def.Args[0]); whole != "" {
			return fmt.Sprint(whole, ".", v.Def.Index)
		}
	}
	return ""
}
