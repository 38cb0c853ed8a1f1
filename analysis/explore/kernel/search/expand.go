package search

import "slices"

// A chunk is consecutive states of one level, and what came of expanding them.
type chunk struct {
	first, end StateID
	next       StateID // the first that was not expanded
	stop       End     // Found or Failed if the state next ends the search
	panicked   any

	fresh       candidates // successors that were not stored when the round began
	transitions int64
	deadlocks   int64
	hits        []hit
	firings     []Firing // the first of their labels for this expander
	_           [64]byte // keeps neighbours out of each other's cache lines
}

type hit struct {
	property int
	state    StateID
}

// An expander is one core's share of a search. It meets states in the queue's order, so whatever it has
// seen before, as a successor or a label, has an earlier place in that order too and can be passed over.
type expander struct {
	*search
	worker     Worker
	out        Successors
	whole      int // successors in out of states whose expansion finished
	hashes     []uint64
	properties []int
	labelSeen  []bool
	unseen     int      // labels
	recent     []uint64 // a cache of successors, by hash: most repeats are near each other
	recentMask uint64
	_          [64]byte
}

const recentWords = 1 << 16 // half of a typical second-level cache

func (s *search) newExpander() *expander {
	e := &expander{search: s, worker: s.space.NewWorker(), labelSeen: make([]bool, s.space.Labels), unseen: s.space.Labels}
	entries := 1
	for 2*entries*s.space.Width <= recentWords {
		entries *= 2
	}
	// No bit pattern is free to mean "empty", so the cache starts full of a state that is stored.
	e.recent, e.recentMask = slices.Repeat(s.visited.state(0), entries), uint64(entries-1)
	return e
}

func (e *expander) expand(c *chunk) {
	defer func() {
		if c.panicked = recover(); c.panicked != nil {
			c.stop = Failed
			e.out.States = e.out.States[:e.whole*e.space.Width]
			e.out.Labels = e.out.Labels[:e.whole]
		}
		e.sift(c)
	}()
	for ; c.next < c.end && e.halt.Load() == 0; c.next++ {
		state := e.visited.state(c.next)
		if e.space.Properties > 0 {
			e.properties = e.worker.Check(state, e.properties[:0])
			for _, property := range e.properties {
				c.hits = append(c.hits, hit{property, c.next})
			}
			if len(e.properties) > 0 && !e.options.All {
				c.stop = Found
				return
			}
		}
		deadlocked := e.worker.Expand(state, &e.out)
		if e.unseen > 0 {
			e.noteLabels(c, e.out.Labels[e.whole:])
		}
		e.whole = len(e.out.Labels)
		if deadlocked {
			c.deadlocks++
			if e.options.Deadlock {
				c.hits = append(c.hits, hit{Deadlock, c.next})
				if !e.options.All {
					c.stop = Found
					c.next++
					return
				}
			}
		}
		if e.whole >= probeBatch {
			e.sift(c)
		}
	}
}

func (e *expander) noteLabels(c *chunk, labels []uint32) {
	for _, label := range labels {
		if !e.labelSeen[label] {
			e.labelSeen[label] = true
			e.unseen--
			c.firings = append(c.firings, Firing{label, c.next})
		}
	}
}

// sift empties the buffer of successors, and keeps in the chunk those that may be new.
func (e *expander) sift(c *chunk) {
	c.transitions += int64(e.whole)
	e.hashes = slices.Grow(e.hashes[:0], e.whole)[:e.whole]
	var kept int
	if e.space.Width == 1 {
		kept = e.dropRecentWords()
	} else {
		kept = e.dropRecent()
	}
	e.visited.appendUnknown(&c.fresh, candidates{e.out.States, e.hashes[:kept]})
	e.out.States, e.out.Labels, e.whole = e.out.States[:0], e.out.Labels[:0], 0
}

// dropRecent moves the successors that are not in the cache to the front, with their hashes, and counts them.
func (e *expander) dropRecent() (kept int) {
	width, states := e.space.Width, e.out.States
	for i := range e.hashes {
		state := states[i*width:][:width]
		hash := e.visited.hash(state)
		cached, front := e.recent[int(hash&e.recentMask)*width:][:width], states[kept*width:][:width]
		var difference uint64
		for j, word := range state {
			difference |= cached[j] ^ word
			cached[j], front[j] = word, word
		}
		e.hashes[kept] = hash
		kept += nonzero(difference)
	}
	return kept
}

// dropRecentWords is dropRecent for a width of 1. It compiles to a loop with no branch to mispredict.
func (e *expander) dropRecentWords() (kept int) {
	recent, concrete := (*[recentWords]uint64)(e.recent), e.visited.concrete
	states, hashes := e.out.States, e.hashes
	for _, word := range states {
		hash := mix(word & concrete)
		difference := recent[hash%recentWords] ^ word
		recent[hash%recentWords] = word
		states[kept], hashes[kept] = word, hash
		kept += nonzero(difference)
	}
	return kept
}
