package parser

import (
	"pvsgo/parser/ast"
	"pvsgo/parser/operator"
)

func (p *parser) expr() ast.Expr { return p.exprAbove(operator.Open) }

// exprAbove parses an operand and then every operator that binds tighter than floor.
// Any operand may follow any operator, as in `2 ^ -1`, and anything may follow `WITH [...]`.
func (p *parser) exprAbove(floor operator.Level) ast.Expr {
	defer p.ascend(p.descend())
	start := p.offset()
	e := p.operand()
	for continuationLevel(p.peek()) > floor {
		p.grow()
		e = p.continuation(e)
		e.Base().Span = p.spanFrom(start)
	}
	return e
}

// continuationLevel says how tightly t binds to an expression on its left.
func continuationLevel(t *token) operator.Level {
	switch t.Value {
	case "(", "`":
		return operator.Postfix
	case "::":
		return operator.Coerce
	case "WHERE":
		return operator.Where
	case "WITH":
		return operator.With
	}
	return operatorOf(t).Infix
}

// continuation extends left by one operator. The caller sets the span.
func (p *parser) continuation(left ast.Expr) ast.Expr {
	switch {
	case p.at("("):
		return &ast.Apply{Func: left, Args: enclosedOrEmpty(p, ")", (*parser).expr)}
	case p.at("`"):
		return p.selection(left)
	case p.accept("::"):
		return &ast.Coercion{X: left, Type: p.typ()}
	case p.accept("WHERE"):
		return &ast.Let{Where: true, Body: left, Bindings: commaList(p, (*parser).letBinding)}
	case p.accept("WITH"):
		if !p.at("[") {
			p.expected(`"["`)
		}
		return &ast.Update{Target: left, Assignments: enclosed(p, "]", (*parser).assignment)}
	}
	floor := operatorOf(p.peek()).Infix
	if floor.GroupsRight() {
		floor--
	}
	return &ast.Apply{Form: ast.Infix, Func: p.bareName(), Args: []ast.Expr{left, p.exprAbove(floor)}}
}

func (p *parser) operand() ast.Expr {
	t := p.peek()
	start := t.Pos.Offset
	switch {
	case t.Type == identToken && p.ahead(1).Value == "!":
		return p.exclaimed()
	case t.Type == identToken:
		return p.name()
	case t.Type == numberToken && p.ahead(1).Value != "[":
		return p.number()
	case t.Type == stringToken:
		value := p.stringLiteral()
		return &ast.String{ExprBase: p.exprFrom(start), Value: value}
	case t.Type == charToken:
		return p.char()
	case t.Value == "IF" && p.startsOperand(1):
		return p.conditional()
	case operatorOf(t).Prefix != 0 && p.startsOperand(1):
		return p.prefixed()
	case isName(t):
		return p.name()
	}
	parse := compoundStartedBy(t)
	if parse == nil {
		p.expected(anExpression)
	}
	return parse(p)
}

// compoundStartedBy returns the parser of the form that a bracket or a keyword starts, or nil.
func compoundStartedBy(t *token) func(*parser) ast.Expr {
	switch t.Value {
	case "(":
		return (*parser).parenthesized
	case "(#":
		return (*parser).record
	case "(:", "[:", "{:":
		return (*parser).collection
	case "{":
		return (*parser).setOf
	case "`":
		return (*parser).selectingFunction
	case "LAMBDA", "λ", "FORALL", "∀", "EXISTS", "∃":
		return (*parser).quantified
	case "LET":
		return (*parser).let
	case "COND":
		return (*parser).cond
	case "CASES":
		return (*parser).cases
	case "TABLE":
		return (*parser).table
	}
	if _, ok := bracketOpenedBy(t); ok {
		return (*parser).bracketed
	}
	return nil
}

// startsOperand decides whether the token n places ahead is the operand of an operator before it.
// If not, that operator is a plain name, as in `reduce(0, +)` and `- = +`.
func (p *parser) startsOperand(n int) bool {
	t := p.ahead(n)
	if op := operatorOf(t); op.Infix != 0 && op.Prefix == 0 {
		after := p.ahead(n + 1).Value
		return after == "(" || after == "["
	}
	return isName(t) || t.Type == numberToken || t.Type == stringToken || t.Type == charToken ||
		compoundStartedBy(t) != nil
}

