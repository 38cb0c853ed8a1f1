// Package kernel is the part of pvsgo sim that is linked into the built program.
//
// Vocabulary:
//
//   - State n is the state after n steps.
//   - A column is one observed value of each state.
//   - A looped run leaves the stepping to compiled code, which keeps the state in its own
//     form and calls back now and then (loop.go).
//   - A stepped run holds the state here, as a value that may have unknowns in it (step.go).
package kernel

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"pvsgo/analysis/trace"
	"pvsgo/runtime/child"
	"pvsgo/runtime/decide"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/host"
	"pvsgo/runtime/program"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// MaxSteps is the most steps that a run can be asked for.
const MaxSteps = 1 << 60

// A Job says how to run a program. The parameters of its first entry have the names
// and types of the inputs, and then of the columns.
type Job struct {
	program.Options
	Title      string
	Steps      int64
	Format     trace.Format // "" for no trace
	Every      int64        // the trace has each state whose number this divides, and the last
	Invariants []string     // as the user wrote them
	Observed   bool         // the user chose the columns, which are not just the state
	Abridged   bool         // a long final result is cut short

	Inputs      int    // how many the step function has
	InputsName  string // of their file; "" if each is an unknown
	Constraints string // the inputs whose types the spec has to test, as "x: T"

	Looped     bool
	Swept      bool    // a stepped run has entries that take many steps at once (sweep.go)
	Counters   [][]int // of a swept run: for each program counter, the fields that lead to it from the state
	Repeatable bool    // the run has no effects and no inputs, so it may start again

	Messages uintptr // the pipe on which a built program reports, as its standard streams are the run's own
}

// An End is why a run ended.
type End string

// The ends.
const (
	EndSteps       End = "steps"
	EndUntil       End = "until"
	EndInputs      End = "inputs"
	EndViolated    End = "violated"
	EndFault       End = "fault" // of the spec, the inputs or the trace's file
	EndLimit       End = "limit"
	EndInterrupted End = "interrupted"
	EndClosed      End = "closed" // nobody reads the trace any more
)

// A Report is how a run went.
type Report struct {
	Steps     int64
	End       End
	Message   string // one line on the end
	Detail    string // the report of a fault
	Undecided string // why the invariants are not known to hold
	Notes     []string
	State     *Shown
	Columns   []Shown // of the last state, if the user chose them
	Elapsed   time.Duration
	Torn      bool // the trace could not be written in full
}

// Shown is a value as PVS text and, if the job asks, as JSON.
type Shown struct {
	Name  string          `json:"name,omitempty"`
	Text  string          `json:"text"`
	Value json.RawMessage `json:"value,omitempty"`
}

// A run is a job in progress.
type run struct {
	Job
	program *program.Program
	context *sym.Context
	schema  trace.Schema
	rows    *rows         // nil if there is no file of inputs
	inputs  []value.Value // of the latest step
	began   time.Time

	reached  atomic.Int64 // the latest state that is known to have been made
	stopping atomic.Bool

	mutex    sync.Mutex   // guards what follows against the end of a run that does not stop when asked
	writer   trace.Writer // nil if there is no trace, or no more
	written  int64        // the latest state in the trace
	writeErr error
}

// A Message is one line that a built program sends. The last has the report.
type Message struct {
	Steps  int64
	Report *Report `json:",omitempty"`
}

// Main does the job that is the command line's argument, and exits.
func Main(p *program.Program) {
	var job Job
	err := json.Unmarshal([]byte(os.Args[len(os.Args)-1]), &job)
	if err == nil {
		signal.Ignore(syscall.SIGPIPE)
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		program.ManageMemory()
		messages := json.NewEncoder(child.Inherited(job.Messages))
		report := Run(ctx, p, job, os.Stdin, os.Stdout, func(steps int64) { _ = messages.Encode(Message{Steps: steps}) })
		err = messages.Encode(Message{report.Steps, &report})
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "pvsgo:", err)
		os.Exit(program.ExitFault)
	}
	os.Exit(0)
}

