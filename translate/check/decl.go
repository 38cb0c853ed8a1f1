package check

import (
	"slices"
	"strings"

	"pvsgo/parser/ast"
	"pvsgo/translate/typed"
)

// declareFormals declares the parameters of a theory or a top-level datatype.
func (u *unit) declareFormals(module ast.Decl) {
	head := module.Head()
	for _, syntax := range head.Formals {
		e := u.env()
		switch syntax := syntax.(type) {
		case *ast.TypeDecl, *ast.ConstDecl:
			f := u.newFormal(syntax)
			u.addFormal(f)
			// The prelude does without the predicates that it never mentions, to keep restrict light.
			if hasPredicate(syntax) && (!u.inPrelude() || strings.Contains(head.File.Text[head.From:head.To], f.Name+predSuffix)) {
				u.addFormal(u.c.predicateFormal(f))
			}
			if len(syntax.Head().Params) > 0 {
				u.addFormal(u.c.familyFormal(f))
			}
			u.essential(func() { e.typeFormal(f, syntax) })
		case *ast.TheoryDecl:
			u.essential(func() { u.declareTheoryFormal(syntax) })
		default:
			u.declare(syntax)
		}
	}
}

// predSuffix ends the name of the predicate that T: TYPE FROM S declares.
const predSuffix = "_pred"

func (u *unit) newFormal(syntax ast.Decl) *typed.Decl {
	name := syntax.Head().Name
	f := &typed.Decl{Kind: typed.FormalConst, Name: name.Name, Pos: name.Pos(), Theory: u.theory}
	if _, ok := syntax.(*ast.TypeDecl); ok {
		f.Kind = typed.FormalType
	}
	return f
}

func hasPredicate(formal ast.Decl) bool {
	t, ok := formal.(*ast.TypeDecl)
	return ok && t.Relation == ast.SubtypeFrom
}

// predicateFormal returns S_pred for the formal S. It gets its type with S.
func (c *Checker) predicateFormal(f *typed.Decl) *typed.Decl {
	c.predicates[f] = &typed.Decl{Kind: typed.FormalConst, Name: f.Name + predSuffix, Pos: f.Pos, Theory: f.Theory, PredicateOf: f}
	return c.predicates[f]
}

func (u *unit) addFormal(f *typed.Decl) {
	u.theory.Formals = append(u.theory.Formals, f)
	span := ast.Span{File: f.Pos.File, From: int32(f.Pos.Offset)}
	en := u.add(ast.Ident{Span: span, Name: f.Name}, classOf(f), func(*entry) {})
	en.decl, en.private = f, true
}

// typeFormal fills in the type, or the supertype, of a formal.
func (e *env) typeFormal(f *typed.Decl, syntax ast.Decl) {
	switch syntax := syntax.(type) {
	case *ast.TypeDecl:
		if len(syntax.Params) > 0 {
			e.typeFamily(f, syntax.Params[0])
		}
		f.Nonempty, f.Structural = syntax.NonEmpty, syntax.Relation == ast.StructuralSubtype
		if syntax.Type != nil {
			f.Type = e.typ(syntax.Type)
		}
		if pred := e.unit.c.predicates[f]; pred != nil {
			pred.Type = e.unit.c.predicateOver(f.Type)
		}
	case *ast.ConstDecl:
		f.Type = e.typ(syntax.Type)
	default:
		fail(syntax.Pos(), "the parameters of a declaration must be types or constants")
	}
}

// begin returns a new declaration, and the place where its own formals are in scope.
func (e *env) begin(kind typed.Kind, name ast.Ident, formals []ast.Decl) (*typed.Decl, *env) {
	inner := *e
	for _, syntax := range formals {
		f := e.unit.newFormal(syntax)
		added := []*typed.Decl{f}
		if hasPredicate(syntax) {
			added = append(added, e.unit.c.predicateFormal(f))
		}
		if len(syntax.Head().Params) > 0 {
			added = append(added, e.unit.c.familyFormal(f))
		}
		inner.typeFormal(f, syntax)
		inner.formals = slices.Concat(inner.formals, added)
	}
	return inner.newDecl(kind, name), &inner
}

// newDecl returns a declaration whose parameters are all the formals in scope.
func (e *env) newDecl(kind typed.Kind, name ast.Ident) *typed.Decl {
	theory := e.unit.theory
	return &typed.Decl{
		Kind: kind, Name: name.Name, Pos: name.Pos(), Theory: theory,
		Params: append(slices.Clip(theory.Formals), e.formals...), OwnParams: len(e.formals),
	}
}

