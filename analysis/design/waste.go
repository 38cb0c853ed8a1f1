package design

import (
	"slices"

	"pvsgo/analysis/design/prove"
	"pvsgo/translate/typed"
)

// maxCandidates bounds the simpler values with which one application is compared.
const maxCandidates = 12

// postWaste posts the branches that no input takes, and the paths that equal simpler ones.
// It looks no further inside either.
func (x *execution) postWaste(def *definition) {
	if !x.seeks(Unreachable) && !x.seeks(Redundant) {
		return
	}
	branches, settled := map[typed.Expr]bool{}, map[typed.Expr]bool{}
	for _, site := range def.sites {
		e := site.Expr
		if x.ctx.Err() != nil {
			x.leave(newDifficulty(Redundant, def.Decl, def.Pos, Site{}, "whether %s has a redundant or unreachable part: the run was out of time", def.Name))
			return
		}
		if settled[e] {
			continue
		}
		switch {
		case branches[e] && x.seeks(Unreachable) && x.prover.ProvesOutright(site.Context, x.prover.Logic("FALSE")):
			x.post(newDifficulty(Unreachable, def.Decl, e.Pos(), site, "no input takes the branch to %s", brief(e)))
		case x.seeks(Redundant) && !restsOnHole(site.Context, e) && x.postRedundant(def, site):
		default:
			for _, branch := range branchesOf(e) {
				branches[branch] = true
			}
			continue
		}
		typed.Walk(e, func(part typed.Expr) { settled[part] = true })
	}
}

func branchesOf(e typed.Expr) (branches []typed.Expr) {
	switch e := e.(type) {
	case *typed.If:
		branches = []typed.Expr{e.Then, e.Else}
		if next, ok := e.Else.(*typed.If); ok && next.At == e.At { // an ELSIF, or the next guard
			branches = append(branches[:1], branchesOf(next)...)
		}
	case *typed.Cases:
		for _, b := range e.Branches {
			branches = append(branches, b.Body)
		}
		branches = append(branches, e.Else)
	}
	return slices.DeleteFunc(branches, func(b typed.Expr) bool { _, none := b.(*typed.NoCase); return none || b == nil })
}

// postRedundant posts the expression if it equals a simpler one whatever the tests around it say:
// n * m is m where n = 1, and yet no designer would call it redundant there.
func (x *execution) postRedundant(def *definition, site Site) bool {
	context := prove.Unconditional(site.Context)
	var simpler typed.Expr
	var d Difficulty
	switch e := site.Expr.(type) {
	case *typed.If:
		if _, chained := e.Else.(*typed.If); e.Guard || chained {
			return false
		}
		if typed.EqualExpr(e.Then, e.Else) || isData(e.T) && x.prover.ProvesOutright(context, x.prover.Equal(e.Then, e.Else)) {
			simpler = slices.MinFunc([]typed.Expr{e.Then, e.Else}, func(a, b typed.Expr) int { return size(a) - size(b) })
			d = newDifficulty(Redundant, def.Decl, e.Pos(), site, "the test %s decides nothing, as its branches are equal", brief(e.Cond))
		}
	case *typed.Apply:
		if simpler = x.simplerValue(context, e); simpler != nil {
			d = newDifficulty(Redundant, def.Decl, e.Pos(), site, "%s is always %s", brief(e), brief(simpler))
		}
	}
	if d.Simpler = simpler; simpler != nil {
		x.post(d)
	}
	return simpler != nil
}

func size(e typed.Expr) (n int) {
	typed.Walk(e, func(typed.Expr) { n++ })
	return n
}

// isData reports whether values of t can be compared by computing.
func isData(t typed.Type) bool {
	base := typed.Base(t)
	_, function := base.(*typed.Func)
	return !function && typed.SameShape(base, base, func(part, _ typed.Type) bool { return isData(part) })
}

// simplerValue returns a value in scope, or a part of the call, that the call is proved to equal.
func (x *execution) simplerValue(context []typed.Premise, call *typed.Apply) typed.Expr {
	candidates := simplerCandidates(context, call)
	context = withoutRecursions(context)
	if len(candidates) > 1 {
		// Most calls differ from all their candidates at once, which one example shows.
		some := x.prover.Logic("FALSE")
		for _, c := range candidates {
			some = x.prover.Logic("OR", x.prover.Equal(call, c), some)
		}
		if x.prover.Doubts(context, some) {
			return nil
		}
	}
	for _, c := range candidates {
		if x.prover.ProvesOutright(context, x.prover.Equal(call, c)) {
			return c
		}
	}
	return nil
}

// withoutRecursions knows each LET of a recursion's result by its type alone.
func withoutRecursions(context []typed.Premise) []typed.Premise {
	context = slices.Clone(context)
	for i, p := range context {
		if head, _ := typed.Spine(p.Value); head != nil {
			if ref, ok := head.(*typed.Ref); ok && ref.Decl.Kind == typed.Recursive && !ref.Decl.Theory.Builtin {
				context[i].Value = nil
			}
		}
	}
	return context
}

// simplerCandidates lists the variables that the call depends on, then those that a LET gives the same value, then its parts.
func simplerCandidates(context []typed.Premise, call *typed.Apply) (candidates []typed.Expr) {
	head, _ := typed.Spine(call)
	ref, ok := head.(*typed.Ref)
	if !ok || ref.Decl.Body() == nil && !ref.Decl.Theory.Builtin && ref.Decl.Kind != typed.Accessor || ref.Decl.Kind == typed.Constructor ||
		typed.IsBool(call.Type()) || !isData(call.Type()) {
		return nil
	}
	read := typed.FreeVars(call)
	if len(read) == 0 {
		return nil // a constant expression says where its value comes from
	}
	add := func(c typed.Expr) {
		if len(candidates) < maxCandidates && typed.Compatible(c.Type(), call.Type()) &&
			!slices.ContainsFunc(candidates, func(other typed.Expr) bool { return typed.EqualExpr(other, c) }) {
			candidates = append(candidates, c)
		}
	}
	visible, hidden := map[*typed.Var]bool{}, map[string]bool{}
	for _, p := range slices.Backward(context) {
		isRead := slices.ContainsFunc(p.Vars, func(v *typed.Var) bool { return slices.Contains(read, v) })
		for _, v := range p.Vars {
			visible[v], hidden[v.Name] = !hidden[v.Name], true
			if visible[v] && (slices.Contains(read, v) || p.Value != nil && ref.Decl.Kind != typed.Accessor && typed.EqualExpr(p.Value, call)) {
				add(v.At(call.Pos()))
			}
		}
		if isRead && p.Value != nil {
			more := typed.FreeVars(p.Value)
			read = append(read, more...)
		}
	}
	var parts func(e typed.Expr)
	parts = func(e typed.Expr) {
		switch e.(type) {
		case *typed.Apply, *typed.Select, *typed.Project:
			add(e)
			typed.Children(e, parts)
		case *typed.Tuple, *typed.Record, *typed.List:
			typed.Children(e, parts)
		}
	}
	typed.Children(call, parts)
	return candidates
}
