package sym

import (
	"slices"

	"pvsgo/runtime/value"
)

// Forked reports whether a fork is open, so that this path may not be the one taken.
func (c *Context) Forked() bool { return c.open > 0 }

// Unwinding runs compute, and leaves c as it was if a panic cuts that short.
// A caller that recovers can then go on.
func (c *Context) Unwinding(compute func() value.Value) value.Value {
	outer, depth, mark := c.place, c.depth, c.mark()
	outer.activations = slices.Clone(c.activations)
	returned := false
	defer func() {
		if !returned {
			c.backTo(mark)
			outer.path = c.path
			c.place, c.depth, c.epoch = outer, depth, c.epoch+1
		}
	}()
	v := compute()
	returned = true
	return v
}
