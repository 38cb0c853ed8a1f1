// Package logic works on conditions, which are normal boolean terms: it takes them apart, puts values in,
// and eliminates existential unknowns exactly. It needs no solver.
package logic

import (
	"slices"
	"strconv"

	"pvsgo/runtime/finite"
	"pvsgo/runtime/sample"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// Bindings give values to symbols.
type Bindings = map[*value.Term]value.Value

// SymbolsIn lists the symbols in some normal values, as they first occur.
func SymbolsIn(values ...value.Value) []value.Value { return TermsIn(value.OpSymbol, values...) }

// TermsIn lists the outermost terms with an operator in some normal values, as they first occur.
func TermsIn(op value.Op, values ...value.Value) (terms []value.Value) {
	seen := map[value.Value]bool{}
	var visit func(value.Value)
	visit = func(v value.Value) {
		if v.Known() || v.IsAbsent() || seen[v] {
			return
		}
		seen[v] = true
		switch {
		case v.Op() == op:
			terms = append(terms, v)
		default:
			for _, part := range v.Children() {
				visit(part)
			}
		}
	}
	for _, v := range values {
		visit(v)
	}
	return terms
}

// Mentions reports whether the symbol occurs in v.
func Mentions(v, symbol value.Value) bool { return slices.Contains(SymbolsIn(v), symbol) }

// Substitute returns v with the bindings put in, in normal form.
func Substitute(c *sym.Context, v value.Value, b Bindings) value.Value {
	if v.Known() || v.IsAbsent() || len(b) == 0 {
		return v
	}
	if v.Op() == value.OpSymbol {
		if bound, ok := b[v.Term()]; ok && !bound.HoldsFunction() {
			return bound
		} else if !ok {
			return v
		}
	}
	return Normal(c, c.Substitute(v, b))
}

// SubstituteAll is Substitute for each of the values.
func SubstituteAll(c *sym.Context, values []value.Value, b Bindings) []value.Value {
	return sample.Each(values, func(v value.Value) value.Value { return Substitute(c, v, b) })
}

// All returns the conjunction of conds.
func All(conds ...value.Value) value.Value {
	result := value.True
	for _, cond := range conds {
		result = value.And(result, cond)
	}
	return result
}

// Literal returns cond without its NOT, and whether it had none.
func Literal(cond value.Value) (atom value.Value, holds bool) {
	if cond.Op() == value.OpNot {
		return value.Not(cond), false
	}
	return cond, true
}

// Signed undoes Literal.
func Signed(cond value.Value, holds bool) value.Value {
	if holds {
		return cond
	}
	return value.Not(cond)
}

// Conjuncts appends the parts of a conjunction that list lacks.
func Conjuncts(list []value.Value, cond value.Value) []value.Value {
	atom, holds := Literal(cond)
	switch op := atom.Op(); {
	case op == value.OpAnd && holds, op == value.OpOr && !holds:
		for _, part := range atom.Term().Args() {
			list = Conjuncts(list, Signed(part, holds))
		}
	case !cond.IsTrue() && !slices.Contains(list, cond):
		list = append(list, cond)
	}
	return list
}

// maxInstances is the widest range over which a FORALL is written out.
const maxInstances = 256

// forall returns whether test holds at each argument of the function type t.
func forall(c *sym.Context, t *types.Type, test func(c *sym.Context, key value.Value) value.Value) value.Value {
	lo, hi, ranged := t.Extent()
	if !ranged && finite.Leaves(t) <= finite.MaxLeaves {
		all := value.True
		for _, key := range finite.Keys(t) {
			all = value.And(all, test(c, key))
		}
		return all
	}
	p := sym.Lambda1(&value.Signature{Type: &types.Type{Kind: types.Func, Params: t.Params, Result: types.Boolean}}, test)
	if ranged && lo <= hi && hi-lo < maxInstances {
		return c.ForallIn(p, value.Int(lo), value.Int(hi), "")
	}
	return c.Forall(p, "")
}

// Equate is value.Equal taken down to the parts, where locals can be solved for and
// the solver can follow: functions agree pointwise, and constructors field by field.
func Equate(c *sym.Context, a, b value.Value) value.Value {
	if a.IsAbsent() || b.IsAbsent() || a.Known() && b.Known() || a.Same(b) {
		return value.Equal(a, b)
	}
	if b.IsTerm() {
		a, b = b, a
	}
	switch t := b.Type(); {
	case t.Kind == types.Func:
		return forall(c, t, func(c *sym.Context, key value.Value) value.Value {
			return Equate(c, Normal(c, c.Apply(a, key, "")), Normal(c, c.Apply(b, key, "")))
		})
	case b.Kind() == value.KindRecord:
		result := value.True
		for i, part := range b.Parts() {
			result = value.And(result, Equate(c, a.Field(i), part))
		}
		return result
	case b.Kind() == value.KindData:
		result := value.Is(a, b.Tag())
		for i, field := range t.Constructors[b.Tag()].Fields {
			if !result.IsFalse() {
				result = value.And(result, Equate(c, value.Access(a, field), b.Arg(i)))
			}
		}
		return result
	}
	return value.Equal(a, b)
}

// Member returns whether the normal value v is of the compatible type t, if that can be said.
func Member(c *sym.Context, v value.Value, t *types.Type) (holds value.Value, ok bool) {
	holds, ok = value.True, true
	include := func(part value.Value, t *types.Type) {
		cond, said := Member(c, part, t)
		holds, ok = value.And(holds, cond), ok && said
	}
	switch op := v.Op(); {
	case v.IsAbsent():
		return value.False, true
	case t.Kind == types.Number:
		return sym.InRange(v, t), true
	case !t.Contains(func(part *types.Type) bool { return part.Integer }):
	case slices.Contains([]value.Op{value.OpSymbol, value.OpField, value.OpAccess, value.OpApply, value.OpCall}, op) && t.Subsumes(v.Type()):
	case op == value.OpIf && t.Kind == types.Data:
		args := v.Term().Args()
		yes, saidYes := Member(c, args[1], t)
		no, saidNo := Member(c, args[2], t)
		return value.If(args[0], yes, no), saidYes && saidNo
	case t.Kind == types.Record:
		for i, f := range t.Fields {
			include(v.Field(i), f.Type)
		}
	case v.Kind() == value.KindData:
		for i, field := range t.Constructors[v.Tag()].Fields {
			include(v.Arg(i), t.Fields[field].Type)
		}
	case t.Kind == types.Func && v.Kind() == value.KindTable:
		for _, cell := range v.Table().Cells() {
			include(cell, t.Result)
		}
	case t.Kind == types.Func:
		holds = forall(c, t, func(c *sym.Context, key value.Value) value.Value {
			cond, said := Member(c, Normal(c, c.Apply(v, key, "")), t.Result)
			ok = ok && said
			return cond
		})
	default:
		ok = false
	}
	return holds, ok
}

// MaxBound is the most symbols that Quantify takes. It leaves room for the spec's own bound variables.
const MaxBound = value.MaxVariables - 16

// Quantify returns EXISTS over the symbols in cond.
func Quantify(c *sym.Context, symbols []value.Value, cond value.Value) value.Value {
	if len(symbols) == 0 {
		return cond
	}
	signature := &value.Signature{Type: &types.Type{Kind: types.Func, Params: sample.Each(symbols, value.Value.Type), Result: types.Boolean}}
	for i := range symbols {
		signature.Names = append(signature.Names, "v"+strconv.Itoa(i+1))
	}
	return c.Exists(sym.Lambda1(signature, func(c *sym.Context, key value.Value) value.Value {
		b := Bindings{}
		for i, x := range value.Arguments(key) {
			b[symbols[i].Term()] = x
		}
		return c.Substitute(cond, b)
	}), "")
}

// Normal returns v in normal form, and safe from being overwritten.
func Normal(c *sym.Context, v value.Value) value.Value {
	if v.HoldsFunction() {
		v = c.Normal(v)
		value.Share(v)
	}
	return v
}
