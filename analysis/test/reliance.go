package test

// What a proof relies on in the text of the spec, which the compiled program no longer shows.

import (
	"context"
	"slices"
	"sync"

	"pvsgo/translate"
	"pvsgo/translate/lower"
	"pvsgo/translate/typed"
)

// Reach adds to uses the instances that e names, in its types too, and those that the spec's definitions of them name.
func Reach(uses []typed.Use, e typed.Expr) []typed.Use {
	// Redirect is shown every use of a declaration.
	(&typed.Subst{Redirect: func(d *typed.Decl, actuals []typed.Actual) (*typed.Decl, []typed.Actual) {
		isSame := func(u typed.Use) bool {
			return u.Decl == d && (d.Theory.Builtin || typed.EqualActuals(u.Actuals, actuals))
		}
		if d.IsType() || slices.ContainsFunc(uses, isSame) {
			return d, actuals
		}
		if uses = append(uses, typed.Use{Decl: d, Actuals: actuals}); !d.Theory.Builtin && !d.Generated {
			for _, part := range []typed.Expr{d.Body(), &typed.NoCase{T: d.Type}} {
				if len(actuals) == len(d.Params) {
					part = typed.Bind(d.Params, actuals).Expr(part)
				}
				uses = Reach(uses, part)
			}
		}
		return d, actuals
	}}).Expr(e)
	return uses
}

// parts lists the expressions of f. Each of its variables stands as a quantifier.
func (f Formula) parts() []typed.Expr {
	parts := []typed.Expr{f.goal}
	for _, p := range f.premises {
		if parts = append(parts, p.Cond, p.Value); p.Value == nil && len(p.Vars) > 0 {
			parts = append(parts, &typed.Quant{At: typed.At(f.Pos), Vars: p.Vars, Body: f.goal})
		}
	}
	return slices.DeleteFunc(parts, func(e typed.Expr) bool { return e == nil })
}

// read notes what the text of p's formula uses. A choice in the bound of a type is made before
// the program runs, and every number in a run is real, so either makes the formula contingent.
func (p *plan) read(spec *translate.Spec) {
	parts := p.parts()
	for _, e := range parts {
		p.uses = Reach(p.uses, e)
	}
	real := typed.TypeOf(spec.Loader.Builtin("reals", "real"), nil)
	var onlyReals func(t, _ typed.Type) bool
	onlyReals = func(t, _ typed.Type) bool {
		if typed.IsNumber(t) {
			return typed.IsSubtype(t, real)
		}
		return typed.SameShape(typed.Base(t), typed.Base(t), onlyReals)
	}
	note := func(t typed.Type) {
		if t != nil && !onlyReals(t, t) {
			p.contingent = "every number taken to be real"
		}
	}
	for _, use := range p.uses {
		switch d := use.Decl; {
		case d.Theory.Builtin && lower.IsChoice(d.Name):
			p.contingent = lower.FirstChoice
		case d.Theory.Builtin:
		case d.Body() == nil:
			note(d.Type)
		default:
			parts = append(parts, d.Body())
		}
	}
	for _, e := range parts {
		typed.Walk(e, func(e typed.Expr) {
			switch e := e.(type) {
			case *typed.Quant:
				note(typed.DomainOf(e.Vars))
			case *typed.Lambda:
				if typed.IsBool(e.Body.Type()) { // the prelude may quantify over a set
					note(typed.DomainOf(e.Params))
				}
			}
		})
	}
}

// A Prover says whether goal holds under the premises: Proved, Failed with an example, or Undecided.
type Prover func(ctx context.Context, spec *translate.Spec, premises []typed.Premise, goal typed.Expr) Verdict

// An auditor decides obligations, each once.
type auditor struct {
	spec  *translate.Spec
	prove Prover

	mutex       sync.Mutex // guards the spec too
	obligations map[*typed.Theory][]obligation
	done        []audit
}

type audit struct {
	typed.Use
	whole    bool // or else of its subtype obligations alone
	doubtful []Verdict
}

// doubtful returns the obligations that are not proved, of the folded functions and of all that they use.
// A folded call is taken to end in a value of its declared type, and only those obligations say that it does.
// They say so for arguments of the declared types, which rests on the subtype obligations of the rest of p.
func (a *auditor) doubtful(ctx context.Context, p *plan, folded []string) (found []Verdict) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	var uses []typed.Use
	for _, use := range p.uses {
		isIt := func(text string) bool { return slices.Contains(p.declared[text], use.Decl.Pos) }
		if !use.Decl.Theory.Builtin && slices.ContainsFunc(folded, isIt) {
			uses = Reach(uses, &typed.Ref{At: typed.At(use.Decl.Pos), Decl: use.Decl, Actuals: use.Actuals})
		}
	}
	if len(uses) == 0 {
		return nil
	}
	for i, use := range slices.Concat(uses, p.uses, []typed.Use{p.claim}) {
		d, whole := use.Decl, i < len(uses)
		if d == nil || d.Theory.Builtin || d.Generated || !whole && slices.ContainsFunc(uses, func(u typed.Use) bool { return sameUse(u, use) }) {
			continue
		}
		found = append(found, a.audit(ctx, use, whole)...)
	}
	return found
}

func sameUse(a, b typed.Use) bool {
	return a.Decl == b.Decl && typed.EqualActuals(a.Actuals, b.Actuals)
}

func (a *auditor) audit(ctx context.Context, use typed.Use, whole bool) (doubtful []Verdict) {
	d := use.Decl
	if i := slices.IndexFunc(a.done, func(old audit) bool { return sameUse(old.Use, use) && old.whole == whole }); i >= 0 {
		return a.done[i].doubtful
	}
	if a.obligations[d.Theory] == nil {
		found, err := obligationsOf(a.spec, d.Theory)
		if err != nil {
			return []Verdict{{Name: "the obligations of " + d.Name, Status: Undecided}}
		}
		a.obligations[d.Theory] = found
	}
	for _, o := range a.obligations[d.Theory] {
		if o.Decl != d || !whole && o.Kind != typed.SubtypeTCC {
			continue
		}
		f, v := Formula{premises: o.Context, goal: o.Goal}, Verdict{Status: Undecided}
		if len(d.Params) > 0 && len(use.Actuals) == len(d.Params) && !typed.EqualActuals(use.Actuals, typed.Identity(d.Params)) {
			f = newFormula(o.name, o.Pos, typed.Bind(d.Params, use.Actuals).Expr(o.Formula))
		}
		if a.prove != nil && o.Kind != typed.HandedTCC {
			v = a.prove(ctx, a.spec, f.premises, f.goal)
		}
		if v.Name, v.Position = o.name, o.Pos.String(); v.Status != Proved {
			doubtful = append(doubtful, v)
		}
	}
	a.done = append(a.done, audit{use, whole, doubtful})
	return doubtful
}
