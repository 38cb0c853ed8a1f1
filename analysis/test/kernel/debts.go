package kernel

// A run on unknowns goes on as if nothing faulted: it leaves out a path that does, and takes a
// number to be of the type that it enters. Its TRUE is a proof only once those debts are paid.

import (
	"slices"

	"pvsgo/runtime/decide"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// maxOccasions is how many times a debt may be incurred, and still be put to the solver.
const maxOccasions = 1 << 12

// A debt is the condition under which the run faults at one site.
type debt struct {
	site      string
	cond      value.Value
	occasions int
}

// A ledger holds what the runs of a session have taken for granted.
type ledger struct {
	debts  []*debt
	folded []string     // the functions that were taken to end, with a result of their declared type
	assert sym.Strategy // settles most risks on the spot

	// Paths share their beginnings, so the conjunction of each prefix of the latest one is kept.
	facts    []sym.Fact
	prefixes []value.Value
}

// watched returns a context whose debts go into l.
func (l *ledger) watched(options sym.Options) (c *sym.Context) {
	if l.assert == nil {
		l.assert = decide.Assert()
	}
	options.InBinders = true
	options.Dropped = func(failure *fault.Error, _ []sym.Fact) { l.incur(c, failure.Site, value.True) }
	options.Risked = func(failure *fault.Error, cond value.Value, _ []sym.Fact) {
		if !cond.IsTerm() || l.assert.Decide(c, cond) != sym.False {
			l.incur(c, failure.Site, cond)
		}
	}
	options.Folded = func(function string) { l.folded = including(l.folded, function) }
	c = sym.New(options)
	return c
}

func including(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func (l *ledger) incur(c *sym.Context, site string, cond value.Value) {
	i := slices.IndexFunc(l.debts, func(d *debt) bool { return d.site == site })
	if i < 0 {
		i, l.debts = len(l.debts), append(l.debts, &debt{site: site, cond: value.False})
	}
	d := l.debts[i]
	if d.occasions++; d.occasions <= maxOccasions {
		d.cond = value.Or(d.cond, value.And(l.path(c), cond))
	}
}

// path returns the conjunction of the facts of c.
func (l *ledger) path(c *sym.Context) value.Value {
	kept, all := c.Retained(l.facts), value.True
	if kept > 0 {
		all = l.prefixes[kept-1]
	}
	l.facts, l.prefixes = append(l.facts[:kept], c.Facts()[kept:]...), l.prefixes[:kept]
	for _, fact := range l.facts[kept:] {
		all = value.And(all, fact.Cond)
		l.prefixes = append(l.prefixes, all)
	}
	return all
}

// pay takes the debts out of the ledger, and returns those that it cannot refute in c, which assumes
// only axioms. The report names each until then, in case the job is stopped. So pay also makes the change.
func (s *session) pay(c *sym.Context, change func(*Report)) (unpaid []*debt) {
	debts, before := s.debts, slices.Clone(s.report.Unchecked)
	s.debts = nil
	publish := func(r *Report, owed []*debt) {
		r.Unchecked, r.Folded = slices.Clone(before), slices.Clone(s.folded)
		for _, d := range owed {
			r.Unchecked = including(r.Unchecked, d.site)
		}
	}
	s.update(func(r *Report) { change(r); publish(r, debts) })
	for i, d := range debts {
		if d.occasions > maxOccasions || slices.Contains(before, d.site) || !s.refutes(c, d.cond) {
			unpaid = append(unpaid, d)
		}
		s.update(func(r *Report) { publish(r, slices.Concat(unpaid, debts[i+1:])) })
	}
	return unpaid
}

func (s *session) refutes(c *sym.Context, cond value.Value) bool {
	if !cond.IsTerm() {
		return cond.IsFalse()
	}
	return decide.Assert().Decide(c, cond) == sym.False || s.usesSolver() && s.solverRefutes(c, cond)
}
