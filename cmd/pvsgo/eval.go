package main

import (
	"context"
	"strings"

	"pvsgo/analysis/evaluate"
	"pvsgo/runtime/program"
	"pvsgo/translate/passes"
)

type evalCommand struct {
	specFlags
	Exprs []string `arg:"" name:"expr" help:"PVS expressions, read at the end of the theory."`
	runFlags
}

func (*evalCommand) Help() string {
	return `Example:

	pvsgo eval collatz.pvs 'steps(27, 1000)'`
}

func (c *evalCommand) Run(ctx context.Context) error {
	spec, err := c.open()
	if err != nil {
		return err
	}
	job := evaluate.Job{Spec: spec, Exprs: c.Exprs, Compile: c.options(passes.Ground), Options: program.Options{JSON: c.JSON, Seed: c.Seed}}
	return job.Run(ctx, c.Engine)
}

type normCommand struct {
	specFlags
	Expr       string   `arg:"" help:"A PVS expression, read at the end of the theory."`
	Assume     []string `placeholder:"FORMULA" sep:"none" help:"Take a formula as true. May be repeated."`
	MaxSeconds uint32   `placeholder:"N" default:"600" help:"Stop, with status 3, after N seconds (${default}; 0 for no limit)."`
	strategyFlags
	runFlags
}

// strategyFlags say how a symbolic run goes.
type strategyFlags struct {
	Strategy string `enum:"auto,assert,smt,none" default:"auto" help:"How to decide conditions: ${enum}. Auto tries assert, then Z3 if it is on PATH."`
	Unfold   uint16 `placeholder:"N" help:"Unfold a recursive call N more times where its measure has no known bound."`
	Merge    string `enum:"auto,none" default:"auto" help:"Auto merges paths where they meet. None lists each path with its condition."`
	MaxPaths uint32 `placeholder:"N" default:"1000000" help:"Stop, undecided, after N branches of undecided conditions (${default}; 0 for no limit)."`
	MaxTerms uint32 `placeholder:"N" default:"2000000" help:"Stop, undecided, on holding N terms (${default}; 0 for no limit)."`
	steerFlags
}

func (f strategyFlags) symbolic() program.Options {
	return program.Options{
		Symbolic: true, Strategy: strings.TrimPrefix(f.Strategy, "auto"), Solver: strings.Fields(f.Solver), Unfold: int(f.Unfold),
		ListPaths: f.Merge == "none", MaxPaths: int64(f.MaxPaths), MaxTerms: int64(f.MaxTerms),
	}
}

func (*normCommand) Help() string {
	return `Constants with no definition stay in the result.

Example:

	pvsgo norm collatz.pvs 'next(k)' --assume 'even?(k)'`
}

func (c *normCommand) Run(ctx context.Context) error {
	spec, err := c.open()
	if err != nil {
		return err
	}
	if err := spec.Steer(c.Use, c.Opaque); err != nil {
		return err
	}
	options := c.symbolic()
	options.JSON, options.Seed, options.MaxSeconds = c.JSON, c.Seed, int64(c.MaxSeconds)
	job := evaluate.Job{Spec: spec, Exprs: []string{c.Expr}, Assume: c.Assume, Compile: c.options(passes.Symbolic), Options: options}
	return job.Run(ctx, c.Engine)
}
