package check

import (
	"pvsgo/parser/ast"
	"pvsgo/translate/typed"
)

type mapping struct{}

func (m *mapping) through(outer *instance, u *unit) *mapping { return nil }
func (m *mapping) apply(s *typed.Subst) *typed.Subst         { return s }
func (m *mapping) use(d *typed.Decl, actuals []typed.Actual) (*typed.Decl, []typed.Actual) {
	return d, actuals
}
func (e *env) interpret(inst *instance, name *ast.Name) *instance {
	fail(name.Pos(), "theory mappings are not supported")
	return nil
}
