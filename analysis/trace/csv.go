package trace

import (
	"io"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A csvWriter writes a row a step and a column a leaf, as RFC 4180 has it.
type csvWriter struct {
	output
	watch
	actions bool
	cells   [][]byte // of the latest step
}

func newCSV(w io.Writer, schema Schema) Writer {
	c := &csvWriter{output: output{w: w}, watch: newWatch(leavesOf(schema, false)), actions: schema.Actions}
	c.cells = make([][]byte, len(c.leaves))
	taken := takenNames{}
	names := make([]string, len(c.leaves))
	claim := func(inputs bool) {
		for i, l := range c.leaves {
			if l.input == inputs {
				names[i] = taken.claim(l.path("."))
			}
		}
	}
	claim(true) // an input is read back by its name, so it has first choice
	c.put(taken.claim("step"))
	if c.actions {
		c.put("," + taken.claim("action"))
	}
	claim(false)
	for _, name := range names {
		c.buf = appendTextCell(append(c.buf, ','), name)
	}
	c.put("\r\n")
	return c
}

func (c *csvWriter) Step(index int64, action string, inputs, values []value.Value) error {
	c.advance(inputs, values, func(i int, _, v value.Value) { c.cells[i] = appendCell(c.cells[i][:0], v) })
	c.putInt(index)
	if c.actions {
		c.buf = appendTextCell(append(c.buf, ','), action)
	}
	for _, cell := range c.cells {
		c.buf = append(append(c.buf, ','), cell...)
	}
	c.put("\r\n")
	return c.endStep()
}

func appendCell(buf []byte, v value.Value) []byte {
	switch kind := v.Kind(); {
	case kind == value.KindAbsent:
		return buf
	case kind == value.KindBool, kind == value.KindNumber && v.Num().IsInteger():
		return appendPVS(buf, v)
	case kind == value.KindNumber:
		r := v.Num().Rat()
		if places, exact := r.FloatPrec(); exact {
			return append(buf, r.FloatString(places)...)
		}
	case v.Type().Notation == types.String:
		if text, ok := v.Text(); ok {
			return appendTextCell(buf, text)
		}
	}
	return appendTextCell(buf, pvsText(v))
}

// textMark tells a spreadsheet that the rest of a cell is text.
const textMark = "'"

// CellText returns the text that a CSV cell stands for.
func CellText(cell string) string { return strings.TrimPrefix(cell, textMark) }

func appendTextCell(buf []byte, text string) []byte {
	mark := textMark
	if staysText(text) {
		mark = ""
	}
	// Some locales split cells at semicolons or tabs.
	if !strings.ContainsAny(text, ",\"\r\n;\t") {
		return append(append(buf, mark...), text...)
	}
	buf = append(append(buf, '"'), mark...)
	return append(append(buf, strings.ReplaceAll(text, `"`, `""`)...), '"')
}

// staysText reports whether a spreadsheet will not take text for a formula, a number, a date or a boolean.
func staysText(text string) bool {
	if first, _ := utf8.DecodeRuneInString(text); !unicode.IsLetter(first) {
		return text == "" || strings.HasPrefix(text, "(:") || strings.HasPrefix(text, "(#") || first == '[' || first == '<'
	}
	if digit := strings.IndexAny(text, "0123456789"); digit >= 0 {
		return !isMonth(strings.TrimRight(text[:digit], " -/.,"))
	}
	return !strings.EqualFold(text, "true") && !strings.EqualFold(text, "false")
}

// isMonth reports whether word is the name of a month, or three or more letters that start one.
func isMonth(word string) bool {
	for month := time.January; month <= time.December; month++ {
		if name := month.String(); 3 <= len(word) && len(word) <= len(name) && strings.EqualFold(word, name[:len(word)]) {
			return true
		}
	}
	return false
}
