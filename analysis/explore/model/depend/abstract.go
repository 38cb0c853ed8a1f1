package depend

import (
	"slices"

	"pvsgo/parser/source"
	"pvsgo/runtime/finite"
	"pvsgo/runtime/value"
	"pvsgo/translate/ir"
)

type dependence struct{ data, control Set }

func (d dependence) with(e dependence) dependence {
	return dependence{d.data.Union(e.data), d.control.Union(e.control)}
}

func (d dependence) asControl() dependence { return dependence{control: d.data.Union(d.control)} }

type form uint8

const (
	unknown   form = iota // any value, of any type, with this dependence
	known                 // a scalar
	aggregate             // a record, a constructor's value or an array
	closure
	failed // no value: the run has faulted, or a recursion has yet to return
)

// An abstract value is never changed. A part of the state that is kept as it was keeps its pointer.
type abstract struct {
	form
	dependence
	value value.Value

	parts  []*abstract
	tag    int
	first  int64         // the index of the first part, if ranged
	ranged bool          // it is an array over a range; so is a closure that has a count
	keys   []value.Value // of an array over any other domain

	lambda *ir.Stmt
	scope  *scope
	count  int64

	pos source.Pos // where it was stored
}

var (
	failure = &abstract{form: failed}
	blank   = &abstract{}
)

func opaque(d dependence) *abstract    { return &abstract{dependence: d} }
func constant(v value.Value) *abstract { return &abstract{form: known, value: v} }

func (v *abstract) withParts(parts []*abstract) *abstract {
	w := *v
	w.parts, w.pos = parts, source.Pos{}
	return &w
}

// use returns all that v depends on, and notes that as used.
func (a *Analysis) use(v *abstract) dependence {
	switch v.form {
	case aggregate:
		return a.useAll(v.parts)
	case closure:
		a.undecided++
		defer func() { a.undecided-- }()
		return v.with(a.use(a.apply(v, slices.Repeat([]*abstract{blank}, len(v.lambda.Blocks[0].Params)))))
	}
	a.used = a.used.Union(v.data).Union(v.control)
	return v.dependence
}

func (a *Analysis) useAll(vs []*abstract) (d dependence) {
	for _, v := range vs {
		d = d.with(a.use(v))
	}
	return d
}

// join returns a value that is x or y, as by chooses. It is x itself if x says as much.
func (a *Analysis) join(x, y *abstract, by dependence) *abstract {
	switch {
	case x == y, y.form == failed, x.form == known && y.form == known && x.value.Same(y.value):
		return x
	case x.form == failed:
		return y
	case x.form == aggregate && y.form == closure:
		y = a.tabulate(y, x.keys)
	case x.form == closure && y.form == aggregate:
		x = a.tabulate(x, y.keys)
	}
	var joined *abstract
	if x.form == aggregate && y.form == aggregate && x.tag == y.tag && x.first == y.first && len(x.parts) == len(y.parts) {
		parts := make([]*abstract, len(x.parts))
		for i := range parts {
			parts[i] = a.join(x.parts[i], y.parts[i], by)
		}
		if slices.Equal(parts, x.parts) {
			return x
		}
		joined = x.withParts(parts)
	} else {
		d := a.use(x).with(a.use(y)).with(by)
		if x.form == unknown && !a.isLeaf(x) && x.data.includes(d.data) && x.control.includes(d.control) {
			return x
		}
		joined = opaque(d)
	}
	// The place to show is that of the value which brings more data.
	if joined.pos = x.pos; !x.pos.IsValid() || y.pos.IsValid() && !x.data.includes(y.data) {
		joined.pos = y.pos
	}
	return joined
}

// isLeaf reports whether v is a leaf of the state as it was. No other value may pass for one.
func (a *Analysis) isLeaf(v *abstract) bool {
	for source := range v.data.All() {
		return source < len(a.leaves) && a.leaves[source] == v
	}
	return false
}

