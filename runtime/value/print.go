package value

import (
	"fmt"
	"strings"
	"unicode"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/types"
)

// A level is a precedence of PVS. A higher one binds tighter.
type level int

const (
	openLevel level = iota // LAMBDA, FORALL and LET
	orLevel
	andLevel
	notLevel
	equalityLevel
	comparisonLevel
	withLevel
	sumLevel
	productLevel // and unary minus
	powerLevel
	atomLevel
)

type printer struct {
	strings.Builder
	scope
	depth     int
	divisions map[*node]division // of the body that is being written
	letCount  int
}

// String returns v as PVS text. If v is not normal, each closure's body shows as "...".
func (v Value) String() string {
	var p printer
	p.variables = freeIn(v)
	p.body(v)
	return p.String()
}

func (p *printer) write(texts ...string) {
	for _, text := range texts {
		if p.Len()+len(text) > p.Cap() {
			fault.Need(2 * int64(p.Len()))
		}
		p.WriteString(text)
	}
}

// open starts an expression of level own, where one of level least is needed.
// The caller passes the result to close.
func (p *printer) open(own, least level) (parenthesised bool) {
	if own < least {
		p.WriteByte('(')
	}
	return own < least
}

func (p *printer) close(parenthesised bool) {
	if parenthesised {
		p.WriteByte(')')
	}
}

// value writes v, in parentheses if it binds less tightly than least.
func (p *printer) value(v Value, least level) {
	if p.depth++; p.depth&fault.HopMask == 0 {
		fault.Deeper(0, "", "", func() bool { p.form(canonical(v), least); return true }) // any depth that fits in memory
	} else {
		p.form(canonical(v), least)
	}
	p.depth--
}

func (p *printer) form(v Value, least level) {
	if name, ok := p.names[v.p]; ok {
		p.write(name)
		return
	}
	switch v.Kind() {
	case KindNumber:
		p.number(v, least)
	case KindBool, KindEnum:
		p.write(v.p.typ.Constructors[v.n].Name)
	case KindData:
		p.data(v)
	case KindRecord:
		p.record(v, least)
	case KindTable:
		p.table(v.Table(), least)
	case KindClosure:
		defer p.close(p.open(openLevel, least))
		p.write("LAMBDA (", strings.Join(v.Closure().Signature.Names, ", "), "): ...")
	case KindTerm:
		p.term(v.Term(), least)
	case KindAbsent:
		p.write("...")
	}
}

func (p *printer) number(v Value, least level) {
	text := v.Num().String()
	if strings.ContainsAny(text, "-/") {
		defer p.close(p.open(productLevel, least))
	}
	p.write(text)
}

func (p *printer) list(opening string, items []Value, closing string) {
	p.write(opening)
	for i, item := range items {
		if i > 0 {
			p.write(", ")
		}
		p.value(item, openLevel)
	}
	p.write(closing)
}

func (p *printer) collection(opening string, items []Value, closing string) {
	if len(items) == 0 {
		p.write(opening, " ", closing)
	} else {
		p.list(opening+" ", items, " "+closing)
	}
}

// maxNestedCons keeps a long list with an unknown end within the nesting that parsers take.
const maxNestedCons = 16

func (p *printer) data(v Value) {
	t := v.p.typ
	if t.Notation == types.Char {
		if r, ok := v.character(); ok && unicode.IsPrint(r) {
			p.write(Quote(string(r), '\''))
			return
		}
	}
	if t.Notation != types.List {
		if p.write(t.Constructors[v.n].Name); len(v.p.parts) > 0 {
			p.list("(", v.p.parts, ")")
		}
		return
	}
	var items []Value
	for v.p.kind == KindData && v.n == consTag && (items == nil || !p.named(v)) {
		items, v = append(items, v.Arg(0)), v.Arg(1)
	}
	switch {
	case v.p.kind == KindData && v.n == nullTag:
		p.collection("(:", items, ":)")
	case len(items) > maxNestedCons:
		p.collection("append((:", items, ":), ")
		p.list("", []Value{v}, ")")
	default:
		for i := range items {
			p.list("cons(", items[i:i+1], ", ")
		}
		p.list("", []Value{v}, strings.Repeat(")", len(items)))
	}
}

