package bound

import (
	"slices"

	"pvsgo/translate/typed"
)

// holds reports whether a value of type t may have in it a function, or a value of a named
// type that passes the test. The datatypes that it has entered, and their formals, do not count.
func holds(t typed.Type, test func(*typed.Decl) bool, entered ...*typed.Datatype) bool {
	inField := func(field typed.Field) bool { return holds(field.Type, test, entered...) }
	named, ok := typed.Base(t).(*typed.Named)
	if !ok {
		fields := fieldsOf(t)
		return fields == nil || typed.Size(t) > maxComponents || slices.ContainsFunc(fields, inField)
	}
	d := named.Decl
	if slices.ContainsFunc(named.Actuals, func(a typed.Actual) bool { return a.Type != nil && holds(a.Type, test, entered...) }) {
		return true
	}
	if slices.ContainsFunc(entered, func(data *typed.Datatype) bool { return d.Data == data || slices.Contains(data.Decl.Params, d) }) {
		return false
	}
	if found := test(d); found || d.Data == nil {
		return found
	}
	entered = append(slices.Clip(entered), d.Data)
	return slices.ContainsFunc(d.Data.Variants, func(v *typed.Variant) bool { return slices.ContainsFunc(v.Fields, inField) })
}

func mayHoldFunction(t typed.Type) bool {
	return holds(t, func(d *typed.Decl) bool { return d.Kind == typed.FormalType })
}

// deep reports whether comparing values of type t may take more than constant time.
// The value of a formal type in scope is opaque if its actual is deep.
func deep(t typed.Type, in *scope) bool {
	return holds(t, func(d *typed.Decl) bool {
		if d.Kind == typed.FormalType {
			actual := in.find(d)
			return actual != nil && actual.opaque
		}
		return d.Data != nil && slices.ContainsFunc(d.Data.Variants, func(v *typed.Variant) bool { return recursiveFields(v) != nil })
	})
}

// chargeComparison charges a step for each pair of cells that = may compare.
func (a *analyzer) chargeComparison(t typed.Type, x, y *value, in *scope) {
	if !deep(t, in) || x.hi.equals(poly{}) || y.hi.equals(poly{}) {
		return
	}
	if fields := fieldsOf(t); fields != nil && typed.Size(t) <= maxComponents {
		for _, field := range fields {
			a.chargeComparison(field.Type, x.part(field.Name), y.part(field.Name), in)
		}
		return
	}
	size := x.hi.growth()
	if other := y.hi.growth(); size == nil || other != nil && other.order().Compare(size.order()) < 0 {
		size = other
	}
	if data := typed.DatatypeOf(t); data == nil || size == nil || deepCells(data, in) {
		a.giveUp("the values that are compared here have no known size")
		return
	}
	a.charge(size)
}

// deepCells reports whether a datatype's cells hold something deep besides its own subtrees.
func deepCells(data *typed.Named, in *scope) bool {
	actuals := typed.Bind(data.Decl.Params, data.Actuals)
	for _, variant := range data.Decl.Data.Variants {
		for i, field := range variant.Fields {
			if !slices.Contains(recursiveFields(variant), i) && deep(actuals.Type(field.Type), in) {
				return true
			}
		}
	}
	return false
}

// simple reports whether e only does arithmetic and builds data, and so takes constant time.
func simple(e typed.Expr, in *scope) bool {
	switch e := e.(type) {
	case *typed.Quant, *typed.Lambda:
		return false
	case *typed.Local:
		return !mayHoldFunction(e.Type())
	case *typed.Ref:
		if len(e.Actuals) > 0 && e.Actuals[0].Type != nil && deep(e.Actuals[0].Type, in) {
			return false
		}
		return e.Decl.Kind == typed.Constructor || e.Decl.Body() == nil && isArithmetic(e.Decl)
	}
	all := true
	typed.Children(e, func(child typed.Expr) { all = all && simple(child, in) })
	return all
}
