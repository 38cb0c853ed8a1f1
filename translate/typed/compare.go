package typed

import "slices"

// Compatible reports whether a and b have a common supertype, ignoring the
// predicates at every level and the values of constant actuals.
func Compatible(a, b Type) bool {
	if a == b {
		return true
	}
	return SameShape(Base(a), Base(b), Compatible)
}

// SameShape reports whether a and b, which are not subtypes, are built by the
// same type constructor from components that are pairwise related.
func SameShape(a, b Type, related func(a, b Type) bool) bool {
	switch a := a.(type) {
	case *Named:
		b, ok := b.(*Named)
		return ok && a.Decl == b.Decl && slices.EqualFunc(a.Actuals, b.Actuals, func(x, y Actual) bool {
			return x.Type == nil || y.Type == nil || related(x.Type, y.Type)
		})
	case *Func:
		b, ok := b.(*Func)
		return ok && related(a.Domain, b.Domain) && related(a.Range, b.Range)
	case *TupleType:
		b, ok := b.(*TupleType)
		return ok && slices.EqualFunc(a.Fields, b.Fields, func(x, y Field) bool { return related(x.Type, y.Type) })
	case *RecordType:
		b, ok := b.(*RecordType)
		if !ok || len(a.Fields) != len(b.Fields) {
			return false
		}
		for _, f := range a.Fields {
			if i := b.Index(f.Name); i < 0 || !related(f.Type, b.Fields[i].Type) {
				return false
			}
		}
		return true
	case *Cotuple:
		b, ok := b.(*Cotuple)
		return ok && slices.EqualFunc(a.Types, b.Types, related)
	}
	return false
}

// Equal reports whether a and b are the same type, up to the names of bound
// variables and type definitions.
func Equal(a, b Type) bool { return a == b || new(comparer).types(a, b) }

// EqualExpr reports whether a and b are the same expression, up to the names of bound variables.
func EqualExpr(a, b Expr) bool { return a == b || new(comparer).exprs(a, b) }

// EqualActuals reports whether two lists of actuals are pairwise equal.
func EqualActuals(a, b []Actual) bool { return new(comparer).actuals(a, b) }

// IsSubtype reports whether every member of a is plainly a member of b, with
// no predicate to prove.
func IsSubtype(a, b Type) bool { return new(comparer).subtype(a, b) }

// A comparer pairs up the bound variables of its two sides.
type comparer struct{ pairs [][2]*Var }

func (c *comparer) pair(a, b *Var) {
	if a != nil && b != nil && a != b {
		c.pairs = append(c.pairs, [2]*Var{a, b})
	}
}

func (c *comparer) pairBinders(a, b Type) {
	switch a := a.(type) {
	case *Func:
		if b, ok := b.(*Func); ok {
			c.pair(a.Var, b.Var)
		}
	case *TupleType:
		if b, ok := b.(*TupleType); ok && len(a.Fields) == len(b.Fields) {
			for i, f := range a.Fields {
				c.pair(f.Var, b.Fields[i].Var)
			}
		}
	case *RecordType:
		if b, ok := b.(*RecordType); ok {
			for _, f := range a.Fields {
				if i := b.Index(f.Name); i >= 0 {
					c.pair(f.Var, b.Fields[i].Var)
				}
			}
		}
	}
}

func (c *comparer) types(a, b Type) bool {
	if a == b {
		return true
	}
	if x, y := a.Written(), b.Written(); x != nil && y != nil && x.Decl == y.Decl &&
		c.actuals(x.Actuals, y.Actuals) && c.list(x.Args, y.Args) {
		return true
	}
	switch a := a.(type) {
	case *Subtype:
		b, ok := b.(*Subtype)
		return ok && c.types(a.Super, b.Super) && c.exprs(a.Pred, b.Pred)
	case *Named:
		b, ok := b.(*Named)
		return ok && a.Decl == b.Decl && c.actuals(a.Actuals, b.Actuals)
	}
	c.pairBinders(a, b)
	return SameShape(a, b, c.types)
}

func (c *comparer) subtype(a, b Type) bool {
	if Super(b) != nil {
		for ; a != nil; a = Super(a) {
			if c.types(a, b) {
				return true
			}
		}
		return false
	}
	if a = Base(a); a == b {
		return true
	}
	c.pairBinders(a, b)
	switch a := a.(type) {
	case *Func:
		b, ok := b.(*Func)
		return ok && c.types(a.Domain, b.Domain) && c.subtype(a.Range, b.Range)
	case *Named:
		b, ok := b.(*Named)
		if !ok || a.Decl != b.Decl {
			return false
		}
		for i, x := range a.Actuals {
			if y := b.Actuals[i]; Covariant(a.Decl, i) && !c.subtype(x.Type, y.Type) ||
				!Covariant(a.Decl, i) && !c.actual(x, y) {
				return false
			}
		}
		return true
	}
	return SameShape(a, b, c.subtype)
}

// Covariant reports whether d is a datatype whose parameter i is a type that
// occurs only positively, so that list[nat] is a subtype of list[int].
func Covariant(d *Decl, i int) bool {
	if d.Kind != DataType || d.Params[i].Kind != FormalType {
		return false
	}
	for _, v := range d.Data.Variants {
		for _, f := range v.Fields {
			if !positive(f.Type, d.Params[i], d) {
				return false
			}
		}
	}
	return true
}

