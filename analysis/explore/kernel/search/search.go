package search

import (
	"context"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
)

// A search goes through each level in rounds. A round has two phases:
//
//   - Expanders take chunks in rising order, on all cores. They only read the visited set, and keep the
//     successors that it lacks. Nearly all of the work and of the cache misses are here.
//   - One goroutine commits the chunks in order: it stores what is still new, and records the findings.
//
// So nothing is locked, and neither the size of a round nor who expands what can change the result.
type search struct {
	space   Space
	options Options
	visited *visited
	result  *Result

	expanders []*expander
	chunks    []chunk
	chunkSize StateID
	rivals    []uint64
	fired     []bool      // by label
	findingOf map[int]int // by property, the index in result.Findings

	halt      atomic.Int32 // the End that the watcher asks for, or 0
	heap      atomic.Int64 // the size of Go's heap, lately
	mutex     sync.Mutex
	published Counts // under mutex
}

const (
	concreteChunk   = 128
	symbolicChunk   = 32 // smaller, as a state may cost calls of a solver
	chunksPerWorker = 32
	chunkWords      = 1 << 14 // of candidates, as far as the round before can tell
)

// Run searches space until it is exhausted, or something in options or ctx stops it.
func Run(ctx context.Context, space Space, options Options) *Result {
	if options.Workers <= 0 {
		options.Workers = runtime.GOMAXPROCS(0)
	}
	s := &search{space: space, options: options, chunkSize: 1, fired: make([]bool, space.Labels), findingOf: map[int]int{}}
	if space.Covers == nil {
		s.space.FormulaMask = 0
	}
	s.chunks = make([]chunk, 1)
	if options.Workers > 1 {
		s.chunks = make([]chunk, options.Workers*chunksPerWorker)
	}
	s.visited = newVisited(space.Width, s.space.FormulaMask)
	s.result = &Result{visited: s.visited}
	defer s.watch(ctx)()
	s.result.End = s.run()
	s.publish()
	if len(s.expanders) > 0 {
		s.result.tracer = s.expanders[0].worker
	}
	return s.result
}

// run and the functions below it return Finished if there is no reason to stop.
func (s *search) run() End {
	initial := candidates{states: s.space.Initial}
	for i := 0; i < len(initial.states); i += s.space.Width {
		initial.hashes = append(initial.hashes, s.visited.hash(initial.states[i:i+s.space.Width]))
	}
	if !s.visited.grow(math.MaxInt64, 1) {
		return MemoryLimit
	}
	if end := s.store(initial, false); end != Finished {
		return end
	}
	var next StateID
	for depth := 0; int(next) < s.visited.count; depth++ {
		s.result.Depth = depth
		lastLevel, beyond := depth > 0 && depth == s.options.MaxDepth, false
		for levelEnd := StateID(s.visited.count); next < levelEnd; {
			round := s.expandRound(next, levelEnd)
			for i := range round {
				switch end := s.commit(&round[i], lastLevel); end {
				case Finished:
				case DepthLimit:
					beyond = true
				default:
					return end
				}
			}
			next = round[len(round)-1].end
			s.fitChunks(round)
			s.publish()
		}
		if beyond {
			return DepthLimit
		}
	}
	return Finished
}

// expandRound expands a round's worth of the states from first up to end.
func (s *search) expandRound(first, end StateID) []chunk {
	round := s.chunks[:0]
	for first < end && len(round) < len(s.chunks) {
		round = round[:len(round)+1]
		c := &round[len(round)-1]
		*c = chunk{first: first, next: first, end: first + min(s.chunkSize, end-first),
			fresh: candidates{c.fresh.states[:0], c.fresh.hashes[:0]}, hits: c.hits[:0]}
		first = c.end
	}
	workers := max(1, min(s.options.Workers, len(round)/2))
	for len(s.expanders) < workers {
		s.expanders = append(s.expanders, s.newExpander())
	}
	if len(round) == 1 { // a narrow level allocates nothing
		s.expanders[0].expand(&round[0])
		return round
	}
	s.share(round, workers)
	return round
}

