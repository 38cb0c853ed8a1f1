package check

import (
	"slices"
	"strconv"

	"pvsgo/parser/ast"
	"pvsgo/translate/typed"
)

// This file generates the functions that rebuild a datatype's value: map, reduce and coreduce.

func (d *derivation) formalType(u *unit, name string) *typed.Decl {
	return &typed.Decl{Kind: typed.FormalType, Name: name, Pos: d.pos(), Theory: u.theory}
}

// mapTargets returns a new formal for each covariant one.
func (d *derivation) mapTargets() []*typed.Decl {
	if d.targets == nil {
		for _, f := range d.covariant() {
			d.targets = append(d.targets, d.formalType(d.owner.unit, f.Name+"1"))
		}
	}
	return d.targets
}

// declareMap fills the theory NAME_adt_map.
func (d *derivation) declareMap(u *unit) {
	u.essential(func() { u.theory.Formals = slices.Concat(d.decl().Params, d.mapTargets()) })
	d.declareBoth(u, "map", d.planMap)
	d.declare(u, "every", d.planRelation)
}

// mapped returns the datatype's actuals once map has changed them.
func (d *derivation) mapped() []typed.Actual {
	actuals := d.self().Actuals
	for i, f := range d.covariant() {
		actuals[slices.Index(d.decl().Params, f)].Type = &typed.Named{Decl: d.mapTargets()[i]}
	}
	return actuals
}

func (d *derivation) planMap() *blueprint {
	formals, targets := d.covariant(), d.mapTargets()
	if formals == nil {
		return nil
	}
	var functions []*typed.Var
	for i, f := range formals {
		functions = append(functions, d.variable("f"+strconv.Itoa(i+1), &typed.Func{Domain: &typed.Named{Decl: f}, Range: &typed.Named{Decl: targets[i]}}))
	}
	x, result := d.variable("x", d.self()), &typed.Named{Decl: d.decl(), Actuals: d.mapped()}
	return &blueprint{extra: targets, params: [][]*typed.Var{functions, {x}}, result: result, body: func(self *typed.Ref) typed.Expr {
		return d.byCases(x, result, func(v *typed.Variant, fields []typed.Expr) typed.Expr {
			d.c.rebuildAll(fields, func(part typed.Expr, t *typed.Named) typed.Expr {
				if i := slices.Index(formals, t.Decl); i >= 0 {
					return typed.Call(functions[i].At(d.pos()), part)
				} else if t.Decl == d.decl() {
					return typed.Call(typed.Call(self, uses(functions)...), part)
				}
				return nil
			})
			return callIfAny(refTo(d.pos(), v.Constructor, result.Actuals), fields)
		})
	}}
}

// planRelation plans every(R)(x, y): the two have one structure, with items that R relates.
// It has a body only where the items are the fields themselves.
func (d *derivation) planRelation() *blueprint {
	c, formals, targets := d.c, d.covariant(), d.mapTargets()
	if formals == nil {
		return nil
	}
	var relations []*typed.Var
	for i, f := range formals {
		relations = append(relations, d.variable("R"+strconv.Itoa(i+1), c.predicateOver(tupleOf(&typed.Named{Decl: f}, &typed.Named{Decl: targets[i]}))))
	}
	x, y := d.variable("x", d.self()), d.variable("y", &typed.Named{Decl: d.decl(), Actuals: d.mapped()})
	b := &blueprint{extra: targets, params: [][]*typed.Var{relations, {x, y}}, result: c.boolType()}
	for _, v := range d.decl().Data.Variants {
		for _, f := range v.Fields {
			n, _ := typed.Base(f.Type).(*typed.Named)
			holdsItems := occurs(d.decl(), f.Type) || slices.ContainsFunc(formals, func(formal *typed.Decl) bool { return occurs(formal, f.Type) })
			if holdsItems && (n == nil || n.Decl != d.decl() && !slices.Contains(formals, n.Decl)) {
				return b
			}
		}
	}
	b.body = func(self *typed.Ref) typed.Expr {
		return d.byCases(x, c.boolType(), func(v *typed.Variant, fields []typed.Expr) typed.Expr {
			conjuncts := []typed.Expr{c.recognizes(y.At(y.Pos), v.Index)}
			for j, other := range partsOf(y.At(y.Pos), v.Index) {
				if n, _ := typed.Base(fields[j].Type()).(*typed.Named); n != nil && n.Decl == d.decl() {
					conjuncts = append(conjuncts, typed.Call(typed.Call(self, uses(relations)...), fields[j], other))
				} else if n != nil && slices.Contains(formals, n.Decl) {
					conjuncts = append(conjuncts, typed.Call(relations[slices.Index(formals, n.Decl)].At(d.pos()), fields[j], other))
				}
			}
			return c.connect("AND", conjuncts...)
		})
	}
	return b
}

