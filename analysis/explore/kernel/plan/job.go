package plan

import "time"

// Settings say how to search. A limit of 0 stands for its default.
type Settings struct {
	Backward bool
	Deadlock bool // look for deadlocks; it is implied if there is no property
	All      bool // go on after the first finding
	Tests    bool // find a shortest trace for each protocol; it implies All

	MaxDepth  int
	MaxTime   time.Duration
	MaxMemory int64 // in bytes
	Workers   int   // 0 for one to a core

	Strategy string   // as in program.Options
	Solver   []string // as in program.Options

	// Transformer, if set, names a protocol. Nothing is searched: the report has its effect on a formula.
	// That is the last of Plan.Properties if TransformsProperty is set, and otherwise TRUE.
	Transformer        string
	TransformsProperty bool
}

// The default limits.
const (
	DefaultDepth  = 100_000
	DefaultTime   = 120 * time.Second
	DefaultMemory = 4 << 30
)

// A Job is what the kernel is asked to do.
type Job struct {
	Settings
	Plan Plan
}

// A Verdict sums up a search. All but Safe and Incomplete are also the kinds of finding.
type Verdict string

// The verdicts.
const (
	Safe       Verdict = "safe"
	Violated   Verdict = "violated"
	Deadlock   Verdict = "deadlock"
	Reached    Verdict = "reached"
	Incomplete Verdict = "incomplete"
	Fault      Verdict = "fault" // the spec has no value in a reachable state
)

// A Summary is what a search found, but for the traces.
type Summary struct {
	// Verdict is the first of Fault, Violated, Deadlock and Reached that there is a finding of.
	// With no finding it is Safe or Incomplete.
	Verdict  Verdict
	Finished bool   // every state was expanded, and nothing rests on an unknown answer
	Reason   string // why not, unless a finding stopped the search

	States, Transitions, Deadlocks int64
	Depth                          int

	Unreached  []string // the goals that hold in no state; only if Finished
	NeverFired []string // protocols; only if Finished, and not in a backward search
	Uncovered  []string // under Tests, the protocols that have no trace

	Formulas, Questions int64 // that were stored, and put to the solver
	Workers             int
	Memory              int64 // that the states took, in bytes
	SearchTime          time.Duration

	Transformer string // PVS text, if Settings.Transformer asks
	Notes       []string
}

// A Report is the kernel's answer. Its values are of type V: patterns as it crosses, and then values.
type Report[V any] struct {
	Summary
	// Findings has a shortest finding for each property and for deadlock, as far as the
	// search went, and any fault. The first is the one that gives the verdict.
	Findings []Finding[V]
	Tests    []Test[V]
	Error    string // why there was no search, such as a missing solver
}

// A Finding is a state of interest, with a trace that replay has confirmed.
type Finding[V any] struct {
	Kind     Verdict
	Property string // the text of the invariant or the goal
	Detail   string // of a Fault: its report, with the place in the spec
	Trace[V]
}

// A Test is a shortest trace that ends with a step of Protocol.
type Test[V any] struct {
	Protocol string
	Trace[V]
}

// A Trace is a run with concrete values.
type Trace[V any] struct {
	Constants  []Constant // the values of the uninterpreted constants that it rests on
	OpenAxioms []string   // the axioms that could not be decided for those values
	Start      V
	Steps      []Step[V]
}

// A Constant is an uninterpreted constant and its value, as PVS text.
type Constant struct{ Name, Value string }

// A Step is an action and the state after it.
type Step[V any] struct {
	Protocol string
	Action   V
	State    V
	Messages []Message
}

// A Message is an arrow of a message sequence chart.
type Message struct{ From, To, Text string }

// Progress is how far a search has come.
type Progress struct {
	States, Transitions int64
	Depth               int
}