func (p *printer) record(v Value, least level) {
	t := v.p.typ
	switch t.Notation {
	case types.Tuple:
		p.list("(", v.p.parts, ")")
		return
	case types.String:
		if text, ok := v.Text(); ok {
			p.write(Quote(text, '"'))
			return
		}
	}
	if base, ok := v.updatedRecord(); ok {
		p.recordUpdate(v, base, least)
		return
	}
	p.write("(# ")
	for i, f := range t.Fields {
		if i > 0 {
			p.write(", ")
		}
		p.write(f.Name, " := ")
		p.value(v.Field(i), openLevel)
	}
	p.write(" #)")
}

// fieldOwner returns the unknown record whose field i the record v has in that same place, or the zero Value.
func (v Value) fieldOwner(i int) Value {
	if part := v.Field(i).Whole(); part.Op() == OpField && part.Term().index == i {
		return part.p.parts[0]
	}
	return Value{}
}

// updatedRecord returns the unknown record from which the record v has more than half of its fields,
// if the type of that has room for the others.
func (v Value) updatedRecord() (base Value, ok bool) {
	if !v.has(holdsTerm) {
		return base, false
	}
	t, kept := v.p.typ, map[Value]int{}
	for i := range t.Fields {
		owner := v.fieldOwner(i)
		if kept[owner]++; owner.p != nil && 2*kept[owner] > len(t.Fields) {
			of := owner.p.typ
			return owner, alike(of, t, false, nil) && (of.Text == t.Text || of.Subsumes(t))
		}
	}
	return base, false
}

func (p *printer) recordUpdate(v, base Value, least level) {
	defer p.close(p.open(withLevel, least))
	p.value(base, sumLevel)
	opening := " WITH [`"
	for i, f := range v.p.typ.Fields {
		if v.fieldOwner(i) != base {
			p.write(opening, f.Name, " := ")
			p.value(v.Field(i), openLevel)
			opening = ", `"
		}
	}
	p.write("]")
}

// The letters that may follow a backslash, and what they stand for.
const escapeLetters, escapeMeanings = `abefnrtv\"'`, "\a\b\x1b\f\n\r\t\v\\\"'"

// Quote returns text as a PVS literal between two marks, on one line and with no control character.
func Quote(text string, mark rune) string {
	out := []rune{mark}
	for _, r := range text {
		at := strings.IndexRune(escapeMeanings, r)
		switch {
		case at >= 0 && (r == mark || r != '"' && r != '\''):
			out = append(out, '\\', rune(escapeLetters[at]))
		case unicode.IsControl(r):
			out = append(out, []rune(fmt.Sprintf(`\x%02X`, r))...)
		default:
			out = append(out, r)
		}
	}
	return string(append(out, mark))
}

// literal reports whether the complete table t is written as its cells in brackets.
func (t *Table) literal() bool {
	return t.hi < t.lo || t.typ.Params[0].Kind == types.Number && t.lo == 0
}

func (p *printer) table(t *Table, least level) {
	if t.name != "" {
		p.write(t.name)
		return
	}
	if !t.Complete() {
		p.value(t.Updates(t.base, func(v Value) Value { return v }), least)
		return
	}
	cells, domain := t.Cells(), t.typ.Params[0]
	if t.Value().IsBitVector() {
		p.bitVector(cells)
		return
	}
	if t.literal() {
		p.collection("[:", cells, ":]")
		return
	}
	defer p.close(p.open(openLevel, least))
	index := p.fresh("i", t.typ)
	defer delete(p.taken, index)
	domainText := domain.Text
	if domain.Kind == types.Number {
		domainText = RangeText(Int(t.lo), Int(t.hi))
	}
	p.write("LAMBDA (", index, ": ", domainText, "): ")
	last := len(cells) - 1
	keyword := "IF "
	for i, cell := range cells[:last] {
		p.write(keyword, index, " = ")
		p.value(Key(domain, t.lo+int64(i)), openLevel)
		p.write(" THEN ")
		p.value(cell, openLevel)
		keyword = " ELSIF "
	}
	if last > 0 {
		p.list(" ELSE ", cells[last:], " ENDIF")
	} else {
		p.value(cells[0], openLevel)
	}
}

// RangeText returns the PVS type of the integers from lo to hi.
func RangeText(lo, hi Value) string {
	var p printer
	p.rangeType(lo, hi)
	return p.String()
}

func (p *printer) rangeType(lo, hi Value) {
	if lo == Int(0) {
		p.list("below(", []Value{Add(hi, Int(1))}, ")")
	} else {
		p.list("subrange(", []Value{lo, hi}, ")")
	}
}
