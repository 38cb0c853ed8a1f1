package prove

import (
	"math/big"
	"slices"

	"pvsgo/translate/typed"
)

// This file has the two common goals on which a solver spends its whole budget.

// isSubterm reports whether goal is a << b, where accessors of the datatype lead from b to a.
// That each accessor applies is a question of its own.
func isSubterm(context []typed.Premise, goal typed.Expr) bool {
	call, ok := goal.(*typed.Apply)
	if ref := callee(goal); !ok || ref == nil || ref.Decl.Name != "<<" || !ref.Decl.Generated || len(call.Args()) != 2 {
		return false
	}
	part, whole := valueOf(context, call.Args()[0]), valueOf(context, call.Args()[1])
	for ref := callee(part); ref != nil && ref.Decl.Kind == typed.Accessor; ref = callee(part) {
		if part = valueOf(context, part.(*typed.Apply).Arg); !typed.Compatible(part.Type(), whole.Type()) {
			break
		}
		if typed.EqualExpr(part, whole) {
			return true
		}
	}
	return false
}

// valueOf follows a variable to the value that a LET or a pattern gives it.
func valueOf(context []typed.Premise, e typed.Expr) typed.Expr {
	for _, p := range slices.Backward(context) {
		if local, ok := e.(*typed.Local); ok && p.Value != nil {
			if i := slices.Index(p.Vars, local.Var); i >= 0 && len(p.Vars) == 1 {
				e = p.Value
			} else if i >= 0 {
				e = typed.Component(p.Value, i)
			}
		}
	}
	return e
}

// withRemainders says that an integer over a numeral is whole by way of its remainder, which keeps reals out of the goal.
func (p *Prover) withRemainders(goal typed.Expr) typed.Expr {
	loader := p.spec.Loader
	isQuotient := func(e typed.Expr) bool {
		if ref := callee(e); ref == nil || !ref.Decl.Is("integers", "integer_pred") {
			return false
		}
		quotient, ok := e.(*typed.Apply).Arg.(*typed.Apply)
		if !ok || len(quotient.Args()) != 2 {
			return false
		}
		over := callee(quotient)
		divisor, ok := quotient.Args()[1].(*typed.Number)
		return ok && over != nil && over.Decl.Theory.Builtin && over.Decl.Name == "/" && divisor.Value.IsInt() && divisor.Value.Sign() > 0 &&
			typed.IsSubtype(quotient.Args()[0].Type(), typed.TypeOf(loader.Builtin("integers", "int"), nil))
	}
	if !typed.Contains(goal, isQuotient) {
		return goal
	}
	mod := loader.Builtin("integers", "pvsgo_mod")
	return (&typed.Subst{Replace: func(e typed.Expr) typed.Expr {
		if !isQuotient(e) || slices.ContainsFunc(typed.FreeVars(e), func(v *typed.Var) bool { return !slices.Contains(typed.FreeVars(goal), v) }) {
			return nil
		}
		quotient := e.(*typed.Apply).Arg.(*typed.Apply)
		zero := &typed.Number{At: quotient.At, Value: new(big.Rat), T: quotient.Args()[1].Type()}
		return p.Equal(typed.Call(&typed.Ref{At: quotient.At, Decl: mod}, quotient.Arg), zero)
	}}).Expr(goal)
}
