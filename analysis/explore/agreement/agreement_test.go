package agreement

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pvsgo/analysis/explore"
	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate"
)

var (
	models    = flag.Int("models", 24, "how many models to try")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first model")
	compiled  = flag.Int("compiled", 12, "also build programs for each model whose seed is a multiple of this; 0 for none")
)

// A search is one way to explore a model.
type search struct {
	name     string
	backward bool
	concrete func(*model) []string
}

func automatic(*model) []string { return nil }
func none(*model) []string      { return []string{"none"} }

var searches = []search{
	{"forward", false, automatic},
	{"mixed", false, (*model).controlNames},
	{"symbolic", false, none},
	{"backward", true, automatic},
	{"backward-mixed", true, (*model).controlNames},
	{"backward-symbolic", true, none},
}

func TestSearchesAgreeWithEnumeration(t *testing.T) {
	if _, err := exec.LookPath("z3"); err != nil {
		t.Skip("it needs Z3")
	}
	t.Setenv("PVSGO_CACHE", t.TempDir())
	for seed := *firstSeed; seed < *firstSeed+uint64(*models); seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 0))
			m := newModel(r)
			for m.enumerate().isDull(r) {
				m = newModel(r)
			}
			c := comparison{m, m.enumerate(), filepath.Join(t.TempDir(), "random.pvs")}
			if err := os.WriteFile(c.file, []byte(m.text()), 0o666); err != nil {
				t.Fatal(err)
			}
			for i, s := range searches {
				t.Run(s.name, func(t *testing.T) { c.ask(t, s, explore.Interpreted, r.IntN(2) == 0) })
				if *compiled > 0 && seed%uint64(*compiled) == 0 && i < 2 {
					t.Run(s.name+"-compiled", func(t *testing.T) {
						c.compare(t, s, explore.Compiled, question{property: plan.Violated, deadlock: true, all: true})
					})
				}
			}
			if t.Failed() {
				t.Logf("the enumeration gives %+v for\n%s", c.want, m.text())
			}
		})
	}
}

// isDull turns down tiny models, and most of those that have no deadlock or whose answer lies at the start.
func (a answer) isDull(r *rand.Rand) bool {
	return a.states < 4 || a.states > 300 || a.toBad == 0 && r.IntN(20) > 0 || a.toBad < 2 && r.IntN(6) > 0 ||
		a.toDeadlock < 1 && r.IntN(8) > 0
}

type comparison struct {
	*model
	want answer
	file string
}

// A question asks about the invariant (Violated), its negation as a goal (Reached) or neither, and perhaps about deadlocks.
type question struct {
	property      plan.Verdict
	deadlock, all bool
}

// ask puts a question that ends at the first finding, and one that searches everything or is about deadlocks.
func (c comparison) ask(t *testing.T, s search, engine explore.Engine, asGoal bool) {
	first, second := plan.Violated, plan.Reached
	if asGoal {
		first, second = second, first
	}
	c.compare(t, s, engine, question{property: first})
	if s.backward {
		c.compare(t, s, engine, question{deadlock: true})
	} else {
		c.compare(t, s, engine, question{property: second, deadlock: true, all: true})
	}
}

// backwardDepth ends a backward search that strays among the unreachable states, of which there may be no end.
const backwardDepth = 5

