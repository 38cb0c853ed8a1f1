package value

import "pvsgo/runtime/fault"

// A value may use one part many times, so its text can be exponentially longer than
// the value is. What walks a value remembers the parts that were much work.

const (
	// MaxPrinted is the most numbers, constructors and other parts that the text of a value has.
	MaxPrinted = 1 << 28
	// worthRemembering is how many steps a part must have taken.
	worthRemembering = 1 << 10
)

// Size returns how many parts the text of the normal value v has, or any number above MaxPrinted
// if it has more. What holds a term counts as one, as the parts that it repeats are written once.
func (v Value) Size() int64 { return new(measurer).size(v) }

// CheckPrintable raises a fault if v is too large to be written out.
func (v Value) CheckPrintable(site string) {
	if v.Size() > MaxPrinted {
		panic(fault.TooLarge.New(site, "the value is too large to be written out: it has more than %d parts", MaxPrinted))
	}
}

type measurer struct {
	sizes map[*node]int64
	depth int
}

func (m *measurer) size(v Value) (n int64) {
	if v.p == nil || len(v.p.parts) == 0 && v.p.kind != KindTable {
		return 1
	}
	if n, known := m.sizes[v.p]; known {
		return n
	}
	if m.depth++; m.depth&fault.HopMask == 0 {
		n = fault.Deeper(0, "", "", func() int64 { return m.spine(v) })
	} else {
		n = m.spine(v)
	}
	if m.depth--; n >= worthRemembering {
		if m.sizes == nil {
			m.sizes = map[*node]int64{}
		}
		m.sizes[v.p] = n
	}
	return n
}

// spine follows the last parts in a loop, so that a long list needs no stack.
func (m *measurer) spine(v Value) (n int64) {
	for n++; v.p != nil && !v.has(holdsTerm) && n <= MaxPrinted; n++ {
		parts := v.children()
		if len(parts) == 0 {
			break
		}
		for _, part := range parts[:len(parts)-1] {
			if n += m.size(part); n > MaxPrinted {
				return n
			}
		}
		v = parts[len(parts)-1]
	}
	return n
}

// A comparer holds the state of one Same.
type comparer struct {
	steps, depth int
	equal        map[[2]*node]bool
}

// all is Same for each pair of parts.
func (c *comparer) all(a, b []Value) bool {
	for i, v := range a {
		if w := b[i]; v != w && !c.part(v, w) {
			return false
		}
	}
	return true
}

func (c *comparer) part(v, w Value) (same bool) {
	pair, before := [2]*node{v.p, w.p}, c.steps
	if c.equal != nil && v.n == w.n && c.equal[pair] {
		return true
	}
	if c.depth++; c.depth&fault.HopMask == 0 {
		*c, same = sameDeeper(*c, v, w)
	} else {
		same = c.same(v, w)
	}
	if c.depth--; same && c.steps-before >= worthRemembering {
		if c.equal == nil {
			c.equal = map[[2]*node]bool{}
		}
		c.equal[pair] = true
	}
	return same
}

// sameDeeper takes a copy, so that any other comparer stays off the heap.
func sameDeeper(c comparer, v, w Value) (comparer, bool) {
	same := fault.Deeper(0, "", "", func() bool { return c.same(v, w) })
	return c, same
}
