package search

import (
	"math/rand/v2"
	"slices"
)

// A graph is a random space. Node n is packed as n/formulas, spread over the words, above n%formulas.
type graph struct {
	width, nodes, degree, initial int
	reach                         int // how far an edge may lead; a small reach makes the search deep
	rarity                        uint64
	seed                          uint64
	subsumes                      bool
	faulty                        bool
}

const (
	formulas   = 8
	labelCount = 300
)

func randomGraph(seed uint64) graph {
	r := rand.New(rand.NewPCG(seed, 1))
	pick := func(choices ...int) int { return choices[r.IntN(len(choices))] }
	return graph{width: pick(1, 1, 2, 5), nodes: pick(1, 40, 3000, 30000), degree: pick(2, 4, 9), initial: pick(0, 1, 1, 1, 3, 1500),
		reach: pick(20, 1<<30, 1<<30), rarity: uint64(pick(5, 500, 20000)), seed: seed, subsumes: r.IntN(3) == 0, faulty: r.IntN(5) == 0}
}

func (g graph) pack(node int) []uint64 {
	state := make([]uint64, g.width)
	state[g.width-1] = uint64(node % formulas)
	state[node/formulas%g.width] |= uint64(node/formulas) << 40
	return state
}

func (g graph) node(state []uint64) (node int) {
	for _, word := range state {
		node += int(word>>40*formulas + word%formulas)
	}
	return node
}

func (g graph) draw(node, which int) uint64 { return mix(mix(g.seed<<32+uint64(node)) + uint64(which)) }

func (g graph) Check(state []uint64, hits []int) []int {
	for property := range 2 {
		if g.draw(g.node(state), -1-property)%g.rarity == 0 {
			hits = append(hits, property)
		}
	}
	return hits
}

func (g graph) Expand(state []uint64, out *Successors) bool {
	node := g.node(state)
	if g.draw(node, -3)%g.rarity == 0 {
		return true
	}
	for i := range g.degree {
		d := g.draw(node, i)
		out.Add(uint32(d>>40%labelCount), g.pack((node+int(d%uint64(g.reach)))%g.nodes))
		if g.faulty && g.draw(node, -4)%g.rarity == 0 {
			panic(node)
		}
	}
	return false
}

// covers reads a formula as a set of three elements.
func covers(state, stored []uint64) bool {
	return slices.ContainsFunc(stored, func(formula uint64) bool { return state[len(state)-1]%formulas&^formula == 0 })
}

func (g graph) space() Space {
	space := Space{Width: g.width, Labels: labelCount, Properties: 2, NewWorker: func() Worker { return g }}
	for i := range g.initial {
		space.Initial = append(space.Initial, g.pack(int(g.draw(i, -5)%uint64(g.nodes)))...)
	}
	if g.subsumes {
		space.Covers, space.FormulaMask = covers, formulas-1
	}
	return space
}

// plain is the textbook search, with a map and a parent for each state.
type plain struct {
	Result
	graph  graph
	queue  []entry
	seen   map[int]bool
	stored map[int][]uint64
}

type entry struct {
	node, parent, depth int
	label               uint32
}

func (p *plain) isNew(node int) bool {
	return !p.seen[node] && !(p.graph.subsumes && covers(p.graph.pack(node), p.stored[node/formulas]))
}

func (p *plain) add(e entry) {
	p.seen[e.node], p.queue = true, append(p.queue, e)
	p.stored[e.node/formulas] = append(p.stored[e.node/formulas], uint64(e.node%formulas))
	p.States++
}

func (p *plain) find(property, id int) {
	if i := slices.IndexFunc(p.Findings, func(f Finding) bool { return f.Property == property }); i >= 0 {
		p.Findings[i].Count++
	} else {
		p.Findings = append(p.Findings, Finding{property, StateID(id), 1})
	}
}

func searchPlainly(g graph, options Options) (p *plain) {
	p = &plain{graph: g, seen: map[int]bool{}, stored: map[int][]uint64{}}
	for state := range slices.Chunk(g.space().Initial, g.width) {
		if p.isNew(g.node(state)) {
			p.add(entry{node: g.node(state), parent: -1})
		}
	}
	id, fired := 0, map[uint32]bool{}
	defer func() {
		if p.Panic = recover(); p.Panic != nil {
			p.End, p.FailedAt = Failed, StateID(id)
		}
	}()
	for ; id < len(p.queue); id++ {
		e := p.queue[id]
		p.Depth = e.depth
		for _, property := range g.Check(g.pack(e.node), nil) {
			p.find(property, id)
		}
		if len(p.Findings) > 0 && !options.All {
			p.End = Found
			return p
		}
		var out Successors
		deadlocked := g.Expand(g.pack(e.node), &out)
		p.Expanded++
		for i, label := range out.Labels {
			p.Transitions++
			if !fired[label] {
				fired[label], p.Firings = true, append(p.Firings, Firing{label, StateID(id)})
			}
			if node := g.node(out.States[i*g.width:][:g.width]); p.isNew(node) && e.depth > 0 && e.depth == options.MaxDepth {
				p.End = DepthLimit
			} else if p.isNew(node) {
				p.add(entry{node, id, e.depth + 1, label})
			}
		}
		if deadlocked {
			p.Deadlocks++
		}
		if deadlocked && options.Deadlock {
			if p.find(Deadlock, id); !options.All {
				p.End = Found
				return p
			}
		}
	}
	return p
}

func (p *plain) trace(id StateID) (trace Trace) {
	for at := int(id); at >= 0; at = p.queue[at].parent {
		trace.States = append(trace.States, p.graph.pack(p.queue[at].node))
		if p.queue[at].parent >= 0 {
			trace.Labels = append(trace.Labels, p.queue[at].label)
		}
	}
	slices.Reverse(trace.States)
	slices.Reverse(trace.Labels)
	return trace
}
