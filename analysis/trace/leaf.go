package trace

import (
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// An array is spread over leaves if its type allows at most maxSpread cells, which make at most maxSpreadLeaves.
const maxSpread, maxSpreadLeaves = 64, 256

// An array of booleans from 0 is a bit vector if it has that notation or minBits cells, and at most maxBits.
const minBits, maxBits = 8, 1024

// A leaf is a part of a column that a flat format gives a column or a signal of its own.
// Records and small arrays are spread over leaves. Types decide that, so the leaves never change.
type leaf struct {
	column Column
	input  bool
	index  int // of the column
	route  []selector
	typ    *types.Type
	bits   int // its width, if it is a bit vector that is kept whole
}

// A selector picks a field of a record or a cell of an array.
type selector struct {
	name  string // of the field, or the key as text
	field int    // -1 for a cell
	key   value.Value
}

func (s selector) isCell() bool { return s.field < 0 }

// leavesOf lists the leaves of the inputs, and then those of the columns.
func leavesOf(schema Schema, keepBits bool) (leaves []leaf) {
	for i, c := range schema.Inputs {
		leaves = append(leaves, leaf{column: c, input: true, index: i, typ: c.Type}.spread(keepBits)...)
	}
	for i, c := range schema.Columns {
		leaves = append(leaves, leaf{column: c, index: i, typ: c.Type}.spread(keepBits)...)
	}
	return leaves
}

func (l leaf) spread(keepBits bool) (leaves []leaf) {
	if width := bitWidth(l.typ); keepBits && width > 0 {
		l.bits = width
		return []leaf{l}
	}
	add := func(s selector, t *types.Type) {
		part := l
		part.route, part.typ = append(slices.Clip(l.route), s), t
		leaves = append(leaves, part.spread(keepBits)...)
	}
	if hasFields(l.typ) {
		for i, f := range l.typ.Fields {
			add(selector{name: f.Name, field: i}, f.Type)
		}
		return leaves
	}
	if len(l.typ.Params) != 1 {
		return []leaf{l}
	}
	for _, key := range members(l.typ.Params[0], maxSpread) {
		if add(selector{name: key.String(), field: -1, key: key}, l.typ.Result); len(leaves) > maxSpreadLeaves {
			return []leaf{l}
		}
	}
	if leaves == nil {
		return []leaf{l}
	}
	return leaves
}

// hasFields reports whether t is a record that is shown field by field.
func hasFields(t *types.Type) bool { return t.Kind == types.Record && t.Notation != types.String }

// bitWidth returns the width of a bit vector type, and 0 for any other.
func bitWidth(t *types.Type) int {
	if t.Kind != types.Func || t.Result.Kind != types.Bool || len(t.Params) != 1 || !t.Params[0].Word() {
		return 0
	}
	lo, hi := t.Params[0].Lo.Int64(), t.Params[0].Hi.Int64()
	if lo != 0 || hi < 0 || hi >= maxBits || hi+1 < minBits && t.Notation != types.Bits {
		return 0
	}
	return int(hi) + 1
}

// appendBits appends the bit vector v from its highest bit down, with x for each that is unknown.
func (l *leaf) appendBits(buf []byte, v value.Value) []byte {
	for i := l.bits - 1; i >= 0; i-- {
		if bit := cell(v, value.Int(int64(i))); bit.Kind() == value.KindBool {
			buf = append(buf, '0'+byte(bit.Tag()))
		} else {
			buf = append(buf, 'x')
		}
	}
	return buf
}

// isMemory reports whether the leaf is a function that is followed by its writes.
func (l *leaf) isMemory() bool { return l.typ.Kind == types.Func && l.bits == 0 }

// path names the leaf, with dot before each field.
func (l *leaf) path(dot string) string {
	path := l.column.Name
	for _, s := range l.route {
		if s.isCell() {
			path += "(" + s.name + ")"
		} else {
			path += dot + s.name
		}
	}
	return path
}

// in returns the leaf's value in a step, which is absent if the step has none.
func (l *leaf) in(inputs, values []value.Value) value.Value {
	if l.input {
		values = inputs
	}
	if values == nil {
		return value.Absent
	}
	v := values[l.index]
	for i := range l.route {
		if s := &l.route[i]; s.isCell() {
			v = cell(v, s.key)
		} else {
			v = v.Field(s.field)
		}
	}
	return v
}

// A watch follows leaves from step to step. Before the first, all are absent.
type watch struct {
	leaves []leaf
	latest []value.Value
}

func newWatch(leaves []leaf) watch {
	return watch{leaves, slices.Repeat([]value.Value{value.Absent}, len(leaves))}
}

// advance calls changed for each leaf that may differ from the step before.
func (w *watch) advance(inputs, values []value.Value, changed func(i int, before, after value.Value)) {
	for i := range w.leaves {
		before, after := w.latest[i], w.leaves[i].in(inputs, values)
		// Same would read every cell of a memory.
		if before != after && (w.leaves[i].isMemory() || !before.Same(after)) {
			value.Share(after)
			w.latest[i] = after
			changed(i, before, after)
		}
	}
}
