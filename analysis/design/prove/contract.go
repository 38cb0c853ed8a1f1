package prove

import (
	"cmp"
	"slices"

	"pvsgo/analysis/test"
	"pvsgo/translate/typed"
)

// maxFacts bounds the contracts, and the definitions, that one question states.
const maxFacts = 40

// contract returns what the declared type of a call's result says beyond the prelude's plain types, or nil.
func (p *Prover) contract(call *typed.Apply, ref *typed.Ref) typed.Expr {
	if d := ref.Decl; d.Kind != typed.Recursive && (d.Kind != typed.Const || d.Theory.Builtin && d.Theory.Name != "design") {
		return nil
	}
	declared := call.Type()
	plain := typed.Widen(declared, func(t typed.Type) bool { return !typed.IsClosed(t) })
	for sub, ok := plain.(*typed.Subtype); ok; sub, ok = plain.(*typed.Subtype) {
		if alias := sub.Written(); alias != nil && alias.Decl.Theory.Builtin && len(alias.Args) == 0 {
			break
		}
		plain = sub.Super
	}
	return p.spec.Loader.Constraint(call, plain, declared)
}

// withContracts adds the contract of each call that the claim makes. It says what a FORALL
// there means for the witnesses, and keeps the FORALL itself only if whole is set, as no example can meet it.
// An example loses nothing by that, since it computes each call or draws a result of the right type.
func (p *Prover) withContracts(c claim, whole bool) claim {
	limit := len(c.premises) + maxFacts
	for _, e := range c.expressions() {
		facts := p.facts(e, func(call *typed.Apply, ref *typed.Ref) typed.Expr {
			return p.instances(p.contract(call, ref), c.witnesses, whole)
		})
		for _, fact := range facts {
			if len(c.premises) < limit {
				c = c.assuming(fact)
			}
		}
	}
	return c
}

// instances returns a fact with the witnesses put for the variable of each FORALL among its conjuncts.
func (p *Prover) instances(fact typed.Expr, witnesses []*typed.Var, whole bool) (all typed.Expr) {
	switch e := fact.(type) {
	case *typed.Apply:
		if ref, ok := e.Fun.(*typed.Ref); ok && (ref.Decl.Is("booleans", "AND") || ref.Decl.Is("booleans", "&")) && len(e.Args()) == 2 {
			return p.both(p.instances(e.Args()[0], witnesses, whole), p.instances(e.Args()[1], witnesses, whole))
		}
	case *typed.Quant:
		if e.Exists {
			break
		}
		for _, w := range witnesses {
			if len(e.Vars) == 1 && typed.IsSubtype(w.Type, e.Vars[0].Type) {
				all = p.both(all, new(typed.Subst).Set(e.Vars[0], w.At(w.Pos)).Expr(e.Body))
			}
		}
		if whole {
			return p.both(all, fact)
		}
		return all
	}
	return fact
}

// both joins two formulas, either of which may be nil.
func (p *Prover) both(a, b typed.Expr) typed.Expr {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	return p.Logic("AND", a, b)
}

// unfolded returns the body of the definition that call applies, with the arguments put in.
func unfolded(call *typed.Apply, ref *typed.Ref) typed.Expr {
	body := typed.Bind(ref.Decl.Params, ref.Actuals).Expr(ref.Decl.Body())
	_, args := typed.Spine(call)
	for _, arg := range args {
		if lambda, ok := body.(*typed.Lambda); ok {
			body = new(typed.Subst).SetAll(lambda.Params, arg).Expr(lambda.Body)
		} else {
			body = typed.Call(body, arg)
		}
	}
	return body
}

