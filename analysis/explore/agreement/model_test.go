package agreement

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A model has finitely many reachable states, though its types need not be finite.
// The first attributes are its control: they are finite, start at one value, and are computed from
// one another and finite parameters. So a search may keep them concrete and the rest symbolic.
type model struct {
	attributes []variable
	control    int
	initText   string
	initial    []state
	protocols  []protocol
	good       expr[bool] // the invariant, whose negation is the goal
}

type protocol struct {
	name   string
	params []variable
	pre    expr[bool]
	post   expr[state]
}

func attributeName(i int) string { return fmt.Sprint("v", i) }

func newModel(r *rand.Rand) *model {
	m := &model{control: 1 + r.IntN(2)}
	finite := r.IntN(3) == 0 // such a model can be searched with no formulas, and its states counted
	for i := range m.control + 1 + r.IntN(2) {
		k := kind(r.IntN(int(kindsEnd)))
		for !k.finite() && (finite || i < m.control) {
			k = kind(r.IntN(int(kindsEnd)))
		}
		m.attributes = append(m.attributes, variable{expr[[]int]{"s`" + attributeName(i), func(e env) []int { return e.state[i] }}, k})
	}
	m.addInit(r)
	for i := range 2 + r.IntN(4) {
		m.addProtocol(r, fmt.Sprint("act", i), finite)
	}
	all := scope{r, m.attributes}
	bad := all.condition()
	for range 1 + r.IntN(2) {
		bad = and(bad, all.condition())
	}
	m.good = not(bad)
	return m
}

func firstValue(r *rand.Rand, k kind) expr[[]int] {
	n := r.IntN(2)
	switch k {
	case row, bits:
		return constant("(LAMBDA (i: small): "+scalarText(k, n)+")", slices.Repeat([]int{n}, top+1))
	case grid:
		return constant("(LAMBDA (i, j: bool): "+scalarText(k, n)+")", slices.Repeat([]int{n}, 4))
	case box:
		return constant[[]int]("bare", nil)
	case queue:
		return constant[[]int]("null[small]", nil)
	}
	return constant(scalarText(k, n), []int{n})
}

func (m *model) addInit(r *rand.Rand) {
	predicate := r.IntN(2) == 0
	var parts []string
	var values [][][]int
	for i, v := range m.attributes {
		first := firstValue(r, v.kind)
		part, choices := v.text+" = "+first.text, [][]int{first.eval(env{})}
		switch open := i >= m.control && r.IntN(2) == 0; {
		case !predicate:
			part = attributeName(i) + " := " + first.text
		case open && v.kind == truth:
			part, choices = "TRUE", [][]int{{0}, {1}}
		case open && v.kind == colour:
			part, choices = "NOT red?("+v.text+")", [][]int{{1}, {2}}
		case open && v.kind == box:
			part, choices = "full?("+v.text+")", [][]int{{0}, {1}, {2}}
		case open && (v.kind == small || v.kind == count || v.kind == offset):
			part, choices = within(v.scalar(), 0, 1).text, [][]int{{0}, {1}}
		}
		parts, values = append(parts, "("+part+")"), append(values, choices)
		if !predicate {
			parts[i] = part
		}
	}
	for _, s := range product(values) {
		m.initial = append(m.initial, s)
	}
	if m.initText = "init: state = (# " + strings.Join(parts, ", ") + " #)"; predicate {
		m.initText = "init(s: state): bool = " + strings.Join(parts, " AND ")
	}
}

// product lists each way to take one of each of the choices.
func product[T any](choices [][]T) [][]T {
	all := [][]T{nil}
	for _, options := range choices {
		var longer [][]T
		for _, start := range all {
			for _, option := range options {
				longer = append(longer, append(slices.Clip(start), option))
			}
		}
		all = longer
	}
	return all
}

