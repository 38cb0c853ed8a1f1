package value

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"pvsgo/runtime/num"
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
	v = canonical(v)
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
		p.record(v)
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
			p.write(quote(string(r), '\''))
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

func (p *printer) record(v Value) {
	t := v.p.typ
	switch t.Notation {
	case types.Tuple:
		p.list("(", v.p.parts, ")")
		return
	case types.String:
		if text, ok := v.Text(); ok {
			p.write(quote(text, '"'))
			return
		}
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

// The letters that may follow a backslash, and what they stand for.
const escapeLetters, escapeMeanings = `abefnrtv\"'`, "\a\b\x1b\f\n\r\t\v\\\"'"

func quote(text string, mark rune) string {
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
	if len(cells) == 0 || domain.Kind == types.Number && t.lo == 0 {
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

var primitiveNames = map[Op]string{
	OpMod: "mod", OpFloor: "floor", OpNumerator: "numerator", OpDenominator: "denominator", OpIsInteger: "integer?",
	OpBitAnd: "pvsgo_bit_and", OpBitOr: "pvsgo_bit_or", OpBitXor: "pvsgo_bit_xor",
}

func (p *printer) term(t *Term, least level) {
	args := t.parts
	switch t.op {
	case OpSymbol, OpVariable:
		p.write(t.text)
	case OpField:
		p.value(args[0], atomLevel)
		p.write("`", args[0].Type().Fields[t.index].Name)
	case OpAccess:
		of := args[0].Type()
		p.write(of.Fields[t.index].Name, "(")
		if p.value(args[0], openLevel); !args[0].IsTerm() {
			p.write(" :: ", of.Text) // a constructor alone need not fix the instance
		}
		p.write(")")
	case OpApply:
		p.value(args[0], atomLevel)
		p.list("(", args[1:], ")")
	case OpCall:
		p.write(t.text)
		for _, n := range t.groups {
			p.list("(", args[:n], ")")
			args = args[n:]
		}
		if len(args) > 0 {
			p.list("(", args, ")")
		}
	case OpSum:
		p.sum(args[0], args[1:], least)
	case OpProduct:
		p.infix(args, " * ", productLevel, least)
	case OpDiv:
		p.infix(args, " / ", productLevel, least)
	case OpPower:
		p.infix(args, " ^ ", powerLevel, least)
	case OpFloorDiv:
		p.write("floor(")
		p.infix(args, " / ", productLevel, openLevel)
		p.write(")")
	case OpLess, OpLessEq, OpEqual, OpIs:
		p.test(t, false, least)
	case OpNot:
		if inner := args[0].Term(); OpLess <= inner.op && inner.op <= OpIs && !p.named(args[0]) {
			p.test(inner, true, least)
			return
		}
		defer p.close(p.open(notLevel, least))
		p.write("NOT ")
		p.value(args[0], notLevel)
	case OpAnd:
		p.infix(p.chain(t), " AND ", andLevel, least)
	case OpOr:
		p.infix(p.chain(t), " OR ", orLevel, least)
	case OpForall:
		p.binding("FORALL", t, least)
	case OpExists:
		p.binding("EXISTS", t, least)
	case OpLambda:
		p.binding("LAMBDA", t, least)
	case OpUpdate:
		p.update(t, least)
	case OpIf:
		p.conditional(t)
	default:
		p.list(primitiveNames[t.op]+"(", args, ")")
	}
}

func (p *printer) infix(operands []Value, operator string, own, least level) {
	defer p.close(p.open(own, least))
	p.value(operands[0], own)
	for _, operand := range operands[1:] {
		p.write(operator)
		p.value(operand, own+1)
	}
}

// chain lists the operands of nested uses of one connective.
func (p *printer) chain(t *Term) (operands []Value) {
	for pending := []Value{t.parts[1], t.parts[0]}; len(pending) > 0; {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if v.Op() == t.op && !p.named(v) {
			pending = append(pending, v.p.parts[1], v.p.parts[0])
		} else {
			operands = append(operands, v)
		}
	}
	return operands
}

// bySign splits monomials into those that are added and, negated, those that are subtracted.
func bySign(pairs []Value) (plus, minus []Value) {
	for ; len(pairs) > 0; pairs = pairs[2:] {
		if pairs[0].Num().Sign() > 0 {
			plus = append(plus, pairs[0], pairs[1])
		} else {
			minus = append(minus, Neg(pairs[0]), pairs[1])
		}
	}
	return plus, minus
}

func (p *printer) sum(constant Value, pairs []Value, least level) {
	own := sumLevel
	switch {
	case len(pairs) == 0:
		p.number(constant, least)
		return
	case len(pairs) == 2 && constant == Int(0):
		own = productLevel
	}
	defer p.close(p.open(own, least))
	plus, minus := bySign(pairs)
	if len(plus) == 0 && constant.Num().Sign() > 0 {
		p.number(constant, sumLevel)
		p.monomials(" - ", " - ", minus)
		return
	}
	if p.monomials("", " + ", plus); len(plus) == 0 {
		p.monomials("-", " - ", minus)
	} else {
		p.monomials(" - ", " - ", minus)
	}
	switch constant.Num().Sign() {
	case 1:
		p.write(" + ", constant.Num().String())
	case -1:
		p.write(" - ", num.Neg(constant.Num()).String())
	}
}

func (p *printer) monomials(first, later string, pairs []Value) {
	for sign := first; len(pairs) > 0; sign, pairs = later, pairs[2:] {
		if p.write(sign); pairs[0] != Int(1) {
			p.write(pairs[0].Num().String(), " * ")
		}
		p.value(pairs[1], productLevel)
	}
}

// relations holds the symbol of each comparison, and that of its negation.
var relations = map[Op][2]string{
	OpLess: {" < ", " >= "}, OpLessEq: {" <= ", " > "}, OpEqual: {" = ", " /= "}, OpIs: {" = ", " /= "},
}

// test writes a comparison or a recognizer, or its negation.
func (p *printer) test(t *Term, negated bool, least level) {
	left, op, tag, own, polarity := t.parts[0], t.op, t.index, equalityLevel, 0
	if negated {
		polarity = 1
	}
	of := left.Type()
	if op == OpIs && len(of.Constructors) == 2 && negated {
		tag, polarity = 1, 0
	}
	switch op {
	case OpIs:
		if of.Kind == types.Data {
			if polarity == 1 {
				defer p.close(p.open(notLevel, least))
				p.write("NOT ")
			}
			p.list(of.Constructors[tag].Recognizer+"(", []Value{left}, ")")
			return
		}
	case OpLess, OpLessEq:
		own = comparisonLevel
	}
	defer p.close(p.open(own, least))
	right := t.parts[len(t.parts)-1]
	if op == OpLessEq && right == Int(-1) && whole(left) {
		op, right = OpLess, Int(0)
	}
	switch {
	case op == OpIs:
		p.value(left, withLevel)
		p.write(relations[op][polarity], of.Constructors[tag].Name)
	case left.Op() == OpSum && !p.named(left):
		plus, minus := bySign(left.p.parts[1:])
		p.sum(Int(0), plus, withLevel)
		p.write(relations[op][polarity])
		p.sum(right, minus, withLevel)
	default:
		p.value(left, withLevel)
		p.write(relations[op][polarity])
		p.value(right, withLevel)
	}
}

func (p *printer) conditional(t *Term) {
	for keyword := "IF "; ; keyword = " ELSIF " {
		p.list(keyword, t.parts[:1], " THEN ")
		p.value(t.parts[1], openLevel)
		if t.parts[2].Op() != OpIf || p.named(t.parts[2]) {
			break
		}
		t = t.parts[2].Term()
	}
	p.list(" ELSE ", t.parts[2:], " ENDIF")
}

func (p *printer) update(t *Term, least level) {
	defer p.close(p.open(withLevel, least))
	updates := []*Term{t}
	for t.parts[0].Op() == OpUpdate && !p.named(t.parts[0]) {
		t = t.parts[0].Term()
		updates = append(updates, t)
	}
	p.value(t.parts[0], sumLevel)
	opening := " WITH [("
	for _, u := range slices.Backward(updates) {
		last := len(u.parts) - 1
		p.list(opening, u.parts[1:last], [...]string{") := ", ") |-> "}[u.index])
		p.value(u.parts[last], openLevel)
		opening = ", ("
	}
	p.write("]")
}

func (p *printer) binding(keyword string, t *Term, least level) {
	defer p.close(p.open(openLevel, least))
	last := len(t.parts) - 1
	defer p.leave(p.enter(t.binds()))
	p.write(keyword, " (")
	for i, binder := range t.parts[:last] {
		x := binder.Term()
		if i > 0 {
			p.write(", ")
		}
		name := p.fresh(x.text, x.typ)
		if p.write(name, ": "); len(x.parts) > 0 {
			p.rangeType(x.parts[0], x.parts[1])
		} else {
			p.write(x.typ.Text)
		}
		p.bind(binder, name)
	}
	p.write("): ")
	p.body(t.parts[last])
}

// body writes v, after a LET for the large values that it repeats.
func (p *printer) body(v Value) {
	repeated := p.repeated(v)
	for i, shared := range repeated {
		p.lets++
		name := p.fresh("t"+strconv.Itoa(p.lets), types.Int)
		if i == 0 {
			p.write("LET ", name)
		} else {
			p.write(", ", name)
		}
		if t := shared.Type(); !t.Scalar() {
			p.write(": ", t.Text)
		}
		p.write(" = ")
		p.value(shared, orLevel)
		p.bind(shared, name)
	}
	if len(repeated) > 0 {
		p.write(" IN ")
	}
	p.value(v, openLevel)
}
