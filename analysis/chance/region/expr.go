package region

import (
	"slices"

	"pvsgo/runtime/num"
)

// An expr is a number that depends on variables; a condition is one that is 0 or 1.
// An algebra makes each only once, so equal ones are the same pointer.
type expr struct {
	op    op
	id    int
	whole bool // certain to be an integer
	k     num.Num
	args  []*expr
	coefs []num.Num // of a sum, whose args are in order of id and are neither sums nor constants

	// What the pass numbered by each stamp found out. A variable's span and value are set from outside.
	rewriteStamp, spanStamp, valueStamp, visitStamp int
	rewritten                                       *expr
	span                                            interval
	value                                           num.Num
}

type op uint8

const (
	constant op = iota // k
	variable
	sum      // k + coefs·args
	product  // a * b
	quotient // floor(a / k), for a whole a and k > 1
	ratio    // a / b, or 0 if b is 0
	floor
	power
	bitAnd
	numerator
	denominator
	atMost // a <= 0
	below  // a < 0, for an a that need not be whole
	isZero
	ifElse // c a b
)

var zero, one, minusOne = num.Int(0), num.Int(1), num.Int(-1)

// An algebra makes and evaluates exprs.
type algebra struct {
	made      map[uint64][]*expr
	ids       int
	stamp     int
	steps     int // of work so far
	no, yes   *expr
	undefined bool // whether an evaluation met a power that has no value
}

func newAlgebra() *algebra {
	a := &algebra{made: map[uint64][]*expr{}}
	a.no, a.yes = a.number(zero), a.number(one)
	return a
}

func (a *algebra) intern(op op, whole bool, k num.Num, coefs []num.Num, args ...*expr) *expr {
	const prime = 0x9e3779b97f4a7c15
	a.steps += 1 + len(args)
	h := k.Hash()*prime + uint64(op)
	for _, arg := range args {
		h = h*prime + uint64(arg.id)
	}
	for _, c := range coefs {
		h = h*prime + c.Hash()
	}
	for _, e := range a.made[h] {
		if e.op == op && num.Equal(e.k, k) && slices.Equal(e.args, args) && slices.EqualFunc(e.coefs, coefs, num.Equal) {
			return e
		}
	}
	a.ids++
	e := &expr{op: op, id: a.ids, whole: whole, k: k, args: slices.Clone(args), coefs: slices.Clone(coefs)}
	a.made[h] = append(a.made[h], e)
	return e
}

func (a *algebra) number(k num.Num) *expr { return a.intern(constant, k.IsInteger(), k, nil) }
func (a *algebra) integer(n int) *expr    { return a.number(num.Int(int64(n))) }

func (a *algebra) variable(whole bool) *expr {
	a.ids++
	return &expr{op: variable, id: a.ids, whole: whole}
}

// linear returns any e as k + coefs·atoms.
func (e *expr) linear() (k num.Num, coefs []num.Num, atoms []*expr) {
	if e.op == sum || e.op == constant {
		return e.k, e.coefs, e.args
	}
	return zero, []num.Num{one}, []*expr{e}
}

// combine returns k + coefs·terms.
func (a *algebra) combine(k num.Num, coefs []num.Num, terms []*expr) *expr {
	cs, atoms := make([]num.Num, 0, 8), make([]*expr, 0, 8)
	for i, term := range terms {
		offset, inner, parts := term.linear()
		k = num.Add(k, num.Mul(coefs[i], offset))
		for j, atom := range parts {
			c := num.Mul(coefs[i], inner[j])
			at, found := slices.BinarySearchFunc(atoms, atom, byID)
			if found {
				c = num.Add(c, cs[at])
				cs, atoms = slices.Delete(cs, at, at+1), slices.Delete(atoms, at, at+1)
			}
			if c.Sign() != 0 {
				cs, atoms = slices.Insert(cs, at, c), slices.Insert(atoms, at, atom)
			}
		}
	}
	switch {
	case len(atoms) == 0:
		return a.number(k)
	case len(atoms) == 1 && k.Sign() == 0 && num.EqualInt(cs[0], 1):
		return atoms[0]
	}
	whole := k.IsInteger()
	for i, atom := range atoms {
		whole = whole && atom.whole && cs[i].IsInteger()
	}
	return a.intern(sum, whole, k, cs, atoms...)
}

func byID(x, y *expr) int { return x.id - y.id }

// affine returns c*x + k.
func (a *algebra) affine(c num.Num, x *expr, k num.Num) *expr {
	return a.combine(k, []num.Num{c}, []*expr{x})
}

// plus returns x + c*y.
func (a *algebra) plus(x *expr, c num.Num, y *expr) *expr {
	return a.combine(zero, []num.Num{one, c}, []*expr{x, y})
}

func (a *algebra) minus(x, y *expr) *expr  { return a.plus(x, minusOne, y) }
func (a *algebra) lessEq(x, y *expr) *expr { return a.compare(atMost, a.minus(x, y)) }
func (a *algebra) less(x, y *expr) *expr   { return a.compare(below, a.minus(x, y)) }
func (a *algebra) equal(x, y *expr) *expr  { return a.compare(isZero, a.minus(x, y)) }
func (a *algebra) and(x, y *expr) *expr    { return a.choose(x, y, a.no) }
func (a *algebra) or(x, y *expr) *expr     { return a.choose(x, a.yes, y) }

