package interp_test

import (
	"errors"
	"strings"
	"testing"

	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
	"pvsgo/translate/load"
	"pvsgo/translate/lower"
	"pvsgo/translate/passes"
	"pvsgo/translate/typed"
)

const (
	unknowns   = "testdata/unknowns.pvs"
	minProgram = "../../benchmarks/workloads/min_program.pvs"
)

type spec struct {
	loader *load.Loader
	theory *typed.Theory
}

var loader = load.New(load.Options{})

func open(t testing.TB, name string) spec {
	t.Helper()
	theory, err := loader.Theory(name)
	if err != nil {
		t.Fatal(err)
	}
	return spec{loader, theory}
}

func (s spec) check(t testing.TB, text string, expected typed.Type) typed.Expr {
	t.Helper()
	e, err := s.loader.Expr(s.theory, text, expected)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return e
}

func (s spec) lower(t testing.TB, text string) *ir.Program {
	t.Helper()
	l := lower.New(s.loader, s.theory)
	l.Expr("expression", s.check(t, text, nil))
	return l.Program()
}

// norm returns the printed normal form of text, having checked that it has the type of text.
func (s spec) norm(t testing.TB, text string, optimise bool, options sym.Options) string {
	t.Helper()
	p := s.lower(t, text)
	if optimise {
		if err := passes.Run(p, passes.Options{Mode: passes.Symbolic}); err != nil {
			t.Fatal(err)
		}
	}
	v, err := interp.New(p, sym.New(options)).Call(p.Entries[0], 10_000_000)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	s.check(t, v.String(), s.check(t, text, nil).Type())
	return v.String()
}

func TestPaperRuns(t *testing.T) {
	for _, c := range []struct{ theory, expression, want string }{
		{"factorial_demo", "fac(n + 2)", "(n + 2) * IF n <= 0 THEN 1 ELSE (n + 1) * fac(n) ENDIF"},
		{"min15", "length(sm.exec(100, S1))", "73"},
		{"min15", "car(smo.exec(100, S1))", "11"},
		{"min15", "car(sm.exec(100, S1))",
			"(# pc := 6, stk := STK, mem := [: 6, 15, 15, 11, 1, 0, 102, …, 101 :], halted := TRUE, code := MIN #)"},
		{"min30", "run(79, S1)", "(# pc := 12, stk := STK, mem := MEM WITH [(0) := 6, (1) := 15, (2) := 15, (3) := 11, (4) := 0, … #)"},
		{"min30", "mem(run(14, S2(20)))(3)", "IF MEM2(5) <= MEM2(6) THEN 5 ELSE 6 ENDIF"},
	} {
		for _, optimise := range []bool{false, true} {
			if got := open(t, minProgram+"@"+c.theory).norm(t, c.expression, optimise, sym.Options{}); !matches(got, c.want) {
				t.Errorf("%s (optimised: %v) = %s, want %s", c.expression, optimise, got, c.want)
			}
		}
	}
}

// matches reports whether text is pattern, in which … stands for anything.
func matches(text, pattern string) bool {
	first, rest, found := strings.Cut(pattern, "…")
	if !found || !strings.HasPrefix(text, first) {
		return text == pattern
	}
	for i := len(first); i <= len(text); i++ {
		if matches(text[i:], rest) {
			return true
		}
	}
	return false
}

