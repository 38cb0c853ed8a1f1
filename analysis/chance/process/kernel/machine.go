package kernel

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"

	"pvsgo/runtime/decide"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/logic"
	"pvsgo/runtime/program"
	"pvsgo/runtime/smt"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A machine is a job in progress.
type machine struct {
	Job
	program *program.Program
	c       *sym.Context
	solver  *smt.Solver // nil if there is none
	late    atomic.Bool // the time is up
	report  Report
	random  *rand.PCG

	shown       []value.Value // symbols
	initial     *state        // the axioms, with no agent
	labelled    value.Value   // what the label stands for in this run, or absent
	dropsCalls  bool          // what is told about a folded call is left out of the store
	toldBinders bool          // a process has told or asked a quantified formula

	keys
	calls
	verdicts    map[value.Value]sym.Verdict
	narrowings  map[string]narrowing
	projections map[string]projection
}

// maxRemembered is how many answers of one kind are kept before they are all forgotten.
const maxRemembered = 1 << 17

func remember[K comparable, V any](answers map[K]V, key K, answer V) V {
	if len(answers) >= maxRemembered {
		clear(answers)
	}
	answers[key] = answer
	return answer
}

func newMachine(ctx context.Context, p *program.Program, job Job) *machine {
	m := &machine{
		Job: job, program: p, random: rand.NewPCG(job.Seed, mix(job.Seed)), labelled: value.Absent, keys: newKeys(job.Closures),
		verdicts: map[value.Value]sym.Verdict{}, narrowings: map[string]narrowing{}, projections: map[string]projection{},
	}
	m.c = sym.New(sym.Options{Strategy: decide.Assert(), Interpret: m.interpret, Recall: m.recall})
	if _, err := exec.LookPath("z3"); err == nil || len(job.Solver) > 0 {
		m.solver = smt.New(smt.Options{Command: job.Solver})
		m.solver.Watch(ctx)
	}
	context.AfterFunc(ctx, func() { m.late.Store(true) })
	return m
}

func (m *machine) close() {
	if m.solver != nil {
		m.solver.Close()
	}
}

func (m *machine) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(m.report.Notes, text) {
		m.report.Notes = append(m.report.Notes, text)
	}
}

// fallShort notes why the report is incomplete.
func (m *machine) fallShort(format string, args ...any) {
	m.report.Incomplete = true
	m.note(format, args...)
}

func (m *machine) interpret(symbol value.Value) value.Value {
	switch {
	case symbol.Op() != value.OpSymbol:
	case symbol.Term().Text() == Registering:
		return value.Bool(m.registering)
	case symbol.Term().Text() == Registrar:
		return m.registrar
	case !m.labelled.IsAbsent() && symbol == m.shown[0]:
		return m.labelled
	}
	return symbol
}

// explain is value.Explain with the local variables named for a reader.
func (m *machine) explain(format string, shown ...value.Value) string {
	names := logic.Bindings{}
	for _, x := range logic.SymbolsIn(shown...) {
		if number, ok := strings.CutPrefix(x.Term().Text(), "#"); ok {
			names[x.Term()] = value.Symbol("local_"+number, x.Type())
		}
	}
	for i, v := range shown {
		shown[i] = m.strip(m.substitute(v, names))
	}
	return value.Explain(format, shown...)
}

func (m *machine) enter(entry int, args []value.Value) value.Value {
	v, err := m.c.Run(func(c *sym.Context) value.Value { return m.program.Entries[entry].Run(c, args) })
	if err != nil {
		panic(err)
	}
	return v
}

// prepare finds what is shown, and the store that every run starts from.
// An expression that is shown gets a symbol of its own, which is told to equal it.
func (m *machine) prepare() {
	m.prepareCalls()
	var facts []value.Value
	for i, text := range m.Shown {
		v := m.c.Normal(m.enter(1+i, nil))
		x := v.Whole()
		if x.Op() != value.OpSymbol {
			if m.Label {
				fault.Raise("", "--label takes a constant with no definition, which %s is not", text)
			}
			t := v.Type()
			if t.Kind == types.Number {
				if t = types.Real; value.IsInteger(v).IsTrue() {
					t = types.Int
				}
			}
			named := value.Symbol(text, t)
			x, facts = named.Whole(), append(facts, value.Equal(named, v))
		}
		if !slices.Contains(m.shown, x) {
			m.shown = append(m.shown, x)
		}
	}
	for _, axiom := range program.NewContext(sym.Options{}, m.program.Axioms).Axioms() {
		facts = append(facts, axiom.Cond)
	}
	m.initial = &state{}
	m.tell(&m.initial.store, logic.All(facts...))
	if m.check(&m.initial.store); m.initial.failed {
		fault.Raise("", "the axioms and the types of the constants contradict each other")
	}
}

// start returns the state in which the process has yet to act.
func (m *machine) start() *state {
	s := m.initial.clone()
	s.active = append(s.active, agent{process: m.enter(0, nil), address: 1})
	return s
}

func contains(op value.Op, values ...value.Value) bool {
	return len(logic.TermsIn(op, values...)) > 0
}

// mix is the finaliser of SplitMix64.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
