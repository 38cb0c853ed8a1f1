package load

import "pvsgo/translate/typed"

// Sites returns the expressions of a definition, each before its parts. Those inside its types are among them.
func (l *Loader) Sites(d *typed.Decl) ([]typed.Site, error) { return l.checker.Sites(d) }

// Constraint returns the formula that x, a member of have, is one of want, or nil if it plainly is.
func (l *Loader) Constraint(x typed.Expr, have, want typed.Type) typed.Expr {
	return l.checker.Constraint(x, have, want)
}

// Equality returns the formula a = b, for expressions of compatible types.
func (l *Loader) Equality(a, b typed.Expr) typed.Expr { return l.checker.Equality(a, b) }
