package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"pvsgo/analysis/design"
	"pvsgo/analysis/design/bound"
	"pvsgo/analysis/design/graph"
	"pvsgo/analysis/design/repair"
	"pvsgo/analysis/jsonline"
	"pvsgo/analysis/outfile"
	"pvsgo/gen/progress"
	"pvsgo/runtime/program"
)

type designCommand struct {
	specFlags
	Goal    string        `enum:"all,consistency,test,verify,complexity" default:"all" help:"Do only the work for one goal: ${enum}."`
	Input   []string      `placeholder:"EXPR" sep:"none" help:"Under --goal test, run this expression. May be repeated."`
	Expect  []string      `placeholder:"[NAME=]ORDER" sep:"none" help:"Post a bound that is worse than ORDER, for NAME or for each definition. May be repeated."`
	Fix     bool          `help:"Apply repairs until none applies, and print the diff."`
	Write   bool          `help:"Do as --fix does, and save the file."`
	Graph   string        `placeholder:"FILE.svg" help:"Draw the design, with its difficulties marked."`
	Timeout time.Duration `default:"30s" help:"Leave undecided what is not answered after this long."`
	JSON    bool          `name:"json" help:"Print one JSON object."`
}

// Validate reports wrong usage.
func (c *designCommand) Validate() error {
	if len(c.Input) > 0 && c.Goal == "all" {
		c.Goal = string(design.Test)
	}
	switch testing := c.Goal == string(design.Test); {
	case c.Timeout <= 0:
		return errors.New("--timeout must be above 0")
	case len(c.Input) > 0 && !testing:
		return errors.New("--input goes with --goal test")
	case len(c.Expect) > 0 && testing:
		return errors.New("--expect does not go with --goal test; pvsgo cost measures a run")
	}
	for _, text := range c.Expect {
		if _, err := bound.ParseOrder(text[strings.Index(text, "=")+1:]); err != nil {
			return fmt.Errorf("--expect %s: %w", text, err)
		}
	}
	return nil
}

func (*designCommand) Help() string {
	return `Example:

	pvsgo design hull.pvs@hull_draft --fix`
}

// designResult is what --json prints.
type designResult struct {
	*design.Report
	Applied []repair.Applied `json:"applied,omitempty"`
	Diff    string           `json:"diff,omitempty"`
}

func (c *designCommand) Run(ctx context.Context) error {
	result, err := c.execute(ctx)
	if err != nil {
		return err
	}
	if c.Graph != "" {
		if err := c.draw(result.Report); err != nil {
			return err
		}
	}
	if c.JSON {
		err = jsonline.Write(os.Stdout, result)
	} else {
		result.print()
	}
	if result.Advice != "" && len(result.Undecided) > 0 {
		fmt.Fprintln(os.Stderr, "pvsgo:", result.Advice)
	}
	switch {
	case err != nil:
		return err
	case len(result.Difficulties) > 0:
		return program.Status(program.ExitFault)
	case len(result.Undecided) > 0:
		return program.Status(program.ExitUndecided)
	}
	return nil
}

func (c *designCommand) execute(ctx context.Context) (designResult, error) {
	defer progress.Start("executing", 0).Done()
	options := design.Options{
		Spec: c.Spec, Settings: c.With, Goal: design.Goal(strings.TrimPrefix(c.Goal, "all")),
		Inputs: c.Input, Expect: c.Expect, Timeout: c.Timeout,
	}
	report, err := design.Run(ctx, options)
	if err != nil {
		return designResult{}, err
	}
	if !c.Fix && !c.Write {
		repair.Propose(ctx, options, report)
		return designResult{Report: report}, nil
	}
	outcome, err := repair.Fix(ctx, options, report)
	if err != nil {
		return designResult{}, err
	}
	if c.Write {
		err = outcome.Write()
	}
	return designResult{outcome.Report, outcome.Applied, outcome.Diff()}, err
}

func (c *designCommand) draw(report *design.Report) error {
	file, err := outfile.Create(c.Graph, report.Spec)
	if err != nil {
		return err
	}
	defer file.Discard()
	if err := graph.Write(file, report); err != nil {
		return err
	}
	return file.Keep()
}

func (r designResult) print() {
	for _, applied := range r.Applied {
		fmt.Fprintln(stdout, applied)
	}
	fmt.Fprint(stdout, r.Diff)
	for _, run := range r.Runs {
		if run.Fault != "" {
			fmt.Fprintf(stdout, "%s stops: %s\n", run.Input, run.Fault)
		} else {
			fmt.Fprintf(stdout, "%s = %s\n", run.Input, run.Result)
		}
	}
	for _, d := range r.Difficulties {
		printDifficulty(d, string(d.Kind))
	}
	for _, d := range r.Undecided {
		printDifficulty(d, "undecided "+string(d.Kind))
	}
	fmt.Fprintf(stdout, "%s: definitions %d, conditions proved %d, difficulties %d, undecided %d\n",
		r.Theory, r.Definitions, r.Proved, len(r.Difficulties), len(r.Undecided))
}

func printDifficulty(d design.Difficulty, label string) {
	fmt.Fprintf(stdout, "%s: %s: %s\n", d.Pos, label, d.Message)
	var values []string
	for _, b := range d.Example {
		values = append(values, b.Name+" = "+b.Value)
	}
	if len(values) > 0 {
		fmt.Fprintln(stdout, "  example:", strings.Join(values, ", "))
	}
	for _, text := range d.Repairs {
		fmt.Fprintln(stdout, "  repair:", text)
	}
}
