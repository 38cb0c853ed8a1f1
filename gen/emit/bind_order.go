package emit

import (
	"slices"

	"pvsgo/translate/ir"
)

// An order says what a piece of code may do.
type order struct {
	acts, writes bool
	late         bool // an effect may come after a write
}

func (a order) then(b order) order {
	return order{a.acts || b.acts, a.writes || b.writes, a.late || b.late || a.writes && b.acts}
}

// actsFirst reports whether every effect of the ground function f comes before anything is overwritten.
// The error of a binding then leaves the arguments of f as they were.
func (e *emitter) actsFirst(f *ir.Func) bool {
	markable := func(v *ir.Var) bool { return e.program.Markable(v.Type) }
	overwrites := func(s *ir.Stmt) bool {
		return s.Op == ir.Update || s.Op == ir.Store || s.Op == ir.Rebuild || s.Op == ir.Release ||
			s.Op == ir.Apply && !e.program.Tables[s.Args[0].Type] && slices.ContainsFunc(s.Args, markable)
	}
	known := map[*ir.Func]order{}
	var block func(*ir.Block) order
	function := func(g *ir.Func) order {
		if _, seen := known[g]; !seen {
			known[g] = order{} // what a recursive call does is added by doing the body twice
			once := block(g.Body)
			if known[g] = once; e.recursive[g] {
				known[g] = once.then(once)
			}
		}
		return known[g]
	}
	block = func(b *ir.Block) (all order) {
		for _, s := range b.Stmts {
			var this order
			switch {
			case s.Op == ir.Lambda:
			case s.Op == ir.Call:
				this = function(s.Func)
			case len(s.Blocks) == 0:
				this = order{s.Acts(), overwrites(s), s.Acts() && overwrites(s)}
			default:
				for _, inner := range s.Blocks {
					way := block(inner)
					this = order{this.acts || way.acts, this.writes || way.writes, this.late || way.late}
				}
				if s.Op == ir.Loop {
					this = this.then(this)
				}
			}
			all = all.then(this)
		}
		return all
	}
	return !function(f).late
}
