// Package trace writes a run, step by step, as text, JSON Lines, CSV, VCD, ITF
// or an HTML page. Built programs link it, so it imports only the runtime.
//
// Vocabulary:
//
//   - A step is a state, with the action and the inputs that led to it. The first has neither.
//   - A column is one named value of each step.
//   - A path names a part of a column, as PVS does: cpu`regs(3).
//
// Every writer streams. It keeps the previous step and no more.
package trace

import (
	"embed"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// Source holds this package's files, for a program that links it. Leave out those that end in _test.go.
//
//go:embed *.go page
var Source embed.FS

// A Column is an input, a field of the state or an observed expression.
type Column struct {
	Name string // any text
	Type *types.Type
}

// A Schema says what each step holds.
type Schema struct {
	Title   string // such as the theory's name
	Actions bool   // steps are labelled with an action
	Inputs  []Column
	Columns []Column
}

// An Outcome says why a run ended. Text, JSON Lines and CSV have no place for it.
type Outcome struct {
	Failed  bool   // a fault, a broken invariant or a deadlock
	Message string // such as "invariant safe is violated at step 12"
}

// A Writer writes the steps of one run.
type Writer interface {
	// Step writes a step. Indexes rise, and may skip. inputs is nil for a state that no step led to.
	//
	// The values are normal, except that a table may lie over a function that is a term.
	// Step keeps neither slice, but may share the values. A table that was made by
	// updating the previous step's costs only as much as those updates.
	Step(index int64, action string, inputs, values []value.Value) error

	// Flush writes out the steps so far, for a reader that is waiting.
	Flush() error

	// Close finishes the output and flushes it, also after Step has failed. It does not close the io.Writer.
	Close(Outcome) error
}

// A Format is a way to write a trace.
type Format string

// The formats.
const (
	Text  Format = "text"
	JSONL Format = "jsonl"
	CSV   Format = "csv"
	VCD   Format = "vcd"
	ITF   Format = "itf"
	HTML  Format = "html"
)

type formatEntry struct {
	format  Format
	endings []string
	open    func(io.Writer, Schema) Writer
}

var formats = []formatEntry{
	{Text, []string{".txt", ".log"}, newText},
	{JSONL, []string{".jsonl", ".ndjson"}, newJSONL},
	{CSV, []string{".csv"}, newCSV},
	{VCD, []string{".vcd"}, newVCD},
	{ITF, []string{".itf.json", ".itf"}, newITF},
	{HTML, []string{".html", ".htm"}, newHTML},
}

// ParseFormat returns the format of this name.
func ParseFormat(name string) (Format, error) {
	var names []string
	for _, f := range formats {
		if strings.EqualFold(name, string(f.format)) {
			return f.format, nil
		}
		names = append(names, string(f.format))
	}
	return "", fmt.Errorf("%q is not a trace format: use %s", name, strings.Join(names, ", "))
}

// FormatOf returns the format that a file's name asks for.
func FormatOf(file string) (Format, error) {
	var usual []string
	for _, f := range formats {
		if slices.ContainsFunc(f.endings, func(e string) bool { return strings.HasSuffix(strings.ToLower(file), e) }) {
			return f.format, nil
		}
		usual = append(usual, f.endings[0])
	}
	return "", fmt.Errorf("the name %s does not tell the trace format: end it in %s", filepath.Base(file), strings.Join(usual, ", "))
}

// New returns a writer of one of the formats. It buffers its output.
func New(format Format, w io.Writer, schema Schema) Writer {
	return format.entry().open(w, schema)
}

// Ending returns the usual ending of the name of a file in one of the formats.
func (f Format) Ending() string { return f.entry().endings[0] }

func (f Format) entry() formatEntry {
	return formats[slices.IndexFunc(formats, func(e formatEntry) bool { return e.format == f })]
}
