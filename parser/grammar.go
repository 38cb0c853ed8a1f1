package parser

import (
	"pvsgo/parser/ast"
)

// This file is the participle grammar of theories and declarations. Each struct is a rule.
//
// One token decides every choice. A field of interface type is parsed by hand: see
// buildGrammar. Such a production never declines: it matches, perhaps nothing, or ends the
// parse with its own message. So it comes last among alternatives, and participle itself
// only ever misses a literal, which lets messages speak of PVS and not of these structs.

// entryRules holds the rules that hand-written code starts.
type entryRules struct {
	Module      *moduleRule      `parser:"  'module' @@"`
	Declaration *declarationRule `parser:"| 'declaration' @@"`
	Formal      *formalRule      `parser:"| 'formal' @@"`
}

type moduleRule struct {
	Name     identifierPart `parser:"@@"`
	Formals  formalsPart    `parser:"@@ ':'"`
	Theory   *theoryRule    `parser:"( @@"`
	Datatype *datatypeRule  `parser:"| @@ )?"`
}

type theoryRule struct {
	Exporting *exportingRule   `parser:"'THEORY' @@? 'BEGIN'"`
	Assuming  declarationsPart `parser:"( 'ASSUMING' @@ 'ENDASSUMING' )?"`
	Decls     declarationsPart `parser:"@@"`
	EndName   identifierPart   `parser:"'END' @@"`
}

type exportingRule struct {
	Tokens      []token
	All         bool            `parser:"'EXPORTING' ( @'ALL'"`
	Exceptions  []*exportedRule `parser:"  ( 'BUT' @@ ( ',' @@ )* )?"`
	Names       []*exportedRule `parser:"| @@ ( ',' @@ )* )"`
	WithKeyword string          `parser:"( 'WITH' ( @( 'ALL' | 'CLOSURE' )"`
	Theories    []theoryPart    `parser:"         | @@ ( ',' @@ )* ) )?"`
}

type exportedRule struct {
	Tokens    []token
	Name      namePart      `parser:"@@"`
	Qualifier qualifierPart `parser:"@@"`
}

type datatypeRule struct {
	Co       bool                `parser:"( 'DATATYPE' | @'CODATATYPE' )"`
	Subtypes []namePart          `parser:"( 'WITH' 'SUBTYPES' @@ ( ',' @@ )* )?"`
	Items    []*datatypeItemRule `parser:"'BEGIN' ( (?! 'END' | EOF ) @@ ';'? )*"`
	EndName  namePart            `parser:"'END' @@"`
}

type datatypeItemRule struct {
	Tokens     []token
	Imports    []*importRule    `parser:"  'IMPORTING' @@ ( ',' @@ )*"`
	Assuming   declarationsPart `parser:"| 'ASSUMING' @@ 'ENDASSUMING'"`
	Name       namePart         `parser:"| @@"`
	Formals    formalsPart      `parser:"  @@"`
	Accessors  accessorsPart    `parser:"  @@ ':'"`
	Theory     theoryPart       `parser:"  ( 'THEORY' '=' @@"`
	Recognizer namePart         `parser:"  | @@"`
	Subtype    namePart         `parser:"    ( ':' @@ )? )"`
}

type importRule struct {
	Theory theoryPart `parser:"@@"`
	Alias  namePart   `parser:"( 'AS' @@ )?"`
}

type formalRule struct {
	Library     identifierPart    `parser:"( '(' ( (?! 'IMPORTING' ) @@"`
	LibraryPath stringPart        `parser:"        ':' 'LIBRARY' '='? @@ )?"`
	Imports     []*importRule     `parser:"  'IMPORTING' @@ ( ',' @@ )* ')' )?"`
	Names       []*formalNameRule `parser:"@@ ( ',' @@ )* ':'"`
	TypeKeyword string            `parser:"( @( 'TYPE' | 'TYPE+' | 'NONEMPTY_TYPE' )"`
	Relation    string            `parser:"  ( ( @'FROM' | @'<' ':' )"`
	Supertype   ast.Type          `parser:"    @@ )?"`
	Theory      theoryPart        `parser:"| 'THEORY' @@"`
	Type        ast.Type          `parser:"| @@ )"`
}

type formalNameRule struct {
	Name       namePart   `parser:"@@"`
	ParamTypes []ast.Type `parser:"( '(' @@ ( ',' @@ )* ')' )?"`
}

// A declarationRule is what follows `names[formals](parameters):`, or a declaration with no
// name. The commonest forms come first.
type declarationRule struct {
	FormulaKeyword string   `parser:"  @Formula"`
	Formula        ast.Expr `parser:"  @@"`

	VarType   ast.Type       `parser:"| 'VAR' @@"`
	Type      *typeRule      `parser:"| @@"`
	Imports   []*importRule  `parser:"| 'IMPORTING' @@ ( ',' @@ )*"`
	Judgement *judgementRule `parser:"| @@"`
	Datatype  *datatypeRule  `parser:"| @@"`
	Theory    theoryPart     `parser:"| 'THEORY' '=' @@"`
	Library   stringPart     `parser:"| 'LIBRARY' '='? @@"`
	Unit      ast.Expr       `parser:"| '_UNIT' '=' @@"`

	ConversionKeyword string     `parser:"| @( 'CONVERSION' | 'CONVERSION+' | 'CONVERSION-' )"`
	Conversions       []ast.Expr `parser:"  @@ ( ',' @@ )*"`

	RewriteKeyword string         `parser:"| @( 'AUTO_REWRITE' | 'AUTO_REWRITE+' | 'AUTO_REWRITE-' )"`
	Rewrites       []*rewriteRule `parser:"  @@ ( ',' @@ )*"`

	ConstKeyword string       `parser:"| @( 'RECURSIVE' | 'MACRO' | 'INDUCTIVE' | 'COINDUCTIVE' | 'CORECURSIVE' )?"`
	Constant     constantPart `parser:"  @@"`
}

type typeRule struct {
	Keyword    string         `parser:"@( 'TYPE' | 'TYPE+' | 'NONEMPTY_TYPE' )"`
	Relation   string         `parser:"( ( @'=' | @'FROM' | (?= '<' ':' ) @'<' ':' )"`
	Definition definitionPart `parser:"  @@"`
	Containing ast.Expr       `parser:"  ( 'CONTAINING' @@ )? )?"`
}

type judgementRule struct {
	Recursive bool          `parser:"( 'JUDGEMENT' | (?= 'RECURSIVE' 'JUDGEMENT' ) @'RECURSIVE' 'JUDGEMENT' )"`
	Subjects  []subjectPart `parser:"@@ ( ',' @@ )*"`
	Relation  string        `parser:"@( 'HAS_TYPE' | 'SUBTYPE_OF' )"`
	Type      ast.Type      `parser:"@@"`
}

type rewriteRule struct {
	Rule      referencePart `parser:"@@"`
	Bangs     string        `parser:"( @'!' @'!'? )?"`
	Qualifier qualifierPart `parser:"@@"`
}
