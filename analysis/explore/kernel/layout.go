package kernel

import (
	"sync"

	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/finite"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A layout converts between states as values and as words. Any goroutine may use it.
type layout struct {
	*plan.Plan
	shape  *plan.Shape
	routes [][]route // by slot, from its attribute down
	types  []*types.Type
	pools  []pool // by slot
	slotOf []int  // by leaf
}

// A route is a step from a part to one of its own.
type route struct {
	from *plan.Part
	to   int
}

func newLayout(p *plan.Plan, state *types.Type) *layout {
	l := &layout{Plan: p, shape: plan.ShapeOf(state), pools: make([]pool, len(p.Slots))}
	l.slotOf = make([]int, len(l.shape.Leaves))
	var descend func(part *plan.Part, path []route)
	descend = func(part *plan.Part, path []route) {
		if part.Leaf >= 0 {
			l.slotOf[part.Leaf], l.routes, l.types = len(l.routes), append(l.routes, path), append(l.types, part.Type)
		}
		for i, inner := range part.Parts {
			descend(inner, append(path[:len(path):len(path)], route{part, i}))
		}
	}
	for i, attribute := range l.shape.Attributes {
		if p.Attributes[i].Concrete {
			descend(attribute, nil)
		}
	}
	for slot, t := range l.types {
		if plan.IsListed(t) {
			for _, v := range finite.Values(t) {
				l.pools[slot].number(v)
			}
		}
	}
	return l
}

// mask returns the bits of these slots, word by word.
func (l *layout) mask(slots ...[]int) []uint64 {
	mask := make([]uint64, l.Words)
	for _, some := range slots {
		for _, i := range some {
			mask[l.Slots[i].Word] |= l.Slots[i].Mask()
		}
	}
	return mask
}

// Type returns the type of a slot.
func (l *layout) Type(slot int) *types.Type { return l.types[slot] }

// Value returns the value that a slot's content stands for.
func (l *layout) Value(slot int, content uint64) value.Value {
	if s := &l.Slots[slot]; !s.Interned {
		return value.Key(l.types[slot], s.Lo+int64(content))
	}
	return l.pools[slot].value(content)
}

// Number returns the content of a slot that holds the normal value v. It raises a fault if there is none.
func (l *layout) Number(slot int, v value.Value) uint64 {
	s := &l.Slots[slot]
	if i, ok := v.Index(); ok && !s.Interned && s.Lo <= i && i <= s.Hi {
		return uint64(i - s.Lo)
	}
	if !v.Known() {
		fault.Raise("", "the concrete %s would be %.200s, which is no one value; leave it out of --concrete", s.Name, v)
	}
	if s.Interned {
		if number := l.pools[slot].number(v); number <= uint64(s.Hi) {
			return number
		}
	}
	panic(fault.New("", "%s would be %.200s, which is not of type %s", s.Name, v, l.types[slot]))
}

// pack writes these slots into state, from the values that attribute gives.
func (l *layout) pack(c *sym.Context, state []uint64, slots []int, attribute func(int) value.Value) {
	for _, i := range slots {
		v := attribute(l.Slots[i].Attribute)
		for _, step := range l.routes[i] {
			v = step.from.Of(c, v, step.to)
		}
		l.Slots[i].Set(state, l.Number(i, c.Normal(plan.Tabulate(c, v, l.types[i]))))
	}
}

// attributesOf returns the argument of pack for a whole state.
func (l *layout) attributesOf(state value.Value) func(int) value.Value {
	return func(attribute int) value.Value {
		v := state
		for _, field := range l.Attributes[attribute].Path {
			v = v.Field(field)
		}
		return v
	}
}

func (l *layout) allSlots() []int {
	slots := make([]int, len(l.Slots))
	for i := range slots {
		slots[i] = i
	}
	return slots
}

// A pool numbers the values of an interned slot from 0.
type pool struct {
	mutex  sync.RWMutex
	values []value.Value
	latest map[uint64]uint32 // by hash, 1 + the latest number
	before []uint32          // by number, the same for the one before it
}

func (p *pool) value(number uint64) value.Value {
	p.mutex.RLock()
	defer p.mutex.RUnlock()
	return p.values[number]
}

func (p *pool) number(v value.Value) uint64 {
	hash := v.Hash() // it also marks every table in v as shared, so no reader will write to one
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for n := p.latest[hash]; n > 0; n = p.before[n-1] {
		if p.values[n-1].Same(v) {
			return uint64(n - 1)
		}
	}
	if p.latest == nil {
		p.latest = map[uint64]uint32{}
	}
	p.values, p.before = append(p.values, v), append(p.before, p.latest[hash])
	p.latest[hash] = uint32(len(p.values))
	return uint64(len(p.values) - 1)
}

// A view unpacks states for one goroutine. It rebuilds only the parts that differ from the state before.
type view struct {
	*layout
	root       *viewed
	attributes []*viewed
	words      []uint64
	changed    []uint64
}

type viewed struct {
	*plan.Part
	value value.Value
	built bool
	parts []*viewed
	bits  []span // of the slots within it
}

// A span is some bits of one word.
type span struct {
	word int
	mask uint64
}

func spans(mask []uint64) (out []span) {
	for word, bits := range mask {
		if bits != 0 {
			out = append(out, span{word, bits})
		}
	}
	return out
}

func (l *layout) newView() *view {
	v := &view{layout: l, words: make([]uint64, l.Words), changed: make([]uint64, l.Words), attributes: make([]*viewed, len(l.Attributes))}
	v.root, _ = v.mirror(l.shape.Root)
	return v
}

func (v *view) mirror(p *plan.Part) (n *viewed, slots []int) {
	n = &viewed{Part: p}
	if p.Attribute >= 0 && v.shape.Attributes[p.Attribute] == p {
		if v.attributes[p.Attribute] = n; !v.Attributes[p.Attribute].Concrete {
			n.value, n.built = value.Symbol(p.Name, p.Type), true // concrete code only moves it
			return n, nil
		}
	}
	if p.Leaf >= 0 {
		slots = []int{v.slotOf[p.Leaf]}
	}
	for _, part := range p.Parts {
		inner, within := v.mirror(part)
		n.parts, slots = append(n.parts, inner), append(slots, within...)
	}
	n.bits = spans(v.mask(slots))
	return n, slots
}

// unpack returns the value of state, in which each symbolic attribute is an unknown.
func (v *view) unpack(state []uint64) value.Value {
	for i, word := range state {
		v.changed[i], v.words[i] = v.words[i]^word, word
	}
	return v.refresh(v.root)
}

func (v *view) refresh(n *viewed) value.Value {
	stale := !n.built
	for _, s := range n.bits {
		stale = stale || v.changed[s.word]&s.mask != 0
	}
	switch {
	case stale && n.Leaf >= 0:
		slot := v.slotOf[n.Leaf]
		n.value = v.Value(slot, v.Slots[slot].Get(v.words))
	case stale:
		parts := make([]value.Value, len(n.parts))
		for i, part := range n.parts {
			parts[i] = v.refresh(part)
		}
		n.value = n.Join(parts)
		value.Share(n.value)
	}
	n.built = true
	return n.value
}
