package sym

import (
	"maps"

	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// Substitute returns the normal value v with its symbols replaced, and evaluated as far as
// that allows; calls stay folded unless Options.Recall is set. The keys of symbols
// are what value.Symbol returned, made Whole, or other closed terms.
// An operation that turns out to have no value stays a term.
func (c *Context) Substitute(v value.Value, symbols map[*value.Term]value.Value) value.Value {
	result, err := c.aside(func() value.Value { return c.substitution(symbols).value(v) })
	if err != nil {
		return c.fail(err)
	}
	return result
}

type substitution struct {
	c        *Context
	bindings map[*value.Term]value.Value // of symbols and variables
	done     map[value.Value]value.Value
}

func (c *Context) substitution(bindings map[*value.Term]value.Value) substitution {
	return substitution{c, bindings, map[value.Value]value.Value{}}
}

func (s substitution) value(v value.Value) value.Value {
	if v.Known() {
		return v
	}
	result, ok := s.done[v]
	if ok {
		return result
	}
	switch v.Kind() {
	case value.KindTerm:
		result = s.term(v.Term())
	case value.KindTable:
		lo, _, _ := v.Range()
		result = value.TableFrom(v.Type(), lo, mapValues(v.Table().Cells(), s.value)...)
	default:
		result = v.WithParts(mapValues(v.Parts(), s.value))
	}
	value.Share(result)
	s.done[v] = result
	return result
}

func (s substitution) term(t *value.Term) value.Value {
	if v, ok := s.bindings[t]; ok {
		return v
	}
	c, operands := s.c, t.Args()
	switch t.Op() {
	case value.OpSymbol, value.OpVariable:
		return t.Expanded()
	case value.OpIf:
		return s.either(operands[0], operands[1], operands[2])
	case value.OpAnd:
		return s.either(operands[0], operands[1], value.False)
	case value.OpOr:
		return s.either(operands[0], value.True, operands[1])
	case value.OpLambda:
		return s.closure(t)
	case value.OpForall:
		return s.quantified(forall, t)
	case value.OpExists:
		return s.quantified(exists, t)
	}
	args := mapValues(operands, s.value)
	last := len(args) - 1
	switch t.Op() {
	case value.OpField:
		return args[0].Field(t.Index())
	case value.OpAccess:
		return c.Access(args[0], t.Index(), "")
	case value.OpIs:
		return value.Is(args[0], t.Index())
	case value.OpApply:
		return c.ApplyN(args[0], "", args[1:]...)
	case value.OpCall:
		call := t.Recall(c.normalAll(args))
		if c.options.Recall != nil {
			return c.options.Recall(call)
		}
		return call
	case value.OpUpdate:
		value.Share(args[0])
		return c.update(args[0], value.Tuple(args[1:last]), args[last], t.Index() == 1, "")
	case value.OpEqual:
		return value.Equal(c.normal(args[0]), c.normal(args[1]))
	case value.OpSum:
		for i := 1; i < last; i += 2 {
			args[0] = value.Add(args[0], value.Mul(args[i], args[i+1]))
		}
		return args[0]
	case value.OpProduct:
		for _, factor := range args[1:] {
			args[0] = value.Mul(args[0], factor)
		}
		return args[0]
	}
	if op, ok := partialOps[t.Op()]; ok {
		return op(c, args[0], args[1], "")
	}
	if op, ok := binaryOps[t.Op()]; ok {
		return op(args[0], args[1])
	}
	return unaryOps[t.Op()](args[0])
}

var (
	partialOps = map[value.Op]func(c *Context, a, b value.Value, site string) value.Value{
		value.OpDiv: (*Context).Div, value.OpFloorDiv: (*Context).FloorDiv, value.OpMod: (*Context).Mod, value.OpPower: (*Context).Power,
	}
	binaryOps = map[value.Op]func(a, b value.Value) value.Value{
		value.OpBitAnd: value.BitAnd, value.OpBitOr: value.BitOr, value.OpBitXor: value.BitXor, value.OpLess: value.Less, value.OpLessEq: value.LessEq,
	}
	unaryOps = map[value.Op]func(value.Value) value.Value{
		value.OpFloor: value.Floor, value.OpNumerator: value.Numerator, value.OpDenominator: value.Denominator,
		value.OpIsInteger: value.IsInteger, value.OpNot: value.Not,
	}
)

func (s substitution) either(cond, a, b value.Value) value.Value {
	switch cond = s.value(cond); {
	case cond.IsTrue():
		return s.value(a)
	case cond.IsFalse():
		return s.value(b)
	}
	return value.Merge(cond, s.value(a), s.value(b), s.c.reader)
}

// closure returns the function that a LAMBDA or a quantifier binds.
func (s substitution) closure(t *value.Term) value.Value {
	last := len(t.Args()) - 1
	binders, body := t.Args()[:last], t.Args()[last]
	signature := &value.Signature{Type: t.Type()}
	for _, x := range binders {
		signature.Names, signature.Params = append(signature.Names, x.Term().Text()), append(signature.Params, x.Type())
	}
	if t.Op() != value.OpLambda {
		signature.Type = &types.Type{Kind: types.Func, Params: signature.Params, Result: types.Boolean}
	}
	code := func(c *Context, key value.Value) value.Value {
		bindings := map[*value.Term]value.Value{}
		maps.Copy(bindings, s.bindings)
		for i, arg := range value.Arguments(key) {
			bindings[binders[i].Term()] = arg
		}
		return c.substitution(bindings).value(body)
	}
	switch x := binders[0].Term(); {
	case len(binders) > 1:
	case len(x.Args()) > 0:
		return LambdaIn(signature, s.value(x.Args()[0]), s.value(x.Args()[1]), code)
	case x.Type().Word():
		return LambdaIn(signature, value.Int(x.Type().Lo.Int64()), value.Int(x.Type().Hi.Int64()), code)
	case x.Type().Kind == types.Bool || x.Type().Kind == types.Enum:
		return LambdaIn(signature, value.Int(0), value.Int(int64(len(x.Type().Constructors)-1)), code)
	}
	return Lambda1(signature, code)
}

func (s substitution) quantified(q *quantifier, t *value.Term) value.Value {
	p := s.closure(t)
	if closure := p.Closure(); closure.Ranged {
		return s.c.iterate(q, p, closure.Lo, closure.Hi, "")
	}
	return s.c.quantify(q, p, "")
}
