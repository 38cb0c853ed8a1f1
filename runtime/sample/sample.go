// Package sample invents concrete values: all of a small type, random ones, smaller ones,
// and those of a solver's model.
package sample

import (
	"math/big"
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A Sample is a value in a form that is easy to shrink. It never changes.
// Nil stands for the lack of one, as of an empty type.
type Sample struct {
	t      *types.Type
	number num.Num
	tag    int // a constructor, or which element of an uninterpreted type
	// parts are fields, or the items of a sequence. Of a function they are
	// its value almost everywhere, and then its value at each of keys.
	parts []*Sample
	keys  [][]*Sample
}

func compound(t *types.Type, tag int, parts []*Sample) *Sample {
	if slices.Contains(parts, nil) {
		return nil
	}
	return &Sample{t: t, tag: tag, parts: parts}
}

// Each maps f over items.
func Each[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

// fields returns the types of the fields of a record, or of the constructor with this tag.
func fields(t *types.Type, tag int) []*types.Type {
	if t.Kind == types.Record {
		return t.Parts()
	}
	return t.Arguments(tag)
}

// IsSequence reports whether t is a finite sequence, whose second field has as many cells as its first says.
func IsSequence(t *types.Type) bool {
	if t.Kind != types.Record || len(t.Fields) != 2 || t.Fields[0].Name != "length" || t.Fields[1].Name != "seq" {
		return false
	}
	length, seq := t.Fields[0].Type, t.Fields[1].Type
	return length.Lo != nil && length.Lo.Sign() == 0 && length.Hi == nil && seq.Kind == types.Func && seq.Params[0].Hi == nil
}

func itemType(sequence *types.Type) *types.Type { return sequence.Fields[1].Type.Result }

// hasKeys reports whether the arguments of a function of type t can be compared.
func hasKeys(t *types.Type) bool {
	return !slices.ContainsFunc(t.Params, (*types.Type).HoldsFunction)
}

// nearest returns the number within the bounds of t that is nearest to x.
func nearest(t *types.Type, x num.Num) num.Num {
	if t.Lo != nil && num.Less(x, num.FromBig(t.Lo)) {
		return num.FromBig(t.Lo)
	}
	if t.Hi != nil && num.Less(num.FromBig(t.Hi), x) {
		return num.FromBig(t.Hi)
	}
	return x
}

// simplest returns the sample of t that shrinking aims for. It uses no datatype that it is within.
func simplest(t *types.Type, within ...*types.Type) *Sample {
	part := func(p *types.Type) *Sample { return simplest(p, append(within, t)...) }
	switch {
	case slices.Contains(within, t), t.Lo != nil && t.Hi != nil && t.Lo.Cmp(t.Hi) > 0:
		return nil
	case t.Kind == types.Number:
		return &Sample{t: t, number: nearest(t, num.Int(0))}
	case t.Kind == types.Func:
		return compound(t, 0, []*Sample{part(t.Result)})
	case t.Kind == types.Opaque || IsSequence(t):
		return &Sample{t: t}
	case t.Kind == types.Record:
		return compound(t, 0, Each(t.Parts(), part))
	}
	for tag := range t.Constructors {
		if s := compound(t, tag, Each(fields(t, tag), part)); s != nil {
			return s
		}
	}
	return nil
}

// MaxCount is the most cases that are tried to exhaust a formula.
const MaxCount = 1 << 16

// Count returns how many combinations of values the types have. It is above MaxCount
// if there are more than that, or if some type is empty or cannot be gone through.
func Count(ts []*types.Type, within ...*types.Type) int {
	n := 1
	for _, t := range ts {
		n = int(min(int64(n)*int64(count(t, within)), MaxCount+1))
	}
	return n
}

func count(t *types.Type, within []*types.Type) int {
	n := MaxCount + 1
	if slices.Contains(within, t) {
		return n
	}
	switch within = append(within, t); t.Kind {
	case types.Number:
		if t.Word() {
			if span := new(big.Int).Sub(t.Hi, t.Lo); span.Sign() >= 0 && span.Cmp(big.NewInt(MaxCount)) < 0 {
				n = int(span.Int64()) + 1
			}
		}
	case types.Record:
		n = Count(t.Parts(), within...)
	case types.Func:
		if points := Count(t.Params, within...); points <= maxTableCells && hasKeys(t) {
			n = Count(slices.Repeat([]*types.Type{t.Result}, points), within...)
		}
	case types.Bool, types.Enum, types.Data:
		n = 0
		for tag := range t.Constructors {
			n = min(n+Count(fields(t, tag), within...), MaxCount+1)
		}
	}
	return n
}

// Combination returns number k of those that Count counts.
func Combination(ts []*types.Type, k int) []*Sample {
	return Each(ts, func(t *types.Type) *Sample {
		n := count(t, nil)
		digit := k % n
		k /= n
		return nth(t, digit)
	})
}

func nth(t *types.Type, k int) *Sample {
	switch t.Kind {
	case types.Number:
		return &Sample{t: t, number: num.AddInt(num.FromBig(t.Lo), int64(k))}
	case types.Record:
		return compound(t, 0, Combination(t.Parts(), k))
	case types.Func:
		keys := domain(t)
		cells := Combination(slices.Repeat([]*types.Type{t.Result}, len(keys)), k)
		return &Sample{t: t, keys: keys, parts: append([]*Sample{simplest(t.Result)}, cells...)}
	}
	tag := 0
	for ; k >= Count(fields(t, tag)); tag++ {
		k -= Count(fields(t, tag))
	}
	return compound(t, tag, Combination(fields(t, tag), k))
}

// domain lists the arguments of a function type that has few.
func domain(t *types.Type) (keys [][]*Sample) {
	for k := range Count(t.Params) {
		keys = append(keys, Combination(t.Params, k))
	}
	return keys
}

const (
	maxTableCells = 64 // a function of no more points gets a value at each
	maxShownCells = 8  // an array of no more is printed cell by cell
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
