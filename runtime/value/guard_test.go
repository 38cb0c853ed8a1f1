package value

import (
	"testing"

	"pvsgo/runtime/types"
)

func TestOnlyGuardedAccessorsAreSafe(t *testing.T) {
	of := &types.Type{Kind: types.Data, Text: "access", Family: "access", Fields: []types.Field{{Name: "ok", Type: types.Boolean}},
		Constructors: []types.Constructor{{Name: "nop", Recognizer: "nop?"}, {Name: "read", Recognizer: "read?"}, {Name: "write", Recognizer: "write?", Fields: []int{0}}}}
	a, b := Symbol("a", of), Symbol("b", of)
	nop, read, write, ok := Is(a, 0), Is(a, 1), Is(a, 2), Access(a, 0)
	choice := func(cond, then, otherwise Value) Value { return build(OpIf, types.Boolean, cond, then, otherwise) }
	var hazards func(Value) ([]hazard, bool)
	hazards = func(v Value) ([]hazard, bool) { return hazardsOf(v, hazards) }
	for v, want := range map[Value]bool{
		And(write, ok):                    true,
		And(And(Not(nop), Not(read)), ok): true,
		Or(Or(nop, read), ok):             true,
		choice(write, ok, p):              true,
		choice(nop, p, Or(read, ok)):      true,
		ok:                                false,
		And(ok, write):                    false,
		Or(write, ok):                     false,
		And(Not(nop), ok):                 false,
		And(Or(write, p), ok):             false,
		And(Is(b, 2), ok):                 false,
		choice(write, p, ok):              false,
		choice(And(nop, p), q, ok):        false,
	} {
		if left, known := hazards(v); (known && left == nil) != want {
			t.Errorf("%v: safe is %t", v, !want)
		}
	}
}
