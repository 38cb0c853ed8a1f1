package parser

import (
	"slices"

	"pvsgo/parser/ast"
)

// parameters parses any number of `(x, y: T)`.
func (p *parser) parameters() (groups [][]*ast.Binding) {
	for p.at("(") {
		groups = append(groups, p.bindingGroup())
	}
	return groups
}

// bindingGroup parses `(x, y: T, (z: U | p))`. A type reaches back over the
// names before it that have none, but neither into nor out of inner parentheses.
func (p *parser) bindingGroup() (bindings []*ast.Binding) {
	defer p.ascend(p.descend())
	opener := p.next()
	untyped := 0 // where the run of names that wait for a type starts
	for more := true; more; more = p.accept(",") {
		if p.at("(") {
			bindings = append(bindings, p.bindingGroup()...)
			untyped = len(bindings)
			continue
		}
		b := p.binding()
		bindings = append(bindings, b)
		if b.Type != nil || b.Pred != nil {
			shareType(bindings[untyped:])
			untyped = len(bindings)
		}
	}
	p.close(opener, ")", `"," or `)
	return bindings
}

// binding parses `x: T | p`, where the type and the predicate are each optional.
func (p *parser) binding() *ast.Binding {
	b := p.typedName()
	if p.accept("|") {
		b.Pred = p.expr()
		b.Span = p.spanFrom(int(b.From))
	}
	return b
}

// typedName parses `x` or `x: T`.
func (p *parser) typedName() *ast.Binding {
	b := &ast.Binding{Name: p.declaredName()}
	if p.accept(":") {
		b.Type = p.typ()
	}
	b.Span = p.spanFrom(int(b.Name.From))
	return b
}

// shareType gives every binding the type of the last, its predicate included.
func shareType(run []*ast.Binding) {
	last := run[len(run)-1]
	t := last.Type
	if last.Pred != nil && len(run) > 1 {
		variable := &ast.Binding{Span: last.Span, Name: last.Name, Type: last.Type}
		t = &ast.Subtype{Span: last.Span, Bindings: []*ast.Binding{variable}, Pred: last.Pred}
	}
	for _, b := range run[:len(run)-1] {
		b.Type = t
	}
}

// binderLevels parses the variables of a binder. A comma joins two groups, and a
// group with no comma before it starts a binder of its own inside the last.
// Outside parentheses only a set can give types, since for the rest a colon starts the body.
func (p *parser) binderLevels(kind ast.BinderKind) (levels [][]*ast.Binding) {
	var bindings []*ast.Binding
	untyped := 0
	for {
		switch {
		case p.at("("):
			bindings = append(bindings, p.bindingGroup()...)
			untyped = len(bindings)
		case kind == ast.SetOf:
			b := p.typedName()
			if bindings = append(bindings, b); b.Type != nil {
				shareType(bindings[untyped:])
				untyped = len(bindings)
			}
		default:
			name := p.declaredName()
			bindings = append(bindings, &ast.Binding{Span: name.Span, Name: name})
		}
		if p.accept(",") {
			continue
		}
		levels = append(levels, bindings)
		if !p.at("(") {
			return levels
		}
		bindings, untyped = nil, 0
	}
}

func (p *parser) quantified() ast.Expr {
	keyword := p.next()
	kind := ast.Lambda
	switch keyword.Value {
	case "FORALL", "∀":
		kind = ast.Forall
	case "EXISTS", "∃":
		kind = ast.Exists
	}
	return p.binder(keyword.Pos.Offset, kind, nil)
}

func (p *parser) setOf() ast.Expr { return p.binder(p.next().Pos.Offset, ast.SetOf, nil) }

// binder parses what follows LAMBDA, FORALL, EXISTS, "{" or `function!`.
func (p *parser) binder(start int, kind ast.BinderKind, function *ast.Name) *ast.Binder {
	opener := p.ahead(-1)
	levels := p.binderLevels(kind)
	var result ast.Type
	if (kind == ast.Lambda || kind == ast.SetOf) && p.accept("->") {
		result = p.typ()
	}
	switch {
	case kind != ast.SetOf:
		p.expect(":")
	case p.at("}"):
		p.expectedBecause(`"|"`, "a set of given members is {: a, b :}, and an enumeration needs its own declaration, T: TYPE = {a, b}")
	default:
		p.expect("|")
	}
	body := p.expr()
	if kind == ast.SetOf {
		p.close(opener, "}", "")
	}
	var outermost *ast.Binder
	for i, bindings := range slices.Backward(levels) {
		if i > 0 {
			p.grow()
		}
		outermost = &ast.Binder{ExprBase: p.exprFrom(start), Kind: kind, Func: function, Bindings: bindings, Body: body}
		body = outermost
	}
	outermost.Result = result
	return outermost
}

func (p *parser) let() ast.Expr {
	opener := p.next()
	bindings := commaList(p, (*parser).letBinding)
	p.close(opener, "IN", `"," or `)
	body := p.expr()
	return &ast.Let{ExprBase: p.exprFrom(opener.Pos.Offset), Bindings: bindings, Body: body}
}

func (p *parser) letBinding() *ast.LetBinding {
	start := p.offset()
	b := new(ast.LetBinding)
	if p.at("(") {
		b.Targets = enclosed(p, ")", (*parser).letTarget)
	} else {
		b.Targets = []*ast.LetTarget{p.letTarget()}
	}
	p.expect("=")
	b.Value = p.expr()
	b.Span = p.spanFrom(start)
	return b
}

func (p *parser) letTarget() *ast.LetTarget {
	target := &ast.LetTarget{Name: p.declaredName(), Params: p.parameters()}
	if p.accept(":") {
		target.Type = p.typ()
	}
	target.Span = p.spanFrom(int(target.Name.From))
	return target
}
