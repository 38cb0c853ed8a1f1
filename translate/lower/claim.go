package lower

import (
	"fmt"
	"slices"
	"strings"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// A Claim is a formula whose outer variables have become symbols, named as in x!1.
type Claim struct {
	Variables []*ir.Symbol
	// Hypothesis is an entry: whether the symbols are of their types, and meet the conditions.
	Hypothesis *ir.Func
	// Goal is an entry too. It need have no value unless Hypothesis is true.
	Goal *ir.Func
}

// Claim adds the entries for the formula that goal holds under the premises.
func (l *Lowerer) Claim(premises []typed.Premise, goal typed.Expr) Claim {
	var claim Claim
	symbols := map[*typed.Var]*ir.Symbol{}
	for _, p := range premises {
		for _, v := range p.Vars {
			if p.Value == nil {
				symbols[v] = &ir.Symbol{Text: fmt.Sprintf("%s!%d", v.Name, len(symbols)+1), Type: l.slotAs(v.Type, exact)}
				claim.Variables = append(claim.Variables, symbols[v])
			}
		}
	}
	claim.Hypothesis = l.formulaEntry("hypothesis", goal, func(b *builder) *ir.Var { return b.meets(premises, symbols) })
	claim.Goal = l.formulaEntry("goal", goal, func(b *builder) *ir.Var {
		for _, p := range premises {
			b.introduce(p, symbols)
		}
		return b.expr(goal, nil)
	})
	return claim
}

func (l *Lowerer) formulaEntry(name string, at typed.Expr, body func(*builder) *ir.Var) *ir.Func {
	b := l.builderFor(&ir.Func{Name: name, Pos: at.Pos(), Body: &ir.Block{}, Result: types.Boolean})
	b.finish(body(b))
	return l.entry(b.fn)
}

// introduce binds the variables of a premise.
func (b *builder) introduce(p typed.Premise, symbols map[*typed.Var]*ir.Symbol) {
	for i, v := range p.Vars {
		switch {
		case p.Value == nil:
			b.bind(v, b.append(&ir.Stmt{Op: ir.Unknown, Symbol: symbols[v]}, symbols[v].Type))
		case len(p.Vars) == 1:
			b.bind(v, b.expr(p.Value, nil))
		default:
			b.bind(v, b.expr(typed.Component(p.Value, i), nil))
		}
	}
}

// meets emits whether the premises hold. Each is computed only if those before it do.
func (b *builder) meets(premises []typed.Premise, symbols map[*typed.Var]*ir.Symbol) *ir.Var {
	if len(premises) == 0 {
		return b.truth(true)
	}
	p := premises[0]
	b.introduce(p, symbols)
	var tests []lazy
	if p.Cond != nil {
		tests = append(tests, b.later(p.Cond, nil))
	}
	for _, v := range p.Vars {
		if x := b.values[v]; p.Value == nil && b.saysMore(v.Type, x.Type) {
			tests = append(tests, func() *ir.Var { return b.member(v.Type, x) })
		}
	}
	return b.all(append(tests, func() *ir.Var { return b.meets(premises[1:], symbols) }))
}

// Symbol adds an entry whose value is the symbol.
func (l *Lowerer) Symbol(symbol *ir.Symbol) {
	b := l.builderFor(&ir.Func{Name: "symbol", Pos: l.program.Entries[0].Pos, Body: &ir.Block{}, Result: symbol.Type})
	b.finish(b.append(&ir.Stmt{Op: ir.Unknown, Symbol: symbol}, symbol.Type))
	l.entry(b.fn)
}

// Uninterpreted returns the symbols so far that a spec declares with no definition.
// Any other symbol has a meaning that cannot be computed, and so may not be given one.
func (l *Lowerer) Uninterpreted() map[*ir.Symbol]bool {
	found := map[*ir.Symbol]bool{}
	for d, instances := range l.instances {
		for _, inst := range instances {
			if inst.symbol != nil && isFree(d) {
				found[inst.symbol] = true
			}
		}
	}
	return found
}

// isFree reports whether only its type and the axioms constrain d. The predicate of a TYPE+ FROM must also hold somewhere.
func isFree(d *typed.Decl) bool {
	if d.Theory.Builtin || d.Kind != typed.Const && d.Kind != typed.FormalConst || d.Body() != nil || d.Generated && !strings.HasSuffix(d.Name, "_pred") {
		return false
	}
	return !slices.ContainsFunc(slices.Concat(d.Theory.Formals, d.Theory.Decls()), func(t *typed.Decl) bool { return t.Nonempty && t.Name+"_pred" == d.Name })
}

// Incomplete reports whether f may fail only because some of what it reaches could not be lowered.
func (l *Lowerer) Incomplete(f *ir.Func) bool {
	return slices.ContainsFunc(ir.Reachable(f), func(g *ir.Func) bool { return l.gaps[g] })
}

// Stated returns how many axioms have been added so far.
func (l *Lowerer) Stated() int { return len(l.program.Axioms) }
