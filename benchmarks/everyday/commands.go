package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"pvsgo/benchmarks/figures"
	"pvsgo/benchmarks/scratch"
)

// A use is a command line of pvsgo on examples/uart, at two sizes.
type use struct {
	name, grows  string
	usual, large int
	line         string // with spaces between its words, and # for the size
	input        string // a line of standard input, which is given as many times as the size
}

const (
	uart       = " uart.pvs --with depth=16 "
	anyUART    = " uart.pvs --with depth=# "
	trueLemmas = " loopback scratch divisor_latch errors_first overrun_keeps_fifo parity_detects"
	busRun     = "--init reset --step step --inputs bus#.csv "
)

var uses = []use{
	{"check", "copies of the spec", 1, 10, "check copies#.pvs", ""},
	{"eval", "characters sent", 100_000, 1_000_000, "eval" + uart + "checksum(#)", ""},
	{"eval", "depth", 16, 160, "eval" + anyUART + "checksum(100000)", ""},
	{"norm", "cycles", 140, 1400, "norm" + uart + "LAMBDA(b):value(DATA,run(#,after_write(DATA,b,configured(27))))", ""},
	{"build", "depth", 16, 160, "build" + anyUART + "checksum -o checksum", ""},
	{"gen", "depth", 16, 160, "gen" + anyUART + "-o uart#", ""},
	{"repl", "inputs", 20, 200, "repl" + uart, "checksum(3)"},
	{"pvsio", "inputs", 20, 200, "pvsio uart16.pvs", "checksum(3);"},
	{"test", "cases", 1000, 10_000, "test" + uart + "--timeout 5m --cases #" + trueLemmas, ""},
	{"test", "depth", 16, 160, "test" + anyUART + "--timeout 5m" + trueLemmas, ""},
	{"sim --quiet", "steps", 1e7, 1e8, "sim" + uart + "--init configured(27) --step looped --steps # --quiet", ""},
	{"sim -o run.vcd", "rows of inputs", 10_000, 100_000, "sim" + uart + busRun + "-o run.vcd", ""},
	{"sim -o run.html", "rows of inputs", 1000, 10_000, "sim" + uart + busRun + "-o run.html", ""},
	{"sim -o run.vcd", "depth", 16, 160, "sim" + anyUART + "--init reset --step step --inputs bus10000.csv -o run.vcd", ""},
	{"explore", "depth, for ten times the states", 16, 32, "explore link.pvs --with depth=# --with flow=TRUE --invariant no_overrun", ""},
	{"ptc", "depth", 16, 160, "ptc noise.pvs --with depth=# noisy(100,65)", ""},
	{"ptc --runs", "runs", 100_000, 1_000_000, "ptc noise.pvs --with depth=16 noisy(100,65) --seed 1 --runs #", ""},
	{"paths", "depth", 16, 160, "paths" + anyUART + "step", ""},
	{"paths --draw", "draws", 1000, 10_000, "paths" + uart + "pending --seed 1 -o tests.csv --draw #", ""},
	{"design", "depth", 16, 160, "design" + anyUART, ""},
	{"cost", "budget", 2e7, 2e8, "cost" + uart + "checksum --budget #", ""},
	{"library", "nothing", 1, 1, "library library", ""},
}

// timeCommands prints the seconds of each use: cold, which is with no program in pvsgo's cache, and then cached at each size.
// If there are names, it times just those commands.
func (l *lab) timeCommands(count int, names []string) error {
	if err := l.writeUART(); err != nil {
		return err
	}
	fmt.Println("| Command | What grows | Sizes | Cold | Cached | Larger | Ratio |\n|---|---|---|---:|---:|---:|---:|")
	for _, u := range uses {
		if len(names) > 0 && !slices.Contains(names, strings.Fields(u.line)[0]) {
			continue
		}
		var first, cached [2]float64
		for i, size := range []int{u.usual, u.large} {
			var times []float64
			if err := os.RemoveAll(l.Cache()); err != nil {
				return err
			}
			for range 1 + count {
				command := l.Command(strings.Fields("./pvsgo " + strings.ReplaceAll(u.line, "#", strconv.Itoa(size)))...)
				if u.input != "" {
					command.Stdin = strings.NewReader(strings.Repeat(u.input+"\n", size))
				}
				sample, err := scratch.Measure(command)
				if err != nil {
					return err
				}
				times = append(times, sample.Seconds)
			}
			first[i], cached[i] = times[0], figures.Median(times[1:])
		}
		fmt.Printf("| `%s` | %s | %d, %d | %s | %s | %s | %.1f |\n", u.name, u.grows, u.usual, u.large,
			figures.Format(first[0]), figures.Format(cached[0]), figures.Format(cached[1]), cached[1]/cached[0])
	}
	return nil
}

// writeUART puts the model in the lab, with the longer specs and inputs that the uses name.
func (l *lab) writeUART() error {
	if err := os.CopyFS(l.Dir, os.DirFS(filepath.Join(l.Checkout, "examples", "uart"))); err != nil {
		return err
	}
	spec, specErr := os.ReadFile(l.Path("uart.pvs"))
	bus, busErr := os.ReadFile(l.Path("bus.csv"))
	if err := errors.Join(specErr, busErr); err != nil {
		return err
	}
	files := map[string]string{"go.mod": goMod, "uart16.pvs": "uart16: THEORY BEGIN IMPORTING uart[16] END uart16\n"}
	copies := ""
	for i := 1; i <= 10; i++ {
		copies += strings.ReplaceAll(string(spec), "uart", fmt.Sprint("uart", i))
		files[fmt.Sprintf("copies%d.pvs", i)] = copies
	}
	header, rest, _ := strings.Cut(string(bus), "\n")
	rows := strings.Split(strings.TrimSpace(rest), "\n")
	for _, size := range []int{1000, 10_000, 100_000} {
		lines := []string{header}
		for i := range size {
			lines = append(lines, rows[i%len(rows)])
		}
		files[fmt.Sprintf("bus%d.csv", size)] = strings.Join(lines, "\n")
	}
	return l.write(files)
}
