package simplify

import (
	"math/big"
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// FillEarly stores each field of a wide record as soon as its value is there. Otherwise all
// the values are live at once, and Go's time to compile that grows with their square.
func FillEarly(b *ir.Block) {
	for _, s := range b.Stmts {
		for _, inner := range s.Blocks {
			FillEarly(inner)
		}
	}
	// A check must not come before an effect, or before a jump that would skip it.
	fixed := func(s *ir.Stmt) bool { return s.Acts() || s != b.Last() && s.Continues() }
	if !slices.ContainsFunc(b.Stmts, makesWide) || slices.ContainsFunc(b.Stmts, fixed) {
		return
	}
	stmts := b.Stmts
	b.Stmts = nil
	for _, s := range stmts {
		if s.Op == ir.Record && makesWide(s) {
			byFields(b, s)
		} else {
			b.Stmts = append(b.Stmts, s)
		}
	}
	hoist(b)
}

func makesWide(s *ir.Stmt) bool {
	return (s.Op == ir.Record || s.Op == ir.SetField) && len(s.Dst().Type.Fields) > maxExploded
}

// byFields adds s to b with constants for its computed numbers, and then sets those.
func byFields(b *ir.Block, s *ir.Stmt) {
	whole, fields := s.Dst(), slices.Clone(s.Args)
	for i, v := range fields {
		if v.Type.Kind == types.Number && !v.Is(ir.Const) {
			n := new(big.Int)
			if v.Type.Lo != nil {
				n = v.Type.Lo
			} else if v.Type.Hi != nil {
				n = v.Type.Hi
			}
			s.Args[i] = b.Append(&ir.Stmt{Op: ir.Const, Number: new(big.Rat).SetInt(n), Pos: s.Pos}, types.Range(n, n))
		}
	}
	r := b.Append(s, whole.Type)
	for i, v := range fields {
		if s.Args[i] != v {
			r = b.Append(&ir.Stmt{Op: ir.SetField, Args: []*ir.Var{r, v}, Index: i, Pos: s.Pos}, whole.Type)
		}
	}
	whole.Def, r.Def.Dsts[0] = r.Def, whole
}

// hoist puts the making of wide records, with the constants and checks that it needs, right after its operands.
func hoist(b *ir.Block) {
	here, early := map[*ir.Stmt]bool{}, map[*ir.Stmt]bool{}
	for _, s := range b.Stmts {
		here[s] = true
	}
	for _, s := range slices.Backward(b.Stmts) {
		if early[s] = early[s] || makesWide(s); early[s] {
			for _, v := range s.Args {
				// A Narrow stays: it may rest on a check before it.
				early[v.Def] = early[v.Def] || here[v.Def] && (v.Is(ir.Const) || v.Is(ir.Check))
			}
		}
	}
	missing, users := map[*ir.Stmt]int{}, map[*ir.Stmt][]*ir.Stmt{}
	for _, s := range b.Stmts {
		for _, v := range s.Args {
			if early[s] && here[v.Def] {
				missing[s]++
				users[v.Def] = append(users[v.Def], s)
			}
		}
	}
	var ready, out []*ir.Stmt
	for _, first := range []bool{true, false} {
		for _, s := range b.Stmts {
			if early[s] == first && missing[s] == 0 {
				ready = append(ready, s)
			}
		}
	}
	for slices.Reverse(ready); len(ready) > 0; {
		s := ready[len(ready)-1]
		ready, out = ready[:len(ready)-1], append(out, s)
		for _, user := range users[s] {
			if missing[user]--; missing[user] == 0 {
				ready = append(ready, user)
			}
		}
	}
	b.Stmts = out
}
