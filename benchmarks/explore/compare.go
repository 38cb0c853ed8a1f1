package main

import (
	"errors"
	"fmt"
	"io"
	"math"

	"pvsgo/benchmarks/figures"
)

// A series is the repeats of one search.
type series struct {
	run             func() (sample, error)
	last            sample
	seconds, waited []float64
}

func (s *series) time() float64 { return figures.Median(s.seconds) }

// rate is in states a second.
func (s *series) rate() float64 { return s.last.States / s.time() }

// interleave runs every series once a round, so that a change in the machine's speed falls on all alike.
func (l *lab) interleave(all ...*series) (err error) {
	for range l.count {
		for _, s := range all {
			if s.last, err = s.run(); err != nil {
				return err
			}
			s.seconds, s.waited = append(s.seconds, s.last.Seconds), append(s.waited, s.last.waited)
		}
	}
	return nil
}

func (l *lab) searches(spec string, flags ...string) *series {
	return &series{run: func() (sample, error) { return l.explore(spec, false, flags...) }}
}

// sameCounts makes it an error for a search to see another graph than want.
func sameCounts(name string, want sample, run func() (sample, error)) *series {
	return &series{run: func() (sample, error) {
		got, err := run()
		if err == nil && (got.States != want.States || got.Transitions != want.Transitions) {
			err = fmt.Errorf("%s has %.0f states and %.0f transitions, and pvsgo first found %.0f and %.0f",
				name, got.States, got.Transitions, want.States, want.Transitions)
		}
		return got, err
	}}
}

type tables struct{ speed, memory, modes figures.Table }

func (l *lab) againstSpin(models []model, out io.Writer) error {
	t := tables{
		speed:  figures.Table{{"model", "states", "SPIN's fastest", "SPIN, M states/s", "pvsgo, 1 core", "× SPIN", "pvsgo, 2 cores", "× SPIN", "whole command, s"}},
		memory: figures.Table{{"model", "SPIN's least, MB", "pvsgo's search, MB", "share", "with the command, MB", "share"}},
		modes:  figures.Table{{"SPIN, s / MB"}},
	}
	for _, how := range modes {
		t.modes[0] = append(t.modes[0], how.name)
	}
	for _, m := range models {
		fmt.Fprintln(l.progress, m.name)
		if err := l.compare(m, &t); err != nil {
			return err
		}
	}
	return write(out, t.speed, t.memory, t.modes)
}

// checkCounts is for models that are too small to time.
func (l *lab) checkCounts(models []model, out io.Writer) error {
	t := figures.Table{{"model", "states in both", "transitions in both"}}
	for _, m := range models {
		ours, err := l.explore(m.spec(), false, "--all")
		if err != nil {
			return err
		}
		spin, err := l.spinSearches(m, modes[0], ours)
		if err == nil {
			_, err = spin.run()
		}
		if err != nil {
			return err
		}
		t = append(t, append([]string{m.name}, format(ours.States, ours.Transitions)...))
	}
	return t.Write(out)
}

func (l *lab) spinSearches(m model, how mode, want sample) (*series, error) {
	line, err := l.buildPan(m, how)
	return sameCounts(m.name+" in SPIN's "+how.name, want, func() (sample, error) { return l.runPan(line) }), err
}

func (l *lab) compare(m model, t *tables) error {
	spec := m.spec()
	first, err := l.explore(spec, false, "--all") // fills the build cache
	if err != nil {
		return err
	}
	weighed, err := l.explore(spec, true, "--all", "--cores", "2")
	if err != nil {
		return err
	}

	// Each of SPIN's modes gets one run, and the fastest goes on to the rounds.
	var spin *series
	var fastest string
	leastSeconds, leastMegabytes, row := math.Inf(1), math.Inf(1), []string{m.name}
	for _, how := range modes {
		s, err := l.spinSearches(m, how, first)
		if err != nil {
			return err
		}
		trial, err := s.run()
		if err != nil && spin == nil {
			return err
		} else if err != nil { // the first mode has vouched for the model; the system may lack shared memory
			fmt.Fprintln(l.progress, err)
			row = append(row, "failed")
			continue
		}
		if trial.Seconds < leastSeconds {
			spin, fastest, leastSeconds = s, how.name, trial.Seconds
		}
		leastMegabytes = min(leastMegabytes, trial.megabytes)
		row = append(row, figures.Format(trial.Seconds)+" / "+figures.Format(trial.megabytes))
	}
	t.modes = append(t.modes, row)

	one := sameCounts(m.name, first, l.searches(spec, "--all", "--cores", "1").run)
	two := sameCounts(m.name, first, l.searches(spec, "--all", "--cores", "2").run)
	if err := l.interleave(spin, one, two); err != nil {
		return err
	}
	t.speed = append(t.speed, append([]string{m.name, fmt.Sprintf("%.0f", first.States), fastest},
		format(spin.rate()/1e6, one.rate()/1e6, one.rate()/spin.rate(), two.rate()/1e6, two.rate()/spin.rate(), figures.Median(two.waited))...))
	both := weighed.commandMegabytes
	t.memory = append(t.memory, append([]string{m.name}, format(leastMegabytes, weighed.megabytes, weighed.megabytes/leastMegabytes, both, both/leastMegabytes)...))
	return nil
}

// mixed compares restaurant with the concrete model inside it, and with its own all-symbolic search, which is cut short.
func (l *lab) mixed(out io.Writer) error {
	fmt.Fprintln(l.progress, mixedModel)
	const spec = mixedModel + ".pvs"
	concrete := l.searches("philosophers.pvs@table12", "--invariant", "polite")
	mixed := l.searches(spec, "--invariant", "solvent")
	symbolic := l.searches(spec, "--invariant", "solvent", "--concrete", "none", "--max-seconds", "5")
	for _, s := range []*series{concrete, mixed} { // fills the build cache
		if got, err := s.run(); err != nil || !got.Finished {
			return errors.Join(errors.New("a search that should finish did not"), err)
		}
	}
	if err := l.interleave(concrete, mixed, symbolic); err != nil {
		return err
	}
	t := figures.Table{{"search", "states", "s", "µs / state", "× the row above, per state"}}
	names, all := []string{"table12", mixedModel, mixedModel + " --concrete none"}, []*series{concrete, mixed, symbolic}
	for i, s := range all {
		ratio := ""
		if i > 0 {
			ratio = figures.Format(all[i-1].rate() / s.rate())
		}
		t = append(t, []string{names[i], fmt.Sprintf("%.0f", s.last.States), figures.Format(s.time()), figures.Format(1e6 / s.rate()), ratio})
	}
	return write(out, t)
}

func format(xs ...float64) (cells []string) {
	for _, x := range xs {
		cells = append(cells, figures.Format(x))
	}
	return cells
}

func write(out io.Writer, all ...figures.Table) error {
	for _, t := range all {
		if err := t.Write(out); err != nil {
			return err
		}
		fmt.Fprintln(out)
	}
	return nil
}
