package check

import (
	"path/filepath"
	"slices"
	"strings"

	"pvsgo/parser/ast"
	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// An env is a place in a unit: it sees the entries before limit, and its own bindings.
type env struct {
	unit     *unit
	limit    int
	locals   *local
	formals  []*typed.Decl // of the declaration at hand
	freeVars bool          // a VAR may be used without being bound, as in a formula

	draft     *draft   // the body at hand, under recovery only
	surveying ast.Expr // the innermost expression of the draft
}

type local struct {
	variable *typed.Var
	outer    *local
}

// env returns the place after all that the unit has declared so far.
func (u *unit) env() *env { return &env{unit: u, limit: len(u.entries)} }

// with returns e with more variables in scope.
func (e *env) with(vars ...*typed.Var) *env {
	inner := *e
	for _, v := range vars {
		inner.locals = &local{v, inner.locals}
		e.unit.bindings[v.Name]++
	}
	return &inner
}

// seesGenerically reports whether other is a theory of the prelude that u may use.
func (u *unit) seesGenerically(other *unit) bool {
	return other.inPrelude() && (!u.inPrelude() || other.rank < u.rank)
}

func (u *unit) sees(en *entry) bool {
	return !en.private && en.unit != u && (u.seesGenerically(en.unit) || u.imports.byUnit[en.unit] != nil)
}

// ownEntries returns the unit's entries of a name and class that are visible here.
func (e *env) ownEntries(name string, class class) []*entry {
	var found []*entry
	for _, en := range e.unit.byName[name] {
		if en.order < e.limit && en.class == class {
			found = append(found, en.usable())
		}
	}
	return found
}

// entries returns all visible entries of a name and class, the unit's own last.
func (e *env) entries(name string, class class) []*entry {
	var found []*entry
	for _, en := range e.unit.c.index[name] {
		if en.class == class && e.unit.sees(en) {
			found = append(found, en.usable())
		}
	}
	return append(found, e.ownEntries(name, class)...)
}

// instancesOf returns the visible instances of a unit.
func (e *env) instancesOf(other *unit) []*instance {
	if other == e.unit {
		return []*instance{other.self()}
	}
	found := e.unit.imports.byUnit[other]
	if e.unit.seesGenerically(other) && !slices.ContainsFunc(found, func(i *instance) bool { return len(i.actuals) == 0 && i.mapping == nil }) {
		return append(slices.Clip(found), &instance{unit: other})
	}
	return found
}

// abbreviations returns the instances that AS or THEORY = gave this name, nearest first.
func (e *env) abbreviations(name string) []*instance {
	var found instanceSet
	for _, en := range slices.Backward(e.entries(name, theoryClass)) {
		if en.unit == e.unit {
			return []*instance{en.instance}
		}
		for _, outer := range e.instancesOf(en.unit) {
			found.add(en.instance.through(outer))
		}
	}
	return found.all
}

// plain returns the declarations that a name without qualifier or actuals may denote.
func (e *env) plain(name string, class class) []*candidate {
	u := e.unit
	found, cached := u.imported[name]
	if !cached || class != valueClass {
		found = nil
		for _, en := range u.c.index[name] {
			if en.class == class && u.sees(en) && en.usable().decl != nil {
				for _, inst := range e.instancesOf(en.unit) {
					found = append(found, inst.candidate(en))
				}
			}
		}
		if class == valueClass {
			if u.imported == nil {
				u.imported = map[string][]*candidate{}
			}
			u.imported[name] = found
		}
	}
	found = slices.Clip(found)
	for _, en := range e.ownEntries(name, class) {
		if d := en.decl; d != nil && d.OwnParams > 0 && slices.Contains(e.formals, d.Params[len(d.Params)-1]) {
			found = append(found, candidateOf(d, typed.Identity(d.Params), u)) // inside its own definition
		} else if d != nil {
			found = append(found, u.self().candidate(en))
		}
	}
	return found
}

// globals returns the declarations of a class that a name may denote.
func (e *env) globals(name *ast.Name, class class) []*candidate {
	if len(name.Mappings) > 0 || name.Target != nil {
		return e.mappedGlobals(name, class)
	}
	if name.Theory == "" && name.Library == "" && len(name.Actuals)+len(name.DeclActuals) == 0 {
		for _, f := range slices.Backward(e.formals) {
			if f.Name == name.ID && class == classOf(f) {
				return []*candidate{candidateOf(f, nil, nil)}
			}
		}
		return e.plain(name.ID, class)
	}
	var found []*candidate
	var firstFault *source.Error
	first, second := e.arguments(name.Actuals), e.arguments(name.DeclActuals)
	for _, m := range e.members(name, class) {
		fault := attempt(func() { found = append(found, e.withActuals(name, m, first, second)...) })
		if fault == followOn {
			panic(fault)
		} else if firstFault == nil {
			firstFault = fault
		}
	}
	if len(found) == 0 && firstFault != nil {
		panic(firstFault)
	}
	return found
}

func classOf(d *typed.Decl) class {
	if d.IsType() {
		return typeClass
	}
	return valueClass
}

// A member is an entry with the instances of its unit that a name may mean.
type member struct {
	entry     *entry
	instances []*instance
}

// members returns the entries that a name may denote, ignoring its actuals.
func (e *env) members(name *ast.Name, class class) []member {
	var found []member
	if named := e.abbreviations(name.Theory); len(named) > 0 && name.Library == "" {
		for _, inst := range named {
			found = append(found, inst.members(name.ID, class)...)
		}
		if len(found) > 0 {
			return found
		}
	}
	for _, en := range e.entries(name.ID, class) {
		if en.decl != nil && (name.Theory == "" || en.unit.answersTo(name.Theory)) {
			found = append(found, member{en, e.instancesOf(en.unit)})
		}
	}
	if name.Library != "" {
		inLibrary := func(m member) bool { return filepath.Base(m.entry.unit.folder) == name.Library }
		if slices.ContainsFunc(found, inLibrary) {
			found = slices.DeleteFunc(found, func(m member) bool { return !inLibrary(m) })
		}
	}
	return found
}

// members returns what follows the dot after an abbreviation: a name of the
// theory, or else of one that it exports, or another abbreviation and a name.
func (i *instance) members(id string, class class) []member {
	var found []member
	if first, rest, dotted := strings.Cut(id, "."); dotted {
		for _, en := range i.unit.byName[first] {
			if en.class == theoryClass {
				found = append(found, en.usable().instance.through(i).members(rest, class)...)
			}
		}
		return found
	}
	collect := func(u *unit, view func() *instance) {
		for _, en := range u.byName[id] {
			if en.class == class && !en.private && en.usable().decl != nil {
				found = append(found, member{en, []*instance{view()}})
			}
		}
	}
	if collect(i.unit, func() *instance { return i }); len(found) == 0 {
		for _, inner := range i.unit.exports {
			collect(inner.unit, func() *instance { return inner.through(i) })
		}
	}
	return found
}

// withActuals returns the candidates that a member gives with the actuals written in a name.
// A lone list of actuals after an unqualified name may be the theory's or the declaration's.
func (e *env) withActuals(name *ast.Name, m member, first, second []*argument) []*candidate {
	d, u := m.entry.decl, m.entry.unit
	inherited, own := d.Params[:len(d.Params)-d.OwnParams], d.Params[len(d.Params)-d.OwnParams:]
	if u == e.unit && len(d.Params) == 0 && len(first) == countWritten(u.theory.Formals) && len(second) == 0 {
		return []*candidate{u.self().candidate(m.entry)} // a formal, with the theory's own formals after it
	}
	forTheory := len(first) > 0 && len(first) == countWritten(inherited)
	if name.Theory == "" && len(second) == 0 && len(first) == countWritten(own) && (!forTheory || u == e.unit) {
		first, second = nil, first
	} else if len(first) > 0 && !forTheory {
		return nil
	}
	if len(second) > 0 && len(second) != countWritten(own) {
		return nil
	}
	instances := m.instances
	if len(first) > 0 {
		instances = []*instance{{unit: u, actuals: e.actuals(inherited, nil, first), mapping: instances[0].mapping}}
	}
	var found []*candidate
	for _, inst := range instances {
		cand := inst.candidate(m.entry)
		if len(second) > 0 {
			ref := cand.ref()
			known := len(ref.Actuals) - len(own)
			actuals := e.actuals(ref.Decl.Params, ref.Actuals[:known], second)
			cand = newCandidate(&typed.Ref{At: ref.At, Decl: ref.Decl, Actuals: actuals}, cand.open[:len(cand.open)-len(own)], u)
		}
		found = append(found, cand)
	}
	return found
}

// values returns the variables and constants that a name may denote.
func (e *env) values(name *ast.Name) []*candidate {
	found := e.globals(name, valueClass)
	if name.Theory != "" || name.Library != "" || len(name.Actuals)+len(name.Mappings) > 0 {
		return found
	}
	var variables []*candidate
	for l, unseen := e.locals, e.unit.bindings[name.ID]; l != nil && unseen > 0; l = l.outer {
		v := l.variable
		if v.Name != name.ID {
			continue
		}
		unseen--
		if !slices.ContainsFunc(variables, func(inner *candidate) bool { return typed.Compatible(inner.typ, v.Type) }) {
			variables = append(variables, &candidate{expr: v.At(name.Pos()), typ: v.Type, shadowed: len(variables) > 0})
		}
	}
	if len(variables) == 0 && (e.freeVars || len(found) == 0) {
		for _, v := range e.declaredVars(name.ID) {
			variables = append(variables, &candidate{expr: v.At(name.Pos()), typ: v.Type, free: true})
		}
	}
	if len(variables) == 0 {
		return found
	}
	return append(variables, found...)
}

// declaredVars returns the VARs of a name, the latest first, without those that a later one of their shape hides.
func (e *env) declaredVars(name string) []*typed.Var {
	var vars []*typed.Var
	for _, en := range slices.Backward(e.ownEntries(name, varClass)) {
		if !slices.ContainsFunc(vars, func(later *typed.Var) bool { return typed.Compatible(later.Type, en.variable.Type) }) {
			vars = append(vars, en.variable)
		}
	}
	return vars
}
