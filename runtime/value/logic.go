package value

import (
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
)

// Not returns NOT a.
func Not(a Value) Value { return not(a, notSlow) }

func not(a Value, slow func(Value) Value) Value {
	if a.p == &boolNode {
		return Value{a.n ^ 1, a.p}
	}
	return slow(a)
}

func notSlow(a Value) Value {
	if a.Op() == OpNot {
		return a.p.parts[0]
	}
	return build(OpNot, types.Boolean, a)
}

// And returns a AND b.
func And(a, b Value) Value { return connect(OpAnd, False, a, b) }

// Or returns a OR b.
func Or(a, b Value) Value { return connect(OpOr, True, a, b) }

// connect applies the connective whose result is certain once an operand is decisive.
// Operands keep their order, as the second may make sense only given the first.
func connect(op Op, decisive, a, b Value) Value {
	switch {
	case a.IsAbsent() || b.IsAbsent():
		return Absent
	case a == decisive || b == decisive || opposite(a, b):
		return decisive
	case a.Kind() == KindBool:
		return b
	case b.Kind() == KindBool || a == b || a.p.op == op && slices.Contains(a.p.parts, b):
		return a
	case (a.p.op == OpAnd || a.p.op == OpOr) && a.p.parts[0] == b:
		return b
	}
	if v, ok := connectComparisons(op, a, b); ok {
		return v
	}
	if a.p.op == op { // the latest link of a chain may imply b, or follow from it
		if v, ok := connectComparisons(op, a.p.parts[1], b); ok {
			return connect(op, decisive, a.p.parts[0], v)
		}
	}
	if inner := b.p.parts; b.p.op == OpAnd || b.p.op == OpOr {
		for i, x := range inner {
			switch {
			case x == a && b.p.op == op:
				return connect(op, decisive, a, inner[1-i])
			case x == a:
				return a
			case opposite(x, a) && b.p.op == op:
				return decisive
			case opposite(x, a):
				return connect(op, decisive, a, inner[1-i])
			}
		}
	}
	return build(op, types.Boolean, a, b)
}

// connectComparisons simplifies a connective on two comparisons of one
// number with constants, if it comes to either of them or to a constant.
func connectComparisons(op Op, a, b Value) (Value, bool) {
	s, sNegated := numericTest(a)
	t, tNegated := numericTest(b)
	if s == nil || t == nil || s.parts[0] != t.parts[0] {
		return a, false
	}
	// Two constants cut the line into at most five parts. Each has a sign against either constant.
	between := num.Cmp(s.parts[1].Num(), t.parts[1].Num())
	isA, isB, always, never := true, true, true, true
	for _, signs := range [][2]int{{-1, -1}, {0, between}, {-between, between}, {-between, 0}, {1, 1}} {
		x, y := holds(s.op, signs[0]).IsTrue() != sNegated, holds(t.op, signs[1]).IsTrue() != tNegated
		both := x && y || op == OpOr && (x || y)
		isA, isB, always, never = isA && both == x, isB && both == y, always && both, never && !both
	}
	switch {
	case isA:
		return a, true
	case isB:
		return b, true
	}
	return Bool(always), always || never
}

// numericTest returns the comparison of numbers that v is or negates, or nil.
func numericTest(v Value) (test *node, negated bool) {
	if negated = v.p.op == OpNot; negated {
		v = v.p.parts[0]
	}
	if v.p.op < OpLess || v.p.op > OpEqual || v.p.parts[1].Kind() != KindNumber {
		return nil, false
	}
	return v.p, negated
}

func opposite(a, b Value) bool {
	return a.p.op == OpNot && a.p.parts[0] == b || b.p.op == OpNot && b.p.parts[0] == a
}

// Equal returns a = b. Any functions in them are normal.
func Equal(a, b Value) Value { return equal(a, b, equalSlow) }

func equal(a, b Value, slow func(a, b Value) Value) Value {
	if a.p == nil && b.p == nil {
		return Bool(a.n == b.n)
	}
	return slow(a, b)
}

