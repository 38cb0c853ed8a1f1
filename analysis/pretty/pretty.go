// Package pretty breaks a long line of PVS text into indented lines. It only changes spaces
// outside quotes, so the result reads back as the same value.
package pretty

import (
	"strings"
	"unicode/utf8"
)

const (
	// Wide is the length up to which a line of a report is left whole.
	Wide = 160

	width     = 100
	maxIndent = 60 // past which brackets are not aligned, so that deep nesting adds no more than a constant factor
	maxDepth  = 12 // of the brackets that are looked into
	minBroken = 40 // the least length of what is broken inside its brackets
)

// Line returns text, which starts a line, as it is if it has at most limit characters.
// Otherwise it breaks it, and starts each further line with at least indent spaces.
func Line(text string, limit, indent int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	var w writer
	w.items(text, indent, false)
	return w.String()
}

type writer struct {
	strings.Builder
	column, depth int
}

func (w *writer) put(text string) {
	w.WriteString(text)
	w.column += utf8.RuneCountInString(text)
}

func (w *writer) fits(text string) bool { return w.column+utf8.RuneCountInString(text) < width }

// separate writes a space, or starts a line in its place.
func (w *writer) separate(sameLine bool, indent int) {
	if sameLine {
		w.put(" ")
		return
	}
	w.WriteString("\n" + strings.Repeat(" ", indent))
	w.column = indent
}

// items writes a series, with one item on a line, or as many as fit if fill is set.
func (w *writer) items(text string, indent int, fill bool) {
	for i, item := range split(text, func(before, after string) bool {
		return strings.HasSuffix(before, ",") || strings.HasPrefix(after, "IN ")
	}) {
		if i > 0 {
			w.separate(fill && w.fits(" "+item), indent)
		}
		for j, clause := range split(item, startsClause) {
			if j > 0 {
				w.separate(w.fits(" "+clause), indent+2)
			}
			w.clause(clause, indent)
		}
	}
}

func startsClause(_, after string) bool {
	switch word, _, _ := strings.Cut(after, " "); word {
	case "THEN", "ELSIF", "ELSE", "AND", "OR":
		return true
	}
	return false
}

// clause writes text that can be broken only inside its brackets.
func (w *writer) clause(text string, indent int) {
	for at := 0; at < len(text); {
		end := skip(text, at)
		piece := text[at:end]
		if at = end; len(piece) < minBroken || !opens(piece[0]) || w.fits(piece) || w.depth == maxDepth {
			w.put(piece)
			continue
		}
		opening := piece[:1]
		if strings.Contains("#:", piece[1:2]) && piece[2] == ' ' {
			opening = piece[:3]
		}
		w.put(opening)
		inner := w.column
		if inner > maxIndent {
			inner = min(indent+4, maxIndent)
		}
		w.depth++
		w.items(piece[len(opening):len(piece)-1], inner, strings.Contains(opening, ":"))
		w.depth--
		w.put(piece[len(piece)-1:])
	}
}

// split cuts text at the spaces outside brackets and quotes that cut accepts.
func split(text string, cut func(before, after string) bool) (parts []string) {
	start := 0
	for at := 0; at < len(text); at = skip(text, at) {
		if text[at] == ' ' && cut(text[:at], text[at+1:]) {
			parts, start = append(parts, text[start:at]), at+1
		}
	}
	return append(parts, text[start:])
}

func opens(c byte) bool { return c == '(' || c == '[' || c == '{' }

// skip returns the end of the character, the quotation or the brackets that start at a place in text.
func skip(text string, at int) int {
	for depth := 0; at < len(text); {
		c := text[at]
		_, size := utf8.DecodeRuneInString(text[at:])
		switch at += size; {
		case opens(c):
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		case c == '"' || c == '\'':
			for ; at < len(text) && text[at] != c; at++ {
				if text[at] == '\\' {
					at++
				}
			}
			at++
		}
		if depth <= 0 {
			break
		}
	}
	return min(at, len(text))
}
