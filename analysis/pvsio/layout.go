package pvsio

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

// This file breaks lines where Common Lisp's pretty printer would.
//
//   - A block is text between begin and end. A line that breaks in it goes on under its start.
//   - The section of a break runs to the next break of its own block or of an outer one.
//     That of a block runs to the next break of an outer one.
//   - A block whose section fits on the line is not broken. In any other, each linear break
//     is taken, and a fill break if its section does not fit or the one before it was broken.

// margin is the width that PVS gives to a value.
const margin = 76

type breaking uint8

const (
	never breaking = iota
	fill
	linear
	literal // in a string: always taken, and not indented
)

// A mark is the start or the end of a block, or a break.
type mark struct {
	at          int // in the text
	from, until int // its section, in columns of the text were it one line
	depth       int32
	indent      int8 // of a start
	starts      bool
	breaking    breaking
}

// A layout collects text and marks.
type layout struct {
	flat    []byte
	columns int
	marks   []mark
	depth   int
	unended []int // the marks whose sections are still open, outermost first
}

func (l *layout) text(s string) {
	for line := range strings.Lines(s) {
		line, broken := strings.CutSuffix(line, "\n")
		l.flat, l.columns = append(l.flat, line...), l.columns+utf8.RuneCountInString(line)
		if broken {
			l.mayBreak(literal)
			l.columns += margin + 1 // no section that holds it fits
		}
	}
}

func (l *layout) mark(m mark) {
	m.at, m.from, m.depth = len(l.flat), l.columns, int32(l.depth)
	if m.starts || m.breaking != never {
		l.unended = append(l.unended, len(l.marks))
	}
	l.marks = append(l.marks, m)
}

// begin opens a block after prefix. Its further lines are indented by that much more.
func (l *layout) begin(prefix string, indent int8) {
	l.text(prefix)
	l.mark(mark{starts: true, indent: indent})
	l.depth++
}

func (l *layout) end(suffix string) {
	l.depth--
	l.mark(mark{})
	l.text(suffix)
}

func (l *layout) mayBreak(how breaking) {
	l.endSections(l.depth)
	l.mark(mark{breaking: how})
}

func (l *layout) endSections(depth int) {
	for last := len(l.unended) - 1; last >= 0 && int(l.marks[l.unended[last]].depth) >= depth; last-- {
		l.marks[l.unended[last]].until, l.unended = l.columns, l.unended[:last]
	}
}

// mostIndent keeps the text of a deeply nested value in proportion to the value.
const mostIndent = 10 * margin

// String returns the text, broken into lines.
func (l *layout) String() string {
	type block struct {
		indent, line int // on which its latest section began
		fits         bool
	}
	l.endSections(0)
	var out []byte
	var open []block
	done, line, column := 0, 0, 0
	for _, m := range l.marks {
		piece := l.flat[done:m.at]
		out, done = append(out, piece...), m.at
		column += utf8.RuneCount(piece)
		fits, top := column+m.until-m.from <= margin, len(open)-1
		switch {
		case m.starts:
			open = append(open, block{min(column+int(m.indent), mostIndent), line, fits || top >= 0 && open[top].fits})
		case m.breaking == literal:
			if out, line, column = append(out, '\n'), line+1, 0; top >= 0 {
				open[top].line = line
			}
		case m.breaking == never:
			open = open[:top]
		case !open[top].fits && (m.breaking == linear || !fits || line > open[top].line):
			line, column = line+1, open[top].indent
			open[top].line = line
			out = append(bytes.TrimRight(out, " "), "\n"+strings.Repeat(" ", column)...)
		}
	}
	return string(append(out, l.flat[done:]...))
}
