package invent

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
)

type kind int

const (
	number kind = iota
	boolean
	enumeration
	record
	tuple
	list
	datatype
	array // a function of scalars, which may be updated; its domain may be infinite
	closure
)

type typ struct {
	kind    kind
	name    string
	whole   bool
	lo, hi  *big.Int // nil for none
	labels  []string // of fields or enumerators
	parts   []*typ   // fields, the item of a list, or the result of a function
	domain  []*typ
	forms   []constructor // the first is not recursive
	digest  string        // the function that sums a value up as an integer, once declared
	nesting int
}

type constructor struct {
	name      string
	accessors []string
	fields    []*typ
}

var (
	realType  = &typ{name: "real"}
	intType   = &typ{name: "int", whole: true}
	natType   = &typ{name: "nat", whole: true, lo: new(big.Int)}
	boolType  = &typ{kind: boolean, name: "bool", labels: []string{"FALSE", "TRUE"}}
	smallType = span(-3, 12)
	rowType   = &typ{kind: array, name: "[below(4) -> int]", domain: []*typ{span(0, 3)}, parts: []*typ{intType}, nesting: 1}
)

func span(lo, hi int64) *typ { return between(big.NewInt(lo), big.NewInt(hi)) }

func between(lo, hi *big.Int) *typ {
	t := &typ{name: fmt.Sprintf("subrange(%v, %v)", lo, hi), whole: true, lo: lo, hi: hi}
	if lo.Sign() == 0 {
		t.name = fmt.Sprintf("below(%v)", t.size())
	}
	return t
}

func unsigned(bits uint) *typ { return between(new(big.Int), twoTo(bits, -1)) }

func plus(n *big.Int, k int) *big.Int { return new(big.Int).Add(n, big.NewInt(int64(k))) }

// twoTo returns 2^bits + k.
func twoTo(bits uint, k int) *big.Int { return plus(new(big.Int).Lsh(big.NewInt(1), bits), k) }

func negated(n *big.Int) *big.Int { return new(big.Int).Neg(n) }

func (t *typ) String() string { return t.name }

func (t *typ) bounded() bool { return t.lo != nil && t.hi != nil }

func (t *typ) size() *big.Int { return plus(new(big.Int).Sub(t.hi, t.lo), 1) }

func (t *typ) has(n *big.Int) bool {
	return (t.lo == nil || t.lo.Cmp(n) <= 0) && (t.hi == nil || n.Cmp(t.hi) <= 0)
}

// fits reports whether t is a subtype of u.
func (t *typ) fits(u *typ) bool {
	switch {
	case t == u:
		return true
	case t.kind != u.kind || t.kind == enumeration || t.kind == datatype:
		return false
	case t.kind == number:
		return (t.whole || !u.whole) && (u.lo == nil || t.lo != nil && u.has(t.lo)) && (u.hi == nil || t.hi != nil && u.has(t.hi))
	}
	return slices.Equal(t.labels, u.labels) && slices.Equal(t.domain, u.domain) && slices.EqualFunc(t.parts, u.parts, (*typ).fits)
}

// holds reports whether t, or a type within it, passes the test.
func (t *typ) holds(test func(*typ) bool) bool {
	parts := slices.Clone(t.parts)
	for _, form := range t.forms {
		parts = append(parts, form.fields...)
	}
	return test(t) || slices.ContainsFunc(parts, func(part *typ) bool { return part != t && part.holds(test) })
}

func (t *typ) recursive() bool {
	return t.kind == list || slices.ContainsFunc(t.forms, func(form constructor) bool { return slices.Contains(form.fields, t) })
}

func (t *typ) isFunction() bool { return t.kind == array || t.kind == closure }

// cells returns the size of the domain of t if that is a range of a few thousand at most, and otherwise 0.
func (t *typ) cells() int {
	if d := t.domain[0]; len(t.domain) == 1 && d.bounded() && d.size().BitLen() <= 13 {
		return int(d.size().Int64())
	}
	return 0
}

// hasLiteral reports whether the array type t is one to write as [: ... :].
func (t *typ) hasLiteral() bool { return t.cells() > 0 && t.cells() <= 4 && t.domain[0].lo.Sign() == 0 }

func (g *inventor) declareTypes() {
	g.numbers = []*typ{intType, intType, natType, smallType}
	choices := []*typ{
		realType, span(0, 1), span(0, 3), span(0, 255), span(0, 256), span(-128, 127), span(1, 6), span(-9, -2), span(0, 65536), span(5, 5),
		unsigned(32), between(negated(twoTo(31, 0)), twoTo(31, -1)), between(new(big.Int), twoTo(32, 0)),
		{name: "posnat", whole: true, lo: big.NewInt(1)}, {name: "negint", whole: true, hi: big.NewInt(-1)},
	}
	if g.huge {
		choices = append(choices,
			unsigned(64), unsigned(64), unsigned(64), unsigned(63), between(negated(twoTo(63, 0)), twoTo(63, -1)),
			between(twoTo(63, -3), twoTo(63, 2)), between(negated(twoTo(61, 0)), twoTo(62, 0)), between(negated(twoTo(63, 1)), new(big.Int)))
	}
	if g.aliasing() {
		g.numbers = g.numbers[:1]
	} else {
		g.numbers = append(g.numbers, some(g.scaled(2, 3), func() *typ { return pick(g, choices...) })...)
	}
	g.aggregates = []*typ{g.named(g.array())}
	if g.Theme == Aliasing {
		rows := g.array()
		rows.parts = g.aggregates[:1:1]
		g.aggregates = append(g.aggregates, g.named(rows))
	}
	if g.Theme == Cells {
		g.aggregates = append(g.aggregates, g.named(g.recursiveType()))
	} else if g.oneIn(3) {
		g.aggregates = append(g.aggregates, g.named(pick(g, g.datatype, g.listType)()))
	}
	for range g.IntN(g.scaled(3, 5)) {
		g.aggregates = append(g.aggregates, g.named(g.aggregate()))
	}
}

