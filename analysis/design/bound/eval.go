package bound

import (
	"fmt"
	"slices"
	"strconv"

	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// A scope binds variables, formals, and the declaration whose recursion is being solved.
type scope struct {
	name  any // *typed.Var or *typed.Decl
	value *value
	outer *scope
}

func (s *scope) with(name any, v *value) *scope { return &scope{name, v, s} }

// withAll binds one variable to v, or several to its components.
func (s *scope) withAll(vars []*typed.Var, v *value) *scope {
	if len(vars) == 1 {
		return s.with(vars[0], v)
	}
	for i, name := range vars {
		s = s.with(name, v.item(i))
	}
	return s
}

func (s *scope) find(name any) *value {
	for ; s != nil; s = s.outer {
		if s.name == name {
			return s.value
		}
	}
	return nil
}

// A ledger records one run of a body.
type ledger struct {
	steps    poly      // without the recursive calls
	obstacle *Obstacle // if set, steps means nothing
	sites    []*site
	paths    [][]*site // the recursive calls that each way through the body makes
	guard
}

// A guard is what holds where an expression is reached.
type guard struct {
	facts []poly // each is at least 0
	// Unless doubtful is set, the expression is reached whenever each of these sizes is large.
	large    []*symbol
	doubtful bool
}

const (
	maxWork  = 400_000 // expressions evaluated for one call of Derive
	maxPaths = 256
)

func (a *analyzer) charge(steps poly) {
	if _, fixed := steps.number(); fixed {
		return
	}
	if a.steps = a.steps.plus(steps).growth(); a.steps == nil {
		a.giveUp("its bound has too many terms")
	}
}

// giveUp records the first obstacle, at the spec's current expression.
func (a *analyzer) giveUp(format string, args ...any) *value {
	if a.obstacle == nil {
		a.obstacle = &Obstacle{a.pos, fmt.Sprintf(format, args...)}
	}
	return &value{opaque: true}
}

// aside runs f on a ledger of its own, and returns that.
func (a *analyzer) aside(f func()) *ledger {
	outer, inner := a.ledger, &ledger{steps: constant(1), paths: [][]*site{nil}}
	a.ledger = inner
	f()
	a.ledger = outer
	return inner
}

// eval charges the steps of e, and returns what is known of its value.
func (a *analyzer) eval(e typed.Expr, in *scope) *value {
	if a.work++; a.work > maxWork {
		return a.giveUp("the definitions are too large to analyse")
	}
	if !a.inLibrary && e.Pos() != (source.Pos{}) {
		defer func(outer source.Pos) { a.pos = outer }(a.pos)
		a.pos = e.Pos()
	}
	switch e := e.(type) {
	case *typed.Local:
		if v := in.find(e.Var); v != nil {
			return a.narrow(v, e.Type(), in)
		}
		return &value{opaque: true}
	case *typed.Number:
		if number, _ := e.Value.Float64(); number < 1e15 {
			return exactly(constant(number))
		}
		return &value{lo: poly{}}
	case *typed.Ref:
		return a.reference(e, in)
	case *typed.Apply:
		if v := a.connective(e, in); v != nil {
			return v
		}
		if v := a.primitive(e, in); v != nil {
			return a.narrow(v, e.Type(), in)
		}
		return a.narrow(a.apply(a.eval(e.Fun, in), a.eval(e.Arg, in)), e.Type(), in)
	case *typed.Tuple:
		return tuple(a.evalAll(e.Items, in)...)
	case *typed.Project:
		return a.narrow(a.eval(e.X, in).item(e.Index), e.Type(), in)
	case *typed.Record:
		v := tuple()
		for i, field := range a.evalAll(e.Values, in) {
			v.parts[e.Names[i]] = field
		}
		return v
	case *typed.Select:
		return a.narrow(a.eval(e.X, in).part(e.Name), e.Type(), in)
	case *typed.Lambda:
		inLibrary := a.inLibrary
		return &value{simple: simple(e.Body, in), apply: func(arg *value) *value {
			defer func(outer guard, was bool) { a.guard, a.inLibrary = outer, was }(a.guard, a.inLibrary)
			a.doubtful, a.inLibrary = true, inLibrary
			return a.eval(e.Body, in.withAll(e.Params, arg))
		}}
	case *typed.Quant:
		return a.quantifier(e, in)
	case *typed.Let:
		before := len(a.sites)
		bound := a.eval(e.Value, in)
		if sites := a.sites[before:]; len(sites) > 0 {
			used := typed.FreeVars(e.Body)
			for _, s := range sites { // a value that is never used is not computed
				s.doubtful = s.doubtful || slices.ContainsFunc(e.Vars, func(v *typed.Var) bool { return !slices.Contains(used, v) })
			}
		}
		return a.eval(e.Body, in.withAll(e.Vars, bound))
	case *typed.If:
		test := a.eval(e.Cond, in)
		ways := []way{{test, a.later(e.Then, in)}}
		if _, fault := e.Else.(*typed.NoCase); !fault {
			ways = append(ways, way{negation(test), a.later(e.Else, in)})
		}
		return a.choose(ways)
	case *typed.Cases:
		return a.cases(e, in)
	case *typed.Update:
		v := a.eval(e.Target, in)
		for _, assign := range e.Assigns {
			for _, step := range assign.Path {
				if step.Arg != nil {
					a.eval(step.Arg, in)
				}
			}
			v = a.update(v, assign.Path, a.eval(assign.Value, in))
		}
		return v
	case *typed.List:
		v := exactly(constant(float64(len(e.Items))))
		v.opaque = !tuple(a.evalAll(e.Items, in)...).plain()
		return v
	}
	v := &value{}
	typed.Children(e, func(child typed.Expr) { v.opaque = !a.eval(child, in).plain() || v.opaque })
	return v
}

func (a *analyzer) evalAll(list []typed.Expr, in *scope) []*value {
	values := make([]*value, len(list))
	for i, e := range list {
		values[i] = a.eval(e, in)
	}
	return values
}

func (a *analyzer) apply(f, arg *value) *value {
	switch {
	case f.opaque:
		return a.giveUp("the cost of a function that was stored or returned is not known")
	case f.apply != nil:
		return f.apply(arg)
	}
	return &value{}
}

func (a *analyzer) update(old *value, path []typed.Step, replacement *value) *value {
	if len(path) == 0 {
		return replacement
	}
	step := path[0]
	if step.Kind == typed.IndexStep && old.apply != nil && replacement.plain() {
		return a.join(old, &value{})
	}
	if step.Kind == typed.IndexStep || step.Kind == typed.AccessorStep {
		return &value{opaque: !old.plain() || !replacement.plain()}
	}
	v := tuple()
	v.opaque = old.opaque
	for name, part := range old.parts {
		v.parts[name] = part
	}
	name := step.Name
	if step.Kind == typed.ProjectStep {
		name = strconv.Itoa(step.Index)
	}
	v.parts[name] = a.update(old.part(name), path[1:], replacement)
	return v
}

// A way is one branch of a choice, taken if its test holds. A nil body has no steps.
type way struct {
	test *value
	body func() *value
}

func (a *analyzer) later(e typed.Expr, in *scope) func() *value {
	return func() *value { return a.eval(e, in) }
}

// choose runs each way, and joins their values.
func (a *analyzer) choose(ways []way) *value {
	outer, before := a.guard, a.paths
	var result *value
	var after [][]*site
	for _, w := range ways {
		a.paths = before
		a.guard = guard{
			facts:    slices.Concat(outer.facts, w.test.whenTrue),
			large:    append(slices.Clip(outer.large), w.test.trend.size),
			doubtful: outer.doubtful || !w.test.trend.holds,
		}
		v := &value{}
		if w.body != nil {
			v = w.body()
		}
		for _, path := range a.paths {
			if !slices.ContainsFunc(after, func(p []*site) bool { return slices.Equal(p, path) }) {
				after = append(after, path)
			}
		}
		recurs := !slices.ContainsFunc(a.paths, func(p []*site) bool { return len(p) == 0 })
		switch {
		case a.seekingBase == a.ledger && recurs:
		case result == nil:
			result = &value{lo: v.lo, hi: v.hi, parts: v.parts, apply: v.apply, simple: v.simple, opaque: v.opaque}
		default:
			result = a.join(result, v)
		}
	}
	if len(after) > maxPaths {
		after = after[:1]
		a.giveUp("there are too many ways through its recursive calls")
	}
	if a.guard, a.paths = outer, after; result == nil {
		return &value{}
	}
	return result
}

func (a *analyzer) cases(e *typed.Cases, in *scope) *value {
	subject, data := a.eval(e.Subject, in), typed.DatatypeOf(e.Subject.Type())
	var ways []way
	for _, branch := range e.Branches {
		test, inner := &value{}, in
		if data == nil {
			inner = in.with(branch.Vars[0], &value{opaque: subject.opaque})
		} else {
			variant := data.Decl.Data.Variants[branch.Index]
			test = recognize(subject, variant)
			for i, field := range a.fields(subject, variant) {
				inner = inner.with(branch.Vars[i], field)
			}
		}
		ways = append(ways, way{test, a.later(branch.Body, inner)})
	}
	if e.Else != nil {
		ways = append(ways, way{&value{}, a.later(e.Else, in)})
	}
	return a.choose(ways)
}

func (a *analyzer) quantifier(e *typed.Quant, in *scope) *value {
	return a.tryEach(e, e.Vars, in, func(in *scope) { a.eval(e.Body, in) })
}

// tryEach charges e for running body on every value of the variables.
func (a *analyzer) tryEach(e typed.Expr, vars []*typed.Var, in *scope, body func(*scope)) *value {
	rounds := constant(1)
	var tests []typed.Expr
	for _, v := range vars {
		count, member := a.members(v.Type, in)
		if count == nil {
			return a.giveUp("the type of %s gives no limit to the rounds of this quantifier", v.Name)
		}
		rounds, in = rounds.times(count), in.with(v, member)
		for t := v.Type; typed.Super(t) != nil; t = typed.Super(t) {
			if sub, ok := t.(*typed.Subtype); ok && (t.Written() == nil || !t.Written().Decl.Theory.Builtin) {
				tests = append(tests, typed.Call(sub.Pred, v.At(e.Pos())))
			}
		}
	}
	outer, before := a.guard, len(a.sites)
	a.doubtful = true
	a.repeat(rounds, func() {
		a.evalAll(tests, in)
		body(in)
	})
	for _, s := range a.sites[before:] {
		s.repeated = true
	}
	a.guard = outer
	return &value{}
}
