package native

import (
	"slices"

	"pvsgo/analysis/explore/kernel/fast"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// compute runs a statement that has one result and no blocks.
func (e *evaluator) compute(s *ir.Stmt, args []datum) datum {
	t := s.Dst().Type
	switch s.Op {
	case ir.Const:
		if n := s.Number.Num(); s.Number.IsInt() && n.IsInt64() && -fast.MaxNumber <= n.Int64() && n.Int64() <= fast.MaxNumber {
			return constant(n.Int64())
		}
		return unknown{}
	case ir.Unknown:
		return e.undecided()
	case ir.Record, ir.Array:
		return &aggregate{t, constant(0), args}
	case ir.Construct:
		return construct(t, s.Index, args...)
	case ir.List:
		list := construct(t, 0)
		for _, item := range slices.Backward(args) {
			list = construct(t, 1, item, list)
		}
		return list
	}
	if len(args) == 0 {
		return unknown{}
	}
	x := e.force(args[0])
	if x == (unknown{}) {
		return e.undecided()
	}
	switch of := s.Args[0].Type; s.Op {
	case ir.Field:
		return e.open(x, of).parts[s.Index]
	case ir.SetField:
		return e.open(x, of).with(s.Index, args[1])
	case ir.Is:
		return e.same(e.tag(x, of), constant(int64(s.Index)))
	case ir.Ordinal:
		return e.tag(x, of)
	case ir.Access:
		return e.access(s, e.open(x, of))
	case ir.Equal:
		return e.equal(x, args[1], of)
	case ir.Apply:
		return e.apply(x, args[1:], t)
	case ir.Update:
		return e.update(x, args[1:len(args)-1], args[len(args)-1])
	}
	if x, ok := x.(*scalar); ok {
		return e.onScalar(s, x, args[1:])
	}
	return e.undecided()
}

func construct(t *types.Type, tag int, args ...datum) datum {
	if t.Scalar() {
		return constant(int64(tag))
	}
	a := &aggregate{t, constant(int64(tag)), make([]datum, len(t.Fields))}
	for i, field := range t.Constructors[tag].Fields {
		a.parts[field] = args[i]
	}
	return a
}

func (e *evaluator) access(s *ir.Stmt, a *aggregate) datum {
	var tags []int
	for tag := range a.t.Constructors {
		if s.Has(tag) {
			tags = append(tags, tag)
		}
	}
	if a.parts[s.Index] == nil {
		return e.bail()
	} else if !s.Proved && len(tags) < len(a.t.Constructors) {
		e.require(e.among(a.tag, tags))
	}
	return a.parts[s.Index]
}

func (e *evaluator) onScalar(s *ir.Stmt, x *scalar, rest []datum) datum {
	switch s.Op {
	case ir.Not:
		return not(x)
	case ir.Neg:
		return e.arithmetic(ir.Sub, constant(0), x)
	case ir.Floor, ir.Ceiling, ir.Numerator:
		return x
	case ir.Denominator, ir.IsInteger:
		return constant(1)
	case ir.Narrow, ir.Enumerator:
		return x.narrowed(bounds(s.Dst().Type))
	case ir.Check:
		lo, hi := bounds(s.Types[0])
		return e.limit(x, lo, hi)
	case ir.Add, ir.Sub, ir.Mul, ir.Div, ir.FloorDiv, ir.Mod, ir.Power, ir.BitAnd, ir.BitOr, ir.BitXor, ir.Less, ir.LessEq:
		if y, ok := e.force(rest[0]).(*scalar); ok {
			return e.arithmetic(s.Op, x, y)
		}
	}
	return e.undecided()
}
