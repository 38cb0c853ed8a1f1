package main

import (
	"io"
	"os/exec"
	"strings"
	"testing"
)

// TestCountsAgreeWithSpin runs the small instances, where another count is an error. It looks at no time.
func TestCountsAgreeWithSpin(t *testing.T) {
	for _, tool := range []string{"spin", "gcc"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip(err)
		}
	}
	var out strings.Builder
	if err := run(options{count: 1, small: true}, &out, io.Discard); err != nil {
		t.Fatal(err)
	}
	for _, states := range []string{" 242 |", " 3381 |", " 7104 |"} {
		if !strings.Contains(out.String(), states) {
			t.Errorf("no row with%s in\n%s", states, &out)
		}
	}
}

func TestOtherCountsAreAnError(t *testing.T) {
	s := sameCounts("m", sample{States: 2, Transitions: 3}, func() (sample, error) { return sample{States: 2, Transitions: 4}, nil })
	if _, err := s.run(); err == nil || !strings.Contains(err.Error(), "4 transitions") {
		t.Errorf("got %v", err)
	}
}
