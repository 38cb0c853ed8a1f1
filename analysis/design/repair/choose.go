package repair

import (
	"context"
	"slices"

	"pvsgo/analysis/design"
	"pvsgo/parser"
	"pvsgo/parser/ast"
)

// mostChoices is how many unequal repairs are listed for one difficulty.
const mostChoices = 6

// A proposal is one change to the text.
type proposal struct {
	target  *design.Difficulty
	summary string
	edits   []edit
	value   *value // what it links, or nil for a removal

	reordered []*value // the unequal values that differ from it only in the order of arguments
}

func (p *proposal) String() string {
	if len(p.reordered) > 0 {
		return p.summary + " (its arguments fit in another order too, so they are in the order of declaration)"
	}
	return p.summary
}

// A round finds the repairs for one report.
type round struct {
	ctx     context.Context
	options design.Options
	report  *design.Report
	syntax  *ast.File // parsed on first use
}

func newRound(ctx context.Context, options design.Options, report *design.Report) *round {
	return &round{ctx: ctx, options: options, report: report}
}

func (r *round) file() *ast.File {
	if r.syntax == nil {
		r.syntax, _ = parser.ParseFile(r.report.Source.Name, []byte(r.report.Source.Text)) // it has parsed before
	}
	return r.syntax
}

// propose lists the simplest repairs in d, and returns the repair if there is no choice to make.
func (r *round) propose(d *design.Difficulty) *proposal {
	d.Repairs = []string{}
	if firstRule(d.Kind) == len(rules) {
		return nil
	}
	at := r.placeOf(d)
	if at == nil {
		return nil
	}
	for _, rule := range rules {
		if !slices.Contains(rule.kinds, d.Kind) {
			continue
		}
		for tier := range rule.offer(at) {
			choices := at.choose(tier)
			for _, p := range choices {
				d.Repairs = append(d.Repairs, p.String())
			}
			switch {
			case len(choices) == 1 && at.cut:
				d.Repairs[0] += " (the search was cut short, and others may fit alike)"
				return nil
			case len(choices) == 1:
				choices[0].target = d
				return choices[0]
			case len(choices) > 1 || at.cut:
				return nil
			}
		}
	}
	return nil
}

// choose returns the proposals of a tier that stand. Of those that are equal, or differ only in order, it takes the first.
func (at *place) choose(tier []*proposal) (choices []*proposal) {
	for _, p := range tier {
		if len(choices) == mostChoices {
			break
		}
		if p.value != nil && (!at.fits(p.value) || slices.ContainsFunc(choices, func(c *proposal) bool { return at.absorbs(c, p.value) })) {
			continue
		}
		if at.spend(trialCost) && at.try(p.edits, at.Definition, at.Difficulty) != nil {
			choices = append(choices, p)
		}
	}
	return choices
}

// absorbs reports whether v is no other choice than the one that c has made.
func (at *place) absorbs(c *proposal, v *value) bool {
	equal := func(other *value) bool { return at.equal(other, v) }
	if equal(c.value) {
		return true
	}
	if c.value.shape() == v.shape() {
		c.reordered = append(c.reordered, v)
		return true
	}
	return slices.ContainsFunc(c.reordered, equal)
}

// try executes the design with edits in its text, all of it or only the definitions of one name.
// It returns the report if the edits stand, which are to remove the targets, and else nil.
func (r *round) try(edits []edit, only string, targets ...*design.Difficulty) *design.Report {
	options := r.options
	options.Text, options.Only = []byte(draft(r.report.Source.Text).edited(edits)), only
	after, err := design.Run(r.ctx, options)
	if err != nil || !improves(r.report, after, targets) {
		return nil
	}
	return after
}

// A topic is what difficulties are counted by, since an edit moves their places.
type topic struct {
	definition string
	kind       design.Kind
}

func topicOf(d *design.Difficulty) topic { return topic{d.Definition, d.Kind} }

// improves reports whether the targets are gone, and no difficulty has come.
func improves(before, after *design.Report, targets []*design.Difficulty) bool {
	found, doubted := growth(before.Difficulties, after.Difficulties), growth(before.Undecided, after.Undecided)
	mustSettle := map[string]bool{}
	for _, d := range targets {
		if t := topicOf(d); found[t] >= 0 || found[t]+doubted[t] >= 0 {
			return false
		}
		// What lies beyond an open port can be asked only once that is linked, so new doubts are then no step back.
		mustSettle[d.Definition] = !design.IsHole(d.Expr)
	}
	for _, more := range found {
		if more > 0 {
			return false
		}
	}
	for t, more := range doubted {
		if more+found[t] > 0 && mustSettle[t.definition] {
			return false
		}
	}
	return true
}

func growth(before, after []design.Difficulty) map[topic]int {
	more := map[topic]int{}
	for i := range before {
		more[topicOf(&before[i])]--
	}
	for i := range after {
		more[topicOf(&after[i])]++
	}
	return more
}
