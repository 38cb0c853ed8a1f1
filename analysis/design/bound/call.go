package bound

import (
	"slices"
	"strings"

	"pvsgo/translate/typed"
)

// parameterLists splits a definition into its curried parameters and the rest.
func parameterLists(d *typed.Decl) (lists [][]*typed.Var, body typed.Expr) {
	for body = d.Body(); ; {
		lambda, ok := body.(*typed.Lambda)
		if !ok {
			return lists, body
		}
		lists, body = append(lists, lambda.Params), lambda.Body
	}
}

// The arguments of a call are one tuple: a value for each formal, then one for each parameter list.

// parameters returns general arguments for d.
func (a *analyzer) parameters(d *typed.Decl) *value {
	var items []*value
	var in *scope
	for _, formal := range d.Params {
		v := &value{}
		if formal.Kind == typed.FormalConst {
			v = a.general(formal.Name, formal.Type, in)
		}
		items, in = append(items, v), in.with(formal, v)
	}
	lists, _ := parameterLists(d)
	for _, list := range lists {
		values := make([]*value, len(list))
		for i, param := range list {
			values[i] = a.general(param.Name, param.Type, in)
			in = in.with(param, values[i])
		}
		if len(list) == 1 {
			items = append(items, values[0])
		} else {
			items = append(items, tuple(values...))
		}
	}
	return tuple(items...)
}

// enter evaluates the body of d on the arguments. Self stands for d in it, if it is recursive.
func (a *analyzer) enter(d *typed.Decl, args, self *value) *value {
	defer func(was bool, name string) { a.inLibrary, a.entered = was, name }(a.inLibrary, a.entered)
	if !a.inLibrary {
		a.entered = d.Name
	}
	a.inLibrary = d.Theory.Builtin || d.Generated
	lists, body := parameterLists(d)
	in := formals(d, args).with(d, self)
	for i, list := range lists {
		in = in.withAll(list, args.item(len(d.Params)+i))
	}
	return a.eval(body, in)
}

func formals(d *typed.Decl, args *value) (in *scope) {
	for i, formal := range d.Params {
		in = in.with(formal, args.item(i))
	}
	return in
}

func (a *analyzer) reference(e *typed.Ref, in *scope) *value {
	d := e.Decl
	bound := in.find(d)
	_, isFunction := typed.Base(d.Type).(*typed.Func)
	switch {
	case d.Kind == typed.FormalConst && bound != nil:
		return bound
	case d.Kind == typed.Constructor && len(d.Variant.Fields) == 0:
		return exactly(poly{})
	case d.Kind == typed.Constructor || d.Kind == typed.Recognizer || d.Kind == typed.Accessor:
		return &value{apply: func(arg *value) *value { return a.datatypeFunction(d, arg) }}
	case d.Body() != nil:
	case isArithmetic(d):
		return &value{opaque: len(e.Actuals) > 0 && e.Actuals[0].Type != nil && deep(e.Actuals[0].Type, in)}
	case isFunction:
		return &value{apply: func(*value) *value { return a.undefined(d) }}
	case d.Theory.Builtin:
		return a.undefined(d)
	default:
		if a.constants[d] == nil {
			a.constants[d] = a.general(d.Name, d.Type, nil)
		}
		if len(d.Params) > 0 { // each instance is another constant
			return &value{}
		}
		return a.constants[d]
	}
	args := make([]*value, len(d.Params))
	for i := range args {
		if args[i] = (&value{}); i < len(e.Actuals) && e.Actuals[i].Expr != nil {
			args[i] = a.eval(e.Actuals[i].Expr, in)
		} else if i < len(e.Actuals) && e.Actuals[i].Type != nil {
			args[i].opaque = deep(e.Actuals[i].Type, in)
		}
	}
	lists, _ := parameterLists(d)
	var collect func(args []*value) *value
	collect = func(args []*value) *value {
		switch {
		case len(args) < len(d.Params)+len(lists):
			return &value{apply: func(arg *value) *value { return collect(append(slices.Clip(args), arg)) }}
		case bound != nil:
			return bound.apply(tuple(args...))
		}
		return a.call(d, tuple(args...))
	}
	return collect(args)
}

// undefined gives up at a name without a definition.
func (a *analyzer) undefined(d *typed.Decl) *value {
	if !d.Theory.Builtin {
		return a.giveUp("%s has no definition, so its cost is not known", d.Name)
	}
	return a.giveUp("%s is built in, and its cost is not known", a.shown(d))
}

// shown names d, or the library function that the spec reaches it through if d is internal.
func (a *analyzer) shown(d *typed.Decl) string {
	for _, name := range []string{d.Name, a.entered} {
		if name != "" && !strings.HasPrefix(name, "pvsgo_") {
			return name
		}
	}
	return "this operation"
}

// call charges the steps of d on all its arguments.
func (a *analyzer) call(d *typed.Decl, args *value) *value {
	if d.Kind == typed.Const {
		return a.enter(d, args, nil)
	}
	// A function of constant cost is no table if each round of an outer recursion may wrap it again.
	mayWrap := a.recursions > 0 && !args.plain()
	args = a.tabulate(args, 0)
	s := a.summaries[d]
	if s == nil || !args.plain() {
		if s = a.summarise(d, args); args.plain() && a.work <= maxWork && !a.readingType && (s.obstacle == nil || !d.Theory.Builtin) {
			a.summaries[d] = s
		}
	}
	at := binding{}.bind(s.params, args)
	var best poly
	for _, cost := range s.costs {
		if steps := cost.compose(at.upper); steps != nil && (best == nil || steps.order().Compare(best.order()) < 0) {
			best = steps
		}
	}
	switch {
	case s.obstacle != nil:
		if a.obstacle == nil {
			a.obstacle = s.obstacle
		}
	case best != nil:
		a.charge(best)
	default:
		if a.shown(d) != d.Name {
			a.giveUp("the cost of %s depends on a size that has no known bound", a.shown(d))
		}
		a.giveUp("the cost of %s is %s, but these arguments have no known bound on that", d.Name, s.costs[0].formula())
	}
	return at.result(s.result, mayWrap)
}

// tabulate replaces each function in v that takes constant time by a table.
func (a *analyzer) tabulate(v *value, depth int) *value {
	const maxCurrying = 4
	if v.plain() || v.opaque || depth > maxCurrying {
		return v
	}
	if v.apply == nil {
		copied := tuple()
		for _, name := range v.names() {
			copied.parts[name] = a.tabulate(v.parts[name], depth)
		}
		return copied
	}
	var result *value
	run := a.aside(func() { result = a.tabulate(v.apply(&value{}), depth+1) })
	if _, fixed := run.steps.number(); fixed && run.obstacle == nil && result.plain() {
		return &value{}
	}
	return v
}
