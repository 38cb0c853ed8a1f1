// Package parser turns PVS text into a syntax tree.
package parser

import (
	"pvsgo/parser/ast"
	"pvsgo/parser/source"
)

// ParseFile parses the theories and datatypes in data. An error is a *source.Error.
func ParseFile(name string, data []byte) (*ast.File, error) {
	return nil, source.Errorf(source.NewFile(name, string(data)).Pos(0), "the grammar is not written yet")
}

// ParseExpr parses text as one expression. An error is a *source.Error.
func ParseExpr(name, text string) (ast.Expr, error) {
	return nil, source.Errorf(source.NewFile(name, text).Pos(0), "the grammar is not written yet")
}
