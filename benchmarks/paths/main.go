// Command paths measures pvsgo paths: the tests that it takes to find seeded faults, against uniform random
// inputs, and its time as paths and draws grow. It prints Markdown. Run it in the checkout, with z3 on PATH.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"slices"

	"pvsgo/benchmarks/scratch"
)

// A lab is a scratch folder with the command in it.
type lab struct {
	count, tests int
	each         bool
	scratch.Folder
}

func main() {
	var l lab
	flag.IntVar(&l.count, "count", 3, "how many times to run what is timed")
	flag.IntVar(&l.tests, "tests", 100_000, "the most tests that are tried on a fault")
	flag.BoolVar(&l.each, "each", false, "also print a row for each fault")
	flag.Parse()
	log.SetFlags(0)
	if err := l.run(flag.Args(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func (l *lab) run(parts []string, out io.Writer) (err error) {
	all := map[string]func(io.Writer) error{"faults": l.faults, "growth": l.growth, "chained": l.chained, "draws": l.draws}
	if len(parts) == 0 {
		parts = []string{"faults", "growth", "chained", "draws"}
	}
	if l.count < 1 || l.tests < 1 || slices.ContainsFunc(parts, func(part string) bool { return all[part] == nil }) {
		return errors.New("usage: paths [-count N] [-tests N] [-each] [faults] [growth] [chained] [draws], with each N at least 1")
	}
	if l.Folder, err = scratch.New(); err != nil {
		return err
	}
	defer l.Remove()
	for _, part := range parts {
		if err := all[part](out); err != nil {
			return err
		}
		fmt.Fprintln(out)
	}
	return nil
}

// save writes a theory, and returns its file.
func (l *lab) save(name, declarations string) (string, error) {
	file := l.Path(name + ".pvs")
	return file, os.WriteFile(file, fmt.Appendf(nil, "%s: THEORY\nBEGIN\n%s\nEND %[1]s\n", name, declarations), 0o666)
}
