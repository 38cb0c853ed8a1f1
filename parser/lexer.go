package parser

import (
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"

	"pvsgo/parser/source"
)

// lexicon is the lexer as participle sees it.
type lexicon struct{}

func (lexicon) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{"EOF": lexer.EOF, "Formula": formulaToken}
}

func (lexicon) Lex(name string, r io.Reader) (lexer.Lexer, error) {
	text, err := io.ReadAll(r)
	return &scanner{file: source.NewFile(name, string(text))}, err
}

// A scanner cuts text into tokens. It sets only the Offset of their positions.
type scanner struct {
	file   *source.File
	offset int

	// "]|" and "}}" are single tokens only where they close "|[" and "{{".
	openTableHeadings int
	braceIsDouble     []bool // for each open brace
}

// Next returns the next token, past any space and comments.
func (s *scanner) Next() (token, error) {
	s.skipSpace()
	rest := s.file.Text[s.offset:]
	t := token{Type: lexer.EOF, Pos: lexer.Position{Offset: s.offset}}
	var err error
	switch {
	case rest == "":
	case isASCIILetter(rest[0]):
		t.Type, t.Value = scanWord(rest)
	case isDigit(rest[0]):
		t.Type, t.Value = numberToken, scanNumber(rest)
	case rest[0] == '"':
		t.Type = stringToken
		t.Value, err = s.scanQuoted(rest, "string")
	case rest[0] == '\'':
		t.Type = charToken
		t.Value, err = s.scanQuoted(rest, "character")
	default:
		if symbol, ok := s.scanSymbol(rest); ok {
			t.Type, t.Value = symbol.typ, symbol.text
		} else if t.Type, t.Value = scanWord(rest); t.Value == "" || rest[0] == '?' {
			err = s.badCharacter(s.offset)
		}
	}
	s.offset += len(t.Value)
	return t, err
}

func (s *scanner) skipSpace() {
	text, i := s.file.Text, s.offset
	for i < len(text) {
		if c := text[i]; c == ' ' || '\t' <= c && c <= '\r' {
			i++
		} else if c != '%' {
			break
		} else if length := strings.IndexByte(text[i:], '\n'); length >= 0 {
			i += length
		} else {
			i = len(text)
		}
	}
	s.offset = i
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isASCIILetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }

// lookalikes maps what a word processor writes to what PVS wants.
var lookalikes = map[rune]string{'“': `"`, '”': `"`, '‘': "'", '’': "'", '−': "-", '–': "-", '—': "-"}

// wordLength measures the run of name characters that starts text.
// As in PVS, any visible character outside ASCII that is not an operator is a letter.
func wordLength(text string) int {
	i := 0
	for i < len(text) {
		c := text[i]
		if isASCIILetter(c) || isDigit(c) || c == '?' {
			i++
			continue
		}
		if c < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if r == utf8.RuneError || !unicode.IsPrint(r) || lookalikes[r] != "" {
			break
		}
		if _, ok := longestSymbol(text[i:]); ok {
			break
		}
		i += size
	}
	return i
}

func scanWord(text string) (lexer.TokenType, string) {
	word := text[:wordLength(text)]
	if len(word) > longestKeyword {
		return identToken, word
	}
	upper := make([]byte, 0, longestKeyword+1)
	for _, c := range []byte(word) {
		if 'a' <= c && c <= 'z' {
			c -= 'a' - 'A'
		}
		upper = append(upper, c)
	}
	keyword, ok := keywords[string(upper)]
	if !ok {
		return identToken, word
	}
	if rest := text[len(word):]; rest != "" && (rest[0] == '+' || rest[0] == '-') {
		if signed, ok := keywords[string(append(upper, rest[0]))]; ok {
			keyword = signed
		}
	}
	return keyword.typ, keyword.text
}

// scanNumber takes letters too, so that 1e3 is refused whole when its value is read.
func scanNumber(text string) string {
	end := wordLength(text)
	if end+1 < len(text) && text[end] == '.' && isDigit(text[end+1]) {
		end += 1 + wordLength(text[end+1:])
	}
	return text[:end]
}

func (s *scanner) scanQuoted(text, what string) (string, error) {
	if strings.HasPrefix(text, "'''") {
		return text[:3], nil
	}
	escaped := false
	for i := 1; i < len(text) && (what == "string" || text[i] != '\n'); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if r == utf8.RuneError && size == 1 {
			return "", s.badCharacter(s.offset + i)
		}
		i += size
		if r == rune(text[0]) && !escaped {
			return text[:i], nil
		}
		escaped = r == '\\' && !escaped
	}
	return "", source.Errorf(s.file.Pos(s.offset), "this %s has no closing %c", what, text[0])
}

func longestSymbol(text string) (fixedToken, bool) {
	for _, symbol := range symbols[text[0]] {
		if len(symbol.text) == 1 || len(text) > 1 && text[1] == symbol.text[1] && strings.HasPrefix(text, symbol.text) {
			return symbol, true
		}
	}
	return fixedToken{}, false
}

func (s *scanner) scanSymbol(text string) (fixedToken, bool) {
	symbol, ok := longestSymbol(text)
	switch symbol.text {
	case "|[":
		s.openTableHeadings++
	case "]|":
		if s.openTableHeadings == 0 {
			symbol.text = "]"
		}
		s.openTableHeadings = max(s.openTableHeadings-1, 0)
	case "{", "{{":
		s.braceIsDouble = append(s.braceIsDouble, symbol.text == "{{")
	case "}", "}}":
		last := len(s.braceIsDouble) - 1
		if last < 0 || !s.braceIsDouble[last] {
			symbol.text = "}"
		}
		s.braceIsDouble = s.braceIsDouble[:max(last, 0)]
	}
	return symbol, ok
}

// badCharacter explains why no token can hold the character at offset.
func (s *scanner) badCharacter(offset int) error {
	pos := s.file.Pos(offset)
	r, size := utf8.DecodeRuneInString(s.file.Text[offset:])
	switch {
	case r == utf8.RuneError && size == 1:
		return source.Errorf(pos, "byte 0x%02X is not UTF-8; the file may be in Latin-1 or Windows-1252, so save it as UTF-8", s.file.Text[offset])
	case r == 0:
		return source.Errorf(pos, "a NUL byte; the file is binary, or UTF-16 with no byte order mark, so save it as UTF-8")
	case r == '\uFEFF':
		return source.Errorf(pos, "a byte order mark (U+FEFF) that is not at the start of the file; delete it")
	case lookalikes[r] != "":
		return source.Errorf(pos, "the typographic character %c (%U) is not PVS; write %s", r, r, lookalikes[r])
	case unicode.IsSpace(r):
		return source.Errorf(pos, "a non-breaking or other special space (%U); write a plain space", r)
	case !unicode.IsPrint(r):
		return source.Errorf(pos, "an invisible or control character (%U); delete it", r)
	}
	return source.Errorf(pos, "the character %c (%U) cannot start a name or an operator", r, r)
}
