package prove

import (
	"slices"

	"pvsgo/translate/typed"
)

// A claim is that a goal holds under premises.
type claim struct {
	premises []typed.Premise
	goal     typed.Expr
	// witnesses are the variables of the FORALLs that have been taken off the goal.
	witnesses []*typed.Var
}

// IsHole reports whether e is an open port.
func IsHole(e typed.Expr) bool {
	ref, ok := e.(*typed.Ref)
	return ok && ref.Decl.Name == "hole" && ref.Decl.Theory.Name == "design"
}

// Unconditional returns the variables of a context, without its conditions.
func Unconditional(context []typed.Premise) []typed.Premise {
	return slices.DeleteFunc(slices.Clone(context), func(p typed.Premise) bool { return p.Cond != nil })
}

// newClaim leaves out the LETs that nothing uses, and makes each open port a variable.
func newClaim(context []typed.Premise, goal typed.Expr) claim {
	var witnesses []*typed.Var
	for all, ok := goal.(*typed.Quant); ok && !all.Exists; all, ok = goal.(*typed.Quant) {
		context, goal = append(slices.Clip(context), typed.Premise{Vars: all.Vars}), all.Body
		witnesses = append(witnesses, all.Vars...)
	}
	used := map[*typed.Var]bool{}
	use := func(a typed.Actual) {
		if a != (typed.Actual{}) {
			vars, _ := typed.Free(a)
			for _, v := range vars {
				used[v] = true
			}
		}
	}
	use(typed.Actual{Expr: goal})
	var kept []typed.Premise
	for _, p := range slices.Backward(context) {
		if p.Value != nil && !slices.ContainsFunc(p.Vars, func(v *typed.Var) bool { return used[v] }) {
			continue
		}
		use(typed.Actual{Expr: p.Value})
		use(typed.Actual{Expr: p.Cond})
		for _, v := range p.Vars {
			if p.Value == nil || !v.Inferred {
				use(typed.Actual{Type: v.Type})
			}
		}
		kept = append(kept, p)
	}
	slices.Reverse(kept)
	return claim{kept, goal, witnesses}.lift(IsHole, func(hole typed.Expr) (*typed.Var, []typed.Expr) {
		return &typed.Var{Name: "hole", Pos: hole.Pos(), Type: hole.Type()}, nil
	})
}

// withoutIdleVariables leaves out the variables that bear on nothing, whose values may be slow to make up.
// What is proved without them holds with them.
func (c claim) withoutIdleVariables() claim {
	var used []*typed.Var
	for _, e := range c.expressions() {
		used = append(used, typed.FreeVars(e)...)
	}
	for _, p := range c.premises {
		for _, v := range p.Vars {
			if vars, _ := typed.Free(typed.Actual{Type: v.Type}); len(vars) > 0 {
				used = append(append(used, v), vars...)
			}
		}
	}
	c.premises = slices.Clone(c.premises)
	for i, p := range c.premises {
		if p.Value == nil {
			c.premises[i].Vars = slices.DeleteFunc(slices.Clone(p.Vars), func(v *typed.Var) bool { return !slices.Contains(used, v) })
		}
	}
	return c
}

// lift puts a variable in the place of each chosen expression that is under no binder of its own variables,
// innermost first. Each variable is declared, with the conditions that come with it, before the premise that needs it.
func (c claim) lift(chosen func(typed.Expr) bool, declare func(typed.Expr) (*typed.Var, []typed.Expr)) claim {
	lifted := claim{witnesses: c.witnesses}
	scope := map[*typed.Var]bool{}
	var rewrite func(e typed.Expr) typed.Expr
	rewrite = func(e typed.Expr) typed.Expr {
		if !typed.Contains(e, chosen) {
			return e
		}
		return (&typed.Subst{Replace: func(part typed.Expr) typed.Expr {
			if !chosen(part) || slices.ContainsFunc(typed.FreeVars(part), func(v *typed.Var) bool { return !scope[v] }) {
				return nil
			}
			if call, ok := part.(*typed.Apply); ok {
				part = &typed.Apply{At: call.At, Fun: call.Fun, Arg: rewrite(call.Arg)}
			}
			v, conditions := declare(part)
			if !scope[v] {
				scope[v] = true
				lifted.premises = append(lifted.premises, typed.Premise{Vars: []*typed.Var{v}})
			}
			for _, cond := range conditions {
				lifted.premises = append(lifted.premises, typed.Premise{Cond: cond})
			}
			return v.At(part.Pos())
		}}).Expr(e)
	}
	for _, p := range c.premises {
		p.Value, p.Cond = rewrite(p.Value), rewrite(p.Cond)
		lifted.premises = append(lifted.premises, p)
		for _, v := range p.Vars {
			scope[v] = true
		}
	}
	lifted.goal = rewrite(c.goal)
	return lifted
}

