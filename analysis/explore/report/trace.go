package report

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"pvsgo/analysis/explore"
	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/analysis/trace"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A Format is one of package trace's, or SVG.
type Format string

// SVG is a message sequence chart.
const SVG Format = "svg"

// ChooseFormat returns the format of this name, or with no name the one that the file's name asks for.
func ChooseFormat(name, file string) (Format, error) {
	if strings.EqualFold(name, string(SVG)) || name == "" && strings.EqualFold(filepath.Ext(file), ".svg") {
		return SVG, nil
	}
	format, err := trace.ParseFormat(name)
	last := "svg"
	if name == "" {
		format, err = trace.FormatOf(file)
		last = ".svg"
	}
	if err != nil {
		return "", fmt.Errorf("%w, %s", err, last) // the error ends in a list of the others
	}
	return Format(format), nil
}

// WriteFinding writes the trace of the finding that gives the verdict. There must be one.
func (r *Report) WriteFinding(w io.Writer, format Format) error {
	return r.writeTrace(w, format, r.Findings[0].Trace, outcome(r.Findings[0]))
}

func outcome(f explore.Finding) trace.Outcome {
	return trace.Outcome{Failed: f.Kind != plan.Reached, Message: headline(f)}
}

func (r *Report) writeTrace(w io.Writer, format Format, t explore.Trace, end trace.Outcome) error {
	if format == SVG {
		return r.chart(t, end).write(w)
	}
	// Text names a step by its whole action. The others hold the action as a value, which pvsgo sim can read as an input.
	isText := format == Format(trace.Text)
	schema := trace.Schema{Title: r.Title, Columns: r.columns(), Actions: true}
	if isText {
		for _, c := range t.Constants {
			if _, err := fmt.Fprintf(w, "with %s = %s\n", c.Name, c.Value); err != nil {
				return err
			}
		}
	} else {
		schema.Inputs = []trace.Column{{Name: r.ActionName, Type: r.Action}}
		schema.Actions = r.ActionName != "action" // the input needs that name more than the label does
	}
	out := trace.New(trace.Format(format), w, schema)
	err := out.Step(0, "", nil, r.values(t.Start))
	for i := 0; i < len(t.Steps) && err == nil; i++ {
		if step := t.Steps[i]; isText {
			err = out.Step(int64(i+1), step.Action.String(), nil, r.values(step.State))
		} else {
			err = out.Step(int64(i+1), step.Protocol, []value.Value{step.Action}, r.values(step.State))
		}
	}
	return cmp.Or(err, out.Close(end))
}

func (r *Report) stateHasFields() bool {
	return r.State.Kind == types.Record && r.State.Notation == types.Plain
}

// columns are the fields of the state, or else the state.
func (r *Report) columns() (columns []trace.Column) {
	if !r.stateHasFields() {
		return []trace.Column{{Name: "state", Type: r.State}}
	}
	for _, f := range r.State.Fields {
		columns = append(columns, trace.Column{Name: f.Name, Type: f.Type})
	}
	return columns
}

func (r *Report) values(state value.Value) []value.Value {
	if !r.stateHasFields() {
		return []value.Value{state}
	}
	values := make([]value.Value, len(r.State.Fields))
	for i := range values {
		values[i] = state.Field(i)
	}
	return values
}
