package trace

import (
	"io"
	"strconv"

	"pvsgo/runtime/value"
)

const bufferSize = 64 << 10

// An output is a buffer that writers append to directly. It keeps its first error.
type output struct {
	w       io.Writer
	buf     []byte
	flushed int64
	err     error
}

func (o *output) put(text string) { o.buf = append(o.buf, text...) }
func (o *output) putInt(n int64)  { o.buf = strconv.AppendInt(o.buf, n, 10) }

// putJSON writes text as a JSON string.
func (o *output) putJSON(text string) { o.buf = value.AppendJSONString(o.buf, text) }

// putComma writes the comma that comes before item i of a list.
func (o *output) putComma(i int) {
	if i > 0 {
		o.buf = append(o.buf, ',')
	}
}

// endStep flushes a full buffer.
func (o *output) endStep() error {
	if len(o.buf) >= bufferSize {
		return o.Flush()
	}
	return o.err
}

func (o *output) Flush() error {
	if o.err == nil && len(o.buf) > 0 {
		_, o.err = o.w.Write(o.buf)
	}
	o.flushed += int64(len(o.buf))
	o.buf = o.buf[:0]
	return o.err
}

// Close serves the formats that have no ending.
func (o *output) Close(Outcome) error { return o.Flush() }

// appendPVS appends v as PVS text, with no allocation for a word, a boolean or an enumerator.
func appendPVS(buf []byte, v value.Value) []byte {
	if n, ok := v.Int64(); ok {
		return strconv.AppendInt(buf, n, 10)
	}
	return append(buf, pvsText(v)...)
}

func pvsText(v value.Value) string {
	if kind := v.Kind(); kind == value.KindBool || kind == value.KindEnum {
		return v.Type().Constructors[v.Tag()].Name
	}
	return v.String()
}

// takenNames holds the names in use in one scope.
type takenNames map[string]bool

// claim returns name, with a number after it if it was taken.
func (taken takenNames) claim(name string) string {
	free := name
	for n := 2; taken[free]; n++ {
		free = name + "_" + strconv.Itoa(n)
	}
	taken[free] = true
	return free
}

// key claims a name, and returns it as the start of a member of a JSON object.
func (taken takenNames) key(name string) string {
	return string(value.AppendJSONString(nil, taken.claim(name))) + ":"
}

// keys does so for each column.
func (taken takenNames) keys(columns []Column) []string {
	keys := make([]string, len(columns))
	for i, c := range columns {
		keys[i] = taken.key(c.Name)
	}
	return keys
}
