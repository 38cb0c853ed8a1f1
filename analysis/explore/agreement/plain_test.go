package agreement

import (
	"fmt"
	"slices"
)

// never is the distance to what cannot be reached.
const never = -1

// An answer is what a plain enumeration of a model finds.
type answer struct {
	states, transitions, deadlocks int
	toBad, toDeadlock              int // the fewest steps, or never
	idle                           []string
}

// arguments lists all the values of the parameters that the precondition may allow.
func (p protocol) arguments() [][]int {
	choices := make([][]int, len(p.params))
	for i, param := range p.params {
		for n := kinds[param.kind].lo; n <= kinds[param.kind].hi; n++ {
			choices[i] = append(choices[i], n)
		}
	}
	return product(choices)
}

// successors calls visit for each step from s, and counts them.
func (m *model) successors(s state, visit func(p protocol, next state)) (steps int) {
	for _, p := range m.protocols {
		for _, args := range p.arguments() {
			if e := (env{s, args}); p.pre.eval(e) {
				visit(p, p.post.eval(e))
				steps++
			}
		}
	}
	return steps
}

func (m *model) enumerate() answer {
	a := answer{toBad: never, toDeadlock: never}
	seen, fired := map[string]bool{}, map[string]bool{}
	var next []state
	add := func(s state) {
		if key := fmt.Sprint(s); !seen[key] {
			seen[key], next = true, append(next, s)
		}
	}
	for _, s := range m.initial {
		add(s)
	}
	for depth := 0; next != nil; depth++ {
		level := next
		next = nil
		for _, s := range level {
			if a.toBad == never && !m.good.eval(env{state: s}) {
				a.toBad = depth
			}
			steps := m.successors(s, func(p protocol, s state) {
				fired[p.name] = true
				add(s)
			})
			if a.transitions += steps; steps == 0 {
				if a.deadlocks++; a.toDeadlock == never {
					a.toDeadlock = depth
				}
			}
		}
	}
	a.states = len(seen)
	for _, p := range m.protocols {
		if !fired[p.name] {
			a.idle = append(a.idle, p.name)
		}
	}
	return a
}

func (s state) equal(t state) bool { return slices.EqualFunc(s, t, slices.Equal) }