func (c comparison) compare(t *testing.T, s search, engine explore.Engine, q question) {
	spec, err := translate.Open(c.file)
	if err != nil {
		t.Fatal(err)
	}
	o := explore.Options{Spec: spec, Engine: engine, Settings: plan.Settings{Backward: s.backward, Deadlock: q.deadlock, All: q.all, MaxTime: time.Minute}}
	o.Concrete = s.concrete(c.model)
	distances := map[plan.Verdict]int{} // to each finding that there should be
	if q.property == plan.Violated {
		o.Invariants = []string{"good"}
	} else if q.property == plan.Reached {
		o.Goals = []string{"goal"}
	}
	if q.property != "" && c.want.toBad != never {
		distances[q.property] = c.want.toBad
	}
	if q.deadlock && c.want.toDeadlock != never {
		distances[plan.Deadlock] = c.want.toDeadlock
	}
	mayStray := s.backward && slices.ContainsFunc(c.attributes, isInfinite) && len(distances) == 0
	if mayStray {
		o.MaxDepth = backwardDepth
	}
	got, err := explore.Run(t.Context(), o)
	if err != nil {
		t.Fatalf("%+v: %v", q, err)
	}
	if mayStray && got.Verdict == plan.Incomplete && got.Depth >= backwardDepth {
		t.Logf("%+v: incomplete: %s", q, got.Reason)
		return
	}
	check := func(what string, got, want any) {
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%+v: %s: got %v, want %v", q, what, got, want)
		}
	}
	verdict := plan.Safe
	for _, kind := range []plan.Verdict{plan.Reached, plan.Deadlock, plan.Violated} {
		if _, ok := distances[kind]; ok {
			verdict = kind
		}
	}
	check("verdict", strings.TrimSpace(string(got.Verdict)+" "+got.Reason), verdict)
	lengths := map[plan.Verdict]int{}
	for _, f := range got.Findings {
		lengths[f.Kind] = len(f.Steps)
		check("replay", c.replay(f), nil)
	}
	check("steps", lengths, distances)
	if !q.all {
		return
	}
	check("never fired", got.NeverFired, c.want.idle)
	if !c.hasUnknownParameters() && !slices.ContainsFunc(got.Attributes, func(a plan.Attribute) bool { return !a.Concrete }) {
		check("states, transitions and deadlocks", []int64{got.States, got.Transitions, got.Deadlocks}, []int{c.want.states, c.want.transitions, c.want.deadlocks})
	}
}

// replay follows a finding's trace in the enumeration's own terms.
func (m *model) replay(f explore.Finding) error {
	s := m.stateOf(f.Start, m.initial[0])
	if !slices.ContainsFunc(m.initial, s.equal) {
		return fmt.Errorf("%v is not initial", f.Start)
	}
	for i, step := range f.Steps {
		p, e := m.protocols[step.Action.Tag()], env{s, numbersOf(step.Action)}
		if !p.pre.eval(e) {
			return fmt.Errorf("step %d, %v, is not enabled", i+1, step.Action)
		}
		if s = p.post.eval(e); !s.equal(m.stateOf(step.State, s)) {
			return fmt.Errorf("step %d, %v, does not lead to %v", i+1, step.Action, step.State)
		}
	}
	if f.Kind == plan.Deadlock && m.successors(s, func(protocol, state) {}) > 0 || f.Kind != plan.Deadlock && m.good.eval(env{state: s}) {
		return fmt.Errorf("the last state is not %s: %s", f.Kind, f.Detail)
	}
	return nil
}

// stateOf reads a state of a trace. A grid is there as the text of a LAMBDA, so it is taken to be as expected.
func (m *model) stateOf(v value.Value, expected state) state {
	s := make(state, len(m.attributes))
	for i := range s {
		field := v.Field(slices.IndexFunc(v.Type().Fields, func(f types.Field) bool { return f.Name == attributeName(i) }))
		if m.attributes[i].kind == grid {
			s[i] = expected[i]
		} else if n, ok := field.Index(); ok && m.attributes[i].kind != box && m.attributes[i].kind != queue {
			s[i] = []int{int(n)}
		} else {
			s[i] = numbersOf(field)
		}
	}
	return s
}

// numbersOf lists the scalars within an array or a constructor's value.
func numbersOf(v value.Value) (numbers []int) {
	var parts []value.Value
	switch v.Kind() {
	case value.KindTable:
		parts = v.Table().Cells()
	case value.KindData:
		parts = v.Parts()
	}
	for _, part := range parts {
		if n, ok := part.Index(); ok && part.Kind() != value.KindData {
			numbers = append(numbers, int(n))
		} else {
			numbers = append(numbers, numbersOf(part)...)
		}
	}
	return numbers
}
