package design_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pvsgo/analysis/design"
	"pvsgo/runtime/decide"
)

func kinds(list []design.Difficulty) (found []design.Kind) {
	for _, d := range list {
		found = append(found, d.Kind)
	}
	return found
}

func TestDifficulties(t *testing.T) {
	if !decide.HasZ3() {
		t.Skip("needs Z3")
	}
	type k = []design.Kind
	const above = "above(n: nat): {m: nat | m > n}\n"
	const endless = "f(n: nat): RECURSIVE nat = IF n = 0 THEN 0 ELSE f(n) ENDIF MEASURE n"
	loop := func(body string) string {
		return "f(n: nat): nat = loop[nat](LAMBDA (s: nat): s, no_step, LAMBDA (s: nat): s > 9, LAMBDA (s: {n: nat | n > 9}): " + body + ", no_step)(n)"
	}
	for _, c := range []struct {
		name, decls string
		options     design.Options
		want        k
	}{
		{name: "a hole gives nothing else", decls: "f(n: int): int = LET d = hole[int] IN ndiv(n, d)", want: k{design.OpenPort}},
		{name: "two holes differ", decls: "f(n: int): int = IF hole[int] = hole[int] THEN n ELSE 0 ENDIF", want: k{design.OpenPort, design.OpenPort}},
		{name: "ill-typed goes on", decls: "f(n: int): int = n + TRUE\ng(n: int): nat = n", want: k{design.IllTyped, design.Postcondition}},
		{name: "precondition", decls: "f(l: list[int]): int = car(l)", want: k{design.Precondition}},
		{name: "rare precondition", decls: "f(n: int): real = 1 / (3 * n - 30021)", want: k{design.Precondition}},
		{name: "contract suffices", decls: above + "f(n: nat): posnat = above(n)"},
		{name: "contract leaves it open", decls: above + "f(n: nat): {m: nat | m > n + 1} = above(n)", want: k{design.Postcondition}},
		{name: "a contract in unrefined terms", decls: "ok?(l: list[int]): bool\nsort(l: list[int]): (ok?)\nf(l: list[int]): int = car(sort(l))", want: k{design.Precondition}},
		{name: "equal calls agree", decls: above + "f(a: nat, b: {x: nat | x = a}): nat = above(a) - above(b)"},
		{name: "an axiom counts", decls: "g(n: int): int\npositive: AXIOM FORALL (n: int): g(n) > 0\nf(n: int): nat = g(n)"},
		{name: "blame stays with the callee", decls: "g(n: int): {m: int | m > n} = n - 1\nf(n: int): {m: int | m > n} = g(n) + 2", want: k{design.Postcondition}},
		{name: "wrong base case", decls: "f(n: nat): RECURSIVE {r: nat | r = 2 * n} = IF n = 0 THEN 1 ELSE f(n - 1) + 2 ENDIF MEASURE n", want: k{design.Postcondition}},
		{name: "termination", decls: endless, options: design.Options{Goal: design.Verify}, want: k{design.Termination}},
		{name: "negative measure", decls: "f(n: int): RECURSIVE int = IF n < -3 THEN 0 ELSE 1 + f(n - 1) ENDIF MEASURE n", want: k{design.Termination}},
		{name: "an order with a cycle", decls: "f(n: below(3)): RECURSIVE nat = f(n) + 1 MEASURE n BY (LAMBDA (a, b: below(3)): TRUE)", want: k{design.Termination}},
		{name: "an order with no cycle", decls: "f(n: below(4)): RECURSIVE nat = IF n = 3 THEN 0 ELSE f(n + 1) + 1 ENDIF MEASURE n BY >"},
		{name: "a contract under an empty type", decls: "g(n: posnat): {r: nat | r < n}\nf(n: nat): {b: bool | n > 0} = FORALL (i: below(n)): g(n) > i", options: design.Options{Goal: design.Verify}, want: k{design.Postcondition}},
		{name: "a loop that stands still", decls: loop("s"), want: k{design.Termination}},
		{name: "a loop that leaves its invariant", decls: loop("s - 20"), want: k{design.Precondition}},
		{name: "a loop that counts up", decls: loop("s + s - 15"), want: k{design.Termination}},
		{name: "a loop that ends", decls: loop("s - 10")},
		{name: "a loop with no body", decls: "f(n: nat): nat = loop[nat](id, no_step, LAMBDA (s: nat): s > 9, no_step, no_step)(n)", want: k{design.Termination}},
		{name: "a length that guards two items", decls: "f(s: list[int]): int = IF length(s) >= 2 THEN car(cdr(s)) ELSE 0 ENDIF"},
		{name: "a length that guards too few", decls: "f(s: list[int]): int = IF length(s) >= 1 THEN car(cdr(s)) ELSE 0 ENDIF", want: k{design.Precondition}},
		{name: "another goal", decls: endless, options: design.Options{Goal: design.Consistency}},
		{name: "unreachable", decls: "f(n: int): int = IF n > 0 THEN 1 ELSIF n > 5 THEN 2 ELSE 3 ENDIF", want: k{design.Unreachable}},
		{name: "redundant", decls: "f(x: int, l: list[int]): int = car(cons(x, l))", want: k{design.Redundant}},
		{name: "equal branches", decls: "f(a, b: int): int = IF a > b THEN a + b ELSE b + a ENDIF", want: k{design.Redundant}},
		{name: "equal only under a test", decls: "f(a, b: int): int = IF a = 1 THEN a * b ELSE 0 ENDIF"},
		{name: "expectation", decls: "f(l: list[int]): nat = length(l)", options: design.Options{Expect: []string{"f=1"}}, want: k{design.Complexity}},
		{name: "given data", decls: "f(n: int): {m: int | m > n} = n", options: design.Options{Goal: design.Test, Inputs: []string{"f(1)"}}, want: k{design.Postcondition}},
		{name: "given data at a port", decls: "g(m: {i: int | i /= 1}): int = m\nf(n: int): int = g(n)", options: design.Options{Goal: design.Test, Inputs: []string{"f(1)"}}, want: k{design.Precondition}},
		{name: "given data, plain type", decls: "f(n: int): nat = n - 2", options: design.Options{Goal: design.Test, Inputs: []string{"f(1)"}}, want: k{design.Postcondition}},
		{name: "made-up data", decls: endless, options: design.Options{Goal: design.Test}, want: k{design.Termination}},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.options.Spec = filepath.Join(t.TempDir(), "t.pvs")
			if err := os.WriteFile(c.options.Spec, []byte("t: THEORY BEGIN IMPORTING design\n"+c.decls+"\nEND t"), 0o666); err != nil {
				t.Fatal(err)
			}
			check(t, c.options, c.want...)
		})
	}
}

