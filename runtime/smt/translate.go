package smt

import (
	"fmt"
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A translator turns normal values into exprs that mean the same.
type translator struct {
	*builder
	done  map[value.Value]*expr
	depth int
}

// maxDepth is how deep a term is followed, well within Go's stack.
const maxDepth = 100_000

func newTranslator() *translator {
	return &translator{builder: newBuilder(), done: map[value.Value]*expr{}}
}

func (tr *translator) value(v value.Value) *expr {
	if t := v.Term(); t != nil {
		v = t.Value()
	}
	e := tr.done[v]
	if e == nil {
		tr.depth++
		e = tr.translate(v)
		tr.depth--
		tr.done[v] = e
	}
	return e
}

func (tr *translator) values(vs []value.Value) []*expr {
	exprs := make([]*expr, len(vs))
	for i, v := range vs {
		exprs[i] = tr.value(v)
	}
	return exprs
}

func (tr *translator) translate(v value.Value) *expr {
	t := v.Type()
	switch v.Kind() {
	case value.KindNumber:
		return tr.number(v.Num())
	case value.KindBool:
		if v.IsTrue() {
			return tr.yes
		}
		return tr.no
	case value.KindEnum, value.KindData:
		return tr.make(tr.of(t).variants[v.Tag()].construct, tr.values(v.Parts())...)
	case value.KindRecord:
		if whole := v.Whole(); whole != v {
			return tr.value(whole)
		}
		return tr.make(tr.of(t).variants[0].construct, tr.values(v.Parts())...)
	case value.KindTable:
		return tr.table(v)
	case value.KindTerm:
		if tr.depth > maxDepth && v.Term().Closed() {
			break
		}
		e := tr.term(v.Term())
		if t.Integer {
			return tr.convert(e, intSort)
		}
		return e
	}
	return tr.anything(t)
}

// anything applies a new function, about which nothing is claimed.
func (tr *translator) anything(t *types.Type, args ...*expr) *expr {
	return tr.make(tr.declare("", operator{kind: symbol, params: sortsOf(args), result: tr.exact(t)}), args...)
}

func (tr *translator) table(v value.Value) *expr {
	t, table := v.Type(), v.Table()
	var f *expr
	if table.Complete() {
		f = tr.make(tr.declare("outside a table", operator{kind: symbol, result: tr.of(t)}))
	} else {
		f = tr.value(table.Base())
	}
	for key, cell := range table.Entries() {
		f = tr.update(t, f, tr.values(value.Arguments(key)), tr.value(cell))
	}
	return f
}

// operatorNames holds the operators that SMT-LIB has as they are.
var operatorNames = map[value.Op]string{
	value.OpLess: "<", value.OpLessEq: "<=", value.OpNot: "not", value.OpAnd: "and", value.OpOr: "or",
}

func (tr *translator) term(t *value.Term) *expr {
	switch t.Op() {
	case value.OpVariable:
		return tr.variable(t.Type())
	case value.OpSum:
		return tr.sum(t.Value())
	}
	args := tr.values(t.Args())
	last := len(args) - 1
	switch t.Op() {
	case value.OpSymbol, value.OpCall:
		return tr.named(t, args)
	case value.OpField:
		return tr.make(args[0].sort().variants[0].fields[t.Index()], args[0])
	case value.OpAccess:
		return tr.access(t.Args()[0].Type(), args[0], t.Index())
	case value.OpApply:
		return tr.apply(t.Args()[0].Type(), args[0], args[1:])
	case value.OpUpdate:
		return tr.update(t.Type(), args[0], args[1:last], args[last])
	case value.OpProduct:
		return tr.arithmetic("*", args...)
	case value.OpDiv:
		return tr.divide(args[0], args[1])
	case value.OpFloorDiv:
		return tr.floorDivide(args[0], args[1])
	case value.OpMod:
		return tr.mod(args[0], args[1])
	case value.OpFloor:
		return tr.convert(args[0], intSort)
	case value.OpBitAnd, value.OpBitOr, value.OpBitXor:
		if exact := tr.bitwise(t, args); exact != nil {
			return exact
		}
		fallthrough
	case value.OpPower, value.OpNumerator, value.OpDenominator:
		return tr.primitive(t.Op(), tr.exact(t.Type()), args)
	case value.OpIsInteger:
		return tr.isInteger(args[0])
	case value.OpLess, value.OpLessEq:
		return tr.compare(operatorNames[t.Op()], args[0], args[1])
	case value.OpEqual:
		return tr.equal(t.Args()[0].Type(), args[0], args[1])
	case value.OpIs:
		return tr.is(args[0], t.Index())
	case value.OpNot, value.OpAnd, value.OpOr:
		return tr.call(operatorNames[t.Op()], boolSort, args...)
	case value.OpIf:
		return tr.ite(args[0], args[1], args[2])
	case value.OpLambda:
		return tr.bind(lambda, tr.of(t.Type()), args[:last], args[last])
	case value.OpForall:
		return tr.forall(typesOf(args[:last]), args[:last], args[last])
	case value.OpExists:
		return tr.not(tr.forall(typesOf(args[:last]), args[:last], tr.not(args[last])))
	}
	return tr.anything(t.Type(), args...)
}

func typesOf(variables []*expr) (list []*types.Type) {
	for _, x := range variables {
		list = append(list, x.op.typ)
	}
	return list
}

// named translates a symbol or a folded call. A call's parameter types are not known, so it takes Reals.
func (tr *translator) named(t *value.Term, args []*expr) *expr {
	for i, arg := range args {
		if arg.sort() == intSort {
			args[i] = tr.convert(arg, realSort)
		}
	}
	key := fmt.Sprint("named ", t.Op(), " ", tr.typeKey(t.Type()), " ", t.Text())
	return tr.unknown(t.Type(), origin{key: key, args: args})
}

func (tr *translator) sum(v value.Value) *expr {
	constant, monomials := value.Linear(v)
	var summands []*expr
	for _, m := range monomials {
		e := tr.value(m.Atom.Value())
		if !num.EqualInt(m.Coefficient, 1) {
			e = tr.arithmetic("*", tr.number(m.Coefficient), e)
		}
		summands = append(summands, e)
	}
	if constant.Sign() != 0 {
		summands = append(summands, tr.number(constant))
	}
	if len(summands) == 1 {
		return summands[0]
	}
	return tr.arithmetic("+", summands...)
}

// access applies an accessor, which several constructors may share.
func (tr *translator) access(t *types.Type, d *expr, accessor int) *expr {
	var result *expr
	for tag, c := range t.Constructors {
		i := slices.Index(c.Fields, accessor)
		if i < 0 {
			continue
		}
		if field := tr.make(d.sort().variants[tag].fields[i], d); result == nil {
			result = field
		} else {
			result = tr.ite(tr.is(d, tag), field, result)
		}
	}
	return result
}
