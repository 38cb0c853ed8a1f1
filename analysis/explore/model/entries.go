package model

import (
	"fmt"

	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/parser/source"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/lower"
	"pvsgo/translate/passes"
	"pvsgo/translate/typed"
)

// entries lowers the entries that package plan lists.
func (t *texts) entries(l *lower.Lowerer, symbolic bool) (entries []*ir.Func, stateIsConstrained bool) {
	state, both := []*typed.Var{t.state}, []*typed.Var{t.action, t.state}
	entries = make([]*ir.Func, plan.EntryProperties)

	shape := &ir.Func{Name: "shape", Pos: t.post.Pos(), Body: &ir.Block{}, Result: types.Boolean}
	for _, v := range both {
		shape.Body.Params = append(shape.Body.Params, &ir.Var{Name: v.Name, Type: l.Written(v.Type)})
		shape.Written = append(shape.Written, l.Written(v.Type))
	}
	shape.Body.Results = []*ir.Var{shape.Body.Int(shape.Pos, types.Boolean, 1)}
	entries[plan.EntryShape] = shape

	if t.initIsPredicate {
		entries[plan.EntryInit] = l.Routine("start", state, t.init, nil)
	} else {
		entries[plan.EntryInit] = l.Routine("start", nil, t.init, t.state.Type)
	}
	entries[plan.EntryPre] = l.Routine("enabled", both, t.pre, nil)
	entries[plan.EntryPost] = l.Routine("advance", both, t.post, t.state.Type)
	if t.messages != nil {
		entries[plan.EntryMessages] = l.Routine("chart", both, t.messages, nil)
	} else {
		entries[plan.EntryMessages] = l.Routine("chart", both, t.truth, nil)
	}
	membership := func(vars ...*typed.Var) (*ir.Func, bool) {
		if f, _ := l.Membership(vars, vars); f != nil {
			return f, true
		}
		return l.Routine("admits", vars, t.truth, nil), false
	}
	entries[plan.EntryIsState], stateIsConstrained = membership(t.state)
	entries[plan.EntryIsAction], _ = membership(t.action)
	for _, e := range t.properties {
		entries = append(entries, l.Routine("property", state, e, nil))
	}
	if symbolic {
		giveConstants(shape, entries)
	}
	return entries, stateIsConstrained
}

// giveConstants makes f give a record of the uninterpreted constants that the entries name.
func giveConstants(f *ir.Func, entries []*ir.Func) {
	record, seen := &types.Type{Kind: types.Record}, map[*ir.Symbol]bool{}
	body := &ir.Block{Params: f.Body.Params}
	constants := []*ir.Var{body.Int(f.Pos, types.Boolean, 1)} // a record needs a field
	for _, g := range ir.Reachable(entries...) {
		g.Body.Walk(func(s *ir.Stmt) {
			if s.Op == ir.Unknown && !g.Library && !seen[s.Symbol] {
				seen[s.Symbol] = true
				constants = append(constants, body.Append(&ir.Stmt{Op: ir.Unknown, Symbol: s.Symbol, Pos: s.Pos}, s.Dst().Type))
			}
		})
	}
	for i, c := range constants {
		record.Fields = append(record.Fields, types.Field{Name: fmt.Sprint("c", i), Type: c.Type})
	}
	body.Results = []*ir.Var{body.Emit(f.Pos, ir.Record, record, constants...)}
	f.Body, f.Result = body, record
}

func (m *Model) compile(o passes.Options, symbolic bool) (*ir.Program, error) {
	return m.texts.spec.Build(o, symbolic, func(l *lower.Lowerer) {
		entries, _ := m.texts.entries(l, symbolic)
		for _, f := range entries {
			l.Enter(f)
		}
		for i, formula := range m.texts.assumed {
			l.Assume(m.request.Assume[i], formula)
		}
	})
}

// Native returns the entries for the emitter. They are ground if the model is concrete, and its functions are all arrays.
func (m *Model) Native() (*ir.Program, error) {
	o := passes.Options{Native: true, Mode: passes.Ground}
	if m.Plan.Symbolic || !hasOnlyArrays(m.State) {
		o.Mode = passes.General
	}
	return m.compile(o, m.Plan.Symbolic)
}

func hasOnlyArrays(t *types.Type) bool {
	return !t.Contains(func(part *types.Type) bool {
		_, _, ranged := part.Extent()
		return part.Kind == types.Func && !ranged
	})
}

// refuseEffects fails if a run of the model could be told from the memory of one.
func refuseEffects(entries []*ir.Func) error {
	acts := func(s *ir.Stmt) bool { return s.Op == ir.Host && s.Effect }
	if pos, found := ir.FirstUse(entries, acts); found {
		return source.Errorf(pos, "this has an effect, which no part of a model may have: a search runs each part any number of times")
	}
	return nil
}
