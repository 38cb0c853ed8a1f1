package check

import (
	"slices"

	"pvsgo/parser/ast"
	"pvsgo/translate/typed"
)

// An interpretation gives meanings to the uninterpreted declarations of a theory, as in
// th{{T := int}}, or makes them new, as in THEORY =.
//
// It works by copying, on demand, each declaration that depends on one of those.
// A copy's Params are the formals of the host, the theory in which the
// interpretation is written, followed by the Params of the original.
type interpretation struct {
	host     []*typed.Decl
	total    bool                     // every uninterpreted declaration of the theory has a value
	values   map[*typed.Decl]*meaning // the declarations that it interprets
	depends  map[*typed.Decl]bool
	copies   map[*typed.Decl]*typed.Decl
	theories map[*typed.Theory]*typed.Theory
}

// A meaning is the value of an interpreted declaration. It is empty if the declaration is just made new.
type meaning struct {
	typed.Actual
	name string // after ::=
}

// A mapping is an interpretation as some importer of its host sees it, and then any further ones.
// The nil mapping changes nothing.
type mapping struct {
	*interpretation
	actuals []typed.Actual // for the host's formals
	generic bool           // the host is imported without actuals
	next    *mapping
}

func (m *mapping) equals(other *mapping) bool {
	return m == other || m != nil && other != nil && m.interpretation == other.interpretation &&
		typed.EqualActuals(m.actuals, other.actuals) && m.next.equals(other.next)
}

// through returns m, which belongs to an import of outer's unit, as seen by an importer of outer.
func (m *mapping) through(outer *instance) *mapping {
	if m == nil {
		return outer.mapping
	}
	generic := m.generic || outer.generic() && len(m.host) > 0
	return &mapping{m.interpretation, outer.subst().Actuals(m.actuals), generic, m.next.through(outer)}
}

func (m *mapping) apply(s *typed.Subst) *typed.Subst {
	if m != nil {
		s.Redirect = m.redirect
	}
	return s
}

func (m *mapping) redirect(d *typed.Decl, actuals []typed.Actual) (*typed.Decl, []typed.Actual) {
	for ; m != nil; m = m.next {
		if m.affects(d) {
			d, actuals = m.copyOf(d), slices.Concat(m.actuals, actuals)
		}
	}
	return d, actuals
}

// use is like redirect for the first actuals of a name, which are unknown if a host is generic.
func (m *mapping) use(d *typed.Decl, actuals []typed.Actual) (*typed.Decl, []typed.Actual) {
	mapped, all := m.redirect(d, actuals)
	for ; m != nil; m = m.next {
		if m.generic && mapped != d {
			return mapped, nil
		}
	}
	return mapped, all
}

// affects reports whether d is interpreted or mentions, however indirectly, something that is.
func (in *interpretation) affects(d *typed.Decl) bool {
	if d.Data != nil {
		d = d.Data.Decl
	}
	if known, ok := in.depends[d]; ok || in.values[d] != nil {
		return known || in.values[d] != nil
	}
	in.depends[d] = false // while it is being looked at, for recursion
	if d.Kind == typed.FormalType || d.Kind == typed.FormalConst || d.Theory.Builtin && !in.touches(d.Theory) {
		return false
	}
	found := false
	probe := &typed.Subst{Redirect: func(used *typed.Decl, actuals []typed.Actual) (*typed.Decl, []typed.Actual) {
		found = found || in.affects(used)
		return used, actuals
	}}
	probe.Type(d.Type)
	probe.Expr(d.Body())
	if d.Data != nil {
		for _, v := range d.Data.Variants {
			probe.Fields(v.Fields)
		}
	}
	in.depends[d] = found
	return found
}

func (in *interpretation) touches(theory *typed.Theory) bool {
	for d := range in.values {
		if d.Theory == theory {
			return true
		}
	}
	return false
}

func (in *interpretation) inside() *typed.Subst {
	return (&mapping{interpretation: in, actuals: typed.Identity(in.host)}).apply(new(typed.Subst))
}

