package design

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"pvsgo/analysis/design/prove"
	"pvsgo/parser/source"
	"pvsgo/translate"
	"pvsgo/translate/load"
	"pvsgo/translate/typed"
)

// A Goal limits the work of a run. The zero Goal asks for all but Test.
type Goal string

// The goals.
const (
	Consistency Goal = "consistency"
	Test        Goal = "test"
	Verify      Goal = "verify"
	Efficiency  Goal = "complexity"
)

// sought lists what each goal looks for by symbolic execution, besides open ports and ill-typed links.
var sought = map[Goal][]Kind{
	"":          {Precondition, Postcondition, Termination, Unreachable, Redundant, Complexity},
	Consistency: {Precondition, Unreachable},
	Verify:      {Precondition, Postcondition, Termination},
	Efficiency:  {Redundant, Complexity},
}

// DefaultTimeout is the time that a run may spend on its questions.
const DefaultTimeout = 30 * time.Second

// Options say what to run.
type Options struct {
	Spec     string // FILE[@THEORY]
	Text     []byte // unless nil, stands for what FILE holds
	Settings []translate.Setting
	Goal     Goal
	Only     string        // unless "", the name of the definitions to execute
	Inputs   []string      // expressions, for Test
	Expect   []string      // [NAME=]ORDER
	Timeout  time.Duration // of the whole run; 0 for the default
}

// An execution is one run in progress.
type execution struct {
	*Report
	goal        Goal
	only        string
	ctx         context.Context // done when the run is out of time
	prover      *prove.Prover   // that of the Report has no deadline, as it outlives the run
	definitions []*definition
}

// Run executes the definitions of a theory.
func Run(ctx context.Context, o Options) (*Report, error) {
	loader := load.Default()
	loader.Recover()
	if path, _ := load.SplitSpec(o.Spec); o.Text != nil {
		loader.Overlay(path, o.Text)
	}
	spec, err := translate.OpenWith(loader, o.Spec, o.Settings...)
	if err != nil {
		return nil, err
	}
	limited, cancel := context.WithTimeout(ctx, cmp.Or(o.Timeout, DefaultTimeout))
	defer cancel()
	x := &execution{goal: o.Goal, only: o.Only, ctx: limited, prover: prove.New(limited, spec), Report: &Report{
		Theory: spec.Theory.Name, Difficulties: []Difficulty{}, Undecided: []Difficulty{},
		Spec: spec, Prover: prove.New(ctx, spec), Source: spec.Theory.Pos.File,
	}}
	if err := x.execute(o); err != nil {
		return nil, err
	}
	for _, list := range [][]Difficulty{x.Difficulties, x.Undecided} {
		slices.SortStableFunc(list, func(a, b Difficulty) int {
			return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
		})
	}
	x.Advice = x.prover.Advice
	return x.Report, ctx.Err()
}

func (x *execution) execute(o Options) error {
	for _, d := range x.Spec.Theory.Decls() {
		if d.IsType() || d.Kind == typed.Formula || d.Kind == typed.Judgement || d.Generated || d.Body() == nil {
			continue
		}
		def, err := newDefinition(x.Spec.Loader, d)
		if err != nil {
			return err
		}
		x.definitions = append(x.definitions, def)
	}
	expected, err := x.expectations(o.Expect)
	if err != nil {
		return err
	}
	x.definitions = slices.DeleteFunc(x.definitions, func(def *definition) bool { return !x.covers(def.Decl) })
	x.Definitions = len(x.definitions)
	x.postOpenPorts()
	if x.goal == Test {
		return x.test(o.Inputs)
	}
	if x.seeks(Complexity) || len(expected) > 0 {
		x.postComplexity(expected)
	}
	if err := x.postObligations(); err != nil {
		return err
	}
	for _, def := range x.definitions {
		x.postWaste(def)
	}
	return nil
}

func (x *execution) covers(d *typed.Decl) bool { return x.only == "" || d != nil && d.Name == x.only }

func (x *execution) seeks(kind Kind) bool { return slices.Contains(sought[x.goal], kind) }

func newDifficulty(kind Kind, d *typed.Decl, pos source.Pos, site Site, format string, args ...any) Difficulty {
	found := Difficulty{
		Kind: kind, Decl: d, Site: site, Message: fmt.Sprintf(format, args...), Repairs: []string{},
		Pos: pos, File: pos.Filename(), Line: pos.Line(), Column: pos.Column(),
	}
	if d != nil {
		found.Definition = d.Name
	}
	return found
}

func (x *execution) post(d Difficulty) { x.Difficulties = append(x.Difficulties, d) }

func (x *execution) leave(d Difficulty) { x.Undecided = append(x.Undecided, d) }

// postOpenPorts posts the holes, and the placeholders of ill-typed links.
func (x *execution) postOpenPorts() {
	loader := x.Spec.Loader
	posted := map[*load.Mislink]bool{}
	for _, def := range x.definitions {
		for _, site := range def.sites {
			if link := loader.MislinkAt(site.Expr); link != nil {
				posted[link] = true
				x.post(newDifficulty(IllTyped, def.Decl, link.Syntax.Pos(), site, "%s", link.Fault.Message))
			} else if prove.IsHole(site.Expr) {
				x.post(newDifficulty(OpenPort, def.Decl, site.Expr.Pos(), site, "nothing is linked to %s, of type %s", def.place(site.Expr), site.Expr.Type()))
			}
		}
	}
	for _, link := range loader.Mislinks() {
		if !posted[link] && x.covers(link.Decl) { // it is in an imported theory
			x.post(newDifficulty(IllTyped, link.Decl, link.Syntax.Pos(), Site{}, "%s", link.Fault.Message))
		}
	}
}
