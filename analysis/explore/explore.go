// Package explore searches the states of a protocol model, whose control is concrete and whose
// data may be symbolic. Package model finds and splits the model; package kernel searches it.
package explore

import (
	"context"
	"errors"
	"time"

	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/analysis/explore/model"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate"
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
}

// A Report is the outcome of Run.
type Report struct {
	plan.Report[value.Value]
	Attributes    []plan.Attribute // the split
	Protocols     []string
	Instances     int
	State, Action *types.Type
	HasMessages   bool
	CompileTime   time.Duration // all that came before the search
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
	return nil, errors.New("explore is not wired yet")
}
