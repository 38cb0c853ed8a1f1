// Package region counts the inputs that meet a condition, and draws from them.
package region

import (
	"math/big"
	"math/rand/v2"

	"pvsgo/runtime/value"
)

// A Space is all the values of some unknowns. Its regions share work, so none of them
// may be used by two goroutines at once.
type Space struct{ unknowns []value.Value }

// NewSpace returns the space of these unknowns, each as value.Symbol returned it. Each ranges
// over its type with that type's constant bounds; any other predicate belongs in the condition.
func NewSpace(unknowns []value.Value) *Space { return &Space{unknowns} }

// A Region is the part of a space that meets a condition.
type Region struct{ example []value.Value }

// Region returns the part of s where all of condition, normal boolean terms, holds.
// The example, which may be nil, is a point of it: a value for each unknown.
// The work is put off until the region is counted or drawn from.
func (s *Space) Region(condition, example []value.Value) *Region { return &Region{example} }

// A Count is how many points a region has. The zero Count means "not counted".
type Count struct {
	Exact    *big.Int // nil unless the region is finite and counted
	Infinite bool     // shown to be so
}

// String returns the decimal number, "infinite" or "not counted".
func (c Count) String() string {
	switch {
	case c.Exact != nil:
		return c.Exact.String()
	case c.Infinite:
		return "infinite"
	}
	return "not counted"
}

// Count tells how many points r has.
func (r *Region) Count() Count { return Count{} }

// Uniform reports whether Draw gives every point of r with the same probability.
func (r *Region) Uniform() bool { return false }

// Draw returns a point of r, as a new slice with a value for each unknown, or nil if it finds none.
func (r *Region) Draw(random *rand.Rand) []value.Value { return r.example }
