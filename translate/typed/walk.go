package typed

import "slices"

// Children calls visit on each direct subexpression of e, in the order of
// evaluation. It enters neither types nor actuals.
func Children(e Expr, visit func(Expr)) {
	each := func(list ...Expr) {
		for _, x := range list {
			if x != nil {
				visit(x)
			}
		}
	}
	switch e := e.(type) {
	case *Apply:
		each(e.Fun, e.Arg)
	case *Tuple:
		each(e.Items...)
	case *Project:
		visit(e.X)
	case *Record:
		each(e.Values...)
	case *Select:
		visit(e.X)
	case *Lambda:
		visit(e.Body)
	case *Quant:
		visit(e.Body)
	case *Let:
		each(e.Value, e.Body)
	case *If:
		each(e.Cond, e.Then, e.Else)
	case *Cases:
		visit(e.Subject)
		for _, b := range e.Branches {
			visit(b.Body)
		}
		each(e.Else)
	case *Update:
		visit(e.Target)
		for _, a := range e.Assigns {
			for _, step := range a.Path {
				each(step.Arg)
			}
			visit(a.Value)
		}
	case *List:
		each(e.Items...)
	case *Array:
		each(e.Items...)
	case *Inject:
		visit(e.X)
	}
}

// Walk visits e and all the expressions within it, each before its parts.
func Walk(e Expr, visit func(Expr)) {
	if e != nil {
		visit(e)
		Children(e, func(part Expr) { Walk(part, visit) })
	}
}

// Contains reports whether e, or an expression within it, passes a test.
func Contains(e Expr, test func(Expr) bool) (found bool) {
	Walk(e, func(part Expr) { found = found || test(part) })
	return found
}

// Names reports whether e refers to d.
func Names(e Expr, d *Decl) bool {
	return Contains(e, func(part Expr) bool {
		ref, ok := part.(*Ref)
		return ok && ref.Decl == d
	})
}

// IsClosed reports whether t mentions no variable and no formal.
func IsClosed(t Type) bool { return len(freeIn(t)) == 0 }

// Mentions reports whether v occurs free in t.
func Mentions(t Type, v *Var) bool { return slices.Contains(freeIn(t), any(v)) }

// MentionsFormal reports whether a formal occurs in t.
func MentionsFormal(t Type, formal *Decl) bool { return slices.Contains(freeIn(t), any(formal)) }

// FreeVars lists the variables that are free in e.
func FreeVars(e Expr) []*Var {
	vars, _ := Free(Actual{Expr: e})
	return vars
}

// Free returns the variables and formals that occur free in a type or an
// expression, including in the types and actuals inside it, in order of appearance.
func Free(a Actual) (vars []*Var, formals []*Decl) {
	var c collector
	c.actuals([]Actual{a})
	for _, x := range c.free() {
		if v, ok := x.(*Var); ok {
			vars = append(vars, v)
		} else {
			formals = append(formals, x.(*Decl))
		}
	}
	return vars, formals
}

// An Extent measures a type or an expression, in which substitution may have shared parts, as it would be written out.
type Extent struct {
	Depth int32 // of types inside types, including those in predicates
	Parts int32 // the most nodes of expressions that any one level holds
}

// ExtentOf measures a type or an expression.
func ExtentOf(a Actual) Extent {
	if a.Type != nil {
		freeIn(a.Type)
		return a.Type.header().extent
	}
	var c collector
	c.expr(a.Expr)
	return c.extent()
}

func freeIn(t Type) []any {
	h := t.header()
	if !h.freeKnown {
		var c collector
		c.parts(t)
		h.free, h.freeKnown, h.extent = c.free(), true, c.extent()
	}
	return h.free
}

// A collector gathers the variables and formals that are used, and those that are bound.
type collector struct {
	used  []any
	bound []*Var
	nodes int32  // of the expressions visited
	inner Extent // the greatest among the types visited
}

func (c *collector) extent() Extent { return Extent{c.inner.Depth + 1, max(c.inner.Parts, c.nodes)} }

func (c *collector) free() []any {
	const searchLimit = 16
	var free []any
	if len(c.used)+len(c.bound) <= searchLimit {
		for _, x := range c.used {
			if v, _ := x.(*Var); !slices.Contains(free, x) && !slices.Contains(c.bound, v) {
				free = append(free, x)
			}
		}
		return free
	}
	skip := map[any]bool{}
	for _, v := range c.bound {
		skip[v] = true
	}
	for _, x := range c.used {
		if !skip[x] {
			skip[x] = true
			free = append(free, x)
		}
	}
	return free
}

func (c *collector) typ(t Type) {
	if t != nil {
		c.used = append(c.used, freeIn(t)...)
		own := t.header().extent
		c.inner = Extent{max(c.inner.Depth, own.Depth), max(c.inner.Parts, own.Parts)}
	}
}

func (c *collector) bind(vars ...*Var) {
	for _, v := range vars {
		if v != nil {
			c.bound = append(c.bound, v)
			c.typ(v.Type)
			if v.Type != nil && v.Type.Written() == nil { // it is spelt out for each variable that shares it
				c.nodes = min(c.nodes+v.Type.header().extent.Parts, sizeCeiling)
			}
		}
	}
}

func (c *collector) fields(fields []Field) {
	for _, f := range fields {
		c.typ(f.Type)
		c.bind(f.Var)
	}
}

func (c *collector) actuals(actuals []Actual) {
	for _, a := range actuals {
		if a.Expr != nil {
			c.expr(a.Expr)
		}
		c.typ(a.Type)
	}
}

func (c *collector) parts(t Type) {
	if alias := t.Written(); alias != nil {
		c.actuals(alias.Actuals)
		for _, arg := range alias.Args {
			c.expr(arg)
		}
	}
	switch t := t.(type) {
	case *Named:
		if t.Decl.Kind == FormalType {
			c.used = append(c.used, t.Decl)
		}
		c.actuals(t.Actuals)
	case *Subtype:
		c.typ(t.Super)
		c.expr(t.Pred)
	case *Func:
		c.typ(t.Domain)
		c.bind(t.Var)
		c.typ(t.Range)
	case *TupleType:
		c.fields(t.Fields)
	case *RecordType:
		c.fields(t.Fields)
	case *Cotuple:
		for _, side := range t.Types {
			c.typ(side)
		}
	}
}

func (c *collector) expr(e Expr) {
	c.nodes = min(c.nodes+1, sizeCeiling)
	switch e := e.(type) {
	case *Local:
		c.used = append(c.used, e.Var)
	case *Ref:
		if e.Decl.Kind == FormalConst {
			c.used = append(c.used, e.Decl)
		}
		c.actuals(e.Actuals)
	case *Apply:
		c.typ(e.Known)
	case *Lambda:
		c.bind(e.Params...)
	case *Quant:
		c.bind(e.Vars...)
	case *Let:
		c.bind(e.Vars...)
	case *Cases:
		c.typ(e.T)
		for _, b := range e.Branches {
			c.bind(b.Vars...)
		}
	case *If, *NoCase, *Update, *List, *Array, *Inject:
		c.typ(e.Type())
	}
	Children(e, c.expr)
}