// withDefinitions adds the defining equation of each call of a recursion in the claim, in the types
// of its variables, and in the plain definitions that it calls. It returns those recursions.
func (p *Prover) withDefinitions(c claim) (claim, map[*typed.Decl]bool) {
	folded, budget, nested := map[*typed.Decl]bool{}, maxFacts, false
	var equation func(call *typed.Apply, ref *typed.Ref) typed.Expr
	equation = func(call *typed.Apply, ref *typed.Ref) (fact typed.Expr) {
		d := ref.Decl
		if budget == 0 || d.Body() == nil || d.Theory.Builtin && d.Kind != typed.Recursive && d.Theory.Name != "design" {
			return nil
		}
		switch budget--; d.Kind {
		case typed.Recursive:
			if folded[d] = true; !d.Theory.Builtin && isDependent(call) {
				return nil // its contract stands for it
			}
			body := unfolded(call, ref)
			fact = p.Equal(call, body)
			if d.Theory.Builtin && d.Name == "length" && !nested { // a test such as length(s) >= 2 speaks of cdr(s) too
				nested = true
				for _, f := range p.facts(body, equation) {
					fact = p.both(fact, f)
				}
				nested = false
			}
		case typed.Const:
			body := unfolded(call, ref)
			for _, f := range slices.Concat(p.facts(body, p.contract), p.facts(body, equation)) {
				fact = p.both(fact, f)
			}
		}
		return fact
	}
	stated := c.expressions()
	slices.Reverse(stated) // the goal has first call on the budget
	for _, premise := range c.premises {
		for _, v := range premise.Vars {
			if sub, ok := v.Type.(*typed.Subtype); ok && premise.Value == nil {
				if pred, ok := sub.Pred.(*typed.Lambda); ok {
					stated = append(stated, new(typed.Subst).SetAll(pred.Params, v.At(v.Pos)).Expr(pred.Body))
				}
			}
		}
	}
	for _, e := range stated {
		for _, fact := range p.facts(e, equation) {
			c = c.assuming(fact)
		}
	}
	return c, folded
}

// isDependent reports whether the type of a call's result depends on its last arguments.
func isDependent(call *typed.Apply) bool { return typed.Base(call.Fun.Type()).(*typed.Func).Var != nil }

func isUnrefined(d *typed.Decl) bool {
	return d.Kind == typed.Const && d.Body() == nil && !d.Theory.Builtin && !d.Generated
}

// withFreeResults makes the result of each call of an unrefined component a variable of its declared type,
// with equal results for equal arguments. An example then says what the component returns, and needs no
// whole function that meets its contract. The components in whole stay functions, as do those that anything else mentions.
func (p *Prover) withFreeResults(c claim, whole ...*typed.Decl) (open claim, ok bool) {
	chosen := func(e typed.Expr) bool {
		ref := callee(e)
		return ref != nil && isUnrefined(ref.Decl) && !slices.Contains(whole, ref.Decl)
	}
	if !slices.ContainsFunc(c.expressions(), func(e typed.Expr) bool { return typed.Contains(e, chosen) }) {
		return c, false
	}
	var calls []typed.Expr
	var results []*typed.Var
	open = c.lift(chosen, func(call typed.Expr) (*typed.Var, []typed.Expr) {
		if i := slices.IndexFunc(calls, func(other typed.Expr) bool { return typed.EqualExpr(other, call) }); i >= 0 {
			return results[i], nil
		}
		result := &typed.Var{Name: typed.ExprString(call), Pos: call.Pos(), Type: call.Type()}
		var conditions []typed.Expr
		for i, other := range calls {
			if a, b := callee(call), callee(other); a.Decl == b.Decl && typed.EqualActuals(a.Actuals, b.Actuals) {
				_, args := typed.Spine(call)
				_, otherArgs := typed.Spine(other)
				same := p.Equal(result.At(call.Pos()), results[i].At(call.Pos()))
				for k := range min(len(args), len(otherArgs)) {
					same = p.Logic("IMPLIES", p.Equal(args[k], otherArgs[k]), same)
				}
				conditions = append(conditions, same)
			}
		}
		calls, results = append(calls, call), append(results, result)
		return result, conditions
	})
	var seen []typed.Use
	for _, e := range open.expressions() {
		seen = test.Reach(seen, e)
	}
	for _, premise := range open.premises {
		for _, v := range premise.Vars {
			seen = test.Reach(seen, &typed.NoCase{T: v.Type})
		}
	}
	for _, axiom := range p.spec.Axioms() {
		seen = test.Reach(seen, axiom.Decl.Body())
	}
	for _, call := range calls {
		if d := callee(call).Decl; slices.ContainsFunc(seen, func(u typed.Use) bool { return u.Decl == d }) {
			return p.withFreeResults(c, append(whole, d)...)
		}
	}
	return open, len(calls) > 0
}
