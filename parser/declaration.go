package parser

import (
	"strings"
	"unicode/utf8"

	"pvsgo/parser/ast"
)

// declarations parses up to END or ENDASSUMING.
func (p *parser) declarations() (decls []ast.Decl) {
	for !p.at("ENDASSUMING") && !p.peek().EOF() && (!p.at("END") || p.keywordMeantAsName(aDeclaration)) {
		p.recovering(func() { decls = p.appendDeclaration(decls) })
		p.accept(";")
		p.accept("§")
	}
	return decls
}

// appendDeclaration parses a declaration, and appends one node for each name or item in it.
func (p *parser) appendDeclaration(decls []ast.Decl) []ast.Decl {
	head := ast.DeclHead{Comment: p.leadingComment()}
	p.accept("§")
	start := p.offset()
	names := []ast.Ident{{}}
	switch {
	case isName(p.peek()):
		names, head.Formals, head.Params = p.dottedNames(), p.formals(), p.parameters()
		if p.at("=") {
			p.expectedBecause(`":"`, "a definition gives its type first, as in double(n: int): int = 2 * n")
		}
		if p.expect(":"); p.atDirective() {
			p.expected(aType)
		}
	case p.ahead(1).Value == ":", !p.atDirective() && !p.atJudgement():
		p.expected(aDeclaration)
	}
	rule := p.declarationBody()
	head.Span = p.spanFrom(start)
	for _, head.Name = range names {
		decls = p.appendNodes(decls, head, rule)
	}
	return decls
}

// declarationBody spares a plain constant the trial of every form that starts with a keyword.
func (p *parser) declarationBody() *declarationRule {
	if isKeyword(p.peek()) {
		return match(p, p.grammar.declaration)
	}
	return &declarationRule{Constant: filledPart[constant]{p.constant()}}
}

// A constant is `Type = Body MEASURE Measure BY Order`, which may stop after any part.
// It is parsed by hand because it is most of the prelude, which each run waits for.
type constant struct {
	Type                 ast.Type
	Body, Measure, Order ast.Expr
}

func (p *parser) constant() (c constant) {
	if c.Type = p.typ(); p.accept("=") {
		if c.Body = p.expr(); p.accept("MEASURE") {
			if c.Measure = p.expr(); p.accept("BY") {
				c.Order = p.expr()
			}
		}
	}
	return c
}

// atDirective reports whether a declaration that can have no name comes next.
func (p *parser) atDirective() bool {
	t := p.peek()
	return t.Type == reservedToken &&
		(t.Value == "IMPORTING" || strings.HasPrefix(t.Value, "CONVERSION") || strings.HasPrefix(t.Value, "AUTO_REWRITE"))
}

func (p *parser) atJudgement() bool {
	return p.at("JUDGEMENT") || p.at("RECURSIVE") && p.ahead(1).Value == "JUDGEMENT"
}

func (p *parser) appendNodes(decls []ast.Decl, head ast.DeclHead, rule *declarationRule) []ast.Decl {
	if head.Params != nil && rule.Constant == nil && rule.Type == nil {
		p.failAt(int(head.Params[0][0].From), "only a function or a type can take parameters")
	}
	switch {
	case rule.Formula != nil:
		return append(decls, &ast.FormulaDecl{DeclHead: head, Keyword: rule.FormulaKeyword, Body: rule.Formula})
	case rule.Constant != nil:
		return append(decls, p.constDecl(head, constKinds[rule.ConstKeyword], rule.Constant.get()))
	case rule.VarType != nil:
		return append(decls, &ast.VarDecl{DeclHead: head, Type: rule.VarType})
	case rule.Type != nil:
		d := typeDecl(head, rule.Type.Keyword, rule.Type.Relation, optional(rule.Type.Definition))
		d.Containing = rule.Type.Containing
		return append(decls, d)
	case rule.Imports != nil:
		return append(decls, importings(head, rule.Imports)...)
	case rule.Judgement != nil:
		return append(decls, p.judgements(head, rule.Judgement)...)
	case rule.Datatype != nil:
		return append(decls, p.datatype(head, rule.Datatype))
	case rule.Theory != nil:
		return append(decls, &ast.TheoryDecl{DeclHead: head, Theory: rule.Theory.get()})
	case rule.Library != nil:
		return append(decls, &ast.LibraryDecl{DeclHead: head, Path: rule.Library.get()})
	case rule.Unit != nil:
		return append(decls, &ast.UnitDecl{DeclHead: head, Unit: rule.Unit})
	}
	for _, function := range rule.Conversions {
		decls = append(decls, &ast.Conversion{DeclHead: head, Sign: strings.TrimPrefix(rule.ConversionKeyword, "CONVERSION"), Func: function})
	}
	for _, item := range rule.Rewrites {
		decls = append(decls, &ast.AutoRewrite{
			DeclHead: head, Sign: strings.TrimPrefix(rule.RewriteKeyword, "AUTO_REWRITE"),
			Rule: item.Rule.get(), Bangs: len(item.Bangs), Qualifier: item.Qualifier.get(),
		})
	}
	return decls
}

var typeRelations = map[string]ast.TypeRelation{"=": ast.Equal, "FROM": ast.SubtypeFrom, "<": ast.StructuralSubtype}

