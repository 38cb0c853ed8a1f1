package bound

import (
	"slices"
	"strconv"

	"pvsgo/translate/typed"
)

// smallRange is the largest constant limit of a type that counts as a constant. A loop
// up to a number of 32 bits takes constant time only in a sense that helps nobody.
const smallRange = 1024

// maxComponents limits the records whose fields are followed one by one.
const maxComponents = 500

func isInteger(t typed.Type) bool {
	for ; t != nil; t = typed.Super(t) {
		if alias := t.Written(); alias != nil && alias.Decl.Theory.Builtin && (alias.Decl.Name == "int" || alias.Decl.Name == "integer") {
			return true
		}
		if sub, ok := t.(*typed.Subtype); ok && builtinName(sub.Pred) == "integers.integer_pred" {
			return true
		}
	}
	return false
}

// builtinName returns theory.name for a use of a declaration of the library, or "".
func builtinName(e typed.Expr) string {
	if ref, ok := e.(*typed.Ref); ok && ref.Decl.Theory.Builtin {
		return ref.Decl.QualifiedName()
	}
	return ""
}

// limits returns the ends that the predicates of a type of numbers give.
func (a *analyzer) limits(t typed.Type, in *scope) *value {
	sub, ok := t.(*typed.Subtype)
	if !ok || a.readingType {
		return &value{}
	}
	if known := a.closedLimits[t]; known != nil {
		return known
	}
	ends := *a.limits(sub.Super, in)
	if pred, ok := sub.Pred.(*typed.Lambda); ok && len(pred.Params) == 1 {
		member := a.signedSymbol("")
		x := variable(member)
		a.readingType = true
		var facts []poly
		a.aside(func() { facts = a.eval(pred.Body, in.with(pred.Params[0], exactly(x))).whenTrue })
		a.readingType = false
		for _, fact := range facts {
			if slices.Contains(fact.symbols(), member.magnitude) {
				continue
			}
			if slope := fact.slope(member); slope == 1 {
				ends.lo = x.minus(fact)
			} else if slope == -1 {
				ends.hi = x.plus(fact)
			}
		}
	}
	if typed.IsClosed(t) {
		a.closedLimits[t] = &ends
	}
	return &ends
}

// narrow fills in from a value's type what is not known of it.
func (a *analyzer) narrow(v *value, t typed.Type, in *scope) *value {
	if v.opaque && !mayHoldFunction(t) {
		v = v.withoutFunctions()
	}
	if v.lo != nil && v.hi != nil || !typed.IsNumber(t) {
		return v
	}
	ends, narrowed := a.limits(t, in), &value{lo: v.lo, hi: v.hi}
	if v.lo == nil {
		narrowed.lo = ends.lo
	}
	if limit, fixed := ends.hi.number(); v.hi == nil && (!fixed || limit <= smallRange) {
		narrowed.hi = ends.hi
	}
	return narrowed
}

// general returns a value of type t with a new symbol for each size in it.
func (a *analyzer) general(name string, t typed.Type, in *scope) *value {
	if fields := fieldsOf(t); fields != nil && typed.Size(t) <= maxComponents {
		v := tuple()
		for _, field := range fields {
			label := field.Name
			if i, err := strconv.Atoi(label); err == nil {
				label = strconv.Itoa(i + 1)
			}
			v.parts[field.Name] = a.general(name+"`"+label, field.Type, in)
			in = in.with(field.Var, v.parts[field.Name])
		}
		return v
	}
	var s *symbol
	switch data := typed.DatatypeOf(t); {
	case isList(t):
		s = a.symbol("length(" + name + ")")
		s.endless = typed.Super(t) == nil
	case data != nil && !data.Decl.Data.IsEnum() && !data.Decl.Data.Co:
		s = a.symbol("size(" + name + ")")
	case !isInteger(t):
		return &value{}
	default:
		if lo := a.limits(t, in).lo; (poly{}).atMost(lo) {
			s = a.symbol(name)
		} else {
			s = a.signedSymbol(name)
		}
		alias := t.Written()
		s.endless = alias != nil && alias.Decl.Theory.Builtin &&
			slices.Contains([]string{"nat", "posnat", "naturalnumber", "posint", "nonneg_int", "int", "integer"}, alias.Decl.Name)
	}
	return exactly(variable(s))
}

// members bounds how many values a quantified variable takes, and what they are. The count is nil if it is not known.
func (a *analyzer) members(t typed.Type, in *scope) (count poly, member *value) {
	if isInteger(t) {
		ends := a.limits(t, in)
		return ends.hi.minus(ends.lo).growth(), &value{lo: ends.lo, hi: ends.hi}
	}
	if data := typed.DatatypeOf(t); typed.IsBool(t) || data != nil && data.Decl.Data.IsEnum() {
		return constant(1), &value{}
	}
	fields := fieldsOf(t)
	if fields == nil || typed.Size(t) > maxComponents {
		return nil, &value{}
	}
	count, member = constant(1), tuple()
	for _, field := range fields {
		each, part := a.members(field.Type, in)
		count, member.parts[field.Name], in = count.times(each), part, in.with(field.Var, part)
	}
	return count, member
}
