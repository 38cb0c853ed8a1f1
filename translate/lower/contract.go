// This file and conform.go make the user's code test what PVS would ask to have proved.
//
// Vocabulary:
//
//   - An expression owes a type if its value is about to enter a place declared with it.
//     The debt passes into the branches of a conditional, so tail calls stay tail calls.
//   - An expression is trusted if its value is sure to have the type that the checker gave
//     it, since every declared type is tested on the way in. One whose type rests on an
//     actual that may be a guess is not, and such an actual is never tested.
//
// What the type of a trusted expression says already is not tested again. A function
// is tested only where it is applied: the argument before, and the result after.

package lower

import (
	"slices"
	"strings"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// Check makes all that is lowered from now on test its predicate subtypes and measures as it runs.
func (l *Lowerer) Check() { l.checked = true }

// contracts is the state of a builder that emits tests.
type contracts struct {
	owed    map[typed.Expr]typed.Type
	doubted map[*typed.Var]bool // bound, without a type, to what is not trusted
	stated  map[*typed.Ref]bool // a constructor whose actuals are those of the type that it owes
	measure *ir.Var             // on entry to this RECURSIVE function
}

// startTesting turns the tests on for this function, if they are asked for.
func (b *builder) startTesting() {
	if b.checked {
		b.testing = &contracts{owed: map[typed.Expr]typed.Type{}, doubted: map[*typed.Var]bool{}, stated: map[*typed.Ref]bool{}}
	}
}

func (b *builder) owe(e typed.Expr, t typed.Type) {
	if b.testing != nil && e != nil {
		b.testing.owed[e] = t
	}
}

// settle is form, with a test of what e owes.
func (b *builder) settle(e typed.Expr, want *types.Type) *ir.Var {
	if b.testing == nil || b.testing.owed[e] == nil {
		return b.form(e, want)
	}
	t, have := b.testing.owed[e], typed.Type(nil)
	delete(b.testing.owed, e)
	switch e := e.(type) {
	case *typed.If:
		b.owe(e.Then, t)
		b.owe(e.Else, t)
	case *typed.Cases:
		for _, branch := range e.Branches {
			b.owe(branch.Body, t)
		}
		b.owe(e.Else, t)
	case *typed.Let:
		b.owe(e.Body, t)
	case *typed.NoCase:
	default:
		if restated := b.restated(e, t); restated != nil {
			e, have = restated, typed.Base(t)
		} else {
			have = b.claim(e)
		}
		x := b.form(e, want)
		b.require(x, have, t)
		return x
	}
	return b.form(e, want)
}

// restated returns e with the actuals of t if it applies a constructor of t, and else nil.
// So cons(x, l) tests x, and not the whole list.
func (b *builder) restated(e typed.Expr, t typed.Type) typed.Expr {
	ref, _ := asCall(e)
	data := typed.DatatypeOf(t)
	if ref == nil || data == nil || ref.Decl.Kind != typed.Constructor || ref.Decl.Data != data.Decl.Data {
		return nil
	}
	ref = &typed.Ref{At: ref.At, Decl: ref.Decl, Actuals: data.Actuals}
	b.testing.stated[ref] = true
	return &typed.Apply{At: typed.At(e.Pos()), Fun: ref, Arg: e.(*typed.Apply).Arg}
}

// claim returns the type of e if e is trusted, and else nil.
func (b *builder) claim(e typed.Expr) typed.Type {
	if b.trusted(e) {
		return e.Type()
	}
	return nil
}

func (b *builder) trusted(e typed.Expr) bool {
	all := func(parts ...typed.Expr) bool {
		return !slices.ContainsFunc(parts, func(part typed.Expr) bool { return !b.trusted(part) })
	}
	switch e := e.(type) {
	case *typed.Number, *typed.String, *typed.Quant, *typed.NoCase:
		return true
	case *typed.Local:
		return !b.testing.doubted[e.Var]
	case *typed.Ref:
		return !slices.ContainsFunc(b.marked(e.Decl, e.Actuals), func(a typed.Actual) bool { return b.guessed[a.Type] })
	case *typed.Apply:
		if ref, ok := e.Fun.(*typed.Ref); ok && ref.Decl.Kind == typed.Accessor {
			have := typed.DatatypeOf(e.Arg.Type())
			return b.trusted(e.Arg) && have != nil && typed.EqualActuals(have.Actuals, ref.Actuals)
		}
		return b.trusted(e.Fun)
	case *typed.Select:
		return b.trusted(e.X)
	case *typed.Project:
		return b.trusted(e.X)
	case *typed.Update:
		return b.trusted(e.Target)
	case *typed.Lambda:
		return b.trusted(e.Body)
	case *typed.If:
		return all(e.Then, e.Else)
	case *typed.Tuple:
		return all(e.Items...)
	case *typed.Record:
		return all(e.Values...)
	}
	return false
}

// signatureOf returns the type against which the applications of head are tested, or nil.
func (b *builder) signatureOf(head typed.Expr) typed.Type {
	switch head := head.(type) {
	case *typed.Ref:
		if b.testing.stated[head] {
			return head.Type()
		}
		return typed.Bind(head.Decl.Params, b.marked(head.Decl, head.Actuals)).Type(head.Decl.Type)
	}
	return b.claim(head)
}

// A spine follows the type of a function through its argument lists. Its type is nil if nothing is tested.
type spine struct {
	*builder
	t typed.Type
}

func (b *builder) spineOf(head typed.Expr) *spine {
	if b.testing == nil {
		return &spine{builder: b}
	}
	return &spine{b, b.signatureOf(head)}
}

// take evaluates the next argument list, and tests it against the domain.
func (s *spine) take(list typed.Expr, wants []*types.Type) []*ir.Var {
	if s.t == nil {
		return s.operands(list, wants)
	}
	f := typed.Base(s.t).(*typed.Func)
	tuple, written := list.(*typed.Tuple)
	domain, plain := f.Domain.(*typed.TupleType)
	if !written || !plain || len(wants) == 1 {
		var want *types.Type
		if len(wants) == 1 {
			want = wants[0]
		}
		s.owe(list, f.Domain)
		x := s.expr(list, want)
		s.t = f.RangeAt(s.mention(x, list, f.Var))
		return s.spread(x, len(wants))
	}
	values, items := make([]*ir.Var, len(wants)), make([]typed.Expr, len(wants))
	for i, item := range tuple.Items {
		s.owe(item, typed.FieldType(domain.Fields, i, func(j int) typed.Expr { return items[j] }))
		values[i] = s.expr(item, wants[i])
		items[i] = s.mention(values[i], item, &typed.Var{Name: domain.Fields[i].Name})
	}
	s.t = f.RangeAt(typed.Pack(s.pos, items...))
	return values
}

// result tests what a function value has given.
func (s *spine) result(x *ir.Var) *ir.Var {
	if s.t != nil {
		s.require(x, nil, s.t)
	}
	return x
}

// mention returns what to write in a dependent type for x, the value of e, in place of v.
func (b *builder) mention(x *ir.Var, e typed.Expr, v *typed.Var) typed.Expr {
	switch e.(type) {
	case *typed.Local, *typed.Number:
		return e
	}
	in := b.standIn(x, e.Type()).(*typed.Local)
	if v != nil {
		in.Var.Name = v.Name
	}
	return in
}

// bound tests the variables of a LET, which have their values by now.
func (b *builder) bound(e *typed.Let) {
	if b.testing == nil {
		return
	}
	for i, v := range e.Vars {
		value := e.Value
		if len(e.Vars) > 1 {
			value = typed.Component(value, i)
		}
		if v.Inferred {
			b.testing.doubted[v] = !b.trusted(value)
		} else if len(e.Vars) > 1 {
			b.require(b.values[v], b.claim(value), v.Type)
		}
	}
}

// entered tests parameters whose callers may not have.
func (b *builder) entered(params []*typed.Var) {
	if b.testing != nil {
		for _, p := range params {
			b.require(b.values[p], nil, p.Type)
		}
	}
}

// updated tests the indexes and the values of an update, whose result is x, and then any dependent fields.
func (b *builder) updated(e *typed.Update, assignments []assignment, x *ir.Var) {
	if b.testing == nil || !b.trusted(e.Target) {
		return
	}
	whole := b.mention(x, e, &typed.Var{Name: "updated"})
	for i, a := range e.Assigns {
		part := whole
		for j, step := range a.Path {
			switch step.Kind {
			case typed.FieldStep:
				part = &typed.Select{At: e.At, X: part, Name: step.Name}
			case typed.ProjectStep:
				part = typed.Component(part, step.Index)
			case typed.AccessorStep:
				part = typed.Call(&typed.Ref{At: e.At, Decl: step.Accessor, Actuals: typed.DatatypeOf(part.Type()).Actuals}, part)
			case typed.IndexStep:
				index := b.pack(assignments[i].path[j].index)
				if !a.Extend {
					b.requireAt(step.Arg, index, typed.Base(part.Type()).(*typed.Func).Domain)
				}
				part = typed.Call(part, b.mention(index, step.Arg, nil))
			}
		}
		b.requireAt(a.Value, assignments[i].value, part.Type())
	}
	if record, ok := typed.Base(e.T).(*typed.RecordType); ok && dependent(record.Fields) {
		for _, f := range record.Fields {
			if !typed.IsClosed(f.Type) {
				b.require(b.fieldNamed(x, f.Name), nil, (&typed.Select{At: e.At, X: whole, Name: f.Name}).Type())
			}
		}
	}
}

// requireAt tests x, the value of e, and reports at e.
func (b *builder) requireAt(e typed.Expr, x *ir.Var, t typed.Type) {
	outer := b.pos
	b.moveTo(e)
	b.require(x, b.claim(e), t)
	b.pos = outer
}

// startDefinition makes the body of the user's definition owe its result type, and notes its measure.
func (b *builder) startDefinition(inst *instance, body typed.Expr) {
	d := inst.ref.Decl
	if d.Theory.Builtin || d.Generated {
		return
	}
	if b.startTesting(); b.testing == nil || d.Type == nil {
		return
	}
	t := inst.ref.Type()
	for _, list := range inst.lists {
		t = typed.Base(t).(*typed.Func).RangeAt(typed.Pack(b.pos, usesOf(list)...))
	}
	b.owe(body, t)
	if inst.measurable() {
		b.testing.measure = b.computable(func() *ir.Var {
			x, _ := b.measureOf(inst)
			return x
		})
	}
}

func usesOf(vars []*typed.Var) []typed.Expr {
	uses := make([]typed.Expr, len(vars))
	for i, v := range vars {
		uses[i] = v.At(v.Pos)
	}
	return uses
}

// descends tests that a recursive call with these arguments lowers the measure.
func (b *builder) descends(inst *instance, args []*ir.Var) {
	if b.testing == nil || b.testing.measure == nil || inst.fn != b.fn {
		return
	}
	d, before, mark := inst.ref.Decl, b.testing.measure, len(b.shadowed)
	defer b.unbindTo(mark)
	for i, p := range slices.Concat(inst.lists...) {
		b.bind(p, args[i])
	}
	var t typed.Type
	after := b.computable(func() (x *ir.Var) {
		x, t = b.measureOf(inst)
		return x
	})
	order := typed.Bind(d.Params, inst.ref.Actuals).Expr(d.Definition().Order)
	subject := "the MEASURE of " + literal(d.Name)
	switch {
	case after == nil:
		return
	case order != nil:
	case typed.IsNumber(t):
		natural := b.demands(after, nil, b.preludeType("naturalnumbers", "nat"))
		b.assert(natural, subject+" is %s in this call, which is not a natural number", after)
		order = b.use(b.names.Builtin("reals", "<"))
	default:
		order = b.use(b.names.Builtin("ordinals", "<"))
	}
	falls := b.attempt(func() *ir.Var { return b.expr(typed.Call(order, b.standIn(after, t), b.standIn(before, t)), nil) })
	b.assert([]lazy{falls}, subject+" does not decrease: it goes from %s to %s in this call", before, after)
}

// literal keeps text from being read as part of a format.
func literal(text string) string { return strings.ReplaceAll(text, "%", "%%") }

// guarded returns an entry that tests the arguments which come from outside, and calls inst.
func (l *Lowerer) guarded(inst *instance) *ir.Func {
	if !l.checked || len(inst.params) == 0 {
		return inst.fn
	}
	f, params := *inst.fn, slices.Concat(inst.lists...)
	f.Measure, f.Packed, f.Rope = nil, nil, ""
	b := l.begin(&f, nil, params)
	b.startTesting()
	b.entered(params)
	b.finish(b.call(inst.fn, f.Body.Params...))
	return &f
}
