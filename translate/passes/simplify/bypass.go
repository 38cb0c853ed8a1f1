package simplify

import (
	"slices"

	"pvsgo/translate/ir"
)

// BypassBranches takes a field round a branch, once that is exploded, if every way yields it as it was.
// Most of a wide state is then neither carried nor stored, and its tables are not taken for copies.
func BypassBranches(f *ir.Func) {
	if f.General {
		return
	}
	tail := f.Body.Tail()
	f.Body.Rebuild(func(b *ir.Block, s *ir.Stmt) {
		b.Stmts = append(b.Stmts, s)
		restarts := func(way *ir.Block) bool { return way.Has(func(s *ir.Stmt) bool { return s.Op == ir.Continue }) }
		if s.Branches() && s != tail && !slices.ContainsFunc(s.Blocks, restarts) {
			b.Stmts = append(b.Stmts, bypass(s)...)
		}
	})
}

// bypass removes those destinations from s, and returns the statements that define them instead.
func bypass(s *ir.Stmt) []*ir.Stmt {
	ways := slices.DeleteFunc(slices.Clone(s.Blocks), (*ir.Block).Diverges)
	if len(ways) < 2 { // with two, the record that they share is defined outside both
		return nil
	}
	after := &ir.Block{}
	for i, dst := range slices.Backward(slices.Clone(s.Dsts)) {
		whole, path := fieldPath(ways[0].Results[i])
		differs := func(way *ir.Block) bool {
			other, otherPath := fieldPath(way.Results[i])
			return other != whole || !slices.Equal(otherPath, path)
		}
		if len(path) == 0 || !dst.Type.Includes(ways[0].Results[i].Def.Source()) || slices.ContainsFunc(ways, differs) {
			continue
		}
		for _, field := range path {
			whole = after.Append(&ir.Stmt{Op: ir.Field, Args: []*ir.Var{whole}, Index: field, Pos: s.Pos}, whole.Type.Fields[field].Type)
		}
		dst.Def, whole.Def.Dsts[0] = whole.Def, dst
		s.Dsts = slices.Delete(slices.Clone(s.Dsts), i, i+1)
		for _, way := range s.Blocks {
			if len(way.Results) > i {
				way.Results = slices.Delete(slices.Clone(way.Results), i, i+1)
			}
		}
	}
	return after.Stmts
}

// fieldPath returns the outermost record that v is read from, and the fields that lead to v.
func fieldPath(v *ir.Var) (whole *ir.Var, path []int) {
	if !v.Is(ir.Field) {
		return v, nil
	}
	whole, path = fieldPath(v.Def.Args[0])
	return whole, append(path, v.Def.Index)
}
