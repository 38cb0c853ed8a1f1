package bound

import (
	"maps"
	"slices"
	"strconv"

	"pvsgo/translate/typed"
)

// A value is what is known of the result of an expression. The zero value knows
// nothing, except that any function in it is a table: one that takes a step to apply.
type value struct {
	lo, hi poly              // of a number, or of the count of a datatype value's constructors that have fields
	parts  map[string]*value // of a record by name, or of a tuple by position

	apply  func(*value) *value // of a function that is no table; it charges its steps
	simple bool                // apply takes constant time and calls nothing, so it can stand for a table
	opaque bool                // may hold a function whose cost is not known

	whenTrue, whenFalse []poly // of a boolean: what is then at least 0
	trend               trend

	subtrees map[*typed.Variant][]*value // remembered, so that their sizes add up
}

// A trend says that a boolean has one value wherever a size is large enough. It is void without a size.
type trend struct {
	size  *symbol
	holds bool
}

func exactly(p poly) *value { return &value{lo: p, hi: p} }

func tuple(items ...*value) *value {
	v := &value{parts: map[string]*value{}}
	for i, item := range items {
		v.parts[strconv.Itoa(i)] = item
	}
	return v
}

func (v *value) exact() bool { return v.lo.equals(v.hi) }

func (v *value) part(name string) *value {
	if part := v.parts[name]; part != nil {
		return part
	}
	return &value{opaque: v.opaque}
}

func (v *value) item(i int) *value { return v.part(strconv.Itoa(i)) }

func (v *value) names() []string { return slices.Sorted(maps.Keys(v.parts)) }

func (v *value) costly() bool { return v.apply != nil && !v.simple }

// plain reports whether every function in v is a table.
func (v *value) plain() bool {
	for _, part := range v.parts {
		if !part.plain() {
			return false
		}
	}
	return !v.costly() && !v.opaque
}

func (v *value) withoutFunctions() *value {
	copied := &value{lo: v.lo, hi: v.hi, parts: maps.Clone(v.parts)}
	for name, part := range v.parts {
		copied.parts[name] = part.withoutFunctions()
	}
	return copied
}

// magnitude bounds the absolute value.
func (v *value) magnitude() poly { return larger(v.hi.loose(), v.lo.scale(-1).loose()) }

// join covers both x and y.
func (a *analyzer) join(x, y *value) *value {
	if x == y {
		return x
	}
	v := &value{lo: smaller(x.lo, y.lo), hi: larger(x.hi, y.hi), opaque: x.opaque || y.opaque}
	if x.costly() || y.costly() {
		v.apply = func(arg *value) *value { return a.join(a.apply(x, arg), a.apply(y, arg)) }
	}
	if x.parts != nil || y.parts != nil {
		v.parts = map[string]*value{}
		for _, name := range append(x.names(), y.names()...) {
			if v.parts[name] == nil {
				v.parts[name] = a.join(x.part(name), y.part(name))
			}
		}
	}
	return v
}

// fieldsOf lists the components of a record or a tuple, named as in value.parts.
func fieldsOf(t typed.Type) []typed.Field {
	switch t := typed.Base(t).(type) {
	case *typed.RecordType:
		return t.Fields
	case *typed.TupleType:
		fields := slices.Clone(t.Fields)
		for i := range fields {
			fields[i].Name = strconv.Itoa(i)
		}
		return fields
	}
	return nil
}

func isList(t typed.Type) bool {
	data := typed.DatatypeOf(t)
	return data != nil && data.Decl.Theory.Builtin && data.Decl.Name == "list"
}

// recursiveFields lists the fields of a variant that are of its own datatype.
func recursiveFields(variant *typed.Variant) (indexes []int) {
	for i, field := range variant.Fields {
		if data := typed.DatatypeOf(field.Type); data != nil && data.Decl.Data == variant.Constructor.Data {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// fields takes v apart. Each subtree but the last gets a symbol for its size, and the last has the rest.
func (a *analyzer) fields(v *value, variant *typed.Variant) []*value {
	if known := v.subtrees[variant]; known != nil {
		return known
	}
	fields := make([]*value, len(variant.Fields))
	for i := range fields {
		fields[i] = &value{opaque: v.opaque}
	}
	lo, hi := v.lo.shift(-1), v.hi.shift(-1)
	recursive := recursiveFields(variant)
	for n, i := range recursive {
		if n == len(recursive)-1 {
			fields[i].lo, fields[i].hi = lo, hi
		} else if hi == nil {
			lo = nil
		} else {
			s := a.symbol("")
			s.limit = hi
			fields[i].lo, fields[i].hi = variable(s), variable(s)
			lo, hi = lo.minus(variable(s)), hi.minus(variable(s))
		}
	}
	if v.subtrees == nil {
		v.subtrees = map[*typed.Variant][]*value{}
	}
	v.subtrees[variant] = fields
	return fields
}

// A binding gives the values that symbols stand for at a call.
type binding map[*symbol]*value

// bind matches the symbols of a general value with the parts of an actual one.
func (b binding) bind(general, actual *value) binding {
	for _, s := range general.hi.symbols() {
		if b[s] = actual; s.magnitude != nil {
			b[s.magnitude] = &value{lo: poly{}, hi: actual.magnitude()}
		}
	}
	for name, part := range general.parts {
		b.bind(part, actual.part(name))
	}
	return b
}

// upper bounds s from above.
func (b binding) upper(s *symbol) poly {
	if v := b[s]; v != nil {
		return v.hi
	}
	return variable(s)
}

// above bounds p from above at the call.
func (b binding) above(p poly) poly {
	if p == nil {
		return nil
	}
	sum := poly{}
	for key, t := range p {
		s, part := t.linear(), constant(1)
		switch {
		case len(t.factors) == 0 || s != nil && b[s] == nil:
			sum = sum.plus(poly{key: t})
			continue
		case s != nil && t.coefficient > 0:
			part = b[s].hi
		case s != nil && (b[s].lo != nil || s.magnitude != nil):
			part = b[s].lo
		case t.coefficient < 0:
			continue
		default:
			for s, o := range t.factors {
				for range int(o.Power) {
					part = part.times(b.upper(s).loose())
				}
			}
		}
		sum = sum.plus(part.scale(t.coefficient))
	}
	return sum
}

// result puts the call's sizes into a general result.
func (b binding) result(general *value, opaque bool) *value {
	v := &value{hi: b.above(general.hi), opaque: general.opaque || opaque}
	if general.parts != nil {
		v.parts = map[string]*value{}
		for name, part := range general.parts {
			v.parts[name] = b.result(part, opaque)
		}
	}
	return v
}
