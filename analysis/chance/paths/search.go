package paths

// The search runs the function on its symbols once for each path, with no merging at decisions.
//
//   - A turn is a fact that a run takes. Those of a path form a chain, which it shares with the paths that part from it.
//   - A run first replays the chain that it was given, asking nothing. After that, it takes the
//     first feasible way of each decision, and leaves a chain for each of the others.
//   - AND, OR and the prelude merge their branches. If a decision or a fault lies within one, it is met only
//     under that branch's guard. The run then ends, and leaves a silent turn each for the guard and its negation.

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"pvsgo/analysis/chance/region"
	"pvsgo/runtime/decide"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/smt"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
)

// Options bound a search.
type Options struct {
	// Unfold is how many nested calls of a function may each follow an open decision, unless their measure is a known number.
	// If nil, it is DefaultUnfold, or the greatest value of the first call's measure if that is more and at most SmallMeasure.
	Unfold   *int
	MaxPaths int         // 0 sets no limit
	Solver   *smt.Solver // nil if there is none
}

// The bounds on recursion if none is given.
const (
	DefaultUnfold = 8
	SmallMeasure  = 64
)

// These cut a recursion in which no decision is ever open.
const (
	maxTurns     = 5000
	maxDecisions = 1_000_000
)

type turn struct {
	before   *turn
	fact     sym.Fact
	block    int       // that it chose, or silent
	implied  bool      // by the turns before it, so it is no part of the condition
	calls    int       // how many recursive calls had begun
	branches []*Branch // up to and with it; set on the last turn of a chain that waits
}

const silent = -1

func (t *turn) chain() (turns []*turn) {
	for ; t != nil; t = t.before {
		turns = append(turns, t)
	}
	slices.Reverse(turns)
	return turns
}

func (t *turn) condition() (conds []value.Value) {
	for _, t := range t.chain() {
		if !t.implied {
			conds = append(conds, conjuncts(t.fact.Cond)...)
		}
	}
	return conds
}

type search struct {
	*Listing
	Options
	context *sym.Context
	space   *region.Space
	waiting []*turn
	decides map[*ir.Func]bool // whether it may reach a decision
	refuter
	walk
}

// A walk is the state of one run.
type walk struct {
	script   []*turn // yet to be replayed
	last     *turn
	turns    int
	taken    []*Branch
	merged   bool // some decision was, so a run at a point may take further branches
	calls    int
	opened   map[int]bool // the values of calls at which a decision was open
	openings int          // how many of them have been passed
	active   map[*ir.Func][]recursion
}

// A recursion is a call that has not returned.
type recursion struct{ openings, unfoldings int }

// A stop is the panic that ends a run early. Its path, if it has one, is still to be examined.
type stop struct{ path *Path }

// List finds the paths of f, in the order of the source.
func (f *Function) List(ctx context.Context, o Options) (*Listing, error) {
	listing := &Listing{Function: f, mergedBranches: map[*Branch]bool{}}
	s := &search{Listing: listing, Options: o, space: region.NewSpace(f.symbols()), waiting: []*turn{nil}, decides: map[*ir.Func]bool{}}
	s.context = sym.New(sym.Options{Strategy: decide.Assert(), Risked: s.risked, Dropped: s.dropped})
	machine := interp.New(f.program, s.context)
	for _, cond := range f.Domain {
		s.context.Assume(cond)
	}
	empty, err := s.context.Run(func(c *sym.Context) value.Value { return value.Bool(s.refutes(c, value.True, true)) })
	if err != nil || empty.IsTrue() {
		return listing, f.locate(err)
	}
	for len(s.waiting) > 0 && ctx.Err() == nil {
		next := s.waiting[len(s.waiting)-1]
		s.waiting = s.waiting[:len(s.waiting)-1]
		s.walk = walk{script: next.chain(), opened: map[int]bool{}, active: map[*ir.Func][]recursion{}}
		if o.MaxPaths > 0 && len(s.Paths) >= o.MaxPaths {
			s.last, s.taken, s.merged = next, next.branches, true
			s.examine(s.end(Unexplored, fmt.Sprintf("past the limit of %d paths", o.MaxPaths)))
		} else if p := s.follow(machine); p != nil {
			s.examine(p)
		}
	}
	if len(s.Paths) <= maxTidied {
		for _, p := range s.Paths {
			p.Condition = f.tidy(p.Condition)
		}
	}
	return listing, ctx.Err()
}

