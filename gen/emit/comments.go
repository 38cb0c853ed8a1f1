package emit

// Text of the spec reaches Go source in four ways only. A name goes through camel or Exported, a string
// through jen.Lit, which quotes it on one line, a file's name in a line directive through ir.Alias, and
// a comment through commentLine. Jennifer's own Comment would pass a directive or a "*/" on.

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"
)

func comment(text string) *jen.Statement { return jen.Comment(commentLine(text)) }

// commentLine returns text as one line of comment that no Go tool takes for an order.
func commentLine(text string) string {
	text = strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
	// gofmt would make +build a constraint on the file, and staticcheck takes go: for a mistyped directive.
	if start := strings.TrimSpace(text); strings.HasPrefix(start, "+build") || strings.HasPrefix(start, "go:") {
		text = strconv.Quote(text)
	}
	return "// " + text
}

func commented(s *jen.Statement, lines []string) *jen.Statement {
	for _, line := range lines {
		s.Add(comment(line)).Line()
	}
	return s
}

// documented starts a declaration for users, under the lines of a comment.
func (e *emitter) documented(lines ...string) *jen.Statement {
	return commented(e.edge.Line(), lines)
}

// docLines returns the lines of a comment of the spec.
func docLines(doc string) []string {
	if doc = strings.TrimSpace(doc); doc == "" {
		return nil
	}
	return strings.Split(doc, "\n")
}

// paragraph returns a comment of the spec as lines that follow others.
func paragraph(doc string) []string {
	if lines := docLines(doc); lines != nil {
		return append([]string{""}, lines...)
	}
	return nil
}
