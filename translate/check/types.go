package check

import (
	"slices"

	"pvsgo/parser/ast"
	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// typ checks a type expression.
func (e *env) typ(syntax ast.Type) typed.Type { return limitSize(syntax.Pos(), e.anySizeType(syntax)) }

func (e *env) anySizeType(syntax ast.Type) typed.Type {
	switch syntax := syntax.(type) {
	case *ast.TypeName:
		return e.typeName(syntax)
	case *ast.PredicateType:
		if name, ok := syntax.Pred.(*ast.Name); ok && len(e.members(name, typeClass)) > 0 && len(e.values(name)) == 0 {
			return e.typeName(&ast.TypeName{Span: syntax.Span, Name: name}) // a type in parentheses
		}
		pred := e.expr(syntax.Pred, e.unit.c.predicateOver(anyType))
		return &typed.Subtype{Super: asFunc(pred.Type()).Domain, Pred: pred}
	case *ast.Subtype:
		vars, inner := e.bindings(syntax.Bindings)
		if syntax.Pred == nil {
			return typed.DomainOf(vars)
		}
		return subtypeOf(vars, inner.expr(syntax.Pred, e.unit.c.boolType()))
	case *ast.FuncType:
		vars, inner := e.components(syntax.Domain)
		return typed.FuncOf(vars, inner.typ(syntax.Range))
	case *ast.TupleType:
		vars, _ := e.components(syntax.Components)
		return typed.DomainOf(vars)
	case *ast.CotupleType:
		t := &typed.Cotuple{}
		for _, side := range syntax.Types {
			t.Types = append(t.Types, e.typ(side))
		}
		return t
	case *ast.RecordType:
		if syntax.Variant {
			fail(syntax.Pos(), "a record type joined by + is not supported")
		}
		vars, _ := e.components(syntax.Fields)
		return recordOf(vars)
	case *ast.ExtendedType:
		return e.extendedType(syntax)
	case *ast.GhostType:
		return e.typ(syntax.Type)
	}
	panic(source.Errorf(syntax.Pos(), "an enumeration must be the whole definition of a type"))
}

func recordOf(vars []*typed.Var) typed.Type {
	t := &typed.RecordType{Fields: typed.NewFields(vars)}
	seen := make(map[string]bool, len(vars))
	for _, v := range vars {
		if seen[v.Name] {
			fail(v.Pos, "the field %s is declared twice", v.Name)
		}
		seen[v.Name] = true
	}
	return t
}

// components checks fields or the parts of a tuple, each in the scope of those before it.
func (e *env) components(list []*ast.Component) ([]*typed.Var, *env) {
	vars := make([]*typed.Var, len(list))
	for i, part := range list {
		vars[i] = &typed.Var{Name: part.Name.Name, Pos: part.Pos()}
		if i > 0 && part.Type == list[i-1].Type {
			vars[i].Type = vars[i-1].Type
		} else {
			vars[i].Type = e.typ(part.Type)
		}
		if part.Name.Name != "" {
			vars[i].Pos = part.Name.Pos()
			e = e.with(vars[i])
		}
	}
	return vars, e
}

// variablesOf returns a variable for each field, with the dependencies among them kept.
func variablesOf(fields []typed.Field, pos source.Pos) []*typed.Var {
	vars := make([]*typed.Var, len(fields))
	for i, f := range fields {
		t := typed.FieldType(fields, i, func(j int) typed.Expr { return vars[j].At(pos) })
		vars[i] = &typed.Var{Name: f.Name, Pos: pos, Type: t}
	}
	return vars
}

// extendedType checks `Base WITH Extension`. A predicate of the base carries over to the extension.
func (e *env) extendedType(syntax *ast.ExtendedType) typed.Type {
	pos := syntax.Pos()
	base := e.typ(syntax.Base)
	var extended typed.Type
	var part func(whole typed.Expr) typed.Expr
	switch old := typed.Base(base).(type) {
	case *typed.RecordType:
		vars := variablesOf(old.Fields, pos)
		more, ok := typed.Base(e.with(vars...).typ(syntax.Extension)).(*typed.RecordType)
		if !ok {
			fail(syntax.Extension.Pos(), "only a record type can extend a record type")
		}
		extended = recordOf(append(vars, variablesOf(more.Fields, syntax.Extension.Pos())...))
		part = func(whole typed.Expr) typed.Expr { return narrowed(whole, old) }
	case *typed.TupleType:
		more := []typed.Field{{Type: e.typ(syntax.Extension)}}
		if tuple, ok := more[0].Type.(*typed.TupleType); ok {
			more = tuple.Fields
		}
		extended = &typed.TupleType{Fields: slices.Concat(old.Fields, more)}
		part = func(whole typed.Expr) typed.Expr { return narrowed(whole, old) }
	default:
		fail(pos, "only a record or tuple type can be extended, not %s", base)
	}
	x := &typed.Var{Name: "x", Pos: pos, Type: extended}
	if inherited := e.unit.c.constraint(part(x.At(pos)), typed.Base(base), base); inherited != nil {
		return subtypeOf([]*typed.Var{x}, inherited)
	}
	return extended
}

// narrowed returns the fields of whole that a record or tuple type with fewer fields has.
func narrowed(whole typed.Expr, to typed.Type) typed.Expr {
	at := typed.At(whole.Pos())
	if record, ok := to.(*typed.RecordType); ok {
		part := &typed.Record{At: at}
		for _, f := range record.Fields {
			part.Names = append(part.Names, f.Name)
			part.Values = append(part.Values, &typed.Select{At: at, X: whole, Name: f.Name})
		}
		return part
	}
	part := &typed.Tuple{At: at}
	for i := range to.(*typed.TupleType).Fields {
		part.Items = append(part.Items, typed.Component(whole, i))
	}
	return part
}

// admits reports whether t may be the actual of a formal type whose supertype is super.
func admits(formal *typed.Decl, super, t typed.Type) bool {
	return compatible(super, t) || formal.Structural && extends(t, super)
}

// extends reports whether t has every field of the record or tuple type base, and perhaps more.
func extends(t, base typed.Type) bool {
	switch base := typed.Base(base).(type) {
	case *typed.RecordType:
		record, ok := shapeOf(t).(*typed.RecordType)
		return ok && !slices.ContainsFunc(base.Fields, func(f typed.Field) bool {
			i := record.Index(f.Name)
			return i < 0 || !compatible(f.Type, record.Fields[i].Type)
		})
	case *typed.TupleType:
		tuple, ok := shapeOf(t).(*typed.TupleType)
		return ok && len(tuple.Fields) >= len(base.Fields) && compatible(base, &typed.TupleType{Fields: tuple.Fields[:len(base.Fields)]})
	}
	return false
}

func (e *env) typeName(syntax *ast.TypeName) typed.Type {
	name := syntax.Name
	all := e.globals(name, typeClass)
	if len(all) == 0 {
		e.failUnknown(name, typeClass)
	}
	found := filter(all, func(cand *candidate) bool { return (len(cand.ref().Decl.TypeArgs) > 0) == (len(syntax.Args) > 0) })
	if len(found) == 0 {
		fail(name.Pos(), "the type %s takes %s", name.ID, source.Plural(len(all[0].ref().Decl.TypeArgs), "argument"))
	}
	if len(syntax.Args) > 0 {
		return e.typeApplication(syntax.Pos(), found, e.argumentList(syntax.Pos(), syntax.Args))
	}
	found = keepBest(found, func(cand *candidate) int { return min(len(cand.open), 1) })
	found = keepBest(found, func(cand *candidate) int { return int(e.localityOf(cand)) })
	first := found[0].ref()
	if len(found[0].open) > 0 {
		fail(name.Pos(), "the type %s needs actual parameters, as in %s[%s]", name.ID, name.ID, formalNames(found[0].open))
	}
	t := typed.TypeOf(first.Decl, first.Actuals)
	for _, other := range found[1:] {
		if !typed.Equal(t, typed.TypeOf(other.ref().Decl, other.ref().Actuals)) {
			panic(listCandidates(source.Errorf(name.Pos(), "the type %s is ambiguous", name.ID), found))
		}
	}
	return t
}

// callType chooses among types and infers their actuals, as for the call of a function
// that has the type's name and the given domain. The type is the Origin of the result.
func (e *env) callType(pos source.Pos, found []*candidate, arg *term, domain func(*typed.Decl) typed.Type) (*typed.Ref, typed.Expr) {
	var standIns []*candidate
	for _, cand := range found {
		d := cand.ref().Decl
		standIn := &typed.Decl{Kind: typed.Const, Name: d.Name, Pos: d.Pos, Theory: d.Theory, Params: d.Params, Origin: d}
		standIn.Type = e.unit.c.predicateOver(domain(d))
		standIns = append(standIns, newCandidate(&typed.Ref{Decl: standIn, Actuals: cand.ref().Actuals}, cand.open, cand.unit))
	}
	call := e.application(pos, e.nameTerm(pos, found[0].ref().Decl.Name, standIns), arg).build(anyType).(*typed.Apply)
	return call.Fun.(*typed.Ref), call.Arg
}

// typeApplication checks below(n).
func (e *env) typeApplication(pos source.Pos, found []*candidate, written *term) typed.Type {
	ref, arg := e.callType(pos, found, written, func(d *typed.Decl) typed.Type { return typed.DomainOf(d.TypeArgs) })
	d := ref.Decl.Origin
	if d.Kind == typed.FormalType {
		return &typed.Subtype{Super: &typed.Named{Decl: d}, Pred: typed.Call(refTo(pos, e.unit.c.families[d], nil), arg)}
	}
	args := []typed.Expr{arg}
	if n := len(d.TypeArgs); n > 1 {
		args = make([]typed.Expr, n)
		for i := range args {
			args[i] = typed.Component(arg, i)
		}
	}
	return typed.TypeOf(d, ref.Actuals, args...)
}

// parameters checks the argument lists of a curried definition.
func (e *env) parameters(lists [][]*ast.Binding) ([][]*typed.Var, *env) {
	params := make([][]*typed.Var, len(lists))
	for i, list := range lists {
		params[i], e = e.bindings(list)
	}
	return params, e
}

// bindings checks variables, each in the scope of those before it.
func (e *env) bindings(list []*ast.Binding) ([]*typed.Var, *env) {
	vars := make([]*typed.Var, len(list))
	var declared typed.Type
	for i, b := range list {
		v := &typed.Var{Name: b.Name.Name, Pos: b.Name.Pos()}
		if b.Type == nil {
			declared = e.typeOfVar(b.Name)
		} else if i == 0 || b.Type != list[i-1].Type {
			declared = e.typ(b.Type)
		}
		v.Type = declared
		if b.Pred != nil {
			member := &typed.Var{Name: v.Name, Pos: v.Pos, Type: declared}
			v.Type = subtypeOf([]*typed.Var{member}, e.with(member).expr(b.Pred, e.unit.c.boolType()))
		}
		vars[i], e = v, e.with(v)
	}
	return vars, e
}

// typeOfVar returns the type of a variable that is bound without one.
func (e *env) typeOfVar(name ast.Ident) typed.Type {
	if vars := e.declaredVars(name.Name); vars != nil {
		return vars[0].Type
	}
	for l := e.locals; l != nil; l = l.outer {
		if l.variable.Name == name.Name {
			return l.variable.Type
		}
	}
	panic(source.Errorf(name.Pos(), "%s needs a type: write (%[1]s: T), or declare %[1]s: VAR T", name.Name))
}
