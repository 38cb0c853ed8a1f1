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
	found := filter(inst.namedMembers(id), func(m member) bool {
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
	inherited := len(d.Params) - d.OwnParams
	own := d.Params[inherited:]
	e = e.withMappedFormals(entry, own)
	toOwn := typed.Bind(e.formals, typed.Identity(own))
	params, inner := e.parameters(entry.Params)
	arg := inner.arguments([]ast.Actual{entry.Value})[0]
	declared := m.apply(typed.Bind(d.Params, slices.Concat(ref.Actuals[:inherited], typed.Identity(e.formals))))
	if d.IsType() {
		t := arg.asType(d)
		if d.Type != nil && !compatible(declared.Type(typed.Super(d.Type)), t) {
			fail(entry.Value.Pos(), "%s must be a subtype of %s, and %s is not", d.Name, typed.Super(d.Type), t)
		}
		value.Type = toOwn.Type(t)
		return
	}
	t := arg.asTerm(d)
	for _, list := range slices.Backward(params) {
		t = e.lambdaTerm(entry.Pos(), list, t)
	}
	value.Expr = toOwn.Expr(e.check(t, declared.Type(d.Type)))
}

// withMappedFormals returns the place where the mapped declaration's own formals are
// in scope, under the names that the mapping gives them if it does.
func (e *env) withMappedFormals(entry *ast.Mapping, own []*typed.Decl) *env {
	if len(entry.Formals) == 0 {
		return &env{unit: e.unit, limit: e.limit, formals: own}
	}
	_, inner := (&env{unit: e.unit, limit: e.limit}).begin(typed.Const, entry.Name, entry.Formals)
	if !slices.EqualFunc(inner.formals, own, func(a, b *typed.Decl) bool { return a.Kind == b.Kind }) {
		fail(entry.Pos(), "these parameters are not like those of %s, which are [%s]", entry.Name.Name, formalNames(own))
	}
	return inner
}

// mappedGlobals returns what a name with a mapping denotes: th{{T := int}}.f, or f{{T := int}}.
// Equal mappings give one instance, so that its types are the same at each use.
func (e *env) mappedGlobals(name *ast.Name, class class) []*candidate {
	bare := &ast.Name{ExprBase: name.ExprBase, Library: name.Library, Theory: name.Theory, ID: name.ID}
	var found []*candidate
	for _, m := range e.members(bare, class) {
		owner := m.entry.unit
		inst := &instance{unit: owner}
		if len(name.Actuals) > 0 && len(name.Actuals) != countWritten(owner.theory.Formals) ||
			slices.ContainsFunc(name.Mappings, func(entry *ast.Mapping) bool { return len(inst.namedMembers(entry.Name.Name)) == 0 }) {
			continue
		}
		if len(name.Actuals) > 0 {
			inst.actuals = e.actuals(owner.theory.Formals, nil, e.arguments(name.Actuals))
		}
		inst = e.interpret(inst, name, false)
		earlier := slices.Concat(e.unit.imports.byUnit[owner], e.unit.mentioned)
		if i := slices.IndexFunc(earlier, inst.interpretsAlike); i >= 0 {
			inst = earlier[i]
		} else {
			e.unit.mentioned = append(e.unit.mentioned, inst)
		}
		found = append(found, e.withActuals(name, member{m.entry, []*instance{inst}}, nil, e.arguments(name.DeclActuals))...)
	}
	return found
}

// interpretsAlike reports whether both instances have just one mapping, and the two give the same values.
func (i *instance) interpretsAlike(other *instance) bool {
	a, b := i.mapping, other.mapping
	if i.unit != other.unit || a == nil || b == nil || a.next != nil || b.next != nil ||
		len(a.values) != len(b.values) || !typed.EqualActuals(i.actuals, other.actuals) {
		return false
	}
	for d, value := range a.values {
		if b.values[d] == nil || value.Actual == (typed.Actual{}) || b.values[d].Actual == (typed.Actual{}) ||
			!typed.EqualActuals(a.valueOf(d), b.valueOf(d)) {
			return false
		}
	}
	return true
}

// valueOf returns the meaning of d as the importer sees it, as a list of one actual.
func (m *mapping) valueOf(d *typed.Decl) []typed.Actual {
	return typed.Bind(m.host, m.actuals).Actuals([]typed.Actual{m.values[d].Actual})
}

// namedMembers returns the types and constants of a name that the instance has.
func (i *instance) namedMembers(id string) []member {
	return slices.Concat(i.members(id, typeClass), i.members(id, valueClass))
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
