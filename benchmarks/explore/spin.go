package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A mode is one of SPIN's exhaustive searches. All compare whole states, as pvsgo does.
type mode struct {
	name           string
	defines, flags []string
}

var modes = []mode{
	{"DFS", []string{"-DNOCOMP"}, nil},
	{"BFS", []string{"-DBFS", "-DNOCOMP"}, nil},
	{"BFS, masked", []string{"-DBFS"}, nil},
	{"DFS, 2 cores", []string{"-DNCORE=2", "-DMEMLIM=2048"}, nil},
	{"BFS, 2 cores", []string{"-DBFS_PAR", "-DNO_HC", "-DMEMLIM=6144"}, []string{"-u2"}},
}

var compiler = []string{"gcc", "-O2", "-w", "-DSAFETY", "-DNOREDUCE", "-DNOBOUNDCHECK", "-DNOFAIR"}

// buildPan compiles SPIN's verifier, and returns the command line that runs it past any deadlock.
func (l *lab) buildPan(m model, how mode) ([]string, error) {
	source := filepath.Join(l.Checkout, "benchmarks", "explore", "promela", m.file+".pml")
	if _, err := l.Run(slices.Concat([]string{"spin"}, m.defines, []string{"-a", source})...); err != nil {
		return nil, err
	}
	pan := l.Path("pan " + m.name + " " + how.name)
	_, err := l.Run(slices.Concat(compiler, how.defines, []string{"-o", pan, "pan.c"})...)
	line := append([]string{pan, "-E", "-n", fmt.Sprint("-w", m.hashBits)}, how.flags...)
	if strings.HasPrefix(how.name, "DFS") {
		line = append(line, fmt.Sprint("-m", m.depth))
	}
	return line, err
}

var panReport = regexp.MustCompile(`(?s)(\S+) states, stored.*?(\S+) transitions \(= stored\+matched\).*elapsed time (\S+) seconds`)

func (l *lab) runPan(line []string) (sample, error) {
	run, err := l.Run(line...)
	match := panReport.FindStringSubmatch(run.Output)
	if err != nil || match == nil {
		return sample{}, fmt.Errorf("%s gave no counts (%v):\n%s", line[0], err, run.Output)
	}
	var s sample
	for i, field := range []*float64{&s.States, &s.Transitions, &s.Seconds} {
		if *field, err = strconv.ParseFloat(match[i+1], 64); err != nil {
			return sample{}, fmt.Errorf("%s: %w", line[0], err)
		}
	}
	s.Transitions-- // SPIN counts one into the initial state
	s.megabytes = run.Megabytes
	return s, nil
}