func typeDecl(head ast.DeclHead, keyword, relation string, t ast.Type) *ast.TypeDecl {
	return &ast.TypeDecl{DeclHead: head, NonEmpty: keyword != "TYPE", Relation: typeRelations[relation], Type: t}
}

var constKinds = map[string]ast.ConstKind{
	"RECURSIVE": ast.Recursive, "MACRO": ast.Macro,
	"INDUCTIVE": ast.Inductive, "COINDUCTIVE": ast.Coinductive, "CORECURSIVE": ast.Corecursive,
}

func (p *parser) constDecl(head ast.DeclHead, kind ast.ConstKind, rule constant) *ast.ConstDecl {
	switch {
	case kind != ast.Plain && rule.Body == nil, p.at(":="):
		p.expected(`"=" and a definition`)
	case kind == ast.Recursive && rule.Measure == nil:
		p.expectedBecause("MEASURE", "a RECURSIVE definition ends with MEASURE and a value that gets smaller at each call")
	case kind != ast.Recursive && rule.Measure != nil:
		p.failAt(rule.Measure.Pos().Offset, "%s has a MEASURE, so it needs RECURSIVE before its result type", head.Name.Name)
	}
	return &ast.ConstDecl{DeclHead: head, Kind: kind, Type: rule.Type, Body: rule.Body, Measure: rule.Measure, Order: rule.Order}
}

// A subject is what a judgement is about: a type, an expression, or a function with bound arguments.
type subject struct {
	actual   ast.Actual
	bindings [][]*ast.Binding
}

func (p *parser) judgementSubject() subject {
	if p.bindingsAhead() || isName(p.peek()) && (p.ahead(1).Value == ":" || p.ahead(1).Value == "|") {
		return subject{actual: p.boundVariable()}
	}
	if isName(p.peek()) {
		start := p.cursor.MakeCheckpoint()
		if name := p.name(); p.bindingsAhead() {
			return subject{name, p.parameters()}
		}
		p.cursor.LoadCheckpoint(start)
	}
	return subject{actual: p.actual()}
}

// bindingsAhead reports whether parentheses come next that hold names, one with a type or a predicate.
func (p *parser) bindingsAhead() bool {
	for n, open := 0, 0; ; n++ {
		switch t := p.ahead(n); {
		case t.Value == "(":
			open++
		case open == 0:
			return false
		case t.Value == ")":
			open--
		case t.Value != "," && !isName(t):
			return t.Value == ":" || t.Value == "|"
		}
	}
}

// boundVariable reads the subject `x: T | p` as `FORALL (x: T | p): x`.
func (p *parser) boundVariable() ast.Expr {
	start := p.offset()
	opener := p.peek()
	parenthesized := p.accept("(")
	b := p.binding()
	if parenthesized {
		p.close(opener, ")", "")
	}
	body := &ast.Name{ExprBase: ast.ExprBase{Span: b.Name.Span}, ID: b.Name.Name}
	return &ast.Binder{ExprBase: p.exprFrom(start), Kind: ast.Forall, Bindings: []*ast.Binding{b}, Body: body}
}

func (p *parser) judgements(head ast.DeclHead, rule *judgementRule) (decls []ast.Decl) {
	if head.Name.Name != "" && len(rule.Subjects) > 1 {
		p.failAt(int(head.From), "a judgement with a name can be about only one thing")
	}
	for _, item := range rule.Subjects {
		s := item.get()
		j := &ast.Judgement{DeclHead: head, Recursive: rule.Recursive, Bindings: s.bindings, Type: rule.Type}
		if rule.Relation == "HAS_TYPE" {
			if j.Subject, _ = s.actual.(ast.Expr); j.Subject == nil {
				p.failAt(s.actual.Pos().Offset, "HAS_TYPE follows an expression; for a type, write SUBTYPE_OF")
			}
		} else if j.Subtype = ast.AsType(s.actual); j.Subtype == nil || j.Recursive {
			p.failAt(s.actual.Pos().Offset, "SUBTYPE_OF follows a type, in a judgement that is not RECURSIVE")
		}
		decls = append(decls, j)
	}
	return decls
}

// leadingComment returns the comment lines just above the next token, if it starts its line.
func (p *parser) leadingComment() string {
	previousEnd := p.base
	if p.cursor.Cursor() > 0 {
		previousEnd = endOf(p.ahead(-1))
	}
	gap := p.file.Text[previousEnd:p.offset()]
	if previousEnd > 0 {
		// A comment on the line of the previous token belongs to that token.
		_, gap, _ = strings.Cut(gap, "\n")
	}
	end := max(strings.LastIndexByte(gap, '\n'), 0)
	start := end
	for lineEnd := end; lineEnd > 0; {
		lineStart := strings.LastIndexByte(gap[:lineEnd], '\n') + 1
		percent := strings.IndexByte(gap[lineStart:lineEnd], '%')
		if percent < 0 {
			break
		}
		start, lineEnd = lineStart+percent, lineStart-1
	}
	return repairLatin1(gap[start:end])
}

// repairLatin1 reads each byte that is not UTF-8 as a Latin-1 character.
func repairLatin1(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	var repaired strings.Builder
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
			r = rune(text[i])
		}
		repaired.WriteRune(r)
	}
	return repaired.String()
}
