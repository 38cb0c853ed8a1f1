// Package control finds which parts of a loop's state are control: a symbolic run
// keeps those concrete, and merges the paths that agree in them.
//
// It is a guess from how the parts are used. Any guess gives a right result, as
// any two states can be merged or kept apart; a good one gives a small result soon.
package control

import (
	"cmp"
	"slices"

	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// minDispatch is how many constants a value must be told apart from, for it to select what a step does.
const minDispatch = 3

// Run sets the Control of each general function of p that calls itself in tail position.
func Run(p *ir.Program) {
	funcs := p.Funcs()
	lambdas := map[*types.Type][]*ir.Block{}
	for _, f := range funcs {
		f.Body.Walk(func(s *ir.Stmt) {
			if f.General && s.Op == ir.Lambda {
				lambdas[s.Dst().Type] = append(lambdas[s.Dst().Type], s.Blocks[0])
			}
		})
	}
	for _, f := range funcs {
		if f.General && len(tailCalls(f, f.Body)) > 0 {
			f.Control = newTracer(lambdas).control(f)
		}
	}
}

func tailCalls(f *ir.Func, b *ir.Block) (calls []*ir.Stmt) {
	switch s := b.Tail(); {
	case s == nil:
	case s.Op == ir.Call && s.Func == f:
		return []*ir.Stmt{s}
	case s.Branches():
		for _, branch := range s.Blocks {
			calls = append(calls, tailCalls(f, branch)...)
		}
	}
	return calls
}

// guards returns the parts that choose whether b makes a tail call of f.
func (t *tracer) guards(f *ir.Func, b *ir.Block) (found set) {
	s := b.Tail()
	if s == nil || !s.Branches() || len(tailCalls(f, b)) == 0 {
		return found
	}
	for _, branch := range s.Blocks {
		if found = found.union(t.guards(f, branch)); len(tailCalls(f, branch)) == 0 {
			found = found.union(t.of(s.Args[0]).direct)
		}
	}
	return found
}

func (t *tracer) control(f *ir.Func) (control []sym.Component) {
	var state []*flow
	for i, param := range f.Body.Params {
		state = append(state, t.divide(param.Type, []int{i}))
	}
	var measured set
	if f.Measure != nil {
		quiet := newTracer(t.lambdas)
		measured = quiet.call(f.Measure.Body, state).direct
	}
	t.call(f.Body, state)
	guards := t.guards(f, f.Body)
	next := make([]*flow, len(t.parts))
	for _, call := range tailCalls(f, f.Body) {
		for i, p := range t.parts {
			v := t.of(call.Args[p.path[0]])
			for _, field := range p.path[1:] {
				v = v.field(field)
			}
			next[i] = either(next[i], v)
		}
	}

	add := func(role sym.Role, i int) {
		control = append(control, sym.Component{Role: role, Path: t.parts[i].path})
	}
	var counters set
	var targets flow // of the counters' next values
	for i, p := range t.parts {
		if len(p.fetchedCases) >= minDispatch && p.typ.Scalar() ||
			len(p.cases) >= minDispatch && (p.typ.Integer || p.typ.Kind == types.Enum && guards.has(i)) {
			add(sym.Counter, i)
			counters, targets = counters.with(i), *blend(&targets, next[i])
		}
	}
	inStep := len(control) == 0
	for i, p := range t.parts {
		switch {
		case counters.has(i):
		case guards.has(i) && (p.typ.Kind == types.Bool || p.typ.Kind == types.Enum):
			add(sym.Flag, i)
		case p.typ.Kind == types.Data && targets.direct.has(i), p.typ.Integer && targets.fetched.has(i):
			add(sym.Stack, i)
		}
		// Paths of different lengths would be at different places in the input that such a part selects.
		ticks := next[i].advanced && next[i].direct == set{}.with(i)
		if (ticks || measured.has(i)) && (p.indexes || counters.has(i) || p.typ.Kind != types.Number) {
			inStep, measured = true, measured.with(i)
		}
	}
	for i, p := range t.parts {
		if measured.has(i) && inStep {
			add(sym.Clock, i)
		} else if p.typ.Kind == types.Number && !p.indexes && !counters.has(i) {
			add(sym.Tally, i)
		}
	}
	slices.SortStableFunc(control, func(a, b sym.Component) int { return cmp.Compare(a.Role, b.Role) })
	return control
}
