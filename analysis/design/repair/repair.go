// Package repair proposes and applies repairs for the difficulties of a design.
//
// Vocabulary:
//
//   - A place is the expression that a difficulty is about, with its syntax and what is in scope there.
//   - A rule offers proposals for a place, in tiers: simpler ones first. Their types are checked,
//     and their preconditions proved.
//   - A trial executes a definition with one proposal in its text. The proposal stands if the text
//     typechecks, its difficulty is gone, and no other has come.
//
// Each applied repair lowers the number of difficulties, so Fix ends.
package repair

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"pvsgo/analysis/design"
)

// Propose fills in the repairs of each difficulty in a report, which design.Run has made with these options.
func Propose(ctx context.Context, options design.Options, report *design.Report) {
	r := newRound(ctx, options, report)
	for i := range report.Difficulties {
		r.propose(&report.Difficulties[i])
	}
}

// An Applied is a repair that Fix has made. Its line is that of the text as it then was.
type Applied struct {
	Kind       design.Kind `json:"kind"`
	Definition string      `json:"definition"`
	Line       int         `json:"line"`
	Repair     string      `json:"repair"`
}

func (a Applied) String() string {
	return fmt.Sprintf("line %d, %s: %s", a.Line, a.Kind, a.Repair)
}

// An Outcome is a design after all the repairs that need no choice.
type Outcome struct {
	Report  *design.Report // of the repaired text, with the repairs that are left to choose from
	Applied []Applied

	original *document
	text     draft
}

// Diff returns the repairs as a unified diff, which is empty if there are none.
func (o *Outcome) Diff() string { return o.original.diff(o.text) }

// Write saves the repaired text in the place of the file.
func (o *Outcome) Write() error {
	if len(o.Applied) == 0 {
		return nil
	}
	return o.original.save(o.text)
}

// Fix applies repairs and executes again, until none applies. It changes no file.
// The report is what design.Run has made of the file with these options.
func Fix(ctx context.Context, options design.Options, report *design.Report) (*Outcome, error) {
	original, err := open(report.Source)
	if err != nil {
		return nil, err
	}
	o := &Outcome{Report: report, Applied: []Applied{}, original: original, text: original.text}
	// A repair may make way for another, so only a sweep that changes nothing is the last.
	for done := -1; done < len(o.Applied); {
		done = len(o.Applied)
		for passed := map[topic]int{}; o.step(newRound(ctx, options, o.Report), passed); {
		}
	}
	slices.SortStableFunc(o.Applied, func(a, b Applied) int { return cmp.Compare(a.Line, b.Line) })
	return o, ctx.Err()
}

// step makes the next repair of each definition, and reports whether there was any to try.
// It skips the difficulties that passed counts, and counts those that it cannot repair.
func (o *Outcome) step(r *round, passed map[topic]int) bool {
	var queue []*design.Difficulty
	for i := range r.report.Difficulties {
		queue = append(queue, &r.report.Difficulties[i])
	}
	slices.SortStableFunc(queue, func(a, b *design.Difficulty) int { return cmp.Compare(firstRule(a.Kind), firstRule(b.Kind)) })
	var batch []*proposal
	seen, busy := map[topic]int{}, map[string]bool{}
	for _, d := range queue {
		t := topicOf(d)
		if seen[t]++; seen[t] <= passed[t] || busy[d.Definition] {
			continue
		}
		if sole := r.propose(d); sole != nil {
			batch, busy[d.Definition] = append(batch, sole), true
		} else {
			passed[t]++
		}
	}
	// Definitions call each other, so the whole design has the last word. Halving finds a repair that it rejects.
	for ; len(batch) > 0 && !o.apply(r, batch); batch = batch[:len(batch)/2] {
		if d := batch[0].target; len(batch) == 1 {
			d.Repairs[0] += " (not applied, as it adds a difficulty elsewhere)"
			passed[topicOf(d)]++
		}
	}
	return len(busy) > 0
}

// apply makes the repairs of a batch, if together they stand in the whole design.
func (o *Outcome) apply(r *round, batch []*proposal) bool {
	var edits []edit
	var targets []*design.Difficulty
	for _, p := range batch {
		edits, targets = append(edits, p.edits...), append(targets, p.target)
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.from, b.from) })
	for i := 1; i < len(edits); i++ {
		if edits[i].from < edits[i-1].to { // as `a, b: T = e` has one text for two definitions
			return false
		}
	}
	after := r.execute(edits, "")
	if after == nil || !improves(r.report, after, targets) {
		return false
	}
	for _, p := range batch {
		o.Applied = append(o.Applied, Applied{p.target.Kind, p.target.Definition, p.target.Line, p.String()})
	}
	o.text, o.Report = o.text.edited(edits), after
	return true
}
