package simplify

import (
	"math/big"
	"slices"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/passes/represent"
)

// fold returns the value of s if it is already at hand, or nil. It may also
// rewrite s to a cheaper statement.
func (c *copier) fold(out *ir.Block, s *ir.Stmt) *ir.Var {
	if len(s.Args) == 0 {
		return nil
	}
	a := s.Args[0]
	switch s.Op {
	case ir.Field:
		return foldField(s)
	case ir.Record:
		return unchangedRecord(s)
	case ir.Update:
		last := len(s.Args) - 1
		if cell := s.Args[last]; cell.Is(ir.Apply) && s.Index == 0 && slices.Equal(cell.Def.Args, s.Args[:last]) {
			return a
		}
	case ir.Access:
		tags := c.known.possible(a)
		s.Proved = s.Proved || len(tags) > 0 && !slices.ContainsFunc(tags, func(tag int) bool { return !s.Has(tag) })
		if s.Proved && a.Is(ir.Construct) && s.Has(a.Def.Index) {
			return a.Def.Args[slices.Index(a.Type.Constructors[a.Def.Index].Fields, s.Index)]
		}
	case ir.Is:
		if tags := c.known.possible(a); len(tags) == 1 || len(tags) > 1 && !slices.Contains(tags, s.Index) {
			becomeConst(s, big.NewRat(int64(boolTag(tags[0] == s.Index)), 1))
		}
	case ir.Ordinal:
		if tags := c.known.possible(a); len(tags) == 1 {
			becomeConst(s, big.NewRat(int64(tags[0]), 1))
		}
	case ir.Not:
		if a.Is(ir.Not) {
			return a.Def.Args[0]
		}
		if tags := c.known.possible(a); len(tags) == 1 {
			becomeConst(s, big.NewRat(int64(1-tags[0]), 1))
		}
	case ir.Check:
		if s.Types[0].Includes(a.Type) {
			return a
		}
	case ir.Narrow:
		if s.Dst().Type.Includes(a.Type) {
			return a
		}
	case ir.Floor, ir.Ceiling:
		if a.Type.Integer {
			return a
		}
		if s.Op == ir.Floor && a.Is(ir.Div) {
			s.Op, s.Args, s.Pos = ir.FloorDiv, slices.Clone(a.Def.Args), a.Def.Pos
		}
		foldNumbers(s)
	case ir.Add, ir.Sub, ir.Mul, ir.Div, ir.FloorDiv:
		if foldNumbers(s); s.Op != ir.Const {
			return neutral(s)
		}
	default:
		foldNumbers(s)
	}
	return nil
}

// foldField looks through the updates that a record was made by.
func foldField(s *ir.Stmt) *ir.Var {
	r := s.Args[0]
	for ; r.Is(ir.SetField); r = r.Def.Args[0] {
		if r.Def.Index == s.Index {
			return r.Def.Args[1]
		}
	}
	if r.Is(ir.Record) {
		return r.Def.Args[s.Index]
	}
	s.Args[0] = r
	return nil
}

// unchangedRecord returns r if s puts all the fields of r together again.
func unchangedRecord(s *ir.Stmt) *ir.Var {
	for i, field := range s.Args {
		if !field.Is(ir.Field) || field.Def.Index != i || field.Def.Args[0] != s.Args[0].Def.Args[0] {
			return nil
		}
	}
	if r := s.Args[0].Def.Args[0]; r.Type == s.Dst().Type {
		return r
	}
	return nil
}

// neutral returns the other operand of an operation with its identity.
func neutral(s *ir.Stmt) *ir.Var {
	identity := int64(1)
	if s.Op == ir.Add || s.Op == ir.Sub {
		identity = 0
	}
	switch a, b := s.Args[0], s.Args[1]; {
	case isTag(b, identity) && (s.Op != ir.FloorDiv || a.Type.Integer):
		return a
	case isTag(a, identity) && (s.Op == ir.Add || s.Op == ir.Mul):
		return b
	}
	return nil
}

func becomeConst(s *ir.Stmt, n *big.Rat) {
	t := s.Dst().Type
	*s = ir.Stmt{Op: ir.Const, Number: n, Pos: s.Pos}
	if t.Kind == types.Number {
		t = represent.ConstType(s)
	}
	s.Dsts = []*ir.Var{{Type: t}}
}

// maxFoldedBits keeps huge numerals out of the generated source.
const maxFoldedBits = 4096

// foldNumbers computes s if its operands are constants. A fault is left for run time.
func foldNumbers(s *ir.Stmt) {
	var operands [2]num.Num
	if len(s.Args) > len(operands) {
		return
	}
	for i, arg := range s.Args {
		if arg.Constant() == nil {
			return
		}
		operands[i] = num.FromRat(arg.Constant())
	}
	if s.Op == ir.Power && !num.LessInt(num.Mul(operands[1], operands[1]), maxFoldedBits*maxFoldedBits) {
		return
	}
	var result num.Num
	var ok bool
	if fault.Catch(func() { result, ok = compute(s.Op, operands[0], operands[1]) }) != nil || !ok {
		return
	}
	if r := result.Rat(); r.Num().BitLen()+r.Denom().BitLen() <= maxFoldedBits {
		becomeConst(s, r)
	}
}

func compute(op ir.Op, a, b num.Num) (num.Num, bool) {
	truth := func(holds bool) (num.Num, bool) { return num.Int(int64(boolTag(holds))), true }
	switch op {
	case ir.Neg:
		return num.Neg(a), true
	case ir.Add:
		return num.Add(a, b), true
	case ir.Sub:
		return num.Sub(a, b), true
	case ir.Mul:
		return num.Mul(a, b), true
	case ir.Div:
		return num.Div(a, b, ""), true
	case ir.FloorDiv:
		return num.FloorDiv(a, b, ""), true
	case ir.Mod:
		return num.Mod(a, b, ""), true
	case ir.Power:
		return num.Power(a, b, ""), true
	case ir.BitAnd:
		return num.BitAnd(a, b), true
	case ir.BitOr:
		return num.BitOr(a, b), true
	case ir.BitXor:
		return num.BitXor(a, b), true
	case ir.Floor:
		return num.Floor(a), true
	case ir.Ceiling:
		return num.Ceiling(a), true
	case ir.Enumerator:
		return a, true
	case ir.IsInteger:
		return truth(a.IsInteger())
	case ir.Less:
		return truth(num.Less(a, b))
	case ir.LessEq:
		return truth(num.LessEq(a, b))
	case ir.Equal:
		return truth(num.Equal(a, b))
	}
	return a, false
}
