package lower

import (
	"slices"

	"pvsgo/translate/ir"
)

// FirstChoice says how a run reads the functions whose values PVS leaves open.
const FirstChoice = "each choice the first value that fits"

// IsChoice reports whether the prelude's function of this name is one of those.
func IsChoice(name string) bool { return name == "choose" || name == "epsilon" }

// Chooses reports whether some of the roots, which no pass has changed, may call one.
func Chooses(roots ...*ir.Func) bool {
	return slices.ContainsFunc(ir.Reachable(roots...), func(f *ir.Func) bool { return f.Library && IsChoice(f.Name) })
}
