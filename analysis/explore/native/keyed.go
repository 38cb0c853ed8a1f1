package native

import (
	"slices"

	"pvsgo/analysis/explore/kernel/fast"
	"pvsgo/runtime/finite"
	"pvsgo/runtime/sample"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A keyed function has a small domain that is no range, such as pairs. Its cells are in the order of finite.Keys.
type keyed struct{ cells *aggregate }

func isKeyed(t *types.Type) bool {
	if t.Kind != types.Func {
		return false
	}
	_, _, ranged := t.Extent()
	return !ranged
}

// sameDomain reports whether two keyed functions have their cells in the same order.
func (k keyed) sameDomain(d datum) bool {
	other, ok := d.(keyed)
	return ok && slices.EqualFunc(k.cells.t.Params, other.cells.t.Params, func(t, u *types.Type) bool {
		return slices.EqualFunc(finite.Values(t), finite.Values(u), value.Value.Same)
	})
}

// keysOf returns the arguments for each cell of the function type t, or nil if they are too many.
func (s *shared) keysOf(t *types.Type) [][]datum {
	keys, ok := s.keys[t]
	if !ok && finite.Count(&types.Type{Kind: types.Record, Fields: sample.Each(t.Params, func(p *types.Type) types.Field { return types.Field{Type: p} })}) <= finite.MaxLeaves {
		keys = sample.Each(finite.Keys(t), func(key value.Value) []datum {
			if len(t.Params) == 1 {
				return []datum{known(key)}
			}
			return sample.Each(key.Parts(), known)
		})
	}
	s.keys[t] = keys
	return keys
}

// position returns the place of some values in the product of their types, the last of which varies fastest.
func (e *evaluator) position(values []datum, ts []*types.Type) *scalar {
	total := constant(0)
	for i, t := range ts {
		total = e.sum(e.product(total, constant(finite.Count(t))), e.rank(values[i], t))
	}
	return total
}

// rank returns the place of d in finite.Values(t), and bails if it is not there.
func (e *evaluator) rank(d datum, t *types.Type) *scalar {
	switch d = e.force(d); {
	case d == nil || d == unknown{} || t.Kind == types.Func:
	case t.Scalar():
		lo, hi := bounds(t)
		return e.sum(e.limit(d.(*scalar), lo, hi), constant(-lo))
	case t.Kind == types.Record:
		return e.position(e.open(d, t).parts, t.Parts())
	default:
		a := e.open(d, t)
		return e.toWord(e.cases(a.tag, func(tag int64) datum {
			var before int64
			for earlier := range int(tag) {
				count := int64(1)
				for _, argument := range t.Arguments(earlier) {
					count *= finite.Count(argument)
				}
				before += count
			}
			args := sample.Each(t.Constructors[tag].Fields, func(field int) datum { return a.parts[field] })
			return e.sum(e.position(args, t.Arguments(int(tag))), constant(before))
		}))
	}
	e.bail()
	return constant(0)
}

// tabulateKeyed turns a closure with a small domain into a keyed function. It leaves any other as it is.
func (e *evaluator) tabulateKeyed(c *closure) datum {
	t := c.lambda.Dst().Type
	keys := e.keysOf(t)
	if len(keys) == 0 || len(keys) > fast.MaxCells {
		return c
	}
	return keyed{&aggregate{t, constant(0), sample.Each(keys, func(key []datum) datum { return e.apply(c, key, nil) })}}
}
