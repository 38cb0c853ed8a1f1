package plan

import (
	"slices"
	"strings"

	"pvsgo/runtime/finite"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A Part is the state, or a field or a cell in it. Records and small arrays are spread into further parts.
// The leaves of the concrete attributes are the slots, in the same order.
type Part struct {
	Name      string
	Type      *types.Type
	Path      []int64 // as in Slot
	Attribute int     // -1 for a record of attributes
	Leaf      int     // its index among the leaves; -1 if it is spread
	Parts     []*Part
	Keys      []value.Value // of an array, for each part
}

// A Shape is how a state's type comes apart.
type Shape struct {
	Root               *Part
	Attributes, Leaves []*Part
}

// ShapeOf takes the type of a state apart.
func ShapeOf(state *types.Type) *Shape {
	s := new(Shape)
	s.Root = s.part(state, "", nil, -1)
	return s
}

func (s *Shape) part(t *types.Type, name string, path []int64, attribute int) *Part {
	p := &Part{Name: name, Type: t, Path: path, Attribute: attribute, Leaf: -1}
	isRecord := t.Kind == types.Record && !finite.IsSequence(t)
	if attribute < 0 && !isRecord {
		if name == "" {
			p.Name = "state"
		}
		p.Attribute, s.Attributes = len(s.Attributes), append(s.Attributes, p)
	}
	add := func(t *types.Type, name string, index int64) {
		p.Parts = append(p.Parts, s.part(t, name, append(slices.Clone(path), index), p.Attribute))
	}
	switch {
	case isRecord:
		for i, f := range t.Fields {
			add(f.Type, strings.TrimPrefix(name+"`"+f.Name, "`"), int64(i))
		}
	case t.Kind == types.Func && finite.Leaves(t) <= finite.MaxLeaves:
		p.Keys = finite.Keys(t)
		lo, _, _ := t.Extent()
		for i, key := range p.Keys {
			text := key.String()
			if len(t.Params) == 1 {
				text = "(" + text + ")"
			}
			add(t.Result, p.Name+text, lo+int64(i))
		}
	default:
		p.Leaf, s.Leaves = len(s.Leaves), append(s.Leaves, p)
	}
	return p
}

// Of returns part i of v, which is a value of the spread part p.
func (p *Part) Of(c *sym.Context, v value.Value, i int) value.Value {
	if p.Type.Kind == types.Record {
		return v.Field(i)
	}
	return c.ApplyN(v, "", value.Arguments(p.Keys[i])...)
}

// Join returns the value of the spread part p that has these parts. It takes the slice over.
func (p *Part) Join(parts []value.Value) value.Value {
	t := p.Type
	if t.Kind == types.Record {
		return value.Record(t, parts...)
	}
	if lo, _, ranged := t.Extent(); ranged {
		return value.TableFrom(t, lo, parts...)
	}
	// Only a range has complete tables. The base of this one is never reached with a key of its domain.
	names := []string{"x"}
	for len(names) < len(t.Params) {
		names = append(names, names[len(names)-1]+"x")
	}
	for _, part := range parts {
		value.Share(part)
	}
	usual := parts[0] // but a base that never changes lets a trace show each write alone
	if r := t.Result; r.Scalar() && (r.Lo == nil || r.Lo.Sign() <= 0) && (r.Hi == nil || r.Hi.Sign() >= 0) {
		usual = value.Key(r, 0)
	}
	table := value.Overlay(sym.Lambda(&value.Signature{Type: t, Names: names}, func(*sym.Context, []value.Value) value.Value { return usual }), false)
	for i, key := range p.Keys {
		if !parts[i].Same(usual) {
			table = table.Set(key, parts[i], 0)
		}
	}
	return table.Value()
}

// Build returns a value of p. The function whole gives those parts that are not to be joined from theirs, and every leaf.
func (p *Part) Build(whole func(*Part) (value.Value, bool)) value.Value {
	if v, ok := whole(p); ok {
		return v
	}
	parts := make([]value.Value, len(p.Parts))
	for i, part := range p.Parts {
		parts[i] = part.Build(whole)
	}
	return p.Join(parts)
}

// Visit calls visit on p with its value v, and goes on to the parts if that returns true.
func (p *Part) Visit(c *sym.Context, v value.Value, visit func(*Part, value.Value) bool) {
	if visit(p, v) {
		for i, part := range p.Parts {
			part.Visit(c, p.Of(c, v, i), visit)
		}
	}
}

// Tabulate returns v, of type t, with each array in it as a complete table. The prelude's
// operations on sets do not know the bounds of their members, so equal sets come in many forms.
func Tabulate(c *sym.Context, v value.Value, t *types.Type) value.Value {
	if v.IsTerm() || !v.HoldsFunction() || finite.IsSequence(t) {
		return v
	}
	each := func(ts []*types.Type) []value.Value {
		parts := slices.Clone(v.Parts())
		for i, part := range parts {
			parts[i] = Tabulate(c, part, ts[i])
		}
		return parts
	}
	switch lo, hi, ranged := t.Extent(); {
	case t.Kind == types.Record:
		return value.Record(t, each(t.Parts())...)
	case t.Kind == types.Data:
		return value.Construct(t, v.Tag(), each(t.Arguments(v.Tag()))...)
	case ranged && hi-lo < finite.MaxLeaves:
		var cells []value.Value
		for i := lo; i <= hi; i++ {
			cells = append(cells, Tabulate(c, c.ApplyN(v, "", value.Key(t.Params[0], i)), t.Result))
		}
		return value.TableFrom(t, lo, cells...)
	}
	return v
}

// IsListed reports whether an interned slot of type t numbers its values by their places in finite.Values.
func IsListed(t *types.Type) bool {
	const most = 256 // native reads their parts from tables of bytes
	return !t.Scalar() && !t.HoldsFunction() && 0 < finite.Count(t) && finite.Count(t) <= most
}
