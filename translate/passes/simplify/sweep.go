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
		rename(body, names)
	}
	sweepBlock(body, map[*ir.Var]bool{})
	return len(names) > 0
}

// Continues lists the statements that restart the loop whose block is b.
func Continues(b *ir.Block) (found []*ir.Stmt) {
	for _, s := range b.Stmts {
		if s.Op == ir.Continue {
			found = append(found, s)
		} else if s.Branches() {
			for _, inner := range s.Blocks {
				found = append(found, Continues(inner)...)
			}
		}
	}
	return found
}

func hoistInvariants(loop *ir.Stmt, names ir.Renaming) {
	body := loop.Blocks[0]
	jumps := Continues(body)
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

func rename(b *ir.Block, names ir.Renaming) {
	b.Results = names.Of(b.Results)
	for _, s := range b.Stmts {
		s.Args = names.Of(s.Args)
		for _, inner := range s.Blocks {
			rename(inner, names)
		}
	}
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
		wanted := slices.Contains(used, true) || s.Acts() || s.Op == ir.Continue || s.Op == ir.Fail || s.Op == ir.Share
		switch {
		case s.Branches() || s.Op == ir.Loop && wanted:
			if !wanted && !slices.ContainsFunc(s.Blocks, func(b *ir.Block) bool { return len(Continues(b)) > 0 }) {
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
