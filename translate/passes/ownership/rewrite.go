package ownership

import (
	"slices"

	"pvsgo/parser/source"
	"pvsgo/translate/ir"
)

func (a *analysis) rewrite(f *ir.Func) {
	shareResults := func(b *ir.Block, pos source.Pos) {
		if !b.Diverges() {
			a.share(b, a.before[b], pos)
		}
	}
	f.Body.Rebuild(func(b *ir.Block, s *ir.Stmt) {
		for _, inner := range s.Blocks {
			shareResults(inner, s.Pos)
		}
		s.InPlace = s.Op == ir.Update
		if cell := a.rebuilds[s]; cell != nil {
			s.Op, s.Args = ir.Rebuild, append(slices.Clip(s.Args), cell)
		} else if s.Op == ir.Construct {
			s.Proved = a.pooled[s]
		}
		a.share(b, a.before[s], s.Pos)
		b.Stmts = append(b.Stmts, s)
		a.share(b, a.after[s], s.Pos)
		if a.releases[s] {
			b.Stmts = append(b.Stmts, &ir.Stmt{Op: ir.Release, Args: s.Args[:1:1], Pos: s.Pos})
		}
	})
	shareResults(f.Body, f.Pos)
}

func (a *analysis) share(b *ir.Block, places []marking, pos source.Pos) {
	done := map[*holding]bool{}
	for _, p := range places {
		if h := a.held[p.v][p.table]; !done[h] {
			done[h] = true
			v := p.v
			for _, i := range a.paths(v.Type)[p.table] {
				v = b.Append(&ir.Stmt{Op: ir.Field, Args: []*ir.Var{v}, Index: i}, v.Type.Fields[i].Type)
			}
			b.Stmts = append(b.Stmts, &ir.Stmt{Op: ir.Share, Args: []*ir.Var{v}, Text: p.reason, Pos: pos})
		}
	}
}

// ShareTheRest shares the source of each update that is not yet in place, which is always right.
func ShareTheRest(b *ir.Block) {
	b.Rebuild(func(b *ir.Block, s *ir.Stmt) {
		if s.Op == ir.Update && !s.InPlace {
			s.InPlace = true
			b.Stmts = append(b.Stmts, &ir.Stmt{Op: ir.Share, Args: s.Args[:1]})
		}
		b.Stmts = append(b.Stmts, s)
	})
}
