package smt

import (
	"math/big"
	"os"
	"os/exec"
	"testing"

	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

func withZ3(t *testing.T) *Solver {
	if _, err := exec.LookPath("z3"); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	} else if err != nil {
		t.Fatalf("%v: install Debian's package z3 or conda-forge's z3-solver", err)
	}
	s := New(Options{})
	t.Cleanup(func() {
		s.Close()
		if err := s.Err(); err != nil {
			t.Error(err)
		}
	})
	return s
}

func between(lo, hi int64) *types.Type { return types.Range(big.NewInt(lo), big.NewInt(hi)) }

func function(domain, result *types.Type) *types.Type {
	return &types.Type{Kind: types.Func, Params: []*types.Type{domain}, Result: result}
}

func listOf(item *types.Type) *types.Type {
	t := &types.Type{Kind: types.Data, Family: "list", Constructors: []types.Constructor{{Name: "null"}, {Name: "cons", Fields: []int{0, 1}}}}
	t.Fields = []types.Field{{Name: "car", Type: item}, {Name: "cdr", Type: t}}
	return t
}

// The reads pass through an unknown function, so that only the solver sees their bounds.
func TestRangesHoldOnlyWhereDefined(t *testing.T) {
	x, y := value.Symbol("x", types.Int), value.Symbol("y", types.Int)
	id := value.Symbol("id", function(types.Int, types.Int))
	isY := func(read value.Value) value.Value { return value.Equal(y, value.Application(id, read)) }
	keeps := func(read value.Value) value.Value { return value.And(isY(read), value.Equal(y, read)) }
	cell := value.Application(value.Symbol("f", function(between(0, 3), between(5, 6))), x)
	void := value.Application(value.Symbol("void", function(types.Int, between(0, -1))), x)
	low, high := value.Symbol("low", listOf(between(0, 1))), value.Symbol("high", listOf(between(5, 6)))
	large := value.LessEq(value.Int(5), y)
	for name, c := range map[string]struct {
		facts []value.Value
		cond  value.Value
		want  sym.Verdict
	}{
		"in the domain":      {[]value.Value{keeps(cell), value.Equal(x, value.Int(2))}, large, sym.True},
		"outside the domain": {[]value.Value{keeps(cell), value.Equal(x, value.Int(4))}, large, sym.Undecided},
		"an empty range":     {[]value.Value{isY(void), value.Equal(y, value.Int(9))}, large, sym.True},
		"an item":            {[]value.Value{keeps(value.Access(high, 0)), value.Is(high, 1)}, large, sym.True},
		"no item": {
			[]value.Value{value.Equal(low, high), isY(value.Access(low, 0)), isY(value.Access(high, 0))},
			value.Is(low, 0), sym.True,
		},
		"an infeasible path": {[]value.Value{value.Less(x, y), value.Less(y, x)}, large, sym.Undecided},
	} {
		context := sym.New(sym.Options{})
		for _, fact := range c.facts {
			context.Assume(fact)
		}
		if got := withZ3(t).Decide(context, c.cond); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAxiomsBelongToTheirContext(t *testing.T) {
	s := withZ3(t)
	x := value.Symbol("x", types.Int)
	for _, c := range []struct {
		axiom value.Value
		want  sym.Verdict
	}{{value.Less(x, value.Int(0)), sym.True}, {value.Less(value.Int(9), x), sym.False}, {value.True, sym.Undecided}} {
		context := sym.New(sym.Options{Strategy: s})
		context.AddAxiom("ax", func(*sym.Context) value.Value { return c.axiom })
		if got := context.Decide(value.Less(x, value.Int(5))); got != c.want {
			t.Errorf("under %v: got %v, want %v", c.axiom, got, c.want)
		}
	}
}
