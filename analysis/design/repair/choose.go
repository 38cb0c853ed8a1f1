package repair

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"pvsgo/analysis/design"
	"pvsgo/analysis/design/prove"
	"pvsgo/parser"
	"pvsgo/parser/ast"
)

// mostChoices is how many unequal repairs are listed for one difficulty.
const mostChoices = 6

// cutShort ends the message of a difficulty whose search ran out of effort.
const cutShort = " (the search for repairs was cut short)"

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
	d.Repairs, d.Message = []string{}, strings.TrimSuffix(d.Message, cutShort)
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
			if choices := at.choose(tier); len(choices) > 0 || at.cut {
				return at.list(choices)
			}
		}
	}
	return at.list(nil)
}

// list puts choices in the difficulty, and returns the one to apply, or nil.
func (at *place) list(choices []*proposal) *proposal {
	var held string // why none is applied
	switch {
	case len(choices) == 0 && len(at.unmasking) > 0:
		choices, held = at.unmasking, "another difficulty then comes to light"
	case len(choices) > 0:
		held = at.caution(choices[0])
	}
	if at.cut {
		at.Message += cutShort
		held = cmp.Or(held, "others may fit alike")
	}
	for _, p := range choices {
		if held != "" {
			at.Repairs = append(at.Repairs, p.String()+" (not applied, as "+held+")")
		} else {
			at.Repairs = append(at.Repairs, p.String())
		}
	}
	if len(choices) != 1 || held != "" {
		return nil
	}
	choices[0].target = at.Difficulty
	return choices[0]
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
		if !at.spend(trialCost) {
			break
		}
		switch after := at.execute(p.edits, at.Definition); {
		case after == nil:
		case improves(at.report, after, []*design.Difficulty{at.Difficulty}):
			choices = append(choices, p)
		case at.Kind == design.IllTyped && len(p.value.inputs) == 0 && len(at.unmasking) < mostChoices:
			at.unmasking = append(at.unmasking, p)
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

// execute runs the design with edits in its text, all of it or only the definitions of one name.
// It returns nil if the text does not load.
func (r *round) execute(edits []edit, only string) *design.Report {
	options := r.options
	options.Text, options.Only = []byte(draft(r.report.Source.Text).edited(edits)), only
	after, err := design.Run(r.ctx, options)
	if err != nil {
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
		mustSettle[d.Definition] = !prove.IsHole(d.Expr)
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
