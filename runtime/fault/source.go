package fault

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A Source holds the lines of a user's spec at which faults can arise.
type Source []Line

// A Line is one line of a spec.
type Line struct {
	File   string
	Number int
	Alias  string // the name of File in Go's stack traces
	Text   string
	Call   int // the column of a call into the library, or 0
}

// maxShownCalls is how much of the chain of calls a report shows.
const maxShownCalls = 8

// Locate returns e with its site moved out of the library, to the call that led there.
func (s Source) Locate(e *Error) *Error {
	if _, _, ok := s.at(e.Site); ok {
		return e
	}
	for i, call := range e.Calls {
		if l, ok := s.of(call); ok {
			column := l.Call
			if column == 0 {
				column = 1 + len(l.Text) - len(strings.TrimLeft(l.Text, " \t"))
			}
			return &Error{Kind: e.Kind, Site: fmt.Sprintf("%s:%d:%d", l.File, l.Number, column), Message: e.Message, Calls: e.Calls[i:], Cause: e.Cause}
		}
	}
	return e
}

// Report returns the message of e, its line of source, and the calls that led to it.
func (s Source) Report(e *Error) string {
	e = s.Locate(e)
	report := e.Error()
	shown := []Line{{}}
	if l, column, ok := s.at(e.Site); ok {
		report += Excerpt(l.Text, column)
		shown[0] = l
	}
	for _, call := range e.Calls {
		if l, ok := s.of(call); ok && !slices.Contains(shown, l) && len(shown) <= maxShownCalls {
			shown = append(shown, l)
			report += fmt.Sprintf("\n  called from %s:%d", l.File, l.Number)
		}
	}
	return Printable(report)
}

func (s Source) at(site string) (l Line, column int, ok bool) {
	for _, l := range s {
		if rest, found := strings.CutPrefix(site, l.File+":"+strconv.Itoa(l.Number)+":"); found {
			column, _ = strconv.Atoi(rest)
			return l, column, true
		}
	}
	return Line{}, 0, false
}

func (s Source) of(call Call) (Line, bool) {
	for _, l := range s {
		if l.Number == call.Line && (l.File == call.File || l.Alias == filepath.Base(call.File)) {
			return l, true
		}
	}
	return Line{}, false
}

// Recover, when deferred directly, stores a fault in *err, located in the user's spec.
func (s Source) Recover(err *error) {
	switch r := recover().(type) {
	case nil:
	case *Error:
		*err = r
	default:
		panic(r)
	}
	if e, ok := (*err).(*Error); ok {
		*err = s.Locate(e)
	}
}
