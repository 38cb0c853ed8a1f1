// Package ast is the syntax tree of PVS. It knows no types.
//
// Conventions:
//   - A list of names is flattened. `a, b: VAR nat`, `IMPORTING s, t`, `(x, y: nat)` and
//     `[# x, y: nat #]` each give two nodes, which share the nodes of their type.
//   - An operator is a name, and `a + b` is an Apply of that name. Keyword operators are
//     in upper case (AND, O, IF, TRUE). Every other spelling (&, ∧, =>) stays as written.
//   - Parentheses round one expression make no node: see Expr.Parens.
//   - An optional part that is absent is nil, or "" for a name.
package ast

import (
	"slices"
	"sync"

	"pvsgo/parser/source"
)

// A Node is any part of the tree.
type Node interface {
	Pos() source.Pos // the first character
	End() source.Pos // just past the last character
}

// A Span is the stretch of source that a node covers. Every node embeds one.
type Span struct {
	File     *source.File
	From, To int32 // byte offsets in File.Text
}

// Pos returns the position of the first character.
func (s Span) Pos() source.Pos { return s.File.Pos(int(s.From)) }

// End returns the position just past the last character.
func (s Span) End() source.Pos { return s.File.Pos(int(s.To)) }

// A File is the theories and datatypes of one source file.
type File struct {
	Source  *source.File
	Modules []Decl // each a *Theory or a *Datatype

	indexOnce sync.Once
	byName    map[string]Decl
}

// Module returns the first theory or datatype of that name, or nil.
func (f *File) Module(name string) Decl {
	f.indexOnce.Do(func() {
		f.byName = map[string]Decl{}
		for _, module := range slices.Backward(f.Modules) {
			f.byName[module.Head().Name.Name] = module
		}
	})
	return f.byName[name]
}

// An Ident is a name where it is declared, or the name of a field.
// It may be an operator, a numeral, or a dotted name such as "th.f".
type Ident struct {
	Span
	Name string
}

// A Name refers to a declaration or a theory. Its longest forms are
//
//	Library@Theory[Actuals]{{Mappings}} :-> Target.ID[DeclActuals]
//	Library@ID[Actuals][DeclActuals]{{Mappings}} :-> Target
//
// The name of a theory has the second form. In `f[nat]` the parser cannot tell whether nat
// is for f's theory or for f itself, and puts it in Actuals.
//
// PROJ_1, IN_1, IN?_1 and OUT_1 are plain names here, in the case that they were written in.
type Name struct {
	ExprBase
	Library     string
	Theory      string
	ID          string   // in `a.b.c`, Theory is "a" and ID is "b.c"
	Actuals     []Actual // empty but not nil for `[]`
	DeclActuals []Actual
	Mappings    []*Mapping
	Target      *Name
}

// An Actual is an Expr or a Type, in a place where the grammar allows both. It is a Type
// only when it starts with a square bracket, FUNCTION or ARRAY. AsType converts the rest.
type Actual interface{ Node }

// AsType reads an Actual as a type: `nat`, `below(3)`, `(even?)` or `{x: T | p}`.
// It returns nil if the actual does not have the shape of a type.
func AsType(actual Actual) Type {
	if t, ok := actual.(Type); ok {
		return t
	}
	e := actual.(Expr)
	span := e.Base().Span
	if e.Parens() > 0 {
		return &PredicateType{Span: span, Pred: e}
	}
	switch e := e.(type) {
	case *Name:
		return &TypeName{Span: span, Name: e}
	case *Apply:
		if name, ok := e.Func.(*Name); ok && e.Form == Call && name.Parens() == 0 {
			return &TypeName{Span: span, Name: name, Args: e.Args}
		}
	case *Binder:
		if e.Kind == SetOf {
			return &Subtype{Span: span, Bindings: e.Bindings, Pred: e.Body}
		}
	}
	return nil
}

// A Mapping is one entry of `{{ ... }}`: `Name[Formals](Params): Qualifier := Value`.
type Mapping struct {
	Span
	Name      Ident
	Formals   []Decl
	Params    [][]*Binding
	Qualifier Qualifier
	Rename    bool // written ::=
	Value     Actual
}

// A Qualifier follows a colon, to choose among overloads. At most one field is set.
type Qualifier struct {
	Keyword string // TYPE, THEORY, FORMULA, LEMMA ...
	Type    Type
}

// A Binding introduces a variable: `Name: Type | Pred`.
// With no Type, the variable takes that of the VAR of the same name.
// In `(x, y: nat | p)` only y has the Pred, and the Type of x is {y: nat | p}, as in PVS.
type Binding struct {
	Span
	Name Ident
	Type Type
	Pred Expr
}
