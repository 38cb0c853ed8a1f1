package typed

import "slices"

// A Type is one of *Named, *Subtype, *Func, *TupleType, *RecordType and *Cotuple.
type Type interface {
	// Written returns the name that the type was written with, or nil.
	Written() *Alias
	String() string
	header() *typeHeader
}

// An Alias is a use of a type definition: nat, below(N), below[N], set[T].
type Alias struct {
	Decl    *Decl
	Actuals []Actual
	Args    []Expr // one for each of Decl.TypeArgs
}

type typeHeader struct {
	alias     *Alias
	free      []any // the *Var and formal *Decl that occur free, once freeKnown
	freeKnown bool
	hash      uint32 // 0 until known
	extent    Extent // once freeKnown
	size      int    // see Size; 0 until known
}

func (h *typeHeader) Written() *Alias     { return h.alias }
func (h *typeHeader) header() *typeHeader { return h }

// Named is a type without structure of its own. Decl.Kind is OpaqueType (bool
// and number are the prelude's boolean and number), FormalType or DataType.
//
//	number    T    list[nat]
type Named struct {
	typeHeader
	Decl    *Decl
	Actuals []Actual
}

// Subtype holds the members of Super that satisfy Pred, a function to bool.
// The prelude's real, rat, int and nat are a chain of subtypes of number.
//
//	{x: Super | ...}    (Pred)
type Subtype struct {
	typeHeader
	Super Type
	Pred  Expr
}

// Func is a function type. Several arguments are one of a tuple type.
//
//	[Domain -> Range]    [Var: Domain -> Range]
type Func struct {
	typeHeader
	Var    *Var // stands for the argument in Range; nil if Range does not depend on it
	Domain Type
	Range  Type
}

// A Field is a component of a tuple, a record or a constructor.
type Field struct {
	Name string // may be empty in a tuple
	Var  *Var   // stands for the component in later fields; nil if none depends on it
	Type Type
}

// TupleType has no components, or at least two.
//
//	[A, B]    [a: A, B(a)]
type TupleType struct {
	typeHeader
	Fields []Field
}

// RecordType keeps its fields as written. Equal record types may order them
// differently, so match fields by name.
//
//	[# size: nat, data: [below(size) -> int] #]
type RecordType struct {
	typeHeader
	Fields []Field
	index  map[string]int
}

// Cotuple is a disjoint union.
//
//	[A + B]
type Cotuple struct {
	typeHeader
	Types []Type
}

// Index returns the position of the named field, or -1.
func (r *RecordType) Index(name string) int {
	const searchLimit = 8
	if len(r.Fields) <= searchLimit {
		for i, f := range r.Fields {
			if f.Name == name {
				return i
			}
		}
		return -1
	}
	if r.index == nil {
		r.index = make(map[string]int, len(r.Fields))
		for i, f := range r.Fields {
			r.index[f.Name] = i
		}
	}
	if i, ok := r.index[name]; ok {
		return i
	}
	return -1
}

// WithAlias returns t under another written name, or under none.
func WithAlias(t Type, alias *Alias) Type {
	h := typeHeader{alias: alias}
	switch t := t.(type) {
	case *Named:
		return &Named{h, t.Decl, t.Actuals}
	case *Subtype:
		return &Subtype{h, t.Super, t.Pred}
	case *Func:
		return &Func{h, t.Var, t.Domain, t.Range}
	case *TupleType:
		return &TupleType{h, t.Fields}
	case *RecordType:
		return &RecordType{h, t.Fields, t.index}
	default:
		return &Cotuple{h, t.(*Cotuple).Types}
	}
}

// TypeOf returns the type that a type declaration denotes with these actuals
// and, for a definition such as below(i: nat), these arguments.
func TypeOf(d *Decl, actuals []Actual, args ...Expr) Type {
	if d.Kind != DefinedType {
		return &Named{Decl: d, Actuals: actuals}
	}
	if alias := d.Type.Written(); alias != nil && alias.Decl == d && len(actuals)+len(args) == 0 {
		return d.Type
	}
	s := Bind(d.Params, actuals)
	for i, arg := range args {
		s.Set(d.TypeArgs[i], arg)
	}
	return s.Type(d.Type)
}

// Super returns the type that t is directly a subtype of, or nil.
func Super(t Type) Type {
	switch t := t.(type) {
	case *Subtype:
		return t.Super
	case *Named:
		if t.Decl.Kind == FormalType {
			return t.Decl.Type
		}
	}
	return nil
}

