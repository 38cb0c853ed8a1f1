package kernel

// This file reads the inputs of each step from a table. A row is one line of JSON Lines or
// one record of CSV, and a layout says which of its cells give which inputs.

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"pvsgo/analysis/trace"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// An inputError is a fault in the file of inputs.
type inputError struct {
	file         string
	line, column int
	message      string
}

func (e *inputError) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.file, e.line, e.column, e.message)
}

// rows streams a file of inputs.
type rows struct {
	file   string
	in     *bufio.Reader
	inputs []trace.Column
	line   int // of the latest row
	read   func() (more bool, err error)
	values []value.Value // of the latest row
}

func newRows(file string, in io.Reader, inputs []trace.Column) *rows {
	return &rows{file: file, in: bufio.NewReaderSize(&lineLimiter{in: in}, 64<<10), inputs: inputs, values: make([]value.Value, len(inputs))}
}

// next returns the inputs of the next step, valid until the next call, or nil at the end.
func (r *rows) next() ([]value.Value, error) {
	if r.read == nil {
		if r.isJSON() {
			r.read = (&jsonRows{rows: r}).read
		} else {
			r.read = newCSVRows(r).read
		}
	}
	if more, err := r.read(); errors.Is(err, errLongLine) {
		return nil, &inputError{r.file, r.line + 1, 1, err.Error()}
	} else if !more || err != nil {
		return nil, err
	}
	return r.values, nil
}

// isJSON goes by the file's name, and failing that by its first character.
func (r *rows) isJSON() bool {
	switch strings.ToLower(filepath.Ext(r.file)) {
	case ".jsonl", ".ndjson", ".json":
		return true
	case ".csv":
		return false
	}
	for n := 1; ; n++ {
		start, err := r.in.Peek(n)
		if text := bytes.TrimSpace(start); len(text) > 0 || err != nil {
			return len(text) > 0 && (text[0] == '{' || text[0] == '[')
		}
	}
}

func (r *rows) errorAt(column int, format string, args ...any) error {
	return &inputError{r.file, max(r.line, 1), column, fmt.Sprintf(format, args...)}
}

const maxLine = 64 << 20

var errLongLine = fmt.Errorf("a line is longer than %d MB", maxLine>>20)

// A lineLimiter keeps a file with no line breaks from filling memory.
type lineLimiter struct {
	in     io.Reader
	length int
}

func (l *lineLimiter) Read(p []byte) (int, error) {
	n, err := l.in.Read(p)
	if last := bytes.LastIndexByte(p[:n], '\n'); last >= 0 {
		l.length = n - last
	} else if l.length += n; l.length > maxLine {
		return 0, errLongLine
	}
	return n, err
}

// A source makes a value from one cell, or else from the sources of its parts.
type source struct {
	name  string
	typ   *types.Type
	cell  int
	parts []source
}

// A layout has a source for each input.
type layout []source

// maxSpread is the size of the largest array whose cells may have a column each.
const maxSpread = 256

// newLayout matches the inputs with the names of a row's cells. If a name is repeated,
// that is an error unless firstWins is set.
func newLayout(inputs []trace.Column, names []string, firstWins bool) (layout, error) {
	m := &matcher{names: names, firstWins: firstWins, taken: map[int]string{}}
	var l layout
	for _, input := range inputs {
		s, missing := m.source([]string{input.Name}, input.Type, true)
		if missing != "" && m.err == nil {
			m.err = fmt.Errorf("nothing gives the input %s; the names here are %.200s", missing, strings.Join(quoted(names), ", "))
		}
		l = append(l, s)
	}
	return l, m.err
}

func quoted(names []string) (texts []string) {
	for _, name := range names {
		texts = append(texts, strconv.Quote(name))
	}
	return texts
}

type matcher struct {
	names     []string
	firstWins bool
	taken     map[int]string
	err       error
}

