package bound

import (
	"math"
	"slices"

	"pvsgo/translate/typed"
)

// arithmeticTheories are those whose functions without a body take one step.
var arithmeticTheories = []string{"booleans", "equalities", "notequal", "number_fields", "reals", "rationals",
	"integers", "mod", "modulo_arithmetic", "floor_ceil", "exponentiation", "stdmath", "pvsgo_bits"}

func isArithmetic(d *typed.Decl) bool {
	return d.Theory.Builtin && slices.Contains(arithmeticTheories, d.Theory.Name)
}

func negation(v *value) *value {
	return &value{whenTrue: v.whenFalse, whenFalse: v.whenTrue, trend: trend{v.trend.size, v.trend.size != nil && !v.trend.holds}}
}

// connective evaluates AND, OR and IMPLIES, whose right side may be skipped. Otherwise it returns nil.
func (a *analyzer) connective(e *typed.Apply, in *scope) *value {
	// Each is a conjunction, with some of its sides and its result negated.
	same := func(v *value) *value { return v }
	left, rest := same, same
	switch builtinName(e.Fun) {
	case "booleans.AND", "booleans.&", "booleans.∧":
	case "booleans.OR", "booleans.∨":
		left, rest = negation, negation
	case "booleans.IMPLIES", "booleans.=>", "booleans.⇒":
		rest = negation
	default:
		return nil
	}
	x := left(a.eval(typed.Component(e.Arg, 0), in))
	var y *value
	a.choose([]way{{test: negation(x)}, {x, func() *value {
		y = rest(a.eval(typed.Component(e.Arg, 1), in))
		return y
	}}})
	both := &value{whenTrue: slices.Concat(x.whenTrue, y.whenTrue)}
	if x.trend == y.trend {
		both.trend = x.trend
	}
	return rest(both)
}

// primitive evaluates arithmetic, comparisons, length and card. Otherwise it returns nil.
func (a *analyzer) primitive(e *typed.Apply, in *scope) *value {
	name := builtinName(e.Fun)
	if inner, ok := e.Fun.(*typed.Apply); ok && builtinName(inner.Fun) == "modulo_arithmetic.rem" {
		return remainder(a.eval(e.Arg, in), a.eval(inner.Arg, in))
	}
	switch name {
	case "booleans.NOT", "booleans.¬":
		return negation(a.eval(e.Arg, in))
	case "list_props.length":
		list := a.eval(e.Arg, in)
		if list.hi == nil {
			return a.giveUp("the length of this list has no known bound")
		}
		a.charge(list.hi)
		return &value{lo: list.lo, hi: list.hi}
	case "finite_sets.card", "finite_sets.Card":
		return a.cardinality(e, in)
	case "floor_ceil.floor":
		return floor(a.eval(e.Arg, in))
	case "floor_ceil.ceiling":
		return opposite(floor(opposite(a.eval(e.Arg, in))))
	case "number_fields.-":
		if typed.IsNumber(e.Arg.Type()) {
			return opposite(a.eval(e.Arg, in))
		}
	}
	operation := operations[name]
	if operation == nil && name != "reals.<" && name != "reals.>" && name != "reals.<=" && name != "reals.>=" {
		return nil
	}
	args := a.eval(e.Arg, in)
	x, y := args.item(0), args.item(1)
	if name == "equalities.=" || name == "notequal./=" {
		a.chargeComparison(typed.Component(e.Arg, 0).Type(), x, y, in)
	}
	if operation != nil {
		return operation(x, y)
	}
	gap := 0.0
	if isInteger(typed.Component(e.Arg, 0).Type()) && isInteger(typed.Component(e.Arg, 1).Type()) {
		gap = 1
	}
	if name == "reals.>" || name == "reals.<=" {
		x, y = y, x
	}
	if name == "reals.<=" || name == "reals.>=" {
		return negation(less(x, y, gap))
	}
	return less(x, y, gap)
}

// cardinality evaluates card, which asks its set about every value of the type. It returns nil if those have no known limit.
func (a *analyzer) cardinality(e *typed.Apply, in *scope) *value {
	x := &typed.Var{Name: "x", Type: e.Fun.(*typed.Ref).Actuals[0].Type}
	if count, _ := a.members(x.Type, in); count == nil {
		return nil
	}
	set := a.eval(e.Arg, in)
	a.tryEach(e, []*typed.Var{x}, in, func(in *scope) { a.apply(set, in.find(x)) })
	size := &value{lo: poly{}}
	if ends := a.limits(x.Type, in); isInteger(x.Type) {
		if span := ends.hi.minus(ends.lo).shift(1); (poly{}).atMost(span) {
			size.hi = span
		}
	}
	return size
}

var operations = map[string]func(x, y *value) *value{
	"number_fields.+":        sum,
	"number_fields.-":        func(x, y *value) *value { return sum(x, opposite(y)) },
	"number_fields.*":        product,
	"number_fields./":        quotient,
	"modulo_arithmetic.ndiv": func(x, y *value) *value { return floor(quotient(x, y)) },
	"modulo_arithmetic.nrem": remainder,
	"integers.pvsgo_mod":     remainder,
	"mod.mod":                remainder,
	"exponentiation.expt":    power,
	"exponentiation.^":       power,
	"equalities.=":           equal,
	"notequal./=":            func(x, y *value) *value { return negation(equal(x, y)) },
}

