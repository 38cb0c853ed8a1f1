package region

import (
	"maps"

	"pvsgo/runtime/num"
	"pvsgo/runtime/sample"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// An obstacle is why a term has no shape. It is raised as a panic, and caught by condition.
type obstacle uint8

const (
	translated obstacle = iota
	tooShallow          // a deeper layout may do
	reordered           // an array has lost its slots
	foreign             // a wide quantifier, a folded call, or a symbol that is not an unknown
)

// condition translates a boolean term.
func (l *layout) condition(v value.Value) (fact *expr, why obstacle) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case obstacle:
			why = r
		default:
			panic(r)
		}
	}()
	l.instances, l.bound = 0, map[value.Value]*shape{}
	return l.test(v), translated
}

func (l *layout) test(v value.Value) *expr { return l.isTrue(l.scalar(v)) }

// isTrue returns the tag of a boolean as a condition.
func (l *layout) isTrue(e *expr) *expr {
	if e.op == variable {
		return l.lessEq(l.yes, e)
	}
	return e
}

func (l *layout) scalar(v value.Value) *expr { return l.open(l.shape(v)).scalar }

// open returns s, which is about to be looked into.
func (l *layout) open(s *shape) *shape {
	switch {
	case s == nil:
		panic(foreign)
	case s.sealed && s.t.Kind == types.Data:
		panic(tooShallow)
	case s.sealed:
		panic(foreign)
	}
	return s
}

func (l *layout) shape(v value.Value) *shape {
	if t := v.Term(); t != nil {
		known := l.shapes
		if !t.Closed() {
			known = l.bound
		}
		if v = t.Value(); known[v] == nil {
			known[v] = l.term(t)
		}
		return known[v]
	}
	s := &shape{t: v.Type()}
	switch kind := v.Kind(); {
	case kind == value.KindNumber:
		s.scalar = l.number(v.Num())
	case kind == value.KindRecord:
		s.parts = sample.Each(v.Parts(), l.shape)
	case kind == value.KindTable && v.Table().Complete():
		s.first, _, _ = v.Range()
		s.parts = sample.Each(v.Table().Cells(), l.shape)
	case v.HasTag():
		s.scalar, s.parts = l.integer(v.Tag()), make([]*shape, len(s.t.Fields))
		for i, field := range s.t.Constructors[v.Tag()].Fields {
			s.parts[field] = l.shape(v.Arg(i))
		}
	default:
		panic(foreign)
	}
	return s
}

func (l *layout) term(t *value.Term) *shape {
	args := t.Args()
	switch t.Op() {
	case value.OpField, value.OpAccess:
		return l.open(l.shape(args[0])).parts[t.Index()]
	case value.OpIf:
		return l.merge(l.test(args[0]), l.shape(args[1]), l.shape(args[2]))
	case value.OpApply:
		if len(args) == 2 && args[1].Type().Scalar() {
			return l.cell(l.open(l.shape(args[0])), l.scalar(args[1]))
		}
	case value.OpUpdate:
		if f := *l.open(l.shape(args[0])); len(args) == 3 && t.Index() == 0 && f.scalar == nil {
			l.keepInOrder(l.shape(args[0]))
			index, cells := l.scalar(args[1]), make([]*shape, len(f.parts))
			for i, old := range f.parts {
				cells[i] = l.merge(l.equal(index, l.number(num.Int(f.first+int64(i)))), l.shape(args[2]), old)
			}
			f.parts, f.long = cells, false
			return &f
		}
	}
	return &shape{t: t.Type(), scalar: l.operation(t)}
}

var operations = map[value.Op]op{
	value.OpDiv: ratio, value.OpPower: power, value.OpFloor: floor, value.OpBitAnd: bitAnd,
	value.OpNumerator: numerator, value.OpDenominator: denominator,
}

func (l *layout) operation(t *value.Term) *expr {
	args := t.Args()
	switch t.Op() {
	case value.OpSum:
		k, monomials := value.Linear(t.Value())
		return l.combine(k, sample.Each(monomials, func(m value.Monomial) num.Num { return m.Coefficient }),
			sample.Each(monomials, func(m value.Monomial) *expr { return l.scalar(m.Atom.Value()) }))
	case value.OpProduct:
		result := l.yes
		for _, factor := range args {
			result = l.apply(product, result, l.scalar(factor))
		}
		return result
	case value.OpEqual:
		return l.same(l.shape(args[0]), l.shape(args[1]))
	case value.OpIs:
		return l.equal(l.scalar(args[0]), l.integer(t.Index()))
	case value.OpForall, value.OpExists:
		return l.quantified(t.Op(), args)
	case value.OpNot:
		return l.not(l.test(args[0]))
	case value.OpAnd:
		return l.and(l.test(args[0]), l.test(args[1]))
	case value.OpOr:
		return l.or(l.test(args[0]), l.test(args[1]))
	}
	if t.Op() < value.OpDiv || t.Op() > value.OpLessEq {
		panic(foreign)
	}
	x, y := l.scalar(args[0]), l.scalar(args[len(args)-1])
	floorOf := func(e *expr) *expr { return l.apply(floor, e, e) }
	switch t.Op() {
	case value.OpFloorDiv:
		return floorOf(l.apply(ratio, x, y))
	case value.OpMod:
		return l.minus(x, l.apply(product, y, floorOf(l.apply(ratio, x, y))))
	case value.OpBitOr:
		return l.plus(l.plus(x, one, y), minusOne, l.apply(bitAnd, x, y))
	case value.OpBitXor:
		return l.plus(l.plus(x, one, y), num.Int(-2), l.apply(bitAnd, x, y))
	case value.OpIsInteger:
		return l.equal(x, floorOf(x))
	case value.OpLess:
		return l.less(x, y)
	case value.OpLessEq:
		return l.lessEq(x, y)
	}
	return l.apply(operations[t.Op()], x, y)
}

