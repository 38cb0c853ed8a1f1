package bound

import (
	"slices"

	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// A summary is what a recursive definition takes and gives.
type summary struct {
	params   *value
	result   *value
	costs    []poly // each is a bound; there is one at least, unless there is an obstacle
	obstacle *Obstacle
	reached  *Obstacle
}

// A site is one recursive call.
type site struct {
	pos      source.Pos
	at       binding // of the parameters' symbols
	repeated bool    // it is under a quantifier
	guard
}

// summarise solves the recursion of d. Of the arguments, only the functions matter.
func (a *analyzer) summarise(d *typed.Decl, args *value) *summary {
	s := &summary{params: a.parameters(d), result: &value{opaque: !args.plain()}}
	adoptFunctions(s.params, args)
	if d.Kind != typed.Recursive {
		s.obstacle, s.result.opaque = &Obstacle{a.pos, d.Name + " is inductive, so it has no measure"}, true
		return s
	}
	measure := a.measure(d, s.params)
	base, run := a.runBody(d, s, true)
	var falling poly
	if ranks := findRanks(run, s.params, measure); len(ranks) > 0 {
		falling = ranks[0].size
	}
	// Each size of the result is guessed, and kept only if the body bears it out by induction.
	var guesses []*guess
	s.result = guessResult(base, falling.loose(), nil, &guesses)
	for settled := false; !settled; {
		var result *value
		result, run = a.runBody(d, s, false)
		settled = true
		for _, g := range guesses {
			settled = g.confirm(result) && settled
		}
	}
	if s.obstacle = run.obstacle; s.obstacle == nil {
		a.solve(d, s, run, measure)
	}
	return s
}

// adoptFunctions gives general parameters the functions of the actual ones.
func adoptFunctions(general, actual *value) {
	if general.parts == nil && !actual.plain() {
		general.apply = actual.apply
		general.opaque = actual.opaque || actual.apply == nil
	}
	for name, part := range general.parts {
		adoptFunctions(part, actual.part(name))
	}
}

// keepsFunctions reports whether the functions of a recursive call cost no more than the parameters'.
func keepsFunctions(general, actual *value) bool {
	for name, part := range general.parts {
		if !keepsFunctions(part, actual.part(name)) {
			return false
		}
	}
	return general.parts != nil || general == actual || general.opaque || general.apply == nil && actual.plain()
}

// runBody evaluates the body once, with the summary's result for each recursive call.
func (a *analyzer) runBody(d *typed.Decl, s *summary, baseOnly bool) (result *value, run *ledger) {
	a.recursions++
	defer func(outer *ledger) { a.seekingBase, a.recursions = outer, a.recursions-1 }(a.seekingBase)
	self := &value{apply: func(args *value) *value {
		if a.ledger != run {
			return a.giveUp("%s calls itself through a function argument", d.Name)
		}
		if !keepsFunctions(s.params, args) {
			a.giveUp("%s passes itself a new function, whose cost may grow with each call", d.Name)
		}
		call := &site{pos: a.pos, at: binding{}.bind(s.params, args), guard: a.guard}
		a.sites, a.paths = append(a.sites, call), slices.Clone(a.paths)
		for i, path := range a.paths {
			a.paths[i] = append(slices.Clip(path), call)
		}
		return call.at.result(s.result, false)
	}}
	a.aside(func() {
		if run = a.ledger; baseOnly {
			a.seekingBase = run
		}
		result = a.enter(d, s.params, self)
	})
	return result, run
}

// measure returns the declared measure, if it is known exactly and falls by < or <<.
func (a *analyzer) measure(d *typed.Decl, params *value) (size poly) {
	definition := d.Definition()
	if definition.Measure == nil || definition.Order != nil {
		return nil
	}
	a.aside(func() {
		v := a.eval(definition.Measure, formals(d, params))
		for i := range definition.MeasureArity {
			v = a.apply(v, params.item(len(d.Params)+i))
		}
		if v.exact() {
			size = v.hi
		}
	})
	return size
}

// A guess is a part of a summary's result, with the bounds to try if its own fails.
type guess struct {
	*value
	path []string
	next []poly
}

// guessResult tries what the base cases give, then that plus a little for each level of the recursion.
func guessResult(base *value, depth poly, path []string, all *[]*guess) *value {
	g := &guess{value: &value{hi: base.hi.loose()}, path: path}
	*all = append(*all, g)
	if g.hi != nil && depth != nil {
		g.next = []poly{g.hi.plus(depth), g.hi.plus(depth.scale(2))}
	}
	if base.parts != nil {
		g.parts = map[string]*value{}
		for _, name := range base.names() {
			g.parts[name] = guessResult(base.parts[name], depth, append(slices.Clip(path), name), all)
		}
	}
	return g.value
}

// confirm reports whether the body's result meets the guess, and weakens the guess if not.
func (g *guess) confirm(result *value) bool {
	for _, name := range g.path {
		result = result.part(name)
	}
	unlisted := result.opaque || result.costly()
	for name, part := range result.parts {
		unlisted = unlisted || g.parts[name] == nil && !part.plain()
	}
	switch {
	case unlisted && !g.opaque:
		g.opaque = true
	case g.hi == nil || result.hi.atMost(g.hi):
		return true
	case len(g.next) > 0:
		g.hi, g.next = g.next[0], g.next[1:]
	default:
		g.hi = nil
	}
	return false
}