// grace is how long a step may go on once the run has been asked to stop.
const grace = 200 * time.Millisecond

// Run does a job, with its inputs from in and its trace to out. It stops when ctx is done, and
// leaves behind a step that does not end soon after. It tells progress now and then how far it is.
func Run(ctx context.Context, p *program.Program, job Job, in io.Reader, out io.Writer, progress func(steps int64)) Report {
	r := &run{Job: job, program: p, written: -1, began: time.Now(), schema: trace.Schema{Title: job.Title}}
	for i, param := range p.Entries[0].Params {
		if column := (trace.Column{Name: param.Name, Type: param.Type}); i < job.Inputs {
			r.schema.Inputs = append(r.schema.Inputs, column)
		} else {
			r.schema.Columns = append(r.schema.Columns, column)
		}
	}
	if job.InputsName != "" {
		r.rows = newRows(job.InputsName, flushFirst{in, r}, r.schema.Inputs)
	}
	if job.Format != "" {
		r.writer = trace.New(job.Format, out, r.schema)
	}
	_, release := host.Reserve() // what the spec prints stays out of the trace
	defer release()
	if job.Seed != nil {
		host.Seed(*job.Seed)
	}
	report := r.supervise(ctx, progress)
	if report.Message == "" {
		report.Message = describe(report)
	}
	r.closeTrace(&report)
	return report
}

func (r *run) supervise(ctx context.Context, progress func(int64)) Report {
	done, raised := make(chan Report, 1), make(chan any, 1)
	go func() {
		defer func() {
			if p := recover(); p != nil { // such as the interpreter's running out of steps
				raised <- p
			}
		}()
		done <- r.simulate()
	}()
	var timeout, abandon <-chan time.Time
	if r.Symbolic && r.MaxSeconds > 0 {
		timeout = time.After(time.Duration(r.MaxSeconds) * time.Second)
	}
	ticks := time.Tick(time.Second / 4)
	for interrupt := ctx.Done(); ; {
		select {
		case report := <-done:
			return report
		case p := <-raised:
			panic(p)
		case <-ticks:
			progress(r.reached.Load())
			r.flush()
		case <-interrupt:
			r.stopping.Store(true)
			interrupt, abandon = nil, time.After(grace)
		case <-abandon:
			return r.ended(EndInterrupted)
		case <-timeout:
			return r.failed(&fault.Limit{What: "seconds", Most: r.MaxSeconds})
		}
	}
}

func (r *run) simulate() (report Report) {
	options := sym.Options{Ground: !r.Symbolic, Unfold: r.Unfold, MaxPaths: r.MaxPaths}
	var dropped *fault.Error
	if r.Symbolic {
		strategy, err := r.NewStrategy()
		if err != nil {
			return r.failed(err)
		}
		defer decide.Close(strategy)
		value.LimitTerms(int(r.MaxTerms))
		options.Strategy = strategy
		options.Dropped = func(failure *fault.Error, _ []sym.Fact) { dropped = cmp.Or(dropped, failure) }
	}
	r.context = program.NewContext(options, r.program.Axioms)
	err := func() (err error) {
		defer fault.RecoverLimit(&err)
		if err = r.program.Assume(r.context); err == nil && r.Looped {
			report, err = r.loop()
		} else if err == nil {
			report, err = r.step()
		}
		return err
	}()
	if err = cmp.Or(err, host.Flush()); err != nil {
		return r.failed(err)
	}
	if dropped != nil {
		note := "a path that may fault is left out: " + r.program.Source.Locate(dropped).Error()
		if len(r.Invariants) > 0 && report.Undecided == "" {
			report.Undecided = "the invariants are undecided, as " + note
		} else {
			report.Notes = append(report.Notes, note)
		}
	}
	if advice := decide.Advice(options.Strategy); advice != "" {
		report.Notes = append(report.Notes, advice)
	}
	return report
}
