package ir

import "slices"

// A Fact says that a boolean variable has a value.
type Fact struct {
	Var   *Var
	Holds bool
}

// Implies lists what follows directly when the boolean v has the given value: the
// operand of a NOT, and both sides of a true AND or a false OR. A variable that it
// names may be out of scope, though its operands are not.
func (v *Var) Implies(holds bool) []Fact {
	switch {
	case v.Is(Not):
		return []Fact{{v.Def.Args[0], !holds}}
	case v.Is(If):
		at := slices.Index(v.Def.Dsts, v)
		for i, b := range v.Def.Blocks {
			if c := b.Results[at].Constant(); c != nil && (c.Sign() != 0) != holds {
				return []Fact{{v.Def.Args[0], i == 1}, {v.Def.Blocks[1-i].Results[at], holds}}
			}
		}
	}
	return nil
}
