package lower

import (
	"math/big"
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// A span is what the predicates of a subtype and of its supertypes say.
type span struct {
	integer    bool
	rational   bool
	lo, hi     *big.Int    // constant ends, inclusive; only for integers
	conditions []condition // outermost supertype first; none that the fields above imply
}

// A condition is a conjunct of a predicate. If it compares the member with an
// expression, it reads: member relation limit.
type condition struct {
	vars []*typed.Var // stand for the member, or for its components
	test typed.Expr

	relation string // "<", "<=", ">", ">=", "/=", or "" for any other test
	limit    typed.Expr
	value    *big.Rat // of limit, if it is constant
}

func (c condition) isLower() bool { return c.relation == ">" || c.relation == ">=" }
func (c condition) isUpper() bool { return c.relation == "<" || c.relation == "<=" }

func (l *Lowerer) spanOf(t typed.Type) *span {
	super := typed.Super(t)
	if super == nil {
		return &span{}
	}
	if known := l.spans[t]; known != nil {
		return known
	}
	s := *l.spanOf(super)
	s.conditions = slices.Clone(s.conditions)
	pred := predicateOf(t)
	if pred == nil {
		return &s
	}
	lambda, ok := pred.(*typed.Lambda)
	if !ok {
		lambda = etaExpand(pred, []string{"x"})
	}
	if typed.IsNumber(t) {
		l.analyse(&s, lambda.Params[0], lambda.Body, unfoldDepth)
		s.tighten()
	} else {
		s.conditions = append(s.conditions, condition{vars: lambda.Params, test: lambda.Body})
	}
	l.spans[t] = &s
	return &s
}

// predicateOf returns what t asks of the members of its supertype, or nil.
func predicateOf(t typed.Type) typed.Expr {
	if subtype, ok := t.(*typed.Subtype); ok {
		return subtype.Pred
	}
	formal := t.(*typed.Named).Decl
	for _, f := range formal.Theory.Formals {
		if f.PredicateOf == formal {
			return &typed.Ref{At: typed.At(f.Pos), Decl: f}
		}
	}
	return nil
}

// unfoldDepth is how many levels of named predicates are searched for bounds.
const unfoldDepth = 4

var mirrored = map[string]string{"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "/=": "/="}

// analyse adds the conjuncts of test, a formula about the number x, to s.
// It reports whether it understood any.
func (l *Lowerer) analyse(s *span, x *typed.Var, test typed.Expr, depth int) bool {
	isMember := func(e typed.Expr) bool {
		local, ok := e.(*typed.Local)
		return ok && local.Var == x
	}
	ref, args := asCall(betaReduced(test))
	switch name := builtinName(ref); {
	case isConjunction(ref) && len(args) == 2:
		left := l.analyse(s, x, args[0], depth)
		return l.analyse(s, x, args[1], depth) || left
	case name == "number_fields.number_field_pred" || name == "reals.real_pred":
		return true
	case name == "rationals.rational_pred" && isMember(args[0]):
		s.rational = true
		return true
	case name == "integers.integer_pred" && isMember(args[0]):
		s.integer = true
		return true
	case name != "" && ref.Decl.Body() == nil && mirrored[ref.Decl.Name] != "" && len(args) == 2:
		relation, member, limit := ref.Decl.Name, args[0], args[1]
		if !isMember(member) {
			relation, member, limit = mirrored[relation], limit, member
		}
		if !isMember(member) || slices.Contains(freeVars(typed.Actual{Expr: limit}), x) {
			break
		}
		c := condition{vars: []*typed.Var{x}, test: test, relation: relation, limit: limit, value: l.constant(limit)}
		if relation == "=" {
			c.relation = ">="
			s.conditions = append(s.conditions, c)
			c.relation = "<="
		}
		s.conditions = append(s.conditions, c)
		return true
	case ref != nil && depth > 0 && slices.ContainsFunc(args, isMember):
		trial := *s
		if body := unfold(ref, args); body != nil && l.analyse(&trial, x, body, depth-1) {
			*s = trial
			return true
		}
	}
	s.conditions = append(s.conditions, condition{vars: []*typed.Var{x}, test: test})
	return false
}

// betaReduced substitutes the arguments of a LAMBDA that is applied on the spot, as the actual for a predicate is.
func betaReduced(e typed.Expr) typed.Expr {
	if app, ok := e.(*typed.Apply); ok {
		if lambda, ok := betaReduced(app.Fun).(*typed.Lambda); ok {
			return new(typed.Subst).SetAll(lambda.Params, app.Arg).Expr(lambda.Body)
		}
	}
	return e
}

// asCall splits f(a, b) if f is a name. Otherwise it returns nil.
func asCall(e typed.Expr) (*typed.Ref, []typed.Expr) {
	if app, ok := e.(*typed.Apply); ok {
		if ref, ok := app.Fun.(*typed.Ref); ok {
			return ref, app.Args()
		}
	}
	return nil, nil
}

// builtinName returns theory.name if there is a ref and it is to the library, and else "".
func builtinName(ref *typed.Ref) string {
	if ref == nil || !ref.Decl.Theory.Builtin {
		return ""
	}
	return ref.Decl.QualifiedName()
}

// unfold returns the body of a plain definition for these arguments, or nil.
func unfold(ref *typed.Ref, args []typed.Expr) typed.Expr {
	lambda, ok := ref.Decl.Body().(*typed.Lambda)
	if !ok || ref.Decl.Kind != typed.Const || len(lambda.Params) != len(args) {
		return nil
	}
	s := typed.Bind(ref.Decl.Params, ref.Actuals)
	for i, p := range lambda.Params {
		s.Set(p, args[i])
	}
	return s.Expr(lambda.Body)
}

// tighten moves what constant limits say about an integer into lo and hi.
func (s *span) tighten() {
	for before := -1; s.integer && before != len(s.conditions); {
		before = len(s.conditions)
		s.conditions = slices.DeleteFunc(s.conditions, s.absorb)
	}
}

var one = big.NewInt(1)

// absorb narrows the ends by c, and reports whether they now imply it.
func (s *span) absorb(c condition) bool {
	if c.value == nil {
		return false
	}
	floor := new(big.Int).Div(c.value.Num(), c.value.Denom())
	above, below := new(big.Int).Add(floor, one), floor // the nearest integers on each side
	if c.value.IsInt() {
		below = new(big.Int).Sub(floor, one)
	}
	switch {
	case c.relation == ">=" && c.value.IsInt():
		above = floor
	case c.relation == "<=":
		below = floor
	case c.relation != "/=":
	case !c.value.IsInt() || s.lo != nil && floor.Cmp(s.lo) < 0 || s.hi != nil && floor.Cmp(s.hi) > 0:
		return true
	case s.lo != nil && floor.Cmp(s.lo) == 0:
		c.relation = ">"
	case s.hi != nil && floor.Cmp(s.hi) == 0:
		c.relation = "<"
	default:
		return false
	}
	if c.isLower() && (s.lo == nil || above.Cmp(s.lo) > 0) {
		s.lo = above
	}
	if c.isUpper() && (s.hi == nil || below.Cmp(s.hi) < 0) {
		s.hi = below
	}
	return true
}

// bounded reports whether the members are integers between two ends, constant or not.
func (s *span) bounded() bool {
	return s.integer && (s.lo != nil || slices.ContainsFunc(s.conditions, condition.isLower)) &&
		(s.hi != nil || slices.ContainsFunc(s.conditions, condition.isUpper))
}

// filters returns the conditions that not every value between the ends meets.
func (s *span) filters() []condition {
	return slices.DeleteFunc(slices.Clone(s.conditions), func(c condition) bool { return c.isLower() || c.isUpper() })
}

// isRange reports whether t is just the integers or the tags between two ends that can be computed here.
func (b *builder) isRange(t typed.Type) bool {
	slot := b.slot(t)
	if !slot.Scalar() {
		return false
	}
	s := b.spanOf(t)
	if len(s.filters()) > 0 || slot.Kind == types.Number && !s.bounded() {
		return false
	}
	return !slices.ContainsFunc(s.conditions, func(c condition) bool {
		return slices.ContainsFunc(freeVars(typed.Actual{Expr: c.limit}), func(v *typed.Var) bool { return b.values[v] == nil })
	})
}

// ends computes the least and greatest tag or integer that a member of t can be.
func (b *builder) ends(t typed.Type) (lo, hi *ir.Var) {
	if slot := b.slot(t); slot.Kind != types.Number {
		return b.small(0), b.small(len(slot.Constructors) - 1)
	}
	s := b.spanOf(t)
	return b.end(s, s.lo, false), b.end(s, s.hi, true)
}

func (b *builder) end(s *span, constant *big.Int, upper bool) *ir.Var {
	var end *ir.Var
	if constant != nil {
		end = b.whole(constant)
	}
	for _, c := range s.conditions {
		if upper && !c.isUpper() || !upper && !c.isLower() {
			continue
		}
		next := b.nearestWithin(c)
		if end == nil {
			end = next
		} else if upper {
			end = b.choose(types.Int, b.emit(ir.Less, types.Boolean, next, end), just(next), just(end))
		} else {
			end = b.choose(types.Int, b.emit(ir.Less, types.Boolean, end, next), just(next), just(end))
		}
	}
	return end
}

// nearestWithin computes the integer nearest to the limit of c that meets c.
func (b *builder) nearestWithin(c condition) *ir.Var {
	x := b.expr(c.limit, nil)
	if !x.Type.Integer {
		op := ir.Floor
		if c.relation == "<" || c.relation == ">=" {
			op = ir.Ceiling
		}
		x = b.emit(op, types.Int, x)
	}
	switch c.relation {
	case "<":
		return b.arithmetic(ir.Sub, x, b.small(1))
	case ">":
		return b.arithmetic(ir.Add, x, b.small(1))
	}
	return x
}

// tests returns a test of the member x for each condition.
func (b *builder) tests(conditions []condition, x *ir.Var) []lazy {
	tests := make([]lazy, len(conditions))
	for i, c := range conditions {
		tests[i] = func() *ir.Var {
			b.bindAll(c.vars, x)
			return b.expr(c.test, nil)
		}
	}
	return tests
}
