package value

import (
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
)

// Each exported operation here is small enough to inline, because its slow path
// is called through a parameter, which the Go compiler counts as cheap.

// Add returns a + b.
func Add(a, b Value) Value { return add(a, b, addSlow) }

func add(a, b Value, slow func(a, b Value) Value) Value {
	if s := a.n + b.n; a.p == nil && b.p == nil && (s > a.n) == (b.n > 0) {
		return Value{n: s}
	}
	return slow(a, b)
}

// Sub returns a - b.
func Sub(a, b Value) Value { return sub(a, b, subSlow) }

func sub(a, b Value, slow func(a, b Value) Value) Value {
	if d := a.n - b.n; a.p == nil && b.p == nil && (d < a.n) == (b.n > 0) {
		return Value{n: d}
	}
	return slow(a, b)
}

// Mul returns a * b.
func Mul(a, b Value) Value { return mul(a, b, mulSlow) }

func mul(a, b Value, slow func(a, b Value) Value) Value {
	if a.p == nil && b.p == nil && uint64(a.n|b.n) < 1<<31 {
		return Value{n: a.n * b.n}
	}
	return slow(a, b)
}

// Neg returns -a.
func Neg(a Value) Value { return sub(Value{}, a, subSlow) }

func numbers(a, b Value) bool { return a.Kind() == KindNumber && b.Kind() == KindNumber }

func addSlow(a, b Value) Value {
	if v, ok := addAgain(a, b); ok {
		return v
	}
	if numbers(a, b) {
		return Number(num.Add(a.Num(), b.Num()))
	}
	if v, ok := overLeaves(a, b, addSlow); ok {
		return v
	}
	return combine(a, Int(1), b)
}

func subSlow(a, b Value) Value {
	if numbers(a, b) {
		return Number(num.Sub(a.Num(), b.Num()))
	}
	if v, ok := overLeaves(a, b, subSlow); ok {
		return v
	}
	return combine(a, Int(-1), b)
}

// maxFactors keeps repeated squaring from doubling the size of a product each time.
const maxFactors = 16

func mulSlow(a, b Value) Value {
	if numbers(a, b) {
		return Number(num.Mul(a.Num(), b.Num()))
	}
	if v, ok := overLeaves(a, b, mulSlow); ok {
		return v
	}
	switch {
	case a.Kind() == KindNumber:
		return combine(Int(0), a, b)
	case b.Kind() == KindNumber:
		return combine(Int(0), b, a)
	}
	j, a := splitCoefficient(a)
	k, b := splitCoefficient(b)
	factors := slices.Concat(factorsOf(a), factorsOf(b))
	if len(factors) > maxFactors {
		factors = []Value{a, b}
	}
	slices.SortFunc(factors, order)
	return combine(Int(0), Mul(j, k), build(OpProduct, numberType(whole(a) && whole(b)), factors...))
}

func splitCoefficient(v Value) (coefficient, rest Value) {
	if v.Op() == OpSum && len(v.p.parts) == 3 && v.p.parts[0] == Int(0) {
		return v.p.parts[1], v.p.parts[2]
	}
	return Int(1), v
}

func factorsOf(v Value) []Value {
	if v.Op() == OpProduct {
		return v.p.parts
	}
	return []Value{v}
}

// whole reports whether the number v is certain to be an integer.
func whole(v Value) bool { return v.Type().Integer }

func numberType(whole bool) *types.Type {
	if whole {
		return types.Int
	}
	return types.Real
}

// Primitive applies op, from OpDiv to OpBitXor and binary, to operands
// of which one is a term or for which op has no value.
func Primitive(op Op, a, b Value) Value {
	if a.IsAbsent() || b.IsAbsent() {
		return Absent
	}
	if b.Kind() == KindNumber && b != Int(0) {
		switch {
		case op == OpDiv:
			return Mul(reciprocal(b), a)
		case op == OpMod && b == Int(1) && whole(a):
			return Int(0)
		case op == OpFloorDiv || op == OpMod:
			if v, ok := knownDivision(op, a, b); ok {
				return v
			}
		}
	}
	if n, ok := b.Int64(); ok && op == OpPower && 0 <= n && n <= 4 {
		power := Int(1)
		for range n {
			power = Mul(power, a)
		}
		return power
	}
	isWhole := op != OpDiv
	switch op {
	case OpMod:
		isWhole = whole(a) && whole(b)
	case OpPower:
		isWhole = whole(a) && Bounds(b).NonNegative()
	case OpBitAnd, OpBitOr, OpBitXor:
		if order(a, b) < 0 {
			a, b = b, a
		}
	}
	return build(op, numberType(isWhole), a, b)
}

func reciprocal(k Value) Value { return Number(num.Div(num.Int(1), k.Num(), "")) }

// knownQuotient returns floor(a / b), for a known b, if that needs no rounding of an unknown.
func knownQuotient(a, b Value) (Value, bool) {
	q := Mul(reciprocal(b), a)
	if whole(q) {
		return q, true
	}
	return Bounds(q).Floor().point()
}

