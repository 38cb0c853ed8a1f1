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
	if f, ok := t.(*typed.Func); ok {
		axes := []typed.Field{{Type: f.Domain}}
		if tuple, ok := typed.Base(f.Domain).(*typed.TupleType); ok && typed.Super(f.Domain) == nil && len(tuple.Fields) > 1 {
			axes = tuple.Fields
		}
		return b.readAlong(f, x, axes, nil)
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

// readAlong reads the cells of x whose indices start with chosen. There is one axis for each index.
func (b *builder) readAlong(f *typed.Func, x *ir.Var, axes []typed.Field, chosen []*ir.Var) *ir.Var {
	if len(chosen) == len(axes) {
		index := b.pack(chosen)
		b.bind(f.Var, index)
		return b.read(f.Range, b.applyPacked(x, index))
	}
	axis := axes[len(chosen)]
	if !b.isRange(axis.Type) || b.size(axis.Type, nil) > readLimit {
		return b.truth(true)
	}
	return b.quantify(ir.Forall, "i", axis.Type, func(i *ir.Var) *ir.Var {
		b.bind(axis.Var, i)
		return b.readAlong(f, x, axes, append(slices.Clip(chosen), i))
	})
}
