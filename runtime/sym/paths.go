package sym

// Paths lists the paths of a run by running it once for each. An undecided choice then
// takes one way and leaves its fork open for good. Work that may not be needed still merges.

import (
	"slices"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/value"
)

// A Path is one way through a run.
type Path struct {
	Cond, Value value.Value
}

// A turn is the way that a path takes at the choice on a term.
type turn struct {
	on value.Value
	way
}

// A route is the state of listing paths.
type route struct {
	script, taken []turn   // the turns that this path is to take, and has taken
	pending       [][]turn // the scripts of other paths
}

// Paths is Run with no merging. The conditions exclude each other. A path
// that faults is left out, and if all do, that is the error.
func (c *Context) Paths(compute func(*Context) value.Value) (paths []Path, err error) {
	r := &route{pending: [][]turn{nil}}
	var failure *fault.Error
	for len(r.pending) > 0 {
		last := len(r.pending) - 1
		r.script, r.taken, r.pending = r.pending[last], nil, r.pending[:last]
		v, err := c.Run(func(c *Context) value.Value {
			c.route = r
			v := compute(c)
			if c.failure != nil {
				failure = c.failure
				return value.Absent
			}
			return v
		})
		if err != nil {
			return nil, err
		}
		cond := value.True
		for _, t := range r.taken {
			cond = value.And(cond, t.cond)
		}
		if !v.IsAbsent() {
			paths = append(paths, Path{cond, v})
		}
	}
	if paths == nil {
		return nil, failure
	}
	return paths, nil
}

// listing reports whether a choice made here would start paths that are listed apart.
func (c *Context) listing() bool { return c.route != nil && c.open == len(c.route.taken) }

// replay takes the next turn of the script, if that is on x.
func (c *Context) replay(x value.Value) (tag int, ok bool) {
	r := c.route
	if !c.listing() || len(r.script) == 0 || !r.script[0].on.Same(x) {
		return 0, false
	}
	next := r.script[0]
	r.script = r.script[1:]
	return c.turn(next), true
}

// branchOff takes the first way, and leaves the others to later paths.
func (c *Context) branchOff(x value.Value, ways []way) int {
	r := c.route
	for _, other := range slices.Backward(ways[1:]) {
		r.pending = append(r.pending, append(slices.Clone(r.taken), turn{x, other}))
	}
	return c.turn(turn{x, ways[0]})
}

func (c *Context) turn(t turn) int {
	c.countPaths(1) // each path pays for all its turns, as it is run from the start
	c.route.taken = append(c.route.taken, t)
	c.open++
	c.suppose(t.cond)
	return t.tag
}

// countPaths notes that the run has branched, and ends it at Options.MaxPaths.
func (c *Context) countPaths(n int) {
	if limit := c.options.MaxPaths; c.paths.Add(int64(n)) > limit && limit > 0 {
		panic(&fault.Limit{What: "paths", Most: limit})
	}
	if c.options.Ground && c.variables > 0 && c.paths.Load()-c.pathsBefore > maxGroundPaths {
		panic(fault.TooLarge.New("", "a function in the value is too large to be written out: its LAMBDA has more than %d cases", maxGroundPaths))
	}
}

// maxGroundPaths limits the one place where a ground run branches: the body of a LAMBDA that it prints.
const maxGroundPaths = 1 << 18

// PathsTaken tells how many branches of undecided choices have been begun. Any goroutine may ask.
func (c *Context) PathsTaken() int64 { return c.paths.Load() }