// fitChunks keeps a round's buffers small where states are wide or have many successors.
func (s *search) fitChunks(round []chunk) {
	words, limit := 1, concreteChunk
	for i := range round {
		words += len(round[i].fresh.states)
	}
	if s.space.Covers != nil {
		limit = symbolicChunk
	}
	states := int(round[len(round)-1].end - round[0].first)
	s.chunkSize = StateID(max(1, min(limit, chunkWords*states/words)))
}

func (s *search) share(round []chunk, workers int) {
	var taken atomic.Int64
	inParallel(workers, func(w int) {
		for i := taken.Add(1) - 1; i < int64(len(round)); i = taken.Add(1) - 1 {
			if s.expanders[w].expand(&round[i]); round[i].stop != Finished {
				taken.Store(int64(len(round))) // no later chunk will be committed
			}
		}
	})
}

// inParallel calls work with each number below n.
func inParallel(n int, work func(int)) {
	var group sync.WaitGroup
	for i := 1; i < n; i++ {
		group.Go(func() { work(i) })
	}
	work(0)
	group.Wait()
}

func (s *search) commit(c *chunk, lastLevel bool) End {
	r := s.result
	r.Expanded += int64(c.next - c.first)
	r.Transitions += c.transitions
	r.Deadlocks += c.deadlocks
	for _, h := range c.hits {
		i, known := s.findingOf[h.property]
		if !known {
			i, s.findingOf[h.property] = len(r.Findings), len(r.Findings)
			r.Findings = append(r.Findings, Finding{Property: h.property, First: h.state})
		}
		r.Findings[i].Count++
	}
	for _, firing := range c.firings {
		if !s.fired[firing.Label] {
			s.fired[firing.Label] = true
			r.Firings = append(r.Firings, firing)
		}
	}
	before := s.visited.count
	end := s.store(c.fresh, lastLevel)
	if s.visited.count > before {
		r.broods = append(r.broods, brood{firstChild: StateID(before), firstParent: c.first})
	}
	switch {
	case c.stop == Failed:
		r.Panic, r.FailedAt = c.panicked, c.next
		return Failed
	case c.stop == Found:
		return Found
	case c.next < c.end:
		return End(s.halt.Load())
	}
	return end
}

// store adds the candidates that are new and not covered. Past the last level, it only tells whether there is one.
func (s *search) store(fresh candidates, pastLastLevel bool) End {
	v, room := s.visited, 0
	for i, hash := range fresh.hashes {
		if i%probeBatch == 0 {
			v.touch(fresh.hashes[i:min(i+probeBatch, len(fresh.hashes))])
		}
		state := fresh.states[i*v.width : (i+1)*v.width]
		at, found, metTag := v.find(state, hash)
		if found {
			continue
		}
		if metTag && s.space.Covers != nil {
			if covered, end := s.covered(state, hash); end != Finished {
				return end
			} else if covered {
				continue
			}
		}
		if pastLastLevel {
			return DepthLimit
		}
		if room == 0 {
			if room = s.makeRoom(); room <= 0 {
				return MemoryLimit
			}
			at, _, _ = v.find(state, hash)
		}
		v.add(state, hash, at)
		room--
	}
	return Finished
}

// makeRoom returns how many states can be added within the limit on memory.
func (s *search) makeRoom() int {
	v := s.visited
	if v.room() == 0 && !v.grow(s.spareMemory(), s.options.Workers) {
		return 0
	}
	return int(min(int64(v.room()), s.spareMemory()/int64(8*v.width)))
}

func (s *search) spareMemory() int64 {
	switch {
	case s.options.MaxMemory == 0:
		return math.MaxInt64
	case onHeap:
		return s.options.MaxMemory - max(s.visited.bytes(), s.heap.Load())
	}
	return s.options.MaxMemory - s.visited.bytes() - s.heap.Load()
}

func (s *search) covered(state []uint64, hash uint64) (covered bool, end End) {
	if s.rivals = s.visited.appendRivals(s.rivals[:0], state, hash); len(s.rivals) == 0 {
		return false, Finished
	}
	if halt := End(s.halt.Load()); halt != Finished {
		return false, halt
	}
	defer func() {
		if p := recover(); p != nil {
			s.result.Panic, s.result.FailedAt, end = p, StateID(s.visited.count-1), Failed
		}
	}()
	return s.space.Covers(state, s.rivals), Finished
}
