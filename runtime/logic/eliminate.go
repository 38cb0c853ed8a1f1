package logic

// Exact elimination of one existential unknown: by an equation, by Fourier-Motzkin with
// rounding for integers, or by cases.

import (
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

const (
	maxCases = 64 // into which one elimination splits
	maxPairs = 64 // of a lower and an upper bound
)

// IsComparison reports whether atom compares two numbers.
func IsComparison(atom value.Value) bool {
	op := atom.Op()
	return op >= value.OpLess && op <= value.OpEqual && atom.Term().Args()[0].Type().Kind == types.Number
}

// pivot returns the value of x at which the two sides of a comparison are equal, and the
// coefficient of x. It fails unless the comparison is linear in x.
func pivot(comparison, x value.Value) (at value.Value, coefficient num.Num, ok bool) {
	args := comparison.Term().Args()
	_, monomials := value.Linear(args[0])
	i := slices.IndexFunc(monomials, func(m value.Monomial) bool { return m.Atom.Value() == x })
	if i < 0 {
		return at, coefficient, false
	}
	coefficient = monomials[i].Coefficient
	rest := value.Sub(args[0], value.Mul(value.Number(coefficient), x))
	at = value.Mul(value.Number(num.Div(num.Int(1), coefficient, "")), value.Sub(args[1], rest))
	return at, coefficient, !Mentions(rest, x)
}

// IsWhole reports whether v is known to be an integer.
func IsWhole(v value.Value) bool { return value.IsInteger(v).IsTrue() }

// Isolate solves a numeric equation for a wanted unknown, unless that needs a test of divisibility.
func Isolate(equation value.Value, wanted func(value.Value) bool) (x, v value.Value, ok bool) {
	_, monomials := value.Linear(equation.Term().Args()[0])
	for _, m := range monomials {
		if x = m.Atom.Value(); wanted(x) {
			if v, _, ok = pivot(equation, x); ok && (!x.Type().Integer || IsWhole(v)) {
				return x, v, true
			}
		}
	}
	return x, v, false
}

// floor rounds down. It divides whole numbers where it can, as solvers do better with those.
func floor(v value.Value) value.Value {
	if !v.IsTerm() || IsWhole(v) {
		return value.Floor(v)
	}
	constant, monomials := value.Linear(v)
	scale := num.Denominator(constant)
	for _, m := range monomials {
		scale = num.Mul(scale, num.Denominator(num.Mul(scale, m.Coefficient)))
	}
	if scaled := value.Mul(value.Number(scale), v); IsWhole(scaled) {
		return value.Primitive(value.OpFloorDiv, scaled, value.Number(scale))
	}
	return value.Floor(v)
}

// Eliminate returns a condition without x that is equivalent to EXISTS x over the conjunction, if it finds one.
func Eliminate(c *sym.Context, x value.Value, conds []value.Value) (value.Value, bool) {
	budget := maxCases
	return eliminate(c, x, conds, &budget)
}

func eliminate(c *sym.Context, x value.Value, conds []value.Value, budget *int) (value.Value, bool) {
	var with, without []value.Value
	for _, cond := range conds {
		if Mentions(cond, x) {
			with = append(with, cond)
		} else {
			without = append(without, cond)
		}
	}
	rest := All(without...)
	if len(with) == 0 || rest.IsFalse() || rest.IsAbsent() {
		return rest, !rest.IsAbsent()
	}
	result, ok := eliminateByEquation(c, x, with)
	if !ok && x.Type().Kind == types.Number {
		result, ok = eliminateByBounds(x, with)
	}
	if !ok {
		result, ok = eliminateByValues(c, x, with, budget)
	}
	if !ok {
		result, ok = eliminateByCases(c, x, with, budget)
	}
	return value.And(rest, result), ok && !result.IsAbsent()
}

func eliminateByEquation(c *sym.Context, x value.Value, conds []value.Value) (value.Value, bool) {
	for _, cond := range conds {
		if cond.Op() != value.OpEqual {
			continue
		}
		args := cond.Term().Args()
		v, ok := value.Absent, false
		if IsComparison(cond) {
			// The equation itself stays, and says that the rounding changes nothing.
			if v, _, ok = pivot(cond, x); ok && x.Type().Integer {
				v = floor(v)
			}
		} else if i := slices.Index(args, x); i >= 0 {
			v, ok = args[1-i], !Mentions(args[1-i], x)
		}
		if !ok {
			continue
		}
		if typed, ok := Member(c, v, x.Type()); ok {
			return value.And(typed, All(SubstituteAll(c, conds, Bindings{x.Term(): v})...)), true
		}
	}
	return value.False, false
}

// A bound limits a number on one side.
type bound struct {
	at     value.Value
	strict bool
}

func eliminateByBounds(x value.Value, conds []value.Value) (value.Value, bool) {
	var lower, upper []bound
	t, excluded := x.Type(), false
	if t.Lo != nil {
		lower = append(lower, bound{at: value.Number(num.FromBig(t.Lo))})
	}
	if t.Hi != nil {
		upper = append(upper, bound{at: value.Number(num.FromBig(t.Hi))})
	}
	for _, cond := range conds {
		atom, holds := Literal(cond)
		if !IsComparison(atom) {
			return value.False, false
		}
		at, coefficient, ok := pivot(atom, x)
		b := bound{at, (atom.Op() == value.OpLess) == holds}
		switch {
		case !ok || cond.Op() == value.OpEqual:
			return value.False, false
		case atom.Op() == value.OpEqual:
			excluded = true
		case (coefficient.Sign() > 0) == holds:
			upper = append(upper, b)
		default:
			lower = append(lower, b)
		}
	}
	pairs := len(lower) * len(upper)
	if excluded && pairs > 0 || pairs > maxPairs {
		return value.False, false
	}
	result := value.True
	for _, lo := range lower {
		for _, hi := range upper {
			result = value.And(result, roomBetween(lo, hi, t.Integer))
		}
	}
	return result, true
}

// roomBetween returns whether some number, which may have to be whole, is within both bounds.
func roomBetween(lo, hi bound, whole bool) value.Value {
	switch one := value.Int(1); {
	case !whole:
	case IsWhole(hi.at) && hi.strict:
		hi = bound{at: value.Sub(hi.at, one)}
	case IsWhole(hi.at):
	case lo.strict:
		lo = bound{at: value.Add(floor(lo.at), one)}
	default:
		lo = bound{at: value.Neg(floor(value.Neg(lo.at)))}
	}
	if lo.strict || hi.strict {
		return value.Less(lo.at, hi.at)
	}
	return value.LessEq(lo.at, hi.at)
}

func eliminateByValues(c *sym.Context, x value.Value, conds []value.Value, budget *int) (value.Value, bool) {
	lo, hi, ranged := (&types.Type{Kind: types.Func, Params: []*types.Type{x.Type()}}).Extent()
	count := hi - lo + 1
	if !ranged || hi < lo || count > int64(*budget) {
		return value.False, false
	}
	*budget -= int(count)
	result := value.False
	for i := range count {
		if cond := All(SubstituteAll(c, conds, Bindings{x.Term(): value.Key(x.Type(), lo+i)})...); !cond.IsAbsent() {
			result = value.Or(result, cond)
		}
	}
	return result, true
}

func eliminateByCases(c *sym.Context, x value.Value, conds []value.Value, budget *int) (value.Value, bool) {
	for i, cond := range conds {
		cases := casesOf(cond)
		if cases == nil {
			continue
		}
		result := value.False
		for _, one := range cases {
			if *budget--; *budget < 0 {
				return result, false
			}
			part, ok := eliminate(c, x, Conjuncts(slices.Concat(conds[:i], conds[i+1:]), one), budget)
			if !ok {
				return result, false
			}
			result = value.Or(result, part)
		}
		return result, true
	}
	return value.False, false
}

// casesOf returns simpler conditions whose disjunction is the conjunct cond, or nil.
func casesOf(cond value.Value) []value.Value {
	atom, holds := Literal(cond)
	args := atom.Term().Args()
	either := func(test, a, b value.Value) []value.Value {
		return []value.Value{value.And(test, Signed(a, holds)), value.And(value.Not(test), Signed(b, holds))}
	}
	switch op := atom.Op(); {
	case op == value.OpAnd || op == value.OpOr:
		return []value.Value{Signed(args[0], holds), Signed(args[1], holds)}
	case op == value.OpIf:
		return either(args[0], args[1], args[2])
	case op == value.OpEqual && args[0].Type().Kind == types.Bool:
		return either(args[0], args[1], value.Not(args[1]))
	case !IsComparison(atom):
		return nil
	}
	compare := map[value.Op]func(a, b value.Value) value.Value{value.OpLess: value.Less, value.OpLessEq: value.LessEq, value.OpEqual: value.Equal}[atom.Op()]
	_, monomials := value.Linear(args[0])
	for _, m := range monomials {
		if choice := m.Atom.Args(); m.Atom.Op() == value.OpIf {
			with := func(branch value.Value) value.Value {
				return compare(value.Add(args[0], value.Mul(value.Number(m.Coefficient), value.Sub(branch, m.Atom.Value()))), args[1])
			}
			return either(choice[0], with(choice[1]), with(choice[2]))
		}
	}
	if atom.Op() == value.OpEqual && !holds {
		return []value.Value{value.Less(args[0], args[1]), value.Less(args[1], args[0])}
	}
	return nil
}
