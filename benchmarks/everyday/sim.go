package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// tracedSteps is how many states each trace has.
const tracedSteps = 10_000_000

// simRows holds a silent sim to the program that build makes. That is run through eval, so
// that both sides pay for reading the spec. Each trace is held to the same run with none.
func simRows(l *lab) (rows []row, err error) {
	pvsgo, n := filepath.Join(l.dir, "pvsgo"), strconv.Itoa(l.steps)
	machine := []string{pvsgo, "sim", "machine_loop.pvs", "--init", "boot(" + n + ")", "--step", "step", "--until", "halted?", "--steps", n, "--quiet"}
	risc := []string{pvsgo, "sim", "risc.pvs", "--init", "reset(" + n + ")", "--step", "cycle", "--steps", n, "--quiet"}
	rows = []row{
		{"`sim` to the built loop, machine_loop", machine, []string{pvsgo, "eval", "--engine", "native", "machine_loop.pvs", fmt.Sprintf("run(%s, boot(%[1]s))", n)}},
		{"`sim` to the built loop, risc", risc, []string{pvsgo, "eval", "--engine", "native", "risc.pvs", fmt.Sprintf("cycles(%s, reset(%[1]s))", n)}},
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