// expressions lists the goal, and the values and conditions of the premises.
func (c claim) expressions() []typed.Expr {
	var list []typed.Expr
	for _, p := range c.premises {
		list = append(list, p.Value, p.Cond)
	}
	return slices.DeleteFunc(append(list, c.goal), func(e typed.Expr) bool { return e == nil })
}

// assuming returns c with one more condition, unless that is nil or already there.
func (c claim) assuming(cond typed.Expr) claim {
	if cond != nil && !slices.ContainsFunc(c.premises, func(p typed.Premise) bool { return typed.EqualExpr(p.Cond, cond) }) {
		c.premises = append(slices.Clip(c.premises), typed.Premise{Cond: cond})
	}
	return c
}

// callee returns the declaration that e applies in full, to a result that is no function, or nil.
func callee(e typed.Expr) *typed.Ref {
	head, args := typed.Spine(e)
	ref, ok := head.(*typed.Ref)
	if !ok || len(args) == 0 || len(args) < ref.Decl.Arity {
		return nil
	}
	if _, partial := typed.Base(e.Type()).(*typed.Func); partial && len(args) != ref.Decl.Arity {
		return nil
	}
	return ref
}

// facts returns what fact says of each call in e, under the conditions and binders that lead to that call.
func (p *Prover) facts(e typed.Expr, fact func(call *typed.Apply, ref *typed.Ref) typed.Expr) (found []typed.Expr) {
	within := func(part typed.Expr, wrap func(typed.Expr) typed.Expr) {
		for _, f := range p.facts(part, fact) {
			found = append(found, wrap(f))
		}
	}
	plain := func(part typed.Expr) { found = append(found, p.facts(part, fact)...) }
	given := func(cond, part typed.Expr) {
		within(part, func(f typed.Expr) typed.Expr { return p.Logic("IMPLIES", cond, f) })
	}
	switch e := e.(type) {
	case *typed.Lambda: // its calls may never be made
	case *typed.Cases:
		plain(e.Subject)
	case *typed.Quant:
		within(e.Body, func(f typed.Expr) typed.Expr {
			// A call may be well typed only because a dependent type has a member.
			isNeeded := func(v *typed.Var) bool { return !typed.IsClosed(v.Type) || slices.Contains(typed.FreeVars(f), v) }
			if !slices.ContainsFunc(e.Vars, isNeeded) {
				return f
			}
			return &typed.Quant{At: e.At, Vars: e.Vars, Body: f}
		})
	case *typed.Let:
		plain(e.Value)
		within(e.Body, func(f typed.Expr) typed.Expr { return &typed.Let{At: e.At, Vars: e.Vars, Value: e.Value, Body: f} })
	case *typed.If:
		plain(e.Cond)
		given(e.Cond, e.Then)
		given(p.Logic("NOT", e.Cond), e.Else)
	case *typed.Apply:
		ref := callee(e)
		if ref != nil && ref.Decl.Is("booleans", ref.Decl.Name) && len(e.Args()) == 2 {
			first, second := e.Args()[0], e.Args()[1]
			switch ref.Decl.Name {
			case "AND", "&", "∧", "IMPLIES", "=>", "⇒":
				plain(first)
				given(first, second)
				return found
			case "OR", "∨":
				plain(first)
				given(p.Logic("NOT", first), second)
				return found
			case "WHEN":
				plain(second)
				given(second, first)
				return found
			}
		}
		if typed.Children(e, plain); ref != nil {
			if f := fact(e, ref); f != nil {
				found = append(found, f)
			}
		}
	default:
		typed.Children(e, plain)
	}
	return found
}
