package check

import (
	"strings"

	"pvsgo/parser/ast"
	"pvsgo/parser/source"
)

// failUnknown reports a name that denotes nothing of the wanted class, with the likeliest reason.
func (e *env) failUnknown(name *ast.Name, wanted class) {
	if e.draft != nil {
		e.draft.misspelt = true
	}
	noun := map[class]string{valueClass: "name", typeClass: "type"}[wanted]
	id := name.ID
	if name.Theory != "" {
		if len(e.abbreviations(name.Theory)) == 0 && e.knownUnit(name.Theory) == nil && !e.unit.answersTo(name.Theory) {
			fault := source.Errorf(name.Pos(), "theory %s is not imported here", name.Theory)
			if e.unit.bindings[name.Theory] > 0 || len(e.entries(name.Theory, valueClass)) > 0 {
				fault.Notef(source.Pos{}, "a field is selected with a backquote, as in %s`%s", name.Theory, id)
			}
			panic(fault)
		}
		id = name.Theory + "." + id
	}
	if members := e.members(name, wanted); len(members) > 0 {
		fault := source.Errorf(name.Pos(), "no %s takes these actual parameters", id)
		for _, m := range members {
			d := m.entry.decl
			fault.Notef(d.Pos, "%s takes %s", d.QualifiedName(), source.Plural(countWritten(d.Params), "parameter"))
		}
		panic(fault)
	}
	for other, what := range []string{valueClass: "a constant", typeClass: "a type", formulaClass: "a formula"} {
		if len(e.members(name, class(other))) > 0 {
			fail(name.Pos(), "%s is %s, but %s is expected here", id, what, map[class]string{valueClass: "an expression", typeClass: "a type"}[wanted])
		}
	}
	fault := source.Errorf(name.Pos(), "unknown %s %s", noun, id)
	if later := e.declaredLater(name); later != nil {
		if later.Pos().Offset <= name.Pos().Offset {
			fault.Notef(source.Pos{}, "a definition that uses itself must be RECURSIVE and have a MEASURE")
		} else {
			fault.Notef(later.Pos(), "it is declared later; PVS needs the declaration first")
		}
	} else if near := e.nearName(name.ID, wanted); near != "" {
		fault.Notef(source.Pos{}, "did you mean %s?", near)
	}
	panic(fault)
}

// declaredLater returns the unit's declaration of the name that is not yet in scope, or nil.
func (e *env) declaredLater(name *ast.Name) ast.Decl {
	for module, u := range e.unit.c.units {
		if theory, ok := module.(*ast.Theory); ok && u == e.unit && name.File == theory.File {
			for _, d := range theory.Decls {
				if d.Head().Name.Name == name.ID && d.End().Offset > name.Pos().Offset {
					return d
				}
			}
		}
	}
	return nil
}

// nearName returns the visible name that is spelt most like id, or "".
func (e *env) nearName(id string, wanted class) string {
	var names []string
	for l := e.locals; l != nil && wanted == valueClass; l = l.outer {
		names = append(names, l.variable.Name)
	}
	for _, en := range e.unit.entries[:e.limit] {
		if en.class == wanted {
			names = append(names, en.name)
		}
	}
	for _, inst := range e.unit.imports.all {
		names = appendNames(names, inst.unit, wanted)
	}
	for _, u := range e.unit.c.prelude {
		names = appendNames(names, u, wanted)
	}
	return nearest(id, names)
}

func appendNames(names []string, u *unit, wanted class) []string {
	for _, en := range u.entries {
		if en.class == wanted && !en.private {
			names = append(names, en.name)
		}
	}
	return names
}

// nearest returns the first of the names that is fewest edits from id, or "" if none is near.
func nearest(id string, names []string) string {
	const longestCompared = 60
	wanted := []rune(strings.ToLower(id))
	best, limit := "", min(len(wanted)/3, 3)+1
	for _, name := range names {
		have := []rune(strings.ToLower(name))
		if name == id || len(have) > longestCompared || max(len(have)-len(wanted), len(wanted)-len(have)) >= limit {
			continue
		}
		if d := editDistance(wanted, have); d < limit {
			best, limit = name, d
		}
	}
	return best
}

// editDistance counts insertions, deletions, changes and swaps of neighbours.
func editDistance(a, b []rune) int {
	rows := make([][]int, len(a)+1)
	for i := range rows {
		rows[i] = make([]int, len(b)+1)
		for j := range rows[i] {
			if i == 0 || j == 0 {
				rows[i][j] = i + j
				continue
			}
			change := rows[i-1][j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			rows[i][j] = min(change, rows[i-1][j]+1, rows[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				rows[i][j] = min(rows[i][j], rows[i-2][j-2]+1)
			}
		}
	}
	return rows[len(a)][len(b)]
}
