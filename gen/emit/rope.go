package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// ropeShortcut begins a function that package rope can stand in for.
func (w *function) ropeShortcut() {
	f := w.f
	foreign := func(v *ir.Var) bool { return v.Type.Kind != types.Number && v.Type != f.Result }
	if f.Rope == "" || !w.tables[f.Result] || slices.ContainsFunc(f.Body.Params, foreign) || f.Body.Has((*ir.Stmt).Acts) {
		return
	}
	var args []expr
	for _, param := range f.Body.Params {
		args = append(args, w.into(param, inBox(param.Type)))
	}
	made := w.newLocal("made").expr()
	try := call(w.rt("rope", f.Rope), append(args, w.cellSharer(f.Result.Result), w.site(f.Pos))...)
	w.addAt(f.Pos, jen.If(jen.Add(made.code).Op(":=").Add(try.code), binary(made, "!=", ident("nil")).code).Block(returning(made)...))
}
