package main

import (
	"fmt"
	"strings"
)

// A verdict is what running a formula gave.
type verdict int

const (
	holds verdict = iota
	fails
	stuck // it reached something with no value
	unfinished
	verdicts
)

var verdictNames = [verdicts]string{"TRUE", "FALSE", "cannot be run", "unfinished"}

// An outcome is a verdict, with its reason if the formula is stuck.
type outcome struct {
	verdict verdict
	reason  string
}

func (o outcome) String() string {
	return strings.TrimSuffix(verdictNames[o.verdict]+": "+o.reason, ": ")
}

// A tally counts verdicts.
type tally [verdicts]int

func (t tally) String() string {
	var parts []string
	for v, n := range t {
		parts = append(parts, fmt.Sprintf("%d %s", n, verdictNames[v]))
	}
	return strings.Join(parts, ", ")
}

// tallies holds the verdicts of both engines on one sort of formula.
type tallies struct{ interpreted, native tally }

type counts struct {
	files, parsed, checked int
	theories, compiled     int // of the checked theories, those that define something
	tests, lemmas          tallies
	disagreements          int
}

func (c *counts) report(last stage) string {
	text := fmt.Sprintf("  %d files, %d parse\n", c.files, c.parsed)
	if last >= checking {
		text += fmt.Sprintf("  %d typecheck\n", c.checked)
	}
	if last >= compiling {
		text += fmt.Sprintf("  %d of %d theories with definitions compile to Go\n", c.compiled, c.theories)
	}
	if last >= running {
		text += fmt.Sprintf("  _TEST_ formulas, interpreted: %s\n  _TEST_ formulas, native:      %s\n", c.tests.interpreted, c.tests.native)
		text += fmt.Sprintf("  closed lemmas, interpreted:   %s\n  closed lemmas, native:        %s\n", c.lemmas.interpreted, c.lemmas.native)
		text += fmt.Sprintf("  the engines disagree on %d\n", c.disagreements)
	}
	return text
}
