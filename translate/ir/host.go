package ir

import "pvsgo/runtime/host"

// HostOp describes the Host statement s to the runtime, all but its site.
func (s *Stmt) HostOp() host.Op {
	op := host.Op{Name: s.Text, Result: s.Dst().Type, Text: s.Symbol.Text, Groups: s.Symbol.Groups, Shape: s.Index}
	if len(s.Types) > 0 {
		op.Subject = s.Types[0]
	}
	return op
}
