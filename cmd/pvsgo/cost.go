package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"pvsgo/analysis/design/bound"
	"pvsgo/analysis/design/cost"
	"pvsgo/analysis/outfile"
	"pvsgo/runtime/program"
)

type costCommand struct {
	specFlags
	Function string       `arg:"" help:"The name of a function, or an expression such as 'f(3)' for one with arguments left."`
	Input    []string     `placeholder:"EXPR" sep:"none" help:"The argument of size n. Repeat it, or give a tuple, for several. A function of one integer gets n itself."`
	Expect   *bound.Order `placeholder:"ORDER" help:"Fail if the growth is worse than this: 1, 'log n', n, 'n log n', n^2 and so on, or exponential."`
	Budget   int64        `placeholder:"STEPS" default:"20000000" help:"The most steps for all the sizes together, inputs included (${default})."`
	Plot     string       `placeholder:"FILE.svg" help:"Draw the counts and the fitted curve."`
	JSON     bool         `name:"json" help:"Print one JSON object."`
}

func (*costCommand) Help() string {
	return `The derived order is an upper bound, read from the definitions. The measured order is fitted to counted steps.
The status is 1 if the growth is worse than expected or the input only faults, and 3 if no order is known
or the fit is too poor to decide --expect.

Example:

	pvsgo cost hull.pvs wrap --input 'parabola(n)' --expect n^2`
}

func (c *costCommand) Validate() error {
	if c.Budget < 1 {
		return errors.New("--budget must be at least 1")
	}
	return nil
}

func (c *costCommand) Run(ctx context.Context) error {
	spec, err := c.open()
	if err != nil {
		return err
	}
	function, err := spec.Callable(c.Function)
	if err != nil {
		return err
	}
	input, err := cost.NewInput(spec, function, c.Input)
	if err != nil {
		return err
	} else if input == nil && c.Plot != "" {
		return errors.New("--plot draws counted steps, so it needs --input")
	}
	plot, err := outfile.Create(c.Plot, spec)
	if err != nil {
		return err
	}
	defer plot.Discard()
	var measured *cost.Measurement
	if input != nil {
		if measured, err = input.Measure(ctx, c.Budget); err != nil {
			return err
		}
	}
	report := cost.NewReport(function, measured, len(c.Input) > 0, c.Expect)
	if err := c.write(report, plot); err != nil {
		return err
	}
	switch {
	case report.Order == nil && len(c.Input) > 0 && measured.Fault != "":
		return program.Status(program.ExitFault)
	case report.Order == nil, report.Expected != nil && report.Expected.Met == nil:
		return program.Status(program.ExitUndecided)
	case report.Expected != nil && !*report.Expected.Met:
		return program.Status(program.ExitFault)
	}
	return nil
}

func (c *costCommand) write(report *cost.Report, plot *outfile.File) error {
	write := report.WriteText
	if c.JSON {
		write = report.WriteJSON
	}
	if err := write(os.Stdout); err != nil || c.Plot == "" {
		return err
	}
	if report.Measured.Fit == nil {
		fmt.Fprintln(os.Stderr, "note: no order was measured, so there is no plot")
		return nil
	}
	if err := report.WriteSVG(plot); err != nil {
		return err
	}
	return plot.Keep()
}
