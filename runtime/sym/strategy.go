package sym

import (
	"pvsgo/runtime/num"
	"pvsgo/runtime/value"
)

// A Verdict is what is known about a condition.
type Verdict int8

// The verdicts.
const (
	Undecided Verdict = iota
	True
	False
)

// Not returns the verdict on the opposite condition.
func (v Verdict) Not() Verdict { return [...]Verdict{Undecided, False, True}[v] }

func (v Verdict) String() string { return [...]string{"undecided", "true", "false"}[v] }

// A Strategy decides conditions. It is not told of forks, which thus cost it nothing
// until it is asked. One that keeps state per fact catches up with Context.Retained.
type Strategy interface {
	// Decide tells whether the normal boolean term cond, or its negation, follows from
	// c.Facts, c.Axioms and the types. If those contradict each other, any verdict is right.
	Decide(c *Context, cond value.Value) Verdict
}

// A Bounder is a Strategy that can also bound a measure, so that recursion unfolds further.
type Bounder interface {
	// UpperBound returns a number that the numeric term v does not exceed on this path.
	UpperBound(c *Context, v value.Value) (bound num.Num, ok bool)
}

// A Fact is a normal boolean value that holds on the path.
type Fact struct {
	Cond value.Value
	// Serial identifies the fact together with all those before it, in any context.
	Serial uint64
}

// Facts returns the path, oldest fact first, for reading until the run goes on.
func (c *Context) Facts() []Fact { return c.facts }

// Retained tells how many of the facts that Facts once returned are still on the path.
// They are the first ones, both there and now. It takes a step for each that is not.
func (c *Context) Retained(earlier []Fact) int {
	n := min(len(earlier), len(c.facts))
	for n > 0 && earlier[n-1].Serial != c.facts[n-1].Serial {
		n--
	}
	return n
}

// An Axiom is a closed, normal boolean value that a strategy may assume.
type Axiom struct {
	Name string
	Cond value.Value
}

type unstatedAxiom struct {
	name    string
	compute func(*Context) value.Value
}

// AddAxiom declares an axiom. It is computed only if a strategy asks for the axioms.
func (c *Context) AddAxiom(name string, compute func(*Context) value.Value) {
	c.unstated = append(c.unstated, unstatedAxiom{name, compute})
}

// Axioms returns the axioms in the order of declaration, for reading only.
// It leaves out those that are plainly true, and those that fault when computed.
func (c *Context) Axioms() []Axiom {
	if len(c.unstated) > 0 {
		// A context with no strategy, as a strategy is what is asking.
		plain := New(Options{Unfold: c.options.Unfold})
		for ; len(c.unstated) > 0; c.unstated = c.unstated[1:] {
			axiom := c.unstated[0]
			if cond, err := plain.Run(axiom.compute); err == nil && !cond.IsTrue() {
				c.axioms = append(c.axioms, Axiom{axiom.name, cond})
			}
		}
	}
	return c.axioms
}

// Decide tells whether the boolean cond holds here. It looks on the path, then asks the strategy.
func (c *Context) Decide(cond value.Value) Verdict {
	verdict := c.Recognise(cond)
	if verdict == Undecided && c.options.Strategy != nil && cond.IsTerm() {
		return c.options.Strategy.Decide(c, cond)
	}
	return verdict
}
