package region

import (
	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
)

func compute(o op, x, y num.Num) (result num.Num, ok bool) {
	switch o {
	case product:
		return num.Mul(x, y), true
	case ratio:
		if y.Sign() == 0 {
			return zero, true
		}
		return num.Div(x, y, ""), true
	case floor:
		return num.Floor(x), true
	case numerator:
		return num.Numerator(x), true
	case denominator:
		return num.Denominator(x), true
	case bitAnd:
		return num.BitAnd(num.Floor(x), num.Floor(y)), true
	}
	ok = num.LessInt(num.Abs(y), maxExponent) && fault.Catch(func() { result = num.Power(x, y, "") }) == nil
	return result, ok
}

// evaluate returns e at the values that its variables have, and whether it has a value there.
func (a *algebra) evaluate(e *expr) (num.Num, bool) {
	a.stamp++
	a.undefined = false
	x := a.valueOf(e)
	return x, !a.undefined
}

// satisfied reports whether all facts hold at the values that their variables have.
func (a *algebra) satisfied(facts []*expr) bool {
	for _, fact := range facts {
		if x, ok := a.evaluate(fact); !ok || x.Sign() == 0 {
			return false
		}
	}
	return true
}

func (a *algebra) valueOf(e *expr) (x num.Num) {
	switch {
	case e.op == constant:
		return e.k
	case e.op == variable || e.valueStamp == a.stamp:
		return e.value
	}
	switch e.op {
	case sum:
		x = e.k
		for i, arg := range e.args {
			x = num.Add(x, num.Mul(e.coefs[i], a.valueOf(arg)))
		}
	case quotient:
		x = num.FloorDiv(a.valueOf(e.args[0]), e.k, "")
	case atMost, below, isZero:
		x = num.Int(num.Bit(e.op.holds(a.valueOf(e.args[0]).Sign())))
	case ifElse:
		x = a.valueOf(e.args[2-a.valueOf(e.args[0]).Sign()])
	default:
		var ok bool
		if x, ok = compute(e.op, a.valueOf(e.args[0]), a.valueOf(e.args[1])); !ok {
			a.undefined = true
		}
	}
	e.valueStamp, e.value = a.stamp, x
	return x
}
