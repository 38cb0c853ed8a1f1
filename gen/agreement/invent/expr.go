package invent

import (
	"slices"
	"strconv"
)

// Every function here that takes a size returns an expression of about that depth,
// which is an atom or is in brackets. One for a type t may be of a subtype of t.

type variable struct {
	name string
	typ  *typ
}

func (v variable) expr() *expr { return node(v.typ, v.name) }

// binding calls body with new variables of the given types in scope.
func (g *inventor) binding(types []*typ, body func(vars []variable) *expr) *expr {
	outer := len(g.scope)
	for _, t := range types {
		g.scope = append(g.scope, variable{g.locals.next(), t})
	}
	e := body(slices.Clone(g.scope[outer:]))
	g.scope = g.scope[:outer]
	return e
}

func declared(vars []variable) *expr {
	var items []*expr
	for _, v := range vars {
		items = append(items, node(nil, v.name, ": ", v.typ))
	}
	return joined(items...)
}

// let binds a variable of type u to value.
func (g *inventor) let(t, u *typ, value *expr, body func(variable) *expr) *expr {
	return g.binding([]*typ{u}, func(vars []variable) *expr {
		return node(t, "(LET ", declared(vars), " = ", value, " IN\n    ", body(vars[0]), ")")
	})
}

// with calls body on a variable of type u: one in scope, or a new one.
func (g *inventor) with(t, u *typ, size int, body func(variable) *expr) *expr {
	if v, ok := g.variable(func(w *typ) bool { return w == u }); ok && (size <= 1 || !g.oneIn(4)) {
		return body(v)
	}
	return g.let(t, u, g.expr(u, size-1), body)
}

// variable chooses one in scope whose type passes the test, most often the latest.
func (g *inventor) variable(test func(*typ) bool) (variable, bool) {
	found := slices.DeleteFunc(slices.Clone(g.scope), func(v variable) bool { return !test(v.typ) })
	switch {
	case len(found) == 0:
		return variable{}, false
	case g.oneIn(3):
		return found[len(found)-1], true
	}
	return pick(g, found...), true
}

func (g *inventor) exprs(types []*typ, size int) *expr {
	var items []*expr
	for _, t := range types {
		items = append(items, g.expr(t, size))
	}
	return joined(items...)
}

func (g *inventor) expr(t *typ, size int) *expr {
	var e *expr
	switch choice := g.IntN(20); {
	case g.aliasing() && t.whole && choice < 18:
		return g.cell(t, size)
	case g.aliasing() && size <= 0 && choice >= 14:
		return g.fresh(t, 2)
	case size <= 0 && choice < 16, choice < 4:
		e = g.read(t, size)
	case size <= 0:
	case choice < 8:
		e = g.call(t, size)
	case choice < 10:
		e = g.branch(t, size, func() *expr { return g.expr(t, size-1) })
	case choice < 11:
		e = g.lets(t, 1, size-1, func() *expr { return g.expr(t, size-1) })
	case choice < 17 && updatable(t):
		e = g.update(t, size)
	}
	if e == nil {
		e = g.build(t, size)
	}
	return e
}

// lets binds n variables before body.
func (g *inventor) lets(t *typ, n, size int, body func() *expr) *expr {
	if n == 0 {
		return body()
	}
	rest := func(variable) *expr { return g.lets(t, n-1, size, body) }
	if len(g.functions) > 0 && !g.repeated && g.oneIn(2) {
		f := pick(g, g.functions...)
		return g.let(t, f.result, g.callOf(f, f.result, len(f.params), size), rest)
	}
	u := g.anyType()
	return g.let(t, u, g.expr(u, size), rest)
}

// leadsTo reports whether a value of type t can be read out of one of type u.
func leadsTo(u, t *typ) bool {
	return u.fits(t) || u.kind != list && slices.ContainsFunc(u.parts, func(part *typ) bool { return leadsTo(part, t) })
}

// read returns a variable or a part of one, or nil.
func (g *inventor) read(t *typ, size int) *expr {
	v, ok := g.variable(func(u *typ) bool { return u.fits(t) || size > -2 && leadsTo(u, t) })
	if !ok {
		return nil
	}
	return g.readFrom(v, t, size)
}

func (g *inventor) readFrom(v variable, t *typ, size int) *expr {
	e := v.expr()
	for !e.typ.fits(t) {
		if step, part := g.step(e.typ, size); leadsTo(part, t) {
			e = node(part, node(nil, e.pieces...), step)
		}
	}
	return node(t, e.pieces...)
}

// step selects a part of a record, a tuple or a function, for reading or updating.
func (g *inventor) step(t *typ, size int) (selector *expr, part *typ) {
	i := g.IntN(len(t.parts))
	if !t.isFunction() {
		return node(nil, t.selector(i)), t.parts[i]
	}
	if t.kind == array && len(t.domain) == 1 {
		return node(nil, "(", g.index(t.domain[0], size), ")"), t.parts[0]
	}
	return node(nil, "(", g.exprs(t.domain, min(size-1, 0)), ")"), t.parts[0]
}

