package parser

import (
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"pvsgo/parser/operator"
)

// A token's Value is its text, quotes included, except that a keyword is in upper case.
// So Value alone tells a keyword or a symbol from every other token, and its length is that of the text.
type token = lexer.Token

const (
	identToken lexer.TokenType = iota + 1
	numberToken
	stringToken
	charToken
	formulaToken  // LEMMA, AXIOM ...
	reservedToken // any other keyword or symbol that is not a name
	// An operator has the type firstOperatorToken plus its index in operator.All.
	firstOperatorToken
)

const (
	formulaWords = `ASSUMPTION AXIOM CHALLENGE CLAIM CONJECTURE COROLLARY FACT FORMULA LAW LEMMA
		OBLIGATION POSTULATE PROPOSITION SUBLEMMA THEOREM _TEST_`
	reservedWords = `ALL ARRAY AS ASSUMING AUTO_REWRITE AUTO_REWRITE+ AUTO_REWRITE- BEGIN BUT BY CASES
		CLOSURE CODATATYPE COINDUCTIVE COND CONTAINING CONVERSION CONVERSION+ CONVERSION- CORECURSIVE
		DATATYPE ELSE ELSIF END ENDASSUMING ENDCASES ENDCOND ENDIF ENDTABLE EXISTS EXPORTING FORALL
		FROM FUNCTION GHOST HAS_TYPE IMPORTING IN INDUCTIVE JUDGEMENT LAMBDA LET LIBRARY MACRO MEASURE
		NONEMPTY_TYPE OF RECURSIVE SUBTYPES SUBTYPE_OF TABLE THEN THEORY TYPE TYPE+ VAR WHERE WITH _UNIT λ`
	punctuation = "( ) [ ] { } (# #) [# #] (: :) [: :] {: :} {{ }} |[ ]| , ; . : :: := ::= :-> -> |-> | || ! @ ` § ∀ ∃"

	longestKeyword = len("NONEMPTY_TYPE")
)

// A fixedToken is a keyword or a symbol.
type fixedToken struct {
	typ  lexer.TokenType
	text string
}

// keywords is keyed by upper-case text. symbols is indexed by first byte, longest symbol first.
var keywords, symbols = indexFixedTokens()

func indexFixedTokens() (map[string]fixedToken, *[256][]fixedToken) {
	words := make(map[string]fixedToken, 128)
	var byFirstByte [256][]fixedToken
	add := func(typ lexer.TokenType, texts string) {
		for text := range strings.FieldsSeq(texts) {
			if isASCIILetter(text[0]) || text == "λ" {
				words[text] = fixedToken{typ, text}
			} else {
				byFirstByte[text[0]] = append(byFirstByte[text[0]], fixedToken{typ, text})
			}
		}
	}
	add(formulaToken, formulaWords)
	add(reservedToken, reservedWords)
	add(reservedToken, punctuation)
	for _, b := range operator.Brackets {
		add(reservedToken, b.Open+" "+b.Close)
	}
	for i, op := range operator.All {
		add(firstOperatorToken+lexer.TokenType(i), op.Name)
	}
	for _, candidates := range byFirstByte {
		slices.SortFunc(candidates, func(a, b fixedToken) int { return len(b.text) - len(a.text) })
	}
	return words, &byFirstByte
}

// operatorOf returns the zero Operator if t is none.
func operatorOf(t *token) operator.Operator {
	if t.Type < firstOperatorToken {
		return operator.Operator{}
	}
	return operator.All[t.Type-firstOperatorToken]
}

// isName reports whether t can be declared: an identifier, an operator or a whole numeral.
func isName(t *token) bool {
	return t.Type == identToken || t.Type >= firstOperatorToken ||
		t.Type == numberToken && !strings.Contains(t.Value, ".")
}

func isKeyword(t *token) bool {
	_, ok := keywords[t.Value]
	return ok
}

// bracketOpenedBy returns the bracket operator that t opens.
func bracketOpenedBy(t *token) (operator.Bracket, bool) {
	for _, b := range operator.Brackets {
		if b.Open == t.Value {
			return b, true
		}
	}
	return operator.Bracket{}, false
}

func endOf(t *token) int { return t.Pos.Offset + len(t.Value) }
