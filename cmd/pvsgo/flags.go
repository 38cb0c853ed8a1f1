package main

import (
	"os"

	"pvsgo/analysis/evaluate"
	"pvsgo/translate"
	"pvsgo/translate/passes"
)

// specFlags name the theory that a command works on.
type specFlags struct {
	Spec string `arg:"" predictor:"spec" help:"FILE[@THEORY]."`
	withFlag
}

type withFlag struct {
	With []translate.Setting `placeholder:"NAME=VALUE" sep:"none" help:"Set a parameter of the theory, or an uninterpreted constant or type. May be repeated."`
}

func (f specFlags) open() (*translate.Spec, error) { return translate.Open(f.Spec, f.With...) }

// compileFlags say how to compile.
type compileFlags struct {
	Check bool `aliases:"contracts" help:"Test every predicate subtype and MEASURE at run time. Also spelled --contracts."`
	passFlags
}

func (f compileFlags) options(mode passes.Mode) passes.Options {
	return f.passFlags.options(mode, f.Check)
}

// passFlags look into the compiler.
type passFlags struct {
	Skip   []string `placeholder:"PASS" enum:"${passes}" help:"Leave out optimisations: ${enum}."`
	DumpIR bool     `name:"dump-ir" help:"Print the IR after each pass, and verify it."`
}

func (f passFlags) options(mode passes.Mode, contracts bool) passes.Options {
	o := passes.Options{Mode: mode, Skip: f.Skip, Native: true, Check: contracts}
	if f.DumpIR {
		o.Dump, o.Verify = os.Stderr, true
	}
	return o
}

// engineFlags say what runs an expression.
type engineFlags struct {
	Engine evaluate.Engine `enum:"auto,native,interp" default:"auto" help:"One of ${enum}. Auto interprets a short run and compiles a long one."`
	Seed   *int64          `help:"Seed for random numbers."`
}

type runFlags struct {
	engineFlags
	JSON bool `name:"json" help:"Print one JSON object."`
	compileFlags
}

// steerFlags shape a symbolic run.
type steerFlags struct {
	Use    []string `placeholder:"LEMMA" sep:"none" help:"Let the solver assume a formula of the spec, which is not proved here. May be repeated."`
	Opaque []string `placeholder:"NAME" sep:"none" help:"Leave a definition folded. May be repeated."`
	Solver string   `placeholder:"COMMAND" help:"The solver to run instead of z3 -in. It reads SMT-LIB on standard input."`
}
