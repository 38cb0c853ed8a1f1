package design

// The library's loop states its termination as the type of its body. This file makes that a question of its own.

import (
	"slices"

	"pvsgo/translate/typed"
)

// withLoopSizesApart splits the obligation of each loop's body into the invariant and the fall in size.
func (x *execution) withLoopSizesApart(obligations []typed.Obligation) (split []typed.Obligation) {
	for _, o := range obligations {
		if o.Kind == typed.SubtypeTCC && x.definitionOf(o.Decl).isLoopBody(o.Subject) {
			if both := operands(o.Goal, "AND"); both != nil && lowersSize(both[1]) {
				invariant := o
				invariant.Goal = both[0]
				split = append(split, invariant)
				o.Context, o.Goal = append(slices.Clip(o.Context), typed.Premise{Cond: both[0]}), both[1]
			}
			if lowersSize(o.Goal) {
				o.Kind = typed.TerminationTCC
			}
		}
		split = append(split, o)
	}
	return split
}

// isLoopBody reports whether e is the body of the library's loop, or gives the result of that body.
func (def *definition) isLoopBody(e typed.Expr) bool {
	p, linked := def.ports[e]
	if !linked || p.index < 0 {
		return false
	}
	ref, ok := p.call.Fun.(*typed.Ref)
	if !ok || ref.Decl.Theory.Name != "design" {
		return false
	}
	names := parameterNames(ref.Decl)
	return p.index < len(names) && names[p.index] == "body"
}

// lowersSize reports whether a goal compares the results of two applications, as size(t) < size(s) does.
func lowersSize(goal typed.Expr) bool {
	if all, ok := goal.(*typed.Quant); ok && !all.Exists {
		return lowersSize(all.Body)
	}
	sides := operands(goal, "<")
	if sides == nil {
		return false
	}
	after, ok := sides[0].(*typed.Apply)
	before, both := sides[1].(*typed.Apply)
	return ok && both && typed.EqualExpr(after.Fun, before.Fun)
}

// operands returns those of e if it applies this binary operator of the prelude, and else nil.
func operands(e typed.Expr, operator string) []typed.Expr {
	if call, ok := e.(*typed.Apply); ok && len(call.Args()) == 2 {
		if ref, ok := call.Fun.(*typed.Ref); ok && ref.Decl.Theory.Builtin && ref.Decl.Name == operator {
			return call.Args()
		}
	}
	return nil
}