// follow does one run. It returns nil if that only left chains for others.
func (s *search) follow(machine *interp.Machine) (p *Path) {
	defer func() {
		raised := recover()
		if stopped, ok := raised.(stop); ok {
			p = stopped.path
		} else if raised != nil {
			panic(raised)
		}
	}()
	result, err := machine.Follow(s, s.entry, maxSteps, s.arguments(s.symbols())...)
	switch {
	case errors.Is(err, interp.ErrSteps):
		return s.end(Cut, fmt.Sprintf("after %d steps", maxSteps))
	case fault.IsTooLarge(err):
		return s.end(Cut, err.Error())
	case err != nil:
		return s.end(Faults, err.Error())
	}
	p = s.end(Returns, "")
	p.Result = result
	return p
}

func (s *search) end(how Ending, reason string) *Path {
	return &Path{Branches: slices.Clip(s.taken), Condition: s.last.condition(), Ending: how, Reason: reason}
}

// Begin implements interp.Guide, as do Choose, Enter and Leave.
func (s *search) Begin(c *sym.Context) {
	c.BeginTrunk()
	s.replaySilent(c)
}

func (s *search) take(c *sym.Context, t *turn) {
	t.fact, s.last = c.Take(t.fact), t
	s.opened[t.calls] = s.opened[t.calls] || !t.implied
	if s.turns++; s.turns > maxTurns {
		panic(stop{s.end(Cut, fmt.Sprintf("after %d decisions on the inputs", maxTurns))})
	}
}

func (s *search) replaySilent(c *sym.Context) {
	for ; len(s.script) > 0 && s.script[0].block == silent; s.script = s.script[1:] {
		if t := s.script[0]; t.fact.Serial == 0 && s.refutes(c, t.fact.Cond, false) {
			panic(stop{})
		}
		s.take(c, s.script[0])
	}
}

func (s *search) Choose(c *sym.Context, stmt *ir.Stmt, x value.Value) (block int, chosen bool) {
	if !s.onTrunk(c) || x.IsAbsent() {
		for _, b := range s.branches[stmt.Decision] {
			s.mergedBranches[b] = true
		}
		return 0, false
	}
	switch {
	case len(s.taken) == maxDecisions:
		panic(stop{s.end(Cut, fmt.Sprintf("after %d decisions", maxDecisions))})
	case x.HasTag():
		for !leadsTo(stmt, x, block).IsTrue() {
			block++
		}
		s.taken = append(s.taken, s.branches[stmt.Decision][block])
		return block, true
	case len(s.script) == 0:
		s.script = append(s.script, s.branchOff(c, stmt, x))
	}
	t := s.script[0]
	s.script, s.taken = s.script[1:], append(s.taken, s.branches[stmt.Decision][t.block])
	s.take(c, t)
	s.replaySilent(c)
	return t.block, true
}

// branchOff returns the turn for the first way that is not refuted, and leaves the others waiting.
func (s *search) branchOff(c *sym.Context, stmt *ir.Stmt, x value.Value) *turn {
	var ways []*turn
	for block := range stmt.Blocks {
		cond := leadsTo(stmt, x, block)
		if isOnlyHope := len(ways) == 0 && block == len(stmt.Blocks)-1; isOnlyHope || !s.refutes(c, cond, false) {
			ways = append(ways, &turn{before: s.last, fact: sym.Fact{Cond: cond}, block: block, calls: s.calls})
		}
	}
	for _, t := range slices.Backward(ways[1:]) {
		t.branches = append(slices.Clip(s.taken), s.branches[stmt.Decision][t.block])
		s.waiting = append(s.waiting, t)
	}
	ways[0].implied = len(ways) == 1
	return ways[0]
}