func sum(x, y *value) *value   { return &value{lo: x.lo.plus(y.lo), hi: x.hi.plus(y.hi)} }
func opposite(x *value) *value { return &value{lo: x.hi.scale(-1), hi: x.lo.scale(-1)} }

func (v *value) number() (float64, bool) {
	c, ok := v.hi.number()
	return c, ok && v.exact()
}

func (v *value) natural() bool { return poly{}.atMost(v.lo) }

func floor(x *value) *value {
	if c, ok := x.number(); ok {
		return exactly(constant(math.Floor(c + tolerance)))
	}
	// Symbols are whole, so a sum of halves loses at most a half.
	loss := 1.0
	if x.exact() {
		loss = 0.5
		for _, t := range x.lo {
			if math.Mod(t.coefficient, 0.5) != 0 {
				loss = 1
			}
		}
	}
	return &value{lo: x.lo.shift(-loss), hi: x.hi}
}

func product(x, y *value) *value {
	if _, ok := x.number(); ok {
		x, y = y, x
	}
	if c, ok := y.number(); ok {
		if c < 0 {
			x, c = opposite(x), -c
		}
		return &value{lo: x.lo.scale(c), hi: x.hi.scale(c)}
	}
	most := x.magnitude().times(y.magnitude())
	if x.natural() && y.natural() {
		return &value{lo: poly{}, hi: most}
	}
	return &value{lo: most.scale(-1), hi: most}
}

func quotient(x, y *value) *value {
	if c, ok := y.number(); ok && math.Abs(c) > tolerance && math.Abs(c) < 1e6 {
		return product(x, exactly(constant(1/c)))
	}
	if least, ok := y.lo.number(); ok && least >= 1 && x.natural() {
		return &value{lo: poly{}, hi: x.hi.scale(1 / min(least, 1e6))}
	}
	return &value{}
}

func remainder(x, y *value) *value {
	if !y.natural() {
		return &value{}
	}
	if modulus, fixed := y.hi.number(); y.hi == nil || fixed && modulus > smallRange {
		if x.natural() {
			return &value{lo: poly{}, hi: x.hi}
		}
		return &value{lo: poly{}}
	}
	return &value{lo: poly{}, hi: y.hi.shift(-1)}
}

func power(x, y *value) *value {
	exponent, ok := y.number()
	if !ok || exponent < 0 || exponent > 48 {
		if x.natural() {
			return &value{lo: poly{}}
		}
		return &value{}
	}
	result := exactly(constant(1))
	for range int(exponent) {
		result = product(result, x)
	}
	return result
}

// rising returns the one size on which x - y depends, and whether the difference rises with it.
func rising(x, y *value) trend {
	difference := sum(x, opposite(y))
	if sizes := difference.hi.symbols(); len(sizes) == 1 && difference.exact() && difference.hi.slope(sizes[0]) != 0 {
		return trend{sizes[0], difference.hi.slope(sizes[0]) > 0}
	}
	return trend{}
}

// less compares numbers that are at least gap apart if they differ.
func less(x, y *value, gap float64) *value {
	return &value{
		whenTrue:  known(y.hi.minus(x.lo).shift(-gap)),
		whenFalse: known(x.hi.minus(y.lo)),
		trend:     rising(y, x),
	}
}

func equal(x, y *value) *value {
	v := &value{trend: trend{size: rising(x, y).size}}
	v.whenTrue = append(known(x.hi.minus(y.lo)), known(y.hi.minus(x.lo))...)
	return v
}

func known(fact poly) []poly {
	if fact == nil {
		return nil
	}
	return []poly{fact}
}

// recognize tests for a variant. Only for a list does the size tell the answer.
func recognize(v *value, variant *typed.Variant) *value {
	if !variant.Constructor.Theory.Builtin {
		return &value{}
	}
	switch empty := less(v, exactly(constant(1)), 1); variant.Constructor.Name {
	case "null":
		return empty
	case "cons":
		return negation(empty)
	}
	return &value{}
}

// datatypeFunction applies a constructor, a recognizer or an accessor.
func (a *analyzer) datatypeFunction(d *typed.Decl, arg *value) *value {
	switch d.Kind {
	case typed.Recognizer:
		return recognize(arg, d.Variant)
	case typed.Constructor:
		if len(d.Variant.Fields) == 1 {
			arg = tuple(arg)
		}
		v := exactly(constant(1))
		for _, i := range recursiveFields(d.Variant) {
			v = sum(v, arg.item(i))
		}
		v.opaque = !arg.plain()
		return v
	}
	var field *value
	for _, variant := range d.Data.Variants {
		if i := variant.FieldOf(d); i >= 0 && field == nil {
			field = a.fields(arg, variant)[i]
		} else if i >= 0 {
			field = a.join(field, a.fields(arg, variant)[i])
		}
	}
	return field
}
