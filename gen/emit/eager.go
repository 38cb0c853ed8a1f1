package emit

import (
	"math/big"

	"pvsgo/translate/ir"
)

// A small table with a quick rule is filled at once, which costs less than setting
// up a lazy one. These limit the work that is wasted if little of it is read.
const (
	maxEagerRow   = 256
	maxEagerCells = 4096 // with the tables nested in it
	maxTriedCells = 64   // if the rule may fault
)

// eagerTable returns the table for the Lambda s, filled by rule, if it is such a one.
func (w *function) eagerTable(s *ir.Stmt, rule expr) (expr, bool) {
	cells, mayFault := w.eagerCells(s)
	if s.Index == ir.Fills {
		mayFault = false
	} else if cells == 0 || cells > maxEagerCells || mayFault && cells > maxTriedCells {
		return expr{}, false
	}
	cell, body := s.Dst().Type.Result, s.Blocks[0]
	made := call(w.rt("table", "Make").Index(w.cellType(cell)), integer(s.Args[1].Constant().Num().Int64()+1), w.cellSharer(cell))
	switch c := body.Results[0].Constant(); {
	case c != nil && c.Sign() == 0 && body.Size() == 0:
		return made, true
	case mayFault && !w.attempted:
		return call(w.rt("table", "TryFill"), made, rule), true
	}
	return call(w.rt("table", "Fill"), made, rule), true
}

// eagerCells counts the cells of a table, nested ones included, if it starts at 0, has a
// small constant size, and calls nothing. Otherwise it returns 0.
func (w *function) eagerCells(lambda *ir.Stmt) (cells int64, mayFault bool) {
	if len(lambda.Args) != 2 || lambda.Effect || !lambda.Args[0].Is(ir.Const) || !lambda.Args[1].Is(ir.Const) {
		return 0, false
	}
	lo, hi := lambda.Args[0].Constant(), lambda.Args[1].Constant()
	limit := big.NewRat(maxEagerRow, 1)
	if body := lambda.Blocks[0]; body.Size() == 0 && body.Results[0].Is(ir.Const) {
		limit.SetInt64(maxEagerCells)
	}
	if lo.Sign() != 0 || hi.Sign() < 0 || hi.Cmp(limit) >= 0 {
		return 0, false
	}
	each := int64(1)
	slow := lambda.Blocks[0].Has(func(s *ir.Stmt) bool {
		switch s.Op {
		case ir.Lambda:
			inner, _ := w.eagerCells(s)
			each = min(each+inner, maxEagerCells+1)
			return inner == 0
		case ir.Call, ir.Global, ir.Loop, ir.Host, ir.Unknown, ir.Update, ir.Power, ir.Forall, ir.Exists:
			return true
		case ir.Equal:
			return !s.Args[0].Type.Scalar()
		case ir.Apply:
			mayFault = true
			return !w.tables[s.Args[0].Type]
		case ir.Check, ir.Fail, ir.Access:
			mayFault = true
		case ir.Div, ir.FloorDiv, ir.Mod:
			mayFault = mayFault || s.Args[1].Type.Lo == nil || s.Args[1].Type.Lo.Sign() <= 0
		}
		return false
	})
	if slow {
		return 0, false
	}
	return (hi.Num().Int64() + 1) * each, mayFault
}
