package native_test

import (
	"fmt"
	"os/exec"
	"testing"

	"pvsgo/analysis/explore"
	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/translate"
)

func TestMixedGuardsLoseNoTransition(t *testing.T) {
	if _, err := exec.LookPath("z3"); err != nil {
		t.Skip("it needs Z3")
	}
	outcome := func(plain bool) string {
		spec, err := translate.Open("testdata/mixed.pvs")
		if err != nil {
			t.Fatal(err)
		}
		r, err := explore.Run(t.Context(), explore.Options{Spec: spec, Engine: explore.Compiled, Plain: plain, Settings: plan.Settings{All: true, Workers: 1}})
		if err != nil {
			t.Fatal(err)
		} else if !r.Finished || fmt.Sprint(r.NeverFired) != "[never]" {
			t.Errorf("got %+v", r.Summary)
		}
		return fmt.Sprint(r.Verdict, r.States, r.Transitions, r.Deadlocks)
	}
	if got, want := outcome(false), outcome(true); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
