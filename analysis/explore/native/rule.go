package native

import (
	"fmt"
	"math/bits"
	"strings"
)

// A match is the condition that some bits of one word of the state are as wanted.
// A conjunction of matches is one too, which takes one comparison and no branch.
type match struct {
	word       int
	mask, want uint64
}

func (m match) scalar() *scalar {
	bits := fmt.Sprintf("s[%d]&%#x", m.word, m.mask)
	return &scalar{code: fmt.Sprintf("%s == %#x", bits, m.want), negation: fmt.Sprintf("%s != %#x", bits, m.want), hi: 1, match: &m}
}

// equals returns the match for x, which is a slot's value, being n.
func (x *scalar) equals(n int64) *match {
	return &match{x.slot.Word, x.slot.Mask(), uint64(n-x.slot.Lo) << x.slot.Shift}
}

// matchFor returns the match for the boolean x having a value, or nil.
func (x *scalar) matchFor(holds bool) *match {
	switch m := x.match; {
	case x.slot != nil:
		return x.equals(truth(holds).lo)
	case m == nil || holds:
		return m
	case bits.OnesCount64(m.mask) == 1:
		return &match{m.word, m.mask, m.want ^ m.mask}
	}
	return nil
}

// conjunction returns the one match that the ways from a test amount to, or nil.
// They must have no code, and bring FALSE and a match.
func conjunction(from *block, j junction) *scalar {
	if len(j) != 2 || j[0].from != from.next || j[1].from != from.other || len(from.next.lines)+len(from.other.lines) > 0 || len(j[0].values) != 1 {
		return nil
	}
	for i, way := range j {
		x, isScalar := way.values[0].(*scalar)
		other, alsoScalar := j[1-i].values[0].(*scalar)
		if !isScalar || !alsoScalar || other.lo != 0 || other.hi != 0 {
			continue
		}
		if a, b := from.test.matchFor(i == 0), x.matchFor(true); a != nil && b != nil && a.word == b.word && a.mask&b.mask == 0 {
			return match{a.word, a.mask | b.mask, a.want | b.want}.scalar()
		}
	}
	return nil
}

// A rule is an instance whose guard is a match, and which writes only constants or else always bails.
// Many such guards are tested at once, where a branch on each would often be mispredicted.
type rule struct {
	guard  *match
	effect []uint64 // as in fast.Code.Effects
}

// asRule returns the rule that the flow of an instance amounts to, or nil.
func (e *evaluator) asRule() *rule {
	from := e.entry
	if len(from.lines) > 0 || from.test == nil || from.test.matchFor(true) == nil {
		return nil
	}
	enabled, disabled := from.next, from.other
	if enabled.next != nil || disabled.next != nil || disabled.bails || len(disabled.lines) > 0 {
		return nil
	} else if enabled.bails {
		return &rule{guard: from.test.matchFor(true)}
	} else if len(enabled.lines) == 1 && e.effect != nil {
		return &rule{from.test.matchFor(true), e.effect}
	}
	return nil
}

// fire returns the code for up to 64 rules, which are the instances from first on.
func fire(first int, rules []*rule) string {
	var enabled []string
	for i, r := range rules {
		enabled = append(enabled, fmt.Sprintf("%s<<%d", r.guard.scalar().number(), i))
	}
	return fmt.Sprintf("w.Fire(%d, uint64(%s), state)\n", first, strings.Join(enabled, " |\n"))
}
