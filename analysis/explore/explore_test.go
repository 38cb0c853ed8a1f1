package explore

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/analysis/explore/model"
	"pvsgo/translate"
)

func run(ctx context.Context, theory string, o Options) (r *Report, err error) {
	if o.Spec, err = translate.Open("testdata/models.pvs@" + theory); err != nil {
		return nil, err
	}
	if o.Engine == Auto {
		o.Engine = Interpreted
	}
	return Run(ctx, o)
}

// outline gives the verdict, the length of its trace, the counts of a finished search and the symbolic attributes.
func outline(r *Report) string {
	text := string(r.Verdict)
	if r.Findings != nil {
		text += fmt.Sprint(" in ", len(r.Findings[0].Steps))
	}
	if r.Finished {
		text += fmt.Sprintf(" %d/%d/%d", r.States, r.Transitions, r.Deadlocks)
	}
	for _, a := range r.Attributes {
		if !a.Concrete {
			text += " ?" + a.Name
		}
	}
	return text
}

func TestModels(t *testing.T) {
	t.Setenv("PVSGO_CACHE", t.TempDir())
	_, noSolver := exec.LookPath("z3")
	type request = model.Request
	all, backward, none := plan.Settings{All: true}, plan.Settings{Backward: true}, []string{"none"}
	for _, c := range []struct {
		theory string
		Options
		want string
	}{
		{"ring4", Options{}, "safe 4/4/0"},
		{"ring1000", Options{}, "safe 1000/1000/0"},
		{"ring1000", Options{Settings: plan.Settings{MaxDepth: 10}}, "incomplete"},
		{"wrapped", Options{Request: request{Goals: []string{"paid = 7"}}}, "reached in 3 ?paid"},
		{"wrapped", Options{Request: request{Goals: []string{"paid = 7"}}, Settings: backward}, "reached in 3 ?paid"},
		{"curried", Options{Request: request{Names: model.Names{Init: "start", Pre: "may", Post: "do"}}}, "safe 3/4/0"},
		{"queue", Options{Settings: all}, "safe 15/28/0 ?spare"},
		{"subsets", Options{}, "safe 42/196/0"},
		{"subsets", Options{Engine: Compiled}, "safe 42/196/0"},
		{"links", Options{Settings: all}, "deadlock in 3 8/12/1"},
		{"conditions", Options{Request: request{Goals: []string{"big"}}}, "reached in 1 ?steps ?copy ?sum ?seen"},
		{"constants", Options{Request: request{Invariants: []string{"total < 9"}}}, "violated in 1 ?total ?other ?owner"},
		{"ranged", Options{Settings: all}, "deadlock in 1 9/6/3"},
		{"ranged", Options{Request: request{Concrete: none}, Settings: backward}, "deadlock in 1 ?x ?y"},
		{"half_ranged", Options{Settings: all}, "deadlock in 1 9/6/3 ?open"},
		{"quantified", Options{Request: request{Invariants: []string{"single"}}}, "violated in 2 ?held"},
		{"wide", Options{}, "deadlock in 1 ?last"},
		{"wide", Options{Request: request{Concrete: []string{"last"}}}, "deadlock in 1"},
		{"faulty", Options{}, "fault in 2"},
		{"faulty", Options{Request: request{Concrete: none}}, "fault in 2 ?n ?share"},
		{"named", Options{Settings: all}, "deadlock in 2 3/2/1"},
		{"named", Options{Settings: all, Engine: Compiled, Plain: true}, "deadlock in 2 3/2/1"},
	} {
		t.Run(c.theory, func(t *testing.T) {
			if noSolver != nil && strings.Contains(c.want, "?") {
				t.Skip("it needs Z3")
			}
			r, err := run(t.Context(), c.theory, c.Options)
			if err != nil {
				t.Fatal(err)
			}
			if got := outline(r); got != c.want {
				t.Errorf("got %s (%s), want %s", got, r.Reason, c.want)
			}
			if c.theory == "constants" && r.Findings != nil {
				if last := r.Findings[0].Steps[0].State.String(); strings.Contains(last, "Other") {
					t.Errorf("a constant has no value in %s", last)
				}
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		theory, concrete string
		backward         bool
		want             string
	}{
		{"two_rings", "", false, "post has 2 meanings"},
		{"no_post", "", false, "theory no_post has no post"},
		{"numbered", "", false, "must be a datatype or an enumeration"},
		{"noisy", "", false, "this has an effect"},
		{"ring4", "tokens", false, "the attributes are token"},
		{"wrapped", "net,paid", false, "models.pvs:30:34: paid cannot be concrete: toll makes it depend on the parameter fee"},
		{"conditions", "copy", false, "guess makes it depend on the symbolic attribute steps"},
		{"conditions", "seen", false, "whose domain is too large to list"},
		{"constants", "other", false, "add makes it depend on Other"},
		{"queue", "spare", false, "init gives it no one value"},
		{"queue", "items", true, "a backward search needs a finite type"},
	} {
		o := Options{Settings: plan.Settings{Backward: c.backward}}
		if c.concrete != "" {
			o.Concrete = strings.Split(c.concrete, ",")
		}
		if _, err := run(t.Context(), c.theory, o); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %q: got %v, want %s", c.theory, c.concrete, err, c.want)
		}
	}
}

func TestInterruptedSearchIsIncomplete(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if r, err := run(ctx, "ring4", Options{}); err != nil || r.Verdict != plan.Incomplete {
		t.Errorf("got %+v, %v", r, err)
	}
}
