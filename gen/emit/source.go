package emit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/dave/jennifer/jen"

	"pvsgo/translate/ir"
	"pvsgo/translate/library"
)

// source returns the lines of the user's spec that a fault may have to show.
func (e *emitter) source() jen.Code {
	var items []jen.Code
	for _, l := range slices.SortedFunc(maps.Values(e.lines), func(a, b *line) int {
		return cmp.Or(cmp.Compare(a.pos.Filename(), b.pos.Filename()), cmp.Compare(a.pos.Line(), b.pos.Line()), cmp.Compare(a.pos.SourceLine(), b.pos.SourceLine()))
	}) {
		if !l.pos.IsValid() || library.Has(l.pos.Filename()) {
			continue
		}
		fields := []jen.Code{
			field("File", jen.Lit(l.pos.Filename())), field("Number", jen.Lit(l.pos.Line())),
			field("Alias", jen.Lit(directiveName(l.pos))), field("Text", jen.Lit(l.pos.SourceLine())),
		}
		if l.call > 0 {
			fields = append(fields, field("Call", jen.Lit(l.call)))
		}
		items = append(items, jen.Values(fields...))
	}
	return lines(e.rt("fault", "Source"), items)
}

func (e *emitter) formulas(formulas []ir.Formula) jen.Code {
	var items []jen.Code
	for _, formula := range formulas {
		items = append(items, jen.Values(field("Name", jen.Lit(formula.Name)), field("Compute", jen.Id(e.funcs[formula.Func]))))
	}
	return lines(jen.Index().Add(e.rt("program", "Formula")), items)
}