func (t *typ) selector(i int) string {
	if t.kind == tuple {
		return "`" + strconv.Itoa(i+1)
	}
	return "`" + t.labels[i]
}

// index favours the cells that digests read, so that writes and reads meet.
func (g *inventor) index(t *typ, size int) *expr {
	if g.oneIn(3) {
		return node(t, pick(g, samples(t)...))
	}
	if v, ok := g.variable(func(u *typ) bool { return u.whole }); ok && t.bounded() && g.oneIn(3) {
		return wrapped(t, v.expr())
	}
	if g.aliasing() || g.oneIn(3) {
		return node(t, samples(t)[0])
	}
	return g.expr(t, min(size-1, 1))
}

func updatable(t *typ) bool { return t.kind == record || t.kind == tuple || t.kind == array }

func (g *inventor) update(t *typ, size int) *expr {
	return g.with(t, t, size, func(v variable) *expr { return g.changed(v, size) })
}

// changed returns a value like v, which is of any type.
func (g *inventor) changed(v variable, size int) *expr {
	t := v.typ
	switch {
	case t == intType:
		return node(t, "(", v.name, pick(g, " + ", " - "), g.expr(t, size-1), ")")
	case !updatable(t):
		return g.expr(t, size)
	case t.kind == array && len(t.domain) == 1 && g.oneIn(3) && (size > 0 || t.nesting > 1):
		return g.shuffle(v, size)
	}
	return node(t, "(", v.name, " WITH [", joined(some(pick(g, 1, 1, 2, 3), func() *expr {
		path, part := g.step(t, size)
		for updatable(part) && !g.oneIn(3) {
			var step *expr
			step, part = g.step(part, size)
			path = node(nil, path, step)
		}
		return node(nil, path, " := ", g.expr(part, size-1))
	})...), "])")
}

// shuffle swaps or copies cells of the array v, or takes one out, changes it and puts it back.
func (g *inventor) shuffle(v variable, size int) *expr {
	t, index, cell := v.typ, v.typ.domain[0], v.typ.parts[0]
	return g.let(t, index, g.index(index, size), func(i variable) *expr {
		return g.let(t, index, pick(g, i.expr(), g.index(index, size), g.index(index, size)), func(j variable) *expr {
			at := func(k variable) *expr { return node(cell, v.name, "(", k.name, ")") }
			switch g.IntN(4) {
			case 0:
				return node(t, "(", v.name, " WITH [(", i.name, ") := ", at(j), ", (", j.name, ") := ", at(i), "])")
			case 1:
				return node(t, "(", v.name, " WITH [(", i.name, ") := ", at(j), "])")
			}
			return g.let(t, cell, at(i), func(taken variable) *expr {
				return node(t, "(", v.name, " WITH [(", j.name, ") := ", g.changed(taken, max(size-1, 0)), "])")
			})
		})
	})
}

// branch chooses among expressions that way writes.
func (g *inventor) branch(t *typ, size int, way func() *expr) *expr {
	subjects := g.those(func(u *typ) bool { return u.kind == enumeration || u.kind == list || u.kind == datatype })
	switch {
	case len(subjects) > 0 && g.oneIn(2):
		return g.with(t, pick(g, subjects...), size, func(v variable) *expr { return g.cases(t, v, way) })
	case g.oneIn(4):
		return g.with(t, pick(g, g.numbers...), size, func(v variable) *expr {
			k := g.IntN(5) - 2
			first := pick(g, " = ", " <= ")
			return node(t, "(COND ", v.name, first, k, " -> ", way(), ", ", v.name, " = ", k+1, " -> ", way(), ", ", v.name, " = ", k+3, " -> ", way(), ", ELSE -> ", way(), " ENDCOND)")
		})
	}
	return node(t, "(IF ", g.expr(boolType, size-1), " THEN ", way(), " ELSE ", way(), " ENDIF)")
}

// constructors lists the forms of an enumeration, a list or a datatype.
func (t *typ) constructors() []constructor {
	if t.kind == list {
		return []constructor{{name: "null"}, {"cons", []string{"car", "cdr"}, []*typ{t.parts[0], t}}}
	}
	forms := t.forms
	for _, label := range t.labels {
		forms = append(forms, constructor{name: label})
	}
	return forms
}

func (g *inventor) pattern(form constructor, body func([]variable) *expr) *expr {
	return g.binding(form.fields, func(vars []variable) *expr {
		var names []*expr
		for _, v := range vars {
			names = append(names, node(nil, v.name))
		}
		return node(nil, applied(nil, form.name, names), ": ", body(vars))
	})
}

func applied(t *typ, name string, args []*expr) *expr {
	if len(args) == 0 {
		return node(t, name)
	}
	return node(t, name, "(", joined(args...), ")")
}

