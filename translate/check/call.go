package check

import (
	"slices"

	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// buildCall makes the tree of a name applied to its arguments, if any.
func (e *env) buildCall(t *term, r *reading, goal typed.Type) typed.Expr {
	cand := r.cand
	if cand.free && !e.freeVars {
		panic(source.Errorf(t.pos, "%s is a VAR, and a definition may use only the VARs that it binds", t.name).
			Notef(source.Pos{}, "make it a parameter, as in LAMBDA %s: ...; an unknown is a constant with no definition", t.name))
	}
	if len(cand.open) > 0 {
		return e.buildGeneric(t, r, goal)
	}
	fun, args := cand.expr, r.args
	switch {
	case cand.reduce != nil:
		fun, args = cand.reduce(e.check(args[0], blur(asFunc(cand.typ).Domain))), args[1:]
	case cand.head != nil:
		fun = e.adapt(cand.head, e.headGoal(r, goal))
	default:
		fun = placed(fun, t.pos)
	}
	for _, arg := range args {
		fun = e.apply(t.pos, fun, e.check(arg, asFunc(fun.Type()).Domain))
	}
	return fun
}

// headGoal returns the goal for a function that is not a name, such as the f`g of f`g(x).
func (e *env) headGoal(r *reading, goal typed.Type) typed.Type {
	if !hasHoles(r.cand.typ) {
		return blur(r.cand.typ)
	}
	for _, arg := range slices.Backward(r.args) {
		goal = &typed.Func{Domain: blur(e.shapes(arg.readings)[0].typ), Range: goal}
	}
	if !compatible(goal, r.cand.typ) {
		return blur(r.cand.typ)
	}
	return overlay(goal, r.cand.typ)
}

// placed returns a variable or constant at the position of this use.
func placed(x typed.Expr, pos source.Pos) typed.Expr {
	if ref, ok := x.(*typed.Ref); ok {
		moved := *ref
		moved.At = typed.At(pos)
		return &moved
	}
	return x
}

func (e *env) apply(pos source.Pos, fun, arg typed.Expr) typed.Expr {
	call := &typed.Apply{At: typed.At(pos), Fun: fun, Arg: arg}
	call.Known = e.unit.c.arithmeticType(call)
	return call
}

// An operand is an argument of a generic function, or a tuple of them, on its way to a tree.
type operand struct {
	pair
	variable *typed.Var // by which later patterns refer to it, or nil
	parts    []*operand
	expr     typed.Expr
}

// A genericCall builds arguments one by one, each guided by what the earlier ones showed.
type genericCall struct {
	e      *env
	inf    inference
	policy policy
	all    []*operand
	leaves []*operand
}

func (g *genericCall) add(pattern typed.Type, variable *typed.Var, t *term) *operand {
	op := &operand{pair: pair{pattern, t}, variable: variable}
	g.all = append(g.all, op)
	if tuple, ok := g.inf.structure(pattern).(*typed.TupleType); ok && t.items != nil && len(t.items) == len(tuple.Fields) {
		for i, f := range tuple.Fields {
			op.parts = append(op.parts, g.add(f.Type, f.Var, t.items[i]))
		}
	} else {
		g.leaves = append(g.leaves, op)
	}
	return op
}

// value returns the operand's tree, with a stand-in for what is not built yet.
func (op *operand) value() typed.Expr {
	if op.expr != nil {
		return op.expr
	} else if op.parts == nil {
		return op.term.standIn()
	}
	tuple := &typed.Tuple{At: typed.At(op.term.pos)}
	for _, part := range op.parts {
		tuple.Items = append(tuple.Items, part.value())
	}
	return tuple
}

func (g *genericCall) goalOf(op *operand, needy bool) typed.Type {
	s := typed.Bind(g.inf.open, g.inf.guidance(g.policy, needy))
	for _, other := range g.all {
		if other.variable != nil {
			s.Set(other.variable, other.value())
		}
	}
	return s.Type(op.pattern)
}

// A need says how much a term depends on its goal. Those that need least are built first.
type need int

const (
	selfSufficient need = iota
	adaptable           // it has actuals of its own to infer, or several readings
	needy               // it cannot be built without a goal, like null
)

func (t *term) need(goal typed.Type) need {
	fitting := t.fitting(goal)
	most := selfSufficient
	for _, r := range fitting {
		if hasHoles(r.typ) || len(fitting) > 1 && len(r.args) == 0 {
			return needy
		} else if len(fitting) > 1 || len(r.inf.open) > 0 {
			most = adaptable
		}
	}
	return most
}

func (e *env) buildGeneric(t *term, r *reading, goal typed.Type) typed.Expr {
	c, cand := e.unit.c, r.cand
	g := &genericCall{e: e, inf: newInference(cand.open)}
	g.policy = policy{function: asFunc(r.rest) != nil, roomy: c.roomy}
	g.policy.constructor = cand.ref() != nil && cand.ref().Decl.Kind == typed.Constructor
	for i := range g.inf.slots {
		g.inf.slots[i].shape = r.inf.slots[i].shape
	}
	g.inf.match(r.rest, goal, side{expected: true})

	args := make([]*operand, len(r.args))
	rest := cand.typ
	for i, arg := range r.args {
		f := asFunc(rest)
		args[i], rest = g.add(f.Domain, f.Var, arg), f.Range
	}
	needs := make([]need, len(g.leaves))
	for i, op := range g.leaves {
		needs[i] = op.term.need(g.inf.approximate(op.pattern))
	}
	for level := selfSufficient; level <= needy; level++ {
		for i, op := range g.leaves {
			if needs[i] == level {
				op.expr = e.adapt(op.term, g.goalOf(op, level == needy || level == adaptable && asFunc(op.pattern) != nil))
				have, literal := c.evidence(op.expr)
				g.inf.match(op.pattern, have, side{literal: literal})
			}
		}
	}

	fun := placed(typed.Bind(cand.open, g.actuals(t)).Expr(cand.expr), t.pos)
	for _, op := range args {
		fun = e.apply(t.pos, fun, e.coerce(op.value(), asFunc(fun.Type()).Domain))
	}
	return fun
}

// actuals returns the inferred actuals, or reports those that nothing determines.
func (g *genericCall) actuals(t *term) []typed.Actual {
	open := g.inf.open
	actuals := make([]typed.Actual, len(open))
	for i, f := range open {
		s := &g.inf.slots[i]
		switch {
		case f.PredicateOf != nil:
			actuals[i] = g.e.predicateActual(f, open, actuals)
		case s.expr != nil:
			actuals[i].Expr = g.e.coerce(s.expr, typed.Bind(open, actuals).Type(f.Type))
		case f.Kind == typed.FormalType:
			if actuals[i].Type = s.solution(g.policy); actuals[i].Type == nil && s.shape != nil {
				if guess := definite(sharpen(s.shape)); complete(guess) {
					actuals[i].Type = guess
				}
			}
		}
		if actuals[i] == (typed.Actual{}) {
			fail(t.pos, "cannot infer the parameter %s of %s; write it out, as in %[2]s[%s]", f.Name, t.name, formalNames(open))
		}
	}
	return actuals
}
