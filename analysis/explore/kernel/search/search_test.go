package search

import (
	"context"
	"reflect"
	"slices"
	"testing"
	"time"
)

func TestAgreesWithPlainSearch(t *testing.T) {
	ends := map[End]int{}
	seeds := uint64(300)
	if testing.Short() { // as under the race detector
		seeds = 60
	}
	for seed := range seeds {
		g := randomGraph(seed)
		options := Options{Deadlock: seed%2 == 0, All: seed%3 != 0, MaxDepth: []int{0, 0, 0, 1, 5}[seed%5]}
		want := searchPlainly(g, options)
		ends[want.End]++
		for _, options.Workers = range []int{1, 2, 5} {
			got := Run(t.Context(), g.space(), options)
			same := func(what string, got, want any) {
				t.Helper()
				if !reflect.DeepEqual(got, want) {
					t.Fatalf("%+v with %+v: %s: got %+v, want %+v", g, options, what, got, want)
				}
			}
			got.Memory = 0
			same("end", []any{got.End, got.Panic, got.FailedAt}, []any{want.End, want.Panic, want.FailedAt})
			same("counts", got.Counts, want.Counts)
			same("findings", got.Findings, want.Findings)
			same("firings", got.Firings, want.Firings)
			for _, f := range append(got.Findings, Finding{First: got.FailedAt}, Finding{First: StateID(got.States - 1)}) {
				if got.States > 0 {
					trace, err := got.Trace(f.First)
					same("trace", []any{trace, err}, []any{want.trace(f.First), nil})
				}
			}
			for _, f := range got.Firings[max(0, len(got.Firings)-2):] {
				trace, err := got.TraceFiring(f)
				same("error", err, nil)
				same("labels", trace.Labels, append(want.trace(f.From).Labels, f.Label))
				same("states", trace.States[:len(trace.Labels)], want.trace(f.From).States)
			}
			got.Close()
		}
	}
	for _, end := range []End{Finished, Found, Failed, DepthLimit} {
		if ends[end] < int(seeds/30) {
			t.Errorf("only %d searches had end %d", ends[end], end)
		}
	}
}

// A rule is a space with no properties, which starts at zero.
type rule func(state []uint64, out *Successors)

func (rule) Check(_ []uint64, hits []int) []int { return hits }

func (r rule) Expand(state []uint64, out *Successors) bool {
	before := len(out.Labels)
	r(state, out)
	return len(out.Labels) == before
}

func (r rule) space(width int) Space {
	return Space{Width: width, Initial: make([]uint64, width), Labels: 2, NewWorker: func() Worker { return r }}
}

// tree leads from n to 2n+1 and 2n+2, below size.
func tree(size uint64) rule {
	return func(state []uint64, out *Successors) {
		for label := range uint32(2) {
			if child := 2*state[0] + 1 + uint64(label); child < size {
				out.Add(label, state)
				out.States[len(out.States)-len(state)] = child
			}
		}
	}
}

func counter(state []uint64, out *Successors) {
	out.States, out.Labels = append(out.States, state[0]+1), append(out.Labels, 0)
}

func TestGrowsOverManyBlocks(t *testing.T) {
	for width, size := range map[int]uint64{1: 1 << 20, 3: 1 << 19, 3000: 1 << 9} {
		r := Run(t.Context(), tree(size-1).space(width), Options{Workers: 3})
		trace, err := r.Trace(StateID(size - 2))
		if r.End != Finished || r.States != int64(size-1) || r.Deadlocks != int64(size/2) || err != nil || slices.Contains(trace.Labels, 0) {
			t.Errorf("width %d: end %d, %+v, labels %v, %v", width, r.End, r.Counts, trace.Labels, err)
		}
		r.Close()
	}
}

func TestDeepSearchAllocatesNothingForALevel(t *testing.T) {
	const depth = 100_000
	allocations := testing.AllocsPerRun(1, func() {
		r := Run(t.Context(), rule(counter).space(1), Options{MaxDepth: depth, Workers: 4})
		defer r.Close()
		if r.End != DepthLimit || r.States != depth+1 {
			t.Errorf("end %d, %+v", r.End, r.Counts)
		}
	})
	if allocations > 200 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestLimitsEndAnInfiniteSearch(t *testing.T) {
	const memory = 48 << 20
	r := Run(t.Context(), tree(1<<62).space(4), Options{MaxMemory: memory})
	if r.End != MemoryLimit || r.Memory > memory {
		t.Errorf("memory: end %d, %+v", r.End, r.Counts)
	}
	r.Close()

	slow := rule(func(state []uint64, out *Successors) {
		time.Sleep(time.Millisecond)
		tree(1<<62)(state, out)
	})
	r = Run(t.Context(), slow.space(1), Options{MaxTime: 20 * time.Millisecond})
	if r.End != TimeLimit {
		t.Errorf("time: end %d", r.End)
	}
	r.Close()

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r = Run(ctx, slow.space(1), Options{Progress: func(c Counts) {
		if c.Expanded > 0 {
			cancel()
		}
	}})
	if r.End != Cancelled {
		t.Errorf("cancelled by progress: end %d", r.End)
	}
	r.Close()
}

func TestPanicInCovers(t *testing.T) {
	space := rule(counter).space(1)
	space.FormulaMask, space.Covers = 7, func(_, _ []uint64) bool { panic("no answer") }
	r := Run(t.Context(), space, Options{})
	defer r.Close()
	if r.End != Failed || r.Panic != "no answer" {
		t.Errorf("end %d, panic %v", r.End, r.Panic)
	}
}

func TestTraceRefusesAWorkerThatChangesItsAnswer(t *testing.T) {
	expand := tree(3)
	r := Run(t.Context(), rule(func(state []uint64, out *Successors) { expand(state, out) }).space(1), Options{})
	defer r.Close()
	expand = tree(1)
	if trace, err := r.Trace(2); err == nil {
		t.Errorf("got %v", trace)
	}
}

// BenchmarkGrid shows the search's own cost: counters of four values, each stepped by one transition.
func BenchmarkGrid(b *testing.B) {
	const counters = 11
	grid := rule(func(state []uint64, out *Successors) {
		for i := range counters {
			field := uint64(3) << (2 * i)
			out.States, out.Labels = append(out.States, state[0]&^field|(state[0]+1<<(2*i))&field), append(out.Labels, uint32(i%2))
		}
	})
	for b.Loop() {
		Run(b.Context(), grid.space(1), Options{}).Close()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/(1<<(2*counters)), "ns/state")
}
