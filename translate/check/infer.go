package check

import (
	"slices"

	"pvsgo/translate/typed"
)

// An inference gathers evidence about the open formals of a candidate, by
// matching its declared types, the patterns, against types at the use.
type inference struct {
	open  []*typed.Decl
	slots []slot
}

// A slot is the evidence about one formal. All its types but shape are free of holes.
type slot struct {
	shape    typed.Type // all that is known, trusted or not
	exact    typed.Type // from the domain of a function among the arguments
	members  typed.Type // from the domain of a set among the arguments, which can be restricted or extended
	lower    typed.Type // holds the arguments
	literal  typed.Type // holds the numerals and the arithmetic among the arguments
	demanded typed.Type // from the domain of a function that is expected
	upper    typed.Type // expected of the result
	expr     typed.Expr // for a constant
	loose    bool       // expr is from the predicate of an argument's type, which may be narrower than is asked for
}

// A side says what a matched type tells about a formal.
type side struct {
	expected bool // the type is expected of the result, rather than an argument's
	rigid    bool // inside the domain of a function, or the like
	ofSet    bool // that function is a predicate, so its domain can be extended
	literal  bool
	blurred  bool
}

func newInference(open []*typed.Decl) inference {
	return inference{open, make([]slot, len(open))}
}

func (inf inference) clone() inference { return inference{inf.open, slices.Clone(inf.slots)} }

// concerns reports whether the pattern mentions an open formal.
func (inf inference) concerns(pattern typed.Type) bool {
	return slices.ContainsFunc(inf.open, func(f *typed.Decl) bool { return typed.MentionsFormal(pattern, f) })
}

// formalIn returns the slot of the open formal that the pattern is, or -1.
func (inf inference) formalIn(pattern typed.Type) int {
	if n, ok := pattern.(*typed.Named); ok {
		return slices.Index(inf.open, n.Decl)
	}
	return -1
}

// structure strips the predicates from a pattern, but stops at an open formal.
func (inf inference) structure(pattern typed.Type) typed.Type {
	for inf.formalIn(pattern) < 0 && typed.Super(pattern) != nil {
		pattern = typed.Super(pattern)
	}
	return pattern
}

// match records what t says about the formals in pattern, and reports whether the two are compatible.
func (inf inference) match(pattern, t typed.Type, s side) bool {
	if !inf.concerns(pattern) {
		return compatible(pattern, t)
	}
	if hole, ok := t.(*typed.Named); ok && hole.Decl == typeHole {
		s.blurred = true
		return len(hole.Actuals) == 0 || inf.match(pattern, hole.Actuals[0].Type, s)
	}
	if !inf.matchStructure(pattern, t, s) {
		return false
	}
	if alias := pattern.Written(); alias != nil && !s.blurred {
		inf.matchAlias(alias, t, s)
	}
	return true
}

func (inf inference) matchStructure(pattern, t typed.Type, s side) bool {
	if i := inf.formalIn(pattern); i >= 0 {
		return inf.record(i, t, s)
	}
	if sub, ok := pattern.(*typed.Subtype); ok {
		for level := t; level != nil && !s.blurred; level = typed.Super(level) {
			if other, ok := level.(*typed.Subtype); ok && compatible(other, inf.approximate(sub.Super)) {
				if trial := inf.clone(); trial.matchExpr(sub.Pred, other.Pred, &pairing{side: s, loose: !s.rigid && !s.expected}) && trial.match(sub.Super, other.Super, s) {
					copy(inf.slots, trial.slots)
					return true
				}
			}
		}
		if inf.formalIn(inf.structure(sub)) >= 0 {
			s.rigid = false // t is some subtype of the formal
		}
		return inf.match(sub.Super, t, s)
	}
	t, blurred := unblur(t)
	if s.blurred = s.blurred || blurred; isHole(t) {
		return true
	}
	rigid := s
	rigid.rigid = true
	switch pattern := typed.Base(pattern).(type) {
	case *typed.Func:
		f, ok := t.(*typed.Func)
		rigid.ofSet = ok && typed.IsBool(f.Range)
		return ok && inf.match(pattern.Domain, f.Domain, rigid) && inf.match(pattern.Range, rangeOf(f), s)
	case *typed.Named:
		n, ok := t.(*typed.Named)
		if !ok || n.Decl != pattern.Decl {
			return false
		}
		for i, a := range pattern.Actuals {
			inner := rigid
			if typed.Covariant(n.Decl, i) {
				inner = s
			}
			if a.Type == nil {
				inf.matchExpr(a.Expr, n.Actuals[i].Expr, &pairing{side: s})
			} else if !inf.match(a.Type, n.Actuals[i].Type, inner) {
				return false
			}
		}
		return true
	default:
		return typed.SameShape(pattern, independent(t), func(part, t typed.Type) bool { return inf.match(part, t, s) })
	}
}

// rangeOf returns a type that holds all of a function's results.
func rangeOf(f *typed.Func) typed.Type { return definite(f.RangeAt(vague)) }

// definite widens t, as far as it can, until it does not depend on a vague constant.
func definite(t typed.Type) typed.Type {
	return typed.Widen(t, func(part typed.Type) bool { return typed.MentionsFormal(part, vagueness) })
}

// matchAlias learns the formals that only the name of a type definition mentions.
func (inf inference) matchAlias(alias *typed.Alias, t typed.Type, s side) {
	for ; t != nil; t = typed.Super(t) {
		if other := t.Written(); other != nil && other.Decl == alias.Decl {
			inf.matchActuals(alias.Actuals, other.Actuals, &pairing{side: s})
			return
		}
	}
}

