package load

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"pvsgo/parser"
	"pvsgo/parser/ast"
	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// SettingName is the file name in the positions of the value that is given to name.
func SettingName(name string) string { return "<--with " + name + ">" }

// Instance is like Theory, with values, in PVS syntax, for some of the theory's parameters and
// uninterpreted types. Each becomes a definition in the place of its declaration, so the result is
// the theory that one would write by hand. The other parameters become uninterpreted declarations.
// It returns the declarations that were parameters, and ignores a value that it has no place for.
func (l *Loader) Instance(spec string, values map[string]string) (theory *typed.Theory, parameters []*typed.Decl, err error) {
	module, err := l.module(spec)
	if err != nil {
		return nil, nil, err
	}
	generic, ok := module.(*ast.Theory)
	if !ok || !slices.ContainsFunc(slices.Concat(generic.Formals, generic.Assuming, generic.Decls), func(d ast.Decl) bool {
		_, given := values[d.Head().Name.Name]
		return given && (isOpenType(d) || slices.Contains(generic.Formals, d))
	}) {
		if theory, err = l.checker.Check(module); err != nil {
			return nil, nil, err
		}
		return theory, theory.Formals, nil
	}
	instance, supertypes, err := l.instantiate(generic, values)
	if err != nil {
		return nil, nil, err
	}
	if theory, err = l.checker.Check(instance); err != nil {
		return nil, nil, err
	}
	for _, d := range theory.Decls() {
		if slices.ContainsFunc(generic.Formals, func(f ast.Decl) bool { return f.Head().Name.Pos() == d.Pos && f.Head().Name.Name == d.Name }) {
			parameters = append(parameters, d)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(supertypes)) {
		if err := l.checker.DefinePredicate(theory, name, supertypes[name]); err != nil {
			return nil, nil, err
		}
	}
	return theory, parameters, nil
}

// Defined reports whether Instance gave d its definition.
func (l *Loader) Defined(d *typed.Decl) bool { return l.defined[d.Pos] }

func isOpenType(d ast.Decl) bool {
	t, ok := d.(*ast.TypeDecl)
	return ok && t.Relation != ast.Equal
}

// instantiate returns a copy of generic that has no formals. For each T: TYPE FROM S that
// it defines, it declares T_pred with no body, and notes where the value was written.
func (l *Loader) instantiate(generic *ast.Theory, values map[string]string) (*ast.Theory, map[string]source.Pos, error) {
	var problems source.ErrorList
	subtypes := map[string]source.Pos{}
	rewrite := func(decls []ast.Decl, formal bool) (rewritten []ast.Decl) {
		for _, d := range decls {
			name := d.Head().Name.Name
			text, given := values[name]
			if !given || !formal && !isOpenType(d) {
				rewritten = append(rewritten, d)
				continue
			}
			defined, err := define(d, text)
			if err != nil {
				problems.Add(err)
				continue
			}
			rewritten, l.defined[d.Head().Name.Pos()] = append(rewritten, defined), true
			if t, ok := d.(*ast.TypeDecl); ok && t.Relation == ast.SubtypeFrom {
				rewritten = append(rewritten, predicateOf(t))
				subtypes[name] = defined.(*ast.TypeDecl).Type.Pos()
			}
		}
		return rewritten
	}
	instance := *generic
	instance.Formals = nil
	instance.Assuming = append(rewrite(generic.Formals, true), rewrite(generic.Assuming, false)...)
	instance.Decls = rewrite(generic.Decls, false)
	return &instance, subtypes, problems.Err()
}

// define returns a copy of the declaration d, with text as its definition.
func define(d ast.Decl, text string) (ast.Decl, error) {
	name := d.Head().Name.Name
	switch d := d.(type) {
	case *ast.TypeDecl:
		if len(d.Params) > 0 {
			break
		}
		t, err := parseType(SettingName(name), text)
		if _, ok := errors.AsType[*source.Error](err); ok {
			err = fmt.Errorf("--with %s=%s: %s is a type, and this is not one", name, text, name)
		}
		defined := *d
		defined.Relation, defined.Type = ast.Equal, t
		return &defined, err
	case *ast.ConstDecl:
		body, err := parser.ParseExpr(SettingName(name), text)
		defined := *d
		defined.Body = body
		return &defined, err
	}
	return nil, source.Errorf(d.Pos(), "--with sets constants and plain types; to set %s, write a theory that imports this one", name)
}

// parseType reads a type, or an enumeration such as {red, green}.
func parseType(name, text string) (ast.Type, error) {
	if e, err := parser.ParseExpr(name, text); err == nil {
		if t := ast.AsType(e); t != nil {
			return t, nil
		}
	}
	file, err := parser.ParseFile(name, []byte("t: THEORY BEGIN x: TYPE =\n"+text+"\nEND t"))
	if err != nil {
		return nil, err
	}
	decls := file.Modules[0].(*ast.Theory).Decls
	if len(file.Modules) > 1 || len(decls) > 1 {
		return nil, source.Errorf(decls[0].Pos(), "more than a type")
	}
	return decls[0].(*ast.TypeDecl).Type, nil
}

// predicateOf returns the declaration T_pred(x: S): bool for T: TYPE FROM S.
func predicateOf(t *ast.TypeDecl) ast.Decl {
	at := t.Name.Span
	result, _ := parseType(SettingName(t.Name.Name), "booleans.bool")
	x := &ast.Binding{Span: at, Name: ast.Ident{Span: at, Name: "x"}, Type: t.Type}
	head := ast.DeclHead{Span: t.Span, Name: ast.Ident{Span: at, Name: t.Name.Name + "_pred"}, Params: [][]*ast.Binding{{x}}}
	return &ast.ConstDecl{DeclHead: head, Type: result}
}

// Setting checks the value that is given to name, as Expr does.
func (l *Loader) Setting(theory *typed.Theory, name, text string, expected typed.Type) (typed.Expr, error) {
	syntax, err := parser.ParseExpr(SettingName(name), text)
	if err != nil {
		return nil, err
	}
	return l.checker.Expr(theory, syntax, expected)
}
