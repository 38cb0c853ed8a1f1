// Package typed is the output of typechecking: theories whose names are
// resolved, whose actual parameters are inferred and whose sugar is gone.
//
// Vocabulary:
//
//   - A formal is a parameter of a theory or of one declaration. It is a [Decl]
//     of kind FormalType (used through [Named]) or FormalConst (through [Ref]).
//   - Every use of a declaration, even inside its own theory, carries one
//     [Actual] for each of [Decl.Params]. To instantiate a declaration, apply
//     Bind(decl.Params, use.Actuals) to its type and body.
//   - A [Var] is a local variable. Variables and declarations are identified by
//     pointer, never by name.
//
// Invariants:
//
//   - Type definitions are expanded; [Alias] remembers the name as written.
//   - A theory mapping yields copies of the declarations that it affects, in
//     which the mapped ones are ordinary definitions. Clients see no mappings.
//   - Conversions are explicit applications. Where an expression meets an
//     expected type the two are [Compatible], and any subtype predicate of the
//     expected type is an unproved [Obligation].
//   - Trees are immutable and may share nodes. Some parts are computed on first
//     use, so the trees of one loader belong to one goroutine at a time.
package typed

import "pvsgo/parser/source"

// A Theory is a checked theory. A top-level datatype is the theory NAME_adt.
type Theory struct {
	Name    string
	Pos     source.Pos
	Builtin bool    // embedded in the command: the prelude, or another theory of ours
	Formals []*Decl // kinds FormalType and FormalConst
	Imports []Instance

	// List computes Decls.
	List func() []*Decl
}

// Decls returns the declarations in order, without formals and VAR
// declarations. A datatype is followed by its constructors, recognizers and
// accessors; the other functions generated for it are found by name only.
func (t *Theory) Decls() []*Decl { return t.List() }

// An Instance is a theory with its actuals, which may mention the formals of
// the importing theory. Actuals is nil for a generic import.
type Instance struct {
	Theory  *Theory
	Actuals []Actual
}

// An Actual is the value of a formal: either Type or Expr is set.
type Actual struct {
	Type Type
	Expr Expr

	// Implied marks the actual of an S_pred, which follows from that of S. It is neither printed nor compared.
	Implied bool
}

// Kind classifies a declaration, and says what its Type and Body are.
type Kind uint8

const (
	FormalType  Kind = iota // Type is the supertype after FROM or <:, or nil
	FormalConst             // no body
	OpaqueType              // T: TYPE; Type is nil
	DefinedType             // T: TYPE = Type; T: TYPE FROM S is {x: S | T_pred(x)}
	DataType                // also an enumeration; see Decl.Data; Type is nil
	Const                   // Body is nil when uninterpreted or primitive; also a MACRO
	Recursive               // has Body, Measure and perhaps Order; CORECURSIVE has only Body
	Inductive               // has Body
	Coinductive             // has Body
	Constructor             // see Decl.Variant; Type is the subtype (recognizer), or a function to it
	Recognizer              // see Decl.Variant
	Accessor                // see Decl.Data; several constructors may share one
	Formula                 // Body is the universal closure; see Decl.Keyword
	Judgement               // Body is the formula that it claims; Name may be empty
)

// A Decl is one declared name.
type Decl struct {
	Kind   Kind
	Name   string
	Pos    source.Pos
	Theory *Theory

	// Params lists the formals that each use supplies: the theory's, then the
	// last OwnParams, which are the declaration's own. A formal has none.
	Params    []*Decl
	OwnParams int

	Type     Type
	TypeArgs []*Var // DefinedType: the k of Upto(k: nat): TYPE = ..., free in Type
	Synonym  *Alias // DefinedType: the name that its definition was written with, or nil
	Nonempty bool   // declared with TYPE+
	Keyword  string // Formula: AXIOM, ASSUMPTION, LEMMA, THEOREM ..., in upper case
	Macro    bool

	// Generated marks ord, every, map and the other functions of a datatype.
	// Those that are Recursive have no Measure: they descend the structure.
	Generated bool

	// Structural marks the formal T: TYPE <: R. Its actual may have more fields than R.
	Structural bool

	// Arity is how many argument lists were written before the colon. The body
	// starts with as many nested lambdas: f(a, b)(c): T = e has arity 2.
	Arity int
	// Written names the parameters in those lists, if there is no body to do so.
	Written []string

	Data    *Datatype // DataType, Constructor, Recognizer and Accessor
	Variant *Variant  // Constructor and Recognizer

	// PredicateOf is set on the formal S_pred that follows the formal
	// S: TYPE FROM T. Its actual is never written.
	PredicateOf *Decl

	// FamilyOf is set on the hidden formal that follows the formal R(D): TYPE, and
	// says which members of R belong to each R(d). Its actual is never written.
	FamilyOf *Decl

	// TheoryFormal is set on the formals that a theory parameter such as g: THEORY group
	// becomes, one for each uninterpreted declaration of group. It is the parameter's name.
	TheoryFormal string

	// Origin is the declaration that a theory mapping copied this one from, or that a TheoryFormal stands for.
	Origin *Decl

	// Define computes the definition on first use. It is nil if there is none.
	Define     func() Definition
	definition Definition
}

