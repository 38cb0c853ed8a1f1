package printer_test

import (
	"testing"

	"pvsgo/parser"
	"pvsgo/parser/printer"
)

// The round trip over whole files is tested in package parser.
func TestOnlyNeededParenthesesStay(t *testing.T) {
	for text, want := range map[string]string{
		"((a + (b * c)))":                        "a + b * c",
		"(a - b) - (c - d)":                      "a - b - (c - d)",
		"(a AND b) AND (c AND d)":                "(a AND b) AND c AND d",
		"(-a) ^ (-b)":                            "(-a) ^ -b",
		"(a = (NOT b)) = c":                      "(a = NOT b) = c",
		"(a * (NOT b)) + c":                      "a * (NOT b) + c",
		"(0 <= x) < 4":                           "(0 <= x) < 4",
		"0 <= x < 4":                             "0 <= x < 4",
		"(FORALL x: p) OR (EXISTS x: q)":         "(FORALL (x): p) OR EXISTS (x): q",
		"f((a WHERE a = 1), (b WHERE b = 2))":    "f((a WHERE a = 1), b WHERE b = 2)",
		"(x :: T)(1) + (y :: U)":                 "(x :: T)(1) + y :: U",
		"a + (r WITH [(x) := 1])":                "a + (r WITH [x := 1])",
		"(-)(a) + (-)(a, b) + (-((a, b)))":       "(-)(a) + -(a, b) + -((a, b))",
		"f[((p)), [nat]]( # , |- )":              "f[(p), [nat]]( #, |-)",
		"IF (IF(a, b, c)) THEN (d) ELSE e ENDIF": "IF (IF(a, b, c)) THEN d ELSE e ENDIF",
		"+(+a)":                                  "+ +a",
		`"a\x09\x01\""`:                          `"a\t\u0001\""`,
	} {
		e, err := parser.ParseExpr("expr", text)
		if err != nil {
			t.Fatal(err)
		}
		if got := printer.Expr(e); got != want {
			t.Errorf("%s prints as %s, want %s", text, got, want)
		}
	}
}
