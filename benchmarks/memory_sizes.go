package main

import (
	"fmt"
	"io"
	"slices"

	"pvsgo/benchmarks/figures"
)

// memorySizes prints the time of a step of the stack machine as its memory grows. The program, and so
// the value, is the same at every size. Two lengths of run tell the cost of a step from the fixed
// cost of making the memory. Both are long, since a short run may leave a large memory unmade.
func (l *lab) memorySizes(out io.Writer) error {
	type size struct {
		bits        int
		short, long *series
	}
	w, shortSteps, longSteps := yardstick, yardstick.size, 4*yardstick.size
	var sizes []size
	var all []*series
	for bits := 10; bits <= 24; bits += 2 {
		fmt.Fprintf(l.progress, "compiling for 2^%d cells\n", bits)
		s := size{bits: bits}
		err := l.whileEdited(w, `stack_machine\[\d+\]`, fmt.Sprintf("stack_machine[%d]", 1<<bits), func() error {
			p, err := l.compile(w, l.Interface)
			if err == nil {
				s.short, err = l.series(w, p, shortSteps)
			}
			if err == nil {
				s.long, err = l.series(w, p, longSteps)
			}
			return err
		})
		if err != nil {
			return err
		}
		sizes, all = append(sizes, s), append(all, s.short, s.long)
	}
	if err := l.interleave(all); err != nil {
		return err
	}
	t := figures.Table{{"cells", "ns / step", "spread", "fixed, s", "MB"}}
	for _, s := range sizes {
		var nanoseconds []float64
		for i, seconds := range s.long.seconds {
			nanoseconds = append(nanoseconds, 1e9*(seconds-s.short.seconds[i])/float64(longSteps-shortSteps))
		}
		t = append(t, []string{
			fmt.Sprintf("2^%d", s.bits), figures.Format(figures.Median(nanoseconds)), figures.Span(nanoseconds),
			figures.Format(max(0, figures.Median(s.short.seconds)-figures.Median(nanoseconds)*float64(shortSteps)/1e9)), fmt.Sprintf("%.0f", slices.Max(s.long.megabytes)),
		})
	}
	return t.Write(out)
}
