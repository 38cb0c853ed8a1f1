package test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"pvsgo/parser"
	"pvsgo/translate"
	"pvsgo/translate/typed"
)

const savedMark = "% Written by pvsgo test --save."

// IsSaved reports whether text is that of a file which Save has made.
func IsSaved(text []byte) bool { return strings.HasPrefix(string(text), savedMark) }

// TheoryName returns the name of the theory that Save writes for this file.
func TheoryName(spec *translate.Spec, file string) string {
	name := strings.TrimSuffix(filepath.Base(file), ".pvs")
	_, err := parser.ParseFile(file, fmt.Appendf(nil, "%s: THEORY BEGIN END %[1]s", name))
	if err != nil || strings.ContainsAny(name, ":%") || strings.TrimSpace(name) != name || name == spec.Theory.Name { // it must be one name
		return spec.Theory.Name + "_cases"
	}
	return name
}

// Save returns a theory with a lemma for each failure: the formula, in just that case.
// A lemma that does not typecheck is written as a comment, and its formula is among unsaved.
func Save(spec *translate.Spec, name string, formulas []Formula, verdicts []Verdict) (text string, unsaved []string) {
	formals, actuals := parameters(spec.Theory)
	text = fmt.Sprintf("%s Each lemma is a case in which a formula failed.\n%s%s: THEORY\nBEGIN\n  IMPORTING %s%s\n", savedMark, name, formals, spec.Theory.Name, actuals)
	for i, v := range verdicts {
		if v.Status != Failed {
			continue
		}
		body := formulas[i].instance(v.Counterexample)
		stem, _, _ := strings.Cut(v.Name, "[")
		lemma := fmt.Sprintf("  %s_case%d: LEMMA\n    %s", strings.ReplaceAll(stem, ".", "_"), i+1, body)
		_, unreadable := parser.ParseFile(name, []byte("t: THEORY BEGIN\n"+lemma+"\nEND t"))
		if _, err := spec.Loader.Formula(spec.Theory, body); err != nil || unreadable != nil {
			lemma, unsaved = "%"+strings.ReplaceAll(lemma, "\n", "\n%"), append(unsaved, v.Name)
		}
		text += "\n" + lemma + "\n"
	}
	return text + "END " + name + "\n", unsaved
}

// parameters returns the formals of a theory as they are declared, and as actuals.
func parameters(theory *typed.Theory) (formals, actuals string) {
	var declared, names []string
	for _, d := range theory.Formals {
		kind := "TYPE"
		if d.Nonempty {
			kind += "+"
		}
		switch {
		case d.PredicateOf != nil || d.FamilyOf != nil:
			continue
		case d.Kind == typed.FormalConst:
			kind = d.Type.String()
		case d.Type != nil:
			kind += " FROM " + d.Type.String()
		}
		declared, names = append(declared, d.Name+": "+kind), append(names, d.Name)
	}
	if len(names) == 0 {
		return "", ""
	}
	return "[" + strings.Join(declared, ", ") + "]", "[" + strings.Join(names, ", ") + "]"
}

// instance returns the text of f with its variables bound to these values, given that its constants have theirs.
func (f Formula) instance(bindings []Binding) string {
	var lines []string
	for _, b := range bindings {
		if b.Constant {
			lines = append(lines, fmt.Sprintf("%s = (%s) IMPLIES", b.Name, b.Value))
		}
	}
	variables := slices.DeleteFunc(slices.Clone(bindings), func(b Binding) bool { return b.Constant })
	for _, p := range f.premises {
		if p.Cond != nil {
			lines = append(lines, "("+typed.ExprString(p.Cond)+") IMPLIES")
		}
		for i, v := range p.Vars {
			var value string
			switch {
			case p.Value == nil:
				value, variables = variables[0].Value, variables[1:]
			case len(p.Vars) == 1:
				value = typed.ExprString(p.Value)
			default:
				value = typed.ExprString(typed.Component(p.Value, i))
			}
			lines = append(lines, fmt.Sprintf("LET %s: %s = %s IN", v.Name, v.Type, value))
		}
	}
	return strings.Join(append(lines, "("+typed.ExprString(f.goal)+")"), "\n    ")
}
