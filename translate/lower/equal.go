package lower

import (
	"math"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/host"
	"pvsgo/runtime/table"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

var equalHelper = helperDecl("equal")

// equal emits x = y for members of t. Only t knows the domains of the functions in them.
func (b *builder) equal(t typed.Type, x, y *ir.Var) *ir.Var {
	if !x.Type.HoldsFunction() {
		return b.emit(ir.Equal, types.Boolean, x, y)
	}
	t = typed.Base(t)
	if b.isVector(t) {
		same := b.helper(equalHelper, t, b.slot(t), []*ir.Var{x, y}, func(b *builder, t typed.Type, params []*ir.Var) *ir.Var {
			return b.equalEverywhere(t.(*typed.Func), params[0], params[1])
		})
		return b.withPacked(same, func(b *builder, x []*ir.Var) *ir.Var { return b.emit(ir.Equal, types.Boolean, x...) })
	}
	if f, ok := t.(*typed.Func); ok {
		return b.equalEverywhere(f, x, y)
	}
	return b.helper(equalHelper, t, b.slotAs(t, inferred), []*ir.Var{x, y}, func(b *builder, t typed.Type, params []*ir.Var) *ir.Var {
		x, y := params[0], params[1]
		if x.Type.Kind == types.Record {
			names, fields := fieldsOf(t)
			return b.equalFields(fields, b.fieldsNamed(x, names), b.fieldsNamed(y, names))
		}
		variants := variantsOf(t)
		return b.byConstructor(types.Boolean, x, func(tag int) *ir.Var {
			return b.and(b.emitAt(ir.Is, tag, types.Boolean, y), func() *ir.Var {
				return b.equalFields(variants[tag], b.arguments(x, tag), b.arguments(y, tag))
			})
		})
	})
}

func (b *builder) equalEverywhere(f *typed.Func, x, y *ir.Var) *ir.Var {
	equalAt := func(point *ir.Var) *ir.Var {
		b.bind(f.Var, point)
		return b.equal(f.Range, b.applyPacked(x, point), b.applyPacked(y, point))
	}
	everywhere := func() *ir.Var { return b.quantify(ir.Forall, "x", f.Domain, equalAt) }
	cells, row := b.cells(f), b.cells(f.Range)
	if cells <= table.MaxTabulated || row > table.MaxTabulated && cells/row <= table.MaxTabulated {
		same := everywhere()
		if same.Is(ir.Forall) && len(same.Def.Args) == 3 && !same.Def.Args[2].Is(ir.Const) {
			same.Def.Index = ir.Compares
		}
		return same
	}

	// Such an array is a rule under a few writes, and it is at those that two mostly differ.
	probes := 0
	if cells > fault.MaxSwept {
		probes = max(1, int(probedCells/row))
	}
	lo, hi := b.ends(f.Domain)
	args := []*ir.Var{x, y, lo, hi, b.small(probes)}
	suspects := b.host(host.Suspects, "", b.emptyList(b.preludeType("integers", "int")).Type, args...)
	atSuspects := sweep{b, ir.Forall}.items("x", suspects, b.truth(true), func(point, _ *ir.Var) *ir.Var { return equalAt(point) })
	return b.and(atSuspects, func() *ir.Var {
		return b.choose(types.Boolean, b.host(host.Exhausted, "", types.Boolean, args...), just(b.truth(true)), everywhere)
	})
}

// probedCells is how many cells, at each end, are compared of two arrays that cannot be compared in full.
const probedCells = 1 << 12

// cells counts those of an array over a constant range, with the arrays in it. Anything else is one cell.
func (b *builder) cells(t typed.Type) float64 {
	if f, ok := typed.Base(t).(*typed.Func); ok {
		if s := b.spanOf(f.Domain); s.bounded() && len(s.conditions) == 0 {
			return min(s.size()*b.cells(f.Range), math.MaxFloat64)
		}
	}
	return 1
}

// equalFields compares plain data first: it is cheap, and the domain of a function may depend on it.
func (b *builder) equalFields(fields []typed.Field, xs, ys []*ir.Var) *ir.Var {
	var plain, functional []lazy
	for i, f := range fields {
		b.bind(f.Var, xs[i])
		test := func() *ir.Var { return b.equal(f.Type, xs[i], ys[i]) }
		if (*types.Type).HoldsFunction(xs[i].Type) {
			functional = append(functional, test)
		} else {
			plain = append(plain, test)
		}
	}
	return b.all(append(plain, functional...))
}

func (b *builder) fieldsNamed(x *ir.Var, names []string) []*ir.Var {
	values := make([]*ir.Var, len(names))
	for i, name := range names {
		values[i] = b.fieldNamed(x, name)
	}
	return values
}
