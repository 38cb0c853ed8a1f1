package check

import (
	"slices"

	"pvsgo/translate/typed"
)

// This file turns the evidence of an inference into actuals.

// A policy settles what the evidence leaves to choice.
type policy struct {
	constructor bool // the expected type may be taken as it is
	function    bool // the result is a function, which a conversion can restrict
	roomy       func(typed.Type) typed.Type
}

// solution returns the best type for the slot, or nil if there is no evidence.
func (s *slot) solution(p policy) typed.Type {
	lower := s.lower
	if lower == nil {
		lower = s.literal
	} else if s.literal != nil {
		lower = join(lower, s.literal)
	}
	switch {
	case s.exact != nil:
		return s.exact
	case s.members != nil:
		return s.members
	case s.demanded != nil && s.lower != nil && p.function:
		return join(s.demanded, lower)
	case s.demanded != nil:
		return s.demanded
	case s.upper != nil && (p.constructor || lower == nil || s.lower == nil && typed.IsSubtype(lower, s.upper) && profileOf(s.upper).tower == profileOf(lower).tower):
		return s.upper
	case s.lower == nil && lower != nil && p.roomy != nil:
		return p.roomy(lower)
	}
	return lower
}

// approximation returns the actuals as far as they are known, trusted or not.
func (inf inference) approximation() []typed.Actual {
	actuals := make([]typed.Actual, len(inf.open))
	for i := range inf.slots {
		s := &inf.slots[i]
		switch {
		case inf.open[i].Kind == typed.FormalType:
			if actuals[i].Type = s.solution(policy{}); actuals[i].Type != nil {
				break
			} else if actuals[i].Type = s.shape; s.shape != nil {
				break
			}
			actuals[i].Type = anyType
			if super := inf.open[i].Type; super != nil && !inf.open[i].Structural {
				actuals[i].Type = blur(typed.Bind(inf.open, actuals).Type(super))
			}
		case s.expr != nil:
			actuals[i].Expr = s.expr
		case s.shape != nil || inf.open[i].PredicateOf != nil:
			actuals[i] = typed.Actual{Expr: vague, Implied: inf.open[i].PredicateOf != nil}
		default:
			actuals[i].Expr = anyConst
		}
	}
	return actuals
}

func (inf inference) approximate(pattern typed.Type) typed.Type {
	if !inf.concerns(pattern) {
		return pattern
	}
	return typed.Bind(inf.open, inf.approximation()).Type(pattern)
}

// guidance returns the actuals under which to build the next argument. Those that the
// argument may still widen are blurred, unless it cannot be built without them.
func (inf inference) guidance(p policy, needy bool) []typed.Actual {
	actuals := inf.approximation()
	for i := range inf.slots {
		s := &inf.slots[i]
		if actuals[i].Type == nil {
			if !needy && s.upper != nil {
				actuals[i].Expr = anyConst
			}
		} else if t := s.solution(p); t != nil && (needy || t == s.exact || t == s.members || t == s.upper && p.constructor) {
			actuals[i].Type = t
		} else {
			actuals[i].Type = blur(actuals[i].Type)
		}
	}
	return actuals
}

// unknown returns the formals of which nothing is known.
func (inf inference) unknown() []*typed.Decl {
	var missing []*typed.Decl
	for i, f := range inf.open {
		s := &inf.slots[i]
		if f.PredicateOf == nil && s.expr == nil && (s.shape == nil || f.Kind == typed.FormalType && isHole(shapeOf(s.shape))) {
			missing = append(missing, f)
		}
	}
	return missing
}

// agrees reports whether two inferences give their formals the same shapes.
func (inf inference) agrees(other inference) bool {
	return slices.EqualFunc(inf.slots, other.slots, func(a, b slot) bool {
		return a.shape == b.shape || a.shape != nil && b.shape != nil && sameShape(a.shape, b.shape)
	})
}
