package trace

import (
	"io"

	"pvsgo/runtime/value"
)

// A Table writes rows that are not the steps of a run as CSV, with the columns and cells that a trace has.
type Table struct {
	output
	leaves []leaf
}

// NewTable starts a table of the schema's inputs and columns, and a last column of text called note.
func NewTable(w io.Writer, schema Schema, note string) *Table {
	t, taken := &Table{output{w: w}, leavesOf(schema, false)}, takenNames{}
	for _, l := range t.leaves {
		t.buf = append(appendTextCell(t.buf, taken.claim(l.path("."))), ',')
	}
	t.endRow(taken.claim(note))
	return t
}

// Row writes a row. An absent value leaves its cells empty.
func (t *Table) Row(inputs, values []value.Value, note string) error {
	for i := range t.leaves {
		t.buf = append(appendCell(t.buf, t.leaves[i].in(inputs, values)), ',')
	}
	t.endRow(note)
	return t.endStep()
}

func (t *Table) endRow(note string) { t.buf = append(appendTextCell(t.buf, note), "\r\n"...) }
