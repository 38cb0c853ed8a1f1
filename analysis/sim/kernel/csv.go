package kernel

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"pvsgo/analysis/trace"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// csvRows reads CSV as spreadsheets save it: the header may follow a title,
// any of the usual separators may be used, and empty rows are passed over.
type csvRows struct {
	*rows
	reader  *csv.Reader
	skipped int // the lines up to and including the header
	layout  layout
	width   int
	replay  bool // the file is a trace, whose first row has no inputs
	cells   []string
}

const (
	separators    = ",;\t|"
	maxTitleLines = 20
)

// findHeader reads lines until one names all the inputs. If none does, it reports on the one that came nearest.
func (r *csvRows) findHeader() error {
	var problem error
	best := -1
	for range maxTitleLines {
		text, readErr := r.in.ReadString('\n')
		if readErr != nil && readErr != io.EOF {
			return readErr
		}
		r.line++
		if at := strings.IndexByte(strings.TrimRight(text, "\r\n"), '\r'); at >= 0 {
			return r.errorAt(1+utf8.RuneCountInString(text[:at]), "lines end in a carriage return alone; save the file with LF or CRLF")
		}
		if strings.ContainsRune(text, 0) {
			return r.errorAt(1, "this is not a text file in UTF-8; save it as CSV UTF-8")
		}
		for _, separator := range separators {
			names, _ := newCSVReader(strings.NewReader(text), separator).Read() // a title need not be CSV
			for i, name := range names {
				names[i] = trace.CellText(strings.TrimSpace(name))
			}
			if isBlank(names) || len(names) == 1 && separator != ',' {
				continue
			}
			r.replay = names[0] == "step"
			var err error
			if r.layout, err = newLayout(r.inputs, names, r.replay); err == nil {
				r.reader, r.skipped, r.width = newCSVReader(r.in, separator), r.line, len(names)
				return nil
			}
			if found := len(slices.DeleteFunc(r.layout, func(s source) bool { return !s.found() })); found > best {
				best, problem = found, cmp.Or(r.checkText(text, 1), r.errorAt(1, "in this header, %v", err))
			}
		}
		if readErr == io.EOF {
			break
		}
	}
	r.line = 1
	return cmp.Or(problem, r.errorAt(1, "the file is empty; CSV starts with a header that names the inputs"))
}

func newCSVReader(in io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(in)
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t' // with tabs, that would swallow an empty cell
	return reader
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

func (r *csvRows) read() (more bool, err error) {
	if r.reader == nil {
		if err := r.findHeader(); err != nil {
			return false, err
		}
	}
	for {
		r.cells, err = r.reader.Read()
		if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
			r.line = r.skipped + syntax.Line
			return false, r.errorAt(syntax.Column, "this is not CSV: %v", syntax.Err)
		} else if err == io.EOF {
			return false, nil
		} else if err != nil {
			return false, err
		}
		line, _ := r.reader.FieldPos(0)
		r.line = r.skipped + line
		if isBlank(r.cells) {
			continue
		}
		if len(r.cells) > r.width && !isBlank(r.cells[r.width:]) {
			return false, r.errorAt(r.column(r.width), "this row has %d cells, but the header has %d; a cell that holds %q needs quotes", len(r.cells), r.width, r.reader.Comma)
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
		line, _ := r.reader.FieldPos(i)
		r.line = r.skipped + line
		return v, cmp.Or(r.checkText(r.cells[i], r.column(i)), r.errorAt(r.column(i), "%s: %v", name, err))
	}
	return v, nil
}

var (
	groupedNumber       = regexp.MustCompile(`^[-+]?[\d.]*\d[,' \x{a0}\x{202f}][\d.,' \x{a0}\x{202f}]*\d$`)
	bracketedNumber     = regexp.MustCompile(`^\([\d., ]+\)$`)
	thousandsOrFraction = regexp.MustCompile(`^-?[1-9]\d{0,2}\.\d{3}$`)
	scientificNumber    = regexp.MustCompile(`^-?\d+(\.\d+)?[eE][-+]?\d+$`)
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
		case bracketedNumber.MatchString(text):
			return value.Value{}, fmt.Errorf("%s may be an accountant's negative number; write it with a minus sign, or with no brackets", text)
		case (t.Integer || r.reader.Comma == ';') && thousandsOrFraction.MatchString(text):
			return value.Value{}, fmt.Errorf("the point in %s may separate thousands; leave it out, or if it is a decimal point, write %[1]s0", text)
		}
	}
	v, err := readPVS(t, text)
	switch {
	case err == nil:
		return v, nil
	case t.Kind == types.Number && groupedNumber.MatchString(text):
		return v, fmt.Errorf("%q has a decimal comma or a thousands separator; write numbers as in 1234.5", text)
	case t.Integer && scientificNumber.MatchString(text) && strings.Contains(text, "."):
		return v, fmt.Errorf("a spreadsheet may have rounded %s; write the integer in full", text)
	case (strings.ContainsAny(text[:1], `{["`) || scientificNumber.MatchString(text)) && json.Valid([]byte(text)):
		return value.ReadJSON(t, []byte(text))
	}
	return v, fmt.Errorf("%w; the cell holds %.60q", err, text)
}
