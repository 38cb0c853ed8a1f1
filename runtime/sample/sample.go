// Package sample invents concrete values: all of a small type, random ones, smaller ones,
// and those of a solver's model.
package sample

import (
	"math/big"
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
)

// A Sample is a value in a form that is easy to shrink. It never changes.
// Nil stands for the lack of one, as of an empty type.
type Sample struct {
	t      *types.Type
	number num.Num
	tag    int // a constructor, or which element of an uninterpreted type
	// parts are fields, or the items of a sequence. Of a function they are
	// its value almost everywhere, and then its value at each of keys.
	parts []*Sample
	keys  [][]*Sample
}

func compound(t *types.Type, tag int, parts []*Sample) *Sample {
	if slices.Contains(parts, nil) {
		return nil
	}
	return &Sample{t: t, tag: tag, parts: parts}
}

// Each maps f over items.
func Each[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

// fields returns the types of the fields of a record, or of the constructor with this tag.
func fields(t *types.Type, tag int) []*types.Type {
	if t.Kind == types.Record {
		return t.Parts()
	}
	return t.Arguments(tag)
}

// IsSequence reports whether t is a finite sequence, whose second field has as many cells as its first says.
func IsSequence(t *types.Type) bool {
	if t.Kind != types.Record || len(t.Fields) != 2 || t.Fields[0].Name != "length" || t.Fields[1].Name != "seq" {
		return false
	}
	length, seq := t.Fields[0].Type, t.Fields[1].Type
	return length.Lo != nil && length.Lo.Sign() == 0 && length.Hi == nil && seq.Kind == types.Func && seq.Params[0].Hi == nil
}

func itemType(sequence *types.Type) *types.Type { return sequence.Fields[1].Type.Result }

// hasKeys reports whether the arguments of a function of type t can be compared.
func hasKeys(t *types.Type) bool {
	return !slices.ContainsFunc(t.Params, (*types.Type).HoldsFunction)
}

// nearest returns the number within the bounds of t that is nearest to x.
func nearest(t *types.Type, x num.Num) num.Num {
	if t.Lo != nil && num.Less(x, num.FromBig(t.Lo)) {
		return num.FromBig(t.Lo)
	}
	if t.Hi != nil && num.Less(num.FromBig(t.Hi), x) {
		return num.FromBig(t.Hi)
	}
	return x
}

// simplest returns the sample of t that shrinking aims for. It uses no datatype that it is within.
func simplest(t *types.Type, within ...*types.Type) *Sample {
	part := func(p *types.Type) *Sample { return simplest(p, append(within, t)...) }
	switch {
	case slices.Contains(within, t), t.Lo != nil && t.Hi != nil && t.Lo.Cmp(t.Hi) > 0:
		return nil
	case t.Kind == types.Number:
		return &Sample{t: t, number: nearest(t, num.Int(0))}
	case t.Kind == types.Func:
		return compound(t, 0, []*Sample{part(t.Result)})
	case t.Kind == types.Opaque || IsSequence(t):
		return &Sample{t: t}
	case t.Kind == types.Record:
		return compound(t, 0, Each(t.Parts(), part))
	}
	for tag := range t.Constructors {
		if s := compound(t, tag, Each(fields(t, tag), part)); s != nil {
			return s
		}
	}
	return nil
}

// MaxCount is the most cases that are tried to exhaust a formula.
const MaxCount = 1 << 16

// Count returns how many combinations of values the types have. It is above MaxCount
// if there are more than that, or if some type is empty or cannot be gone through.
func Count(ts []*types.Type, within ...*types.Type) int {
	n := 1
	for _, t := range ts {
		n = int(min(int64(n)*int64(count(t, within)), MaxCount+1))
	}
	return n
}

func count(t *types.Type, within []*types.Type) int {
	n := MaxCount + 1
	if slices.Contains(within, t) {
		return n
	}
	switch within = append(within, t); t.Kind {
	case types.Number:
		if t.Word() {
			if span := new(big.Int).Sub(t.Hi, t.Lo); span.Sign() >= 0 && span.Cmp(big.NewInt(MaxCount)) < 0 {
				n = int(span.Int64()) + 1
			}
		}
	case types.Record:
		n = Count(t.Parts(), within...)
	case types.Func:
		if points := Count(t.Params, within...); points <= maxTableCells && hasKeys(t) {
			n = Count(slices.Repeat([]*types.Type{t.Result}, points), within...)
		}
	case types.Bool, types.Enum, types.Data:
		n = 0
		for tag := range t.Constructors {
			n = min(n+Count(fields(t, tag), within...), MaxCount+1)
		}
	}
	return n
}

// Combination returns number k of those that Count counts.
func Combination(ts []*types.Type, k int) []*Sample {
	return Each(ts, func(t *types.Type) *Sample {
		n := count(t, nil)
		digit := k % n
		k /= n
		return nth(t, digit)
	})
}

func nth(t *types.Type, k int) *Sample {
	switch t.Kind {
	case types.Number:
		return &Sample{t: t, number: num.AddInt(num.FromBig(t.Lo), int64(k))}
	case types.Record:
		return compound(t, 0, Combination(t.Parts(), k))
	case types.Func:
		keys := domain(t)
		cells := Combination(slices.Repeat([]*types.Type{t.Result}, len(keys)), k)
		return &Sample{t: t, keys: keys, parts: append([]*Sample{simplest(t.Result)}, cells...)}
	}
	tag := 0
	for ; k >= Count(fields(t, tag)); tag++ {
		k -= Count(fields(t, tag))
	}
	return compound(t, tag, Combination(fields(t, tag), k))
}

// domain lists the arguments of a function type that has few.
func domain(t *types.Type) (keys [][]*Sample) {
	for k := range Count(t.Params) {
		keys = append(keys, Combination(t.Params, k))
	}
	return keys
}

const (
	maxTableCells = 64 // a function of no more points gets a value at each
	maxShownCells = 8  // an array of no more is printed cell by cell
)
