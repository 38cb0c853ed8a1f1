package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"

	"pvsgo/analysis/chance/draw"
	"pvsgo/analysis/chance/paths"
)

// drawFlags make statistical tests from the paths of a function.
type drawFlags struct {
	Draw       *int64         `placeholder:"N" help:"Draw N tests: a path, then one of its inputs."`
	Criterion  draw.Criterion `enum:"paths,branches" default:"paths" help:"With paths, all are equally likely. With branches, the least likely branch is as likely as it can be."`
	Confidence float64        `placeholder:"P" default:"0.99" help:"Tell how many tests cover every path or branch with this probability (${default})."`
	Output     string         `short:"o" placeholder:"FILE" predictor:"file" help:"Write the tests, with the spec's results, to a .csv, .json or _test.go file."`
	Format     string         `placeholder:"FORMAT" help:"The format of the tests: csv, json or go. Without -o, only they are printed."`
	GoPackage  string         `placeholder:"NAME" help:"The package that a Go test is in."`
	GoFunc     string         `placeholder:"NAME" help:"The function that a Go test calls."`
	engineFlags

	options draw.Options
}

// validateDraw is for the command's Validate. json tells that standard output is to hold one JSON object.
func (f *drawFlags) validateDraw(json bool) error {
	f.options = draw.Options{Seed: rand.Int64N(1 << 32), Criterion: f.Criterion, Confidence: f.Confidence,
		Format: f.Format, Output: f.Output, Engine: f.Engine, Package: f.GoPackage, Function: f.GoFunc}
	if f.Seed != nil {
		f.options.Seed = *f.Seed
	}
	switch {
	case f.Draw == nil && (f.Output+f.Format+f.GoPackage+f.GoFunc != "" || f.Criterion != draw.Paths):
		return errors.New("-o, --format, --criterion, --go-package and --go-func are about drawn tests; give --draw N")
	case f.Draw == nil:
		return nil
	case json && f.testsAreAlone():
		return errors.New("--format would share standard output with --json; give the tests a file with -o")
	}
	f.options.Tests = *f.Draw
	return f.options.Complete()
}

// testsAreAlone reports whether the tests go to standard output, so that nothing else may.
func (f *drawFlags) testsAreAlone() bool { return f.Format != "" && f.Output == "" }

func (f *drawFlags) drawTests(ctx context.Context, listing *paths.Listing) (*draw.Report, error) {
	report, err := draw.Run(ctx, listing, f.options)
	if err == nil && f.testsAreAlone() {
		printDraw(os.Stderr, report)
	}
	return report, err
}

func printDraw(w io.Writer, r *draw.Report) {
	one := map[draw.Criterion]string{draw.Paths: "path", draw.Branches: "branch"}[r.Criterion]
	fmt.Fprintf(w, "tests drawn: %d, with --seed %d\n", r.Tests, r.Seed)
	fmt.Fprintf(w, "%s covered: %d of %d; a test takes each with probability at least %.4g\n", r.Criterion, r.Covered, r.Targets, r.Least)
	fmt.Fprintf(w, "tests needed for confidence %v: %d to cover every %s, %d to cover any given one\n", r.Confidence, r.TestsForAll, one, r.TestsForEach)
	if r.Cut+r.Undecided > 0 {
		fmt.Fprintf(w, "paths that get no tests, and that these figures leave out: %d cut, %d undecided\n", r.Cut, r.Undecided)
	}
	if r.Written == nil {
		fmt.Fprintln(w, "give -o FILE or --format to get the tests")
		return
	}
	note := func(count int64, text string) {
		if count > 0 {
			fmt.Fprintf(w, "%s: %d\n", text, count)
		}
	}
	note(int64(r.Uneven), "paths whose inputs are not equally likely")
	note(r.Repeated, "tests that repeat their path's example, as no other input was found")
	note(r.Faults, "tests on which the spec faults")
	if r.File != "" {
		fmt.Fprintln(w, "wrote", r.File)
	}
}
