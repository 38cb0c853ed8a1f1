package kernel

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// Constructors names those of the datatype process, in the order of their tags.
var Constructors = []string{"skip", "tell", "ask", "both", "local", "choose", "choose_range"}

// The tags of a process.
const (
	tagSkip = iota
	tagTell
	tagAsk
	tagBoth
	tagLocal
	TagChoose
	TagChooseRange
)

type agent struct {
	process value.Value
	address uint64 // a hash of its place in the whole process, which no order of running changes
	yielded bool   // it is a choice that has let the others go first, as its law was unknown
}

func (a agent) child(i uint64, process value.Value) agent {
	return agent{process: process, address: mix(a.address*3 + i)}
}

type state struct {
	store
	active  []agent
	waiting []agent // asks, and processes whose form depends on an unknown
	choices []agent // that have not drawn yet, oldest first
	draws   []draw  // whose values are not decided yet
	locals  int
	endless bool // it took too many steps with no choice
}

func (s *state) clone() *state {
	t := *s
	t.bound, t.active, t.waiting = maps.Clone(s.bound), slices.Clone(s.active), slices.Clone(s.waiting)
	t.choices, t.draws = slices.Clone(s.choices), slices.Clone(s.draws)
	return &t
}

// fresh returns a new local variable. No name in a spec is like its own.
func (s *state) fresh() value.Value {
	s.locals++
	return value.Symbol("#"+strconv.Itoa(s.locals), types.Int)
}

func byText(a, b *value.Term) int { return cmp.Compare(a.Text(), b.Text()) }

// maxSteps is how many agents may act between two choices.
const maxSteps = 2_000_000

// settle runs all that needs no draw.
func (m *machine) settle(s *state) {
	for steps := 0; !s.failed; steps++ {
		if last := len(s.active) - 1; last >= 0 {
			if s.endless = steps > maxSteps || steps > maxTried && m.late.Load(); s.endless {
				return
			}
			a := s.active[last]
			s.active = s.active[:last]
			m.act(s, a)
			continue
		}
		if m.check(&s.store); !s.grown || s.failed {
			return
		}
		slices.Reverse(s.waiting)
		s.grown, s.active, s.waiting = false, s.waiting, s.active
	}
}

func (m *machine) act(s *state, a agent) {
	p := m.form(s, a.process, false)
	if p.IsTerm() {
		s.waiting = append(s.waiting, agent{process: p, address: a.address})
		return
	} else if p.IsAbsent() {
		fault.Raise("", "a process has no value")
	}
	switch a.process = p; p.Tag() {
	case tagSkip:
	case tagTell:
		m.tell(&s.store, m.told(p.Arg(0)))
	case tagAsk:
		if guard := m.substitute(m.told(p.Arg(0)), s.bound); m.entails(&s.store, guard, false) == sym.True {
			s.active = append(s.active, a.child(1, p.Arg(1)))
		} else if !guard.IsFalse() {
			s.waiting = append(s.waiting, a)
		}
	case tagBoth:
		s.active = append(s.active, a.child(2, p.Arg(1)), a.child(1, p.Arg(0)))
	case tagLocal:
		s.active = append(s.active, a.child(1, m.c.Apply(p.Arg(0), s.fresh(), "")))
	default:
		s.choices = append(s.choices, a)
	}
}

// told returns a condition of the process, having noted whether the solver can be trusted with it.
func (m *machine) told(cond value.Value) value.Value {
	m.toldBinders = m.toldBinders || cond.IsTerm() && hasBinder(cond)
	return cond
}

// form takes the branches of an IF that the store decides, and unfolds the call of a process.
// A term is left if the constructor of v is still unknown.
func (m *machine) form(s *state, v value.Value, final bool) value.Value {
	for v.IsTerm() {
		switch args := v.Term().Args(); {
		case v.Op() == value.OpCall:
			next := m.unfold(v)
			if next.Same(v) {
				return v
			}
			v = next
		case v.Op() != value.OpIf:
			if v.HoldsFunction() {
				return v
			}
			return m.substitute(v, s.bound)
		case m.entails(&s.store, args[0], final) == sym.True:
			v = args[1]
		case m.entails(&s.store, value.Not(args[0]), final) == sym.True:
			v = args[2]
		default:
			return v
		}
	}
	return v
}

// advance runs s up to its next fork, which is nil if the run is over.
func (m *machine) advance(s *state) *fork {
	for {
		if m.settle(s); s.failed || s.endless {
			return nil
		}
		var f *fork
		switch stale := slices.IndexFunc(s.draws, func(d draw) bool { return d.seen != m.lawKey(s, d.process) }); {
		case stale >= 0:
			f = m.narrow(s, stale)
		case len(s.choices) > 0:
			f = m.choose(s)
		case m.Prune && m.prune(s), m.wake(s):
		default:
			return nil
		}
		if f != nil {
			return f
		}
	}
}

// wake puts the questions that were put off as costly, and reports whether an agent can go on.
func (m *machine) wake(s *state) bool {
	for i, a := range s.waiting {
		switch p := a.process; {
		case p.IsTerm():
			if a.process = m.form(s, p, true); a.process.IsTerm() {
				continue
			}
		case p.Tag() == tagAsk && m.entails(&s.store, p.Arg(0), true) == sym.True:
			a = a.child(1, p.Arg(1))
		default:
			continue
		}
		s.waiting, s.active = slices.Delete(s.waiting, i, i+1), append(s.active, a)
		return true
	}
	return false
}

// prune rules out an undecided value with which the process fails before its next draw. It reports whether it found one.
func (m *machine) prune(s *state) bool {
	for _, d := range s.draws {
		x := m.substitute(d.chosen, s.bound)
		values, _ := m.solutions([]value.Value{x}, s.facts, maxTried)
		for _, v := range values {
			trial := s.clone()
			m.tell(&trial.store, value.Equal(x, v[0]))
			if m.settle(trial); trial.failed {
				m.tell(&s.store, value.Not(value.Equal(x, v[0])))
			}
		}
		if s.grown {
			return true
		}
	}
	return false
}

// doubt returns a condition that the solver left open in a state whose run is over, or the absent value.
// It fails the store if that turns out to be contradictory.
func (m *machine) doubt(s *state) value.Value {
	if s.failed {
		return value.Absent
	}
	open := value.Absent
	for _, group := range components(s.facts) {
		switch m.consistent(group, true) {
		case sym.False:
			s.failed = true
			return value.Absent
		case sym.Undecided:
			// The largest part is the likeliest cause.
			open = slices.MaxFunc(group, func(a, b value.Value) int { return len(a.String()) - len(b.String()) })
		}
	}
	for _, a := range s.waiting {
		var guards []value.Value
		if p := a.process; p.Op() == value.OpIf {
			guards = []value.Value{p.Term().Args()[0], value.Not(p.Term().Args()[0])}
		} else if !p.IsTerm() && p.Tag() == tagAsk {
			guards = p.Parts()[:1]
		}
		for _, guard := range guards {
			if m.entails(&s.store, guard, true) == sym.Undecided {
				return guard
			}
		}
	}
	return open
}
