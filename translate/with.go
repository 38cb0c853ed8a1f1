package translate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pvsgo/parser/source"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/sym"
	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
	"pvsgo/translate/lower"
	"pvsgo/translate/typed"
)

// testSteps is the interpreter's budget for one test of the settings. A longer test is left out.
const testSteps = 1_000_000

// A Setting gives a value, in PVS syntax, to a parameter of a theory or to an uninterpreted constant or type.
type Setting struct{ Name, Value string }

// UnmarshalText reads NAME=VALUE.
func (s *Setting) UnmarshalText(text []byte) error {
	name, value, _ := strings.Cut(string(text), "=")
	if *s = (Setting{strings.TrimSpace(name), strings.TrimSpace(value)}); s.Name == "" || s.Value == "" {
		return fmt.Errorf("expected NAME=VALUE, as in N=1024, but got %q", text)
	}
	return nil
}

func (s Setting) String() string { return "--with " + s.Name + "=" + s.Value }

// settle gives the uninterpreted constants their values, now that the loader has
// defined the parameters and the types, and then tests all the settings.
func (s *Spec) settle(settings []Setting, parameters []*typed.Decl) error {
	set := make([]typed.Use, len(settings))
	var settable []string
	if len(settings) > 0 {
		settable = s.settable(parameters) // before any has been given a definition
	}
	for i, setting := range settings {
		own := s.Theory.Decls()
		if at := slices.IndexFunc(own, func(d *typed.Decl) bool { return d.Name == setting.Name && s.Loader.Defined(d) }); at >= 0 {
			set[i].Decl = own[at]
			continue
		}
		var err error
		if set[i], err = s.interpret(setting, settable); err != nil {
			return err
		}
	}
	for _, d := range parameters {
		if !d.IsType() && d.Body() == nil && d.PredicateOf == nil && d.FamilyOf == nil {
			s.unset = append(s.unset, d)
		}
	}
	if len(settings) == 0 {
		return nil
	}
	l := lower.New(s.Loader, s.Theory)
	for i, use := range set {
		if err := s.testSetting(l, settings[i], use); err != nil {
			return err
		}
	}
	return s.testAssumptions(l)
}

// Unset returns a message for each constant parameter that has no value.
func (s *Spec) Unset() (messages []string) {
	for _, d := range s.unset {
		messages = append(messages, lower.Unset(d.Name))
	}
	return messages
}

func uninterpreted(d *typed.Decl) bool {
	return d.Kind == typed.Const && d.Body() == nil && !d.Theory.Builtin && !d.Generated
}

// interpret defines the uninterpreted constant that the setting names. The value is read at the end of the theory.
func (s *Spec) interpret(setting Setting, settable []string) (typed.Use, error) {
	found := slices.DeleteFunc(s.Loader.Lookup(s.Theory, setting.Name), func(u typed.Use) bool { return !uninterpreted(u.Decl) || u.Generic })
	if len(found) == 0 {
		return typed.Use{}, s.unknownSetting(setting, settable)
	}
	if len(found) > 1 {
		return typed.Use{}, source.Errorf(found[0].Decl.Pos, "%s: several uninterpreted constants are named %s", setting, setting.Name).
			Notef(found[1].Decl.Pos, "another %s", setting.Name)
	}
	use, d := found[0], found[0].Decl
	if d.Theory != s.Theory && len(d.Params) > 0 {
		return use, source.Errorf(d.Pos, "%s: each instance of %s has its own %s; map it in the IMPORTING, as in {{%s := ...}}", setting, d.Theory.Name, d.Name, d.Name)
	}
	body, err := s.Loader.Setting(s.Theory, setting.Name, setting.Value, d.Type)
	if err != nil {
		return use, err
	}
	if dependsOn(body, d, map[*typed.Decl]bool{}) {
		return use, source.Errorf(body.Pos(), "this value for %s depends on %[1]s itself", d.Name)
	}
	d.Arity, d.Define = 0, func() typed.Definition { return typed.Definition{Body: body} }
	return use, nil
}

