package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"pvsgo/benchmarks/figures"
)

// A result is what is measured of one workload.
type result struct {
	workload
	byHand, compiled *series
	edits            *series
	allocations      float64 // per step, for a machine
}

// compare prints the table of pvsgo against hand-written Go.
func (l *lab) compare(out io.Writer) error {
	chosen, err := choose(l.Workloads, l.Interface)
	if err != nil {
		return err
	}
	measure, err := l.series(yardstick, l.byHand(yardstick), l.sizeOf(yardstick))
	if err != nil {
		return err
	}
	all := []*series{measure}
	var results []result
	for _, w := range chosen {
		fmt.Fprintln(l.progress, "compiling", w.name)
		r, err := l.prepare(w)
		if err != nil {
			return err
		}
		results, all = append(results, r), append(all, r.byHand, r.compiled, r.edits)
	}
	var extras []extra
	if i := slices.IndexFunc(results, func(r result) bool { return r.name == yardstick.name }); i >= 0 {
		if extras, err = l.extras(results[i]); err != nil {
			return err
		}
	}
	for _, e := range extras {
		all = append(all, e.runs...)
	}
	if err := l.interleave(all); err != nil {
		return err
	}
	if err := l.table(results, figures.Median(measure.seconds)).Write(out); err != nil || len(extras) == 0 {
		return err
	}
	fmt.Fprintln(out)
	return extrasTable(extras).Write(out)
}

func (l *lab) prepare(w workload) (r result, err error) {
	if r.workload, err = l.withArgument(w); err != nil {
		return r, err
	}
	p, err := l.compile(r.workload, l.Interface)
	if err != nil {
		return r, err
	}
	// Warm the caches: Go's with the runtime, and under eval, pvsgo's with the program.
	if _, err := l.Run(p(l.sizeOf(w))...); err != nil {
		return r, err
	}
	if r.edits, err = l.turnaround(r.workload); err != nil {
		return r, err
	}
	if w.machine {
		if r.allocations, err = l.allocationsPerStep(w); err != nil {
			return r, err
		}
	}
	if r.compiled, err = l.series(w, p, l.sizeOf(w)); err != nil {
		return r, err
	}
	r.byHand = l.runsOf(l.byHand(w)(l.sizeOf(w)), r.compiled.want)
	return r, nil
}

// pvsioSeconds estimates PVSio's time for w on this machine, where the yardstick
// took yardstickSeconds. It is 0 if there is nothing to estimate from.
func (l *lab) pvsioSeconds(w workload, yardstickSeconds float64) float64 {
	var pvsio, slowdown float64
	for _, row := range l.known {
		if row.Workload == yardstick.name && row.Size == l.sizeOf(yardstick) && row.ByHand > 0 {
			slowdown = yardstickSeconds / row.ByHand
		}
		if row.Workload == w.reference() && row.PVSio > 0 && (w.linear || row.Size == w.size) {
			pvsio = row.PVSio * float64(w.size) / float64(row.Size)
		}
	}
	return pvsio * slowdown
}

func (l *lab) table(results []result, yardstickSeconds float64) figures.Table {
	t := figures.Table{{"workload", "size", "by hand, s", "pvsgo, s", "ratio", "spread", "by hand, MB", "pvsgo, MB", "compile, s", "allocs / step", "× PVSio (est.)"}}
	var ratios, factors []float64
	for _, r := range results {
		seconds, allocations, factor := figures.Median(r.compiled.seconds), "", ""
		ratio := seconds / figures.Median(r.byHand.seconds)
		ratios = append(ratios, ratio)
		if r.machine {
			allocations = fmt.Sprintf("%.5f", r.allocations)
		}
		if pvsio := l.pvsioSeconds(r.workload, yardstickSeconds); pvsio > 0 {
			factors, factor = append(factors, pvsio/seconds), figures.Format(pvsio/seconds)
		}
		t = append(t, []string{
			r.name, strconv.Itoa(l.sizeOf(r.workload)),
			figures.Format(figures.Median(r.byHand.seconds)), figures.Format(seconds), figures.Format(ratio), figures.Span(r.compiled.over(r.byHand)),
			fmt.Sprintf("%.0f", slices.Max(r.byHand.megabytes)), fmt.Sprintf("%.0f", slices.Max(r.compiled.megabytes)),
			figures.Format(figures.Median(r.edits.seconds)), allocations, factor,
		})
	}
	return append(t, []string{"geometric mean", "", "", "", geometricMean(ratios), "", "", "", "", "", geometricMean(factors)})
}

func geometricMean(xs []float64) string {
	if len(xs) == 0 {
		return ""
	}
	sum := 0.0
	for _, x := range xs {
		sum += math.Log(x)
	}
	return figures.Format(math.Exp(sum / float64(len(xs))))
}
