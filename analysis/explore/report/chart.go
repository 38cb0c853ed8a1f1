package report

import (
	"slices"
	"strings"

	"pvsgo/analysis/explore"
	"pvsgo/analysis/svgtext"
	"pvsgo/analysis/trace"
	"pvsgo/runtime/value"
)

// A chart is what a message sequence chart shows. Its lanes are the agents that the messages name.
// If the trace has no messages they are the attributes, and each shows its own changes.
type chart struct {
	title     string
	constants []string
	lanes     []string
	rows      []row // the first is the initial state
	end       trace.Outcome
}

// A row is a step.
type row struct {
	action string
	arrows []arrow
	boxes  [][]string // for each lane, the lines of its box
	aside  []string   // changes that belong to no lane
}

type arrow struct {
	from, to int // lanes
	text     string
}

func (r *Report) chart(t explore.Trace, end trace.Outcome) *chart {
	c := &chart{title: r.Title, end: end, rows: []row{{action: "start"}}}
	for _, constant := range t.Constants {
		c.constants = append(c.constants, "with "+constant.Name+" = "+constant.Value)
	}
	states := []value.Value{t.Start}
	for _, step := range t.Steps {
		next := row{action: step.Action.String()}
		for _, m := range step.Messages {
			next.arrows = append(next.arrows, arrow{c.lane(m.From), c.lane(m.To), m.Text})
		}
		c.rows, states = append(c.rows, next), append(states, step.State)
	}
	hasAgents := len(c.lanes) > 0
	for _, a := range r.Attributes {
		if !hasAgents {
			c.lanes = append(c.lanes, a.Name)
		}
		for i, lines := range changes(a.Name, a.Path, states) {
			if hasAgents {
				c.rows[i].aside = append(c.rows[i].aside, lines...)
			} else {
				c.rows[i].boxes = append(c.rows[i].boxes, lines)
			}
		}
	}
	return c
}

// lane returns the lane of an agent, which it adds if need be.
func (c *chart) lane(agent string) int {
	if !slices.Contains(c.lanes, agent) {
		c.lanes = append(c.lanes, agent)
	}
	return slices.Index(c.lanes, agent)
}

// changes returns, for each state, the lines that a text trace has about one attribute.
func changes(name string, path []int, states []value.Value) (lines [][]string) {
	var text strings.Builder
	out := trace.New(trace.Text, &text, trace.Schema{Columns: []trace.Column{{Name: name}}})
	for i, part := range states {
		for _, field := range path {
			part = part.Field(field)
		}
		text.Reset()
		_ = out.Step(int64(i), "", nil, []value.Value{part}) // a Builder cannot fail
		_ = out.Flush()
		var own []string
		for line := range strings.Lines(text.String()) {
			if change, indented := strings.CutPrefix(line, "  "); indented {
				own = append(own, svgtext.Wrap(change, wrapColumns)...)
			}
		}
		lines = append(lines, own)
	}
	return lines
}

// wrapColumns keeps one long value from making the whole chart wide.
const wrapColumns = 44
