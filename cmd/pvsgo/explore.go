package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"time"

	"pvsgo/analysis/explore"
	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/analysis/explore/model"
	"pvsgo/analysis/explore/report"
	"pvsgo/analysis/outfile"
	"pvsgo/analysis/trace"
	"pvsgo/runtime/decide"
	"pvsgo/runtime/program"
	"pvsgo/translate"
)

type exploreCommand struct {
	specFlags
	Invariant []string `placeholder:"EXPR" sep:"none" help:"Look for a state where this is false. May be repeated."`
	Reach     []string `placeholder:"EXPR" sep:"none" help:"Look for a state where this holds. May be repeated."`
	Deadlock  bool     `help:"Look for deadlocks, as is done if there is no --invariant or --reach."`
	All       bool     `help:"Go on after the first finding."`
	Backward  bool     `help:"Search from the bad states to the initial ones, by weakest precondition."`
	Concrete  []string `placeholder:"FIELDS" help:"The concrete attributes, or none. By default, as many as can be."`
	Assume    []string `placeholder:"FORMULA" sep:"none" help:"Take a formula about the uninterpreted constants as true. May be repeated."`

	ShowTransformer string `placeholder:"PROTOCOL" help:"Print a protocol's effect on a formula, and do not search."`
	Formula         string `placeholder:"EXPR" help:"The formula for --show-transformer. By default, TRUE."`

	Output string `short:"o" placeholder:"FILE" predictor:"file" help:"Write the finding's trace to a file, in the format of its extension."`
	Tests  string `placeholder:"DIR" predictor:"file" help:"Write traces that cover every protocol to a folder."`
	Format string `placeholder:"FORMAT" help:"The format of traces: text, jsonl, csv, vcd, itf, html or svg."`
	JSON   bool   `name:"json" help:"Print one JSON object."`

	Names struct {
		State    string `placeholder:"NAME" help:"The type of states."`
		Action   string `placeholder:"NAME" help:"The datatype whose constructors are the protocols."`
		Init     string `placeholder:"NAME" help:"The initial state, or a predicate on states."`
		Pre      string `placeholder:"NAME" help:"Whether an action is enabled in a state."`
		Post     string `placeholder:"NAME" help:"The state after an action."`
		Messages string `placeholder:"NAME" help:"The (from, to, text) of each message of an action."`
	} `embed:"" group:"Parts of the model, if they are not named like these flags"`

	MaxDepth   int      `group:"Limits" placeholder:"N" default:"${depth}" help:"Stop, incomplete, N steps from the start (${default})."`
	MaxSeconds float64  `group:"Limits" placeholder:"N" default:"${seconds}" help:"Stop, incomplete, after searching for N seconds (${default})."`
	MaxMemory  byteSize `group:"Limits" placeholder:"SIZE" default:"${memory}" help:"Stop, incomplete, when the states take this much, such as 500M (${default})."`
	Cores      uint16   `group:"Limits" placeholder:"N" help:"Search on N cores. By default, on all."`

	Strategy string `enum:"auto,assert,smt" default:"auto" help:"How to decide formulas: ${enum}. Auto tries assert, then Z3."`
	Solver   string `placeholder:"COMMAND" help:"The solver to run instead of z3 -in. It reads SMT-LIB on standard input."`
	Engine   string `enum:"auto,native,interp" default:"auto" help:"One of ${enum}. Auto interprets a small search and compiles a large one."`
	Plain    bool   `help:"Compile no code for packed states. The results are the same, and come more slowly."`

	format report.Format
}

// exploreLimits are the defaults that the flags show.
var exploreLimits = map[string]string{
	"depth": fmt.Sprint(plan.DefaultDepth), "seconds": fmt.Sprint(plan.DefaultTime.Seconds()), "memory": fmt.Sprint(plan.DefaultMemory>>30, "G"),
}

// A byteSize is written with a unit, which is a power of 1,024.
type byteSize int64

func (b *byteSize) UnmarshalText(text []byte) error {
	digits := strings.TrimRight(strings.ToUpper(string(text)), "KMGTIB ")
	unit := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(strings.TrimSpace(string(text[min(len(digits), len(text)):]))), "B"), "I")
	power := 1 + slices.Index([]string{"K", "M", "G", "T"}, unit)
	n, err := strconv.ParseFloat(digits, 64)
	if n *= float64(int64(1) << (10 * power)); err != nil || power == 0 || !(n >= 1 && n < 1<<60) {
		return fmt.Errorf("%q is not a size such as 500M or 2G", text)
	}
	*b = byteSize(n)
	return nil
}

func (*exploreCommand) Help() string {
	return `A model is a theory with state, action, init, pre and post. In --invariant, --reach and
--formula, write a predicate on states, or an expression over the state s and its fields.

Example:

	pvsgo explore cash_machine.pvs --invariant solvent -o overdrawn.svg`
}

// HandlesInterrupts lets the search say how far it came.
func (*exploreCommand) HandlesInterrupts() {}

