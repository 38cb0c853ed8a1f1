package native

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"pvsgo/analysis/explore/kernel/fast"
	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/runtime/finite"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A layout is the packed state as the evaluator sees it.
type layout struct {
	*plan.Plan
	t      *types.Type
	state  datum
	leaves []datum       // by slot
	types  []*types.Type // by slot
}

func newLayout(p *plan.Plan, state *types.Type) *layout {
	l := &layout{Plan: p, t: state, leaves: make([]datum, len(p.Slots)), types: make([]*types.Type, len(p.Slots))}
	slots := make([]int, len(p.Slots))
	for i := range slots {
		slots[i] = i
	}
	l.state = l.part(state, slots, 0)
	return l
}

// part returns the part of the state that has these slots, whose paths agree up to depth.
func (l *layout) part(t *types.Type, slots []int, depth int) datum {
	if len(slots) == 0 {
		return unknown{}
	} else if i := slots[0]; len(l.Slots[i].Path) == depth {
		l.leaves[i], l.types[i] = leaf(i, &l.Slots[i], t), t
		return l.leaves[i]
	}
	under := map[int64][]int{}
	first, last := int64(math.MaxInt64), int64(math.MinInt64)
	for _, i := range slots {
		step := l.Slots[i].Path[depth]
		under[step], first, last = append(under[step], i), min(first, step), max(last, step)
	}
	if t.Kind == types.Record {
		first, last = 0, int64(len(t.Fields)-1)
	}
	a := &aggregate{t: t, tag: constant(first)}
	for step := first; step <= last; step++ {
		a.parts = append(a.parts, l.part(plan.PartType(t, 0, int(step)), under[step], depth+1))
	}
	if isKeyed(t) {
		return keyed{a}
	}
	return a
}

func fits(s *plan.Slot) bool { return s.Interned || -fast.MaxNumber <= s.Lo && s.Hi <= fast.MaxNumber }

func leaf(i int, s *plan.Slot, t *types.Type) datum {
	bits := &scalar{code: fmt.Sprintf("int64(s[%d]>>%d&%#x)", s.Word, s.Shift, s.Mask()>>s.Shift), hi: math.MaxInt64}
	switch {
	case plan.IsListed(t):
		values := map[int]value.Value{}
		for i, v := range finite.Values(t) {
			values[i] = v
		}
		return listed(t, values, bits.code, 1<<s.Bits)
	case s.Interned:
		return &interned{t, i, bits}
	case !fits(s):
		return unknown{}
	case s.Lo != 0:
		bits.code = fmt.Sprintf("(%s + %d)", bits.code, s.Lo)
	}
	bits.slot = s
	return bits.within(s.Lo, s.Hi)
}

// listed returns the one of these values that has a number, which is code and below size. Each scalar in it is read from a table.
func listed(t *types.Type, values map[int]value.Value, number string, size int) datum {
	tags, parts := map[int]int64{}, make([]map[int]value.Value, len(t.Fields))
	for i := range parts {
		parts[i] = map[int]value.Value{}
	}
	for n, v := range values {
		if t.Scalar() {
			tags[n], _ = v.Index()
			continue
		}
		tag, fields, _ := fast.Spread(v)
		tags[n] = tag
		for i, field := range fields {
			if t.Kind == types.Record || slices.Contains(t.Constructors[tag].Fields, i) {
				parts[i][n] = field
			}
		}
	}
	if len(tags) == 0 {
		return nil
	}
	sorted := slices.Sorted(maps.Values(tags))
	lo, hi := sorted[0], sorted[len(sorted)-1]
	if lo < -fast.MaxNumber || hi > fast.MaxNumber {
		return unknown{}
	}
	tag, table := constant(lo), make([]byte, size)
	for n, x := range tags {
		table[n] = byte(x - lo)
	}
	if lo < hi {
		tag = &scalar{code: fmt.Sprintf("(int64(%+q[%s]) + %d)", table, number, lo), lo: lo, hi: hi}
	}
	if t.Scalar() {
		return tag
	}
	a := &aggregate{t: t, tag: tag}
	for i, field := range t.Fields {
		a.parts = append(a.parts, listed(field.Type, parts[i], number, size))
	}
	return a
}

// follow returns the part of the state d at the end of a path.
func (e *evaluator) follow(d datum, t *types.Type, path []int64) datum {
	for _, step := range path {
		part := plan.PartType(t, 0, int(step))
		if d = e.force(d); d == (unknown{}) || e.at.dead {
			return e.bail()
		} else if isKeyed(t) {
			d = e.apply(d, e.keysOf(t)[step], part)
		} else if t.Kind == types.Func {
			d = e.apply(d, []datum{constant(step)}, part)
		} else {
			d = e.open(d, t).parts[step]
		}
		t = part
	}
	return d
}

// addSuccessor packs the state next, in which only these slots may have changed.
func (e *evaluator) addSuccessor(l *layout, label int, next datum, writes []int) {
	masks, fields := make([]uint64, l.Words), make([][]*scalar, l.Words)
	effect, fixed := make([]uint64, 2*l.Words), true
	for _, i := range writes {
		s := &l.Slots[i]
		d := e.follow(next, l.t, s.Path)
		if !fits(s) {
			e.bail()
		} else if d == l.leaves[i] {
			continue
		}
		var content *scalar
		if t := l.types[i]; plan.IsListed(t) {
			content = e.rank(d, t)
		} else if content = e.toWord(d); s.Interned {
			content = e.named(e.formula(-1, math.MaxInt64, fmt.Sprintf("w.Store(%d, %%s)", i), content))
			e.require(e.lessEq(constant(0), content))
		} else if content = e.limit(content, s.Lo, s.Hi); s.Lo != 0 {
			content = e.formula(content.lo-s.Lo, content.hi-s.Lo, "(%s - %s)", content, constant(s.Lo))
		}
		masks[s.Word] |= s.Mask()
		effect[2*s.Word], effect[2*s.Word+1] = masks[s.Word], effect[2*s.Word+1]|uint64(content.lo)<<s.Shift
		fixed = fixed && content.known()
		fields[s.Word] = append(fields[s.Word], compose(fmt.Sprintf("uint64(%%s)<<%d", s.Shift), []*scalar{content}))
	}
	if fixed {
		e.effect = effect
	}
	format := fmt.Sprintf("t := packedSuccessor(w, %d); *t = *s", label)
	for word, mask := range masks {
		if mask != 0 {
			format += fmt.Sprintf("; t[%d] = s[%[1]d]&^%#x%s", word, mask, strings.Repeat(" | %s", len(fields[word])))
		}
	}
	e.do("{ "+format+" }", slices.Concat(fields...)...)
}
