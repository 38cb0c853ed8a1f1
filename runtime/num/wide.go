package num

import (
	"math/big"
	"math/bits"
	"sync"
)

// A wide holds a wide number. It begins with its own box, and a short one is
// followed by its digits, so that a result costs one allocation.
type wide struct {
	box box
	num big.Int
	den Num // of a ratio: a positive integer
}

// newWide returns a wide with room for that many digits.
func newWide(digits int) *wide {
	switch {
	case digits <= 4:
		w := new(struct {
			wide
			room [4]big.Word
		})
		w.num.SetBits(w.room[:0])
		return &w.wide
	case digits <= 10:
		w := new(struct {
			wide
			room [10]big.Word
		})
		w.num.SetBits(w.room[:0])
		return &w.wide
	}
	return new(wide)
}

func (w *wide) seal(kind int64) Num {
	w.box = box{kind, w}
	return Num{extreme(w.num.Sign()), &w.box}
}

// integer returns w.num in its canonical form.
func (w *wide) integer() Num {
	switch {
	case w.num.IsInt64():
		return Int(w.num.Int64())
	case w.num.Sign() < 0:
		return w.seal(wideNegative)
	}
	return w.seal(widePositive)
}

// view returns the integer a as a big.Int that must not be changed. It is
// inlined, so that the one made for a word stays on the caller's stack.
func (a Num) view() *big.Int {
	if a.box != nil {
		return &a.box.wide.num
	}
	return big.NewInt(a.word)
}

// digits bounds the length of the integer a, in big.Words.
func (a Num) digits() int {
	if a.box == nil {
		return 64 / bits.UintSize
	}
	return len(a.box.wide.num.Bits())
}

// bitLen returns the size in bits of the larger part of a.
func (a Num) bitLen() int {
	return max(Numerator(a).view().BitLen(), Denominator(a).view().BitLen())
}

func addIntegers(a, b Num, sign int64) Num {
	w := newWide(max(a.digits(), b.digits()) + 1)
	if sign < 0 {
		w.num.Sub(a.view(), b.view())
	} else {
		w.num.Add(a.view(), b.view())
	}
	return w.integer()
}

func mulIntegers(a, b Num) Num {
	switch {
	case EqualInt(a, 1):
		return b
	case EqualInt(b, 1):
		return a
	case a.digits()+b.digits() > longDigits:
		return mulLong(a, b)
	}
	return multiply(a, b)
}

func multiply(a, b Num) Num {
	w := newWide(a.digits() + b.digits())
	w.num.Mul(a.view(), b.view())
	return w.integer()
}

// A division is scratch space: math/big needs more room for a quotient and a
// remainder than they end up taking, and callers want only one of the two.
type division struct{ dividend, quotient, remainder big.Int }

var divisions = sync.Pool{New: func() any { return new(division) }}

// divideIntegers returns floor(a / b) or else the remainder, for b other than 0.
func divideIntegers(a, b Num, wantQuotient bool) Num {
	if b.digits() > longDigits {
		return await(a, b, func(a, b Num) Num { return new(division).divide(a.view(), b, wantQuotient) })
	}
	d := divisions.Get().(*division)
	result := d.divide(a.view(), b, wantQuotient)
	divisions.Put(d)
	return result
}

// MulMod returns Mod(Mul(a, b), m), and keeps no large product.
func MulMod(a, b, m Num, site string) Num {
	if m.box == nil || !a.IsInteger() || !b.IsInteger() || !m.IsInteger() || a.digits()+b.digits() > longDigits {
		return Mod(Mul(a, b), m, site)
	}
	d := divisions.Get().(*division)
	result := d.divide(d.dividend.Mul(a.view(), b.view()), m, false)
	divisions.Put(d)
	return result
}

func (d *division) divide(a *big.Int, b Num, wantQuotient bool) Num {
	divisor := b.view()
	d.quotient.QuoRem(a, divisor, &d.remainder)
	roundedUp := d.remainder.Sign() == -b.Sign()
	if wantQuotient {
		if roundedUp {
			d.quotient.Sub(&d.quotient, big.NewInt(1))
		}
		return FromBig(&d.quotient)
	}
	if roundedUp {
		d.remainder.Add(&d.remainder, divisor)
	}
	return FromBig(&d.remainder)
}

//go:noinline
func floorDivIntSlow(a Num, k int64) Num {
	if k == 1 {
		return a
	}
	if k&(k-1) != 0 {
		return divideIntegers(a, Int(k), true)
	}
	w := newWide(a.digits())
	w.num.Rsh(a.view(), uint(bits.TrailingZeros64(uint64(k))))
	return w.integer()
}

//go:noinline
func modIntSlow(a Num, k int64) int64 {
	digits := a.box.wide.num.Bits()
	if uint64(k)>>(bits.UintSize-1) != 0 { // k is more than one digit
		return divideIntegers(a, Int(k), false).word
	}
	var rest uint
	if k&(k-1) == 0 {
		rest = uint(digits[0]) & uint(k-1)
	} else {
		for i := len(digits) - 1; i >= 0; i-- {
			_, rest = bits.Div(rest, uint(digits[i]), uint(k))
		}
	}
	if a.word < 0 && rest != 0 {
		return k - int64(rest)
	}
	return int64(rest)
}

// gcd returns the greatest common divisor of the integers n and d > 0.
func gcd(n, d Num) Num {
	if d.box == nil {
		return Int(gcdWords(ModInt(n, d.word), d.word))
	}
	if min(n.digits(), d.digits()) > longDigits {
		return gcdLong(n, d)
	}
	return euclid(n, d)
}

func euclid(n, d Num) Num {
	w := new(wide)
	w.num.GCD(nil, nil, n.view(), d.view())
	return w.integer()
}

func andSlow(a, b Num) Num { return combineBits(a, b, (*big.Int).And) }
func orSlow(a, b Num) Num  { return combineBits(a, b, (*big.Int).Or) }
func xorSlow(a, b Num) Num { return combineBits(a, b, (*big.Int).Xor) }

func combineBits(a, b Num, op func(z, x, y *big.Int) *big.Int) Num {
	a, b = Floor(a), Floor(b)
	w := newWide(max(a.digits(), b.digits()))
	op(&w.num, a.view(), b.view())
	return w.integer()
}
