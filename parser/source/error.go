package source

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pvsgo/runtime/fault"
)

// An Error is one diagnostic about a spec.
type Error struct {
	Pos     Pos
	Message string
	Notes   []Note
}

// A Note adds a hint, a candidate or a related place to an Error. Its Pos may be zero.
type Note struct {
	Pos     Pos
	Message string
}

// Errorf returns an Error at pos.
func Errorf(pos Pos, format string, args ...any) *Error {
	return &Error{Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// Notef adds a note to e and returns e.
func (e *Error) Notef(pos Pos, format string, args ...any) *Error {
	e.Notes = append(e.Notes, Note{pos, fmt.Sprintf(format, args...)})
	return e
}

// Error renders "file:line:column: message", the source line, a caret and the notes.
func (e *Error) Error() string {
	text := located(e.Pos, e.Message) + excerpt(e.Pos)
	for _, note := range e.Notes {
		text += "\n  " + located(note.Pos, note.Message)
	}
	return text
}

func located(pos Pos, message string) string {
	if !pos.IsValid() {
		return message
	}
	return pos.String() + ": " + message
}

func excerpt(pos Pos) string { return fault.Excerpt(pos.SourceLine(), pos.Column()) }

// An ErrorList is several diagnostics. The zero value is empty and ready to use.
type ErrorList []*Error

// Add appends err, which may be nil, an *Error, an ErrorList or any other error.
func (l *ErrorList) Add(err error) {
	var list ErrorList
	var one *Error
	switch {
	case err == nil:
	case errors.As(err, &list):
		*l = append(*l, list...)
	case errors.As(err, &one):
		*l = append(*l, one)
	default:
		*l = append(*l, &Error{Message: err.Error()})
	}
}

// Sort orders the list by file name and position.
func (l ErrorList) Sort() {
	slices.SortStableFunc(l, func(a, b *Error) int {
		return cmp.Or(cmp.Compare(a.Pos.Filename(), b.Pos.Filename()), cmp.Compare(a.Pos.Offset, b.Pos.Offset))
	})
}

// Err returns the list as an error, or nil if it is empty.
func (l ErrorList) Err() error {
	if len(l) == 0 {
		return nil
	}
	return l
}

// Error renders each diagnostic in turn.
func (l ErrorList) Error() string { return errors.Join(l.Unwrap()...).Error() }

// Unwrap lets errors.As find the first *Error.
func (l ErrorList) Unwrap() []error {
	all := make([]error, len(l))
	for i, e := range l {
		all[i] = e
	}
	return all
}
