// Package sym runs code on values that may be unknown. A Context holds the state of
// one such run, and has each operation that can fault, fork or call a closure.
// The other operations are in package value.
//
// Vocabulary:
//
//   - The path is the facts that hold here: the assumptions, and the
//     condition of each branch that is being run.
//   - A fork is open while one branch of an undecided choice runs. Work that may
//     not be needed, such as the body of a LAMBDA that is printed, also runs under
//     an open fork, with or without a fact.
//   - Under an open fork the path may be infeasible, so nothing is raised. An
//     operation with no value stays a term, and Fail ends the branch, which is dropped.
//   - An epoch is a stretch of the run in which no branch starts or ends. Only a
//     table that was made in the current epoch is overwritten.
//
// The paths of a loop merge on a worklist, which worklist.go describes.
//
// A Context is for one goroutine at a time.
package sym

import (
	"slices"
	"sync/atomic"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/value"
)

// Options say how a Context runs.
type Options struct {
	// Strategy decides conditions. If nil, only those on the path are recognised.
	Strategy Strategy
	// Unfold is how many more times a recursive call unfolds under
	// an undecided condition, once its measure no longer allows it.
	Unfold int
	// Ground makes it a fault to reach what cannot be computed.
	Ground bool
	// MaxPaths, unless 0, is how many branches of undecided choices
	// may be begun. One more is a panic with a *fault.Limit.
	MaxPaths int64
	// Interpret, if set, gives the value of each symbol that the run reaches, which may be the symbol.
	Interpret func(symbol value.Value) value.Value
	// Recall, if set, gives the value of each folded call that Substitute meets, which may be the call.
	Recall func(call value.Value) value.Value
	// Dropped, if set, is told of each fault that ends a branch outside any binder, and of the facts on its path.
	Dropped func(failure *fault.Error, path []Fact)
	// Risked, if set, is told of each operation outside any binder that has no value if an undecided condition holds.
	Risked func(failure *fault.Error, cond value.Value, path []Fact)
	// InBinders has Dropped and Risked told inside binders too, whose variables are then free in what they get.
	InBinders bool
	// Folded, if set, is told of the function of each call that stays a term.
	Folded func(function string)
}

// A Context is the state of a run.
type Context struct {
	place
	options Options
	epoch   uint64
	depth   int    // of recursive calls and closures
	serial  uint64 // of the latest fact
	paths   atomic.Int64
	resumed *worklist // whose step is about to Enter

	pathsBefore int64 // as the outermost bound variable came into scope

	helperFolded bool // since HideHelpers last ran

	assumptions []Fact
	fixed       map[value.Value]value.Value // the symbols that they give a value
	globals     []value.Value               // by index, from firstGlobal; absent until computed
	firstGlobal int                         // so that a context pays nothing for the programs before its own
	axioms      []Axiom
	unstated    []unstatedAxiom
	reader      value.Reader
}

// A place is what depends on where in the program the run is.
type place struct {
	path
	open        int          // how many forks are open
	failure     *fault.Error // what ended the current branch, if anything
	activations []activation // by the index of the function
	variables   int          // how many bound variables are in scope
	spread      int64        // how many instances the enclosing quantifiers are expanded to
	reads       map[read]remembered
	route       *route // nil unless paths are being listed
	asked       int    // how many questions those reads have put to the strategy
	trunk       int    // how many facts it has, if hasTrunk
	hasTrunk    bool
	inBranch    bool // a closure is running as the branch of an IF term
}

// contexts numbers the contexts, so that no two have an epoch or a fact's serial in common.
var contexts atomic.Uint64

// New returns a context with an empty path.
func New(options Options) *Context {
	first := contexts.Add(1) << 36
	c := &Context{options: options, epoch: first, serial: first, fixed: map[value.Value]value.Value{}}
	c.reader = func(f, key value.Value) value.Value {
		v, _ := c.aside(func() value.Value { return c.apply(f, key, "") })
		return v
	}
	return c
}

// Options returns the options of c.
func (c *Context) Options() Options { return c.options }

