package check

import (
	"maps"
	"slices"

	"pvsgo/parser/ast"
	"pvsgo/translate/typed"
)

// An Extension adds declarations at the end of a theory, as a prompt does.
type Extension struct {
	unit  *unit
	added map[string][]*entry // by the name of the declaration that made them
}

// Extend returns an extension of a theory that no other imports.
func (c *Checker) Extend(theory *typed.Theory) *Extension {
	return &Extension{c.byTheory[theory], map[string][]*entry{}}
}

// Declare adds all the declarations, or on an error none. Each hides what an earlier
// call declared under its name. Whatever was checked before keeps the old meaning.
func (x *Extension) Declare(decls []ast.Decl) error {
	u := x.unit
	before, imports := *u, u.theory.Imports
	before.imports.byUnit = maps.Clone(u.imports.byUnit)
	var hidden []*entry
	for _, d := range decls {
		hidden = append(hidden, x.added[d.Head().Name.Name]...)
	}
	u.setEntries(slices.DeleteFunc(slices.Clone(u.entries), func(en *entry) bool { return slices.Contains(hidden, en) }))
	added := map[string][]*entry{}
	for _, d := range decls {
		first := len(u.entries)
		u.declareAll([]ast.Decl{d})
		if name := d.Head().Name.Name; name != "" {
			added[name] = append(added[name], u.entries[first:]...)
		}
	}
	if err := u.faults().Err(); err != nil {
		u.setEntries(before.entries)
		*u, u.theory.Imports = before, imports
		u.imported, u.converted = nil, nil
		return err
	}
	for _, en := range hidden {
		delete(u.self().candidates, en)
	}
	maps.Copy(x.added, added)
	return nil
}

// setEntries makes these the unit's entries.
func (u *unit) setEntries(entries []*entry) {
	for name := range u.byName {
		u.c.index[name] = slices.DeleteFunc(u.c.index[name], func(en *entry) bool { return en.unit == u })
	}
	clear(u.byName)
	u.entries = make([]*entry, 0, len(entries))
	for _, en := range entries {
		u.enter(en)
	}
}

// Names returns the names that are visible at the end of a theory, in order.
func (c *Checker) Names(theory *typed.Theory) []string {
	u := c.byTheory[theory]
	names := slices.Collect(maps.Keys(u.byName))
	for name, entries := range c.index {
		if slices.ContainsFunc(entries, u.sees) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
