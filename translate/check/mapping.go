package check

import (
	"slices"

	"pvsgo/translate/typed"
)

// An interpretation gives meanings to the uninterpreted declarations of a theory, as in
// th{{T := int}}, or makes them new, as in THEORY =.
//
// It works by copying, on demand, each declaration that depends on one of those.
// A copy's Params are the formals of the host, the theory in which the
// interpretation is written, followed by the Params of the original.
type interpretation struct {
	host     []*typed.Decl
	total    bool                     // every uninterpreted declaration of the theory has a value
	values   map[*typed.Decl]*meaning // the declarations that it interprets
	depends  map[*typed.Decl]bool
	copies   map[*typed.Decl]*typed.Decl
	theories map[*typed.Theory]*typed.Theory
}

// A meaning is the value of an interpreted declaration. It is empty if the declaration is just made new.
type meaning struct {
	typed.Actual
	name string // after ::=
}

// A mapping is an interpretation as some importer of its host sees it, and then any further ones.
// The nil mapping changes nothing.
type mapping struct {
	*interpretation
	actuals []typed.Actual // for the host's formals
	generic bool           // the host is imported without actuals
	next    *mapping
}

func (m *mapping) equals(other *mapping) bool {
	return m == other || m != nil && other != nil && m.interpretation == other.interpretation &&
		typed.EqualActuals(m.actuals, other.actuals) && m.next.equals(other.next)
}

// through returns m, which belongs to an import of outer's unit, as seen by an importer of outer.
func (m *mapping) through(outer *instance) *mapping {
	if m == nil {
		return outer.mapping
	}
	generic := m.generic || outer.generic() && len(m.host) > 0
	return &mapping{m.interpretation, outer.subst().Actuals(m.actuals), generic, m.next.through(outer)}
}

// then returns m followed by another mapping.
func (m *mapping) then(last *mapping) *mapping {
	if m == nil {
		return last
	}
	return &mapping{m.interpretation, last.apply(new(typed.Subst)).Actuals(m.actuals), m.generic, m.next.then(last)}
}

func (m *mapping) apply(s *typed.Subst) *typed.Subst {
	if m != nil {
		s.Redirect = m.redirect
	}
	return s
}

func (m *mapping) redirect(d *typed.Decl, actuals []typed.Actual) (*typed.Decl, []typed.Actual) {
	for ; m != nil; m = m.next {
		if m.affects(d) {
			d, actuals = m.copyOf(d), slices.Concat(m.actuals, actuals)
		}
	}
	return d, actuals
}

// use is like redirect for the first actuals of a name, which are unknown if a host is generic.
func (m *mapping) use(d *typed.Decl, actuals []typed.Actual) (*typed.Decl, []typed.Actual) {
	mapped, all := m.redirect(d, actuals)
	for ; m != nil; m = m.next {
		if m.generic && mapped != d {
			return mapped, nil
		}
	}
	return mapped, all
}

// affects reports whether d is interpreted or mentions, however indirectly, something that is.
func (in *interpretation) affects(d *typed.Decl) bool {
	if d.Data != nil {
		d = d.Data.Decl
	}
	if known, ok := in.depends[d]; ok || in.values[d] != nil {
		return known || in.values[d] != nil
	}
	in.depends[d] = false // while it is being looked at, for recursion
	if d.Kind == typed.FormalType || d.Kind == typed.FormalConst || d.Theory.Builtin && !in.touches(d.Theory) {
		return false
	}
	found := false
	probe := &typed.Subst{Redirect: func(used *typed.Decl, actuals []typed.Actual) (*typed.Decl, []typed.Actual) {
		found = found || in.affects(used)
		return used, actuals
	}}
	probe.Type(d.Type)
	probe.Expr(d.Body())
	if d.Data != nil {
		for _, v := range d.Data.Variants {
			probe.Fields(v.Fields)
		}
	}
	in.depends[d] = found
	return found
}

