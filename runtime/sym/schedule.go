package sym

// A schedule says which waiting state runs next, so that paths meet.
//
// For a machine it keeps the graph of the steps seen between control states. A
// state runs only after all that can reach it, and the head of a cycle comes after
// the rest of that cycle: so both arms of a branch reach the head before the next
// round begins, and a loop is finished before what follows it starts.
// Any other loop runs its states in order of arrival, which keeps them in step.

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// A spot is a control state.
type spot struct {
	key     []int64
	name    string
	waiting []state

	explored bool // a step has been taken from it
	next     []*spot
	position int // in the order of running

	region, index, low int // for the search for cycles
}

type schedule struct {
	byGraph    bool
	byName     map[string]*spot
	spots      []*spot // of a machine, in order of discovery
	queue      []*spot // those at which a state waits, in order unless stale
	unexplored []*spot // of those
	stale      bool    // the graph has grown since the positions were set
	regions    int
}

func (s *schedule) spot(key []int64) *spot {
	name := make([]byte, 0, 32)
	for _, n := range key {
		name = binary.AppendVarint(name, n)
	}
	at := s.byName[string(name)]
	if at == nil {
		at = &spot{key: key, name: string(name)}
		if s.byName[at.name] = at; s.byGraph {
			s.spots, s.stale = append(s.spots, at), true
		}
	}
	return at
}

func (s *schedule) add(st state) {
	at := st.at
	if at.waiting = append(at.waiting, st); len(at.waiting) > 1 {
		return
	}
	place := len(s.queue)
	if s.byGraph && !s.stale {
		place, _ = slices.BinarySearchFunc(s.queue, at, sooner)
	}
	if s.queue = slices.Insert(s.queue, place, at); s.byGraph && !at.explored {
		s.unexplored = append(s.unexplored, at)
	}
}

// sooner orders spots by position, but a state that is about to end goes first, so that it keeps no other from running alone.
func sooner(a, b *spot) int {
	return cmp.Or(cmp.Compare(min(1, len(a.next)), min(1, len(b.next))), cmp.Compare(a.position, b.position))
}

// record notes that one step led from a spot to some states.
func (s *schedule) record(from *spot, to []state) {
	if !s.byGraph {
		return
	}
	from.explored = true
	for _, st := range to {
		if !slices.Contains(from.next, st.at) {
			from.next, s.stale = append(from.next, st.at), true
		}
	}
}

// take removes the states that are to run next, which are all at one spot.
func (s *schedule) take() []state {
	if s.stale && len(s.queue) > 1 {
		s.stale = false
		s.number(s.spots, len(s.spots))
		slices.SortFunc(s.queue, sooner)
	}
	at := s.queue[0]
	if s.queue = s.queue[1:]; !s.byGraph {
		delete(s.byName, at.name)
	}
	states := at.waiting
	at.waiting = nil
	return states
}

// number gives spots the positions just before end.
func (s *schedule) number(spots []*spot, end int) {
	for _, cycle := range s.cycles(spots) {
		// Code is laid out with the head of a loop first, and a shorter key has the shallower stack.
		head := slices.MinFunc(cycle, func(a, b *spot) int {
			return cmp.Or(cmp.Compare(len(a.key), len(b.key)), slices.Compare(a.key, b.key))
		})
		size := len(cycle)
		if head.position = end - 1; size > 1 {
			s.number(slices.DeleteFunc(cycle, func(at *spot) bool { return at == head }), end-1)
		}
		end -= size
	}
}

// cycles returns the strongly connected components among spots, each after those that it leads to.
func (s *schedule) cycles(spots []*spot) (found [][]*spot) {
	s.regions++
	for _, at := range spots {
		at.region, at.index = s.regions, 0
	}
	var stack []*spot
	var visit func(*spot)
	visit = func(at *spot) {
		stack = append(stack, at)
		at.index, at.low = len(stack), len(stack)
		for _, next := range at.next {
			if next.region == s.regions && next.index == 0 {
				visit(next)
			}
			if next.region == s.regions {
				at.low = min(at.low, next.low)
			}
		}
		if at.low == at.index {
			cycle := slices.Clone(stack[at.index-1:])
			for _, member := range cycle {
				member.region = 0
			}
			found, stack = append(found, cycle), stack[:at.index-1]
		}
	}
	for _, at := range spots {
		if at.index == 0 {
			visit(at)
		}
	}
	return found
}