// Run computes a value with only the assumptions on the path and no fork open. It returns
// a fault as an error, after which c can be used again. It may be called at any point.
func (c *Context) Run(compute func(*Context) value.Value) (v value.Value, err error) {
	outer, depth := c.place, c.depth
	defer func() { c.place, c.depth, c.epoch = outer, depth, c.epoch+1 }()
	c.place = place{}
	c.epoch++
	for _, fact := range c.assumptions {
		c.path.add(fact)
	}
	defer fault.Recover(&err)
	return compute(c), nil
}

// Assume puts the boolean cond on every path from now on. No fork may be open.
func (c *Context) Assume(cond value.Value) {
	c.suppose(cond)
	c.assumptions = append(c.assumptions, c.facts[len(c.facts)-1])
	c.fixSymbols(cond)
}

// fixSymbols notes each number that the conjunction cond gives to a symbol.
func (c *Context) fixSymbols(cond value.Value) {
	for ; cond.Op() == value.OpAnd; cond = cond.Term().Args()[0] {
		c.fixSymbols(cond.Term().Args()[1])
	}
	if cond.Op() != value.OpEqual {
		return
	}
	if args := cond.Term().Args(); args[0].Op() == value.OpSymbol && args[1].Kind() == value.KindNumber {
		c.fixed[args[0]] = args[1]
	}
}

// Endless is Unknown for a function that has a definition, but one that would list too many values.
func (c *Context) Endless(symbol value.Value, site string) value.Value {
	if c.options.Ground && c.options.Interpret == nil {
		panic(fault.Unlisted(site))
	}
	return c.Unknown(symbol, site)
}

// Unknown returns a symbol, which value.Symbol has made, as the run reaches it.
func (c *Context) Unknown(symbol value.Value, site string) value.Value {
	if c.options.Interpret != nil {
		return c.options.Interpret(symbol)
	}
	if c.options.Ground {
		panic(fault.Undefined(site, symbol.String()))
	}
	if v, ok := c.fixed[symbol]; ok {
		return v
	}
	return symbol
}

// A Global describes a constant that is computed once in each context.
type Global struct {
	text  string
	index int
}

var globalCount atomic.Int64

// NewGlobal describes the constant that is written text, which is "" if it has no name.
func NewGlobal(text string) *Global { return &Global{text, int(globalCount.Add(1) - 1)} }

// Global returns the value of g, which compute gives the first time.
func (c *Context) Global(g *Global, compute func(*Context) value.Value) value.Value {
	if i := uint(g.index - c.firstGlobal); i < uint(len(c.globals)) && !c.globals[i].IsAbsent() {
		return c.globals[i]
	}
	return c.computeGlobal(g, compute)
}

func (c *Context) computeGlobal(g *Global, compute func(*Context) value.Value) value.Value {
	v, err := c.Run(compute)
	if err != nil {
		return c.fail(err.(*fault.Error))
	}
	value.Share(v)
	if t := v.Table(); t != nil && t.Name() == "" && !c.options.Ground {
		v = t.Named(g.text).Value()
	}
	absent := func(n int) []value.Value { return slices.Repeat([]value.Value{value.Absent}, n) }
	if c.globals == nil {
		c.firstGlobal = g.index
	}
	if missing := c.firstGlobal - g.index; missing > 0 {
		missing = max(missing, len(c.globals))
		c.globals, c.firstGlobal = append(absent(missing), c.globals...), c.firstGlobal-missing
	}
	if missing := g.index - c.firstGlobal + 1 - len(c.globals); missing > 0 {
		c.globals = append(c.globals, absent(missing)...)
	}
	c.globals[g.index-c.firstGlobal] = v
	return v
}

// Fail raises a fault if no fork is open. Otherwise it ends the current branch,
// which runs on with the absent value that is returned, and is then dropped.
func (c *Context) Fail(site, message string) value.Value {
	return c.FailAs(fault.Wrong, site, message)
}

// FailAs is Fail for any kind of fault. A branch that is merely too large is never dropped: it ends the run.
func (c *Context) FailAs(kind fault.Kind, site, message string) value.Value {
	return c.fail(kind.New(site, "%s", message))
}

func (c *Context) fail(err *fault.Error) value.Value {
	if c.open == 0 || err.Kind == fault.TooLarge {
		panic(err)
	}
	if c.failure == nil {
		if c.options.Dropped != nil && c.observed() {
			c.options.Dropped(err, c.Facts())
		}
		c.failure = err
	}
	return value.Absent
}
