package check

import (
	"slices"

	"pvsgo/parser/ast"
	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

type branch struct{ guard, value *term }

func (e *env) branches(list []*ast.Branch) []branch {
	branches := make([]branch, len(list))
	for i, b := range list {
		branches[i] = branch{e.survey(b.Guard), e.survey(b.Value)}
	}
	return branches
}

func (e *env) ifTerm(syntax *ast.If) *term {
	pos, branches, otherwise := syntax.Pos(), e.branches(syntax.Branches), e.survey(syntax.Else)
	overloaded := slices.ContainsFunc(branches, func(b branch) bool { return !b.guard.fits(e.unit.c.boolType()) })
	found := e.plain("IF", valueClass)
	if !overloaded || len(found) == 1 && !slices.ContainsFunc(e.activeConversions(), (*candidate).isConstantFunction) {
		return e.conditional(pos, branches, otherwise, false)
	}
	for _, b := range slices.Backward(branches) {
		otherwise = e.application(pos, e.nameTerm(pos, "IF", found), e.tuple(pos, []*term{b.guard, b.value, otherwise}))
	}
	return otherwise
}

func (e *env) cond(pos source.Pos, branches []branch, otherwise *term) *term {
	return e.conditional(pos, branches, otherwise, true)
}

// alternatives returns a term whose value is that of one of several terms.
func (e *env) alternatives(pos source.Pos, values []*term, outside func(int, typed.Type) typed.Type, assemble func([]typed.Expr, typed.Type) typed.Expr) *term {
	shared := e.common(values)
	return &term{
		pos:      pos,
		readings: shared,
		inward:   func(goal typed.Type) bool { return e.allMeet(values, goal) },
		build: func(goal typed.Type) typed.Expr {
			return assemble(e.buildAlike(pos, values, shared, goal, outside))
		},
	}
}

// conditional surveys an IF or, with guarded set, a COND, in which otherwise may be nil.
func (e *env) conditional(pos source.Pos, branches []branch, otherwise *term, guarded bool) *term {
	var values []*term
	var guards []typed.Expr
	for _, b := range branches {
		guards, values = append(guards, e.check(b.guard, e.unit.c.boolType())), append(values, b.value)
	}
	if otherwise != nil {
		values = append(values, otherwise)
	}
	return e.alternatives(pos, values, nil, func(built []typed.Expr, t typed.Type) typed.Expr {
		var x typed.Expr = &typed.NoCase{At: typed.At(pos), T: t}
		if otherwise != nil {
			x = built[len(guards)]
		}
		for i, guard := range slices.Backward(guards) {
			x = &typed.If{At: typed.At(pos), Cond: guard, Then: built[i], Else: x, Guard: guarded, T: t}
		}
		return x
	})
}

// table surveys a TABLE as a COND or CASES over its rows, of the same over its columns.
func (e *env) table(syntax *ast.Table) *term {
	e.unit.countCopy(syntax)
	rows := make([]ast.Expr, len(syntax.Cells))
	for i, cells := range syntax.Cells {
		if rows[i] = cells[0]; syntax.ColumnHeadings != nil {
			rows[i] = e.tableLine(syntax, syntax.ColumnExpr, syntax.ColumnHeadings, cells)
		}
	}
	if rows[0] = e.tableLine(syntax, syntax.RowExpr, syntax.RowHeadings, rows); rows[0] == nil {
		fail(syntax.Pos(), "this TABLE has no entry")
	}
	return e.survey(rows[0])
}

// tableLine returns the expression that picks one of the cells by its heading, or nil if all are blank.
func (e *env) tableLine(table *ast.Table, subject ast.Expr, headings, cells []ast.Expr) ast.Expr {
	if headings == nil {
		return cells[0]
	}
	base := ast.ExprBase{Span: table.Span}
	var data *typed.Datatype
	if subject != nil {
		if t := typed.DatatypeOf(sharpen(e.survey(subject).readings[0].typ)); t != nil {
			data = t.Decl.Data
		}
	}
	cond, cases := &ast.Cond{ExprBase: base}, &ast.Cases{ExprBase: base, X: subject}
	var blanks []ast.Expr
	for i, heading := range headings {
		guard := heading
		if subject != nil && heading != nil {
			guard = infix("=", subject, heading)
		}
		switch selection := selectionOf(data, heading); {
		case heading == nil:
			cond.Else, cases.Else = cells[i], cells[i]
		case cells[i] == nil:
			blanks = append(blanks, guard)
		default:
			cond.Branches = append(cond.Branches, &ast.Branch{Span: base.Span, Guard: guard, Value: cells[i]})
			if selection != nil {
				selection.Value = cells[i]
				cases.Selections = append(cases.Selections, selection)
			}
		}
	}
	if len(cases.Selections) == len(cond.Branches) && len(cond.Branches) > 0 && (blanks == nil || cond.Else == nil) {
		return cases
	}
	if blanks != nil && cond.Else != nil { // ELSE does not cover a blank cell
		var taken ast.Expr = &ast.Name{ExprBase: base, ID: "FALSE"}
		for _, b := range cond.Branches {
			taken = infix("OR", b.Guard, taken)
		}
		for _, guard := range blanks {
			taken = infix("OR", guard, taken)
		}
		rest := &ast.Apply{ExprBase: base, Func: &ast.Name{ExprBase: base, ID: "NOT"}, Args: []ast.Expr{taken}}
		cond.Branches, cond.Else = append(cond.Branches, &ast.Branch{Span: base.Span, Guard: rest, Value: cond.Else}), nil
	}
	if len(cond.Branches) == 0 {
		return cond.Else
	}
	return cond
}

func infix(op string, a, b ast.Expr) ast.Expr {
	base := ast.ExprBase{Span: b.Base().Span}
	return &ast.Apply{ExprBase: base, Func: &ast.Name{ExprBase: base, ID: op}, Args: []ast.Expr{a, b}}
}

// selectionOf returns the pattern that a heading of a TABLE spells, or nil if it is not one.
func selectionOf(data *typed.Datatype, heading ast.Expr) *ast.Selection {
	var args []ast.Expr
	if call, ok := heading.(*ast.Apply); ok {
		heading, args = call.Func, call.Args
	}
	name, ok := heading.(*ast.Name)
	if !ok || data == nil || data.Variant(name.ID) == nil {
		return nil
	}
	selection := &ast.Selection{Span: name.Span, Constructor: ast.Ident{Span: name.Span, Name: name.ID}}
	for _, arg := range args {
		variable, ok := arg.(*ast.Name)
		if !ok {
			return nil
		}
		selection.Bindings = append(selection.Bindings, &ast.Binding{Span: variable.Span, Name: ast.Ident{Span: variable.Span, Name: variable.ID}})
	}
	return selection
}

// pattern returns the index and the fields of the constructor or injection of a type that has the name.
func pattern(t typed.Type, name string) (index int, fields []typed.Field, ok bool) {
	switch t := shapeOf(t).(type) {
	case *typed.Cotuple:
		if prefix, n := splitIndexed(name); prefix == "IN" && n <= len(t.Types) {
			return n - 1, []typed.Field{{Type: t.Types[n-1]}}, true
		}
	case *typed.Named:
		if t.Decl.Kind != typed.DataType {
			break
		}
		if v := t.Decl.Data.Variant(name); v != nil {
			return v.Index, typed.Bind(t.Decl.Params, t.Actuals).Fields(v.Fields), true
		}
	}
	return 0, nil, false
}

// partsOf returns the fields of x, which is made by the constructor or injection of that index.
func partsOf(x typed.Expr, index int) []typed.Expr {
	data := typed.DatatypeOf(x.Type())
	if data == nil {
		return []typed.Expr{extraction(x, index)}
	}
	var parts []typed.Expr
	for _, accessor := range data.Decl.Data.Variants[index].Accessors {
		parts = append(parts, typed.Call(refTo(x.Pos(), accessor, data.Actuals), x))
	}
	return parts
}

func (e *env) caseSubject(syntax *ast.Cases) typed.Expr {
	t := e.survey(syntax.X)
	for _, r := range e.shapes(t.readings) {
		if _, _, ok := pattern(r.typ, syntax.Selections[0].Constructor.Name); ok {
			return e.check(t, blur(r.typ))
		}
	}
	for _, r := range e.converted(t) {
		if _, _, ok := pattern(r.typ, syntax.Selections[0].Constructor.Name); ok {
			return e.check(t, blur(r.typ))
		}
	}
	return e.check(t, anyType)
}

func (e *env) cases(syntax *ast.Cases) *term {
	subject := e.caseSubject(syntax)
	var branches []typed.Branch
	var values []*term
	seen := map[int]bool{}
	for _, s := range syntax.Selections {
		name := s.Constructor.Name
		index, fields, ok := pattern(subject.Type(), name)
		switch {
		case !ok:
			e.suspect(syntax)
			fail(s.Pos(), "%s is not a constructor of %s", name, describe(subject.Type()))
		case seen[index]:
			fail(s.Pos(), "this CASES already has a branch for %s", name)
		case len(fields) != len(s.Bindings):
			fail(s.Pos(), "%s has %s, but this pattern has %d", name, source.Plural(len(fields), "field"), len(s.Bindings))
		}
		seen[index] = true
		vars := variablesOf(fields, s.Pos())
		for i, b := range s.Bindings {
			vars[i].Name, vars[i].Pos = b.Name.Name, b.Name.Pos()
			if b.Type != nil && !compatible(e.with(vars[:i]...).typ(b.Type), vars[i].Type) {
				fail(b.Pos(), "this field of %s has type %s", name, describe(vars[i].Type))
			}
		}
		branches, values = append(branches, typed.Branch{Index: index, Vars: vars}), append(values, e.with(vars...).survey(s.Value))
	}
	if syntax.Else != nil {
		values = append(values, e.survey(syntax.Else))
	}
	outside := func(i int, t typed.Type) typed.Type {
		if i == len(branches) || typed.IsClosed(t) {
			return t
		}
		s := new(typed.Subst)
		for j, part := range partsOf(subject, branches[i].Index) {
			s.Set(branches[i].Vars[j], part)
		}
		return s.Type(t)
	}
	t := e.alternatives(syntax.Pos(), values, outside, func(built []typed.Expr, t typed.Type) typed.Expr {
		x := &typed.Cases{At: typed.At(syntax.Pos()), Subject: subject, Branches: slices.Clone(branches), T: t}
		for i := range branches {
			x.Branches[i].Body = built[i]
		}
		if syntax.Else != nil {
			x.Else = built[len(branches)]
		}
		return x
	})
	for _, r := range t.readings {
		for i := range branches {
			r.typ = outside(i, r.typ)
		}
	}
	return t
}
