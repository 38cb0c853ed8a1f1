package region

import (
	"encoding/binary"
	"math/big"
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/value"
)

// A problem asks for the values of vars, each in its interval of box, at which all facts hold.
// The facts have no other variables, and vars are in order of id.
type problem struct {
	vars  []*expr
	box   []interval
	facts []*expr
}

func (p problem) index(x *expr) int {
	at, _ := slices.BinarySearchFunc(p.vars, x, byID)
	return at
}

// load makes p's box the spans of its variables.
func (p problem) load() {
	for i, x := range p.vars {
		x.span = p.box[i]
	}
}

func (p problem) given(facts ...*expr) problem {
	p.facts = slices.Concat(p.facts, facts)
	return p
}

func (p problem) narrowed(x *expr, r interval) problem {
	at := p.index(x)
	p.box = slices.Clone(p.box)
	p.box[at] = p.box[at].Meet(r)
	return p
}

// extended adds x, which is newer than any variable of p.
func (p problem) extended(x *expr, r interval) problem {
	p.vars, p.box = append(slices.Clip(p.vars), x), append(slices.Clip(p.box), r)
	return p
}

// finite reports whether the box has finitely many points.
func (p problem) finite() bool {
	for i, x := range p.vars {
		if !x.whole || !p.box[i].Bounded() {
			return false
		}
	}
	return true
}

// volume returns how many points a finite box has.
func (p problem) volume() num.Num {
	volume := one
	for _, r := range p.box {
		volume = num.Mul(volume, r.Size())
	}
	return volume
}

func (p problem) key() string {
	var key []byte
	for i, x := range p.vars {
		key = binary.AppendUvarint(key, uint64(x.id))
		key = appendEnd(appendEnd(key, p.box[i].Lo, p.box[i].HasLo), p.box[i].Hi, p.box[i].HasHi)
	}
	for _, fact := range p.facts {
		key = binary.AppendUvarint(key, uint64(fact.id))
	}
	return string(key)
}

func appendEnd(key []byte, x num.Num, present bool) []byte {
	switch n, small := x.Word(); {
	case !present:
		return append(key, 0)
	case small:
		return binary.AppendVarint(append(key, 1), n)
	}
	return append(append(append(key, 2), x.String()...), 0)
}

// replaced returns p with some parts of its facts replaced.
func (a *algebra) replaced(p problem, replacements map[*expr]*expr) problem {
	p.load()
	a.stamp++
	for old, replacement := range replacements {
		old.rewriteStamp, old.rewritten = a.stamp, replacement
	}
	p.facts = slices.Clone(p.facts)
	for i, fact := range p.facts {
		p.facts[i] = a.rewrite(fact)
	}
	return p
}

// substituted returns p without x, which is e. The bounds of x become facts about e.
func (a *algebra) substituted(p problem, x, e *expr) problem {
	at := p.index(x)
	r := p.box[at]
	p = a.replaced(p, map[*expr]*expr{x: e})
	p.vars, p.box = slices.Delete(slices.Clone(p.vars), at, at+1), slices.Delete(slices.Clone(p.box), at, at+1)
	if r.HasLo {
		p.facts = append(p.facts, a.lessEq(a.number(r.Lo), e))
	}
	if r.HasHi {
		p.facts = append(p.facts, a.lessEq(e, a.number(r.Hi)))
	}
	return p
}

// rewrite simplifies e by the spans of its variables.
func (a *algebra) rewrite(e *expr) *expr {
	if e.rewriteStamp == a.stamp {
		return e.rewritten
	}
	a.steps++
	result := e
	if e.op == ifElse {
		if c := a.rewrite(e.args[0]); c.op == constant {
			result = a.rewrite(e.args[2-c.k.Sign()])
		} else {
			result = a.choose(c, a.rewrite(e.args[1]), a.rewrite(e.args[2]))
		}
	} else if slices.ContainsFunc(e.args, func(arg *expr) bool { return a.rewrite(arg) != arg }) {
		result = a.rebuild(e)
	}
	if result.op.compares() {
		result = a.decide(result)
	} else if r := a.spanOf(result); r.Single() {
		result = a.number(r.Lo)
	}
	e.rewriteStamp, e.rewritten = a.stamp, result
	return result
}

func (a *algebra) rebuild(e *expr) *expr {
	args := make([]*expr, len(e.args))
	for i, arg := range e.args {
		args[i] = a.rewrite(arg)
	}
	switch e.op {
	case sum:
		return a.combine(e.k, e.coefs, args)
	case quotient:
		return a.divide(args[0], e.k)
	case atMost, below, isZero:
		return a.compare(e.op, args[0])
	}
	return a.apply(e.op, args[0], args[1])
}

// decide returns the truth of a comparison if the spans settle it, and otherwise the comparison.
func (a *algebra) decide(c *expr) *expr {
	r, lo, hi := a.spanOf(c.args[0]), -1, 1
	if r.HasLo {
		lo = r.Lo.Sign()
	}
	if r.HasHi {
		hi = r.Hi.Sign()
	}
	if c.op.holds(lo) == c.op.holds(hi) && (c.op != isZero || lo == hi) {
		return a.truth(c.op.holds(lo))
	}
	return c
}

