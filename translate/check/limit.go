package check

import (
	"pvsgo/parser/ast"
	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// These limits refuse what would take the checker more than about linear time.
const (
	// The next four can double with each definition, call or level of imports.
	sizeLimit       = 1_000_000 // components of a type
	expressionLimit = 1_000_000 // parts of the expressions in a type or an instance
	instanceLimit   = 20_000    // instances visible in one theory
	tableCopyLimit  = 10_000    // copies of a TABLE in the subjects and headings of others

	// The work grows as the square of the rest.
	typeDepthLimit   = 2000
	importDepthLimit = 2000
	overloadLimit    = 1000 // declarations of one name in a theory, or CONVERSIONs
)

func limitSize(pos source.Pos, t typed.Type) typed.Type {
	limitActual(pos, typed.Actual{Type: t})
	return t
}

func limitActual(pos source.Pos, a typed.Actual) {
	switch extent := typed.ExtentOf(a); {
	case a.Type != nil && typed.Size(a.Type) > sizeLimit:
		fail(pos, "this type has more than the limit of %d components when written out", sizeLimit)
	case extent.Depth > typeDepthLimit:
		fail(pos, "this type is nested deeper than the limit of %d levels", typeDepthLimit)
	case extent.Parts > expressionLimit:
		fail(pos, "an expression in this type or instance has more than the limit of %d parts when written out", expressionLimit)
	}
}

func limitImportDepth(pos source.Pos, depth int) {
	if depth > importDepthLimit {
		fail(pos, "imports are nested deeper than the limit of %d theories", importDepthLimit)
	}
}

// limitOverloads stops the unit at the entry that is one too many.
func (en *entry) limitOverloads() {
	rivals, what := en.unit.byName[en.name], "declarations of "+en.name
	if en.class == conversionClass {
		rivals, what = en.unit.conversions, "CONVERSIONs"
	}
	if len(rivals) > overloadLimit && en.class != varClass {
		en.unit.essential(func() { fail(en.pos, "this theory has more than the limit of %d %s", overloadLimit, what) })
	}
}

// countCopy records one more survey of a TABLE. Its subjects are surveyed for each heading, and its column headings for each row.
func (u *unit) countCopy(table *ast.Table) {
	if u.tableCopies == nil {
		u.tableCopies = map[*ast.Table]int{}
	}
	if u.tableCopies[table]++; u.tableCopies[table] > tableCopyLimit {
		fail(table.Pos(), "this TABLE is repeated more than the limit of %d times, once for each heading of those around it; give it a name", tableCopyLimit)
	}
}
