package interp

import (
	"pvsgo/runtime/host"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
	"pvsgo/translate/ir"
)

// constant computes fn. A global variable that an earlier program has made is not made again, as that may have effects.
func (m *Machine) constant(c *sym.Context, fn *function) value.Value {
	for _, s := range fn.Body.Stmts {
		if s.Op == ir.Host && s.Text == host.NameCell && s.Args[1].Is(ir.String) {
			if cell, ok := host.Kept(s.Args[1].Def.Text, s.Dst().Type); ok {
				return cell
			}
		}
	}
	return m.call(c, fn, nil)
}

// host runs the Host statement s. The operands in args are valid only until it returns.
func (a activation) host(s *ir.Stmt, args []value.Value, site string) value.Value {
	if _, effect := host.Defines(s.Text); a.m.pure && (effect || s.Binds()) {
		panic(ErrEffect)
	}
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
