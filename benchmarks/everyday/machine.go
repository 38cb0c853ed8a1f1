package main

import (
	_ "embed"
	"strconv"
)

//go:embed testdata/stepper.go
var stepper string

// machineRows compares a generated Machine with the hand-written interpreters, and with pvsgo build.
func machineRows(l *lab) ([]row, error) {
	if err := l.write(map[string]string{"go.mod": goMod, "stepper.go": stepper}); err != nil {
		return nil, err
	}
	var rows []row
	n := strconv.Itoa(l.steps)
	for _, m := range []struct{ workload, step string }{{"machine_loop", "step"}, {"risc", "cycle"}, {"rv32i", "step"}, {"uart", "cycle"}} {
		spec, built := m.workload+".pvs", "./built_"+m.workload
		if err := l.prepare([]string{"./pvsgo", "gen", spec, "--step", m.step, "-o", m.workload}, []string{"./pvsgo", "build", spec, "bench", "-o", built}); err != nil {
			return nil, err
		}
		byHand, use := []string{"./byhand", m.workload, n}, func(way string) []string { return []string{"./stepper", m.workload, way, n} }
		rows = append(rows,
			row{m.workload + ": `Step` in a loop, to hand-written Go", use("step"), byHand},
			row{m.workload + ": the same with a `Snapshot` every million steps, to hand-written Go", use("snapshot"), byHand},
			row{m.workload + ": `Run`, to `pvsgo build`", use("run"), []string{built, n}})
	}
	return rows, l.prepare([]string{"go", "build", "-o", "stepper", "stepper.go"})
}
