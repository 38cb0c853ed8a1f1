package main

import (
	"fmt"
	"os/exec"
	"strings"
	"time"

	"pvsgo/benchmarks/peak"
)

// A sample is what one run of a program printed and cost.
type sample struct {
	output    string
	seconds   float64 // of processor time, user and system, children included
	megabytes float64 // resident at the peak; 0 if the system does not say
}

// execute runs a command line in the lab's folder.
func (l *lab) execute(line ...string) (sample, error) { return l.executeIn(l.dir, line...) }

func (l *lab) executeIn(dir string, line ...string) (sample, error) {
	command := exec.Command(line[0], line[1:]...)
	command.Dir = dir
	return l.measure(command)
}

func (l *lab) measure(command *exec.Cmd) (sample, error) {
	var stderr strings.Builder
	command.Stderr = &stderr
	command.Env = append(command.Environ(), "PVSGO_CACHE="+l.path("cache"), "GOWORK=off")
	output, err := command.Output()
	if err != nil {
		return sample{}, fmt.Errorf("%.200s: %w\n%s", command, err, &stderr)
	}
	state := command.ProcessState
	return sample{strings.TrimSpace(string(output)), (state.UserTime() + state.SystemTime()).Seconds(), peak.Megabytes(state)}, nil
}

// byTheClock returns the sample of run, with the time that a user waits for it instead of its processor time.
func byTheClock(run func() (sample, error)) (sample, error) {
	start := time.Now()
	got, err := run()
	got.seconds = time.Since(start).Seconds()
	return got, err
}

// A series is the repeats of one run, which must print want each time.
type series struct {
	name               string
	run                func() (sample, error)
	want               string
	seconds, megabytes []float64
}

func (l *lab) runsOf(line []string, want string) *series {
	return &series{name: strings.Join(line, " "), want: want, run: func() (sample, error) { return l.execute(line...) }}
}

// over returns the ratio of the times of s and other in each round.
func (s *series) over(other *series) (ratios []float64) {
	for i, seconds := range s.seconds {
		ratios = append(ratios, seconds/other.seconds[i])
	}
	return ratios
}

// interleave runs every series once a round, so that a change in the machine's speed falls on all alike.
func (l *lab) interleave(all []*series) error {
	for round := range l.Count {
		fmt.Fprintf(l.progress, "round %d of %d\n", round+1, l.Count)
		for _, s := range all {
			got, err := s.run()
			if err != nil {
				return err
			}
			if got.output != s.want {
				return fmt.Errorf("%.200s printed %s, and the right value is %s", s.name, got.output, s.want)
			}
			s.seconds, s.megabytes = append(s.seconds, got.seconds), append(s.megabytes, got.megabytes)
		}
	}
	return nil
}
