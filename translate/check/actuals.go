package check

import (
	"slices"
	"strings"

	"pvsgo/parser/ast"
	"pvsgo/translate/typed"
)

// An argument is an actual as written. Each way to read it is worked out once,
// however many declarations it is tried for.
type argument struct {
	e        *env
	syntax   ast.Actual
	typ      typed.Type
	term     *term
	instance *instance

	// For a formal type with arguments: the type that the actual gives for these indexes.
	indexes []*typed.Var
	indexed typed.Type
}

func (e *env) arguments(actuals []ast.Actual) []*argument {
	var args []*argument
	for _, a := range actuals {
		args = append(args, &argument{e: e, syntax: a})
	}
	return args
}

func (a *argument) asType(formal *typed.Decl) typed.Type {
	if a.typ == nil {
		syntax := ast.AsType(a.syntax)
		if syntax == nil {
			fail(a.syntax.Pos(), "%s needs a type here, not an expression", formal.Name)
		}
		a.typ = a.e.typ(syntax)
	}
	return a.typ
}

func (a *argument) asTerm(formal *typed.Decl) *term {
	if a.term == nil {
		syntax, ok := a.syntax.(ast.Expr)
		if !ok {
			fail(a.syntax.Pos(), "%s needs an expression here, not a type", formal.Name)
		}
		a.term = a.e.survey(syntax)
	}
	return a.term
}

// writtenNames returns the names of the formals as a user sees them.
func writtenNames(formals []*typed.Decl) []string {
	var names []string
	for i, f := range formals {
		if f.TheoryFormal != "" && !continuesTheory(formals, i) {
			names = append(names, f.TheoryFormal)
		} else if f.TheoryFormal == "" && f.PredicateOf == nil && f.FamilyOf == nil {
			names = append(names, f.Name)
		}
	}
	return names
}

// continuesTheory reports whether formals[i] comes from the same theory parameter as the one before.
func continuesTheory(formals []*typed.Decl, i int) bool {
	return i > 0 && formals[i].TheoryFormal != "" && formals[i].TheoryFormal == formals[i-1].TheoryFormal
}

func countWritten(formals []*typed.Decl) int   { return len(writtenNames(formals)) }
func formalNames(formals []*typed.Decl) string { return strings.Join(writtenNames(formals), ", ") }

// actuals checks written actuals for the formals that follow the known ones, and returns all.
func (e *env) actuals(formals []*typed.Decl, known []typed.Actual, written []*argument) []typed.Actual {
	actuals := slices.Clone(known)
	var arg *argument
	for i := len(known); i < len(formals); i++ {
		f := formals[i]
		declared := typed.Bind(formals, actuals).Type(f.Type)
		if f.PredicateOf != nil {
			actuals = append(actuals, e.predicateActual(f, formals, actuals))
			continue
		}
		if f.FamilyOf != nil {
			actuals = append(actuals, arg.asFamily())
			continue
		}
		if !continuesTheory(formals, i) {
			arg, written = written[0], written[1:]
		}
		if f.TheoryFormal != "" {
			actuals = append(actuals, e.theoryActual(f, declared, arg))
			continue
		}
		if f.Kind == typed.FormalConst {
			actuals = append(actuals, typed.Actual{Expr: expandMacro(e.check(arg.asTerm(f), declared))})
			continue
		}
		if len(f.TypeArgs) > 0 {
			arg.readFamily(f, typed.Bind(formals, actuals))
		}
		t := arg.asType(f)
		if declared != nil && !admits(f, declared, t) {
			fail(arg.syntax.Pos(), "%s must be a subtype of %s, and %s is not", f.Name, declared, t)
		}
		actuals = append(actuals, typed.Actual{Type: t})
	}
	return actuals
}

// expandMacro replaces the name of a numeric MACRO by its value, as PVS does, so
// that two macros for one number give one instance.
func expandMacro(x typed.Expr) typed.Expr {
	if ref, ok := x.(*typed.Ref); ok && ref.Decl.Macro && typed.IsNumber(x.Type()) && ref.Decl.Body() != nil {
		return expandMacro(typed.Bind(ref.Decl.Params, ref.Actuals).Expr(ref.Decl.Body()))
	}
	return x
}

// predicateActual returns the actual for S_pred, given those up to S.
func (e *env) predicateActual(f *typed.Decl, formals []*typed.Decl, actuals []typed.Actual) typed.Actual {
	s := typed.Bind(formals, actuals)
	x := &typed.Var{Name: "x", Pos: f.Pos, Type: s.Type(f.PredicateOf.Type)}
	member := e.unit.c.membership(x.At(f.Pos), s.Type(&typed.Named{Decl: f.PredicateOf}))
	return typed.Actual{Expr: &typed.Lambda{At: typed.At(f.Pos), Params: []*typed.Var{x}, Body: member}, Implied: true}
}
