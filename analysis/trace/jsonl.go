package trace

import (
	"io"

	"pvsgo/runtime/value"
)

// A jsonlWriter writes an object a line.
type jsonlWriter struct {
	output
	inputKeys, valueKeys []string
}

func newJSONL(w io.Writer, schema Schema) Writer {
	return &jsonlWriter{output{w: w}, takenNames{}.keys(schema.Inputs), takenNames{}.keys(schema.Columns)}
}

func (j *jsonlWriter) Step(index int64, action string, inputs, values []value.Value) error {
	j.put(`{"step":`)
	j.putInt(index)
	if action != "" {
		j.put(`,"action":`)
		j.putJSON(action)
	}
	if len(inputs) > 0 {
		j.object(`,"inputs":{`, j.inputKeys, inputs)
	}
	j.object(`,"values":{`, j.valueKeys, values)
	j.put("}\n")
	return j.endStep()
}

func (j *jsonlWriter) object(opening string, keys []string, values []value.Value) {
	j.put(opening)
	for i, v := range values {
		j.putComma(i)
		j.put(keys[i])
		j.buf = v.AppendJSON(j.buf)
	}
	j.put("}")
}
