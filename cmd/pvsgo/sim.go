package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"time"

	"pvsgo/analysis/jsonline"
	"pvsgo/analysis/pretty"
	"pvsgo/analysis/sim"
	"pvsgo/analysis/sim/kernel"
	"pvsgo/analysis/trace"
	"pvsgo/runtime/decide"
	"pvsgo/runtime/program"
	"pvsgo/translate/passes"
)

type simCommand struct {
	specFlags
	Init       string   `required:"" placeholder:"EXPR" help:"The first state."`
	Step       string   `required:"" placeholder:"NAME" help:"The function from a state, and any inputs, to the next state."`
	Steps      *int64   `placeholder:"N" help:"Stop after N steps. It may be left out with --until or --inputs."`
	Until      string   `placeholder:"EXPR" help:"Stop in the first state where this holds."`
	Invariant  []string `placeholder:"EXPR" sep:"none" help:"Fail in the first state where this is false. May be repeated."`
	Observe    []string `placeholder:"[NAME:=]EXPR" sep:"none" help:"Show this, and not the whole state. May be repeated."`
	Inputs     string   `placeholder:"FILE" predictor:"file" help:"A row of inputs for each step, as CSV or JSON Lines; - is standard input."`
	Output     string   `short:"o" placeholder:"FILE" predictor:"file" help:"Write the trace to a file, in the format of its extension."`
	Format     string   `placeholder:"FORMAT" help:"The format of the trace: text, jsonl, csv, vcd, itf or html."`
	Every      int64    `placeholder:"N" default:"1" help:"Put only every Nth state in the trace, and the last."`
	Quiet      bool     `short:"q" help:"Print only the final result."`
	Concrete   bool     `help:"Run at full speed though the spec has unknowns. To reach one is a fault."`
	Assume     []string `placeholder:"FORMULA" sep:"none" help:"Take a formula as true. May be repeated."`
	MaxSeconds uint32   `placeholder:"N" default:"600" help:"Stop a symbolic run, with status 3, after N seconds (${default}; 0 for no limit)."`
	strategyFlags
	runFlags

	format trace.Format
}

func (*simCommand) Help() string {
	return `In --until, --invariant and --observe, write a function of the state, or an expression over
the state s and its fields. The run is symbolic if it can reach an unknown.

Example:

	pvsgo sim cpu.pvs --init reset --step cycle --until halted --observe pc --observe 'mem(3)' -o run.vcd`
}

// HandlesInterrupts gives the run time to finish its trace.
func (*simCommand) HandlesInterrupts() {}

// Validate chooses the format. Kong reports its error as wrong usage.
func (c *simCommand) Validate() (err error) {
	switch {
	case c.Steps == nil && c.Until == "" && c.Inputs == "":
		return errors.New("nothing would end the run; give --steps, --until or --inputs")
	case c.Steps != nil && (*c.Steps < 0 || *c.Steps > kernel.MaxSteps):
		return errors.New("--steps must be from 0 to 2^60")
	case c.Every < 1:
		return errors.New("--every must be above 0")
	case c.Merge == "none":
		return errors.New("a trace has one state for each step, so --merge none is not for sim; use norm to list paths")
	case c.Concrete && len(c.Assume)+len(c.Use)+len(c.Opaque) > 0:
		return errors.New("--assume, --use and --opaque are for symbolic runs, so they do not go with --concrete")
	case c.traceIsAlone() && (c.JSON || c.Quiet):
		return errors.New("--format would share standard output with --json or --quiet; give the trace a file with -o")
	case c.Format != "":
		c.format, err = trace.ParseFormat(c.Format)
	case c.Output != "":
		c.format, err = trace.FormatOf(c.Output)
	case !c.JSON && !c.Quiet:
		c.format = trace.Text
	}
	if c.format == trace.HTML && c.Until == "" && c.Inputs == "" && (*c.Steps-1)/c.Every >= trace.MaxPageSteps {
		return fmt.Errorf("an HTML page holds at most %d steps; use --every, or another format", trace.MaxPageSteps)
	}
	strategy, unusable := c.symbolic().NewStrategy()
	return errors.Join(err, unusable, decide.Close(strategy))
}

