package parser

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"pvsgo/parser/ast"
	"pvsgo/parser/source"
)

// This file serves a prompt, where text arrives in pieces.

// ParseDecls parses text as declarations that stand in no theory. An error is as for ParseFile.
func ParseDecls(name, text string) ([]ast.Decl, error) {
	return run(name, []byte(text), func(p *parser) (decls []ast.Decl) {
		for ; !p.peek().EOF(); p.scanModule() { // a scan stops after each datatype
			p.accept(";")
			if decls = append(decls, p.declarations()...); !p.peek().EOF() {
				p.expected(aDeclaration)
			}
		}
		return decls
	})
}

// Incomplete reports whether a parse failed only because its text ended too soon.
func Incomplete(err error) bool {
	first, ok := errors.AsType[*source.Error](err)
	return ok && (strings.HasSuffix(first.Message, "found "+describe(&token{Type: lexer.EOF})) || strings.HasSuffix(first.Message, `has no closing "`))
}

// Keywords returns the reserved words, in upper case and in order.
func Keywords() []string { return slices.Sorted(maps.Keys(keywords)) }
