// Command corpus counts how much of a folder of PVS specifications pvsgo can
// parse, typecheck, compile and run.
//
//	go run ./benchmarks/corpus [-v] [-upto STAGE] FOLDER...
//
// It runs the specs' formulas with their effects, each in the folder of its file.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"time"
)

// A stage is one step of the survey. Each needs the one before.
type stage int

const (
	parsing stage = iota
	checking
	compiling
	running
)

var stageNames = []string{"parse", "check", "compile", "run"}

type options struct {
	last    stage
	steps   int           // that the interpreter spends on a formula
	timeout time.Duration // that native code spends on one
	details io.Writer     // gets a line for each failure
}

func main() {
	o := options{details: io.Discard}
	verbose := flag.Bool("v", false, "print each failure to standard error")
	upto := flag.String("upto", "run", "the last `stage`: parse, check, compile or run")
	flag.IntVar(&o.steps, "steps", 20_000_000, "the most statements that the interpreter runs for a formula")
	flag.DurationVar(&o.timeout, "timeout", 10*time.Second, "the longest that native code runs for a formula")
	flag.Parse()
	if o.last = stage(slices.Index(stageNames, *upto)); o.last < 0 || flag.NArg() == 0 {
		fmt.Fprintln(os.Stderr, "usage: corpus [flags] FOLDER...")
		flag.PrintDefaults()
		os.Exit(2)
	}
	if *verbose {
		o.details = os.Stderr
	}
	for _, folder := range flag.Args() {
		counts, err := surveyFolder(folder, o)
		if err != nil {
			fmt.Fprintln(os.Stderr, "corpus:", err)
			os.Exit(1)
		}
		fmt.Printf("%s\n%s", folder, counts.report(o.last))
	}
}