func callIfAny(f typed.Expr, args []typed.Expr) typed.Expr {
	if len(args) == 0 {
		return f
	}
	return typed.Call(f, args...)
}

// declareReduce fills the theory NAME_adt_reduce.
func (d *derivation) declareReduce(u *unit) {
	result := d.formalType(u, "range")
	u.essential(func() { u.theory.Formals = append(slices.Clip(d.decl().Params), result) })
	d.declareReductions(u, "", []*typed.Decl{result}, func() typed.Type { return &typed.Named{Decl: result} })
}

func (d *derivation) declareReductions(u *unit, suffix string, extra []*typed.Decl, result func() typed.Type) {
	d.declare(u, "reduce"+suffix, func() *blueprint { return d.planReduce(extra, result(), false) })
	d.declare(u, "REDUCE"+suffix, func() *blueprint { return d.planReduce(extra, result(), true) })
}

// planReduce plans reduce, which takes a function for each constructor. Those of REDUCE also get the whole value.
func (d *derivation) planReduce(extra []*typed.Decl, result typed.Type, withWhole bool) *blueprint {
	x := d.variable("x", d.self())
	// reduced returns the arguments for a constructor's function, given how to reduce a part.
	reduced := func(fields []typed.Expr, reduce func(part typed.Expr) typed.Expr) []typed.Expr {
		d.c.rebuildAll(fields, func(part typed.Expr, t *typed.Named) typed.Expr {
			if t.Decl != d.decl() {
				return nil
			}
			return reduce(part)
		})
		if withWhole {
			return append(fields, x.At(x.Pos))
		}
		return fields
	}
	var functions []*typed.Var
	for _, v := range d.decl().Data.Variants {
		vars := variablesOf(v.Fields, d.pos())
		args := reduced(uses(vars), func(typed.Expr) typed.Expr { return d.variable("part", result).At(d.pos()) })
		t := result
		if len(args) > 0 {
			params := append(vars, x)[:len(args)]
			for i, arg := range args {
				if local, ok := arg.(*typed.Local); !ok || local.Var != params[i] {
					params[i] = d.variable(params[i].Name, arg.Type())
				}
			}
			t = typed.FuncOf(params, result)
		}
		functions = append(functions, d.variable(v.Recognizer.Name+"_fun", t))
	}
	return &blueprint{extra: extra, params: [][]*typed.Var{functions, {x}}, result: result, body: func(self *typed.Ref) typed.Expr {
		return d.byCases(x, result, func(v *typed.Variant, fields []typed.Expr) typed.Expr {
			return callIfAny(functions[v.Index].At(d.pos()), reduced(fields, func(part typed.Expr) typed.Expr {
				return typed.Call(typed.Call(self, uses(functions)...), part)
			}))
		})
	}}
}

