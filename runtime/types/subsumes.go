package types

import "slices"

// Subsumes reports whether every value of type u is of the compatible type t.
func (t *Type) Subsumes(u *Type) bool { return subsumes(t, u, map[[2]*Type]bool{}) }

func subsumes(t, u *Type, assumed map[[2]*Type]bool) bool {
	if t.Kind == Number {
		return t.Includes(u)
	}
	if assumed[[2]*Type{t, u}] {
		return true
	}
	assumed[[2]*Type{t, u}] = true
	within := func(t, u *Type) bool { return subsumes(t, u, assumed) }
	return slices.EqualFunc(t.Parts(), u.Parts(), within) && slices.EqualFunc(u.Params, t.Params, within)
}
