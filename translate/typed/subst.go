package typed

import (
	"maps"
	"slices"
)

// A Subst replaces formals and variables, all at once. The zero value replaces
// nothing. Finish setting it up before applying it: it remembers its results.
//
// A type that mentions nothing replaced is returned as it is. Otherwise each
// bound variable is renamed to a fresh one, so nothing is captured.
type Subst struct {
	formals []*Decl
	actuals []Actual
	vars    map[*Var]Expr
	renamed map[*Var]*Var
	done    map[Type]Type

	// Redirect, if set, may replace each use of a declaration by a use of
	// another. It is given the actuals after substitution.
	Redirect func(*Decl, []Actual) (*Decl, []Actual)

	// Replace, if set, may give an expression that takes the place of one, as it stands before substitution.
	Replace func(Expr) Expr
}

// Bind returns the substitution of actuals for formals. A formal whose actual
// is missing or empty stays as it is.
func Bind(formals []*Decl, actuals []Actual) *Subst {
	return &Subst{formals: formals[:min(len(formals), len(actuals))], actuals: actuals}
}

// Set makes s replace v by value, and returns s.
func (s *Subst) Set(v *Var, value Expr) *Subst {
	if s.vars == nil {
		s.vars = map[*Var]Expr{}
	}
	s.vars[v] = value
	return s
}

// SetAll makes s replace one variable by value, or several by its components.
func (s *Subst) SetAll(vars []*Var, value Expr) *Subst {
	if len(vars) == 1 {
		return s.Set(vars[0], value)
	}
	for i, v := range vars {
		s.Set(v, Component(value, i))
	}
	return s
}

func (s *Subst) actualOf(formal *Decl) Actual {
	if i := slices.Index(s.formals, formal); i >= 0 {
		return s.actuals[i]
	}
	return Actual{}
}

func (s *Subst) idle() bool {
	return len(s.formals)+len(s.vars)+len(s.renamed) == 0 && s.Redirect == nil && s.Replace == nil
}

func (s *Subst) affects(t Type) bool {
	if s.Redirect != nil {
		return true
	}
	if s.idle() {
		return false
	}
	for _, x := range freeIn(t) {
		switch x := x.(type) {
		case *Var:
			if s.vars[x] != nil || s.renamed[x] != nil {
				return true
			}
		case *Decl:
			a := s.actualOf(x)
			if n, ok := a.Type.(*Named); ok && n.Decl == x {
				continue
			}
			if r, ok := a.Expr.(*Ref); ok && r.Decl == x {
				continue
			}
			if a != (Actual{}) {
				return true
			}
		}
	}
	return false
}

// under returns the substitution for the scope of vars, and their new selves.
func (s *Subst) under(vars []*Var) (*Subst, []*Var) {
	fresh := make([]*Var, len(vars))
	for i, v := range vars {
		s, fresh[i] = s.underOne(v)
	}
	return s, fresh
}

func (s *Subst) underOne(v *Var) (*Subst, *Var) {
	if v == nil {
		return s, nil
	}
	if fresh := s.renamed[v]; fresh != nil {
		return s, fresh
	}
	fresh := &Var{Name: v.Name, Pos: v.Pos, Type: s.Type(v.Type), Inferred: v.Inferred}
	if s.vars[v] != nil { // shadowed: what s remembers does not hold in this scope
		s = &Subst{formals: s.formals, actuals: s.actuals, vars: s.vars, renamed: maps.Clone(s.renamed), Redirect: s.Redirect, Replace: s.Replace}
	}
	if s.renamed == nil {
		s.renamed = map[*Var]*Var{}
	}
	s.renamed[v] = fresh
	return s, fresh
}

// Actuals applies s to each actual.
func (s *Subst) Actuals(actuals []Actual) []Actual {
	if len(actuals) == 0 {
		return nil
	}
	out := make([]Actual, len(actuals))
	for i, a := range actuals {
		out[i] = Actual{Type: s.Type(a.Type), Expr: s.Expr(a.Expr), Implied: a.Implied}
	}
	return out
}

// Fields applies s to the fields of a tuple, record or constructor.
func (s *Subst) Fields(fields []Field) []Field {
	out := make([]Field, len(fields))
	for i, f := range fields {
		out[i] = Field{Name: f.Name, Type: s.Type(f.Type)}
		s, out[i].Var = s.underOne(f.Var)
	}
	return out
}

func (s *Subst) use(d *Decl, actuals []Actual) (*Decl, []Actual) {
	if s.Redirect != nil {
		return s.Redirect(d, s.Actuals(actuals))
	}
	return d, s.Actuals(actuals)
}

// Type applies s to t, which may be nil.
func (s *Subst) Type(t Type) Type {
	if t == nil || !s.affects(t) {
		return t
	}
	if n, ok := t.(*Named); ok && n.alias == nil {
		if a := s.actualOf(n.Decl); a.Type != nil {
			return a.Type
		}
	}
	if out, ok := s.done[t]; ok {
		return out
	}
	out := s.structure(t)
	if alias := t.Written(); alias != nil {
		d, actuals := s.use(alias.Decl, alias.Actuals)
		out = WithAlias(out, &Alias{d, actuals, s.exprs(alias.Args)})
	}
	if s.done == nil {
		s.done = map[Type]Type{}
	}
	s.done[t] = out
	return out
}