func (g *inventor) scalar() *typ {
	if g.oneIn(8) {
		return boolType
	}
	return pick(g, g.numbers...)
}

func (g *inventor) anyType() *typ {
	switch {
	case len(g.aggregates) == 0, g.Theme == Numbers && !g.oneIn(6), g.oneIn(3) && (!g.aliasing() || g.oneIn(3)):
		return g.scalar()
	case g.Theme == Cells && len(g.aggregates) > 1 && !g.oneIn(3):
		return g.aggregates[1]
	}
	return pick(g, g.aggregates...)
}

// part returns a type to put within another.
func (g *inventor) part() *typ {
	if t := g.anyType(); t.nesting < 3 {
		return t
	}
	return g.scalar()
}

func some[T any](n int, one func() T) []T {
	items := make([]T, n)
	for i := range items {
		items[i] = one()
	}
	return items
}

func (g *inventor) aggregate() *typ {
	switch g.IntN(12) {
	case 0:
		return &typ{kind: enumeration, labels: some(1+g.IntN(4), g.globals.next)}
	case 1, 2:
		n := 1 + g.IntN(4)
		return &typ{kind: record, labels: some(n, g.globals.next), parts: some(n, g.part)}
	case 3:
		return &typ{kind: tuple, parts: some(2+g.IntN(2), g.part)}
	case 4:
		return g.listType()
	case 5:
		return g.datatype()
	case 6:
		return &typ{kind: closure, domain: some(1+g.IntN(2), g.part), parts: some(1, g.part)}
	case 7, 8:
		if t := pick(g, g.aggregates...); len(t.parts) > 0 {
			return g.wider(t)
		}
	}
	return g.array()
}

// wider returns a supertype of t.
func (g *inventor) wider(t *typ) *typ {
	u := &typ{kind: t.kind, labels: t.labels, domain: t.domain}
	for _, part := range t.parts {
		u.parts = append(u.parts, pick(g, g.those(part.fits, part)...))
	}
	return u
}

// those lists the given types and the theory's that pass the test.
func (g *inventor) those(test func(*typ) bool, also ...*typ) []*typ {
	return append(slices.DeleteFunc(slices.Concat(g.numbers, g.aggregates), func(t *typ) bool { return !test(t) }), also...)
}

func (g *inventor) array() *typ {
	t := &typ{kind: array, parts: some(1, g.part), domain: []*typ{span(0, pick[int64](g, 0, 1, 1, 2, 2, 3))}}
	switch g.IntN(10) {
	case 0, 1:
		t.domain[0] = span(0, pick[int64](g, 63, 64, 69, 256, 4095, 4099))
	case 2:
		t.domain[0] = pick(g, g.those(func(t *typ) bool { return t.kind == enumeration }, boolType, span(-2, 1), span(1, 3), span(-40, 40))...)
	case 3:
		t.domain[0] = pick(g, g.numbers...)
	case 4:
		if g.oneIn(2) {
			t.domain = some(2, g.scalar)
		}
	}
	return t
}

func (g *inventor) listType() *typ { return &typ{kind: list, parts: some(1, g.part)} }

func (g *inventor) recursiveType() *typ {
	for {
		if t := pick(g, g.datatype, g.listType)(); t.recursive() {
			return t
		}
	}
}

func (g *inventor) datatype() *typ {
	t := &typ{kind: datatype}
	for i := range 1 + g.IntN(3) {
		n := g.IntN(3)
		form := constructor{g.globals.next(), some(n, g.globals.next), some(n, g.part)}
		for j := 0; i > 0 && j < 2 && !g.oneIn(3); j++ {
			form.accessors, form.fields = append(form.accessors, g.globals.next()), append(form.fields, t)
		}
		t.forms = append(t.forms, form)
	}
	return t
}

// recognizer is not the constructor's name with a question mark, which may be taken.
func (c constructor) recognizer() string { return "is_a_" + c.name + "?" }

func typed(names []string, types []*typ) string {
	var items []string
	for i, name := range names {
		items = append(items, name+": "+types[i].name)
	}
	return strings.Join(items, ", ")
}

func listed(types []*typ) string {
	var names []string
	for _, t := range types {
		names = append(names, t.name)
	}
	return strings.Join(names, ", ")
}

// named declares t.
func (g *inventor) named(t *typ) *typ {
	t.name = g.globals.next()
	names, parts := []string{t.name}, slices.Concat(t.parts, t.domain)
	text := "TYPE = "
	switch t.kind {
	case enumeration:
		names = append(names, t.labels...)
		text += "{" + strings.Join(t.labels, ", ") + "}"
	case record:
		text += "[# " + typed(t.labels, t.parts) + " #]"
	case tuple:
		text += "[" + listed(t.parts) + "]"
	case list:
		text += "list[" + listed(t.parts) + "]"
	case datatype:
		text = "DATATYPE BEGIN"
		for _, form := range t.forms {
			names, parts = append(names, form.name), append(parts, form.fields...)
			if text += " " + form.name; len(form.fields) > 0 {
				text += "(" + typed(form.accessors, form.fields) + ")"
			}
			text += ": " + form.recognizer()
		}
		text += " END " + t.name
	default:
		text += "[" + listed(t.domain) + " -> " + listed(t.parts) + "]"
	}
	for _, part := range parts {
		if part != t {
			t.nesting = max(t.nesting, part.nesting+1)
		}
	}
	g.declare(names, t.name, ": ", text)
	return t
}
