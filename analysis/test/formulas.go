// Package test gives each formula of a theory a verdict: proved, passed, failed or undecided.
// It builds one program for all of them, with package kernel linked in, and runs that many times.
package test

import (
	"fmt"
	"slices"

	"pvsgo/parser/source"
	"pvsgo/translate"
	"pvsgo/translate/typed"
)

// A Formula is a claim to test: that its goal holds under its premises.
type Formula struct {
	Name     string
	Pos      source.Pos
	premises []typed.Premise
	goal     typed.Expr
	claim    typed.Use // the declaration that states it, if there is one
}

func isAssumption(d *typed.Decl) bool { return d.Kind == typed.Formula && d.Keyword == "ASSUMPTION" }

func isClaim(d *typed.Decl) bool { return d.Kind == typed.Formula && !d.IsAxiom() && !isAssumption(d) }

// Select returns the formulas with these names, or with no names all that the theory
// itself claims. Its type obligations are among them if obligations is set.
func Select(spec *translate.Spec, names []string, obligations bool) ([]Formula, error) {
	var own []Formula
	for _, d := range spec.Theory.Decls() {
		if isClaim(d) {
			own = append(own, claimed(d.Name, typed.Use{Decl: d}, d.Body()))
		}
	}
	if obligations {
		found, err := obligationsOf(spec, spec.Theory)
		if err != nil {
			return nil, err
		}
		for _, o := range found {
			if o.Kind != typed.HandedTCC { // it can be false of a sound spec
				own = append(own, newFormula(o.name, o.Pos, o.Formula))
			}
		}
	}
	if len(names) == 0 {
		return own, nil
	}
	var chosen []Formula
	for _, name := range names {
		if i := slices.IndexFunc(own, func(f Formula) bool { return f.Name == name }); i >= 0 {
			chosen = append(chosen, own[i])
			continue
		}
		f, err := imported(spec, name)
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, f)
	}
	return chosen, nil
}

type obligation struct {
	name string
	typed.Obligation
}

func obligationsOf(spec *translate.Spec, theory *typed.Theory) (named []obligation, err error) {
	found, err := spec.Loader.Obligations(theory)
	counts := map[string]int{}
	for _, o := range found {
		owner := "IMPORTING"
		if o.Decl != nil && o.Decl.Name != "" {
			owner = o.Decl.Name
		} else if o.Decl != nil {
			owner = "judgement"
		}
		counts[owner]++
		named = append(named, obligation{fmt.Sprintf("%s_TCC%d", owner, counts[owner]), o})
	}
	return named, err
}

func imported(spec *translate.Spec, name string) (Formula, error) {
	for _, use := range spec.Loader.Lookup(spec.Theory, name) {
		switch d := use.Decl; {
		case d.Kind != typed.Formula:
		case !isClaim(d):
			return Formula{}, source.Errorf(d.Pos, "%s is assumed, so there is nothing to test", d.Name)
		case use.Generic:
			return Formula{}, source.Errorf(d.Pos, "%s has parameters that are still open: give its actuals, as in %[1]s[...]", d.Name)
		default:
			return claimed(name, use, typed.Bind(d.Params, use.Actuals).Expr(d.Body())), nil
		}
	}
	return Formula{}, fmt.Errorf("%s is not the name of a formula of theory %s", name, spec.Theory.Name)
}

func claimed(name string, claim typed.Use, e typed.Expr) Formula {
	f := newFormula(name, claim.Decl.Pos, e)
	f.claim = claim
	return f
}

// newFormula takes the outer FORALLs and IMPLIES off e, with any LETs among them.
func newFormula(name string, pos source.Pos, e typed.Expr) Formula {
	f := Formula{Name: name, Pos: pos, goal: e}
	var premises []typed.Premise
	for {
		premise, rest := peel(e)
		if rest == nil {
			return f
		}
		// A LET that leads to nothing else stays in the goal, and is computed once.
		if premises, e = append(premises, premise), rest; premise.Value == nil {
			f.premises, f.goal = premises, e
		}
	}
}

func peel(e typed.Expr) (typed.Premise, typed.Expr) {
	switch e := e.(type) {
	case *typed.Quant:
		if !e.Exists {
			return typed.Premise{Vars: e.Vars}, e.Body
		}
	case *typed.Let:
		return typed.Premise{Vars: e.Vars, Value: e.Value}, e.Body
	case *typed.Apply:
		ref, ok := e.Fun.(*typed.Ref)
		if ok && len(e.Args()) == 2 && slices.ContainsFunc([]string{"IMPLIES", "=>", "⇒"}, func(name string) bool { return ref.Decl.Is("booleans", name) }) {
			return typed.Premise{Cond: e.Args()[0]}, e.Args()[1]
		}
	}
	return typed.Premise{}, nil
}