// conjuncts returns conditions, in order of id and as small as can be, that together say what facts do.
func (a *algebra) conjuncts(facts []*expr) (all []*expr) {
	var assume func(c *expr, holds bool)
	assume = func(c *expr, holds bool) {
		switch opposite := a.truth(!holds); {
		case c == a.truth(holds):
		case c.op == ifElse && c.args[2] == opposite:
			assume(c.args[0], true)
			assume(c.args[1], holds)
		case c.op == ifElse && c.args[1] == opposite:
			assume(c.args[0], false)
			assume(c.args[2], holds)
		case holds:
			all = append(all, c)
		default:
			all = append(all, a.not(c))
		}
	}
	for _, fact := range facts {
		assume(fact, true)
	}
	slices.SortFunc(all, byID)
	return slices.Compact(all)
}

// maxNarrowings ends a propagation that creeps, as that of x < y and y < x does.
const maxNarrowings = 6

// simplified narrows the box by the facts, and drops what the box settles. It fails if there is no solution.
func (a *algebra) simplified(p problem) (_ problem, ok bool) {
	if slices.ContainsFunc(p.box, interval.Empty) {
		return p, false
	}
	p.box = slices.Clone(p.box)
	for round := 0; ; round++ {
		before := p.facts
		if p.facts = a.conjuncts(a.replaced(p, nil).facts); slices.Contains(p.facts, a.no) {
			return p, false
		}
		changed := !slices.Equal(before, p.facts)
		for _, fact := range p.facts {
			if fact.op.compares() && round < maxNarrowings {
				changed = a.narrow(p, fact) || changed
			}
		}
		if slices.ContainsFunc(p.box, interval.Empty) {
			return p, false
		}
		if !changed {
			return p, true
		}
	}
}

// narrow tightens p's box, which is loaded, by a comparison, and reports whether that changed it.
func (a *algebra) narrow(p problem, fact *expr) (changed bool) {
	k, coefs, atoms := fact.args[0].linear()
	var few [4]interval // spares the usual fact an allocation
	after := slices.Grow(few[:0], len(atoms)+1)[:len(atoms)+1]
	after[len(atoms)] = value.Only(k)
	for i, atom := range slices.Backward(atoms) {
		after[i] = after[i+1].Plus(a.spanOf(atom).Scaled(coefs[i]))
	}
	before := value.Only(zero)
	for i, x := range atoms {
		rest := before.Plus(after[i+1])
		before = before.Plus(a.spanOf(x).Scaled(coefs[i]))
		var r interval
		if rest.HasLo {
			r = solutions(coefs[i], rest.Lo)
		}
		if rest.HasHi && fact.op == isZero {
			r = r.Meet(solutions(num.Neg(coefs[i]), num.Neg(rest.Hi)))
		}
		changed = a.confine(p, x, r) || changed
	}
	return changed
}

// confine tightens p's box by the knowledge that e lies in r, and reports whether that changed it.
func (a *algebra) confine(p problem, e *expr, r interval) (changed bool) {
	old := a.spanOf(e)
	if r = old.Meet(r); e.whole {
		r = r.Integers()
	}
	switch {
	case r.HasLo == old.HasLo && r.HasHi == old.HasHi && num.Equal(r.Lo, old.Lo) && num.Equal(r.Hi, old.Hi):
	case e.op == variable:
		e.span, p.box[p.index(e)], changed = r, r, true
	case e.op == quotient:
		changed = a.confine(p, e.args[0], r.Scaled(e.k).Plus(value.Between(zero, num.AddInt(e.k, -1))))
	case e.op == product && e.args[0] == e.args[1] && e.whole && r.HasHi && !r.Empty():
		root := num.FromBig(new(big.Int).Sqrt(r.Hi.Big()))
		changed = a.confine(p, e.args[0], value.Between(num.Neg(root), root))
	case e.op == product && e.whole && r.HasHi && r.Hi.Sign() >= 0:
		for i, factor := range e.args {
			if other := a.spanOf(e.args[1-i]); other.HasLo && other.Lo.Sign() > 0 {
				changed = a.confine(p, factor, upTo(num.FloorDiv(r.Hi, other.Lo, ""))) || changed
			}
		}
	}
	return changed
}

// components splits p into problems that share no variable, other than the ignored ones.
func (a *algebra) components(p problem, ignored ...*expr) (parts []problem) {
	leader := make([]int, len(p.vars)+1) // the last stands for the facts that have no variable
	for i := range leader {
		leader[i] = i
	}
	find := func(i int) int {
		for ; leader[i] != i; i = leader[i] {
			leader[i] = leader[leader[i]]
		}
		return i
	}
	homes := make([]int, len(p.facts))
	for i := range p.facts {
		homes[i] = len(p.vars)
		a.visit(p.facts[i:i+1], func(e *expr) {
			switch {
			case e.op != variable || slices.Contains(ignored, e):
			case homes[i] == len(p.vars):
				homes[i] = p.index(e)
			default:
				leader[find(p.index(e))] = find(homes[i])
			}
		})
	}
	places := make([]int, len(leader))
	partOf := func(i int) *problem {
		if i = find(i); places[i] == 0 {
			parts = append(parts, problem{})
			places[i] = len(parts)
		}
		return &parts[places[i]-1]
	}
	for i, x := range p.vars {
		part := partOf(i)
		part.vars, part.box = append(part.vars, x), append(part.box, p.box[i])
	}
	for i, fact := range p.facts {
		part := partOf(homes[i])
		part.facts = append(part.facts, fact)
	}
	return parts
}
