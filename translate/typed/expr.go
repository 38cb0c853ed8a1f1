package typed

import (
	"math/big"
	"slices"

	"pvsgo/parser/source"
)

// An Expr is a pointer to one of the structs of this file that embed At.
//
// Its Type is its own, whatever its context expects: an integer numeral is an
// int, and a lambda's range is the type of its body.
type Expr interface {
	Pos() source.Pos
	Type() Type
}

// At is where an expression was written.
type At source.Pos

// Pos returns the position.
func (a At) Pos() source.Pos { return source.Pos(a) }

// A Var is a variable bound by a lambda, quantifier, LET, pattern or dependent type.
type Var struct {
	Name string
	Pos  source.Pos
	Type Type

	// Inferred marks a variable of a LET that the spec gives no type: it has that of its value.
	Inferred bool
}

// At returns a use of the variable.
func (v *Var) At(pos source.Pos) *Local { return &Local{At(pos), v} }

// Local is a use of a variable.
type Local struct {
	At
	Var *Var
}

// Ref is a use of a constant, with one actual for each of Decl.Params. TRUE,
// AND, = and + are constants of the prelude like any other.
//
//	length[nat]
type Ref struct {
	At
	Decl    *Decl
	Actuals []Actual
	typ     Type
}

// Number is a numeral, which is never negative: -1 is an application.
type Number struct {
	At
	Value *big.Rat
	T     Type
}

// String is a string literal, with escapes resolved. The character 'a' is char(97).
type String struct {
	At
	Value string
	T     Type
}

// Apply is an application. Several arguments are one *Tuple.
//
//	f(a)    f(a, b)    a + b
type Apply struct {
	At
	Fun, Arg Expr
	Known    Type // if set, a narrower type than Fun's range: the sum of two ints is an int
	typ      Type
}

// Tuple has no items, or at least two.
//
//	(a, b)
type Tuple struct {
	At
	Items []Expr
	typ   Type
}

// Project selects from a tuple. Index counts from 0.
//
//	X`1
type Project struct {
	At
	X     Expr
	Index int
	typ   Type
}

// Record lists its fields as written.
//
//	(# Names[0] := Values[0] #)
type Record struct {
	At
	Names  []string
	Values []Expr
	typ    Type
}

// Select reads a field of a record.
//
//	X`Name
type Select struct {
	At
	X    Expr
	Name string
	typ  Type
}

// Lambda is a function or a set. Several parameters take a tuple apart.
//
//	LAMBDA (a: A, b: B): Body    {a: A | Body}
type Lambda struct {
	At
	Params []*Var
	Body   Expr
	typ    Type
}

// Quant is a quantified formula.
//
//	FORALL (a: A): Body    EXISTS (a: A): Body
type Quant struct {
	At
	Exists bool
	Vars   []*Var
	Body   Expr
}

// Let binds one value. Several variables take a tuple apart. The coercion
// e :: T is LET x: T = e IN x.
//
//	LET a = Value IN Body    LET (a, b) = Value IN Body
type Let struct {
	At
	Vars        []*Var
	Value, Body Expr
	typ         Type
}

// If is a conditional. COND and TABLE are chains of them along Else, with
// Guard set, that end in a *NoCase unless there is an ELSE.
//
//	IF Cond THEN Then ELSE Else ENDIF
type If struct {
	At
	Cond, Then, Else Expr
	Guard            bool
	T                Type
}

// NoCase is reached when no guard of a COND or TABLE holds. It has no value.
type NoCase struct {
	At
	T Type
}

// Cases selects by the constructor of a datatype, or the side of a cotuple.
// Else may be nil even though the branches leave some out.
//
//	CASES Subject OF cons(h, t): ... ELSE Else ENDCASES
type Cases struct {
	At
	Subject  Expr
	Branches []Branch
	Else     Expr
	T        Type
}

// A Branch is one selection of a CASES.
type Branch struct {
	Index int    // into Datatype.Variants or Cotuple.Types
	Vars  []*Var // one for each field of the variant; exactly one for a cotuple
	Body  Expr
}

// Update applies its assignments from left to right. All their indexes and
// values are evaluated in the scope around it, so they see the old value.
//
//	Target WITH [`f(i) := v, `g |-> w]
type Update struct {
	At
	Target  Expr
	Assigns []Assign
	T       Type // differs from Target's type by the fields and indexes that |-> adds
}

// An Assign is one assignment of an update. Path is not empty.
type Assign struct {
	Path   []Step
	Value  Expr
	Extend bool // |-> rather than :=, so the last step may be new
}

// StepKind says which field of a Step is meant.
type StepKind uint8

const (
	FieldStep    StepKind = iota // Name, of a record
	ProjectStep                  // Index, from 0, of a tuple
	IndexStep                    // Arg, of a function
	AccessorStep                 // Accessor, of a datatype value
)

