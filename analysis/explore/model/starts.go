package model

import (
	"fmt"
	"maps"

	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// MaxStarts is the most initial values that the concrete attributes may have together.
const MaxStarts = 1 << 16

// findStarts lists the initial values of the concrete leaves. If it
// has to make an attribute symbolic instead, the list is of no use.
func (b *builder) findStarts() (starts [][]plan.Pattern, complete bool, err error) {
	s := starter{builder: b}
	if b.Plan.InitIsPredicate {
		err = s.solve()
	} else {
		err = s.compute()
	}
	return s.starts, !s.stopped, err
}

type starter struct {
	*builder
	symbols []value.Value // by leaf
	starts  [][]plan.Pattern
	tried   int
	stopped bool
}

func (s *starter) giveUp(leaf *plan.Part, format string, args ...any) {
	s.stopped = true
	s.demote(leaf.Attribute, s.texts.init.Pos(), fmt.Sprintf("%s gives it ", s.initName())+fmt.Sprintf(format, args...))
}

func (s *starter) compute() error {
	state, err := s.evaluate(plan.EntryInit)
	if err != nil {
		return err
	}
	var start []plan.Pattern
	_, err = s.context.Run(func(c *sym.Context) value.Value {
		s.shape.Root.Visit(c, state, func(p *plan.Part, v value.Value) bool {
			if p.Leaf >= 0 && s.isConcrete(p) {
				v = plan.Tabulate(c, v, p.Type)
				if start = append(start, plan.PatternOf(v)); !v.Known() {
					s.giveUp(p, "no one value")
				}
			}
			return p.Attribute < 0 || s.isConcrete(p)
		})
		return state
	})
	s.starts = [][]plan.Pattern{start}
	return s.locate(err)
}

func (s *starter) solve() error {
	s.symbols = make([]value.Value, len(s.shape.Leaves))
	state := s.shape.Root.Build(func(p *plan.Part) (value.Value, bool) {
		if p.Leaf < 0 && (p.Attribute < 0 || s.isConcrete(p)) {
			return value.Value{}, false
		}
		x := value.Symbol("s`"+p.Name, p.Type)
		if p.Leaf >= 0 {
			s.symbols[p.Leaf] = x
		}
		return x, true
	})
	holds, err := s.evaluate(plan.EntryInit, state)
	if err != nil {
		return err
	}
	typed, err := s.evaluate(plan.EntryIsState, state)
	if err == nil {
		s.extend(value.And(holds, typed), map[*value.Term]value.Value{})
	}
	return err
}

// extend lists the starts that agree with fixed. It fixes all leaves that the
// formula leaves one value, or else tries each value of the leaf that has fewest.
func (s *starter) extend(formula value.Value, fixed map[*value.Term]value.Value) {
	if s.tried++; formula.IsFalse() || s.stopped {
		return
	}
	var open []*plan.Part
	var narrowest *plan.Part
	var choices []value.Value
	forced := map[*value.Term]value.Value{}
	for _, leaf := range s.shape.Leaves {
		x := s.symbols[leaf.Leaf]
		if !s.isConcrete(leaf) {
			continue
		} else if !x.IsTerm() {
			s.giveUp(leaf, "no one value")
			return
		} else if _, done := fixed[x.Term()]; done {
			continue
		}
		open = append(open, leaf)
		if values, finite := allowed(formula, x, s.valueLimit); finite && len(values) == 1 {
			forced[x.Term()] = values[0]
		} else if finite && (narrowest == nil || len(values) < len(choices)) {
			narrowest, choices = leaf, values
		}
	}
	with := func(more map[*value.Term]value.Value) {
		all := maps.Clone(fixed)
		maps.Copy(all, more)
		s.extend(s.substitute(formula, more), all)
	}
	switch {
	case open == nil:
		var start []plan.Pattern
		for _, leaf := range s.shape.Leaves {
			if s.isConcrete(leaf) {
				start = append(start, plan.PatternOf(fixed[s.symbols[leaf.Leaf].Term()]))
			}
		}
		s.starts = append(s.starts, start)
	case len(forced) > 0:
		with(forced)
	case narrowest == nil:
		for _, leaf := range open {
			s.giveUp(leaf, "no one value")
		}
	case len(s.starts)+len(choices) > MaxStarts || s.tried > 4*MaxStarts:
		s.giveUp(narrowest, "too many values: there may be %d initial states of the concrete attributes", MaxStarts)
	default:
		for _, v := range choices {
			with(map[*value.Term]value.Value{s.symbols[narrowest.Leaf].Term(): v})
		}
	}
}
