// An instance is a declaration with closed actuals substituted in. Where the
// actuals of a use are open, they are generalised: an open constant actual, or a
// variable in a type actual, becomes a capture, which is a leading parameter of
// the instance. So one instance serves bv2nat[n] for every n.
//
// A callee is lowered before its call is emitted, so that the caller knows which
// captures it needs. Only recursive calls meet an unfinished instance.

package lower

import (
	"math"
	"slices"
	"strings"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

type instance struct {
	ref      *typed.Ref   // the declaration with its generalised actuals
	captures []*typed.Var // free in those actuals
	variant  *types.Type  // tells apart the instances of a generated helper
	hash     uint32       // of the actuals

	symbol *ir.Symbol     // if it has no definition
	fn     *ir.Func       // otherwise
	lists  [][]*typed.Var // the parameters of the definition
	params []*ir.Var      // those of fn that follow the captures

	needed  []bool // for each capture, whether fn takes it; nil until that is known
	pinned  bool   // another function has passed every capture already
	endless bool   // see builder.endless
	once    bool   // a constant that is computed once, whatever its effects
}

// runnable reports whether d has a definition that evaluation can follow.
func runnable(d *typed.Decl) bool {
	if d.Body() == nil {
		return isOnce(d) && isCell(d.Type)
	}
	if d.Kind != typed.Recursive || d.Definition().Measure != nil {
		return true
	}
	data := typed.DatatypeOf(resultAfter(d.Type, math.MaxInt))
	return data == nil || !data.Decl.Data.Co
}

// isInternal reports whether d is part of our library that PVS's lacks.
func isInternal(d *typed.Decl) bool { return d.Theory.Builtin && strings.HasPrefix(d.Name, "pvsgo_") }

// resultAfter returns the range of t after up to n argument lists.
func resultAfter(t typed.Type, n int) typed.Type {
	for ; n > 0; n-- {
		f, ok := typed.Base(t).(*typed.Func)
		if !ok {
			break
		}
		t = f.Range
	}
	return t
}

// instanceOf finds or registers the instance that serves ref. It also returns what to pass for each capture.
func (l *Lowerer) instanceOf(ref *typed.Ref, variant *types.Type) (*instance, []typed.Expr) {
	g := l.generalise(ref)
	inst := &instance{ref: &typed.Ref{At: ref.At, Decl: ref.Decl, Actuals: g.actuals}, captures: g.captures, variant: variant}
	hash := typed.HashActuals(g.actuals)
	for _, known := range l.instances[ref.Decl] {
		if known.hash == hash && known.variant == variant && typed.EqualExpr(known.pattern(), inst.pattern()) {
			return known, g.values
		}
	}
	inst.ref.Actuals = l.marked(ref.Decl, g.actuals)
	inst.hash = typed.HashActuals(inst.ref.Actuals)
	for _, a := range g.actuals {
		if a.Type != nil {
			l.spent += typed.Size(a.Type)
		}
	}
	l.instances[ref.Decl] = append(l.instances[ref.Decl], inst)
	return inst, g.values
}

// pattern binds the captures, so that comparison ignores their identity.
func (inst *instance) pattern() typed.Expr {
	return &typed.Lambda{Params: inst.captures, Body: inst.ref}
}

// A generalisation is a list of actuals whose only free variables are its captures.
type generalisation struct {
	actuals  []typed.Actual
	captures []*typed.Var
	values   []typed.Expr // of the captures, in the caller's scope

	renaming typed.Subst
	renamed  map[*typed.Var]bool
}

func (l *Lowerer) generalise(ref *typed.Ref) *generalisation {
	g := &generalisation{}
	for i, a := range ref.Actuals {
		if a.Type == nil && ref.Decl.Theory.Builtin && isOpen(a) {
			a.Expr = l.cancelled(a.Expr)
		}
		switch {
		case a.Type != nil:
			a.Type = g.close(a.Type)
		case isOpen(a):
			formal := ref.Decl.Params[i]
			a.Expr = g.capture(formal.Name, typed.Bind(ref.Decl.Params, g.actuals).Type(formal.Type), a.Expr)
		default:
			a.Expr = l.simplified(a.Expr)
		}
		g.actuals = append(g.actuals, a)
	}
	return g
}

func (g *generalisation) capture(name string, t typed.Type, value typed.Expr) typed.Expr {
	v := &typed.Var{Name: name, Pos: value.Pos(), Type: t}
	g.captures, g.values = append(g.captures, v), append(g.values, value)
	return v.At(v.Pos)
}

// close captures the variables of t, each after those of its own type.
func (g *generalisation) close(t typed.Type) typed.Type {
	for _, v := range freeVars(typed.Actual{Type: t}) {
		if g.renamed[v] {
			continue
		}
		if g.renamed == nil {
			g.renamed = map[*typed.Var]bool{}
		}
		g.renamed[v] = true
		g.renaming.Set(v, g.capture(v.Name, g.close(v.Type), v.At(v.Pos)))
	}
	return g.renaming.Type(t)
}

func freeVars(a typed.Actual) []*typed.Var {
	if a.Type != nil && typed.IsClosed(a.Type) {
		return nil
	}
	vars, _ := typed.Free(a)
	return vars
}

func isOpen(a typed.Actual) bool { return len(freeVars(a)) > 0 }

// definition returns the instance of a runnable declaration, lowering it on first use.
func (l *Lowerer) definition(ref *typed.Ref) (*instance, []typed.Expr) {
	inst, captured := l.instanceOf(ref, nil)
	if inst.fn == nil {
		l.define(inst)
	}
	return inst, captured
}

// ropeFunctions names the functions of package rope that do the work of these.
var ropeFunctions = map[string]string{"pvsgo_arrays.pvsgo_join": "Join", "pvsgo_arrays.pvsgo_part": "Slice"}

func (l *Lowerer) define(inst *instance) {
	d, actuals := inst.ref.Decl, inst.ref.Actuals
	lists, body := l.signature(d, typed.Bind(d.Params, actuals).Expr(l.bodyOf(d)))
	f := &ir.Func{Name: d.Name, Doc: commentAbove(d.Pos), Pos: d.Pos, Library: d.Theory.Builtin, Groups: sizes(lists), Result: types.Boolean}
	if d.Type != nil {
		f.Result = l.slot(resultAfter(inst.ref.Type(), len(lists)))
	}
	inst.fn, inst.lists, f.Rope = f, lists, ropeFunctions[builtinName(inst.ref)]
	f.Array = d.Arity == 0 && len(lists) > 0 && !d.Theory.Builtin
	b := l.begin(f, inst.captures, slices.Concat(lists...))
	inst.params, b.generated = f.Body.Params[len(inst.captures):], d.Generated
	b.startDefinition(inst, body)
	if inst.once = isOnce(d); inst.once {
		b.finish(b.christen(d, b.expr(body, f.Result)))
	} else {
		b.compute(body)
	}
	inst.endless = b.endless
	f.Measure = l.measure(inst)
	f.Packed = l.packedForm(inst)
	inst.dropUnusedCaptures()
	if !slices.Contains(inst.needed, true) {
		f.Text = l.nameOf(d, actuals)
	}
}

// signature splits a definition into its parameter lists and what follows them.
// A constant takes the parameters of the LAMBDA or the function that it is.
func (l *Lowerer) signature(d *typed.Decl, body typed.Expr) ([][]*typed.Var, typed.Expr) {
	if d.Arity > 0 {
		return parameterLists(body, d.Arity)
	}
	ref, ok := body.(*typed.Ref)
	if !ok || ref.Decl == d {
		return parameterLists(body, math.MaxInt)
	}
	var lists [][]*typed.Var
	c := l.callee(ref, nil)
	for i := range c.groups {
		lambda := etaExpand(body, c.paramNames(i))
		lists, body = append(lists, lambda.Params), lambda.Body
	}
	return lists, body
}

// begin gives f its parameters, and returns a builder for its body.
func (l *Lowerer) begin(f *ir.Func, captures, params []*typed.Var) *builder {
	f.Body = &ir.Block{}
	b := l.builderFor(f)
	for i, v := range slices.Concat(captures, params) {
		t := l.slot(v.Type)
		if i < len(captures) && t.Kind == types.Number {
			t = numberType(t.Integer)
		}
		b.bind(v, b.parameter(v.Name, t))
	}
	return b
}

func (b *builder) parameter(name string, t *types.Type) *ir.Var {
	v := &ir.Var{Name: name, Type: t}
	b.fn.Body.Params = append(b.fn.Body.Params, v)
	return v
}

// dropUnusedCaptures removes the captures that are only handed on to recursive calls.
func (inst *instance) dropUnusedCaptures() {
	if len(inst.captures) == 0 {
		return
	}
	bodies := []*ir.Block{inst.fn.Body}
	if m := inst.fn.Measure; m != nil {
		bodies = append(bodies, m.Body)
	}
	uses := map[*ir.Var]int{}
	for _, body := range bodies {
		body.Uses(func(v *ir.Var) { uses[v]++ })
	}
	var selfCalls []*ir.Stmt
	inst.fn.Body.Walk(func(s *ir.Stmt) {
		if s.Func == inst.fn {
			selfCalls = append(selfCalls, s)
		}
	})
	inst.needed = make([]bool, len(inst.captures))
	for i := range inst.needed {
		for _, s := range selfCalls {
			if s.Args[i] == inst.fn.Body.Params[i] {
				uses[s.Args[i]]--
			}
		}
		inst.needed[i] = inst.pinned || slices.ContainsFunc(bodies, func(body *ir.Block) bool { return uses[body.Params[i]] > 0 })
	}
	for _, body := range bodies {
		body.Params = inst.keepNeeded(body.Params)
	}
	for _, s := range selfCalls {
		s.Args = inst.keepNeeded(s.Args)
	}
}

func (inst *instance) keepNeeded(vars []*ir.Var) []*ir.Var {
	var kept []*ir.Var
	for i, v := range vars {
		if i >= len(inst.needed) || inst.needed[i] {
			kept = append(kept, v)
		}
	}
	return kept
}

func (inst *instance) callee(captured []typed.Expr) callee {
	c := callee{groups: inst.fn.Groups, slots: typesOf(inst.params)}
	for _, p := range inst.params {
		c.names = append(c.names, p.Name)
	}
	c.strict = func(b *builder, args []*ir.Var) *ir.Var { return b.callInstance(inst, captured, args...) }
	return c
}

func (b *builder) callInstance(inst *instance, captured []typed.Expr, args ...*ir.Var) *ir.Var {
	f := inst.fn
	b.descends(inst, args)
	var leading []*ir.Var
	for i, e := range captured {
		if inst.needed == nil || inst.needed[i] {
			leading = append(leading, b.expr(e, nil))
		}
	}
	b.endless = b.endless || inst.endless
	if finished(f) && len(f.Groups)+len(f.Body.Params) == 0 && (inst.once || !b.effects[f]) {
		return b.append(&ir.Stmt{Op: ir.Global, Func: f}, f.Result)
	}
	inst.pinned = inst.pinned || inst.needed == nil && f != b.fn
	return b.call(f, append(leading, args...)...)
}

// helper calls a generated function of the type t, which build defines on first use.
// Each of its parameters has the given slot.
func (b *builder) helper(d *typed.Decl, t typed.Type, slot *types.Type, args []*ir.Var, build func(*builder, typed.Type, []*ir.Var) *ir.Var) *ir.Var {
	inst, captured := b.instanceOf(&typed.Ref{Decl: d, Actuals: []typed.Actual{{Type: t}}}, slot)
	if inst.fn == nil {
		inst.fn = &ir.Func{Name: d.Name, Pos: b.pos, Library: true, Groups: []int{len(args)}, Result: types.Boolean}
		inner := b.begin(inst.fn, inst.captures, nil)
		for i := range args {
			inst.params = append(inst.params, inner.parameter(string(rune('a'+i)), inst.variant))
		}
		inner.finish(build(inner, inst.ref.Actuals[0].Type, inst.params))
		inst.dropUnusedCaptures()
	}
	return b.callInstance(inst, captured, args...)
}

// helperDecl returns a declaration that stands for a generated function with one type parameter.
func helperDecl(name string) *typed.Decl {
	return &typed.Decl{Name: name, Theory: &typed.Theory{Builtin: true}, Params: []*typed.Decl{{Kind: typed.FormalType}}}
}

// unknown emits a constant that has no definition to run.
func (b *builder) unknown(ref *typed.Ref, endless bool) *ir.Var {
	if failure := b.unsetParameter(ref); failure != nil {
		return failure
	}
	inst, _ := b.instanceOf(ref, unknownVariant)
	if len(inst.captures) > 0 {
		return b.gap(b.slot(ref.Type()), "%s cannot be evaluated, nor stay a term, as its actuals depend on %s",
			ref.Decl.Name, strings.Join(namesOf(inst.captures), " and "))
	}
	if inst.symbol == nil {
		inst.symbol = &ir.Symbol{Text: b.nameOf(ref.Decl, inst.ref.Actuals), Type: b.slotAs(inst.ref.Type(), exact), Endless: endless}
		if !ref.Decl.Theory.Builtin {
			b.undescribed = append(b.undescribed, inst)
		}
	}
	return b.append(&ir.Stmt{Op: ir.Unknown, Symbol: inst.symbol}, inst.symbol.Type)
}

// unknownVariant keeps the symbol of a declaration apart from its definition.
var unknownVariant = &types.Type{}