func (a *algebra) truth(holds bool) *expr {
	if holds {
		return a.yes
	}
	return a.no
}

// holds tells the result of a comparison with 0 from the sign.
func (o op) holds(sign int) bool { return sign < 0 && o != isZero || sign == 0 && o != below }

func (o op) compares() bool { return o == atMost || o == below || o == isZero }

// compare returns a comparison of x with 0, whose coefficients are whole and coprime.
func (a *algebra) compare(o op, x *expr) *expr {
	if x.op == constant {
		return a.truth(o.holds(x.k.Sign()))
	}
	k, coefs, atoms := x.linear()
	unit := num.GCD(coefs...)
	if o == isZero && coefs[0].Sign() < 0 {
		unit = num.Neg(unit)
	}
	scale := num.Div(one, unit, "")
	k = num.Mul(k, scale)
	shift := zero
	if !slices.ContainsFunc(atoms, func(e *expr) bool { return !e.whole }) {
		switch {
		case o == below:
			o, shift = atMost, num.Sub(num.AddInt(num.Floor(k), 1), k)
		case o == atMost:
			shift = num.Sub(num.Ceiling(k), k)
		case !k.IsInteger():
			return a.no
		}
	}
	if shift.Sign() != 0 || !num.EqualInt(scale, 1) {
		x = a.affine(scale, x, shift)
	}
	return a.intern(o, true, zero, nil, x)
}

func (a *algebra) not(c *expr) *expr {
	switch c.op {
	case constant:
		return a.truth(c == a.no)
	case atMost, below:
		return a.compare(atMost+below-c.op, a.affine(minusOne, c.args[0], zero))
	}
	if c.op == ifElse && c.args[1] == a.no && c.args[2] == a.yes {
		return c.args[0]
	}
	return a.intern(ifElse, true, zero, nil, c, a.no, a.yes)
}

func (a *algebra) choose(c, x, y *expr) *expr {
	switch {
	case c == a.yes || x == y:
		return x
	case c == a.no:
		return y
	case x == a.yes && y == a.no:
		return c
	case x == a.no && y == a.yes:
		return a.not(c)
	}
	return a.intern(ifElse, x.whole && y.whole, zero, nil, c, x, y)
}

// divide returns floor(x / m) for a whole x and a whole m > 0, with multiples of m taken outside.
func (a *algebra) divide(x *expr, m num.Num) *expr {
	k, coefs, atoms := x.linear()
	multiples := make([]num.Num, len(coefs))
	for i, c := range coefs {
		if !num.Less(num.Abs(c), m) {
			multiples[i] = num.FloorDiv(c, m, "")
		}
	}
	outside := a.combine(num.FloorDiv(k, m, ""), multiples, atoms)
	switch x = a.plus(x, num.Neg(m), outside); x.op {
	case constant:
		return outside
	case quotient:
		return a.plus(outside, one, a.divide(x.args[0], num.Mul(m, x.k)))
	}
	return a.plus(outside, one, a.intern(quotient, true, m, nil, x))
}

// apply returns an operation from product to denominator, other than quotient. A unary one has x for y.
func (a *algebra) apply(o op, x, y *expr) *expr {
	if x.op == constant && y.op == constant {
		if k, ok := compute(o, x.k, y.k); ok {
			return a.number(k)
		}
	}
	if (o == product || o == bitAnd) && x.op == constant {
		x, y = y, x
	}
	switch known := y.op == constant; {
	case o == product && known:
		return a.affine(y.k, x, zero)
	case o == ratio && known:
		inverse, _ := compute(ratio, one, y.k)
		return a.affine(inverse, x, zero)
	case o == bitAnd && known && x.whole && y.whole && y.k.Sign() >= 0:
		return a.mask(x, y.k)
	case o == floor && x.whole:
		return x
	case o == floor:
		k, coefs, _ := x.linear()
		m := num.Denominator(num.GCD(append(slices.Clip(coefs), k)...))
		if scaled := a.affine(m, x, zero); scaled.whole {
			return a.divide(scaled, m)
		}
	}
	whole := o == floor || o >= bitAnd || o == product && x.whole && y.whole
	return a.intern(o, whole, zero, nil, x, y)
}

// mask returns the bitwise AND of x and the natural m as a sum of the fields that m's runs of ones select.
func (a *algebra) mask(x *expr, m num.Num) *expr {
	result, bits, weight, previous := a.no, m.Big(), one, 0
	for i := range bits.BitLen() + 1 {
		if bit := int(bits.Bit(i)); bit != previous {
			result, previous = a.plus(result, num.MulInt(weight, int64(bit-previous)), a.divide(x, weight)), bit
		}
		weight = num.MulInt(weight, 2)
	}
	return result
}

// maxExponent keeps a random exponent from filling the memory.
const maxExponent = 1 << 12

// visit calls f once on each part of roots, operands first.
func (a *algebra) visit(roots []*expr, f func(*expr)) {
	a.stamp++
	stamp := a.stamp
	var walk func(es []*expr)
	walk = func(es []*expr) {
		for _, e := range es {
			if e.visitStamp != stamp {
				e.visitStamp = stamp
				a.steps++
				walk(e.args)
				f(e)
			}
		}
	}
	walk(roots)
}
