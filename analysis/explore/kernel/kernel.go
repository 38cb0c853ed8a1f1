// Package kernel is the part of pvsgo explore that is linked into the built program. It joins
// the compiled spec to the search, the predicate transformer and the code on packed states.
//
// Package plan has the vocabulary. In a backward search, the bits
// below the formula of a state tell which finding it leads to.
package kernel

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"sync/atomic"
	"syscall"
	"time"

	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/analysis/explore/kernel/symbolic"
	"pvsgo/runtime/program"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A Report has its values as plain data.
type Report = plan.Report[plan.Pattern]

// A Message is one line of a built program's output. The last has the report.
type Message struct {
	Progress plan.Progress
	Report   *Report `json:",omitempty"`
}

// Main does the job on standard input, and exits. It stops when that input ends, so it never outlives the command.
func Main(p *program.Program) {
	var job plan.Job
	if err := json.NewDecoder(os.Stdin).Decode(&job); err != nil {
		fmt.Fprintln(os.Stderr, "pvsgo:", err)
		os.Exit(program.ExitUsage)
	}
	signal.Ignore(syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // an error ends it too
		stop()
	}()
	program.ManageMemory()
	out := json.NewEncoder(os.Stdout)
	report := Run(ctx, p, job, func(progress plan.Progress) { _ = out.Encode(Message{Progress: progress}) })
	if out.Encode(Message{Report: &report}) != nil {
		os.Exit(program.ExitFault)
	}
	os.Exit(0)
}

// A run is a job in progress.
type run struct {
	plan.Job
	program *program.Program
	action  *types.Type
	layout  *layout
	actions []value.Value    // by instance
	system  *symbolic.System // nil if nothing is symbolic

	began    time.Time
	latest   atomic.Pointer[plan.Progress]
	searched atomic.Bool // only traces are left to make
}

const (
	// grace is how long a step may go on once the search has been asked to stop.
	grace = 700 * time.Millisecond
	tick  = 100 * time.Millisecond

	interrupted = "the search was interrupted"
)

// Run does a job. It stops when ctx is done, and leaves behind a step that does not end soon after.
func Run(ctx context.Context, p *program.Program, job plan.Job, progress func(plan.Progress)) Report {
	r := newRun(p, job)
	solving, stopSolver := context.WithCancel(ctx)
	defer stopSolver()
	done, raised := make(chan Report, 1), make(chan any, 1)
	go func() {
		defer func() {
			if failure := recover(); failure != nil {
				raised <- failure
			}
		}()
		done <- r.explore(ctx, solving)
	}()
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	var overdue time.Duration
	for {
		select {
		case report := <-done:
			return report
		case failure := <-raised:
			panic(failure)
		case <-ticker.C:
		}
		latest, reason := *r.latest.Load(), interrupted
		progress(latest)
		if ctx.Err() == nil {
			if reason = r.timeLimit(); r.searched.Load() || time.Since(r.began) < r.MaxTime {
				continue
			}
		}
		if overdue += tick; overdue == grace {
			stopSolver()
		} else if overdue >= 2*grace {
			return Report{Summary: plan.Summary{Verdict: plan.Incomplete, Reason: reason, Workers: r.Workers,
				States: latest.States, Transitions: latest.Transitions, Depth: latest.Depth, SearchTime: time.Since(r.began)}}
		}
	}
}

func newRun(p *program.Program, job plan.Job) *run {
	shape := p.Entries[plan.EntryShape].Params
	r := &run{Job: job, program: p, action: shape[0].Type, began: time.Now()}
	r.MaxDepth, r.MaxTime = cmp.Or(r.MaxDepth, plan.DefaultDepth), cmp.Or(r.MaxTime, plan.DefaultTime)
	r.MaxMemory, r.Workers = cmp.Or(r.MaxMemory, plan.DefaultMemory), cmp.Or(r.Workers, runtime.GOMAXPROCS(0))
	r.Deadlock, r.All = r.Deadlock || len(r.Plan.Properties) == 0, r.All || r.Tests
	r.layout = newLayout(&r.Plan, shape[1].Type)
	for _, in := range r.Plan.Instances {
		r.actions = append(r.actions, in.Action.Value(r.action, symbolic.Parameter))
		r.actions[len(r.actions)-1].Hash() // this settles its tables, which workers then only read
	}
	r.latest.Store(new(plan.Progress))
	return r
}

func (r *run) timeLimit() string {
	return fmt.Sprintf("the search reached its limit of %v seconds (--max-seconds)", r.MaxTime.Seconds())
}

func (r *run) entry(index int) symbolic.Func { return r.program.Entries[index].Run }
