package process_test

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"pvsgo/analysis/chance/process"
	"pvsgo/analysis/chance/process/kernel"
	"pvsgo/analysis/evaluate"
	"pvsgo/translate"
)

const dice, games = "../../../examples/dice.pvs", "testdata/games.pvs"

func run(t *testing.T, spec string, o process.Options) process.Report {
	t.Helper()
	var err error
	if o.Spec, err = translate.Open(spec); err != nil {
		t.Fatal(err)
	}
	o.Engine, o.Filter = cmp.Or(o.Engine, evaluate.Interpreter), cmp.Or(o.Filter, kernel.Exact)
	o.MaxBranches, o.MaxTime, o.Seed = 50_000, time.Hour, 1
	report, err := process.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func text(r process.Report) string {
	var lines []string
	for _, o := range r.Outcomes {
		lines = append(lines, o.Store+": "+o.Share)
	}
	return strings.Join(lines, "; ") + r.Fault
}

var examples = []struct {
	spec, process, show string
	settings            kernel.Settings
	want                string
}{
	{dice, "coins", "Z", kernel.Settings{}, "Z = 0: 1/2; Z = 1: 1/4; FALSE: 1/4"},
	{dice, "biased", "Dice", kernel.Settings{Filter: kernel.None}, "1 <= Dice AND Dice <= 6: 1"},
	{dice, "both(biased, tell(W1 = 2))", "Dice > 5", kernel.Settings{Filter: kernel.None}, "(Dice > 5) = TRUE: 2/7; (Dice > 5) = FALSE: 5/7"},
	{dice, "both(probably_prime(N, 2), tell(N = 15))", "N", kernel.Settings{}, "N = 15: 9/169; FALSE: 160/169"},
	{dice, "probably_prime(561, 2)", "N", kernel.Settings{}, "TRUE: 101761/312481; FALSE: 210720/312481"},
	{games, "loose", "Z", kernel.Settings{}, "Z = 1: 1/5; Z = 1 OR Z = 3: 3/10; Z = 3 OR Z = 5: 3/10; Z = 5: 1/5"},
	{games, "both(loose, ask(Z = 3, tell(FALSE)))", "Z", kernel.Settings{Prune: true}, "Z = 1: 1/2; Z = 5: 1/2"},
	// Another choice settles the law, and the weights 1, 2, 1 and 1, 3, 1 are equally likely.
	{games, "both(loose, choose_range(2, 3, uniform, LAMBDA (w: int): tell(W = w)))", "Z", kernel.Settings{}, "Z = 1: 9/40; Z = 3: 11/20; Z = 5: 9/40"},
	{games, "both(choose_range(2, 3, uniform, LAMBDA (w: int): tell(W = w)), loose)", "Z", kernel.Settings{}, "Z = 1: 9/40; Z = 3: 11/20; Z = 5: 9/40"},
	{games, "choose_range(1, N, uniform, z)", "Z", kernel.Settings{}, "Z = 1: 1/4; 1 <= Z AND Z <= 2: 1/4; 2 <= Z AND Z <= 3: 1/4; 2 <= Z AND Z <= 4: 1/4"},
	{games, "choose_range(0, 2, LAMBDA (x: int): abs(x), z)", "Z", kernel.Settings{}, "Z = 1: 1/3; Z = 2: 2/3"},
	{games, "both(ask(A > 1, z(1)), local(LAMBDA (x: int): tell(A > x AND x > 0)))", "Z", kernel.Settings{}, "Z = 1: 1"},
	{games, "both(ask(A > 2, z(1)), local(LAMBDA (x: int): tell(A > x AND x > 0)))", "Z", kernel.Settings{}, "TRUE: 1"},
	{games, "both(walk(N, 0), tell(N = 2))", "Z", kernel.Settings{}, "Z = -2: 1/4; Z = 0: 1/2; Z = 2: 1/4"},
	{games, "both(choose((: 1, 2 :), (: Big, 1 :), z), choose_range(3, 4, uniform, LAMBDA (w: int): tell(Big = w)))", "Z", kernel.Settings{}, "Z = 1: 31/40; Z = 2: 9/40"},
	// A choice waits for the others only once, so this law is settled after its draw.
	{games, "both(loose, die(LAMBDA (x: int): choose_range(2, 3, uniform, LAMBDA (w: int): tell(W = w))))", "Z", kernel.Settings{}, "Z = 1: 9/40; Z = 3: 11/20; Z = 5: 9/40"},
	// A folded call reads a constant that its arguments do not mention.
	{games, "both(tell(plus_a(Big) = 7), both(tell(A = 4), die(LAMBDA (x: int): tell(Big = x))))", "Big", kernel.Settings{}, "Big = 3: 1/6; FALSE: 5/6"},
	{games, "tell(A > 10 AND Big < 3 AND plus_a(Big) = 5)", "A", kernel.Settings{}, "FALSE: 1"},
	{games, "tell(Big < 3 AND plus_a(Big) = 5)", "A", kernel.Settings{}, "3 <= A AND A <= 5: 1"},
}

func TestExactOutcomes(t *testing.T) {
	t.Setenv("PATH", "") // none of these needs a solver
	for _, e := range examples {
		got := strings.Split(text(run(t, e.spec, process.Options{Process: e.process, Show: []string{e.show}, Settings: e.settings})), "; ")
		want := strings.Split(e.want, "; ")
		if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Errorf("%s gives %q, want %q", e.process, got, want)
		}
	}
}

