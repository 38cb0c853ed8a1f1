package represent

import (
	"math/big"

	"pvsgo/parser/source"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// Check puts a check wherever a number of f enters a slot that may be too narrow for it.
func Check(f *ir.Func) {
	checkBlock(f.Body)
	checkResult(f.Body, f.Result, f.Pos)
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
		if m := s.Args[len(s.Args)-1].Constant(); s.Op == ir.Mod && m != nil && m.Sign() > 0 {
			return types.Range(new(big.Int), new(big.Int).Sub(m.Num(), big.NewInt(1)))
		}
		return types.Int
	case ir.FloorDiv, ir.Floor, ir.Ceiling, ir.Numerator, ir.Denominator, ir.BitAnd, ir.BitOr, ir.BitXor, ir.Ordinal:
		return types.Int
	case ir.If, ir.Switch:
		t := nothing
		for _, b := range s.Blocks {
			if !b.Diverges() {
				t = Hull(t, b.Results[0].Type)
			}
		}
		return t
	case ir.Power:
		if exponent := s.Args[1].Type; s.Args[0].Type.Integer && exponent.Lo != nil && exponent.Lo.Sign() >= 0 {
			return types.Int
		}
	case ir.Host:
		if s.Binds() {
			return s.Dst().Type
		}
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
