package lower

import (
	"math/big"
	"slices"
	"strings"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

var conformsHelper = helperDecl("conforms")

// require emits a fault unless x is a member of t, as far as that can be computed.
// If have is not nil, x is known to be a member of it.
func (b *builder) require(x *ir.Var, have, t typed.Type) {
	defer b.unbindTo(len(b.shadowed))
	if x.Type.Kind == types.Record && x.Type.Notation != types.String && b.settled(have, t) == nil {
		b.eachField(x, have, t, b.require) // so that the message names the field's value
		have = typed.Base(t)
	}
	if tests := b.demands(x, have, t); len(tests) > 0 {
		b.assert(tests, "%s is not of type "+literal(t.String()), x)
	}
}

// assert emits a fault unless all the tests hold. Its message has a %s for each value shown.
func (b *builder) assert(tests []lazy, format string, shown ...*ir.Var) {
	holds := b.all(tests)
	if holds.Is(ir.Const) && holds.Constant().Sign() != 0 {
		return
	}
	b.choose(types.Boolean, holds, just(holds), func() *ir.Var {
		if slices.ContainsFunc(shown, func(x *ir.Var) bool { return !printable(x.Type) }) {
			return b.fail(types.Boolean, format, slices.Repeat([]any{"a value"}, len(shown))...)
		}
		return b.append(&ir.Stmt{Op: ir.Fail, Text: format, Args: shown}, types.Boolean)
	}).Def.Asserts = true
}

// printable reports whether every value of t has a literal: it holds no function but those of strings.
func printable(t *types.Type) bool {
	texts := map[*types.Type]bool{}
	return !t.Contains(func(part *types.Type) bool {
		if part.Notation == types.String {
			texts[part.Fields[1].Type] = true
		}
		return part.Kind == types.Func && !texts[part]
	})
}

// settled returns the nearest of t and its supertypes that needs no test, or nil.
func (b *builder) settled(have, t typed.Type) typed.Type {
	for ; t != nil && !b.guessed[t]; t = typed.Super(t) {
		for known := have; known != nil; known = typed.Super(known) {
			if typed.Equal(known, t) {
				return t
			}
		}
	}
	return t
}

// demands returns the tests that x must pass to be a member of t: those of its parts, then its own.
func (b *builder) demands(x *ir.Var, have, t typed.Type) (tests []lazy) {
	settled := b.settled(have, t)
	if settled == t {
		return nil
	}
	s := *b.spanOf(t)
	s.rational = false
	switch {
	case x.Type.Kind == types.Number && !b.guessed[settled]:
		tests = b.rangeTests(&s, x)
	case settled != nil:
	case x.Type.Kind == types.Record:
		b.eachField(x, have, t, func(field *ir.Var, have, t typed.Type) { tests = append(tests, b.demands(field, have, t)...) })
	case x.Type.Kind == types.Data && b.saysMore(typed.Base(t), x.Type):
		tests = append(tests, b.attempt(func() *ir.Var { return b.helper(conformsHelper, typed.Base(t), x.Type, []*ir.Var{x}, conforms) }))
	}
	for _, c := range s.conditions {
		if settled != nil && slices.ContainsFunc(b.spanOf(settled).conditions, func(old condition) bool { return old.test == c.test }) {
			continue
		}
		for _, conjunct := range conjuncts(c.test) {
			tests = append(tests, b.attempt(b.tests([]condition{{vars: c.vars, test: conjunct}}, x)[0]))
		}
	}
	return tests
}

// eachField visits the fields of x, each with what is known of it and with its type in the record type t.
func (b *builder) eachField(x *ir.Var, have, t typed.Type, visit func(field *ir.Var, have, t typed.Type)) {
	names, fields := fieldsOf(typed.Base(t))
	known := map[string]typed.Type{}
	if have != nil {
		theirNames, theirs := fieldsOf(typed.Base(have))
		for i, f := range theirs {
			if !dependent(theirs) || typed.IsClosed(f.Type) {
				known[theirNames[i]] = f.Type
			}
		}
	}
	values := b.fieldsNamed(x, names)
	for i, t := range b.typesAt(fields, values) {
		visit(values[i], known[names[i]], t)
	}
}

// typesAt returns the types of dependent fields that have these values.
func (b *builder) typesAt(fields []typed.Field, values []*ir.Var) []typed.Type {
	at := make([]typed.Type, len(fields))
	for i := range fields {
		at[i] = typed.FieldType(fields, i, func(j int) typed.Expr {
			in := b.standIn(values[j], at[j]).(*typed.Local)
			in.Var.Name = fields[j].Var.Name
			return in
		})
	}
	return at
}

// conforms is the body of the helper that tests the fields of a datatype value.
func conforms(b *builder, t typed.Type, params []*ir.Var) *ir.Var {
	variants := variantsOf(t)
	return b.byConstructor(types.Boolean, params[0], func(tag int) *ir.Var {
		var tests []lazy
		values := b.arguments(params[0], tag)
		for i, t := range b.typesAt(variants[tag], values) {
			tests = append(tests, b.demands(values[i], nil, t)...)
		}
		return b.all(tests)
	})
}

func conjuncts(e typed.Expr) []typed.Expr {
	if ref, args := asCall(e); isConjunction(ref) && len(args) == 2 {
		return append(conjuncts(args[0]), conjuncts(args[1])...)
	}
	return []typed.Expr{e}
}

func isConjunction(ref *typed.Ref) bool {
	name, _ := strings.CutPrefix(builtinName(ref), "booleans.")
	return name == "AND" || name == "&" || name == "∧"
}

// attempt returns a test that holds if the given one cannot be computed.
func (b *builder) attempt(test lazy) lazy {
	return func() *ir.Var {
		if x := b.computable(test); x != nil {
			return x
		}
		return b.truth(true)
	}
}

// computable emits value, without tests of its own, unless it needs an unknown, an
// effect or a search of too many values. Then it emits nothing, and returns nil.
func (b *builder) computable(value lazy) *ir.Var {
	testing, endless, gap, effect := b.testing, b.endless, b.gaps[b.fn], b.effects[b.fn]
	b.testing, b.gaps[b.fn] = nil, false
	trial := b.nested(value)
	unbound := b.gaps[b.fn]
	b.testing, b.endless, b.gaps[b.fn], b.effects[b.fn] = testing, endless, gap, effect
	if unbound || b.blocked(trial, map[*ir.Func]bool{}) {
		return nil
	}
	b.block.Stmts = append(b.block.Stmts, trial.Stmts...)
	return trial.Results[0]
}

func (l *Lowerer) blocked(body *ir.Block, seen map[*ir.Func]bool) bool {
	return body.Has(func(s *ir.Stmt) bool {
		if s.Op == ir.Forall || s.Op == ir.Exists {
			return len(s.Args) == 1 || s.Args[1].Is(ir.Const) && s.Args[2].Is(ir.Const) &&
				new(big.Rat).Sub(s.Args[2].Constant(), s.Args[1].Constant()).Cmp(big.NewRat(listLimit, 1)) > 0
		}
		if s.Func == nil || seen[s.Func] {
			return s.Op == ir.Unknown || s.Effect
		}
		seen[s.Func] = true
		return l.gaps[s.Func] || l.blocked(s.Func.Body, seen)
	})
}
