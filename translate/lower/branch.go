package lower

import (
	"strings"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

func (b *builder) conditional(e *typed.If, want *types.Type) *ir.Var {
	s := &ir.Stmt{Op: ir.If, Args: []*ir.Var{b.expr(e.Cond, nil)}}
	s.Blocks = []*ir.Block{b.nested(b.later(e.Then, want)), b.nested(b.later(e.Else, want))}
	b.markDecision(s, e, e.Cond, e.Then, e.Else)
	return b.merge(s, e.T, want)
}

// isExtraction reports whether e is written OUT_i(x), where it has no variable of its own.
func isExtraction(e *typed.Cases) bool {
	return e.Else == nil && len(e.Branches) == 1 && len(e.Branches[0].Vars) == 1 && e.Branches[0].Vars[0].Pos == e.Pos()
}

func (b *builder) cases(e *typed.Cases, want *types.Type) *ir.Var {
	x := b.expr(e.Subject, nil)
	if x.Type.Kind == types.Opaque {
		return b.expr(b.casesAsTests(e, b.standIn(x, e.Subject.Type())), want)
	}
	s := &ir.Stmt{Op: ir.Switch, Args: []*ir.Var{x}}
	covered := make([]bool, len(x.Type.Constructors))
	var bodies []typed.Expr
	for _, branch := range e.Branches {
		if covered[branch.Index] {
			continue
		}
		covered[branch.Index] = true
		s.Cases, bodies = append(s.Cases, []int{branch.Index}), append(bodies, branch.Body)
		s.Blocks = append(s.Blocks, b.nested(func() *ir.Var {
			for i, arg := range b.arguments(x, branch.Index) {
				b.bind(branch.Vars[i], named(arg, branch.Vars[i].Name))
			}
			return b.expr(branch.Body, want)
		}))
	}
	var others []int
	var names []string
	for tag, c := range x.Type.Constructors {
		if !covered[tag] {
			others, names = append(others, tag), append(names, c.Name)
		}
	}
	if len(others) > 0 {
		s.Cases, bodies = append(s.Cases, others), append(bodies, e.Else)
		s.Blocks = append(s.Blocks, b.nested(func() *ir.Var {
			if isExtraction(e) {
				return b.fail(b.slot(e.T), "OUT_%d is applied to %s", e.Branches[0].Index+1, strings.Join(names, " or "))
			} else if e.Else == nil {
				return b.fail(b.slot(e.T), "this CASES has no branch for %s", strings.Join(names, " or "))
			}
			return b.expr(e.Else, want)
		}))
	}
	b.markDecision(s, e, e.Subject, bodies...)
	return b.merge(s, e.T, want)
}

// casesAsTests spells a CASES with recognizers and accessors, for a codatatype, whose values are unknowns.
func (b *builder) casesAsTests(e *typed.Cases, subject typed.Expr) typed.Expr {
	data := typed.DatatypeOf(subject.Type())
	use := func(d *typed.Decl) typed.Expr {
		return typed.Call(&typed.Ref{At: e.At, Decl: d, Actuals: data.Actuals}, subject)
	}
	rest := e.Else
	if rest == nil {
		rest = &typed.NoCase{At: e.At, T: e.T}
	}
	for i := len(e.Branches) - 1; i >= 0; i-- {
		branch := e.Branches[i]
		variant, body := data.Decl.Data.Variants[branch.Index], branch.Body
		for j := len(branch.Vars) - 1; j >= 0; j-- {
			body = &typed.Let{At: e.At, Vars: branch.Vars[j : j+1], Value: use(variant.Accessors[j]), Body: body}
		}
		rest = &typed.If{At: e.At, Cond: use(variant.Recognizer), Then: body, Else: rest, T: e.T}
	}
	return rest
}

// merge appends an If or a Switch, at a type that includes all its branches.
// The checker gave it the type common.
func (b *builder) merge(s *ir.Stmt, common typed.Type, want *types.Type) *ir.Var {
	var t *types.Type
	var failures []*ir.Var
	for _, block := range s.Blocks {
		switch x := block.Results[0]; {
		case x.Is(ir.Fail):
			failures = append(failures, x)
		case t == nil || t == x.Type:
			t = x.Type
		case t.Kind == types.Number:
			t = joinNumbers(t, x.Type)
		default:
			t = b.slotAs(common, inferred)
		}
	}
	if t == nil {
		t = failures[0].Type
	}
	if t.Kind != types.Number {
		t = b.prefer(want, t)
	}
	for _, x := range failures {
		x.Type = t
	}
	return b.append(s, t)
}

func joinNumbers(a, b *types.Type) *types.Type {
	switch {
	case a.Includes(b):
		return a
	case b.Includes(a):
		return b
	}
	return numberType(a.Integer && b.Integer)
}