// source finds a value that may go by several names, of which the first is the fullest.
// It also returns the name of a part that it cannot find, if any.
func (m *matcher) source(names []string, t *types.Type, isInput bool) (s source, missing string) {
	s = source{name: names[0], typ: t, cell: m.find(names)}
	if s.cell >= 0 {
		return s, ""
	}
	part := func(suffix string, t *types.Type, alone ...string) {
		var longer []string
		for _, name := range names {
			longer = append(longer, name+suffix)
		}
		p, lacks := m.source(append(longer, alone...), t, false)
		if s.parts = append(s.parts, p); missing == "" {
			missing = lacks
		}
	}
	if t.Kind == types.Record && t.Notation != types.String {
		for _, f := range t.Fields {
			if isInput && t.Notation != types.Tuple {
				part("."+f.Name, f.Type, f.Name)
			} else {
				part("."+f.Name, f.Type)
			}
		}
	} else if lo, hi, ok := t.Extent(); ok && hi-lo < maxSpread {
		for i := lo; i <= hi; i++ {
			part("("+value.Key(t.Params[0], i).String()+")", t.Result)
		}
	}
	if !slices.ContainsFunc(s.parts, source.found) && (t.Kind != types.Record || !isInput || t.Notation != types.Plain) {
		return s, s.name
	}
	return s, missing
}

func (s source) found() bool { return s.cell >= 0 || slices.ContainsFunc(s.parts, source.found) }

// find returns the cell that has one of the names, or -1. Case matters only if it tells cells apart.
func (m *matcher) find(names []string) int {
	exact := func(a, b string) bool { return a == b }
	for _, same := range []func(a, b string) bool{exact, strings.EqualFold} {
		for _, name := range names {
			is := func(given string) bool { return same(strings.ReplaceAll(given, "`", "."), name) }
			i := slices.IndexFunc(m.names, is)
			switch {
			case i < 0:
				continue
			case slices.ContainsFunc(m.names[i+1:], is) && !m.firstWins:
				m.err = fmt.Errorf("%s is given twice", name)
			case m.taken[i] != "":
				m.err = fmt.Errorf("%q could be %s or %s; give each under its full name", m.names[i], m.taken[i], names[0])
			}
			m.taken[i] = names[0]
			return i
		}
	}
	return -1
}

// A cellReader reads cell i of a row as the named value.
type cellReader func(i int, name string, t *types.Type) (value.Value, error)

func (l layout) fill(values []value.Value, read cellReader) (err error) {
	for i, s := range l {
		if s.cell >= 0 {
			values[i], err = read(s.cell, s.name, s.typ)
		} else if parts := make([]value.Value, len(s.parts)); s.typ.Kind == types.Record {
			err = layout(s.parts).fill(parts, read)
			values[i] = value.Record(s.typ, parts...)
		} else {
			err = layout(s.parts).fill(parts, read)
			lo, _, _ := s.typ.Extent()
			values[i] = value.TableFrom(s.typ, lo, parts...)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// plainScalar reads the commonest cells with no allocation. It reports false for any other text, right or wrong.
func plainScalar(t *types.Type, text string) (value.Value, bool) {
	switch t.Kind {
	case types.Number:
		if n, err := strconv.ParseInt(text, 10, 64); err == nil &&
			(t.Lo == nil || t.Lo.IsInt64() && t.Lo.Int64() <= n) && (t.Hi == nil || t.Hi.IsInt64() && n <= t.Hi.Int64()) {
			return value.Int(n), true
		}
	case types.Bool:
		truth := text == "1" || strings.EqualFold(text, "true")
		return value.Bool(truth), truth || text == "0" || strings.EqualFold(text, "false")
	case types.Enum:
		for tag, c := range t.Constructors {
			if c.Name == text {
				return value.Enum(t, tag), true
			}
		}
	}
	return value.Value{}, false
}

// readPVS reads a literal. Its error has no column, as the cell's is given.
func readPVS(t *types.Type, text string) (value.Value, error) {
	v, err := value.Read(t, text)
	if err != nil {
		message, _ := strings.CutPrefix(err.Error(), "column 1: ")
		return v, errors.New(strings.Replace(message, "column", "at its character", 1))
	}
	return v, nil
}

// checkText returns an error at the first byte of text that is not UTF-8. Text starts at column.
func (r *rows) checkText(text string, column int) error {
	if utf8.ValidString(text) {
		return nil
	}
	valid := strings.IndexRune(text, utf8.RuneError)
	return r.errorAt(column+utf8.RuneCountInString(text[:valid]), "this is not UTF-8 text; save the file as UTF-8")
}
