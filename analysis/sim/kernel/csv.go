package kernel

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"pvsgo/analysis/trace"
	"pvsgo/runtime/lazy"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// csvRows reads plain CSV, whose first row is the header. Empty rows are passed over.
type csvRows struct {
	*rows
	reader *csv.Reader
	layout layout
	width  int  // of the header, once that is read
	replay bool // the file is a trace, whose first row has no inputs
	cells  []string
}

func newCSVRows(r *rows) *csvRows {
	reader := csv.NewReader(r.in)
	reader.FieldsPerRecord, reader.ReuseRecord, reader.TrimLeadingSpace = -1, true, true
	return &csvRows{rows: r, reader: reader}
}

// readRecord sets cells to the next row that is not empty.
func (r *csvRows) readRecord() (more bool, err error) {
	for {
		r.cells, err = r.reader.Read()
		if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
			if r.line = syntax.Line; r.width == 0 { // with such ends, the whole file is read as its header
				syntax.Err = fmt.Errorf("%w; if its lines end in a carriage return alone, save it with LF or CRLF", syntax.Err)
			}
			return false, r.errorAt(syntax.Column, "this is not CSV with commas between its cells: %v", syntax.Err)
		} else if err == io.EOF {
			return false, nil
		} else if err != nil {
			return false, err
		}
		if r.line, _ = r.reader.FieldPos(0); !isBlank(r.cells) {
			return true, nil
		}
	}
}

func (r *csvRows) readHeader() error {
	if more, err := r.readRecord(); !more {
		return cmp.Or(err, r.errorAt(1, "the file is empty; CSV starts with a header that names the inputs"))
	}
	text := strings.Join(r.cells, ",")
	if at := strings.IndexByte(text, '\r'); at >= 0 {
		return r.errorAt(1+utf8.RuneCountInString(text[:at]), "lines end in a carriage return alone; save the file with LF or CRLF")
	}
	if strings.ContainsRune(text, 0) {
		return r.errorAt(1, "this is not a text file in UTF-8; save it as CSV UTF-8")
	}
	var names []string
	for _, cell := range r.cells {
		names = append(names, trace.CellText(strings.TrimSpace(cell)))
	}
	r.width, r.replay = len(names), names[0] == "step"
	var err error
	if r.layout, err = newLayout(r.inputs, names, r.replay); err == nil {
		return nil
	}
	if at := strings.IndexAny(text, ";\t|"); at >= 0 && len(names) == 1 {
		return r.errorAt(1+utf8.RuneCountInString(text[:at]), "this file has %q between its cells; save it as CSV with commas", text[at])
	}
	if !slices.ContainsFunc(r.layout, source.found) {
		err = fmt.Errorf("%w; the header must be the first row, with no title above it", err)
	}
	return cmp.Or(r.checkText(text, 1), r.errorAt(1, "in this header, %v", err))
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

func (r *csvRows) read() (more bool, err error) {
	if r.width == 0 {
		if err := r.readHeader(); err != nil {
			return false, err
		}
	}
	for {
		if more, err := r.readRecord(); !more {
			return false, err
		}
		if len(r.cells) > r.width && !isBlank(r.cells[r.width:]) {
			return false, r.errorAt(r.column(r.width), "this row has %d cells, but the header has %d; a cell that holds ',' needs quotes", len(r.cells), r.width)
		}
		isInitial := r.replay && r.cells[0] == "0" && r.lacksInputs()
		if r.replay = false; !isInitial {
			return true, r.layout.fill(r.values, r.cell)
		}
	}
}

func (r *csvRows) lacksInputs() bool {
	return r.layout.fill(r.values, func(i int, _ string, _ *types.Type) (value.Value, error) {
		if i < len(r.cells) && r.cells[i] != "" {
			return value.Value{}, errors.New("it has one")
		}
		return value.Value{}, nil
	}) == nil
}

// column returns where cell i starts, in characters.
func (r *csvRows) column(i int) int {
	line, column := r.reader.FieldPos(i)
	for j, cell := range r.cells[:i] {
		if own, _ := r.reader.FieldPos(j); own == line {
			column -= len(cell) - utf8.RuneCountInString(cell)
		}
	}
	return column
}

func (r *csvRows) cell(i int, name string, t *types.Type) (value.Value, error) {
	if i >= len(r.cells) {
		return value.Value{}, r.errorAt(1, "this row has %d cells, so it lacks %s, which is cell %d", len(r.cells), name, i+1)
	}
	if v, ok := plainScalar(t, r.cells[i]); ok {
		return v, nil
	}
	v, err := r.readCell(t, trace.CellText(r.cells[i]))
	if err != nil || !utf8.ValidString(r.cells[i]) {
		r.line, _ = r.reader.FieldPos(i)
		return v, cmp.Or(r.checkText(r.cells[i], r.column(i)), r.errorAt(r.column(i), "%s: %v", name, err))
	}
	return v, nil
}

var (
	groupedNumber       = lazy.Regexp(`^[-+]?[\d.]*\d[,' \x{a0}\x{202f}][\d.,' \x{a0}\x{202f}]*\d$`)
	bracketedNumber     = lazy.Regexp(`^\([\d., ]+\)$`)
	thousandsOrFraction = lazy.Regexp(`^-?[1-9]\d{0,2}\.\d{3}$`)
	scientificNumber    = lazy.Regexp(`^-?\d+(\.\d+)?[eE][-+]?\d+$`)
)

// readCell reads a string as it stands, and anything else as PVS or JSON.
func (r *csvRows) readCell(t *types.Type, text string) (value.Value, error) {
	if t.Notation == types.String {
		return value.String(t, text), nil
	}
	if t.Notation == types.Char && utf8.RuneCountInString(text) == 1 {
		code, _ := utf8.DecodeRuneInString(text)
		return value.Construct(t, 0, value.Int(int64(code))), nil
	}
	text = strings.TrimSpace(text)
	if v, ok := plainScalar(t, text); ok {
		return v, nil
	}
	if text == "" {
		return value.Value{}, errors.New("the cell is empty")
	}
	if t.Kind == types.Number {
		switch text = strings.Replace(strings.TrimPrefix(text, "+"), "−", "-", 1); {
		case bracketedNumber().MatchString(text):
			return value.Value{}, fmt.Errorf("%s may be an accountant's negative number; write it with a minus sign, or with no brackets", text)
		case t.Integer && thousandsOrFraction().MatchString(text):
			return value.Value{}, fmt.Errorf("the point in %s may separate thousands; leave it out, or if it is a decimal point, write %[1]s0", text)
		}
	}
	v, err := readPVS(t, text)
	switch {
	case err == nil:
		return v, nil
	case t.Kind == types.Number && groupedNumber().MatchString(text):
		return v, fmt.Errorf("%q has a decimal comma or a thousands separator; write numbers as in 1234.5", text)
	case t.Integer && scientificNumber().MatchString(text) && strings.Contains(text, "."):
		return v, fmt.Errorf("a spreadsheet may have rounded %s; write the integer in full", text)
	case (strings.ContainsAny(text[:1], `{["`) || scientificNumber().MatchString(text)) && json.Valid([]byte(text)):
		return value.ReadJSON(t, []byte(text))
	}
	return v, fmt.Errorf("%w; the cell holds %.60q", err, text)
}
