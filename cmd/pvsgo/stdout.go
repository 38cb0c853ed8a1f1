package main

import (
	"cmp"
	"os"
)

// stdout is for prints whose errors are not checked one by one. The first of those fails the command when it ends.
var stdout = &watchedStdout{}

type watchedStdout struct{ failure error }

func (w *watchedStdout) Write(p []byte) (int, error) {
	n, err := os.Stdout.Write(p)
	w.failure = cmp.Or(w.failure, err)
	return n, err
}