func (in *interpretation) touches(theory *typed.Theory) bool {
	for d := range in.values {
		if d.Theory == theory {
			return true
		}
	}
	return false
}

func (in *interpretation) inside() *typed.Subst {
	return (&mapping{interpretation: in, actuals: typed.Identity(in.host)}).apply(new(typed.Subst))
}

func (in *interpretation) copyOf(d *typed.Decl) *typed.Decl {
	if known := in.copies[d]; known != nil {
		return known
	}
	if d.Data != nil {
		in.copyDatatype(d.Data)
		return in.copies[d]
	}
	c, s, value := in.blank(d), in.inside(), in.values[d]
	if value != nil && value.Type != nil {
		return defineType(c, value.Type)
	}
	if len(d.TypeArgs) > 0 {
		c.TypeArgs = nil
		for _, arg := range d.TypeArgs {
			v := &typed.Var{Name: arg.Name, Pos: arg.Pos, Type: s.Type(arg.Type)}
			s.Set(arg, v.At(v.Pos))
			c.TypeArgs = append(c.TypeArgs, v)
		}
	}
	if c.Type = s.Type(d.Type); d.Synonym != nil {
		c.Synonym = s.Type(typed.WithAlias(d.Type, d.Synonym)).Written()
	}
	c.Define = func() typed.Definition {
		if value != nil {
			return typed.Definition{Body: value.Expr}
		}
		old := d.Definition()
		return typed.Definition{Body: s.Expr(old.Body), Measure: s.Expr(old.Measure), Order: s.Expr(old.Order), MeasureArity: old.MeasureArity}
	}
	return c
}

// blank starts the copy of d, which has no type or definition yet.
func (in *interpretation) blank(d *typed.Decl) *typed.Decl {
	theory := in.theories[d.Theory]
	if theory == nil {
		theory = &typed.Theory{Name: d.Theory.Name, Pos: d.Theory.Pos, Formals: slices.Concat(in.host, d.Theory.Formals)}
		theory.List = func() []*typed.Decl {
			decls := filter(d.Theory.Decls(), in.affects)
			copies := make([]*typed.Decl, len(decls))
			for i, original := range decls {
				copies[i] = in.copyOf(original)
			}
			return copies
		}
		in.theories[d.Theory] = theory
	}
	c := &typed.Decl{
		Kind: d.Kind, Name: d.Name, Pos: d.Pos, Theory: theory, Origin: d,
		Params: slices.Concat(in.host, d.Params), OwnParams: d.OwnParams,
		Nonempty: d.Nonempty, Keyword: d.Keyword, Macro: d.Macro, Generated: d.Generated, Arity: d.Arity,
	}
	if value := in.values[d]; value != nil {
		if c.Arity = 0; value.name != "" {
			c.Name = value.name
		}
	}
	in.copies[d] = c
	return c
}

func (in *interpretation) copyDatatype(old *typed.Datatype) {
	data := &typed.Datatype{Co: old.Co}
	var originals []*typed.Decl
	member := func(d *typed.Decl, v *typed.Variant) *typed.Decl {
		if in.copies[d] == nil {
			c := in.blank(d)
			c.Data, c.Variant = data, v
			originals = append(originals, d)
		}
		return in.copies[d]
	}
	data.Decl = member(old.Decl, nil)
	for _, original := range old.Variants {
		v := &typed.Variant{Index: original.Index}
		v.Constructor, v.Recognizer = member(original.Constructor, v), member(original.Recognizer, v)
		for _, accessor := range original.Accessors {
			v.Accessors = append(v.Accessors, member(accessor, nil))
		}
		data.Add(v)
	}
	s := in.inside()
	for i, original := range old.Variants {
		data.Variants[i].Fields = s.Fields(original.Fields)
	}
	for _, d := range originals {
		in.copies[d].Type = s.Type(d.Type)
	}
}