func TestNormalForms(t *testing.T) {
	s := open(t, unknowns)
	for _, c := range [][2]string{
		{"R", "R"},
		{"R WITH [size := 1]", "(# size := 1, pair := R`pair #)"},
		{"(M WITH [(n) := 3, (2) := 4])(k)", "IF k = 2 THEN 4 ELSIF k = n THEN 3 ELSE M(k) ENDIF"},
		{"(G WITH [(1, TRUE) := u])(x, b)", "IF x = 1 AND b THEN u ELSE G(x, b) ENDIF"},
		{"IF b THEN M WITH [(1) := 2] ELSE M ENDIF", "M WITH [(1) := IF b THEN 2 ELSE M(1) ENDIF]"},
		{"M WITH [(IF b THEN 1 ELSE 2 ENDIF) := 7]", "M WITH [(1) := IF b THEN 7 ELSE M(1) ENDIF, (2) := IF b THEN M(2) ELSE 7 ENDIF]"},
		{"F(LAMBDA (i: nat): i + n)", "F(LAMBDA (i: nat): n + i)"},
		{"LAMBDA (i: int): M(i)", "M"},
		{"LAMBDA (i: nat): M(i)", "LAMBDA (i: nat): M(i)"},
		{"LAMBDA (x: int): x + unknowns.x", "LAMBDA (x_1: int): x + x_1"},
		{"LAMBDA (i: below(n)): i", "LAMBDA (i: below(n)): i"},
		{"LAMBDA (i: below(3)): i * i", "[: 0, 1, 4 :]"},
		{"LAMBDA (i: below(3)): M(i) + i", "[: M(0), M(1) + 1, M(2) + 2 :]"},
		{"LAMBDA (i: below(30)): M(i) + i", "LAMBDA (i: below(30)): i + M(i)"},
		{"b AND n > 0 AND n > 1 AND n > 2", "b AND n > 2"},
		{"append((: 1, 2 :), L)", "cons(1, cons(2, L))"},
		{"CASES shade OF red: 1, green: x ELSE 3 ENDCASES", "IF shade = red THEN 1 ELSIF shade = green THEN x ELSE 3 ENDIF"},
		{"CASES shape OF leaf: 0, node(a, c, d): c ENDCASES", "IF leaf?(shape) THEN 0 ELSE key(shape) ENDIF"},
		{"IF b THEN IF b THEN 1 ELSE 2 ENDIF ELSE 3 ENDIF", "IF b THEN 1 ELSE 3 ENDIF"},
		{"COND b -> 1, p -> 2 ENDCOND", "IF b THEN 1 ELSE 2 ENDIF"},
		{"IF b THEN car(null[nat]) ELSE 1 / 0 ENDIF", "IF b THEN car((: :) :: list[nat]) ELSE 1 / 0 ENDIF"},
		{"FORALL (i: nat): M(i) > 0", "FORALL (i: nat): M(i) > 0"},
		{"EXISTS (i: below(3)): M(i) = 0", "M(0) = 0 OR M(1) = 0 OR M(2) = 0"},
		{"add(20000, x)", "x + 20000 * y"},
		{"sum(n)", "IF n = 0 THEN 0 ELSE n + sum(n - 1) ENDIF"},
		{"sum(IF b THEN 3 ELSE 4 ENDIF)", "IF b THEN 6 ELSE 10 ENDIF"},
		{"sum(k)", "IF k = 0 THEN …IF k = 3 THEN …"},
		{"pairs(IF b THEN 1 ELSE 2 ENDIF, 2)", "IF b THEN 3 ELSE 4 ENDIF"},
		{"find((: x, y :))", "IF x <= 0 THEN IF y <= 0 THEN 0 ELSE y ENDIF ELSE x ENDIF"},
		{"find(cons(x, L))", "IF x <= 0 THEN find(L) ELSE x ENDIF"},
		{"wrap(60, M)(3)", "LET t1 = …"},
	} {
		if got := s.norm(t, c[0], false, sym.Options{}); !matches(got, c[1]) {
			t.Errorf("%s = %s, want %s", c[0], got, c[1])
		}
	}
	want := "IF n = 0 THEN 0 ELSE n + IF n = 1 THEN 0 ELSE n + sum(n - 2) - 1 ENDIF ENDIF"
	if got := s.norm(t, "sum(n)", false, sym.Options{Unfold: 1}); got != want {
		t.Errorf("with one more unfolding, sum(n) = %s, want %s", got, want)
	}
}

func TestGroundEvaluation(t *testing.T) {
	s := open(t, unknowns)
	for _, c := range [][2]string{
		{"sum(100000)", "5000050000"},
		{`"a" + "b"`, `"ab"`},
		{"LAMBDA (i: int): i + 1", "LAMBDA (i: int): i + 1"},
		{"1 + x", "…:1:5: x has no definition, so this has no ground value; use pvsgo norm"},
		{"FORALL (i: int): i * i >= 0", "…:1:1: …use pvsgo norm"},
		{"1 / (sum(1) - 1)", "…:1:…: division by zero"},
		{"car(null[nat])", "…:1:1: car is applied to null"},
		{"(LAMBDA (i: below(3)): i)(sum(2))", "…:1:…: …3 is out of range…"},
		{"2 + nth((: 1 :), sum(2))", "…:1:5: c…r is applied to null"},
	} {
		v, err := interp.Eval(s.lower(t, c[0]).Entries[0], 0)
		got := v.String()
		if err != nil {
			got = err.Error()
		}
		if !matches(got, c[1]) {
			t.Errorf("%s gives %s, want %s", c[0], got, c[1])
		}
	}
}

func TestStepsRunOut(t *testing.T) {
	s := open(t, unknowns)
	l := lower.New(s.loader, s.theory)
	endless, sum := l.Function(s.check(t, "endless", nil)), l.Function(s.check(t, "sum", nil))
	m := interp.New(l.Program(), sym.New(sym.Options{}))
	if _, err := m.Call(endless, 100_000, value.Int(0)); !errors.Is(err, interp.ErrSteps) {
		t.Errorf("an endless loop gives %v", err)
	}
	if v, err := m.Call(sum, 100_000, value.Int(4)); v != value.Int(10) || err != nil {
		t.Errorf("afterwards, sum(4) gives %v, %v", v, err)
	}
}

func TestAssumptionsAreOnThePath(t *testing.T) {
	s := open(t, unknowns)
	l := lower.New(s.loader, s.theory)
	f := l.Expr("expression", s.check(t, "IF x > y THEN n - 2 ELSE 2 ENDIF", nil))
	l.Assume("order", s.check(t, "b AND n = 3 AND y < x", nil))
	if v, err := interp.New(l.Program(), sym.New(sym.Options{})).Call(f, 0); v != value.Int(1) || err != nil {
		t.Errorf("got %v, %v", v, err)
	}
}
