package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"pvsgo/analysis/design/prove"
	"pvsgo/analysis/jsonline"
	"pvsgo/analysis/pretty"
	"pvsgo/analysis/test"
	"pvsgo/gen/progress"
	"pvsgo/gen/whole"
	"pvsgo/runtime/decide"
	"pvsgo/runtime/program"
	"pvsgo/translate"
)

type testCommand struct {
	specFlags
	Formulas    []string      `arg:"" name:"formula" optional:"" help:"Names of formulas. The default is all of the theory's."`
	Obligations bool          `help:"Also test the theory's type obligations."`
	Cases       int           `placeholder:"N" default:"1000" help:"Try N random cases of each formula (${default})."`
	Seed        int64         `default:"1" help:"Seed for the random cases."`
	Shard       string        `placeholder:"I/N" default:"1/1" help:"Try only share I of N of the random cases."`
	Strategy    string        `enum:"auto,assert,smt,none" default:"auto" help:"How to decide conditions: ${enum}."`
	Unfold      uint16        `placeholder:"N" help:"Unfold a recursive call N more times where its measure has no known bound."`
	Use         []string      `placeholder:"LEMMA" sep:"none" help:"Let proofs of other formulas assume a formula of the spec. May be repeated."`
	Solver      string        `placeholder:"COMMAND" help:"The solver to run instead of z3 -in."`
	Timeout     time.Duration `default:"10s" help:"Give up a symbolic run, or a batch of cases, after this long."`
	Save        string        `placeholder:"FILE" help:"Write the counterexamples as a PVS theory."`
	JUnit       string        `name:"junit" placeholder:"FILE" help:"Write a JUnit report."`
	JSON        bool          `name:"json" help:"Print one JSON object."`

	options test.Options
}

// Validate makes the options. Kong reports its error as wrong usage.
func (c *testCommand) Validate() error {
	share, shares, _ := strings.Cut(c.Shard, "/")
	i, _ := strconv.ParseInt(share, 10, 32)
	n, _ := strconv.ParseInt(shares, 10, 32)
	c.options = test.Options{
		Cases: c.Cases, Seed: c.Seed, Shard: int(i - 1), Shards: int(n), Prover: prove.Judge,
		Strategy: strings.TrimPrefix(c.Strategy, "auto"), Solver: strings.Fields(c.Solver), Unfold: int(c.Unfold), Timeout: c.Timeout,
	}
	switch {
	case c.Cases < 1 || c.Timeout <= 0:
		return errors.New("--cases and --timeout must be above 0")
	case i < 1 || i > n || n > int64(c.Cases):
		return fmt.Errorf("--shard %s is not I/N, with I from 1 to N and N no more than --cases", c.Shard)
	case strings.HasSuffix(c.JUnit, ".pvs"):
		return fmt.Errorf("--junit %s would put a report in the place of a spec", c.JUnit)
	}
	if old, err := os.ReadFile(c.Save); err == nil && len(old) > 0 && !test.IsSaved(old) {
		return fmt.Errorf("--save would overwrite %s, which it did not write", c.Save)
	}
	strategy, err := program.Options{Strategy: c.options.Strategy, Solver: c.options.Solver}.NewStrategy()
	return errors.Join(err, decide.Close(strategy))
}

func (*testCommand) Help() string {
	return `Example:

	pvsgo test sorting.pvs --cases 10000 --junit report.xml`
}

func (c *testCommand) Run(ctx context.Context) error {
	spec, err := c.open()
	if err != nil {
		return err
	}
	if err := spec.Steer(c.Use, nil); err != nil {
		return err
	}
	formulas, err := test.Select(spec, c.Formulas, c.Obligations)
	if err != nil {
		return err
	}
	if len(formulas) == 0 {
		fmt.Fprintf(os.Stderr, "pvsgo: theory %s has no formulas of its own to test; to test one that it imports, name that\n", spec.Theory.Name)
	}
	task, judged := progress.Start("testing", int64(len(formulas))), int64(0)
	verdicts, err := test.Run(ctx, spec, formulas, c.options, func(v test.Verdict) {
		if judged++; !c.JSON {
			task.Done()
			fmt.Fprintln(stdout, verdictLines(v))
			task = progress.Start("testing", int64(len(formulas)))
		}
		task.Set(judged)
	})
	task.Done()
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(verdicts, func(v test.Verdict) bool { return v.Advice != "" && v.Status != test.Proved }); i >= 0 {
		fmt.Fprintln(os.Stderr, "pvsgo:", verdicts[i].Advice)
	}
	if err := c.write(spec, formulas, verdicts); err != nil {
		return err
	}
	switch {
	case anyIs(verdicts, test.Failed):
		return program.Status(program.ExitFault)
	case anyIs(verdicts, test.Undecided):
		return program.Status(program.ExitUndecided)
	}
	return nil
}

// verdictLines gives a verdict on one line, unless its counterexample is too wide for that.
func verdictLines(v test.Verdict) string {
	line := v.Name + ": " + v.Text
	if slices.ContainsFunc(v.Counterexample, func(b test.Binding) bool { return len(b.Value) > pretty.Wide }) {
		return pretty.Line(line, pretty.Wide, 2)
	}
	return line
}

func anyIs(verdicts []test.Verdict, status test.Status) bool {
	return slices.ContainsFunc(verdicts, func(v test.Verdict) bool { return v.Status == status })
}

// write gives each report that the flags ask for.
func (c *testCommand) write(spec *translate.Spec, formulas []test.Formula, verdicts []test.Verdict) (err error) {
	if c.JSON {
		err = jsonline.Write(os.Stdout, map[string]any{"seed": c.Seed, "results": append([]test.Verdict{}, verdicts...)})
	}
	if c.JUnit != "" {
		report, failure := test.JUnit(spec.Theory.Name, verdicts)
		err = errors.Join(err, failure, whole.Write(c.JUnit, report, whole.Plain))
	}
	if c.Save != "" && anyIs(verdicts, test.Failed) {
		text, unsaved := test.Save(spec, test.TheoryName(spec, c.Save), formulas, verdicts)
		for _, name := range unsaved {
			fmt.Fprintf(os.Stderr, "pvsgo: the counterexample to %s does not read back as PVS, so it is saved as a comment\n", name)
		}
		err = errors.Join(err, whole.Write(c.Save, []byte(text), whole.Plain))
	}
	return err
}
