package lower

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// A callee is what a name means once it has all its arguments.
type callee struct {
	groups []int         // how many parameters each curried list has
	names  []string      // of the parameters, or nil
	slots  []*types.Type // of the parameters, or nil

	// One of these is set. The first is given values, the second unevaluated arguments.
	strict func(b *builder, args []*ir.Var) *ir.Var
	byName func(b *builder, args []typed.Expr, want *types.Type) *ir.Var
}

// application emits a name, or an expression applied to any number of argument lists.
func (b *builder) application(e typed.Expr, want *types.Type) *ir.Var {
	head, lists := typed.Spine(e)
	var f *ir.Var
	args := b.spineOf(head)
	if ref, ok := head.(*typed.Ref); !ok {
		f = b.expr(head, nil)
	} else {
		c := b.callee(ref, want)
		n := len(c.groups)
		if len(lists) < n {
			return b.partial(c, ref, lists, want)
		}
		if len(lists) > n {
			want = nil
		}
		f, lists = b.saturated(c, args, lists[:n], want), lists[n:]
	}
	for _, list := range lists {
		f = args.result(b.apply(f, args.take(list, f.Type.Params)...))
	}
	return f
}

func (b *builder) saturated(c callee, s *spine, lists []typed.Expr, want *types.Type) *ir.Var {
	if c.byName == nil {
		var args []*ir.Var
		for i, list := range lists {
			args = append(args, s.take(list, c.wants(i))...)
		}
		return c.strict(b, args)
	}
	s.t = nil // the arguments are tested where the body uses them
	var args []typed.Expr
	for i, list := range lists {
		if c.groups[i] == 1 {
			args = append(args, list)
			continue
		}
		if _, written := list.(*typed.Tuple); !written {
			list = b.standIn(b.expr(list, nil), list.Type())
		}
		for j := range c.groups[i] {
			args = append(args, typed.Component(list, j))
		}
	}
	return c.byName(b, args, want)
}

// partial evaluates the argument lists that are there, and emits a closure that takes the next.
func (b *builder) partial(c callee, ref *typed.Ref, lists []typed.Expr, want *types.Type) *ir.Var {
	var fun typed.Expr = ref
	s := b.spineOf(ref)
	for i, list := range lists {
		values := s.take(list, c.wants(i))
		args := make([]typed.Expr, len(values))
		for j, x := range values {
			arg := list
			if len(values) != 1 {
				arg = typed.Component(list, j)
			}
			args[j] = b.standIn(x, arg.Type())
		}
		fun = &typed.Apply{At: typed.At(b.pos), Fun: fun, Arg: typed.Pack(b.pos, args...)}
	}
	return b.lambda(etaExpand(fun, c.paramNames(len(lists))), want, b.testing != nil && b.trusted(ref))
}

// standIn returns an expression of type t for a value that is already computed.
func (b *builder) standIn(x *ir.Var, t typed.Type) typed.Expr {
	v := &typed.Var{Name: x.Name, Pos: b.pos, Type: t}
	b.bind(v, x)
	return v.At(b.pos)
}

// offset returns how many parameters come before the given list.
func (c callee) offset(group int) (n int) {
	for _, size := range c.groups[:group] {
		n += size
	}
	return n
}

func (c callee) wants(group int) []*types.Type {
	if c.slots == nil {
		return make([]*types.Type, c.groups[group])
	}
	return c.slots[c.offset(group):c.offset(group+1)]
}

func (c callee) paramNames(group int) []string {
	if c.names != nil {
		return c.names[c.offset(group):c.offset(group+1)]
	}
	names := make([]string, c.groups[group])
	for i := range names {
		names[i] = "x" + strconv.Itoa(c.offset(group)+i+1)
	}
	return names
}

