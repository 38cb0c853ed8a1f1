package kernel

import (
	"errors"
	"slices"
	"strings"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/logic"
	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

const (
	maxLaws    = 20_000  // that are listed for one choice
	maxWeights = 1 << 20 // in a range whose weights differ
)

const negativeWeight = "this choice has the negative weight "

// A law has known weights, which are not all 0.
type law struct {
	values     []value.Value // nil for a range
	low, count num.Num
	weights    []num.Num // nil if they are all alike
}

func (l *law) value(i num.Num) value.Value {
	if l.values == nil {
		return value.Number(num.Add(l.low, i))
	}
	return l.values[i.Int64()]
}

func given(choice value.Value) value.Value { return choice.Arg(len(choice.Parts()) - 2) }

func (m *machine) site(choice value.Value) string {
	number, _ := value.Leaves(choice.Arg(len(choice.Parts()) - 1))[0].Int64()
	return m.Sites[number]
}

// items returns those of a list, as the store has them. It fails while the length is unknown.
func (m *machine) items(s *state, list value.Value) (items []value.Value, ok bool) {
	for items, list = list.Items(); list.IsTerm(); {
		if list = m.form(s, list, false); list.IsTerm() {
			return nil, false
		}
		var more []value.Value
		more, list = list.Items()
		items = append(items, more...)
	}
	for i, item := range items {
		items[i] = m.substitute(item, s.bound)
	}
	return items, true
}

// lists returns the values and the weights of a choose. It fails while their lengths are unknown.
func (m *machine) lists(s *state, choice value.Value) (values, weights []value.Value, ok bool) {
	values, valuesOK := m.items(s, choice.Arg(0))
	weights, weightsOK := m.items(s, choice.Arg(1))
	switch ok = valuesOK && weightsOK; {
	case ok && len(values) != len(weights):
		fault.Raise(m.site(choice), "this choice has lists of unequal length: %d of values and %d of weights", len(values), len(weights))
	case ok && len(values) == 0:
		fault.Raise(m.site(choice), "this choice has no values, as its lists are empty")
	}
	return values, weights, ok
}

var probe = value.Symbol("#probe", types.Int)

// commonWeight returns the weight of each value of a range, if that plainly does not depend on the value.
// Otherwise it returns a term with the unknowns that the weights depend on.
func (m *machine) commonWeight(s *state, choice value.Value) (weight value.Value, common bool) {
	forks := m.c.PathsTaken()
	weight, ok := fault.Attempt(func() value.Value { return m.c.Apply(choice.Arg(2), probe, "") })
	common = ok && forks == m.c.PathsTaken() && (weight.Known() || !slices.Contains(logic.SymbolsIn(weight), probe))
	return m.substitute(weight, s.bound), common
}

// rangeWeights returns the weights of the count values from low, or just one if it is common to all.
func (m *machine) rangeWeights(s *state, choice value.Value, low, count num.Num) (weights []value.Value) {
	if weight, common := m.commonWeight(s, choice); common {
		return []value.Value{weight}
	}
	if num.GreaterInt(count, maxWeights) {
		fault.Raise(m.site(choice), "this range has %s values, but one whose weights differ may have at most %d", count.Brief(), maxWeights)
	}
	for i := range count.Int64() {
		x := value.Number(num.AddInt(low, i))
		err := fault.Catch(func() { weights = append(weights, m.substitute(m.c.Apply(choice.Arg(2), x, m.site(choice)), s.bound)) })
		if failure, ok := errors.AsType[*fault.Error](err); ok {
			failure.Message = "a weight must be a natural number, and that of the value " + x.String() + " is not: " + failure.Message
			panic(failure)
		}
	}
	return weights
}

// weigh gives l these known weights, or the one that all its values share. It says why they make no law, if so.
func (l *law) weigh(weights []value.Value) (flaw string) {
	first, alike := weights[0].Num(), true
	for _, w := range weights {
		if w.Num().Sign() < 0 {
			return negativeWeight + w.String()
		}
		alike = alike && num.Equal(w.Num(), first)
	}
	if alike && first.Sign() == 0 {
		return "the weights of this choice are all 0"
	}
	for i := 0; !alike && i < len(weights); i++ {
		l.weights = append(l.weights, weights[i].Num())
	}
	return ""
}

func rangeLaw(low, high value.Value) (l law, flaw string) {
	l = law{low: low.Num(), count: num.AddInt(num.Sub(high.Num(), low.Num()), 1)}
	if l.count.Sign() <= 0 {
		flaw = "this choice has an empty range, from " + low.Num().Brief() + " to " + high.Num().Brief()
	}
	return l, flaw
}

func known(values ...value.Value) bool { return !slices.ContainsFunc(values, value.Value.IsTerm) }

// knownLaw returns the law of a choice, if that has no unknown weight or bound.
func (m *machine) knownLaw(s *state, choice value.Value) (l law, ok bool) {
	var weights []value.Value
	var flaw string
	if choice.Tag() == TagChoose {
		if l.values, weights, ok = m.lists(s, choice); !ok {
			return l, false
		}
		l.count = num.Int(int64(len(weights)))
	} else if low, high := m.bounds(s, choice); !known(low, high) {
		return l, false
	} else if l, flaw = rangeLaw(low, high); flaw == "" {
		weights = m.rangeWeights(s, choice, l.low, l.count)
	}
	if !known(weights...) {
		return l, false
	} else if flaw == "" {
		flaw = l.weigh(weights)
	}
	if flaw != "" {
		fault.Raise(m.site(choice), "%s", flaw)
	}
	return l, true
}

func (m *machine) bounds(s *state, choice value.Value) (low, high value.Value) {
	return m.substitute(choice.Arg(0), s.bound), m.substitute(choice.Arg(1), s.bound)
}

// lawKey is the same for two stores only if they admit the same laws for a choice.
func (m *machine) lawKey(s *state, choice value.Value) string {
	var values, terms []value.Value
	if choice.Tag() == TagChoose {
		values, terms, _ = m.lists(s, choice)
	} else {
		low, high := m.bounds(s, choice)
		weight, _ := m.commonWeight(s, choice)
		values, terms = choice.Parts()[2:3], []value.Value{low, high, weight}
		if contains(value.OpCall, weight) { // which may read any constant
			for x, v := range s.bound {
				terms = append(terms, value.Equal(x.Value(), v))
			}
			slices.SortFunc(terms[3:], func(a, b value.Value) int { return strings.Compare(a.String(), b.String()) })
		}
	}
	facts, _ := related(s.facts, terms...)
	return m.keyOf(values...) + m.keyOf(terms...) + m.keyOf(facts...)
}

// admitted lists the values that the filter admits for some terms together.
func (m *machine) admitted(terms, conds []value.Value, most int) (vectors [][]value.Value, ok bool) {
	if m.Filter != Domains {
		return m.solutions(terms, conds, int64(2*most))
	}
	vectors = [][]value.Value{nil}
	for _, term := range terms {
		values, ok := m.solutions([]value.Value{term}, conds, int64(most))
		if !ok || len(values)*len(vectors) > most {
			return nil, false
		}
		var longer [][]value.Value
		for _, vector := range vectors {
			for _, v := range values {
				longer = append(longer, append(slices.Clip(vector), v[0]))
			}
		}
		vectors = longer
	}
	return vectors, true
}

// laws lists the admissible laws of a choice. It fails if they are too many.
// It is fragile if the store also allows weights or bounds that make no law.
func (m *machine) laws(s *state, choice value.Value) (laws []law, fragile, ok bool) {
	flaw, room := "", maxLaws
	weighAll := func(shape law, weights, conds []value.Value) bool {
		vectors, ok := m.admitted(weights, conds, room)
		for _, vector := range vectors {
			l := shape
			if flaw = l.weigh(vector); flaw == "" {
				laws = append(laws, l)
			}
			fragile = fragile || flaw != ""
		}
		room -= len(vectors)
		return ok
	}
	if choice.Tag() == TagChoose {
		values, weights, _ := m.lists(s, choice)
		ok = weighAll(law{values: values, count: num.Int(int64(len(values)))}, weights, s.facts)
	} else {
		low, high := m.bounds(s, choice)
		var ranges [][]value.Value
		ranges, ok = m.admitted([]value.Value{low, high}, s.facts, room)
		for i := 0; ok && i < len(ranges); i++ {
			var shape law
			conds := s.facts
			if m.Filter != Domains {
				conds = m.substituteAll(slices.Concat(conds, []value.Value{value.Equal(low, ranges[i][0]), value.Equal(high, ranges[i][1])}), nil)
			}
			if shape, flaw = rangeLaw(ranges[i][0], ranges[i][1]); flaw == "" {
				ok = weighAll(shape, m.rangeWeights(s, choice, shape.low, shape.count), conds)
			}
			fragile = fragile || flaw != ""
		}
	}
	if ok && laws == nil && flaw != "" {
		fault.Raise(m.site(choice), "the store allows no proper law here: %s", flaw)
	}
	return laws, fragile, ok
}