// Base strips the outer subtype predicates from t, leaving its components as
// they are. The base of nat is number.
func Base(t Type) Type {
	for s := Super(t); s != nil; s = Super(t) {
		t = s
	}
	return t
}

// sizeCeiling is where counts stop, so that the sum of two fits an int32.
const sizeCeiling = 1<<30 - 1

// Size returns how many components t has when written out in full, up to about a billion.
// Types share components, so it can be exponential in the text.
func Size(t Type) int {
	h := t.header()
	if h.size == 0 {
		size, base := 1, Base(t)
		SameShape(base, base, func(part, _ Type) bool {
			size = min(size+Size(part), sizeCeiling)
			return true
		})
		h.size = size
	}
	return h.size
}

// Widen drops from t the subtype predicates in which something unwanted occurs, except
// in the domains of functions and in actuals that must agree, where that would change the type.
func Widen(t Type, unwanted func(Type) bool) Type {
	if !unwanted(t) {
		return t
	}
	fields := func(old []Field) []Field {
		widened := slices.Clone(old)
		for i := range widened {
			widened[i].Type = Widen(old[i].Type, unwanted)
		}
		return widened
	}
	switch t := t.(type) {
	case *Subtype:
		return Widen(t.Super, unwanted)
	case *Func:
		return &Func{Var: t.Var, Domain: t.Domain, Range: Widen(t.Range, unwanted)}
	case *TupleType:
		return &TupleType{Fields: fields(t.Fields)}
	case *RecordType:
		return &RecordType{Fields: fields(t.Fields), index: t.index}
	case *Named:
		actuals := slices.Clone(t.Actuals)
		for i := range actuals {
			if Covariant(t.Decl, i) {
				actuals[i].Type = Widen(actuals[i].Type, unwanted)
			}
		}
		return &Named{Decl: t.Decl, Actuals: actuals}
	}
	return t
}

// IsBool reports whether t is bool or a subtype of it.
func IsBool(t Type) bool { return isPrimitive(t, "boolean") }

// IsNumber reports whether t is number or a subtype of it.
func IsNumber(t Type) bool { return isPrimitive(t, "number") }

func isPrimitive(t Type, name string) bool {
	n, ok := Base(t).(*Named)
	return ok && n.Decl.Name == name && n.Decl.Theory.Builtin
}

// DatatypeOf returns the datatype instance that t is or is a subtype of, or nil.
func DatatypeOf(t Type) *Named {
	if n, ok := Base(t).(*Named); ok && n.Decl.Kind == DataType {
		return n
	}
	return nil
}

// RangeAt returns the type of the function's result for the argument.
func (f *Func) RangeAt(arg Expr) Type {
	if f.Var == nil {
		return f.Range
	}
	return new(Subst).Set(f.Var, arg).Type(f.Range)
}

// FieldType returns the type of fields[i] when each field that it depends on
// has the value that valueOf gives for that field's position.
func FieldType(fields []Field, i int, valueOf func(int) Expr) Type {
	t := fields[i].Type
	if IsClosed(t) {
		return t
	}
	var s Subst
	for j, f := range fields[:i] {
		if f.Var != nil && Mentions(t, f.Var) {
			s.Set(f.Var, valueOf(j))
		}
	}
	return s.Type(t)
}

// NewFields returns a field for each variable, dependent only where a later
// variable's type mentions it.
func NewFields(vars []*Var) []Field {
	fields := make([]Field, len(vars))
	var needed map[any]bool
	for i := len(vars) - 1; i >= 0; i-- {
		v := vars[i]
		fields[i] = Field{Name: v.Name, Type: v.Type}
		if needed[v] {
			fields[i].Var = v
		}
		for _, free := range freeIn(v.Type) {
			if needed == nil {
				needed = map[any]bool{}
			}
			needed[free] = true
		}
	}
	return fields
}

// DomainOf returns the type of the one argument that a list of parameters receives.
func DomainOf(params []*Var) Type {
	if len(params) == 1 {
		return params[0].Type
	}
	return &TupleType{Fields: NewFields(params)}
}

// FuncOf returns the type of a function of params whose result, which may
// mention them, has the given type.
func FuncOf(params []*Var, result Type) *Func {
	f := &Func{Domain: DomainOf(params), Range: result}
	for _, p := range params {
		if Mentions(result, p) {
			f.Var = &Var{Name: p.Name, Pos: p.Pos, Type: f.Domain}
			if len(params) > 1 {
				f.Var.Name = "args"
			}
			f.Range = new(Subst).SetAll(params, f.Var.At(p.Pos)).Type(result)
			break
		}
	}
	return f
}