// splitDigits writes the sum a as b*high + low, for a known b, where high has each summand that b divides.
// It takes apart a number that was put together from bits or fields.
func splitDigits(a, b Value) (high, low Value) {
	high = Int(0)
	highs, lows := []Value{Int(0)}, []Value{a.p.parts[0]}
	for pairs := a.p.parts[1:]; len(pairs) > 0; pairs = pairs[2:] {
		if scale, atom := Mul(reciprocal(b), pairs[0]), pairs[1]; whole(scale) && whole(atom) {
			highs = append(highs, scale, atom)
		} else if digit := Mul(scale, atom); whole(digit) { // the rest of the factor is in the leaves of an IF
			high = Add(high, digit)
		} else {
			lows = append(lows, pairs[0], atom)
		}
	}
	return Add(sum(highs), high), sum(lows)
}

// knownDivision returns floor(a / b) or mod(a, b), as op says, if knownQuotient finds that of a or of its low digits.
func knownDivision(op Op, a, b Value) (Value, bool) {
	high := Int(0)
	q, ok := knownQuotient(a, b)
	if !ok && a.Op() == OpSum {
		high, a = splitDigits(a, b)
		q, ok = knownQuotient(a, b)
	}
	switch {
	case !ok:
		return a, false
	case op == OpMod:
		return Sub(a, Mul(b, q)), true
	}
	return Add(high, q), true
}

// Binary applies a primitive for which exact gives the value on numbers, and false if there is none.
func Binary(op Op, a, b Value, exact func(a, b num.Num) (num.Num, bool)) Value {
	if numbers(a, b) {
		if x, ok := exact(a.Num(), b.Num()); ok {
			return Number(x)
		}
	} else if v, ok := overLeaves(a, b, func(a, b Value) Value { return Binary(op, a, b, exact) }); ok {
		return v
	}
	return Primitive(op, a, b)
}

// BitAnd returns the bitwise AND of two naturals.
func BitAnd(a, b Value) Value { return bitAnd(a, b, bitAndSlow) }

func bitAnd(a, b Value, slow func(a, b Value) Value) Value {
	if a.p == nil && b.p == nil {
		return Value{n: a.n & b.n}
	}
	return slow(a, b)
}

// BitOr returns the bitwise OR of two naturals.
func BitOr(a, b Value) Value { return bitOr(a, b, bitOrSlow) }

func bitOr(a, b Value, slow func(a, b Value) Value) Value {
	if a.p == nil && b.p == nil {
		return Value{n: a.n | b.n}
	}
	return slow(a, b)
}

// BitXor returns the bitwise XOR of two naturals.
func BitXor(a, b Value) Value { return bitXor(a, b, bitXorSlow) }

func bitXor(a, b Value, slow func(a, b Value) Value) Value {
	if a.p == nil && b.p == nil {
		return Value{n: a.n ^ b.n}
	}
	return slow(a, b)
}

func bitAndSlow(a, b Value) Value { return bitwise(OpBitAnd, a, b, num.BitAnd) }
func bitOrSlow(a, b Value) Value  { return bitwise(OpBitOr, a, b, num.BitOr) }
func bitXorSlow(a, b Value) Value { return bitwise(OpBitXor, a, b, num.BitXor) }

func bitwise(op Op, a, b Value, exact func(a, b num.Num) num.Num) Value {
	return Binary(op, a, b, func(a, b num.Num) (num.Num, bool) {
		if !a.IsInteger() || !b.IsInteger() {
			return a, false
		}
		return exact(a, b), true
	})
}

// Floor returns the greatest integer that is at most a.
func Floor(a Value) Value { return unlessWord(a, floorSlow) }

// Ceiling returns the least integer that is at least a.
func Ceiling(a Value) Value { return unlessWord(a, ceilingSlow) }

// Numerator returns the numerator of a in lowest terms.
func Numerator(a Value) Value { return unlessWord(a, numeratorSlow) }

func unlessWord(a Value, slow func(Value) Value) Value {
	if a.p == nil {
		return a
	}
	return slow(a)
}

func floorSlow(a Value) Value {
	if whole(a) {
		return a
	}
	if a.Op() == OpDiv {
		return Primitive(OpFloorDiv, a.p.parts[0], a.p.parts[1])
	}
	return unary(OpFloor, a, num.Floor)
}

func ceilingSlow(a Value) Value { return Neg(Floor(Neg(a))) }

func numeratorSlow(a Value) Value {
	if whole(a) {
		return a
	}
	return unary(OpNumerator, a, num.Numerator)
}

// Denominator returns the positive denominator of a in lowest terms.
func Denominator(a Value) Value {
	if whole(a) && !a.IsAbsent() {
		return Int(1)
	}
	return unary(OpDenominator, a, num.Denominator)
}

func unary(op Op, a Value, exact func(num.Num) num.Num) Value {
	switch {
	case a.Kind() == KindNumber:
		return Number(exact(a.Num()))
	case a.has(hasKnownLeaves):
		return MapLeaves(a, func(leaf Value) Value { return unary(op, leaf, exact) })
	}
	return build(op, types.Int, a)
}

// IsInteger returns whether a is whole.
func IsInteger(a Value) Value {
	switch {
	case a.IsAbsent():
		return a
	case whole(a) || a.Kind() == KindNumber:
		return Bool(whole(a))
	case a.has(hasKnownLeaves):
		return MapLeaves(a, IsInteger)
	}
	return build(OpIsInteger, types.Boolean, a)
}
