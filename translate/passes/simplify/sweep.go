package simplify

import (
	"slices"

	"pvsgo/translate/ir"
)

// Sweep removes the statements and destinations of body that nothing needs, and
// the loop parameters that never change. It reports whether it changed a loop.
// An unused statement is dropped even if it could fault: PVS gives it no meaning.
func Sweep(body *ir.Block) (trimmed bool) {
	names := ir.Renaming{}
	body.Walk(func(s *ir.Stmt) {
		if s.Op == ir.Loop {
			hoistInvariants(s, names)
		}
	})
	if len(names) > 0 {
		names.Apply(body)
	}
	sweepBlock(body, map[*ir.Var]bool{})
	return len(names) > 0
}

func hoistInvariants(loop *ir.Stmt, names ir.Renaming) {
	body := loop.Blocks[0]
	jumps := body.Jumps()
	varies := make([]bool, len(body.Params))
	for i, param := range body.Params {
		varies[i] = slices.ContainsFunc(jumps, func(s *ir.Stmt) bool { return s.Args[i] != param })
		if !varies[i] {
			names[param] = names.Of(loop.Args[i : i+1])[0]
		}
	}
	body.Params = kept(body.Params, varies)
	for _, s := range append(jumps, loop) {
		s.Args = kept(s.Args, varies)
	}
}

func kept(vs []*ir.Var, keep []bool) (out []*ir.Var) {
	for i, v := range vs {
		if keep[i] {
			out = append(out, v)
		}
	}
	return out
}

func sweepBlock(b *ir.Block, needed map[*ir.Var]bool) {
	for _, v := range b.Results {
		needed[v] = true
	}
	var reversed []*ir.Stmt
	for _, s := range slices.Backward(b.Stmts) {
		used := make([]bool, len(s.Dsts))
		for i, v := range s.Dsts {
			used[i] = needed[v]
		}
		wanted := slices.Contains(used, true) || s.Acts() || s.Asserts || s.Op == ir.Continue || s.Op == ir.Fail || s.Op == ir.Share || s.Op == ir.Release
		switch {
		case s.Branches() || s.Op == ir.Loop && wanted:
			if !wanted && !s.Continues() {
				continue
			}
			s.Dsts = kept(s.Dsts, used)
			for _, inner := range s.Blocks {
				inner.Results = kept(inner.Results, used)
				sweepBlock(inner, needed)
			}
		case !wanted:
			continue
		case s.Op == ir.Lambda:
			sweepBlock(s.Blocks[0], needed)
		case s.Op == ir.Fail || s.Op == ir.Continue:
			s.Dsts = kept(s.Dsts, used)
		}
		for _, v := range s.Args {
			needed[v] = true
		}
		reversed = append(reversed, s)
	}
	slices.Reverse(reversed)
	b.Stmts = reversed
}
