package smt

import (
	"fmt"
	"strings"

	"pvsgo/runtime/types"
)

// A sort is an SMT-LIB type. Equal sorts are one pointer.
type sort struct {
	name     string
	variants []*variant // of a datatype, by tag; a record has one
}

// A variant holds the operators of one constructor of a datatype.
type variant struct {
	construct, test *operator
	fields          []*operator
}

var (
	boolSort = &sort{name: "Bool"}
	intSort  = &sort{name: "Int"}
	realSort = &sort{name: "Real"}
)

// sorts maps types to sorts. Compatible types share a sort, so a number inside
// any other value is a Real. Functions have uninterpreted sorts: see builder.apply.
type sorts struct {
	byType map[*types.Type]*sort
	byKey  map[string]*sort
	// declarations introduce every sort so far, each after those that it needs.
	declarations []string

	open  int     // how many datatypes are being built
	group []*sort // datatypes that may refer to those, to be declared with them
}

// exact is like of, but gives Int for a type of integers.
func (ss *sorts) exact(t *types.Type) *sort {
	if t.Kind == types.Number && t.Integer {
		return intSort
	}
	return ss.of(t)
}

func (ss *sorts) of(t *types.Type) *sort {
	s := ss.byType[t]
	if s == nil {
		s = ss.build(t)
		ss.byType[t] = s
	}
	return s
}

func (ss *sorts) build(t *types.Type) *sort {
	switch t.Kind {
	case types.Bool:
		return boolSort
	case types.Number:
		return realSort
	case types.Func:
		return ss.uninterpreted("function " + sortNames(ss.parts(t)))
	case types.Opaque:
		return ss.uninterpreted("opaque " + t.Family)
	case types.Record:
		return ss.record(ss.parts(t))
	}
	return ss.datatype(t)
}

func (ss *sorts) parts(t *types.Type) (parts []*sort) {
	for _, part := range t.Parts() {
		parts = append(parts, ss.of(part))
	}
	return parts
}

// named returns the sort with this key, and whether it is new.
func (ss *sorts) named(key string) (*sort, bool) {
	if s := ss.byKey[key]; s != nil {
		return s, false
	}
	s := &sort{name: fmt.Sprintf("S%d", len(ss.byKey))}
	ss.byKey[key] = s
	return s, true
}

func (ss *sorts) uninterpreted(key string) *sort {
	s, isNew := ss.named(key)
	if isNew {
		ss.declarations = append(ss.declarations, "(declare-sort "+s.name+" 0)\n")
	}
	return s
}

func (ss *sorts) record(fields []*sort) *sort {
	s, isNew := ss.named("record " + sortNames(fields))
	if isNew {
		s.addVariant(fields)
		ss.finish(s)
	}
	return s
}

func (ss *sorts) datatype(t *types.Type) *sort {
	s, isNew := ss.named("data " + t.Family)
	if !isNew {
		return s
	}
	ss.open++
	accessors := ss.parts(t)
	ss.open--
	for _, c := range t.Constructors {
		var fields []*sort
		for _, i := range c.Fields {
			fields = append(fields, accessors[i])
		}
		s.addVariant(fields)
	}
	ss.finish(s)
	return s
}

func (s *sort) addVariant(fields []*sort) {
	tag := len(s.variants)
	name := fmt.Sprintf("%s_%d", s.name, tag)
	v := &variant{
		construct: &operator{kind: constructor, text: name, params: fields, result: s, tag: tag},
		test:      &operator{kind: tester, text: "(_ is " + name + ")", result: boolSort, tag: tag},
	}
	for i, field := range fields {
		v.fields = append(v.fields, &operator{kind: selector, text: fmt.Sprintf("%s_%d", name, i), result: field, tag: tag, index: i})
	}
	s.variants = append(s.variants, v)
}

// finish declares s, once every datatype that it may refer to is complete.
func (ss *sorts) finish(s *sort) {
	ss.group = append(ss.group, s)
	if ss.open > 0 {
		return
	}
	var heads, bodies strings.Builder
	for _, member := range ss.group {
		fmt.Fprintf(&heads, "(%s 0)", member.name)
		bodies.WriteString("(")
		for _, v := range member.variants {
			bodies.WriteString("(" + v.construct.text)
			for _, f := range v.fields {
				fmt.Fprintf(&bodies, " (%s %s)", f.text, f.result.name)
			}
			bodies.WriteString(")")
		}
		bodies.WriteString(")")
	}
	ss.declarations = append(ss.declarations, fmt.Sprintf("(declare-datatypes (%s) (%s))\n", &heads, &bodies))
	ss.group = nil
}

func sortNames(list []*sort) string {
	names := make([]string, len(list))
	for i, s := range list {
		names[i] = s.name
	}
	return strings.Join(names, " ")
}
