package design

import (
	"errors"
	"slices"
	"strings"

	"pvsgo/analysis/design/prove"
	"pvsgo/analysis/test"
	"pvsgo/runtime/decide"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/sym"
	"pvsgo/translate/interp"
	"pvsgo/translate/passes"
	"pvsgo/translate/typed"
)

// The budgets of Test.
const (
	givenSteps, madeUpSteps = 50_000_000, 500_000
	trialPaths              = 10_000
	madeUpRuns              = 3 // of each definition
)

// test runs the inputs, or made-up calls of each definition, with every contract checked.
func (x *execution) test(inputs []string) error {
	for _, input := range inputs {
		if err := x.try(TestRun{Input: input}, givenSteps); err != nil {
			return err
		}
	}
	for _, def := range x.definitions {
		if len(inputs) == 0 {
			for _, call := range x.makeUp(def) {
				_ = x.try(TestRun{Input: call, MadeUp: true}, madeUpSteps) // a value of an uninterpreted type has no text to read back
			}
		}
	}
	return nil
}

// makeUp returns short calls of a definition whose arguments meet its preconditions.
func (x *execution) makeUp(def *definition) (calls []string) {
	lists := parameters(def.Decl)
	if len(lists) == 0 {
		return nil
	}
	context := []typed.Premise{{Vars: slices.Concat(lists...)}}
	for _, example := range x.prover.Examples(context, x.prover.Logic("FALSE"), 8*madeUpRuns) {
		if slices.ContainsFunc(example, func(b prove.Binding) bool { return b.Constant }) {
			continue // the arguments fit only with that value of the constant
		}
		call := def.Name
		for _, list := range lists {
			var values []string
			for range list {
				values, example = append(values, example[0].Value), example[1:]
			}
			call += "(" + strings.Join(values, ", ") + ")"
		}
		if !slices.Contains(calls, call) {
			calls = append(calls, call)
		}
	}
	slices.SortStableFunc(calls, func(a, b string) int { return len(a) - len(b) })
	return calls[:min(len(calls), madeUpRuns)]
}

// try runs one input as far as the design goes. Its error is about the text of the input.
func (x *execution) try(run TestRun, steps int) error {
	p, err := x.Spec.Expressions([]string{run.Input}, nil, passes.Options{Mode: passes.Symbolic, Check: true})
	if err != nil {
		return err
	}
	leave := func(why string) {
		x.leave(newDifficulty(Termination, nil, x.Spec.Theory.Pos, Site{}, "what %s comes to: %s", run.Input, why))
	}
	if test.Acts(p) {
		if !run.MadeUp {
			leave("running it would have effects")
		}
		return nil
	}
	strategy := decide.Default()
	defer decide.Close(strategy)
	decide.Watch(x.ctx, strategy)
	c := sym.New(sym.Options{Strategy: strategy, MaxPaths: trialPaths})
	err = func() (err error) {
		defer fault.RecoverLimit(&err)
		result, err := interp.New(p, c).Call(p.Entries[0], steps)
		if err == nil {
			run.Result, err = c.Show(result)
		}
		return err
	}()
	if fault.IsTooLarge(err) {
		leave("the run met a limit: " + err.Error())
		return nil
	} else if failure, faulted := errors.AsType[*fault.Error](err); faulted {
		failure = p.Source().Locate(failure)
		run.Fault = failure.Message
		x.postFault(run, failure)
	} else if err != nil {
		leave("the run was too long")
		return nil
	}
	x.Runs = append(x.Runs, run)
	return nil
}

// postFault posts the contract that a run broke, once for each place.
func (x *execution) postFault(run TestRun, failure *fault.Error) {
	d := newDifficulty(Precondition, nil, x.Spec.Theory.Pos, Site{}, "%s: %s", failure.Site, failure.Message)
	for _, def := range x.definitions {
		for _, site := range def.sites {
			if pos := site.Expr.Pos(); d.Decl == nil && pos.String() == failure.Site {
				d = newDifficulty(Precondition, def.Decl, pos, Site{}, "%s", failure.Message)
				if def.results[site.Expr] && strings.Contains(failure.Message, "is not of type") {
					d.Kind = Postcondition
				}
			}
		}
		if d.Decl == nil && def.Pos.String() == failure.Site {
			d = newDifficulty(Precondition, def.Decl, def.Pos, Site{}, "%s", failure.Message)
		}
	}
	if strings.HasPrefix(failure.Message, "the MEASURE of") {
		d.Kind = Termination
	}
	d.Example = []prove.Binding{{Name: "input", Value: run.Input}}
	if !slices.ContainsFunc(x.Difficulties, func(old Difficulty) bool { return old.Pos == d.Pos && old.Kind == d.Kind && d.Decl != nil }) {
		x.post(d)
	}
}
