package decide

// Knowledge is a stack of facts, indexed by the terms that they are about.
//
// Vocabulary:
//
//   - A form is the left side of a comparison, which package value has normalised.
//     All comparisons of one form are kept as one span.
//   - A class is a set of terms, not numbers or booleans, that are known to be equal.
//   - A choice is a fact that says only that one of two others holds.
//
// Every change has an entry in undo.

import (
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// maxParts is how many parts of one fact are learnt.
const maxParts = 256

type knowledge struct {
	undo     []func()
	conflict bool // the facts cannot all hold
	parts    int  // how many more may be learnt of the current fact

	truths  map[*value.Term]bool
	spans   map[*value.Term]*span   // by form
	byAtom  map[*value.Term][]*span // oldest first
	classes map[*value.Term]*class
	choices []choice
	touched []*span // by each comparison, in order
}

type span struct {
	form *value.Term
	interval
	excluded []num.Num
}

type class struct {
	merged   *class // into which this one has gone
	lacks    []bool // by tag: no member has it
	distinct []*class
}

// A choice holds by one of two cases, each a list of conditions.
type choice [2][]literal

type literal struct {
	cond  value.Value
	holds bool
}

// assign sets a variable until k goes back.
func assign[T any](k *knowledge, variable *T, v T) {
	old := *variable
	*variable = v
	k.undo = append(k.undo, func() { *variable = old })
}

// store sets a key of a map until k goes back.
func store[V any](k *knowledge, m *map[*value.Term]V, key *value.Term, v V) {
	if *m == nil {
		*m = map[*value.Term]V{}
	}
	old, had := (*m)[key]
	(*m)[key] = v
	k.undo = append(k.undo, func() {
		if had {
			(*m)[key] = old
		} else {
			delete(*m, key)
		}
	})
}

func (k *knowledge) mark() int { return len(k.undo) }

func (k *knowledge) backTo(mark int) {
	for _, undo := range slices.Backward(k.undo[mark:]) {
		undo()
	}
	k.undo = slices.Delete(k.undo, mark, len(k.undo))
}

func (k *knowledge) conflictIf(found bool) {
	if found {
		assign(k, &k.conflict, true)
	}
}

func (k *knowledge) assume(literals ...literal) {
	k.parts = maxParts
	for _, l := range literals {
		k.learn(l.cond, l.holds)
	}
}

func (k *knowledge) learn(cond value.Value, holds bool) {
	t := cond.Term()
	if t == nil {
		k.conflictIf(cond == value.Bool(!holds))
		return
	}
	if known, ok := k.truths[t]; ok {
		k.conflictIf(known != holds)
		return
	}
	if k.parts--; k.parts < 0 {
		return
	}
	store(k, &k.truths, t, holds)
	switch op, args := t.Op(), t.Args(); op {
	case value.OpNot:
		k.learn(args[0], !holds)
	case value.OpAnd, value.OpOr:
		if holds == (op == value.OpAnd) {
			k.learn(args[1], holds)
			k.learn(args[0], holds)
		} else {
			k.either(choice{{{args[0], holds}}, {{args[0], !holds}, {args[1], holds}}})
		}
	case value.OpIf:
		k.either(choice{{{args[0], true}, {args[1], holds}}, {{args[0], false}, {args[2], holds}}})
	case value.OpLess, value.OpLessEq:
		end, bound := upper, args[1].Num()
		if !holds {
			end = lower
		}
		var r interval
		r[end] = upTo(signed(end, bound), holds == (op == value.OpLess))
		k.narrow(k.span(args[0].Term()), r)
	case value.OpEqual:
		k.learnEqual(args[0], args[1], holds)
	case value.OpIs:
		k.learnTag(args[0].Term(), t.Index(), holds)
	}
}

func (k *knowledge) either(c choice) { assign(k, &k.choices, append(k.choices, c)) }

func (k *knowledge) span(form *value.Term) *span {
	if s := k.spans[form]; s != nil {
		return s
	}
	s := &span{form: form, interval: typed(form.Value())}
	store(k, &k.spans, form, s)
	_, monomials := value.Linear(form.Value())
	for _, m := range monomials {
		store(k, &k.byAtom, m.Atom, append(k.byAtom[m.Atom], s))
	}
	return s
}

// narrow puts s within r, and moves its ends off the numbers that it excludes.
func (k *knowledge) narrow(s *span, r interval) {
	for end := range r {
		l := tightest(s.interval[end], r[end])
		for {
			if s.form.Type().Integer {
				l = l.whole()
			}
			isEnd := func(x num.Num) bool { return num.Equal(signed(end, x), l.at) }
			if !l.finite || l.strict || !slices.ContainsFunc(s.excluded, isEnd) {
				break
			}
			l.strict = true
		}
		r[end] = l
	}
	assign(k, &s.interval, r)
	assign(k, &k.touched, append(k.touched, s))
	k.conflictIf(r.empty())
}

func (k *knowledge) learnEqual(a, b value.Value, holds bool) {
	switch t := a.Type(); {
	case t.Kind == types.Number && holds:
		k.narrow(k.span(a.Term()), point(b.Num()))
	case t.Kind == types.Number:
		s := k.span(a.Term())
		assign(k, &s.excluded, append(s.excluded, b.Num()))
		k.narrow(s, interval{})
		k.either(choice{{{value.Less(a, b), true}}, {{value.Less(b, a), true}}})
	case t.Kind == types.Bool:
		k.either(choice{{{a, true}, {b, holds}}, {{a, false}, {b, !holds}}})
	case b.Kind() == value.KindData && !b.HoldsFunction():
		same := value.Is(a, b.Tag())
		for i, field := range t.Constructors[b.Tag()].Fields {
			same = value.And(same, value.Equal(value.Accessor(a, field), b.Arg(i)))
		}
		k.learn(same, holds)
	case b.IsTerm() && holds:
		k.merge(k.class(a.Term()), k.class(b.Term()), t)
	case b.IsTerm():
		x, y := k.class(a.Term()), k.class(b.Term())
		assign(k, &x.distinct, append(x.distinct, y))
		assign(k, &y.distinct, append(y.distinct, x))
		k.review(x, t)
	}
}

func (k *knowledge) class(t *value.Term) *class {
	if k.classes[t] == nil {
		store(k, &k.classes, t, &class{lacks: make([]bool, len(t.Type().Constructors))})
	}
	return k.classes[t].root()
}

func (c *class) root() *class {
	for c.merged != nil {
		c = c.merged
	}
	return c
}

func (k *knowledge) learnTag(d *value.Term, tag int, holds bool) {
	c := k.class(d)
	k.exclude(c, func(other int) bool { return (other == tag) != holds })
	k.review(c, d.Type())
}

func (k *knowledge) exclude(c *class, lacks func(tag int) bool) {
	next := slices.Clone(c.lacks)
	for tag := range next {
		next[tag] = next[tag] || lacks(tag)
	}
	assign(k, &c.lacks, next)
}

func (k *knowledge) merge(from, into *class, t *types.Type) {
	if from != into {
		assign(k, &from.merged, into)
		assign(k, &into.distinct, append(into.distinct, from.distinct...))
		k.exclude(into, func(tag int) bool { return from.lacks[tag] })
		k.review(into, t)
	}
}

// review looks for a conflict in a class of type t that has changed.
func (k *knowledge) review(c *class, t *types.Type) {
	tag := slices.Index(c.lacks, false)
	isConstant := tag >= 0 && !slices.Contains(c.lacks[tag+1:], false) && len(t.Constructors[tag].Fields) == 0
	k.conflictIf(tag < 0 && len(c.lacks) > 0 || slices.ContainsFunc(c.distinct, func(other *class) bool {
		return other.root() == c || isConstant && slices.Equal(other.root().lacks, c.lacks)
	}))
}
