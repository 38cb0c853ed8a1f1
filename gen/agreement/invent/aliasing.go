package invent

// The mark that protects a table stays for ever, so one right Share hides every missing
// one after it. A theory about aliasing is therefore made of short, separate stories. Each
// makes a value that nothing shares, derives a few others, and looks at some of them.

func (g *inventor) story() *expr {
	outer := len(g.scope)
	t := pick(g, pick(g, g.aggregates...), g.aggregates[1]) // the second is an array of arrays, or a recursive type
	start := g.fresh(t, 3)
	if t.recursive() { // or else the compiler would take it apart
		start = g.mostly(start)
	}
	return g.let(intType, t, start, func(v variable) *expr {
		if t.recursive() && g.oneIn(2) || updatable(t) && g.oneIn(3) {
			return g.episode(v, func(hidden int) *expr {
				return g.derived(g.IntN(2), func() *expr { return g.observed(outer+hidden, 8) })
			})
		}
		return g.derived(2+g.IntN(4), func() *expr { return g.observed(outer, 2) })
	})
}

// derived binds n variables before body, each to a change of an earlier one, a part of it, or anything.
func (g *inventor) derived(n int, body func() *expr) *expr {
	if n == 0 {
		return body()
	}
	rest := func() *expr { return g.derived(n-1, body) }
	v, ok := g.variable(func(t *typ) bool { return updatable(t) && t != rowType })
	if !ok || g.oneIn(4) {
		return g.lets(intType, 1, 1, rest)
	}
	t, value := v.typ, g.changed(v, g.IntN(2))
	if _, part := g.step(t, 0); part.kind > enumeration && !g.oneIn(3) {
		t, value = part, g.readFrom(v, part, 1)
	}
	return g.let(intType, t, value, func(variable) *expr { return rest() })
}

// fresh returns a value that refers to no variable, and whose arrays have cells to overwrite.
func (g *inventor) fresh(t *typ, depth int) *expr {
	part := func(t *typ) *expr { return g.fresh(t, depth-1) }
	switch {
	case t == intType:
		return g.marker()
	case t.kind <= enumeration, t.kind == closure:
		return simplest(t)
	case t.kind == array && t.hasLiteral() && g.oneIn(4):
		return node(t, "([: ", joined(some(t.cells(), func() *expr { return part(t.parts[0]) })...), " :] :: ", t, ")")
	case t.kind == array: // the interpreter overwrites only what an update has made
		var writes []*expr
		for i, key := range keys(t.domain) {
			if i < 2 || t.nesting == 1 {
				writes = append(writes, node(nil, "(", key, ") := ", part(t.parts[0])))
			}
		}
		return node(t, "((", simplest(t), " :: ", t, ") WITH [", joined(writes...), "])")
	case t.kind == list && depth > 0:
		return node(t, "cons[", t.parts[0], "](", part(t.parts[0]), ", ", part(t), ")")
	case depth > 0:
		return compose(t, len(t.forms)-1, part)
	}
	return compose(t, 0, part)
}

// marker returns a number that is unlike others, and that often cannot be known at compile time.
func (g *inventor) marker() *expr {
	if v, ok := g.variable(func(t *typ) bool { return t.whole }); ok && (g.Theme == Numbers || g.oneIn(3)) {
		return node(intType, "(", v.name, " + ", g.IntN(100), ")")
	}
	return node(intType, g.IntN(100))
}

// cell returns a whole number that tells one version of an array from another.
func (g *inventor) cell(t *typ, size int) *expr {
	v, ok := g.variable(func(u *typ) bool { return u.kind != number && u != rowType && leadsTo(u, t) })
	switch {
	case t != intType:
		return g.literal(t)
	case !ok || size < -1 || g.oneIn(3):
		return g.marker()
	}
	return node(t, "(", g.readFrom(v, t, min(size, 0)), " + ", 1+g.IntN(9), ")")
}
