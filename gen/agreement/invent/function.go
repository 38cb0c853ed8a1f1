package invent

import "slices"

// A function is a definition, or a constant if it has no parameters.
type function struct {
	name    string
	params  []*typ
	curried int // if not 0, where its second list of parameters starts
	result  *typ
	usual   map[int]string // the arguments that most calls give to some parameters
	counts  bool           // its first parameter says how often it recurs
}

// arguments puts items in the brackets of f.
func (f *function) arguments(items []*expr) *expr {
	if f.curried == 0 {
		return applied(nil, "", items)
	}
	return node(nil, applied(nil, "", items[:f.curried]), applied(nil, "", items[f.curried:]))
}

// call returns a call of a function, or a function itself if that is of type t, or nil.
func (g *inventor) call(t *typ, size int) *expr {
	for _, i := range g.Perm(len(g.functions)) {
		f := g.functions[i]
		given := len(f.params)
		if !f.result.fits(t) {
			given = f.curried
			if !t.isFunction() || !slices.Equal(f.params[given:], t.domain) || !f.result.fits(t.parts[0]) || f.counts && given == 0 {
				continue
			}
		}
		return g.callOf(f, t, given, size)
	}
	if size > 1 && g.oneIn(4) {
		step := g.binder(nil, "LAMBDA", []*typ{t}, func() *expr { return g.expr(t, size-1) })
		return node(t, "iterate[", t, "](", step, ", ", g.count(size), ")(", g.expr(t, size-1), ")")
	}
	return nil
}

// callOf gives f all its arguments, or only the first list of them, or none.
func (g *inventor) callOf(f *function, t *typ, given, size int) *expr {
	var args []*expr
	for i, param := range f.params[:given] {
		switch {
		case i == 0 && f.counts && f.usual[0] == "":
			args = append(args, g.count(size))
		case f.usual[i] != "" && (i == 0 || !g.oneIn(6)):
			args = append(args, node(param, f.usual[i]))
		default:
			args = append(args, g.expr(param, size-1-g.IntN(2)))
		}
	}
	if given < len(f.params) {
		return applied(t, f.name, args)
	}
	return node(t, f.name, f.arguments(args))
}

// count is now and then large enough for a shared array to be made flat again.
func (g *inventor) count(size int) *expr {
	if !g.repeated && g.oneIn(2) && (!g.aliasing() || g.oneIn(4)) {
		return node(natType, pick(g, 5, 9, 20, 70, 300))
	}
	return g.expr(span(0, 3), min(size-1, 1))
}

func (g *inventor) declareFunction() {
	f := &function{name: g.globals.next(), params: some(g.IntN(4), g.anyType), result: g.anyType()}
	if like := g.those((*typ).isFunction); g.oneIn(5) { // it can be passed as a value
		t := pick(g, like...)
		f.params = f.params[:min(1, len(f.params))]
		f.params, f.curried, f.result = append(f.params, t.domain...), len(f.params), t.parts[0]
	} else if len(f.params) > 0 && g.oneIn(2) {
		f.params[0], f.params[len(f.params)-1] = f.result, f.result
	}
	var over *typ // what it recurs on
	if len(f.params) > 0 && g.oneIn(2) {
		over = pick(g, g.those((*typ).recursive, natType)...)
		if over != natType && g.oneIn(2) {
			f.result = over
		}
		f.params, f.counts = slices.Insert(f.params, 0, over), over == natType
		f.curried = g.IntN(2) * g.IntN(len(f.params))
	}
	g.define(f, func(params []variable) *expr {
		if over == nil {
			return node(nil, f.result, " = ", g.lets(f.result, g.IntN(3), 2, func() *expr { return g.expr(f.result, 2) }))
		}
		return node(nil, "RECURSIVE ", f.result, " = ", g.recursion(f, params))
	})
}

// define declares f. rest writes what follows the colon.
func (g *inventor) define(f *function, rest func(params []variable) *expr) {
	g.locals.used, g.repeated = 0, true
	text := g.binding(f.params, func(params []variable) *expr {
		var items []*expr
		for _, param := range params {
			items = append(items, declared([]variable{param}))
		}
		return node(nil, f.name, f.arguments(items), ": ", rest(params))
	})
	g.declare([]string{f.name}, text)
	g.functions = append(g.functions, f)
}

// recursion writes the body and the measure of f, which recurs on its first parameter:
// a natural, a list or a datatype.
func (g *inventor) recursion(f *function, params []variable) *expr {
	t, v := f.result, params[0]
	step := func(smaller ...string) *expr {
		if len(smaller) == 0 {
			return g.expr(t, g.IntN(2))
		}
		again := func() *expr {
			return node(t, f.name, f.arguments(append([]*expr{node(nil, pick(g, smaller...))}, g.next(params[1:])...)))
		}
		return g.lets(t, g.IntN(3), 2, func() *expr {
			if g.oneIn(3) {
				return g.branch(t, 2, func() *expr { return g.around(t, again, true) })
			}
			return g.around(t, again, false)
		})
	}
	if f.counts {
		body := node(t, "IF ", v.name, pick(g, " = 0", " < 1"), " THEN ", step(), " ELSE ", step(v.name+" - 1"), " ENDIF")
		return node(nil, body, " MEASURE ", v.name)
	}
	var ways []*expr
	for _, form := range v.typ.constructors() {
		ways = append(ways, g.pattern(form, func(fields []variable) *expr {
			var smaller []string
			for _, field := range fields {
				if field.typ == v.typ {
					smaller = append(smaller, field.name)
				}
			}
			return step(smaller...)
		}))
	}
	measure := v.name + " BY <<"
	if v.typ.kind == list {
		measure = "length(" + v.name + ")"
	}
	return node(nil, node(t, "CASES ", v.name, " OF ", joined(ways...), " ENDCASES"), " MEASURE ", measure)
}

// around puts a recursive call in tail position, in a constructor or in a LET. It may leave out one that is optional.
func (g *inventor) around(t *typ, again func() *expr, optional bool) *expr {
	switch {
	case optional && g.oneIn(3):
		return g.expr(t, 1)
	case t.recursive() && g.oneIn(2):
		calls := 0
		return compose(t, len(t.constructors())-1, func(part *typ) *expr {
			if part == t && (calls == 0 && !g.oneIn(3) || g.oneIn(4)) {
				calls++
				return again()
			}
			return g.expr(part, g.IntN(2))
		})
	case g.oneIn(4):
		return g.let(t, t, again(), func(variable) *expr { return g.expr(t, 2) })
	}
	return again()
}

// next returns the values of the variables for the next round of a loop.
func (g *inventor) next(vars []variable) (values []*expr) {
	for _, v := range vars {
		switch g.IntN(5) {
		case 0:
			values = append(values, v.expr())
		case 1, 2:
			alike, _ := g.variable(func(t *typ) bool { return t == v.typ })
			values = append(values, g.changed(pick(g, v, alike), 1+g.IntN(2)))
		default:
			values = append(values, g.expr(v.typ, g.IntN(3)))
		}
	}
	return values
}
