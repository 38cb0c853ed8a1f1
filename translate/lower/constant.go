package lower

import (
	"math/big"
	"slices"

	"pvsgo/runtime/sym"
	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

const (
	constantSteps = 200_000 // the interpreter's budget for one bound
	constantBits  = 1 << 16 // a longer bound is left to run time
	quickNodes    = 64      // how much of an expression is folded without the interpreter
)

// A constantCache holds what the interpreter made of closed expressions, by their text.
type constantCache map[string][]evaluated

type evaluated struct {
	expr  typed.Expr
	value *big.Rat
}

// constant returns the number that e always is, or nil if that cannot be found quickly.
func (l *Lowerer) constant(e typed.Expr) *big.Rat {
	if value := quickConstant(e); value != nil || isOpen(typed.Actual{Expr: e}) {
		return value
	}
	text := typed.ExprString(e)
	for _, known := range l.constants[text] {
		if typed.EqualExpr(known.expr, e) {
			return known.value
		}
	}
	var value *big.Rat
	f := l.closed("bound", e)
	if !l.effects[f] && !slices.ContainsFunc(ir.Reachable(f), func(g *ir.Func) bool { return !finished(g) }) {
		if result, err := interp.Pure(sym.Options{Ground: true}).Call(f, constantSteps); err == nil {
			value = withinLimit(result.Num().Rat())
		}
	}
	l.constants[text] = append(l.constants[text], evaluated{e, value})
	return value
}

// simplified returns a numeral for e if it is plainly a natural number, so that ring[2 + 3] is ring[5].
func (l *Lowerer) simplified(e typed.Expr) typed.Expr {
	if _, numeral := e.(*typed.Number); !numeral {
		if value := quickConstant(e); value != nil && value.IsInt() && value.Sign() >= 0 {
			return l.numeral(e, value)
		}
	}
	return e
}

// numeral returns the natural number value, written where e is.
func (l *Lowerer) numeral(e typed.Expr, value *big.Rat) typed.Expr {
	return &typed.Number{At: typed.At(e.Pos()), Value: value, T: l.preludeType("integers", "int")}
}

// quickConstant folds arithmetic on numerals and on constants defined by it. It returns nil for anything else.
func quickConstant(e typed.Expr) *big.Rat {
	budget := quickNodes
	var fold func(typed.Expr) *big.Rat
	fold = func(e typed.Expr) *big.Rat {
		if budget--; budget < 0 {
			return nil
		}
		switch e := e.(type) {
		case *typed.Number:
			return e.Value
		case *typed.Ref:
			if d := e.Decl; d.Kind == typed.Const && typed.IsNumber(d.Type) && d.Body() != nil {
				return fold(typed.Bind(d.Params, e.Actuals).Expr(d.Body()))
			}
		}
		ref, args := asCall(e)
		name := builtinName(ref)
		if name == "" {
			return nil
		}
		operands := make([]*big.Rat, len(args))
		for i, arg := range args {
			if operands[i] = fold(arg); operands[i] == nil {
				return nil
			}
		}
		return withinLimit(operate(name, operands))
	}
	return fold(e)
}

func operate(name string, x []*big.Rat) *big.Rat {
	switch {
	case name == "number_fields.+":
		return new(big.Rat).Add(x[0], x[1])
	case name == "number_fields.*":
		return new(big.Rat).Mul(x[0], x[1])
	case name == "number_fields.-" && len(x) == 1:
		return new(big.Rat).Neg(x[0])
	case name == "number_fields.-":
		return new(big.Rat).Sub(x[0], x[1])
	case name == "number_fields./" && x[1].Sign() != 0:
		return new(big.Rat).Quo(x[0], x[1])
	case name == "exponentiation.^" || name == "exponentiation.expt":
		return power(x[0], x[1])
	case name == "exp2.exp2":
		return power(big.NewRat(2, 1), x[0])
	}
	return nil
}

func power(base, exponent *big.Rat) *big.Rat {
	n := exponent.Num()
	if !base.IsInt() || !exponent.IsInt() || !n.IsUint64() || n.Uint64() > constantBits/uint64(max(1, base.Num().BitLen())) {
		return nil
	}
	return new(big.Rat).SetInt(new(big.Int).Exp(base.Num(), n, nil))
}

func withinLimit(x *big.Rat) *big.Rat {
	if x == nil || x.Num().BitLen()+x.Denom().BitLen() > constantBits {
		return nil
	}
	return x
}
