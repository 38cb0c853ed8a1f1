// Command everyday times the ways of stepping a machine, each side by side with what it is
// held to, and prints the ratios as Markdown. With -commands it times each command of pvsgo on
// examples/uart instead, at the usual size and at ten times that. Run it in the checkout.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"strings"

	"pvsgo/benchmarks/figures"
	"pvsgo/benchmarks/scratch"
	"pvsgo/benchmarks/workloads"
)

// A row compares two command lines, which run in the lab and must print the same.
type row struct {
	name               string
	subject, yardstick []string
}

// tables lists the functions that prepare the lab, and return their rows.
var tables = []func(*lab) ([]row, error){machineRows, simRows}

// A lab is a scratch folder that holds pvsgo, byhand and the workloads' specs.
type lab struct {
	scratch.Folder
	steps int
}

func main() {
	count := flag.Int("count", 5, "how many times to run each program")
	steps := flag.Int("steps", 300_000_000, "of each machine")
	commands := flag.Bool("commands", false, "time each command on examples/uart")
	if flag.Parse(); *count < 1 || *steps < 1 || flag.NArg() > 0 && !*commands {
		log.Fatal("usage: everyday [-count N] [-steps N | -commands [NAME...]]")
	}
	if err := measure(*count, *steps, *commands); err != nil {
		log.Fatal(err)
	}
}

func measure(count, steps int, commands bool) error {
	folder, err := scratch.New("benchmarks/byhand")
	if err != nil {
		return err
	}
	defer folder.Remove()
	l := &lab{folder, steps}
	if commands {
		return l.timeCommands(count, flag.Args())
	}
	if err := os.CopyFS(folder.Dir, workloads.Specs); err != nil {
		return err
	}
	fmt.Println("| Comparison | ns a step | Yardstick | Ratio |\n|---|---:|---:|---:|")
	for _, table := range tables {
		rows, err := table(l)
		if err != nil {
			return err
		}
		for _, r := range rows {
			if err := l.compare(r, count); err != nil {
				return err
			}
		}
	}
	return nil
}

const goMod = "module everyday\n\ngo 1.26\n"

func (l *lab) write(files map[string]string) error {
	for name, text := range files {
		if err := os.WriteFile(l.Path(name), []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}

func (l *lab) prepare(lines ...[]string) error {
	for _, line := range lines {
		if _, err := l.Run(line...); err != nil {
			return err
		}
	}
	return nil
}

// compare runs the two lines of r in turn, and prints their medians.
func (l *lab) compare(r row, count int) error {
	var times [2][]float64
	var outputs [2]string
	for range count {
		for i, line := range [][]string{r.subject, r.yardstick} {
			sample, err := l.Run(line...)
			if err != nil {
				return err
			}
			outputs[i], times[i] = strings.TrimPrefix(sample.Output, resultLabel), append(times[i], sample.Seconds*1e9/float64(l.steps))
		}
		if outputs[0] != outputs[1] {
			return fmt.Errorf("%s: the results differ: %q and %q", r.name, outputs[0], outputs[1])
		}
	}
	subject, yardstick := figures.Median(times[0]), figures.Median(times[1])
	fmt.Printf("| %s | %.2f | %.2f | %.2f |\n", r.name, subject, yardstick, subject/yardstick)
	return nil
}
