package parser

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pvsgo/parser/source"
	"pvsgo/parser/source/sourcetest"
)

func scanAll(file *source.File) (tokens []token, err error) {
	for s := (scanner{file: file}); ; {
		t, err := s.Next()
		if err != nil {
			return tokens, err
		}
		if tokens = append(tokens, t); t.EOF() {
			return tokens, nil
		}
	}
}

// FuzzLex checks that tokens, space and comments cover the text, that each token is where
// it says, and that the tokens stay the same when they are spaced out.
func FuzzLex(f *testing.F) {
	for _, seed := range []string{
		"t: theory\r\nBEGIN % note\n\tx?_1: TYPE+ = 0xFF END", `"a\"b" 'c' ''' '\n' 1.5 1..2 x!1`,
		"|[ a ]| b[c]|| {{ {d}}} (# #) (: :) [| |] |-> ::= :->", "∀ λx ≠ ⌊é⌋ § “q”", "\xef\xbb\xbfa\rb", "\xff\xfet\x00:\x00", "% \xe9\n\xe9",
	} {
		f.Add([]byte(seed))
	}
	blank := regexp.MustCompile(`^([ \t\n\v\f]|%[^\n]*(\n|$))*$`)
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := source.Decode("fuzz.pvs", data)
		if err != nil {
			sourcetest.CheckError(t, err, "fuzz.pvs")
			return
		}
		tokens, err := scanAll(file)
		sourcetest.CheckError(t, err, "fuzz.pvs")
		end, line, column := 0, 1, 1
		pass := func(text string) {
			end += len(text)
			for _, r := range text {
				if column++; r == '\n' {
					line, column = line+1, 1
				}
			}
		}
		var values []string
		for _, token := range tokens {
			gap, text := file.Text[end:token.Pos.Offset], file.Text[token.Pos.Offset:endOf(&token)]
			if !blank.MatchString(gap) {
				t.Fatalf("no token covers %q", gap)
			}
			if text != token.Value && !(isKeyword(&token) && strings.ToUpper(text) == token.Value) || (text == "") != token.EOF() {
				t.Fatalf("the token %q stands at %q", token.Value, text)
			}
			pass(gap)
			if pos := file.Pos(token.Pos.Offset); pos.Line() != line || pos.Column() != column {
				t.Fatalf("%q is at %d:%d, not at %v", text, line, column, pos)
			}
			pass(text)
			values = append(values, token.Value)
		}
		if err != nil {
			return
		}
		if end != len(file.Text) {
			t.Fatalf("the tokens end before %q", file.Text[end:])
		}
		again, err := scanAll(source.NewFile("spaced", strings.Join(values, " ")))
		if err != nil || !slices.EqualFunc(tokens, again, func(a, b token) bool { return a.Type == b.Type && a.Value == b.Value }) {
			t.Fatalf("spaced out, %q become %q (error: %v)", tokens, again, err)
		}
	})
}
