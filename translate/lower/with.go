package lower

import (
	"slices"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// Needs makes it a fault to reach these parameters of the theory, which have no values. It comes before any entry.
func (l *Lowerer) Needs(parameters []*typed.Decl) {
	l.unset, l.missing = parameters, map[*ir.Func][]*typed.Decl{}
}

// Needed returns the parameters given to Needs that the entries may reach.
func (l *Lowerer) Needed() []*typed.Decl {
	funcs := ir.Reachable(l.program.Entries...)
	return slices.DeleteFunc(slices.Clone(l.unset), func(d *typed.Decl) bool {
		return !slices.ContainsFunc(funcs, func(f *ir.Func) bool { return slices.Contains(l.missing[f], d) })
	})
}

// Unset is the message for a parameter with no value.
func Unset(name string) string {
	return "the theory's parameter " + name + " has no value; give it one with --with " + name + "=VALUE"
}

// unsetParameter emits the fault for ref, if it is a parameter given to Needs.
func (b *builder) unsetParameter(ref *typed.Ref) *ir.Var {
	if !slices.Contains(b.unset, ref.Decl) {
		return nil
	}
	b.missing[b.fn] = append(b.missing[b.fn], ref.Decl)
	return b.failAs(fault.NotGround, b.slot(ref.Type()), Unset(ref.Decl.Name))
}

// Test returns a function that tells whether the closed e is a member of t, or if t
// is nil, whether e holds. It returns nil if that has an effect or cannot be lowered.
func (l *Lowerer) Test(e typed.Expr, t typed.Type) *ir.Func {
	b := l.builderFor(&ir.Func{Name: "test", Pos: e.Pos(), Body: &ir.Block{}, Result: types.Boolean})
	x := b.expr(e, nil)
	if t != nil {
		x = b.member(t, x)
	}
	if b.finish(x); l.effects[b.fn] || l.Incomplete(b.fn) {
		return nil
	}
	return b.fn
}
