package kernel

import (
	"cmp"
	"slices"
	"strings"

	"pvsgo/runtime/decide"
	"pvsgo/runtime/lazy"
	"pvsgo/runtime/logic"
	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// The texts of the endings that are no store.
const (
	unfinished = "unfinished"
	undecided  = "undecided"
)

// ending returns the store of a run that is over, projected, or why it has none.
func (m *machine) ending(s *state) string {
	if s.endless {
		m.fallShort("a process took over %d steps with no choice, and was stopped", maxSteps)
		return unfinished
	}
	if open := m.doubt(s); !open.IsAbsent() {
		if advice := ""; m.report.Undecided == "" {
			if m.solver == nil {
				advice = "; Z3 might: " + decide.HowToInstall
			}
			m.fallShort("%s%s", m.explain("could not decide %s", open), advice)
		}
		m.report.Undecided = "0"
		return undecided
	}
	if s.failed {
		return "FALSE"
	}
	if slices.ContainsFunc(s.waiting, func(a agent) bool { return a.process.IsTerm() || a.process.Tag() != tagAsk }) {
		m.note("some runs end with a process that has not acted, as its form depends on what the store leaves unknown")
	}
	var fixed []clause
	conds := s.facts
	for i, x := range m.shown {
		if v, ok := s.bound[x.Term()]; ok && v.Known() {
			fixed = append(fixed, clause{i, x.Term().Text() + " = " + v.String(), false})
		} else if ok {
			conds = append(slices.Clip(conds), value.Equal(x, v))
		}
	}
	if len(conds) > 0 {
		key := m.keyOf(conds...)
		p, ok := m.projections[key]
		if !ok {
			p = remember(m.projections, key, m.project(conds))
		}
		fixed = append(fixed, p...)
	}
	return projection(fixed).String()
}

// A clause is one conjunct of a projected store.
type clause struct {
	rank  int // of the first shown constant that it is about
	text  string
	loose bool // it needs parentheses beside an AND
}

type projection []clause

func (p projection) String() string {
	if len(p) == 0 {
		return "TRUE"
	} else if len(p) == 1 {
		return p[0].text
	}
	slices.SortFunc(p, func(a, b clause) int { return cmp.Or(a.rank-b.rank, strings.Compare(a.text, b.text)) })
	texts := make([]string, len(p))
	for i, c := range p {
		if texts[i] = c.text; c.loose {
			texts[i] = "(" + c.text + ")"
		}
	}
	return strings.Join(texts, " AND ")
}

// project returns what consistent conditions say about the shown constants.
func (m *machine) project(conds []value.Value) (p projection) {
	conds, owners := m.flatten(m.substituteAll(conds, nil))
	rank := func(x value.Value) int {
		if owner, ok := owners[x]; ok && !slices.Contains(m.shown, x) {
			x = owner
		}
		return slices.Index(m.shown, x)
	}
	kept := slices.DeleteFunc(logic.SymbolsIn(conds...), func(x value.Value) bool { return rank(x) < 0 })
	slices.SortStableFunc(kept, func(x, y value.Value) int { return rank(x) - rank(y) })
	for _, group := range components(m.eliminate(conds, kept)) {
		symbols := logic.SymbolsIn(group...)
		shown := slices.DeleteFunc(slices.Clone(kept), func(x value.Value) bool { return !slices.Contains(symbols, x) })
		if len(shown) == 0 {
			continue
		}
		if domains, ok := m.box(shown, group); ok {
			for i, x := range shown {
				if d := domains[i]; d.text(x) != typeDomain(x).text(x) || d.size() == 1 {
					p = append(p, clause{rank(x), d.text(x), strings.Contains(d.text(x), " OR ")})
				}
			}
			continue
		}
		if hidden := slices.DeleteFunc(symbols, func(x value.Value) bool { return rank(x) >= 0 }); len(hidden) > 0 {
			if len(hidden) <= logic.MaxBound {
				group = []value.Value{logic.Quantify(m.c, hidden, logic.All(group...))}
			} else {
				m.fallShort("a store has too many hidden variables to bind, so it shows them")
			}
		}
		for _, cond := range group {
			op := cond.Op()
			p = append(p, clause{rank(shown[0]), m.strip(cond).String(), op != value.OpEqual && op != value.OpLessEq && op != value.OpLess && !isNegatedComparison(cond)})
		}
	}
	return p
}

func isNegatedComparison(cond value.Value) bool {
	op := value.Not(cond).Op()
	return op == value.OpEqual || op == value.OpLessEq || op == value.OpLess
}

// box returns a domain for each symbol, if conds allow just the combinations of those.
func (m *machine) box(symbols, conds []value.Value) (domains []domain, ok bool) {
	if slices.ContainsFunc(symbols, func(x value.Value) bool { return !countable(x.Type()) }) {
		return nil, false
	}
	if d, exact := m.domainOf(symbols[0], conds); exact {
		return []domain{d}, true
	}
	found, ok := m.solutions(symbols, conds, maxTried)
	combinations := num.Int(1)
	for i := 0; ok && i < len(symbols); i++ {
		var numbers []num.Num
		for _, solution := range found {
			v := solution[i]
			if symbols[i].Type().Kind != types.Number {
				v = value.Ordinal(v)
			}
			numbers = append(numbers, v.Num())
		}
		domains = append(domains, domainFrom(numbers))
		combinations = num.MulInt(combinations, domains[i].size())
	}
	return domains, ok && num.EqualInt(combinations, int64(len(found)))
}

var numeral = lazy.Regexp(`-?\d+(/\d+)?`)

func numeralsIn(text string) (numbers []num.Num) {
	for _, at := range numeral().FindAllStringIndex(text, -1) {
		if n, err := num.Parse(text[at[0]:at[1]]); err == nil && (at[0] == 0 || strings.Contains(" (", text[at[0]-1:at[0]])) {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// sorted orders stores by the numbers in them, with FALSE last.
func sorted(stores []string) []string {
	numbers := make(map[string][]num.Num, len(stores))
	for _, store := range stores {
		numbers[store] = numeralsIn(store)
	}
	slices.SortFunc(stores, func(a, b string) int {
		return cmp.Or(int(num.Bit(a == "FALSE")-num.Bit(b == "FALSE")), slices.CompareFunc(numbers[a], numbers[b], num.Cmp), strings.Compare(a, b))
	})
	return stores
}
