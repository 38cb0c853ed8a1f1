package check

import (
	"slices"

	"pvsgo/translate/typed"
)

// While an expression is being checked, its types may have gaps. They are
// formals of no theory, so substitution and the tests for free formals apply:
//
//   - A hole is a type or a constant that is not inferred yet.
//   - A blurred type is a hole whose shape is known: whatever fills it is
//     compatible with that type, but the predicates are not to be trusted.
//   - A vague constant stands for an argument in a dependent type, until the argument is built.
//
// No gap survives into a typed tree.
var (
	noTheory  = &typed.Theory{}
	typeHole  = &typed.Decl{Kind: typed.FormalType, Name: "?", Theory: noTheory}
	constHole = &typed.Decl{Kind: typed.FormalConst, Name: "?", Theory: noTheory, Type: anyType}
	vagueness = &typed.Decl{Kind: typed.FormalConst, Name: "...", Theory: noTheory, Type: anyType}

	anyType  = &typed.Named{Decl: typeHole}
	anyConst = &typed.Ref{Decl: constHole}
	vague    = &typed.Ref{Decl: vagueness}
)

// The shared gaps fill their caches now, so that checkers may run side by side.
var _, _, _, _ = typed.IsClosed(anyType), typed.Size(anyType), anyConst.Type(), vague.Type()

func blur(t typed.Type) typed.Type {
	if isHole(t) {
		return t
	}
	return &typed.Named{Decl: typeHole, Actuals: []typed.Actual{{Type: t}}}
}

func isHole(t typed.Type) bool {
	n, ok := t.(*typed.Named)
	return ok && n.Decl == typeHole
}

func hasHoles(t typed.Type) bool {
	return typed.MentionsFormal(t, typeHole) || typed.MentionsFormal(t, constHole)
}

// complete reports whether t has no gap of any kind.
func complete(t typed.Type) bool { return !hasHoles(t) && !typed.MentionsFormal(t, vagueness) }

func completeExpr(x typed.Expr) bool {
	_, formals := typed.Free(typed.Actual{Expr: x})
	return !slices.ContainsFunc(formals, func(f *typed.Decl) bool { return f.Theory == noTheory })
}

// unblur strips predicates and blurs from t, and reports whether there was a blur.
func unblur(t typed.Type) (shape typed.Type, blurred bool) {
	for {
		t = typed.Base(t)
		n, ok := t.(*typed.Named)
		if !ok || n.Decl != typeHole || len(n.Actuals) == 0 {
			return t, blurred
		}
		t, blurred = n.Actuals[0].Type, true
	}
}

func shapeOf(t typed.Type) typed.Type {
	shape, _ := unblur(t)
	return shape
}

// partOf returns a component of goal's shape, blurred if goal is.
func partOf(goal, part typed.Type) typed.Type {
	if _, blurred := unblur(goal); blurred {
		return blur(part)
	}
	return part
}

func asFunc(t typed.Type) *typed.Func {
	f, _ := shapeOf(t).(*typed.Func)
	return f
}

// compatible is typed.Compatible for types with gaps.
func compatible(a, b typed.Type) bool {
	if a == b {
		return true
	}
	a, b = shapeOf(a), shapeOf(b)
	return a == b || isHole(a) || isHole(b) || typed.SameShape(a, b, compatible)
}

// sameShape is like compatible, but a hole matches only a hole.
func sameShape(a, b typed.Type) bool {
	a, b = shapeOf(a), shapeOf(b)
	return a == b || typed.SameShape(a, b, sameShape)
}

// merge returns a type with all that is known of the shapes of two compatible types.
func merge(a, b typed.Type) typed.Type {
	switch {
	case !hasHoles(a) || isHole(shapeOf(b)):
		return a
	case !hasHoles(b) || isHole(shapeOf(a)):
		return b
	}
	return zip(shapeOf(a), shapeOf(b), merge, merge)
}

// zip builds a type like a and b, which have one shape, by combining their components:
// with across for the domains of functions and for actuals that must agree, else with along.
func zip(a, b typed.Type, along, across func(a, b typed.Type) typed.Type) typed.Type {
	switch a := a.(type) {
	case *typed.Func:
		b := b.(*typed.Func)
		f := &typed.Func{Domain: across(a.Domain, b.Domain)}
		if a.Var == nil && b.Var == nil {
			f.Range = along(a.Range, b.Range)
			return f
		}
		x := &typed.Var{Name: "x", Type: f.Domain}
		return typed.FuncOf([]*typed.Var{x}, along(a.RangeAt(x.At(x.Pos)), b.RangeAt(x.At(x.Pos))))
	case *typed.TupleType:
		b := b.(*typed.TupleType)
		return &typed.TupleType{Fields: zipFields(a.Fields, b.Fields, func(i int) int { return i }, along)}
	case *typed.RecordType:
		b := b.(*typed.RecordType)
		return &typed.RecordType{Fields: zipFields(a.Fields, b.Fields, func(i int) int { return b.Index(a.Fields[i].Name) }, along)}
	case *typed.Cotuple:
		sides := slices.Clone(a.Types)
		for i := range sides {
			sides[i] = along(sides[i], b.(*typed.Cotuple).Types[i])
		}
		return &typed.Cotuple{Types: sides}
	default:
		named := a.(*typed.Named)
		actuals := slices.Clone(named.Actuals)
		for i, other := range b.(*typed.Named).Actuals {
			if other.Type != nil && typed.Covariant(named.Decl, i) {
				actuals[i].Type = along(actuals[i].Type, other.Type)
			} else if other.Type != nil {
				actuals[i].Type = across(actuals[i].Type, other.Type)
			}
		}
		return &typed.Named{Decl: named.Decl, Actuals: actuals}
	}
}

