package num

import (
	"math"
	"math/bits"
)

// The Go compiler inlines every exported function of this file, and a test holds it to that.
//
// Its budget for a function is 80 nodes. A call costs 57, but only 17 through a
// parameter, so each operation hands its slow path to a helper as an argument.
// A fast path too long for the budget is handed over in the same way, and is
// inlined in its turn once the compiler sees which function it is.
//
// Go inlines none of this into a function of more than 5,000 nodes.

// Neg returns -a.
func Neg(a Num) Num { return neg(a, negSlow) }

func neg(a Num, slow func(Num) Num) Num {
	if a.box == nil && a.word != math.MinInt64 {
		return Num{word: -a.word}
	}
	return slow(a)
}

// Add returns a + b.
func Add(a, b Num) Num { return add(a, b, addSlow) }

func add(a, b Num, slow func(a, b Num) Num) Num {
	if sum := a.word + b.word; a.box == nil && b.box == nil && (sum < a.word) == (b.word < 0) {
		return Num{word: sum}
	}
	return slow(a, b)
}

// AddInt returns a + k.
func AddInt(a Num, k int64) Num { return addInt(a, k, addSlow) }

func addInt(a Num, k int64, slow func(a, b Num) Num) Num {
	if sum := a.word + k; a.box == nil && (sum < a.word) == (k < 0) {
		return Num{word: sum}
	}
	return slow(a, Num{word: k})
}

// Sub returns a - b.
func Sub(a, b Num) Num { return sub(a, b, subSlow) }

func sub(a, b Num, slow func(a, b Num) Num) Num {
	if rest := a.word - b.word; a.box == nil && b.box == nil && (rest > a.word) == (b.word < 0) {
		return Num{word: rest}
	}
	return slow(a, b)
}

// Mul returns a * b.
func Mul(a, b Num) Num { return either(a, b, mulWords, mulSlow) }

// MulInt returns a * k.
func MulInt(a Num, k int64) Num { return either(a, Num{word: k}, mulWords, mulSlow) }

// either returns the result of fast if it has one, and otherwise that of slow.
func either(a, b Num, fast func(a, b Num) (Num, bool), slow func(a, b Num) Num) Num {
	if result, ok := fast(a, b); ok {
		return result
	}
	return slow(a, b)
}

func mulWords(a, b Num) (Num, bool) {
	hi, lo := bits.Mul64(uint64(a.word), uint64(b.word))
	return Num{word: int64(lo)}, a.box == nil && b.box == nil && int64(hi)-a.word>>63&b.word-b.word>>63&a.word == int64(lo)>>63
}

// FloorDivWords returns floor(a / b) for b > 0.
func FloorDivWords(a, b int64) int64 {
	return int64(uint64(a^a>>63)/uint64(b)) ^ a>>63
}

// ModWords returns a - b * floor(a / b) for b > 0.
func ModWords(a, b int64) int64 {
	if b&(b-1) == 0 {
		return a & (b - 1)
	}
	return a - b*FloorDivWords(a, b)
}

// FloorDiv returns floor(a / b).
func FloorDiv(a, b Num, site string) Num { return divide(a, b, site, FloorDivWords, floorDivSlow) }

// Mod returns a - b * floor(a / b).
func Mod(a, b Num, site string) Num { return divide(a, b, site, ModWords, modSlow) }

func divide(a, b Num, site string, fast func(a, b int64) int64, slow func(a, b Num, site string) Num) Num {
	if a.box == b.box && a.box == nil && b.word > 0 {
		return Num{word: fast(a.word, b.word)}
	}
	return slow(a, b, site)
}

// FloorDivInt returns floor(a / k) for a whole a and k > 0.
func FloorDivInt(a Num, k int64) Num { return floorDivInt(a, k, FloorDivWords, floorDivIntSlow) }

