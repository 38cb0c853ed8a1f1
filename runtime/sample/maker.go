package sample

import (
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A Maker turns samples into values.
type Maker struct {
	// elements holds the unknowns that stand for members of uninterpreted types. They all differ.
	elements []value.Value
	// printer, if set, makes functions in the form that prints best.
	printer *sym.Context
}

// AssumeDistinct tells c that the members of uninterpreted types that m has made all differ.
func (m *Maker) AssumeDistinct(c *sym.Context) { AssumeDistinct(c, m.elements) }

// AssumeDistinct tells c that these members of uninterpreted types all differ.
func AssumeDistinct(c *sym.Context, elements []value.Value) {
	for i, x := range elements {
		for _, y := range elements[:i] {
			if x.Type().Family == y.Type().Family {
				c.Assume(value.Not(value.Equal(x, y)))
			}
		}
	}
}

// HasElements reports whether m has made a member of an uninterpreted type.
func (m *Maker) HasElements() bool { return len(m.elements) > 0 }

// Elements lists those members.
func (m *Maker) Elements() []value.Value { return slices.Clone(m.elements) }

// Value returns s as a value.
func (m *Maker) Value(s *Sample) value.Value {
	switch t := s.t; {
	case t.Kind == types.Number:
		return value.Number(s.number)
	case t.Kind == types.Bool:
		return value.Bool(s.tag == 1)
	case t.Kind == types.Opaque:
		element := value.Symbol(t.Name+"!"+num.Int(int64(s.tag+1)).String(), t)
		if !slices.Contains(m.elements, element) {
			m.elements = append(m.elements, element)
		}
		return element
	case t.Kind == types.Func:
		return m.function(s)
	case IsSequence(t):
		return value.Record(t, value.Int(int64(len(s.parts))), value.Array(t.Fields[1].Type, Each(s.parts, m.Value)...))
	case t.Kind == types.Record:
		return value.Record(t, Each(s.parts, m.Value)...)
	case len(s.parts) == 0:
		return value.Enum(t, s.tag)
	}
	return value.Construct(s.t, s.tag, Each(s.parts, m.Value)...)
}

// withoutIdlePoints returns the function s without the points that a later one hides, or that have its default.
func (s *Sample) withoutIdlePoints() *Sample {
	result := &Sample{t: s.t, parts: []*Sample{s.parts[0]}}
	for i, key := range s.keys {
		hidden := slices.ContainsFunc(s.keys[i+1:], func(later []*Sample) bool { return allSame(key, later) })
		if !hidden && !s.parts[i+1].same(s.parts[0]) {
			result.keys, result.parts = append(result.keys, key), append(result.parts, s.parts[i+1])
		}
	}
	return result
}

// concise returns the function s with its commonest value as the default, and its other points in order.
func (s *Sample) concise() *Sample {
	if len(s.t.Params) > 1 || !s.t.Params[0].Scalar() || Count(s.t.Params) > maxModelCells {
		return s.withoutIdlePoints()
	}
	keys := domain(s.t)
	cells := Each(keys, func(key []*Sample) *Sample {
		for i, point := range slices.Backward(s.keys) {
			if point[0].same(key[0]) {
				return s.parts[i+1]
			}
		}
		return s.parts[0]
	})
	others := func(cell *Sample) int { return len(slices.DeleteFunc(slices.Clone(cells), cell.same)) }
	common := slices.MinFunc(append(s.parts[:1:1], cells...), func(a, b *Sample) int { return others(a) - others(b) })
	result := &Sample{t: s.t, parts: []*Sample{common}}
	for i, cell := range cells {
		if !cell.same(common) {
			result.keys, result.parts = append(result.keys, keys[i]), append(result.parts, cell)
		}
	}
	return result
}

func (m *Maker) function(s *Sample) value.Value {
	if m.printer != nil {
		s = s.concise()
	}
	cells := Each(s.parts, m.Value)
	keys := Each(s.keys, func(key []*Sample) []value.Value { return Each(key, m.Value) })
	for _, cell := range cells {
		value.Share(cell)
	}
	signature := &value.Signature{Type: s.t, Names: []string{"i", "j", "k"}[:min(3, len(s.t.Params))]}
	lookUp := func(_ *sym.Context, x value.Value) value.Value {
		result, args := cells[0], value.Arguments(x)
		for i, key := range keys {
			hit := value.True
			for j := range key {
				hit = value.And(hit, value.Equal(args[j], key[j]))
			}
			result = value.If(hit, cells[i+1], result)
		}
		return result
	}
	index := s.t.Params[0]
	var f value.Value
	switch {
	case m.printer != nil && (len(s.t.Params) > 1 || !index.Word() || index.Lo.Sign() != 0 || Count(s.t.Params) > maxShownCells):
		f = m.printer.Normal(sym.Lambda1(signature, func(*sym.Context, value.Value) value.Value { return cells[0] }))
		for i, key := range keys {
			f = value.Updated(f, key, cells[i+1], false)
		}
	case len(s.t.Params) == 1 && index.Word():
		f = sym.LambdaIn(signature, value.Int(index.Lo.Int64()), value.Int(index.Hi.Int64()), lookUp)
	case len(s.t.Params) == 1 && index.Scalar() && index.Kind != types.Number:
		f = sym.LambdaIn(signature, value.Int(0), value.Int(int64(len(index.Constructors)-1)), lookUp)
	default:
		f = sym.Lambda1(signature, lookUp)
	}
	return f
}

// Text returns s in PVS.
func (s *Sample) Text() string {
	m := Maker{printer: sym.New(sym.Options{})}
	return m.printer.Normal(m.Value(s)).String()
}
