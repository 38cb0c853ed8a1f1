package ir

import (
	"slices"

	"pvsgo/runtime/types"
)

// Slot returns the type of the place that operand i of s goes to, or nil if s
// takes any compatible value there. Continue's slots are its Loop's.
func (s *Stmt) Slot(i int) *types.Type {
	if place := s.Place(i); place != nil {
		return *place
	}
	return nil
}

// Place returns where the type that Slot gives is held, which identifies the slot.
func (s *Stmt) Place(i int) **types.Type {
	switch s.Op {
	case List:
		return &s.Dst().Type.Fields[0].Type
	case Array:
		return &s.Dst().Type.Result
	case Record:
		return &s.Dst().Type.Fields[i].Type
	case SetField:
		if i == 0 {
			return &s.Dst().Type
		}
		return &s.Dst().Type.Fields[s.Index].Type
	case Construct, Rebuild:
		t := s.Dst().Type
		if fields := t.Constructors[s.Index].Fields; i < len(fields) {
			return &t.Fields[fields[i]].Type
		}
	case Apply:
		if i > 0 {
			return &s.Args[0].Type.Params[i-1]
		}
	case Update:
		switch t := s.Dst().Type; i {
		case 0:
			return &s.Dst().Type
		case len(s.Args) - 1:
			return &t.Result
		default:
			return &t.Params[i-1]
		}
	case Call:
		return &s.Func.Body.Params[i].Type
	case Loop:
		return &s.Blocks[0].Params[i].Type
	}
	return nil
}

// Source returns the type of the place that s reads its result from, or nil if
// s makes the value itself.
func (s *Stmt) Source() *types.Type {
	switch s.Op {
	case Field, Access:
		return s.Args[0].Type.Fields[s.Index].Type
	case Apply, Load:
		return s.Args[0].Type.Result
	case Call, Global:
		return s.Func.Result
	}
	return nil
}

// Unboxed reports whether ground code keeps the datatype t without a cell of its own, as it does a
// character or a controller's mode: t is not recursive, and has a few fields that are scalars or lists.
func Unboxed(t *types.Type) bool {
	const maxWords = 4 // as many as Go keeps in registers
	tag := min(len(t.Constructors)-1, 1)
	boxes := func(f types.Field) bool { return !f.Type.Scalar() && f.Type.Notation != types.List }
	return t.Kind == types.Data && tag+len(t.Fields) <= maxWords && !slices.ContainsFunc(t.Fields, boxes) && !t.Recursive()
}

// Branches reports whether s runs one of its blocks, and yields what that yields.
func (s *Stmt) Branches() bool { return s.Op == If || s.Op == Switch }

// Has reports whether the constructor with the given tag has the field that s accesses.
func (s *Stmt) Has(tag int) bool {
	return slices.Contains(s.Args[0].Type.Constructors[tag].Fields, s.Index)
}

// Markable reports whether a ground value of type t has parts that Share marks.
func (p *Program) Markable(t *types.Type) bool {
	return p.Tables[t] || p.Recycled[t] ||
		t.Kind == types.Record && slices.ContainsFunc(t.Fields, func(f types.Field) bool { return p.Markable(f.Type) })
}

// Argument returns the type at which argument i of the entry f is read.
func (f *Func) Argument(i int) *types.Type {
	if f.Written != nil {
		return f.Written[i]
	}
	return f.Body.Params[i].Type
}
