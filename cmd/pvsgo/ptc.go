package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"pvsgo/analysis/chance/process"
	"pvsgo/analysis/chance/process/kernel"
	"pvsgo/runtime/decide"
	"pvsgo/runtime/program"
)

type ptcCommand struct {
	specFlags
	Process string        `arg:"" help:"An expression of the type process, from the theory chance."`
	Show    []string      `placeholder:"NAME" sep:"none" help:"Project the stores on a constant or an expression. May be repeated. By default, on each constant that the process reaches."`
	Filter  kernel.Filter `enum:"exact,domains,none" default:"exact" help:"The laws that narrow a value while its law is unknown: ${enum}."`
	Prune   bool          `help:"Rule out each undecided value with which the process fails."`
	Runs    *int64        `placeholder:"N" help:"Sample N runs, instead of finding exact probabilities."`
	Label   string        `placeholder:"NAME" help:"List the values of a constant that survive one run, in order."`
	JSON    bool          `name:"json" help:"Print one JSON object."`
	Solver  string        `placeholder:"COMMAND" help:"The solver to run instead of z3 -in. It reads SMT-LIB on standard input."`
	engineFlags

	Limit       uint32 `group:"Limits" placeholder:"N" default:"1000" help:"List at most N values for --label (${default}; 0 for no limit)."`
	MaxDraws    uint32 `group:"Limits" placeholder:"N" help:"Leave a run unfinished after N draws (1000, or a million with --runs or --label)."`
	MaxBranches uint32 `group:"Limits" placeholder:"N" default:"2000000" help:"Sample if exact probabilities need over N branches (${default})."`
	MaxSeconds  uint32 `group:"Limits" placeholder:"N" default:"600" help:"Stop, with status 3, after N seconds (${default})."`
}

func (*ptcCommand) Help() string {
	return `Each line has a terminal store and its probability. FALSE is the store of the runs that fail.

Example:

	pvsgo ptc dice.pvs biased --show Dice`
}

// Validate refuses flags that do not go together. Kong reports its error as wrong usage.
func (c *ptcCommand) Validate() error {
	switch {
	case c.Runs != nil && *c.Runs < 1, c.MaxSeconds == 0:
		return errors.New("--runs and --max-seconds must be above 0")
	case c.Label != "" && (c.Show != nil || c.Runs != nil && *c.Runs > 1):
		return errors.New("--label lists the values that survive one run, so it does not go with --show or --runs")
	}
	strategy, err := program.Options{Solver: strings.Fields(c.Solver)}.NewStrategy()
	return errors.Join(err, decide.Close(strategy))
}

func (c *ptcCommand) settings() kernel.Settings {
	s := kernel.Settings{
		Filter: c.Filter, Prune: c.Prune, Seed: uint64(rand.Uint32()), Limit: int64(c.Limit), Solver: strings.Fields(c.Solver),
		MaxDraws: int64(c.MaxDraws), MaxBranches: int64(c.MaxBranches), MaxTime: time.Duration(c.MaxSeconds) * time.Second,
	}
	if c.Runs != nil {
		s.Runs = *c.Runs
	}
	if c.Seed != nil {
		s.Seed = uint64(*c.Seed)
	}
	return s
}

func (c *ptcCommand) Run(ctx context.Context) error {
	spec, err := c.open()
	if err != nil {
		return err
	}
	var values []string
	var unwritten error
	report, err := process.Run(ctx, process.Options{
		Spec: spec, Process: c.Process, Show: c.Show, Label: c.Label, Engine: c.Engine, Settings: c.settings(),
		Emit: func(value string) bool {
			if c.JSON {
				values = append(values, value)
			} else {
				_, unwritten = fmt.Println(value)
			}
			return unwritten == nil
		},
	})
	switch {
	case err != nil || unwritten != nil:
		return errors.Join(err, unwritten)
	case report.Fault != "":
		fmt.Fprintln(os.Stderr, report.Fault)
		return program.Status(program.ExitFault)
	case c.JSON && c.Label != "":
		err = report.WriteLabelJSON(os.Stdout, c.Label, values)
	case c.JSON:
		err = report.WriteJSON(os.Stdout)
	case c.Label == "":
		err = report.WriteText(os.Stdout)
	}
	for _, note := range report.Notes {
		fmt.Fprintln(os.Stderr, "pvsgo:", note)
	}
	if report.Runs > 0 && !c.JSON {
		fmt.Fprintf(os.Stderr, "pvsgo: sampled with --runs %d --seed %d; the intervals have 95%% confidence\n", report.Runs, int64(report.Seed))
	}
	if err == nil && report.Incomplete {
		return program.Status(program.ExitUndecided)
	}
	return err
}
