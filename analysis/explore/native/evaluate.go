package native

import (
	"maps"
	"slices"

	"pvsgo/analysis/explore/kernel/fast"
	"pvsgo/runtime/sample"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// An evaluator runs IR on data that are partly known, and leaves as a flow what depends on the state.
type evaluator struct {
	flow
	*shared
	unrolling
	maxSize, stepsLeft int

	// guessing lets an unknown through. The result is then good only for telling that a precondition is false.
	guessing  bool
	loop      *junction // gets the next round of the innermost loop
	recursion map[*ir.Func]round
	effect    []uint64 // of the successor, if it has only constants written to it
}

// shared is what the evaluators of one model keep for each other.
type shared struct {
	globals        map[*ir.Func]datum
	free           map[*ir.Block][]*ir.Var
	recursiveTypes map[*types.Type]bool
	constants      constantCells
	keys           map[*types.Type][][]datum
}

// An unrolling says how many rounds of a loop or a recursion get code. A run that needs more bails.
type unrolling struct {
	descents int // rounds that go on to another value of the heap, such as the rest of a list
	rounds   int // rounds that the state may or may not ask for
}

// A round is one of a loop, or one level of a recursion.
type round struct {
	args             []datum
	at               *block
	descents, rounds int
	depth            int
}

// A frame gives the variables of a function their values.
type frame map[*ir.Var]datum

// overBudget is the panic that ends an evaluation which takes too long or makes too much code.
type overBudget struct{}

func (e *evaluator) spend() {
	if e.stepsLeft--; e.stepsLeft < 0 || e.size > e.maxSize {
		panic(overBudget{})
	}
}

// undecided is the result of computing with an unknown.
func (e *evaluator) undecided() datum {
	if e.guessing {
		return unknown{}
	}
	return e.bail()
}

// next returns the round after r, and bails if that is one too many.
func (e *evaluator) next(r round, args []datum) round {
	descends := false
	for i, old := range r.args {
		_, isHandle := args[i].(*handle)
		descends = descends || isHandle && args[i] != old
	}
	if descends {
		r.descents++
	}
	if r.at != nil && r.at != e.at {
		r.rounds++
	}
	if r.descents > e.descents || r.rounds > e.rounds {
		e.bail()
	}
	return round{args, e.at, r.descents, r.rounds, r.depth + 1}
}

func (e *evaluator) call(f *ir.Func, args ...datum) datum {
	const maxDepth = 2000
	outer := e.recursion[f]
	if e.recursion[f] = e.next(outer, args); outer.depth > maxDepth {
		e.bail()
	}
	result := e.run(f.Body, frame{}, args)[0]
	e.recursion[f] = outer
	return result
}

// run returns the results of b, which mean nothing if control does not reach its end.
func (e *evaluator) run(b *ir.Block, vars frame, args []datum) []datum {
	for i, param := range b.Params {
		vars[param] = args[i]
	}
	for _, s := range b.Stmts {
		if e.at.dead {
			break
		}
		e.spend()
		e.statement(s, vars)
	}
	if e.at.dead {
		return unknowns(max(1, len(b.Results)))
	}
	return vars.of(b.Results)
}

func unknowns(count int) []datum { return slices.Repeat([]datum{unknown{}}, count) }

func (vars frame) of(vs []*ir.Var) []datum {
	return sample.Each(vs, func(v *ir.Var) datum { return vars[v] })
}

func (e *evaluator) statement(s *ir.Stmt, vars frame) {
	var results []datum
	switch args := vars.of(s.Args); s.Op {
	case ir.Share:
	case ir.If, ir.Switch:
		results = e.fork(s, vars, e.force(args[0]))
	case ir.Loop:
		results = e.unroll(s, vars, args)
	case ir.Continue:
		e.arrive(e.loop, args...)
	case ir.Call:
		results = []datum{e.call(s.Func, args...)}
	case ir.Global:
		results = []datum{e.global(s.Func)}
	case ir.Lambda:
		results = []datum{e.closure(s, vars, args)}
	case ir.Fail, ir.Host:
		e.bail()
	default:
		results = []datum{e.compute(s, args)}
	}
	if !e.at.dead {
		for i, dst := range s.Dsts {
			vars[dst] = results[i]
		}
	}
}

func (e *evaluator) fork(s *ir.Stmt, vars frame, subject datum) []datum {
	if subject == (unknown{}) {
		return e.agreed(s, vars)
	}
	tag, cases := e.tag(subject, s.Args[0].Type), s.Cases
	var j junction
	var from func(i int)
	from = func(i int) {
		take := func() { e.arrive(&j, e.run(s.Blocks[i], vars, nil)...) }
		switch {
		case i == len(s.Blocks)-1:
			take()
		case s.Op == ir.If:
			e.branch(tag, take, func() { from(1) })
		default:
			e.branch(e.among(tag, cases[i]), take, func() { from(i + 1) })
		}
	}
	start := e.at
	from(0)
	if both := conjunction(start, j); both != nil && s.Dst().Type.Kind == types.Bool {
		start.test, start.next, start.other, e.at = nil, nil, nil, start
		return []datum{both}
	}
	return e.meet(j, len(s.Dsts))
}

// among returns whether tag is one of these.
func (e *evaluator) among(tag *scalar, tags []int) *scalar {
	found := truth(false)
	for _, t := range tags {
		if is := e.same(tag, constant(int64(t))); found.hi == 0 {
			found = is
		} else {
			found = e.bitwise(ir.BitOr, found, is).narrowed(max(found.lo, is.lo), 1)
		}
	}
	return found
}

// agreed runs every block of a fork on an unknown. A scalar result is had where they all give the same.
func (e *evaluator) agreed(s *ir.Stmt, vars frame) []datum {
	if !e.guessing || s.Continues() {
		return []datum{e.bail()}
	}
	results := slices.Clone(e.run(s.Blocks[0], vars, nil))
	for _, b := range s.Blocks[1:] {
		others := e.run(b, vars, nil)
		if e.at.dead {
			break
		}
		for i, other := range others {
			x, isScalar := results[i].(*scalar)
			y, alsoScalar := other.(*scalar)
			if results[i] = (unknown{}); isScalar && alsoScalar && x.lo <= y.hi && y.lo <= x.hi && s.Dsts[i].Type.Kind == types.Bool {
				e.require(e.same(x, y))
				results[i] = x.narrowed(y.lo, y.hi)
			}
		}
	}
	return results
}

func (e *evaluator) unroll(s *ir.Stmt, vars frame, args []datum) []datum {
	outer := e.loop
	var exit junction
	for r := e.next(round{}, args); !e.at.dead; {
		var again junction
		e.loop = &again
		e.arrive(&exit, e.run(s.Blocks[0], vars, r.args)...)
		r = e.next(r, e.meet(again, len(args)))
	}
	e.loop = outer
	return e.meet(exit, len(s.Dsts))
}

// global keeps the value of a constant that needs no code.
func (e *evaluator) global(f *ir.Func) datum {
	d, ok := e.globals[f]
	if size := e.size; !ok {
		if d = e.call(f); e.size == size && !e.at.dead && !e.guessing {
			e.globals[f] = d
		}
	}
	return d
}

func (e *evaluator) closure(s *ir.Stmt, vars frame, args []datum) datum {
	c, body := &closure{lambda: s, captured: frame{}}, s.Blocks[0]
	if _, ok := e.free[body]; !ok {
		e.free[body] = body.Free()
	}
	for _, v := range e.free[body] {
		c.captured[v] = vars[v]
	}
	if len(args) > 0 {
		lo, isScalar := e.force(args[0]).(*scalar)
		hi, alsoScalar := e.force(args[1]).(*scalar)
		if !isScalar || !alsoScalar {
			return e.undecided()
		}
		c.lo, c.hi = lo, hi
	}
	return c
}

// apply returns f at the arguments, as a value of type t.
func (e *evaluator) apply(f datum, args []datum, t *types.Type) datum {
	c, isClosure := f.(*closure)
	if isClosure && c.lo == nil {
		return e.run(c.lambda.Blocks[0], maps.Clone(c.captured), args)[0]
	}
	if k, ok := f.(keyed); ok {
		f, args = k.cells, []datum{e.position(args, k.cells.t.Params)}
	}
	index, ok := e.force(args[0]).(*scalar)
	if !ok || len(args) > 1 {
		return e.undecided()
	}
	switch f := f.(type) {
	case *closure:
		e.require(e.lessEq(f.lo, index))
		e.require(e.lessEq(index, f.hi))
		return e.run(f.lambda.Blocks[0], maps.Clone(f.captured), []datum{index.narrowed(f.lo.lo, f.hi.hi)})[0]
	case *aggregate:
		if index = e.indexOf(f, index); e.at.dead {
			return unknown{}
		}
		return e.cases(index, func(i int64) datum { return f.parts[i-f.tag.lo] })
	case *handle:
		return fromWord(e.peek(f, e.offsetIn(f, index)), t)
	}
	return e.undecided()
}

// update returns f with cell at the arguments.
func (e *evaluator) update(f datum, args []datum, cell datum) datum {
	f = e.tabulate(f)
	if k, ok := f.(keyed); ok {
		return keyed{e.update(k.cells, []datum{e.position(args, k.cells.t.Params)}, cell).(*aggregate)}
	}
	index, ok := e.force(args[0]).(*scalar)
	if !ok || len(args) > 1 {
		return e.undecided()
	}
	switch f := f.(type) {
	case *aggregate:
		index = e.indexOf(f, index)
		for i := index.lo; i <= index.hi && !e.at.dead; i++ {
			at := int(i - f.tag.lo)
			f = f.with(at, e.choose(e.same(index, constant(i)), func() datum { return cell }, func() datum { return f.parts[at] }))
		}
		return f
	case *handle:
		return anyHandle(e.named(e.formula(0, fast.MaxNumber, "w.With(%s, %s, %s)", f.at, e.offsetIn(f, index), e.toWord(cell))))
	}
	return e.undecided()
}

// indexOf bails unless the array has this index.
func (e *evaluator) indexOf(array *aggregate, index *scalar) *scalar {
	return e.limit(index, array.tag.lo, array.tag.lo+int64(len(array.parts))-1)
}

// offsetIn returns where the cell of an array in the heap has an index, and bails if it lacks that.
func (e *evaluator) offsetIn(array *handle, index *scalar) *scalar {
	offset := e.named(e.formula(-1, fast.MaxNumber, "w.Offset(%s, %s)", array.at, index))
	return e.limit(offset, 0, fast.MaxNumber)
}
