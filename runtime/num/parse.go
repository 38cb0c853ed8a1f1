package num

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// Parse reads a number with an optional sign: an integer (42, 0x2A, 0o52,
// 0b101010), a decimal (4.25), or an integer over an integer (1/3).
func Parse(text string) (Num, error) {
	unsigned, negative := strings.CutPrefix(text, "-")
	if !negative {
		unsigned = strings.TrimPrefix(text, "+")
	}
	var n, d Num
	var nOK, dOK bool
	if top, bottom, found := strings.Cut(unsigned, "/"); found {
		n, nOK = parseNatural(top)
		d, dOK = parseNatural(bottom)
	} else if whole, decimals, found := strings.Cut(unsigned, "."); found {
		n, nOK = parseDigits(whole+decimals, 10)
		d, _ = parseDigits("1"+strings.Repeat("0", len(decimals)), 10)
		dOK = whole != "" && decimals != ""
	} else {
		n, nOK = parseNatural(unsigned)
		d, dOK = Int(1), true
	}
	if !nOK || !dOK {
		return Num{}, fmt.Errorf("%.40q is not a number", text)
	}
	if d.word == 0 {
		return Num{}, fmt.Errorf("%.40q divides by zero", text)
	}
	if negative {
		n = Neg(n)
	}
	return Div(n, d, ""), nil
}

// MustParse is Parse for the constants of generated code. It panics on bad text.
func MustParse(text string) Num {
	n, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return n
}

func parseNatural(text string) (Num, bool) {
	if len(text) > 2 && text[0] == '0' {
		switch text[1] {
		case 'x', 'X':
			return parseDigits(text[2:], 16)
		case 'o', 'O':
			return parseDigits(text[2:], 8)
		case 'b', 'B':
			return parseDigits(text[2:], 2)
		}
	}
	return parseDigits(text, 10)
}

func parseDigits(digits string, base int) (Num, bool) {
	if n, err := strconv.ParseUint(digits, base, 63); err == nil {
		return Int(int64(n)), true
	}
	if strings.ContainsAny(digits, "+-") {
		return Num{}, false
	}
	// math/big reads digits in quadratic time, so a long run is read in halves.
	const longestRun = 4096
	if half := len(digits) / 2; len(digits) > longestRun {
		high, highOK := parseDigits(digits[:len(digits)-half], base)
		low, lowOK := parseDigits(digits[len(digits)-half:], base)
		scale := new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(half)), nil)
		return Add(Mul(high, FromBig(scale)), low), highOK && lowOK
	}
	w := new(wide)
	if _, ok := w.num.SetString(digits, base); !ok {
		return Num{}, false
	}
	return w.integer(), true
}
