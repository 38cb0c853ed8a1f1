package repair

// This file lists the values that could be linked at a place. It looks only at the outlines of
// types, and leaves the rest to the typechecker and the prover.

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"pvsgo/analysis/design/prove"
	"pvsgo/translate/typed"
)

// A value is a name, or a function applied to values.
type value struct {
	text      string
	outline   typed.Type // may mention the formals of a generic theory
	head      string
	inputs    []*value
	calls     int // applications in it
	constants int // names in it that are not variables

	expr          typed.Expr // once it is checked
	judged, sound bool
	ranks         []int // of its names from left to right, in the order of declaration
}

// shape is the same for values that differ only in the order of arguments.
func (v *value) shape() string {
	var inputs []string
	for _, input := range v.inputs {
		inputs = append(inputs, input.shape())
	}
	slices.Sort(inputs)
	return v.head + "(" + strings.Join(inputs, ",") + ")"
}

// A component is a function with some of its argument lists.
type component struct {
	name   string
	lists  []int // how many ports each has
	ports  []typed.Type
	result typed.Type
	direct []*value // its applications to names, once listed
}

// A scope is what can be named at a place, in the order of declaration.
type scope struct {
	names      []*value
	components []*component
}

func (at *place) inScope() *scope {
	if at.scope != nil {
		return at.scope
	}
	s := new(scope)
	at.scope = s
	name := func(text string, t typed.Type, constants int) {
		s.names = append(s.names, &value{text: text, head: text, outline: t, constants: constants, ranks: []int{len(s.names)}})
	}
	declarations := at.declarations()
	taken := map[string]int{}
	for _, d := range declarations {
		taken[d.Name]++
	}
	for _, v := range at.vars {
		taken[v.Name]++
	}
	for _, d := range declarations {
		if at.isFaulty(d) {
			continue
		}
		text := d.Name
		if taken[text] > 1 {
			text = d.QualifiedName()
		}
		name(text, d.Type, 1)
		s.components = append(s.components, componentsOf(text, d)...)
	}
	for _, v := range at.vars {
		if !at.hides([]*typed.Var{v}) {
			name(v.Name, v.Type, 0)
		}
	}
	return s
}

// declarations returns the constants and functions of the imported theories, and those above the place in its own.
// The theory design counts only if more than its holes is in use.
func (at *place) declarations() (found []*typed.Decl) {
	own := at.Decl.Theory
	seen := map[*typed.Theory]bool{}
	var visit func(*typed.Theory)
	visit = func(theory *typed.Theory) {
		if seen[theory] || theory != own && theory.Name == "design" && !usesComponents(own, theory) {
			return
		}
		seen[theory] = true
		for _, imported := range theory.Imports {
			visit(imported.Theory)
		}
		decls := theory.Decls()
		if theory == own {
			decls = slices.Concat(own.Formals, decls[:max(0, slices.Index(decls, at.Decl))])
		}
		for _, d := range decls {
			if !d.IsType() && d.Kind != typed.Formula && d.Kind != typed.Judgement && d.Type != nil && !prove.IsHole(&typed.Ref{Decl: d}) {
				found = append(found, d)
			}
		}
	}
	visit(own)
	return found
}

// usesComponents reports whether a definition of a theory names something of a library other than a hole.
func usesComponents(theory, library *typed.Theory) bool {
	isComponent := func(e typed.Expr) bool {
		ref, ok := e.(*typed.Ref)
		return ok && ref.Decl.Theory == library && !prove.IsHole(ref)
	}
	return slices.ContainsFunc(theory.Decls(), func(d *typed.Decl) bool { return typed.Contains(d.Body(), isComponent) })
}

// componentsOf returns a function with its first argument list, with its first two, and so on.
func componentsOf(name string, d *typed.Decl) (components []*component) {
	c := component{name: name, result: d.Type}
	for f, ok := typed.Base(c.result).(*typed.Func); ok; f, ok = typed.Base(c.result).(*typed.Func) {
		ports := []typed.Type{f.Domain}
		if tuple, ok := f.Domain.(*typed.TupleType); ok && len(tuple.Fields) > 0 && tuple.Written() == nil {
			ports = nil
			for _, field := range tuple.Fields {
				ports = append(ports, field.Type)
			}
		}
		c = component{name: name, lists: append(slices.Clone(c.lists), len(ports)), ports: slices.Concat(c.ports, ports), result: f.Range}
		components = append(components, new(c))
	}
	return components
}

