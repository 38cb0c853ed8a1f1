package format

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

// This file prints numbers with a decimal point. Given the number of digits,
// it rounds the exact value, and a half goes away from zero.

// A number is a value to print. Free is the decimal that stands for it where no number of digits is given.
type number struct{ exact, free *big.Rat }

func toNumber(x any) (number, bool) {
	switch x := x.(type) {
	case float64:
		if math.IsInf(x, 0) {
			break
		}
		return number{new(big.Rat).SetFloat64(x), shortest(big.NewFloat(x))}, true
	case *big.Rat:
		if _, ends := x.FloatPrec(); ends {
			return number{x, x}, true
		}
		const singleBits = 24 // Lisp turns a ratio into a single float
		return number{x, shortest(new(big.Float).SetPrec(singleBits).SetRat(x))}, true
	}
	return number{}, false
}

func shortest(x *big.Float) *big.Rat {
	q, ok := new(big.Rat).SetString(x.Text('e', -1))
	if !ok { // the exponent is too large to be read
		q, _ = x.Rat(nil)
	}
	return q
}

// scaled returns the size of q times 10^k.
func scaled(q *big.Rat, k int) *big.Rat {
	power := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(k, -k))), nil))
	if k < 0 {
		power.Inv(power)
	}
	return power.Abs(power.Mul(power, q))
}

// rounded returns the digits of the natural q before and after the point. There are none before it below 1.
func rounded(q *big.Rat, places int) (whole, fraction string) {
	whole, fraction, _ = strings.Cut(q.FloatString(places), ".")
	return strings.TrimPrefix(whole, "0"), fraction
}

func placesOf(decimal *big.Rat) int {
	places, _ := decimal.FloatPrec()
	return places
}

// magnitude returns the n for which the size of q is from 10^(n-1) up to 10^n, or 0 for zero.
func magnitude(q *big.Rat) int {
	if q.Sign() == 0 {
		return 0
	}
	n := len(new(big.Int).Abs(q.Num()).String()) - len(q.Denom().String())
	if scaled(q, -n).Cmp(big.NewRat(1, 1)) >= 0 {
		n++
	}
	return n
}

func (c call) real() string {
	if c.kind == '/' && c.text != "pvs:d" && c.text != "pvs::d" {
		c.fail("calls %s, but the only function here is pvs:d", c.text)
	}
	arg := c.next()
	x, ok := toNumber(arg)
	switch {
	case !ok && c.kind == '/':
		c.fail("needs a number, not %.50s", printed(arg, true))
	case !ok && c.kind == '$':
		return padLeft(printed(arg, false), c.number(2, 0), ' ')
	case !ok:
		return padLeft(printed(arg, false), c.number(0, 0), ' ')
	}
	switch c.kind {
	case 'f':
		return c.fixed(x)
	case 'e':
		return c.exponential(x)
	case 'g':
		return c.general(x)
	case '$':
		return c.monetary(x)
	}
	return c.decimal(x)
}

// digits writes x times 10^k with a point, in room characters if it can.
// A negative places asks for as many as x needs, and a negative room for any width.
func (x number) digits(k, places, room int) (whole, fraction string) {
	if places >= 0 {
		return rounded(scaled(x.exact, k), places)
	}
	free := scaled(x.free, k)
	if places = placesOf(free); room >= 0 {
		places = min(places, max(room-1-max(magnitude(free), 0), 0))
	}
	whole, fraction = rounded(free, places)
	if fraction = strings.TrimRight(fraction, "0"); fraction == "" && (room < 0 || len(whole)+1 < room) {
		fraction = "0"
	}
	return whole, fraction
}

// room returns the width that the first parameter leaves beside the given text, or -1 if there is none.
func (c call) room(beside string) int {
	if !c.has(0) {
		return -1
	}
	return max(c.number(0, 0)-width(beside), 0)
}

