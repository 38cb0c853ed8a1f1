package sym

// The states of a worklist hold under conditions that form a tree, so that paths
// which parted at a choice get their old condition back when they have all met again.
//
// Invariant: no input satisfies the guards of two states or results that are live.

import (
	"cmp"
	"slices"

	"pvsgo/runtime/value"
)

// A guard is a condition on top of that of its parent. The root has none.
type guard struct {
	parent *guard
	depth  int
	fact   Fact
	choice *choice // nil for what is left of several guards that were merged
}

// A choice divides a guard into children that exclude each other. They
// cover it, but for paths that are infeasible or have no value.
type choice struct {
	ways int
	at   *spot // where the step began that made it
}

func (c *Context) child(parent *guard, cond value.Value, of *choice) *guard {
	if cond.IsTrue() {
		return parent
	}
	c.serial++
	return &guard{parent, parent.depth + 1, Fact{cond, c.serial}, of}
}

// common returns the deepest guard that both g and h lie under.
func (g *guard) common(h *guard) *guard {
	for g != h {
		if g.depth < h.depth {
			g, h = h, g
		}
		g = g.parent
	}
	return g
}

// repeats reports whether g may depend on an earlier choice at the same spot.
func (g *guard) repeats(at *spot) bool {
	for ; g.parent != nil; g = g.parent {
		if g.choice == nil || g.choice.at == at {
			return true
		}
	}
	return false
}

// A guarded is values that hold under a guard.
type guarded struct {
	guard  *guard
	values []value.Value
}

// A portion is values that hold under a guard and a further condition.
type portion struct {
	guarded
	cond value.Value
}

type merger func(cond value.Value, a, b []value.Value) []value.Value

// join merges one or more cases, working up the tree from the deepest.
func (c *Context) join(cases []guarded, merge merger) guarded {
	byDepth, depth := map[int][]portion{}, 0
	for _, one := range cases {
		byDepth[one.guard.depth] = append(byDepth[one.guard.depth], portion{one, value.True})
		depth = max(depth, one.guard.depth)
	}
	for left := len(cases); left > 1; depth-- {
		level := byDepth[depth]
		delete(byDepth, depth)
		// Serials give a fixed order, with siblings together and the earliest first.
		slices.SortFunc(level, func(a, b portion) int {
			return cmp.Or(cmp.Compare(a.guard.parent.fact.Serial, b.guard.parent.fact.Serial), cmp.Compare(a.guard.fact.Serial, b.guard.fact.Serial))
		})
		for len(level) > 0 {
			n := 1
			for n < len(level) && level[n].guard.parent == level[0].guard.parent {
				n++
			}
			byDepth[depth-1] = append(byDepth[depth-1], joinSiblings(level[:n], merge))
			level, left = level[n:], left-(n-1)
		}
	}
	all := byDepth[depth][0]
	return guarded{c.child(all.guard, all.cond, nil), all.values}
}

// joinSiblings merges portions of the children of one guard into a portion of that guard.
func joinSiblings(siblings []portion, merge merger) portion {
	of := siblings[0].guard.choice
	exclusive := of != nil && !slices.ContainsFunc(siblings, func(p portion) bool { return p.guard.choice != of })
	whole := exclusive && len(siblings) == of.ways && !slices.ContainsFunc(siblings, func(p portion) bool { return !p.cond.IsTrue() })
	joined := portion{guarded{guard: siblings[0].guard.parent}, value.Bool(whole)}
	for _, p := range slices.Backward(siblings) {
		cond := value.And(p.guard.fact.Cond, p.cond)
		switch joined.cond = value.Or(cond, joined.cond); {
		case joined.values == nil:
			joined.values = p.values
		case exclusive:
			joined.values = merge(p.guard.fact.Cond, p.values, joined.values)
		default:
			joined.values = merge(cond, p.values, joined.values)
		}
	}
	return joined
}

// A cursor keeps the facts of one guard on the path.
type cursor struct {
	guards []*guard // from a child of the root down
	marks  []mark   // before each
}

// moveTo changes only the facts in which g differs from the previous guard.
func (u *cursor) moveTo(p *path, g *guard) {
	var missing []*guard
	for ; g.depth > len(u.guards) || g.depth > 0 && u.guards[g.depth-1] != g; g = g.parent {
		missing = append(missing, g)
	}
	if g.depth < len(u.guards) {
		p.backTo(u.marks[g.depth])
		u.guards, u.marks = u.guards[:g.depth], u.marks[:g.depth]
	}
	for _, g := range slices.Backward(missing) {
		u.guards, u.marks = append(u.guards, g), append(u.marks, p.mark())
		p.add(g.fact)
	}
}