func (s *Subst) structure(t Type) Type {
	switch t := t.(type) {
	case *Named:
		if a := s.actualOf(t.Decl); a.Type != nil {
			return a.Type
		}
		return TypeOf(s.use(t.Decl, t.Actuals))
	case *Subtype:
		return &Subtype{Super: s.Type(t.Super), Pred: s.Expr(t.Pred)}
	case *Func:
		inner, v := s.underOne(t.Var)
		return &Func{Var: v, Domain: s.Type(t.Domain), Range: inner.Type(t.Range)}
	case *TupleType:
		return &TupleType{Fields: s.Fields(t.Fields)}
	case *RecordType:
		return &RecordType{Fields: s.Fields(t.Fields), index: t.index}
	default:
		sides := slices.Clone(t.(*Cotuple).Types)
		for i, side := range sides {
			sides[i] = s.Type(side)
		}
		return &Cotuple{Types: sides}
	}
}

func (s *Subst) exprs(list []Expr) []Expr {
	if len(list) == 0 {
		return nil
	}
	out := make([]Expr, len(list))
	for i, e := range list {
		out[i] = s.Expr(e)
	}
	return out
}

// Expr applies s to e, which may be nil.
func (s *Subst) Expr(e Expr) Expr {
	if s.idle() {
		return e
	}
	if s.Replace != nil && e != nil {
		if replaced := s.Replace(e); replaced != nil {
			return replaced
		}
	}
	switch e := e.(type) {
	case *Local:
		if v := s.renamed[e.Var]; v != nil {
			return &Local{e.At, v}
		}
		if value := s.vars[e.Var]; value != nil {
			return value
		}
	case *Ref:
		if a := s.actualOf(e.Decl); a.Expr != nil {
			return a.Expr
		}
		if d, actuals := s.use(e.Decl, e.Actuals); d != e.Decl || len(actuals) > 0 {
			return &Ref{At: e.At, Decl: d, Actuals: actuals}
		}
	case *Apply:
		return &Apply{At: e.At, Fun: s.Expr(e.Fun), Arg: s.Expr(e.Arg), Known: s.Type(e.Known)}
	case *Tuple:
		return &Tuple{At: e.At, Items: s.exprs(e.Items)}
	case *Project:
		x := s.Expr(e.X)
		if _, ok := e.X.(*Local); ok {
			return Component(x, e.Index)
		}
		return &Project{At: e.At, X: x, Index: e.Index}
	case *Record:
		return &Record{At: e.At, Names: e.Names, Values: s.exprs(e.Values)}
	case *Select:
		return &Select{At: e.At, X: s.Expr(e.X), Name: e.Name}
	case *Lambda:
		inner, params := s.under(e.Params)
		return &Lambda{At: e.At, Params: params, Body: inner.Expr(e.Body)}
	case *Quant:
		inner, vars := s.under(e.Vars)
		return &Quant{e.At, e.Exists, vars, inner.Expr(e.Body)}
	case *Let:
		value := s.Expr(e.Value)
		inner, vars := s.under(e.Vars)
		return &Let{At: e.At, Vars: vars, Value: value, Body: inner.Expr(e.Body)}
	case *If:
		return &If{e.At, s.Expr(e.Cond), s.Expr(e.Then), s.Expr(e.Else), e.Guard, s.Type(e.T)}
	case *NoCase:
		return &NoCase{e.At, s.Type(e.T)}
	case *Cases:
		out := &Cases{At: e.At, Subject: s.Expr(e.Subject), Else: s.Expr(e.Else), T: s.Type(e.T)}
		for _, b := range e.Branches {
			inner, vars := s.under(b.Vars)
			out.Branches = append(out.Branches, Branch{b.Index, vars, inner.Expr(b.Body)})
		}
		return out
	case *Update:
		out := &Update{At: e.At, Target: s.Expr(e.Target), T: s.Type(e.T)}
		for _, a := range e.Assigns {
			out.Assigns = append(out.Assigns, Assign{s.path(a.Path), s.Expr(a.Value), a.Extend})
		}
		return out
	case *List:
		return &List{e.At, s.exprs(e.Items), s.Type(e.T)}
	case *Array:
		return &Array{e.At, s.exprs(e.Items), s.Type(e.T)}
	case *Inject:
		return &Inject{e.At, e.Index, s.Expr(e.X), s.Type(e.T)}
	}
	return e
}

func (s *Subst) path(path []Step) []Step {
	path = slices.Clone(path)
	for i := range path {
		step := &path[i]
		step.Arg = s.Expr(step.Arg)
		if step.Kind == AccessorStep && s.Redirect != nil {
			step.Accessor, _ = s.Redirect(step.Accessor, Identity(step.Accessor.Params))
		}
	}
	return path
}
