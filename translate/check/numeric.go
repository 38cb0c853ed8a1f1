package check

import "pvsgo/translate/typed"

// This file knows what the judgements of PVS's prelude say about numbers: that
// posint is within nzreal, that the sum of two nats is a nat, and so on.

// A tower is a level of the number types. A lower one is within each higher one.
type tower uint8

const (
	integers tower = iota
	rationals
	reals
	beyondReals
)

// A signs is a set of the signs that a number may have.
type signs uint8

const (
	negative signs = 1 << iota
	zero
	positive
	anySign = negative | zero | positive
)

// A profile is a set of numbers that holds a type or a value.
type profile struct {
	tower tower
	signs signs
	exact bool // the type is all of that set
}

var (
	towerPredicates = map[string]tower{"integer_pred": integers, "rational_pred": rationals, "real_pred": reals, "number_field_pred": beyondReals}
	signsWhere      = map[string]signs{"<": negative, "<=": negative | zero, ">": positive, ">=": zero | positive, "/=": negative | positive}
)

func profileOf(t typed.Type) profile {
	p := profile{beyondReals, anySign, true}
	for ; typed.Super(t) != nil; t = typed.Super(t) {
		sub, ok := t.(*typed.Subtype)
		if !ok {
			p.exact = false
		} else if level, ok := towerPredicates[builtinName(sub.Pred)]; ok {
			p.tower = min(p.tower, level)
		} else {
			allowed, exact := signsUnder(sub.Pred)
			p.signs, p.exact = p.signs&allowed, p.exact && exact
		}
	}
	return p
}

// builtinName returns the name of x if it is a built-in constant, else "".
func builtinName(x typed.Expr) string {
	if ref, ok := x.(*typed.Ref); ok && ref.Decl.Theory.Builtin {
		return ref.Decl.Name
	}
	return ""
}

// signsUnder returns the signs that a predicate such as x > 0 allows, and whether it says no more.
func signsUnder(pred typed.Expr) (allowed signs, exact bool) {
	if l, ok := pred.(*typed.Lambda); ok {
		if call, ok := l.Body.(*typed.Apply); ok && len(call.Args()) == 2 {
			x, isLocal := call.Args()[0].(*typed.Local)
			bound, isNumber := call.Args()[1].(*typed.Number)
			if allowed, ok := signsWhere[builtinName(call.Fun)]; ok && isLocal && isNumber && x.Var == l.Params[0] {
				if bound.Value.Sign() == 0 {
					return allowed, true
				} else if allowed&negative == 0 {
					return positive, false
				}
			}
		}
	}
	return anySign, false
}

func profileOfValue(x typed.Expr) profile {
	p := profileOf(x.Type())
	if n, ok := x.(*typed.Number); ok {
		if p.signs = positive; n.Value.Sign() == 0 {
			p.signs = zero
		}
	}
	return p
}

// within reports whether all numbers of the profile are members of t.
func (p profile) within(t typed.Type) bool {
	q := profileOf(t)
	return q.exact && p.tower <= min(q.tower, reals) && p.signs&^q.signs == 0
}

// subsumed reports whether a is a subtype of b, plainly or by what is known of numbers.
func subsumed(a, b typed.Type) bool {
	if typed.IsSubtype(a, b) {
		return true
	}
	if typed.IsNumber(a) && typed.IsNumber(b) {
		return profileOf(a).within(b)
	}
	_, isTuple := b.(*typed.TupleType)
	return isTuple && typed.SameShape(typed.Base(a), b, subsumed)
}

// profileTypes names the prelude's type for each tower and set of signs.
var profileTypes = [...]struct {
	theory string
	names  map[signs]string
}{
	integers:  {"integers", map[signs]string{positive: "posint", negative: "negint", negative | positive: "nzint"}},
	rationals: {"rationals", map[signs]string{positive: "posrat", zero | positive: "nnrat", negative: "negrat", negative | positive: "nzrat"}},
	reals:     {"real_types", map[signs]string{positive: "posreal", zero | positive: "nnreal", negative: "negreal"}},
}

func (c *Checker) typeOfProfile(p profile) typed.Type {
	if p.signs == zero {
		p.signs |= positive
	}
	types := profileTypes[p.tower]
	switch name := types.names[p.signs]; {
	case name != "":
		return c.namedType(types.theory, name)
	case p.tower == integers && p.signs == zero|positive:
		return c.natType()
	case p.tower == integers:
		return c.intType()
	case p.tower == rationals:
		return c.ratType()
	case p.signs == negative|positive:
		return c.namedType("reals", "nzreal")
	}
	return c.realType()
}

