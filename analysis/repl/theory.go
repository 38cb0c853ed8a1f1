package repl

import (
	"fmt"
	"slices"

	"pvsgo/runtime/host"
	"pvsgo/runtime/lazy"
	"pvsgo/translate"
	"pvsgo/translate/typed"
)

// A declaration is an input that has extended the theory.
type declaration struct {
	text  string
	names []string
}

// A result is a value as PVS text.
type result struct {
	text string
	typ  typed.Type
}

// Load starts afresh in the spec at path. If that cannot be read, nothing changes.
func (r *REPL) Load(path string) error {
	read := func() (*translate.Spec, error) { return translate.Open(path) }
	spec, err := read()
	if err == nil {
		r.Path, r.Read, r.last = path, read, nil
		r.start(spec)
	}
	return err
}

func (r *REPL) start(spec *translate.Spec) {
	r.Session.Start(spec)
	r.extension, r.declared, r.Session.Assume, r.names = spec.Loader.Extend(spec.Theory), nil, nil, nil
}

// Reload reads the spec, and puts back what has been declared and assumed. If it cannot be read, nothing changes.
func (r *REPL) Reload() error {
	spec, err := r.Read()
	if err != nil {
		return err
	}
	declared, assumed := r.declared, r.Session.Assume
	r.start(spec)
	for _, d := range declared {
		if err := r.declare(d.text); err != nil {
			r.dropped(d.text, err)
		}
	}
	for _, formula := range assumed {
		if _, err := spec.Loader.Formula(spec.Theory, formula); err != nil {
			r.dropped(formula, err)
		} else {
			r.Session.Assume = append(r.Session.Assume, formula)
		}
	}
	return nil
}

func (r *REPL) dropped(text string, err error) {
	fmt.Fprintf(host.Stderr, "%s\nThis no longer checks, so it is dropped: %s\n", r.Describe(err), text)
}

func (r *REPL) declare(text string) error {
	names, err := r.extension.Declare(text)
	if err != nil {
		return err
	}
	for _, name := range names {
		host.ForgetGlobal(r.Session.Spec.Theory.Name + "." + name)
	}
	// An earlier declaration of the same names is still needed if something since may have used it.
	for i := len(r.declared) - 1; i >= 0 && len(names) > 0; i-- {
		earlier := r.declared[i]
		if slices.Equal(earlier.names, names) {
			r.declared = slices.Delete(r.declared, i, i+1)
			break
		}
		if slices.ContainsFunc(names, func(name string) bool { return mentions(earlier.text, name) }) {
			break
		}
	}
	r.declared, r.names = append(r.declared, declaration{text, names}), nil
	return nil
}

// name declares a constant for a value.
func (r *REPL) name(name string, value *result) error {
	declareAs := func(t typed.Type) error { return r.declare(fmt.Sprintf("%s: %s = %s", name, t, value.text)) }
	if declareAs(value.typ) == nil {
		return nil
	}
	if err := declareAs(widened(value.typ)); err != nil {
		return fmt.Errorf("%s cannot stand for this value, as its text does not read back; declare it instead, as in %[1]s: TYPE = EXPR\n%w", name, err)
	}
	return nil
}

// widened returns t without the subtypes that have no name. Their text may not read back: (null?) lacks its actuals.
func widened(t typed.Type) typed.Type {
	if t.Written() != nil {
		return t
	}
	each := func(fields []typed.Field) []typed.Field {
		fields = slices.Clone(fields)
		for i := range fields {
			fields[i].Type = widened(fields[i].Type)
		}
		return fields
	}
	switch t := t.(type) {
	case *typed.Subtype:
		return widened(t.Super)
	case *typed.TupleType:
		return &typed.TupleType{Fields: each(t.Fields)}
	case *typed.RecordType:
		return &typed.RecordType{Fields: each(t.Fields)}
	case *typed.Func:
		return &typed.Func{Var: t.Var, Domain: t.Domain, Range: widened(t.Range)}
	}
	return t
}

// it is the name of the latest result.
const it = "it"

// declareIt gives it the latest result, if text needs that and the spec has no it of its own.
func (r *REPL) declareIt(text string) error {
	if r.last == nil || !mentions(text, it) {
		return nil
	}
	spec, last := r.Session.Spec, r.last
	ours := slices.ContainsFunc(r.declared, func(d declaration) bool { return slices.Contains(d.names, it) })
	if r.last = nil; !ours && spec.Loader.Lookup(spec.Theory, it) != nil {
		return nil
	}
	return r.name(it, last)
}

const nameLetters = `[\pL\pN_?]`

// words matches strings, characters and comments too, so that no name is seen inside one.
var words = lazy.Regexp(`"(\\.|[^"\\])*"|'\\?.'|%.*|` + nameLetters + `+`)

func mentions(text, name string) bool { return slices.Contains(words().FindAllString(text, -1), name) }
