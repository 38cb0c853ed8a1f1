package depend

import (
	"errors"
	"slices"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/finite"
	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate/ir"
)

const (
	// After preciseSteps statements, no recursion unfolds and no quantifier is expanded.
	preciseSteps = 50_000
	maxSteps     = 40 * preciseSteps
	maxUnfolding = 2000
)

var errTooLong = errors.New("the analysis takes too long")

// A scope holds the variables of one run of a block.
type scope struct {
	vars    map[*ir.Var]*abstract
	outer   *scope
	library bool
}

func (s *scope) get(v *ir.Var) *abstract {
	for s.vars[v] == nil {
		s = s.outer
	}
	return s.vars[v]
}

// An activity describes the calls of one function that are in progress.
type activity struct {
	depth     int
	undecided int // as the latest began
	summary   *summary
}

// A summary stands for all the calls in a recursion whose depth is not known.
type summary struct {
	args    []*abstract
	result  *abstract
	changed bool
}

func (a *Analysis) call(f *ir.Func, args []*abstract) *abstract {
	for i, param := range f.Body.Params {
		if t := param.Type; t.Kind == types.Number && t.Integer && args[i].form == unknown {
			a.use(args[i]) // its range may be checked
		}
	}
	calls := a.calls[f]
	if calls == nil {
		calls = new(activity)
		a.calls[f] = calls
	}
	if s := calls.summary; s != nil {
		for i, arg := range args {
			a.widen(s, &s.args[i], arg)
		}
		return s.result
	}
	outer, site := *calls, a.site
	defer func() { *calls, a.site = outer, site }()
	body := func(args []*abstract) *abstract { return a.block(f.Body, &scope{library: f.Library}, args) }
	if calls.depth == 0 || calls.undecided == a.undecided && calls.depth < maxUnfolding && a.steps < preciseSteps {
		calls.depth, calls.undecided = calls.depth+1, a.undecided
		return body(args)
	}
	s := &summary{args: slices.Clone(args), result: failure, changed: true}
	tested := a.tested
	defer func() { a.tested = a.tested.Union(tested) }()
	for calls.summary, a.tested = s, nil; s.changed; {
		s.changed = false
		a.widen(s, &s.result, body(slices.Clone(s.args)))
	}
	// A condition that is met any number of times does not split a protocol into finitely many.
	harden := func(d dependence) dependence { return dependence{data: d.data.Union(d.control).Union(a.tested)} }
	return a.taint(s.result, harden, func(v *abstract) bool { return v.form == known || a.isLeaf(v) })
}

func (a *Analysis) widen(s *summary, old **abstract, v *abstract) {
	if joined := a.join(*old, v, dependence{}); joined != *old {
		*old, s.changed = joined, true
	}
}

// A global is the value of a constant, with the sources that computing it uses.
type global struct {
	value *abstract
	used  Set
}

func (a *Analysis) global(f *ir.Func) *abstract {
	g, ok := a.globals[f]
	if !ok {
		used, steps, calls := a.used, a.steps, a.calls
		a.used, a.steps, a.calls = nil, 0, map[*ir.Func]*activity{}
		g.value = a.call(f, nil)
		g.used = a.used
		a.globals[f], a.used, a.steps, a.calls = g, used, steps, calls
	}
	a.used = a.used.Union(g.used)
	return g.value
}

func (a *Analysis) block(b *ir.Block, outer *scope, args []*abstract) *abstract {
	s := &scope{vars: map[*ir.Var]*abstract{}, outer: outer, library: outer.library}
	for i, param := range b.Params {
		s.vars[param] = args[i]
	}
	for _, stmt := range b.Stmts {
		if a.steps++; a.steps > maxSteps {
			panic(errTooLong)
		}
		if !s.library && stmt.Pos.IsValid() {
			a.site = stmt.Pos
		}
		operands := make([]*abstract, len(stmt.Args))
		for i, arg := range stmt.Args {
			operands[i] = s.get(arg)
		}
		v := a.statement(stmt, s, operands)
		if v.form == failed { // the passes drop a value that is never used, and its fault with it
			a.mayFail = true
		}
		for _, dst := range stmt.Dsts {
			s.vars[dst] = v
		}
	}
	if len(b.Results) == 0 {
		return blank
	}
	return s.get(b.Results[0])
}

