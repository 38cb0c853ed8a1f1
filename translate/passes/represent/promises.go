package represent

import (
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// promises holds the types of the fields and cells that statements write and read,
// as declared. A class may be wider, as when an unannotated LAMBDA joins it. The declared
// bounds are then checked statement by statement, which also lets Narrow find them again.
type promises map[*ir.Stmt]promise

type promise struct {
	operands []*types.Type // nil for one that goes to no field or cell
	result   *types.Type   // of what is read, or of the body of a Lambda
}

func (p promises) note(s *ir.Stmt) {
	var made promise
	switch s.Op {
	case ir.Record, ir.Construct, ir.List, ir.Array:
		for i := range s.Args {
			made.operands = append(made.operands, s.Slot(i))
		}
	case ir.SetField, ir.Update:
		made.operands = append(make([]*types.Type, len(s.Args)-1), s.Types...)
	case ir.Field, ir.Access, ir.Apply:
		made.result = s.Source()
	case ir.Lambda:
		made.result = s.Dst().Type.Result
	default:
		return
	}
	p[s] = made
}

func widened(declared, now *types.Type) bool {
	return declared != nil && declared.Kind == types.Number && !declared.Includes(now)
}

// keep adds the checks that the slots of b no longer imply.
func (p promises) keep(b *ir.Block) {
	b.Rebuild(func(b *ir.Block, s *ir.Stmt) {
		made := p[s]
		for i, declared := range made.operands {
			if widened(declared, s.Slot(i)) {
				s.Args[i] = checked(b, s.Args[i], declared, s.Pos)
			}
		}
		switch {
		case s.Op == ir.Lambda && widened(made.result, s.Dst().Type.Result):
			body := s.Blocks[0]
			body.Results[0] = checked(body, body.Results[0], made.result, s.Pos)
		case s.Op != ir.Lambda && widened(made.result, s.Source()):
			check := &ir.Stmt{Op: ir.Check, Dsts: s.Dsts, Types: []*types.Type{made.result}, Pos: s.Pos}
			check.Dst().Def, check.Args = check, []*ir.Var{b.Append(s, s.Source())}
			s = check
		}
		b.Stmts = append(b.Stmts, s)
	})
}
