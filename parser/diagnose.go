package parser

import (
	"fmt"
	"strings"

	"pvsgo/parser/source"
)

// What the parser can expect, where a hint depends on it.
const (
	aName         = "a name"
	aDeclaration  = "a declaration"
	anExpression  = "an expression"
	aType         = "a type"
	longestQuoted = 40 // characters of a token that a message repeats
)

func (p *parser) failAt(offset int, format string, args ...any) {
	panic(source.Errorf(p.file.Pos(offset), format, args...))
}

// expected refuses the next token.
func (p *parser) expected(what string) { panic(p.unexpected(what)) }

// expectedBecause refuses the next token, with a hint.
func (p *parser) expectedBecause(what, hint string) {
	panic(p.unexpected(what).Notef(source.Pos{}, "%s", hint))
}

// close takes the token that closes opener. The message lists alternatives before closer.
func (p *parser) close(opener *token, closer, alternatives string) {
	if p.accept(closer) {
		return
	}
	err := p.unexpected(alternatives + quote(closer))
	if opened := p.file.Pos(opener.Pos.Offset); len(err.Notes) == 0 && opened.Line() != err.Pos.Line() {
		err.Notef(opened, "this %s is still open", quote(opener.Value))
	}
	panic(err)
}

func (p *parser) unexpected(what string) *source.Error {
	found := p.peek()
	offset := found.Pos.Offset
	if found.EOF() && len(p.tokens) > 1 {
		offset = endOf(p.ahead(-1))
	}
	err := source.Errorf(p.file.Pos(offset), "expected %s, found %s", what, describe(found))
	if hint := p.hint(what); hint != "" {
		err.Notef(source.Pos{}, "%s", hint)
	}
	return err
}

func describe(t *token) string {
	text := []rune(t.Value)
	switch {
	case t.EOF():
		return "the end of the text"
	case t.Type == stringToken:
		return "a string"
	case t.Type == charToken:
		return "a character"
	case isKeyword(t):
		return "the keyword " + t.Value
	case len(text) > longestQuoted:
		return `"` + string(text[:longestQuoted]) + `..."`
	}
	return `"` + t.Value + `"`
}

// quote shows a keyword bare and a symbol in quotes.
func quote(text string) string {
	if isASCIILetter(text[0]) {
		return text
	}
	return `"` + text + `"`
}

// hint guesses which common slip put the next token where the parser expected what.
func (p *parser) hint(what string) string {
	found, before, after := p.peek(), p.ahead(-1), p.ahead(1)
	if op := p.swallowedOperator(); op != nil {
		return fmt.Sprintf(`if %s starts a definition, end the declaration before it with ";"`, quote(op.Value))
	}
	switch {
	case isKeyword(found) && p.keywordMeantAsName(what):
		return fmt.Sprintf("%q cannot be a name: keywords are reserved in upper and lower case alike",
			p.file.Text[found.Pos.Offset:endOf(found)])
	case found.Value == "." && (before.Type == numberToken || after.Type == numberToken):
		return "a decimal needs a digit on each side of its point"
	case found.Value == "!" && after.Value == "=", before.Value == "!" && found.Value == "=":
		return `"not equal" is written /=`
	case found.Value == "||":
		return `"or" is written OR`
	case found.Value == "ELSE" && before.Value == ",":
		return "in CASES, no comma comes before ELSE"
	case found.Type == identToken && (strings.EqualFold(found.Value, "ELSEIF") || strings.EqualFold(found.Value, "ELIF")):
		return "the keyword is ELSIF"
	}
	return ""
}

func (p *parser) keywordMeantAsName(what string) bool {
	found, after := p.peek(), p.ahead(1).Value
	switch what {
	case aName:
		return true
	case aDeclaration:
		return after == ":" || after == "(" || after == ","
	case anExpression, aType:
		asWritten := p.file.Text[found.Pos.Offset:endOf(found)]
		return asWritten != found.Value && !strings.HasPrefix(found.Value, "END")
	}
	return false
}

// swallowedOperator finds the + of a definition `+(a, b: T)` that starts a line and was
// read as part of the expression before it. The parser then stops at the colon.
func (p *parser) swallowedOperator() *token {
	if !p.at(":") {
		return nil
	}
	for back := -1; p.cursor.Cursor()+back > 0; back-- {
		t := p.ahead(back)
		gap := p.file.Text[endOf(p.ahead(back-1)):t.Pos.Offset]
		if operatorOf(t).Infix != 0 && strings.Contains(gap, "\n") {
			return t
		}
		if t.Type != identToken && t.Value != "(" && t.Value != ")" && t.Value != "," {
			break
		}
	}
	return nil
}