func equalSlow(a, b Value) Value {
	all := True
	for {
		switch {
		case a.IsAbsent() || b.IsAbsent():
			return Absent
		case a == b:
			return all
		case !a.has(inherited) && !b.has(inherited):
			return And(all, Bool(a.Same(b)))
		case a.IsTerm() || b.IsTerm():
			return And(all, equalTerm(a, b))
		}
		left, right := a.children(), b.children()
		if a.n != b.n || len(left) != len(right) {
			return False
		}
		if len(left) == 0 {
			return all
		}
		last := len(left) - 1
		for i := range last {
			if all = And(all, Equal(left[i], right[i])); all == False {
				return False
			}
		}
		a, b = left[last], right[last]
	}
}

func equalTerm(a, b Value) Value {
	if a.Type().Kind == types.Number {
		return compare(OpEqual, a, b, ifSplits)
	}
	if !a.IsTerm() || b.IsTerm() && order(a, b) > 0 {
		a, b = b, a
	}
	switch {
	case b.Kind() <= KindData && len(b.p.parts) == 0:
		return Is(a, b.Tag())
	case b.Kind() == KindData && a.p.op == OpIf:
		return MapLeaves(a, func(leaf Value) Value { return Equal(leaf, b) })
	}
	return build(OpEqual, types.Boolean, a, b)
}

// Is returns whether the Bool, Enum or Data value d has this tag.
func Is(d Value, tag int) Value { return is(d, tag, isSlow) }

func is(d Value, tag int, slow func(Value, int) Value) Value {
	if d.p.kind <= KindData {
		return Bool(int(d.n) == tag)
	}
	return slow(d, tag)
}

func isSlow(d Value, tag int) Value {
	t := d.p.typ
	switch {
	case d.IsAbsent() || t.Kind == types.Bool && tag == 1:
		return d
	case t.Kind == types.Bool:
		return Not(d)
	case len(t.Constructors) == 1:
		return True
	case len(t.Constructors) == 2 && tag == 1:
		return Not(Is(d, 0))
	case d.p.op == OpIf:
		return MapLeaves(d, func(leaf Value) Value { return Is(leaf, tag) })
	}
	return selection(OpIs, types.Boolean, d, tag)
}

// Ordinal returns the tag of a Bool, Enum or Data value, as a number.
func Ordinal(d Value) Value { return ordinal(d, ordinalSlow) }

func ordinal(d Value, slow func(Value) Value) Value {
	if d.p.kind <= KindData {
		return Value{n: d.n}
	}
	return slow(d)
}

func ordinalSlow(d Value) Value {
	if d.Op() == OpIf && d.p.typ.Kind != types.Bool {
		return MapLeaves(d, Ordinal)
	}
	return byCases(d.p.typ, func(tag int) (test, then Value) { return Is(d, tag), Int(int64(tag)) })
}

// Enumerator returns the value of the Bool or Enum type t whose tag is the number n.
func Enumerator(t *types.Type, n Value) Value {
	if n.p == nil {
		return Enum(t, int(n.n))
	}
	return byCases(t, func(tag int) (test, then Value) { return Equal(n, Int(int64(tag))), Enum(t, tag) })
}

// byCases returns an IF with a branch for each tag of t.
func byCases(t *types.Type, branch func(tag int) (test, then Value)) Value {
	result := Absent
	for tag := len(t.Constructors) - 1; tag >= 0; tag-- {
		test, then := branch(tag)
		result = If(test, then, result)
	}
	return result
}

// Access returns field i of the type of the Data value d. Branches of an IF
// whose constructors lack the field are dropped; with none left, the result is absent.
func Access(d Value, i int) Value {
	switch {
	case d.p.kind == KindData:
		if at := slices.Index(d.p.typ.Constructors[d.n].Fields, i); at >= 0 {
			return d.p.parts[at]
		}
		return Absent
	case d.p.op == OpIf:
		return MapLeaves(d, func(leaf Value) Value { return Access(leaf, i) })
	}
	return Accessor(d, i)
}

// Accessor returns the OpAccess term for field i of d.
func Accessor(d Value, i int) Value {
	if d.IsAbsent() {
		return d
	}
	return expand(selection(OpAccess, d.p.typ.Fields[i].Type, d, i))
}
