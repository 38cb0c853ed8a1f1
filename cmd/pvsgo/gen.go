package main

import (
	"fmt"
	"os"
	"strings"

	"pvsgo/analysis/explain"
	"pvsgo/gen"
	"pvsgo/translate/passes"
)

type genCommand struct {
	specFlags
	Names   []string `arg:"" name:"name" optional:"" help:"The definitions to export. The default is all of the theory's."`
	Output  string   `short:"o" required:"" placeholder:"DIR" help:"The folder of the package, within a Go module."`
	Runtime string   `placeholder:"DIR" help:"Where the runtime goes. The default is pvsrt at the module's root."`
	Explain bool     `help:"List each array copy, boxed number and closure that is left in a loop, and why."`
	compileFlags
}

func (c *genCommand) Run() error {
	spec, err := c.open()
	if err != nil {
		return err
	}
	p, err := spec.Functions(c.Names, c.options(passes.Both))
	if err != nil {
		return err
	}
	if c.Explain {
		for _, cost := range explain.Costs(p) {
			fmt.Println(cost)
		}
	}
	report, err := gen.Package(p, spec.Theory.Name, c.Output, c.Runtime)
	if err == nil && len(report.Stale) > 0 {
		fmt.Fprintf(os.Stderr, "pvsgo: these packages were generated for another version of the runtime; generate them again:\n  %s\n", strings.Join(report.Stale, "\n  "))
	}
	return err
}
