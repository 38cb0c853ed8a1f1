package kernel

// Sampled runs. The junctions that they meet are kept, up to a limit, as a graph.
// A run that stays on the graph evaluates nothing, and one that leaves it runs the program.

import (
	"cmp"
	"math/big"
	"math/bits"
	"sort"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/value"
)

const (
	fallbackRuns = 10_000 // that stand in for exact outcomes
	// fallbackEffort ends those runs sooner if they compute with long numbers. A draw of n words counts n^3, as a power does.
	fallbackEffort = 60_000
	maxDoubts      = 10      // undecided runs, after which the fallback ends
	maxEdgesKept   = 1 << 16 // in the graph
	maxKeptWidth   = 1 << 12 // of a fork in the graph
)

// A node is a junction of the graph, or an ending.
type node struct {
	junction
	ends   []uint64 // the running totals of the fork's weights, if they are words
	next   []*node  // nil if the fork is too wide
	ending *int64   // how many runs have ended as this one does
}

type sampler struct {
	*machine
	counts   map[string]*int64
	nodes    map[string]*node
	room     int // for more edges
	maxDraws int64
	effort   int64
}

func (m *machine) newSampler() *sampler {
	return &sampler{machine: m, counts: map[string]*int64{}, nodes: map[string]*node{}, room: maxEdgesKept, maxDraws: cmp.Or(m.MaxDraws, SampledDraws)}
}

func (m *machine) sample(runs int64, isFallback bool) {
	s := m.newSampler()
	if m.registering = true; isFallback {
		s.maxDraws = cmp.Or(m.MaxDraws, ExactDraws)
	}
	root, doubts := s.node(m.start()), s.counter(undecided)
	for m.report.Runs < runs {
		*s.run(root)++
		if m.report.Runs++; isFallback && (s.effort > fallbackEffort || *doubts >= maxDoubts) || m.report.Runs < runs && m.isLate() {
			break
		}
	}
	endings := map[string]num.Num{}
	for text, count := range s.counts {
		if *count > 0 {
			endings[text] = num.Int(*count)
		}
	}
	m.conclude(endings)
}

func (s *sampler) counter(ending string) *int64 {
	count := s.counts[ending]
	if count == nil {
		count = new(int64)
		s.counts[ending] = count
	}
	return count
}

func (s *sampler) node(at *state) *node {
	j := junction{at, s.advance(at)}
	if j.fork == nil {
		return &node{ending: s.counter(s.ending(at))}
	}
	key := s.key(j)
	if n := s.nodes[key]; n != nil {
		return n
	}
	n := &node{junction: j}
	if s.room -= len(key) / 64; !num.GreaterInt(j.fork.count, maxKeptWidth) {
		n.next = make([]*node, j.fork.count.Int64())
		s.room -= len(n.next) / 16
		if _, fits := sum(j.fork.weights).Word(); fits && j.fork.take == nil {
			var total uint64
			for i := range n.next {
				total += j.fork.weight(num.Int(int64(i))).Low()
				n.ends = append(n.ends, total)
			}
		}
	}
	s.nodes[key] = n
	return n
}

// run makes one run, and returns the counter of its ending.
func (s *sampler) run(n *node) *int64 {
	for draws := int64(0); n.ending == nil; draws++ {
		if draws == s.maxDraws {
			s.stopAtDraws(draws)
			return s.counter(unfinished)
		}
		var piece num.Num
		if n.ends == nil {
			piece = s.pick(n.fork)
		} else {
			at := s.word(n.ends[len(n.ends)-1])
			piece = num.Int(int64(sort.Search(len(n.ends), func(i int) bool { return n.ends[i] > at })))
		}
		if n.next != nil && n.next[piece.Int64()] != nil {
			n = n.next[piece.Int64()]
			continue
		}
		at := n.state.clone()
		s.registering = n.next != nil && s.room > 0
		if s.follow(at, n.fork, piece); !s.registering {
			if !s.finish(at, draws+1) {
				return s.counter(unfinished)
			}
			return s.counter(s.ending(at))
		}
		s.room--
		n.next[piece.Int64()] = s.node(at)
		n = n.next[piece.Int64()]
	}
	return n.ending
}