func (c *simCommand) Run(ctx context.Context) error {
	spec, err := c.open()
	if err != nil {
		return err
	}
	if err := spec.Steer(c.Use, c.Opaque); err != nil {
		return err
	}
	job := sim.Job{
		Spec: spec, Init: c.Init, Step: c.Step, Until: c.Until, Invariants: c.Invariant, Observe: c.Observe, Assume: c.Assume,
		Steps: kernel.MaxSteps, Inputs: c.Inputs, Format: c.format, Output: c.Output, Every: c.Every,
		Abridged: !c.Quiet && !c.JSON && !c.traceIsAlone(),
		Concrete: c.Concrete, Engine: c.Engine, Compile: c.options(passes.Ground), Options: c.symbolic(),
	}
	if c.Steps != nil {
		job.Steps = *c.Steps
	}
	job.Options.Symbolic = len(c.Opaque)+len(c.Assume) > 0
	job.Options.JSON, job.Options.Seed, job.Options.MaxSeconds = c.JSON, c.Seed, int64(c.MaxSeconds)
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) }) // if finishing hangs, another Ctrl-C ends the command
	result, err := job.Run(ctx)
	switch {
	case err != nil && ctx.Err() != nil:
		return program.Status(exitInterrupted)
	case err != nil:
		return err
	case result.End == kernel.EndClosed:
		return program.Status(exitClosedPipe)
	}
	if err := c.print(result); err != nil {
		return err
	}
	c.explain(result)
	switch {
	case result.End == kernel.EndViolated || result.End == kernel.EndFault:
		return program.Status(program.ExitFault)
	case result.End == kernel.EndInterrupted:
		return program.Status(exitInterrupted)
	case result.End == kernel.EndLimit || result.Undecided != "":
		return program.Status(program.ExitUndecided)
	}
	return nil
}

// traceIsAlone reports whether standard output holds the trace and nothing else.
func (c *simCommand) traceIsAlone() bool { return c.Format != "" && c.Output == "" }

// longTerm is the length past which a symbolic result is broken into lines.
const longTerm = 1000

// print gives the final result: the observed values, or else the state. A state that breaks an invariant is always shown.
func (c *simCommand) print(r sim.Result) (err error) {
	if c.JSON {
		return jsonline.Write(os.Stdout, struct {
			Steps     int64          `json:"steps"`
			End       kernel.End     `json:"end"`
			Message   string         `json:"message"`
			Error     string         `json:"error,omitempty"`
			Undecided string         `json:"undecided,omitempty"`
			Symbolic  bool           `json:"symbolic"`
			State     *kernel.Shown  `json:"state,omitempty"`
			Observed  []kernel.Shown `json:"observed,omitempty"`
			Seconds   float64        `json:"seconds"`
		}{r.Steps, r.End, r.Message, r.Detail, r.Undecided, r.Symbolic, r.State, r.Columns, r.Elapsed.Seconds()})
	}
	out := os.Stdout
	if c.traceIsAlone() {
		if out = os.Stderr; r.End != kernel.EndViolated {
			return nil
		}
	}
	lines := func(text string) string {
		if r.Symbolic {
			return pretty.Line(text, longTerm, 2)
		}
		return text
	}
	for _, column := range r.Columns {
		_, failure := fmt.Fprintln(out, lines(column.Name+" = "+column.Text))
		err = errors.Join(err, failure)
	}
	if r.State != nil && err == nil {
		_, err = fmt.Fprintln(out, lines(r.State.Text))
		if r.Symbolic && len(r.State.Text) > longTerm && len(r.Columns) == 0 {
			fmt.Fprintln(os.Stderr, "pvsgo: the state covers every value of the unknowns; --observe EXPR prints just a part of it")
		}
	}
	return err
}

// explain says on standard error how the run ended.
func (c *simCommand) explain(r sim.Result) {
	if r.Detail != "" {
		fmt.Fprintln(os.Stderr, r.Detail)
	}
	for _, note := range append(r.Notes, r.Undecided) {
		if note != "" {
			fmt.Fprintln(os.Stderr, "pvsgo:", note)
		}
	}
	asAsked := r.End == kernel.EndSteps || r.End == kernel.EndUntil || r.End == kernel.EndInputs
	switch {
	case !asAsked && r.End != kernel.EndInterrupted:
		fmt.Fprintln(os.Stderr, "pvsgo:", r.Message)
	case !asAsked || !c.Quiet && !c.JSON:
		fmt.Fprintf(os.Stderr, "pvsgo: %s (%v, %s)\n", r.Message, r.Elapsed.Round(time.Microsecond), rate(r.Steps, r.Elapsed))
	}
}

func rate(steps int64, elapsed time.Duration) string {
	perSecond := float64(steps) / max(elapsed, time.Microsecond).Seconds()
	if perSecond >= 1e6 {
		return fmt.Sprintf("%.1f million steps/s", perSecond/1e6)
	}
	return fmt.Sprintf("%.0f steps/s", perSecond)
}
