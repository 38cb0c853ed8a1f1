package lower

import (
	"math"
	"math/big"
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// stateNames are the names by which a state stands out among parameters of its type.
var stateNames = []string{"s", "st", "state"}

// IsStep reports whether use is a definition that takes a state, and maybe inputs, to a state.
func (l *Lowerer) IsStep(use typed.Use) bool {
	if use.Generic || use.Decl.Type == nil || !runnable(use.Decl) {
		return false
	}
	inst, _ := l.definition(referenceTo(use))
	return l.stateParam(inst) != ir.None
}

// stateParam chooses among the parameters of the result's type: one that is named
// like a state, else one that is alone in the last of several lists, else the first.
func (l *Lowerer) stateParam(inst *instance) int {
	best, bestRank := ir.None, 0
	for i, p := range inst.params {
		if !l.compatible(inst.fn.Result, p.Type) {
			continue
		}
		rank := 1
		if p.Type == inst.fn.Result {
			rank += 4
		}
		if slices.Contains(stateNames, p.Name) {
			rank += 8
		}
		if last := len(inst.lists) - 1; last > 0 && i == len(inst.params)-1 && len(inst.lists[last]) == 1 {
			rank++
		}
		if rank > bestRank {
			best, bestRank = i, rank
		}
	}
	return best
}

// Machine adds the entries that run the step function use. Others are the
// definitions among which to look for a likely first state. It follows Export.
func (l *Lowerer) Machine(use typed.Use, others []typed.Use) {
	inst, _ := l.definition(referenceTo(use))
	l.noteDocs(inst.ref.Type())
	params, at := slices.Concat(inst.lists...), l.stateParam(inst)
	state, inputs := params[at], slices.Delete(slices.Clone(params), at, at+1)
	m := &ir.Machine{Name: use.Decl.Name, Signature: l.signatureText(inst), State: ir.Guard{Check: ir.None, Extents: []*ir.Extent{l.extentOf(state.Type)}}}
	l.program.API.Machine = m

	// The first state is checked as an argument. Each later one is known to be a result.
	var known typed.Type
	if typed.IsClosed(state.Type) {
		m.State, known = l.guard(inst.fn, []*typed.Var{state}), resultType(inst)
	}
	step := &ir.Func{Name: "one_" + m.Name, Pos: inst.fn.Pos, Result: l.slot(state.Type)}
	b := l.begin(step, nil, append([]*typed.Var{state}, inputs...))
	var args []*ir.Var
	for _, p := range params {
		if args = append(args, b.values[p]); p == state {
			b.require(b.values[p], known, p.Type)
		} else {
			b.admit(b.values[p], p.Type)
			m.Inputs = append(m.Inputs, l.extentOf(p.Type))
		}
	}
	b.finish(b.call(inst.fn, args...))
	m.Step, m.Run, m.Start = l.addEntry(step), l.addEntry(l.repeated(step, m.Name)), l.likelyStart(step.Result, others)
}

// repeated returns the function that applies step a given number of times.
func (l *Lowerer) repeated(step *ir.Func, name string) *ir.Func {
	f := &ir.Func{Name: "repeat_" + name, Pos: step.Pos, Body: &ir.Block{}, Result: step.Result}
	b := l.builderFor(f)
	count := b.parameter("count", types.Range(new(big.Int), big.NewInt(math.MaxInt64)))
	f.Body.Params = append(f.Body.Params, ir.Like(step.Body.Params, nil)...)
	args := f.Body.Params[1:]
	b.finish(b.choose(f.Result, b.emit(ir.Equal, types.Boolean, count, b.small(0)), just(args[0]), func() *ir.Var {
		next := b.call(step, args...)
		return b.call(f, append([]*ir.Var{b.emit(ir.Sub, types.Int, count, b.small(1)), next}, args[1:]...)...)
	}))
	return f
}

// likelyStart adds an entry for the first of uses that makes a state out of scalars.
func (l *Lowerer) likelyStart(state *types.Type, uses []typed.Use) int {
	for _, use := range uses {
		ref := referenceTo(use)
		if state.Scalar() || use.Generic || use.Decl.Type == nil || !runnable(use.Decl) || l.slot(resultAfter(ref.Type(), use.Decl.Arity)) != state {
			continue
		}
		inst, _ := l.definition(ref)
		if l.effects[inst.fn] || l.Incomplete(inst.fn) || slices.ContainsFunc(inst.params, func(p *ir.Var) bool { return !p.Type.Scalar() }) {
			continue
		}
		f := &ir.Func{Name: "likely_start", Pos: inst.fn.Pos, Body: &ir.Block{}, Result: state}
		b := l.builderFor(f)
		var args []*ir.Var
		for _, p := range inst.params {
			switch {
			case p.Type.Kind != types.Number:
				args = append(args, b.block.Int(b.pos, p.Type, 0))
			case p.Type.Lo != nil:
				args = append(args, b.whole(p.Type.Lo))
			default:
				args = append(args, b.small(1))
			}
		}
		b.finish(b.call(inst.fn, args...))
		return l.addEntry(f)
	}
	return ir.None
}
