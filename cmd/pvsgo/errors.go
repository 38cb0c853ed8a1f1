package main

import (
	"errors"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"pvsgo/parser/source"
	"pvsgo/runtime/fault"
)

// A shell gives these statuses to a program that SIGINT or SIGPIPE ends.
const (
	exitInterrupted = 130
	exitClosedPipe  = 141
)

// interrupted gives a build or a native run a moment to clean up. An interpreted run has nothing to.
func interrupted(done <-chan error) int {
	select {
	case <-done:
	case <-time.After(300 * time.Millisecond):
	}
	return exitInterrupted
}

// describe returns the text of err. One that has no place in a spec says who reports it.
func describe(err error) string {
	var located *source.Error
	if errors.As(err, &located) && located.Pos.IsValid() {
		return fault.Printable(err.Error())
	}
	return "pvsgo: " + fault.Printable(err.Error())
}

// describeUsage returns the text of a wrong command line, and where to look next.
func describeUsage(err error) string {
	text := describe(err) + "\n"
	if parse, ok := errors.AsType[*kong.ParseError](err); ok && parse.Context.Selected() != nil {
		text += "Run pvsgo " + parse.Context.Selected().Name + " --help for its arguments."
	} else {
		text += "Run pvsgo --help for the commands."
	}
	if strings.HasPrefix(err.Error(), "unknown flag") && !strings.HasPrefix(err.Error(), "unknown flag --") {
		text += " Put -- before an expression that starts with a minus sign."
	}
	return text
}
