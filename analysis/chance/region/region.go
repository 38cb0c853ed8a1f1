// Package region counts the inputs that meet a condition, and draws from them, with no SMT solver.
//
// The unknowns are spelt out as numeric variables (layout.go) and the condition as facts about them
// (translate.go). Each independent part of that problem is solved once for a whole space (solve.go),
// into a plan that knows its count and how to draw (plan.go). Linear parts are summed in closed form
// (polytope.go, tree.go); what cannot be counted within a budget of steps is drawn by trial (guess.go).
//
// A count is exact or is not given, and a draw always meets the condition. Division by zero
// gives 0 here, so a condition that must exclude it has to say so.
package region

import (
	"math/big"
	"math/rand/v2"
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/sample"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// A Space is all the values of some unknowns. Its regions share work, so no two goroutines may use them at once.
type Space struct {
	unknowns []value.Value
	solver   solver
	layouts  map[int]*layout  // by depth
	parts    map[string]*plan // of the independent parts of its regions
	context  *sym.Context     // evaluates the terms that have no translation
}

// NewSpace returns the space of these unknowns, each as value.Symbol returned it. Each ranges
// over its type with that type's constant bounds; any other predicate belongs in the condition.
func NewSpace(unknowns []value.Value) *Space {
	return &Space{
		unknowns: unknowns,
		solver:   solver{algebra: newAlgebra(), plans: map[string]*plan{}, budget: fullBudget},
		layouts:  map[int]*layout{},
		parts:    map[string]*plan{},
		context:  sym.New(sym.Options{}),
	}
}

// A Region is the part of a space that meets a condition.
type Region struct {
	space              *Space
	condition, example []value.Value

	layout       *layout
	reads        []read
	plan         *plan
	untranslated []value.Value // the terms of the condition that each draw is checked against
	barren       int           // how many draws in a row have found nothing
}

// Region returns the part of s where all of condition, normal boolean terms, holds.
// The example, which may be nil, is a point of it: a value for each unknown.
// The work is put off until the region is counted or drawn from.
func (s *Space) Region(condition, example []value.Value) *Region {
	return &Region{space: s, condition: condition, example: example}
}

// A Count is how many points a region has. The zero Count means "not counted".
type Count struct {
	Exact    *big.Int // nil unless the region is finite and counted
	Infinite bool     // shown to be so
}

// String returns the decimal number, "infinite" or "not counted".
func (c Count) String() string {
	switch {
	case c.Exact != nil:
		return c.Exact.String()
	case c.Infinite:
		return "infinite"
	}
	return "not counted"
}

// Count tells how many points r has.
func (r *Region) Count() Count {
	switch p := r.solved(); {
	case !p.empty() && (r.layout.vague || len(r.untranslated) > 0):
		return Count{}
	case p.extent == counted:
		return Count{Exact: new(big.Int).Set(p.count.Big())}
	default:
		return Count{Infinite: p.extent == infinite}
	}
}

// Uniform reports whether Draw gives every point of r with the same probability.
func (r *Region) Uniform() bool {
	return r.solved().uniform && !r.layout.vague && len(r.untranslated) == 0
}

// Draw returns a point of r, as a new slice with a value for each unknown.
// If it finds none it returns the example, which may be nil.
func (r *Region) Draw(random *rand.Rand) []value.Value {
	p := r.solved()
	for range 1 + drawTrials>>r.barren {
		if !p.draw(random) {
			continue
		}
		restore := r.layout.arrange(r.reads)
		point := buildAll(r.layout.unknowns, random)
		restore()
		if !slices.ContainsFunc(point, value.Value.IsAbsent) && r.admits(point) {
			r.barren = 0
			return point
		}
	}
	if r.example != nil { // there is an answer to fall back on, so a hopeless search may as well be short
		r.barren++
	}
	return slices.Clone(r.example)
}

// admits reports whether the untranslated terms hold at a point.
func (r *Region) admits(point []value.Value) bool {
	if len(r.untranslated) == 0 {
		return true
	}
	symbols := map[*value.Term]value.Value{}
	for i, u := range r.space.unknowns {
		value.Share(point[i])
		symbols[u.Whole().Term()] = point[i]
	}
	return !slices.ContainsFunc(r.untranslated, func(term value.Value) bool {
		holds, err := r.space.context.Run(func(c *sym.Context) value.Value { return c.Substitute(term, symbols) })
		return err != nil || !holds.IsTrue()
	})
}

func (r *Region) solved() *plan {
	if r.plan == nil {
		p := r.translate()
		r.plan = allOf(sample.Each(r.space.solver.components(p), r.solvePart))
	}
	return r.plan
}

// translate states the condition in the shallowest layout that can.
func (r *Region) translate() problem {
	s := r.space
	for depth := 0; ; depth = max(1, 2*depth) {
		if s.layouts[depth] == nil {
			s.layouts[depth] = newLayout(s.solver.algebra, s.unknowns, depth)
		}
		r.layout = s.layouts[depth]
		r.layout.inOrder = map[*shape]bool{}
		p, why := r.state()
		for why == reordered {
			p, why = r.state()
		}
		if why != tooShallow || depth >= maxDepth {
			p.facts, r.reads = s.solver.conjuncts(p.facts), r.layout.reads
			return p
		}
	}
}

// state translates the condition in r's layout, and tells if another try may do better.
func (r *Region) state() (p problem, retry obstacle) {
	l := r.layout
	if l.hasLong { // the shape of a read depends on the reads before it
		l.reads, l.shapes = nil, map[value.Value]*shape{}
		for i, u := range r.space.unknowns {
			l.shapes[u.Whole()] = l.unknowns[i]
		}
	}
	p, r.untranslated = l.problem.given(), nil
	for pending := slices.Clone(r.condition); len(pending) > 0; pending = pending[1:] {
		switch fact, why := l.condition(pending[0]); {
		case why == translated:
			p.facts = append(p.facts, fact)
		case why == reordered:
			return p, why
		case pending[0].Op() == value.OpAnd:
			pending = append(pending, pending[0].Term().Args()...)
		default:
			if r.untranslated = append(r.untranslated, pending[0]); why == tooShallow {
				retry = why
			}
		}
	}
	return p, retry
}

func (r *Region) solvePart(p problem) *plan {
	s, key := &r.space.solver, p.key()
	found := r.space.parts[key]
	if found == nil {
		if found = s.plan(p); !found.uniform {
			if even := s.byRejection(p); even != nil {
				found = even
			}
		}
		r.space.parts[key] = found
	}
	if found.uniform || r.example == nil || len(p.facts) == 0 {
		return found
	}
	return r.fromExample(p, found)
}

// fromExample returns a plan that wanders from the example whenever found draws nothing.
func (r *Region) fromExample(p problem, found *plan) *plan {
	a := r.space.solver.algebra
	for i, x := range p.vars {
		x.value = resting(p.box[i])
	}
	for i, s := range r.layout.unknowns {
		s.read(r.example[i])
	}
	for _, read := range r.reads {
		if at, ok := read.place(a); ok && read.array.seen.Kind() == value.KindTable && at < len(read.array.seen.Table().Cells()) {
			read.array.parts[read.slot].read(read.array.seen.Table().Cells()[at])
		}
	}
	if !a.satisfied(p.facts) {
		return found
	}
	point := sample.Each(p.vars, func(x *expr) num.Num { return x.value })
	backed := *found
	if backed.extent == unknown {
		backed.extent = inhabited
	}
	backed.draw = func(random *rand.Rand) bool {
		if !found.draw(random) {
			a.wander(p, point, random)
		}
		return true
	}
	return &backed
}
