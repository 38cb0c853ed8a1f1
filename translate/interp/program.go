package interp

import (
	"io"

	"pvsgo/runtime/program"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
	"pvsgo/translate/ir"
)

// Run does what the native program for p would do, with no arguments. Steps is as for Eval.
func Run(p *ir.Program, o program.Options, steps int, stderr io.Writer) error {
	return Link(p, steps, func(linked *program.Program) error { return linked.Run(o, nil, stderr) })
}

// Link gives use a program that interprets p. It returns ErrSteps if that runs out of steps.
func Link(p *ir.Program, steps int, use func(*program.Program) error) (err error) {
	m := newMachine(nil)
	m.tables = p.Tables
	linked := &program.Program{Axioms: m.formulas(p.Axioms), Assumptions: m.formulas(p.Assumptions), Source: p.Source()}
	ground := sym.New(sym.Options{Ground: true})
	for _, f := range p.Entries {
		linked.Entries = append(linked.Entries, program.Entry{Name: f.Name, Site: f.Pos.String(), Run: func(c *sym.Context, args []value.Value) value.Value {
			defer m.addCalls()
			m.site = f.Pos.String()
			if f.General || c.Options().Ground {
				return m.call(c, m.function(f), args)
			}
			// Its loops cannot take an unknown, so its arrays are listed in full, as native code lists them.
			return ground.Normal(m.call(ground, m.function(f), args))
		}})
	}
	m.allow(steps)
	defer m.endRun(&err)
	return use(linked)
}