// finish runs a state to its end, and reports whether it got there.
func (s *sampler) finish(at *state, draws int64) bool {
	for f := s.advance(at); f != nil; f = s.advance(at) {
		if draws++; draws > s.maxDraws {
			s.stopAtDraws(s.maxDraws)
			return false
		} else if s.isLate() {
			return false
		}
		if s.Label && f.take == nil {
			s.reseed(f.agent)
		}
		s.follow(at, f, s.pick(f))
	}
	return true
}

// reseed gives a choice the same draw in each run.
func (m *machine) reseed(choice agent) {
	m.random.Seed(mix(m.Seed)^choice.address, mix(m.Seed+choice.address))
}

// pick returns a random piece. It rises with the next random word, so it agrees with a draw that this word pins.
func (s *sampler) pick(f *fork) num.Num {
	if f.weights == nil {
		return s.below(f.count)
	}
	scale := num.Int(1)
	for _, w := range f.weights {
		if !w.IsInteger() {
			scale = num.Mul(scale, num.Denominator(num.Mul(scale, w)))
		}
	}
	at := s.below(num.Mul(sum(f.weights), scale))
	for i := 0; ; i++ {
		if at = num.Sub(at, num.Mul(f.weights[i], scale)); at.Sign() < 0 {
			return num.Int(int64(i))
		}
	}
}

// word returns a uniform number below n, by Lemire's method.
func (s *sampler) word(n uint64) uint64 {
	for {
		if hi, lo := bits.Mul64(s.random.Uint64(), n); lo >= n || lo >= -n%n {
			return hi
		}
	}
}

// below is word for a number of any size.
func (s *sampler) below(n num.Num) num.Num {
	if small, ok := n.Word(); ok && small < 1<<32 {
		return num.Uint(s.word(uint64(small)))
	}
	limit := n.Big()
	words := limit.BitLen()/64 + 2
	s.effort += int64((words - 2) * (words - 2) * (words - 2))
	span := new(big.Int).Lsh(big.NewInt(1), uint(64*words))
	for rejected := new(big.Int).Mod(span, limit); ; {
		u, word := new(big.Int), new(big.Int)
		for range words {
			u.Lsh(u, 64).Or(u, word.SetUint64(s.random.Uint64()))
		}
		if u.QuoRem(u.Mul(u, limit), span, word); word.Cmp(rejected) >= 0 {
			return num.FromBig(u)
		}
	}
}

// label lists the values of the shown constant that survive one run. A first run, which is told no
// folded call, bounds them. Each is then tried in a run of its own, with the same draws and the constant known.
func (m *machine) label(emit func(string) bool) {
	s, x := m.newSampler(), m.shown[0]
	if !countable(x.Type()) {
		fault.Raise("", "--label takes an integer, a boolean or an enumerator, but %s is of type %s", x, x.Type())
	}
	m.dropsCalls = true
	first := m.start()
	if !s.finish(first, 0) || first.failed {
		return
	}
	m.dropsCalls = false
	candidates := m.enclose(first, m.substitute(x, first.bound), x)
	if found, ok := m.solutions([]value.Value{m.substitute(x, first.bound)}, first.facts, maxTried); ok && x.Type().Integer {
		var numbers []num.Num
		for _, solution := range found {
			numbers = append(numbers, solution[0].Num())
		}
		candidates = domainFrom(numbers)
	}
	if len(candidates) > 0 && !candidates[0].HasLo {
		fault.Raise("", "%s has no least value to start from; give it a type with a lower bound, or tell one", x)
	}
	var listed int64
	for v := range candidates.values(x.Type()) {
		if m.isLate() {
			return
		} else if listed == m.Limit && m.Limit > 0 {
			m.note("stopped after %d values (--limit)", listed)
			return
		}
		m.labelled = v
		m.c.Reinterpret()
		at := m.start()
		if m.tell(&at.store, value.Equal(x, v)); !s.finish(at, 0) || at.failed {
			continue
		}
		if ending := m.ending(at); ending == unfinished || ending == undecided {
			m.fallShort("%s = %s is left out, as its run is %s", x, v, ending)
		} else if ending != "FALSE" {
			if listed++; !emit(v.String()) {
				return
			}
		}
	}
}
