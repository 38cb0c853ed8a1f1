package symbolic

// What other analyses may do with conditions, with no System.

import (
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// TermsIn lists the outermost terms with an operator in some normal values, as they first occur.
func TermsIn(op value.Op, values ...value.Value) []value.Value { return termsIn(op, values...) }

// All returns the conjunction of conds.
func All(conds ...value.Value) value.Value { return all(conds...) }

// Conjuncts appends the parts of a conjunction that list lacks.
func Conjuncts(list []value.Value, cond value.Value) []value.Value { return conjuncts(list, cond) }

// Isolate solves a numeric equation for a wanted unknown, unless that needs a test of divisibility.
func Isolate(equation value.Value, wanted func(value.Value) bool) (x, v value.Value, ok bool) {
	return isolate(equation, wanted)
}

// Member returns whether the normal value v is of the compatible type t, if that can be said.
func Member(c *sym.Context, v value.Value, t *types.Type) (holds value.Value, ok bool) {
	return member(c, v, t)
}

// Eliminate returns a condition without x that is equivalent to EXISTS x over the conjunction, if it finds one.
func Eliminate(c *sym.Context, x value.Value, conds []value.Value) (value.Value, bool) {
	budget := maxCases
	return eliminate(c, x, conds, &budget)
}

// Quantify returns EXISTS over the symbols in cond, unless they are too many.
func Quantify(c *sym.Context, symbols []value.Value, cond value.Value) (value.Value, bool) {
	if len(symbols) > maxBound {
		return cond, false
	}
	return quantify(c, symbols, cond), true
}
