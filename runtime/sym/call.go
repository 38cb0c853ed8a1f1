package sym

import (
	"slices"
	"strings"
	"sync/atomic"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A Function describes a recursive function, whose general form runs like this:
//
//	if c.TooDeep() {
//		return sym.Deeper(c, site, "f", func() value.Value { return f(c, x) })
//	}
//	frame := c.Enter(descriptor)
//	if frame.Forked && !c.Unfolds(frame, measure(c, x)) {
//		return c.Folded(frame, x)
//	}
//	...
//	c.Leave(frame)
type Function struct {
	text    string
	groups  []int
	result  *types.Type
	index   int
	control []Component
}

var functionCount atomic.Int64

// NewFunction describes a function. Text is the PVS that denotes it, or "" if
// there is none, and groups tells how many parameters each curried list has.
func NewFunction(name, text string, groups []int, result *types.Type) *Function {
	if text == "" {
		text = name
	}
	return &Function{text: text, groups: groups, result: result, index: int(functionCount.Add(1) - 1)}
}

// An activation is the latest call of one function that has not returned.
type activation struct {
	level    int // 1 more than the number of forks that were open when it began; 0 if there is none
	progress *progress
	work     *worklist // nil unless it has deferred a call, or is a step
}

// progress is how far a chain of calls under undecided conditions has got.
type progress struct {
	rank     rank        // the latest bound on the measure, or nil
	data     value.Value // the latest measure that was a datatype value
	extra    int         // how many of the unfoldings that no measure allows are spent
	restarts int         // how often a known measure has begun again
	steps    int         // that a worklist has taken one by one
}

// loosest returns the progress of a state that is merged from two.
func (p progress) loosest(q progress) progress {
	if p.rank == nil || q.rank != nil && p.rank.below(q.rank) {
		p.rank = q.rank
	}
	p.extra, p.restarts = max(p.extra, q.extra), max(p.restarts, q.restarts)
	return p
}

// A Frame is one call of a recursive function.
type Frame struct {
	// Forked is set if a fork has opened since the function's latest live call began.
	Forked bool
	depth  int32
	level  int32 // of its activation
	jumps  uint32
	fn     *Function
	outer  activation
}

// Enter begins a call of fn.
func (c *Context) Enter(fn *Function) Frame {
	if fn.index >= len(c.activations) {
		c.activations = append(c.activations, make([]activation, fn.index+1-len(c.activations))...)
	}
	latest := &c.activations[fn.index]
	frame := Frame{Forked: latest.level != 0 && latest.level <= c.open || c.failure != nil, depth: int32(c.depth), fn: fn, outer: *latest}
	latest.level, latest.work = c.open+1, nil
	if c.depth++; c.resumed != nil {
		c.resumed.enter(latest)
		frame.Forked = false // the worklist has let it unfold
	}
	frame.level = int32(latest.level)
	return frame
}

// Leave ends a call.
func (c *Context) Leave(frame Frame) {
	c.activations[frame.fn.index], c.depth = frame.outer, int(frame.depth)
}

// Settled reports whether every condition met since the call began was decided or has been
// merged. Under a fork it denies that now and then, so that the worklist looks at the measure.
func (c *Context) Settled(frame *Frame) bool { return c.open == 0 || c.settledUnderFork(frame) }

// unwatched is how many decided steps a loop may take under a fork before its measure must have fallen.
const unwatched = 1 << 14

func (c *Context) settledUnderFork(frame *Frame) bool {
	frame.jumps++
	return int(frame.level) > c.open && c.failure == nil && frame.jumps%unwatched != 0
}

// TooDeep reports whether the next call must go through Deeper.
func (c *Context) TooDeep() bool { return c.depth&fault.HopMask == fault.HopMask }

// Deeper runs the rest of a recursion on a fresh stack, as fault.Deeper does.
func Deeper[T any](c *Context, site, name string, rest func() T) T {
	c.depth++
	result := fault.Deeper(c.depth, site, name, rest)
	c.depth--
	return result
}

// Folded ends a call that may not unfold, and returns it as a term.
func (c *Context) Folded(frame Frame, args ...value.Value) value.Value {
	c.Leave(frame)
	if c.failure != nil {
		return value.Absent
	}
	return c.fold(frame.fn, args)
}

func (c *Context) fold(fn *Function, args []value.Value) value.Value {
	c.helperFolded = c.helperFolded || IsHelper(fn.text)
	if c.options.Folded != nil {
		c.options.Folded(fn.text)
	}
	return value.Call(fn.text, fn.groups, fn.result, c.normalAll(args)...)
}

// IsHelper reports whether name is that of a part of our library that PVS's lacks.
func IsHelper(name string) bool { return strings.HasPrefix(name, "pvsgo_") }

// HideHelpers ends a call of the library function that text denotes. It returns the
// result, or the call as a term if a helper has stayed folded, which PVS could not read.
func (c *Context) HideHelpers(result value.Value, text string, groups []int, t *types.Type, args []value.Value) value.Value {
	folded := c.helperFolded
	if c.helperFolded = false; !folded || result.Known() {
		return result
	}
	return value.Call(text, groups, t, c.normalAll(args)...)
}

// Unfolds reports whether a call that is Forked may run its body. It may while the measure has
// a bound that falls, or is a datatype value with a known constructor, and then Options.Unfold more times.
func (c *Context) Unfolds(frame Frame, measure value.Value) bool {
	if c.failure != nil {
		return false
	}
	p := c.progressOf(frame)
	return c.falls(p, measure) || c.restarts(p, measure) || c.unfoldsAnyway(p)
}

// maxRestarts is how deep calls of one function may nest in each other's closures.
const maxRestarts = 8

// restarts reports whether a known measure that has not fallen may begin a chain of its own.
// That is no recursion, but a new call through a closure, as of an inner loop by an outer one.
func (c *Context) restarts(p *progress, measure value.Value) bool {
	n, known := measure.Int64()
	if !known || n < 0 || p.restarts == maxRestarts {
		return false
	}
	p.rank, p.restarts = rank{num.Int(n)}, p.restarts+1
	return true
}

// falls reports whether measure is progress on p, and if so records it.
func (c *Context) falls(p *progress, measure value.Value) bool {
	if t := measure.Type(); t.Kind == types.Data && t.Name != ordinalType {
		if constructed(measure) && !measure.Same(p.data) {
			p.data = measure
			return true
		}
	} else {
		for _, askStrategy := range []bool{false, true} {
			if r := c.rankOf(measure, bounding{askStrategy, p.rank != nil}); r != nil && (p.rank == nil || r.below(p.rank)) {
				p.rank = r
				return true
			}
		}
	}
	return false
}

// UnfoldsUnmeasured is Unfolds for a function with no measure.
func (c *Context) UnfoldsUnmeasured(frame Frame) bool {
	return c.failure == nil && c.unfoldsAnyway(c.progressOf(frame))
}

func (c *Context) unfoldsAnyway(p *progress) bool {
	p.extra++
	return p.extra <= c.options.Unfold
}

// progressOf gives the call its own copy of the progress of its chain.
func (c *Context) progressOf(frame Frame) *progress {
	p := new(progress)
	if frame.outer.progress != nil {
		*p = *frame.outer.progress
	}
	c.activations[frame.fn.index].progress = p
	return p
}

// constructed reports whether the constructor of d is known in each branch.
func constructed(d value.Value) bool {
	return !slices.ContainsFunc(value.Leaves(d), value.Value.IsTerm)
}

// ordinalType names the prelude's datatype of ordinals, in which add(c, e, r) is c * omega^e + r.
const ordinalType = "ordstruct"

// A rank bounds a measure: element i is a natural that bounds the coefficient of omega^i.
type rank []num.Num

func (r rank) at(i int) num.Num {
	if i < len(r) {
		return r[i]
	}
	return num.Int(0)
}

func (r rank) below(s rank) bool {
	for i := max(len(r), len(s)) - 1; i >= 0; i-- {
		if sign := num.Cmp(r.at(i), s.at(i)); sign != 0 {
			return sign < 0
		}
	}
	return false
}

// maxExponent is above what lex4 needs.
const maxExponent = 16

// bounding says how a measure is bounded.
type bounding struct {
	askStrategy bool
	anySize     bool // it has only to beat an earlier bound, as merged fuel does
}

// rankOf returns nil if the measure has no known bound.
func (c *Context) rankOf(measure value.Value, how bounding) rank {
	switch measure.Type().Kind {
	case types.Number:
		if bound, ok := c.upperBound(measure, how); ok {
			return rank{bound}
		}
	case types.Data:
		return c.ordinalRank(measure, how)
	}
	return nil
}

func (c *Context) ordinalRank(ordinal value.Value, how bounding) rank {
	r := rank{num.Int(0)}
	for pending := value.Leaves(ordinal); len(pending) > 0; pending = pending[1:] {
		o := pending[0]
		if o.IsTerm() {
			return nil
		} else if len(o.Parts()) == 0 {
			continue
		}
		coefficient, ok := c.upperBound(o.Arg(0), how)
		exponent := c.ordinalRank(o.Arg(1), how)
		if !ok || len(exponent) != 1 || num.GreaterInt(exponent[0], maxExponent) {
			return nil
		}
		i := int(exponent[0].Int64())
		if r = append(r, make(rank, max(0, i+1-len(r)))...); num.Less(r[i], coefficient) {
			r[i] = coefficient
		}
		pending = append(pending, value.Leaves(o.Arg(2))...)
	}
	return r
}

// maxUnknownMeasure is the greatest bound on an unknown measure that counts.
// Beyond it lie the bounds of types such as uint32, which no run could unfold to.
const maxUnknownMeasure = 4096

// upperBound returns a natural that the floor of v does not exceed.
func (c *Context) upperBound(v value.Value, how bounding) (num.Num, bool) {
	bounds := value.Bounds(v)
	bound, ok := bounds.Hi, bounds.HasHi
	if bounder, can := c.options.Strategy.(Bounder); can && how.askStrategy && v.IsTerm() {
		if better, found := bounder.UpperBound(c, v); found && (!ok || num.Less(better, bound)) {
			bound, ok = better, true
		}
	}
	if ok && !how.anySize && v.IsTerm() && num.GreaterInt(bound, maxUnknownMeasure) {
		ok = value.HasKnownLeaves(v)
	}
	return num.Floor(bound), ok && bound.Sign() >= 0
}
