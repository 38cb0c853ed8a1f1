package trace

import (
	"iter"
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// This file reads the cells of a function, be it a table or a term, without running the spec.

// cell returns f at a known key, or the absent value if f has no such cell.
func cell(f, key value.Value) value.Value {
	for t := f.Table(); t != nil; t = f.Table() {
		if !t.Takes(key) {
			return value.Absent
		}
		if v := t.At(key); !v.IsAbsent() || t.Complete() {
			return v
		}
		f = t.Base()
	}
	for under, at, v, ok := knownUpdate(f); ok; under, at, v, ok = knownUpdate(f) {
		if at.Same(key) {
			return v
		}
		f = under
	}
	if !f.IsTerm() {
		return value.Absent
	}
	if body, ok := constant(f); ok {
		return body
	}
	return value.Application(f, value.Arguments(key)...)
}

// constant returns the body of f, if that is a LAMBDA that ignores its arguments.
func constant(f value.Value) (body value.Value, ok bool) {
	if f.Op() != value.OpLambda {
		return body, false
	}
	args := f.Term().Args()
	body = args[len(args)-1]
	return body, body.Known() || body.IsTerm() && body.Term().Closed()
}

// knownUpdate takes apart the term "under WITH [key := v]", if f is one and its key is known.
func knownUpdate(f value.Value) (under, key, v value.Value, ok bool) {
	if f.Op() != value.OpUpdate {
		return under, key, v, false
	}
	args := f.Term().Args()
	key = value.Tuple(args[1 : len(args)-1])
	return args[0], key, args[len(args)-1], key.Known()
}

// asTable returns f as a table. That of a term holds its latest updates at known keys.
func asTable(f value.Value) *value.Table {
	if t := f.Table(); t != nil {
		return t
	}
	var writes [][2]value.Value
	for under, key, v, ok := knownUpdate(f); ok; under, key, v, ok = knownUpdate(f) {
		writes, f = append(writes, [2]value.Value{key, v}), under
	}
	t := value.Overlay(f, false)
	for _, write := range slices.Backward(writes) {
		t = t.Set(write[0], write[1], 0)
	}
	return t
}

// changedCells calls visit for each cell that may differ between two functions.
// It reports false, with no call, if their cells cannot be matched up.
func changedCells(before, after value.Value, visit func(key, before, after value.Value)) bool {
	if before.IsAbsent() || after.IsAbsent() {
		return false
	}
	t, u := asTable(before), asTable(after)
	if u.Base() == before {
		t = value.Overlay(before, false)
	}
	if t.Base() != u.Base() {
		return false
	}
	before, after = t.Value(), u.Value()
	compare := func(key value.Value) {
		if a, b := cell(before, key), cell(after, key); a != b {
			visit(key, a, b)
		}
	}
	lo, hi, _ := before.Range()
	newLo, newHi, _ := after.Range()
	if t.Complete() && lo == newLo && hi == newHi && hi-lo < maxSpread { // with no list of keys to allocate
		for i := range hi - lo + 1 {
			compare(value.Key(after.Type().Params[0], lo+i))
		}
		return true
	}
	for _, key := range t.Differences(u) {
		compare(key)
	}
	return true
}

// A run is the neighbouring cells of an array that hold one value.
type run struct {
	first, last int64
	value       value.Value
}

// isArray reports whether f is a complete table over integers.
func isArray(f value.Value) bool {
	t := f.Table()
	return t != nil && t.Complete() && f.Type().Params[0].Kind == types.Number
}

// runs yields the runs of an array in order.
func runs(array value.Value) iter.Seq[run] {
	return func(yield func(run) bool) {
		current := run{value: value.Absent}
		for key, v := range array.Table().Entries() {
			i, _ := key.Index()
			switch {
			case v.Same(current.value):
				current.last = i
			case !current.value.IsAbsent() && !yield(current):
				return
			default:
				current = run{i, i, v}
			}
		}
		if !current.value.IsAbsent() {
			yield(current)
		}
	}
}

// members lists the values of a range, an enumeration or bool, unless there are more than most.
func members(t *types.Type, most int) (all []value.Value) {
	var lo, hi int64
	switch {
	case t.Word():
		lo, hi = t.Lo.Int64(), t.Hi.Int64()
	case t.Kind == types.Bool || t.Kind == types.Enum:
		hi = int64(len(t.Constructors)) - 1
	default:
		return nil
	}
	if uint64(hi-lo) >= uint64(most) {
		return nil
	}
	for i := range hi - lo + 1 {
		all = append(all, value.Key(t, lo+i))
	}
	return all
}

// appendKey appends the arguments that a key stands for, with commas between.
func appendKey(buf []byte, key value.Value) []byte {
	if key.Kind() != value.KindRecord {
		return appendPVS(buf, key)
	}
	for i, arg := range value.Arguments(key) {
		if i > 0 {
			buf = append(buf, ", "...)
		}
		buf = appendPVS(buf, arg)
	}
	return buf
}
