package emit

import (
	"github.com/dave/jennifer/jen"

	"pvsgo/translate/ir"
)

// source returns the lines of the user's spec that a fault may have to show.
func (e *emitter) source() jen.Code {
	var items []jen.Code
	for _, l := range e.program.Source() {
		fields := []jen.Code{field("File", jen.Lit(e.fileName(l.File))), field("Number", jen.Lit(l.Number)), field("Alias", jen.Lit(l.Alias)), field("Text", jen.Lit(l.Text))}
		if l.Call > 0 {
			fields = append(fields, field("Call", jen.Lit(l.Call)))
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
