package check

import "pvsgo/translate/typed"

// Sites returns the expressions of a definition, each before its parts, as Obligations meets them.
func (c *Checker) Sites(d *typed.Decl) (sites []typed.Site, err error) {
	p := &prover{c: c, unit: c.byTheory[d.Theory], decl: d, pos: d.Pos, visit: func(s typed.Site) { sites = append(sites, s) }}
	if fault := attempt(func() { p.expr(d.Body(), d.Type) }); fault != nil {
		return nil, fault
	}
	return sites, nil
}

// Constraint returns the formula that x, a member of have, is one of want, or nil if it plainly is.
func (c *Checker) Constraint(x typed.Expr, have, want typed.Type) typed.Expr {
	return c.constraint(x, have, want)
}

// Equality returns the formula a = b, for expressions of compatible types.
func (c *Checker) Equality(a, b typed.Expr) typed.Expr { return c.equals(a, b) }
