// Package svgtext measures and escapes the text of pictures. All of it is in a
// fixed-width font, so that its extent is known without the font.
package svgtext

import (
	"encoding/xml"
	"strings"

	"golang.org/x/text/width"
)

// Font is the CSS font in which a column is CharWidth pixels wide.
const (
	Font      = "13px 'DejaVu Sans Mono',Menlo,Consolas,monospace"
	CharWidth = 8
)

// Fit returns as much of text as is shown in so many columns, and its width.
func Fit(text string, maxColumns int) (shown string, pixels int) {
	columns := 0
	for at, r := range text {
		if columns >= maxColumns {
			return text[:at] + "…", (columns + 1) * CharWidth
		}
		if columns++; width.LookupRune(r).Kind() == width.EastAsianWide || width.LookupRune(r).Kind() == width.EastAsianFullwidth {
			columns++
		}
	}
	return text, columns * CharWidth
}

// Escape returns text as the content of an element.
func Escape(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a Builder cannot fail
	return out.String()
}

// Wrap breaks text at spaces, into lines of at most so many columns where its words allow.
func Wrap(text string, columns int) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(word) <= columns {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
