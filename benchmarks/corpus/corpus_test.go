package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const mixed = `mixed: THEORY
BEGIN
  limit: nat
  spin(n: nat): RECURSIVE bool = IF n = 0 THEN TRUE ELSE spin(n - 1) ENDIF MEASURE n

  holds: _TEST_ spin(3)
  fails: _TEST_ NOT spin(3)
  long: _TEST_ spin(100000)
  closed: LEMMA 1 + 1 = 2
  unknown: LEMMA limit > 0
  quantified: LEMMA FORALL (n: nat): spin(n)
END mixed
`

func TestEachOutcomeIsCounted(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"mixed.pvs":     mixed,
		"ill_typed.pvs": `ill_typed: THEORY BEGIN a: int = "one" END ill_typed`,
		"unparsed.pvs":  "unparsed: THEORY BEGIN a: int = END unparsed",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	var details strings.Builder
	got, err := surveyFolder(folder, options{last: running, steps: 1000, timeout: time.Minute, details: &details})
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
