package printer

import "pvsgo/parser/ast"

func (p *printer) typ(t ast.Type) {
	switch t := t.(type) {
	case *ast.TypeName:
		p.name(t.Name)
		if t.Args != nil {
			p.arguments(t.Args)
		}
	case *ast.PredicateType:
		p.operand(t.Pred, context{}, true)
	case *ast.Subtype:
		p.setOf(t.Bindings, nil, t.Pred)
	case *ast.EnumType:
		p.write("{")
		joined(p, t.Names, ", ", p.ident)
		p.write("}")
	case *ast.FuncType:
		list(p, t.Keyword+"[", t.Domain, "", p.component)
		p.optionalType(" -> ", t.Range)
		p.write("]")
	case *ast.TupleType:
		list(p, "[", t.Components, "]", p.component)
	case *ast.CotupleType:
		p.write("[")
		joined(p, t.Types, " + ", p.typ)
		p.write("]")
	case *ast.RecordType:
		separator := ", "
		if t.Variant {
			separator = " + "
		}
		p.write("[# ")
		p.fields(t.Fields, separator)
		p.write(" #]")
	case *ast.ExtendedType:
		if _, chained := t.Base.(*ast.ExtendedType); chained {
			p.typ(t.Base)
		} else {
			p.simpleType(t.Base)
		}
		p.write(" WITH ")
		p.simpleType(t.Extension)
	case *ast.GhostType:
		p.optionalType("GHOST ", t.Type)
	}
}

// simpleType brackets the types that are more than one word or one pair of brackets.
func (p *printer) simpleType(t ast.Type) {
	switch t.(type) {
	case *ast.ExtendedType, *ast.GhostType:
		p.bracketedType(t)
	default:
		p.typ(t)
	}
}

func (p *printer) bracketedType(t ast.Type) {
	p.optionalType("[", t)
	p.write("]")
}

func (p *printer) optionalType(before string, t ast.Type) {
	if t != nil {
		p.write(before)
		p.typ(t)
	}
}

func (p *printer) component(part *ast.Component, _ context) {
	if part.Name.Name != "" {
		p.write(part.Name.Name, ": ")
	}
	p.typ(part.Type)
}

// fields prints a type that several fields share once.
func (p *printer) fields(fields []*ast.Component, separator string) {
	for i, field := range fields {
		p.ident(field.Name)
		last := i == len(fields)-1
		if !last && fields[i+1].Type == field.Type {
			p.write(", ")
			continue
		}
		p.optionalType(": ", field.Type)
		if !last {
			p.write(separator)
		}
	}
}

func (p *printer) parameters(groups [][]*ast.Binding) {
	for _, group := range groups {
		p.bindingGroup(group)
	}
}

// bindingGroup prints a type that several variables share once. After a variable with no
// type it puts the typed ones in parentheses of their own, or their type would reach back.
func (p *printer) bindingGroup(bindings []*ast.Binding) {
	p.write("(")
	afterUntyped := false
	for len(bindings) > 0 {
		count := 1
		for count < len(bindings) && sharesType(bindings[count-1], bindings[count]) {
			count++
		}
		last := bindings[count-1]
		untyped := last.Type == nil && last.Pred == nil
		fenced := afterUntyped && !untyped
		if fenced {
			p.write("(")
		}
		for _, b := range bindings[:count-1] {
			p.write(b.Name.Name, ", ")
		}
		bindings = bindings[count:]
		p.binding(last, context{beforeComma: len(bindings) > 0 && !fenced})
		if fenced {
			p.write(")")
		}
		if len(bindings) > 0 {
			p.write(", ")
		}
		afterUntyped = untyped
	}
	p.write(")")
}

// sharesType reports whether b has its type from next, as x has in `(x, y: T | p)`.
func sharesType(b, next *ast.Binding) bool {
	if subtype, ok := b.Type.(*ast.Subtype); ok && next.Pred != nil {
		return subtype.Pred == next.Pred
	}
	return b.Type != nil && b.Type == next.Type && b.Pred == nil && next.Pred == nil
}

func (p *printer) binding(b *ast.Binding, c context) {
	p.ident(b.Name)
	if b.Name.Name == "" {
		p.typ(b.Type)
	} else {
		p.optionalType(": ", b.Type)
	}
	if b.Pred != nil {
		p.write(" | ")
		p.exprIn(b.Pred, c)
	}
}
