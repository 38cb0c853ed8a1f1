package sim

import (
	"math/big"
	"slices"
	"strings"

	"pvsgo/analysis/sim/kernel"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/lower"
	"pvsgo/translate/typed"
)

// routines are the parts of a machine in IR. Each but init takes the state first; step and admits also take the inputs.
type routines struct {
	init, step  *ir.Func
	admits      *ir.Func // may be nil
	until       *ir.Func // may be nil
	invariants  []*ir.Func
	columns     []*ir.Func
	shape       *ir.Func // the kernel's first entry
	state       *types.Type
	constraints string
}

func (m *machine) lower(l *lower.Lowerer) *routines {
	state := []*typed.Var{m.state}
	all := slices.Concat(state, m.inputs)
	r := &routines{
		init:  l.Routine("start", nil, m.init, m.state.Type),
		step:  l.Routine("advance", all, m.step, m.state.Type),
		shape: &ir.Func{Name: "shape", Pos: m.step.Pos(), Body: &ir.Block{}, Result: types.Boolean},
		state: l.Written(m.state.Type),
	}
	describe := func(name string, t typed.Type) {
		r.shape.Body.Params = append(r.shape.Body.Params, &ir.Var{Name: name, Type: l.Written(t)})
		r.shape.Written = append(r.shape.Written, l.Written(t))
	}
	r.shape.Body.Results = []*ir.Var{r.shape.Body.Int(r.shape.Pos, types.Boolean, 1)}
	for _, v := range m.inputs {
		describe(v.Name, v.Type)
	}
	for _, c := range m.columns {
		describe(c.Name, c.Value.Type())
		r.columns = append(r.columns, l.Routine("observe", state, c.Value, nil))
	}
	for _, e := range m.invariants {
		r.invariants = append(r.invariants, l.Routine("invariant", state, e, nil))
	}
	if m.until != nil {
		r.until = l.Routine("until", state, m.until, nil)
	}
	var constrained []*typed.Var
	var texts []string
	r.admits, constrained = l.Membership(all, m.inputs)
	for _, v := range constrained {
		texts = append(texts, v.Name+": "+v.Type.String())
	}
	r.constraints = strings.Join(texts, ", ")
	return r
}

func (r *routines) inputTypes() []*types.Type  { return r.shape.Written[:len(r.step.Body.Params)-1] }
func (r *routines) columnTypes() []*types.Type { return r.shape.Written[len(r.step.Body.Params)-1:] }

// reaches reports whether the machine may run a statement that satisfies test.
func (r *routines) reaches(test func(*ir.Stmt) bool) bool {
	roots := slices.Concat([]*ir.Func{r.init, r.step, r.admits, r.until}, r.invariants, r.columns)
	return slices.ContainsFunc(ir.Reachable(roots...), func(f *ir.Func) bool { return f.Body.Has(test) })
}

func isUnknown(s *ir.Stmt) bool {
	return s.Op == ir.Unknown || (s.Op == ir.Forall || s.Op == ir.Exists) && len(s.Args) == 1
}

func isEffect(s *ir.Stmt) bool { return s.Op == ir.Host && s.Effect }

// cellsOf returns how many cells the arrays in a value of type t have, or more than limit if that is too many or unknown.
func cellsOf(t *types.Type, limit int64) (cells int64) {
	switch lo, hi, ranged := t.Extent(); {
	case t.Notation == types.String:
	case ranged && hi-lo < limit:
		cells = max(hi-lo+1, 0) * max(cellsOf(t.Result, limit), 1)
	case t.Kind == types.Func:
		cells = limit + 1
	case t.Kind == types.Record:
		for _, f := range t.Fields {
			cells += cellsOf(f.Type, limit)
		}
	case t.Contains(func(part *types.Type) bool {
		_, _, ranged := part.Extent()
		return part.Kind == types.Func && !ranged && !isText(part)
	}):
		cells = limit + 1
	}
	return min(cells, limit+1)
}

func isText(t *types.Type) bool { return t.Result.Notation == types.Char }

// stepEntries returns the entries of a stepped run, in the order that the kernel expects.
func (r *routines) stepEntries() []*ir.Func {
	w := writer{pos: r.step.Pos}
	constant := func(name string, params []*ir.Var, truth int64) *ir.Func {
		f := &ir.Func{Name: name, Result: types.Boolean}
		return w.define(f, ir.Like(params, nil), func(w writer, _ []*ir.Var) *ir.Var { return w.Int(w.pos, types.Boolean, truth) })
	}
	params := append([]*ir.Var{{Name: "stopped", Type: types.Boolean}}, ir.Like(r.step.Body.Params, nil)...)
	guarded := w.define(&ir.Func{Name: "guarded", Result: r.step.Result}, params, func(w writer, params []*ir.Var) *ir.Var {
		return w.choose(params[0], func(writer) *ir.Var { return params[1] }, func(w writer) *ir.Var { return w.call(r.step, params[1:]...) })
	})
	admits, until := r.admits, r.until
	if admits == nil {
		admits = constant("admits", r.step.Body.Params, 1)
	}
	if until == nil {
		until = constant("until", r.step.Body.Params[:1], 0)
	}
	return slices.Concat([]*ir.Func{r.shape, r.init, guarded, admits, until}, r.invariants, r.columns)
}

var countType = types.Range(new(big.Int), big.NewInt(kernel.MaxSteps))
