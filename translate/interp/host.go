package interp

import (
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
	"pvsgo/translate/ir"
)

// host runs the Host statement s. The operands in args are valid only until it returns.
// No host operation is connected yet.
func host(c *sym.Context, s *ir.Stmt, _ []value.Value, site string) value.Value {
	return c.Fail(site, "the interpreter cannot run "+s.Text)
}
