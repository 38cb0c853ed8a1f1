package trace

import (
	"fmt"
	"io"

	"pvsgo/runtime/value"
)

type textWriter struct {
	w        io.Writer
	schema   Schema
	previous []value.Value
}

func newText(w io.Writer, schema Schema) Writer { return &textWriter{w: w, schema: schema} }

func (t *textWriter) Step(index int64, action string, inputs, values []value.Value) error {
	_, err := fmt.Fprintf(t.w, "step %d\n", index)
	for i, v := range values {
		value.Share(v)
		if t.previous == nil {
			fmt.Fprintf(t.w, "  %s = %v\n", t.schema.Columns[i].Name, v)
		} else if !v.Same(t.previous[i]) {
			fmt.Fprintf(t.w, "  %s: %v -> %v\n", t.schema.Columns[i].Name, t.previous[i], v)
		}
	}
	t.previous = append(t.previous[:0], values...)
	return err
}

func (t *textWriter) Close(Outcome) error { return nil }
