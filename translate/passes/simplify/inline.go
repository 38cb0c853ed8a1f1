package simplify

import (
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// Budgets, in statements. Go takes seconds over one huge function, and stops
// inlining the runtime's fast paths into it.
const (
	smallBody    = 40  // cheaper to copy than to call
	rewardedBody = 400 // worth copying if that keeps a record in registers or removes a closure
	maxCaller    = 1200
	maxNesting   = 32 // of expansions: a closure can be applied to itself through a datatype
)

// A shape is what inlining needs to know of a simplified function.
type shape struct {
	size      int
	recursive bool
	loops     bool
}

func (z *Simplifier) shapeOf(f *ir.Func) shape {
	sh, ok := z.shapes[f]
	if !ok {
		sh = shape{f.Body.Size(), f.Recursive(), loops(f.Body)}
		z.shapes[f] = sh
	}
	return sh
}

// usesAsStack reports whether f takes apart and builds values of a datatype that it does not return.
func usesAsStack(f *ir.Func) bool {
	return f.Body.Has(func(s *ir.Stmt) bool {
		if s.Op != ir.Construct || len(s.Args) == 0 || f.Result.Contains(func(t *types.Type) bool { return t == s.Dst().Type }) {
			return false
		}
		return f.Body.Has(func(other *ir.Stmt) bool { return other.Op == ir.Access && other.Args[0].Type == s.Dst().Type })
	})
}

// loops reports whether running b runs a loop of its own, not counting those of its closures.
func loops(b *ir.Block) bool {
	return slices.ContainsFunc(b.Stmts, func(s *ir.Stmt) bool {
		return s.Op == ir.Loop || s.Branches() && slices.ContainsFunc(s.Blocks, loops)
	})
}

func (c *copier) worthInlining(s *ir.Stmt) bool {
	callee := s.Func
	if callee.Rope != "" {
		return false
	}
	if c.expands != nil {
		return s.Op == ir.Call && callee != c.f && callee.General == c.f.General && c.expands(callee)
	}
	if !c.inlining || callee == c.f || c.depth > maxNesting {
		return false
	}
	sh := c.shapeOf(callee)
	switch {
	case s.Op == ir.Global:
		return sh.size == 0
	case sh.recursive || callee.General != c.f.General:
		return false
	case sh.size <= len(s.Args)+2:
		return true
	case c.size+sh.size > maxCaller:
		return false
	case slices.ContainsFunc(s.Args, func(v *ir.Var) bool { return v.Is(ir.Lambda) && len(v.Def.Args) == 0 }):
		return sh.size <= rewardedBody
	case sh.loops && c.callers[callee] == 1 && sh.size <= rewardedBody/2 && usesAsStack(callee):
		return true // the cells that it frees then serve its next run too
	case sh.loops: // a loop has the registers to itself in a function of its own
		return sh.size <= smallBody && c.callers[callee] == 1 && callee.Result.Scalar()
	}
	if callee.Result.Kind == types.Data && callee.Result == c.f.Result && sh.size <= rewardedBody/2 {
		return true // it may rebuild the cell that its caller has taken apart
	}
	return sh.size <= smallBody || c.callers[callee] == 1 || callee.Result.Kind == types.Record && sh.size <= rewardedBody
}

// reducible reports whether the Apply s should run its closure's body in place,
// and returns the arguments, checked against the closure's domain.
func (c *copier) reducible(out *ir.Block, s, old *ir.Stmt) ([]*ir.Var, bool) {
	if !c.inlining || !s.Args[0].Is(ir.Lambda) || c.depth > maxNesting {
		return nil, false
	}
	lambda, args := s.Args[0].Def, s.Args[1:]
	once := c.uses[old.Args[0]] == 1 && old.Args[0].Is(ir.Lambda)
	if size := lambda.Blocks[0].Size(); !once && (size > smallBody || c.size+size > maxCaller) {
		return nil, false
	}
	if len(lambda.Args) == 0 || args[0].Type.Kind != types.Number {
		return args, true
	}
	lo, hi := lambda.Args[0].Constant(), lambda.Args[1].Constant()
	if lo == nil || hi == nil || !lo.IsInt() || !hi.IsInt() {
		return nil, false
	}
	if domain := types.Range(lo.Num(), hi.Num()); !domain.Includes(args[0].Type) {
		args = []*ir.Var{out.Append(&ir.Stmt{Op: ir.Check, Args: slices.Clone(args), Types: []*types.Type{domain}, Pos: s.Pos}, domain)}
	}
	return args, true
}

// applyEarly moves an application to where its function is chosen, as in
// exec1(i)(s), so that the next copy finds the closure and builds none.
func (z *Simplifier) applyEarly(f *ir.Func, b *ir.Block, uses map[*ir.Var]int) (moved bool) {
	here := map[*ir.Stmt]bool{}
	taken := map[*ir.Stmt]bool{}
	for _, s := range b.Stmts {
		if s.Op == ir.Apply {
			maker := s.Args[0].Def
			if here[maker] && uses[s.Args[0]] == 1 && len(maker.Dsts) == 1 && !maker.Effect && z.absorb(f, maker, s) {
				taken[maker], moved = true, true
			}
		}
		here[s] = true
		for _, inner := range s.Blocks {
			moved = z.applyEarly(f, inner, uses) || moved
		}
	}
	b.Stmts = slices.DeleteFunc(b.Stmts, func(s *ir.Stmt) bool { return taken[s] })
	return moved
}

// absorb turns apply into a statement that does the work of maker too.
func (z *Simplifier) absorb(f *ir.Func, maker, apply *ir.Stmt) bool {
	switch {
	case maker.Branches() && !maker.Continues():
		for _, b := range maker.Blocks {
			appendApply(b, apply, apply.Args[1:])
		}
		apply.Op, apply.Args, apply.Blocks, apply.Cases = maker.Op, maker.Args, maker.Blocks, maker.Cases
		return true
	case maker.Op == ir.Call && maker.Func != f && maker.Func.Rope == "" && !z.shapeOf(maker.Func).recursive && yieldsClosure(maker.Func.Body):
		apply.Op, apply.Func, apply.Args = ir.Call, z.uncurried(maker.Func, apply), slices.Concat(maker.Args, apply.Args[1:])
		return true
	}
	return false
}

// appendApply makes b yield the application of what it yielded.
func appendApply(b *ir.Block, like *ir.Stmt, args []*ir.Var) {
	t := b.Results[0].Type.Result
	if b.Diverges() {
		b.Results[0].Type = t
		return
	}
	b.Results = []*ir.Var{b.Append(&ir.Stmt{Op: ir.Apply, Args: slices.Concat(b.Results, args), Pos: like.Pos, Effect: like.Effect}, t)}
}

func yieldsClosure(b *ir.Block) bool {
	v := b.Results[0]
	return v.Is(ir.Lambda) || v.Def != nil && v.Def.Branches() && len(v.Def.Dsts) == 1 && slices.ContainsFunc(v.Def.Blocks, yieldsClosure)
}

// uncurried returns a function that calls f and applies the result.
func (z *Simplifier) uncurried(f *ir.Func, like *ir.Stmt) *ir.Func {
	g := z.applied[f]
	if g == nil {
		g = f.Clone()
		g.Result, g.Groups = f.Result.Result, append(slices.Clone(f.Groups), len(f.Result.Params))
		var more []*ir.Var
		for _, t := range f.Result.Params {
			more = append(more, &ir.Var{Type: t})
		}
		g.Body.Params = append(g.Body.Params, more...)
		appendApply(g.Body, like, more)
		z.applied[f], z.callers[g] = g, z.callers[f]
		z.Func(g)
	}
	return g
}
