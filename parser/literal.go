package parser

import (
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"pvsgo/parser/ast"
)

// maxNumeralLength keeps the conversion of a numeral, which is quadratic, quick.
const maxNumeralLength = 100_000

func (p *parser) number() *ast.Number {
	t := p.next()
	if len(t.Value) > maxNumeralLength {
		p.failAt(t.Pos.Offset, "this numeral is longer than the limit of %d digits", maxNumeralLength)
	}
	value := numeralValue(t.Value)
	if value == nil {
		p.failAt(t.Pos.Offset, "%s is not a numeral; PVS has the forms 12, 1.5, 0xFF, 0o17 and 0b101", describe(t))
	}
	return &ast.Number{ExprBase: p.exprFrom(t.Pos.Offset), Text: t.Value, Value: value}
}

// numeralValue returns nil if text is not a numeral.
func numeralValue(text string) *big.Rat {
	if small, err := strconv.ParseUint(text, 10, 64); err == nil {
		return new(big.Rat).SetUint64(small)
	}
	digits, fraction, _ := strings.Cut(text, ".")
	base := 10
	if fraction == "" && len(digits) > 2 && digits[0] == '0' {
		if i := strings.IndexByte("bBoOxX", digits[1]); i >= 0 {
			digits, base = digits[2:], [...]int{2, 8, 16}[i/2]
		}
	}
	numerator, ok := new(big.Int).SetString(digits+fraction, base)
	if !ok {
		return nil
	}
	denominator := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(len(fraction))), nil)
	return new(big.Rat).SetFrac(numerator, denominator)
}

// index reads the number after a backquote.
func (p *parser) index() int {
	t := p.next()
	index, err := strconv.Atoi(t.Value)
	if err != nil {
		p.failAt(t.Pos.Offset, "%s is not the number of a component", describe(t))
	}
	return index
}

func (p *parser) stringLiteral() string {
	if p.peek().Type != stringToken {
		p.expected("a string")
	}
	text := unquoted(p.next())
	var value strings.Builder
	for {
		plain, escape, found := strings.Cut(text, `\`)
		value.WriteString(plain)
		if !found {
			return value.String()
		}
		r, length := unescape(escape)
		value.WriteRune(r)
		text = escape[length:]
	}
}

func (p *parser) char() *ast.Char {
	t := p.next()
	text := unquoted(t)
	r, length := utf8.DecodeRuneInString(text)
	if r == '\\' {
		r, length = unescape(text[1:])
		length++
		if digits, ok := strings.CutPrefix(text, `\u`); ok {
			if code, err := strconv.ParseUint(digits, 16, 31); err == nil && code <= utf8.MaxRune {
				r, length = rune(code), len(text)
			}
		}
	}
	if text == "" || length != len(text) {
		p.failAt(t.Pos.Offset, "single quotes hold exactly one character; a string takes double quotes")
	}
	return &ast.Char{ExprBase: p.exprFrom(t.Pos.Offset), Value: r}
}

func unquoted(t *token) string { return t.Value[1 : len(t.Value)-1] }

// unescape reads the text after a backslash, and says how much of it the escape takes.
// A backslash that starts no escape stands for itself.
func unescape(text string) (r rune, length int) {
	const letters, meanings = `abefnrtv\"'`, "\a\b\x1b\f\n\r\t\v\\\"'"
	if i := strings.IndexByte(letters, text[0]); i >= 0 {
		return rune(meanings[i]), 1
	}
	start, base, mostDigits := 0, 8, 3
	switch text[0] {
	case 'x':
		start, base, mostDigits = 1, 16, 2
	case 'u':
		start, base, mostDigits = 1, 16, 4
	}
	for end := min(start+mostDigits, len(text)); end > start; end-- {
		if code, err := strconv.ParseUint(text[start:end], base, 31); err == nil {
			return rune(code), end
		}
	}
	return '\\', 0
}
