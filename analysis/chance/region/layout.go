package region

import (
	"math/rand/v2"
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/sample"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A shape is a value in terms of variables.
type shape struct {
	t      *types.Type
	scalar *expr       // a number, a tag or the length of a sequence's cells
	parts  []*shape    // fields, by their index in the type, or cells
	first  int64       // the index of the first cell
	long   bool        // an unknown array whose cells may stand for slots
	seen   value.Value // the table that read last gave it
	sealed bool        // not spelt out: it is drawn whole, and conditions cannot look into it
}

// A layout spells out the unknowns as variables, recursive types and sequences down to some depth.
// Where a variable is not part of the value, as under another constructor, its facts pin it
// to one number, so that points and values match one to one.
type layout struct {
	problem
	*algebra
	depth     int
	unknowns  []*shape
	shapes    map[value.Value]*shape // of the unknowns, and of the terms translated so far
	bound     map[value.Value]*shape // of the bound variables in scope, and of the terms that have them
	instances int                    // of quantifiers, in the condition in hand
	hasLong   bool                   // whether some array is long
	reads     []read                 // of slots, by the region in hand
	inOrder   map[*shape]bool        // the long arrays that have no slots in that region
	vague     bool                   // whether some part has values that the variables do not count
}

const (
	maxDepth     = 64
	maxVariables = 1 << 14
	maxLength    = 1 << 12 // of a sequence that is drawn
)

func newLayout(a *algebra, unknowns []value.Value, depth int) *layout {
	l := &layout{algebra: a, depth: depth, shapes: map[value.Value]*shape{}}
	for _, u := range unknowns {
		s := l.spell(u.Type(), a.yes, nil)
		l.unknowns, l.shapes[u.Whole()] = append(l.unknowns, s), s
	}
	return l
}

func (l *layout) declare(whole bool, r interval, present *expr) *expr {
	if r.Empty() {
		r, l.facts = value.Only(zero), append(l.facts, l.not(present))
	}
	x := l.variable(whole)
	l.vars, l.box = append(l.vars, x), append(l.box, r)
	if present != l.yes {
		l.facts = append(l.facts, l.or(present, l.equal(x, l.number(resting(r)))))
	}
	return x
}

// resting returns the number that a variable is pinned to where it is no part of the value.
func resting(r interval) num.Num {
	if r.HasLo {
		return r.Lo
	}
	return r.Hi
}

// spell returns the shape of an unknown of type t, which is part of the value where present holds.
func (l *layout) spell(t *types.Type, present *expr, within []*types.Type) *shape {
	s := &shape{t: t}
	nesting := 0
	for _, outer := range within {
		nesting += int(num.Bit(outer.Family == t.Family))
	}
	lo, hi, isArray := t.Extent()
	switch room := int64(maxVariables - len(l.vars)); {
	case t.Kind == types.Number:
		s.scalar = l.declare(t.Integer, interval(value.Bounds(value.Symbol("", t))), present)
	case sample.IsSequence(t):
		l.vague = true
		length := l.declare(true, from(zero), present)
		cells := &shape{t: t.Fields[1].Type, scalar: length}
		for i := range min(l.depth, int(room)) {
			cells.parts = append(cells.parts, l.spell(cells.t.Result, l.less(l.integer(i), length), within))
		}
		s.parts = []*shape{{t: t.Fields[0].Type, scalar: length}, cells}
	case t.Kind == types.Record:
		for _, f := range t.Fields {
			s.parts = append(s.parts, l.spell(f.Type, present, within))
		}
	case isArray && hi-lo < room:
		s.first, s.long = lo, hi-lo >= maxReads
		l.hasLong = l.hasLong || s.long
		for range hi - lo + 1 {
			s.parts = append(s.parts, l.spell(t.Result, present, within))
		}
	case t.Kind == types.Func || t.Kind == types.Opaque:
		s.sealed, l.vague = true, true
	case t.Kind == types.Data && nesting > 0 && (nesting > l.depth || room <= 0):
		s.sealed = true
		l.declare(true, from(zero), present) // stands for the infinitely many values
	default:
		s.scalar = l.declare(true, value.Between(zero, num.Int(int64(len(t.Constructors)-1))), present)
		for i, f := range t.Fields {
			s.parts = append(s.parts, l.spell(f.Type, l.and(present, l.hasField(s, i)), append(within, t)))
		}
	}
	return s
}

// hasField returns whether the constructor of the datatype value s has field i.
func (l *layout) hasField(s *shape, i int) *expr {
	has, always := l.no, true
	for tag, c := range s.t.Constructors {
		if slices.Contains(c.Fields, i) {
			has = l.or(has, l.equal(s.scalar, l.integer(tag)))
		} else {
			always = false
		}
	}
	return l.or(l.truth(always), has)
}

// build returns the value that s has at the point in hand. It is absent if there is none to be had.
func (s *shape) build(random *rand.Rand) value.Value {
	t := s.t
	switch {
	case s.sealed:
		return invent(t, random)
	case t.Kind == types.Number:
		return value.Number(s.scalar.value)
	case t.Kind == types.Record:
		return value.Record(t, buildAll(s.parts, random)...)
	case t.Kind == types.Func && s.scalar == nil:
		return value.TableFrom(t, s.first, buildAll(s.parts, random)...)
	case t.Kind == types.Func:
		if num.GreaterInt(s.scalar.value, maxLength) {
			return value.Absent
		}
		length := int(s.scalar.value.Int64())
		cells := buildAll(s.parts[:min(length, len(s.parts))], random)
		for len(cells) < length {
			cells = append(cells, invent(t.Result, random))
		}
		return value.Array(t, cells...)
	}
	tag := int(s.scalar.value.Int64())
	return value.Construct(t, tag, sample.Each(t.Constructors[tag].Fields, func(i int) value.Value { return s.parts[i].build(random) })...)
}

func buildAll(shapes []*shape, random *rand.Rand) []value.Value {
	return sample.Each(shapes, func(s *shape) value.Value { return s.build(random) })
}

func invent(t *types.Type, random *rand.Rand) value.Value {
	drawn := (&sample.Generator{Rand: random, Ends: true}).Draw([]*types.Type{t})[0]
	if drawn == nil {
		return value.Absent
	}
	return new(sample.Maker).Value(drawn)
}

// read gives the variables of s the values that they have in v, as far as v shows them.
func (s *shape) read(v value.Value) {
	switch kind := v.Kind(); {
	case s.sealed:
	case kind == value.KindNumber:
		s.scalar.value = v.Num()
	case kind == value.KindRecord:
		for i, part := range s.parts {
			part.read(v.Field(i))
		}
	case kind == value.KindTable && v.Table().Complete():
		s.seen = v
		for i, cell := range v.Table().Cells() {
			if i < len(s.parts) {
				s.parts[i].read(cell)
			}
		}
	case v.HasTag():
		s.scalar.value = num.Int(int64(v.Tag()))
		for i, field := range s.t.Constructors[v.Tag()].Fields {
			s.parts[field].read(v.Arg(i))
		}
	}
}
