// Package kernel is the part of pvsgo test that is linked into the built program.
// One process does one Job, so a job that does not end can be abandoned.
//
// Vocabulary:
//
//   - An input is a variable of the formula, or an uninterpreted constant that it depends on.
//   - A sample is a value for one input, and a case has one for each.
//   - A case counts if it meets the hypotheses, the inputs' types and the axioms.
//   - A debt is a condition under which a run on unknowns would have faulted.
package kernel

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime/metrics"
	"sync"
	"time"

	"pvsgo/runtime/decide"
	"pvsgo/runtime/host"
	"pvsgo/runtime/program"
	"pvsgo/runtime/smt"
	"pvsgo/runtime/sym"
)

// A Formula says where the parts of one formula are in the program.
type Formula struct {
	Hypothesis, Goal int   // entries
	Inputs           []int // entries that give the symbols; the variables come first
	Variables        int
	Axioms           []int    // that constrain the inputs
	Background       []int    // lemmas, and axioms that mention no input: they serve only proofs
	Numbers          []string // that the spec mentions
	Approximate      bool     // it may call a function such as sqrt
	Symbolic         bool     // even a case may meet an unknown, such as the variable of an unbounded quantifier
}

// A Method is a way to look at a formula.
type Method int

// The methods.
const (
	Exhaust Method = iota // try every case, in order
	Random
	Prove // run it symbolically, then ask the solver for a counterexample
)

// A Job is what a process reads from its standard input.
type Job struct {
	Formula
	Method Method
	// The cases to try are First, First+Stride and so on, below Count.
	First, Stride, Count int
	Seed                 [2]uint64
	// Reach, unless 0, is the greatest magnitude of a random number, but for the ends of its type if Ends is set.
	Reach int64
	Ends  bool

	Strategy           string
	Solver             []string
	Unfold             int
	Timeout, CaseLimit time.Duration
	SolverTimeout      time.Duration // of one check for a counterexample; 0 for the solver's default

	Draws      int       // to find one random case that counts; 0 for the default
	Deadline   time.Time // unless zero, when a search gives up
	AskOnce    bool      // a proof ends with one question to the solver, which the strategy then need not have
	SkipFaults bool      // a case that faults does not count
	Rough      bool      // no counterexample is sought from the solver, or made smaller
}

// A Report is what a process writes to its standard output.
type Report struct {
	Passed    int    // cases that count, and in which the goal holds
	Rounded   int    // those of them that needed approximate functions
	Open      int    // cases that could not be decided
	Doubt     string // about the first of those
	Reasoned  bool   // some case needed the strategy
	Failure   *Failure
	Stopped   string // why the job did not finish
	Proved    bool
	Vacuous   bool     // nothing meets the hypotheses
	Partial   bool     // the proof leaves out a path that faults
	Consulted []int    // the axioms that the proof may rest on
	Unchecked []string // the sites at which it takes there to be no fault
	Folded    []string // the functions whose calls it left folded
	Advice    string
}

// A Failure is a case that counts, and in which the goal is false or there is a fault.
type Failure struct {
	Case   int
	Values []string // of the inputs, in PVS
	Fault  string
}

// A session is one job in progress.
type session struct {
	Job
	program *program.Program
	inputs  []input
	evaluator
	ledger
	solver *smt.Solver // for questions that the strategy does not ask; nil until there is one

	mutex   sync.Mutex // guards what follows against the watchdog
	report  Report
	current time.Time // when the case in hand began, or zero
}

// Main does the job on standard input, and exits.
func Main(p *program.Program) {
	s := &session{program: p}
	err := json.NewDecoder(os.Stdin).Decode(&s.Job)
	if err == nil {
		s.strategy, err = program.Options{Strategy: s.Strategy, Solver: s.Solver}.NewStrategy()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(program.ExitUsage)
	}
	host.Reserve() // what the spec prints goes to standard error
	host.Seed(int64(s.Seed[0]))
	program.ManageMemory()
	go s.watch()
	stopped := s.work()
	_ = host.Flush() // what a spec prints is no part of its verdict
	_ = decide.Close(s.strategy)
	s.finish(stopped)
}

// Do does a job in this process, with no watchdog. The report is filled in even if the program panics.
func Do(p *program.Program, job Job, strategy sym.Strategy, report *Report) {
	s := &session{Job: job, program: p, evaluator: evaluator{strategy: strategy}}
	defer func() { *report = s.report }()
	s.report.Stopped = s.work()
}

func (s *session) work() (stopped string) {
	defer func() {
		if s.solver != nil {
			_ = s.solver.Close() // it has no error to give
		}
	}()
	s.findInputs()
	if s.Method == Prove {
		return s.prove()
	}
	return s.search()
}

func (s *session) update(change func(*Report)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	change(&s.report)
}

// finish sends the report as it stands, and ends the process.
func (s *session) finish(stopped string) {
	s.mutex.Lock()
	s.report.Stopped = stopped
	if json.NewEncoder(os.Stdout).Encode(s.report) != nil {
		os.Exit(program.ExitFault)
	}
	os.Exit(0)
}

const maxMemory = 2 << 30

// watch ends a job that takes too much time or memory.
func (s *session) watch() {
	began := time.Now()
	memory := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	for range time.Tick(20 * time.Millisecond) {
		slow := false
		s.update(func(*Report) { slow = s.CaseLimit > 0 && !s.current.IsZero() && time.Since(s.current) > s.CaseLimit })
		switch metrics.Read(memory); {
		case slow || time.Since(began) > s.Timeout:
			s.finish(fmt.Sprintf("did not end in %v", s.Timeout))
		case memory[0].Value.Uint64() > maxMemory:
			s.finish(fmt.Sprintf("needed more than %d GB", maxMemory>>30))
		}
	}
}
