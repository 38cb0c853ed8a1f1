// Package explore searches the states of a protocol model, whose control is concrete and whose
// data may be symbolic. Package model finds and splits the model; package kernel searches it.
package explore

import (
	"context"
	"errors"
	"slices"
	"strings"

	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/analysis/explore/model"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate"
	"pvsgo/translate/lower"
)

// An Engine runs the spec.
type Engine string

// The engines.
const (
	Auto        Engine = ""         // the interpreter while the search is small, and then Compiled
	Compiled    Engine = "compiled" // a built program
	Interpreted Engine = "interp"   // this process, on one core
)

// Options say what to search, and how.
type Options struct {
	Spec *translate.Spec
	model.Request
	plan.Settings

	Engine Engine
	Plain  bool // a built program runs only the compiled pre and post, with no code on packed states

	Warn func(message string) // unless nil, hears before the search of what will make it slow
}

// A Report is the outcome of Run.
type Report struct {
	plan.Report[value.Value]
	Attributes    []plan.Attribute // the split
	State, Action *types.Type
	ActionName    string // of the parameter of post
}

// The parts of a Report.
type (
	Finding = plan.Finding[value.Value]
	Test    = plan.Test[value.Value]
	Trace   = plan.Trace[value.Value]
	Step    = plan.Step[value.Value]
)

// Run searches a model, and shows its progress on a terminal. If ctx ends during the search,
// the report has what was known by then. A refused split is a source.ErrorList.
func Run(ctx context.Context, o Options) (*Report, error) {
	m, err := model.Build(o.Spec, o.Request, o.Backward)
	if err != nil {
		return nil, err
	}
	found, err := (&session{o, m}).search(ctx)
	if err != nil {
		return nil, err
	} else if found.Error != "" {
		return nil, errors.New(found.Error)
	}
	r := &Report{Attributes: m.Plan.Attributes, State: m.State, Action: m.Action, ActionName: m.ActionName}
	if r.Summary = found.Summary; r.Finished && lower.Chooses(m.Lowered.Entries...) {
		r.Reason = "only with " + lower.FirstChoice
	}
	var open []string
	for _, f := range found.Findings {
		r.Findings = append(r.Findings, Finding{Kind: f.Kind, Property: f.Property, Detail: f.Detail, Trace: r.values(f.Trace)})
		open = append(open, f.Trace.OpenAxioms...)
	}
	if slices.Sort(open); len(open) > 0 {
		proviso := "only if the values shown meet " + strings.Join(slices.Compact(open), ", ") + ", which could not be decided"
		r.Reason = strings.TrimPrefix(r.Reason+"; "+proviso, "; ")
	}
	for _, t := range found.Tests {
		r.Tests = append(r.Tests, Test{Protocol: t.Protocol, Trace: r.values(t.Trace)})
	}
	return r, nil
}

// values makes an unknown of each part that has no literal, so that it prints as its text.
func (r *Report) values(t plan.Trace[plan.Pattern]) Trace {
	out := Trace{Constants: t.Constants, Start: t.Start.Value(r.State, value.Symbol)}
	for _, s := range t.Steps {
		out.Steps = append(out.Steps, Step{Protocol: s.Protocol, Messages: s.Messages,
			Action: s.Action.Value(r.Action, value.Symbol), State: s.State.Value(r.State, value.Symbol)})
	}
	return out
}
