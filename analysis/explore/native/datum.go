package native

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"pvsgo/analysis/explore/kernel/fast"
	"pvsgo/runtime/sample"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate/ir"
)

// A datum is what is known of a value while code is generated:
// a *scalar, *aggregate, keyed, *closure, *handle, *interned or unknown. None changes once made.
type datum any

// An aggregate is a record, an array or a datatype value, part by part.
type aggregate struct {
	t     *types.Type
	tag   *scalar // 0 for a record, and the first index for an array
	parts []datum // of a datatype, one for each of t.Fields; those that its constructor lacks mean nothing
}

// A closure is a LAMBDA with the values of its free variables.
type closure struct {
	lambda   *ir.Stmt
	captured frame
	lo, hi   *scalar // of its parameter, or nil
}

// A handle is an aggregate that is kept in the worker's fast.Heap. Equal aggregates have equal handles.
type handle struct{ at *scalar }

// An interned value is one of a state that has not been looked up yet, as most are only passed on.
type interned struct {
	t      *types.Type
	slot   int
	number *scalar
}

// unknown is a symbolic value, or one that has no form here.
type unknown struct{}

func anyHandle(at *scalar) *handle { return &handle{at.narrowed(0, math.MaxInt32)} }

// known returns the datum for a value.
func known(v value.Value) datum {
	if n, ok := v.Index(); ok && -fast.MaxNumber <= n && n <= fast.MaxNumber {
		return constant(n)
	}
	tag, parts, ok := fast.Spread(v)
	if !ok {
		return unknown{}
	}
	a := &aggregate{v.Type(), constant(tag), sample.Each(parts, known)}
	for i := range a.parts {
		if !a.has(tag, i) {
			a.parts[i] = nil
		}
	}
	return a
}

// has reports whether part i means something when the tag is this.
func (a *aggregate) has(tag int64, i int) bool {
	return a.t.Kind != types.Data || slices.Contains(a.t.Constructors[tag].Fields, i)
}

func (a *aggregate) with(i int, part datum) *aggregate {
	parts := slices.Clone(a.parts)
	parts[i] = part
	return &aggregate{a.t, a.tag, parts}
}

// fromWord returns the value of type t that a word of the heap stands for.
func fromWord(word *scalar, t *types.Type) datum {
	if t.Scalar() {
		return word.narrowed(bounds(t))
	}
	return anyHandle(word)
}

// force looks up an interned value.
func (e *evaluator) force(d datum) datum {
	x, ok := d.(*interned)
	if !ok {
		return d
	}
	word := e.named(e.formula(math.MinInt64, math.MaxInt64, fmt.Sprintf("w.Load(%d, %%s)", x.slot), x.number))
	e.require(not(e.same(word, constant(fast.Unfit))))
	return fromWord(word, x.t)
}

// peek returns the word at an offset in the cell of h.
func (e *evaluator) peek(h *handle, offset *scalar) *scalar {
	return e.named(e.formula(-fast.MaxNumber, fast.MaxNumber, "w.Words[%s+%s]", h.at, offset))
}

// tag returns the tag of a value of type t.
func (e *evaluator) tag(d datum, t *types.Type) *scalar {
	switch d := d.(type) {
	case *aggregate:
		return d.tag
	case *handle:
		return e.peek(d, constant(fast.TagAt)).narrowed(bounds(t))
	}
	return d.(*scalar)
}

// open returns the record or datatype value d, of type t, part by part.
func (e *evaluator) open(d datum, t *types.Type) *aggregate {
	h, ok := d.(*handle)
	if !ok {
		return d.(*aggregate)
	}
	a := &aggregate{t: t, tag: constant(0)}
	if t.Kind == types.Data {
		a.tag = e.tag(h, t)
	}
	for i, field := range t.Fields {
		a.parts = append(a.parts, fromWord(e.peek(h, constant(int64(fast.PartsAt+i))), field.Type))
	}
	return a
}

