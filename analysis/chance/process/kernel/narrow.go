package kernel

import (
	"maps"
	"slices"
	"strconv"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/logic"
	"pvsgo/runtime/num"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// A draw belongs to a choice whose law was unknown. Its number lies in [lo, hi).
type draw struct {
	agent
	chosen value.Value // the local variable that the choice has given to its process
	lo, hi num.Num
	seen   string // the lawKey by which chosen was last narrowed
}

// A fork has count pieces, which are equally likely unless it has weights.
type fork struct {
	law
	agent                                     // the choice
	take        func(s *state, piece num.Num) // if nil, the piece's value goes to the choice's process
	onlySampled bool
}

func (m *machine) follow(s *state, f *fork, piece num.Num) {
	if f.take != nil {
		f.take(s, piece)
		return
	}
	s.active = append(s.active, f.child(1, m.c.Apply(given(f.process), f.value(piece), "")))
}

// choose lets the oldest choice draw. One whose law is unknown gives its process a variable, and makes no fork yet.
func (m *machine) choose(s *state) *fork {
	a := s.choices[0]
	if len(s.choices) == 1 {
		s.choices = s.choices[:0] // keeps the room
	} else {
		s.choices = s.choices[1:]
	}
	if l, ok := m.knownLaw(s, a.process); ok {
		return &fork{law: l, agent: a}
	} else if !a.yielded && len(s.choices) > 0 { // they may settle its law; only once, so that none starves
		a.yielded = true
		s.choices = append(s.choices, a)
		return nil
	}
	if a.process.Tag() == TagChoose {
		if _, _, ok := m.lists(s, a.process); !ok {
			s.waiting = append(s.waiting, a)
			return nil
		}
	}
	d := draw{agent: a, chosen: s.fresh(), hi: num.Int(1)}
	if m.Label {
		m.reseed(a)
		d = d.part(num.Uint(m.random.Uint64()), pinned)
	}
	s.draws, s.active = append(s.draws, d), append(s.active, a.child(1, m.c.Apply(given(a.process), d.chosen, "")))
	return nil
}

// pinned is how many equal parts [0, 1) is cut into, for a draw to count as one number.
var pinned = num.Power(num.Int(2), num.Int(64), "")

// part returns d within part i of count equal ones.
func (d draw) part(i, count num.Num) draw {
	width := num.Div(num.Sub(d.hi, d.lo), count, "")
	d.lo = num.Add(d.lo, num.Mul(i, width))
	d.hi = num.Add(d.lo, width)
	return d
}

// A piece is a stretch of draws for which the admissible laws give the same values.
type piece struct {
	lo, hi num.Num
	values []value.Value
}

// A narrowing is the pieces of a draw's interval. It has none if they could not be listed.
type narrowing struct {
	pieces  []piece
	laws    int  // how many are admissible, or 0 if they could not be listed
	fragile bool // a larger store may admit none, so the draw is watched even when its value is decided
}

// narrow restricts the value of draw i by the laws that the store admits.
func (m *machine) narrow(s *state, i int) *fork {
	d := s.draws[i]
	seen := m.lawKey(s, d.process)
	key := seen + m.keyOf(value.Number(d.lo), value.Number(d.hi))
	n, ok := m.narrowings[key]
	if !ok {
		if laws, fragile, ok := m.laws(s, d.process); ok {
			if n.laws, n.fragile = len(laws), fragile; m.Filter != None || n.laws == 1 {
				n.pieces = cut(laws, d.lo, d.hi)
			}
		}
		remember(m.narrowings, key, n)
	}
	take := func(s *state, at num.Num) {
		p := n.pieces[at.Int64()]
		if s.draws[i].lo, s.draws[i].hi, s.draws[i].seen = p.lo, p.hi, seen; len(p.values) == 1 && !n.fragile {
			s.draws = slices.Delete(s.draws, i, i+1)
		}
		m.tell(&s.store, oneOf(d.chosen, p.values))
	}
	switch {
	case len(n.pieces) == 1:
		take(s, num.Int(0))
	case len(n.pieces) > 1:
		f := &fork{law: law{count: num.Int(int64(len(n.pieces)))}, agent: d.agent, take: take}
		for _, p := range n.pieces {
			f.weights = append(f.weights, num.Sub(p.hi, p.lo))
		}
		return f
	case m.Filter == None && n.laws != 1:
		s.draws[i].seen = seen
		m.tell(&s.store, m.anyValue(s, d))
	case n.laws > 0 || num.GreaterInt(num.Mul(num.Sub(d.hi, d.lo), pinned), 1):
		return &fork{law: law{count: pinned}, agent: d.agent, onlySampled: true, take: func(s *state, at num.Num) { s.draws[i] = d.part(at, pinned) }}
	case d.process.Tag() == TagChoose:
		s.draws[i].seen = seen
		m.tell(&s.store, oneOf(d.chosen, m.valuesAt(s, d)))
	default:
		s.draws[i].seen = seen
		m.tell(&s.store, within(d.chosen, m.hull(s, d, d.lo, d.lo)))
	}
	return nil
}

func oneOf(x value.Value, values []value.Value) value.Value {
	var numbers []num.Num
	cond := value.False
	for _, v := range values {
		if v.IsTerm() {
			cond = value.Or(cond, value.Equal(x, v))
		} else {
			numbers = append(numbers, v.Num())
		}
	}
	return value.Or(cond, domainFrom(numbers).holds(x))
}

// anyValue says that the value of a draw is among those of its choice.
func (m *machine) anyValue(s *state, d draw) value.Value {
	if d.process.Tag() == TagChoose {
		values, _, _ := m.lists(s, d.process)
		return oneOf(d.chosen, values)
	}
	return within(d.chosen, m.hull(s, d, num.Int(0), num.Int(1)))
}

// maxEdges is how many ends of the values' stretches one cut may sort.
const maxEdges = 1 << 19

// An edge is where some law starts or stops giving a value.
type edge struct {
	at     num.Num
	value  value.Value
	change int
}

// cut splits [lo, hi) wherever the values that the laws give change. It returns nil if that is too often.
func cut(laws []law, lo, hi num.Num) (pieces []piece) {
	var edges []edge
	for _, l := range laws {
		total, i, end := l.count, num.Int(0), l.count
		if l.weights == nil {
			i, end = num.Floor(num.Mul(lo, total)), num.Ceiling(num.Mul(hi, total))
		} else {
			total = sum(l.weights)
		}
		if num.GreaterInt(num.Sub(end, i), int64(maxEdges-len(edges))/2) {
			return nil
		}
		for below := i; num.Less(i, end); i = num.AddInt(i, 1) {
			from := slices.MaxFunc([]num.Num{lo, num.Div(below, total, "")}, num.Cmp)
			below = num.Add(below, l.weight(i))
			if to := slices.MinFunc([]num.Num{hi, num.Div(below, total, "")}, num.Cmp); num.Less(from, to) {
				edges = append(edges, edge{from, l.value(i), 1}, edge{to, l.value(i), -1})
			}
		}
	}
	slices.SortStableFunc(edges, func(a, b edge) int { return num.Cmp(a.at, b.at) })
	numbers, values := map[string]int{}, []value.Value{}
	givers := map[int]int{} // how many laws give each value here
	var previous []int
	for i, e := range edges {
		number, ok := numbers[e.value.String()]
		if !ok {
			number, values = len(values), append(values, e.value)
			numbers[e.value.String()] = number
		}
		if givers[number] += e.change; givers[number] == 0 {
			delete(givers, number)
		}
		if i+1 == len(edges) || num.Equal(e.at, edges[i+1].at) {
			continue
		}
		if current := slices.Sorted(maps.Keys(givers)); !slices.Equal(current, previous) {
			p := piece{lo: e.at}
			for _, number := range current {
				p.values = append(p.values, values[number])
			}
			pieces, previous = append(pieces, p), current
		}
		pieces[len(pieces)-1].hi = edges[i+1].at
	}
	return pieces
}

func (l *law) weight(i num.Num) num.Num {
	if l.weights == nil {
		return num.Int(1)
	}
	return l.weights[i.Int64()]
}

func sum(numbers []num.Num) (total num.Num) {
	for _, n := range numbers {
		total = num.Add(total, n)
	}
	return total
}

// valuesAt lists the values that a pinned draw gives under laws that are too many to list.
// For one number, that is a linear question for each value.
func (m *machine) valuesAt(s *state, d draw) (possible []value.Value) {
	values, weights, _ := m.lists(s, d.process)
	conds, _ := related(s.facts, weights...)
	if m.Filter == Domains {
		conds = nil
		for i, w := range weights { // each gets a copy of the store
			facts, _ := related(s.facts, w)
			copies := logic.Bindings{}
			for _, x := range logic.SymbolsIn(append(facts, w)...) {
				copies[x.Term()] = value.Symbol(x.Term().Text()+"#"+strconv.Itoa(i), x.Type())
			}
			conds, weights[i] = append(conds, m.substituteAll(facts, copies)...), m.substitute(w, copies)
		}
	}
	var total, below value.Value
	for _, w := range weights {
		total, conds = value.Add(total, w), append(conds, value.LessEq(value.Int(0), w))
	}
	point := value.Mul(value.Number(d.lo), total)
	for i, w := range weights {
		here := []value.Value{value.LessEq(below, point), value.Less(point, value.Add(below, w))}
		switch below = value.Add(below, w); m.consistent(m.substituteAll(slices.Concat(conds, here), nil), true) {
		case sym.Undecided:
			m.fallShort("the solver could not tell which values the choice at %s allows, so it keeps some that may be impossible", m.site(d.process))
			fallthrough
		case sym.True:
			possible = append(possible, values[i])
		}
	}
	if possible == nil && m.consistent(s.facts, true) != sym.False {
		fault.Raise(m.site(d.process), "the store allows no proper law here: the weights are negative or all 0")
	}
	return possible
}

// hull bounds the values that a range with unknown ends gives for the draws from lo to hi.
func (m *machine) hull(s *state, d draw, lo, hi num.Num) (r value.Interval) {
	if _, common := m.commonWeight(s, d.process); !common {
		lo, hi = num.Int(0), num.Int(1)
	}
	low, high := m.bounds(s, d.process)
	if m.entails(&s.store, value.Less(high, low), false) == sym.True {
		fault.Raise(m.site(d.process), "%s", m.explain("this choice has an empty range, as the store has %s below %s", high, low))
	}
	lows, highs := m.extent(s, low), m.extent(s, high)
	at := func(u, low, high num.Num) num.Num { // rises with each argument
		if num.EqualInt(u, 1) {
			return high
		}
		return num.Add(low, num.Floor(num.Mul(u, num.AddInt(num.Sub(high, low), 1))))
	}
	if r.Lo, r.HasLo = lows.Lo, lows.HasLo; lows.HasLo && highs.HasLo && num.LessEq(lows.Lo, highs.Lo) {
		r.Lo = at(lo, lows.Lo, highs.Lo)
	}
	if r.Hi, r.HasHi = highs.Hi, highs.HasHi; lows.HasHi && highs.HasHi && num.LessEq(lows.Hi, highs.Hi) {
		r.Hi = at(hi, lows.Hi, highs.Hi)
	}
	return r
}

// extent bounds an integer by the facts that have no folded call.
func (m *machine) extent(s *state, v value.Value) value.Interval {
	d := m.enclose(s, v, probe)
	if len(d) == 0 {
		return value.Interval{}
	}
	return value.Interval{Lo: d[0].Lo, HasLo: d[0].HasLo, Hi: d[len(d)-1].Hi, HasHi: d[len(d)-1].HasHi}
}

// enclose returns a domain that has every value of v, which the symbol x is to equal.
func (m *machine) enclose(s *state, v, x value.Value) domain {
	conds := slices.DeleteFunc(slices.Clone(s.facts), func(fact value.Value) bool { return contains(value.OpCall, fact) })
	conds, _ = related(conds, v)
	conds, _ = m.flatten(m.substituteAll(append(conds, value.Equal(x, v)), nil))
	d, _ := m.domainOf(x, m.eliminate(conds, []value.Value{x}))
	return d
}
