package invent

// An episode is a use of a fresh value that needs a Share for one particular reason.
// Stories that are drawn freely meet these rarely.

// episode binds some variables, and then calls rest, which is not to look at the first few, counting from v.
func (g *inventor) episode(v variable, rest func(hidden int) *expr) *expr {
	then := func(t *typ, value *expr, hidden int) *expr {
		return g.let(intType, t, value, func(variable) *expr { return rest(hidden) })
	}
	if v.typ.recursive() {
		return then(v.typ, g.rebuilt(v), g.IntN(2))
	}
	switch choice, part := g.IntN(7), v.typ.parts[0]; {
	case choice == 0:
		return then(intType, g.lent(v), 0)
	case choice == 1 || choice == 6 && !updatable(part):
		return then(intType, g.revisited(v), 1)
	case choice > 2 && v.typ.kind == array && updatable(part):
		return g.let(intType, part, g.readFrom(v, part, 0), func(one variable) *expr {
			if choice > 4 {
				return then(v.typ, g.movedAndChanged(v), 1)
			}
			// Two readings may be of one cell.
			return g.let(intType, part, g.readFrom(v, part, 0), func(variable) *expr { return then(part, g.changed(one, 0), 2) })
		})
	}
	t := g.named(&typ{kind: closure, domain: []*typ{intType}, parts: []*typ{intType}})
	keeper := g.binder(t, "LAMBDA", t.domain, func() *expr { return g.digestOf(v.expr()) })
	return g.let(intType, t, keeper, func(variable) *expr { return then(v.typ, g.changed(v, 0), 1) })
}

// movedAndChanged hands the array v on to another variable, and writes within a cell of that.
func (g *inventor) movedAndChanged(v variable) *expr {
	t := v.typ
	return g.let(t, t, g.mostly(v.expr()), func(w variable) *expr {
		outer, part := g.step(t, 0)
		inner, cell := g.step(part, 0)
		return node(t, "(", w.name, " WITH [", outer, inner, " := ", g.fresh(cell, 1), "])")
	})
}

// mostly is e on most inputs, so that the compiler cannot see through it. It is for use in the entry.
func (g *inventor) mostly(e *expr) *expr {
	return node(e.typ, "(IF ", g.scope[1].name, " < 9 THEN ", e, " ELSE ", simplest(e.typ), " ENDIF)")
}

// rebuilt takes the outermost cell of v apart, and makes another like it.
func (g *inventor) rebuilt(v variable) *expr {
	forms := v.typ.constructors()
	last := len(forms) - 1
	way := g.pattern(forms[last], func(fields []variable) *expr {
		var parts []*expr
		for _, field := range fields {
			parts = append(parts, pick(g, field.expr(), g.changed(field, 0)))
		}
		return applied(v.typ, forms[last].name, parts)
	})
	return node(v.typ, "(CASES ", v.name, " OF ", way, " ELSE ", simplest(v.typ), " ENDCASES)")
}

// lent gives v to a closure that changes it, and returns only a number.
func (g *inventor) lent(v variable) *expr {
	t := &typ{kind: closure, name: "[" + v.typ.name + " -> int]", domain: []*typ{v.typ}, parts: []*typ{intType}}
	probe := g.binder(t, "LAMBDA", t.domain, func() *expr { return g.digestOf(g.changed(g.scope[len(g.scope)-1], 0)) })
	return g.let(intType, t, probe, func(f variable) *expr { return node(intType, f.name, "(", v.name, ")") })
}

// revisited gives v to a loop that changes it anew in each round.
func (g *inventor) revisited(v variable) *expr {
	outer, locals, repeated := g.scope, g.locals.used, g.repeated
	g.scope = nil
	f := &function{name: g.globals.next(), params: []*typ{natType, v.typ, intType}, result: intType, counts: true}
	g.define(f, func(params []variable) *expr {
		n, subject, sum := params[0].name, params[1], params[2].name
		again := node(intType, f.name, "(", n, " - 1, ", subject.name, ", ", sum, " + ", g.digestOf(g.changed(subject, 0)), ")")
		return node(nil, "RECURSIVE int = IF ", n, " = 0 THEN ", sum, " ELSE ", again, " ENDIF MEASURE ", n)
	})
	g.scope, g.locals.used, g.repeated = outer, locals, repeated
	return node(intType, f.name, "(", 2+g.IntN(2), ", ", v.name, ", 0)")
}
