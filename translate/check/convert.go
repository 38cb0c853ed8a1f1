package check

import (
	"slices"

	"pvsgo/parser/ast"
	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// A conversion is a CONVERSION declaration.
type conversion struct {
	functions []*candidate // in terms of the formals of the declaring unit
	off       bool         // CONVERSION-
}

func (e *env) conversion(syntax *ast.Conversion) *conversion {
	conv := &conversion{off: syntax.Sign == "-"}
	t := e.survey(syntax.Func)
	anyFunction := &typed.Func{Domain: anyType, Range: anyType}
	if _, isName := syntax.Func.(*ast.Name); !isName || !t.fits(anyFunction) {
		x := e.adapt(t, anyFunction)
		conv.functions = []*candidate{newCandidate(x, nil, e.unit)}
		return conv
	}
	readings := t.fitting(anyFunction)
	if !conv.off {
		readings = keepBest(readings, e.distance)
	}
	for _, r := range readings {
		conv.functions = append(conv.functions, r.cand)
	}
	return conv
}

// activeConversions returns the conversions in force, the latest first.
// Those between the domains of functions are left out, since coerce applies them.
func (e *env) activeConversions() []*candidate {
	u := e.unit
	if u.converted == nil {
		u.converted = []*candidate{}
		for _, other := range u.c.prelude {
			if u.seesGenerically(other) {
				u.converted = (&instance{unit: other}).addConversions(u.converted, len(other.entries))
			}
		}
		for _, inst := range u.imports.all {
			u.converted = inst.addConversions(u.converted, len(inst.unit.entries))
		}
	}
	active := u.self().addConversions(slices.Clone(u.converted), e.limit)
	slices.Reverse(active)
	return active
}

func (i *instance) addConversions(active []*candidate, limit int) []*candidate {
	for _, en := range i.unit.conversions {
		if en.order >= limit || en.force().conversion == nil {
			continue
		}
		for _, cand := range en.conversion.functions {
			ref := cand.ref()
			if en.conversion.off {
				active = slices.DeleteFunc(active, cand.sameDecl)
			} else if ref == nil || !ref.Decl.Is("restrict", "restrict") && !ref.Decl.Is("extend", "extend") {
				active = append(active, i.view(cand))
			}
		}
	}
	return active
}

// view returns a candidate of the instance's unit as an importer sees it.
func (i *instance) view(cand *candidate) *candidate {
	if !i.generic() {
		return newCandidate(i.subst().Expr(cand.expr), cand.open, cand.unit)
	}
	_, used := typed.Free(typed.Actual{Expr: cand.expr})
	open := filter(i.unit.theory.Formals, func(f *typed.Decl) bool { return slices.Contains(used, f) })
	return newCandidate(cand.expr, slices.Concat(open, cand.open), cand.unit)
}

// converted returns the readings of each conversion that applies to the term, the preferred first.
func (e *env) converted(t *term) []*reading {
	if !t.conversionsKnown {
		t.conversionsKnown = true
		for _, cand := range e.activeConversions() {
			t.conversions = e.extend(t.conversions, cand.start(), t, false)
		}
		for _, r := range t.conversions {
			r.converted++
		}
	}
	return t.conversions
}

// convertedHeads returns the readings in which a conversion makes a function of a term that is none.
func (e *env) convertedHeads(t *term) []*reading {
	return filter(e.converted(t), func(r *reading) bool {
		return r.takesArgument() && asFunc(r.pairs[0].pattern) == nil && (len(r.inf.unknown()) == 0 || hasHoles(t.readings[0].typ)) &&
			!r.cand.isConstantFunction()
	})
}

// isConstantFunction reports whether the candidate is defined like K_conversion: K(x)(y) = x.
func (cand *candidate) isConstantFunction() bool {
	if cand.ref() == nil || asFunc(asFunc(cand.typ).Range) == nil {
		return false
	}
	outer, ok := cand.ref().Decl.Body().(*typed.Lambda)
	if !ok || len(outer.Params) != 1 {
		return false
	}
	inner, ok := outer.Body.(*typed.Lambda)
	return ok && typed.EqualExpr(inner.Body, outer.Params[0].At(inner.Pos()))
}

// conversionsTo returns the readings in which a conversion takes the term to the goal.
func (e *env) conversionsTo(t *term, goal typed.Type) []*reading {
	return filter(e.converted(t), func(r *reading) bool {
		inf := r.inf.clone()
		return inf.match(r.rest, goal, side{expected: true}) && (len(inf.unknown()) == 0 || hasHoles(goal))
	})
}

func (e *env) convertible(t *term, goal typed.Type) bool {
	return t.inward != nil && t.inward(goal) || len(e.conversionsTo(t, goal)) > 0 || e.pointwise(t, goal) != nil
}

// reaches reports whether the term can meet the goal, with conversions if need be.
func (e *env) reaches(t *term, goal typed.Type) bool { return t.fits(goal) || e.convertible(t, goal) }

// adapt builds a term, with a conversion if its shape is not the goal's.
func (e *env) adapt(t *term, goal typed.Type) typed.Expr {
	if t.fits(goal) || t.inward != nil && t.inward(goal) {
		return t.build(goal)
	}
	if options := e.conversionsTo(t, goal); len(options) > 0 {
		sharp := sharpen(goal)
		best := keepBest(options, func(r *reading) int {
			c := e.weigh(r, sharp)
			return c.fits[misfit] + count(c.result == misfit)
		})
		return e.buildCall(&term{pos: t.pos, name: "the conversion"}, best[0], goal)
	}
	if t.retry != nil {
		if readings := filter(t.retry(), func(r *reading) bool { return compatible(r.typ, goal) }); len(readings) > 0 {
			return e.buildCall(t, e.choose(t, readings, goal), goal)
		}
	}
	if rebuilt := e.pointwise(t, goal); rebuilt != nil {
		return rebuilt.build(goal)
	}
	e.suspect(t.syntax, e.surveying)
	if t.inward != nil {
		e.coerce(t.build(goal), goal) // fails at the part that is at fault
	}
	e.failMismatch(t, goal)
	return nil
}

// pointwise returns LAMBDA (x): t(x) if t is a function that conversions of its
// argument or its results take to the goal, else nil.
func (e *env) pointwise(t *term, goal typed.Type) *term {
	want := asFunc(goal)
	if want == nil || t.inward != nil {
		return nil
	}
	for _, r := range e.shapes(t.readings) {
		have := asFunc(r.typ)
		if have == nil {
			continue
		}
		x := &typed.Var{Name: "x", Pos: t.pos, Type: have.Domain}
		if !compatible(have.Domain, want.Domain) {
			x.Type = want.Domain
		}
		if arg := settled(x.At(t.pos)); complete(x.Type) && len(e.extendAll(e.heads(t), arg, true)) > 0 {
			if results := e.application(t.pos, t, arg); e.reaches(results, want.Range) {
				return e.lambdaTerm(t.pos, []*typed.Var{x}, results)
			}
		}
	}
	return nil
}

// lambdaConversion reads f(a, b), where a is a function of some state but f wants a value, as
// LAMBDA (s): f(a(s), b). PVS does so only while a conversion like K_conversion is in force. It returns nil if that fails.
func (e *env) lambdaConversion(pos source.Pos, fun, arg *term) *term {
	constants := filter(e.activeConversions(), (*candidate).isConstantFunction)
	isState := func(t typed.Type) bool {
		return complete(t) && slices.ContainsFunc(constants, func(k *candidate) bool {
			return compatible(asFunc(asFunc(k.start().typ).Range).Domain, t)
		})
	}
	items := arg.items
	if items == nil {
		items = []*term{arg}
	}
	var state *typed.Var
	lifted := slices.Clone(items)
	for i, item := range items {
		for _, r := range e.shapes(item.readings) {
			if f := asFunc(r.typ); f != nil && isState(f.Domain) && (state == nil || compatible(f.Domain, state.Type)) {
				if state == nil {
					state = &typed.Var{Name: "s", Pos: pos, Type: f.Domain}
				}
				lifted[i] = e.application(item.pos, item, settled(state.At(pos)))
				break
			}
		}
	}
	if state == nil {
		return nil
	}
	if arg = lifted[0]; len(lifted) > 1 {
		arg = e.tuple(pos, lifted)
	}
	if len(e.extendAll(e.heads(fun), arg, false)) == 0 {
		return nil
	}
	return e.lambdaTerm(pos, []*typed.Var{state}, e.application(pos, fun, arg))
}

// coerce makes x, which is built, meet the goal: it restricts or extends a function to the goal's domain.
func (e *env) coerce(x typed.Expr, goal typed.Type) typed.Expr {
	have := x.Type()
	if have == goal {
		return x
	}
	if !compatible(have, goal) {
		fail(x.Pos(), "expected %s, but this has type %s", describe(goal), describe(have))
	}
	switch want := typed.Base(goal).(type) {
	case *typed.Func:
		return e.coerceFunction(x, want)
	case *typed.TupleType:
		if tuple, ok := x.(*typed.Tuple); ok {
			items := slices.Clone(tuple.Items)
			for i := range items {
				items[i] = e.coerce(items[i], typed.FieldType(want.Fields, i, func(j int) typed.Expr { return items[j] }))
			}
			if !slices.Equal(items, tuple.Items) {
				return &typed.Tuple{At: tuple.At, Items: items}
			}
		}
	case *typed.Named:
		if list, ok := x.(*typed.List); ok && complete(want) && typed.IsNumber(want.Actuals[0].Type) {
			return &typed.List{At: list.At, Items: list.Items, T: want}
		}
	}
	return x
}

func (e *env) coerceFunction(x typed.Expr, want *typed.Func) typed.Expr {
	c, have, pos := e.unit.c, asFunc(x.Type()), x.Pos()
	if !complete(want.Domain) || typed.Equal(have.Domain, want.Domain) {
		return x
	}
	conversion := func(theory string, written ...typed.Actual) typed.Expr {
		d := c.required(theory, theory)
		var actuals []typed.Actual
		for _, f := range d.Params {
			if f.PredicateOf != nil {
				actuals = append(actuals, e.predicateActual(f, d.Params, actuals))
			} else {
				actuals, written = append(actuals, written[0]), written[1:]
			}
		}
		return typed.Call(refTo(pos, d, actuals), x)
	}
	narrows, widens := subsumed(want.Domain, have.Domain), subsumed(have.Domain, want.Domain)
	switch {
	case narrows && widens:
	case narrows && have.Var != nil:
		v := &typed.Var{Name: have.Var.Name, Pos: pos, Type: want.Domain}
		return lambda([]*typed.Var{v}, typed.Call(x, v.At(pos)))
	case narrows:
		return conversion("restrict", typeActuals(have.Domain, want.Domain, have.Range)...)
	case widens && typed.IsBool(have.Range):
		return conversion("extend", append(typeActuals(want.Domain, have.Domain, c.boolType()), typed.Actual{Expr: c.truth(pos, false)})...)
	}
	return x
}
