package types

import "slices"

// Arguments returns the types of the arguments of the constructor with this tag.
func (t *Type) Arguments(tag int) (args []*Type) {
	for _, field := range t.Constructors[tag].Fields {
		args = append(args, t.Fields[field].Type)
	}
	return args
}

// HoldsFunction reports whether t is a function type, or is made of one.
func (t *Type) HoldsFunction() bool {
	return !t.Scalar() && t.Contains(func(part *Type) bool { return part.Kind == Func })
}

// Recursive reports whether t is a datatype that occurs among its own parts, at any depth.
func (t *Type) Recursive() bool {
	return t.Kind == Data && slices.ContainsFunc(t.Parts(), func(part *Type) bool {
		return part.Contains(func(u *Type) bool { return u.Family == t.Family })
	})
}
