package lower

import (
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

var memberHelper = helperDecl("member")

// saysMore reports whether a value of the type known may fail to be a member of t.
func (l *Lowerer) saysMore(t typed.Type, known *types.Type) bool {
	type visit struct {
		text  string
		known *types.Type
	}
	seen := map[visit]bool{}
	var more func(typed.Type, *types.Type) bool
	more = func(t typed.Type, known *types.Type) bool {
		if len(l.spanOf(t).conditions) > 0 {
			return true
		}
		base := typed.Base(t)
		switch known.Kind {
		case types.Number:
			return !l.slotAs(t, exact).Includes(known) || l.spanOf(t).rational && !known.Integer
		case types.Func:
			return more(base.(*typed.Func).Range, known.Result)
		case types.Record:
			names, fields := fieldsOf(base)
			for i, f := range fields {
				if more(f.Type, l.fieldType(known, names[i])) {
					return true
				}
			}
		case types.Data:
			key := visit{base.String(), known}
			if seen[key] {
				return false
			}
			seen[key] = true
			for tag, fields := range variantsOf(base) {
				for i, f := range fields {
					if more(f.Type, known.Fields[known.Constructors[tag].Fields[i]].Type) {
						return true
					}
				}
			}
		}
		return false
	}
	return more(t, known)
}

// member emits whether x is a member of t, leaving out what the type of x says already.
func (b *builder) member(t typed.Type, x *ir.Var) *ir.Var {
	s := b.spanOf(t)
	var tests []lazy
	if x.Type.Kind == types.Number {
		tests = b.rangeTests(s, x)
	} else if base := typed.Base(t); b.saysMore(base, x.Type) {
		tests = []lazy{func() *ir.Var { return b.partsAreMembers(base, x) }}
	}
	return b.all(slices.Concat(tests, b.tests(s.conditions, x)))
}

func (b *builder) rangeTests(s *span, x *ir.Var) []lazy {
	var tests []lazy
	if s.integer && !x.Type.Integer {
		tests = append(tests, func() *ir.Var { return b.emit(ir.IsInteger, types.Boolean, x) })
	}
	if s.rational && !s.integer && !x.Type.Integer { // slots and solvers do not tell rationals from reals
		tests = append(tests, func() *ir.Var {
			return b.apply(b.unknown(&typed.Ref{Decl: b.names.Builtin("rationals", "rational_pred")}, false), x)
		})
	}
	if !(&types.Type{Lo: s.lo}).Includes(x.Type) {
		tests = append(tests, func() *ir.Var { return b.emit(ir.LessEq, types.Boolean, b.whole(s.lo), x) })
	}
	if !(&types.Type{Hi: s.hi}).Includes(x.Type) {
		tests = append(tests, func() *ir.Var { return b.emit(ir.LessEq, types.Boolean, x, b.whole(s.hi)) })
	}
	return tests
}

func (b *builder) partsAreMembers(t typed.Type, x *ir.Var) *ir.Var {
	switch x.Type.Kind {
	case types.Func:
		f := t.(*typed.Func)
		return b.quantify(ir.Forall, "x", f.Domain, func(point *ir.Var) *ir.Var {
			b.bind(f.Var, point)
			return b.member(f.Range, b.applyPacked(x, point))
		})
	case types.Record:
		names, fields := fieldsOf(t)
		return b.fieldsAreMembers(fields, b.fieldsNamed(x, names))
	}
	return b.helper(memberHelper, t, x.Type, []*ir.Var{x}, func(b *builder, t typed.Type, params []*ir.Var) *ir.Var {
		variants := variantsOf(t)
		return b.byConstructor(types.Boolean, params[0], func(tag int) *ir.Var {
			return b.fieldsAreMembers(variants[tag], b.arguments(params[0], tag))
		})
	})
}

func (b *builder) fieldsAreMembers(fields []typed.Field, values []*ir.Var) *ir.Var {
	var tests []lazy
	for i, f := range fields {
		b.bind(f.Var, values[i])
		if b.saysMore(f.Type, values[i].Type) {
			tests = append(tests, func() *ir.Var { return b.member(f.Type, values[i]) })
		}
	}
	return b.all(tests)
}
