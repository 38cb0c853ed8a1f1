package fault

import (
	"strconv"
	"strings"
	"unicode"
)

// excerptMargin is how many characters an excerpt shows on each side of the caret.
const excerptMargin = 120

// Excerpt returns what follows a message: the line of source, and a caret under the column.
func Excerpt(source string, column int) string {
	line := []rune(source)
	if len(line) == 0 {
		return ""
	}
	caret := min(max(column-1, 0), len(line))
	before, after := string(line[:caret]), string(line[caret:])
	if caret > excerptMargin {
		before = "..." + string(line[caret-excerptMargin:caret])
	}
	if len(line)-caret > excerptMargin {
		after = string(line[caret:caret+excerptMargin]) + "..."
	}
	shown := blankOut(before+after, invisible)
	indent := blankOut(before, func(rune) bool { return true })
	return "\n  " + shown + "\n  " + indent + "^"
}

// Printable returns a message with each character that could steer a terminal, or hide
// text from its reader, written as an escape. Line breaks and tabs stay.
func Printable(message string) string {
	var out strings.Builder
	for _, r := range message {
		if r == '\n' || r == '\t' || !invisible(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

func invisible(r rune) bool { return !unicode.IsGraphic(r) }

// blankOut turns the chosen characters into spaces. Tabs stay, so that the caret lines up.
func blankOut(text string, chosen func(rune) bool) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && chosen(r) {
			return ' '
		}
		return r
	}, text)
}
