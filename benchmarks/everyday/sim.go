package main

import (
	"fmt"
	"os"
	"slices"
	"strconv"
)

// tracedSteps is how many states each trace has.
const tracedSteps = 10_000_000

// resultLabel starts the line of a sim that observes what the workload's bench gives.
const resultLabel = "bench = "

// simRows holds a silent sim to the program that build makes, and each trace to the same run with none.
func simRows(l *lab) (rows []row, err error) {
	n := strconv.Itoa(l.steps)
	machine := []string{"./pvsgo", "sim", "machine_loop.pvs", "--init", "boot(" + n + ")", "--step", "step", "--until", "halted?", "--steps", n, "--quiet"}
	risc := []string{"./pvsgo", "sim", "risc.pvs", "--init", "reset(" + n + ")", "--step", "cycle", "--steps", n, "--quiet"}
	for _, m := range []struct {
		workload, result string
		sim              []string
	}{{"machine_loop", "1024 * mem(11) + pc", machine}, {"risc", "r(5)", risc}} {
		built := "./built_" + m.workload
		if err := l.prepare([]string{"./pvsgo", "build", m.workload + ".pvs", "bench", "-o", built}); err != nil {
			return nil, err
		}
		rows = append(rows, row{m.workload + ": `sim --quiet`, to `pvsgo build`", slices.Concat(m.sim, []string{"--observe", "bench:=" + m.result}), []string{built, n}})
	}
	observed := slices.Concat(machine, []string{"--observe", "pc", "--observe", "mem(7)"})
	every := strconv.Itoa(max(l.steps/tracedSteps, 1))
	for _, format := range []string{"text", "jsonl", "csv", "vcd", "itf"} {
		traced := slices.Concat(observed, []string{"--every", every, "--format", format, "-o", os.DevNull})
		rows = append(rows, row{fmt.Sprintf("`sim` with one step in %s as %s, to no trace", every, format), traced, observed})
	}
	for _, r := range rows { // so that every program is in the cache
		if err := l.prepare(r.subject, r.yardstick); err != nil {
			return nil, err
		}
	}
	return rows, nil
}