func dependsOn(e typed.Expr, target *typed.Decl, seen map[*typed.Decl]bool) (found bool) {
	if ref, ok := e.(*typed.Ref); ok && !seen[ref.Decl] && !ref.Decl.Theory.Builtin {
		seen[ref.Decl] = true
		found = ref.Decl == target || ref.Decl.Body() != nil && dependsOn(ref.Decl.Body(), target, seen)
	}
	typed.Children(e, func(child typed.Expr) { found = found || dependsOn(child, target, seen) })
	return found
}

func (s *Spec) settable(parameters []*typed.Decl) (names []string) {
	for _, d := range slices.Concat(parameters, s.Theory.Decls()) {
		open := slices.Contains(parameters, d) && d.PredicateOf == nil && d.FamilyOf == nil || uninterpreted(d) || s.Loader.Defined(d) && d.IsType() || d.Kind == typed.OpaqueType
		if open && !slices.Contains(names, d.Name) {
			names = append(names, d.Name)
		}
	}
	return names
}

func (s *Spec) unknownSetting(setting Setting, names []string) error {
	choices := "it has none"
	if len(names) > 0 {
		choices = "it has " + strings.Join(names, ", ")
	}
	return fmt.Errorf("%s: theory %s has no parameter or uninterpreted declaration %s; %s", setting, s.Theory.Name, setting.Name, choices)
}

// testSetting refuses a value that is not of its declared type, or that faults.
func (s *Spec) testSetting(l *lower.Lowerer, setting Setting, use typed.Use) error {
	d := use.Decl
	if d.IsType() {
		if inhabited, err := s.Loader.Formula(s.Theory, "EXISTS (x: "+d.Name+"): TRUE"); d.Nonempty && err == nil {
			if refuted, _ := refutes(l.Test(inhabited, nil)); refuted {
				return source.Errorf(d.Pos, "%s: %s must have a member, and this type is empty", setting, d.Name)
			}
		}
		return s.testSupertype(l, setting, d)
	}
	refuted, failure := refutes(l.Test(d.Body(), d.Type))
	if failure != nil {
		return source.Errorf(d.Pos, "%s: %s", setting, failure.Message)
	} else if refuted {
		return source.Errorf(d.Pos, "%s: the value is not of type %s", setting, d.Type)
	}
	return nil
}

// testSupertype refuses, for T: TYPE FROM S, a type that has a member outside S.
func (s *Spec) testSupertype(l *lower.Lowerer, setting Setting, d *typed.Decl) error {
	decls := s.Theory.Decls()
	i := slices.IndexFunc(decls, func(pred *typed.Decl) bool { return pred.Name == d.Name+"_pred" && s.Loader.Defined(pred) })
	if i < 0 {
		return nil
	}
	super := typed.Base(decls[i].Type).(*typed.Func).Domain
	x := &typed.Var{Name: "x", Pos: d.Pos, Type: d.Type}
	if within := s.Loader.Constraint(x.At(d.Pos), x.Type, super); within != nil {
		if refuted, _ := refutes(l.Test(&typed.Quant{At: typed.At(d.Pos), Vars: []*typed.Var{x}, Body: within}, nil)); refuted {
			return source.Errorf(d.Pos, "%s: %s must be a subtype of %s, and this is not", setting, d.Name, super)
		}
	}
	return nil
}

// testAssumptions refuses settings that make an ASSUMPTION false, or an axiom, from which a solver could then prove anything.
func (s *Spec) testAssumptions(l *lower.Lowerer) error {
	for _, use := range s.Axioms() {
		if d := use.Decl; !use.Generic && d.Body() != nil {
			if refuted, _ := refutes(l.Test(typed.Bind(d.Params, use.Actuals).Expr(d.Body()), nil)); refuted {
				return source.Errorf(d.Pos, "the %s %s is false for the values given by --with", strings.ToLower(d.Keyword), d.Name)
			}
		}
	}
	return nil
}

// refutes reports whether test, which may be nil, quickly gives FALSE, whatever the unknowns are.
func refutes(test *ir.Func) (bool, *fault.Error) {
	if test == nil {
		return false, nil
	}
	verdict, err := interp.Pure(sym.Options{}).Call(test, testSteps)
	failure, _ := errors.AsType[*fault.Error](err)
	return err == nil && verdict.IsFalse(), failure
}
