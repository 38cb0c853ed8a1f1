package search

import (
	"errors"
	"fmt"
	"slices"
	"sort"
)

// A brood is the states that one chunk added. It is all that is kept for traces: a state's parent is
// found by expanding that chunk again.
type brood struct{ firstChild, firstParent StateID }

var errUnrepeatable = errors.New("a state had other successors when it was expanded again")

// Close frees the visited states. Traces that were taken stay valid.
func (r *Result) Close() { r.visited.close() }

// Trace returns a shortest path to a state.
func (r *Result) Trace(id StateID) (Trace, error) {
	trace := Trace{States: [][]uint64{slices.Clone(r.visited.state(id))}}
	var out Successors
	for {
		after := sort.Search(len(r.broods), func(i int) bool { return r.broods[i].firstChild > id })
		if after == 0 {
			break
		}
		parent, label, err := r.parent(id, r.broods[after-1], &out)
		if err != nil {
			return Trace{}, err
		}
		id = parent
		trace.States, trace.Labels = append(trace.States, slices.Clone(r.visited.state(id))), append(trace.Labels, label)
	}
	slices.Reverse(trace.States)
	slices.Reverse(trace.Labels)
	return trace, nil
}

// TraceFiring returns a shortest path whose last step has the firing's label.
func (r *Result) TraceFiring(f Firing) (Trace, error) {
	trace, err := r.Trace(f.From)
	if err != nil {
		return Trace{}, err
	}
	var out Successors
	if err := r.expandAgain(f.From, &out); err != nil {
		return Trace{}, err
	}
	i, width := slices.Index(out.Labels, f.Label), r.visited.width
	if i < 0 {
		return Trace{}, errUnrepeatable
	}
	return Trace{append(trace.States, slices.Clone(out.States[i*width:][:width])), append(trace.Labels, f.Label)}, nil
}

func (r *Result) parent(child StateID, b brood, out *Successors) (StateID, uint32, error) {
	state := r.visited.state(child)
	for id := b.firstParent; id < min(b.firstChild, b.firstParent+concreteChunk); id++ {
		if err := r.expandAgain(id, out); err != nil {
			return 0, 0, err
		}
		for i, label := range out.Labels {
			if slices.Equal(out.States[i*len(state):][:len(state)], state) {
				return id, label, nil
			}
		}
	}
	return 0, 0, errUnrepeatable
}

func (r *Result) expandAgain(id StateID, out *Successors) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("%w: %v", errUnrepeatable, p)
		}
	}()
	out.States, out.Labels = out.States[:0], out.Labels[:0]
	r.tracer.Expand(r.visited.state(id), out)
	return nil
}
