package value

import (
	"slices"
	"sync/atomic"
	"unicode/utf8"
	"unsafe"

	"pvsgo/runtime/num"
	"pvsgo/runtime/table"
	"pvsgo/runtime/types"
)

// outer returns the struct that p is the first field of.
func outer[T any](p *node) *T { return (*T)(unsafe.Pointer(p)) }

func (v Value) character() (rune, bool) {
	code, ok := v.Arg(0).Int64()
	return rune(code), ok && int64(rune(code)) == code && utf8.ValidRune(rune(code))
}

// Equal is Same for a table.Key.
func (v Value) Equal(k table.Key) bool {
	w, ok := k.(Value)
	return ok && v.Same(w)
}

// Same reports whether v and w are built alike. Known values are equal exactly
// then; others may still turn out equal, which the function Equal expresses.
func (v Value) Same(w Value) bool { return v == w || new(comparer).same(v, w) }

func (c *comparer) same(v, w Value) bool {
	for ; v != w; c.steps++ {
		if v.p == nil || w.p == nil || v.n != w.n || v.p.kind != w.p.kind {
			return false
		}
		switch v.p.kind {
		case KindNumber:
			return num.Cmp(v.Num(), w.Num()) == 0
		case KindTable:
			return v.Table().same(w.Table())
		case KindClosure:
			return false
		case KindTerm:
			if v.p.op != OpSum || w.p.op != OpSum {
				return false
			}
		}
		a, b := v.p.parts, w.p.parts
		if len(a) != len(b) {
			return false
		}
		if len(a) == 0 {
			break
		}
		last := len(a) - 1
		if !c.all(a[:last], b[:last]) {
			return false
		}
		v, w = a[last], b[last]
	}
	return true
}

func allSame(a, b []Value) bool { return slices.EqualFunc(a, b, Value.Same) }

// Hash agrees with Same. It marks the tables in v as shared, as they must now stay as they are.
func (v Value) Hash() uint64 {
	if v.p == nil || len(v.p.parts) == 0 && v.p.kind >= KindBool && v.p.kind <= KindRecord {
		return mix(0, uint64(v.n))
	}
	if atomic.LoadUint32(&v.p.hash) == 0 {
		hashSpine(v.p)
	}
	return mix(uint64(atomic.LoadUint32(&v.p.hash)), uint64(v.n))
}

// hashSpine hashes p and the chain of its last parts from the far end, so that a long list needs no stack.
func hashSpine(p *node) {
	spine := append(make([]*node, 0, 8), p)
	for len(p.parts) > 0 {
		if p = p.parts[len(p.parts)-1].p; p == nil || len(p.parts) == 0 || atomic.LoadUint32(&p.hash) != 0 {
			break
		}
		spine = append(spine, p)
	}
	for _, p := range slices.Backward(spine) {
		var h uint64
		switch p.kind {
		case KindNumber:
			h = outer[wideNumber](p).number.Hash()
		case KindTable:
			h = outer[Table](p).contentHash()
		case KindClosure:
			h = mix(0, uint64(uintptr(unsafe.Pointer(p))))
		default:
			h = hashParts(uint64(p.op), p.parts)
		}
		atomic.StoreUint32(&p.hash, shorten(h))
	}
}

func hashParts(h uint64, parts []Value) uint64 {
	for _, part := range parts {
		h = mix(h, part.Hash())
	}
	return h
}

func mix(h, x uint64) uint64 {
	h = (h + x + 1) * 0x9E3779B97F4A7C15
	h ^= h >> 29
	return h * 0xBF58476D1CE4E5B9
}

func shorten(h uint64) uint32 { return max(1, uint32(h>>32)) }

// alike reports whether two types are compatible or, if exact, agree in their bounds as well.
// Terms of different programs share one table, in which a name alone does not identify a type.
func alike(a, b *types.Type, exact bool, assumed [][2]*types.Type) bool {
	if a == b || slices.Contains(assumed, [2]*types.Type{a, b}) {
		return true
	}
	if a.Kind != b.Kind || a.Family != b.Family || len(a.Params) != len(b.Params) ||
		exact && (a.Text != b.Text || !a.Includes(b) || !b.Includes(a)) ||
		!slices.EqualFunc(a.Fields, b.Fields, func(f, g types.Field) bool { return f.Name == g.Name }) ||
		!slices.EqualFunc(a.Constructors, b.Constructors, func(c, d types.Constructor) bool { return c.Name == d.Name }) {
		return false
	}
	assumed = append(assumed, [2]*types.Type{a, b})
	return slices.EqualFunc(a.Parts(), b.Parts(), func(a, b *types.Type) bool { return alike(a, b, exact, assumed) })
}
