package model

import (
	"slices"

	"pvsgo/runtime/finite"
	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A bound is what a formula allows of one unknown. It may allow less.
type bound struct {
	listed bool
	values []value.Value // if listed
	lo, hi *num.Num      // of a number; nil for none
}

// allowed lists the values of the symbol x that may make the formula true, if there are at most limit.
func allowed(formula, x value.Value, limit int64) (values []value.Value, ok bool) {
	t := x.Type()
	b := boundOf(formula, true, x)
	if b.listed {
		return slices.DeleteFunc(slices.Clone(b.values), func(v value.Value) bool {
			_, outside := value.Bounds(v).Outside(t)
			return t.Kind == types.Number && outside
		}), true
	}
	if t.Kind == types.Number && t.Integer {
		narrowed := *t
		if b.lo != nil && (t.Lo == nil || b.lo.Rat().Num().Cmp(t.Lo) > 0) {
			narrowed.Lo = b.lo.Rat().Num()
		}
		if b.hi != nil && (t.Hi == nil || b.hi.Rat().Num().Cmp(t.Hi) < 0) {
			narrowed.Hi = b.hi.Rat().Num()
		}
		t = &narrowed
	}
	if finite.Count(t) > limit {
		return nil, false
	}
	return finite.Values(t), true
}

// boundOf returns what it says of x that f has this truth.
func boundOf(f value.Value, truth bool, x value.Value) bound {
	only := func(v value.Value) bound { return bound{listed: true, values: []value.Value{v}} }
	if !f.IsTerm() {
		return bound{listed: f.IsTrue() != truth}
	}
	if f.Same(x) {
		return only(value.Bool(truth))
	}
	switch op, args := f.Op(), f.Term().Args(); op {
	case value.OpNot:
		return boundOf(args[0], !truth, x)
	case value.OpAnd, value.OpOr:
		a, b := boundOf(args[0], truth, x), boundOf(args[1], truth, x)
		if (op == value.OpAnd) == truth {
			return a.both(b)
		}
		return a.either(b)
	case value.OpIf:
		return boundOf(args[0], true, x).both(boundOf(args[1], truth, x)).either(boundOf(args[0], false, x).both(boundOf(args[2], truth, x)))
	case value.OpIs:
		if tag := f.Term().Index(); truth && args[0].Same(x) && len(x.Type().Constructors[tag].Fields) == 0 {
			return only(value.Enum(x.Type(), tag))
		}
	case value.OpEqual, value.OpLess, value.OpLessEq:
		if args[0].Type().Kind == types.Number {
			return comparison(op, truth, value.Sub(args[0], args[1]), x)
		}
		for i, arg := range args {
			if truth && arg.Same(x) && args[1-i].Known() {
				return only(args[1-i])
			}
		}
	}
	return bound{}
}

// comparison returns what it says of x that "difference op 0" has this truth.
func comparison(op value.Op, truth bool, difference, x value.Value) bound {
	constant, monomials := value.Linear(difference)
	if len(monomials) != 1 || !monomials[0].Atom.Value().Same(x) {
		return bound{}
	}
	root := value.Number(num.Div(num.Neg(constant), monomials[0].Coefficient, ""))
	if op == value.OpEqual || !x.Type().Integer {
		return bound{listed: op == value.OpEqual && truth, values: []value.Value{root}}
	}
	upper, strict := (monomials[0].Coefficient.Sign() > 0) == truth, (op == value.OpLess) == truth
	switch one := value.Int(1); {
	case upper && strict:
		return bound{hi: new(value.Sub(value.Ceiling(root), one).Num())}
	case upper:
		return bound{hi: new(value.Floor(root).Num())}
	case strict:
		return bound{lo: new(value.Add(value.Floor(root), one).Num())}
	}
	return bound{lo: new(value.Ceiling(root).Num())}
}

func (a bound) both(b bound) bound {
	if a.listed && (!b.listed || len(a.values) < len(b.values)) {
		return a
	} else if b.listed {
		return b
	}
	if a.lo == nil || b.lo != nil && less(a.lo, b.lo) {
		a.lo = b.lo
	}
	if a.hi == nil || b.hi != nil && less(b.hi, a.hi) {
		a.hi = b.hi
	}
	return a
}

func (a bound) either(b bound) bound {
	switch {
	case a.listed && b.listed:
		fresh := slices.DeleteFunc(slices.Clone(b.values), func(v value.Value) bool { return slices.ContainsFunc(a.values, v.Same) })
		return bound{listed: true, values: slices.Concat(a.values, fresh)}
	case b.listed:
		return b.either(a)
	case a.listed:
		for _, v := range a.values {
			if _, whole := v.Int64(); !whole {
				return bound{}
			}
			b = b.either(bound{lo: new(v.Num()), hi: new(v.Num())})
		}
		return b
	}
	if a.lo != nil && (b.lo == nil || less(b.lo, a.lo)) {
		a.lo = b.lo
	}
	if a.hi != nil && (b.hi == nil || less(a.hi, b.hi)) {
		a.hi = b.hi
	}
	return a
}

func less(a, b *num.Num) bool { return value.Less(value.Number(*a), value.Number(*b)).IsTrue() }
