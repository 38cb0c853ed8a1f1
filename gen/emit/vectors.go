package emit

// A package's users hold a bit vector as the least unsigned type that fits it, as a table does.
// Ground code computes with it as with any number, so it is converted wherever it enters or leaves
// what they see: a record's field, or a parameter or the result of an export, a binding or a closure.

import (
	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// isVector reports whether t is the number for a bit vector that Go code meets.
func isVector(t *types.Type) bool { return t.Kind == types.Number && t.Notation == types.Bits }

// outerType is goType for what Go code sees.
func (e *emitter) outerType(t *types.Type) *jen.Statement {
	if isVector(t) {
		return e.cellType(t)
	}
	return e.goType(t)
}

func toOuter(x expr, t *types.Type) expr {
	if isVector(t) {
		return toCell(x, t)
	}
	return x
}

func fromOuter(x expr, t *types.Type) expr {
	if isVector(t) {
		return fromCell(x, t)
	}
	return x
}

// outerParams is params for a function that Go code calls. It also returns them as they are, to be passed on.
func (w *function) outerParams(vs []*ir.Var) (declared []jen.Code, passed []expr) {
	for _, v := range vs {
		l := w.newLocal(v.Name)
		w.values[v] = fromOuter(l.expr(), v.Type)
		declared, passed = append(declared, jen.Id(l.name).Add(w.outerType(v.Type))), append(passed, l.expr())
	}
	return declared, passed
}

// fieldOf returns field i of x, which is of the record type or datatype t. A datatype's fields are private.
func (e *emitter) fieldOf(x expr, t *types.Type, i int) expr {
	if x = x.dot(e.layout(t).fields[i]); t.Kind == types.Record {
		return fromOuter(x, t.Fields[i].Type)
	}
	return x
}