// onTrunk reports whether every point of the path gets here. If only some do, it divides the path.
func (s *search) onTrunk(c *sym.Context) bool {
	guard, exact := c.Guard()
	switch {
	case exact && guard.IsTrue():
		return true
	case !exact || len(s.script) > 0 && !s.hasTaken(value.Not(guard)) || s.hasTaken(guard):
		s.merged = true
	case guard.IsFalse() || s.hasTaken(value.Not(guard)):
		c.Fail("", "no input gets here")
	default:
		s.postpone(value.Not(guard))
		s.postpone(guard)
		panic(stop{})
	}
	return false
}

func (s *search) hasTaken(cond value.Value) bool {
	for t := s.last; t != nil; t = t.before {
		if t.fact.Cond.Same(cond) {
			return true
		}
	}
	return false
}

// postpone leaves the path so far waiting, with a silent turn for cond.
func (s *search) postpone(cond value.Value) {
	if !cond.IsFalse() {
		s.waiting = append(s.waiting, &turn{before: s.last, fact: sym.Fact{Cond: cond}, block: silent, calls: s.calls, branches: slices.Clip(s.taken)})
	}
}

// risked divides the path if some of its points have no value here.
func (s *search) risked(failure *fault.Error, cond value.Value, _ []sym.Fact) {
	guard, exact := s.context.Guard()
	if !exact || len(s.script) > 0 {
		return
	}
	fails := value.And(guard, cond)
	if fails.IsFalse() || s.hasTaken(value.Not(fails)) || s.refutes(s.context, cond, true) {
		return
	}
	s.postpone(value.Not(fails))
	p := s.end(Faults, failure.Error())
	p.Condition = append(p.Condition, conjuncts(fails)...)
	panic(stop{p})
}

func (s *search) dropped(failure *fault.Error, path []sym.Fact) { s.risked(failure, value.True, path) }

func (s *search) Enter(c *sym.Context, f *ir.Func, measure func() value.Value) {
	var call recursion
	outer := s.active[f]
	if len(outer) > 0 {
		call = outer[len(outer)-1]
	}
	// Any other recursion is under a fork whenever it is open, and so stays a term.
	if s.mayDecide(f) && s.onTrunk(c) {
		if s.opened[s.calls] {
			s.openings++
		}
		s.calls++
		if len(outer) == 0 {
			call.unfoldings = s.unfoldings(measure)
		} else if call.openings < s.openings && measure().Kind() != value.KindNumber {
			if call.unfoldings--; call.unfoldings < 0 {
				panic(stop{s.end(Cut, "at a call of "+f.Name+", by --unfold")})
			}
		}
		call.openings = s.openings
	}
	s.active[f] = append(outer, call)
}

func (s *search) Leave(f *ir.Func) { s.active[f] = s.active[f][:len(s.active[f])-1] }

func (s *search) unfoldings(measure func() value.Value) int {
	if s.Unfold != nil {
		return *s.Unfold
	}
	if m := measure(); m.IsTerm() && m.Type().Kind == types.Number {
		if bounds := value.Bounds(m); bounds.HasHi && bounds.Hi.Sign() > 0 && !num.GreaterInt(bounds.Hi, SmallMeasure) {
			return max(DefaultUnfold, int(num.Floor(bounds.Hi).Int64()))
		}
	}
	return DefaultUnfold
}

func (s *search) mayDecide(f *ir.Func) bool {
	decides, known := s.decides[f]
	if !known {
		decides = slices.ContainsFunc(ir.Reachable(f), func(g *ir.Func) bool {
			return g.Body.Has(func(stmt *ir.Stmt) bool { return stmt.Decision != nil })
		})
		s.decides[f] = decides
	}
	return decides
}