// tabulate returns the closure f as an array, if its range is small or these keys are its domain.
func (a *Analysis) tabulate(f *abstract, keys []value.Value) *abstract {
	t := f.lambda.Dst().Type
	if f.ranged && f.count <= finite.MaxLeaves {
		keys = nil
		for i := range f.count {
			keys = append(keys, value.Key(t.Params[0], f.first+i))
		}
	} else if _, _, ranged := t.Extent(); keys == nil || ranged {
		return f
	}
	array := &abstract{form: aggregate, first: f.first, ranged: f.ranged, keys: keys, pos: f.pos}
	for _, key := range keys {
		array.parts = append(array.parts, a.apply(f, a.ofValues(value.Arguments(key))))
	}
	return array
}

func (a *Analysis) field(r *abstract, i int) *abstract {
	if r.form == aggregate {
		return r.parts[i]
	}
	return a.partOf(r, dependence{})
}

// partOf returns some part of v, of which nothing is known but what it depends on.
func (a *Analysis) partOf(v *abstract, by dependence) *abstract {
	if v.form == failed {
		return v
	}
	return opaque(a.use(v).with(by))
}

// place returns the part of the array f that lies at key, or -1 if that is not known.
func (f *abstract) place(key []*abstract) int {
	if f.ranged && key[0].form == known {
		if i, ok := key[0].value.Index(); ok && i >= f.first && uint64(i-f.first) < uint64(len(f.parts)) {
			return int(i - f.first)
		}
		return -1
	}
	return slices.IndexFunc(f.keys, func(k value.Value) bool { return slices.EqualFunc(key, value.Arguments(k), (*abstract).is) })
}

// is reports whether v is known to be x, which holds no function.
func (v *abstract) is(x value.Value) bool {
	if v.form == aggregate {
		return v.tag == x.Tag() && slices.EqualFunc(v.parts, x.Parts(), (*abstract).is)
	}
	return v.form == known && v.value.Same(x)
}

func (a *Analysis) apply(f *abstract, key []*abstract) *abstract {
	switch f.form {
	case closure:
		if len(f.lambda.Args) > 0 { // it tests its range
			a.useAll(key)
		}
		return a.block(f.lambda.Blocks[0], f.scope, key)
	case aggregate:
		if i := f.place(key); i >= 0 {
			return f.parts[i]
		}
		by, cell := a.useAll(key), failure
		a.mayFail = true
		for _, part := range f.parts {
			cell = a.join(cell, part, by)
		}
		return a.taint(cell, func(d dependence) dependence { return d.with(by) }, nil)
	}
	return a.partOf(f, a.useAll(key))
}

// taint changes the dependence of each part of v that is not to be kept.
func (a *Analysis) taint(v *abstract, change func(dependence) dependence, keep func(*abstract) bool) *abstract {
	switch {
	case v.form == failed || keep != nil && keep(v):
		return v
	case v.form == aggregate && len(v.parts) > 0:
		parts := make([]*abstract, len(v.parts))
		for i, part := range v.parts {
			parts[i] = a.taint(part, change, keep)
		}
		return v.withParts(parts)
	}
	return &abstract{dependence: change(a.use(v)), pos: v.pos}
}

func (a *Analysis) update(f *abstract, key []*abstract, v *abstract, extends bool) *abstract {
	if f.form == closure {
		f = a.tabulate(f, nil)
	}
	if f.form == aggregate {
		parts := slices.Clone(f.parts)
		if i := f.place(key); i >= 0 {
			parts[i] = a.stored(v, parts[i])
			return f.withParts(parts)
		}
		if by := a.useAll(key); !extends {
			v = a.taint(a.stored(v, nil), func(d dependence) dependence { return d.with(by) }, nil)
			for i := range parts {
				parts[i] = a.join(parts[i], v, by)
			}
			return f.withParts(parts)
		}
	}
	return a.stored(a.partOf(f, a.useAll(key).with(a.use(v))), nil)
}

// stored returns v, marked with the place in the spec at which it replaces old.
func (a *Analysis) stored(v, old *abstract) *abstract {
	if v == old || v.form == failed || v.pos.IsValid() || a.isLeaf(v) {
		return v
	}
	w := *v
	w.pos = a.site
	return &w
}
