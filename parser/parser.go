// Package parser turns PVS text into a syntax tree.
//
// Theories and declarations are a participle grammar (grammar.go) over a hand-written lexer.
// Expressions, types, names and bindings are parsed by hand, for speed and for precedence,
// and the grammar calls them through participle.ParseTypeWith.
//
// A fault travels as a panic with a *source.Error. In a declaration, the parse goes on at the
// next one (recover.go). Elsewhere it ends.
package parser

import (
	"sync"

	"github.com/alecthomas/participle/v2/lexer"

	"pvsgo/parser/ast"
	"pvsgo/parser/source"
)

// MaxDepth limits the height of a tree, so that later phases can recurse over it.
// Each operator of a chain such as `a + b + c` is one level. The items of a list are not.
const MaxDepth = 25_000

// ParseFile parses the theories and datatypes in data. An error is a *source.Error, or a source.ErrorList of several.
func ParseFile(name string, data []byte) (*ast.File, error) {
	return run(name, data, func(p *parser) *ast.File {
		file := &ast.File{Source: p.file}
		for ; len(file.Modules) == 0 || !p.peek().EOF(); p.scanModule() {
			file.Modules = append(file.Modules, p.module())
		}
		return file
	})
}

// ParseExpr parses text as one expression. An error is a *source.Error.
func ParseExpr(name, text string) (ast.Expr, error) {
	return run(name, []byte(text), func(p *parser) ast.Expr {
		e := p.expr()
		if !p.peek().EOF() {
			p.expected("an operator or the end of the expression")
		}
		return e
	})
}

// A parser is a grammar whose hand-written productions are bound to one state.
type parser struct {
	grammar grammar
	window  window
	state
}

type state struct {
	file    *source.File
	scanner scanner
	base    int                 // the offset at which the scan of tokens began
	tokens  []token             // of one theory, and then EOF
	cursor  *lexer.PeekingLexer // over tokens; participle hands over a new one with each call
	faults  source.ErrorList    // that the parse has gone on after
	depth   int                 // of the node being parsed
	height  int                 // the greatest depth within that node so far

	inDeclaration bool
}

// idleParsers saves building the grammar and the window for each file.
var idleParsers = sync.Pool{New: func() any {
	p := new(parser)
	p.grammar = buildGrammar(p)
	return p
}}

func run[T any](name string, data []byte, parse func(*parser) T) (result T, err error) {
	file, err := source.Decode(name, data)
	if err != nil {
		return result, err
	}
	p := idleParsers.Get().(*parser)
	p.state = state{file: file, scanner: scanner{file: file}}
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *source.Error:
			p.faults = append(p.faults, fault)
		default:
			panic(fault)
		}
		if len(p.faults) > 0 {
			var none T
			if result, err = none, p.faults; len(p.faults) == 1 {
				err = p.faults[0]
			}
		}
		idleParsers.Put(p)
	}()
	p.scanModule()
	return parse(p), nil
}

func (p *parser) peek() *token { return p.cursor.Peek() }

func (p *parser) next() *token { return p.cursor.Next() }

// ahead returns the token n places from the next one, in either direction.
func (p *parser) ahead(n int) *token {
	return &p.tokens[max(0, min(p.cursor.Cursor()+n, len(p.tokens)-1))]
}

func (p *parser) at(text string) bool { return p.peek().Value == text }

func (p *parser) accept(text string) bool {
	if !p.at(text) {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.expected(quote(text))
	}
}

// offset is where the next token starts.
func (p *parser) offset() int { return p.peek().Pos.Offset }

// spanFrom covers the text from start to the end of the last token taken.
func (p *parser) spanFrom(start int) ast.Span {
	return ast.Span{File: p.file, From: int32(start), To: int32(endOf(p.ahead(-1)))}
}

func (p *parser) exprFrom(start int) ast.ExprBase { return ast.ExprBase{Span: p.spanFrom(start)} }

// descend enters a child node. Pass its result to ascend.
func (p *parser) descend() (outerHeight int) {
	outerHeight, p.height = p.height, p.depth
	p.depth++
	p.grow()
	return outerHeight
}

func (p *parser) ascend(outerHeight int) {
	p.depth--
	p.height = max(p.height, outerHeight)
}

// grow records that what has been parsed of the current node moves one level down.
func (p *parser) grow() {
	if p.height++; p.height > MaxDepth {
		p.failAt(p.offset(), "this is nested deeper than the limit of %d levels; give names to its parts", MaxDepth)
	}
}

// commaList parses one or more items.
func commaList[T any](p *parser, item func(*parser) T) []T {
	first := item(p)
	if !p.at(",") {
		return []T{first}
	}
	items := append(make([]T, 0, 2), first)
	for p.accept(",") {
		items = append(items, item(p))
	}
	return items
}

// enclosed parses an opening bracket, which is the next token, one or more items, and closer.
func enclosed[T any](p *parser, closer string, item func(*parser) T) []T {
	opener := p.next()
	items := commaList(p, item)
	p.close(opener, closer, `"," or `)
	return items
}

// enclosedOrEmpty is like enclosed, but takes empty brackets too.
func enclosedOrEmpty[T any](p *parser, closer string, item func(*parser) T) []T {
	if p.ahead(1).Value != closer {
		return enclosed(p, closer, item)
	}
	p.next()
	p.next()
	return []T{}
}
