package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pvsgo/analysis/explain"
	"pvsgo/gen"
	"pvsgo/gen/build"
	"pvsgo/translate/passes"
)

type genCommand struct {
	specFlags
	Names     []string `arg:"" name:"name" optional:"" help:"The definitions to export. The default is all of the theory's."`
	Output    string   `short:"o" required:"" placeholder:"DIR" help:"The folder of the package, within a Go module."`
	Step      string   `placeholder:"NAME" help:"The step function of the Machine. The default is step, if there is one."`
	Runtime   string   `placeholder:"DIR" help:"Where the runtime goes. The default is pvsrt at the module's root."`
	Check     bool     `help:"Write nothing, and fail if the package or the runtime is out of date."`
	Contracts bool     `help:"Test every predicate subtype and MEASURE at run time."`
	Explain   bool     `help:"List each array copy, boxed number and closure that is left in a loop, and why."`
	passFlags
}

func (c *genCommand) Help() string {
	return `The package needs only Go's standard library, and writing it needs no go command.
A file that pvsgo did not write is never overwritten or deleted.

Example:
  pvsgo gen ring.pvs --with N=1024 -o ring`
}

func (c *genCommand) Run() error {
	spec, err := c.open()
	if err != nil {
		return err
	}
	p, err := spec.Package(c.Names, c.Step, c.options(passes.Both, c.Contracts))
	if err != nil {
		return err
	}
	for _, message := range spec.Unset() {
		fmt.Fprintf(os.Stderr, "pvsgo: %s, or bind it from Go\n", message)
	}
	if c.Explain {
		for _, cost := range explain.Costs(p) {
			fmt.Fprintln(stdout, cost)
		}
	}
	generate := gen.Package
	if c.Check {
		generate = gen.Check
	}
	report, err := generate(p, spec.Theory.Name, c.Output, c.Runtime)
	if err != nil {
		return err
	}
	if len(report.Stale) > 0 {
		fmt.Fprintf(os.Stderr, "pvsgo: these packages were generated for another version of the runtime; generate them again:\n  %s\n", strings.Join(report.Stale, "\n  "))
	}
	if c.Check && len(report.Written)+len(report.Removed) > 0 {
		return fmt.Errorf("%s is out of date; run the same command without --check%s", c.Output, differences(report, c.Output))
	}
	return nil
}

const maxListed = 20

// differences lists the files of a report, each on a new line, with those of the package in dir first.
func differences(report *build.Report, dir string) string {
	here, _ := os.Getwd() // without it, paths stay absolute
	var list strings.Builder
	files := slices.Concat(report.Written, report.Removed)
	dir, _ = filepath.Abs(dir)
	var own, shared []string
	for _, file := range files {
		if filepath.Dir(file) == dir {
			own = append(own, file)
		} else {
			shared = append(shared, file)
		}
	}
	for i, file := range append(own, shared...) {
		if i == maxListed {
			fmt.Fprintf(&list, "\n  and %d more", len(files)-i)
			break
		}
		state := "stale"
		if slices.Contains(report.Missing, file) {
			state = "missing"
		} else if slices.Contains(report.Removed, file) {
			state = "left over"
		}
		if relative, err := filepath.Rel(here, file); err == nil {
			file = relative
		}
		fmt.Fprintf(&list, "\n  %s: %s", state, file)
	}
	return list.String()
}
