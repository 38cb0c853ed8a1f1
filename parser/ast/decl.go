package ast

// A Decl is a declaration, a formal parameter, a theory or a datatype.
//
// A formal parameter is a *TypeDecl, a *ConstDecl with no Body or a *TheoryDecl. The
// `(IMPORTING t)` before a parameter is an *Importing in the same list, perhaps after a *LibraryDecl.
type Decl interface {
	Node
	Head() *DeclHead
}

// DeclHead is embedded in every declaration: `Name[Formals](Params)(Params):`.
// The declarations of `a, b: T` have the same span, which leaves out a closing semicolon.
type DeclHead struct {
	Span
	Comment string // the comment lines just above, as written
	Name    Ident  // Name.Name is "" if the declaration has none
	Formals []Decl
	Params  [][]*Binding
}

// Head returns the part that all declarations share.
func (h *DeclHead) Head() *DeclHead { return h }

// A Theory is `Name[Formals]: THEORY Exporting BEGIN ASSUMING ... ENDASSUMING Decls END Name`.
type Theory struct {
	DeclHead
	Exporting *Exporting
	Assuming  []Decl
	Decls     []Decl
}

// An Exporting is `EXPORTING Names WITH Theories` or `EXPORTING ALL BUT Names WITH ALL`.
type Exporting struct {
	Span
	All         bool // Names are the exceptions
	Names       []*ExportedName
	WithKeyword string // "", "ALL" or "CLOSURE"
	Theories    []*Name
}

// An ExportedName is `Name: Qualifier`.
type ExportedName struct {
	Span
	Name      Ident
	Qualifier Qualifier
}

// A Datatype is `Name[Formals]: DATATYPE WITH SUBTYPES Subtypes BEGIN ... END Name`,
// in a file or in a theory.
type Datatype struct {
	DeclHead
	Co           bool // CODATATYPE
	Subtypes     []Ident
	Assuming     []Decl
	Imports      []Decl // each an *Importing or a *TheoryDecl
	Constructors []*Constructor
}

// A Constructor is `Name[Formals](Accessors): Recognizer: Subtype`.
type Constructor struct {
	Span
	Name       Ident
	Formals    []Decl
	Accessors  []*Component
	Recognizer Ident
	Subtype    Ident // optional
}

// An Importing is `IMPORTING Theory AS Name`. The Name is optional.
type Importing struct {
	DeclHead
	Theory *Name
}

// A TheoryDecl is `Name: THEORY = Theory`, or the formal parameter `Name: THEORY Theory`.
type TheoryDecl struct {
	DeclHead
	Theory *Name
}

// A LibraryDecl is `Name: LIBRARY = "Path"`.
type LibraryDecl struct {
	DeclHead
	Path string
}

// A TypeRelation is how a declared type relates to the type expression after it.
type TypeRelation int

// The relations of a type declaration.
const (
	Uninterpreted     TypeRelation = iota // T: TYPE
	Equal                                 // T: TYPE = U
	SubtypeFrom                           // T: TYPE FROM U
	StructuralSubtype                     // T: TYPE <: U
)

// A TypeDecl is `Name(Params): TYPE+ = Type CONTAINING Containing`.
// The Params of the formal parameter `T(nat): TYPE` have types and no names.
type TypeDecl struct {
	DeclHead
	NonEmpty   bool
	Relation   TypeRelation
	Type       Type
	Containing Expr
}

// A VarDecl is `Name: VAR Type`.
type VarDecl struct {
	DeclHead
	Type Type
}

// A ConstKind is the keyword before the type of a constant.
type ConstKind int

// The kinds of constant.
const (
	Plain ConstKind = iota
	Recursive
	Macro
	Inductive
	Coinductive
	Corecursive
)

// A ConstDecl is `Name(Params): Kind Type = Body MEASURE Measure BY Order`.
// Only a Plain constant may lack a Body, and only a Recursive one has a Measure.
type ConstDecl struct {
	DeclHead
	Kind    ConstKind
	Type    Type // of the result
	Body    Expr
	Measure Expr
	Order   Expr // optional
}

// A FormulaDecl is `Name: Keyword Body`.
type FormulaDecl struct {
	DeclHead
	Keyword string // AXIOM, LEMMA, ASSUMPTION, _TEST_ ...
	Body    Expr
}

// A Judgement has an optional Name, and one of these forms:
//
//	JUDGEMENT Subtype SUBTYPE_OF Type
//	JUDGEMENT Subtype(Bindings) SUBTYPE_OF Type
//	JUDGEMENT Subject HAS_TYPE Type
//	JUDGEMENT Subject(Bindings)(Bindings) HAS_TYPE Type
//
// There are Bindings only if an argument has a type or a predicate, as in
// `f(x: nat, y)`. So `f(x, y)` is a Subject, though x and y may be VARs.
// `JUDGEMENT x: nat HAS_TYPE T` has the Subject `FORALL (x: nat): x`.
type Judgement struct {
	DeclHead
	Recursive bool
	Subtype   Type
	Subject   Expr
	Bindings  [][]*Binding
	Type      Type
}

// A Conversion is `CONVERSION Func`.
type Conversion struct {
	DeclHead
	Sign string // "", "+" or "-"; the last turns the conversion off
	Func Expr
}

// An AutoRewrite is `AUTO_REWRITE Rule!!: Qualifier`, advice for the prover.
type AutoRewrite struct {
	DeclHead
	Sign      string // "", "+" or "-"
	Rule      *Name
	Bangs     int
	Qualifier Qualifier
}

// A UnitDecl is `Name: _UNIT = Unit`.
type UnitDecl struct {
	DeclHead
	Unit Expr // names joined by *, / and ^, perhaps plus an offset
}
