// Command explore times pvsgo explore side by side with SPIN, and its mixed search against its concrete and
// all-symbolic ones. It prints Markdown. Run it in the checkout, on Linux, with spin, gcc and z3 on PATH.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"

	"pvsgo/benchmarks/scratch"
)

// A model is one system in PVS and in Promela.
type model struct {
	name     string // of the PVS theory
	file     string // without its extension, in examples/protocols and in promela
	defines  []string
	hashBits int // for pan -w: the least power of two that is above the number of states
	depth    int // for pan -m: a little more than depth-first search needs
}

func (m model) spec() string { return m.file + ".pvs@" + m.name }

var (
	largeModels = []model{
		{"table12", "philosophers", []string{"-DN=12"}, 20, 470_000},
		{"table14", "philosophers", []string{"-DN=14"}, 23, 4_300_000},
		{"caches4", "coherence", []string{"-DN=4"}, 21, 12_000},
		{"window4", "sliding_window", []string{"-DN=4", "-DC=3"}, 21, 400_000},
	}
	smallModels = []model{
		{"table5", "philosophers", []string{"-DN=5"}, 10, 1000},
		{"caches2", "coherence", []string{"-DN=2"}, 12, 1000},
		{"window2", "sliding_window", []string{"-DN=2", "-DC=2"}, 13, 4000},
	}
)

const mixedModel = "restaurant"

type options struct {
	count int
	small bool
	names []string // of models; all if empty
}

func (o options) wants(name string) bool { return len(o.names) == 0 || slices.Contains(o.names, name) }

func main() {
	var o options
	flag.IntVar(&o.count, "count", 3, "how many times to run each program")
	flag.BoolVar(&o.small, "small", false, "only check that the counts agree, on small instances")
	flag.Parse()
	o.names = flag.Args()
	log.SetFlags(0)
	if err := run(o, os.Stdout, os.Stderr); err != nil {
		log.Fatal(err)
	}
}

// A lab is a scratch folder with the programs that are compared.
type lab struct {
	options
	scratch.Folder
	progress io.Writer
}

func run(o options, out, progress io.Writer) error {
	models, known := smallModels, []string{}
	if !o.small {
		models, known = largeModels, []string{mixedModel}
	}
	for _, m := range models {
		known = append(known, m.name)
	}
	if o.count < 1 || slices.ContainsFunc(o.names, func(name string) bool { return !slices.Contains(known, name) }) {
		return fmt.Errorf("usage: explore [-count N] [-small] [MODEL...], with at least 1 run, and models among %s", strings.Join(known, ", "))
	}
	folder, err := scratch.New()
	if err != nil {
		return err
	}
	defer folder.Remove()
	l := &lab{options: o, Folder: folder, progress: progress}
	models = slices.DeleteFunc(slices.Clone(models), func(m model) bool { return !o.wants(m.name) })
	if o.small {
		return l.checkCounts(models, out)
	}
	if len(models) > 0 {
		if err := l.againstSpin(models, out); err != nil {
			return err
		}
	}
	if !o.wants(mixedModel) {
		return nil
	}
	return l.mixed(out)
}
