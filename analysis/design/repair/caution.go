package repair

// This file tells which repairs meet the contracts, and yet may hide a fault or lose what the author meant.
// Those are listed, but not applied.

import (
	"slices"

	"pvsgo/analysis/design"
	"pvsgo/parser/ast"
	"pvsgo/translate/typed"
)

// caution returns why p may change the algorithm, or "" if it only mends a link or drops a needless path.
func (at *place) caution(p *proposal) string {
	switch {
	case p.value == nil:
		if setting := at.setting(); setting != nil {
			return "it may hold only for the present value of " + setting.Name
		}
	case at.Kind == design.OpenPort:
		return ""
	case !isLink(at.node) || at.namesArithmetic():
		return "it drops the computed value " + brief(at.node)
	case at.Kind == design.Precondition && at.isTested(len(p.value.inputs) > 0):
		return "a test of this definition would guard " + brief(at.node) + ", and may be misplaced"
	}
	return ""
}

// setting returns a named constant on whose value a removal may rest, such as a rate that is 1 for now, or nil.
func (at *place) setting() (found *typed.Decl) {
	seen := map[*typed.Decl]bool{}
	var visit func(typed.Expr)
	visit = func(e typed.Expr) {
		ref, ok := e.(*typed.Ref)
		if !ok || seen[ref.Decl] || ref.Decl.Theory.Builtin || ref.Decl.Body() == nil || found != nil {
			return
		}
		seen[ref.Decl] = true
		if _, function := typed.Base(ref.Type()).(*typed.Func); function {
			typed.Walk(ref.Decl.Body(), visit)
		} else {
			found = ref.Decl
		}
	}
	if at.Kind == design.Redundant {
		typed.Walk(at.Expr, visit)
	}
	for _, p := range at.Context {
		typed.Walk(p.Value, visit)
		if at.Kind == design.Unreachable {
			typed.Walk(p.Cond, visit)
		}
	}
	return found
}

func isLink(e ast.Expr) bool {
	switch e.(type) {
	case *ast.Name, *ast.Number:
		return true
	}
	return false
}

// namesArithmetic reports whether the place names a number that a LET works out, such as the middle of a range.
func (at *place) namesArithmetic() bool {
	local, ok := at.Expr.(*typed.Local)
	return ok && typed.IsNumber(typed.Base(local.Type())) && slices.ContainsFunc(at.Context, func(p typed.Premise) bool {
		_, computed := p.Value.(*typed.Apply)
		return computed && slices.Contains(p.Vars, local.Var)
	})
}

// isTested reports whether one exit of some test of the definition is just what the link lacks.
// A test on the way to the place counts only if leading is set: it may be right, and about another value than was meant.
func (at *place) isTested(leading bool) bool {
	if at.Expected == nil {
		return false
	}
	prover := at.report.Prover
	needed := prover.Member(at.Expr, at.Expected)
	holdsPlace := func(branch typed.Expr) bool {
		return typed.Contains(branch, func(e typed.Expr) bool { return e == at.Expr })
	}
	return needed != nil && typed.Contains(at.Decl.Body(), func(e typed.Expr) bool {
		test, ok := e.(*typed.If)
		if !ok || !leading && (holdsPlace(test.Then) || holdsPlace(test.Else)) {
			return false
		}
		used := typed.FreeVars(test.Cond)
		if slices.ContainsFunc(used, func(v *typed.Var) bool { return !slices.Contains(at.vars, v) }) {
			return false
		}
		return slices.ContainsFunc([]typed.Expr{test.Cond, prover.Logic("NOT", test.Cond)}, func(exit typed.Expr) bool {
			return prover.Proves(at.Context, prover.Logic("IFF", exit, needed))
		})
	})
}

// isFaulty reports whether a definition is posted as wrong, so that its contract is no ground for a repair.
func (at *place) isFaulty(d *typed.Decl) bool {
	return slices.ContainsFunc(at.report.Difficulties, func(found design.Difficulty) bool {
		return found.Decl == d && slices.Contains([]design.Kind{design.IllTyped, design.Precondition, design.Postcondition, design.Termination}, found.Kind)
	})
}
