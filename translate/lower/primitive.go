package lower

import (
	"slices"
	"strings"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// primitive returns the meaning of a library declaration without a body, if it has one.
func (l *Lowerer) primitive(ref *typed.Ref) (callee, bool) {
	d := ref.Decl
	switch name := d.QualifiedName(); name {
	case "booleans.TRUE", "booleans.FALSE":
		return callee{strict: func(b *builder, _ []*ir.Var) *ir.Var { return b.truth(d.Name == "TRUE") }}, true
	case "booleans.NOT", "booleans.¬":
		return predicate(1, ir.Not), true
	case "booleans.AND", "booleans.&", "booleans.∧":
		return connective(func(b *builder, x, y lazy) *ir.Var { return b.and(x(), y) }), true
	case "booleans.OR", "booleans.∨":
		return connective(func(b *builder, x, y lazy) *ir.Var {
			return b.choose(types.Boolean, x(), func() *ir.Var { return b.truth(true) }, y)
		}), true
	case "booleans.IMPLIES", "booleans.=>", "booleans.⇒":
		return connective(func(b *builder, x, y lazy) *ir.Var { return b.implies(x(), y) }), true
	case "booleans.WHEN":
		return connective(func(b *builder, x, y lazy) *ir.Var { return b.implies(y(), x) }), true
	case "booleans.IFF", "booleans.<=>", "booleans.⇔":
		return predicate(2, ir.Equal), true
	case "equalities.=":
		return strict(2, func(b *builder, x []*ir.Var) *ir.Var { return b.equal(ref.Actuals[0].Type, x[0], x[1]) }), true
	case "notequal./=":
		return strict(2, func(b *builder, x []*ir.Var) *ir.Var { return b.not(b.equal(ref.Actuals[0].Type, x[0], x[1])) }), true
	case "if_def.IF":
		return callee{groups: []int{3}, byName: func(b *builder, x []typed.Expr, want *types.Type) *ir.Var {
			return b.conditional(&typed.If{Cond: x[0], Then: x[1], Else: x[2], T: ref.Actuals[0].Type}, want)
		}}, true

	case "rationals.rational_pred": // true of every known number, but not of an unknown real
		return strict(1, func(b *builder, x []*ir.Var) *ir.Var {
			if x[0].Type.Integer {
				return b.truth(true)
			}
			scaled := b.arithmetic(ir.Mul, x[0], b.emit(ir.Denominator, types.Int, x[0]))
			return b.emit(ir.Equal, types.Boolean, b.emit(ir.Numerator, types.Int, x[0]), scaled)
		}), true
	case "number_fields.number_field_pred", "reals.real_pred":
		return strict(1, func(b *builder, _ []*ir.Var) *ir.Var { return b.truth(true) }), true
	case "integers.integer_pred":
		return predicate(1, ir.IsInteger), true
	case "reals.<", "reals.<=", "reals.>", "reals.>=":
		return comparison(d.Name), true
	case "number_fields.+":
		return ring(2, ir.Add), true
	case "number_fields.*":
		return ring(2, ir.Mul), true
	case "number_fields.-":
		if typed.IsNumber(d.Type.(*typed.Func).Domain) {
			return ring(1, ir.Neg), true
		}
		return ring(2, ir.Sub), true
	case "number_fields./":
		return strict(2, func(b *builder, x []*ir.Var) *ir.Var { return b.emit(ir.Div, types.Real, x...) }), true
	case "exponentiation.expt":
		return strict(2, func(b *builder, x []*ir.Var) *ir.Var {
			exponent := b.check(x[1], l.slot(typed.Base(d.Type.(*typed.Func).Domain).(*typed.TupleType).Fields[1].Type))
			return b.power(x[0], exponent)
		}), true
	case "integers.pvsgo_mod", "mod.mod", "modulo_arithmetic.nrem":
		return ring(2, ir.Mod), true
	case "modulo_arithmetic.rem":
		return callee{groups: []int{1, 1}, strict: func(b *builder, x []*ir.Var) *ir.Var { return b.arithmetic(ir.Mod, x[1], x[0]) }}, true
	case "modulo_arithmetic.ndiv":
		return rounding(2, ir.FloorDiv), true
	case "floor_ceil.floor":
		return rounding(1, ir.Floor), true
	case "floor_ceil.ceiling":
		return rounding(1, ir.Ceiling), true
	case "stdmath.numerator":
		return rounding(1, ir.Numerator), true
	case "stdmath.denominator":
		return rounding(1, ir.Denominator), true
	case "pvsgo_bits.pvsgo_bit_and":
		return rounding(2, ir.BitAnd), true
	case "pvsgo_bits.pvsgo_bit_or":
		return rounding(2, ir.BitOr), true
	case "pvsgo_bits.pvsgo_bit_xor":
		return rounding(2, ir.BitXor), true

	case "stdpvs.return":
		return callee{groups: []int{1}, byName: func(b *builder, x []typed.Expr, want *types.Type) *ir.Var {
			return b.leave(ref.Actuals[0].Type, x[0], want)
		}}, true
	case "pvsgo_search.pvsgo_most_searched":
		return callee{strict: func(b *builder, _ []*ir.Var) *ir.Var { return b.small(fault.MaxSearched) }}, true
	case "pvsgo_search.pvsgo_not_found":
		return callee{strict: func(b *builder, _ []*ir.Var) *ir.Var {
			return b.failAs(fault.TooLarge, l.slot(d.Type), fault.Unfound)
		}}, true
	case "pvsgo_finite.pvsgo_elements":
		return callee{strict: func(b *builder, _ []*ir.Var) *ir.Var { return b.elementsOf(ref) }}, true
	}
	return l.hostPrimitive(ref)
}

func strict(arity int, emit func(*builder, []*ir.Var) *ir.Var) callee {
	return callee{groups: []int{arity}, strict: emit}
}

func predicate(arity int, op ir.Op) callee {
	return strict(arity, func(b *builder, x []*ir.Var) *ir.Var { return b.emit(op, types.Boolean, x...) })
}

// ring is an operation that takes whole numbers to a whole number.
func ring(arity int, op ir.Op) callee {
	return strict(arity, func(b *builder, x []*ir.Var) *ir.Var { return b.arithmetic(op, x...) })
}

// rounding is an operation whose result is always whole.
func rounding(arity int, op ir.Op) callee {
	return strict(arity, func(b *builder, x []*ir.Var) *ir.Var { return b.emit(op, types.Int, x...) })
}

func comparison(name string) callee {
	op := ir.Less
	if strings.HasSuffix(name, "=") {
		op = ir.LessEq
	}
	return strict(2, func(b *builder, x []*ir.Var) *ir.Var {
		if strings.HasPrefix(name, ">") {
			return b.emit(op, types.Boolean, x[1], x[0])
		}
		return b.emit(op, types.Boolean, x...)
	})
}

func connective(emit func(b *builder, x, y lazy) *ir.Var) callee {
	return callee{groups: []int{2}, byName: func(b *builder, args []typed.Expr, _ *types.Type) *ir.Var {
		return emit(b, b.later(args[0], nil), b.later(args[1], nil))
	}}
}

func (b *builder) arithmetic(op ir.Op, args ...*ir.Var) *ir.Var {
	whole := !slices.ContainsFunc(args, func(x *ir.Var) bool { return !x.Type.Integer })
	return b.emit(op, numberType(whole), args...)
}

// power folds constants, so that a modulus such as 2^64 bounds the slots that its remainders enter.
func (b *builder) power(base, exponent *ir.Var) *ir.Var {
	if base.Is(ir.Const) && exponent.Is(ir.Const) {
		if value := power(base.Constant(), exponent.Constant()); value != nil && value.Num().BitLen() <= ir.MaxPacked+1 {
			return b.number(value)
		}
	}
	natural := exponent.Type.Lo != nil && exponent.Type.Lo.Sign() >= 0
	return b.emit(ir.Power, numberType(base.Type.Integer && natural), base, exponent)
}

// check returns x as a member of t, with a test if t is a type of numbers that may lack it.
func (b *builder) check(x *ir.Var, t *types.Type) *ir.Var {
	if t == nil || t.Kind != types.Number || t.Includes(x.Type) || x.Is(ir.Const) && x.Type.Integer && t.Includes(types.Range(x.Constant().Num(), x.Constant().Num())) {
		return x
	}
	return b.append(&ir.Stmt{Op: ir.Check, Args: []*ir.Var{x}, Types: []*types.Type{t}}, t)
}
