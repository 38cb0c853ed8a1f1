package check

import (
	"slices"

	"pvsgo/parser/ast"
	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// update surveys a WITH. Its assignments wait for the build, since only the
// target's type says whether (x) is a field, an accessor or an index.
func (e *env) update(syntax *ast.Update) *term {
	target := e.survey(syntax.Target)
	t := &term{pos: syntax.Pos()}
	first := syntax.Assignments[0].Path[0]
	options := filter(e.shapes(target.readings), func(r *reading) bool { return selects(first, r.typ) })
	if len(options) == 0 {
		options = filter(e.shapes(e.converted(target)), func(r *reading) bool {
			return selector{name: fieldName(first)}.typeIn(r.typ, vague) != nil || r.takesArgument() && !hasHoles(r.typ) && fieldName(first) == ""
		})
	}
	if len(options) == 0 {
		options = e.shapes(target.readings)
	}
	for _, r := range options {
		t.readings = append(t.readings, &reading{typ: shapeOf(r.typ), cost: e.distance(r)})
	}
	t.build = func(goal typed.Type) typed.Expr {
		shape := t.readings[0].typ
		if fitting := t.fitting(goal); len(fitting) > 0 {
			shape = fitting[0].typ
		}
		return e.buildUpdate(syntax, e.adapt(target, overlay(typed.Base(goal), shape)), goal)
	}
	if slices.ContainsFunc(syntax.Assignments, func(a *ast.Assignment) bool { return mayAddPart(a, t.readings[0].typ) }) {
		return settled(t.build(anyType))
	}
	return t
}

// selects reports whether the selector can be a step into a value of type t.
func selects(s *ast.Selector, t typed.Type) bool {
	switch t := shapeOf(t).(type) {
	case *typed.Func:
		return true
	case *typed.RecordType:
		return fieldName(s) != ""
	case *typed.TupleType:
		return componentIndex(s) > 0
	case *typed.Named:
		return t.Decl.Kind == typed.DataType && accessorNamed(t, fieldName(s)) != nil
	}
	return false
}

// componentIndex returns the number that a selector spells, as `1, 1 or (1), or 0.
func componentIndex(s *ast.Selector) int {
	const farPastAnyTuple = 1 << 20
	if len(s.Args) == 1 {
		if n, ok := s.Args[0].(*ast.Number); ok && n.Value.IsInt() && n.Value.Num().IsInt64() {
			return int(min(n.Value.Num().Int64(), farPastAnyTuple))
		}
	}
	return s.Index
}

// accessorNamed returns an accessor of the datatype t, or nil. As constructors may use
// one name at different types, the constructor that t is confined to comes first.
func accessorNamed(t typed.Type, name string) *typed.Decl {
	variants := typed.DatatypeOf(t).Decl.Data.Variants
	for ; t != nil; t = typed.Super(t) {
		if subtype, ok := t.(*typed.Subtype); ok {
			if ref, ok := subtype.Pred.(*typed.Ref); ok && ref.Decl.Kind == typed.Recognizer {
				variants = slices.Concat([]*typed.Variant{ref.Decl.Variant}, variants)
			}
		}
	}
	for _, v := range variants {
		for _, accessor := range v.Accessors {
			if accessor.Name == name {
				return accessor
			}
		}
	}
	return nil
}

// mayAddPart reports whether the assignment may give a record or tuple in t another shape.
func mayAddPart(a *ast.Assignment, t typed.Type) bool {
	if !a.Maplet {
		return false
	}
	for i, s := range a.Path {
		if f := asFunc(t); f != nil {
			t = f.Range
		} else if t = (selector{fieldName(s), componentIndex(s)}).typeIn(t, vague); t == nil || i == len(a.Path)-1 {
			return true
		}
	}
	return false
}

// An updater checks the assignments of one WITH, keeping track of the type that they lead to.
type updater struct {
	e       *env
	update  *typed.Update
	literal bool                    // the target is written out, so its type is only a guess that the values may widen
	latest  map[selector]typed.Expr // the values given to whole fields so far, on which later fields may depend
}

func (e *env) buildUpdate(syntax *ast.Update, target typed.Expr, goal typed.Type) typed.Expr {
	x := &typed.Update{At: typed.At(syntax.Pos()), Target: target, T: typed.Base(target.Type())}
	u := &updater{e: e, update: x, latest: map[selector]typed.Expr{}}
	want := typed.Base(goal)
	expected := complete(want) && compatible(x.T, want)
	if expected && aligned(x.T, want) && (typed.IsSubtype(x.T, want) || isLiteral(target)) {
		x.T = want
	} else {
		u.literal = isLiteral(target)
	}
	for _, a := range syntax.Assignments {
		x.Assigns = append(x.Assigns, typed.Assign{Extend: a.Maplet})
		x.T = u.assign(a, a.Path, x.T, target)
	}
	if expected && slices.ContainsFunc(x.Assigns, func(a typed.Assign) bool { return a.Extend }) {
		x.T = want
	}
	return x
}

func isLiteral(x typed.Expr) bool {
	switch x := x.(type) {
	case *typed.Lambda, *typed.Record, *typed.Tuple, *typed.Array:
		return true
	case *typed.Update:
		return isLiteral(x.Target)
	}
	return false
}

// assign checks the rest of an assignment's path into old, which has type t, and returns the type afterwards.
func (u *updater) assign(a *ast.Assignment, path []*ast.Selector, t typed.Type, old typed.Expr) typed.Type {
	current := &u.update.Assigns[len(u.update.Assigns)-1]
	if len(path) == 0 {
		return u.value(a, current, t)
	}
	s, pos := path[0], path[0].Pos()
	if !selects(s, t) {
		if name := fieldName(s); typed.DatatypeOf(t) != nil && name != "" {
			fail(pos, "%s has no accessor %s", describe(t), name)
		}
		fail(pos, "this does not name a part of %s", describe(t))
	}
	switch shape := typed.Base(t).(type) {
	case *typed.Func:
		return u.assignIndex(a, path, t, old)
	case *typed.Named:
		accessor := accessorNamed(old.Type(), fieldName(s))
		current.Path = append(current.Path, typed.Step{Kind: typed.AccessorStep, Accessor: accessor})
		part := typed.Call(refTo(pos, accessor, shape.Actuals), old)
		u.assign(a, path[1:], part.Type(), part)
		return t
	case *typed.RecordType:
		sel := selector{name: fieldName(s)}
		current.Path = append(current.Path, typed.Step{Kind: typed.FieldStep, Name: sel.name})
		if fields := u.assignField(a, path, t, shape.Fields, shape.Index(sel.name), sel, old); fields != nil {
			return &typed.RecordType{Fields: fields}
		}
	case *typed.TupleType:
		sel := selector{index: componentIndex(s)}
		current.Path = append(current.Path, typed.Step{Kind: typed.ProjectStep, Index: sel.index - 1})
		i := sel.index - 1
		if i > len(shape.Fields) {
			panic(sel.missing(pos, t))
		} else if i == len(shape.Fields) {
			i = -1
		}
		if fields := u.assignField(a, path, t, shape.Fields, i, sel, old); fields != nil {
			return &typed.TupleType{Fields: fields}
		}
	}
	return t
}

// value checks the right-hand side for a part of type t, and returns the part's type afterwards.
func (u *updater) value(a *ast.Assignment, current *typed.Assign, t typed.Type) typed.Type {
	term := u.e.survey(a.Value)
	last := current.Path[len(current.Path)-1].Kind
	if a.Maplet && (last == typed.FieldStep || last == typed.ProjectStep) && (isHole(t) || !u.e.reaches(term, t)) {
		current.Value = u.e.check(term, anyType)
		return current.Value.Type()
	}
	if u.literal && term.need(t) != needy {
		current.Value = u.e.adapt(term, blur(t))
		t = join(t, current.Value.Type())
		current.Value = u.e.coerce(current.Value, t)
	} else {
		current.Value = u.e.check(term, t)
	}
	return t
}

// assignField steps into fields[i], or adds a field if i is negative. It returns the new fields, or nil if they stay.
func (u *updater) assignField(a *ast.Assignment, path []*ast.Selector, t typed.Type, fields []typed.Field, i int, sel selector, old typed.Expr) []typed.Field {
	if i < 0 {
		if !a.Maplet || len(path) > 1 {
			panic(sel.missing(path[0].Pos(), t))
		}
		return append(slices.Clip(fields), typed.Field{Name: sel.name, Type: u.assign(a, nil, anyType, nil)})
	}
	top := old == u.update.Target
	before := typed.FieldType(fields, i, func(j int) typed.Expr {
		other := selector{index: j + 1}
		if sel.name != "" {
			other = selector{name: fields[j].Name}
		}
		if value := u.latest[other]; top && value != nil {
			return value
		}
		return other.of(old)
	})
	// A variable stands for a field that an earlier |-> has added, or given another shape.
	var oldPart typed.Expr = (&typed.Var{Name: "part", Pos: path[0].Pos(), Type: before}).At(path[0].Pos())
	if was := sel.typeIn(old.Type(), vague); was != nil && compatible(was, before) {
		oldPart = sel.of(old)
	}
	after := u.assign(a, path[1:], before, oldPart)
	if top && len(path) == 1 {
		u.latest[sel] = u.update.Assigns[len(u.update.Assigns)-1].Value
	}
	if after == before || dependent(fields) && compatible(after, before) {
		return nil
	}
	fields = slices.Clone(fields)
	fields[i].Type = after
	return fields
}

func (u *updater) assignIndex(a *ast.Assignment, path []*ast.Selector, t typed.Type, old typed.Expr) typed.Type {
	e, f, pos := u.e, asFunc(t), path[0].Pos()
	current := &u.update.Assigns[len(u.update.Assigns)-1]
	var arg *term
	switch s := path[0]; { // on a function, `i and `1 mean (i) and (1)
	case s.Args != nil:
		arg = e.argumentList(pos, s.Args)
	case s.Field != "":
		arg = e.survey(&ast.Name{ExprBase: ast.ExprBase{Span: s.Span}, ID: s.Field})
	default:
		arg = settled(e.unit.c.numeral(pos, s.Index))
	}
	index := e.check(arg, f.Domain)
	current.Path = append(current.Path, typed.Step{Kind: typed.IndexStep, Arg: index})
	before := f.RangeAt(index)
	after := u.assign(a, path[1:], before, &typed.Apply{At: typed.At(pos), Fun: old, Arg: index, Known: before})
	extends := a.Maplet && len(path) == 1 && !subsumed(index.Type(), f.Domain)
	if after == before && !extends {
		return t
	}
	changed := &typed.Func{Var: f.Var, Domain: f.Domain, Range: f.Range}
	if f.Var == nil {
		changed.Range = after
	}
	if extends {
		changed.Domain = e.unit.c.domainWith(pos, f.Domain, index)
	}
	return changed
}

// domainWith returns {x | x is in the domain OR x = index}.
func (c *Checker) domainWith(pos source.Pos, domain typed.Type, index typed.Expr) typed.Type {
	have, _ := c.evidence(index)
	x := &typed.Var{Name: "x", Pos: pos, Type: join(domain, have)}
	return subtypeOf([]*typed.Var{x}, c.logic("OR", c.membership(x.At(pos), domain), c.equals(x.At(pos), index)))
}
