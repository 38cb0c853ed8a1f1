package check

import (
	"pvsgo/parser/ast"
	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// combinationLimit bounds the readings of a tuple or record of overloaded parts.
const combinationLimit = 32

// combinations returns a reading for each way to read all the parts. Past the limit, a part's type is a hole.
func (e *env) combinations(parts []*term, names []string, wrap func([]typed.Field) typed.Type) []*reading {
	options := make([][]*reading, len(parts))
	total := 1
	for i, part := range parts {
		if options[i] = e.shapes(part.readings); total*len(options[i]) > combinationLimit {
			options[i] = []*reading{{typ: anyType}}
		}
		total *= len(options[i])
	}
	readings := make([]*reading, total)
	for n := range readings {
		r, fields, rest := &reading{}, make([]typed.Field, len(parts)), n
		for i, option := range options {
			picked := option[rest%len(option)]
			rest /= len(option)
			fields[i].Type = picked.typ
			if names != nil {
				fields[i].Name = names[i]
			}
			r.cost += e.distance(picked)
		}
		r.typ = wrap(fields)
		readings[n] = r
	}
	return readings
}

func (e *env) tuple(pos source.Pos, items []*term) *term {
	t := &term{pos: pos, items: items}
	t.readings = e.combinations(items, nil, func(fields []typed.Field) typed.Type { return &typed.TupleType{Fields: fields} })
	standIns := make([]typed.Expr, len(items))
	for i, item := range items {
		standIns[i] = item.standIn()
	}
	t.simple = &typed.Tuple{At: typed.At(pos), Items: standIns}
	fieldsOf := func(goal typed.Type) []typed.Field {
		if want, ok := shapeOf(goal).(*typed.TupleType); ok && len(want.Fields) == len(items) {
			return want.Fields
		}
		return nil
	}
	t.inward = func(goal typed.Type) bool { return e.allReach(items, fieldsOf(goal), nil) }
	t.build = func(goal typed.Type) typed.Expr {
		return &typed.Tuple{At: typed.At(pos), Items: e.buildFields(items, goal, fieldsOf(goal), nil)}
	}
	return t
}

// allReach reports whether the parts can meet the fields. Field i is for part order[i], or i if order is nil.
func (e *env) allReach(parts []*term, fields []typed.Field, order []int) bool {
	for i, f := range fields {
		if order != nil {
			i = order[i]
		}
		if !e.reaches(parts[i], f.Type) {
			return false
		}
	}
	return fields != nil
}

// buildFields builds the parts against the fields of goal, as for allReach, or on their own if fields is nil.
func (e *env) buildFields(parts []*term, goal typed.Type, fields []typed.Field, order []int) []typed.Expr {
	values := make([]typed.Expr, len(parts))
	partFor := func(i int) int {
		if order != nil {
			return order[i]
		}
		return i
	}
	for i := range parts {
		want := typed.Type(anyType)
		if fields != nil {
			want = partOf(goal, typed.FieldType(fields, i, func(j int) typed.Expr { return values[partFor(j)] }))
		}
		values[partFor(i)] = e.check(parts[partFor(i)], want)
	}
	return values
}

func (e *env) record(syntax *ast.Record) *term {
	t := &term{pos: syntax.Pos()}
	var names []string
	var values []*term
	position := map[string]int{}
	for i, a := range syntax.Assignments {
		name := fieldName(a.Path[0])
		if name == "" || len(a.Path) > 1 || a.Maplet {
			fail(a.Pos(), "a record is made of fields, as in (# x := 1 #)")
		} else if _, twice := position[name]; twice {
			fail(a.Pos(), "the field %s is given twice", name)
		}
		position[name] = i
		names, values = append(names, name), append(values, e.survey(a.Value))
	}
	t.readings = e.combinations(values, names, func(fields []typed.Field) typed.Type { return &typed.RecordType{Fields: fields} })
	// against returns the goal's fields and the part for each, or the fault if they are not the record's.
	against := func(goal typed.Type) (fields []typed.Field, order []int, fault *source.Error) {
		want, ok := shapeOf(goal).(*typed.RecordType)
		if !ok {
			return nil, nil, nil
		}
		for i, name := range names {
			if want.Index(name) < 0 {
				return nil, nil, noSuchField(syntax.Assignments[i].Pos(), goal, name)
			}
		}
		for _, f := range want.Fields {
			i, given := position[f.Name]
			if !given {
				return nil, nil, source.Errorf(t.pos, "this record lacks the field %s of %s", f.Name, describe(goal))
			}
			order = append(order, i)
		}
		return want.Fields, order, nil
	}
	t.inward = func(goal typed.Type) bool {
		fields, order, _ := against(goal)
		return e.allReach(values, fields, order)
	}
	t.build = func(goal typed.Type) typed.Expr {
		fields, order, fault := against(goal)
		if fault != nil {
			panic(fault)
		}
		return &typed.Record{At: typed.At(t.pos), Names: names, Values: e.buildFields(values, goal, fields, order)}
	}
	return t
}

// fieldName returns the name that a selector spells, as `x, x or (x), or "".
func fieldName(s *ast.Selector) string {
	if len(s.Args) == 1 {
		if name, ok := s.Args[0].(*ast.Name); ok && name.Theory == "" && name.Actuals == nil {
			return name.ID
		}
	}
	return s.Field
}

func (e *env) collection(syntax *ast.Collection) *term {
	c, pos := e.unit.c, syntax.Pos()
	items := e.surveyAll(syntax.Items)
	var wrap func(item typed.Type) typed.Type
	var itemOf func(shape typed.Type) typed.Type
	var assemble func(values []typed.Expr, item typed.Type) typed.Expr
	switch syntax.Kind {
	case ast.List:
		wrap = c.listOf
		itemOf = func(shape typed.Type) typed.Type { return shape.(*typed.Named).Actuals[0].Type }
		assemble = func(values []typed.Expr, item typed.Type) typed.Expr {
			return &typed.List{At: typed.At(pos), Items: values, T: wrap(item)}
		}
	case ast.Array:
		indexes := c.below(pos, len(items))
		wrap = func(item typed.Type) typed.Type { return &typed.Func{Domain: indexes, Range: item} }
		itemOf = func(shape typed.Type) typed.Type { return rangeOf(shape.(*typed.Func)) }
		assemble = func(values []typed.Expr, item typed.Type) typed.Expr {
			return &typed.Array{At: typed.At(pos), Items: values, T: wrap(item)}
		}
	default:
		wrap = func(item typed.Type) typed.Type { return c.predicateOver(item) }
		itemOf = func(shape typed.Type) typed.Type { return shape.(*typed.Func).Domain }
		assemble = func(values []typed.Expr, item typed.Type) typed.Expr {
			x := &typed.Var{Name: "x", Pos: pos, Type: item}
			for i := range values {
				values[i] = c.equals(x.At(pos), values[i])
			}
			return lambda([]*typed.Var{x}, c.orTruth(c.connect("OR", values...), pos, false))
		}
	}
	itemGoal := func(goal typed.Type) typed.Type {
		if shape := shapeOf(goal); !isHole(shape) && compatible(shape, wrap(anyType)) {
			return partOf(goal, itemOf(shape))
		}
		return nil
	}
	t := &term{pos: pos}
	shared := e.common(items)
	for _, r := range shared {
		if syntax.Kind == ast.Set {
			r = &reading{typ: blur(r.typ), cost: r.cost} // the goal may narrow it
		}
		t.readings = append(t.readings, &reading{typ: wrap(r.typ), cost: r.cost})
	}
	t.inward = func(goal typed.Type) bool { return itemGoal(goal) != nil && e.allMeet(items, itemGoal(goal)) }
	t.build = func(goal typed.Type) typed.Expr {
		want := itemGoal(goal)
		if want == nil {
			want = anyType
		}
		values, item := e.buildAlike(pos, items, shared, want, nil)
		if complete(want) {
			item = want
		}
		return assemble(values, item)
	}
	return t
}
