package parser

import (
	"strings"

	"pvsgo/parser/ast"
)

// declaredName parses an identifier, an operator or a numeral.
func (p *parser) declaredName() ast.Ident {
	t := p.peek()
	if !isName(t) {
		p.expected(aName)
	}
	if t.Type == numberToken {
		p.number()
	} else {
		p.next()
	}
	return ast.Ident{Span: p.spanFrom(t.Pos.Offset), Name: t.Value}
}

// identifier parses a name that is no operator or numeral.
func (p *parser) identifier() ast.Ident {
	if p.peek().Type != identToken {
		p.expected(aName)
	}
	return p.declaredName()
}

// dottedName parses `a` or `a.b.c`.
func (p *parser) dottedName() ast.Ident {
	first := p.declaredName()
	if !p.at(".") {
		return first
	}
	parts := []string{first.Name}
	for p.accept(".") {
		parts = append(parts, p.declaredName().Name)
	}
	return ast.Ident{Span: p.spanFrom(int(first.From)), Name: strings.Join(parts, ".")}
}

func (p *parser) dottedNames() []ast.Ident { return commaList(p, (*parser).dottedName) }

// bareName parses a reference of one token.
func (p *parser) bareName() *ast.Name {
	id := p.declaredName()
	return &ast.Name{ExprBase: ast.ExprBase{Span: id.Span}, ID: id.Name}
}

// name parses a reference to a declaration.
func (p *parser) name() *ast.Name {
	n := p.undottedName()
	if n.DeclActuals == nil && p.accept(".") {
		n.Theory, n.ID = n.ID, p.dottedName().Name
		n.DeclActuals = p.optionalActuals()
		n.Span = p.spanFrom(int(n.From))
	}
	return n
}

func (p *parser) theoryName() *ast.Name {
	defer p.ascend(p.descend())
	if p.peek().Type != identToken {
		p.expected("the name of a theory")
	}
	return p.undottedName()
}

// undottedName parses `library@id[actuals][actuals]{{mappings}} :-> target`.
func (p *parser) undottedName() *ast.Name {
	n := p.bareName()
	if p.peek().Type != reservedToken {
		return n
	}
	if p.accept("@") {
		n.Library, n.ID = n.ID, p.declaredName().Name
	}
	n.Actuals = p.optionalActuals()
	n.DeclActuals = p.optionalActuals()
	if p.at("{{") {
		n.Mappings = enclosed(p, "}}", (*parser).mapping)
	}
	if p.accept(":->") {
		n.Target = p.theoryName()
	}
	n.Span = p.spanFrom(int(n.From))
	return n
}

func (p *parser) optionalActuals() []ast.Actual {
	if !p.at("[") {
		return nil
	}
	return enclosedOrEmpty(p, "]", (*parser).actual)
}

func (p *parser) actual() ast.Actual {
	switch p.peek().Value {
	case "[", "[#", "FUNCTION", "ARRAY":
		return p.typ()
	}
	return p.expr()
}

func (p *parser) mapping() *ast.Mapping {
	start := p.offset()
	m := &ast.Mapping{Name: p.dottedName(), Formals: p.formals(), Params: p.parameters(), Qualifier: p.qualifier()}
	if m.Rename = p.accept("::="); !m.Rename {
		p.expect(":=")
	}
	m.Value = p.actual()
	m.Span = p.spanFrom(start)
	return m
}

// qualifier parses the optional `: TYPE`, `: THEORY`, `: LEMMA` or `: T` after a name.
func (p *parser) qualifier() ast.Qualifier {
	switch {
	case !p.accept(":"):
		return ast.Qualifier{}
	case p.at("TYPE") || p.at("THEORY") || p.peek().Type == formulaToken:
		return ast.Qualifier{Keyword: p.next().Value}
	}
	return ast.Qualifier{Type: p.typ()}
}
