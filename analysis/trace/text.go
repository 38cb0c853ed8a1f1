package trace

import (
	"fmt"
	"io"

	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// The first state shows an array of up to maxInline cells on one line, and up to maxRuns runs of a longer one.
const maxInline, maxRuns = 16, 64

// maxOldTerm is the longest start of a line that repeats the term which a change replaces.
const maxOldTerm = 80

// A textWriter shows the first state, and then what each step changed.
type textWriter struct {
	output
	schema   Schema
	previous []value.Value
	started  bool
	path     []byte // of the part being shown
}

func newText(w io.Writer, schema Schema) Writer {
	return &textWriter{output: output{w: w}, schema: schema, previous: make([]value.Value, len(schema.Columns))}
}

func (t *textWriter) Step(index int64, action string, inputs, values []value.Value) error {
	start := len(t.buf)
	t.heading(index, action, inputs)
	afterHeading := len(t.buf)
	for i, v := range values {
		if t.started && v == t.previous[i] {
			continue
		}
		value.Share(v)
		if t.path = append(t.path[:0], t.schema.Columns[i].Name...); t.started {
			t.change(t.previous[i], v)
		} else {
			t.whole(v)
		}
		t.previous[i] = v
	}
	if t.started && len(t.buf) == afterHeading && action == "" && len(inputs) == 0 {
		t.buf = t.buf[:start]
	}
	t.started = true
	return t.endStep()
}

func (t *textWriter) heading(index int64, action string, inputs []value.Value) {
	t.put("step ")
	t.putInt(index)
	separator := ": "
	if action != "" {
		t.put(separator)
		t.put(action)
		separator = ", "
	}
	for i, v := range inputs {
		t.put(separator)
		t.put(t.schema.Inputs[i].Name)
		t.put(" = ")
		t.buf = appendPVS(t.buf, v)
		separator = ", "
	}
	t.put("\n")
}

func (t *textWriter) enterField(depth int, f types.Field) {
	t.path = append(append(t.path[:depth], '`'), f.Name...)
}

func (t *textWriter) enterCell(depth int, key value.Value) {
	t.path = append(appendKey(append(t.path[:depth], '('), key), ')')
}

// line writes the path, and then a separator and a value.
func (t *textWriter) line(separator string, v value.Value) {
	t.buf = append(append(append(t.buf, "  "...), t.path...), separator...)
	t.buf = appendPVS(t.buf, v)
}

// whole shows a value that has no earlier one.
func (t *textWriter) whole(v value.Value) {
	depth := len(t.path)
	lo, hi, _ := v.Range()
	switch table := v.Table(); {
	case v.Kind() == value.KindRecord && hasFields(v.Type()) && !v.Whole().IsTerm():
		for i, f := range v.Type().Fields {
			t.enterField(depth, f)
			t.whole(v.Field(i))
		}
	case table == nil || !table.Complete() || hi < lo || v.IsBitVector() || isArray(v) && lo == 0 && hi < maxInline:
		t.line(" = ", v)
		t.put("\n")
	case isArray(v):
		t.array(v, hi)
	default:
		for key, cell := range table.Entries() {
			t.enterCell(depth, key)
			t.whole(cell)
		}
	}
}

func (t *textWriter) array(v value.Value, hi int64) {
	depth, shown := len(t.path), 0
	for r := range runs(v) {
		if shown++; shown > maxRuns && r.last < hi {
			t.buf = fmt.Appendf(t.buf, "  %s(%d..%d) are not shown\n", t.path[:depth], r.first, hi)
			return
		}
		if r.first == r.last {
			t.enterCell(depth, value.Int(r.first))
		} else {
			t.path = fmt.Appendf(t.path[:depth], "(%d..%d)", r.first, r.last)
		}
		t.whole(r.value)
	}
}

// change shows the least parts in which two values differ.
func (t *textWriter) change(before, after value.Value) {
	depth := len(t.path)
	switch typ := after.Type(); {
	case before == after:
	case before.IsAbsent():
		t.whole(after)
	case after.IsAbsent():
		t.line(": ", before)
		t.put(" is removed\n")
	case hasFields(typ):
		for i, f := range typ.Fields {
			t.enterField(depth, f)
			t.change(before.Field(i), after.Field(i))
		}
	case typ.Kind == types.Func && !(before.IsBitVector() && after.IsBitVector()) && changedCells(before, after, func(key, before, after value.Value) {
		t.enterCell(depth, key)
		t.change(before, after)
	}):
	case !before.Same(after):
		start := len(t.buf)
		if t.line(": ", before); before.IsTerm() && len(t.buf)-start > maxOldTerm {
			t.buf = append(t.buf[:start+len("  ")+depth], ": ..."...)
		}
		t.put(" -> ")
		t.buf = append(appendPVS(t.buf, after), '\n')
	}
}