func TestHiddenVariableInAnExample(t *testing.T) {
	for body, want := range map[string][]string{
		"bool = FORALL (x: nat): 1 / x > 0": {"outer x", "x"},
		"real = LET x = x - 1 IN 1 / x":     {"outer x"},
		"real = 1 / (x - 1)":                {"x"},
	} {
		path := filepath.Join(t.TempDir(), "t.pvs")
		if err := os.WriteFile(path, []byte("t: THEORY BEGIN f(x: posnat): "+body+" END t"), 0o666); err != nil {
			t.Fatal(err)
		}
		report, err := design.Run(t.Context(), design.Options{Spec: path, Goal: design.Verify})
		if err != nil || len(report.Difficulties) != 1 {
			t.Fatalf("%s: %v, %v", body, report, err)
		}
		var names []string
		for _, b := range report.Difficulties[0].Example {
			names = append(names, b.Name)
		}
		if !slices.Equal(names, want) {
			t.Errorf("%s: the example has %q, want %q", body, names, want)
		}
	}
}

func check(t *testing.T, o design.Options, want ...design.Kind) {
	t.Helper()
	report, err := design.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(kinds(report.Difficulties), want) || len(report.Undecided) > 0 {
		t.Errorf("%s: want %v and nothing undecided", o.Spec, want)
		for _, d := range slices.Concat(report.Difficulties, report.Undecided) {
			t.Log(d.Pos, d.Kind, d.Message)
		}
	}
}

func TestExamples(t *testing.T) {
	if !decide.HasZ3() {
		t.Skip("needs Z3")
	}
	for spec, want := range map[string][]design.Kind{
		"design/hull.pvs@hull_draft": {design.Precondition, design.OpenPort, design.Redundant, design.OpenPort},
		"design/hull.pvs":            nil,
		"design/factorial.pvs":       nil,
		"design/fibonacci.pvs":       {design.Complexity},
		"design/sets.pvs":            nil,
		"collatz.pvs":                nil,
	} {
		check(t, design.Options{Spec: "../../examples/" + spec}, want...)
	}
}
