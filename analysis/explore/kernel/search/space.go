// Package search is a parallel breadth-first search over states that are packed into a fixed number of words.
//
//	result := search.Run(ctx, space, options)
//	defer result.Close()
//	trace, err := result.Trace(result.Findings[0].First)
//
// On any number of cores, the result is that of a plain queue: initial states in their order, then the
// successors of each state in the order that Expand gives them. No order depends on the bits of a state,
// so they may hold numbers that are handed out first come, first served. States are compared exactly.
package search

import "time"

// A Space is what is searched.
type Space struct {
	Width      int      // words in a state, at least 1
	Initial    []uint64 // the initial states, end to end
	Labels     int      // every label is below this
	Properties int      // Check reports numbers below this; if it is 0, Check is never called

	// NewWorker is called at most once for each core, and never concurrently.
	NewWorker func() Worker

	// Covers, if set, turns on subsumption. The bits FormulaMask of a state's last word are its formula,
	// and all others its concrete part. Covers gets a new state, and the formulas (masked, not shifted,
	// oldest first, at least one) that are stored with the same concrete part. If it returns true, the state
	// is dropped. Calls come in the queue's order, while no Worker runs; one state may be asked about again.
	Covers      func(state []uint64, stored []uint64) bool
	FormulaMask uint64
}

// A Worker is used by one goroutine at a time. It must neither change nor keep a state, and must answer alike
// each time, since a trace is found by expanding again. A panic ends the search as Failed.
type Worker interface {
	// Check appends to hits the properties that state is a finding of: invariants broken and goals met.
	Check(state []uint64, hits []int) []int
	// Expand appends the successors of state to out, which may hold others already.
	// It reports whether state is, or for a symbolic one includes, a deadlock.
	Expand(state []uint64, out *Successors) (deadlocked bool)
}

// Successors is a reused buffer. Append Width words to States for each label.
type Successors struct {
	States []uint64
	Labels []uint32
}

// Add appends a copy of state.
func (s *Successors) Add(label uint32, state []uint64) {
	s.States = append(s.States, state...)
	s.Labels = append(s.Labels, label)
}

// Options say what to look for and how far. A limit of 0 is no limit.
type Options struct {
	Deadlock bool // a deadlock is a finding; they are counted either way
	All      bool // go on after a finding
	Workers  int  // 0 is one for each core

	MaxDepth  int // states this many steps from the start are still checked and expanded
	MaxTime   time.Duration
	MaxMemory int64 // bytes: the search's own and Go's heap

	// Progress is called about ten times a second from another goroutine, and never after Run returns.
	Progress func(Counts)
}

// Counts measure a search.
type Counts struct {
	States      int64 // stored
	Expanded    int64
	Transitions int64 // successors of expanded states, new or not
	Deadlocks   int64
	Depth       int   // of the deepest level that was begun
	Memory      int64 // bytes of states and their index
}

// An End is why a search stopped.
type End int

const (
	Finished End = iota // every reachable state was expanded
	Found               // at the first finding, without All
	Failed              // a Worker or Covers panicked
	DepthLimit
	TimeLimit
	MemoryLimit
	Cancelled
)

// A StateID is a state's place in the queue.
type StateID uint32

// Deadlock is the Property of a Finding that is a deadlock.
const Deadlock = -1

// A Finding is the states that Check gave one property for, or that are deadlocked.
type Finding struct {
	Property int
	First    StateID // none is nearer the start
	Count    int64
}

// A Firing is the first transition with a label.
type Firing struct {
	Label uint32
	From  StateID
}

// A Result holds the visited states until it is closed, for Trace and TraceFiring.
type Result struct {
	End End
	Counts
	Findings []Finding // in the order found
	Firings  []Firing  // in the order found; a label that is missing never fired
	Panic    any       // if Failed, what was recovered
	FailedAt StateID   // if Failed, the state being checked or expanded, or the newest one if Covers panicked

	visited *visited
	tracer  Worker
	broods  []brood
}

// A Trace is a shortest path: Labels[i] leads from States[i] to States[i+1], and States[0] is initial.
type Trace struct {
	States [][]uint64
	Labels []uint32
}
