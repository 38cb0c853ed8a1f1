package pvsio

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/program"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A notation prints values as PVS's ground evaluator does.
type notation struct {
	places int  // the most decimal places: PRECISION
	exact  bool // a number is a fraction unless its decimal ends: NOT PP_RATIONALS
}

// show returns the text of an answer. One that PVS could not print stays as pvsgo writes it.
func (n notation) show(answer program.Answer) string {
	if answer.Value.IsAbsent() {
		return answer.Text
	}
	p := printer{notation: n}
	p.value(answer.Value)
	return p.String()
}

type printer struct {
	notation
	layout
}

func (p *printer) value(v value.Value) {
	if p.depth&fault.HopMask == fault.HopMask { // any depth that fits in memory
		fault.Deeper(0, "", "", func() bool { p.form(v); return true })
	} else {
		p.form(v)
	}
}

func (p *printer) form(v value.Value) {
	switch v.Kind() {
	case value.KindNumber:
		p.text(p.number(v.Num().Rat()))
	case value.KindRecord:
		p.record(v)
	case value.KindData:
		p.data(v)
	case value.KindTable:
		p.table(v)
	default:
		p.text(v.String())
	}
}

// series writes some items between brackets, aligned with the first.
func (p *printer) series(opening string, count int, between breaking, item func(i int), closing string) {
	p.begin(opening, 0)
	for i := range count {
		if i > 0 {
			p.text(", ")
			p.mayBreak(between)
		}
		item(i)
	}
	p.end(closing)
}

func (p *printer) values(opening string, items []value.Value, closing string) {
	p.series(opening, len(items), fill, func(i int) { p.value(items[i]) }, closing)
}

var stringEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func (p *printer) string(text string) { p.text(`"` + stringEscapes.Replace(text) + `"`) }

func (p *printer) record(v value.Value) {
	t := v.Type()
	if t.Notation == types.Tuple {
		p.values("(", v.Parts(), ")")
		return
	}
	if t.Notation == types.String {
		if text, ok := v.Text(); ok {
			p.string(text)
			return
		}
	}
	order := make([]int, len(t.Fields))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		return cmp.Compare(strings.ToLower(t.Fields[i].Name), strings.ToLower(t.Fields[j].Name))
	})
	p.series("(# ", len(order), linear, func(i int) {
		p.begin("", 2)
		p.text(t.Fields[order[i]].Name + " ")
		p.mayBreak(fill)
		p.text(":= ")
		p.value(v.Field(order[i]))
		p.end("")
	}, " #)")
}

func (p *printer) data(v value.Value) {
	t := v.Type()
	if t.Notation != types.List {
		p.text(t.Constructors[v.Tag()].Name)
		if args := v.Parts(); len(args) == 1 && args[0].Type().Notation == types.Tuple {
			p.value(args[0]) // its parentheses serve
		} else if len(args) > 0 {
			p.values("(", args, ")")
		}
		return
	}
	items, _ := v.Items()
	switch {
	case t.Fields[0].Type.Notation == types.Char:
		var text []rune
		for _, item := range items {
			code, _ := item.Arg(0).Int64()
			text = append(text, rune(code))
		}
		p.string(string(text))
	case len(items) == 0:
		p.text("(: :)")
	default:
		p.values("(: ", items, " :)")
	}
}

func (p *printer) table(v value.Value) {
	t := v.Type()
	lo, hi, _ := v.Range()
	if !v.Table().Complete() || t.Params[0].Kind != types.Number || hi < lo {
		p.text(v.String())
		return
	}
	cells := v.Table().Cells()
	switch {
	case lo != 0:
		p.text(fmt.Sprintf("LAMBDA (ii: subrange(%d, %d)): ", lo, hi))
		p.series("COND ", len(cells), linear, func(i int) {
			p.text(fmt.Sprintf("ii = %d -> ", lo+int64(i)))
			p.value(cells[i])
		}, " ENDCOND")
	case t.Result.Kind == types.Bool: // a bit vector, with cell 0 first
		bits := new(big.Int)
		for i, cell := range cells {
			if cell.IsTrue() {
				bits.SetBit(bits, len(cells)-1-i, 1)
			}
		}
		p.text(fmt.Sprintf("bv[%d](0b%b)", len(cells), bits))
	default:
		p.values("[: ", cells, " :]")
	}
}

const (
	overline = "\u0305" // follows each digit that repeats
	ellipsis = "¨"      // follows a decimal that has been cut short
)

// number returns q as a decimal, which is cut and never rounded.
func (n notation) number(q *big.Rat) string {
	if q.IsInt() {
		return q.Num().String()
	}
	fixed, ends := q.FloatPrec()
	switch {
	case n.exact && ends:
		return q.FloatString(fixed)
	case n.exact:
		return q.String()
	}
	whole, remainder := new(big.Int).QuoRem(new(big.Int).Abs(q.Num()), q.Denom(), new(big.Int))
	var fraction strings.Builder
	var repeated *big.Int // the remainder with which the repeating digits begin
	ten, digit := big.NewInt(10), new(big.Int)
	places, complete := 0, false
	for ; places < n.places && !complete; places++ {
		if places == fixed {
			repeated = new(big.Int).Set(remainder)
		}
		digit.QuoRem(remainder.Mul(remainder, ten), q.Denom(), remainder)
		if fraction.WriteString(digit.String()); repeated != nil {
			fraction.WriteString(overline)
		}
		complete = remainder.Sign() == 0 || repeated != nil && remainder.Cmp(repeated) == 0
	}
	text := whole.String()
	if q.Sign() < 0 && strings.ContainsAny(text+fraction.String(), "123456789") {
		text = "-" + text
	}
	switch {
	case places == 0:
		return text
	case !complete && repeated != nil:
		fraction.WriteString(ellipsis + overline)
	case !complete:
		fraction.WriteString(ellipsis)
	}
	return text + "." + fraction.String()
}
