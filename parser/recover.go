package parser

import (
	"strings"

	"pvsgo/parser/source"
)

// faultLimit is how many syntax errors one file reports.
const faultLimit = 10

// recovering parses a declaration. After a fault it moves to the next declaration that
// the layout shows plainly. If there is none it lets the fault end the parse, since
// whatever it reported next might only follow from the first.
func (p *parser) recovering(parse func()) {
	if p.inDeclaration { // of a datatype's ASSUMING: the outer one recovers
		parse()
		return
	}
	p.inDeclaration = true
	cursor, start, depth := p.cursor, p.cursor.MakeCheckpoint(), p.depth
	defer func() {
		p.inDeclaration = false
		raised := recover()
		if raised == nil {
			return
		}
		fault, ok := raised.(*source.Error)
		p.cursor, p.depth, p.height = cursor, depth, depth
		p.cursor.LoadCheckpoint(start)
		if !ok || len(p.faults)+1 >= faultLimit || !p.skipPast(fault.Pos.Offset) {
			panic(raised)
		}
		p.faults = append(p.faults, fault)
	}()
	parse()
}

// skipPast moves from the start of a declaration to one at or after offset
// that starts a line and is indented no further, and reports whether there is one.
func (p *parser) skipPast(offset int) bool {
	indent, _ := p.indentation()
	for open := 0; open >= 0 && !p.peek().EOF(); {
		switch p.next().Value {
		case "BEGIN":
			open++
		case "END":
			open--
		}
		if width, first := p.indentation(); first && open == 0 && width <= indent && p.offset() >= offset && p.atDeclaration() {
			return true
		}
	}
	return false
}

// indentation returns how far in the next token stands, if it is the first of its line.
func (p *parser) indentation() (width int, first bool) {
	const tabWidth = 8
	gap := p.file.Text[min(endOf(p.ahead(-1)), p.offset()):p.offset()]
	newline := strings.LastIndexByte(gap, '\n')
	for _, c := range gap[newline+1:] {
		if width++; c == '\t' {
			width += (tabWidth - width%tabWidth) % tabWidth
		}
	}
	return width, newline >= 0
}

// atDeclaration reports whether a directive comes next, or names, bracketed lists and a colon.
func (p *parser) atDeclaration() bool {
	const longestHead = 200 // tokens
	if before := p.ahead(-1).Value; before == "," || before == "LET" || p.peek().Type != identToken {
		return p.atDirective() || p.atJudgement()
	}
	for n, open := 1, 0; n < longestHead && open >= 0; n++ {
		switch t := p.ahead(n); {
		case t.Value == "(" || t.Value == "[":
			open++
		case t.Value == ")" || t.Value == "]":
			open--
		case open == 0 && t.Value != "," && p.ahead(n-1).Value != ",":
			return t.Value == ":"
		}
	}
	return false
}
