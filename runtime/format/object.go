package format

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
)

// This file prints objects, characters and integers.

var escaper = strings.NewReplacer(`"`, `\"`, `\`, `\\`)

// printed returns x as ~a writes it or, if readable, as ~s does.
func printed(x any, readable bool) string {
	switch x := x.(type) {
	case Shown:
		return string(x)
	case *big.Rat:
		return x.RatString()
	case float64:
		return floatText(x)
	case string:
		if readable {
			return `"` + escaper.Replace(x) + `"`
		}
		return x
	case rune:
		if readable {
			return `#\` + characterName(x)
		}
		return string(x)
	case bool:
		if x {
			return "T"
		}
	case []any:
		texts := make([]string, len(x))
		for i, item := range x {
			texts[i] = printed(item, readable)
		}
		if len(x) > 0 {
			return "(" + strings.Join(texts, " ") + ")"
		}
	}
	return "NIL"
}

func floatText(x float64) string {
	style := byte('e')
	if size := math.Abs(x); size == 0 || 1e-3 <= size && size < 1e7 {
		style = 'f'
	}
	text, exponent, scaled := strings.Cut(strconv.FormatFloat(x, style, -1, 64), "e")
	if !strings.Contains(text, ".") && !math.IsInf(x, 0) {
		text += ".0"
	}
	if scaled {
		n, _ := strconv.Atoi(exponent) // strconv wrote it
		text += "e" + strconv.Itoa(n)
	}
	return text
}

func (c call) object() string {
	x := c.next()
	text := printed(x, c.kind != 'a')
	if x == nil && c.colon {
		text = "()"
	}
	least := max(c.number(2, 0), 0)
	padding := repeat(c.char(3, ' '), least+roundUp(c.number(0, 0)-width(text)-least, c.count(1, 1, 1)))
	if c.at {
		return padding + text
	}
	return text + padding
}

var controlNames = strings.Fields(`Nul Soh Stx Etx Eot Enq Ack Bel Backspace Tab Newline Vt Page Return So Si
	Dle Dc1 Dc2 Dc3 Dc4 Nak Syn Etb Can Em Sub Esc Fs Gs Rs Us Space`)

func characterName(r rune) string {
	switch {
	case r <= ' ':
		return controlNames[r]
	case r == unicode.MaxASCII:
		return "Rubout"
	case !unicode.IsPrint(r):
		return fmt.Sprintf("U+%04X", r)
	}
	return string(r)
}

func (c call) character() string {
	x := c.next()
	r, ok := x.(rune)
	switch {
	case !ok:
		c.fail("needs a character, as in {| c |}, not %.50s", printed(x, true))
	case c.colon:
		return characterName(r)
	}
	return printed(r, c.at)
}

func integer(x any) (*big.Int, bool) {
	if q, ok := x.(*big.Rat); ok && q.IsInt() {
		return q.Num(), true
	}
	return nil, false
}

var radixes = map[rune]int{'b': 2, 'o': 8, 'd': 10, 'x': 16}

// inRadix prints an integer. Its width is the parameter at first.
func (c call) inRadix(radix, first int) string {
	x := c.next()
	var text string
	switch q, rational := x.(*big.Rat); {
	case !rational:
		text = printed(x, false)
	case !q.IsInt():
		text = strings.ToUpper(q.Num().Text(radix) + "/" + q.Denom().Text(radix))
	default:
		text = strings.ToUpper(new(big.Int).Abs(q.Num()).Text(radix))
		if c.colon {
			text = grouped(text, c.char(first+2, ','), c.count(first+3, 3, 1))
		}
		text = c.sign(q) + text
	}
	return padLeft(text, c.number(first, 0), c.char(first+1, ' '))
}

func (c call) sign(q *big.Rat) string {
	switch {
	case q.Sign() < 0:
		return "-"
	case c.at:
		return "+"
	}
	return ""
}

func grouped(digits string, comma rune, size int) string {
	var out strings.Builder
	for i, digit := range digits {
		if i > 0 && (len(digits)-i)%size == 0 {
			out.WriteRune(comma)
		}
		out.WriteRune(digit)
	}
	return out.String()
}

func (c call) radixOrWords() string {
	if c.has(0) {
		const maxRadix = 36
		radix := c.count(0, 0, 2)
		if radix > maxRadix {
			c.fail("needs a radix of at most %d, not %d", maxRadix, radix)
		}
		return c.inRadix(radix, 1)
	}
	x := c.next()
	n, ok := integer(x)
	switch {
	case !ok:
		c.fail("needs an integer, not %.50s", printed(x, true))
	case c.at:
		return c.roman(n)
	case c.colon:
		return ordinal(c.cardinal(n))
	}
	return c.cardinal(n)
}

var (
	units = strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve
		thirteen fourteen fifteen sixteen seventeen eighteen nineteen`)
	tens   = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
	powers = strings.Fields(`thousand million billion trillion quadrillion quintillion sextillion septillion
		octillion nonillion decillion undecillion duodecillion tredecillion quattuordecillion quindecillion
		sexdecillion septendecillion octodecillion novemdecillion vigintillion`)
	irregularOrdinals = map[string]string{
		"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth", "twelve": "twelfth",
	}
)

func (c call) cardinal(n *big.Int) string {
	var words []string
	switch n.Sign() {
	case 0:
		return units[0]
	case -1:
		words = []string{"negative"}
	}
	groups := strings.Split(grouped(new(big.Int).Abs(n).String(), ',', 3), ",")
	if len(groups) > len(powers)+1 {
		c.fail("has no words for a number of that size")
	}
	for i, digits := range groups {
		group, _ := strconv.Atoi(digits) // three digits
		if group >= 100 {
			words = append(words, units[group/100], "hundred")
		}
		switch rest := group % 100; {
		case rest == 0:
		case rest < len(units):
			words = append(words, units[rest])
		case rest%10 == 0:
			words = append(words, tens[rest/10-2])
		default:
			words = append(words, tens[rest/10-2]+"-"+units[rest%10])
		}
		if later := len(groups) - 1 - i; group > 0 && later > 0 {
			words = append(words, powers[later-1])
		}
	}
	return strings.Join(words, " ")
}

func ordinal(cardinal string) string {
	last := strings.LastIndexAny(cardinal, " -") + 1
	if irregular, ok := irregularOrdinals[cardinal[last:]]; ok {
		return cardinal[:last] + irregular
	}
	if stem, ok := strings.CutSuffix(cardinal, "y"); ok {
		return stem + "ieth"
	}
	return cardinal + "th"
}

var numerals = []struct {
	text  string
	value int64
}{
	{"M", 1000}, {"CM", 900}, {"D", 500}, {"CD", 400}, {"C", 100}, {"XC", 90}, {"L", 50},
	{"XL", 40}, {"X", 10}, {"IX", 9}, {"V", 5}, {"IV", 4}, {"I", 1},
}

// roman writes four as IV or, with a colon, as IIII.
func (c call) roman(n *big.Int) (text string) {
	limit := int64(3999)
	if c.colon {
		limit = 4999
	}
	if n.Sign() <= 0 || n.Cmp(big.NewInt(limit)) > 0 {
		c.fail("has Roman numerals only from 1 to %d", limit)
	}
	rest := n.Int64()
	for _, numeral := range numerals {
		if !c.colon || len(numeral.text) == 1 {
			text += strings.Repeat(numeral.text, int(rest/numeral.value))
			rest %= numeral.value
		}
	}
	return text
}