// define arranges for work to compute d's definition when it is first needed.
func (u *unit) define(d *typed.Decl, work func() typed.Definition) {
	d.Define = func() (definition typed.Definition) {
		u.run(func() { definition = work() })
		return definition
	}
}

// declare adds the entries of one declaration.
func (u *unit) declare(syntax ast.Decl) {
	e, head := u.env(), syntax.Head()
	switch syntax := syntax.(type) {
	case *ast.Importing:
		u.declareImport(head, syntax.Theory, false)
	case *ast.TheoryDecl:
		u.declareImport(head, syntax.Theory, true)
	case *ast.LibraryDecl:
		u.add(head.Name, libraryClass, nil).path = syntax.Path
	case *ast.VarDecl:
		u.add(head.Name, varClass, func(en *entry) {
			en.variable = &typed.Var{Name: en.name, Pos: en.pos, Type: e.typ(syntax.Type)}
		})
	case *ast.TypeDecl:
		u.declareType(syntax)
	case *ast.Datatype:
		u.declareDatatype(syntax)
	case *ast.ConstDecl:
		u.add(head.Name, valueClass, func(en *entry) { en.decl = e.constant(syntax) })
	case *ast.FormulaDecl:
		u.assumes = u.assumes || syntax.Keyword == "ASSUMPTION"
		u.add(head.Name, formulaClass, func(en *entry) {
			d, inner := e.begin(typed.Formula, head.Name, head.Formals)
			en.decl, d.Keyword = d, syntax.Keyword
			u.define(d, func() typed.Definition {
				vars, inner := inner.parameters(head.Params)
				return typed.Definition{Body: forall(slices.Concat(vars...), inner.formula(syntax.Body))}
			})
		})
	case *ast.Judgement:
		name := head.Name
		if name.Name == "" {
			name.Span = head.Span
		}
		u.add(name, formulaClass, func(en *entry) {
			d, inner := e.begin(typed.Judgement, name, head.Formals)
			en.decl = d
			u.define(d, func() typed.Definition { return typed.Definition{Body: inner.judgement(d, syntax)} })
		})
	case *ast.Conversion:
		u.conversions = append(u.conversions, u.add(ast.Ident{Span: head.Span}, conversionClass, func(en *entry) {
			en.conversion = e.conversion(syntax)
		}))
	case *ast.AutoRewrite: // advice for the prover, which may name lemmas that our prelude lacks
	default:
		u.essential(func() { fail(syntax.Pos(), "units of measure are not supported") })
	}
}

func (u *unit) declareType(syntax *ast.TypeDecl) {
	if enum, ok := syntax.Type.(*ast.EnumType); ok {
		u.declareDatatype(enumeration(syntax, enum))
		return
	}
	e := u.env()
	var pred *typed.Decl
	declared := u.add(syntax.Name, typeClass, func(en *entry) {
		d, inner := e.begin(typed.OpaqueType, syntax.Name, syntax.Formals)
		d.Nonempty = syntax.NonEmpty
		if len(syntax.Params) > 1 || len(syntax.Params) == 1 && syntax.Relation != ast.Equal {
			fail(syntax.Pos(), "only a type definition can take arguments, and only one list of them")
		}
		if syntax.Relation == ast.Uninterpreted {
			en.decl = d
			return
		}
		params, inner := inner.parameters(syntax.Params)
		d.TypeArgs = slices.Concat(params...)
		t := inner.typ(syntax.Type)
		if syntax.Relation != ast.Equal {
			pred = inner.newDecl(typed.Const, ast.Ident{Span: syntax.Name.Span, Name: d.Name + predSuffix})
			pred.Type = u.c.predicateOver(t)
			t = &typed.Subtype{Super: t, Pred: selfRef(pred)}
		}
		en.decl = defineType(d, t)
		if syntax.Containing != nil {
			u.define(d, func() typed.Definition { return typed.Definition{Body: inner.expr(syntax.Containing, t)} })
		}
	})
	if syntax.Relation == ast.SubtypeFrom || syntax.Relation == ast.StructuralSubtype {
		u.add(ast.Ident{Span: syntax.Name.Span, Name: syntax.Name.Name + predSuffix}, valueClass, func(en *entry) {
			declared.usable()
			en.decl = pred
		})
	}
}

// isOpaqueSubtype reports whether d is declared as T: TYPE FROM S.
func isOpaqueSubtype(d *typed.Decl) bool {
	sub, ok := d.Type.(*typed.Subtype)
	if !ok || d.Kind != typed.DefinedType {
		return false
	}
	ref, ok := sub.Pred.(*typed.Ref)
	return ok && ref.Decl.Name == d.Name+predSuffix && ref.Decl.Pos == d.Pos
}

