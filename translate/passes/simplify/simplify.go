// Package simplify inlines calls, folds what is known, and removes what is unused.
//
// One copy of a function's body does most of it: each statement is looked at
// with its operands already simplified, and is then folded, replaced by an
// earlier equal one, expanded in place, or kept.
package simplify

import (
	"math/big"
	"slices"

	"pvsgo/parser/source"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// A Simplifier works on the functions of one program, callees first.
type Simplifier struct {
	inlining bool
	expands  func(*ir.Func) bool
	tables   map[*types.Type]bool
	callers  map[*ir.Func]int
	shapes   map[*ir.Func]shape
	applied  map[*ir.Func]*ir.Func // see uncurried
}

// New returns a Simplifier for p, which expands calls if inlining is set.
func New(p *ir.Program, inlining bool) *Simplifier {
	z := &Simplifier{inlining: inlining, tables: p.Tables, callers: map[*ir.Func]int{}, shapes: map[*ir.Func]shape{}, applied: map[*ir.Func]*ir.Func{}}
	for _, f := range p.Roots() {
		z.callers[f]++
	}
	for _, f := range p.Funcs() {
		f.Body.Walk(func(s *ir.Stmt) { z.callers[s.Func]++ })
	}
	return z
}

// Expanding returns a Simplifier for p that expands the calls of the chosen functions, and no others.
func Expanding(p *ir.Program, chosen func(*ir.Func) bool) *Simplifier {
	z := New(p, false)
	z.expands = chosen
	return z
}

// Func simplifies f until little more can be gained.
func (z *Simplifier) Func(f *ir.Func) {
	const rounds = 6
	for range rounds {
		c := &copier{Simplifier: z, f: f, uses: f.Body.UseCounts(), size: f.Body.Size(), known: newKnowledge()}
		f.Body = c.nested(f.Body, &context{names: ir.Renaming{}}, nil)
		trimmed := Sweep(f.Body)
		moved := z.inlining && z.applyEarly(f, f.Body, f.Body.UseCounts())
		if !c.expanded && !moved && !trimmed {
			return
		}
	}
}

// A copier makes one simplified copy of a function's body.
type copier struct {
	*Simplifier
	f        *ir.Func
	uses     map[*ir.Var]int // in the body being copied
	size     int
	depth    int // of expansions in progress
	known    *knowledge
	expanded bool
}

// A context is one activation of a block that is being copied.
type context struct {
	names ir.Renaming
	site  source.Pos // if valid, stands for every position: library code is reported at its caller
}

// nested copies b to a block of its own. learn states what holds on entering it.
func (c *copier) nested(b *ir.Block, ctx *context, learn func()) *ir.Block {
	defer c.known.restore(c.known.mark())
	if learn != nil {
		learn()
	}
	out := &ir.Block{Params: ctx.names.Fresh(b.Params, nil)}
	out.Results = c.splice(out, b, ctx)
	if out.Diverges() {
		last := out.Last()
		last.Dsts = ir.Like(b.Results, last)
		out.Results = last.Dsts
	}
	if len(out.Results) == 1 && out.Results[0].Type.Kind == types.Bool { // as in "a AND a", which go vet refuses
		if tags := c.known.tags[out.Results[0]]; len(tags) == 1 {
			out.Results[0] = out.Int(source.Pos{}, types.Boolean, int64(tags[0]))
		}
	}
	return out
}

// splice copies the statements of b to the end of out, and returns what b yields.
func (c *copier) splice(out, b *ir.Block, ctx *context) []*ir.Var {
	for _, old := range b.Stmts {
		s := *old
		s.Args = ctx.names.Of(old.Args)
		if ctx.site.IsValid() {
			s.Pos = ctx.site
		}
		values := c.statement(out, &s, old, ctx)
		if out.Diverges() {
			return nil
		}
		for i, v := range values {
			if v.Name == "" && v.Def != nil {
				v.Name = old.Dsts[i].Name
			}
			ctx.names[old.Dsts[i]] = v
		}
	}
	return ctx.names.Of(b.Results)
}

// statement adds s, whose operands are renamed, and returns the values of its destinations.
func (c *copier) statement(out *ir.Block, s, old *ir.Stmt, ctx *context) []*ir.Var {
	switch s.Op {
	case ir.If, ir.Switch:
		return c.branch(out, s, ctx)
	case ir.Call, ir.Global:
		if c.worthInlining(s) {
			inner := &context{names: ir.Renaming{}}
			if s.Func.Library {
				inner.site = s.Pos
			}
			return c.expand(out, s.Func.Body, s.Args, inner)
		}
	case ir.Apply:
		if args, ok := c.reducible(out, s, old); ok {
			return c.expand(out, s.Args[0].Def.Blocks[0], args, &context{names: ir.Renaming{}})
		}
	case ir.List:
		if len(s.Args) <= maxSpelledOut && !c.f.General {
			return c.spellOut(out, s)
		}
	case ir.Lambda, ir.Loop:
		s.Blocks = []*ir.Block{c.nested(s.Blocks[0], ctx, nil)}
		// A closure that was expanded lies dead beside its copy, and the two would double with each closure around them.
		if s.Op == ir.Lambda && s.Blocks[0].Size() > maxUnswept {
			sweepBlock(s.Blocks[0], map[*ir.Var]bool{})
		}
	}
	if v := c.fold(out, s); v != nil {
		return []*ir.Var{v}
	}
	return c.keep(out, s)
}

// maxUnswept is the size up to which the dead code of a closure waits for the end of the round.
const maxUnswept = 500

// maxSpelledOut is the length up to which a list literal is built cell by cell, so that each can be folded or recycled.
const maxSpelledOut = 4

func (c *copier) spellOut(out *ir.Block, list *ir.Stmt) []*ir.Var {
	rest := c.keep(out, &ir.Stmt{Op: ir.Construct, Dsts: list.Dsts, Pos: list.Pos})
	for _, item := range slices.Backward(list.Args) {
		rest = c.keep(out, &ir.Stmt{Op: ir.Construct, Index: 1, Args: []*ir.Var{item, rest[0]}, Dsts: list.Dsts, Pos: list.Pos})
	}
	return rest
}

func (c *copier) expand(out, body *ir.Block, args []*ir.Var, ctx *context) []*ir.Var {
	c.expanded = true
	c.size += body.Size()
	c.depth++
	defer func() { c.depth-- }()
	for i, param := range body.Params {
		ctx.names[param] = args[i]
		if args[i].Name == "" {
			args[i].Name = param.Name
		}
	}
	return c.splice(out, body, ctx)
}

// keep adds s as it is, unless an equal statement is in scope.
func (c *copier) keep(out *ir.Block, s *ir.Stmt) []*ir.Var {
	key, repeatable := keyOf(s, c.tables)
	if earlier := c.known.values[key]; repeatable && earlier != nil {
		return []*ir.Var{earlier}
	}
	s.Dsts = ir.Like(s.Dsts, s)
	out.Stmts = append(out.Stmts, s)
	if repeatable {
		c.known.define(key, s.Dst())
	}
	return s.Dsts
}

func (c *copier) branch(out *ir.Block, s *ir.Stmt, ctx *context) []*ir.Var {
	if s.Op == ir.If && s.Args[0].Is(ir.Not) {
		s.Args, s.Blocks = []*ir.Var{s.Args[0].Def.Args[0]}, []*ir.Block{s.Blocks[1], s.Blocks[0]}
	}
	subject, cases := s.Args[0], s.Cases
	if s.Op == ir.If {
		cases = [][]int{{1}, {0}}
	}
	if subject.Type.Kind == types.Number && subject.Is(ir.Const) && c.known.caseOf(subject, cases) < 0 {
		return c.splice(out, s.Blocks[len(cases)-1], ctx)
	}
	if taken := c.known.caseOf(subject, cases); taken >= 0 {
		return c.splice(out, s.Blocks[taken], ctx)
	}
	blocks := make([]*ir.Block, len(s.Blocks))
	for i, b := range s.Blocks {
		blocks[i] = c.nested(b, ctx, func() { c.known.restrict(subject, cases[i]) })
	}
	s.Blocks = blocks
	values := c.keep(out, s)
	return agreed(s, values)
}

// agreed replaces each destination to which every branch gives the same outer value.
func agreed(s *ir.Stmt, dsts []*ir.Var) []*ir.Var {
	values := make([]*ir.Var, len(dsts))
	for i, dst := range dsts {
		values[i] = dst
		var same *ir.Var
		ways := 0
		for _, b := range s.Blocks {
			if b.Diverges() {
				continue
			}
			if ways++; ways == 1 {
				same = b.Results[i]
			} else if same != b.Results[i] {
				same = nil
			}
		}
		switch {
		case same != nil && ways > 1 && ways == len(s.Blocks):
			values[i] = same
		case s.Op == ir.If && dst.Type.Kind == types.Bool && isTag(s.Blocks[0].Results[i], 1) && isTag(s.Blocks[1].Results[i], 0):
			values[i] = s.Args[0]
		}
	}
	return values
}

func isTag(v *ir.Var, tag int64) bool {
	return v.Constant() != nil && v.Constant().Cmp(big.NewRat(tag, 1)) == 0
}
