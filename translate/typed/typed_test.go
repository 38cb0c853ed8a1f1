package typed_test

import (
	"testing"

	"pvsgo/translate/load"
	"pvsgo/translate/typed"
)

const spec = `spec: THEORY BEGIN
  n: nat
  Row(k: nat): TYPE = [below(k) -> int]
  Buffer: TYPE = [# size: nat, data: Row(size) #]
  Either: TYPE = [int + bool]
  b: Buffer
END spec`

type fixture struct {
	*testing.T
	loader *load.Loader
	theory *typed.Theory
}

func newFixture(t *testing.T) fixture {
	l := load.New(load.Options{})
	theories, err := l.Source("spec.pvs", spec)
	if err != nil {
		t.Fatal(err)
	}
	return fixture{t, l, theories[0]}
}

func (f fixture) expr(text string) typed.Expr {
	f.Helper()
	x, err := f.loader.Expr(f.theory, text, nil)
	if err != nil {
		f.Fatal(err)
	}
	return x
}

func (f fixture) typ(text string) typed.Type {
	f.Helper()
	t, err := f.loader.Type(f.theory, text)
	if err != nil {
		f.Fatal(err)
	}
	return t
}

func TestTextSurvivesCheckingAndPrinting(t *testing.T) {
	f := newFixture(t)
	for _, text := range []string{
		"1 - (2 - 3) * (-4 ^ 2)", "(-2) ^ 2 + 0.25", "(1 = 2) = (2 = 3)", "NOT (TRUE AND FALSE) OR n = 1",
		"(TRUE IMPLIES FALSE) IMPLIES TRUE", `"a\"b\n"`, "(LAMBDA (i: nat, j: below(i)): i + j)(2, 1)",
		"FORALL (i: {k: int | k > n}): EXISTS (p: (even?)): i = p", "(b WITH [`size := 1, `data(0) |-> 2])`data(0)",
		"LET (i: int, j: bool) = (1, TRUE) IN IF j THEN i ELSIF i = 0 THEN 1 ELSE 2 ENDIF",
		"COND n = 0 -> 1, n = 1 -> 2 ENDCOND", "COND n = 0 -> 1, ELSE -> 2 ENDCOND", "(# a := (: 1 :), c := [: 2, 3 :] #)",
		"CASES (: n :) OF cons(h, t): h ELSE 0 ENDCASES", "CASES IN_1[Either](1) OF IN_1(i): i, IN_2(j): 0 ENDCASES",
	} {
		x := f.expr(text)
		if got := typed.ExprString(x); got != text {
			t.Errorf("%s printed as %s", text, got)
		}
		if copied := new(typed.Subst).Set(&typed.Var{}, x).Expr(x); !typed.EqualExpr(x, copied) || typed.EqualExpr(x, f.expr("n")) {
			t.Errorf("%s does not equal just its copy", text)
		}
	}
	for _, text := range []string{
		"[k: nat -> Row(k)]", "[k: nat, below(k) -> bool]", "[# k: nat, at: upto(k) #]", "[int + [bool, nat]]", "list[below[8]]",
	} {
		if got := f.typ(text).String(); got != text {
			t.Errorf("%s printed as %s", text, got)
		}
	}
}

func TestSubstitutionCapturesNothing(t *testing.T) {
	f := newFixture(t)
	outer := f.expr("LAMBDA (i: nat): LAMBDA (n: upto(i)): i + n").(*typed.Lambda)
	got := typed.ExprString(new(typed.Subst).Set(outer.Params[0], f.expr("n")).Expr(outer.Body))
	if want := "LAMBDA (n_1: upto(n)): n + n_1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := f.expr("b`data").Type().String(); got != "Row(b`size)" {
		t.Errorf("a dependent field has type %s", got)
	}
}

func TestRelationsBetweenTypes(t *testing.T) {
	f := newFixture(t)
	for _, c := range []struct {
		a, b                       string
		compatible, subtype, equal bool
	}{
		{"nat", "{j: int | j >= 0}", true, true, true},
		{"below(n)", "below[n]", true, true, true},
		{"[# x: int, y: bool #]", "[# y: bool, x: int #]", true, true, true},
		{"[i: nat -> Row(i)]", "[j: nat -> Row(j)]", true, true, true},
		{"below(3)", "int", true, true, false},
		{"list[nat]", "list[int]", true, true, false},
		{"[int -> nat]", "[int -> int]", true, true, false},
		{"int", "nat", true, false, false},
		{"set[nat]", "set[int]", true, false, false},
		{"Row(2)", "Row(3)", true, false, false},
		{"list[int]", "list[bool]", false, false, false},
		{"[int, int]", "[int, int, int]", false, false, false},
	} {
		a, b := f.typ(c.a), f.typ(c.b)
		if x, y, z := typed.Compatible(a, b), typed.IsSubtype(a, b), typed.Equal(a, b); x != c.compatible || y != c.subtype || z != c.equal {
			t.Errorf("%s and %s: compatible %v, subtype %v, equal %v", a, b, x, y, z)
		}
	}
}
