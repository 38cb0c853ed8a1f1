// Package strategytest tests the strategies on PVS text. The runtime cannot, as it lies beneath the compiler.
package strategytest

import (
	"os"
	"strings"
	"testing"

	"pvsgo/runtime/decide"
	"pvsgo/runtime/sym"
	"pvsgo/translate"
	"pvsgo/translate/interp"
	"pvsgo/translate/passes"
)

var opened = map[string]*translate.Spec{}

// normalForm also fails the test if the solver gave trouble.
func normalForm(t *testing.T, spec, strategyName, text string) (string, error) {
	t.Helper()
	strategy, err := decide.ByName(strategyName)
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	defer decide.Close(strategy)
	if opened[spec] == nil {
		if opened[spec], err = translate.Open(spec); err != nil {
			t.Fatal(err)
		}
	}
	p, err := opened[spec].Expressions([]string{text}, nil, passes.Options{Mode: passes.Symbolic})
	if err != nil {
		t.Fatal(err)
	}
	v, err := interp.New(p, sym.New(sym.Options{Strategy: strategy})).Call(p.Entries[0], 0)
	if err != nil {
		return "", err
	}
	if advice := decide.Advice(strategy); advice != "" {
		t.Errorf("%s: %s", text, advice)
	}
	return v.String(), nil
}

func TestConditions(t *testing.T) {
	table, err := os.ReadFile("testdata/conditions.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, strategy := range []string{"assert", "smt"} {
		t.Run(strategy, func(t *testing.T) {
			for line := range strings.Lines(string(table)) {
				fields := strings.Split(strings.TrimSpace(line), "\t")
				theory, weakest, want, cond := fields[0], fields[1], fields[2], fields[3]
				if theory[0] == '#' || weakest != strategy && weakest != "open" {
					continue
				}
				got, err := normalForm(t, "testdata/unknowns.pvs@"+theory, strategy, cond)
				if decided := got == "TRUE" || got == "FALSE"; err != nil || got != want && (decided || want != "") {
					t.Errorf("%s\n\tgave %s, %v; want %q", cond, got, err, want)
				}
			}
		})
	}
}

func TestContradictoryAxioms(t *testing.T) {
	for _, c := range []struct{ theory, cond, want string }{
		{"clash", "j > 7", "contradict each other: big, small"},
		{"late_clash", "f(2000) = 0", "contradict each other: above, under"},
	} {
		got, err := normalForm(t, "testdata/unknowns.pvs@"+c.theory, "smt", c.cond)
		if err == nil || !strings.HasSuffix(err.Error(), c.want) {
			t.Errorf("%s: got %s, %v; want the error %q", c.theory, got, err, c.want)
		}
	}
}

func TestMinProgram(t *testing.T) {
	for _, c := range []struct{ theory, strategy, text, want string }{
		{"factorial_demo", "assert", "fac(n + 2)", "(n + 2) * IF n <= 0 THEN 1 ELSE (n + 1) * fac(n) ENDIF"},
		{"min30", "smt", "car(smo.exec(100, S2(20)))", "6"},
		{"min300", "smt", "mem(run(5000, S2(260)))(3)", "6"},
		{"min30", "smt", "finds_least?(3)", "TRUE"},
	} {
		t.Run(c.text, func(t *testing.T) {
			got, err := normalForm(t, "../../benchmarks/workloads/min_program.pvs@"+c.theory, c.strategy, c.text)
			if got != c.want {
				t.Errorf("got %s, %v; want %s", got, err, c.want)
			}
		})
	}
}
