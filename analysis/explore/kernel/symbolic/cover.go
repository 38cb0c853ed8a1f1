package symbolic

import (
	"slices"

	"pvsgo/runtime/logic"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// maxUnion is the most stored formulas that one question is about. The latest are the likeliest to help.
const maxUnion = 256

// Covered reports whether f implies one of the stored formulas, or their union.
func (s *System) Covered(f Formula, stored []Formula) bool {
	covered, _ := turn(s, func() bool { return s.covered(f, stored) }) // one that cannot be told is not
	return covered
}

func (s *System) covered(f Formula, stored []Formula) bool {
	if slices.Contains(stored, f) {
		return true
	}
	own := s.formula(f)
	outside, asked := logic.All(own.conds...), 0
	for _, g := range slices.Backward(stored) {
		if clash(own.cells, s.formula(g).cells) {
			continue
		}
		s.heed()
		d := s.newDraft().aside()
		d.require(s.formula(g), own.cells)
		inside := d.inside(own.locals)
		if inside.IsTrue() {
			return true
		}
		if !inside.IsFalse() && !inside.IsAbsent() && asked < maxUnion {
			outside, asked = value.And(outside, value.Not(inside)), asked+1
		}
	}
	return asked > 0 && s.refuted(outside)
}

// maxGuesses bounds the ways to match the locals of two formulas that are tried.
const maxGuesses = 32

// inside is closed, for a question of coverage. A solver seldom finds the values of locals that
// stand over a further quantifier, so the candidates are tried for them. With an uninterpreted
// type it may search without end, and is left only those guesses.
func (d *draft) inside(candidates []value.Value) value.Value {
	exact := d.closed()
	locals, cond := d.localsIn(d.conds...), logic.All(d.conds...)
	if len(locals) == 0 || len(logic.TermsIn(value.OpForall, cond))+len(logic.TermsIn(value.OpExists, cond)) == 0 {
		return exact
	}
	guessed, tried, b := value.False, 0, logic.Bindings{}
	var guess func(locals, candidates []value.Value)
	guess = func(locals, candidates []value.Value) {
		if len(locals) == 0 {
			if instance := logic.Substitute(d.c, cond, b); !instance.IsAbsent() {
				guessed = value.Or(guessed, instance)
			}
			return
		}
		t := locals[0].Type()
		for i, x := range candidates {
			if u := x.Type(); tried < maxGuesses && isAtomic(t) && u.Kind == t.Kind && u.Family == t.Family && t.Subsumes(u) {
				if b[locals[0].Term()] = x; len(locals) == 1 {
					tried++
				}
				// What has been used comes last, as locals mostly differ.
				guess(locals[1:], slices.Concat(candidates[:i], candidates[i+1:], candidates[i:i+1]))
			}
		}
	}
	if len(locals) <= maxGuessed {
		guess(locals, candidates)
	}
	if slices.ContainsFunc(locals, func(x value.Value) bool { return x.Type().Kind == types.Opaque }) {
		return guessed
	}
	return value.Or(guessed, exact)
}

// maxGuessed is the most locals that are matched.
const maxGuessed = 4