const maxInstances = 1 << 12

// quantified writes out a quantifier, given its variables and then its body.
func (l *layout) quantified(q value.Op, args []value.Value) *expr {
	if len(args) == 1 {
		return l.test(args[0])
	}
	t := args[0].Type()
	lo, hi, ok := (&types.Type{Kind: types.Func, Params: []*types.Type{t}}).Extent()
	if !ok || hi-lo >= int64(maxInstances-l.instances) {
		panic(foreign)
	}
	outer, result := l.bound, l.truth(q == value.OpForall)
	for i := range hi - lo + 1 {
		l.instances++
		l.bound = maps.Clone(outer)
		maps.DeleteFunc(l.bound, func(v value.Value, _ *shape) bool { return v.Op() != value.OpVariable })
		l.bound[args[0]] = &shape{t: t, scalar: l.number(num.Int(lo + i))}
		if instance := l.quantified(q, args[1:]); q == value.OpForall {
			result = l.and(result, instance)
		} else {
			result = l.or(result, instance)
		}
	}
	l.bound = outer
	return result
}

// cell returns the cell of f at an index, which the rest of the condition keeps in range.
func (l *layout) cell(f *shape, index *expr) (result *shape) {
	if l.hasSlots(f) {
		return l.slot(f, index)
	}
	if f.scalar != nil && index.op != constant { // of a sequence, whose later cells are not spelt out
		panic(foreign)
	}
	if at := num.AddInt(index.k, -f.first); index.op == constant && at.Below(uint64(len(f.parts))) {
		return f.parts[at.Int64()]
	}
	if f.scalar != nil {
		panic(tooShallow)
	}
	for i := len(f.parts) - 1; i >= 0; i-- {
		result = l.merge(l.lessEq(index, l.number(num.Int(f.first+int64(i)))), f.parts[i], result)
	}
	return result
}

// merge returns x if c holds, and otherwise y. A nil shape, of a field that is lacking, gives way.
func (l *layout) merge(c *expr, x, y *shape) *shape {
	switch {
	case y == nil || x == y:
		return x
	case x == nil:
		return y
	case x.sealed:
		return x
	case y.sealed:
		return y
	}
	l.requireAlike(x, y)
	l.keepInOrder(x)
	l.keepInOrder(y)
	merged := &shape{t: x.t, first: x.first}
	if x.t.Kind == types.Bool {
		merged.scalar = l.choose(c, l.isTrue(x.scalar), l.isTrue(y.scalar))
	} else if x.scalar != nil {
		merged.scalar = l.choose(c, x.scalar, y.scalar)
	}
	for i := range x.parts {
		merged.parts = append(merged.parts, l.merge(c, x.parts[i], y.parts[i]))
	}
	return merged
}

func (l *layout) requireAlike(x, y *shape) {
	if len(x.parts) != len(y.parts) || x.first != y.first || x.t.Kind == types.Func && (x.scalar != nil || y.scalar != nil) {
		panic(foreign)
	}
}

// same returns x = y.
func (l *layout) same(x, y *shape) *expr {
	switch {
	case x == nil || y == nil:
		return l.yes
	case x.sealed && y.sealed:
		panic(foreign)
	}
	if x, y = l.open(x), l.open(y); x.t.Kind == types.Func && x.scalar == nil {
		x, y = y, x
	}
	l.keepInOrder(x)
	l.keepInOrder(y)
	all := l.yes
	if x.t.Kind == types.Func && x.scalar != nil && y.scalar == nil { // a sequence's cells against known ones
		for i, cell := range y.parts {
			all = l.and(all, l.same(l.cell(x, l.integer(i)), cell))
		}
		return all
	}
	if l.requireAlike(x, y); x.scalar != nil {
		all = l.equal(x.scalar, y.scalar)
	}
	for i := range x.parts {
		same := l.same(x.parts[i], y.parts[i])
		if x.t.Kind == types.Data {
			same = l.or(l.not(l.hasField(x, i)), same)
		}
		all = l.and(all, same)
	}
	return all
}