// A Step leads from a value to one of its parts.
type Step struct {
	Kind     StepKind
	Name     string
	Index    int
	Arg      Expr
	Accessor *Decl
}

// List is a list literal. T is an instance of the prelude's list.
//
//	(: a, b :)
type List struct {
	At
	Items []Expr
	T     Type
}

// Array is an array literal. T is [below(len(Items)) -> element type].
//
//	[: a, b :]
type Array struct {
	At
	Items []Expr
	T     Type
}

// Inject puts a value into the cotuple T. Index counts from 0. The tests
// IN?_i and the extractions OUT_i are Cases.
//
//	IN_1(X)
type Inject struct {
	At
	Index int
	X     Expr
	T     Type
}

func (e *Local) Type() Type  { return e.Var.Type }
func (e *Number) Type() Type { return e.T }
func (e *String) Type() Type { return e.T }
func (e *Quant) Type() Type  { return Base(e.Body.Type()) }
func (e *If) Type() Type     { return e.T }
func (e *NoCase) Type() Type { return e.T }
func (e *Cases) Type() Type  { return e.T }
func (e *Update) Type() Type { return e.T }
func (e *List) Type() Type   { return e.T }
func (e *Array) Type() Type  { return e.T }
func (e *Inject) Type() Type { return e.T }

func (e *Ref) Type() Type {
	if e.typ == nil {
		e.typ = Bind(e.Decl.Params, e.Actuals).Type(e.Decl.Type)
	}
	return e.typ
}

func (e *Apply) Type() Type {
	if e.Known != nil {
		return e.Known
	}
	if e.typ == nil {
		e.typ = Base(e.Fun.Type()).(*Func).RangeAt(e.Arg)
	}
	return e.typ
}

func (e *Tuple) Type() Type {
	if e.typ == nil {
		fields := make([]Field, len(e.Items))
		for i, item := range e.Items {
			fields[i].Type = item.Type()
		}
		e.typ = &TupleType{Fields: fields}
	}
	return e.typ
}

func (e *Project) Type() Type {
	if e.typ == nil {
		fields := Base(e.X.Type()).(*TupleType).Fields
		e.typ = FieldType(fields, e.Index, func(i int) Expr { return Component(e.X, i) })
	}
	return e.typ
}

func (e *Record) Type() Type {
	if e.typ == nil {
		fields := make([]Field, len(e.Names))
		for i, name := range e.Names {
			fields[i] = Field{Name: name, Type: e.Values[i].Type()}
		}
		e.typ = &RecordType{Fields: fields}
	}
	return e.typ
}

func (e *Select) Type() Type {
	if e.typ == nil {
		r := Base(e.X.Type()).(*RecordType)
		e.typ = FieldType(r.Fields, r.Index(e.Name), func(i int) Expr {
			return &Select{At: e.At, X: e.X, Name: r.Fields[i].Name}
		})
	}
	return e.typ
}

func (e *Lambda) Type() Type {
	if e.typ == nil {
		e.typ = FuncOf(e.Params, e.Body.Type())
	}
	return e.typ
}

func (e *Let) Type() Type {
	if e.typ == nil {
		local := func(t Type) bool {
			return slices.ContainsFunc(e.Vars, func(v *Var) bool { return Mentions(t, v) })
		}
		// Widening first keeps a long LET from putting each value into the next one's type.
		if e.typ = Widen(e.Body.Type(), local); local(e.typ) {
			e.typ = new(Subst).SetAll(e.Vars, e.Value).Type(e.typ)
		}
	}
	return e.typ
}

// Component returns item i, from 0, of an expression of a tuple type.
func Component(x Expr, i int) Expr {
	if tuple, ok := x.(*Tuple); ok {
		return tuple.Items[i]
	}
	return &Project{At: At(x.Pos()), X: x, Index: i}
}

// Pack returns the one argument that stands for a list of arguments.
func Pack(pos source.Pos, args ...Expr) Expr {
	if len(args) == 1 {
		return args[0]
	}
	return &Tuple{At: At(pos), Items: args}
}

// Call returns the application of fun to the arguments, at fun's position.
func Call(fun Expr, args ...Expr) *Apply {
	return &Apply{At: At(fun.Pos()), Fun: fun, Arg: Pack(fun.Pos(), args...)}
}

// Args returns the arguments as written: the items of a tuple, or the one argument.
func (e *Apply) Args() []Expr {
	if tuple, ok := e.Arg.(*Tuple); ok {
		return tuple.Items
	}
	return []Expr{e.Arg}
}

// Spine splits f(a)(b) into f and the arguments a and b.
func Spine(e Expr) (head Expr, args []Expr) {
	if app, ok := e.(*Apply); ok {
		head, args = Spine(app.Fun)
		return head, append(args, app.Arg)
	}
	return e, nil
}
