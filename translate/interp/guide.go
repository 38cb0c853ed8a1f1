package interp

import (
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
	"pvsgo/translate/ir"
)

// A Guide leads a run along one path. It may end the run with a panic of its own.
type Guide interface {
	// Begin comes first. It begins the context's trunk, which ends before the result is made normal.
	Begin(c *sym.Context)
	// Choose may pick the block of s, which has a Decision and the operand x. If it does not, the blocks are merged.
	Choose(c *sym.Context, s *ir.Stmt, x value.Value) (block int, chosen bool)
	// Enter and Leave surround the body of a recursive function. Its measure is absent if it has none.
	Enter(c *sym.Context, f *ir.Func, measure func() value.Value)
	Leave(f *ir.Func)
}

// Follow is Call under a guide, for a program that the passes have left as written.
func (m *Machine) Follow(g Guide, f *ir.Func, steps int, args ...value.Value) (value.Value, error) {
	m.guide = g
	defer func() { m.guide = nil }()
	return m.Call(f, steps, args...)
}

// measureOf returns a way to compute the measure of a call, apart from the run.
func (m *Machine) measureOf(c *sym.Context, fn *function, args []value.Value) func() value.Value {
	return func() value.Value {
		if fn.Measure == nil {
			return value.Absent
		}
		v, err := c.Run(func(c *sym.Context) value.Value { return m.call(c, m.function(fn.Measure), args) })
		if err != nil {
			return value.Absent
		}
		return v
	}
}