func (a *Analysis) statement(s *ir.Stmt, in *scope, args []*abstract) *abstract {
	switch s.Op {
	case ir.Fail:
		a.useAll(args)
		return failure
	case ir.Const:
		if t := s.Dst().Type; t.Kind != types.Number {
			return constant(value.Enum(t, int(s.Number.Num().Int64())))
		}
		return constant(value.Number(num.FromRat(s.Number)))
	case ir.Unknown:
		return a.unknown(s)
	case ir.Global:
		return a.global(s.Func)
	case ir.Call:
		return a.call(s.Func, args)
	case ir.Record, ir.Construct, ir.Array:
		v := &abstract{form: aggregate, parts: args, ranged: s.Op == ir.Array}
		if s.Op == ir.Construct {
			v.tag = s.Index
		} else if !in.library {
			v.parts = a.placed(s, args)
		}
		return v
	case ir.List:
		list := &abstract{form: aggregate}
		for _, item := range slices.Backward(args) {
			list = &abstract{form: aggregate, tag: 1, parts: []*abstract{item, list}}
		}
		return list
	case ir.Lambda:
		f := &abstract{form: closure, lambda: s, scope: in, dependence: a.useAll(args)}
		f.first, f.count, f.ranged = span(args)
		return f
	case ir.Field:
		return a.field(args[0], s.Index)
	case ir.SetField:
		parts := make([]*abstract, len(s.Dst().Type.Fields))
		for i := range parts {
			parts[i] = a.field(args[0], i)
		}
		parts[s.Index] = a.stored(args[1], parts[s.Index])
		return &abstract{form: aggregate, parts: parts}
	case ir.Apply:
		return a.apply(args[0], args[1:])
	case ir.Update:
		return a.update(args[0], args[1:len(args)-1], args[len(args)-1], s.Index == 1)
	case ir.Forall, ir.Exists:
		return a.quantify(s, args)
	case ir.If, ir.Switch:
		return a.choose(s, in, args[0])
	case ir.Is, ir.Ordinal, ir.Access:
		if v := takeApart(s, args[0]); v != nil {
			return v
		}
	}
	if slices.Contains(args, failure) {
		return failure
	}
	if !slices.ContainsFunc(args, func(v *abstract) bool { return v.form != known }) {
		if v := a.fold(s, args); v != nil {
			return v
		}
	}
	a.mayFail = true
	if s.Op == ir.Less || s.Op == ir.LessEq || s.Op == ir.Equal || s.Op == ir.Is || s.Op == ir.IsInteger {
		return opaque(a.useAll(args).asControl())
	}
	return opaque(a.useAll(args))
}

// placed marks each field of a record literal with the place at which it is written.
func (a *Analysis) placed(s *ir.Stmt, args []*abstract) []*abstract {
	for i, arg := range s.Args {
		if arg.Def != nil && arg.Def.Pos.IsValid() && args[i].form == unknown {
			a.site = arg.Def.Pos
			args[i] = a.stored(args[i], nil)
		}
	}
	return args
}

// unknown returns the source that s brings in, or nil.
func (a *Analysis) unknown(s *ir.Stmt) *abstract {
	switch {
	case s.Op == ir.Unknown:
		return a.from(Source{Name: s.Symbol.Text})
	case (s.Op == ir.Forall || s.Op == ir.Exists) && len(s.Args) == 1:
		return a.from(Source{Name: "a quantifier over an infinite type"})
	}
	return nil
}

// span returns the integers between two bounds, if there are bounds and they are known.
func span(bounds []*abstract) (first, count int64, ok bool) {
	if len(bounds) != 2 || bounds[0].form != known || bounds[1].form != known {
		return 0, 0, false
	}
	lo, hi := bounds[0].value, bounds[1].value
	if !lo.Between(-1<<61, 1<<61) || !hi.Between(-1<<61, 1<<61) {
		return 0, 0, false
	}
	first, _ = lo.Int64()
	last, _ := hi.Int64()
	return first, max(last-first+1, 0), true
}

