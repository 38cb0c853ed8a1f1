package check

import (
	"path/filepath"
	"slices"

	"pvsgo/parser/ast"
	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// A unit is a theory as the checker knows it.
type unit struct {
	c       *Checker
	theory  *typed.Theory
	folder  string
	rank    int // counts from 1 in the prelude; 0 elsewhere
	entries []*entry
	byName  map[string][]*entry

	imports     instanceSet // all that is visible so far
	exports     []*instance // what an importer sees besides the unit itself
	uses        []importing // as written
	mentioned   []*instance // made by a mapping on a name, and not imported
	companions  []*unit     // of a datatype: NAME_adt_map and NAME_adt_reduce
	datatype    string      // the name of the datatype that the unit was generated for
	assumes     bool        // it has an ASSUMPTION
	conversions []*entry    // the unit's own

	imported  map[string][]*candidate // cached lookups, valid until the next IMPORTING
	converted []*candidate            // cached conversions of the prelude and the imports
	bindings  map[string]int          // how often each name has been bound, which lets a search of the locals stop early
	ownView   *instance

	importDepth int // the longest chain of imports below it
	tableCopies map[*ast.Table]int

	pending  []func() // the prelude's formals and imports, until prepare
	checking bool
	stopped  bool // by a failed IMPORTING, after which errors would mislead
	errors   source.ErrorList
	broken   []*unit // imports that have errors
}

// A class is a name space.
type class uint8

const (
	valueClass class = iota
	typeClass
	formulaClass
	varClass
	theoryClass
	libraryClass
	conversionClass
)

// An entry is one name that a unit declares. Its contents are valid after force.
type entry struct {
	name    string
	pos     source.Pos
	class   class
	unit    *unit
	order   int  // among the unit's entries
	private bool // not exported
	derived bool // generated for a datatype, and only made if it is used
	broken  bool
	resolve func()

	decl       *typed.Decl // nil if it turns out that there is nothing to declare
	variable   *typed.Var  // varClass
	instance   *instance   // theoryClass
	path       string      // libraryClass
	conversion *conversion // conversionClass
	derivation *derivation // of a datatype
	generic    *candidate  // cached
}

func (c *Checker) newUnit(name string, pos source.Pos, prelude bool) *unit {
	u := &unit{c: c, folder: filepath.Dir(pos.Filename()), byName: map[string][]*entry{}, bindings: map[string]int{}}
	u.theory = &typed.Theory{Name: name, Pos: pos, Builtin: prelude || c.finder.Embedded(pos.File), List: u.decls}
	c.byTheory[u.theory] = u
	if prelude {
		c.prelude = append(c.prelude, u)
		c.preludeByName[name] = u
		u.rank = len(c.prelude)
	}
	return u
}

func (u *unit) inPrelude() bool { return u.rank > 0 }

// unitOf returns the unit of a module, checking it if that has not begun.
func (c *Checker) unitOf(module ast.Decl) *unit {
	if u := c.units[module]; u != nil {
		return u
	}
	return c.declareModule(module, false)
}

func (c *Checker) declareModule(module ast.Decl, prelude bool) *unit {
	head := module.Head()
	name := head.Name.Name
	data, isData := module.(*ast.Datatype)
	if isData {
		name += adtSuffix(data.Co)
	}
	u := c.newUnit(name, head.Name.Pos(), prelude)
	c.units[module] = u
	u.checking = true
	u.declareFormals(module)
	if isData {
		u.declareTopDatatype(data)
		u.export(nil)
	} else {
		theory := module.(*ast.Theory)
		u.declareAll(theory.Assuming)
		u.declareAll(theory.Decls)
		u.export(theory.Exporting)
	}
	u.checking = false
	return u
}

// errorLimit is how many errors one theory reports.
const errorLimit = 20

func (u *unit) declareAll(decls []ast.Decl) {
	for _, d := range decls {
		if u.stopped || len(u.errors) >= errorLimit {
			return
		}
		first := len(u.entries)
		u.declare(d)
		if !u.inPrelude() {
			for _, en := range u.entries[first:] {
				if !en.derived {
					en.finish()
					u.run(en.checkUnique)
					en.limitOverloads()
				}
			}
		}
	}
}

// run does work, records its fault if any, and reports whether it succeeded.
func (u *unit) run(work func()) bool {
	fault := attempt(work)
	if fault != nil && fault != followOn &&
		!slices.ContainsFunc(u.errors, func(old *source.Error) bool { return old.Pos == fault.Pos }) {
		u.errors = append(u.errors, fault)
	}
	return fault == nil
}

// essential does work without which the rest of the unit cannot be checked.
// In the prelude it waits until the unit is first used.
func (u *unit) essential(work func()) {
	if u.inPrelude() {
		u.pending = append(u.pending, work)
	} else if !u.stopped && !u.run(work) {
		u.stopped = true
	}
}

func (u *unit) prepare() {
	pending := u.pending
	u.pending = nil
	for _, work := range pending {
		u.run(work)
	}
}

// faults returns the errors of the unit and of all that it imports.
func (u *unit) faults() source.ErrorList {
	var all source.ErrorList
	seen := map[*unit]bool{}
	var visit func(*unit)
	visit = func(u *unit) {
		if !seen[u] {
			seen[u] = true
			for _, imported := range u.broken {
				visit(imported)
			}
			all = append(all, u.errors...)
		}
	}
	visit(u)
	return all
}

func (u *unit) failed() bool { return len(u.errors)+len(u.broken) > 0 }

// add declares a name, whose meaning resolve fills in when it is needed.
func (u *unit) add(name ast.Ident, class class, resolve func(*entry)) *entry {
	en := &entry{name: name.Name, pos: name.Pos(), class: class, unit: u}
	if resolve != nil {
		en.resolve = func() { resolve(en) }
	}
	u.enter(en)
	return en
}

func (u *unit) enter(en *entry) {
	en.order = len(u.entries)
	u.entries = append(u.entries, en)
	if en.name != "" {
		u.byName[en.name] = append(u.byName[en.name], en)
		if en.class != varClass {
			u.c.index[en.name] = append(u.c.index[en.name], en)
		}
	}
}

func (en *entry) force() *entry {
	if en.resolve != nil {
		en.unit.prepare()
	}
	if resolve := en.resolve; resolve != nil {
		en.resolve = nil
		en.broken = !en.unit.run(resolve)
	}
	return en
}

// usable forces the entry, and abandons the declaration at hand if the entry has an error.
func (en *entry) usable() *entry {
	if en.force().broken {
		panic(followOn)
	}
	return en
}

// finish checks all that remains of the entry.
func (en *entry) finish() {
	if en.force(); en.decl != nil && !en.broken {
		en.decl.Definition()
	}
}

// checkUnique refuses a second declaration that no use could tell from the first.
func (en *entry) checkUnique() {
	d := en.decl
	if d == nil || en.broken {
		return
	}
	for _, other := range en.unit.byName[en.name] {
		old := other.decl
		if other.order >= en.order || other.class != en.class || old == nil || other.broken || other.derived {
			continue
		}
		same := old.Kind == typed.Formula && d.Kind == typed.Formula
		switch en.class {
		case valueClass:
			same = typed.Equal(old.Type, d.Type)
		case typeClass:
			same = old.OwnParams == d.OwnParams && typed.Equal(typed.DomainOf(old.TypeArgs), typed.DomainOf(d.TypeArgs))
		}
		if same {
			panic(source.Errorf(en.pos, "%s is already declared in this theory", en.name).
				Notef(other.pos, "the earlier declaration"))
		}
	}
}

func (u *unit) decls() []*typed.Decl {
	var decls []*typed.Decl
	for _, en := range u.entries {
		if en.derived {
			continue
		}
		if d := en.force().decl; d != nil && !en.broken && d.Kind != typed.FormalType && d.Kind != typed.FormalConst {
			decls = append(decls, d)
		}
	}
	return decls
}
