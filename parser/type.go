package parser

import "pvsgo/parser/ast"

func (p *parser) typ() ast.Type {
	defer p.ascend(p.descend())
	start := p.offset()
	if p.accept("GHOST") {
		t := p.typ()
		return &ast.GhostType{Span: p.spanFrom(start), Type: t}
	}
	t := p.simpleType()
	for p.accept("WITH") {
		p.grow()
		extension := p.simpleType()
		t = &ast.ExtendedType{Span: p.spanFrom(start), Base: t, Extension: extension}
	}
	return t
}

func (p *parser) simpleType() ast.Type {
	opener := p.peek()
	start := opener.Pos.Offset
	switch opener.Value {
	case "(":
		p.next()
		pred := p.expr()
		if p.at(",") {
			p.expectedBecause(`")"`, "a tuple type takes square brackets, as in [int, bool]")
		}
		p.close(opener, ")", "")
		return &ast.PredicateType{Span: p.spanFrom(start), Pred: pred}
	case "{":
		return ast.AsType(p.setOf())
	case "[", "FUNCTION", "ARRAY":
		return p.bracketType()
	case "[#":
		return p.recordType()
	}
	if !isName(opener) || opener.Type == numberToken {
		p.expected(aType)
	}
	t := &ast.TypeName{Name: p.name()}
	if p.at("(") {
		t.Args = enclosed(p, ")", (*parser).expr)
	}
	t.Span = p.spanFrom(start)
	return t
}

// typeDefinition parses what follows `TYPE =`, the only place for an enumeration.
func (p *parser) typeDefinition() ast.Type {
	if !p.at("{") {
		return p.typ()
	}
	last := 1
	for p.ahead(last+1).Value == "," && p.ahead(last).Value != "(" {
		last += 2
	}
	if p.ahead(last+1).Value != "}" {
		return p.typ()
	}
	start := p.offset()
	names := enclosed(p, "}", (*parser).declaredName)
	return &ast.EnumType{Span: p.spanFrom(start), Names: names}
}

// bracketType parses a function, tuple or cotuple type.
func (p *parser) bracketType() ast.Type {
	start, keyword := p.offset(), ""
	if !p.at("[") {
		keyword = p.next().Value
	}
	opener := p.peek()
	p.expect("[")
	var parts []*ast.Component
	if !p.at("]") {
		parts = commaList(p, (*parser).component)
	}
	if len(parts) == 1 && p.at("+") {
		parts = []*ast.Component{p.cotuple(parts[0])}
	}
	if keyword != "" || p.at("->") {
		p.expect("->")
		result := p.typ()
		p.close(opener, "]", "")
		return &ast.FuncType{Span: p.spanFrom(start), Keyword: keyword, Domain: parts, Range: result}
	}
	p.close(opener, "]", `",", "->" or `)
	if len(parts) != 1 {
		return &ast.TupleType{Span: p.spanFrom(start), Components: parts}
	}
	if cotuple, ok := parts[0].Type.(*ast.CotupleType); ok {
		cotuple.Span = p.spanFrom(start)
	}
	return parts[0].Type
}

// cotuple parses the `+ B + C` after first.
func (p *parser) cotuple(first *ast.Component) *ast.Component {
	if first.Name.Name != "" {
		p.failAt(int(first.From), "the parts of a cotuple type have no names")
	}
	t := &ast.CotupleType{Types: []ast.Type{first.Type}}
	for p.accept("+") {
		t.Types = append(t.Types, p.typ())
	}
	t.Span = p.spanFrom(int(first.From))
	return &ast.Component{Span: t.Span, Type: t}
}

// component parses `T` or `x: T`.
func (p *parser) component() *ast.Component {
	start := p.offset()
	c := new(ast.Component)
	if p.ahead(1).Value == ":" {
		c.Name = p.declaredName()
		p.next()
	}
	c.Type = p.typ()
	c.Span = p.spanFrom(start)
	return c
}

func (p *parser) recordType() ast.Type {
	opener := p.next()
	t := new(ast.RecordType)
	if !p.at("#]") {
		t.Fields = p.fields((*parser).identifier, ",")
	}
	if t.Variant = p.accept("+"); t.Variant {
		t.Fields = append(t.Fields, p.fields((*parser).identifier, "+")...)
	}
	p.close(opener, "#]", `"," or `)
	t.Span = p.spanFrom(opener.Pos.Offset)
	return t
}

// fields parses groups `a, b: T` with separator between them.
func (p *parser) fields(name func(*parser) ast.Ident, separator string) (fields []*ast.Component) {
	for more := true; more; more = p.accept(separator) {
		names := commaList(p, name)
		p.expect(":")
		t := p.typ()
		for _, name := range names {
			fields = append(fields, &ast.Component{Span: p.spanFrom(int(name.From)), Name: name, Type: t})
		}
	}
	return fields
}

// accessors parses the optional `(car: T, cdr: list)` of a constructor.
func (p *parser) accessors() []*ast.Component {
	opener := p.peek()
	if !p.accept("(") {
		return nil
	}
	fields := p.fields((*parser).dottedName, ",")
	p.close(opener, ")", `"," or `)
	return fields
}