// Validate chooses the format. Kong reports its error as wrong usage.
func (c *exploreCommand) Validate() (err error) {
	for i := range c.Concrete {
		c.Concrete[i] = strings.TrimSpace(c.Concrete[i])
	}
	switch {
	case c.MaxDepth < 1 || !(c.MaxSeconds > 0):
		return errors.New("--max-depth and --max-seconds must be above 0")
	case slices.Contains(c.Concrete, "") || len(c.Concrete) > 1 && slices.Contains(c.Concrete, "none"):
		return errors.New("--concrete takes names of attributes with commas between them, or just none")
	case c.Formula != "" && c.ShowTransformer == "":
		return errors.New("--formula is for --show-transformer; to search, use --invariant or --reach")
	case c.ShowTransformer != "" && c.Output+c.Tests+c.Format != "":
		return errors.New("--show-transformer makes no trace, so it does not go with -o, --tests or --format")
	case c.Tests != "" && c.Backward:
		return errors.New("--tests needs a forward search, so it does not go with --backward")
	case c.traceIsAlone() && c.JSON:
		return errors.New("--format would share standard output with --json; give the trace a file with -o")
	case c.Format+c.Output != "":
		c.format, err = report.ChooseFormat(c.Format, c.Output)
	}
	if info, missing := os.Stat(c.Tests); missing == nil && !info.IsDir() {
		return fmt.Errorf("--tests %s is not a folder", c.Tests)
	}
	settings := c.settings()
	strategy, unusable := program.Options{Strategy: settings.Strategy, Solver: settings.Solver}.NewStrategy()
	return errors.Join(err, unusable, decide.Close(strategy))
}

// traceIsAlone reports whether standard output holds the trace and nothing else.
func (c *exploreCommand) traceIsAlone() bool { return c.Format != "" && c.Output+c.Tests == "" }

func (c *exploreCommand) settings() plan.Settings {
	const forever = 1e9 // seconds, well within a Duration
	return plan.Settings{
		Backward: c.Backward, Deadlock: c.Deadlock, All: c.All, Tests: c.Tests != "",
		MaxDepth: c.MaxDepth, MaxTime: max(1, time.Duration(min(c.MaxSeconds, forever)*float64(time.Second))), MaxMemory: int64(c.MaxMemory), Workers: int(c.Cores),
		Strategy: strings.TrimPrefix(c.Strategy, "auto"), Solver: strings.Fields(c.Solver),
		Transformer: c.ShowTransformer, TransformsProperty: c.Formula != "",
	}
}

func (c *exploreCommand) Run(ctx context.Context) error {
	spec, err := c.open()
	if err != nil {
		return err
	}
	out, err := outfile.Create(c.Output, spec) // a bad name should not cost a search
	if err != nil {
		return err
	}
	defer out.Discard()
	for _, message := range spec.Unset() {
		fmt.Fprintf(os.Stderr, "pvsgo: %s, or the search is for every value, which is slower\n", message)
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) }) // if finishing hangs, another Ctrl-C ends the command
	found, err := explore.Run(ctx, explore.Options{
		Spec: spec, Settings: c.settings(), Plain: c.Plain,
		Engine:  map[string]explore.Engine{"auto": explore.Auto, "native": explore.Compiled, "interp": explore.Interpreted}[c.Engine],
		Request: model.Request{Names: model.Names(c.Names), Invariants: c.Invariant, Goals: c.Reach, Assume: c.Assume, Concrete: c.Concrete, Formula: c.Formula},
		Warn:    func(message string) { fmt.Fprintln(os.Stderr, "pvsgo:", message) },
	})
	if err == nil {
		err = c.print(&report.Report{Report: found, Title: spec.Theory.Name}, out, spec)
	}
	switch {
	case ctx.Err() != nil:
		return program.Status(exitInterrupted)
	case err != nil || c.ShowTransformer != "":
		return err
	}
	return c.status(found)
}

func (c *exploreCommand) print(r *report.Report, out *outfile.File, spec *translate.Spec) (err error) {
	for _, note := range r.Notes {
		fmt.Fprintln(os.Stderr, "pvsgo:", note)
	}
	if c.ShowTransformer != "" {
		if c.JSON {
			return r.WriteTransformerJSON(os.Stdout)
		}
		_, err = fmt.Println(strings.TrimSuffix(r.Transformer, "\n"))
		return err
	}
	unwritten := c.writeTraces(r, out, spec) // the verdict is worth having even so
	switch {
	case c.JSON:
		err = r.WriteJSON(os.Stdout)
	case c.traceIsAlone():
		err = r.WriteText(os.Stderr, true)
	default:
		err = r.WriteText(os.Stdout, c.Output != "" && unwritten == nil)
	}
	for _, f := range r.Findings {
		if f.Detail != "" {
			fmt.Fprintln(os.Stderr, f.Detail)
		}
	}
	if !c.JSON {
		fmt.Fprintln(os.Stderr, "pvsgo:", r.Cost())
	}
	return errors.Join(unwritten, err)
}

func (c *exploreCommand) writeTraces(r *report.Report, out *outfile.File, spec *translate.Spec) error {
	if c.Tests != "" {
		format := report.Format(trace.JSONL)
		if c.Format != "" {
			format = c.format
		}
		if err := r.WriteTests(c.Tests, format, spec); err != nil {
			return err
		}
	}
	switch {
	case c.Output == "" && !c.traceIsAlone():
		return nil
	case len(r.Findings) == 0:
		fmt.Fprintf(os.Stderr, "pvsgo: nothing was found, so no trace is written to %s\n", cmp.Or(c.Output, "standard output"))
		return nil
	}
	if err := r.WriteFinding(out, c.format); err != nil {
		return err
	}
	return out.Keep()
}

// status is nil if every invariant holds and every goal is reached, as far as the search was asked to go.
func (c *exploreCommand) status(r *explore.Report) error {
	onlyGoalsAllReached := r.Verdict == plan.Reached && len(c.Invariant) == 0 && !c.Deadlock && len(r.Findings) == len(c.Reach)
	switch {
	case r.Verdict == plan.Violated, r.Verdict == plan.Deadlock, r.Verdict == plan.Fault, len(r.Unreached) > 0:
		return program.Status(program.ExitFault)
	case r.Verdict == plan.Incomplete, r.Reason != "" && !r.Finished && !onlyGoalsAllReached:
		return program.Status(program.ExitUndecided)
	}
	return nil
}
