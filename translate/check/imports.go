package check

import (
	"errors"
	"slices"
	"strings"

	"pvsgo/parser/ast"
	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// An instance is a unit with actuals for its formals, or without if it is generic.
type instance struct {
	unit       *unit
	actuals    []typed.Actual
	mapping    *mapping // or nil
	candidates map[*entry]*candidate
	formals    []*typed.Decl // that the actuals mention, once known
	known      bool
}

// An importing is an instance that a unit names, and where.
type importing struct {
	pos      source.Pos
	instance *instance
}

func (i *instance) generic() bool { return len(i.actuals) < len(i.unit.theory.Formals) }

func (i *instance) equals(other *instance) bool {
	return i == other || i.unit == other.unit && i.mapping.equals(other.mapping) && typed.EqualActuals(i.actuals, other.actuals)
}

// self returns the unit as its own declarations see it.
func (u *unit) self() *instance {
	if u.ownView == nil || len(u.ownView.actuals) != len(u.theory.Formals) {
		u.ownView = &instance{unit: u, actuals: typed.Identity(u.theory.Formals)}
	}
	return u.ownView
}

// An instanceSet holds distinct instances in the order of their arrival.
type instanceSet struct {
	all    []*instance
	byUnit map[*unit][]*instance
	later  map[instanceKey][]*instance // those of each unit after the first few
}

type instanceKey struct {
	unit    *unit
	actuals uint32
}

func (s *instanceSet) add(inst *instance) bool {
	const few = 8
	known := s.byUnit[inst.unit]
	if slices.ContainsFunc(known[:min(len(known), few)], inst.equals) {
		return false
	}
	if s.byUnit == nil {
		s.byUnit, s.later = map[*unit][]*instance{}, map[instanceKey][]*instance{}
	}
	if len(known) >= few {
		key := instanceKey{inst.unit, typed.HashActuals(inst.actuals)}
		if slices.ContainsFunc(s.later[key], inst.equals) {
			return false
		}
		s.later[key] = append(s.later[key], inst)
	}
	s.all = append(s.all, inst)
	s.byUnit[inst.unit] = append(s.byUnit[inst.unit], inst)
	return true
}

// through returns inner, whose actuals mention the formals of outer's unit, as
// seen by an importer of outer. If outer is generic, so is what depends on it.
func (inner *instance) through(outer *instance) *instance {
	if !inner.known {
		inner.known = true
		for _, a := range inner.actuals {
			_, formals := typed.Free(a)
			inner.formals = append(inner.formals, formals...)
		}
	}
	if len(inner.formals) == 0 && inner.mapping == nil && outer.mapping == nil {
		return inner
	}
	seen := &instance{unit: inner.unit, mapping: inner.mapping.through(outer)}
	if !outer.generic() || len(inner.formals) == 0 {
		seen.actuals = outer.subst().Actuals(inner.actuals)
	}
	return seen
}

// subst returns the substitution that takes the unit's view to the importer's.
func (i *instance) subst() *typed.Subst {
	return i.mapping.apply(typed.Bind(i.unit.theory.Formals, i.actuals))
}

// addTo adds the instance, and all that it exports, to a set.
func (i *instance) addTo(set *instanceSet) {
	if !set.add(i) {
		return
	}
	for _, exported := range i.unit.exports {
		set.add(exported.through(i))
	}
}

func (u *unit) importInstance(pos source.Pos, inst *instance) {
	u.uses = append(u.uses, importing{pos, inst})
	u.theory.Imports = append(u.theory.Imports, typed.Instance{Theory: inst.unit.theory, Actuals: inst.actuals})
	before := len(u.imports.all)
	inst.addTo(&u.imports)
	u.imported, u.converted = nil, nil
	for _, added := range u.imports.all[before:] {
		for _, a := range added.actuals {
			limitActual(pos, a)
		}
	}
	if len(u.imports.all) > instanceLimit {
		fail(pos, "this brings more than the limit of %d theory instances into scope", instanceLimit)
	}
}

func (u *unit) importsDirectly(inst *instance) bool {
	return slices.ContainsFunc(u.uses, func(use importing) bool { return use.instance.equals(inst) })
}

// declareImport handles IMPORTING, with or without AS, and with fresh set, THEORY =.
func (u *unit) declareImport(head *ast.DeclHead, name *ast.Name, fresh bool) {
	e := u.env()
	var abbreviation *entry
	if head.Name.Name != "" {
		abbreviation = u.add(head.Name, theoryClass, func(*entry) {})
	}
	u.essential(func() {
		inst := e.instanceWith(name, fresh)
		if abbreviation != nil {
			abbreviation.instance = inst
		}
		u.importInstance(name.Pos(), inst)
		if inst.unit.datatype == name.ID {
			for _, companion := range inst.unit.companions {
				u.imports.add(&instance{unit: companion})
			}
		}
	})
}

// instance resolves the name of a theory with its actuals and mappings.
func (e *env) instance(name *ast.Name) *instance { return e.instanceWith(name, false) }

func (e *env) instanceWith(name *ast.Name, fresh bool) *instance {
	var inst *instance
	if named := e.abbreviations(name.ID); len(named) > 0 && name.Library == "" && (name.Actuals == nil || named[0].generic()) {
		inst = named[0]
	} else {
		inst = &instance{unit: e.findUnit(name)}
	}
	inst.unit.prepare()
	if len(name.Actuals) > 0 {
		formals := inst.unit.theory.Formals
		if want := countWritten(formals); want != len(name.Actuals) {
			fail(name.Pos(), "theory %s takes %s, not %d", name.ID, source.Plural(want, "parameter"), len(name.Actuals))
		}
		inst = &instance{unit: inst.unit, actuals: e.actuals(formals, nil, e.arguments(name.Actuals)), mapping: inst.mapping}
	}
	if len(name.Mappings) > 0 || name.Target != nil || fresh {
		inst = e.interpret(inst, name, fresh)
	}
	return inst
}

func (e *env) findUnit(name *ast.Name) *unit {
	u, c := e.unit, e.unit.c
	if inPrelude := c.preludeByName[name.ID]; u.inPrelude() && inPrelude != nil {
		return inPrelude
	}
	request := Request{From: name.File, Library: name.Library, Name: name.ID}
	for _, en := range e.entries(name.Library, libraryClass) {
		request.LibraryPath = en.path
	}
	module, err := c.find(request)
	if known := e.knownUnit(name.ID); known != nil && (errors.Is(err, ErrNotFound) && (name.Library == "" || !known.inPrelude()) || err == nil && c.units[module] == u) {
		return known
	}
	if _, isSyntax := errors.AsType[*source.Error](err); isSyntax {
		u.errors.Add(err)
		panic(followOn)
	} else if err != nil {
		fail(name.Pos(), "cannot import %s: %v", name.ID, err)
	}
	limitImportDepth(name.Pos(), c.importDepth+1)
	c.importDepth++
	found := c.unitOf(module)
	c.importDepth--
	if found.checking {
		fail(name.Pos(), "theory %s imports itself, directly or through other theories", name.ID)
	}
	if found.failed() {
		u.broken = append(u.broken, found)
		panic(followOn)
	}
	u.importDepth = max(u.importDepth, found.importDepth+1)
	limitImportDepth(name.Pos(), u.importDepth)
	for _, generated := range append([]*unit{found}, found.companions...) {
		if generated.answersTo(name.ID) {
			return generated
		}
	}
	panic(source.Errorf(name.Pos(), "cannot import %s: %s generates no such theory", name.ID, module.Head().Name.Name))
}

// find locates a theory. For NAME_adt and its like, the datatype NAME comes before
// the file of that name, which PVS writes only for people to read.
func (c *Checker) find(request Request) (ast.Decl, error) {
	if data := c.generatorOf(request); data != nil {
		return data, nil
	}
	return c.finder.Find(request)
}

// generatorOf returns the datatype that the requested theory is generated for, or nil.
func (c *Checker) generatorOf(request Request) *ast.Datatype {
	for _, co := range []bool{false, true} {
		if at := strings.LastIndex(request.Name, adtSuffix(co)); at > 0 {
			base := request
			base.Name = request.Name[:at]
			module, _ := c.finder.Find(base)
			if data, ok := module.(*ast.Datatype); ok && slices.Contains(generatedSuffixes, request.Name[at+len(adtSuffix(co)):]) {
				return data
			}
		}
	}
	return nil
}

var generatedSuffixes = []string{"", "_map", "_reduce", "_coreduce"}

// knownUnit returns the prelude's or an already imported theory of that name, or nil.
func (e *env) knownUnit(name string) *unit {
	if u := e.unit.c.preludeByName[name]; u != nil {
		return u
	}
	for _, inst := range e.unit.imports.all {
		if inst.unit.answersTo(name) {
			return inst.unit
		}
	}
	return nil
}

func (u *unit) answersTo(name string) bool { return u.theory.Name == name || u.datatype == name }

// export settles what importers see.
func (u *unit) export(clause *ast.Exporting) {
	u.exports = u.imports.all
	if clause == nil {
		return
	}
	u.essential(func() {
		e := u.env()
		listed := map[*entry]bool{}
		for _, name := range clause.Names {
			if len(u.byName[name.Name.Name]) == 0 && !strings.Contains(name.Name.Name, "_TCC") {
				fail(name.Pos(), "%s is not declared in this theory, so EXPORTING cannot name it", name.Name.Name)
			}
			for _, en := range u.byName[name.Name.Name] {
				listed[en] = listed[en] || e.qualifies(en, name.Qualifier)
			}
		}
		for _, en := range u.entries {
			if en.name != "" && listed[en] == clause.All && en.class != theoryClass && !en.ofDatatype(listed) {
				en.private = true
			}
		}
		if clause.WithKeyword == "" {
			var with instanceSet
			for _, name := range clause.Theories {
				named := e.instance(name)
				for _, inst := range u.imports.byUnit[named.unit] {
					if named.generic() || typed.EqualActuals(inst.actuals, named.actuals) {
						inst.addTo(&with)
					}
				}
			}
			u.exports = with.all
		}
	})
}

// ofDatatype reports whether the entry comes with a datatype that EXPORTING lists.
func (en *entry) ofDatatype(listed map[*entry]bool) bool {
	if en.derived {
		return true
	}
	if en.decl == nil || en.decl.Data == nil || en.class != valueClass {
		return false
	}
	return slices.ContainsFunc(en.unit.byName[en.decl.Data.Decl.Name], func(owner *entry) bool { return listed[owner] })
}

// qualifies reports whether the entry is of the kind or type written after its name.
func (e *env) qualifies(en *entry, q ast.Qualifier) bool {
	switch {
	case q.Type != nil:
		return en.class == valueClass && en.force().decl != nil && typed.Compatible(en.decl.Type, e.typ(q.Type))
	case q.Keyword == "TYPE":
		return en.class == typeClass
	case q.Keyword == "THEORY":
		return en.class == theoryClass
	}
	return q.Keyword == "" || en.class == formulaClass
}