// callee returns the meaning of a name. A constructor builds the type want if that fits.
func (l *Lowerer) callee(ref *typed.Ref, want *types.Type) callee {
	d := ref.Decl
	if c, ok := l.attachment(ref); ok {
		return c
	}
	endless := false
	switch {
	case d.Data != nil && !d.Data.Co && d.Kind == typed.Constructor:
		return l.constructor(ref, want)
	case d.Data != nil && !d.Data.Co && d.Kind == typed.Recognizer:
		return callee{groups: []int{1}, strict: func(b *builder, args []*ir.Var) *ir.Var {
			return b.emitAt(ir.Is, d.Variant.Index, types.Boolean, args[0])
		}}
	case d.Data != nil && !d.Data.Co && d.Kind == typed.Accessor:
		return callee{groups: []int{1}, strict: func(b *builder, args []*ir.Var) *ir.Var {
			return b.fieldNamed(args[0], accessorKey(d))
		}}
	case d.Theory != nil && d.Is("exp2", "exp2"):
		return strict(1, func(b *builder, x []*ir.Var) *ir.Var {
			return b.power(b.small(2), b.check(x[0], l.slot(d.Type.(*typed.Func).Domain)))
		})
	case d.Theory != nil && d.Is("exponentiation", "^"):
		return strict(2, func(b *builder, x []*ir.Var) *ir.Var { return b.power(x[0], x[1]) })
	case d.Theory != nil && d.Theory.Builtin && d.Name == "pvsgo_shift_in" && l.tooWide(ref.Actuals[0].Expr):
		return strict(3, func(b *builder, _ []*ir.Var) *ir.Var {
			return b.failAs(fault.TooLarge, l.slot(d.Type.(*typed.Func).Range), fmt.Sprintf("the bit vector is too wide to be a number: it has more than %d bits", num.MaxBits))
		})
	case d.Theory != nil && d.Is("finite_sets", "is_finite") && !math.IsInf(l.size(ref.Actuals[0].Type, nil), 0):
		return strict(1, func(b *builder, _ []*ir.Var) *ir.Var { return b.truth(true) })
	case runnable(d) && d.Macro:
		return l.macro(ref)
	case runnable(d) && !l.opaque[d]:
		if inst, captured := l.definition(ref); !inst.endless || isInternal(d) {
			return inst.callee(captured)
		}
		endless = d.Theory.Builtin
	case d.Theory != nil && d.Theory.Builtin:
		if c, ok := l.primitive(ref); ok {
			return c
		}
	}
	return callee{strict: func(b *builder, _ []*ir.Var) *ir.Var { return b.unknown(ref, endless) }}
}

// tooWide reports whether a width is constant, and more bits than a number may have.
func (l *Lowerer) tooWide(width typed.Expr) bool {
	bits := l.constant(width)
	return bits != nil && num.GreaterInt(num.FromRat(bits), num.MaxBits)
}

func (l *Lowerer) constructor(ref *typed.Ref, want *types.Type) callee {
	tag := ref.Decl.Variant.Index
	t := l.prefer(want, l.slot(&typed.Named{Decl: ref.Decl.Data.Decl, Actuals: ref.Actuals}))
	c := callee{strict: func(b *builder, args []*ir.Var) *ir.Var { return b.construct(t, tag, args...) }}
	for _, i := range t.Constructors[tag].Fields {
		c.names, c.slots = append(c.names, t.Fields[i].Name), append(c.slots, t.Fields[i].Type)
	}
	if len(c.slots) > 0 {
		c.groups = []int{len(c.slots)}
	}
	return c
}

// macro expands a MACRO in place, so an argument is evaluated wherever the body mentions it.
func (l *Lowerer) macro(ref *typed.Ref) callee {
	d := ref.Decl
	lists, body := parameterLists(d.Body(), d.Arity)
	params := slices.Concat(lists...)
	c := callee{groups: sizes(lists), names: namesOf(params)}
	c.byName = func(b *builder, args []typed.Expr, want *types.Type) *ir.Var {
		s := typed.Bind(d.Params, l.marked(d, ref.Actuals))
		for i, p := range params {
			s.Set(p, args[i])
		}
		if _, nested := b.macroSites[d.Pos.File]; d.Theory.Builtin && !nested {
			b.macroSites[d.Pos.File] = b.pos
			defer delete(b.macroSites, d.Pos.File)
		}
		return b.expr(s.Expr(body), want)
	}
	return c
}

// parameterLists takes up to limit nested lambdas off the front of e.
func parameterLists(e typed.Expr, limit int) (lists [][]*typed.Var, body typed.Expr) {
	for len(lists) < limit {
		lambda, ok := e.(*typed.Lambda)
		if !ok {
			break
		}
		lists, e = append(lists, lambda.Params), lambda.Body
	}
	return lists, e
}

func sizes(lists [][]*typed.Var) []int {
	var groups []int
	for _, list := range lists {
		groups = append(groups, len(list))
	}
	return groups
}

func namesOf(vars []*typed.Var) []string {
	names := make([]string, len(vars))
	for i, v := range vars {
		names[i] = v.Name
	}
	return names
}
