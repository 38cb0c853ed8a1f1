package check

import (
	"slices"

	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// Obligations works out the TCCs of a theory that has checked, in the order of its declarations
// after those of its imports. Checking itself does not compute them. Those that are plainly true are left out.
func (c *Checker) Obligations(theory *typed.Theory) ([]typed.Obligation, error) {
	u := c.byTheory[theory]
	p := &prover{c: c, unit: u}
	if fault := attempt(func() {
		for _, use := range u.uses {
			p.importing(use)
		}
		for _, d := range theory.Decls() {
			p.declaration(d)
		}
	}); fault != nil {
		return nil, fault
	}
	return p.found, nil
}

// A prover walks typed trees, comparing each type with the one expected of it.
type prover struct {
	c       *Checker
	unit    *unit
	decl    *typed.Decl
	pos     source.Pos // of the declaration or the IMPORTING at hand
	context []typed.Premise
	found   []typed.Obligation
	visit   func(typed.Site) // if set, is shown each expression

	arguments []typed.Expr // of the recursive definition at hand, as far as its measure needs
	callee    typed.Expr   // the function of the application at hand
	instances instanceSet  // whose assumptions are already dealt with
}

func (p *prover) under(premise typed.Premise, work func()) {
	p.context = append(p.context, premise)
	work()
	p.context = p.context[:len(p.context)-1]
}

func (p *prover) assuming(cond typed.Expr, work func()) { p.under(typed.Premise{Cond: cond}, work) }

func (p *prover) require(kind typed.ObligationKind, pos source.Pos, goal typed.Expr) {
	if goal = p.unsettled(goal); goal == nil {
		return
	}
	formula := goal
	for _, premise := range slices.Backward(p.context) {
		switch {
		case premise.Cond != nil:
			formula = p.c.logic("IMPLIES", premise.Cond, formula)
		case premise.Value != nil:
			formula = &typed.Let{At: typed.At(pos), Vars: premise.Vars, Value: premise.Value, Body: formula}
		default:
			formula = forall(premise.Vars, formula)
		}
	}
	p.found = append(p.found, typed.Obligation{Kind: kind, Pos: pos, Decl: p.decl, Context: slices.Clone(p.context), Goal: goal, Formula: formula})
}

// requireOf is require for a goal that is about one expression.
func (p *prover) requireOf(kind typed.ObligationKind, subject typed.Expr, expected typed.Type, goal typed.Expr) {
	before := len(p.found)
	if p.require(kind, subject.Pos(), goal); len(p.found) > before {
		p.found[before].Subject, p.found[before].Expected = subject, expected
	}
}

// unsettled returns the conjuncts of goal that are not plainly true here, or nil.
func (p *prover) unsettled(goal typed.Expr) typed.Expr {
	if goal == nil || builtinName(goal) == "TRUE" ||
		slices.ContainsFunc(p.context, func(premise typed.Premise) bool { return typed.EqualExpr(premise.Cond, goal) }) {
		return nil
	}
	call, ok := goal.(*typed.Apply)
	if !ok || len(call.Args()) != 2 {
		return goal
	}
	op, left, right := builtinName(call.Fun), call.Args()[0], call.Args()[1]
	if op == "AND" && typed.IsBool(left.Type()) {
		return p.c.connect("AND", p.unsettled(left), p.unsettled(right))
	}
	a, leftKnown := left.(*typed.Number)
	b, rightKnown := right.(*typed.Number)
	if leftKnown && rightKnown && signsWhere[op]&[]signs{negative, zero, positive}[a.Value.Cmp(b.Value)+1] != 0 {
		return nil
	}
	return goal
}

func (p *prover) importing(use importing) {
	inst := use.instance
	p.pos = use.pos
	if inst.generic() {
		return
	}
	p.actuals(use.pos, inst.unit.theory.Formals, inst.actuals)
	p.assumptions(use.pos, inst)
	for _, en := range inst.unit.entries {
		if inst.owes(en) {
			ref := inst.candidate(en).ref()
			p.require(typed.AssumptionTCC, use.pos, typed.Bind(ref.Decl.Params, ref.Actuals).Expr(ref.Decl.Body()))
		}
	}
}

// owes reports whether the entry is an axiom that a mapping has turned into an obligation.
func (i *instance) owes(en *entry) bool {
	return i.mapping != nil && i.mapping.total && en.class == formulaClass && en.decl.IsAxiom() && i.mapping.affects(en.decl)
}

func (p *prover) assumptions(pos source.Pos, inst *instance) {
	if inst.unit == p.unit || !inst.unit.assumes || len(p.context) == 0 && !p.instances.add(inst) ||
		len(p.context) > 0 && slices.ContainsFunc(p.unit.imports.byUnit[inst.unit], inst.equals) {
		return
	}
	for _, en := range inst.unit.entries {
		if en.class == formulaClass && en.force().decl != nil && en.decl.Keyword == "ASSUMPTION" {
			p.require(typed.AssumptionTCC, pos, inst.subst().Expr(en.decl.Body()))
		}
	}
}

func (p *prover) actuals(pos source.Pos, formals []*typed.Decl, actuals []typed.Actual) {
	s := typed.Bind(formals, actuals)
	for i, a := range actuals {
		switch f := formals[i]; {
		case a.Implied:
		case a.Expr != nil:
			p.expr(a.Expr, s.Type(f.Type))
		default:
			if f.Nonempty {
				p.inhabited(pos, a.Type)
			}
			if f.Type != nil && !f.Structural {
				x := &typed.Var{Name: "x", Pos: pos, Type: a.Type}
				p.under(typed.Premise{Vars: []*typed.Var{x}}, func() { p.member(x.At(pos), a.Type, s.Type(f.Type)) })
			}
		}
	}
}

func (p *prover) declaration(d *typed.Decl) {
	p.decl, p.pos, p.arguments = d, d.Pos, nil
	definition := d.Definition()
	switch body := definition.Body; d.Kind {
	case typed.DefinedType:
		p.binding(d.TypeArgs, func() {
			t := typed.WithAlias(d.Type, d.Synonym)
			if p.typ(t); body != nil {
				p.expr(body, t)
			} else if d.Nonempty && !isOpaqueSubtype(d) {
				p.inhabited(d.Pos, t)
			}
		})
	case typed.Formula:
		p.expr(body, body.Type())
	case typed.Judgement:
		p.require(typed.JudgementTCC, d.Pos, body)
	case typed.Const, typed.Recursive, typed.Inductive, typed.Coinductive:
		if body == nil {
			p.typ(d.Type)
			p.inhabited(d.Pos, d.Type)
			return
		}
		if definition.Measure != nil {
			p.measure(definition)
		}
		p.expr(body, d.Type)
	}
}

func (p *prover) inhabited(pos source.Pos, t typed.Type) {
	if !plainlyInhabited(t) {
		x := &typed.Var{Name: "x", Pos: pos, Type: t}
		p.require(typed.ExistenceTCC, pos, &typed.Quant{At: typed.At(pos), Exists: true, Vars: []*typed.Var{x}, Body: p.c.truth(pos, true)})
	}
}

func plainlyInhabited(t typed.Type) bool {
	if alias := t.Written(); alias != nil && alias.Decl.Nonempty {
		return true
	}
	switch t := t.(type) {
	case *typed.Named:
		return t.Decl.Nonempty || t.Decl.Kind == typed.DataType
	case *typed.Subtype:
		ref, ok := t.Pred.(*typed.Ref)
		return ok && ref.Decl.Kind == typed.Recognizer
	case *typed.Func:
		return plainlyInhabited(t.Range)
	case *typed.Cotuple:
		return slices.ContainsFunc(t.Types, plainlyInhabited)
	}
	return typed.SameShape(t, t, func(part, _ typed.Type) bool { return plainlyInhabited(part) })
}
