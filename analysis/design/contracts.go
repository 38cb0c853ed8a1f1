package design

import (
	"fmt"
	"slices"

	"pvsgo/analysis/design/prove"
	"pvsgo/translate/typed"
)

// postObligations asks each type obligation of the theory's definitions, types and imports.
func (x *execution) postObligations() error {
	obligations, err := x.Spec.Loader.Obligations(x.Spec.Theory)
	if err != nil {
		return err
	}
	for _, o := range x.withLoopSizesApart(obligations) {
		def := x.definitionOf(o.Decl)
		kind, demand := def.describe(o)
		if !x.seeks(kind) || !x.covers(o.Decl) || !x.isDesigned(o) {
			continue
		}
		site := Site{o.Subject, o.Context, o.Expected}
		answer := x.prover.Ask(o.Context, o.Goal)
		if o.Kind == typed.HandedTCC && answer.Verdict != prove.Holds {
			x.leave(newDifficulty(kind, o.Decl, o.Pos, site, "whether %s: %s", demand.met, demand.broken))
			continue
		}
		switch answer.Verdict {
		case prove.Holds:
			x.Proved++
		case prove.Fails:
			d := newDifficulty(kind, o.Decl, o.Pos, site, "%s", demand.broken)
			if d.Example = withHiddenMarked(answer.Example, o.Context); slices.ContainsFunc(o.Context, func(p typed.Premise) bool { return p.Cond != nil && restsOnHole(o.Context, p.Cond) }) {
				d.Message += ", unless what is linked to the open port rules that out"
				x.leave(d)
			} else {
				x.post(d)
			}
		default:
			if o.Kind != typed.ExistenceTCC { // an unrefined component is taken at its word
				x.leave(newDifficulty(kind, o.Decl, o.Pos, site, "whether %s: %s", demand.met, answer.Why))
			}
		}
	}
	return nil
}

// definitionOf returns the definition of d, or an empty one if d has none.
func (x *execution) definitionOf(d *typed.Decl) *definition {
	if i := slices.IndexFunc(x.definitions, func(def *definition) bool { return def.Decl == d }); i >= 0 {
		return x.definitions[i]
	}
	return &definition{Decl: d}
}

// withHiddenMarked says "outer x" for each x of an example that an inner x hides.
func withHiddenMarked(example []prove.Binding, context []typed.Premise) []prove.Binding {
	hidden := map[string][]bool{} // of the inputs with each name, outermost first
	for _, p := range context {
		for _, v := range p.Vars {
			hidden[v.Name] = slices.Repeat([]bool{true}, len(hidden[v.Name]))
			if p.Value == nil {
				hidden[v.Name] = append(hidden[v.Name], false)
			}
		}
	}
	marked := slices.Clone(example)
	for i, b := range example {
		if inputs := hidden[b.Name]; !b.Constant && len(inputs) > 0 {
			if inputs[0] || slices.ContainsFunc(example[i+1:], func(later prove.Binding) bool { return later.Name == b.Name }) {
				marked[i].Name = "outer " + b.Name
			}
			hidden[b.Name] = inputs[1:]
		}
	}
	return marked
}

// isDesigned leaves out the obligations of formulas, which pvsgo test has, and those that wait on an open port.
func (x *execution) isDesigned(o typed.Obligation) bool {
	if o.Decl != nil && (o.Decl.Kind == typed.Formula || o.Decl.Kind == typed.Judgement) || restsOnHole(o.Context, o.Goal) {
		return false
	}
	return o.Kind != typed.ExistenceTCC || o.Decl != nil && o.Pos == o.Decl.Pos
}

// A demand is an obligation in words: as it is met, and as it is broken.
type demand struct{ met, broken string }

// describe tells the kinds of obligation apart by where they arise.
func (def *definition) describe(o typed.Obligation) (Kind, demand) {
	say := func(met, broken string, args ...any) demand {
		return demand{fmt.Sprintf(met, args...), fmt.Sprintf(broken, args...)}
	}
	goal := brief(o.Goal)
	switch o.Kind {
	case typed.TerminationTCC:
		if def.isLoopBody(o.Subject) && lowersSize(o.Goal) {
			return Termination, say("the body of the loop lowers its size, as in %s", "the body of the loop does not lower its size: %s fails", goal)
		}
		return Termination, say("%s lowers the measure, as in %s", "%s does not lower the measure: %s fails", brief(o.Subject), goal)
	case typed.HandedTCC:
		return Termination, say("each call of %s lowers the measure", "%s is handed on as a function, so its calls are not known", def.Name)
	case typed.OrderTCC:
		return Termination, say("the order %s is well founded", "the order %s is not well founded", brief(o.Subject))
	case typed.CoverageTCC:
		return Precondition, say("some guard always holds", "no guard holds")
	case typed.DisjointTCC:
		return Precondition, say("the guards exclude each other", "two guards hold at once")
	case typed.CasesTCC:
		return Precondition, say("CASES has a branch for each value", "CASES has no branch for a value")
	case typed.ExistenceTCC:
		return Postcondition, say("anything meets the type of %s", "nothing meets the type of %s", def.Name)
	case typed.AssumptionTCC:
		return Precondition, say("the assumption %s holds", "the assumption %s fails", goal)
	}
	if o.Subject == nil {
		return Precondition, say("the function has the domain that is asked for: %s", "the function does not have the domain that is asked for: %s fails", goal)
	}
	kind, subject := Precondition, brief(o.Subject)
	_, linked := def.ports[o.Subject]
	switch {
	case def.results[o.Subject]:
		kind = Postcondition
	case !linked && def.Decl != nil && def.Kind == typed.Recursive && !slices.ContainsFunc(def.sites, func(s Site) bool { return s.Expr == o.Subject }) &&
		o.Expected.Written() != nil && o.Expected.Written().Decl.Name == "nat":
		return Termination, say("the measure %s is a natural number", "the measure %s is not always a natural number", subject)
	}
	return kind, say("%[2]s, as %[1]s, meets %[3]s", "%s gets %s, for which %s fails", def.place(o.Subject), subject, goal)
}
