package draw

import (
	"bufio"
	"fmt"
	"io"
	"strconv"

	"pvsgo/analysis/chance/paths"
	"pvsgo/analysis/trace"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A test is an input of the function, and what the spec makes of it.
type test struct {
	path   int // its number in the listing, from 1
	inputs []value.Value
	result value.Value // absent if there is a fault
	fault  string
}

// A writer streams tests in one format.
type writer interface {
	write(test) error
	finish() error
}

var formats = map[string]func(io.Writer, *paths.Function, Options) writer{"csv": newCSV, "json": newJSON, "go": newGoTest}

type csvWriter struct{ *trace.Table }

func newCSV(w io.Writer, s *paths.Function, _ Options) writer {
	schema := trace.Schema{Columns: []trace.Column{{Name: "result", Type: s.Result}, {Name: "path", Type: types.Int}}}
	for _, in := range s.Inputs {
		schema.Inputs = append(schema.Inputs, trace.Column{Name: in.Name, Type: in.Type})
	}
	return csvWriter{trace.NewTable(w, schema, "fault")}
}

func (c csvWriter) write(t test) error {
	return c.Row(t.inputs, []value.Value{t.result, value.Int(int64(t.path))}, t.fault)
}

func (c csvWriter) finish() error { return c.Flush() }

// A jsonWriter writes one object, with a line for each test.
type jsonWriter struct {
	out       *bufio.Writer
	params    []paths.Input
	separator string
}

func newJSON(w io.Writer, s *paths.Function, o Options) writer {
	j := &jsonWriter{bufio.NewWriter(w), s.Inputs, "\n"}
	fmt.Fprintf(j.out, `{"function":%s,"criterion":"%s","seed":%d,"tests":[`, value.AppendJSONString(nil, s.Name), o.Criterion, o.Seed)
	return j
}

func (j *jsonWriter) write(t test) error {
	line := append(append(j.out.AvailableBuffer(), j.separator...), `{"path":`...)
	line = append(strconv.AppendInt(line, int64(t.path), 10), `,"inputs":{`...)
	for i, input := range t.inputs {
		if i > 0 {
			line = append(line, ',')
		}
		line = input.AppendJSON(append(value.AppendJSONString(line, j.params[i].Name), ':'))
	}
	if t.fault != "" {
		line = value.AppendJSONString(append(line, `},"fault":`...), t.fault)
	} else {
		line = t.result.AppendJSON(append(line, `},"result":`...))
	}
	j.separator = ",\n"
	_, err := j.out.Write(append(line, '}'))
	return err
}

func (j *jsonWriter) finish() error {
	j.out.WriteString("\n]}\n")
	return j.out.Flush()
}

// appendJSONItems appends the values as JSON, with commas between them.
func appendJSONItems(out []byte, values []value.Value) []byte {
	for i, v := range values {
		if i > 0 {
			out = append(out, ',')
		}
		out = v.AppendJSON(out)
	}
	return out
}
