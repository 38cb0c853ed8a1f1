package ast

// A Type is a type expression.
type Type interface {
	Node
	isType()
}

// A TypeName is `nat`, `list[T]` or `below(n)`.
type TypeName struct {
	Span
	Name *Name
	Args []Expr
}

// A PredicateType is `(Pred)`.
type PredicateType struct {
	Span
	Pred Expr
}

// A Subtype is `{Bindings | Pred}`. Several bindings make a subtype of a tuple type.
type Subtype struct {
	Span
	Bindings []*Binding
	Pred     Expr
}

// An EnumType is `{a, b}`. It occurs only as the whole definition of a TypeDecl.
type EnumType struct {
	Span
	Names []Ident
}

// A Component is `Name: Type`: a field, or a part of a tuple or a domain.
// A part has a name only if later types may depend on it.
type Component struct {
	Span
	Name Ident
	Type Type
}

// A FuncType is `[Domain -> Range]`.
type FuncType struct {
	Span
	Keyword string // "", "FUNCTION" or "ARRAY"; all mean the same
	Domain  []*Component
	Range   Type
}

// A TupleType is `[A, B]` or `[]`. The parser reads `[A]` as A.
type TupleType struct {
	Span
	Components []*Component
}

// A CotupleType is `[A + B]`.
type CotupleType struct {
	Span
	Types []Type
}

// A RecordType is `[# x: A, y: B #]`.
type RecordType struct {
	Span
	Fields  []*Component
	Variant bool // the fields are joined by + and not by commas
}

// An ExtendedType is `Base WITH Extension`, for records and tuples.
type ExtendedType struct {
	Span
	Base, Extension Type
}

// A GhostType is `GHOST Type`.
type GhostType struct {
	Span
	Type Type
}

func (*TypeName) isType()      {}
func (*PredicateType) isType() {}
func (*Subtype) isType()       {}
func (*EnumType) isType()      {}
func (*FuncType) isType()      {}
func (*TupleType) isType()     {}
func (*CotupleType) isType()   {}
func (*RecordType) isType()    {}
func (*ExtendedType) isType()  {}
func (*GhostType) isType()     {}
