package parser

import "pvsgo/parser/ast"

// module parses a theory or a datatype at the top of a file.
func (p *parser) module() ast.Decl {
	if p.peek().Type != identToken && !isKeyword(p.peek()) {
		p.expected("a theory, as in name: THEORY BEGIN ... END name")
	}
	start, comment := p.offset(), p.leadingComment()
	rule := match(p, p.grammar.module)
	head := ast.DeclHead{Span: p.spanFrom(start), Comment: comment, Name: rule.Name.get(), Formals: rule.Formals.get()}
	if rule.Datatype != nil {
		return p.datatype(head, rule.Datatype)
	}
	if rule.Theory == nil {
		p.expected("THEORY, DATATYPE or CODATATYPE")
	}
	p.checkEndName(head.Name, rule.Theory.EndName.get())
	return &ast.Theory{
		DeclHead:  head,
		Exporting: p.exporting(rule.Theory.Exporting),
		Assuming:  optional(rule.Theory.Assuming),
		Decls:     rule.Theory.Decls.get(),
	}
}

func (p *parser) checkEndName(name, endName ast.Ident) {
	if name.Name != endName.Name {
		p.failAt(int(endName.From), "expected END %s, found END %s", name.Name, endName.Name)
	}
}

func (p *parser) exporting(rule *exportingRule) *ast.Exporting {
	if rule == nil {
		return nil
	}
	e := &ast.Exporting{Span: p.spanOf(rule.Tokens), All: rule.All, WithKeyword: rule.WithKeyword}
	for _, item := range append(rule.Names, rule.Exceptions...) {
		e.Names = append(e.Names, &ast.ExportedName{Span: p.spanOf(item.Tokens), Name: item.Name.get(), Qualifier: item.Qualifier.get()})
	}
	for _, theory := range rule.Theories {
		e.Theories = append(e.Theories, theory.get())
	}
	return e
}

func (p *parser) datatype(head ast.DeclHead, rule *datatypeRule) *ast.Datatype {
	p.checkEndName(head.Name, rule.EndName.get())
	d := &ast.Datatype{DeclHead: head, Co: rule.Co}
	for _, subtype := range rule.Subtypes {
		d.Subtypes = append(d.Subtypes, subtype.get())
	}
	for _, item := range rule.Items {
		span := p.spanOf(item.Tokens)
		switch {
		case item.Imports != nil:
			d.Imports = append(d.Imports, importings(ast.DeclHead{Span: span}, item.Imports)...)
		case item.Assuming != nil:
			d.Assuming = append(d.Assuming, item.Assuming.get()...)
		case item.Theory != nil:
			d.Imports = append(d.Imports, &ast.TheoryDecl{DeclHead: ast.DeclHead{Span: span, Name: item.Name.get()}, Theory: item.Theory.get()})
		default:
			d.Constructors = append(d.Constructors, &ast.Constructor{
				Span: span, Name: item.Name.get(), Formals: item.Formals.get(), Accessors: item.Accessors.get(),
				Recognizer: item.Recognizer.get(), Subtype: optional(item.Subtype),
			})
		}
	}
	if d.Constructors == nil {
		p.failAt(int(head.From), "the datatype %s has no constructor", head.Name.Name)
	}
	return d
}

func importings(head ast.DeclHead, rules []*importRule) (decls []ast.Decl) {
	for _, rule := range rules {
		head.Name = optional(rule.Alias)
		decls = append(decls, &ast.Importing{DeclHead: head, Theory: rule.Theory.get()})
	}
	return decls
}

// formals parses the optional `[T: TYPE, n: nat]` of a theory or a declaration.
func (p *parser) formals() (decls []ast.Decl) {
	if p.at("[") {
		for _, group := range enclosed(p, "]", (*parser).formalGroup) {
			decls = append(decls, group...)
		}
	}
	return decls
}

func (p *parser) formalGroup() (decls []ast.Decl) {
	start := p.offset()
	rule := match(p, p.grammar.formal)
	head := ast.DeclHead{Span: p.spanFrom(start)}
	if rule.Library != nil {
		head.Name = rule.Library.get()
		decls = append(decls, &ast.LibraryDecl{DeclHead: head, Path: rule.LibraryPath.get()})
	}
	decls = append(decls, importings(head, rule.Imports)...)
	for _, item := range rule.Names {
		head.Name, head.Params = item.Name.get(), nil
		head.From = head.Name.From
		if item.ParamTypes != nil {
			if rule.TypeKeyword == "" {
				p.failAt(int(head.From), "only a formal parameter that is a TYPE can take parameters")
			}
			head.Params = [][]*ast.Binding{namelessBindings(head.Span, item.ParamTypes)}
		}
		switch {
		case rule.TypeKeyword != "":
			decls = append(decls, typeDecl(head, rule.TypeKeyword, rule.Relation, rule.Supertype))
		case rule.Theory != nil:
			decls = append(decls, &ast.TheoryDecl{DeclHead: head, Theory: rule.Theory.get()})
		default:
			decls = append(decls, &ast.ConstDecl{DeclHead: head, Type: rule.Type})
		}
	}
	return decls
}

func namelessBindings(span ast.Span, types []ast.Type) (bindings []*ast.Binding) {
	for _, t := range types {
		bindings = append(bindings, &ast.Binding{Span: span, Type: t})
	}
	return bindings
}