func (p *parser) prefixed() ast.Expr {
	start, level := p.offset(), operatorOf(p.peek()).Prefix
	name := p.bareName()
	operand := p.exprAbove(level)
	if tuple, ok := operand.(*ast.Tuple); ok && tuple.Parens() == 0 {
		return &ast.Apply{ExprBase: p.exprFrom(start), Func: name, Args: tuple.Items}
	}
	return &ast.Apply{ExprBase: p.exprFrom(start), Form: ast.Prefix, Func: name, Args: []ast.Expr{operand}}
}

// exclaimed parses the prover's constant `x!1`, or the binder `epsilon! (x: T): p`.
func (p *parser) exclaimed() ast.Expr {
	start := p.offset()
	name := p.bareName()
	p.expect("!")
	if p.peek().Type == numberToken {
		name.ID += "!" + p.next().Value
		name.Span = p.spanFrom(start)
		return name
	}
	if p.at("=") {
		p.expected(aName)
	}
	return p.binder(start, ast.Named, name)
}

func (p *parser) parenthesized() ast.Expr {
	start := p.offset()
	items := enclosedOrEmpty(p, ")", (*parser).expr)
	if len(items) == 1 {
		items[0].Base().ParenCount++
		return items[0]
	}
	return &ast.Tuple{ExprBase: p.exprFrom(start), Items: items}
}

func (p *parser) collection() ast.Expr {
	start, kind, closer := p.offset(), ast.List, ":)"
	if p.at("[:") {
		kind, closer = ast.Array, ":]"
	} else if p.at("{:") {
		kind, closer = ast.Set, ":}"
	}
	items := enclosedOrEmpty(p, closer, (*parser).expr)
	return &ast.Collection{ExprBase: p.exprFrom(start), Kind: kind, Items: items}
}

func (p *parser) bracketed() ast.Expr {
	start := p.offset()
	bracket, _ := bracketOpenedBy(p.peek())
	args := enclosedOrEmpty(p, bracket.Close, (*parser).expr)
	name := &ast.Name{ExprBase: p.exprFrom(start), ID: bracket.Open + bracket.Close}
	if len(args) == 0 {
		return name
	}
	return &ast.Apply{ExprBase: name.ExprBase, Form: ast.Bracket, Func: name, Args: args}
}

// selection parses a backquote and what it selects from x. The caller sets the span.
func (p *parser) selection(x ast.Expr) *ast.Select {
	p.expect("`")
	if p.peek().Type != numberToken {
		return &ast.Select{X: x, Field: p.identifier()}
	}
	start := p.offset()
	index := p.index()
	return &ast.Select{X: x, Index: index, Field: ast.Ident{Span: p.spanFrom(start)}}
}

func (p *parser) selectingFunction() ast.Expr {
	start := p.offset()
	e := p.selection(nil)
	e.Actuals = p.optionalActuals()
	e.Span = p.spanFrom(start)
	return e
}

func (p *parser) record() ast.Expr {
	start := p.offset()
	assignments := enclosedOrEmpty(p, "#)", (*parser).assignment)
	return &ast.Record{ExprBase: p.exprFrom(start), Assignments: assignments}
}

func (p *parser) assignment() *ast.Assignment {
	start := p.offset()
	a := &ast.Assignment{Path: p.path()}
	switch {
	case p.accept(":="):
	case p.accept("|->"):
		a.Maplet = true
	case p.at("="):
		p.expectedBecause(`":="`, `a field or a cell gets its value with ":=", and "=" compares`)
	case p.at("(") || p.at("`"):
		p.expectedBecause(`":="`, "a path of several steps starts with a backquote, as in `data(i)")
	default:
		p.expected(`":=" or "|->"`)
	}
	a.Value = p.expr()
	a.Span = p.spanFrom(start)
	return a
}

func (p *parser) path() (path []*ast.Selector) {
	for start := p.offset(); p.at("(") || p.at("`"); start = p.offset() {
		step := new(ast.Selector)
		if p.at("(") {
			step.Args = enclosed(p, ")", (*parser).expr)
		} else {
			selected := p.selection(nil)
			step.Field, step.Index = selected.Field.Name, selected.Index
		}
		step.Span = p.spanFrom(start)
		path = append(path, step)
	}
	if path != nil {
		return path
	}
	var bare ast.Expr
	if p.peek().Type == numberToken {
		bare = p.number()
	} else {
		id := p.identifier()
		bare = &ast.Name{ExprBase: ast.ExprBase{Span: id.Span}, ID: id.Name}
	}
	return []*ast.Selector{{Span: bare.Base().Span, Args: []ast.Expr{bare}}}
}
