package value

// An accessor has a value only for some constructors. This file finds the terms in which
// recognizers see to that, as in write?(a) AND target(a) = LCR, so that a LET need not delay them.

import "slices"

// tags is a set of the constructors of a datatype that has at most 64.
type tags uint64

const allTags = ^tags(0)

// A hazard says that a term may lack a value if subject has one of these tags.
type hazard struct {
	subject *node
	tags    tags
}

// Limits that keep the work on each term constant. Past them, a term counts as unguarded.
const maxHazards, maxGuardNodes = 8, 64

// hazardsOf returns the only ways in which v can lack a value, given those of its children.
// It reports false if there may be another.
func hazardsOf(v Value, ofChild func(Value) ([]hazard, bool)) (all []hazard, ok bool) {
	op := v.Op()
	if op == OpAccess {
		subject := v.p.parts[0]
		constructors := subject.Type().Constructors
		if !subject.IsTerm() || len(constructors) > 64 {
			return nil, false
		}
		own := hazard{subject: subject.p}
		for tag, c := range constructors {
			if !slices.Contains(c.Fields, v.Term().index) {
				own.tags |= 1 << tag
			}
		}
		all = withHazard(all, own)
	} else if mayFault(v) {
		return nil, false
	}
	for i, child := range v.children() {
		hazards, ok := ofChild(child)
		if !ok {
			return nil, false
		}
		for _, h := range hazards {
			if i > 0 && (op == OpAnd || op == OpOr || op == OpIf) {
				budget := maxGuardNodes
				reached, otherwise := outcomes(v.p.parts[0], h.subject, &budget)
				if op == OpOr || i == 2 {
					reached = otherwise
				}
				h.tags &= reached
			}
			all = withHazard(all, h)
		}
	}
	return all, len(all) <= maxHazards
}

func withHazard(all []hazard, h hazard) []hazard {
	if i := slices.IndexFunc(all, func(other hazard) bool { return other.subject == h.subject }); i >= 0 {
		all[i].tags |= h.tags
	} else if h.tags != 0 {
		all = append(all, h)
	}
	return all
}

// outcomes returns the tags of subject with which cond may be true, and those with which it may be false.
func outcomes(cond Value, subject *node, budget *int) (whenTrue, whenFalse tags) {
	if *budget--; *budget < 0 {
		return allTags, allTags
	}
	switch op := cond.Op(); op {
	case OpIs:
		if tag := tags(1) << cond.Term().index; cond.p.parts[0].p == subject {
			return tag, ^tag
		}
	case OpNot:
		whenFalse, whenTrue = outcomes(cond.p.parts[0], subject, budget)
		return whenTrue, whenFalse
	case OpAnd, OpOr:
		leftTrue, leftFalse := outcomes(cond.p.parts[0], subject, budget)
		rightTrue, rightFalse := outcomes(cond.p.parts[1], subject, budget)
		if op == OpAnd {
			return leftTrue & rightTrue, leftFalse | rightFalse
		}
		return leftTrue | rightTrue, leftFalse & rightFalse
	}
	return allTags, allTags
}