func (m *model) addProtocol(r *rand.Rand, name string, finite bool) {
	p := protocol{name: name}
	control, all := scope{r, slices.Clone(m.attributes[:m.control])}, scope{r, slices.Clone(m.attributes)}
	var guards []expr[bool]
	for i := range r.IntN(3) {
		k := pick(r, []kind{truth, colour, small, small})
		if !finite && r.IntN(2) == 0 {
			k = pick(r, []kind{count, offset})
		}
		param := variable{expr[[]int]{fmt.Sprint("x", i), func(e env) []int { return e.args[i : i+1] }}, k}
		p.params, all.variables = append(p.params, param), append(all.variables, param)
		if k.finite() {
			control.variables = append(control.variables, param)
		} else {
			guards = append(guards, within(param.scalar(), kinds[k].lo, kinds[k].hi))
		}
	}
	for _, s := range []scope{control, all} {
		if r.IntN(2) == 0 {
			guards = append(guards, s.condition())
		}
	}
	effect := func() expr[state] {
		changed := r.Perm(len(m.attributes))[:1+r.IntN(2)]
		var texts []string
		var updates []expr[[]int]
		for _, i := range changed {
			s := all
			if i < m.control {
				s = control
			}
			next, needs := s.update(m.attributes[i])
			texts, updates, guards = append(texts, "`"+attributeName(i)+" := "+next.text), append(updates, next), append(guards, needs...)
		}
		return expr[state]{"s WITH [" + strings.Join(texts, ", ") + "]", func(e env) state {
			next := slices.Clone(e.state)
			for n, i := range changed {
				next[i] = updates[n].eval(e)
			}
			return next
		}}
	}
	if p.post = effect(); r.IntN(3) == 0 {
		p.post = choice(all.condition(), p.post, effect())
	}
	p.pre = constant("TRUE", true)
	for i, guard := range guards {
		if i > 0 {
			guard = and(p.pre, guard)
		}
		p.pre = guard
	}
	m.protocols = append(m.protocols, p)
}

func (m *model) controlNames() (names []string) {
	for i := range m.control {
		names = append(names, attributeName(i))
	}
	return names
}

// hasUnknownParameters reports whether one instance of a protocol stands for several steps of the enumeration.
func (m *model) hasUnknownParameters() bool {
	return slices.ContainsFunc(m.protocols, func(p protocol) bool { return slices.ContainsFunc(p.params, isInfinite) })
}

func isInfinite(v variable) bool { return !v.kind.finite() }

// text returns the model as a theory.
func (m *model) text() string {
	var fields, constructors, pres, posts []string
	for i, v := range m.attributes {
		fields = append(fields, attributeName(i)+": "+kinds[v.kind].text)
	}
	for _, p := range m.protocols {
		constructor, pattern := p.name, p.name
		var typed, names []string
		for _, param := range p.params {
			typed, names = append(typed, p.name+"_"+param.text+": "+kinds[param.kind].text), append(names, param.text)
		}
		if names != nil {
			constructor, pattern = p.name+"("+strings.Join(typed, ", ")+")", p.name+"("+strings.Join(names, ", ")+")"
		}
		constructors = append(constructors, constructor+": "+p.name+"?")
		pres, posts = append(pres, pattern+": "+p.pre.text), append(posts, pattern+": "+p.post.text)
	}
	return fmt.Sprintf(`random: THEORY
BEGIN
%s  state: TYPE = [# %s #]
  action: DATATYPE BEGIN
    %s
  END action
  %s
  pre(a: action, s: state): bool = CASES a OF
    %s
  ENDCASES
  post(a: action, s: state): state = CASES a OF
    %s
  ENDCASES
  good(s: state): bool = %s
  goal(s: state): bool = NOT good(s)
END random
`, declarations, strings.Join(fields, ", "), strings.Join(constructors, "\n    "), m.initText,
		strings.Join(pres, ",\n    "), strings.Join(posts, ",\n    "), m.good.text)
}
