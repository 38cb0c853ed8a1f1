package check

import (
	"slices"

	"pvsgo/parser/ast"
	"pvsgo/translate/typed"
)

// This file checks the syntax that makes an interpretation: mappings, THEORY = and theory parameters.

// interpretable reports whether the entry declares a type or a constant that has no definition.
func (en *entry) interpretable() bool {
	if en.derived || en.force().decl == nil || en.class != valueClass && en.class != typeClass {
		return false
	}
	return isUninterpreted(en.decl)
}

func isUninterpreted(d *typed.Decl) bool {
	return d.Kind == typed.OpaqueType || isOpaqueSubtype(d) || d.Kind == typed.Const && d.Body() == nil
}

// reinterpreted returns an instance under one more mapping, which has no values yet.
func (u *unit) reinterpreted(inst *instance) (*instance, *mapping) {
	in := &interpretation{
		host: slices.Clip(u.theory.Formals), total: true,
		values: map[*typed.Decl]*meaning{}, depends: map[*typed.Decl]bool{},
		copies: map[*typed.Decl]*typed.Decl{}, theories: map[*typed.Theory]*typed.Theory{},
	}
	m := &mapping{interpretation: in, actuals: typed.Identity(in.host)}
	return &instance{unit: inst.unit, actuals: inst.actuals, mapping: inst.mapping.then(m)}, m
}

// interpret applies the mappings of a theory's name to its instance. With fresh set,
// the uninterpreted declarations that are not mapped become new ones.
func (e *env) interpret(inst *instance, name *ast.Name, fresh bool) *instance {
	mapped, m := e.unit.reinterpreted(inst)
	in := m.interpretation
	entries := slices.Clone(name.Mappings)
	members := make([]member, len(entries))
	for i, entry := range entries {
		members[i] = e.mappedMember(inst, entry)
		d := members[i].instances[0].candidate(members[i].entry).ref().Decl
		if in.values[d] != nil {
			fail(entry.Pos(), "%s is mapped twice", entry.Name.Name)
		}
		in.values[d] = &meaning{}
	}
	for _, en := range inst.unit.entries {
		if !en.interpretable() {
			continue
		}
		d := inst.candidate(en).ref().Decl
		if in.values[d] == nil && name.Target != nil {
			if entry := e.mappingByName(name.Target, en); entry != nil {
				in.values[d] = &meaning{}
				entries, members = append(entries, entry), append(members, member{en, []*instance{inst}})
			}
		}
		if in.total = in.total && in.values[d] != nil; in.values[d] == nil && fresh && !en.unit.theory.Builtin {
			in.values[d] = &meaning{}
		}
	}
	if len(in.values) == 0 {
		return inst
	} else if inst.generic() && len(entries) > 0 {
		fail(name.Pos(), "theory %s needs actual parameters to be mapped", name.ID)
	}
	for _, class := range []class{typeClass, valueClass} {
		for i, entry := range entries {
			if members[i].entry.class == class {
				e.giveMeaning(m, members[i].instances[0].candidate(members[i].entry).ref(), entry)
			}
		}
	}
	return mapped
}

// mappedMember returns the declaration on the left of a mapping.
func (e *env) mappedMember(inst *instance, entry *ast.Mapping) member {
	id := entry.Name.Name
	found := filter(slices.Concat(inst.members(id, typeClass), inst.members(id, valueClass)), func(m member) bool {
		return m.entry.interpretable() && (entry.Qualifier.Type != nil && m.entry.class == valueClass || e.qualifies(m.entry, entry.Qualifier))
	})
	if len(found) > 1 && entry.Qualifier.Type != nil {
		t := e.typ(entry.Qualifier.Type)
		found = filter(found, func(m member) bool { return compatible(m.instances[0].candidate(m.entry).typ, t) })
	}
	if len(found) == 0 {
		fail(entry.Pos(), "theory %s has no uninterpreted type or constant %s to map", inst.unit.theory.Name, id)
	} else if len(found) > 1 {
		fail(entry.Pos(), "%s is ambiguous in theory %s; write its type after a colon", id, inst.unit.theory.Name)
	} else if len(entry.Formals) > 0 || found[0].entry.decl.OwnParams > 0 {
		fail(entry.Pos(), "mapping a declaration that has parameters of its own is not supported")
	}
	return found[0]
}

// mappingByName returns the mapping that `:-> target` implies for an entry, or nil if the target lacks the name.
func (e *env) mappingByName(target *ast.Name, en *entry) *ast.Mapping {
	inst := e.instance(target)
	if len(inst.members(en.name, en.class)) == 0 {
		return nil
	}
	e.unit.importInstance(target.Pos(), inst)
	value := &ast.Name{ExprBase: target.ExprBase, Theory: target.ID, ID: en.name, Actuals: target.Actuals}
	return &ast.Mapping{Span: target.Span, Name: ast.Ident{Span: target.Span, Name: en.name}, Value: value}
}

