package lower

import (
	"fmt"
	"math/big"
	"strings"

	"pvsgo/translate/ir"
)

// A constant that is defined by a LAMBDA is a function here, and each mention of it makes a new
// array. Those that are too large to compare cell by cell carry a text that tells them to be one.

// cellsOf counts the cells of a Lambda with constant ends, with those of the Lambda that it yields.
func cellsOf(s *ir.Stmt) float64 {
	if s == nil || s.Op != ir.Lambda || len(s.Args) != 2 || !s.Args[0].Is(ir.Const) || !s.Args[1].Is(ir.Const) {
		return 1
	}
	span, _ := new(big.Rat).Sub(s.Args[1].Constant(), s.Args[0].Constant()).Float64()
	return (span + 1) * cellsOf(s.Blocks[0].Results[0].Def)
}

// identity returns a text that only equal Lambdas have, or "" unless
// lambda does no more than pass its parameters and constants to pure functions.
func (l *Lowerer) identity(lambda *ir.Stmt) string {
	var text strings.Builder
	numbers, closed := map[*ir.Var]int{}, true
	use := func(vs []*ir.Var) {
		for _, v := range vs {
			if n, inside := numbers[v]; v.Is(ir.Const) {
				fmt.Fprintf(&text, " %s", v.Constant().RatString())
			} else if closed = closed && inside; inside {
				fmt.Fprintf(&text, " v%d", n)
			}
		}
	}
	var visit func(s *ir.Stmt)
	visit = func(s *ir.Stmt) {
		switch {
		case s.Op == ir.Const:
			return
		case s.Op == ir.Call && finished(s.Func) && !l.effects[s.Func]:
			if l.identified[s.Func] == 0 {
				l.identified[s.Func] = len(l.identified) + 1
			}
			fmt.Fprintf(&text, "(f%d", l.identified[s.Func])
		case s.Op == ir.Lambda:
			text.WriteString("(lambda")
		default:
			closed = false
			return
		}
		use(s.Args)
		for _, body := range s.Blocks {
			for _, param := range body.Params {
				numbers[param] = len(numbers)
			}
			for _, inner := range body.Stmts {
				visit(inner)
			}
			text.WriteString(" ->")
			use(body.Results)
		}
		text.WriteString(")")
		numbers[s.Dst()] = len(numbers)
	}
	if visit(lambda); !closed {
		return ""
	}
	return text.String()
}
