// Command long compares random programs on every engine, until enough of them have agreed.
// It needs Go on PATH, and nothing of the source tree. It exits with 1 if any disagreed.
//
//	go run ./gen/agreement/long -programs 100000
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"syscall"
	"time"

	"pvsgo/gen/agreement"
	"pvsgo/gen/agreement/driver"
)

var (
	programs = flag.Int("programs", 100_000, "how many programs must agree")
	first    = flag.Uint64("first", 0, "the first seed; runs that start a million apart share none")
	seeds    = flag.Uint64("seeds", 0, "if not 0, stop after this many seeds")
	batch    = flag.Uint64("batch", 400, "how many seeds go in one build")
	shrink   = flag.Int("shrink", 10, "how many disagreements to shrink")
	stop     = flag.Bool("stop", false, "stop at the first disagreement")
	out      = flag.String("out", "disagreements", "the folder to save them in")
	worker   = flag.Bool("worker", false, "internal: do the job on standard input")
)

// A job is a batch for a process of its own, so that a compiler that crashes or hangs does not end the run.
type job struct {
	Tools        agreement.Toolchain
	First, Count uint64
	Shrink       int
}

const (
	patience        = 10 * time.Minute // with a job
	reportingPeriod = time.Minute
)

func main() {
	flag.Parse()
	ctx, cancel := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer cancel()
	do := run
	if *worker {
		do = work
	}
	if err := do(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "long:", err)
		os.Exit(1)
	}
}

func work(ctx context.Context) error {
	debug.SetGCPercent(400)
	driver.Watch(patience)
	var j job
	if err := json.NewDecoder(os.Stdin).Decode(&j); err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(agreement.Compare(ctx, j.Tools, j.First, j.Count, j.Shrink))
}

func run(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "pvsgo-long")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	tools, err := agreement.NewToolchain(ctx, dir)
	if err != nil {
		return err
	}
	tally, next, began, reported := agreement.NewTally(), *first, time.Now(), time.Now()
	report := func() {
		fmt.Printf("seeds %d up to %d, in %v, %v of processor time: %v\n", *first, next, time.Since(began).Round(time.Second), spent.Round(time.Second), tally)
		reported = time.Now()
	}
	defer report()
	done := func() bool {
		return tally.Agreed >= *programs || *stop && tally.Disagreed > 0 || *seeds > 0 && next >= *first+*seeds
	}
	for !done() {
		count := min(*batch, max(40, 3*(next-*first))) // a fault that is easily found is soon reported
		if *seeds > 0 {
			count = min(count, *first+*seeds-next)
		}
		for _, v := range (job{tools, next, count, 0}).verdicts(ctx) {
			if done() || ctx.Err() != nil {
				break
			}
			if v.Disagreement != "" {
				if err := save(ctx, tools, v, tally.Disagreed < *shrink); err != nil {
					return err
				}
			}
			tally.Add(v)
			next++
		}
		if ctx.Err() != nil {
			return errors.New("interrupted")
		}
		if time.Since(reported) > reportingPeriod {
			report()
		}
	}
	if tally.Disagreed > 0 {
		return fmt.Errorf("%d disagreed; see %s", tally.Disagreed, *out)
	}
	return nil
}

func save(ctx context.Context, tools agreement.Toolchain, v agreement.Verdict, shrink bool) error {
	if shrink && v.Text != "" {
		if smaller := (job{tools, v.Seed, 1, 1}).verdicts(ctx)[0]; smaller.Text != "" {
			v = smaller
		}
	}
	path := filepath.Join(*out, fmt.Sprintf("seed%d.pvs", v.Seed))
	fmt.Printf("DISAGREEMENT in %s, of %d lines and %d bytes: %.300s\n", path, v.Lines, v.Bytes, v.Disagreement)
	if err := os.MkdirAll(*out, 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(v.Report()), 0o666)
}

// verdicts returns one for each seed of j. It halves a job that dies, to find the seed that is to blame.
func (j job) verdicts(ctx context.Context) []agreement.Verdict {
	verdicts, err := j.delegate(ctx)
	if err == nil {
		return verdicts
	} else if j.Count == 1 || ctx.Err() != nil {
		return []agreement.Verdict{{Seed: j.First, Disagreement: "the process died: " + err.Error()}}
	}
	low, high := j, j
	low.Count = j.Count / 2
	high.First, high.Count = j.First+low.Count, j.Count-low.Count
	return append(low.verdicts(ctx), high.verdicts(ctx)...)
}

// spent is the processor time of the jobs so far, with that of Go's compiler.
var spent time.Duration

func (j job) delegate(ctx context.Context) (verdicts []agreement.Verdict, err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	request, err := json.Marshal(j)
	if err != nil {
		return nil, err
	}
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, self, "-worker")
	command.Stdin, command.Stdout, command.Stderr = bytes.NewReader(request), &stdout, &stderr
	command.Env = append(os.Environ(), "GOMAXPROCS=1") // a run takes one core
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(os.Interrupt) }, 5*time.Second
	err = command.Run()
	if state := command.ProcessState; state != nil {
		spent += state.UserTime() + state.SystemTime()
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %.2000s", err, &stderr)
	}
	return verdicts, json.Unmarshal(stdout.Bytes(), &verdicts)
}
