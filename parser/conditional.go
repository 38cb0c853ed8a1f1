package parser

import (
	"slices"

	"pvsgo/parser/ast"
)

// conditional parses `IF ... ENDIF` or `IF(a, b, c)`.
func (p *parser) conditional() ast.Expr {
	opener := p.peek()
	name := p.bareName()
	start := p.offset()
	guard := p.expr()
	if tuple, ok := guard.(*ast.Tuple); ok && !p.at("THEN") {
		return &ast.Apply{ExprBase: p.exprFrom(opener.Pos.Offset), Func: name, Args: tuple.Items}
	}
	e := &ast.If{Branches: []*ast.Branch{p.branch(start, guard, "THEN")}}
	for p.accept("ELSIF") {
		e.Branches = append(e.Branches, p.branch(p.offset(), p.expr(), "THEN"))
	}
	if p.at("ENDIF") {
		p.expectedBecause("ELSE", "an IF is a value, so it always needs an ELSE")
	}
	p.close(opener, "ELSE", "ELSIF or ")
	e.Else = p.expr()
	p.close(opener, "ENDIF", "")
	e.Span = p.spanFrom(opener.Pos.Offset)
	return e
}

// branch parses what follows a guard.
func (p *parser) branch(start int, guard ast.Expr, separator string) *ast.Branch {
	p.expect(separator)
	value := p.expr()
	return &ast.Branch{Span: p.spanFrom(start), Guard: guard, Value: value}
}

func (p *parser) cond() ast.Expr {
	opener := p.next()
	e := new(ast.Cond)
	for more := true; more; more = p.accept(",") {
		if e.Branches != nil && p.accept("ELSE") {
			p.expect("->")
			e.Else = p.expr()
			break
		}
		e.Branches = append(e.Branches, p.branch(p.offset(), p.expr(), "->"))
	}
	if e.Else == nil {
		p.close(opener, "ENDCOND", `"," or `)
	} else {
		p.close(opener, "ENDCOND", "")
	}
	e.Span = p.spanFrom(opener.Pos.Offset)
	return e
}

func (p *parser) cases() ast.Expr {
	opener := p.next()
	e := &ast.Cases{X: p.expr()}
	p.expect("OF")
	e.Selections = commaList(p, (*parser).caseSelection)
	alternatives := `",", ELSE or `
	if p.accept("ELSE") {
		e.Else, alternatives = p.expr(), ""
	}
	p.close(opener, "ENDCASES", alternatives)
	e.Span = p.spanFrom(opener.Pos.Offset)
	return e
}

func (p *parser) caseSelection() *ast.Selection {
	start := p.offset()
	if p.at("ELSE") {
		p.expected("a constructor")
	}
	s := &ast.Selection{Constructor: p.dottedName()}
	if p.at("(") {
		s.Bindings = p.bindingGroup()
	}
	p.expect(":")
	s.Value = p.expr()
	s.Span = p.spanFrom(start)
	return s
}

// A tableEntry is what stands between two bars: an expression, ELSE or nothing.
type tableEntry struct {
	offset int
	value  ast.Expr
	isElse bool
}

func (p *parser) table() ast.Expr {
	opener := p.next()
	e := new(ast.Table)
	if !p.at(",") && !p.at("|[") && !p.at("|") {
		e.RowExpr = p.expr()
	}
	if p.accept(",") {
		e.ColumnExpr = p.expr()
	}
	if p.at("|[") {
		e.ColumnHeadings = p.tableHeadings(p.tableLine("]|"))
	} else if e.ColumnExpr != nil {
		p.expected(`"|[" and the column headings`)
	}
	var rows [][]tableEntry
	for p.at("|") {
		rows = append(rows, p.tableLine("||"))
	}
	if rows == nil {
		p.expected(`"|" and a row`)
	}
	p.fillTable(e, rows)
	p.close(opener, "ENDTABLE", `"|" or `)
	e.Span = p.spanFrom(opener.Pos.Offset)
	return e
}

// tableLine parses an opening bar, entries with bars between them, and closer.
func (p *parser) tableLine(closer string) (entries []tableEntry) {
	opener := p.next()
	for more := true; more; more = p.accept("|") {
		entry := tableEntry{offset: p.offset(), isElse: p.accept("ELSE")}
		if !entry.isElse && !p.at("|") && !p.at(closer) {
			entry.value = p.expr()
		}
		entries = append(entries, entry)
	}
	p.close(opener, closer, `"|" or `)
	return entries
}

func (p *parser) tableHeadings(entries []tableEntry) (headings []ast.Expr) {
	for i, entry := range entries {
		if entry.value == nil && (!entry.isElse || i != len(entries)-1) {
			p.failAt(entry.offset, "a heading of a table is an expression, and only the last may be ELSE")
		}
		headings = append(headings, entry.value)
	}
	return headings
}

// fillTable splits the rows into headings and cells. Only a table of one row can lack row headings.
func (p *parser) fillTable(e *ast.Table, rows [][]tableEntry) {
	columns := max(len(e.ColumnHeadings), 1)
	headed := len(rows) > 1 || e.RowExpr != nil || len(rows[0]) != len(e.ColumnHeadings)
	var headings []tableEntry
	for _, row := range rows {
		start := row[0].offset
		if headed {
			headings, row = append(headings, row[0]), row[1:]
		}
		if len(row) != columns {
			p.failAt(start, "this row should have a heading and %d more entries, but has %d more", columns, len(row))
		}
		if i := slices.IndexFunc(row, func(entry tableEntry) bool { return entry.isElse }); i >= 0 {
			p.failAt(row[i].offset, "ELSE can only be a heading of a table")
		}
		cells := make([]ast.Expr, columns)
		for i, entry := range row {
			cells[i] = entry.value
		}
		e.Cells = append(e.Cells, cells)
	}
	e.RowHeadings = p.tableHeadings(headings)
}
