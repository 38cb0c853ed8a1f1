// Package types describes PVS types after instantiation: no parameters, no
// dependencies, and of each subtype only its constant integer bounds. The IR is
// typed with these, and running programs use them to read, print and invent values.
package types

import "math/big"

// Kind tells how a type is formed.
type Kind uint8

// The kinds of type.
const (
	Number Kind = iota // an exact rational
	Bool
	Enum   // a datatype whose constructors have no fields
	Record // a record or a tuple
	Data   // any other datatype, or a cotuple
	Func
	Opaque // an uninterpreted type: its only values are unknowns
)

// Notation marks a type whose values have a literal form of their own.
type Notation uint8

// The notations.
const (
	Plain  Notation = iota
	Tuple           // (1, 2): a Record with fields "1", "2", ...
	List            // (: 1, 2 :): Data with constructors null and cons, fields car and cdr
	String          // "ab": a Record with fields length and seq, over Char
	Char            // 'a': Data with one constructor and the field code
	Bits            // nat2bv[8](0x41): a Func from a range that starts at 0 to Bool
)

// A Type is immutable once built. Only Data types close cycles.
//
// Two types are compatible when they differ only in bounds, Name and Text.
type Type struct {
	Kind     Kind
	Notation Notation
	Name     string // the declared name without actuals, or "" if anonymous
	Text     string // PVS syntax that denotes the type in the user's theory

	// Family identifies an Enum, Data or Opaque type up to compatibility:
	// list[nat] and list[int] are of one family, list[bool] is of another.
	Family string

	Integer bool     // Number: every value is whole
	Lo, Hi  *big.Int // Number: inclusive bounds, nil for none; only with Integer

	Fields       []Field       // Record: its fields. Data: every accessor, once.
	Constructors []Constructor // Bool, Enum, Data; a tag is an index here

	Params []*Type // Func: the domain; a tuple is spread into its components
	Result *Type   // Func
}

// A Field is a component of a record, or an accessor of a datatype.
type Field struct {
	Name string
	Type *Type
}

// A Constructor is one form of a datatype.
type Constructor struct {
	Name, Recognizer string
	Fields           []int // its arguments in order, as indexes into Type.Fields
}

// The types that every program has.
var (
	Real    = &Type{Kind: Number, Name: "real", Text: "real"}
	Int     = &Type{Kind: Number, Name: "int", Text: "int", Integer: true}
	Boolean = &Type{Kind: Bool, Name: "bool", Text: "bool", Constructors: []Constructor{{Name: "FALSE"}, {Name: "TRUE"}}}
)

// Scalar reports whether a value of t is a number, a boolean or an enumerator.
func (t *Type) Scalar() bool { return t.Kind <= Enum }

// Word reports whether t is a range of integers that fits an int64.
func (t *Type) Word() bool {
	return t.Kind == Number && t.Lo != nil && t.Hi != nil && t.Lo.IsInt64() && t.Hi.IsInt64()
}

// Includes reports whether every number of type u is also of type t.
func (t *Type) Includes(u *Type) bool {
	return (!t.Integer || u.Integer) &&
		(t.Lo == nil || u.Lo != nil && t.Lo.Cmp(u.Lo) <= 0) &&
		(t.Hi == nil || u.Hi != nil && t.Hi.Cmp(u.Hi) >= 0)
}

// Parts lists the types that t is directly made of.
func (t *Type) Parts() []*Type {
	var parts []*Type
	for _, f := range t.Fields {
		parts = append(parts, f.Type)
	}
	if t.Kind == Func {
		parts = append(append(parts, t.Params...), t.Result)
	}
	return parts
}

// Contains reports whether t, or any type that it is made of, satisfies test.
func (t *Type) Contains(test func(*Type) bool) bool {
	seen := map[*Type]bool{}
	var visit func(*Type) bool
	visit = func(t *Type) bool {
		if seen[t] {
			return false
		}
		seen[t] = true
		if test(t) {
			return true
		}
		for _, part := range t.Parts() {
			if visit(part) {
				return true
			}
		}
		return false
	}
	return visit(t)
}

func (t *Type) String() string { return t.Text }

// Range returns the type of the integers from lo to hi; a nil bound is absent.
func Range(lo, hi *big.Int) *Type {
	t := &Type{Kind: Number, Text: "int", Integer: true, Lo: lo, Hi: hi}
	switch {
	case lo != nil && hi != nil:
		t.Text = "subrange(" + lo.String() + ", " + hi.String() + ")"
	case lo != nil:
		t.Text = "upfrom(" + lo.String() + ")"
	case hi != nil:
		t.Text = "{i: int | i <= " + hi.String() + "}"
	}
	return t
}
