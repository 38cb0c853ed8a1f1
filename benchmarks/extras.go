package main

import (
	_ "embed"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"

	"pvsgo/benchmarks/figures"
	"pvsgo/benchmarks/scratch"
)

// An extra is a figure about the stack machine that has no column in the main table.
type extra struct {
	name   string
	runs   []*series        // those that only this figure needs
	values func() []float64 // one for each round, once they have run
}

func (l *lab) extras(machine result) ([]extra, error) {
	short, err := l.series(machine.workload, l.eval(machine.workload, "auto"), machine.small)
	if err != nil {
		return nil, err
	}
	evaluate := short.run
	short.run = func() (scratch.Sample, error) { return byTheClock(evaluate) }
	extras := []extra{
		{fmt.Sprintf("eval of bench(%d), s by the clock", machine.small), []*series{short}, func() []float64 { return short.seconds }},
		{"an edit to a native result, s by the clock", nil, func() []float64 { return machine.edits.seconds }},
	}
	if !l.ACL2 {
		return extras, nil
	}
	if _, err := exec.LookPath("acl2"); err != nil {
		fmt.Fprintln(l.progress, "ACL2 is left out, as there is no acl2 on PATH. Debian has it in acl2 and acl2-books-source.")
		return extras, nil
	}
	steps := l.sizeOf(machine.workload)
	peer := &series{name: "ACL2", want: machine.compiled.want, run: func() (scratch.Sample, error) { return l.acl2(steps) }}
	return append(extras,
		extra{fmt.Sprintf("ACL2 for %d steps, s", steps), []*series{peer}, func() []float64 { return peer.seconds }},
		extra{"pvsgo's time over ACL2's", nil, func() []float64 { return machine.compiled.over(peer) }},
	), nil
}

func extrasTable(extras []extra) figures.Table {
	t := figures.Table{{yardstick.name, "median", "spread"}}
	for _, e := range extras {
		t = append(t, []string{e.name, figures.Format(figures.Median(e.values())), figures.Span(e.values())})
	}
	return t
}

//go:embed stack_machine.lisp
var acl2Model string

var acl2Result = regexp.MustCompile(`(?m)^timed (\d+) (\d+)$`)

// acl2 runs the model. That times itself, to leave out start-up, proofs and compilation.
func (l *lab) acl2(steps int) (scratch.Sample, error) {
	command := l.Command("acl2")
	command.Stdin = strings.NewReader(fmt.Sprintf("%s(bench %d st state)\n", acl2Model, steps))
	got, err := scratch.Measure(command)
	if err != nil {
		return scratch.Sample{}, err
	}
	match := acl2Result.FindStringSubmatch(got.Output)
	// ACL2 goes on after an error, perhaps with code that is not compiled.
	if match == nil || strings.Contains(got.Output, "ACL2 Error") {
		return scratch.Sample{}, fmt.Errorf("ACL2 did not accept stack_machine.lisp; to see why, run acl2 < benchmarks/stack_machine.lisp")
	}
	microseconds, err := strconv.ParseFloat(match[2], 64)
	return scratch.Sample{Output: match[1], Seconds: microseconds / 1e6}, err
}
