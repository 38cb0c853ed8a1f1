package sym

import (
	"slices"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A Fork is an undecided choice whose branches are being run in turn.
type Fork struct {
	c       *Context
	ways    []way
	at      int
	outer   branch
	failure *fault.Error // of the first branch that failed
	results []value.Value
}

// A way is one feasible branch of a choice.
type way struct {
	tag    int
	cond   value.Value
	values []value.Value // what it yielded
	failed bool
}

// Choose returns the tag of the Bool, Enum or Data value x. If that is undecided, it
// opens a fork and returns the first feasible tag. It is used like this:
//
//	way, fork := c.Choose(x)
//	for {
//		switch way { ...; r1, r2 = ... }
//		if fork == nil {
//			break
//		}
//		if way = fork.Next(r1, r2); way < 0 {
//			r1, r2 = fork.Result(0), fork.Result(1)
//			break
//		}
//	}
func (c *Context) Choose(x value.Value) (way int, fork *Fork) {
	return choose(c, x, nil, (*Context).chooseSlow)
}

// ChooseCase is Choose for a switch whose blocks each serve the tags
// that an entry of cases lists. It gives one tag for each feasible block.
func (c *Context) ChooseCase(x value.Value, cases [][]int) (way int, fork *Fork) {
	return choose(c, x, cases, (*Context).chooseSlow)
}

// choose takes its slow path as a parameter, as such a call costs the inliner least.
func choose(c *Context, x value.Value, cases [][]int, slow func(*Context, value.Value, [][]int) (int, *Fork)) (int, *Fork) {
	if x.HasTag() {
		return x.Tag(), nil
	}
	return slow(c, x, cases)
}

func (c *Context) chooseSlow(x value.Value, cases [][]int) (int, *Fork) {
	if c.failure != nil {
		return c.fork([]way{{cond: value.True}})
	}
	if tag, ok := c.replay(x); ok {
		return tag, nil
	}
	if t := x.Type(); t.Kind == types.Bool {
		if verdict := c.Decide(x); verdict != Undecided {
			return verdictTags[verdict], nil
		}
		return c.undecided(x, []way{{tag: 1, cond: x}, {tag: 0, cond: value.Not(x)}})
	} else if cases == nil {
		for tag := range t.Constructors {
			cases = append(cases, []int{tag})
		}
	}
	var ways []way
	for i, tags := range cases {
		if len(tags) == 0 {
			continue
		}
		cond := value.False
		for _, tag := range tags {
			cond = value.Or(cond, value.Is(x, tag))
		}
		if i == len(cases)-1 && len(ways) == 0 {
			return tags[0], nil
		}
		switch c.Decide(cond) {
		case True:
			return tags[0], nil
		case Undecided:
			ways = append(ways, way{tag: tags[0], cond: cond})
		}
	}
	switch len(ways) {
	case 0:
		return 0, nil // the path is infeasible, so any way will do
	case 1:
		return ways[0].tag, nil
	}
	return c.undecided(x, ways)
}

func (c *Context) undecided(x value.Value, ways []way) (int, *Fork) {
	if c.listing() {
		return c.branchOff(x, ways), nil
	}
	c.countPaths(len(ways))
	return c.fork(ways)
}

var verdictTags = [...]int{True: 1, False: 0}

func (c *Context) fork(ways []way) (int, *Fork) {
	f := &Fork{c: c, ways: ways}
	return f.begin(), f
}

func (f *Fork) begin() int {
	f.outer = f.c.beginBranch()
	f.c.suppose(f.ways[f.at].cond)
	return f.ways[f.at].tag
}

// Next takes the values that the current branch yields, and returns the tag of the next
// branch. After the last, it closes the fork, merges the values and returns -1.
func (f *Fork) Next(values ...value.Value) int {
	current := &f.ways[f.at]
	current.values = slices.Clone(values)
	if err := f.c.endBranch(f.outer); err != nil {
		if current.failed = true; f.failure == nil {
			f.failure = err
		}
	}
	if f.at++; f.at < len(f.ways) {
		return f.begin()
	}
	f.join()
	return -1
}

func (f *Fork) join() {
	feasible := slices.DeleteFunc(f.ways, func(w way) bool { return w.failed })
	if len(feasible) == 0 {
		f.c.fail(f.failure)
		return
	}
	last := len(feasible) - 1
	f.results = feasible[last].values
	for _, w := range slices.Backward(feasible[:last]) {
		f.results = f.c.mergeAll(w.cond, w.values, f.results)
	}
}

// Result returns merged value i, once Next has returned -1.
func (f *Fork) Result(i int) value.Value {
	if f.results == nil {
		return value.Absent
	}
	return f.results[i]
}

// A branch records what to restore when a branch ends.
type branch struct {
	mark    mark
	failure *fault.Error
}

func (c *Context) beginBranch() branch {
	c.open++
	c.epoch++
	return branch{c.mark(), c.failure}
}

// endBranch returns the fault that ended the branch, if any.
func (c *Context) endBranch(outer branch) *fault.Error {
	err := c.failure
	c.open--
	c.epoch++
	c.backTo(outer.mark)
	c.failure = outer.failure
	return err
}

// aside computes, under an open fork, a value that may not be needed.
// If that fails, it returns the absent value and the fault, and the current branch goes on.
func (c *Context) aside(compute func() value.Value) (value.Value, *fault.Error) {
	outer := c.beginBranch()
	v := compute()
	if err := c.endBranch(outer); err != nil {
		return value.Absent, err
	}
	return v, nil
}
