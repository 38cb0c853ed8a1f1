package check

import (
	"slices"
	"strings"

	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// A choice is a reading with what the preferences ask about it.
type choice struct {
	*reading
	inf       inference // the reading's, with the evidence of the goal
	domain    []typed.Type
	fits      [misfit + 1]int // how many arguments fit how well
	result    fit
	locality  locality
	overrides bool // a rival is an instance of the same declaration
}

// choose picks among readings that all fit the goal, by the preferences of PVS.
func (e *env) choose(t *term, readings []*reading, goal typed.Type) *reading {
	if len(readings) == 1 {
		return readings[0]
	} else if len(readings) == 0 {
		e.failMismatch(t, goal)
	}
	goal = sharpen(goal)
	choices := make([]*choice, len(readings))
	for i, r := range readings {
		choices[i] = e.weigh(r, goal)
	}
	for _, c := range choices {
		c.overrides = len(c.cand.open) > 0 && slices.ContainsFunc(choices, func(rival *choice) bool { return rival != c && rival.cand.sameDecl(c.cand) })
	}
	applied := len(readings[0].args) > 0
	for _, cost := range []func(*choice) int{
		func(c *choice) int { return c.converted },
		func(c *choice) int { return count(c.cand.reduce == nil) },
		func(c *choice) int { return count(len(c.inf.unknown()) > 0) },
		func(c *choice) int { return c.fits[misfit] },
		func(c *choice) int { return count(!applied && c.result == misfit) },
		func(c *choice) int { return int(min(c.locality, inLibrary)) },
		func(c *choice) int { return count(c.result == misfit) },
		func(c *choice) int { return c.cost },
		func(c *choice) int { return c.genericity() },
		func(c *choice) int { return count(e.outranked(c.cand, choices)) },
		func(c *choice) int { return -c.fits[exactFit] },
	} {
		choices = keepBest(choices, cost)
	}
	choices = widestDomains(choices)
	for _, cost := range []func(*choice) int{
		func(c *choice) int { return int(c.locality) },
		func(c *choice) int { return c.fits[provenFit] },
		func(c *choice) int { return int(c.result) },
		func(c *choice) int { return len(c.cand.open) },
		func(c *choice) int { return count(c.cand.from == nil || !e.unit.importsDirectly(c.cand.from)) },
		func(c *choice) int { return len(filter(c.domain, func(t typed.Type) bool { return asFunc(t) != nil })) },
	} {
		choices = keepBest(choices, cost)
	}
	if applied {
		choices = narrowestResults(choices)
	}
	if slices.ContainsFunc(choices[1:], func(c *choice) bool { return !c.sameMeaning(choices[0]) }) {
		e.failAmbiguous(t, choices)
	}
	return choices[0].reading
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (e *env) weigh(r *reading, goal typed.Type) *choice {
	c := &choice{reading: r, inf: r.inf.clone(), locality: e.localityOf(r.cand)}
	c.inf.match(r.rest, goal, side{expected: true})
	c.result = fitOf(c.inf.approximate(r.rest), goal)
	for _, p := range r.pairs {
		want, best := c.inf.approximate(p.pattern), misfit
		for _, have := range p.term.fitting(want) {
			best = min(best, fitOf(have.typ, want))
		}
		c.domain = append(c.domain, want)
		c.fits[best]++
	}
	return c
}

// genericity ranks an instance before a generic declaration, except that the prelude's
// take their actuals from the arguments where they can: that is the most precise.
func (c *choice) genericity() int {
	if len(c.cand.open) == 0 {
		return 1
	}
	guessed := func(s slot) bool { return s.exact == nil && s.members == nil && s.lower == nil && s.expr == nil }
	if c.locality == inPrelude && c.overrides && !slices.ContainsFunc(c.reading.inf.slots, guessed) {
		return 0
	}
	return 2
}

// outranked reports whether the candidate comes from an instance that the unit sees only
// through other theories, while it imports another instance of that declaration itself.
func (e *env) outranked(cand *candidate, rivals []*choice) bool {
	return cand.from != nil && !e.unit.importsDirectly(cand.from) && slices.ContainsFunc(rivals, func(rival *choice) bool {
		return rival.cand.from != nil && rival.cand.sameDecl(cand) && e.unit.importsDirectly(rival.cand.from)
	})
}

// widestDomains drops each choice that is narrower than another in some parameter, and wider in none.
func widestDomains(choices []*choice) []*choice {
	narrowerSomewhere := func(a, b *choice) bool {
		for i := range min(len(a.domain), len(b.domain)) {
			if subsumed(a.domain[i], b.domain[i]) && !subsumed(b.domain[i], a.domain[i]) {
				return true
			}
		}
		return false
	}
	widest := filter(choices, func(c *choice) bool {
		return !slices.ContainsFunc(choices, func(other *choice) bool { return narrowerSomewhere(c, other) && !narrowerSomewhere(other, c) })
	})
	if len(widest) == 0 {
		return choices
	}
	return widest
}

// narrowestResults drops each choice that another matches in its parameters and betters in its result.
func narrowestResults(choices []*choice) []*choice {
	return filter(choices, func(c *choice) bool {
		return !slices.ContainsFunc(choices, func(other *choice) bool {
			return slices.EqualFunc(c.domain, other.domain, typed.Equal) && subsumed(other.typ, c.typ) && !subsumed(c.typ, other.typ)
		})
	})
}

func (c *choice) sameMeaning(other *choice) bool {
	if c.cand == other.cand || c.cand.head != nil && c.cand.head == other.cand.head {
		return c.inf.agrees(other.inf) && sameShape(c.cand.typ, other.cand.typ)
	}
	return c.cand.expr != nil && typed.EqualExpr(c.cand.expr, other.cand.expr)
}

func (e *env) failAmbiguous(t *term, choices []*choice) {
	var found []*candidate
	for _, c := range choices {
		if !slices.Contains(found, c.cand) {
			found = append(found, c.cand)
		}
	}
	if len(found) == 1 {
		fault := source.Errorf(t.pos, "the arguments of %s are ambiguous; give one a type with ::", t.name)
		for _, c := range choices[:min(len(choices), noteLimit)] {
			fault.Notef(source.Pos{}, "they may be %s", describeAll(c.domain, ", "))
		}
		panic(fault)
	}
	panic(listCandidates(source.Errorf(t.pos, "%s is ambiguous; put its theory before it, or a type after it with ::", t.name), found))
}

func (e *env) failMismatch(t *term, goal typed.Type) {
	e.suspect(t.syntax, e.surveying)
	fault := source.Errorf(t.pos, "expected %s, but this has type %s", describe(goal), e.describeTerm(t))
	if typed.IsNumber(goal) && t.fits(e.unit.c.boolType()) {
		fault.Notef(source.Pos{}, "to count TRUE as 1 and FALSE as 0, as older versions of PVS did, declare CONVERSION b2n")
	}
	panic(fault)
}

// noteLimit is how many candidates a message lists.
const noteLimit = 8

func listCandidates(fault *source.Error, found []*candidate) *source.Error {
	for _, cand := range found[:min(len(found), noteLimit)] {
		switch x := cand.expr.(type) {
		case *typed.Local:
			fault.Notef(x.Var.Pos, "candidate %s: %s", x.Var.Name, describe(cand.typ))
		case *typed.Ref:
			theory := typed.Instance{Theory: x.Decl.Theory}
			if len(cand.open) == 0 && x.Decl.Origin == nil {
				theory.Actuals = x.Actuals[:len(x.Actuals)-x.Decl.OwnParams]
			}
			kind := "TYPE"
			if cand.typ != nil {
				kind = describe(cand.typ)
			}
			fault.Notef(x.Decl.Pos, "candidate %s.%s: %s", clip(theory.String()), x.Decl.Name, kind)
		}
	}
	if more := len(found) - noteLimit; more > 0 {
		fault.Notef(source.Pos{}, "and %s", source.Plural(more, "more candidate"))
	}
	return fault
}

func describeAll(types []typed.Type, separator string) string {
	var texts []string
	for _, t := range types {
		texts = append(texts, describe(t))
	}
	return strings.Join(texts, separator)
}

func (e *env) describeTerm(t *term) string {
	var types []typed.Type
	for _, r := range e.shapes(t.readings) {
		types = append(types, r.typ)
	}
	return describeAll(types[:min(len(types), noteLimit)], " or ")
}

func (e *env) describeArguments(arg *term) string {
	if arg.items == nil {
		return "an argument of type " + e.describeTerm(arg)
	}
	var texts []string
	for _, item := range arg.items {
		texts = append(texts, e.describeTerm(item))
	}
	return "arguments of types (" + clip(strings.Join(texts, ", ")) + ")"
}