// tabulate turns a closure over a small fixed range into an array. It leaves anything else as it is.
func (e *evaluator) tabulate(d datum) datum {
	c, ok := d.(*closure)
	if ok && c.lo == nil && isKeyed(c.lambda.Dst().Type) {
		return e.tabulateKeyed(c)
	} else if !ok || c.lo == nil || !c.lo.known() || !c.hi.known() || c.hi.lo-c.lo.lo >= fast.MaxCells {
		return d
	}
	a := &aggregate{t: c.lambda.Dst().Type, tag: c.lo}
	for i := c.lo.lo; i <= c.hi.lo; i++ {
		a.parts = append(a.parts, e.apply(c, []datum{constant(i)}, nil))
	}
	return a
}

// toWord returns the word that stands for d in the heap.
func (e *evaluator) toWord(d datum) *scalar {
	switch d := e.tabulate(e.force(d)).(type) {
	case nil:
		return constant(0)
	case *scalar:
		return d
	case *handle:
		return d.at
	case *closure:
		if d.lo == nil || !d.lo.known() || d.hi.known() {
			break
		}
		// A sequence whose length the state gives.
		last := e.limit(d.hi, d.lo.lo-1, d.lo.lo+int64(e.descents))
		if word, ok := e.cases(last, func(hi int64) datum { return e.toWord(&closure{d.lambda, d.captured, d.lo, constant(hi)}) }).(*scalar); ok {
			return word
		}
	case *aggregate:
		cell := func(tag int64) datum {
			words := []*scalar{constant(tag)}
			for i, part := range d.parts {
				if !d.has(tag, i) {
					part = nil
				}
				words = append(words, e.toWord(part))
			}
			return e.cell(words)
		}
		if word, ok := e.cases(d.tag, cell).(*scalar); ok {
			return word
		}
	}
	e.bail()
	return constant(0)
}

// constantCells are those that every heap starts with, so that their handles are known now.
type constantCells struct {
	cells   []string // as operands of fast.Heap.Cell
	handles map[string]int64
	size    int64
}

// cell returns the handle of the cell with this tag and these parts.
func (e *evaluator) cell(words []*scalar) *scalar {
	const maxSize = 1 << 14
	content := compose(strings.Repeat(", %s", len(words))[2:], words)
	c := &e.constants
	if _, ok := c.handles[content.code]; !ok && c.size < maxSize && !slices.ContainsFunc(words, func(x *scalar) bool { return !x.known() }) {
		c.cells, c.handles[content.code] = append(c.cells, content.code), fast.FirstHandle+c.size
		c.size += fast.CellSize(len(words) - 1)
	}
	if at, ok := c.handles[content.code]; ok {
		return constant(at)
	}
	return e.named(e.formula(0, math.MaxInt32, "w.Cell(%s)", content))
}

func isConstant(d datum) bool {
	switch d := d.(type) {
	case *scalar:
		return d.known()
	case *aggregate:
		return d.tag.known() && !slices.ContainsFunc(d.parts, func(part datum) bool { return !isConstant(part) })
	}
	return d == nil
}

// equal compares two values of type t.
func (e *evaluator) equal(a, b datum, t *types.Type) datum {
	a, b = e.force(a), e.force(b)
	x, isAggregate := a.(*aggregate)
	y, alsoAggregate := b.(*aggregate)
	switch {
	case a == unknown{} || b == unknown{}:
		return e.undecided()
	case a == nil || b == nil: // parts of a constructor that neither has
		return e.bail()
	case !isAggregate && (!alsoAggregate || isConstant(y)) || !alsoAggregate && isConstant(x):
		return e.same(e.toWord(a), e.toWord(b))
	case !alsoAggregate || isAggregate && x.tag.known():
		y = e.open(b, t)
	default:
		x, y = y, e.open(a, t)
	}
	// Now x is an aggregate in its own right, so comparing its parts comes to an end.
	return e.choose(e.same(x.tag, y.tag), func() datum {
		return e.cases(x.tag, func(tag int64) datum {
			var all datum = truth(true)
			for i, field := range t.Fields {
				if x.has(tag, i) {
					all = e.choose(all, func() datum { return e.equal(x.parts[i], y.parts[i], field.Type) }, func() datum { return truth(false) })
				}
			}
			return all
		})
	}, func() datum { return truth(false) })
}
