package lower

import (
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// readLimit is the most cells that Reader reads in an array whose size is a constant.
const readLimit = 1 << 12

// Reader returns the function of params and then a value of type t, which may mention them, that reads each
// cell of the arrays in that value and its fields. So it does the work that a LAMBDA has put off.
func (l *Lowerer) Reader(params []*typed.Var, t typed.Type) *ir.Func {
	whole := &typed.Var{Name: "result", Type: t}
	b := l.begin(&ir.Func{Name: "read", Library: true, Result: types.Boolean}, nil, append(slices.Clone(params), whole))
	b.finish(b.read(t, b.values[whole]))
	return b.fn
}

// read yields TRUE.
func (b *builder) read(t typed.Type, x *ir.Var) *ir.Var {
	t = typed.Base(t)
	if f, ok := t.(*typed.Func); ok && b.isRange(f.Domain) && b.size(f.Domain, nil) <= readLimit {
		return b.quantify(ir.Forall, "i", f.Domain, func(i *ir.Var) *ir.Var {
			b.bind(f.Var, i)
			return b.read(f.Range, b.applyPacked(x, i))
		})
	}
	if x.Type.Kind == types.Record {
		names, fields := fieldsOf(t)
		for i, value := range b.fieldsNamed(x, names) {
			b.bind(fields[i].Var, value)
			b.read(fields[i].Type, value)
		}
	}
	return b.truth(true)
}
