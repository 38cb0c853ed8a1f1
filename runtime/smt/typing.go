package smt

// What types say reaches the solver as lemmas about the reads that a query
// mentions, with no quantifier.
//
// A claim is that an expr has a type whenever a guard holds. The guard says that
// arguments are in their domains and that accessors meet their constructors.
// Nothing is claimed of an empty range. So the claims alone are never contradictory.

import (
	"fmt"
	"slices"
	"strings"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
)

type claim struct {
	typ   *types.Type // nil if nothing is claimed
	guard *expr
}

// An origin describes an unknown that may be a part of a larger one.
type origin struct {
	key   string // equal keys, with equal sorts, name the same unknown
	args  []*expr
	guard func(args []*expr) *expr
}

// unknown returns an unknown of type t. A record is built from unknown fields,
// and a function is a LAMBDA over an unknown with more arguments. So each number
// in it is one uninterpreted function, whose sort is Int if it is whole.
func (b *builder) unknown(t *types.Type, from origin) *expr {
	switch t.Kind {
	case types.Record:
		fields := make([]*expr, len(t.Fields))
		for i, f := range t.Fields {
			fields[i] = b.unknown(f.Type, origin{fmt.Sprint(i, "`", from.key), from.args, from.guard})
		}
		return b.make(b.of(t).variants[0].construct, fields...)
	case types.Func:
		// The template is shared by every use, so its arguments are variables too.
		key := fmt.Sprint("(", from.key)
		outer := make([]*expr, len(from.args))
		for i, arg := range from.args {
			outer[i] = b.make(b.declare(fmt.Sprint("outer", i, key), operator{kind: variable, result: arg.sort()}))
		}
		inner := b.parameters(t, key)
		guard := func(args []*expr) *expr {
			own := args[len(outer):]
			return b.and(b.guardOf(from.guard, args[:len(outer)]), b.members(t.Params, own))
		}
		body := b.unknown(t.Result, origin{key, slices.Concat(outer, inner), guard})
		op := b.declare(key, operator{kind: lambda, params: sortsOf(outer), result: b.of(t), template: &template{captured: outer, bound: inner, body: body}})
		return b.make(op, from.args...)
	}
	op := b.declare(from.key, operator{kind: symbol, params: sortsOf(from.args), result: b.exact(t), typ: t, guard: from.guard})
	return b.make(op, from.args...)
}

// parameters returns variables for the domain of the function type t, the same for the same key.
func (b *builder) parameters(t *types.Type, key string) []*expr {
	variables := make([]*expr, len(t.Params))
	for i, param := range t.Params {
		variables[i] = b.make(b.declare(fmt.Sprint("inner", i, key), operator{kind: variable, result: b.exact(param)}))
	}
	return variables
}

func (b *builder) guardOf(guard func([]*expr) *expr, args []*expr) *expr {
	if guard == nil {
		return b.yes
	}
	return guard(args)
}

func (b *builder) claim(e *expr) claim {
	c, ok := b.claims[e]
	if ok {
		return c
	}
	switch e.op.kind {
	case variable, symbol:
		c = claim{e.op.typ, b.guardOf(e.op.guard, e.args)}
	case application:
		if f := b.claim(e.args[0]); f.typ != nil {
			c = claim{f.typ.Result, b.and(f.guard, b.members(f.typ.Params, e.args[1:]))}
		}
	case selector:
		if whole := b.claim(e.args[0]); whole.typ != nil {
			c = claim{fieldTypes(whole.typ, e.op.tag)[e.op.index], b.and(whole.guard, b.is(e.args[0], e.op.tag))}
		}
	}
	b.claims[e] = c
	return c
}

// fieldTypes lists the types of the fields of a record, or of the constructor with this tag.
func fieldTypes(t *types.Type, tag int) (list []*types.Type) {
	if t.Kind == types.Record {
		return t.Parts()
	}
	for _, i := range t.Constructors[tag].Fields {
		list = append(list, t.Fields[i].Type)
	}
	return list
}

// is returns whether the datatype value d has this tag.
func (b *builder) is(d *expr, tag int) *expr {
	if variants := d.sort().variants; len(variants) > 1 {
		return b.make(variants[tag].test, d)
	}
	return b.yes
}