func (in *interpretation) copyOf(d *typed.Decl) *typed.Decl {
	if known := in.copies[d]; known != nil {
		return known
	}
	if d.Data != nil {
		in.copyDatatype(d.Data)
		return in.copies[d]
	}
	c, s, value := in.blank(d), in.inside(), in.values[d]
	if value != nil && value.Type != nil {
		return defineType(c, value.Type)
	}
	if len(d.TypeArgs) > 0 {
		c.TypeArgs = nil
		for _, arg := range d.TypeArgs {
			v := &typed.Var{Name: arg.Name, Pos: arg.Pos, Type: s.Type(arg.Type)}
			s.Set(arg, v.At(v.Pos))
			c.TypeArgs = append(c.TypeArgs, v)
		}
	}
	if c.Type = s.Type(d.Type); d.Synonym != nil {
		c.Synonym = s.Type(typed.WithAlias(d.Type, d.Synonym)).Written()
	}
	c.Define = func() typed.Definition {
		if value != nil {
			return typed.Definition{Body: value.Expr}
		}
		old := d.Definition()
		return typed.Definition{Body: s.Expr(old.Body), Measure: s.Expr(old.Measure), Order: s.Expr(old.Order), MeasureArity: old.MeasureArity}
	}
	return c
}

// blank starts the copy of d, which has no type or definition yet.
func (in *interpretation) blank(d *typed.Decl) *typed.Decl {
	theory := in.theories[d.Theory]
	if theory == nil {
		theory = &typed.Theory{Name: d.Theory.Name, Pos: d.Theory.Pos, Formals: slices.Concat(in.host, d.Theory.Formals)}
		theory.List = func() []*typed.Decl {
			decls := filter(d.Theory.Decls(), in.affects)
			copies := make([]*typed.Decl, len(decls))
			for i, original := range decls {
				copies[i] = in.copyOf(original)
			}
			return copies
		}
		in.theories[d.Theory] = theory
	}
	c := &typed.Decl{
		Kind: d.Kind, Name: d.Name, Pos: d.Pos, Theory: theory, Origin: d,
		Params: slices.Concat(in.host, d.Params), OwnParams: d.OwnParams,
		Nonempty: d.Nonempty, Keyword: d.Keyword, Macro: d.Macro, Generated: d.Generated, Arity: d.Arity,
	}
	if value := in.values[d]; value != nil {
		if c.Arity = 0; value.name != "" {
			c.Name = value.name
		}
	}
	in.copies[d] = c
	return c
}

func (in *interpretation) copyDatatype(old *typed.Datatype) {
	data := &typed.Datatype{Co: old.Co}
	var originals []*typed.Decl
	member := func(d *typed.Decl, v *typed.Variant) *typed.Decl {
		if in.copies[d] == nil {
			c := in.blank(d)
			c.Data, c.Variant = data, v
			originals = append(originals, d)
		}
		return in.copies[d]
	}
	data.Decl = member(old.Decl, nil)
	for _, original := range old.Variants {
		v := &typed.Variant{Index: original.Index}
		v.Constructor, v.Recognizer = member(original.Constructor, v), member(original.Recognizer, v)
		for _, accessor := range original.Accessors {
			v.Accessors = append(v.Accessors, member(accessor, nil))
		}
		data.Variants = append(data.Variants, v)
	}
	s := in.inside()
	for i, original := range old.Variants {
		data.Variants[i].Fields = s.Fields(original.Fields)
	}
	for _, d := range originals {
		in.copies[d].Type = s.Type(d.Type)
	}
}

// interpretable reports whether the entry declares a type or a constant that has no definition.
func (en *entry) interpretable() bool {
	if en.derived || en.force().decl == nil || en.class != valueClass && en.class != typeClass {
		return false
	}
	d := en.decl
	return d.Kind == typed.OpaqueType || isOpaqueSubtype(d) || d.Kind == typed.Const && d.Body() == nil
}

// interpret applies the mappings of a theory's name to its instance. With fresh set,
// the uninterpreted declarations that are not mapped become new ones.
func (e *env) interpret(inst *instance, name *ast.Name, fresh bool) *instance {
	in := &interpretation{
		host: slices.Clip(e.unit.theory.Formals), total: true,
		values: map[*typed.Decl]*meaning{}, depends: map[*typed.Decl]bool{},
		copies: map[*typed.Decl]*typed.Decl{}, theories: map[*typed.Theory]*typed.Theory{},
	}
	m := &mapping{interpretation: in, actuals: typed.Identity(in.host)}
	mapped := &instance{unit: inst.unit, actuals: inst.actuals, mapping: inst.mapping.through(&instance{unit: &unit{theory: noTheory}, mapping: m})}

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
