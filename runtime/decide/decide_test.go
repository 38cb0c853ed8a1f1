package decide

import (
	"strings"
	"testing"

	"pvsgo/runtime/smt"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

func TestByNameWithoutZ3(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for name, want := range map[string]string{"smt": "z3-solver", "magic": "assert, smt or none"} {
		if _, err := ByName(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ByName(%q) gave %v, which should mention %q", name, err, want)
		}
	}
	x := value.Symbol("x", types.Int)
	for name, want := range map[string]struct {
		verdict sym.Verdict
		advises bool
	}{"none": {sym.Undecided, false}, "assert": {sym.True, false}, "": {sym.True, true}} {
		strategy, err := ByName(name)
		if err != nil {
			t.Fatal(err)
		}
		c := sym.New(sym.Options{Strategy: strategy})
		c.Assume(value.Less(x, value.Int(3)))
		if got := c.Decide(value.Less(x, value.Int(5))); got != want.verdict || Advice(strategy) != "" {
			t.Errorf("%q: got %v and advice %q, want %v and none", name, got, Advice(strategy), want.verdict)
		}
		c.Decide(value.Less(x, value.Int(0)))
		if advice := Advice(strategy); strings.Contains(advice, "Z3 might") != want.advises {
			t.Errorf("%q: advice is %q", name, advice)
		}
		if err := Close(strategy); err != nil {
			t.Error(err)
		}
	}
}

func TestAdviceReportsAFailedSolver(t *testing.T) {
	strategy := WithSolver(smt.Options{Command: []string{t.TempDir() + "/absent"}})
	defer Close(strategy)
	c := sym.New(sym.Options{Strategy: strategy})
	if got := c.Decide(value.Symbol("p", types.Boolean)); got != sym.Undecided || !strings.Contains(Advice(strategy), "absent failed") {
		t.Errorf("got %v and advice %q", got, Advice(strategy))
	}
}

func TestNoStrategy(t *testing.T) {
	if Close(nil) != nil || Advice(nil) != "" {
		t.Error("a nil strategy has nothing to close or advise")
	}
}

func TestUpperBound(t *testing.T) {
	x, y, p := value.Symbol("x", types.Int), value.Symbol("y", types.Int), value.Symbol("p", types.Boolean)
	c := sym.New(sym.Options{})
	c.Assume(value.Less(x, y))
	c.Assume(value.Less(y, value.Int(10)))
	c.Assume(value.LessEq(value.Int(-2), x))
	c.Assume(value.Not(value.Equal(y, value.Int(9))))
	for want, v := range map[string]value.Value{
		"7":  x,
		"-1": value.Sub(x, y),
		"56": value.Mul(x, y),
		"3":  c.FloorDiv(x, value.Int(2), ""),
		"12": value.If(p, value.Add(x, value.Int(5)), y),
		"":   value.Add(x, value.Symbol("z", types.Int)),
	} {
		if bound, ok := Assert().(sym.Bounder).UpperBound(c, v); ok != (want != "") || ok && bound.String() != want {
			t.Errorf("the bound of %v is %v, %v; want %q", v, bound, ok, want)
		}
	}
}

func TestSplitsAreRationed(t *testing.T) {
	x, y := value.Symbol("x", types.Int), value.Symbol("y", types.Int)
	larger := value.If(value.Less(x, y), y, x)
	a := &asserter{}
	c := sym.New(sym.Options{Strategy: a})
	for range 2 * maxWaste {
		c.Decide(value.Less(larger, value.Int(0)))
	}
	if a.waste > maxWaste+2*maxSystems {
		t.Errorf("%d systems are owed", a.waste)
	}
	c.Assume(value.Less(x, value.Int(0)))
	for _, cond := range []value.Value{value.Less(x, value.Int(1)), value.LessEq(y, larger)} {
		if got := c.Decide(cond); got != sym.True {
			t.Errorf("%v is %v", cond, got)
		}
	}
}