// A Definition is the part of a declaration that follows its signature.
type Definition struct {
	Body    Expr // for a type, the witness after CONTAINING
	Measure Expr // a function of the first argument lists: MEASURE n is LAMBDA (n: nat): n
	Order   Expr // the relation after BY, or nil for < on naturals or ordinals

	// MeasureArity is how many argument lists Measure takes.
	MeasureArity int
}

// Definition returns the declaration's definition, which may be empty.
func (d *Decl) Definition() Definition {
	if define := d.Define; define != nil {
		d.Define = nil
		d.definition = define()
	}
	return d.definition
}

// Body returns the defining expression, or nil.
func (d *Decl) Body() Expr { return d.Definition().Body }

// IsType reports whether d declares a type.
func (d *Decl) IsType() bool {
	return d.Kind == FormalType || d.Kind == OpaqueType || d.Kind == DefinedType || d.Kind == DataType
}

// IsAxiom reports whether d is a formula that holds without proof.
func (d *Decl) IsAxiom() bool {
	return d.Kind == Formula && (d.Keyword == "AXIOM" || d.Keyword == "POSTULATE")
}

// Is reports whether d is the declaration name of the built-in theory.
func (d *Decl) Is(theory, name string) bool {
	return d.Name == name && d.Theory.Builtin && d.Theory.Name == theory
}

// QualifiedName returns theory.name.
func (d *Decl) QualifiedName() string { return d.Theory.Name + "." + d.Name }

// Identity returns the actuals that stand for the formals themselves.
func Identity(formals []*Decl) []Actual {
	var actuals []Actual
	for _, f := range formals {
		if f.Kind == FormalType {
			actuals = append(actuals, Actual{Type: &Named{Decl: f}})
		} else {
			actuals = append(actuals, Actual{Expr: &Ref{At: At(f.Pos), Decl: f}, Implied: f.PredicateOf != nil})
		}
	}
	return actuals
}

// A Datatype lists the constructors of a datatype, codatatype or enumeration.
// The type and all its constructors, recognizers and accessors have the same Params.
type Datatype struct {
	Decl     *Decl
	Variants []*Variant
	Co       bool

	byName map[string]*Variant
}

// Add appends a variant, whose constructor has its name already.
func (d *Datatype) Add(v *Variant) {
	if d.byName == nil {
		d.byName = map[string]*Variant{}
	}
	if d.Variants = append(d.Variants, v); d.byName[v.Constructor.Name] == nil {
		d.byName[v.Constructor.Name] = v
	}
}

// Variant returns the first variant whose constructor has the name, or nil.
func (d *Datatype) Variant(name string) *Variant { return d.byName[name] }

// IsEnum reports whether no constructor takes an argument.
func (d *Datatype) IsEnum() bool {
	for _, v := range d.Variants {
		if len(v.Fields) > 0 {
			return false
		}
	}
	return true
}

// A Variant is one constructor of a datatype.
type Variant struct {
	Index       int // its position, which is also its ord
	Constructor *Decl
	Recognizer  *Decl
	Fields      []Field // named like the accessors; the types mention the datatype's Params
	Accessors   []*Decl // one for each field
}

// FieldOf returns the position of an accessor among the fields, or -1.
func (v *Variant) FieldOf(accessor *Decl) int {
	for i, a := range v.Accessors {
		if a == accessor {
			return i
		}
	}
	return -1
}

// A Use is a declaration as seen from some theory. Generic is set, and Actuals
// is nil, when some of the declaration's Params are still open there.
type Use struct {
	Decl    *Decl
	Actuals []Actual
	Generic bool
}
