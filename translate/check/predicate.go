package check

import (
	"slices"

	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// DefinePredicate makes the theory's T_pred, which has no body, tell the members of its type T,
// which is called name and was written at pos. It fails if T is not within the predicate's domain.
func (c *Checker) DefinePredicate(theory *typed.Theory, name string, pos source.Pos) error {
	decls := theory.Decls()
	t := decls[slices.IndexFunc(decls, func(d *typed.Decl) bool { return d.Name == name && d.IsType() })]
	pred := decls[slices.IndexFunc(decls, func(d *typed.Decl) bool { return d.Name == name+predSuffix })]
	return c.atEnd(theory, func(*env) {
		super := asFunc(pred.Type).Domain
		if t.Type == nil || !compatible(super, t.Type) {
			fail(pos, "%s must be a subtype of %s, and this is not", name, super)
		}
		x := &typed.Var{Name: "x", Pos: pred.Pos, Type: super}
		body := &typed.Lambda{At: typed.At(pred.Pos), Params: []*typed.Var{x}, Body: c.membership(x.At(pred.Pos), t.Type)}
		pred.Define = func() typed.Definition { return typed.Definition{Body: body} }
	})
}