// resembles reports whether two types could be compatible, once the formals of other theories have their actuals.
func (at *place) resembles(a, b typed.Type) bool {
	open := func(t typed.Type) bool {
		named, ok := t.(*typed.Named)
		return ok && named.Decl.Kind == typed.FormalType && !slices.Contains(at.Decl.Params, named.Decl)
	}
	a, b = typed.Base(a), typed.Base(b)
	return open(a) || open(b) || typed.SameShape(a, b, at.resembles)
}

func (at *place) wants(t typed.Type) bool {
	wanted := at.wanted()
	return len(wanted) > 0 && at.resembles(t, wanted[0])
}

// links yields the variables in scope, and then the constants.
func (at *place) links() iter.Seq[[]*value] {
	return func(yield func([]*value) bool) {
		inTiers(slices.DeleteFunc(slices.Clone(at.inScope().names), func(v *value) bool { return !at.wants(v.outline) }), yield)
	}
}

// applications yields the applications to names, and then those in which one input is itself such an application, two are, and so on.
func (at *place) applications() iter.Seq[[]*value] {
	return func(yield func([]*value) bool) {
		for nested, more := 0, true; more && !at.cut; nested++ {
			var values []*value
			more = false
			for _, c := range at.inScope().components {
				if len(c.ports) >= nested && at.wants(c.result) {
					values, more = append(values, at.applied(c, nested)...), true
				}
			}
			if !inTiers(values, yield) {
				return
			}
		}
	}
}

// inTiers yields values by how many constants they use, since what flows through a design is in its variables.
func inTiers(values []*value, yield func([]*value) bool) bool {
	slices.SortStableFunc(values, func(a, b *value) int { return cmp.Compare(a.constants, b.constants) })
	for len(values) > 0 {
		n := 1
		for n < len(values) && values[n].constants == values[0].constants {
			n++
		}
		if !yield(values[:n]) {
			return false
		}
		values = values[n:]
	}
	return true
}

// applied returns the applications of c in which that many inputs are applications, in the order of declaration.
func (at *place) applied(c *component, nested int) (values []*value) {
	if nested == 0 && c.direct != nil {
		return c.direct
	}
	offers := make([][]*value, len(c.ports))
	for i, port := range c.ports {
		if offers[i] = at.inputsFor(port, nested > 0); len(offers[i]) == 0 {
			return nil
		}
	}
	var fill func(inputs []*value, nested int)
	fill = func(inputs []*value, nested int) {
		if nested < 0 || nested > len(c.ports)-len(inputs) || !at.spend(1) {
			return
		}
		if len(inputs) == len(c.ports) {
			values = append(values, c.of(inputs))
			return
		}
		for _, v := range offers[len(inputs)] {
			if !slices.Contains(inputs, v) {
				fill(append(inputs, v), nested-v.calls)
			}
		}
	}
	fill(nil, nested)
	slices.SortStableFunc(values, func(a, b *value) int { return slices.Compare(a.ranks, b.ranks) })
	if nested == 0 {
		c.direct = values
	}
	return values
}

// inputsFor returns the names that a port could take, and if deep is set the applications to names too.
func (at *place) inputsFor(port typed.Type, deep bool) (inputs []*value) {
	for _, v := range at.scope.names {
		if at.resembles(v.outline, port) {
			inputs = append(inputs, v)
		}
	}
	for _, c := range at.scope.components {
		if deep && at.resembles(c.result, port) {
			inputs = append(inputs, at.applied(c, 0)...)
		}
	}
	return inputs
}

// of returns the application of c to inputs.
func (c *component) of(inputs []*value) *value {
	v := &value{text: c.name, head: c.name, outline: c.result, inputs: slices.Clone(inputs), calls: 1}
	var texts []string
	for _, input := range inputs {
		texts = append(texts, input.text)
		v.calls += input.calls
		v.constants += input.constants
		v.ranks = append(v.ranks, input.ranks...)
	}
	for _, n := range c.lists {
		v.text += "(" + strings.Join(texts[:n], ", ") + ")"
		texts = texts[n:]
	}
	return v
}
