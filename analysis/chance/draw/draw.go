// Package draw makes statistical structural tests: it picks a path by the law that a criterion gives, then an
// input from that path's region, and runs the spec on it. It keeps one batch of tests at a time.
package draw

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"pvsgo/analysis/chance/paths"
	"pvsgo/analysis/outfile"
	"pvsgo/gen/progress"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

const batchSize = 256

// A Report tells what was drawn, and what so many tests cover.
type Report struct {
	Tests     int64     `json:"tests"`
	Seed      int64     `json:"seed"`
	Criterion Criterion `json:"criterion"`
	Coverage

	// The paths that get no tests, and that Coverage leaves out.
	Cut       int `json:"cut"`
	Undecided int `json:"undecided"`

	*Written // nil if the tests were only counted

	Drawn []int64 `json:"-"` // for each path of the listing
}

// Written tells of the tests' inputs and results.
type Written struct {
	File     string `json:"file,omitempty"`
	Faults   int64  `json:"faults"`   // tests on which the spec has no result
	Uneven   int    `json:"uneven"`   // paths whose inputs are not equally likely
	Repeated int64  `json:"repeated"` // tests that are their path's example, as no other input was found
}

// A run is the drawing of tests from the feasible paths that were followed to their end.
type run struct {
	*paths.Listing
	Report
	whole  []int // those paths, as indexes of the listing
	law    law
	picks  *rand.Rand // apart from the inputs' numbers, so that counting and writing pick the same paths
	counts []int64    // for each of whole
}

// Run draws tests from the paths of a function, and writes them if o has a format.
func Run(ctx context.Context, listing *paths.Listing, o Options) (report *Report, err error) {
	r := &run{Listing: listing, Report: Report{Tests: o.Tests, Seed: o.Seed, Criterion: o.Criterion}, picks: newRandom(o.Seed, 0)}
	var branches incidence
	numbers := numbering[*paths.Branch]{}
	for i, p := range listing.Paths {
		switch {
		case p.Ending == paths.Cut || p.Ending == paths.Unexplored:
			r.Cut++
		case !p.Feasible():
			r.Undecided++
		default:
			r.whole, branches = append(r.whole, i), append(branches, numbers.of(p.Branches))
		}
	}
	if len(r.whole) == 0 {
		return nil, fmt.Errorf("there is nothing to draw from: no path of %s is both known to be feasible and followed to its end", listing.Name)
	}
	if r.law, err = newLaw(ctx, o.Criterion, branches); err != nil {
		return nil, err
	}
	r.counts, r.Drawn = make([]int64, len(r.whole)), make([]int64, len(listing.Paths))
	if o.Format == "" {
		err = r.inBatches(ctx, true, func([]test) error { return nil })
	} else {
		err = r.save(ctx, o)
	}
	for i, count := range r.counts {
		r.Drawn[r.whole[i]] = count
	}
	r.Coverage = r.law.coverage(r.counts, o.Confidence)
	return &r.Report, err
}

func newRandom(seed int64, stream byte) *rand.Rand {
	key := [32]byte{stream}
	copy(key[1:], fmt.Sprint(seed))
	return rand.New(rand.NewChaCha8(key))
}

// inBatches picks the path of each test.
func (r *run) inBatches(ctx context.Context, showProgress bool, use func([]test) error) error {
	show := func(int64) {}
	if showProgress {
		task := progress.Start("tests", r.Tests)
		defer task.Done()
		show = task.Set
	}
	batch := make([]test, batchSize)
	for done := int64(0); done < r.Tests && ctx.Err() == nil; done += int64(len(batch)) {
		batch = batch[:min(batchSize, r.Tests-done)]
		for i := range batch {
			p := r.law.pick(r.picks)
			r.counts[p]++
			batch[i] = test{path: r.whole[p] + 1}
		}
		if err := use(batch); err != nil {
			return err
		}
		show(done)
	}
	return ctx.Err()
}

func (r *run) save(ctx context.Context, o Options) error {
	out, err := outfile.Create(o.Output, r.Spec)
	if err != nil {
		return err
	}
	defer out.Discard()
	if err := r.write(ctx, out, o); err != nil {
		return err
	}
	return out.Keep()
}

func (r *run) write(ctx context.Context, out io.Writer, o Options) error {
	spec, err := newOracle(r.Function, o.Engine, o.Tests)
	if err != nil {
		return err
	}
	defer spec.close()
	r.Written = &Written{File: o.Output}
	w, random := formats[o.Format](out, r.Function, o), newRandom(o.Seed, 1)
	err = r.inBatches(ctx, o.Output != "", func(batch []test) error {
		for i := range batch {
			batch[i].inputs = r.inputsOf(r.Paths[batch[i].path-1], random)
		}
		if err := spec.answer(ctx, batch); err != nil {
			return err
		}
		for _, t := range batch {
			if t.fault != "" {
				r.Faults++
			}
			t.inputs = printable(t.inputs)
			if err := w.write(t); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for i, count := range r.counts {
		if count > 0 && (r.SpareCells || !r.Paths[r.whole[i]].Region.Uniform()) {
			r.Uneven++
		}
	}
	return w.finish()
}

// printable returns a point with its functions, which may be code, as tables or LAMBDA terms.
func printable(point []value.Value) []value.Value {
	if !slices.ContainsFunc(point, func(v value.Value) bool { return !v.Known() }) {
		return point
	}
	c, normal := sym.New(sym.Options{}), make([]value.Value, len(point))
	for i, v := range point {
		normal[i] = c.Normal(v)
	}
	return normal
}

func (r *run) inputsOf(p *paths.Path, random *rand.Rand) []value.Value {
	if point := p.Region.Draw(random); point != nil {
		return point
	}
	r.Repeated++
	return p.Example
}
