package native

import (
	"slices"

	"pvsgo/runtime/sample"
	"pvsgo/runtime/types"
)

// An edge is the end of one way to a junction, and the values that it brings.
type edge struct {
	from   *block
	values []datum
}

// A junction is where ways meet.
type junction []*edge

// arrive ends the current way at j.
func (e *evaluator) arrive(j *junction, values ...datum) {
	if !e.at.dead {
		*j = append(*j, &edge{e.detach(), values})
	}
}

// meet goes on from j, and returns the count values that the ways bring, merged.
func (e *evaluator) meet(j junction, count int) []datum {
	if len(j) == 1 {
		e.at = j[0].from
		return j[0].values
	}
	merged := make([]datum, count)
	for i := range merged {
		merged[i] = e.merge(j, sample.Each(j, func(way *edge) datum { return way.values[i] }))
	}
	e.at = &block{dead: true}
	for _, way := range j {
		if !way.from.dead {
			if e.at.dead {
				e.at = e.newBlock()
			}
			way.from.next = e.at
		}
	}
	return merged
}

// onEach converts each way's value by code at the end of that way.
func (e *evaluator) onEach(j junction, values []datum, convert func(datum) datum) []datum {
	converted := make([]datum, len(values))
	for i, way := range j {
		if values[i] != nil {
			e.at = way.from
			converted[i] = convert(values[i])
			way.from = e.at
		}
	}
	return converted
}

// merge returns the value that is values[i] after way i. Where that is nil, any value will do.
func (e *evaluator) merge(j junction, values []datum) datum {
	if len(values) == 0 || slices.Contains(values, datum(unknown{})) {
		return unknown{}
	} else if !slices.ContainsFunc(values, func(d datum) bool { return d != values[0] }) {
		return values[0]
	}
	values = e.onEach(j, values, func(d datum) datum { return e.tabulate(e.force(d)) })
	model := values[slices.IndexFunc(values, func(d datum) bool { return d != nil })]
	if _, ok := model.(*scalar); ok {
		return e.mergeScalars(j, values)
	}
	if k, ok := model.(keyed); ok && !slices.ContainsFunc(values, func(d datum) bool { return !k.sameDomain(d) }) {
		if cells, ok := e.merge(j, sample.Each(values, func(d datum) datum { return d.(keyed).cells })).(*aggregate); ok {
			return keyed{cells}
		}
	}
	if a, ok := model.(*aggregate); ok && !e.recursive(a.t) && !slices.ContainsFunc(values, a.unlike) {
		pick := func(of func(*aggregate) datum) datum {
			return e.merge(j, sample.Each(values, func(d datum) datum {
				if d == nil {
					return nil
				}
				return of(d.(*aggregate))
			}))
		}
		merged := &aggregate{t: a.t, tag: pick(func(b *aggregate) datum { return b.tag }).(*scalar)}
		for i := range a.parts {
			merged.parts = append(merged.parts, pick(func(b *aggregate) datum { return b.parts[i] }))
		}
		return merged
	}
	return anyHandle(e.mergeScalars(j, e.onEach(j, values, func(d datum) datum { return e.toWord(d) })))
}

// unlike reports whether d cannot be merged with a part by part.
func (a *aggregate) unlike(d datum) bool {
	b, ok := d.(*aggregate)
	return d != nil && (!ok || len(a.parts) != len(b.parts) || a.t.Kind == types.Func && a.tag.lo != b.tag.lo)
}

func (e *evaluator) mergeScalars(j junction, values []datum) *scalar {
	var hull *scalar
	alike := true
	for _, d := range values {
		if x, ok := d.(*scalar); ok && hull == nil {
			hull = x
		} else if ok {
			alike = alike && x.code == hull.code
			hull = hull.within(min(hull.lo, x.lo), max(hull.hi, x.hi))
		}
	}
	if hull.known() || alike && !slices.Contains(values, nil) {
		return hull
	}
	v := e.newVariable(hull.lo, hull.hi)
	for i, way := range j {
		x, ok := values[i].(*scalar)
		if !ok {
			x = constant(hull.lo)
		}
		e.at = way.from
		e.assign(v, x)
	}
	return v
}

func (e *evaluator) recursive(t *types.Type) bool {
	is, ok := e.recursiveTypes[t]
	if !ok {
		is = slices.ContainsFunc(t.Parts(), func(part *types.Type) bool { return part.Contains(func(u *types.Type) bool { return u == t }) })
		e.recursiveTypes[t] = is
	}
	return is
}

// choose returns the value of one side or the other.
func (e *evaluator) choose(condition datum, then, otherwise func() datum) datum {
	x, ok := condition.(*scalar)
	if !ok {
		return e.undecided()
	}
	var j junction
	e.branch(x, func() { e.arrive(&j, then()) }, func() { e.arrive(&j, otherwise()) })
	return e.meet(j, 1)[0]
}

// cases returns what each gives for the value that x has.
func (e *evaluator) cases(x *scalar, each func(int64) datum) datum {
	var j junction
	var halve func(lo, hi int64)
	halve = func(lo, hi int64) {
		if e.spend(); lo == hi {
			e.arrive(&j, each(lo))
			return
		}
		middle := lo + (hi-lo)/2
		e.branch(e.lessEq(x, constant(middle)), func() { halve(lo, middle) }, func() { halve(middle+1, hi) })
	}
	halve(x.lo, x.hi)
	return e.meet(j, 1)[0]
}
