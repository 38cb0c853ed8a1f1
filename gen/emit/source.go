package emit

// This file ties generated code to the lines of the spec, for faults and profiles.

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/dave/jennifer/jen"

	"pvsgo/parser/source"
	"pvsgo/translate/ir"
	"pvsgo/translate/library"
)

// source returns the lines of the user's spec that a fault may have to show.
func (e *emitter) source() jen.Code {
	var items []jen.Code
	for _, l := range e.program.Source() {
		fields := []jen.Code{field("File", jen.Lit(e.fileName(l.File))), field("Number", jen.Lit(l.Number)), field("Alias", jen.Lit(l.Alias)), field("Text", jen.Lit(l.Text))}
		if l.Call > 0 {
			fields = append(fields, field("Call", jen.Lit(l.Call)))
		}
		items = append(items, jen.Values(fields...))
	}
	return lines(e.rt("fault", "Source"), items)
}

// lineDirective attributes the next line of Go to pos, for profiles and for the chain of calls in a fault.
func (e *emitter) lineDirective(pos source.Pos) *jen.Statement {
	return jen.Comment(fmt.Sprintf("//line %s:%d", ir.Alias(pos), pos.Line()))
}

// site returns the place that a fault at pos reports.
func (e *emitter) site(pos source.Pos) expr {
	return text(e.fileName(pos.Filename()) + strings.TrimPrefix(pos.String(), pos.Filename()))
}

func (e *emitter) fileName(name string) string {
	if e.portable && name != "" && !library.Has(name) {
		return filepath.Base(name)
	}
	return name
}

// noteCall makes the Go statement being written count as the line of the call s.
func (w *function) noteCall(s *ir.Stmt) {
	if s.Func.Library && !w.f.Library {
		w.calls = s.Pos
	}
}

func (e *emitter) sourceName() string {
	return e.once("source", "specSource", func(string) jen.Code { return jen.Null() })
}
