package check

import (
	"slices"
	"strconv"

	"pvsgo/parser/ast"
	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// A derivation makes the functions that PVS generates for one datatype, each when it is first used.
type derivation struct {
	c     *Checker
	owner *entry
	at    ast.Span

	curried map[string]*entry // every, some and map, in the form f(p)(x)
	subterm *entry
	targets []*typed.Decl // the types that map leads to, once made
}

func (d *derivation) decl() *typed.Decl { return d.owner.usable().decl }
func (d *derivation) pos() source.Pos   { return d.at.Pos() }

func (d *derivation) self() *typed.Named {
	return &typed.Named{Decl: d.decl(), Actuals: typed.Identity(d.decl().Params)}
}

func (d *derivation) variable(name string, t typed.Type) *typed.Var {
	return &typed.Var{Name: name, Pos: d.pos(), Type: t}
}

// covariant returns the type parameters that every, some and map range over.
func (d *derivation) covariant() []*typed.Decl {
	var formals []*typed.Decl
	for i, f := range d.decl().Params {
		if typed.Covariant(d.decl(), i) {
			formals = append(formals, f)
		}
	}
	return formals
}

// A blueprint describes a generated function. Its body may call the function itself.
type blueprint struct {
	extra  []*typed.Decl // formals after the datatype's
	params [][]*typed.Var
	result typed.Type
	body   func(self *typed.Ref) typed.Expr
}

// declare adds a generated function to a unit. If plan returns nil, the datatype has no such function.
func (d *derivation) declare(u *unit, name string, plan func() *blueprint) *entry {
	en := u.add(ast.Ident{Span: d.at, Name: name}, valueClass, func(en *entry) {
		b := plan()
		if b == nil {
			return
		}
		decl := &typed.Decl{
			Kind: typed.Const, Name: name, Pos: d.pos(), Theory: u.theory, Arity: len(b.params), Generated: true,
			Params: slices.Concat(d.decl().Params, b.extra), Type: curriedType(b.params, b.result),
		}
		if u == d.owner.unit {
			decl.OwnParams = d.decl().OwnParams + len(b.extra)
		}
		en.decl = decl
		if b.body == nil {
			return
		} else if d.isRecursive() {
			decl.Kind = typed.Recursive
		}
		u.define(decl, func() typed.Definition { return typed.Definition{Body: curried(b.params, b.body(selfRef(decl)))} })
	})
	en.derived = true
	return en
}

func (d *derivation) isRecursive() bool {
	return slices.ContainsFunc(d.decl().Data.Variants, func(v *typed.Variant) bool {
		return slices.ContainsFunc(v.Fields, func(f typed.Field) bool { return occurs(d.decl(), f.Type) })
	})
}

// declareBoth adds f(a, b)(x), and f(a, b, x) as a call of it.
func (d *derivation) declareBoth(u *unit, name string, plan func() *blueprint) {
	first := d.declare(u, name, plan)
	if d.curried == nil {
		d.curried = map[string]*entry{}
	}
	d.curried[name] = first
	d.declare(u, name, func() *blueprint {
		b := plan()
		if b != nil {
			functions, x := b.params[0], b.params[1][0]
			b.params = [][]*typed.Var{append(functions, x)}
			b.body = func(self *typed.Ref) typed.Expr {
				return typed.Call(typed.Call(refTo(d.pos(), first.usable().decl, self.Actuals), uses(functions)...), x.At(x.Pos))
			}
		}
		return b
	})
}

// byCases returns a CASES over x with a branch for every constructor.
func (d *derivation) byCases(x *typed.Var, result typed.Type, body func(v *typed.Variant, fields []typed.Expr) typed.Expr) typed.Expr {
	cases := &typed.Cases{At: typed.At(d.pos()), Subject: x.At(x.Pos), T: result}
	for _, v := range d.decl().Data.Variants {
		vars := variablesOf(v.Fields, d.pos())
		cases.Branches = append(cases.Branches, typed.Branch{Index: v.Index, Vars: vars, Body: body(v, uses(vars))})
	}
	return cases
}

// declareBasics adds the generated functions that stand beside the datatype itself.
func (d *derivation) declareBasics(syntax *ast.Datatype) {
	u := d.owner.unit
	d.declare(u, "ord", d.planOrd)
	for _, subtype := range syntax.Subtypes {
		d.declare(u, subtype.Name, func() *blueprint { return d.planSubtype(syntax, subtype.Name) })
	}
	if len(syntax.Formals)+len(u.theory.Formals) > 0 {
		d.declareBoth(u, "every", func() *blueprint { return d.planEvery("every") })
		d.declareBoth(u, "some", func() *blueprint { return d.planEvery("some") })
		if u.datatype == "" {
			d.declareBoth(u, "map", d.planMap)
		}
	}
	if syntax.Co || !slices.ContainsFunc(syntax.Constructors, func(k *ast.Constructor) bool { return len(k.Accessors) > 0 }) {
		return
	}
	d.subterm = d.declare(u, "subterm", func() *blueprint { return d.planSubterm(false) })
	d.declare(u, "<<", func() *blueprint { return d.planSubterm(true) })
	d.declareReductions(u, "_nat", nil, d.c.natType)
	d.declareReductions(u, "_ordinal", nil, func() typed.Type { return d.c.namedType("ordinals", "ordinal") })
}

func (d *derivation) planOrd() *blueprint {
	c, x := d.c, d.variable("x", d.self())
	result := typed.TypeOf(c.required("naturalnumbers", "upto"), nil, c.numeral(d.pos(), len(d.decl().Data.Variants)-1))
	return &blueprint{params: [][]*typed.Var{{x}}, result: result, body: func(*typed.Ref) typed.Expr {
		return d.byCases(x, result, func(v *typed.Variant, _ []typed.Expr) typed.Expr { return c.numeral(d.pos(), v.Index) })
	}}
}

// planSubtype plans the predicate that has the name of one of the types after WITH SUBTYPES.
func (d *derivation) planSubtype(syntax *ast.Datatype, name string) *blueprint {
	c, x := d.c, d.variable("x", d.self())
	return &blueprint{params: [][]*typed.Var{{x}}, result: c.boolType(), body: func(*typed.Ref) typed.Expr {
		return d.byCases(x, c.boolType(), func(v *typed.Variant, _ []typed.Expr) typed.Expr {
			return c.orTruth(nil, d.pos(), syntax.Constructors[v.Index].Subtype.Name == name)
		})
	}}
}

var connectives = map[string]string{"every": "AND", "some": "OR"}

// planEvery plans every or some.
func (d *derivation) planEvery(name string) *blueprint {
	c, formals := d.c, d.covariant()
	if formals == nil {
		return nil
	}
	var predicates []*typed.Var
	for i, f := range formals {
		predicates = append(predicates, d.variable("p"+strconv.Itoa(i+1), c.predicateOver(&typed.Named{Decl: f})))
	}
	x := d.variable("x", d.self())
	return &blueprint{params: [][]*typed.Var{predicates, {x}}, result: c.boolType(), body: func(self *typed.Ref) typed.Expr {
		return d.overFields(name, x, func(part typed.Expr, t *typed.Named) typed.Expr {
			if i := slices.Index(formals, t.Decl); i >= 0 {
				return typed.Call(predicates[i].At(d.pos()), part)
			} else if t.Decl == d.decl() {
				return typed.Call(typed.Call(self, uses(predicates)...), part)
			}
			return nil
		})
	}}
}

// planSubterm plans subterm(x, y) or, if strict, x << y.
func (d *derivation) planSubterm(strict bool) *blueprint {
	c, x, y := d.c, d.variable("x", d.self()), d.variable("y", d.self())
	return &blueprint{params: [][]*typed.Var{{x, y}}, result: c.boolType(), body: func(*typed.Ref) typed.Expr {
		inside := d.overFields("some", y, func(part typed.Expr, t *typed.Named) typed.Expr {
			if t.Decl != d.decl() {
				return nil
			}
			return typed.Call(selfRef(d.subterm.usable().decl), x.At(x.Pos), part)
		})
		if strict {
			return inside
		}
		return c.logic("OR", c.equals(x.At(x.Pos), y.At(y.Pos)), inside)
	}}
}

// A leafTest returns what stands for a part of a named type, or nil to look inside it.
type leafTest func(part typed.Expr, t *typed.Named) typed.Expr

// atLeaf applies the test to x, as a member of each named type that its type is within.
func atLeaf(x typed.Expr, test leafTest) typed.Expr {
	for t := x.Type(); t != nil; t = typed.Super(t) {
		if named, ok := t.(*typed.Named); ok {
			if result := test(x, named); result != nil {
				return result
			}
		}
	}
	return nil
}

// overFields returns the formula that every, or some, leaf among the fields of x passes the test.
func (d *derivation) overFields(name string, x *typed.Var, test leafTest) typed.Expr {
	c := d.c
	return d.byCases(x, c.boolType(), func(_ *typed.Variant, fields []typed.Expr) typed.Expr {
		for i, field := range fields {
			fields[i] = c.overLeaves(name, field, test)
		}
		return c.orTruth(c.connect(connectives[name], fields...), d.pos(), name == "every")
	})
}

// overLeaves is like overFields for a value of any type. It returns nil if there is no leaf to test.
func (c *Checker) overLeaves(name string, x typed.Expr, test leafTest) typed.Expr {
	if formula := atLeaf(x, test); formula != nil {
		return formula
	}
	pos := x.Pos()
	var parts []typed.Expr
	switch t := typed.Base(x.Type()).(type) {
	case *typed.Func:
		v := &typed.Var{Name: "i", Pos: pos, Type: t.Domain}
		if body := c.overLeaves(name, typed.Call(x, v.At(pos)), test); body != nil {
			return &typed.Quant{At: typed.At(pos), Exists: name == "some", Vars: []*typed.Var{v}, Body: body}
		}
	case *typed.TupleType:
		for i := range t.Fields {
			parts = append(parts, c.overLeaves(name, typed.Component(x, i), test))
		}
	case *typed.RecordType:
		for _, f := range t.Fields {
			parts = append(parts, c.overLeaves(name, selector{name: f.Name}.of(x), test))
		}
	case *typed.Cotuple:
		for i := range t.Types {
			if inside := c.overLeaves(name, extraction(x, i), test); inside != nil {
				parts = append(parts, c.logic(map[string]string{"every": "IMPLIES", "some": "AND"}[name], c.recognizes(x, i), inside))
			}
		}
	case *typed.Named:
		found := false
		for i, a := range t.Actuals {
			if typed.Covariant(t.Decl, i) {
				item := &typed.Var{Name: "item", Pos: pos, Type: a.Type}
				body := c.overLeaves(name, item.At(pos), test)
				found = found || body != nil
				parts = append(parts, lambda([]*typed.Var{item}, c.orTruth(body, pos, name == "every")))
			}
		}
		if !found {
			return nil
		}
		return c.overItems(name, x, t, parts)
	}
	return c.connect(connectives[name], parts...)
}

// overItems returns every(functions)(x), or the like for some and map, which takes more actuals.
func (c *Checker) overItems(name string, x typed.Expr, t *typed.Named, functions []typed.Expr, more ...typed.Actual) typed.Expr {
	var en *entry
	if d := c.derived[t.Decl]; d != nil {
		en = d.curried[name]
	}
	if en == nil || en.usable().decl == nil {
		fail(x.Pos(), "this needs the function %s of the datatype %s, which has none", name, t.Decl.Name)
	}
	return typed.Call(typed.Call(refTo(x.Pos(), en.decl, slices.Concat(t.Actuals, more)), functions...), x)
}
