package simplify

import (
	"slices"

	"pvsgo/translate/ir"
)

// Sink delays the making of records, closures and updates until they are needed,
// into one branch if only that needs them. An update then comes after the reads
// of the old table, and so can be done in place.
func Sink(b *ir.Block) {
	sink(b, b.UseCounts())
}

func movable(s *ir.Stmt) bool {
	return s.Op == ir.Update || s.Op == ir.Record || s.Op == ir.SetField || s.Op == ir.Lambda || s.Op == ir.Construct
}

func sink(b *ir.Block, uses map[*ir.Var]int) {
	waiting := map[*ir.Var]bool{}
	var out []*ir.Stmt
	var place func(v *ir.Var)
	operands := func(s *ir.Stmt) {
		for _, v := range s.Args {
			place(v)
		}
		if len(waiting) > 0 {
			for _, inner := range s.Blocks {
				inner.Uses(place)
			}
		}
	}
	place = func(v *ir.Var) {
		if waiting[v] {
			delete(waiting, v)
			operands(v.Def)
			out = append(out, v.Def)
		}
	}
	for _, s := range b.Stmts {
		if movable(s) {
			waiting[s.Dst()] = true
			continue
		}
		if s.Branches() && len(waiting) > 0 {
			for _, inner := range s.Blocks {
				adopt(inner, waiting, uses)
			}
		}
		operands(s)
		out = append(out, s)
	}
	for _, v := range b.Results {
		place(v)
	}
	b.Stmts = out
	for _, s := range out {
		for _, inner := range s.Blocks {
			sink(inner, uses)
		}
	}
}

// adopt moves into branch the waiting statements that only it uses.
func adopt(branch *ir.Block, waiting map[*ir.Var]bool, uses map[*ir.Var]int) {
	inside := map[*ir.Var]int{}
	var moved []*ir.Stmt // users before what they use
	var count func(v *ir.Var)
	count = func(v *ir.Var) {
		if !waiting[v] {
			return
		}
		if inside[v]++; inside[v] == uses[v] {
			delete(waiting, v)
			moved = append(moved, v.Def)
			(&ir.Block{Stmts: []*ir.Stmt{v.Def}}).Uses(count)
		}
	}
	branch.Uses(count)
	slices.Reverse(moved)
	branch.Stmts = append(moved, branch.Stmts...)
}
