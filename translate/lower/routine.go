package lower

import (
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// Routine returns the function of params that computes body. Its result has the slot of
// the type result, or if that is nil, of the body. It is in the program once an entry reaches it.
func (l *Lowerer) Routine(name string, params []*typed.Var, body typed.Expr, result typed.Type) *ir.Func {
	f := &ir.Func{Name: name, Pos: body.Pos()}
	if result != nil {
		f.Result = l.slot(result)
	}
	b := l.begin(f, nil, params)
	b.startTesting()
	b.compute(body)
	return f
}

// Membership returns the function of params that tells whether those among tested are of their types.
// It also lists the ones whose types say more than their slots; if there are none, the function is nil.
func (l *Lowerer) Membership(params, tested []*typed.Var) (f *ir.Func, constrained []*typed.Var) {
	f = &ir.Func{Name: "admits", Pos: params[0].Pos, Result: types.Boolean}
	return l.begin(f, nil, params).testMembership(tested)
}

// WrittenMembership is Membership for values that are known to be of their Written types.
func (l *Lowerer) WrittenMembership(params []*typed.Var) *ir.Func {
	b := l.begin(&ir.Func{Name: "admits", Pos: params[0].Pos, Result: types.Boolean}, nil, nil)
	for _, v := range params {
		b.bind(v, b.parameter(v.Name, l.Written(v.Type)))
	}
	f, _ := b.testMembership(params)
	return f
}

func (b *builder) testMembership(tested []*typed.Var) (f *ir.Func, constrained []*typed.Var) {
	var tests []lazy
	for _, v := range tested {
		if x := b.values[v]; b.saysMore(v.Type, x.Type) {
			constrained, tests = append(constrained, v), append(tests, func() *ir.Var { return b.member(v.Type, x) })
		}
	}
	if constrained == nil {
		return nil, nil
	}
	b.finish(b.all(tests))
	return b.fn, constrained
}

// Written returns the run-time type that says all it can of t, at which values are read and shown.
func (l *Lowerer) Written(t typed.Type) *types.Type { return l.slotAs(t, exact) }

// Enter makes f an entry of the program.
func (l *Lowerer) Enter(f *ir.Func) { l.entry(f) }