func (v *abstract) knownTag() (int, bool) {
	if v.form == known {
		return v.value.Tag(), true
	}
	return v.tag, v.form == aggregate
}

func takeApart(s *ir.Stmt, d *abstract) *abstract {
	tag, ok := d.knownTag()
	switch {
	case !ok:
		return nil
	case s.Op == ir.Is:
		return constant(value.Bool(tag == s.Index))
	case s.Op == ir.Ordinal:
		return constant(value.Int(int64(tag)))
	}
	if i := slices.Index(s.Args[0].Type.Constructors[tag].Fields, s.Index); i >= 0 {
		return d.parts[i]
	}
	return failure
}

func (a *Analysis) choose(s *ir.Stmt, in *scope, subject *abstract) *abstract {
	if tag, ok := subject.knownTag(); ok && s.Op == ir.If {
		return a.block(s.Blocks[1-tag], in, nil)
	} else if ok {
		return a.block(s.Blocks[slices.IndexFunc(s.Cases, func(tags []int) bool { return slices.Contains(tags, tag) })], in, nil)
	} else if subject.form == failed {
		return failure
	}
	by, result := a.use(subject).asControl(), failure
	a.undecided, a.tested = a.undecided+1, a.tested.Union(by.control)
	for _, b := range s.Blocks {
		result = a.join(result, a.block(b, in, nil), by)
	}
	a.undecided--
	return result
}

func (a *Analysis) quantify(s *ir.Stmt, args []*abstract) *abstract {
	first, count, ranged := span(args[1:])
	var d dependence
	decided := true
	for ; ranged && count > 0 && count <= finite.MaxLeaves && a.steps < preciseSteps; first, count = first+1, count-1 {
		v := a.apply(args[0], []*abstract{constant(value.Key(s.Args[0].Type.Params[0], first))})
		if v.form != known {
			d, decided = d.with(a.use(v)), false
		} else if v.value.IsTrue() == (s.Op == ir.Exists) {
			return v
		}
	}
	if !ranged || count > 0 {
		d, decided = d.with(a.useAll(args)), false
	}
	if unbounded := a.unknown(s); unbounded != nil {
		d = d.with(a.use(unbounded))
	}
	if decided {
		return constant(value.Bool(s.Op == ir.Forall))
	}
	return opaque(d.asControl())
}

// fold computes the usual operations on known scalars. It returns nil for any other.
func (a *Analysis) fold(s *ir.Stmt, args []*abstract) (result *abstract) {
	if len(args) == 0 {
		return nil
	}
	x, y := args[0].value, args[len(args)-1].value
	if fault.Catch(func() {
		switch s.Op {
		case ir.Div:
			result = constant(a.ground.Div(x, y, ""))
		case ir.FloorDiv:
			result = constant(a.ground.FloorDiv(x, y, ""))
		case ir.Mod:
			result = constant(a.ground.Mod(x, y, ""))
		case ir.Check:
			result = constant(a.ground.Check(x, s.Types[0], ""))
		case ir.Enumerator:
			result = constant(value.Enumerator(s.Dst().Type, x))
		}
	}) != nil {
		return failure
	}
	if f := unary[s.Op]; f != nil {
		return constant(f(x))
	}
	// Numbers that have outgrown a word are no indexes, and could grow without bound.
	if f := binary[s.Op]; f != nil && (s.Op != ir.Mul || x.Between(-1<<62, 1<<62)) {
		return constant(f(x, y))
	}
	return result
}

var (
	unary = map[ir.Op]func(value.Value) value.Value{
		ir.Neg: value.Neg, ir.Not: value.Not, ir.Floor: value.Floor, ir.Ceiling: value.Ceiling, ir.IsInteger: value.IsInteger,
	}
	binary = map[ir.Op]func(a, b value.Value) value.Value{
		ir.Add: value.Add, ir.Sub: value.Sub, ir.Mul: value.Mul, ir.Less: value.Less, ir.LessEq: value.LessEq, ir.Equal: value.Equal,
	}
)
