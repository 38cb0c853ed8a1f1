package kernel

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/value"
)

// A junction is a state at its next fork.
type junction struct {
	state *state
	fork  *fork
}

// key is equal for junctions that go on alike.
func (m *machine) key(j junction) string {
	if j.fork.take != nil {
		return m.keyOf(j.fork.process, value.Number(j.fork.count)) + m.stateKey(j.state)
	}
	// The choice has left the state, but its process needs the bindings that it mentions.
	j.state.choices = append(j.state.choices, j.fork.agent)
	key := m.stateKey(j.state)
	j.state.choices = j.state.choices[:len(j.state.choices)-1]
	return key
}

// enumerate finds the exact outcomes, one fork at a time in all runs, and merges the runs that meet.
// It says why, if it gives up.
func (m *machine) enumerate() (obstacle string) {
	type reached struct {
		junction
		probability num.Num
	}
	m.registering = true
	endings, index := map[string]num.Num{}, map[string]int{}
	grouped := map[string]*fork{}
	var next []reached
	arrive := func(s *state, probability num.Num) {
		j := junction{s, m.advance(s)}
		if j.fork == nil {
			text := m.ending(s)
			endings[text] = num.Add(endings[text], probability)
			return
		}
		key := m.key(j)
		if i, ok := index[key]; ok {
			next[i].probability = num.Add(next[i].probability, probability)
		} else {
			index[key], next = len(next), append(next, reached{j, probability})
		}
	}
	arrive(m.start(), num.Int(1))
	maxDraws, branches := cmp.Or(m.MaxDraws, ExactDraws), num.Int(0)
	for draws := int64(0); len(next) > 0; draws++ {
		level := next
		next = nil
		clear(index)
		for i := range level {
			r := &level[i]
			if f := r.fork; f.take == nil && num.GreaterInt(f.count, maxUngrouped) && draws < maxDraws {
				key := m.keyOf(given(f.process), value.Number(f.low), value.Number(f.count)) + m.keyOf(f.values...) + fmt.Sprint(f.weights)
				if grouped[key] == nil {
					if branches = num.Add(branches, f.count); !num.GreaterInt(branches, m.MaxBranches) {
						grouped[key] = m.group(f)
					}
				}
				r.fork = cmp.Or(grouped[key], f)
			}
			if branches = num.Add(branches, r.fork.count); draws == maxDraws {
				continue
			} else if r.fork.onlySampled {
				return fmt.Sprintf("the choice at %s has too many admissible laws or values", m.site(r.fork.process))
			} else if num.GreaterInt(branches, m.MaxBranches) {
				return fmt.Sprintf("the choices have over %d branches (--max-branches)", m.MaxBranches)
			}
		}
		for _, r := range level {
			total := r.fork.count
			if r.fork.weights != nil {
				total = sum(r.fork.weights)
			}
			unit := num.Div(r.probability, total, "")
			if draws == maxDraws {
				m.stopAtDraws(maxDraws)
				endings[unfinished] = num.Add(endings[unfinished], r.probability)
				continue
			}
			for i := num.Int(0); num.Less(i, r.fork.count); i = num.AddInt(i, 1) {
				probability := unit
				if r.fork.weights != nil {
					probability = num.Mul(unit, r.fork.weight(i))
				}
				if probability.Sign() == 0 {
					continue
				} else if m.isLate() {
					endings[unfinished] = num.Add(endings[unfinished], probability)
					continue
				}
				s := r.state.clone()
				m.follow(s, r.fork, i)
				arrive(s, probability)
			}
		}
	}
	m.conclude(endings)
	return ""
}

// maxUngrouped is the width of a fork past which its pieces are grouped, once for all the states that have it.
const maxUngrouped = 256

// group returns a fork with one piece for each distinct process that a known law leads to.
func (m *machine) group(f *fork) *fork {
	var processes []value.Value
	g := &fork{agent: f.agent, take: func(s *state, piece num.Num) { s.active = append(s.active, f.child(1, processes[piece.Int64()])) }}
	index := map[string]int{}
	for i := num.Int(0); num.Less(i, f.count); i = num.AddInt(i, 1) {
		if m.late.Load() {
			return f
		} else if f.weight(i).Sign() == 0 {
			continue
		}
		p := m.c.Apply(given(f.process), f.value(i), "")
		key := m.keyOf(p)
		at, ok := index[key]
		if !ok {
			at, index[key] = len(processes), len(processes)
			processes, g.weights = append(processes, p), append(g.weights, num.Int(0))
		}
		g.weights[at] = num.Add(g.weights[at], f.weight(i))
	}
	g.count = num.Int(int64(len(processes)))
	return g
}

func (m *machine) stopAtDraws(most int64) {
	m.fallShort("some runs had not ended after %d draws (--max-draws)", most)
}

func (m *machine) isLate() bool {
	late := m.late.Load()
	if late {
		m.fallShort("stopped after %v (--max-seconds)", m.MaxTime)
	}
	return late
}

// conclude reports the share of each ending.
func (m *machine) conclude(endings map[string]num.Num) {
	for _, text := range sorted(slices.Collect(maps.Keys(endings))) {
		switch share := endings[text].String(); text {
		case unfinished:
			m.report.Unfinished = share
		case undecided:
			m.report.Undecided = share
		default:
			m.report.Outcomes = append(m.report.Outcomes, Outcome{text, share})
		}
	}
}
