package parser

import (
	"errors"
	"regexp"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"pvsgo/parser/ast"
)

// This file joins the grammar and the hand-written productions, which call each other.

// A part carries the result of a hand-written production into a rule.
// Participle knows such a production by its result type, which must be an interface.
type part[T any] interface{ get() T }

type (
	identifierPart   part[ast.Ident]
	namePart         part[ast.Ident]
	referencePart    part[*ast.Name]
	theoryPart       part[*ast.Name]
	stringPart       part[string]
	qualifierPart    part[ast.Qualifier]
	definitionPart   part[ast.Type]
	accessorsPart    part[[]*ast.Component]
	formalsPart      part[[]ast.Decl]
	declarationsPart part[[]ast.Decl]
	constantPart     part[constant]
	subjectPart      part[subject]
)

type filledPart[T any] struct{ value T }

func (f filledPart[T]) get() T { return f.value }

// optional returns the zero T for a part that the text left out.
func optional[T any](p part[T]) (value T) {
	if p != nil {
		value = p.get()
	}
	return value
}

type grammar struct {
	module      *participle.Parser[moduleRule]
	declaration *participle.Parser[declarationRule]
	formal      *participle.Parser[formalRule]
}

func buildGrammar(p *parser) grammar {
	rules := participle.MustBuild[entryRules](
		participle.Lexer(lexicon{}),
		participle.UseLookahead(0),
		production(p, p.expr),
		production(p, p.typ),
		partProduction[identifierPart](p, p.identifier),
		partProduction[namePart](p, p.dottedName),
		partProduction[referencePart](p, p.name),
		partProduction[theoryPart](p, p.theoryName),
		partProduction[stringPart](p, p.stringLiteral),
		partProduction[qualifierPart](p, p.qualifier),
		partProduction[definitionPart](p, p.typeDefinition),
		partProduction[accessorsPart](p, p.accessors),
		partProduction[formalsPart](p, p.formals),
		partProduction[declarationsPart](p, p.declarations),
		partProduction[constantPart](p, p.constant),
		partProduction[subjectPart](p, p.judgementSubject),
	)
	return grammar{entry[moduleRule](rules), entry[declarationRule](rules), entry[formalRule](rules)}
}

func entry[Rule any](rules *participle.Parser[entryRules]) *participle.Parser[Rule] {
	parser, err := participle.ParserForProduction[Rule](rules)
	if err != nil {
		panic(err)
	}
	return parser
}

func production[T any](p *parser, parse func() T) participle.Option {
	return participle.ParseTypeWith(func(cursor *lexer.PeekingLexer) (T, error) {
		outer := p.cursor
		p.cursor = cursor
		result := parse()
		p.cursor = outer
		return result, nil
	})
}

func partProduction[Part part[T], T any](p *parser, parse func() T) participle.Option {
	return production(p, func() Part { return any(filledPart[T]{parse()}).(Part) })
}

var allowTrailing = participle.AllowTrailing(true)

// match parses one rule at the cursor.
func match[Rule any](p *parser, rule *participle.Parser[Rule]) *Rule {
	defer p.ascend(p.descend())
	result, err := rule.ParseFromLexer(p.cursor, allowTrailing)
	if err != nil {
		p.explain(err)
	}
	return result
}

// explain restates an error of participle, which quotes the whole rest of the
// rule, as the literals that could have come next.
func (p *parser) explain(err error) {
	var mismatch *participle.UnexpectedTokenError
	if !errors.As(err, &mismatch) {
		p.failAt(p.offset(), "this list is longer than the limit of %d items", participle.MaxIterations)
	}
	_, rest, _ := strings.Cut(mismatch.Message(), " (expected ")
	first := regexp.MustCompile(`"[^"]+"( \| "[^"]+")*`).FindString(rest)
	var literals []string
	for literal := range strings.SplitSeq(first, " | ") {
		literals = append(literals, quote(strings.Trim(literal, `"`)))
	}
	p.expected(strings.Join(literals, " or "))
}

// spanOf covers the tokens that a rule matched.
func (p *parser) spanOf(tokens []token) ast.Span {
	return ast.Span{File: p.file, From: int32(tokens[0].Pos.Offset), To: int32(endOf(&tokens[len(tokens)-1]))}
}
