// Package observe checks the texts in which a user names a machine's functions, and speaks of its state.
package observe

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pvsgo/runtime/lazy"
	"pvsgo/translate"
	"pvsgo/translate/typed"
)

// StateName always denotes the state, as does the name that the step function gives it.
const StateName = "s"

// Identifier is a regular expression for a name.
const Identifier = `[\pL][\pL\pN_?]*`

var plainName = lazy.Regexp(`^\s*(` + Identifier + `\.)?` + Identifier + `\s*$`)

// A Column is a named value of the state.
type Column struct {
	Name  string
	Value typed.Expr
}

// Meanings lists what text may denote: its one meaning, or else why it has none, and then each constant of that name.
func Meanings(spec *translate.Spec, origin, text string) (meanings []typed.Expr, problem error) {
	e, problem := spec.Loader.Within(spec.Theory, nil, origin, text, nil)
	if problem == nil {
		meanings = append(meanings, e)
	}
	for _, use := range spec.Loader.Lookup(spec.Theory, text) {
		if d := use.Decl; !use.Generic && !d.IsType() && d.Kind != typed.Formula && !d.Theory.Builtin {
			meanings = append(meanings, &typed.Ref{At: typed.At(d.Pos), Decl: d, Actuals: use.Actuals})
		}
	}
	return meanings, problem
}

// Origin names the text of a flag in errors.
func Origin(flag string, i int, texts []string) string {
	if len(texts) == 1 {
		return "<" + flag + ">"
	}
	return fmt.Sprintf("<%s %d>", flag, i+1)
}

// Fields returns the fields of the state, if it is a record other than a sequence.
func Fields(v *typed.Var) (fields []Column) {
	record, ok := typed.Base(v.Type).(*typed.RecordType)
	if !ok || len(record.Fields) == 2 && record.Index("length") >= 0 && record.Index("seq") >= 0 {
		return nil
	}
	for _, f := range record.Fields {
		fields = append(fields, Column{f.Name, &typed.Select{At: typed.At(v.Pos), X: v.At(v.Pos), Name: f.Name}})
	}
	return fields
}

// Check checks an expression in which the state v and its fields have names, or a function of the state.
func Check(spec *translate.Spec, v *typed.Var, origin, text string, expected typed.Type) (typed.Expr, error) {
	var vars []*typed.Var
	meanings := new(typed.Subst)
	name := func(name string, e typed.Expr) {
		if !slices.ContainsFunc(vars, func(v *typed.Var) bool { return v.Name == name }) {
			vars = append(vars, &typed.Var{Name: name, Pos: v.Pos, Type: e.Type()})
			meanings.Set(vars[len(vars)-1], e)
		}
	}
	state := v.At(v.Pos)
	name(StateName, state)
	for _, f := range Fields(v) {
		selects := regexp.MustCompile(`(^|[^\pL\pN_?])` + regexp.QuoteMeta(f.Name) + `\s*\(\s*(` + StateName + `|` + regexp.QuoteMeta(v.Name) + `)\s*\)`)
		if !selects.MatchString(text) { // in pc(s), pc is not the field's value
			name(f.Name, f.Value)
		}
	}
	name(v.Name, state)

	// To apply a name first lets the state choose among its meanings.
	if plainName().MatchString(text) && !slices.ContainsFunc(vars, func(v *typed.Var) bool { return v.Name == strings.TrimSpace(text) }) {
		if e, err := spec.Loader.Within(spec.Theory, vars, origin, text+"("+StateName+")", expected); err == nil {
			return meanings.Expr(e), nil
		}
	}
	if e, err := spec.Loader.Within(spec.Theory, vars, origin, text, nil); err == nil && !mentionsAny(e, vars) {
		if f, ok := typed.Base(e.Type()).(*typed.Func); ok && typed.Compatible(f.Domain, v.Type) && (expected == nil || typed.Compatible(f.Range, expected)) {
			return typed.Call(e, state), nil
		}
	}
	e, err := spec.Loader.Within(spec.Theory, vars, origin, text, expected)
	if err != nil {
		return nil, err
	}
	return meanings.Expr(e), nil
}

func mentionsAny(e typed.Expr, vars []*typed.Var) bool {
	free := typed.FreeVars(e)
	return slices.ContainsFunc(free, func(v *typed.Var) bool { return slices.Contains(vars, v) })
}
