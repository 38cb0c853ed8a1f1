package sym

// A caller may follow one path itself, by putting its choices on the path with no fork
// open, so that faults are raised as in a ground run. Those facts are the trunk.

import "pvsgo/runtime/value"

// BeginTrunk makes the path so far the trunk of the current Run. No fork may be open.
func (c *Context) BeginTrunk() { c.hasTrunk, c.trunk = true, len(c.facts) }

// EndTrunk makes the rest of the current Run count as work that may not be needed.
func (c *Context) EndTrunk() { c.hasTrunk = false }

// Take extends the trunk. No fork may be open. It gives a fact with no serial a new one, and returns it.
// A later Run may take that again after the same facts, and a strategy then keeps what it knew.
func (c *Context) Take(fact Fact) Fact {
	if fact.Serial == 0 {
		c.serial++
		fact.Serial = c.serial
	}
	c.add(fact)
	c.trunk = len(c.facts)
	return fact
}

// Guard returns the condition, beyond the trunk, under which a ground run gets here. None is exact
// under a binder, in work that may not be needed, after a branch has failed, or in a Run with no trunk.
func (c *Context) Guard() (cond value.Value, exact bool) {
	if !c.hasTrunk || c.variables > 0 || c.failure != nil || c.open != len(c.facts)-c.trunk {
		return value.Absent, false
	}
	cond = value.True
	for _, fact := range c.facts[c.trunk:] {
		cond = value.And(cond, fact.Cond)
	}
	return cond, true
}
