// Package ranges finds bounds for the numbers of a ground function, from types,
// arithmetic and the conditions that guard them. A number whose bounds fit a word
// becomes a plain Go integer, and a check that cannot fail is removed.
package ranges

import (
	"math/big"
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// maxInferredDepth is how deep loops nest before their parameters just keep their
// declared types: inference goes over a loop's body several times.
const maxInferredDepth = 3

// Run gives each number in f the narrowest type that it can show. What f does not use must have been swept.
func Run(f *ir.Func) {
	if f.General {
		return
	}
	a := &analysis{known: map[*ir.Var]interval{}, guarded: map[*ir.Var]interval{}, rewriting: true}
	a.block(f.Body)
	if a.folded {
		keepChecks(f.Body)
	}
}

type analysis struct {
	known     map[*ir.Var]interval // wherever the variable is in scope
	guarded   map[*ir.Var]interval // here, under the enclosing conditions
	undo      []func()
	rewriting bool          // false during a trial run over a loop
	folded    bool          // the bounds have decided a comparison
	restarts  *[][]interval // the operands of each Continue of the innermost loop
	depth     int
}

func isNumber(v *ir.Var) bool { return v.Type.Kind == types.Number }

func (a *analysis) at(v *ir.Var) interval {
	if r, ok := a.guarded[v]; ok {
		return r
	}
	if r, ok := a.known[v]; ok {
		return r
	}
	return of(v.Type)
}

func (a *analysis) all(vs []*ir.Var) []interval {
	rs := make([]interval, len(vs))
	for i, v := range vs {
		rs[i] = a.at(v)
	}
	return rs
}

func (a *analysis) define(v *ir.Var, r interval) {
	if !isNumber(v) {
		return
	}
	declared := of(v.Type)
	if r = r.meet(declared); r.empty() { // unreachable, so any bounds will do
		r = declared
	}
	a.known[v] = r
	if a.rewriting && !r.includes(declared) {
		v.Type = r.typ()
	}
}

// guard narrows v until the current block ends.
func (a *analysis) guard(v *ir.Var, r interval) {
	if r = a.at(v).meet(r); !r.whole || r.empty() {
		return
	}
	before, had := a.guarded[v]
	a.guarded[v] = r
	a.undo = append(a.undo, func() {
		if a.guarded[v] = before; !had {
			delete(a.guarded, v)
		}
	})
}

// block returns the bounds of what b yields, given the facts; nil if it yields nothing.
func (a *analysis) block(b *ir.Block, facts ...ir.Fact) []interval {
	mark := len(a.undo)
	for _, fact := range facts {
		a.assume(fact)
	}
	out := &ir.Block{}
	for _, s := range b.Stmts {
		a.statement(s, out)
		out.Stmts = append(out.Stmts, s)
	}
	var yields []interval
	if !b.Diverges() {
		yields = a.all(b.Results)
		b.Results = a.narrowed(out, b.Results, b.Last())
	}
	if a.rewriting {
		b.Stmts = out.Stmts
	}
	for _, undo := range slices.Backward(a.undo[mark:]) {
		undo()
	}
	a.undo = a.undo[:mark]
	return yields
}

// narrowed returns vs with what the conditions say of them put in their types.
func (a *analysis) narrowed(out *ir.Block, vs []*ir.Var, near *ir.Stmt) []*ir.Var {
	if !a.rewriting {
		return vs
	}
	vs = slices.Clone(vs)
	for i, v := range vs {
		if r := a.at(v); isNumber(v) && !r.includes(of(v.Type)) {
			s := &ir.Stmt{Op: ir.Narrow, Args: []*ir.Var{v}}
			if near != nil {
				s.Pos = near.Pos
			}
			vs[i] = out.Append(s, r.typ())
		}
	}
	return vs
}

func (a *analysis) statement(s *ir.Stmt, out *ir.Block) {
	args, operands := s.Args, a.all(s.Args)
	// Comparisons keep their operands, since assume learns about those.
	if s.Op != ir.Less && s.Op != ir.LessEq && s.Op != ir.Equal {
		s.Args = a.narrowed(out, s.Args, s)
	}
	switch s.Op {
	case ir.Neg, ir.Floor, ir.Ceiling, ir.Numerator, ir.Denominator:
		a.define(s.Dst(), arithmetic(s.Op, operands[0], anyWhole))
	case ir.Add, ir.Sub, ir.Mul, ir.Div, ir.FloorDiv, ir.Mod, ir.Power, ir.BitAnd, ir.BitOr, ir.BitXor:
		a.define(s.Dst(), arithmetic(s.Op, operands[0], operands[1]).meet(a.shiftedOut(s)))
		if a.rewriting && s.Op == ir.Mod && operands[0].natural() && less(operands[0].hi, operands[1].lo) {
			s.Op, s.Args = ir.Narrow, s.Args[:1]
		}
	case ir.Less, ir.LessEq, ir.Equal:
		if holds, known := compare(s.Op, operands[0], operands[1]); known && a.rewriting {
			a.folded = true
			s.Op, s.Args, s.Number = ir.Const, nil, big.NewRat(num.Bit(holds), 1)
		}
	case ir.Ordinal:
		a.define(s.Dst(), between(zero, big.NewInt(int64(len(s.Args[0].Type.Constructors)-1))))
	case ir.Check:
		if a.rewriting && of(s.Types[0]).includes(operands[0]) {
			s.Op, s.Types = ir.Narrow, nil
		}
		a.define(s.Dst(), operands[0])
		a.guard(args[0], a.at(s.Dst()))
	case ir.If, ir.Switch:
		a.branch(s)
	case ir.Loop:
		a.loop(s, operands)
	case ir.Continue:
		*a.restarts = append(*a.restarts, operands)
	case ir.Lambda:
		if a.rewriting {
			a.lambda(s.Blocks[0], operands)
		}
	}
}

// keepChecks marks the statements of b that may run a check, so that no sweep removes them, and
// reports whether there is one. Any bound may rest on such a check, and once a comparison has been
// folded by its bounds, the check may have no use left. Without it, a fault would become a wrong value.
func keepChecks(b *ir.Block) (found bool) {
	for _, s := range b.Stmts {
		checks := s.Op == ir.Check || s.Op == ir.Apply || s.Func != nil
		for _, inner := range s.Blocks {
			checks = keepChecks(inner) && s.Op != ir.Lambda || checks
		}
		s.Asserts, found = s.Asserts || checks, found || checks
	}
	return found
}

// shiftedOut bounds mod(x * k, m) for constants of which k divides m: it is a multiple of k.
func (a *analysis) shiftedOut(s *ir.Stmt) interval {
	if s.Op != ir.Mod || !s.Args[0].Is(ir.Mul) || !s.Args[1].Is(ir.Const) {
		return interval{}
	}
	m, factors := a.at(s.Args[1]), a.all(s.Args[0].Def.Args)
	for i, k := range factors {
		if m.positive() && k.positive() && atMost(k.hi, k.lo) && factors[1-i].whole && new(big.Int).Rem(m.lo, k.lo).Sign() == 0 {
			return between(zero, minus(m.lo, k.lo))
		}
	}
	return interval{}
}

// lambda knows that a table asks its rule only for indexes within its bounds.
func (a *analysis) lambda(body *ir.Block, bounds []interval) {
	if len(bounds) == 2 && bounds[0].whole && bounds[1].whole && bounds[0].typ().Word() && bounds[1].typ().Word() {
		a.define(body.Params[0], between(bounds[0].lo, bounds[1].hi))
	}
	a.block(body)
}

func (a *analysis) branch(s *ir.Stmt) {
	var ways [][]interval
	for i, b := range s.Blocks {
		var facts []ir.Fact
		if s.Op == ir.If {
			facts = []ir.Fact{{Var: s.Args[0], Holds: i == 0}}
		}
		if yields := a.block(b, facts...); yields != nil {
			ways = append(ways, yields)
		}
	}
	for i, r := range hulls(ways) {
		a.define(s.Dsts[i], r)
	}
}

func hulls(ways [][]interval) []interval {
	if len(ways) == 0 {
		return nil
	}
	rs := slices.Clone(ways[0])
	for _, way := range ways[1:] {
		for i, r := range way {
			rs[i] = rs[i].hull(r)
		}
	}
	return rs
}

// loop widens each bound that moves to the declared one, then narrows once.
func (a *analysis) loop(s *ir.Stmt, initial []interval) {
	body, outer, rewriting := s.Blocks[0], a.restarts, a.rewriting
	a.depth++
	run := func(params []interval) (next, yields []interval) {
		restarts := [][]interval{initial}
		a.restarts = &restarts
		for i, param := range body.Params {
			a.define(param, params[i])
		}
		yields = a.block(body)
		return hulls(restarts), yields
	}
	params := make([]interval, len(initial))
	if a.depth <= maxInferredDepth {
		a.rewriting = false
		for stable, tried := false, slices.Clone(initial); !stable; {
			params, _ = run(tried)
			stable = true
			for i, r := range params {
				if !tried[i].includes(r) {
					stable, tried[i] = false, widen(tried[i], r)
				}
			}
		}
		a.rewriting = rewriting
	}
	_, yields := run(params)
	a.restarts = outer
	a.depth--
	for i, r := range yields {
		a.define(s.Dsts[i], r)
	}
}

func widen(old, next interval) interval {
	if !next.whole {
		return next
	}
	if !atMost(old.lo, next.lo) {
		old.lo = nil
	}
	if !atMost(next.hi, old.hi) {
		old.hi = nil
	}
	return old
}

func (a *analysis) assume(fact ir.Fact) {
	for _, implied := range fact.Var.Implies(fact.Holds) {
		a.assume(implied)
	}
	s := fact.Var.Def
	if s == nil || s.Op != ir.Less && s.Op != ir.LessEq && s.Op != ir.Equal || !isNumber(s.Args[0]) {
		return
	}
	x, y := s.Args[0], s.Args[1]
	if !a.at(x).whole || !a.at(y).whole {
		return
	}
	switch {
	case s.Op == ir.Equal && fact.Holds:
		a.order(x, y, zero)
		a.order(y, x, zero)
	case s.Op == ir.Equal:
		a.exclude(x, a.at(y))
		a.exclude(y, a.at(x))
	case fact.Holds && s.Op == ir.Less:
		a.order(x, y, one)
	case fact.Holds:
		a.order(x, y, zero)
	case s.Op == ir.Less:
		a.order(y, x, zero)
	default:
		a.order(y, x, one)
	}
}

// order assumes x + gap <= y.
func (a *analysis) order(x, y *ir.Var, gap *big.Int) {
	a.guard(x, between(nil, minus(a.at(y).hi, gap)))
	a.guard(y, between(plus(a.at(x).lo, gap), nil))
}

// exclude assumes that x differs from a number in other.
func (a *analysis) exclude(x *ir.Var, other interval) {
	if !atMost(other.hi, other.lo) {
		return
	}
	if r := a.at(x); atMost(other.lo, r.lo) {
		a.guard(x, between(plus(other.lo, one), nil))
	} else if atMost(r.hi, other.lo) {
		a.guard(x, between(nil, minus(other.lo, one)))
	}
}
