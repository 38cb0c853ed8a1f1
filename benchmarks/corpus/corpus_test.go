package main

import (
	"strings"
	"testing"
	"time"
)

func TestEachOutcomeIsCounted(t *testing.T) {
	var details strings.Builder
	got, err := surveyFolder("testdata", options{last: running, steps: 1000, timeout: time.Minute, details: &details})
	if err != nil {
		t.Fatal(err)
	}
	want := counts{
		files: 3, parsed: 2, checked: 1, theories: 1, compiled: 1,
		tests:  tallies{interpreted: tally{holds: 1, fails: 1, unfinished: 1}, native: tally{holds: 2, fails: 1}},
		lemmas: tallies{interpreted: tally{holds: 1, stuck: 1}, native: tally{holds: 1, stuck: 1}},
	}
	if *got != want {
		t.Errorf("got\n%swant\n%s%s", got.report(running), want.report(running), &details)
	}
	if !strings.Contains(details.String(), "limit has no definition") {
		t.Errorf("the details give no reason:\n%s", &details)
	}
}