func TestSamplesAgreeWithExactOutcomes(t *testing.T) {
	const runs = 20_000
	for _, e := range examples {
		o := process.Options{Process: e.process, Show: []string{e.show}, Settings: e.settings}
		exact := run(t, e.spec, o)
		o.Runs = runs
		sampled := run(t, e.spec, o)
		if len(sampled.Outcomes) != len(exact.Outcomes) {
			t.Fatalf("%s samples %s, but has %s", e.process, text(sampled), text(exact))
		}
		for i, outcome := range exact.Outcomes {
			p, count := number(outcome.Share), number(sampled.Outcomes[i].Share)
			if sampled.Outcomes[i].Store != outcome.Store || math.Abs(count-runs*p) > 4.5*math.Sqrt(runs*p*(1-p)) {
				t.Errorf("%s samples %v for %v", e.process, sampled.Outcomes[i], outcome)
			}
		}
	}
}

func number(share string) float64 {
	r, _ := new(big.Rat).SetString(share)
	f, _ := r.Float64()
	return f
}

func TestEqualStatesMerge(t *testing.T) {
	for expr, outcomes := range map[string]int{"walk(100, 0)": 101, "total(20, 0)": 101, "chain(20, Z)": 101} {
		if r := run(t, games, process.Options{Process: expr}); r.Runs != 0 || len(r.Outcomes) != outcomes {
			t.Errorf("%s has %d outcomes from %d sampled runs, want %d exact ones", expr, len(r.Outcomes), r.Runs, outcomes)
		}
	}
}

func TestMissingMassIsReported(t *testing.T) {
	r := run(t, games, process.Options{Process: "retry(0)", Settings: kernel.Settings{MaxDraws: 3}})
	if r.Unfinished != "1/8" || !r.Incomplete {
		t.Errorf("got %+v, want 1/8 unfinished", r)
	}
}

func TestAnUnknownAnswerDecidesNothing(t *testing.T) {
	t.Setenv("PATH", "")
	for _, expr := range []string{"tell(A * A = 2 * B * B + 1)", "ask(A * A /= 2 * B * B + 1, z(1))"} {
		if r := run(t, games, process.Options{Process: expr}); r.Undecided != "1" || !r.Incomplete || r.Outcomes != nil {
			t.Errorf("%s gives %+v, want it undecided", expr, r)
		}
	}
}

func TestMessagesShowCallsAsWritten(t *testing.T) {
	t.Setenv("PATH", "")
	r := run(t, games, process.Options{Process: "tell(plus_a(Big) = 5)"})
	if notes := strings.Join(r.Notes, "\n"); r.Undecided != "1" || !strings.Contains(notes, "plus_a(Big - 1) ") {
		t.Errorf("got %+v, want it undecided at plus_a(Big - 1)", r)
	}
}

func TestBadLaws(t *testing.T) {
	for expr, want := range map[string]string{
		"zero":                               "games.pvs:27:19: the weights of this choice are all 0",
		"choose((: 1, 2 :), (: 1, -1 :), z)": ":1:1: this choice has the negative weight -1",
		"choose((: 1, 2 :), (: 1 :), z)":     ":1:1: this choice has lists of unequal length",
		"choose_range(3, 2, uniform, z)":     ":1:1: this choice has an empty range, from 3 to 2",
		"choose_range(5, N, uniform, z)":     ":1:1: the store allows no proper law here: this choice has an empty range",
		"both(choose((: 1, 2 :), (: W, 0 :), z), die(LAMBDA (x: int): die(LAMBDA (y: int): tell(W = y - 1))))": "the weights of this choice are all 0",
		"choose_decision(Flag, -1, 1, skip, skip)":                                                             ":1:1: this choice has the negative weight -1",
		"choose_range(0, 2, LAMBDA (x: int): x - 1, z)":                                                        "a weight must be a natural number, and that of the value 0 is not",
		"local(LAMBDA (x: int): choose_range(x, x - 1, uniform, z))":                                           "the store has local_1 - 1 below local_1",
	} {
		if got := run(t, games, process.Options{Process: expr}).Fault; !strings.Contains(got, want) {
			t.Errorf("%s gives %q, want %q", expr, got, want)
		}
	}
}

func TestLongNumbersAreJudged(t *testing.T) {
	for expr, want := range map[string]string{"probably_prime(10^199 + 153, 20)": "TRUE", "probably_prime(10^199 + 151, 20)": "FALSE"} {
		if r := run(t, dice, process.Options{Process: expr}); r.Runs == 0 || len(r.Outcomes) != 1 || r.Outcomes[0].Store != want {
			t.Errorf("%s gives %+v, want %s", expr, r, want)
		}
	}
}

func TestEnginesAgree(t *testing.T) {
	for _, engine := range []evaluate.Engine{evaluate.Interpreter, evaluate.Native} {
		var values []string
		run(t, dice, process.Options{Process: "probably_prime(N, 20)", Label: "N", Engine: engine, Settings: kernel.Settings{Limit: 8},
			Emit: func(v string) bool { values = append(values, v); return true }})
		if got := strings.Join(values, " "); got != "3 5 7 11 13 17 19 23" {
			t.Errorf("%s labels %s", engine, got)
		}
		if r := run(t, games, process.Options{Process: "chain(20, Z)", Engine: engine}); r.Runs != 0 || len(r.Outcomes) != 101 {
			t.Errorf("%s does not merge the sums of dice", engine)
		}
	}
}
