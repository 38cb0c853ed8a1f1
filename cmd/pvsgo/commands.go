package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"pvsgo/analysis/evaluate"
	"pvsgo/analysis/explain"
	"pvsgo/gen"
	"pvsgo/parser/source"
	"pvsgo/runtime/program"
	"pvsgo/translate"
	"pvsgo/translate/library"
	"pvsgo/translate/load"
	"pvsgo/translate/passes"
)

type checkCommand struct {
	Files []string `arg:"" name:"file" help:"PVS files."`
}

func (c *checkCommand) Run() error {
	loader := load.Default()
	var problems source.ErrorList
	for _, file := range c.Files {
		var err error
		if _, theory := load.SplitSpec(file); theory != "" {
			_, err = loader.Theory(file)
		} else {
			_, err = loader.File(file)
		}
		if err != nil {
			problems.Add(err)
		}
	}
	return problems.Err()
}

// compileFlags say how to compile.
type compileFlags struct {
	Check  bool     `help:"Test every predicate subtype and MEASURE at run time."`
	Skip   []string `placeholder:"PASS" enum:"${passes}" help:"Leave out optimisations: ${enum}."`
	DumpIR bool     `name:"dump-ir" help:"Print the IR after each pass, and verify it."`
}

func (f compileFlags) options(mode passes.Mode) passes.Options {
	o := passes.Options{Mode: mode, Skip: f.Skip, Native: true, Check: f.Check}
	if f.DumpIR {
		o.Dump, o.Verify = os.Stderr, true
	}
	return o
}

type runFlags struct {
	Engine evaluate.Engine `enum:"auto,native,interp" default:"auto" help:"One of ${enum}. Auto interprets a short run and compiles a long one."`
	JSON   bool            `name:"json" help:"Print one JSON object."`
	Seed   *int64          `help:"Seed for random numbers."`
	compileFlags
}

type evalCommand struct {
	Spec  string   `arg:"" help:"FILE[@THEORY]."`
	Exprs []string `arg:"" name:"expr" help:"PVS expressions, read at the end of the theory."`
	runFlags
}

func (c *evalCommand) Run(ctx context.Context) error {
	spec, err := translate.Open(c.Spec)
	if err != nil {
		return err
	}
	job := evaluate.Job{Spec: spec, Exprs: c.Exprs, Compile: c.options(passes.Ground), Options: program.Options{JSON: c.JSON, Seed: c.Seed}}
	return job.Run(ctx, c.Engine)
}

// steerFlags shape a symbolic run.
type steerFlags struct {
	Use    []string `placeholder:"LEMMA" sep:"none" help:"Let the solver assume a formula of the spec, which is not proved here. May be repeated."`
	Opaque []string `placeholder:"NAME" sep:"none" help:"Leave a definition folded. May be repeated."`
	Solver string   `placeholder:"COMMAND" help:"The solver to run instead of z3 -in. It reads SMT-LIB on standard input."`
}

type normCommand struct {
	Spec       string   `arg:"" help:"FILE[@THEORY]."`
	Expr       string   `arg:"" help:"A PVS expression, read at the end of the theory."`
	Strategy   string   `enum:"auto,assert,smt,none" default:"auto" help:"How to decide conditions: ${enum}. Auto tries assert, then Z3 if it is on PATH."`
	Assume     []string `placeholder:"FORMULA" sep:"none" help:"Take a formula as true. May be repeated."`
	Unfold     uint16   `placeholder:"N" help:"Unfold a recursive call N more times where its measure has no known bound."`
	Merge      string   `enum:"auto,none" default:"auto" help:"Auto merges paths where they meet. None lists each path with its condition."`
	MaxPaths   uint32   `placeholder:"N" default:"1000000" help:"Stop, with status 3, after N branches of undecided conditions (${default}; 0 for no limit)."`
	MaxTerms   uint32   `placeholder:"N" default:"2000000" help:"Stop, with status 3, on holding N terms (${default}; 0 for no limit)."`
	MaxSeconds uint32   `placeholder:"N" default:"600" help:"Stop, with status 3, after N seconds (${default}; 0 for no limit)."`
	steerFlags
	runFlags
}

func (c *normCommand) Run(ctx context.Context) error {
	spec, err := translate.Open(c.Spec)
	if err != nil {
		return err
	}
	options := program.Options{JSON: c.JSON, Seed: c.Seed, Symbolic: true, Strategy: strings.TrimPrefix(c.Strategy, "auto"), Unfold: int(c.Unfold)}
	if err := spec.Steer(c.Use, c.Opaque); err != nil {
		return err
	}
	options.Solver, options.MaxSeconds = strings.Fields(c.Solver), int64(c.MaxSeconds)
	options.ListPaths, options.MaxPaths, options.MaxTerms = c.Merge == "none", int64(c.MaxPaths), int64(c.MaxTerms)
	job := evaluate.Job{Spec: spec, Exprs: []string{c.Expr}, Assume: c.Assume, Compile: c.options(passes.Symbolic), Options: options}
	return job.Run(ctx, c.Engine)
}

type buildCommand struct {
	Spec     string `arg:"" help:"FILE[@THEORY]."`
	Function string `arg:"" help:"The name of a function or a constant."`
	Output   string `short:"o" required:"" placeholder:"PROGRAM" help:"The program to write."`
	compileFlags
}

func (c *buildCommand) Run(ctx context.Context) error {
	if strings.HasSuffix(c.Output, ".pvs") {
		return fmt.Errorf("-o %s would put a program in the place of a spec", c.Output)
	}
	spec, err := translate.Open(c.Spec)
	if err != nil {
		return err
	}
	p, err := spec.Function(c.Function, c.options(passes.Ground))
	if err != nil {
		return err
	}
	executable, err := gen.Executable(ctx, p)
	if err != nil {
		return err
	}
	defer executable.Close()
	return executable.CopyTo(c.Output)
}

type genCommand struct {
	Spec    string   `arg:"" help:"FILE[@THEORY]."`
	Names   []string `arg:"" name:"name" optional:"" help:"The definitions to export. The default is all of the theory's."`
	Output  string   `short:"o" required:"" placeholder:"DIR" help:"The folder of the package, within a Go module."`
	Runtime string   `placeholder:"DIR" help:"Where the runtime goes. The default is pvsrt at the module's root."`
	Explain bool     `help:"List each array copy, boxed number and closure that is left in a loop, and why."`
	compileFlags
}

func (c *genCommand) Run() error {
	spec, err := translate.Open(c.Spec)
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

type libraryCommand struct {
	Dir string `arg:"" help:"The folder to write to."`
}

func (c *libraryCommand) Run() error { return library.Write(c.Dir) }
