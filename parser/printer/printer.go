// Package printer writes a syntax tree as PVS text that parses back to the same tree.
//
// It writes one declaration a line, and only the parentheses that the meaning needs.
package printer

import (
	"fmt"
	"strings"
	"unicode"

	"pvsgo/parser/ast"
)

// File prints every theory and datatype of f.
func File(f *ast.File) string {
	var p printer
	for i, module := range f.Modules {
		if i > 0 {
			p.write("\n")
		}
		p.decl(module)
		p.write("\n")
	}
	return p.out.String()
}

// Decl prints a declaration with its comment, and no closing semicolon.
func Decl(d ast.Decl) string { return printed((*printer).decl, d) }

// Expr prints an expression on one line.
func Expr(e ast.Expr) string { return printed((*printer).expr, e) }

func printed[T any](print func(*printer, T), node T) string {
	var p printer
	print(&p, node)
	return p.out.String()
}

type printer struct {
	out    strings.Builder
	indent int
}

// write appends pieces, with a space between any two that would run together into one token.
func (p *printer) write(pieces ...string) {
	for _, piece := range pieces {
		if before := p.out.String(); before != "" && piece != "" && fuses(before[len(before)-1], piece[0]) {
			p.out.WriteByte(' ')
		}
		p.out.WriteString(piece)
	}
}

func fuses(last, first byte) bool {
	in := func(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }
	const operatorBytes = `+-*/\<>=|^#@`
	return in(last, "([{") && in(first, "#|") || last == '#' && in(first, ")]") ||
		in(last, operatorBytes) && in(first, operatorBytes)
}

// joined prints items with separator between them.
func joined[T any](p *printer, items []T, separator string, print func(T)) {
	for i, item := range items {
		if i > 0 {
			p.write(separator)
		}
		print(item)
	}
}

// list prints items with commas between them, and tells each whether a comma follows it.
func list[T any](p *printer, open string, items []T, close string, print func(T, context)) {
	p.write(open)
	for i, item := range items {
		more := i < len(items)-1
		print(item, context{beforeComma: more})
		if more {
			p.write(", ")
		}
	}
	if len(items) == 0 {
		close = strings.TrimPrefix(close, " ")
	}
	p.write(close)
}

// quoted writes a string or a character between two marks.
func (p *printer) quoted(mark rune, text []rune) {
	p.out.WriteRune(mark)
	for _, r := range text {
		switch {
		case r == mark || r == '\\':
			p.out.WriteString(`\` + string(r))
		case r == '\n':
			p.out.WriteString(`\n`)
		case r == '\t':
			p.out.WriteString(`\t`)
		case !unicode.IsPrint(r) && r <= 0xFFFF:
			fmt.Fprintf(&p.out, `\u%04X`, r)
		default:
			p.out.WriteRune(r)
		}
	}
	p.out.WriteRune(mark)
}

// dotted writes a name that may have several parts.
func (p *printer) dotted(name string) {
	for first, rest, more := "", name, true; more; {
		first, rest, more = strings.Cut(rest, ".")
		p.write(first)
		if more && first != "" && unicode.IsDigit(rune(first[0])) {
			p.write(" ") // or the two parts could read as a decimal
		}
		if more {
			p.write(".")
		}
	}
}

func (p *printer) ident(id ast.Ident) { p.dotted(id.Name) }

func (p *printer) name(n *ast.Name) {
	if n.Library != "" {
		p.write(n.Library, "@")
	}
	if n.Theory != "" && n.Actuals == nil && n.Mappings == nil && n.Target == nil {
		p.dotted(n.Theory + "." + n.ID)
		p.actuals(n.DeclActuals)
		return
	}
	if n.Theory == "" {
		p.write(n.ID)
		p.actuals(n.Actuals)
		p.actuals(n.DeclActuals)
		p.interpretation(n)
		return
	}
	p.write(n.Theory)
	p.actuals(n.Actuals)
	p.interpretation(n)
	p.dotted("." + n.ID)
	p.actuals(n.DeclActuals)
}

func (p *printer) interpretation(n *ast.Name) {
	if n.Mappings != nil {
		list(p, "{{ ", n.Mappings, " }}", p.mapping)
	}
	if n.Target != nil {
		p.write(" :-> ")
		p.name(n.Target)
	}
}

func (p *printer) actuals(actuals []ast.Actual) {
	if actuals != nil {
		list(p, "[", actuals, "]", p.actual)
	}
}

// actual keeps what tells a type from an expression: `(p)` may be a type, and `[T]` is one.
func (p *printer) actual(actual ast.Actual, c context) {
	switch actual := actual.(type) {
	case *ast.FuncType, *ast.TupleType, *ast.CotupleType, *ast.RecordType:
		p.typ(actual.(ast.Type))
	case ast.Type:
		p.bracketedType(actual)
	case ast.Expr:
		p.operand(actual, c, actual.Parens() > 0)
	}
}

func (p *printer) mapping(m *ast.Mapping, c context) {
	p.ident(m.Name)
	p.formals(m.Formals)
	p.parameters(m.Params)
	p.qualifier(m.Qualifier)
	if m.Rename {
		p.write(" ::= ")
	} else {
		p.write(" := ")
	}
	p.actual(m.Value, c)
}

func (p *printer) qualifier(q ast.Qualifier) {
	if q.Keyword != "" {
		p.write(": ", q.Keyword)
	}
	p.optionalType(": ", q.Type)
}
