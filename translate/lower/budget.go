package lower

import "pvsgo/parser/source"

// A budget bounds the work of one Lowerer. Macros, the predicates of types, the middle operands
// of chains and the instances of generic definitions are all written out, so it can double with each line.
type budget struct {
	spent       int // expressions, and components of the actuals of instances
	depth       int // of the expression at hand, through macros and callees
	longestText int // among the files met so far, since a large file may hold that many expressions itself
}

const (
	basicBudget   = 1_000_000
	budgetPerByte = 8
	depthLimit    = 150_000 // Go ends the process when a stack reaches 1 GB
)

// affords records the lowering of an expression at pos, and refuses the program once there has been too much.
func (l *Lowerer) affords(pos source.Pos) bool {
	if pos.IsValid() {
		l.longestText = max(l.longestText, len(pos.File.Text))
	}
	limit := basicBudget + budgetPerByte*l.longestText
	if l.spent++; l.spent > limit && l.program.Refusal == nil {
		l.program.Refusal = source.Errorf(pos, "the program grows past the limit of %d parts here, as macros, types and instances are written out", limit)
	} else if l.depth > depthLimit && l.program.Refusal == nil {
		l.program.Refusal = source.Errorf(pos, "this lies deeper than the limit of %d levels, counting each branch, macro and definition that leads to it", depthLimit)
	}
	return l.program.Refusal == nil
}
