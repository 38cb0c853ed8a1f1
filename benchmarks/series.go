package main

import (
	"fmt"
	"strings"
	"time"

	"pvsgo/benchmarks/scratch"
)

// byTheClock returns the sample of run, with the time that a user waits for it instead of its processor time.
func byTheClock(run func() (scratch.Sample, error)) (scratch.Sample, error) {
	start := time.Now()
	got, err := run()
	got.Seconds = time.Since(start).Seconds()
	return got, err
}

// A series is the repeats of one run, which must print want each time.
type series struct {
	name               string
	run                func() (scratch.Sample, error)
	want               string
	seconds, megabytes []float64
}

func (l *lab) runsOf(line []string, want string) *series {
	return &series{name: strings.Join(line, " "), want: want, run: func() (scratch.Sample, error) { return l.Run(line...) }}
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
			if got.Output != s.want {
				return fmt.Errorf("%.200s printed %s, and the right value is %s", s.name, got.Output, s.want)
			}
			s.seconds, s.megabytes = append(s.seconds, got.Seconds), append(s.megabytes, got.Megabytes)
		}
	}
	return nil
}