func (g *inventor) cases(t *typ, v variable, way func() *expr) *expr {
	forms := v.typ.constructors()
	if form := pick(g, forms...); len(form.fields) > 0 && g.oneIn(3) {
		i, test := g.IntN(len(form.fields)), form.recognizer()
		if v.typ.kind == list {
			test = "cons?"
		}
		then := g.let(t, form.fields[i], node(form.fields[i], form.accessors[i], "(", v.name, ")"), func(variable) *expr { return way() })
		return node(t, "(IF ", test, "(", v.name, ") THEN ", then, " ELSE ", way(), " ENDIF)")
	}
	var ways []*expr
	for _, i := range g.Perm(len(forms))[:1+g.IntN(len(forms))] {
		ways = append(ways, g.pattern(forms[i], func([]variable) *expr { return way() }))
	}
	e := node(t, "(CASES ", v.name, " OF ", joined(ways...))
	if len(ways) < len(forms) {
		e.pieces = append(e.pieces, " ELSE ", way())
	}
	e.pieces = append(e.pieces, " ENDCASES)")
	return e
}

// build makes a value of type t from its parts.
func (g *inventor) build(t *typ, size int) *expr {
	switch t.kind {
	case number:
		return g.number(t, size)
	case boolean:
		return g.condition(size)
	case list:
		if size > 0 && !g.oneIn(4) {
			return g.list(t, size)
		}
	case array, closure:
		if t.kind == array && t.hasLiteral() && g.oneIn(4) {
			return node(t, "([: ", g.exprs(slices.Repeat(t.parts, t.cells()), size-1), " :] :: ", t, ")")
		}
		return g.binder(t, "LAMBDA", t.domain, func() *expr { return g.expr(t.parts[0], size-1) })
	}
	form := 0
	if t.kind == enumeration || t.kind == datatype && size > 0 {
		form = g.IntN(len(t.constructors()))
	}
	return compose(t, form, func(part *typ) *expr { return g.expr(part, size-1) })
}

// compose makes a record, a tuple, or a value with the given constructor.
func compose(t *typ, form int, fill func(*typ) *expr) *expr {
	var items []*expr
	switch t.kind {
	case list:
		return node(t, "null[", t.parts[0], "]")
	case record:
		for i, part := range t.parts {
			items = append(items, node(nil, t.labels[i], " := ", fill(part)))
		}
		return node(t, "(# ", joined(items...), " #)")
	case tuple:
		for _, part := range t.parts {
			items = append(items, fill(part))
		}
		return node(t, "(", joined(items...), ")")
	}
	c := t.constructors()[form]
	for _, part := range c.fields {
		items = append(items, fill(part))
	}
	return applied(t, c.name, items)
}

func (g *inventor) binder(t *typ, keyword string, domain []*typ, body func() *expr) *expr {
	defer func(outer bool) { g.repeated = outer }(g.repeated)
	g.repeated = true
	return g.binding(domain, func(vars []variable) *expr { return node(t, "(", keyword, " (", declared(vars), "): ", body(), ")") })
}

func (g *inventor) list(t *typ, size int) *expr {
	item := t.parts[0]
	switch g.IntN(8) {
	case 0:
		return node(t, "((: ", g.exprs(slices.Repeat(t.parts, 1+g.IntN(3)), size-1), " :) :: ", t, ")")
	case 1:
		return node(t, "append[", item, "](", g.exprs([]*typ{t, t}, size-1), ")")
	case 2:
		return node(t, "reverse[", item, "](", g.expr(t, size-1), ")")
	case 3:
		f := g.binder(nil, "LAMBDA", t.parts, func() *expr { return g.expr(item, size-1) })
		return node(t, "map[", item, ", ", item, "](", f, ")(", g.expr(t, size-1), ")")
	}
	return node(t, "cons[", item, "](", g.exprs([]*typ{item, t}, size-1), ")")
}

func (g *inventor) condition(size int) *expr {
	t, operand := boolType, func() *expr { return g.expr(boolType, size-1) }
	switch choice := g.IntN(10); {
	case size < 0:
		return node(t, pick(g, t.labels...))
	case choice < 2:
		return node(t, "(", operand(), pick(g, " AND ", " OR ", " AND ", " OR ", " IMPLIES ", " IFF ", " XOR "), operand(), ")")
	case choice < 3:
		return node(t, "(NOT ", operand(), ")")
	case choice < 4:
		domain := pick(g, g.those(func(u *typ) bool { return u.kind == enumeration }, boolType, span(0, 2), span(-2, 1), span(0, 4))...)
		if g.huge && g.oneIn(4) {
			domain = between(twoTo(63, -3), twoTo(63, pick(g, -1, 1)))
		}
		return g.binder(t, pick(g, "FORALL", "EXISTS"), []*typ{domain}, operand)
	case choice < 5:
		u := pick(g, g.those(func(u *typ) bool { return !u.holds((*typ).isFunction) })...)
		return node(t, "((", g.expr(u, size-1), " :: ", u, ")", pick(g, " = ", " /= "), "(", g.expr(u, size-1), " :: ", u, "))")
	}
	u := pick(g, g.numbers...)
	return node(t, "(", g.expr(u, size-1), g.comparison(), g.expr(u, size-2), ")")
}

func (g *inventor) comparison() string { return pick(g, " < ", " <= ", " > ", " >= ", " = ", " /= ") }