// defineType makes d a name for t.
func defineType(d *typed.Decl, t typed.Type) *typed.Decl {
	d.Kind, d.Synonym = typed.DefinedType, t.Written()
	d.Type = typed.WithAlias(t, &typed.Alias{Decl: d, Actuals: typed.Identity(d.Params), Args: uses(d.TypeArgs)})
	return d
}

var constKinds = map[ast.ConstKind]typed.Kind{
	ast.Plain: typed.Const, ast.Macro: typed.Const, ast.Recursive: typed.Recursive, ast.Corecursive: typed.Recursive,
	ast.Inductive: typed.Inductive, ast.Coinductive: typed.Coinductive,
}

func (e *env) constant(syntax *ast.ConstDecl) *typed.Decl {
	d, outer := e.begin(constKinds[syntax.Kind], syntax.Name, syntax.Formals)
	d.Macro, d.Arity = syntax.Kind == ast.Macro, len(syntax.Params)
	params, inner := outer.parameters(syntax.Params)
	result := inner.typ(syntax.Type)
	d.Type = curriedType(params, result)
	if d.Kind == typed.Inductive || d.Kind == typed.Coinductive {
		last := d.Type
		for f := asFunc(last); f != nil; f = asFunc(last) {
			last = f.Range
		}
		if !typed.IsBool(last) {
			fail(syntax.Type.Pos(), "an inductive definition must be a predicate, but this gives %s", last)
		}
	}
	if syntax.Body == nil {
		for _, v := range slices.Concat(params...) {
			d.Written = append(d.Written, v.Name)
		}
		return d
	}
	e.unit.define(d, func() (definition typed.Definition) {
		if syntax.Measure != nil {
			e.unit.run(func() { definition = inner.measure(syntax, d, params) })
		}
		scope := *inner
		if d.Kind != typed.Const {
			scope.limit++
		}
		definition.Body = curried(params, scope.body(d, syntax.Body, result))
		return definition
	})
	return d
}

// measure checks MEASURE and BY. The measure may be written over the parameters, or as a function of them.
func (e *env) measure(syntax *ast.ConstDecl, d *typed.Decl, params [][]*typed.Var) typed.Definition {
	c, signature := e.unit.c, asFunc(d.Type)
	if signature == nil {
		fail(syntax.Name.Pos(), "a RECURSIVE definition must be a function")
	}
	t := e.survey(syntax.Measure)
	var order *term
	if syntax.Order != nil {
		order = e.survey(syntax.Order)
	}
	relationOn := func(t typed.Type) typed.Type { return c.predicateOver(tupleOf(t, t)) }
	ordered := func(t typed.Type) bool {
		if order != nil {
			return order.fits(relationOn(t))
		}
		return compatible(t, c.natType()) || compatible(t, c.namedType("ordinals", "ordinal"))
	}
	goal := typed.Type(anyType)
	asFunction := &typed.Func{Domain: signature.Domain, Range: anyType}
	if i := slices.IndexFunc(t.readings, func(r *reading) bool { return ordered(r.typ) }); i >= 0 && len(params) > 0 {
		goal = blur(t.readings[i].typ)
	} else if t.fits(asFunction) {
		goal = asFunction
	}
	measure := t.build(goal)
	result, arity := measure.Type(), 0
	if vars := typed.FreeVars(measure); goal != asFunction || len(vars) > 0 {
		measure, arity = curried(params, measure), len(params)
	}
	for arity == 0 || !ordered(result) {
		f := asFunc(result)
		if f == nil && order != nil && arity > 0 {
			break
		} else if f == nil {
			fail(syntax.Measure.Pos(), "a MEASURE must be a natural number or an ordinal, or have an order after BY; this is %s", result)
		}
		result, arity = f.Range, arity+1
	}
	definition := typed.Definition{Measure: measure, MeasureArity: arity}
	if order != nil {
		definition.Order = e.check(order, relationOn(result))
	}
	return definition
}

// formula checks a boolean expression and returns its universal closure.
func (e *env) formula(syntax ast.Expr) typed.Expr {
	inner := *e
	inner.freeVars = true
	return e.closure(inner.expr(syntax, e.unit.c.boolType()))
}

// closure quantifies over the VARs that are free in body.
func (e *env) closure(body typed.Expr) typed.Expr {
	vars := typed.FreeVars(body)
	return forall(slices.DeleteFunc(vars, func(v *typed.Var) bool { return !slices.Contains(e.declaredVars(v.Name), v) }), body)
}