// declareCoreduce fills the theory NAME_codt_coreduce: the datatype NAME_struct, which is one
// layer of the codatatype over a domain, and coreduce, which unfolds a function to such layers.
func (d *derivation) declareCoreduce(u *unit) {
	domain := d.formalType(u, "domain")
	u.theory.Formals = append(slices.Clip(d.decl().Params), domain)
	c, seed := d.c, &typed.Named{Decl: domain}
	e := u.env()
	member := func(kind typed.Kind, name string, class class) *typed.Decl {
		id := ast.Ident{Span: d.at, Name: name}
		en := u.add(id, class, nil)
		en.decl = e.newDecl(kind, id)
		return en.decl
	}
	layer := member(typed.DataType, d.decl().Name+"_struct", typeClass)
	layer.Data = &typed.Datatype{Decl: layer}
	self := &typed.Named{Decl: layer, Actuals: typed.Identity(layer.Params)}
	for _, original := range d.decl().Data.Variants {
		v := &typed.Variant{Index: original.Index}
		v.Constructor = member(typed.Constructor, "inj_"+original.Constructor.Name, valueClass)
		v.Recognizer = member(typed.Recognizer, "inj_"+original.Recognizer.Name, valueClass)
		v.Recognizer.Type = c.predicateOver(self)
		made := c.madeBy(self, []*typed.Variant{v})
		vars := variablesOf(original.Fields, d.pos())
		for i, part := range uses(vars) {
			vars[i] = d.variable("inj_"+vars[i].Name, c.rebuild(part, func(_ typed.Expr, t *typed.Named) typed.Expr {
				if t.Decl != d.decl() {
					return nil
				}
				return d.variable("part", seed).At(d.pos())
			}).Type())
			accessor := member(typed.Accessor, vars[i].Name, valueClass)
			accessor.Data, accessor.Type = layer.Data, &typed.Func{Domain: made, Range: vars[i].Type}
			v.Accessors = append(v.Accessors, accessor)
		}
		if v.Fields, v.Constructor.Type = typed.NewFields(vars), made; len(vars) > 0 {
			v.Constructor.Type = typed.FuncOf(vars, made)
		}
		v.Constructor.Data, v.Constructor.Variant, v.Recognizer.Data, v.Recognizer.Variant = layer.Data, v, layer.Data, v
		layer.Data.Add(v)
	}
	d.declare(u, "coreduce", func() *blueprint { // infinite values cannot be built, so it has no body
		op, x := d.variable("op", &typed.Func{Domain: seed, Range: self}), d.variable("x", seed)
		return &blueprint{extra: []*typed.Decl{domain}, params: [][]*typed.Var{{op}, {x}}, result: d.self()}
	})
}

func (c *Checker) rebuildAll(values []typed.Expr, leaf leafTest) (changed bool) {
	for i, x := range values {
		values[i] = c.rebuild(x, leaf)
		changed = changed || values[i] != x
	}
	return changed
}

// rebuild returns x with each leaf inside it replaced, or x itself if it has none.
func (c *Checker) rebuild(x typed.Expr, leaf leafTest) typed.Expr {
	if replaced := atLeaf(x, leaf); replaced != nil {
		return replaced
	}
	pos, at := x.Pos(), typed.At(x.Pos())
	// function returns LAMBDA (v: t): body(v) with the leaves replaced.
	function := func(t typed.Type, body func(v typed.Expr) typed.Expr) (*typed.Lambda, bool) {
		v := &typed.Var{Name: "v", Pos: pos, Type: t}
		values := []typed.Expr{body(v.At(pos))}
		changed := c.rebuildAll(values, leaf)
		return lambda([]*typed.Var{v}, values[0]), changed
	}
	same := func(v typed.Expr) typed.Expr { return v }
	switch t := typed.Base(x.Type()).(type) {
	case *typed.Func:
		if f, changed := function(t.Domain, func(v typed.Expr) typed.Expr { return typed.Call(x, v) }); changed {
			return f
		}
	case *typed.TupleType:
		if tuple := narrowed(x, t).(*typed.Tuple); c.rebuildAll(tuple.Items, leaf) {
			return tuple
		}
	case *typed.RecordType:
		if record := narrowed(x, t).(*typed.Record); c.rebuildAll(record.Values, leaf) {
			return record
		}
	case *typed.Cotuple:
		result, found := &typed.Cotuple{}, false
		cases := &typed.Cases{At: at, Subject: x, T: result}
		for i, side := range t.Types {
			f, changed := function(side, same)
			found, result.Types = found || changed, append(result.Types, f.Body.Type())
			cases.Branches = append(cases.Branches, typed.Branch{Index: i, Vars: f.Params, Body: &typed.Inject{At: at, Index: i, X: f.Body, T: result}})
		}
		if found {
			return cases
		}
	case *typed.Named:
		var functions []typed.Expr
		var targets []typed.Actual
		found := false
		for i, a := range t.Actuals {
			if typed.Covariant(t.Decl, i) {
				f, changed := function(a.Type, same)
				found, functions, targets = found || changed, append(functions, f), append(targets, typed.Actual{Type: f.Body.Type()})
			}
		}
		if found {
			return c.overItems("map", x, t, functions, targets...)
		}
	}
	return x
}
