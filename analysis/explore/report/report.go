// Package report presents what a search found: as text, as JSON, and as traces in files.
package report

import (
	"fmt"
	"slices"
	"strconv"

	"pvsgo/analysis/explore"
	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/parser/source"
)

// A Report is the outcome of a search, with what is needed to present it.
type Report struct {
	*explore.Report
	Title   string // the theory's name
	Written []TestFile
}

// verdict is one of the five that scripts expect. A fault violates what the spec's types promise.
func (r *Report) verdict() plan.Verdict {
	if r.Verdict == plan.Fault {
		return plan.Violated
	}
	return r.Verdict
}

func isDeadlock(f explore.Finding) bool { return f.Kind == plan.Deadlock }

// deadlocks counts at least the one that a trace leads to. A backward search starts from them, and counts none.
func (r *Report) deadlocks() int64 {
	if slices.ContainsFunc(r.Findings, isDeadlock) {
		return max(r.Deadlocks, 1)
	}
	return r.Deadlocks
}

// split names the attributes of each kind.
func (r *Report) split() (concrete, symbolic []string) {
	for _, a := range r.Attributes {
		if a.Concrete {
			concrete = append(concrete, a.Name)
		} else {
			symbolic = append(symbolic, a.Name)
		}
	}
	return concrete, symbolic
}

// headline says in a sentence what was found.
func headline(f explore.Finding) string {
	when := "in " + counted(int64(len(f.Steps)), "step")
	if len(f.Steps) == 0 {
		when = "at the start"
	}
	switch f.Kind {
	case plan.Violated:
		return fmt.Sprintf("invariant %s is violated %s", f.Property, when)
	case plan.Reached:
		return fmt.Sprintf("goal %s is reached %s", f.Property, when)
	case plan.Fault:
		return "a fault is reached " + when
	}
	return "a deadlock is reached " + when
}

// counted returns such as "1 step" and "1,200 steps".
func counted(n int64, noun string) string {
	digits := strconv.FormatInt(n, 10)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return source.Plural(digits, noun)
}
