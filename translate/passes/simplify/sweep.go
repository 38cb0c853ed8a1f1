package simplify

import (
	"cmp"
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// Sweep removes the statements and destinations of body that nothing needs, and
// the loop parameters that never change. It reports whether it changed a loop.
// An unused statement is dropped even if it could fault: PVS gives it no meaning.
func Sweep(body *ir.Block) (trimmed bool) {
	h := hoister{ir.Renaming{}, ir.Renaming{}, map[*ir.Var]int{}}
	h.block(body, 1)
	for v := range h.names {
		h.names[v] = h.meaning(v)
	}
	if len(h.names) > 0 {
		h.names.Apply(body)
	}
	sweepBlock(body, map[*ir.Var]bool{})
	return len(h.names) > 0
}

// A hoister finds the variables that only pass another's value along.
type hoister struct {
	names  ir.Renaming
	passed ir.Renaming     // the same for the destinations of branches, which stay, as a tail call or a return may need them
	depth  map[*ir.Var]int // of the block that defines a function value
}

func (h hoister) meaning(v *ir.Var) *ir.Var {
	for {
		next := cmp.Or(h.names[v], h.passed[v])
		if next == nil {
			return v
		}
		v = next
	}
}

func (h hoister) define(vs []*ir.Var, depth int) {
	for _, v := range vs {
		if v.Type.Kind == types.Func {
			h.depth[v] = depth
		}
	}
}

func (h hoister) block(b *ir.Block, depth int) {
	h.define(b.Params, depth)
	for _, s := range b.Stmts {
		for _, inner := range s.Blocks {
			h.block(inner, depth+1)
		}
		if s.Op == ir.Loop {
			h.hoistInvariants(s)
		}
		if s.Op == ir.Loop || s.Branches() {
			h.forwardFunctions(s, depth)
		}
		h.define(s.Dsts, depth)
	}
}

// forwardFunctions notes each function that s only hands through, so
// that a loop around s can tell that it never changes, as with a machine's program.
func (h hoister) forwardFunctions(s *ir.Stmt, depth int) {
	for i, dst := range s.Dsts {
		var given *ir.Var
		same := dst.Type.Kind == types.Func
		for _, way := range s.Blocks {
			if same && !way.Diverges() {
				v := h.meaning(way.Results[i])
				same, given = given == nil || given == v, v
			}
		}
		switch {
		case !same || given == nil || given.Type != dst.Type || h.depth[given] > depth:
		case s.Op == ir.Loop:
			h.names[dst] = given
		default:
			h.passed[dst] = given
		}
	}
}

func (h hoister) hoistInvariants(loop *ir.Stmt) {
	body := loop.Blocks[0]
	jumps := body.Jumps()
	varies := make([]bool, len(body.Params))
	for i, param := range body.Params {
		varies[i] = slices.ContainsFunc(jumps, func(s *ir.Stmt) bool { return h.meaning(s.Args[i]) != param })
		if !varies[i] {
			h.names[param] = loop.Args[i]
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
