// Package paths lists the feasible paths of a function, each with its condition, an example and its inputs' number.
//
// Vocabulary:
//
//   - An input is a parameter of the function, or an uninterpreted constant that it depends on.
//     A point has a value for each input, and the domain is the points that meet the types and the axioms.
//   - A decision is an IF, a guard of a COND or TABLE, or a CASES, outside the prelude. A branch is one of its ways.
//   - A path is the branches that a run takes, in order.
//
// Invariant: each point of the domain meets the condition of exactly one path.
package paths

import (
	"pvsgo/analysis/chance/region"
	"pvsgo/parser/source"
	"pvsgo/runtime/sample"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// An Input is one coordinate of a point.
type Input struct {
	Name     string
	Type     *types.Type
	Symbol   value.Value // stands for it in conditions and results
	Constant bool        // it is no parameter; these come last
}

// A Branch is one way of a decision. All calls and instances of a function share its branches.
type Branch struct {
	Pos   source.Pos // of the condition, or of the subject of a CASES
	Label string     // THEN, ELSE, or a constructor
	// Implicit marks the way that a COND or a CASES lacks, which is a fault to take.
	Implicit bool
}

func (b *Branch) String() string { return b.Pos.String() + " " + b.Label }

// An Ending tells how a path ends.
type Ending uint8

// The endings.
const (
	Returns    Ending = iota
	Faults            // the function has no value there
	Cut               // at the bound on recursion or on steps, or at a limit of size: it stands for all the paths that go on from there
	Unexplored        // as Cut, at the limit on the number of paths
)

// A Path is one way through a function that has not been shown infeasible.
type Path struct {
	Branches []*Branch // in the order taken, with repeats
	// Condition is a conjunction of normal terms. It leaves out Function.Domain.
	Condition []value.Value
	Ending    Ending
	Result    value.Value // a term over the inputs, if it Returns
	Reason    string      // the fault, or what cut it
	// Example is a point that has been run and took this path. If it is nil, the path is undecided.
	Example []value.Value
	Region  *region.Region // the points of the domain that meet Condition
	Count   region.Count

	samples []*sample.Sample // of Example, if it was made from some; they print more briefly
}

// Feasible reports whether some input is known to take p.
func (p *Path) Feasible() bool { return p.Example != nil }

// A Listing is the paths of a function.
type Listing struct {
	*Function
	Paths []*Path

	mergedBranches map[*Branch]bool // met under a binder or in a constant, where they divide no path
}
