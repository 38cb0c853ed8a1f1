package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"pvsgo/benchmarks/workloads"
)

// TestWorkloads checks every known value natively, and the smallest of each workload on the interpreter.
func TestWorkloads(t *testing.T) {
	t.Parallel()
	all, err := workloads.Expected()
	if err != nil || len(all) == 0 {
		t.Fatalf("%d rows, %v", len(all), err)
	}
	byWorkload := map[string][]workloads.Row{}
	for _, row := range all {
		byWorkload[row.Workload] = append(byWorkload[row.Workload], row)
	}
	for name, rows := range byWorkload {
		spec, smallest := filepath.Join(checkout, "benchmarks/workloads", name+".pvs"), rows[0]
		t.Run(name+"/native", func(t *testing.T) {
			t.Parallel()
			program := filepath.Join(t.TempDir(), name)
			prints(t, "", "pvsgo", "build", spec, smallest.Function, "-o", program)
			for _, row := range rows {
				prints(t, row.Value+"\n", program, strconv.Itoa(row.Size))
			}
		})
		t.Run(name+"/interp", func(t *testing.T) {
			t.Parallel()
			prints(t, smallest.Value+"\n", "pvsgo", "eval", "--engine", "interp", spec, fmt.Sprintf("%s(%d)", smallest.Function, smallest.Size))
		})
	}
}

// prints runs a program, which must succeed and write nothing but want.
func prints(t *testing.T, want, program string, args ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Env = append(command.Environ(), "PVSGO_CACHE="+t.TempDir())
	if got, err := command.CombinedOutput(); err != nil || string(got) != want {
		t.Fatalf("%s: got %q (%v), want %q", command, got, err, want)
	}
}