// zipFields combines each field of a with its partner in b. If either list is dependent, it wins whole.
func zipFields(a, b []typed.Field, partner func(int) int, combine func(a, b typed.Type) typed.Type) []typed.Field {
	if dependent(a) {
		return a
	} else if dependent(b) {
		return b
	}
	fields := slices.Clone(a)
	for i := range fields {
		fields[i].Type = combine(a[i].Type, b[partner(i)].Type)
	}
	return fields
}

func dependent(fields []typed.Field) bool {
	return slices.ContainsFunc(fields, func(f typed.Field) bool { return f.Var != nil })
}

// join returns a small type that holds the members of two compatible types.
// Where their functions differ in domain, it is the one that a conversion can reach.
func join(a, b typed.Type) typed.Type {
	if a == b || subsumed(b, a) {
		return a
	}
	for super := b; super != nil; super = typed.Super(super) {
		if subsumed(a, super) {
			return super
		}
	}
	if !complete(a) || !complete(b) {
		return merge(shapeOf(a), shapeOf(b))
	}
	across := narrower
	if f := asFunc(a); f != nil && typed.IsBool(f.Range) {
		across = wider
	}
	return zip(typed.Base(a), typed.Base(b), join, across)
}

// narrower returns b if it is plainly a subtype of a, else a.
func narrower(a, b typed.Type) typed.Type {
	if subsumed(b, a) {
		return b
	}
	return a
}

// wider returns b if a is plainly a subtype of it, else a.
func wider(a, b typed.Type) typed.Type {
	if subsumed(a, b) {
		return b
	}
	return a
}

// A fit grades how well a type suits a compatible expected type.
type fit int

const (
	exactFit   fit = iota
	subtypeFit     // nothing to prove
	provenFit      // a predicate is to be proved of the value
	misfit         // the domains of functions, or the actuals, differ
)

func fitOf(have, want typed.Type) fit {
	switch {
	case typed.Equal(have, want):
		return exactFit
	case subsumed(have, want):
		return subtypeFit
	case aligned(have, want):
		return provenFit
	}
	return misfit
}

// aligned reports whether two compatible types agree, as far as is known, in
// the domains of their functions and in their actuals.
func aligned(have, want typed.Type) bool {
	have, want = typed.Base(have), typed.Base(want)
	if have == want || isHole(have) || isHole(want) {
		return true
	}
	agree := func(a, b typed.Type) bool { return !complete(a) || !complete(b) || typed.Equal(a, b) }
	switch have := have.(type) {
	case *typed.Func:
		want, ok := want.(*typed.Func)
		return ok && agree(have.Domain, want.Domain) && aligned(have.RangeAt(vague), want.RangeAt(vague))
	case *typed.Named:
		want, ok := want.(*typed.Named)
		return ok && (agree(have, want) || typed.IsSubtype(have, want) || typed.IsSubtype(want, have))
	}
	return typed.SameShape(independent(have), independent(want), aligned)
}

// independent returns a tuple or record type in which the dependencies are vague.
func independent(t typed.Type) typed.Type {
	loosen := func(fields []typed.Field) []typed.Field {
		out := make([]typed.Field, len(fields))
		for i, f := range fields {
			out[i] = typed.Field{Name: f.Name, Type: vagueField(fields, i)}
		}
		return out
	}
	if tuple, ok := t.(*typed.TupleType); ok && dependent(tuple.Fields) {
		return &typed.TupleType{Fields: loosen(tuple.Fields)}
	} else if record, ok := t.(*typed.RecordType); ok && dependent(record.Fields) {
		return &typed.RecordType{Fields: loosen(record.Fields)}
	}
	return t
}

func vagueField(fields []typed.Field, i int) typed.Type {
	return typed.FieldType(fields, i, func(int) typed.Expr { return vague })
}

// overlay fills the holes of goal with blurs of the matching parts of t.
func overlay(goal, t typed.Type) typed.Type {
	switch {
	case !hasHoles(goal) || isHole(shapeOf(t)):
		return goal
	case isHole(typed.Base(goal)):
		return blur(merge(shapeOf(goal), t))
	}
	return zip(typed.Base(goal), independent(shapeOf(t)), overlay, overlay)
}

// describe returns t for a message.
func describe(t typed.Type) string { return clip(sharpen(t).String()) }

// sharpen replaces each blur in t by its shape.
func sharpen(t typed.Type) typed.Type {
	if !typed.MentionsFormal(t, typeHole) {
		return t
	}
	s := new(typed.Subst)
	s.Redirect = func(d *typed.Decl, actuals []typed.Actual) (*typed.Decl, []typed.Actual) {
		if d == typeHole && len(actuals) > 0 {
			return &typed.Decl{Kind: typed.DefinedType, Type: actuals[0].Type}, nil
		}
		return d, actuals
	}
	return s.Type(t)
}

// clip shortens text that would drown a message.
func clip(text string) string {
	const longest = 300
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest]) + "..."
	}
	return text
}
