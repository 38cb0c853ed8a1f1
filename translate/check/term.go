package check

import (
	"slices"

	"pvsgo/parser/ast"
	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// A term is an expression whose names are looked up but not yet chosen.
type term struct {
	pos      source.Pos
	syntax   ast.Expr   // under recovery only
	name     string     // at the head of an application, for messages
	readings []*reading // never empty

	// build makes the tree for a goal, the expected type, which may have holes.
	// The result may still need its domain restricted or extended.
	build func(goal typed.Type) typed.Expr

	simple typed.Expr // the tree, if it is known already and small
	items  []*term    // of a tuple

	// inward is set if the goal passes to the term's parts. It reports whether conversions there reach it.
	inward func(goal typed.Type) bool
	// retry returns the readings of an application if its arguments may be converted.
	retry func() []*reading

	conversions      []*reading // see env.converted
	conversionsKnown bool
}

// A reading is one way to understand a term.
type reading struct {
	typ  typed.Type // approximate: a numeral is a real, and there may be gaps
	cost int        // how far away the names of a compound term or of the arguments are declared

	// The rest is for a name, or an application of one to zero or more arguments.
	cand      *candidate
	args      []*term    // one for each argument list
	pairs     []pair     // the arguments, with tuples taken apart
	rest      typed.Type // the pattern of the result
	inf       inference
	converted int // how many conversions it needs
}

// A pair is an argument with the pattern of its parameter.
type pair struct {
	pattern typed.Type
	term    *term
}

func (t *term) fits(goal typed.Type) bool {
	return slices.ContainsFunc(t.readings, func(r *reading) bool { return compatible(r.typ, goal) })
}

func (t *term) fitting(goal typed.Type) []*reading {
	return filter(t.readings, func(r *reading) bool { return compatible(r.typ, goal) })
}

// standIn returns what represents the term in a dependent type before it is built.
func (t *term) standIn() typed.Expr {
	if t.simple != nil {
		return t.simple
	}
	return vague
}

// distance returns the cost of the reading to a term that contains it.
func (e *env) distance(r *reading) int {
	if r.cand == nil {
		return r.cost
	}
	return int(e.localityOf(r.cand))
}

// shapes returns the nearest reading of each shape, nearest first.
func (e *env) shapes(readings []*reading) []*reading {
	if len(readings) == 1 {
		return readings
	}
	sorted := slices.Clone(readings)
	slices.SortStableFunc(sorted, func(a, b *reading) int { return e.distance(a) - e.distance(b) })
	var distinct []*reading
	for _, r := range sorted {
		if !slices.ContainsFunc(distinct, func(old *reading) bool { return sameShape(old.typ, r.typ) }) {
			distinct = append(distinct, r)
		}
	}
	return distinct
}

// expr checks an expression against a goal.
func (e *env) expr(syntax ast.Expr, goal typed.Type) typed.Expr {
	return e.check(e.survey(syntax), goal)
}

// check builds a term with all the conversions that the goal needs.
func (e *env) check(t *term, goal typed.Type) typed.Expr { return e.coerce(e.adapt(t, goal), goal) }

// settled returns the term of an expression that is already built.
func settled(x typed.Expr) *term {
	return &term{pos: x.Pos(), readings: []*reading{{typ: x.Type()}}, build: func(typed.Type) typed.Expr { return x }}
}

// survey looks up the names in an expression and lists its readings.
func (e *env) survey(syntax ast.Expr) *term {
	var t *term
	if e.draft != nil {
		t = e.surveyDraft(syntax)
	} else {
		t = e.surveyNode(syntax)
	}
	for _, r := range t.readings {
		limitSize(t.pos, r.typ)
	}
	return t
}

func (e *env) surveyNode(syntax ast.Expr) *term {
	c, pos := e.unit.c, syntax.Pos()
	switch syntax := syntax.(type) {
	case *ast.Name:
		if t := e.indexedName(syntax); t != nil {
			return t
		}
		t := e.name(syntax)
		e.restrictTo(t, e.nearestVariables(t.readings))
		return t
	case *ast.Number:
		return e.number(syntax)
	case *ast.String:
		return settled(&typed.String{At: typed.At(pos), Value: syntax.Value, T: c.namedType("strings", "string")})
	case *ast.Char:
		return settled(typed.Call(c.ref(pos, "character_adt", "char"), c.numeral(pos, int(syntax.Value))))
	case *ast.Apply:
		return e.surveyApply(syntax)
	case *ast.Tuple:
		return e.tuple(pos, e.surveyAll(syntax.Items))
	case *ast.Collection:
		return e.collection(syntax)
	case *ast.Record:
		return e.record(syntax)
	case *ast.Update:
		return e.update(syntax)
	case *ast.Select:
		return e.selection(syntax)
	case *ast.Coercion:
		v := &typed.Var{Name: "x", Pos: pos, Type: e.typ(syntax.Type)}
		return settled(&typed.Let{At: typed.At(pos), Vars: []*typed.Var{v}, Value: e.expr(syntax.X, v.Type), Body: v.At(pos)})
	case *ast.If:
		return e.ifTerm(syntax)
	case *ast.Cond:
		return e.cond(pos, e.branches(syntax.Branches), e.surveyOptional(syntax.Else))
	case *ast.Table:
		return e.table(syntax)
	case *ast.Cases:
		return e.cases(syntax)
	case *ast.Binder:
		return e.binder(syntax)
	default:
		return e.let(syntax.(*ast.Let))
	}
}

func (e *env) surveyAll(list []ast.Expr) []*term {
	terms := make([]*term, len(list))
	for i, syntax := range list {
		terms[i] = e.survey(syntax)
	}
	return terms
}

func (e *env) surveyOptional(syntax ast.Expr) *term {
	if syntax == nil {
		return nil
	}
	return e.survey(syntax)
}

// number surveys a numeral, which a theory may also declare as a constant.
func (e *env) number(syntax *ast.Number) *term {
	c := e.unit.c
	x := &typed.Number{At: typed.At(syntax.Pos()), Value: syntax.Value, T: c.intType()}
	if !x.Value.IsInt() {
		x.T = c.ratType()
	}
	numeral := &candidate{expr: x, typ: c.realType()}
	found := []*candidate{numeral}
	if len(c.index[syntax.Text]) > 0 {
		found = append(found, e.plain(syntax.Text, valueClass)...)
	}
	return e.nameTerm(syntax.Pos(), syntax.Text, found)
}

// name surveys a name with all its meanings, even those that a variable hides unless it is applied.
func (e *env) name(syntax *ast.Name) *term {
	found := e.values(syntax)
	if len(found) == 0 {
		e.failUnknown(syntax, valueClass)
	}
	return e.nameTerm(syntax.Pos(), syntax.ID, found)
}

func (e *env) nameTerm(pos source.Pos, name string, found []*candidate) *term {
	t := &term{pos: pos, name: name}
	readings := make([]*reading, len(found))
	for i, cand := range found {
		readings[i] = cand.start()
	}
	t.build = func(goal typed.Type) typed.Expr { return e.buildCall(t, e.choose(t, t.fitting(goal), goal), goal) }
	e.restrictTo(t, readings)
	return t
}

// start returns the reading of the candidate applied to nothing.
func (cand *candidate) start() *reading {
	if cand.unapplied == nil {
		inf := newInference(cand.open)
		cand.unapplied = &reading{typ: inf.approximate(cand.typ), cand: cand, rest: cand.typ, inf: inf}
	}
	return cand.unapplied
}

func (e *env) restrictTo(t *term, readings []*reading) {
	t.readings = readings
	if len(readings) == 1 && len(readings[0].args)+len(readings[0].cand.open) == 0 {
		t.simple = readings[0].cand.expr
	}
}

// nearestVariables returns the readings whose head is a variable if there are any, for these hide constants.
func (e *env) nearestVariables(readings []*reading) []*reading {
	return keepBest(readings, func(r *reading) int {
		if _, isVariable := r.cand.expr.(*typed.Local); isVariable {
			return 0
		}
		return 1
	})
}