func positive(t Type, formal, self *Decl) bool {
	if !MentionsFormal(t, formal) {
		return true
	}
	switch t := t.(type) {
	case *Subtype:
		return positive(t.Super, formal, self)
	case *Func:
		return !MentionsFormal(t.Domain, formal) && positive(t.Range, formal, self)
	case *Named:
		for i, a := range t.Actuals {
			if t.Decl != self && a.Type != nil && MentionsFormal(a.Type, formal) &&
				!(Covariant(t.Decl, i) && positive(a.Type, formal, self)) {
				return false
			}
		}
		return true
	}
	return SameShape(t, t, func(part, _ Type) bool { return positive(part, formal, self) })
}

func (c *comparer) actuals(a, b []Actual) bool { return slices.EqualFunc(a, b, c.actual) }
func (c *comparer) list(a, b []Expr) bool      { return slices.EqualFunc(a, b, c.exprs) }

func (c *comparer) actual(a, b Actual) bool {
	if a.Type != nil && b.Type != nil {
		return c.types(a.Type, b.Type)
	}
	return a.Type == b.Type && (a.Implied || b.Implied || c.exprs(a.Expr, b.Expr))
}

func (c *comparer) binders(a, b []*Var) bool {
	return slices.EqualFunc(a, b, func(x, y *Var) bool {
		c.pair(x, y)
		return c.types(x.Type, y.Type)
	})
}

func (c *comparer) exprs(a, b Expr) bool {
	if a == b {
		return true
	}
	switch a := a.(type) {
	case *Local:
		b, ok := b.(*Local)
		return ok && (a.Var == b.Var || slices.Contains(c.pairs, [2]*Var{a.Var, b.Var}))
	case *Ref:
		b, ok := b.(*Ref)
		return ok && a.Decl == b.Decl && (a.Decl.Is("equalities", "=") || a.Decl.Is("notequal", "/=") || c.actuals(a.Actuals, b.Actuals))
	case *Number:
		b, ok := b.(*Number)
		return ok && a.Value.Cmp(b.Value) == 0
	case *String:
		b, ok := b.(*String)
		return ok && a.Value == b.Value
	case *Apply:
		b, ok := b.(*Apply)
		return ok && c.exprs(a.Fun, b.Fun) && c.exprs(a.Arg, b.Arg)
	case *Tuple:
		b, ok := b.(*Tuple)
		return ok && c.list(a.Items, b.Items)
	case *Project:
		b, ok := b.(*Project)
		return ok && a.Index == b.Index && c.exprs(a.X, b.X)
	case *Record:
		b, ok := b.(*Record)
		return ok && slices.Equal(a.Names, b.Names) && c.list(a.Values, b.Values)
	case *Select:
		b, ok := b.(*Select)
		return ok && a.Name == b.Name && c.exprs(a.X, b.X)
	case *Lambda:
		b, ok := b.(*Lambda)
		return ok && c.binders(a.Params, b.Params) && c.exprs(a.Body, b.Body)
	case *Quant:
		b, ok := b.(*Quant)
		return ok && a.Exists == b.Exists && c.binders(a.Vars, b.Vars) && c.exprs(a.Body, b.Body)
	case *Let:
		b, ok := b.(*Let)
		return ok && c.exprs(a.Value, b.Value) && c.binders(a.Vars, b.Vars) && c.exprs(a.Body, b.Body)
	case *If:
		b, ok := b.(*If)
		return ok && c.exprs(a.Cond, b.Cond) && c.exprs(a.Then, b.Then) && c.exprs(a.Else, b.Else)
	case *NoCase:
		_, ok := b.(*NoCase)
		return ok
	case *Cases:
		b, ok := b.(*Cases)
		return ok && c.exprs(a.Subject, b.Subject) && c.exprs(a.Else, b.Else) &&
			slices.EqualFunc(a.Branches, b.Branches, func(x, y Branch) bool {
				return x.Index == y.Index && c.binders(x.Vars, y.Vars) && c.exprs(x.Body, y.Body)
			})
	case *Update:
		b, ok := b.(*Update)
		return ok && c.exprs(a.Target, b.Target) && slices.EqualFunc(a.Assigns, b.Assigns, c.assigns)
	case *List:
		b, ok := b.(*List)
		return ok && c.list(a.Items, b.Items)
	case *Array:
		b, ok := b.(*Array)
		return ok && c.list(a.Items, b.Items)
	case *Inject:
		b, ok := b.(*Inject)
		return ok && a.Index == b.Index && c.exprs(a.X, b.X)
	}
	return false
}

func (c *comparer) assigns(a, b Assign) bool {
	return a.Extend == b.Extend && c.exprs(a.Value, b.Value) && slices.EqualFunc(a.Path, b.Path, func(x, y Step) bool {
		return x.Kind == y.Kind && x.Name == y.Name && x.Index == y.Index && x.Accessor == y.Accessor && c.exprs(x.Arg, y.Arg)
	})
}
