package smt

// A forall is instantiated here, at the arguments that a query mentions, because
// a solver is quick to say "sat" only while it sees no quantifier.
//
// Vocabulary:
//
//   - A position is one argument place of one operator.
//   - A bound variable watches each position where it stands in the body. Whatever
//     is mentioned at such a position is a candidate for it.
//   - The generation of an expr is how many instances in a row led to its mention.

import "slices"

const (
	// maxGeneration stops an axiom such as f(n) < f(n + 1) from feeding itself.
	maxGeneration = 2
	// maxInstances is the most instances that one level makes.
	maxInstances = 500
)

type position struct {
	op    *operator
	index int
}

// A site is what is known about one position.
type site struct {
	arguments []*expr
	watchers  []watcher
}

type watcher struct {
	q        *quantifier
	variable int
}

// A quantifier is a forall that may be assumed.
type quantifier struct {
	e          *expr
	candidates [][]*expr // by bound variable
}

type candidate struct {
	watcher
	e *expr
}

// A usage is a formula that the solver may come to assume, or to deny.
type usage struct {
	e     *expr
	holds bool
}

// An effort is what quantifiers may still yield once their instances have failed.
type effort uint8

const (
	nothing  effort = iota
	matching        // more instances, by the solver's own matching
	search          // instances that no argument suggests
)

type instances struct {
	sites       map[position]*site
	offered     map[candidate]bool
	used        map[usage]bool
	quantifiers []*quantifier
	effort      effort
	generation  int
	budget      int
}

func newInstances() instances {
	return instances{sites: map[position]*site{}, offered: map[candidate]bool{}, used: map[usage]bool{}}
}

func (s *script) site(p position) *site {
	if s.sites[p] == nil {
		store(s, s.sites, p, &site{})
	}
	return s.sites[p]
}

func (s *script) need(e effort) {
	if e > s.effort {
		assign(s, &s.effort, e)
	}
}

// use prepares the foralls in e for e to be true, or false. One that may be assumed
// needs instances, and one that may be denied needs a witness.
func (s *script) use(e *expr, holds bool) {
	if !e.quantified || s.used[usage{e, holds}] {
		return
	}
	store(s, s.used, usage{e, holds}, true)
	switch {
	case e.op.kind == forall && holds:
		s.later((*script).activate, e)
	case e.op.kind == forall:
		s.later((*script).challenge, e)
	}
	for i, arg := range e.args {
		switch {
		case e.is("not") || e.is("=>") && i == 0:
			s.use(arg, !holds)
		case e.is("and") || e.is("or") || e.is("=>"):
			s.use(arg, holds)
		default:
			s.useBothWays(arg)
		}
	}
}

func (s *script) useBothWays(e *expr) {
	s.use(e, true)
	s.use(e, false)
}

// challenge says that the forall q holds if it does for its witness.
func (s *script) challenge(q *expr) {
	body := s.witness(q)
	s.state(s.implies(body, q))
	s.use(body, false)
}

// activate begins to instantiate the forall e.
func (s *script) activate(e *expr) {
	t := e.op.template
	q := &quantifier{e, make([][]*expr, len(t.bound))}
	assign(s, &s.quantifiers, append(s.quantifiers, q))
	if isAxiom := len(s.levels) == 1; !isAxiom && s.generation == 0 {
		s.need(search)
	}
	for i, x := range t.bound {
		watched := t.positions()[x]
		if len(watched) == 0 && slices.Contains(t.body.variables, x) {
			s.need(search)
		}
		for _, p := range watched {
			site := s.site(p)
			assign(s, &site.watchers, append(site.watchers, watcher{q, i}))
			for _, argument := range site.arguments {
				s.offer(watcher{q, i}, argument)
			}
		}
	}
}

// trigger offers the arguments of e to the variables that watch their positions.
func (s *script) trigger(e *expr) {
	if !e.op.matchable() || s.generation >= maxGeneration {
		return
	}
	for i, arg := range e.args {
		site := s.site(position{e.op, i})
		assign(s, &site.arguments, append(site.arguments, bare(arg)))
		for _, w := range site.watchers {
			s.offer(w, bare(arg))
		}
	}
}

func (op *operator) matchable() bool {
	return op.kind > numeral && op.kind != membership && op.template == nil
}

// offer makes every instance that has e for the watcher, and earlier candidates for the other variables.
func (s *script) offer(w watcher, e *expr) {
	if s.offered[candidate{w, e}] || s.generation >= maxGeneration {
		return
	}
	store(s, s.offered, candidate{w, e}, true)
	assign(s, &w.q.candidates[w.variable], append(w.q.candidates[w.variable], e))
	s.need(matching)
	choices := slices.Clone(w.q.candidates)
	choices[w.variable] = []*expr{e}
	if !slices.ContainsFunc(choices, func(list []*expr) bool { return len(list) == 0 }) {
		s.generation++
		s.instantiate(w.q.e, choices, nil)
		s.generation--
	}
}

func (s *script) instantiate(q *expr, choices [][]*expr, chosen []*expr) {
	if len(chosen) == len(choices) {
		s.budget--
		body := s.instance(q, chosen)
		s.state(s.implies(q, body))
		s.use(body, true)
		return
	}
	for _, e := range choices[len(chosen)] {
		if s.budget <= 0 {
			assign(s, &s.hard, true)
			return
		}
		s.instantiate(q, choices, append(chosen, e))
	}
}

// positions tells where each parameter of t stands as an argument, inner templates included.
func (t *template) positions() map[*expr][]position {
	if t.watched != nil {
		return t.watched
	}
	t.watched = map[*expr][]position{}
	seen := map[*expr]bool{}
	var visit func(*expr)
	visit = func(e *expr) {
		if seen[e] || len(e.variables) == 0 {
			return
		}
		seen[e] = true
		for i, arg := range e.args {
			switch x, inner := bare(arg), e.op.template; {
			case x.op.kind != variable:
				visit(x)
			case inner != nil:
				t.watch(x, inner.positions()[inner.captured[i]]...)
			case e.op.matchable():
				t.watch(x, position{e.op, i})
			}
		}
	}
	visit(t.body)
	return t.watched
}

func (t *template) watch(x *expr, positions ...position) {
	for _, p := range positions {
		if !slices.Contains(t.watched[x], p) {
			t.watched[x] = append(t.watched[x], p)
		}
	}
}
