// Package fault reports what goes wrong while a specification runs, at its PVS source.
//
// A site is a place in that source, written "file:line:column". A fault travels
// as a Go panic whose value is an *Error.
package fault

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
)

// MaxCalls is the most calls that an Error records.
const MaxCalls = 32

// framesSearched bounds the cost of raising a fault on a deep stack.
const framesSearched = 8 * MaxCalls

// A Kind tells what a fault says about the specification.
type Kind uint8

// The kinds of fault.
const (
	Wrong     Kind = iota // it breaks one of its own rules
	NotGround             // it needs a value that it does not give, so a symbolic run may do better
	TooLarge              // nothing: the run met one of our limits
)

// An Error is a fault of the running specification.
type Error struct {
	Kind          Kind
	Site, Message string
	// Calls holds the lines of PVS that were running, innermost first. The first
	// is usually the line of Site.
	Calls []Call
	// Thrown is what an exception carries to its handler. It is nil in any other fault.
	Thrown any
	// Cause is the error of the Go function that the spec called, if that is the fault.
	Cause error
}

// IsTooLarge reports whether err is of the kind TooLarge, which an analysis must not lay on the spec.
func IsTooLarge(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Kind == TooLarge
}

// A Call is a line of PVS on the stack.
type Call struct {
	File string
	Line int
}

func (e *Error) Error() string {
	if e.Site == "" {
		return e.Message
	}
	return e.Site + ": " + e.Message
}

// Unwrap returns the Cause.
func (e *Error) Unwrap() error { return e.Cause }

// New returns a fault for the caller to panic with. The Go compiler knows that
// a path ending in panic(New(...)) is cold, which it cannot know of Raise.
func New(site, format string, args ...any) *Error { return Wrong.New(site, format, args...) }

// New returns a fault of this kind.
func (k Kind) New(site, format string, args ...any) *Error {
	e := &Error{Kind: k, Site: site, Message: fmt.Sprintf(format, args...)}
	e.recordCalls()
	return e
}

// Raise panics with a new fault.
func Raise(site, format string, args ...any) {
	panic(New(site, format, args...))
}

// Catch runs f and returns the fault that it raises, if any. Other panics pass through.
func Catch(f func()) (err error) {
	defer Recover(&err)
	f()
	return nil
}

// Recover, when deferred directly, stores a fault in *err. Other panics pass through.
func Recover(err *error) {
	switch raised := recover().(type) {
	case nil:
	case *Error:
		*err = raised
	default:
		panic(raised)
	}
}

// recordCalls adds the frames of this goroutine that line directives place in a PVS file.
func (e *Error) recordCalls() {
	if len(e.Calls) >= MaxCalls {
		return
	}
	counters := make([]uintptr, framesSearched)
	e.addCalls(counters[:runtime.Callers(2, counters)])
}

func (e *Error) addCalls(counters []uintptr) {
	frames := runtime.CallersFrames(counters)
	for more := true; more && len(e.Calls) < MaxCalls; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.HasSuffix(frame.File, ".pvs") {
			e.Calls = append(e.Calls, Call{frame.File, frame.Line})
		}
	}
}
