// Package finite counts and lists the values of small types, and the leaves that a value is spread over:
// the parts that are left when its records and small functions are taken apart.
package finite

import (
	"math/big"
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// MaxLeaves is the most leaves that one array is spread over.
const MaxLeaves = 4096

// Many stands for any count of 2^31 or more, infinite ones too.
const Many = 1 << 31

// Count returns how many values t has, or Many. Of the functions it counts only arrays.
func Count(t *types.Type) int64 { return count(t, nil) }

func count(t *types.Type, within []*types.Type) (n int64) {
	switch {
	case t.Kind == types.Number && t.Word():
		if size := new(big.Int).Sub(t.Hi, t.Lo); size.IsInt64() && size.Int64() < Many {
			return max(size.Int64()+1, 0)
		}
	case t.Kind == types.Record:
		return countAll(t.Parts(), within)
	case t.Kind == types.Func:
		if lo, hi, ranged := t.Extent(); ranged && hi-lo < MaxLeaves {
			return countAll(slices.Repeat([]*types.Type{t.Result}, int(max(hi-lo+1, 0))), within)
		}
	case len(t.Constructors) > 0 && !slices.Contains(within, t):
		for tag := range t.Constructors {
			n += countAll(t.Arguments(tag), append(within, t))
		}
		return min(n, Many)
	}
	return Many
}

func countAll(ts, within []*types.Type) int64 {
	n := int64(1)
	for _, t := range ts {
		if n = n * count(t, within); n >= Many {
			return Many
		}
	}
	return n
}

// Values lists the values of t, whose Count is small.
func Values(t *types.Type) (values []value.Value) {
	switch t.Kind {
	case types.Number:
		for i := range Count(t) {
			values = append(values, value.Int(t.Lo.Int64()+i))
		}
	case types.Record:
		return product(t.Parts(), func(parts []value.Value) value.Value { return value.Record(t, parts...) })
	case types.Func:
		lo, hi, _ := t.Extent()
		return product(slices.Repeat([]*types.Type{t.Result}, int(max(hi-lo+1, 0))), func(cells []value.Value) value.Value {
			return value.TableFrom(t, lo, slices.Clone(cells)...)
		})
	}
	for tag := range t.Constructors {
		values = append(values, product(t.Arguments(tag), func(args []value.Value) value.Value { return value.Construct(t, tag, args...) })...)
	}
	return values
}

// Keys lists the domain of the function type t, which is small.
func Keys(t *types.Type) []value.Value { return product(t.Params, value.Tuple) }

func product(ts []*types.Type, join func([]value.Value) value.Value) (values []value.Value) {
	choices := make([][]value.Value, len(ts))
	for i, t := range ts {
		choices[i] = Values(t)
	}
	var extend func(parts []value.Value)
	extend = func(parts []value.Value) {
		if len(parts) == len(ts) {
			values = append(values, join(parts))
			return
		}
		for _, v := range choices[len(parts)] {
			extend(append(parts, v))
		}
	}
	extend(nil)
	return values
}

// IsSequence reports whether t is a string or another finite sequence.
func IsSequence(t *types.Type) bool {
	return t.Kind == types.Record && len(t.Fields) == 2 &&
		slices.ContainsFunc(t.Fields, func(f types.Field) bool { return f.Name == "length" }) &&
		slices.ContainsFunc(t.Fields, func(f types.Field) bool { return f.Name == "seq" && f.Type.Kind == types.Func })
}

// Leaves returns how many leaves t would have if it were spread, or Many.
func Leaves(t *types.Type) (n int64) {
	switch {
	case t.Kind == types.Func:
		if slices.ContainsFunc(t.Params, (*types.Type).HoldsFunction) {
			return Many
		}
		return min(countAll(t.Params, nil)*max(Leaves(t.Result), 1), Many)
	case t.Kind == types.Record && !IsSequence(t):
		for _, f := range t.Fields {
			n += Leaves(f.Type)
		}
		return min(n, Many)
	}
	return 1
}
