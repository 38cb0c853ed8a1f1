package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/analysis/trace"
)

// WriteText writes the split, the findings, and last the verdict with the counts.
// If firstIsElsewhere, the first finding's trace is left out.
func (r *Report) WriteText(w io.Writer, firstIsElsewhere bool) error {
	out := bufio.NewWriter(w) // it keeps its first error for Flush
	list := func(label string, names []string) {
		if len(names) > 0 {
			fmt.Fprintf(out, "%s: %s\n", label, strings.Join(names, ", "))
		}
	}
	concrete, symbolic := r.split()
	list("concrete", concrete)
	list("symbolic", symbolic)
	for i, f := range r.Findings {
		if i == 0 && firstIsElsewhere {
			fmt.Fprintln(out, headline(f))
			continue
		}
		fmt.Fprintf(out, "\n%s:\n", headline(f))
		if err := r.writeTrace(out, Format(trace.Text), f.Trace, outcome(f)); err != nil {
			return err
		}
		if i == len(r.Findings)-1 {
			fmt.Fprintln(out)
		}
	}
	for _, file := range r.Written {
		fmt.Fprintf(out, "%s: %s, covers %s\n", file.Path, counted(int64(file.Steps), "step"), strings.Join(file.Covers, ", "))
	}
	list("no test for", r.Uncovered)
	list("never reached", r.Unreached)
	list("never fired", r.NeverFired)
	fmt.Fprintf(out, "%s: %s, %s", r.verdict(), counted(r.States, "state"), counted(r.Transitions, "transition"))
	if slices.ContainsFunc(r.Findings, isDeadlock) { // unasked, they would seem to contradict the verdict
		fmt.Fprintf(out, ", %s", counted(r.deadlocks(), "deadlock"))
	}
	switch {
	case r.Reason != "":
		fmt.Fprintf(out, "; %s", r.Reason)
	case !r.Finished && r.Verdict != plan.Incomplete:
		fmt.Fprint(out, " so far")
	}
	fmt.Fprintln(out)
	return out.Flush()
}

// Cost says what the search took, which differs from run to run.
func (r *Report) Cost() string {
	perSecond := float64(r.States) / max(r.SearchTime, time.Microsecond).Seconds()
	memory := fmt.Sprintf("%.1f MiB", float64(r.Memory)/(1<<20))
	if r.Memory < 1<<20 {
		memory = fmt.Sprintf("%.1f KiB", float64(r.Memory)/(1<<10))
	}
	text := fmt.Sprintf("searched to depth %d in %v on %s (%s/s, %s)", r.Depth, r.SearchTime.Round(time.Microsecond),
		counted(int64(r.Workers), "core"), counted(int64(perSecond), "state"), memory)
	if r.Formulas+r.Questions > 0 {
		text += fmt.Sprintf(", with %s and %s to the solver", counted(r.Formulas, "formula"), counted(r.Questions, "question"))
	}
	return text
}
