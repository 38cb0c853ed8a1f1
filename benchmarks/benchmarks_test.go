package main

import (
	"io"
	"math"
	"strings"
	"testing"

	"pvsgo/benchmarks/scratch"
	"pvsgo/benchmarks/workloads"
)

// TestRun runs at small sizes, where a wrong value is an error. It looks at no time.
func TestRun(t *testing.T) {
	for via, names := range map[string][]string{
		viaBuild: {"machine_given", "sha256", "rv32i", "reachable", "pump"},
		viaGen:   {"risc"},
		viaEval:  {"machine_loop"},
	} {
		t.Run(via, func(t *testing.T) {
			t.Parallel()
			var out strings.Builder
			if err := run(options{Workloads: names, Count: 1, Interface: via, Small: true}, &out, io.Discard); err != nil {
				t.Fatal(err)
			}
			for _, name := range append(names, "geometric mean") {
				if !strings.Contains(out.String(), "\n| "+name+" ") {
					t.Errorf("no row for %s in\n%s", name, &out)
				}
			}
		})
	}
}

func TestWrongValueIsAnError(t *testing.T) {
	l := &lab{options: options{Count: 1}, Folder: scratch.Folder{Dir: t.TempDir()}, progress: io.Discard}
	err := l.interleave([]*series{l.runsOf([]string{"go", "env", "GOWORK"}, "7")})
	if err == nil || !strings.Contains(err.Error(), "printed off, and the right value is 7") {
		t.Errorf("got %v", err)
	}
}

func TestPVSioEstimate(t *testing.T) {
	l := &lab{known: []workloads.Row{
		{Workload: yardstick.name, Size: yardstick.size, ByHand: 0.25},
		{Workload: "w", Size: 10, PVSio: 3},
	}}
	for _, c := range []struct {
		w    workload
		want float64
	}{
		{workload{name: "w", size: 10}, 6},
		{workload{name: "w", size: 40}, 0},
		{workload{name: "w", size: 40, linear: true}, 24},
		{workload{name: "other", size: 10}, 0},
	} {
		if got := l.pvsioSeconds(c.w, 0.5); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%+v: got %v s, want %v", c.w, got, c.want)
		}
	}
}
