package lower

import (
	"math"
	"math/big"
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// listLimit is the most values of one type that are ever put in a list.
// A type known to have more is treated like an infinite one.
const listLimit = 1 << 22

func (b *builder) quantifier(e *typed.Quant) *ir.Var {
	op := ir.Forall
	if e.Exists {
		op = ir.Exists
	}
	var from func(i int) *ir.Var
	from = func(i int) *ir.Var {
		if i == len(e.Vars) {
			return b.expr(e.Body, nil)
		}
		v := e.Vars[i]
		return b.quantify(op, v.Name, v.Type, func(x *ir.Var) *ir.Var {
			b.bind(v, x)
			return from(i + 1)
		})
	}
	return from(0)
}

// quantify emits a Forall or an Exists over the members of t.
func (b *builder) quantify(op ir.Op, name string, t typed.Type, body func(x *ir.Var) *ir.Var) *ir.Var {
	neutral := b.truth(op == ir.Forall)
	if !math.IsInf(b.size(t, nil), 0) {
		return sweep{b, op}.members(name, t, neutral, func(x, _ *ir.Var) *ir.Var { return body(x) })
	}
	v := &typed.Var{Name: name, Type: t}
	return b.emit(op, types.Boolean, b.closure([]*typed.Var{v}, exact, nil, func() *ir.Var {
		x := b.values[v]
		if !b.saysMore(t, x.Type) {
			return body(x)
		}
		return b.choose(types.Boolean, b.member(t, x), func() *ir.Var { return body(x) }, just(neutral))
	}))
}

// size estimates how many values a sweep of t meets, and is infinite if there can be
// no sweep. The datatypes within are those that t is part of.
func (l *Lowerer) size(t typed.Type, within []string) float64 {
	slot, base := l.slot(t), typed.Base(t)
	product := func(fields []typed.Field) float64 {
		n := 1.0
		for _, f := range fields {
			n *= l.size(f.Type, within)
		}
		return n
	}
	n := math.Inf(1)
	switch slot.Kind {
	case types.Number:
		if s := l.spanOf(t); s.bounded() {
			return s.size()
		}
	case types.Bool, types.Enum:
		return float64(len(slot.Constructors))
	case types.Record:
		_, fields := fieldsOf(base)
		return product(fields)
	case types.Func:
		f := base.(*typed.Func)
		if domain := l.size(f.Domain, within); domain <= listLimit {
			n = math.Pow(l.size(f.Range, within), domain)
		}
	case types.Data:
		if !slices.Contains(within, slot.Family) {
			n, within = 0, append(within, slot.Family)
			for _, fields := range variantsOf(base) {
				n += product(fields)
			}
		}
	}
	if n > listLimit {
		return math.Inf(1)
	}
	return n
}

// size is at least 1, so that it never cancels an infinity. Ends that vary count as close together.
func (s *span) size() float64 {
	if s.lo == nil || s.hi == nil || len(s.filters()) < len(s.conditions) {
		return 2
	}
	n, _ := new(big.Int).Sub(s.hi, s.lo).Float64()
	return min(max(n+1, 1), math.MaxFloat32)
}

// A sweep goes through the members of a finite type, from an initial value on. For
// Forall and Exists that value is the neutral one. For List the members come last
// first, and each visit is given what the one before it returned.
type sweep struct {
	*builder
	op ir.Op
}

type visitor func(x, carried *ir.Var) *ir.Var

func (s sweep) members(name string, t typed.Type, carried *ir.Var, visit visitor) *ir.Var {
	filtered := visit
	if filters := s.spanOf(t).filters(); len(filters) > 0 {
		filtered = func(x, carried *ir.Var) *ir.Var {
			return s.choose(carried.Type, s.all(s.tests(filters, x)), func() *ir.Var { return visit(x, carried) }, just(carried))
		}
	}
	switch slot := s.slot(t); slot.Kind {
	case types.Number:
		return s.integers(t, &ir.Var{Name: name, Type: s.slotAs(t, exact)}, carried, filtered)
	case types.Bool, types.Enum:
		return s.integers(t, &ir.Var{Name: name, Type: types.Int}, carried, func(tag, carried *ir.Var) *ir.Var {
			return filtered(named(s.emit(ir.Enumerator, slot, tag), name), carried)
		})
	case types.Record:
		names, fields := fieldsOf(typed.Base(t))
		return s.combinations(fields, nil, carried, func(values []*ir.Var, carried *ir.Var) *ir.Var {
			return filtered(named(s.assemble(names, values, slot), name), carried)
		})
	case types.Func:
		return s.items(name, s.functions(typed.Base(t).(*typed.Func)), carried, filtered)
	}
	return s.items(name, s.constructions(typed.Base(t)), carried, filtered)
}

// integers sweeps the variable i between the ends of t.
func (s sweep) integers(t typed.Type, i, carried *ir.Var, visit visitor) *ir.Var {
	lo, hi := s.ends(t)
	if s.op != ir.List {
		return s.emit(s.op, types.Boolean, s.lambdaOf([]*ir.Var{i}, nil, func() *ir.Var { return visit(i, carried) }), lo, hi)
	}
	step := s.step(i, carried.Type, visit)
	return s.call(s.foldDown(step.Type), lo, hi, carried, step)
}

func (s sweep) items(name string, list, carried *ir.Var, visit visitor) *ir.Var {
	step := s.step(&ir.Var{Name: name, Type: list.Type.Fields[0].Type}, carried.Type, func(x, sofar *ir.Var) *ir.Var {
		next := func() *ir.Var { return visit(x, carried) }
		switch s.op {
		case ir.Forall:
			return s.choose(types.Boolean, sofar, next, just(sofar))
		case ir.Exists:
			return s.choose(types.Boolean, sofar, just(sofar), next)
		}
		return visit(x, sofar)
	})
	return s.call(s.foldRight(list.Type, step.Type), list, carried, step)
}

// step emits the closure that a fold applies to each x and the value that it carries.
func (s sweep) step(x *ir.Var, carries *types.Type, visit visitor) *ir.Var {
	sofar := &ir.Var{Name: "sofar", Type: carries}
	return s.lambdaOf([]*ir.Var{x, sofar}, s.funcType([]*types.Type{x.Type, carries}, carries), func() *ir.Var { return visit(x, sofar) })
}

// combinations sweeps the fields that follow those with values.
func (s sweep) combinations(fields []typed.Field, values []*ir.Var, carried *ir.Var, visit func([]*ir.Var, *ir.Var) *ir.Var) *ir.Var {
	if len(values) == len(fields) {
		return visit(values, carried)
	}
	f := fields[len(values)]
	name := f.Name
	if name == "" {
		name = "x"
	}
	return s.members(name, f.Type, carried, func(x, carried *ir.Var) *ir.Var {
		s.bind(f.Var, x)
		return s.combinations(fields, append(values, x), carried, visit)
	})
}

// elementsOf emits pvsgo_elements[T].
func (b *builder) elementsOf(ref *typed.Ref) *ir.Var {
	t := ref.Actuals[0].Type
	if b.size(t, nil) > listLimit {
		b.endless = true
		return b.unknown(ref, true)
	}
	return sweep{b, ir.List}.members("x", t, b.emptyList(t), b.cons)
}

func (b *builder) emptyList(item typed.Type) *ir.Var {
	return b.emit(ir.List, b.slot(b.preludeType("list_adt", "list", typed.Actual{Type: item})))
}

// The tags of the prelude's list.
const (
	nullTag = iota
	consTag
)

func (b *builder) cons(x, list *ir.Var) *ir.Var { return b.construct(list.Type, consTag, x, list) }

// constructions emits the list of the values of a datatype or a cotuple.
func (b *builder) constructions(t typed.Type) *ir.Var {
	list := b.emptyList(t)
	for tag, fields := range slices.Backward(variantsOf(t)) {
		list = sweep{b, ir.List}.combinations(fields, nil, list, func(args []*ir.Var, list *ir.Var) *ir.Var {
			return b.cons(b.construct(list.Type.Fields[0].Type, tag, args...), list)
		})
	}
	return list
}

// functions emits the list of the functions of type t. From one that is defined
// nowhere, each point of the domain in turn is given each value of the range.
func (b *builder) functions(t *typed.Func) *ir.Var {
	s, none := sweep{b, ir.List}, b.emptyList(t)
	slot, x := none.Type.Fields[0].Type, &typed.Var{Name: "x", Type: t.Domain}
	nowhere := b.closure([]*typed.Var{x}, declared, slot, func() *ir.Var {
		return b.fail(slot.Result, "a function is applied outside its domain")
	})
	total := s.members("point", t.Domain, b.cons(nowhere, none), func(point, partial *ir.Var) *ir.Var {
		b.bind(t.Var, point)
		return s.members("value", t.Range, none, func(value, list *ir.Var) *ir.Var {
			return s.items("f", partial, list, func(f, list *ir.Var) *ir.Var {
				return b.cons(b.override(f, t.Domain, point, value, slot), list)
			})
		})
	})
	// Only now may each have the ends of its domain, which let it become a table.
	return s.items("f", total, none, func(f, list *ir.Var) *ir.Var {
		return b.cons(b.function([]*typed.Var{x}, slot, func() *ir.Var { return b.applyPacked(f, b.values[x]) }), list)
	})
}

type foldKey struct{ list, step *types.Type }

// fold returns the helper for key, which define makes on first use.
func (b *builder) fold(key foldKey, name string, define func(*builder) *ir.Var) *ir.Func {
	if b.folds[key] == nil {
		f := &ir.Func{Name: name, Pos: b.pos, Library: true, Body: &ir.Block{}, Result: key.step.Result}
		b.folds[key] = f
		inner := b.builderFor(f)
		inner.finish(define(inner))
		f.Groups = []int{len(f.Body.Params)}
	}
	return b.folds[key]
}

// foldDown returns the function (lo, hi, sofar, step) that applies step from hi down to lo.
func (b *builder) foldDown(stepType *types.Type) *ir.Func {
	return b.fold(foldKey{step: stepType}, "fold_down", func(b *builder) *ir.Var {
		lo, hi := b.parameter("lo", types.Int), b.parameter("hi", types.Int)
		sofar, step := b.parameter("sofar", b.fn.Result), b.parameter("step", stepType)
		return b.choose(b.fn.Result, b.emit(ir.Less, types.Boolean, hi, lo), just(sofar), func() *ir.Var {
			return b.call(b.fn, lo, b.arithmetic(ir.Sub, hi, b.small(1)), b.apply(step, hi, sofar), step)
		})
	})
}

// foldRight returns the function (list, initial, step) that applies step from the last item to the first.
func (b *builder) foldRight(listType, stepType *types.Type) *ir.Func {
	return b.fold(foldKey{listType, stepType}, "fold_right", func(b *builder) *ir.Var {
		list, initial, step := b.parameter("list", listType), b.parameter("initial", b.fn.Result), b.parameter("step", stepType)
		return b.choose(b.fn.Result, b.emitAt(ir.Is, nullTag, types.Boolean, list), just(initial), func() *ir.Var {
			cell := b.arguments(list, consTag)
			return b.apply(step, cell[0], b.call(b.fn, cell[1], initial, step))
		})
	})
}