// record notes that formal i meets the type t.
func (inf inference) record(i int, t typed.Type, s side) bool {
	slot, formal := &inf.slots[i], inf.open[i]
	if slot.shape != nil && !compatible(slot.shape, t) {
		return false
	}
	if super := formal.Type; super != nil {
		if formal.Structural && !isHole(shapeOf(t)) {
			if !extends(t, inf.approximate(super)) {
				return false
			}
		} else if !inf.match(super, t, side{expected: s.expected, blurred: s.blurred}) {
			return false
		}
	}
	add := func(bound *typed.Type, combine func(a, b typed.Type) typed.Type) {
		if *bound == nil {
			*bound = t
		} else {
			*bound = combine(*bound, t)
		}
	}
	add(&slot.shape, merge)
	if t = definite(t); s.blurred || !complete(t) {
		return true
	}
	switch {
	case s.expected && s.rigid:
		add(&slot.demanded, narrower)
	case s.expected:
		add(&slot.upper, narrower)
	case s.rigid && s.ofSet:
		add(&slot.members, join)
	case s.rigid:
		add(&slot.exact, narrower)
	case s.literal:
		add(&slot.literal, join)
	default:
		add(&slot.lower, join)
	}
	return true
}

// A pairing holds the variables that the two expressions being matched have bound so far.
type pairing struct {
	side         side
	loose        bool // as in a slot
	pattern, use []*typed.Var
}

// matchExpr matches the predicates or constant actuals of two types.
// It is true if they have one form; the pattern's parameters match anything.
func (inf inference) matchExpr(pattern, x typed.Expr, p *pairing) bool {
	both := func(patterns, list []typed.Expr) bool {
		return slices.EqualFunc(patterns, list, func(a, b typed.Expr) bool { return inf.matchExpr(a, b, p) })
	}
	binder := func(vars, others []*typed.Var, body, otherBody typed.Expr) bool {
		p.pattern, p.use = append(p.pattern, vars...), append(p.use, others...)
		return len(vars) == len(others) && inf.matchExpr(body, otherBody, p)
	}
	switch pattern := pattern.(type) {
	case *typed.Local:
		i := slices.Index(p.pattern, pattern.Var)
		local, ok := x.(*typed.Local)
		return i < 0 || ok && local.Var == p.use[i]
	case *typed.Ref:
		if i := slices.Index(inf.open, pattern.Decl); i >= 0 {
			return inf.recordExpr(i, x, p)
		}
		ref, ok := x.(*typed.Ref)
		return pattern == vague || ok && ref.Decl == pattern.Decl && inf.matchActuals(pattern.Actuals, ref.Actuals, p)
	case *typed.Apply:
		call, ok := x.(*typed.Apply)
		return ok && inf.matchExpr(pattern.Fun, call.Fun, p) && inf.matchExpr(pattern.Arg, call.Arg, p)
	case *typed.Tuple:
		tuple, ok := x.(*typed.Tuple)
		return ok && both(pattern.Items, tuple.Items)
	case *typed.Lambda:
		l, ok := x.(*typed.Lambda)
		return ok && binder(pattern.Params, l.Params, pattern.Body, l.Body)
	case *typed.Quant:
		q, ok := x.(*typed.Quant)
		return ok && binder(pattern.Vars, q.Vars, pattern.Body, q.Body)
	case *typed.Project:
		if local, ok := pattern.X.(*typed.Local); ok && !slices.Contains(p.pattern, local.Var) {
			return true
		}
		other, ok := x.(*typed.Project)
		return ok && other.Index == pattern.Index && inf.matchExpr(pattern.X, other.X, p)
	case *typed.Select:
		other, ok := x.(*typed.Select)
		return ok && other.Name == pattern.Name && inf.matchExpr(pattern.X, other.X, p)
	}
	return typed.EqualExpr(pattern, x)
}

// matchActuals learns from actuals those formals of which nothing firmer is known.
func (inf inference) matchActuals(patterns, actuals []typed.Actual, p *pairing) bool {
	s := p.side
	s.rigid = true
	for i, a := range patterns {
		if a.Implied {
			continue
		} else if a.Type == nil {
			inf.matchExpr(a.Expr, actuals[i].Expr, p)
		} else if j := inf.formalIn(a.Type); j >= 0 && inf.slots[j].shape != nil && !inf.slots[j].untouched() {
			continue
		} else if vars, _ := typed.Free(actuals[i]); !p.captures(vars) && !inf.match(a.Type, actuals[i].Type, s) {
			return false
		}
	}
	return true
}

func (s *slot) untouched() bool { return *s == slot{shape: s.shape} }

func (p *pairing) captures(vars []*typed.Var) bool {
	return slices.ContainsFunc(vars, func(v *typed.Var) bool { return slices.Contains(p.use, v) })
}

func (inf inference) recordExpr(i int, x typed.Expr, p *pairing) bool {
	if vars := typed.FreeVars(x); p.captures(vars) {
		return false
	}
	slot := &inf.slots[i]
	if p.side.blurred || !completeExpr(x) {
		if x != anyConst {
			slot.shape = anyType // determined, though not yet known
		}
		return true
	}
	overrules := slot.upper != nil || slot.loose && p.side.rigid && !p.loose
	if slot.expr != nil && (p.side.expected || !overrules) {
		return true
	}
	if !inf.match(inf.open[i].Type, x.Type(), side{}) {
		return false
	}
	slot.expr, slot.upper, slot.loose = x, nil, p.loose
	if p.side.expected {
		slot.upper = anyType // an argument may overrule it
	}
	return true
}
