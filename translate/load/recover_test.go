package load_test

import (
	"fmt"
	"strings"
	"testing"

	"pvsgo/translate/load"
	"pvsgo/translate/typed"
)

const draftHead = `t: THEORY BEGIN
  point: TYPE = [# x, y: int #]
  g(p: point, n: int): int
  f(p: point, n: int, l: list[int]): int = `

func TestRecoveryCutsWhatIsIllTyped(t *testing.T) {
	for body, want := range map[string]string{
		"g(p, n)":                            "",
		"g(n, n)":                            "n: point",
		"g(n, p)":                            "n: point; p: int",
		"p":                                  "p: int",
		"g(p, l) + g(l, 1)":                  "l: int; l: point",
		"IF n THEN 1 ELSE p ENDIF":           "n: bool; p: int",
		"LET m = g(n, 1) IN g(p, m > 0)":     "n: point; m > 0: int",
		"length(cons(n, p))":                 "p: list[int]",
		"length(n)":                          "length(n): int",
		"g(p)":                               "g(p): int",
		"n(1)":                               "n(1): int",
		"n`x":                                "n`x: int",
		"p + 1":                              "p: numfield",
		"p * l":                              "p * l: int",
		"IF p = n THEN 1 ELSE 0 ENDIF":       "n: point",
		"g((# x := 1, y := l #), 1)":         "l: int",
		"g((# x := 1 #), 1)":                 "(# x := 1 #): point",
		"g(p WITH [x := l], 1)":              "l: int",
		"CASES l OF null: p ELSE 1 ENDCASES": "p: int",
		"CASES n OF null: 0 ELSE 1 ENDCASES": "CASES n OF null: 0 ELSE 1 ENDCASES: int",
	} {
		text := draftHead + body + "\nEND t"
		if _, err := load.New(load.Options{}).Source("t.pvs", text); (err == nil) != (want == "") {
			t.Errorf("%s: without recovery, the error is %v", body, err)
		}
		loader := load.New(load.Options{})
		loader.Recover()
		theories, err := loader.Source("t.pvs", text)
		if err != nil {
			t.Errorf("%s: %v", body, err)
			continue
		}
		var got []string
		for _, link := range loader.Mislinks() {
			span := link.Syntax.Base().Span
			got = append(got, fmt.Sprintf("%s: %s", text[span.From:span.To], link.Expected))
			if len(link.Scope) < 3 || !holds(link.Decl.Body(), func(e typed.Expr) bool { return loader.MislinkAt(e) == link }) {
				t.Errorf("%s: %s lacks the scope or the placeholder", body, link.Decl.Body())
			}
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s: cut %q, want %q", body, got, want)
		}
		if _, err := loader.Obligations(theories[0]); err != nil {
			t.Errorf("%s: %v", body, err)
		}
	}
}

func holds(e typed.Expr, wanted func(typed.Expr) bool) bool {
	found := wanted(e)
	typed.Children(e, func(part typed.Expr) { found = found || holds(part, wanted) })
	return found
}

func TestRecoveryLeavesOtherFaultsAsErrors(t *testing.T) {
	for body, want := range map[string]string{
		"LET m: point = n IN missing":           "missing",
		"g(q, n)":                               "q",
		"g(n, n) + missing":                     "missing",
		"LET m = g(p) IN 1":                     "g takes 2 arguments",
		strings.Repeat("g(n, n) + ", 101) + "1": "expected point",
	} {
		loader := load.New(load.Options{})
		loader.Recover()
		if _, err := loader.Source("t.pvs", draftHead+body+"\nEND t"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want an error with %q", body, err, want)
		}
	}
}
