package translate

import (
	"cmp"
	"slices"

	"pvsgo/parser/source"
	"pvsgo/translate/ir"
	"pvsgo/translate/lower"
	"pvsgo/translate/passes"
	"pvsgo/translate/typed"
)

// defaultStep names the function that gets a machine when none is asked for.
const defaultStep = "step"

// Package is Functions for a Go package: the program also has the checks of
// arguments, and a machine for the function that step names. If step is "", that is
// the one function called step, provided that the names are none or include it.
func (s *Spec) Package(names []string, step string, o passes.Options) (*ir.Program, error) {
	o.Mode = passes.Both
	l := s.lowerer(o)
	uses, err := s.definitions(names)
	if err != nil {
		return nil, err
	}
	if err := l.Export(uses); err != nil {
		return nil, err
	}
	if step != "" || len(names) == 0 || slices.Contains(names, defaultStep) {
		use, err := s.stepFunction(l, cmp.Or(step, defaultStep))
		if err == nil {
			own, _ := s.definitions(nil) // a theory that defines nothing has no likely start
			l.Machine(use, slices.Concat(uses, own))
		} else if step != "" {
			return nil, err
		}
	}
	l.Bindable() // only a package has Bindings
	return s.finish(l, o, true)
}

// stepFunction returns the meaning of name that is a step function. The theory's own hide imported ones.
func (s *Spec) stepFunction(l *lower.Lowerer, name string) (typed.Use, error) {
	all, err := s.definitions([]string{name})
	if err != nil {
		return typed.Use{}, err
	}
	steps := slices.DeleteFunc(slices.Clone(all), func(u typed.Use) bool { return !l.IsStep(u) })
	imported := func(u typed.Use) bool { return u.Decl.Theory != s.Theory }
	if own := slices.DeleteFunc(slices.Clone(steps), imported); len(own) > 0 {
		steps = own
	}
	switch len(steps) {
	case 0:
		return typed.Use{}, source.Errorf(all[0].Decl.Pos, "%s is not a step function: it must be defined, and have a parameter of its result's type", name)
	case 1:
		return steps[0], nil
	}
	problem := source.Errorf(steps[0].Decl.Pos, "several step functions are called %s; define one with a name of its own that calls the one you mean", name)
	for _, other := range steps[1:] {
		problem.Notef(other.Decl.Pos, "another %s", name)
	}
	return typed.Use{}, problem
}
