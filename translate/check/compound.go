package check

import (
	"slices"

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

// common returns the readings that all the terms share, by conversions if there is no other way.
func (e *env) common(terms []*term) []*reading {
	shared := []*reading{{typ: anyType}}
	for _, t := range terms {
		var next []*reading
		for _, r := range e.shapes(t.readings) {
			for _, old := range shared {
				if compatible(old.typ, r.typ) && len(next) < combinationLimit {
					next = append(next, &reading{typ: commonType(old.typ, r.typ), cost: max(old.cost, e.distance(r))})
				}
			}
		}
		if next == nil {
			return e.commonByConversion(terms)
		}
		shared = e.shapes(next)
	}
	return shared
}

func commonType(a, b typed.Type) typed.Type {
	if complete(a) && complete(b) {
		return join(a, b)
	}
	return merge(a, b)
}

// commonByConversion returns the shapes of some terms that all the others convert to.
// If there is none, it returns them all: the goal will show which term is at fault.
func (e *env) commonByConversion(terms []*term) []*reading {
	var all []*reading
	for _, t := range terms {
		if all = e.shapes(append(all, t.readings...)); len(all) >= combinationLimit {
			break
		}
	}
	var own, reached []*reading
	for _, r := range all {
		own = append(own, &reading{typ: r.typ, cost: e.distance(r)})
		if e.allMeet(terms, r.typ) {
			reached = append(reached, own[len(own)-1])
		}
	}
	if reached == nil {
		return own
	}
	return reached
}

func (e *env) allMeet(terms []*term, goal typed.Type) bool {
	return !slices.ContainsFunc(terms, func(t *term) bool { return !e.reaches(t, goal) })
}

// buildAlike builds terms that must have one type, such as the branches of an IF, and returns that type.
// If given, outside rewrites the type of term i so that it mentions no variable that only that term sees.
func (e *env) buildAlike(pos source.Pos, terms []*term, shared []*reading, goal typed.Type, outside func(i int, t typed.Type) typed.Type) ([]typed.Expr, typed.Type) {
	c := e.unit.c
	values := make([]typed.Expr, len(terms))
	if complete(goal) && !typed.IsNumber(goal) {
		for i, t := range terms {
			values[i] = e.check(t, goal)
		}
		if typed.Super(goal) != nil {
			return values, typed.Base(goal)
		}
		return values, goal
	}
	if i := slices.IndexFunc(shared, func(r *reading) bool { return compatible(r.typ, goal) }); i >= 0 {
		goal = overlay(goal, shared[i].typ)
	}
	var all typed.Type
	literal := true
	for _, late := range []bool{false, true} {
		for i, t := range terms {
			if values[i] != nil || !late && t.need(goal) == needy {
				continue
			}
			if late && all != nil && !(e.isCut(t) && complete(goal)) {
				values[i] = e.adapt(t, typed.Base(all))
			} else {
				values[i] = e.adapt(t, goal)
			}
			have, isLiteral := c.evidence(values[i])
			if outside != nil {
				have = outside(i, have)
			}
			if literal = literal && isLiteral; all == nil {
				all = have
			} else if e.coerce(values[i], blur(all)); all != have {
				all = join(all, have)
			}
		}
	}
	if all == nil {
		if all = definite(sharpen(goal)); !complete(all) {
			fail(pos, "cannot infer the type of the items here; give it with ::")
		}
	} else if literal && !complete(goal) {
		all = c.roomy(all)
	}
	for i := range values {
		values[i] = e.coerce(values[i], all)
	}
	return values, all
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