// member returns whether e is of type t, given that it is of a compatible type.
func (b *builder) member(t *types.Type, e *expr) *expr {
	switch {
	case !t.Contains(restricts):
		return b.yes
	case t.Kind == types.Number:
		within := b.isInteger(e)
		if t.Lo != nil {
			within = b.and(within, b.compare("<=", b.number(num.FromBig(t.Lo)), e))
		}
		if t.Hi != nil {
			within = b.and(within, b.compare("<=", e, b.number(num.FromBig(t.Hi))))
		}
		return within
	case t.Kind == types.Record:
		var fields []*expr
		for _, field := range e.sort().variants[0].fields {
			fields = append(fields, b.make(field, e))
		}
		return b.members(t.Parts(), fields)
	case t.Kind == types.Func:
		params := b.parameters(t, fmt.Sprint("member", e.id))
		return b.forall(t.Params, params, b.member(t.Result, b.apply(t, e, params)))
	}
	return b.make(b.declare(b.typeKey(t), operator{kind: membership, params: []*sort{e.sort()}, result: boolSort, typ: t}), e)
}

// restricts reports whether t itself lacks some values of its sort. An
// uninterpreted type counts, because it may be empty and a sort may not.
func restricts(t *types.Type) bool { return t.Integer || t.Kind == types.Opaque }

func (b *builder) members(ts []*types.Type, es []*expr) *expr {
	all := b.yes
	for i, t := range ts {
		all = b.and(all, b.member(t, es[i]))
	}
	return all
}

// forall returns that body holds for all values of these types for the variables.
func (b *builder) forall(ts []*types.Type, variables []*expr, body *expr) *expr {
	if body == b.yes {
		return body
	}
	q := b.bind(forall, boolSort, variables, b.implies(b.members(ts, variables), body))
	q.op.template.types = ts
	return q
}

// witness returns the body of the forall q at new unknowns: its counterexample, if it has one.
func (b *builder) witness(q *expr) *expr {
	fails := func([]*expr) *expr { return b.not(q) }
	var values []*expr
	for i, t := range q.op.template.types {
		values = append(values, b.unknown(t, origin{key: fmt.Sprint("witness ", q.id, " ", i), guard: fails}))
	}
	return b.instance(q, values)
}

// lemma returns what types and laws say about e itself.
func (b *builder) lemma(e *expr) *expr {
	switch {
	case e.op.law != nil:
		return e.op.law(e)
	case e.op.kind == membership:
		return b.membershipLemma(e)
	}
	if t := e.op.typ; e.op.kind == symbol && t != nil && t.Kind == types.Data {
		// An equation may tie its fields to those of another value, with no read of its own.
		all := b.yes
		for _, v := range e.sort().variants {
			for _, field := range v.fields {
				all = b.and(all, b.rangeLemma(b.make(field, e)))
			}
		}
		return all
	}
	return b.rangeLemma(e)
}

func (b *builder) rangeLemma(e *expr) *expr {
	c := b.claim(e)
	// A member of an uninterpreted type is said to be one, so that the solver may try it in a quantifier.
	if t := c.typ; t == nil || t.Kind != types.Number && t.Kind != types.Opaque || t.Lo != nil && t.Hi != nil && t.Lo.Cmp(t.Hi) > 0 {
		return b.yes
	}
	return b.implies(c.guard, b.member(c.typ, e))
}

func (b *builder) membershipLemma(e *expr) *expr {
	t, v := e.op.typ, e.args[0]
	switch c := b.claim(v); {
	case v.op.kind == constructor:
		return b.compare("=", e, b.members(fieldTypes(t, v.op.tag), v.args))
	case v.is("ite"):
		return b.compare("=", e, b.ite(v.args[0], b.member(t, v.args[1]), b.member(t, v.args[2])))
	case c.typ != nil && t.Subsumes(c.typ):
		return b.implies(c.guard, e)
	}
	return b.yes
}

// typeKey spells the bounds in t, which tell compatible types apart.
func (b *builder) typeKey(t *types.Type) string {
	if b.typeKeys[t] == "" {
		var key strings.Builder
		key.WriteString(b.of(t).name)
		spellBounds(&key, t, nil)
		b.typeKeys[t] = key.String()
	}
	return b.typeKeys[t]
}

func spellBounds(key *strings.Builder, t *types.Type, enclosing []string) {
	switch {
	case t.Kind == types.Number:
		fmt.Fprint(key, "[", t.Integer, t.Lo, t.Hi, "]")
	case t.Kind == types.Data && slices.Contains(enclosing, t.Family):
		return
	case t.Kind == types.Data:
		enclosing = append(slices.Clip(enclosing), t.Family)
	}
	for _, part := range t.Parts() {
		spellBounds(key, part, enclosing)
	}
}
