package check

import (
	"pvsgo/parser/ast"
	"pvsgo/translate/typed"
)

// Within is Expr with these variables in scope.
func (c *Checker) Within(theory *typed.Theory, vars []*typed.Var, syntax ast.Expr, expected typed.Type) (result typed.Expr, err error) {
	if expected == nil {
		expected = anyType
	}
	err = c.atEnd(theory, func(e *env) { result = e.with(vars...).expr(syntax, expected) })
	return result, err
}
