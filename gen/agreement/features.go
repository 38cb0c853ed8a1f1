package agreement

import (
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// describe names what is left of s in p, after every pass. What was folded away does not count.
func (s *subject) describe(p *ir.Program) (features []string) {
	note := func(feature string, present bool) {
		if present && !slices.Contains(features, feature) {
			features = append(features, feature)
		}
	}
	isTable := func(t *types.Type) bool { return p.Tables[t] }
	note("a large theory", s.theory.Large)
	note("a run that faults", slices.ContainsFunc(s.want, faulted))
	note("a word form", p.Entries[0].Words != nil)
	for _, f := range p.Funcs() {
		f.Body.Walk(func(s *ir.Stmt) {
			note("an array update", s.Op == ir.Update || s.Op == ir.Store)
			note("an aliased value", s.Op == ir.Share)
			note("an array within an array or a record", s.Op == ir.Update && s.Dst().Type.Result.Contains(isTable) ||
				(s.Op == ir.Record || s.Op == ir.SetField) && s.Dst().Type.Contains(isTable))
			note("a closure", s.Op == ir.Lambda && len(s.Blocks[0].Free()) > 0)
			note("a datatype", s.Op == ir.Construct || s.Op == ir.Access || s.Op == ir.List)
			note("a recycled cell", s.Op == ir.Rebuild || s.Op == ir.Release)
			note("a loop or a recursion", s.Op == ir.Loop || s.Func == f)
			note("a specialised machine", s.Op == ir.Loop && s.Proved)
			note("a constant of 31 bits or more", s.Op == ir.Const && s.Number.Num().BitLen() >= 31)
		})
	}
	return features
}
