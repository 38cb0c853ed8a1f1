package represent

import (
	"math/big"
	"slices"

	"pvsgo/runtime/types"
)

// classes partitions aggregate types: two whose values meet must be stored
// alike, or passing a list or an array would mean copying it.
type classes struct {
	parent  map[*types.Type]*types.Type
	members map[*types.Type][]*types.Type // by root; absent for a class of one
	merged  map[*types.Type]*types.Type   // by root
}

func newClasses() *classes {
	return &classes{
		parent:  map[*types.Type]*types.Type{},
		members: map[*types.Type][]*types.Type{},
		merged:  map[*types.Type]*types.Type{},
	}
}

func (c *classes) root(t *types.Type) *types.Type {
	for c.parent[t] != nil {
		t = c.parent[t]
	}
	return t
}

func (c *classes) all(root *types.Type) []*types.Type {
	if members := c.members[root]; members != nil {
		return members
	}
	return []*types.Type{root}
}

func (c *classes) unite(a, b *types.Type) {
	if a.Kind == types.Number || a.Kind != b.Kind {
		return
	}
	a, b = c.root(a), c.root(b)
	if a == b {
		return
	}
	if len(c.all(a)) < len(c.all(b)) {
		a, b = b, a
	}
	c.parent[b] = a
	c.members[a] = append(c.all(a), c.all(b)...)
	theirs := b.Parts()
	for i, part := range a.Parts() {
		c.unite(part, theirs[i])
	}
}

// resolve returns the one type that stands for t's class. Each number in it is
// wide enough for every member.
func (c *classes) resolve(t *types.Type) *types.Type {
	if t.Kind == types.Number {
		return t
	}
	if t.Kind == types.Bool {
		return types.Boolean
	}
	root := c.root(t)
	if done := c.merged[root]; done != nil {
		return done
	}
	members := c.all(root)
	merged := *root
	if i := slices.IndexFunc(members, func(m *types.Type) bool { return m.Name != "" }); i >= 0 {
		merged = *members[i]
	}
	c.merged[root] = &merged
	parts := merged.Parts()
	for _, m := range members {
		merged.Notation = max(merged.Notation, m.Notation)
		for i, part := range m.Parts() {
			if part.Kind == types.Number {
				parts[i] = Hull(parts[i], part)
			}
		}
	}
	for i, part := range parts {
		parts[i] = c.resolve(part)
	}
	if merged.Kind == types.Func {
		merged.Params, merged.Result = slices.Clip(parts[:len(parts)-1]), parts[len(parts)-1]
	} else {
		merged.Fields = slices.Clone(merged.Fields)
		for i := range merged.Fields {
			merged.Fields[i].Type = parts[i]
		}
	}
	return &merged
}

// nothing is the type of a number that is never computed.
var nothing = types.Range(big.NewInt(0), big.NewInt(0))

// Hull returns a number type that includes a and b.
func Hull(a, b *types.Type) *types.Type {
	switch {
	case a == nothing:
		return b
	case b == nothing, a.Includes(b):
		return a
	case b.Includes(a):
		return b
	case !a.Integer || !b.Integer:
		return types.Real
	}
	return types.Range(Further(a.Lo, b.Lo, -1), Further(a.Hi, b.Hi, 1))
}

// Further returns the bound that lies further in a direction, -1 or 1. A nil bound is absent, and so is the furthest.
func Further(a, b *big.Int, direction int) *big.Int {
	if a == nil || b == nil {
		return nil
	}
	if a.Cmp(b) == direction {
		return a
	}
	return b
}
