package passes_test

import (
	"slices"
	"testing"

	"pvsgo/translate"
	"pvsgo/translate/ir"
	"pvsgo/translate/load"
	"pvsgo/translate/passes"
)

const common = `
  Index: TYPE = below(100)
  Row: TYPE = [Index -> int]
  Grid: TYPE = [Index -> Row]
  Pair: TYPE = [# left, right: Row #]
`

// compile runs the passes on the function f that decls define.
func compile(t *testing.T, decls string, o passes.Options) *ir.Program {
	t.Helper()
	loader := load.New(load.Options{})
	theories, err := loader.Source("spec.pvs", "spec: THEORY BEGIN"+common+decls+"\nEND spec")
	if err != nil {
		t.Fatal(err)
	}
	o.Verify = true
	p, err := (&translate.Spec{Loader: loader, Theory: theories[0]}).Functions([]string{"f"}, o)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// count tells how many statements of p have the operation.
func count(p *ir.Program, op ir.Op) (n int) {
	for _, f := range p.Funcs() {
		f.Body.Walk(func(s *ir.Stmt) {
			if s.Op == op {
				n++
			}
		})
	}
	return n
}

func TestShares(t *testing.T) {
	for _, c := range []struct {
		name, decls string
		shares      int
	}{
		{"last use", "f(r: Row): Row = r WITH [(0) := 1]", 0},
		{"read first", "f(r: Row): Row = r WITH [(0) := r(1), (1) := r(0)]", 0},
		{"read that can go first", "f(r: Row): [Row, int] = LET s = r WITH [(0) := 1] IN (s, r(0))", 0},
		{"nested", "f(g: Grid, i, j: Index): Grid = g WITH [(i)(j) := g(i)(j) + 1]", 0},
		{"in a record", "f(p: Pair): Pair = p WITH [`left(0) := p`right(0)]", 0},
		{"loop", "f(n: Index, r: Row): RECURSIVE Row = IF n = 0 THEN r ELSE f(n - 1, r WITH [(n) := n]) ENDIF MEASURE n", 0},
		{"one branch each", "f(r: Row, b: bool): Row = IF b THEN r WITH [(0) := 1] ELSE r WITH [(1) := 0] ENDIF", 0},
		{"borrowed by a callee", `
			sum(n: Index, r: Row): RECURSIVE int = IF n = 0 THEN 0 ELSE r(n) + sum(n - 1, r) ENDIF MEASURE n
			f(r: Row): Row = r WITH [(0) := sum(99, r)]`, 0},
		{"both versions kept", "f(r: Row): Pair = (# left := r, right := r WITH [(0) := 1] #)", 1},
		{"stored twice", "f(r: Row): Pair = (# left := r, right := r #)", 1},
		{"row copied", "f(g: Grid): Grid = g WITH [(0) := g(1)]", 1},
		{"captured", "f(r: Row): Row = LAMBDA (i: Index): r(i) + 1", 1},
		{"in a list", "f(r: Row): list[Row] = (: r :)", 1},
		{"each round starts from it", "f(n: Index, r, s: Row): RECURSIVE Row = IF n = 0 THEN s ELSE f(n - 1, r, r WITH [(n) := s(n)]) ENDIF MEASURE n", 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			if p := compile(t, c.decls, passes.Options{}); count(p, ir.Share) != c.shares {
				t.Errorf("want %d shares in\n%s", c.shares, p)
			}
			if p := compile(t, c.decls, passes.Options{Skip: []string{"ownership"}}); count(p, ir.Share) != count(p, ir.Update) {
				t.Errorf("without ownership, want a share for each update in\n%s", p)
			}
		})
	}
}

func TestChecks(t *testing.T) {
	for _, c := range []struct {
		name, decls string
		checks      int
	}{
		{"guarded increment", "f(i: Index): Index = IF i + 1 < 100 THEN i + 1 ELSE 0 ENDIF", 0},
		{"guarded decrement", "f(n: nat): nat = IF n = 0 THEN 0 ELSE n - 1 ENDIF", 0},
		{"conjunction", "f(n: int): Index = IF 0 <= n AND n < 100 THEN n ELSE 0 ENDIF", 0},
		{"failed disjunction", "f(n: int): Index = IF n < 0 OR n > 99 THEN 0 ELSE n ENDIF", 0},
		{"remainder", "f(n: int): Index = mod(n, 100)", 0},
		{"product", "f(a, b: below(10)): Index = a * 10 + b", 0},
		{"quotient", "f(n: below(1000)): Index = ndiv(n, 10)", 0},
		{"unguarded", "f(i: Index): Index = i + 1", 1},
		{"guard off by one", "f(i: Index): Index = IF i + 1 <= 100 THEN i + 1 ELSE 0 ENDIF", 1},
		{"half a guard", "f(n: int): Index = IF n < 100 THEN n ELSE 0 ENDIF", 1},
		{"disjunction", "f(n: int): Index = IF 0 <= n OR n < 100 THEN n ELSE 0 ENDIF", 1},
		{"remainder too wide", "f(n: int): Index = mod(n, 101)", 1},
		{"negative divisor", "f(n: int): Index = mod(n, -5)", 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			if p := compile(t, c.decls, passes.Options{}); count(p, ir.Check) != c.checks {
				t.Errorf("want %d checks in\n%s", c.checks, p)
			}
		})
	}
}

// The loop of the stack machine builds no closure for exec1(i)(s), no record for its state and no copy of its memory.
func TestMachineLoop(t *testing.T) {
	spec, err := translate.Open("../../benchmarks/workloads/machine_loop.pvs")
	if err != nil {
		t.Fatal(err)
	}
	p, err := spec.Functions([]string{"run"}, passes.Options{Verify: true})
	if err != nil {
		t.Fatal(err)
	}
	for op, want := range map[ir.Op]int{ir.Loop: 1, ir.Lambda: 0, ir.Share: 0, ir.Call: 0, ir.SetField: 0} {
		if got := count(p, op); got != want {
			t.Errorf("%d statements are %v; want %d", got, op, want)
		}
	}
	if count(p, ir.Update) == 0 || t.Failed() {
		t.Errorf("in\n%s", p)
	}
}

func TestTailCallsAndQuantifiersAreLoops(t *testing.T) {
	p := compile(t, `f(n: nat, r: Row): RECURSIVE bool =
		n = 0 OR (EXISTS (i: Index): r(i) = n) AND f(n - 1, r) MEASURE n`, passes.Options{})
	if count(p, ir.Loop) != 2 || count(p, ir.Call)+count(p, ir.Lambda)+count(p, ir.Exists) != 0 {
		t.Errorf("want two loops and no call in\n%s", p)
	}
}

func TestOnlyWhatAnUnknownReachesIsGeneral(t *testing.T) {
	const fac = "u: nat\nfac(n: nat): RECURSIVE nat = IF n = 0 THEN 1 ELSE n * fac(n - 1) ENDIF MEASURE n\n"
	for body, want := range map[string]bool{"fac(5)": false, "u + fac(5)": false, "fac(u)": true} {
		p := compile(t, fac+"f: nat = "+body, passes.Options{Mode: passes.Symbolic})
		if got := slices.ContainsFunc(p.Funcs(), func(f *ir.Func) bool { return f.Name == "fac" && f.General }); got != want {
			t.Errorf("%s: fac is general: %v; want %v", body, got, want)
		}
	}
}
