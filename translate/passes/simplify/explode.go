package simplify

import (
	"pvsgo/parser/source"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// maxExploded is the most variables that one record is spread over.
const maxExploded = 32

// Explode carries records through branches and loops as separate variables, which
// Go keeps in registers. It takes each record apart where it goes in and builds it
// again where it comes out; the next simplification cancels the pairs.
func Explode(b *ir.Block) {
	b.Rebuild(func(b *ir.Block, s *ir.Stmt) {
		if s.Op == ir.Loop || s.Op == ir.Continue {
			s.Args = spread(b, s.Args, s.Pos)
		}
		if s.Op == ir.Loop {
			body := s.Blocks[0]
			rest := body.Stmts
			body.Stmts = nil
			body.Params = gather(body, body.Params, nil, s.Pos)
			body.Stmts = append(body.Stmts, rest...)
		}
		b.Stmts = append(b.Stmts, s)
		if s.Op == ir.Loop || s.Branches() {
			for _, inner := range s.Blocks {
				inner.Results = spread(inner, inner.Results, s.Pos)
			}
			s.Dsts = gather(b, s.Dsts, s, s.Pos)
		}
	})
}

func explodes(t *types.Type) bool { return t.Kind == types.Record && leaves(t) <= maxExploded }

func leaves(t *types.Type) (n int) {
	if t.Kind != types.Record {
		return 1
	}
	for _, f := range t.Fields {
		n += leaves(f.Type)
	}
	return n
}

// spread adds to b the statements that take vs apart, and returns the parts.
func spread(b *ir.Block, vs []*ir.Var, pos source.Pos) (parts []*ir.Var) {
	for _, v := range vs {
		if !explodes(v.Type) {
			parts = append(parts, v)
			continue
		}
		for i, f := range v.Type.Fields {
			field := b.Append(&ir.Stmt{Op: ir.Field, Args: []*ir.Var{v}, Index: i, Pos: pos}, f.Type)
			parts = append(parts, spread(b, []*ir.Var{field}, pos)...)
		}
	}
	return parts
}

// gather returns new variables, defined by def, for the parts of vs, and adds to
// b the statements that define vs from them.
func gather(b *ir.Block, vs []*ir.Var, def *ir.Stmt, pos source.Pos) (parts []*ir.Var) {
	for _, v := range vs {
		if !explodes(v.Type) {
			parts = append(parts, v)
			continue
		}
		v.Def = &ir.Stmt{Op: ir.Record, Dsts: []*ir.Var{v}, Pos: pos}
		for _, f := range v.Type.Fields {
			field := &ir.Var{Type: f.Type, Def: def}
			if v.Type.Notation != types.Tuple {
				field.Name = f.Name
			}
			v.Def.Args = append(v.Def.Args, field)
		}
		parts = append(parts, gather(b, v.Def.Args, def, pos)...)
		b.Stmts = append(b.Stmts, v.Def)
	}
	return parts
}
