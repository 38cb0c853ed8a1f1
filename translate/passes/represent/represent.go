// Package represent settles how values are stored. Aggregate types that meet
// become one type, so no aggregate is ever converted. A number that enters a
// narrower slot is checked, so every later pass may trust the bounds of a slot.
package represent

import (
	"pvsgo/parser/source"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// Run rewrites p so that each operand's type is its slot's or, for numbers, within it.
func Run(p *ir.Program) {
	funcs := p.Funcs()
	c := newClasses()
	for _, f := range funcs {
		c.uniteFlows(f)
	}
	for _, f := range funcs {
		f.Result = c.resolve(f.Result)
		f.Body.Vars(func(v *ir.Var) { v.Type = c.resolve(v.Type) })
	}
	for _, f := range funcs {
		checkBlock(f.Body)
		checkResult(f.Body, f.Result, f.Pos)
	}
	p.Tables = tables(p, funcs)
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

// checkBlock gives each number the type that its definition guarantees, and checks operands.
func checkBlock(b *ir.Block) {
	stmts := b.Stmts
	b.Stmts = nil
	for _, s := range stmts {
		if s.Op == ir.Lambda {
			widenParams(s)
		}
		for _, inner := range s.Blocks {
			checkBlock(inner)
		}
		if s.Op == ir.Lambda {
			checkResult(s.Blocks[0], s.Dst().Type.Result, s.Pos)
		}
		for i, arg := range s.Args {
			if slot := s.Slot(i); slot != nil {
				s.Args[i] = checked(b, arg, slot, s.Pos)
			}
		}
		if s.Dst().Type.Kind == types.Number {
			s.Dst().Type = guaranteed(s)
		}
		b.Stmts = append(b.Stmts, s)
	}
}

// widenParams makes a closure take whatever its class takes, and check that it was meant to.
func widenParams(lambda *ir.Stmt) {
	body := lambda.Blocks[0]
	for i, param := range body.Params {
		slot := lambda.Dst().Type.Params[i]
		if slot.Kind != types.Number || param.Type.Includes(slot) {
			param.Type = slot
			continue
		}
		body.Params[i] = &ir.Var{Name: param.Name, Type: slot}
		param.Def = &ir.Stmt{Op: ir.Check, Args: []*ir.Var{body.Params[i]}, Dsts: []*ir.Var{param}, Types: []*types.Type{param.Type}, Pos: lambda.Pos}
		body.Stmts = append([]*ir.Stmt{param.Def}, body.Stmts...)
	}
}

func checked(b *ir.Block, v *ir.Var, slot *types.Type, pos source.Pos) *ir.Var {
	if slot.Kind != types.Number || slot.Includes(v.Type) {
		return v
	}
	return b.Append(&ir.Stmt{Op: ir.Check, Args: []*ir.Var{v}, Types: []*types.Type{slot}, Pos: pos}, slot)
}

// checkResult checks inside the branches, so that tail calls stay tail calls.
func checkResult(b *ir.Block, slot *types.Type, pos source.Pos) {
	if slot.Kind != types.Number || slot.Includes(b.Results[0].Type) {
		return
	}
	switch tail := b.Tail(); {
	case tail != nil && tail.Op == ir.Fail:
		tail.Dst().Type = slot
	case tail != nil && tail.Branches():
		for _, branch := range tail.Blocks {
			checkResult(branch, slot, tail.Pos)
		}
		tail.Dst().Type = slot
	case tail != nil:
		pos = tail.Pos
		fallthrough
	default:
		b.Results = []*ir.Var{checked(b, b.Results[0], slot, pos)}
	}
}

// guaranteed returns the type that the number which s defines is sure to have.
func guaranteed(s *ir.Stmt) *types.Type {
	if from := s.Source(); from != nil {
		return from
	}
	switch s.Op {
	case ir.Const:
		return ConstType(s)
	case ir.Check:
		return s.Types[0]
	case ir.Neg, ir.Add, ir.Sub, ir.Mul, ir.Mod:
		for _, arg := range s.Args {
			if !arg.Type.Integer {
				return types.Real
			}
		}
		return types.Int
	case ir.FloorDiv, ir.Floor, ir.Ceiling, ir.Numerator, ir.Denominator, ir.BitAnd, ir.BitOr, ir.BitXor, ir.Ordinal:
		return types.Int
	case ir.If, ir.Switch:
		t := s.Blocks[0].Results[0].Type
		for _, b := range s.Blocks[1:] {
			t = Hull(t, b.Results[0].Type)
		}
		return t
	case ir.Fail, ir.Unknown:
		return s.Dst().Type
	}
	return types.Real
}

// ConstType returns the narrowest type of the number that the Const statement s defines.
func ConstType(s *ir.Stmt) *types.Type {
	if !s.Number.IsInt() {
		return types.Real
	}
	return types.Range(s.Number.Num(), s.Number.Num())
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
		for _, param := range f.Body.Params {
			crosses(param.Type)
		}
	}
	for _, f := range funcs {
		f.Body.Walk(func(s *ir.Stmt) {
			switch {
			case s.Op == ir.Update, s.Op == ir.Array, s.Op == ir.Lambda && len(s.Args) > 0:
				found[s.Dst().Type] = true
			case s.Op == ir.String, s.Op == ir.Host:
				crosses(s.Dst().Type)
				for _, arg := range s.Args {
					crosses(arg.Type)
				}
			}
		})
	}
	return found
}
