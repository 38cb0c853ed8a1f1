package check

import (
	"slices"

	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// This file gives one type to terms that must share it: branches, and the items of a collection.

// common returns the readings that all the terms share, by conversions if there is no other way.
func (e *env) common(terms []*term) []*reading {
	shared := []*reading{{typ: anyType}}
	for _, t := range terms {
		var next []*reading
		for _, r := range e.shapes(t.readings) {
			for _, old := range shared {
				if compatible(old.typ, r.typ) && len(next) < combinationLimit {
					next = append(next, &reading{typ: commonType(old.typ, r.typ), cost: max(old.cost, e.distance(r))})
				}
			}
		}
		if next == nil {
			return e.commonByConversion(terms)
		}
		shared = e.shapes(next)
	}
	return shared
}

func commonType(a, b typed.Type) typed.Type {
	if complete(a) && complete(b) {
		return join(a, b)
	}
	return merge(a, b)
}

// commonByConversion returns the shapes of some terms that all the others convert to.
// If there is none, it returns them all: the goal will show which term is at fault.
func (e *env) commonByConversion(terms []*term) []*reading {
	var all []*reading
	for _, t := range terms {
		if all = e.shapes(append(all, t.readings...)); len(all) >= combinationLimit {
			break
		}
	}
	var own, reached []*reading
	for _, r := range all {
		own = append(own, &reading{typ: r.typ, cost: e.distance(r)})
		if e.allMeet(terms, r.typ) {
			reached = append(reached, own[len(own)-1])
		}
	}
	if reached == nil {
		return own
	}
	return reached
}

func (e *env) allMeet(terms []*term, goal typed.Type) bool {
	return !slices.ContainsFunc(terms, func(t *term) bool { return !e.reaches(t, goal) })
}

// buildAlike builds terms that must have one type, such as the branches of an IF, and returns that type.
// If given, outside rewrites the type of term i so that it mentions no variable that only that term sees.
func (e *env) buildAlike(pos source.Pos, terms []*term, shared []*reading, goal typed.Type, outside func(i int, t typed.Type) typed.Type) ([]typed.Expr, typed.Type) {
	c := e.unit.c
	values := make([]typed.Expr, len(terms))
	if complete(goal) && !typed.IsNumber(goal) {
		for i, t := range terms {
			values[i] = e.check(t, goal)
		}
		if typed.Super(goal) != nil {
			return values, typed.Base(goal)
		}
		return values, goal
	}
	if i := slices.IndexFunc(shared, func(r *reading) bool { return compatible(r.typ, goal) }); i >= 0 {
		goal = overlay(goal, shared[i].typ)
	}
	var all typed.Type
	literal := true
	for _, late := range []bool{false, true} {
		for i, t := range terms {
			if values[i] != nil || !late && t.need(goal) == needy {
				continue
			}
			if late && all != nil && !(e.isCut(t) && complete(goal)) {
				values[i] = e.adapt(t, typed.Base(all))
			} else {
				values[i] = e.adapt(t, goal)
			}
			have, isLiteral := c.evidence(values[i])
			if outside != nil {
				have = outside(i, have)
			}
			if literal = literal && isLiteral; all == nil {
				all = have
			} else if e.coerce(values[i], blur(all)); all != have {
				all = join(all, have)
			}
		}
	}
	if all == nil {
		if all = definite(sharpen(goal)); !complete(all) {
			fail(pos, "cannot infer the type of the items here; give it with ::")
		}
	} else if literal && !complete(goal) {
		all = c.roomy(all)
	}
	for i := range values {
		values[i] = e.coerce(values[i], all)
	}
	return values, all
}
