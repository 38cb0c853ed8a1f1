package ir

import "pvsgo/parser/source"

// A Decision is an IF, a guard or a CASES of the spec, as an If or a Switch stands for it.
type Decision struct {
	Pos  source.Pos // of the condition or the subject
	Ways []Way      // one for each block
}

// A Way is what one block of a decision stands for.
type Way struct {
	Label    string // THEN, ELSE, or a constructor
	Pos      source.Pos
	Implicit bool // the spec has no such branch, so it is a fault
}
