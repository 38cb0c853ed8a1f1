package ast

import "math/big"

// An Expr is an expression. Its span leaves out the parentheses round it.
type Expr interface {
	Node
	// Parens counts the pairs of parentheses written round the expression.
	Parens() int
	Base() *ExprBase
}

// ExprBase is embedded in every expression.
type ExprBase struct {
	Span
	ParenCount int
}

// Parens counts the pairs of parentheses written round the expression.
func (b *ExprBase) Parens() int { return b.ParenCount }

// Base returns the part that all expressions share.
func (b *ExprBase) Base() *ExprBase { return b }

// A Number is `12`, `0xFF` or `1.50`. It is never negative.
type Number struct {
	ExprBase
	Text  string // as written
	Value *big.Rat
}

// A String is `"text"`.
type String struct {
	ExprBase
	Value string // with escapes resolved
}

// A Char is `'c'`.
type Char struct {
	ExprBase
	Value rune
}

// A Form is the way that an application was written.
type Form int

// The forms of application.
const (
	Call    Form = iota // f(a, b), and also +(a, b) and IF(a, b, c)
	Infix               // a + b
	Prefix              // -a
	Bracket             // [| a, b |], where the function's name is "[||]"
)

// An Apply applies a function. Unless Form is Call, Func is a *Name with only an ID.
// A chain such as `0 <= x < 4` nests to the left, with no parentheses on the inner Apply.
type Apply struct {
	ExprBase
	Form Form
	Func Expr
	Args []Expr
}

// A Tuple is `(a, b)` or `()`. It never has exactly one item.
type Tuple struct {
	ExprBase
	Items []Expr
}

// A CollectionKind tells the three bracketed literals apart.
type CollectionKind int

// The kinds of collection.
const (
	List  CollectionKind = iota // (: a, b :)
	Array                       // [: a, b :]
	Set                         // {: a, b :}
)

// A Collection is a list, an array or a set, given item by item.
type Collection struct {
	ExprBase
	Kind  CollectionKind
	Items []Expr
}

// A Record is `(# x := a, y := b #)`.
type Record struct {
	ExprBase
	Assignments []*Assignment
}

// An Update is `Target WITH [Assignments]`.
type Update struct {
	ExprBase
	Target      Expr
	Assignments []*Assignment
}

// An Assignment is `Path := Value` or `Path |-> Value`.
type Assignment struct {
	Span
	Path   []*Selector
	Maplet bool // written |->
	Value  Expr
}

// A Selector is one step of a path. It is an Index, perhaps 0, if it has no Field and no Args.
// A bare `x := v` or `1 := v` means the same as `(x) := v` or `(1) := v`, and has Args.
type Selector struct {
	Span
	Field string // `x
	Index int    // `1
	Args  []Expr // (a, b)
}

// A Select is X`Field, or X`Index if Field has no name. The parser does not check the range of Index.
// With no X it is the selecting function itself, which may have Actuals.
type Select struct {
	ExprBase
	X       Expr
	Field   Ident // for an Index, only its span is set
	Index   int
	Actuals []Actual
}

// A Coercion is `X :: Type`.
type Coercion struct {
	ExprBase
	X    Expr
	Type Type
}

// An If is `IF c THEN a ELSIF d THEN b ELSE e ENDIF`.
type If struct {
	ExprBase
	Branches []*Branch
	Else     Expr
}

// A Cond is `COND c -> a, d -> b, ELSE -> e ENDCOND`. Else is optional.
type Cond struct {
	ExprBase
	Branches []*Branch
	Else     Expr
}

// A Branch is a guard and its value.
type Branch struct {
	Span
	Guard, Value Expr
}

// A Cases is `CASES X OF Selections ELSE e ENDCASES`. Else is optional.
type Cases struct {
	ExprBase
	X          Expr
	Selections []*Selection
	Else       Expr
}

// A Selection is `Constructor(Bindings): Value`. For a cotuple the constructor is IN_1, IN_2 ...
type Selection struct {
	Span
	Constructor Ident
	Bindings    []*Binding
	Value       Expr
}

// A BinderKind says what a Binder makes of its body.
type BinderKind int

// The kinds of binder.
const (
	Lambda BinderKind = iota // LAMBDA or λ
	Forall                   // FORALL or ∀
	Exists                   // EXISTS or ∃
	SetOf                    // {x: T | body}
	Named                    // epsilon! (x: T): body, which applies a function to a LAMBDA
)

// A Binder is `LAMBDA (Bindings) -> Result: Body` or one of its kin.
// The curried `LAMBDA (x)(y): e` gives one Binder inside another.
type Binder struct {
	ExprBase
	Kind     BinderKind
	Func     *Name // only for Named
	Bindings []*Binding
	Result   Type // optional
	Body     Expr
}

// A Let is `LET Bindings IN Body` or `Body WHERE Bindings`. Both bind in sequence.
type Let struct {
	ExprBase
	Where    bool
	Bindings []*LetBinding
	Body     Expr
}

// A LetBinding is `x = Value`, or `(x, y) = Value`, which takes a tuple apart.
type LetBinding struct {
	Span
	Targets []*LetTarget
	Value   Expr
}

// A LetTarget is `Name(Params): Type`. With Params, Type is that of the result.
type LetTarget struct {
	Span
	Name   Ident
	Params [][]*Binding
	Type   Type // optional
}

// A Table is `TABLE RowExpr, ColumnExpr |[ ColumnHeadings ]| | heading | cell || ... ENDTABLE`.
// It has row headings, column headings or both. A nil heading is ELSE and a nil cell is blank.
// Cells has one row if there are no row headings, and one column if there are no column headings.
type Table struct {
	ExprBase
	RowExpr, ColumnExpr         Expr // optional
	RowHeadings, ColumnHeadings []Expr
	Cells                       [][]Expr
}
