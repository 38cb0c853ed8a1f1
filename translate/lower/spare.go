package lower

import (
	"slices"

	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// HasSpareCells reports whether t holds a function whose domain is narrower than its Written type says,
// as in [{i: upto(3) | i < n} -> bool]. Several values of the Written type are then one value of t.
func (l *Lowerer) HasSpareCells(t typed.Type) bool {
	seen := map[string]bool{}
	var spare func(typed.Type) bool
	among := func(fields []typed.Field) bool {
		return slices.ContainsFunc(fields, func(f typed.Field) bool { return spare(f.Type) })
	}
	spare = func(t typed.Type) bool {
		switch base := typed.Base(t).(type) {
		case *typed.Func:
			return l.saysMore(base.Domain, l.Written(base.Domain)) || spare(base.Range)
		case *typed.RecordType:
			return among(base.Fields)
		case *typed.TupleType:
			return among(base.Fields)
		case *typed.Cotuple:
			return slices.ContainsFunc(base.Types, spare)
		case *typed.Named:
			if base.Decl.Kind != typed.DataType || seen[base.String()] {
				return false
			}
			seen[base.String()] = true
			return slices.ContainsFunc(variantsOf(base), among)
		}
		return false
	}
	return spare(t)
}

// SymbolHasSpareCells is HasSpareCells for the type of an uninterpreted constant.
func (l *Lowerer) SymbolHasSpareCells(symbol *ir.Symbol) bool {
	for _, instances := range l.instances {
		for _, inst := range instances {
			if inst.symbol == symbol {
				return l.HasSpareCells(inst.ref.Type())
			}
		}
	}
	return false
}
