package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"pvsgo/analysis/chance/paths"
	"pvsgo/runtime/decide"
	"pvsgo/runtime/host"
	"pvsgo/runtime/program"
	"pvsgo/runtime/smt"
)

type pathsCommand struct {
	specFlags
	Function string  `arg:"" help:"The name of a function, or an expression such as 'f(3)' for one with arguments left."`
	Unfold   *uint16 `placeholder:"N" help:"Cut a path after N nested recursive calls that depend on the inputs (8, or up to 64 if the measure's type bounds them)."`
	MaxPaths uint32  `placeholder:"N" default:"20000" help:"After N paths, list the rest as unexplored (${default}; 0 for no limit)."`
	Strategy string  `enum:"auto,assert,smt" default:"auto" help:"How to rule out paths, besides counting: ${enum}. Auto tries assert, then Z3 if it is on PATH."`
	Solver   string  `placeholder:"COMMAND" help:"The solver to run instead of z3 -in. It reads SMT-LIB on standard input."`
	JSON     bool    `name:"json" help:"Print one JSON object."`
	drawFlags
}

func (*pathsCommand) Help() string {
	return `Each IF, COND guard and CASES is one decision, however compound its condition.
The status is 1 if a path ends in a fault, and 3 if one is cut or undecided.

Example:

	pvsgo paths triangle.pvs trityp --draw 1000 -o tests.csv`
}

func (c *pathsCommand) Validate() error { return c.validateDraw(c.JSON) }

func (c *pathsCommand) Run(ctx context.Context) error {
	spec, err := c.open()
	if err != nil {
		return err
	}
	host.Reserve() // what the spec prints goes to standard error
	function, err := paths.Open(spec, c.Function)
	if err != nil {
		return err
	}
	listing, err := c.list(ctx, function)
	if err != nil {
		return err
	}
	if err := c.report(ctx, listing); err != nil {
		return err
	}
	switch {
	case listing.Faulty():
		return program.Status(program.ExitFault)
	case !listing.Complete():
		return program.Status(program.ExitUndecided)
	}
	return nil
}

func (c *pathsCommand) list(ctx context.Context, function *paths.Function) (*paths.Listing, error) {
	o := paths.Options{MaxPaths: int(c.MaxPaths)}
	if c.Unfold != nil {
		o.Unfold = new(int(*c.Unfold))
	}
	if c.Strategy != "assert" && (c.Solver != "" || decide.HasZ3()) {
		o.Solver = smt.New(smt.Options{Command: strings.Fields(c.Solver)})
		o.Solver.Watch(ctx)
		defer o.Solver.Close()
	} else if c.Strategy == "smt" {
		_, err := decide.ByName(c.Strategy)
		return nil, err
	}
	listing, err := function.List(ctx, o)
	switch {
	case err != nil:
	case o.Solver != nil && o.Solver.Err() != nil:
		fmt.Fprintln(os.Stderr, "note:", o.Solver.Err())
	case o.Solver == nil && c.Strategy == "auto" && listing.HasUndecided():
		fmt.Fprintln(os.Stderr, "note: Z3 might have decided more paths: "+decide.HowToInstall)
	}
	return listing, err
}

// report draws any tests, and prints the listing.
func (c *pathsCommand) report(ctx context.Context, listing *paths.Listing) error {
	if c.Draw == nil && c.JSON {
		return listing.WriteJSON(os.Stdout, nil, nil)
	} else if c.Draw == nil {
		return listing.WriteText(os.Stdout, nil)
	}
	report, err := c.drawTests(ctx, listing)
	switch {
	case err != nil || c.testsAreAlone():
		return err
	case c.JSON:
		return listing.WriteJSON(os.Stdout, report.Drawn, report)
	}
	if err := listing.WriteText(os.Stdout, report.Drawn); err != nil {
		return err
	}
	printDraw(stdout, report)
	return nil
}
