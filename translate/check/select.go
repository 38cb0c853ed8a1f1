package check

import (
	"slices"
	"strconv"
	"strings"

	"pvsgo/parser/ast"
	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// A selector is a field by its name or, if that is empty, a component by its index from 1.
type selector struct {
	name  string
	index int
}

// typeIn returns the type of the selected part of a value of type t, or nil if there is none.
func (s selector) typeIn(t typed.Type, whole typed.Expr) typed.Type {
	switch t := shapeOf(t).(type) {
	case *typed.RecordType:
		if i := t.Index(s.name); i >= 0 {
			return typed.FieldType(t.Fields, i, func(j int) typed.Expr { return selector{name: t.Fields[j].Name}.of(whole) })
		}
	case *typed.TupleType:
		if s.name == "" && 1 <= s.index && s.index <= len(t.Fields) {
			return typed.FieldType(t.Fields, s.index-1, func(j int) typed.Expr { return typed.Component(whole, j) })
		}
	}
	return nil
}

func (s selector) of(x typed.Expr) typed.Expr {
	if s.name != "" {
		return &typed.Select{At: typed.At(x.Pos()), X: x, Name: s.name}
	}
	return &typed.Project{At: typed.At(x.Pos()), X: x, Index: s.index - 1}
}

// candidates returns the selector as a function, for each reading that has the part.
func (s selector) candidates(readings []*reading, whole typed.Expr) []*candidate {
	var found []*candidate
	for _, r := range readings {
		if part := s.typeIn(r.typ, whole); part != nil {
			found = append(found, &candidate{typ: &typed.Func{Domain: r.typ, Range: part}, reduce: s.of})
		}
	}
	return found
}

func (s selector) missing(pos source.Pos, t typed.Type) *source.Error {
	if s.name != "" {
		return noSuchField(pos, t, s.name)
	} else if tuple, ok := shapeOf(t).(*typed.TupleType); ok {
		return source.Errorf(pos, "%s has %s, so there is no `%d", describe(t), source.Plural(len(tuple.Fields), "component"), s.index)
	}
	return source.Errorf(pos, "`%d needs a tuple, but this has type %s", s.index, describe(t))
}

func noSuchField(pos source.Pos, t typed.Type, name string) *source.Error {
	record, ok := shapeOf(t).(*typed.RecordType)
	if !ok {
		return source.Errorf(pos, "`%s needs a record, but this has type %s", name, describe(t))
	}
	var names []string
	for _, f := range record.Fields {
		names = append(names, f.Name)
	}
	fault := source.Errorf(pos, "%s has no field %s", describe(t), name)
	if near := nearest(name, names); near != "" {
		return fault.Notef(source.Pos{}, "did you mean %s?", near)
	}
	return fault.Notef(source.Pos{}, "its fields are %s", clip(strings.Join(names, ", ")))
}

// fieldsNamed returns the fields that name(arg) may read.
func (e *env) fieldsNamed(name *ast.Name, arg *term) []*candidate {
	isRecord := func(r *reading) bool { _, ok := shapeOf(r.typ).(*typed.RecordType); return ok }
	if name.Theory != "" || name.Actuals != nil || !slices.ContainsFunc(arg.readings, isRecord) {
		return nil
	}
	return selector{name: name.ID}.candidates(e.shapes(arg.readings), arg.standIn())
}

func (e *env) selection(syntax *ast.Select) *term {
	s := selector{syntax.Field.Name, syntax.Index}
	if syntax.X == nil {
		return e.functionOf(syntax.Pos(), syntax.Actuals, func(x *term) *term { return e.selectFrom(x.pos, x, s.name, s.index) })
	}
	return e.selectFrom(syntax.Field.Pos(), e.survey(syntax.X), s.name, s.index)
}

func (e *env) selectFrom(pos source.Pos, x *term, name string, index int) *term {
	s := selector{name, index}
	found := s.candidates(e.shapes(x.readings), x.standIn())
	if len(found) == 0 {
		found = s.candidates(e.shapes(e.converted(x)), vague)
	}
	if len(found) == 0 {
		e.suspect(e.surveying)
		panic(s.missing(pos, e.shapes(x.readings)[0].typ))
	}
	if name == "" {
		name = strconv.Itoa(index)
	}
	t := e.application(x.pos, e.nameTerm(pos, "`"+name, found), x)
	if x.simple != nil && x.items == nil && len(t.readings) == 1 && t.readings[0].converted == 0 {
		t.simple = s.of(x.simple)
	}
	return t
}

// functionOf returns LAMBDA (x): body(x), whose domain is the one actual, or else comes from the goal.
func (e *env) functionOf(pos source.Pos, actuals []ast.Actual, body func(x *term) *term) *term {
	over := func(domain typed.Type) *term {
		x := &typed.Var{Name: "x", Pos: pos, Type: domain}
		return e.lambdaTerm(pos, []*typed.Var{x}, body(settled(x.At(pos))))
	}
	if len(actuals) > 0 {
		return over(e.soleTypeActual(actuals))
	}
	return &term{
		pos:      pos,
		readings: []*reading{{typ: &typed.Func{Domain: anyType, Range: anyType}}},
		build: func(goal typed.Type) typed.Expr {
			want := asFunc(sharpen(goal))
			if want == nil || !complete(want.Domain) {
				fail(pos, "cannot infer the type that this function takes; write it in square brackets after the name")
			}
			return e.adapt(over(want.Domain), goal)
		},
	}
}

func (e *env) soleTypeActual(actuals []ast.Actual) typed.Type {
	if len(actuals) > 1 {
		fail(actuals[1].Pos(), "only one type is expected here")
	}
	return e.arguments(actuals)[0].asType(&typed.Decl{Name: "this function"})
}

// splitIndexed takes apart the names PROJ_1, IN_1, IN?_1 and OUT_1, in any case. Otherwise the prefix is "".
func splitIndexed(name string) (prefix string, index int) {
	before, after, found := strings.Cut(name, "_")
	if !found || len(before) > len("PROJ") || after == "" || after[0] < '1' || after[0] > '9' {
		return "", 0
	}
	prefix = strings.ToUpper(before)
	index, err := strconv.Atoi(after)
	if err != nil || !slices.Contains([]string{"PROJ", "IN", "IN?", "OUT"}, prefix) {
		return "", 0
	}
	return prefix, index
}

// indexedName surveys PROJ_1, IN_1, IN?_1 or OUT_1 as a function. It returns nil for other names.
func (e *env) indexedName(name *ast.Name) *term {
	prefix, index := splitIndexed(name.ID)
	if prefix == "" {
		return nil
	}
	actuals := name.Actuals
	call := func(x *term) *term { return e.indexedCall(name, x) }
	if prefix == "IN" && len(actuals) > 0 {
		x := &typed.Var{Name: "x", Pos: name.Pos(), Type: e.side(name, e.soleTypeActual(actuals), index)}
		return e.lambdaTerm(name.Pos(), []*typed.Var{x}, call(settled(x.At(x.Pos))))
	}
	return e.functionOf(name.Pos(), actuals, call)
}

// indexedCall surveys the application of such a name. It returns nil for other names.
func (e *env) indexedCall(name *ast.Name, arg *term) *term {
	c, pos := e.unit.c, name.Pos()
	prefix, index := splitIndexed(name.ID)
	if prefix == "" {
		return nil
	} else if prefix == "PROJ" {
		return e.selectFrom(pos, arg, "", index)
	}
	cotuple := typed.Type(anyType)
	if len(name.Actuals) > 0 {
		cotuple = e.soleTypeActual(name.Actuals)
	}
	if prefix == "IN" {
		return &term{pos: pos, readings: []*reading{{typ: cotuple}}, build: func(goal typed.Type) typed.Expr {
			t := typed.Base(sharpen(merge(cotuple, goal)))
			if !complete(t) {
				fail(pos, "cannot infer the cotuple of %s; write it out, as in %[1]s[[A + B]]", name.ID)
			}
			return &typed.Inject{At: typed.At(pos), Index: index - 1, X: e.check(arg, e.side(name, t, index)), T: t}
		}}
	}
	x := e.check(arg, cotuple)
	e.side(name, x.Type(), index)
	if prefix == "OUT" {
		return settled(extraction(x, index-1))
	}
	return settled(c.recognizes(x, index-1))
}

// side returns the type at an index, from 1, of a cotuple.
func (e *env) side(name *ast.Name, t typed.Type, index int) typed.Type {
	cotuple, ok := typed.Base(t).(*typed.Cotuple)
	if !ok || index > len(cotuple.Types) {
		fail(name.Pos(), "%s needs a cotuple of at least %s, not %s", name.ID, source.Plural(index, "type"), describe(t))
	}
	return cotuple.Types[index-1]
}

func sideVariable(x typed.Expr, index int) *typed.Var {
	return &typed.Var{Name: "x", Pos: x.Pos(), Type: typed.Base(x.Type()).(*typed.Cotuple).Types[index]}
}

// extraction returns OUT_i(x).
func extraction(x typed.Expr, index int) typed.Expr {
	v := sideVariable(x, index)
	only := typed.Branch{Index: index, Vars: []*typed.Var{v}, Body: v.At(v.Pos)}
	return &typed.Cases{At: typed.At(v.Pos), Subject: x, Branches: []typed.Branch{only}, T: v.Type}
}

// recognizes returns the test that x is made by the constructor or injection of that index.
func (c *Checker) recognizes(x typed.Expr, index int) typed.Expr {
	pos := x.Pos()
	if data := typed.DatatypeOf(x.Type()); data != nil {
		return typed.Call(refTo(pos, data.Decl.Data.Variants[index].Recognizer, data.Actuals), x)
	}
	only := typed.Branch{Index: index, Vars: []*typed.Var{sideVariable(x, index)}, Body: c.truth(pos, true)}
	return &typed.Cases{At: typed.At(pos), Subject: x, Branches: []typed.Branch{only}, Else: c.truth(pos, false), T: c.boolType()}
}
