package parser_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pvsgo/parser"
	"pvsgo/parser/ast"
	"pvsgo/parser/printer"
	"pvsgo/parser/source"
)

func inTheory(declarations string) string { return "t: THEORY BEGIN\n" + declarations + "\nEND t" }

func mustParseExpr(t *testing.T, text string) ast.Expr {
	t.Helper()
	e, err := parser.ParseExpr("expr", text)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func mustParseFile(t *testing.T, text string) *ast.File {
	t.Helper()
	file, err := parser.ParseFile("t.pvs", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestEquivalentSpellings(t *testing.T) {
	for text, explicit := range map[string]string{
		"2 ^ 3 ^ 2":                  "(2 ^ 3) ^ 2",
		"-2 ^ 2":                     "-(2 ^ 2)",
		"-a * b":                     "(-a) * b",
		"2 ^ -1 * 3":                 "(2 ^ (-1)) * 3",
		"TRUE = NOT FALSE":           "TRUE = (NOT FALSE)",
		"NOT 1 = 2 AND b":            "(NOT (1 = 2)) AND b",
		"z + 1 = 2 WHERE z = 1":      "(z + 1) = (2 WHERE z = 1)",
		"z + 1 WHERE z = 1":          "(z + 1) WHERE z = 1",
		"a XOR b OR c":               "a XOR (b OR c)",
		"a => b WHEN c IFF d":        "(a => (b WHEN c)) IFF d",
		"a = c WITH [x := 2]`x":      "a = ((c WITH [x := 2])`x)",
		"a + b :: nat":               "a + (b :: nat)",
		"f o g(x) * 2":               "(f O (g(x))) * 2",
		"a AND FORALL x: b OR c":     "a AND (FORALL (x): (b OR c))",
		"x ∈ a ∪ b ∧ c":              "(x ∈ (a ∪ b)) ∧ c",
		"+(a, b)":                    "(+)(a, b)",
		"f(-, +)":                    "f((-), (+))",
		"not a and true":             "NOT a AND TRUE",
		"λ (x: T)(y: U): x":          "LAMBDA (x: T): LAMBDA (y: U): x",
		"∀ x, (y, z: T), w: p":       "FORALL (x, (y: T), (z: T), w): p",
		"∃ (x, y: T | p): q":         "EXISTS (x: {y: T | p}, y: T | p): q",
		"r WITH [x := 1, 2 := 3]":    "r WITH [(x) := 1, (2) := 3]",
		"t{{a := {x | {y | p}}}}.f":  "t{{ a := {x | {y | p} } }}.f",
		"{s: set[T]| p}":             "{s: set[T] | p}",
		"LAMBDA (x: nat):-x % minus": "LAMBDA (x: nat): (-x)",
	} {
		if got, want := shape(mustParseExpr(t, text)), shape(mustParseExpr(t, explicit)); got != want {
			t.Errorf("%s is not read as %s:\n got %s\nwant %s", text, explicit, got, want)
		}
	}
}

func TestParenthesesEndAChain(t *testing.T) {
	for text, want := range map[string]int{"0 <= x < 4": 0, "(0 <= x) < 4": 1, "((0 <= x)) < 4": 2} {
		if got := mustParseExpr(t, text).(*ast.Apply).Args[0].Parens(); got != want {
			t.Errorf("%s: the left operand has %d pairs of parentheses, want %d", text, got, want)
		}
	}
}

func TestLiteralsAndNames(t *testing.T) {
	for text, want := range map[string]string{
		"0xFF": "255", "0b1010": "10", "0o17": "15", "010": "10", "0.10": "1/10", "2.0": "2",
		"18446744073709551616": "18446744073709551616",
		`"a\tb\n\"%\\"`:        "a\tb\n\"%\\", `"\101\x41\u03bb\q"`: `AAλ\q`,
		`'z'`: "z", `'\n'`: "\n", `'\u3bb'`: "λ", `'''`: "'", `'"'`: `"`,
		"α₁?": "α₁?", "λx": "λx", "Facts": "Facts", "x!1": "x!1",
	} {
		var got string
		switch e := mustParseExpr(t, text).(type) {
		case *ast.Number:
			got = e.Value.RatString()
		case *ast.String:
			got = e.Value
		case *ast.Char:
			got = string(e.Value)
		case *ast.Name:
			got = e.ID
		}
		if got != want {
			t.Errorf("%s is %q, want %q", text, got, want)
		}
	}
}

func TestSpansAndComments(t *testing.T) {
	text := inTheory("  a: nat % of a\n  % far\n\n  % first\n  % second\n  π, b: nat = (1 + 2) * f(3); c: nat % of c\n  d: nat")
	decls := mustParseFile(t, text).Modules[0].(*ast.Theory).Decls
	textOf := func(n ast.Node) string { return text[n.Pos().Offset:n.End().Offset] }
	b := decls[2].(*ast.ConstDecl)
	for _, c := range [][2]string{
		{textOf(b), "π, b: nat = (1 + 2) * f(3)"},
		{textOf(b.Body), "(1 + 2) * f(3)"},
		{textOf(b.Body.(*ast.Apply).Args[0]), "1 + 2"},
		{b.Name.Pos().String(), "t.pvs:7:6"},
		{b.Comment, "% first\n  % second"},
		{decls[3].Head().Comment + decls[4].Head().Comment, ""},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestDeclarations(t *testing.T) {
	for text, want := range map[string]string{
		"x, y: var nat":                            "x: VAR nat; y: VAR nat",
		"IMPORTING a, b AS c":                      "IMPORTING a; IMPORTING b AS c",
		"T: NONEMPTY_TYPE = [nat] U: TYPE <(a): T": "T: TYPE+ = nat; U: TYPE; <(a): T",
		"JUDGEMENT f(x), g(x: T) HAS_TYPE U":       "JUDGEMENT f(x) HAS_TYPE U; JUDGEMENT g(x: T) HAS_TYPE U",
		"JUDGEMENT x: T HAS_TYPE U":                "JUDGEMENT FORALL (x: T): x HAS_TYPE U",
		"conversion- f, g AUTO_REWRITE h!":         "CONVERSION- f; CONVERSION- g; AUTO_REWRITE h!",
	} {
		var got []string
		for _, d := range mustParseFile(t, inTheory(text)).Modules[0].(*ast.Theory).Decls {
			got = append(got, printer.Decl(d))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s gives %q, want %s", text, got, want)
		}
	}
}

func TestEncodingsGiveTheSameTree(t *testing.T) {
	clean := "% café\nt: THEORY\nBEGIN\n  s: string = \"a\nb\" % note\n  n: nat = 1\nEND t\n"
	littleEndian, bigEndian := "", ""
	for _, unit := range utf16.Encode([]rune("\uFEFF" + clean)) {
		littleEndian += string([]byte{byte(unit), byte(unit >> 8)})
		bigEndian += string([]byte{byte(unit >> 8), byte(unit)})
	}
	want := shape(mustParseFile(t, clean))
	for name, text := range map[string]string{
		"BOM":                 "\uFEFF" + clean,
		"CRLF":                strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                  strings.ReplaceAll(clean, "\n", "\r"),
		"tabs and form feeds": strings.ReplaceAll(clean, "  ", "\t\f"),
		"keyword case":        strings.NewReplacer("THEORY", "Theory", "END", "end").Replace(clean),
		"Latin-1":             strings.ReplaceAll(clean, "é", "\xe9"),
		"UTF-16LE":            littleEndian,
		"UTF-16BE":            bigEndian,
		"no last line break":  strings.TrimSuffix(clean, "\n") + " % end",
	} {
		file := mustParseFile(t, text)
		if got := shape(file); got != want || file.Modules[0].End().Line() != 7 {
			t.Errorf("%s: ends at %s with the tree %s", name, file.Modules[0].End(), got)
		}
	}
}

// In each text, ▶ marks where the error is.
func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"▶":                                                  "expected a theory",
		"t ▶THEORY":                                          `expected ":", found the keyword THEORY`,
		"t: ▶THOERY BEGIN":                                   "expected THEORY, DATATYPE or CODATATYPE",
		"t: THEORY ▶x: nat":                                  `expected BEGIN, found "x"`,
		"t: THEORY BEGIN x: nat▶\n\n":                        "expected END, found the end of the text",
		"t: THEORY BEGIN ASSUMING ▶END t":                    "expected ENDASSUMING",
		"t: DATATYPE BEGIN a: a?▶":                           "expected END",
		"t: DATATYPE BEGIN a ▶b END t":                       `expected ":"`,
		"▶t: DATATYPE BEGIN END t":                           "has no constructor",
		"t[T ▶TYPE]: THEORY":                                 `expected ":"`,
		"t[(IMPORTING a ▶T: TYPE]: THEORY":                   `expected ")"`,
		"t▶\x00:\x00":                                        "UTF-16 with no byte order mark",
		"▶\xff\xfe\x00\x00":                                  "UTF-32",
		inTheory("") + " ▶; u: THEORY":                       "expected a theory",
		inTheory("") + " u: THEORY BEGIN END ▶t":             "expected END u",
		inTheory("JUDGEMENT f ▶nat"):                         "expected HAS_TYPE or SUBTYPE_OF",
		inTheory("u: THEORY ▶v"):                             `expected "="`,
		inTheory("▶table: nat"):                              `"table" cannot be a name`,
		inTheory("▶end: nat"):                                `"end" cannot be a name`,
		inTheory("f(▶from: nat): nat"):                       `"from" cannot be a name`,
		inTheory("f(n: nat) ▶= n"):                           "gives its type first",
		inTheory("c: nat ▶:= 1"):                             `expected "=" and a definition`,
		inTheory("c: T = 1\n-(a▶: T): T"):                    `end the declaration before it with ";"`,
		inTheory("c: T = 1\n*(a, b)▶: T"):                    `end the declaration before it with ";"`,
		inTheory("c: T = IF a THEN b ▶ENDIF"):                "always needs an ELSE",
		inTheory("c: T = r WITH [x ▶= 1]"):                   `gets its value with ":="`,
		inTheory("c: T = r WITH [d▶(i) |-> 1]"):              "starts with a backquote",
		inTheory("c: T = CASES l OF a: 1, ▶ELSE 2"):          "no comma comes before ELSE",
		inTheory("c: T = f(1,\n2\n▶d: T"):                    `t.pvs:2:9: this "(" is still open`,
		inTheory("c: T = {1, 2▶}"):                           "{: a, b :}",
		inTheory("c: T = a !▶= b"):                           "is written /=",
		inTheory("c: (int▶, int)"):                           "square brackets",
		inTheory("c: T = TABLE | a | 1 || | ▶b || ENDTABLE"): "this row should have",
		inTheory("f(n): T = n MEASURE ▶n"):                   "needs RECURSIVE",
		inTheory("f(n): MACRO T▶;"):                          `expected "=" and a definition`,
		inTheory("c: T = ▶1e3"):                              "is not a numeral",
		inTheory("c: T = ▶1_000"):                            "is not a numeral",
		inTheory("c: T = ▶0b12"):                             "is not a numeral",
		inTheory("c: T = ▶.5"):                               "a digit on each side",
		inTheory("c: T = 1▶."):                               "a digit on each side",
		inTheory("c: T = ▶'ab'"):                             "exactly one character",
		inTheory("c: T = ▶\"open"):                           "no closing",
		inTheory("c: T = \"caf▶\xe9\""):                      "Latin-1",
		inTheory("caf▶\xe9: T"):                              "Latin-1",
		inTheory("c:▶\u00a0T"):                               "non-breaking",
		inTheory("c▶\u200b: T"):                              "invisible",
		inTheory("c: T = ▶“a”"):                              "typographic",
		inTheory("c: T = ▶$"):                                "cannot start a name",
	} {
		before, after, _ := strings.Cut(text, "▶")
		lines := strings.Split(before, "\n")
		place := fmt.Sprintf("t.pvs:%d:%d: ", len(lines), len([]rune(lines[len(lines)-1]))+1)
		_, err := parser.ParseFile("t.pvs", []byte(before+after))
		if err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: want %s...%s, got %v", text, place, want, err)
		}
	}
}

func TestLargeInputsParse(t *testing.T) {
	for _, text := range []string{
		"(: " + strings.Repeat("1, ", 2*parser.MaxDepth) + "1 :)",
		"COND " + strings.Repeat("x = 1 -> 2, ", 5000) + "ELSE -> 3 ENDCOND",
		"IF a THEN b " + strings.Repeat("ELSIF a THEN b ", 5000) + "ELSE c ENDIF",
		strings.Repeat("x * 2 + ", 5000) + "x",
		strings.Repeat("x AND ", 5000) + "x",
		strings.Repeat("cons(1, ", 20000) + "null" + strings.Repeat(")", 20000),
		"(# " + strings.Repeat("x := 1, ", 500) + "y := 1 #)",
	} {
		if got := printer.Expr(mustParseExpr(t, text)); got != text {
			t.Errorf("%.40s... prints as %.40s...", text, got)
		}
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	const half = parser.MaxDepth/2 + 1
	for _, c := range []struct{ start, repeated string }{
		{"c: T = ", "(("},
		{"c: T = ", "x + x + "},
		{"c: T = ", "NOT NOT "},
		{"c: T = (x" + strings.Repeat(" + x", half) + ")", "`f"},
		{"c: ", "[["},
		{"c", "(("},
		{"IMPORTING ", "a :-> a :-> "},
		{"IMPORTING ", "a{{f[t: THEORY "},
		{"", "d: DATATYPE BEGIN ASSUMING d: DATATYPE BEGIN ASSUMING "},
	} {
		_, err := parser.ParseFile("t.pvs", []byte(inTheory(c.start+strings.Repeat(c.repeated, half))))
		if err == nil || !strings.Contains(err.Error(), "nested deeper than the limit") || len(err.Error()) > 1000 {
			t.Errorf("repeating %q: got %.200v", c.repeated, err)
		}
	}
}

func TestSeveralErrorsAreReported(t *testing.T) {
	for _, c := range []struct {
		text  string
		lines []int
	}{
		{"a: int = (1\nb: int = 2\nc: int = * ,\nIMPORTING ,\nd: int = 4", []int{3, 4, 5}},
		{"f(x: int): int = LET y = ,\n    z: int = 2 IN z\ng: int = )", []int{2, 4}},
		{"d: DATATYPE\nBEGIN\nk(a: int: k?\nl: l?\nEND d\ne: int = )", []int{4, 7}},
		{"r: TYPE = [# a: ,\nb: int #]", []int{2}},
	} {
		_, err := parser.ParseFile("t.pvs", []byte(inTheory(c.text)))
		var faults source.ErrorList
		faults.Add(err)
		var lines []int
		for _, fault := range faults {
			lines = append(lines, fault.Pos.Line())
		}
		if !slices.Equal(lines, c.lines) {
			t.Errorf("want errors at lines %v, got %v", c.lines, err)
		}
	}
}
