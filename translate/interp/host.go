package interp

import (
	"pvsgo/runtime/host"
	"pvsgo/runtime/value"
	"pvsgo/translate/ir"
)

// host runs the Host statement s. The operands in args are valid only until it returns.
func (a activation) host(s *ir.Stmt, args []value.Value, site string) value.Value {
	op := s.HostOp()
	op.Site = site
	// A caught exception leaves these as they were where it was thrown.
	top, waiting, outer := a.m.top, len(a.m.callers), a.m.site
	a.m.site = site
	result := host.New(op).General(a.c, args...)
	a.m.top, a.m.callers, a.m.site = top, a.m.callers[:waiting], outer
	a.m.abandoned = a.m.abandoned[:0] // of an exception that was caught
	return result
}
