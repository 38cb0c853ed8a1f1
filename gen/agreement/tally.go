package agreement

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Tally adds up verdicts.
type Tally struct {
	Agreed, Disagreed int // theories that were compared in every way; no two that agreed are the same
	Excused, Features map[string]int

	lines, bytes int
	seen         map[uint64]bool
}

// NewTally returns an empty one.
func NewTally() *Tally {
	return &Tally{Excused: map[string]int{}, Features: map[string]int{}, seen: map[uint64]bool{}}
}

// Add counts v.
func (t *Tally) Add(v Verdict) {
	switch {
	case v.Disagreement != "":
		t.Disagreed++
	case v.Excuse != "":
		t.Excused[v.Excuse]++
	case t.seen[v.Hash]:
		t.Excused["seen before"]++
	default:
		t.seen[v.Hash] = true
		t.Agreed, t.lines, t.bytes = t.Agreed+1, t.lines+v.Lines, t.bytes+v.Bytes
		for _, feature := range v.Features {
			t.Features[feature]++
		}
	}
}

func (t *Tally) String() string {
	var excuses, features []string
	agreed := max(t.Agreed, 1)
	for _, name := range slices.Sorted(maps.Keys(t.Excused)) {
		excuses = append(excuses, fmt.Sprintf("%d %s", t.Excused[name], name))
	}
	for _, name := range slices.Sorted(maps.Keys(t.Features)) {
		features = append(features, fmt.Sprintf("%.1f%% %s", 100*float64(t.Features[name])/float64(agreed), name))
	}
	return fmt.Sprintf("%d programs agree, %d disagree; mean size %d lines, %d bytes\n  passed over: %s\n  they have: %s",
		t.Agreed, t.Disagreed, t.lines/agreed, t.bytes/agreed, strings.Join(excuses, ", "), strings.Join(features, ", "))
}

// Report returns a disagreement as a PVS file.
func (v Verdict) Report() string {
	return strings.ReplaceAll(fmt.Sprintf("%% seed %d, %s", v.Seed, v.Disagreement), "\n", "\n% ") + "\n" + v.Text
}
