package host

import (
	"math"
	"math/big"
	"sync"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/value"
)

// Each function here rounds its argument to the nearest double, and gives the double
// nearest to the true result. Package math is off in the last place, and by
// different amounts on different processors, so these sum series instead.

// guardBits is the precision of a sum, beyond any that reducing its argument loses.
const guardBits = 160

var realOperations = map[string]definition{
	"pvsgo_sqrt": inDoubles("sqrt", math.Sqrt),
	"pvsgo_sin":  inDoubles("sin", func(x float64) float64 { sin, _ := sinCos(x); return double(sin) }),
	"pvsgo_cos":  inDoubles("cos", func(x float64) float64 { _, cos := sinCos(x); return double(cos) }),
	"pvsgo_tan":  inDoubles("tan", func(x float64) float64 { sin, cos := sinCos(x); return double(sin.Quo(sin, cos)) }),
	"pvsgo_atan": inDoubles("atan", func(x float64) float64 { return double(atan(precise(x))) }),
	"pvsgo_ln":   inDoubles("ln", ln),
	"pvsgo_exp":  inDoubles("exp", exp),
}

func inDoubles(name string, f func(float64) float64) definition {
	return definition{approximate: true, run: func(op *Op, args []value.Value) value.Value {
		exact := args[0].Num()
		x, _ := exact.Rat().Float64()
		y := x
		if !math.IsInf(x, 0) {
			y = f(x)
		}
		switch {
		case math.IsInf(y, 0) || y == 0 && name == "exp" || math.IsNaN(y) && exact.Sign() > 0:
			panic(op.fault("%s(%s) is outside the range of double precision", name, exact.Brief()))
		case math.IsNaN(y):
			panic(op.fault("%s(%s) is not defined", name, exact.Brief()))
		}
		return value.Number(num.FromRat(new(big.Rat).SetFloat64(y)))
	}}
}

// exactAt reports whether an approximate operation gives its true value at x.
func (op *Op) exactAt(x value.Value) bool {
	if op.Name != "pvsgo_sqrt" {
		return false
	}
	var root value.Value
	return fault.Catch(func() { root = op.Ground(x) }) == nil && value.Mul(root, root).Same(x)
}

func precise(x float64) *big.Float { return new(big.Float).SetPrec(guardBits).SetFloat64(x) }

func double(x *big.Float) float64 {
	nearest, _ := x.Float64()
	return nearest
}

// series sums terms from first on. The next is the last times ratio, times the fraction that step gives.
func series(first, ratio *big.Float, step func(k int64) (numerator, denominator int64)) *big.Float {
	sum, term, factor := new(big.Float).Copy(first), new(big.Float).Copy(first), new(big.Float)
	for k := int64(1); term.Sign() != 0 && term.MantExp(nil) > first.MantExp(nil)-int(first.Prec()); k++ {
		numerator, denominator := step(k)
		term.Mul(term, ratio).Mul(term, factor.SetInt64(numerator)).Quo(term, factor.SetInt64(denominator))
		sum.Add(sum, term)
	}
	return sum
}

// oddSeries gives atan(x) for the sign -1, and atanh(x) for 1. It converges fast if x is well below 1.
func oddSeries(x *big.Float, sign float64) *big.Float {
	ratio := new(big.Float).Mul(x, x)
	return series(x, ratio.Mul(ratio, big.NewFloat(sign)), func(k int64) (int64, int64) { return 2*k - 1, 2*k + 1 })
}

// halfPi has enough bits to reduce the largest double.
var halfPi = sync.OnceValue(func() *big.Float {
	part := func(times, inverse float64) *big.Float {
		x := new(big.Float).SetPrec(1024+2*guardBits).Quo(big.NewFloat(1), big.NewFloat(inverse))
		x = oddSeries(x, -1)
		return x.Mul(x, big.NewFloat(times))
	}
	sum := part(8, 5) // Machin's formula
	return sum.Sub(sum, part(2, 239))
})

var ln2 = sync.OnceValue(func() *big.Float { return lnNearOne(2) })

// reduce returns n and x - n*unit, for the whole n that is nearest to x/unit.
func reduce(x float64, unit *big.Float) (n *big.Int, rest *big.Float) {
	rest = new(big.Float).SetPrec(uint(max(0, math.Ilogb(x)) + 2*guardBits))
	n, _ = rest.Quo(big.NewFloat(x), unit).Add(rest, big.NewFloat(math.Copysign(0.5, x))).Int(nil)
	rest.SetInt(n).Mul(rest, unit).Sub(big.NewFloat(x), rest)
	return n, rest.SetPrec(guardBits)
}

func sinCos(x float64) (sin, cos *big.Float) {
	quarters, rest := reduce(x, halfPi())
	ratio := new(big.Float).Mul(rest, rest)
	sin = series(rest, ratio, func(k int64) (int64, int64) { return -1, 2 * k * (2*k + 1) })
	cos = series(precise(1), ratio, func(k int64) (int64, int64) { return -1, 2 * k * (2*k - 1) })
	for range quarters.Bit(0) + 2*quarters.Bit(1) {
		sin, cos = cos, sin.Neg(sin)
	}
	return sin, cos
}

// atan halves the angle until its series converges fast.
func atan(x *big.Float) *big.Float {
	if x.Sign() == 0 || x.MantExp(nil) < -2 {
		return oddSeries(x, -1)
	}
	one, divisor := precise(1), new(big.Float).Mul(x, x)
	divisor.Add(divisor, one).Sqrt(divisor).Add(divisor, one)
	half := atan(x.Quo(x, divisor))
	return half.Add(half, half)
}

func lnNearOne(x float64) *big.Float {
	above, below := precise(x), precise(x)
	above.Sub(above, precise(1)).Quo(above, below.Add(below, precise(1)))
	half := oddSeries(above, 1)
	return half.Add(half, half)
}

func ln(x float64) float64 {
	if x <= 0 {
		return math.NaN()
	}
	mantissa, exponent := math.Frexp(x)
	if mantissa < math.Sqrt2/2 {
		mantissa, exponent = 2*mantissa, exponent-1
	}
	sum := precise(float64(exponent))
	return double(sum.Mul(sum, ln2()).Add(sum, lnNearOne(mantissa)))
}

func exp(x float64) float64 {
	const beyondDoubles = 800
	if math.Abs(x) > beyondDoubles {
		return math.Exp(x)
	}
	doublings, rest := reduce(x, ln2())
	sum := series(precise(1), rest, func(k int64) (int64, int64) { return 1, k })
	return double(sum.SetMantExp(sum, int(doublings.Int64())))
}
