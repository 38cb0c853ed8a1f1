package smt

import (
	"pvsgo/runtime/num"
	"pvsgo/runtime/value"
)

func (b *builder) number(x num.Num) *expr {
	magnitude := x
	if x.Sign() < 0 {
		magnitude = num.Neg(x)
	}
	text, s := magnitude.String(), intSort
	if !x.IsInteger() {
		text, s = "(/ "+num.Numerator(magnitude).String()+".0 "+num.Denominator(magnitude).String()+".0)", realSort
	}
	if x.Sign() < 0 {
		text = "(- " + text + ")"
	}
	return b.make(b.fixed(numeral, text, s))
}

func (b *builder) zero() *expr { return b.number(num.Int(0)) }

// convert returns e in sort s. Only Int and Real convert, the latter by its floor.
func (b *builder) convert(e *expr, s *sort) *expr {
	switch e.sort() {
	case s:
		return e
	case intSort:
		return b.call("to_real", realSort, e)
	}
	return b.call("to_int", intSort, e)
}

// align brings two values to one sort, which for numbers is Int if it can be.
func (b *builder) align(x, y *expr) (*expr, *expr) {
	if x, y = bare(x), bare(y); x.sort() == y.sort() {
		return x, y
	}
	return b.convert(x, realSort), b.convert(y, realSort)
}

func (b *builder) compare(relation string, x, y *expr) *expr {
	x, y = b.align(x, y)
	return b.call(relation, boolSort, x, y)
}

// arithmetic applies +, - or *.
func (b *builder) arithmetic(operation string, operands ...*expr) *expr {
	s := intSort
	for _, e := range operands {
		if e.sort() == realSort {
			s = realSort
		}
	}
	args := make([]*expr, len(operands))
	for i, e := range operands {
		args[i] = b.convert(e, s)
	}
	return b.call(operation, s, args...)
}

func (b *builder) isInteger(x *expr) *expr {
	return b.call("is_int", boolSort, b.convert(x, realSort))
}

func (b *builder) divide(x, y *expr) *expr {
	return b.call("/", realSort, b.convert(x, realSort), b.convert(y, realSort))
}

// floorDivide returns floor(x / y). SMT-LIB's div is that only for a positive divisor.
func (b *builder) floorDivide(x, y *expr) *expr {
	if x.sort() == realSort || y.sort() == realSort {
		return b.convert(b.divide(x, y), intSort)
	}
	return b.bySign(y, b.call("div", intSort, x, y), b.call("div", intSort, b.arithmetic("-", x), b.arithmetic("-", y)))
}

// mod returns x - y * floor(x / y), which has the sign of y. SMT-LIB's mod is never negative.
func (b *builder) mod(x, y *expr) *expr {
	if x.sort() == realSort || y.sort() == realSort {
		return b.arithmetic("-", x, b.arithmetic("*", y, b.floorDivide(x, y)))
	}
	return b.bySign(y, b.call("mod", intSort, x, y), b.arithmetic("-", b.call("mod", intSort, b.arithmetic("-", x), y)))
}

func (b *builder) bySign(divisor, ifPositive, ifNegative *expr) *expr {
	if divisor.op.kind == numeral && divisor.op.text[0] != '(' {
		return ifPositive
	}
	return b.ite(b.compare("<", b.zero(), divisor), ifPositive, ifNegative)
}

// nonlinear reports whether e multiplies or divides by an unknown, or mixes bits with numbers.
func (e *expr) nonlinear() bool {
	unknown := func(arg *expr) bool { return bare(arg).op.kind != numeral }
	switch {
	case e.is("bv2nat"): // as hard as a product
		return true
	case e.is("*"):
		return unknown(e.args[0])
	case e.is("/") || e.is("div") || e.is("mod"):
		return unknown(e.args[1])
	}
	return false
}

// primitive applies an operation that SMT-LIB lacks, as an uninterpreted function with a few laws.
func (b *builder) primitive(op value.Op, result *sort, args []*expr) *expr {
	law := func(e *expr) *expr { return b.primitiveLaw(op, e) }
	return b.make(b.declare("primitive "+string(rune(op)), operator{kind: symbol, params: sortsOf(args), result: result, law: law}), args...)
}

func (b *builder) primitiveLaw(op value.Op, e *expr) *expr {
	atMost := func(x, y *expr) *expr { return b.compare("<=", x, y) }
	positive := func(x *expr) *expr { return b.compare("<", b.zero(), x) }
	x := e.args[0]
	switch op {
	case value.OpNumerator:
		return b.compare("=", positive(x), positive(e))
	case value.OpDenominator:
		return positive(e)
	}
	y := e.args[1]
	law := atMost(b.zero(), e)
	switch op {
	case value.OpBitAnd:
		law = b.and(law, b.and(atMost(e, x), atMost(e, y)))
	case value.OpBitOr:
		law = b.and(atMost(e, b.arithmetic("+", x, y)), b.and(atMost(x, e), atMost(y, e)))
	case value.OpBitXor:
		law = b.and(law, atMost(e, b.arithmetic("+", x, y)))
	}
	law = b.implies(b.and(atMost(b.zero(), x), atMost(b.zero(), y)), law)
	if op == value.OpPower {
		law = b.and(law, b.implies(positive(x), positive(e)))
	}
	return law
}
