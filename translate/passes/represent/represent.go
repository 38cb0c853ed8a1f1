// Package represent settles how values are stored. Aggregate types that meet
// become one type, so no aggregate is ever converted. A number that enters a
// narrower slot is checked, so every later pass may trust the bounds of a slot.
package represent

import (
	"cmp"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// Unify gives aggregates that meet the same type, and finds the tables.
func Unify(p *ir.Program) {
	funcs := p.Funcs()
	c, declared := newClasses(), promises{}
	for _, f := range funcs {
		f.Body.Walk(declared.note)
		c.uniteFlows(f)
	}
	c.uniteBoxed(funcs)
	for _, f := range funcs {
		f.Result = c.resolve(f.Result)
		f.Body.Vars(func(v *ir.Var) { v.Type = c.resolve(v.Type) })
	}
	for _, f := range funcs {
		declared.keep(f.Body)
	}
	p.Tables = tables(p, funcs)
}

// uniteBoxed lets a value leave a box wherever a compatible one is taken out.
func (c *classes) uniteBoxed(funcs []*ir.Func) {
	first := map[int]*types.Type{}
	for _, f := range funcs {
		f.Body.Walk(func(s *ir.Stmt) {
			if v := s.Boxed(); v != nil {
				first[s.Index] = cmp.Or(first[s.Index], v.Type)
				c.unite(first[s.Index], v.Type)
			}
		})
	}
}

func (c *classes) uniteFlows(f *ir.Func) {
	c.unite(f.Result, f.Body.Results[0].Type)
	if f.Measure != nil {
		for i, param := range f.Body.Params {
			c.unite(param.Type, f.Measure.Body.Params[i].Type)
		}
	}
	f.Body.Walk(func(s *ir.Stmt) {
		for i, arg := range s.Args {
			if slot := s.Slot(i); slot != nil {
				c.unite(slot, arg.Type)
			}
		}
		if from := s.Source(); from != nil {
			c.unite(from, s.Dst().Type)
		}
		switch s.Op {
		case ir.Equal:
			c.unite(s.Args[0].Type, s.Args[1].Type)
		case ir.If, ir.Switch:
			for _, b := range s.Blocks {
				c.unite(s.Dst().Type, b.Results[0].Type)
			}
		case ir.Lambda:
			t, body := s.Dst().Type, s.Blocks[0]
			for i, param := range body.Params {
				c.unite(t.Params[i], param.Type)
			}
			c.unite(t.Result, body.Results[0].Type)
		}
	})
}

// tables finds the function types that are kept as data: those that are updated
// or written out, those with a bounded domain, and arrays that come from outside.
func tables(p *ir.Program, funcs []*ir.Func) map[*types.Type]bool {
	found := map[*types.Type]bool{}
	crosses := func(t *types.Type) {
		t.Contains(func(part *types.Type) bool {
			if part.Kind == types.Func && len(part.Params) == 1 && part.Params[0].Scalar() && part.Params[0] != types.Real {
				found[part] = true
			}
			if part.Notation == types.String {
				for _, f := range part.Fields {
					found[f.Type] = f.Type.Kind == types.Func
				}
			}
			return false
		})
	}
	for _, f := range p.Entries {
		crosses(f.Result)
		for i, param := range f.Body.Params {
			crosses(param.Type)
			markArrays(f.Argument(i), param.Type, found, map[[2]*types.Type]bool{})
		}
	}
	for _, f := range funcs {
		f.Body.Walk(func(s *ir.Stmt) {
			switch {
			case s.Op == ir.Update, s.Op == ir.Array, s.Op == ir.Lambda && len(s.Args) > 0:
				found[s.Dst().Type] = true
			case s.Op == ir.Fail:
				for _, shown := range s.Args {
					crosses(shown.Type)
				}
			case s.Op == ir.String, s.Op == ir.Host && s.Boxed() == nil:
				crosses(s.Dst().Type)
				for _, arg := range s.Args {
					crosses(arg.Type)
				}
			}
		})
	}
	return found
}

// markArrays adds to found the parts of slot that are arrays as the spec writes them, such as a set[below(10)].
func markArrays(written, slot *types.Type, found map[*types.Type]bool, seen map[[2]*types.Type]bool) {
	if pair := [2]*types.Type{written, slot}; !seen[pair] {
		seen[pair] = true
		if written.Kind == types.Func && len(written.Params) == 1 && written.Params[0].Word() {
			found[slot] = true
		}
		for i, part := range written.Parts() {
			markArrays(part, slot.Parts()[i], found, seen)
		}
	}
}
