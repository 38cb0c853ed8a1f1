package lower

import "pvsgo/translate/typed"

// asSetUpdate returns add or remove for the union or the difference of a set and a singleton,
// as those are updates of a table and do not slow later tests of membership. Otherwise it returns e.
func (l *Lowerer) asSetUpdate(e typed.Expr) typed.Expr {
	ref, args := asCall(e)
	rewrite := func(name string, set, other typed.Expr) bool {
		single, _ := asCall(other)
		if builtinName(single) == "sets.singleton" {
			update := &typed.Ref{At: typed.At(e.Pos()), Decl: l.names.Builtin("sets", name), Actuals: ref.Actuals}
			e = typed.Call(update, other.(*typed.Apply).Arg, set)
			return true
		}
		return false
	}
	switch name := builtinName(ref); {
	case len(args) != 2:
	case name == "sets.union" || name == "sets.∪":
		if !rewrite("add", args[0], args[1]) {
			rewrite("add", args[1], args[0])
		}
	case name == "sets.difference":
		rewrite("remove", args[0], args[1])
	}
	return e
}