// giveMeaning checks the right side of a mapping, for the declaration that ref uses.
func (e *env) giveMeaning(m *mapping, ref *typed.Ref, entry *ast.Mapping) {
	d, value := ref.Decl, m.values[ref.Decl]
	if entry.Rename {
		name, ok := entry.Value.(*ast.Name)
		if !ok {
			fail(entry.Value.Pos(), "a new name is expected after ::=")
		}
		value.name, m.total = name.ID, false
		e.unit.declareRenaming(ast.Ident{Span: name.Span, Name: name.ID}, m, ref)
		return
	}
	params, inner := e.parameters(entry.Params)
	arg := inner.arguments([]ast.Actual{entry.Value})[0]
	declared := m.apply(typed.Bind(d.Params, ref.Actuals))
	if d.IsType() {
		value.Type = arg.asType(d)
		if d.Type != nil && !compatible(declared.Type(typed.Super(d.Type)), value.Type) {
			fail(entry.Value.Pos(), "%s must be a subtype of %s, and %s is not", d.Name, typed.Super(d.Type), value.Type)
		}
		return
	}
	t := arg.asTerm(d)
	for _, list := range slices.Backward(params) {
		t = e.lambdaTerm(entry.Pos(), list, t)
	}
	value.Expr = e.check(t, declared.Type(d.Type))
}

// declareRenaming declares the name after ::= as another name for the copy of a declaration.
func (u *unit) declareRenaming(name ast.Ident, m *mapping, ref *typed.Ref) {
	e := u.env()
	u.add(name, classOf(ref.Decl), func(en *entry) {
		d, actuals := m.redirect(ref.Decl, ref.Actuals)
		en.decl = e.newDecl(typed.Const, name)
		if d.IsType() {
			defineType(en.decl, typed.TypeOf(d, actuals))
			return
		}
		value := refTo(name.Pos(), d, actuals)
		en.decl.Type = value.Type()
		en.decl.Define = func() typed.Definition { return typed.Definition{Body: value} }
	})
}

// declareTheoryFormal turns the parameter g: THEORY group into a formal for each
// uninterpreted declaration of group, and imports group with those as their meanings.
func (u *unit) declareTheoryFormal(syntax *ast.TheoryDecl) {
	inst := u.env().instance(syntax.Theory)
	if inst.generic() {
		fail(syntax.Theory.Pos(), "theory %s needs actual parameters to be a parameter itself", syntax.Theory.ID)
	}
	first := len(u.theory.Formals)
	var refs []*typed.Ref
	for _, en := range inst.unit.entries {
		if !en.interpretable() {
			continue
		}
		if ref := inst.candidate(en).ref(); isUninterpreted(ref.Decl) {
			f := &typed.Decl{Kind: typed.FormalConst, Name: en.name, Pos: syntax.Pos(), Theory: u.theory, TheoryFormal: syntax.Name.Name, Origin: en.decl}
			if en.class == typeClass {
				f.Kind, f.Nonempty = typed.FormalType, en.decl.Nonempty
			}
			u.theory.Formals, refs = append(u.theory.Formals, f), append(refs, ref)
		}
	}
	if refs == nil {
		fail(syntax.Theory.Pos(), "theory %s has nothing uninterpreted, so it cannot be a parameter; import it", syntax.Theory.ID)
	}
	formals := u.theory.Formals[first:]
	mapped, m := u.reinterpreted(inst)
	m.total = false
	for i, actual := range typed.Identity(formals) {
		m.values[refs[i].Decl] = &meaning{Actual: actual}
	}
	for i, ref := range refs {
		declared := ref.Decl.Type
		if ref.Decl.IsType() && declared != nil {
			declared = typed.Super(declared)
		}
		formals[i].Type = m.apply(typed.Bind(ref.Decl.Params, ref.Actuals)).Type(declared)
	}
	abbreviation := u.add(syntax.Name, theoryClass, nil)
	abbreviation.instance, abbreviation.private = mapped, true
	u.importInstance(syntax.Theory.Pos(), mapped)
}

// theoryActual returns the actual for one formal of a theory parameter, whose type here is declared.
func (e *env) theoryActual(f *typed.Decl, declared typed.Type, arg *argument) typed.Actual {
	name, ok := arg.syntax.(*ast.Name)
	if ok && arg.instance == nil {
		arg.instance = e.instance(name)
	}
	if !ok || arg.instance.unit.theory != f.Origin.Theory || arg.instance.generic() {
		fail(arg.syntax.Pos(), "%s needs an instance of theory %s here", f.TheoryFormal, f.Origin.Theory.Name)
	}
	d, actuals := arg.instance.mapping.use(f.Origin, arg.instance.actuals)
	if d.IsType() {
		return typed.Actual{Type: typed.TypeOf(d, actuals)}
	}
	return typed.Actual{Expr: e.coerce(refTo(name.Pos(), d, actuals), declared)}
}
