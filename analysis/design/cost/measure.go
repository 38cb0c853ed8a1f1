// Package cost measures how the work of a function grows with the size of its input. It counts the
// steps of compiled code at growing sizes, and fits an order of growth to the counts.
//
// A step is one call of a definition or a LAMBDA, one value tried by a quantifier, or one pair of cells
// compared by = on a recursive datatype. Counts follow the definitions, so no optimisation changes them.
package cost

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"time"

	"pvsgo/analysis/design/cost/kernel"
	"pvsgo/analysis/link"
)

//go:embed kernel/*.go
var kernelSource embed.FS

const (
	sizesPerDoubling = 4
	ampleSize        = 1 << 14 // enough, if the steps have grown with the size
	closeError       = 0.01
	largestSize      = 1 << 20
	latestStart      = 128 // a function may fault at every size up to this
	faultsInARow     = 4   // after which no larger size is tried
	// A step may be slow, as on huge numbers, so a run also ends after this long, and this much more for each step of its budget.
	baseTime, stepTime = 10 * time.Second, time.Microsecond / 2
)

// A Count is the steps at one size.
type Count struct {
	Size  int64 `json:"n"`
	Steps int64 `json:"steps"`
}

// A Share is the steps that one definition takes itself, at the largest size.
type Share struct {
	Name  string `json:"name"`
	File  string `json:"file,omitempty"` // "" for one of the prelude
	Line  int    `json:"line,omitempty"`
	Steps int64  `json:"steps"`
}

// A Measurement is what counting found.
type Measurement struct {
	Input   string  `json:"input"`
	*Fit            // nil if there are too few counts
	Counts  []Count `json:"counts"`
	Hottest []Share `json:"hottest"`
	Stopped string  `json:"stopped,omitempty"` // why no larger size was counted, if one was wanted
	Fault   string  `json:"fault,omitempty"`   // the first one, with its size
}

// Measure counts at growing sizes, until they are ample or all the runs together have taken budget steps.
func (in *Input) Measure(ctx context.Context, budget int64) (*Measurement, error) {
	p, definitions, err := in.program()
	if err != nil {
		return nil, err
	}
	executable, err := link.Executable(ctx, p, "analysis/design/cost/kernel", link.Source{Dir: "analysis/design/cost", Files: kernelSource})
	if err != nil {
		return nil, err
	}
	defer executable.Close()
	limit := baseTime + stepTime*time.Duration(min(budget, 1<<40))
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	process, err := link.Start(timed, executable, 0)
	if err != nil {
		return nil, err
	}
	m := &Measurement{Input: in.Text, Counts: []Count{}, Hottest: []Share{}}
	size, failure := m.count(process, definitions, budget)
	switch err := process.Finish(timed, failure); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && timed.Err() != nil:
		m.Stopped = fmt.Sprintf("n = %d was cut off after %s, as its steps are slow", size, limit.Round(time.Second))
	case err != nil:
		m.Stopped = fmt.Sprintf("at n = %d, %v", size, err)
	}
	m.Fit = FitOrder(m.Counts)
	return m, nil
}

// count returns an error, and the size that it came at, only if the process has failed.
func (m *Measurement) count(process *link.Process, definitions []definition, budget int64) (int64, error) {
	left, faults := budget, 0
	for _, size := range sizes() {
		var a kernel.Answer
		if err := json.NewEncoder(process.In).Encode(kernel.Request{Size: size, Budget: left, Definitions: len(definitions)}); err != nil {
			return size, err
		} else if err := process.Out.Decode(&a); err != nil {
			return size, err
		}
		left -= a.Spent
		switch {
		case a.Overrun:
			m.Stopped = fmt.Sprintf("the budget of %d steps ran out at n = %d", budget, size)
		case a.TooLarge:
			m.Stopped = fmt.Sprintf("the run met a limit at n = %d: %s", size, a.Fault)
		case a.Fault != "":
			m.Fault = cmp.Or(m.Fault, fmt.Sprintf("at n = %d: %s", size, a.Fault))
			if faults++; len(m.Counts) > 0 && faults == faultsInARow || len(m.Counts) == 0 && size >= latestStart {
				m.Stopped = fmt.Sprintf("%d sizes in a row faulted", faults)
			}
		default:
			faults = 0
			m.record(size, a.Steps, definitions)
		}
		if m.Stopped != "" || m.ample() {
			break
		}
	}
	return 0, nil
}

// sizes grow by one at first, so that exponential growth is seen before it takes the budget.
func sizes() (all []int64) {
	for i := 0.0; len(all) == 0 || all[len(all)-1] < largestSize; i++ {
		all = append(all, int64(math.Round(math.Exp2(i/sizesPerDoubling))))
	}
	return slices.Compact(all)
}

func (m *Measurement) record(size int64, steps []int64, definitions []definition) {
	count := Count{Size: size}
	m.Hottest = m.Hottest[:0]
	for i, d := range definitions {
		share := Share{Name: d.name, Steps: steps[i]}
		if !d.library {
			share.File, share.Line = d.pos.Filename(), d.pos.Line()
		}
		if count.Steps += share.Steps; share.Steps > 0 {
			m.Hottest = append(m.Hottest, share)
		}
	}
	slices.SortStableFunc(m.Hottest, func(a, b Share) int { return cmp.Compare(b.Steps, a.Steps) })
	m.Counts = append(m.Counts, count)
}

// ample reports whether larger sizes would add nothing. Slow growth, growth on top of much fixed work,
// and counts that no order fits closely need them.
func (m *Measurement) ample() bool {
	if len(m.Counts) == 0 {
		return false
	}
	first, last := m.Counts[0], m.Counts[len(m.Counts)-1]
	if last.Size < ampleSize || last.Steps < last.Size/2+8*first.Steps {
		return false
	}
	fit := FitOrder(m.Counts)
	return fit != nil && fit.Error <= closeError
}