func (s signs) negated() signs { return s&zero | s&negative<<2 | s&positive>>2 }

func (s signs) plus(t signs) signs {
	if s|t == zero {
		return zero
	}
	if (s|t)&(negative|positive) == negative|positive {
		return anySign
	}
	return (s|t)&^zero | s&t&zero
}

func (s signs) times(t signs) signs {
	product := (s | t) & zero
	if s&positive != 0 {
		product |= t
	}
	if s&negative != 0 {
		product |= t.negated()
	}
	return product
}

// arithmeticType returns a type for an operation on numbers that is narrower than its declared one, or nil.
func (c *Checker) arithmeticType(call *typed.Apply) typed.Type {
	name := builtinName(call.Fun)
	if !arithmeticNames[name] || !typed.IsNumber(call.Args()[0].Type()) {
		return nil
	}
	args := call.Args()
	a, b := profileOfValue(args[0]), profileOfValue(args[len(args)-1])
	p := profile{tower: max(a.tower, b.tower)}
	if p.tower == beyondReals || !typed.IsNumber(asFunc(call.Fun.Type()).Range) {
		return nil
	}
	switch name {
	case "+":
		p.signs = a.signs.plus(b.signs)
	case "-":
		if p.signs = b.signs.negated(); len(args) == 2 {
			p.signs = a.signs.plus(p.signs)
		}
	case "*":
		p.signs = a.signs.times(b.signs)
	case "/":
		p = profile{tower: max(p.tower, rationals), signs: a.signs.times(b.signs &^ zero)}
	case "abs":
		p.signs = (a.signs | a.signs.negated()) &^ negative
	case "min", "max":
		p.signs = a.signs | b.signs
		if name == "max" && a.signs&b.signs&negative == 0 {
			p.signs &^= negative | zero*signs(count(a.signs == positive || b.signs == positive))
		}
	default: // a power
		if b.signs&negative != 0 {
			p.tower = max(p.tower, rationals)
		}
		if p.signs = a.signs | positive; a.signs&negative != 0 {
			p.signs |= negative
		}
	}
	return c.typeOfProfile(p)
}

var arithmeticNames = map[string]bool{"+": true, "-": true, "*": true, "/": true, "abs": true, "min": true, "max": true, "^": true, "expt": true}

// isArithmetic reports whether the reading is a numeral or an operation, whose type says little of what is meant.
func (r *reading) isArithmetic() bool {
	if r.cand == nil {
		return false
	}
	_, isNumeral := r.cand.expr.(*typed.Number)
	return isNumeral || arithmeticNames[builtinName(r.cand.expr)] && typed.IsNumber(r.typ)
}

// evidence returns the narrowest type of x that is worth knowing, and whether
// x is made of numerals or arithmetic, so that a wider type would do as well.
func (c *Checker) evidence(x typed.Expr) (t typed.Type, literal bool) {
	switch x := x.(type) {
	case *typed.Number:
		p := profileOfValue(x)
		p.signs |= zero
		return c.typeOfProfile(p), true
	case *typed.Apply:
		return x.Type(), x.Known != nil
	case *typed.List:
		if item, literal := c.joinAll(x.Items); literal {
			return c.listOf(item), true
		}
	}
	return x.Type(), false
}

// joinAll returns a type that holds all the values, and whether they are all literal.
func (c *Checker) joinAll(values []typed.Expr) (all typed.Type, literal bool) {
	literal = len(values) > 0
	for _, x := range values {
		t, isLiteral := c.evidence(x)
		if literal = literal && isLiteral; all == nil {
			all = t
		} else {
			all = join(all, t)
		}
	}
	return all, literal
}

// roomy widens the type of literals to the whole of int, rat or real, since the
// place that they start off may later hold any such number.
func (c *Checker) roomy(t typed.Type) typed.Type {
	if data := typed.DatatypeOf(t); data != nil && data.Decl.Is("list_adt", "list") {
		return c.listOf(c.roomy(data.Actuals[0].Type))
	}
	if p := profileOf(t); typed.IsNumber(t) && p.tower != beyondReals {
		return c.typeOfProfile(profile{tower: p.tower, signs: anySign})
	}
	return t
}
