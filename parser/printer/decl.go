package printer

import (
	"strings"

	"pvsgo/parser/ast"
)

// line starts a new line.
func (p *printer) line(pieces ...string) {
	p.write("\n", strings.Repeat("  ", p.indent))
	p.write(pieces...)
}

// block prints each declaration on its own line, one step in. The semicolons
// keep the definition of an operator apart from the expression before it.
func (p *printer) block(decls []ast.Decl) {
	p.indent++
	for _, d := range decls {
		p.line()
		p.decl(d)
		p.write(";")
	}
	p.indent--
}

func (p *printer) head(h *ast.DeclHead) {
	if h.Name.Name != "" {
		p.ident(h.Name)
		p.formals(h.Formals)
		p.parameters(h.Params)
		p.write(": ")
	}
}

func (p *printer) decl(d ast.Decl) {
	if comment := d.Head().Comment; comment != "" {
		p.write(comment)
		p.line()
	}
	if importing, ok := d.(*ast.Importing); ok {
		p.write("IMPORTING ")
		p.imported(importing)
		return
	}
	p.head(d.Head())
	switch d := d.(type) {
	case *ast.Theory:
		p.theory(d)
	case *ast.Datatype:
		p.datatype(d)
	case *ast.TheoryDecl:
		p.write("THEORY = ")
		p.name(d.Theory)
	case *ast.LibraryDecl:
		p.write("LIBRARY = ")
		p.quoted('"', []rune(d.Path))
	case *ast.TypeDecl:
		p.typeDecl(d)
	case *ast.VarDecl:
		p.optionalType("VAR ", d.Type)
	case *ast.ConstDecl:
		p.optionalType(constKeywords[d.Kind], d.Type)
		p.optionalExpr(" = ", d.Body)
		p.optionalExpr(" MEASURE ", d.Measure)
		p.optionalExpr(" BY ", d.Order)
	case *ast.FormulaDecl:
		p.optionalExpr(d.Keyword+" ", d.Body)
	case *ast.Judgement:
		p.judgement(d)
	case *ast.Conversion:
		p.optionalExpr("CONVERSION"+d.Sign+" ", d.Func)
	case *ast.AutoRewrite:
		p.write("AUTO_REWRITE", d.Sign, " ")
		p.name(d.Rule)
		p.write(strings.Repeat("!", d.Bangs))
		p.qualifier(d.Qualifier)
	case *ast.UnitDecl:
		p.optionalExpr("_UNIT = ", d.Unit)
	}
}

var constKeywords = [...]string{
	ast.Recursive: "RECURSIVE ", ast.Macro: "MACRO ",
	ast.Inductive: "INDUCTIVE ", ast.Coinductive: "COINDUCTIVE ", ast.Corecursive: "CORECURSIVE ",
}

var typeRelations = [...]string{ast.Equal: " = ", ast.SubtypeFrom: " FROM ", ast.StructuralSubtype: " <: "}

func (p *printer) typeDecl(d *ast.TypeDecl) {
	p.write("TYPE")
	if d.NonEmpty {
		p.write("+")
	}
	p.optionalType(typeRelations[d.Relation], d.Type)
	p.optionalExpr(" CONTAINING ", d.Containing)
}

func (p *printer) imported(d *ast.Importing) {
	p.name(d.Theory)
	if d.Name.Name != "" {
		p.write(" AS ")
		p.ident(d.Name)
	}
}

func (p *printer) judgement(d *ast.Judgement) {
	if d.Recursive {
		p.write("RECURSIVE ")
	}
	p.write("JUDGEMENT ")
	relation := " HAS_TYPE "
	if d.Subtype == nil {
		p.expr(d.Subject)
	} else {
		p.simpleType(d.Subtype)
		relation = " SUBTYPE_OF "
	}
	p.parameters(d.Bindings)
	p.optionalType(relation, d.Type)
}

func (p *printer) formals(formals []ast.Decl) {
	if formals == nil {
		return
	}
	p.write("[")
	inParens, afterImporting := false, false // of `(lib: LIBRARY = "path" IMPORTING a, b) T: TYPE`
	for i, formal := range formals {
		importing, isImporting := formal.(*ast.Importing)
		_, isLibrary := formal.(*ast.LibraryDecl)
		switch {
		case !inParens && i > 0:
			p.write(", ")
		case inParens && !isImporting:
			p.write(") ")
		}
		if !inParens && (isImporting || isLibrary) {
			p.write("(")
		}
		switch theory, isTheory := formal.(*ast.TheoryDecl); {
		case isTheory:
			p.write(theory.Name.Name, ": THEORY ")
			p.name(theory.Theory)
		case isImporting && afterImporting:
			p.write(", ")
			p.imported(importing)
		default:
			p.decl(formal)
		}
		if isLibrary {
			p.write(" ")
		}
		inParens, afterImporting = isImporting || isLibrary, isImporting
	}
	p.write("]")
}

func (p *printer) theory(d *ast.Theory) {
	p.write("THEORY")
	if d.Exporting != nil {
		p.exporting(d.Exporting)
	}
	p.line("BEGIN")
	p.assuming(d.Assuming)
	p.block(d.Decls)
	p.line("END ", d.Name.Name)
}

func (p *printer) assuming(decls []ast.Decl) {
	if decls == nil {
		return
	}
	p.indent++
	p.line("ASSUMING")
	p.block(decls)
	p.line("ENDASSUMING")
	p.indent--
}

func (p *printer) exporting(e *ast.Exporting) {
	p.line("EXPORTING ")
	if e.All {
		p.write("ALL")
		if e.Names != nil {
			p.write(" BUT ")
		}
	}
	joined(p, e.Names, ", ", func(item *ast.ExportedName) {
		p.ident(item.Name)
		p.qualifier(item.Qualifier)
	})
	if e.WithKeyword != "" || e.Theories != nil {
		p.write(" WITH ", e.WithKeyword)
		joined(p, e.Theories, ", ", p.name)
	}
}

func (p *printer) datatype(d *ast.Datatype) {
	if d.Co {
		p.write("CO")
	}
	p.write("DATATYPE")
	if d.Subtypes != nil {
		p.write(" WITH SUBTYPES ")
		joined(p, d.Subtypes, ", ", p.ident)
	}
	p.line("BEGIN")
	p.block(d.Imports)
	p.assuming(d.Assuming)
	p.indent++
	for _, constructor := range d.Constructors {
		p.constructor(constructor)
	}
	p.indent--
	p.line("END ")
	p.ident(d.Name)
}

func (p *printer) constructor(c *ast.Constructor) {
	p.line()
	p.ident(c.Name)
	p.formals(c.Formals)
	if c.Accessors != nil {
		p.write("(")
		p.fields(c.Accessors, ", ")
		p.write(")")
	}
	p.write(": ")
	p.ident(c.Recognizer)
	if c.Subtype.Name != "" {
		p.write(": ")
		p.ident(c.Subtype)
	}
}
