package load

import (
	"pvsgo/parser"
	"pvsgo/translate/typed"
)

// Within is Expr with these variables in scope. Positions in the text have origin for their file name.
func (l *Loader) Within(theory *typed.Theory, vars []*typed.Var, origin, text string, expected typed.Type) (typed.Expr, error) {
	syntax, err := parser.ParseExpr(origin, text)
	if err != nil {
		return nil, err
	}
	return l.checker.Within(theory, vars, syntax, expected)
}
