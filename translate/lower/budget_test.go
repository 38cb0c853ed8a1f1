package lower_test

import (
	"fmt"
	"strings"
	"testing"

	"pvsgo/parser/source/sourcetest"
	"pvsgo/translate"
	"pvsgo/translate/load"
	"pvsgo/translate/passes"
)

func TestAProgramThatDoublesIsRefused(t *testing.T) {
	for body, want := range map[string]string{
		"g%[2]d(x) + g%[2]d(x)": "grows past the limit",
		"g%[2]d(g%[2]d(x))":     "deeper than the limit",
	} {
		text := "t: THEORY BEGIN\ng0(x: nat): MACRO nat = x\n"
		for i := range 60 {
			text += fmt.Sprintf("g%d(x: nat): MACRO nat = "+body+"\n", i+1, i)
		}
		loader := load.New(load.Options{})
		theories, err := loader.Source("t.pvs", text+"END t")
		if err != nil {
			t.Fatal(err)
		}
		_, err = (&translate.Spec{Loader: loader, Theory: theories[0]}).Functions([]string{"g60"}, passes.Options{})
		if sourcetest.CheckError(t, err, "t.pvs"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

// Each quantifier once doubled the work of the simplifier, so this did not end.
func TestNestedQuantifiersCompile(t *testing.T) {
	loader := load.New(load.Options{})
	theories, err := loader.Source("t.pvs", "t: THEORY BEGIN f(k: nat): bool = "+strings.Repeat("FORALL (x: below(2)): ", 50)+"k > x END t")
	if err != nil {
		t.Fatal(err)
	}
	if _, err = (&translate.Spec{Loader: loader, Theory: theories[0]}).Functions(nil, passes.Options{Verify: true}); err != nil {
		t.Error(err)
	}
}
