package check

import (
	"slices"

	"pvsgo/parser/ast"
	"pvsgo/parser/operator"
	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

func (e *env) surveyApply(syntax *ast.Apply) *term {
	pos := syntax.Pos()
	if t := e.chain(syntax); t != nil {
		return t
	}
	arg := e.argumentList(pos, syntax.Args)
	switch fun := syntax.Func.(type) {
	case *ast.Name:
		if t := e.indexedCall(fun, arg); t != nil {
			return t
		}
		if fun.ID == "IF" && len(syntax.Args) == 3 && arg.items[0].fits(e.unit.c.boolType()) {
			return e.conditional(pos, []branch{{arg.items[0], arg.items[1]}}, arg.items[2], false)
		}
		found := append(e.fieldsNamed(fun, arg), e.values(fun)...)
		if len(found) == 0 {
			e.failUnknown(fun, valueClass)
		}
		if syntax.Form == ast.Infix {
			pos = fun.Pos()
		}
		return e.application(pos, e.nameTerm(fun.Pos(), fun.ID, found), arg)
	case *ast.Select:
		if fun.X == nil {
			return e.selectFrom(pos, arg, fun.Field.Name, fun.Index)
		}
	}
	return e.application(pos, e.survey(syntax.Func), arg)
}

func (e *env) argumentList(pos source.Pos, args []ast.Expr) *term {
	if len(args) == 1 {
		return e.survey(args[0])
	}
	return e.tuple(pos, e.surveyAll(args))
}

// relationOf returns the operator of an infix application that can be part of a chain, or the zero Operator.
func relationOf(syntax ast.Expr) operator.Operator {
	if call, ok := syntax.(*ast.Apply); ok && call.Form == ast.Infix {
		if op := operator.Lookup(call.Func.(*ast.Name).ID); op.Chains {
			return op
		}
	}
	return operator.Operator{}
}

// links reports whether an operand of op goes on with its chain. Equalities chain only with their like.
func links(op operator.Operator, operand ast.Expr) bool {
	inner := relationOf(operand)
	return inner.Chains && operand.Parens() == 0 &&
		(inner.Name == op.Name || inner.Infix != operator.Equality && op.Infix != operator.Equality)
}

// chain surveys `a <= b < c` as a conjunction. Operators that do not give booleans, such as
// shifts, just nest. It returns nil if the application is no chain.
func (e *env) chain(syntax *ast.Apply) *term {
	op := relationOf(syntax)
	if !op.Chains || !links(op, syntax.Args[0]) && !links(op, syntax.Args[1]) {
		return nil
	}
	var relations []*ast.Name
	var operands []ast.Expr
	var flatten func(call *ast.Apply)
	flatten = func(call *ast.Apply) {
		for i, operand := range call.Args {
			if i == 1 {
				relations = append(relations, call.Func.(*ast.Name))
			}
			if links(op, operand) {
				flatten(operand.(*ast.Apply))
			} else {
				operands = append(operands, operand)
			}
		}
	}
	flatten(syntax)
	c, terms := e.unit.c, e.surveyAll(operands)
	link := func(i int, left *term) *term {
		relation := e.name(relations[i])
		return e.application(relation.pos, relation, e.tuple(left.pos, []*term{left, terms[i+1]}))
	}
	if t := link(0, terms[0]); !t.fits(c.boolType()) {
		for i := 1; i < len(relations); i++ {
			t = link(i, t)
		}
		return t
	}
	conjuncts := make([]typed.Expr, len(relations))
	for i := range relations {
		conjuncts[i] = e.check(link(i, terms[i]), c.boolType())
	}
	return settled(c.connect("AND", conjuncts...))
}

// application surveys fun(arg). Conversions are tried only when nothing else works.
func (e *env) application(pos source.Pos, fun, arg *term) *term {
	t := &term{pos: pos, name: fun.name}
	heads := e.heads(fun)
	convertingArgs := func() []*reading { return e.extendAll(heads, arg, true) }
	readings := e.extendAll(heads, arg, false)
	if len(readings) > 0 {
		t.retry = convertingArgs
	} else if readings = e.extendAll(e.convertedHeads(fun), arg, false); len(readings) == 0 {
		if readings = convertingArgs(); len(readings) == 0 {
			readings = e.extendAll(e.convertedHeads(fun), arg, true)
		}
	}
	if len(readings) == 0 {
		if lifted := e.lambdaConversion(pos, fun, arg); lifted != nil {
			return lifted
		}
		e.failApplication(pos, fun, arg)
	}
	t.readings = e.nearestVariables(keepBest(readings, func(r *reading) int { return r.converted }))
	t.build = func(goal typed.Type) typed.Expr { return e.buildCall(t, e.choose(t, t.fitting(goal), goal), goal) }
	return t
}

// heads returns the readings of fun that can take an argument. The call of a
// name goes on where its declared type is a function, so that all the
// argument lists of f(a)(b) help to infer its actuals.
func (e *env) heads(fun *term) []*reading {
	var heads, others []*reading
	for _, r := range fun.readings {
		if r.takesArgument() {
			heads = append(heads, r)
		} else if asFunc(r.typ) != nil {
			others = append(others, r)
		}
	}
	for _, r := range e.shapes(others) {
		head := &candidate{head: fun, typ: r.typ}
		if r.cand != nil {
			head.unit = r.cand.unit
		}
		heads = append(heads, head.start())
	}
	return heads
}

// takesArgument reports whether the reading is a call whose declared result is a function.
func (r *reading) takesArgument() bool {
	return r.cand != nil && asFunc(r.rest) != nil && r.inf.formalIn(r.inf.structure(r.rest)) < 0
}

func (e *env) extendAll(heads []*reading, arg *term, convert bool) []*reading {
	var readings []*reading
	for _, head := range heads {
		readings = e.extend(readings, head, arg, convert)
	}
	return readings
}

// solutionLimit bounds the ways in which one generic function may take overloaded arguments.
const solutionLimit = 64

// extend appends the readings of head applied to one more argument.
func (e *env) extend(readings []*reading, head *reading, arg *term, convert bool) []*reading {
	f := asFunc(head.rest)
	var room [4]pair
	pairs, ok := head.inf.split(room[:0], f.Domain, arg)
	if !ok && !convert {
		return readings
	} else if !ok {
		pairs = []pair{{f.Domain, arg}}
	}
	first := len(readings)
	var solve func(i int, inf inference, cost, converted int)
	solve = func(i int, inf inference, cost, converted int) {
		if i == len(pairs) {
			allConverted := converted == len(pairs) && converted > 0 && inf.formalIn(pairs[0].pattern) >= 0
			converted += head.converted
			if allConverted || slices.ContainsFunc(readings[first:], func(old *reading) bool { return old.converted <= converted && old.inf.agrees(inf) }) {
				return
			}
			rest := f.RangeAt(arg.standIn())
			readings = append(readings, &reading{
				typ: inf.approximate(rest), cost: cost, cand: head.cand, rest: rest, inf: inf, converted: converted,
				args: append(slices.Clip(head.args), arg), pairs: slices.Concat(head.pairs, pairs),
			})
			return
		}
		p := pairs[i]
		if !inf.concerns(p.pattern) {
			if nearest, ok := e.nearestFit(p.term, p.pattern); ok {
				solve(i+1, inf, cost+nearest, converted)
			} else if convert && e.convertible(p.term, p.pattern) {
				solve(i+1, inf, cost, converted+1)
			}
			return
		}
		try := func(options []*reading, extra int) (matched bool) {
			for _, r := range options {
				if trial := inf.clone(); len(readings)-first < solutionLimit && trial.match(p.pattern, r.typ, side{literal: r.isArithmetic()}) {
					matched = true
					solve(i+1, trial, cost+e.distance(r), converted+extra)
				}
			}
			return matched
		}
		matched := try(e.shapes(p.term.readings), 0)
		if convert && (!matched || inf.formalIn(p.pattern) >= 0) && !try(e.converted(p.term), 1) &&
			!matched && e.convertible(p.term, inf.approximate(p.pattern)) {
			solve(i+1, inf, cost, converted+1)
		}
	}
	solve(0, head.inf, head.cost, 0)
	return readings
}

// nearestFit returns the least distance among the readings that fit a type, if any does.
func (e *env) nearestFit(t *term, goal typed.Type) (distance int, ok bool) {
	for _, r := range t.readings {
		if d := e.distance(r); (!ok || d < distance) && compatible(r.typ, goal) {
			distance, ok = d, true
		}
	}
	return distance, ok
}

// split pairs the items of a tuple with the parts of its pattern. It fails if their numbers differ.
func (inf inference) split(pairs []pair, pattern typed.Type, t *term) ([]pair, bool) {
	tuple, isTuple := inf.structure(pattern).(*typed.TupleType)
	if t.items == nil || !isTuple {
		return append(pairs, pair{pattern, t}), true
	}
	if len(tuple.Fields) != len(t.items) {
		return nil, false
	}
	for i, item := range t.items {
		part := typed.FieldType(tuple.Fields, i, func(j int) typed.Expr { return t.items[j].standIn() })
		if split, ok := inf.split(pairs, part, item); ok {
			pairs = split
		} else {
			pairs = append(pairs, pair{part, item})
		}
	}
	return pairs, true
}

// failApplication explains why no meaning of fun takes the argument.
func (e *env) failApplication(pos source.Pos, fun, arg *term) {
	name := fun.name
	if name == "" {
		name = "this"
	}
	e.suspectArguments(fun, arg)
	heads := e.heads(fun)
	if len(heads) == 0 {
		fail(pos, "%s is not a function here: it has type %s", name, describe(fun.readings[0].typ))
	}
	if len(fun.readings) == 1 {
		head := heads[0]
		domain, want, have := asFunc(head.rest).Domain, 1, max(len(arg.items), 1)
		if tuple, ok := shapeOf(domain).(*typed.TupleType); ok {
			want = len(tuple.Fields)
		}
		if want != have && !isHole(shapeOf(head.inf.approximate(domain))) {
			e.suspect(e.surveying)
			panic(source.Errorf(pos, "%s takes %s here, not %d", name, source.Plural(want, "argument"), have).
				Notef(source.Pos{}, "it has type %s", describe(head.typ)))
		}
		pairs, _ := head.inf.split(nil, domain, arg)
		for _, p := range pairs {
			e.adapt(p.term, head.inf.approximate(p.pattern)) // fails at the very argument, if one alone is at fault
		}
	}
	var found []*candidate
	for _, r := range fun.readings {
		if r.cand != nil {
			found = append(found, r.cand)
		}
	}
	panic(listCandidates(source.Errorf(pos, "%s cannot be applied to %s", name, e.describeArguments(arg)), found))
}
