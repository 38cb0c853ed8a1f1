// Command symbolic times symbolic runs, natively and with the build cached, side by side with
// the ground runs that they are held to, and prints Markdown. Run it in the checkout.
package main

import (
	_ "embed"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"slices"
	"strconv"

	"pvsgo/benchmarks/figures"
	"pvsgo/benchmarks/scratch"
	"pvsgo/benchmarks/workloads"
)

//go:embed machine_unknown.pvs
var machineUnknown []byte

func main() {
	count := flag.Int("count", 5, "how many times to run each program")
	steps := flag.Int("steps", 1_000_000_000, "of the ground machine; runs in the general form take a tenth as many")
	if flag.Parse(); *count < 1 || *steps < 400 || flag.NArg() > 0 {
		log.Fatal("usage: symbolic [-count N] [-steps N], with at least 1 run and 400 steps")
	}
	if err := measure(*count, *steps, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// A series is the runs of one command line.
type series struct {
	line      []string
	want      string
	steps     int
	seconds   []float64 // of processor time, children included
	elapsed   []float64 // by the clock
	megabytes float64   // resident at the peak
}

func (s *series) nanoseconds() float64 { return figures.Median(s.seconds) * 1e9 / float64(s.steps) }

// A lab is a scratch folder that holds the programs and the specs.
type lab struct {
	scratch.Folder
	all []*series
}

func (l *lab) prepare() error {
	if err := os.CopyFS(l.Dir, workloads.Specs); err != nil {
		return err
	}
	return os.WriteFile(l.Path("machine_unknown.pvs"), machineUnknown, 0o666)
}

func (l *lab) add(want string, steps int, line ...string) *series {
	l.all = append(l.all, &series{line: line, want: want, steps: steps})
	return l.all[len(l.all)-1]
}

func (l *lab) pvsgo(want string, steps int, line ...string) *series {
	return l.add(want, steps, slices.Concat([]string{l.Path("pvsgo")}, line, []string{"--engine", "native"})...)
}

// interleave runs every series once a round. The first round fills the cache, and does not count.
func (l *lab) interleave(count int) error {
	for round := range count + 1 {
		for _, s := range l.all {
			got, err := l.Run(s.line...)
			if err != nil {
				return err
			} else if got.Output != s.want {
				return fmt.Errorf("%v printed %.200s, and the right value is %s", s.line, got.Output, s.want)
			}
			if round > 0 {
				s.seconds = append(s.seconds, got.Seconds)
				s.elapsed = append(s.elapsed, got.Elapsed)
				s.megabytes = max(s.megabytes, got.Megabytes)
			}
		}
	}
	return nil
}

func measure(count, steps int, out io.Writer) error {
	folder, err := scratch.New("benchmarks/byhand")
	if err != nil {
		return err
	}
	defer folder.Remove()
	l, fewer := &lab{Folder: folder}, steps/10
	if err := l.prepare(); err != nil {
		return err
	}
	long, err := l.Run(l.Path("byhand"), "machine_loop", strconv.Itoa(steps))
	if err != nil {
		return err
	}
	short, err := l.Run(l.Path("byhand"), "machine_loop", strconv.Itoa(fewer))
	if err != nil {
		return err
	}

	const machine, least = "machine_unknown.pvs", "min_program.pvs@min300"
	call := func(f string, n int) string { return fmt.Sprintf("%s(%d)", f, n) }
	adds := func(n int) *series {
		return l.pvsgo(fmt.Sprintf("x + %d * y", n), 4*n, "norm", machine, call("adds", n))
	}
	byHand := l.add(long.Output, steps, l.Path("byhand"), "machine_loop", strconv.Itoa(steps))
	ground := l.pvsgo(long.Output, steps, "eval", machine, call("bench", steps))
	plain := l.pvsgo(long.Output, steps, "eval", machine, call("bench", steps), "--skip", "specialise")
	unread := l.pvsgo(long.Output, steps, "norm", machine, call("unread", steps))
	general := l.pvsgo("MEM(1001) + "+short.Output, fewer, "norm", machine, call("read_last", fewer))
	adding, addingLess := adds(fewer/4), adds(fewer/20)
	type proof struct {
		*series
		target float64
	}
	proofs := []proof{
		{l.pvsgo("TRUE", 0, "norm", least, "finds_least?(24)"), 1},
		{l.pvsgo("TRUE", 0, "norm", least, "finds_least?(64)"), 30},
	}
	if _, err := exec.LookPath("z3"); err == nil {
		proofs = append(proofs, proof{l.pvsgo("6", 0, "norm", least, "mem(run(5000, S2(260)))(3)"), 0.65})
	} else {
		fmt.Fprint(out, "There is no z3 on PATH, so the run under an axiom is left out.\n\n")
	}
	if err := l.interleave(count); err != nil {
		return err
	}

	fmt.Fprintln(out, "| Run of the stack machine | ns a step | times by hand | times ground | times unspecialised | MB |\n|---|--:|--:|--:|--:|--:|")
	names := []string{"by hand", "ground", "ground, unspecialised", "unknown cells, never read", "an unknown cell, read at the end", "adding unknowns", "adding unknowns, a fifth as long"}
	for i, s := range []*series{byHand, ground, plain, unread, general, adding, addingLess} {
		ns := s.nanoseconds()
		fmt.Fprintf(out, "| %s | %.2f | %.2f | %.2f | %.2f | %.0f |\n", names[i], ns, ns/byHand.nanoseconds(), ns/ground.nanoseconds(), ns/plain.nanoseconds(), s.megabytes)
	}
	fmt.Fprintln(out, "\n| Expression | Normal form | Processor seconds | By the clock | Target |\n|---|---|--:|--:|--:|")
	for _, p := range proofs {
		fmt.Fprintf(out, "| `%s` | %s | %.2f | %.2f | %g |\n", p.line[3], p.want, figures.Median(p.seconds), figures.Median(p.elapsed), p.target)
	}
	return nil
}
