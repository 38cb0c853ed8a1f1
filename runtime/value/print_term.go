package value

import (
	"slices"
	"strconv"
	"strings"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
)

var primitiveNames = map[Op]string{
	OpMod: "mod", OpFloor: "floor", OpNumerator: "numerator", OpDenominator: "denominator", OpIsInteger: "integer?",
	OpBitAnd: "pvsgo_bit_and", OpBitOr: "pvsgo_bit_or", OpBitXor: "pvsgo_bit_xor",
}

// primitiveName spells a bit operation as PVS's prelude does, if that has one wide enough.
func primitiveName(t *Term) string {
	name := primitiveNames[t.op]
	if operation, bitwise := strings.CutPrefix(name, "pvsgo_bit_"); bitwise {
		for _, width := range []int{8, 16, 32, 64} {
			if !slices.ContainsFunc(t.Args(), func(v Value) bool { return !Bounds(v).HasHi || Bounds(v).Hi.Big().BitLen() > width }) {
				return "u" + strconv.Itoa(width) + operation
			}
		}
	}
	return name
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
		p.connective(t, " AND ", andLevel, least)
	case OpOr:
		p.connective(t, " OR ", orLevel, least)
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
		p.list(primitiveName(t)+"(", args, ")")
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

func (p *printer) connective(t *Term, operator string, own, least level) {
	defer p.close(p.open(own, least))
	defer p.leave(p.enter(0))
	d, opened := p.division(t), 0
	for i, operand := range d.operands {
		if i > 0 {
			p.write(operator)
		}
		if !d.regions[i].empty() {
			p.write("(")
			p.lets(d.regions[i])
			opened++
		}
		p.value(operand, own)
	}
	p.write(strings.Repeat(")", opened))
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
	continues := func(branch Value) bool { return branch.Op() == OpIf && !p.named(branch) }
	for keyword := "IF "; ; keyword = " ELSIF " {
		regions, cond, then, otherwise := p.division(t).regions, t.parts[0], 1, 2
		// A long chain through the first branches is turned round, to need no nesting.
		if first := t.parts[1]; continues(first) && !continues(t.parts[2]) && (keyword != "IF " || continues(first.p.parts[1])) {
			cond, then, otherwise = Not(cond), 2, 1
		}
		p.list(keyword, []Value{cond}, " THEN ")
		p.region(regions[then], t.parts[then])
		if !continues(t.parts[otherwise]) || !regions[otherwise].empty() {
			p.write(" ELSE ")
			p.region(regions[otherwise], t.parts[otherwise])
			p.write(" ENDIF")
			return
		}
		t = t.parts[otherwise].Term()
	}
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