// field lays out a number. The parameters at overflow and after it give the characters for too little room and too much.
func (c call) field(sign, whole, rest string, overflow int) string {
	if room := c.room(sign + "." + rest); whole == "" && (room != 0 || rest == "") {
		whole = "0"
	}
	text := sign + whole + "." + rest
	if c.has(0) && c.has(overflow) && width(text) > c.number(0, 0) {
		return repeat(c.char(overflow, 0), c.number(0, 0))
	}
	return padLeft(text, c.number(0, 0), c.char(overflow+1, ' '))
}

// fixed is ~w,d,k,overflow,padF.
func (c call) fixed(x number) string {
	sign := c.sign(x.exact)
	whole, fraction := x.digits(c.number(2, 0), c.count(1, -1, 0), c.room(sign))
	return c.field(sign, whole, fraction, 3)
}

// exponential is ~w,d,e,k,overflow,pad,markerE.
func (c call) exponential(x number) string {
	sign, k, places := c.sign(x.exact), c.number(3, 1), c.count(1, -1, 0)
	if places >= 0 && k > 0 {
		places = max(places-k+1, 0)
	} else if places >= 0 {
		places = max(places, 1-k)
	}
	for exponent := magnitude(x.exact) - k; ; exponent++ {
		if x.exact.Sign() == 0 {
			exponent = 0
		}
		digits, direction := strconv.Itoa(max(exponent, -exponent)), "+"
		if exponent < 0 {
			direction = "-"
		}
		if c.has(0) && c.has(2) && c.has(4) && len(digits) > c.number(2, 0) {
			return repeat(c.char(4, 0), c.number(0, 0))
		}
		suffix := string(c.char(6, 'e')) + direction + padLeft(digits, c.number(2, 0), '0')
		whole, fraction := x.digits(-exponent, places, c.room(sign+suffix))
		zeros := len(fraction) - len(strings.TrimLeft(fraction, "0"))
		if carried := len(whole) > max(k, 0) || k < 0 && zeros < min(-k, len(fraction)); !carried {
			return c.field(sign, whole, fraction+suffix, 4)
		}
	}
}

// general has the parameters of ~E, and is ~F for a number of middling size.
func (c call) general(x number) string {
	const mostWhole = 7
	n := magnitude(x.exact)
	needed := max(placesOf(scaled(x.free, -n)), 1)
	digits := c.count(1, max(needed, min(n, mostWhole)), 0)
	given := make([]param, 7)
	copy(given, c.values)
	if n < 0 || n > digits {
		given[1] = param{written, digits}
		return call{c.directive, given, c.args}.exponential(x)
	}
	gap := c.number(2, 2) + 2
	given[0].value -= gap
	asFixed := call{c.directive, []param{given[0], {written, digits - n}, {}, given[4], given[5]}, c.args}
	return asFixed.fixed(x) + repeat(' ', gap)
}

// monetary is ~d,n,w,pad$.
func (c call) monetary(x number) string {
	whole, fraction := x.digits(0, c.count(0, 2, 0), -1)
	sign, text := c.sign(x.exact), padLeft(whole, c.number(1, 1), '0')+"."+fraction
	if c.colon {
		return sign + padLeft(text, c.number(2, 0)-len(sign), c.char(3, ' '))
	}
	return padLeft(sign+text, c.number(2, 0), c.char(3, ' '))
}

// decimal is PVS's ~magnitude,left,right/pvs:d/. It rounds to a multiple of
// 10^magnitude, and pads the two sides of the point.
func (c call) decimal(x number) string {
	unit := c.number(0, -6)
	multiples, _ := new(big.Rat).SetString(scaled(x.exact, -unit).FloatString(0))
	text := scaled(multiples, unit).FloatString(max(-unit, 0))
	whole, fraction, _ := strings.Cut(text, ".")
	if fraction = strings.TrimRight(fraction, "0"); fraction != "" {
		fraction = "." + fraction
	}
	if x.exact.Sign() < 0 && multiples.Sign() != 0 {
		whole = "-" + whole
	}
	return padLeft(whole, c.number(1, 0), ' ') + fraction + repeat(' ', c.number(2, 0)-len(fraction))
}
