// Package kernel runs the processes of the theory chance. It is linked into the built program,
// and runs on the interpreter too.
//
// Vocabulary:
//
//   - The store is what has been told about the constants and the local variables.
//   - An agent is a process that has yet to act. A state is a store with its agents.
//   - A law is the values and weights of a choice. One is admissible if the filter allows it.
//   - A draw is the one uniform number in [0, 1) of a choice. It is only ever known to lie in an
//     interval, which is cut when its parts would act differently.
//   - A fork is such a cut. Exact outcomes follow all its pieces, and a sampled run follows one.
//
// Invariant: every step only adds to the store, and adds no less to a larger store.
// So the order of the agents does not change the outcomes.
package kernel

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/host"
	"pvsgo/runtime/program"
)

// A Filter says which laws are admissible while a law is unknown.
type Filter string

// The filters.
const (
	Exact   Filter = "exact"   // those that satisfy the store
	Domains Filter = "domains" // each weight and bound may be anything that the store allows it alone
	None    Filter = "none"    // a value is not narrowed until its law is known
)

// Settings say how to run a process.
type Settings struct {
	Filter Filter
	Prune  bool
	Runs   int64 // 0 asks for exact outcomes
	Seed   uint64
	Limit  int64 // of labelled values; 0 sets none

	MaxDraws    int64 // in one run; 0 for the default
	MaxBranches int64 // that exact outcomes may follow
	MaxTime     time.Duration
	Solver      []string // the command, if not Z3
}

// The defaults for MaxDraws.
const (
	ExactDraws   = 1000
	SampledDraws = 1_000_000
)

// A Job is settings, and what the entries of the program are: the process,
// then one for each of Shown, then for each of Calls one, and one for each constant that it reads.
type Job struct {
	Settings
	Shown    []string // as the user wrote them
	Label    bool     // list the values of the one that is shown
	Calls    []Call
	Sites    []string   // of the choices, by the number that each has as an extra, last argument
	Closures [][]string // the constants that each LAMBDA may reach, by the number that it gives Registrar
}

// A Call names a function whose calls may stay folded.
type Call struct {
	Text  string
	Reads int // how many constants its value may depend on
}

// An Outcome is a terminal store, projected.
type Outcome struct {
	Store string
	Share string // a probability, or a number of runs
}

// A Report is the result of a job. Its shares add up to 1, or to Runs if that is not 0.
type Report struct {
	Outcomes              []Outcome
	Unfinished, Undecided string // shares, or "" for none
	Runs                  int64
	Incomplete            bool // a limit or the solver kept something from being found
	Notes                 []string
	Fault                 string // a whole message, if the spec is at fault
}

// A Message is one line of a built program's output: a labelled value, or last the report.
type Message struct {
	Value  string  `json:",omitempty"`
	Report *Report `json:",omitempty"`
}

// sampledGCPercent suits sampled runs, which make much garbage beside a graph of bounded size.
const sampledGCPercent = 400

// Main does the job on standard input. It exits when that input ends, so it never outlives the command.
func Main(p *program.Program) {
	var job Job
	if err := json.NewDecoder(os.Stdin).Decode(&job); err != nil {
		fmt.Fprintln(os.Stderr, "pvsgo:", err)
		os.Exit(program.ExitUsage)
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // an error ends it too
		os.Exit(program.ExitFault)
	}()
	program.ManageMemory()
	if job.Runs > 0 {
		debug.SetGCPercent(sampledGCPercent)
	}
	out := json.NewEncoder(os.Stdout)
	report := Run(context.Background(), p, job, func(v string) bool { return out.Encode(Message{Value: v}) == nil })
	if out.Encode(Message{Report: &report}) != nil {
		os.Exit(program.ExitFault)
	}
	os.Exit(0)
}

// Run does a job. It gives each labelled value to emit, until that returns false.
func Run(ctx context.Context, p *program.Program, job Job, emit func(string) bool) Report {
	_, release := host.Reserve() // what the spec prints goes to standard error
	defer release()
	ctx, cancel := context.WithTimeout(ctx, job.MaxTime)
	defer cancel()
	m := newMachine(ctx, p, job)
	defer m.close()
	err := fault.Catch(func() {
		switch m.prepare(); {
		case job.Label:
			m.label(emit)
		case job.Runs > 0:
			m.sample(job.Runs, false)
		default:
			if obstacle := m.enumerate(); obstacle != "" {
				m.report = Report{}
				m.note("exact probabilities are out of reach, as %s; these are sampled, and --runs sets how often", obstacle)
				m.sample(fallbackRuns, true)
			}
		}
	})
	if failure, ok := errors.AsType[*fault.Error](err); ok {
		// Only the weights of choose_decision are checked against nat at the site of a choice.
		if weight, ok := strings.CutSuffix(failure.Message, " is out of range for nat"); ok && weight[0] == '-' && slices.Contains(job.Sites, failure.Site) {
			failure.Message = negativeWeight + weight
		}
		if p.Source.Locate(failure).Site == "" {
			return Report{Fault: "pvsgo: " + failure.Message}
		}
		return Report{Fault: p.Source.Report(failure)}
	}
	return m.report
}
