package test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"time"

	"pvsgo/analysis/test/kernel"
	"pvsgo/runtime/child"
	"pvsgo/translate"
	"pvsgo/translate/typed"
)

// Options say how to test.
type Options struct {
	Cases    int // random ones, for each formula
	Seed     int64
	Strategy string   // as for decide.ByName
	Solver   []string // the command and its arguments, if not Z3
	Unfold   int
	Timeout  time.Duration // of each process
	// Of the random cases, only those whose number is Shard modulo Shards are tried.
	Shard, Shards int
	// Prover decides the obligations that a proof relies on. If it is nil, the verdict names them all.
	Prover Prover
}

// Run returns a verdict for each formula. It passes each to progress, in order, as soon as it can.
func Run(ctx context.Context, spec *translate.Spec, formulas []Formula, o Options, progress func(Verdict)) ([]Verdict, error) {
	if len(formulas) == 0 {
		return nil, nil
	}
	s, err := newSuite(spec, formulas, nil, true)
	if err != nil {
		return nil, err
	}
	executable, err := s.build(ctx)
	if err != nil {
		return nil, err
	}
	defer executable.Close()
	o.Shards = max(o.Shards, 1)
	r := &runner{s, o, executable.Path, &auditor{spec: spec, prove: o.Prover, obligations: map[*typed.Theory][]obligation{}}, make(chan struct{}, runtime.GOMAXPROCS(0))}
	// Formulas are begun in order, a few at a time, so that the first verdicts come early.
	pending, waiting := make([]chan Verdict, len(s.plans)), make(chan int, len(s.plans))
	for i := range pending {
		pending[i] = make(chan Verdict, 1)
		waiting <- i
	}
	close(waiting)
	for range cap(r.cores) {
		go func() {
			for i := range waiting {
				pending[i] <- r.judge(ctx, s.plans[i])
			}
		}()
	}
	var verdicts []Verdict
	for _, done := range pending {
		if verdicts = append(verdicts, <-done); ctx.Err() == nil {
			progress(verdicts[len(verdicts)-1])
		}
	}
	return verdicts, ctx.Err()
}

type runner struct {
	*suite
	Options
	path    string
	auditor *auditor
	cores   chan struct{} // holds a token for each process that runs
}

func (r *runner) job(p *plan, method kernel.Method) kernel.Job {
	name := fnv.New64a()
	name.Write([]byte(p.Name))
	return kernel.Job{
		Formula: p.code, Method: method, Seed: [2]uint64{uint64(r.Seed), name.Sum64()}, Stride: 1,
		Strategy: r.Strategy, Solver: r.Solver, Unfold: r.Unfold, Timeout: r.Timeout,
	}
}

// grace is how long a process may be late to stop itself.
const grace = 5 * time.Second

// do runs a job in a process of its own, once there is a core for it.
func (r *runner) do(ctx context.Context, job kernel.Job) (report kernel.Report) {
	r.cores <- struct{}{}
	defer func() { <-r.cores }()
	ctx, cancel := context.WithTimeout(ctx, job.Timeout+grace)
	defer cancel()
	input, _ := json.Marshal(job) // it is plain data
	command := exec.CommandContext(ctx, r.path)
	var output bytes.Buffer
	command.Stdin, command.Stdout, command.Stderr = bytes.NewReader(input), &output, os.Stderr
	err := child.Run(command)
	if err = cmp.Or(err, json.Unmarshal(output.Bytes(), &report)); err != nil {
		return kernel.Report{Stopped: fmt.Sprintf("ended abruptly (%v)", err)}
	}
	return report
}

// How cases are shared among processes does not depend on the machine, so no verdict does.
const (
	minRandomLane, minExhaustiveLane = 250, 8192
	maxLanes                         = 256
)

// spread shares a job's cases among processes, and adds up their reports.
func (r *runner) spread(ctx context.Context, job kernel.Job, minLane int) (sum kernel.Report) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	lanes := min(max(job.Count/job.Stride/minLane, 1), maxLanes)
	var mutex sync.Mutex
	var running sync.WaitGroup
	for i := range lanes {
		lane := job
		lane.First, lane.Stride = job.First+i*job.Stride, lanes*job.Stride
		running.Go(func() {
			report := r.do(ctx, lane)
			mutex.Lock()
			defer mutex.Unlock()
			sum.Passed, sum.Rounded, sum.Open = sum.Passed+report.Passed, sum.Rounded+report.Rounded, sum.Open+report.Open
			sum.Doubt, sum.Reasoned = cmp.Or(sum.Doubt, report.Doubt), sum.Reasoned || report.Reasoned
			sum.Unchecked, sum.Folded = append(sum.Unchecked, report.Unchecked...), append(sum.Folded, report.Folded...)
			if f := report.Failure; f != nil && (sum.Failure == nil || f.Case < sum.Failure.Case) {
				sum.Failure = f
			} else if f == nil && report.Stopped != "" {
				sum.Stopped = cmp.Or(sum.Stopped, report.Stopped)
				cancel() // the other lanes would take as long
			}
		})
	}
	running.Wait()
	return sum
}

// The reach of random numbers in a formula that loops, at first and once that has proved too slow.
const loopReach, shortReach = 100, 10

// How often a random case is drawn, until it counts: before the symbolic run, and once that has left a doubt.
const fewDraws, defaultDraws = 3, 0

// share returns how many random cases this shard tries.
func (r *runner) share() int { return (r.Cases + r.Shards - 1 - r.Shard) / r.Shards }

// sample tries random cases. It reports whether they had to be kept small.
func (r *runner) sample(ctx context.Context, p *plan, draws int) (report kernel.Report, small bool) {
	job := r.job(p, kernel.Random)
	job.First, job.Stride, job.Count, job.Draws = r.Shard, r.Shards, r.Cases, draws
	job.Ends, job.CaseLimit = true, r.Timeout/10
	if p.loops {
		job.Reach = loopReach
	}
	if report = r.spread(ctx, job, minRandomLane); report.Stopped == "" || report.Failure != nil {
		return report, false
	}
	job.Reach, job.Ends, job.CaseLimit = shortReach, false, 0
	return r.spread(ctx, job, minRandomLane), true
}
