// Package translate takes a PVS specification to IR that is ready to run. Its
// subpackages do the work: load and check, then lower, then passes.
package translate

import (
	"fmt"
	"slices"
	"strings"

	"pvsgo/parser/source"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/load"
	"pvsgo/translate/lower"
	"pvsgo/translate/passes"
	"pvsgo/translate/typed"
)

// A Spec is a checked theory, at whose end expressions are read.
type Spec struct {
	Loader *load.Loader
	Theory *typed.Theory

	unset  []*typed.Decl // the constant parameters that have no value
	lemmas []typed.Use
	opaque map[*typed.Decl]bool
}

// Open checks the theory that FILE[@THEORY] names, with the settings in place.
func Open(spec string, settings ...Setting) (*Spec, error) {
	return OpenWith(load.Default(), spec, settings...)
}

// OpenWith is Open with a loader that the caller has prepared.
func OpenWith(loader *load.Loader, spec string, settings ...Setting) (*Spec, error) {
	values := map[string]string{}
	for _, setting := range settings {
		if _, twice := values[setting.Name]; twice {
			return nil, fmt.Errorf("--with gives %s more than one value", setting.Name)
		}
		values[setting.Name] = setting.Value
	}
	theory, parameters, err := loader.Instance(spec, values)
	if err != nil {
		return nil, err
	}
	s := &Spec{Loader: loader, Theory: theory}
	if err := s.settle(settings, parameters); err != nil {
		return nil, err
	}
	return s, nil
}

// Expressions returns a program with one entry for each expression. The
// assumptions are formulas, which matter only to a symbolic run.
func (s *Spec) Expressions(texts, assumptions []string, o passes.Options) (*ir.Program, error) {
	l := s.lowerer(o)
	var problems source.ErrorList
	open := false
	for _, text := range texts {
		e, err := s.Loader.Expr(s.Theory, text, nil)
		if err != nil {
			problems.Add(err)
			continue
		}
		entry := l.Expr("expression", e)
		open = open || o.Mode == passes.Symbolic && passes.Open(entry)
	}
	for _, text := range assumptions {
		formula, err := s.Loader.Formula(s.Theory, text)
		if err != nil {
			problems.Add(err)
			continue
		}
		l.Assume(text, formula)
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return s.finish(l, o, open)
}

// Functions returns a program with an entry for each definition that the names
// denote, or for every definition of the theory if there are no names.
func (s *Spec) Functions(names []string, o passes.Options) (*ir.Program, error) {
	l := s.lowerer(o)
	uses, err := s.definitions(names)
	if err != nil {
		return nil, err
	}
	for _, use := range uses {
		if _, err := l.Decl(use); err != nil {
			return nil, err
		}
	}
	var problems source.ErrorList
	for _, d := range l.Needed() {
		problems.Add(source.Errorf(d.Pos, "%s", lower.Unset(d.Name)))
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return s.finish(l, o, o.Mode != passes.Ground)
}

func (s *Spec) lowerer(o passes.Options) *lower.Lowerer {
	l := lower.New(s.Loader, s.Theory)
	if o.Check {
		l.Check()
	}
	if o.Mode == passes.Ground {
		l.Needs(s.unset)
	}
	l.Opaque(s.opaque)
	return l
}

// Axioms returns what the theory takes as true: the axioms that it sees, and its own assumptions.
func (s *Spec) Axioms() []typed.Use {
	axioms := s.Loader.Axioms(s.Theory)
	for _, d := range s.Theory.Decls() {
		if d.Keyword == "ASSUMPTION" {
			axioms = append(axioms, typed.Use{Decl: d, Actuals: typed.Identity(d.Params), Generic: d.OwnParams > 0})
		}
	}
	return axioms
}

func (s *Spec) finish(l *lower.Lowerer, o passes.Options, symbolic bool) (*ir.Program, error) {
	if symbolic {
		l.Axioms(append(s.Axioms(), s.lemmas...))
	}
	p := l.Program()
	return p, passes.Run(p, o)
}

// Defined returns the names of the functions and constants that the theory itself defines.
func (s *Spec) Defined() (names []string) {
	for _, d := range s.Theory.Decls() {
		if runnable(d) && d.Body() != nil && !d.Generated && d.OwnParams == 0 && !slices.Contains(names, d.Name) {
			names = append(names, d.Name)
		}
	}
	return names
}

func (s *Spec) definitions(names []string) ([]typed.Use, error) {
	all := len(names) == 0
	if all {
		if names = s.Defined(); len(names) == 0 {
			return nil, source.Errorf(s.Theory.Pos, "theory %s defines nothing itself; name the functions that you want", s.Theory.Name)
		}
	}
	var uses []typed.Use
	for _, name := range names {
		found := slices.DeleteFunc(s.Loader.Lookup(s.Theory, name), func(u typed.Use) bool {
			return !runnable(u.Decl) || all && (u.Decl.Theory != s.Theory || u.Generic)
		})
		// The spec's own meanings of a name hide the prelude's.
		if slices.ContainsFunc(found, func(u typed.Use) bool { return !u.Decl.Theory.Builtin }) {
			found = slices.DeleteFunc(found, func(u typed.Use) bool { return u.Decl.Theory.Builtin })
		}
		if len(found) == 0 && !all {
			if _, err := s.Loader.Expr(s.Theory, name, nil); err != nil {
				return nil, err
			}
			return nil, fmt.Errorf("%s is not the name of a function or a constant of theory %s", strings.TrimSpace(name), s.Theory.Name)
		}
		uses = append(uses, found...)
	}
	return uses, nil
}

func runnable(d *typed.Decl) bool { return !d.IsType() && d.Kind != typed.Formula }

// Function returns a program whose one entry is the definition that name denotes,
// for arguments that are given as text.
func (s *Spec) Function(name string, o passes.Options) (*ir.Program, error) {
	p, err := s.Functions([]string{name}, o)
	if err != nil {
		return nil, err
	}
	f := p.Entries[0]
	if len(p.Entries) > 1 {
		problem := source.Errorf(f.Pos, "%s is overloaded; define a function with a name of its own that calls the one you mean", name)
		for _, other := range p.Entries[1:] {
			problem.Notef(other.Pos, "another %s", name)
		}
		return nil, problem
	}
	unreadable := func(t *types.Type) bool {
		return t.Kind == types.Opaque || t.Kind == types.Func && (!p.Tables[t] || len(t.Params) > 1 || !t.Params[0].Scalar())
	}
	for _, param := range f.Body.Params {
		if param.Type.Contains(unreadable) {
			return nil, source.Errorf(f.Pos, "the parameter %s of %s has type %s, which no argument on a command line can have", param.Name, name, param.Type)
		}
	}
	return p, nil
}