func floorDivInt(a Num, k int64, fast func(a, b int64) int64, slow func(Num, int64) Num) Num {
	if a.box == nil {
		return Num{word: fast(a.word, k)}
	}
	return slow(a, k)
}

// ModInt returns a - k * floor(a / k) for a whole a and k > 0.
func ModInt(a Num, k int64) int64 { return modInt(a, k, ModWords, modIntSlow) }

func modInt(a Num, k int64, fast func(a, b int64) int64, slow func(Num, int64) int64) int64 {
	if a.box == nil {
		return fast(a.word, k)
	}
	return slow(a, k)
}

// Floor returns the greatest integer that is at most a.
func Floor(a Num) Num { return round(a, floorSlow) }

// Ceiling returns the least integer that is at least a.
func Ceiling(a Num) Num { return round(a, ceilingSlow) }

func round(a Num, slow func(Num) Num) Num {
	if a.box == nil {
		return a
	}
	return slow(a)
}

// BitAnd returns the bitwise AND of two integers, in two's complement.
func BitAnd(a, b Num) Num { return bitwise(a, b, a.word&b.word, andSlow) }

// BitOr returns the bitwise OR of two integers, in two's complement.
func BitOr(a, b Num) Num { return bitwise(a, b, a.word|b.word, orSlow) }

// BitXor returns the bitwise XOR of two integers, in two's complement.
func BitXor(a, b Num) Num { return bitwise(a, b, a.word^b.word, xorSlow) }

func bitwise(a, b Num, ofWords int64, slow func(a, b Num) Num) Num {
	if a.box == nil && b.box == nil {
		return Num{word: ofWords}
	}
	return slow(a, b)
}

// Two numbers with the same box are words, or fractions with one denominator, or
// one wide number. Each way, they compare as their word fields do.

// Less reports whether a < b.
func Less(a, b Num) bool { return less(a, b, Cmp) }

// LessEq reports whether a <= b.
func LessEq(a, b Num) bool { return !less(b, a, Cmp) }

// LessInt reports whether a < k.
func LessInt(a Num, k int64) bool { return less(a, Num{word: k}, Cmp) }

// GreaterInt reports whether a > k.
func GreaterInt(a Num, k int64) bool { return less(Num{word: k}, a, Cmp) }

func less(a, b Num, slow func(a, b Num) int) bool {
	if a.box == b.box {
		return a.word < b.word
	}
	return slow(a, b) < 0
}

// Equal reports whether a = b.
func Equal(a, b Num) bool { return equal(a, b, equalSlow) }

func equal(a, b Num, slow func(a, b *box) bool) bool {
	return a.word == b.word && (a.box == b.box || slow(a.box, b.box))
}

// EqualInt reports whether a = k.
func EqualInt(a Num, k int64) bool { return a.word == k && a.box == nil }

// Narrow returns a if it is an integer in lo..hi, and otherwise raises a fault that names the type.
func Narrow(a Num, lo, hi int64, typeText, site string) int64 {
	return narrow(a, lo, hi, typeText, site, Misfit)
}

// NarrowWord is Narrow for a word.
func NarrowWord(a, lo, hi int64, typeText, site string) int64 {
	return narrow(Num{word: a}, lo, hi, typeText, site, Misfit)
}

func narrow(a Num, lo, hi int64, typeText, site string, explain func(Num, string, string) error) int64 {
	if a.box != nil || a.word < lo || a.word > hi {
		panic(explain(a, typeText, site))
	}
	return a.word
}

// AtLeast returns a if it is an integer and a >= lo, and otherwise raises a fault that names the type.
func AtLeast(a Num, lo int64, typeText, site string) Num {
	return atLeast(a, lo, typeText, site, Misfit)
}

func atLeast(a Num, lo int64, typeText, site string, explain func(Num, string, string) error) Num {
	if a.word < lo || a.box != nil && a.box.den != widePositive {
		panic(explain(a, typeText, site))
	}
	return a
}
