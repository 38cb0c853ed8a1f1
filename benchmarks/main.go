// Command benchmarks times the compiled workloads side by side with hand-written Go,
// and prints the results as Markdown. docs/performance.md describes the method.
package main

import (
	"errors"
	"io"
	"os"

	"github.com/alecthomas/kong"

	"pvsgo/benchmarks/scratch"
)

type options struct {
	Workloads   []string `arg:"" optional:"" name:"workload" help:"The workloads to run. The default is all."`
	Count       int      `default:"5" help:"How many times to run each program."`
	Interface   string   `enum:"build,gen,eval" default:"build" help:"How to run the specs: ${enum}."`
	Small       bool     `help:"Use tiny sizes, to check values quickly. The times then mean nothing."`
	ACL2        bool     `name:"acl2" default:"true" negatable:"" help:"Time the stack machine in ACL2 too, if that is on PATH."`
	MemorySizes bool     `help:"Instead, time a step of the stack machine with 2^10 to 2^24 cells."`
}

func (o options) Validate() error {
	if o.Count < 1 {
		return errors.New("--count must be at least 1")
	}
	if o.MemorySizes && (o.Interface == viaEval || o.Small || len(o.Workloads) > 0) {
		return errors.New("--memory-sizes takes no workloads, and neither --small nor --interface eval")
	}
	_, err := choose(o.Workloads, o.Interface)
	return err
}

func main() {
	var o options
	command := kong.Parse(&o, kong.Name("benchmarks"), kong.Description("Time pvsgo against hand-written Go. Run this in the checkout."))
	command.FatalIfErrorf(run(o, os.Stdout, os.Stderr))
}

func run(o options, out, progress io.Writer) error {
	folder, err := scratch.New("benchmarks/byhand")
	if err != nil {
		return err
	}
	defer folder.Remove()
	l, err := newLab(folder, o, progress)
	if err != nil {
		return err
	}
	if o.MemorySizes {
		return l.memorySizes(out)
	}
	return l.compare(out)
}
