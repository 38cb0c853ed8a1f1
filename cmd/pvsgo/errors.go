package main

import (
	"errors"
	"time"

	"pvsgo/parser/source"
)

const exitInterrupted = 130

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
		return err.Error()
	}
	return "pvsgo: " + err.Error()
}
