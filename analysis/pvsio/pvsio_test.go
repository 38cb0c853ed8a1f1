package pvsio

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pvsgo/runtime/host"
)

func TestParseArguments(t *testing.T) {
	for line, want := range map[string]Options{
		"":                            {},
		"a/f.pvs":                     {File: "a/f.pvs"},
		"me@home/f":                   {File: "me@home/f.pvs"},
		"@t":                          {File: "t.pvs", Theory: "t"},
		"@t:":                         {File: "t.pvs", Theory: "t", Main: "main"},
		"f@t:g -1 1/2":                {File: "f.pvs", Theory: "t", Main: "g(-1,1/2)"},
		"-tT -p a,b -l sbclisp -p c ": {TCCs: true, Timing: true, Packages: []string{"a", "b", "c"}},
	} {
		want.PromptIn, want.PromptOut = "<PVSio> ", "==>~%"
		if got, err := ParseArguments(strings.Fields(line)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v; want %+v", line, got, err, want)
		}
	}
	for _, bad := range []string{"-tx", "-promptin"} {
		if _, err := ParseArguments([]string{bad}); err == nil {
			t.Errorf("%s is accepted", bad)
		}
	}
}

// shown returns what the evaluator prints for the value of each expression.
func shown(t *testing.T, expressions ...string) []string {
	var out strings.Builder
	host.Connect(strings.NewReader(strings.Join(expressions, ";")+";"), &out, &out)
	e, err := Open(Options{PromptIn: "<>"})
	if err == nil {
		err = e.Run(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(out.String(), "\n\n<>")[1 : len(expressions)+1]
}

func TestValues(t *testing.T) {
	long := strings.Repeat("x", 68)
	for expression, want := range map[string]string{
		"(-5 / 4, 1 / 6, 1 / 17, 1 / 1024)":      "(-1.25, 0.16̅, 0.0̅5̅8̅8̅2̅3̅¨̅, 0.000976¨)",
		`('a', (: 'a', char(34) :), null[int])`:  `(char(97), "a\"", (: :))`,
		"LAMBDA (i: below(3)): i * i":            "[: 0, 1, 4 :]",
		"LAMBDA (i: below(3)): i = 1":            "bv[3](0b10)",
		"LAMBDA (i: subrange(1, 2)): i":          "LAMBDA (ii: subrange(1, 2)): COND ii = 1 -> 1, ii = 2 -> 2 ENDCOND",
		"LAMBDA (i: nat): i":                     "LAMBDA (i: nat): i",
		"up((1, 2))":                             "up(1, 2)",
		`(0, "a\nb")`:                            "(0, \"a\nb\")",
		`(# b := 1, a := "` + long[:57] + `" #)`: `(# a := "` + long[:57] + "\",\n   b := 1 #)",
		`(# b := 1, a := "` + long[:55] + `" #)`: `(# a := "` + long[:55] + `", b := 1 #)`,
		`(# a := "` + long + `" #)`:              "(# a\n     := \"" + long + `" #)`,
		`(: "` + long + `", "a", "b" :)`:         `(: "` + long + "\",\n   \"a\", \"b\" :)",
	} {
		if got := shown(t, expression)[0]; got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", expression, got, want)
		}
	}
}

func TestDecimalsAgreeWithThePrelude(t *testing.T) {
	var expressions []string
	for _, places := range []int{0, 1, 3, 6} {
		expressions = append(expressions, fmt.Sprintf(`prog[nat](set(PRECISION, %d), 0)`, places), `"0"`)
		for _, denominator := range []int{2, 3, 7, 12, 16, 17, 27, 300, 1024, 7000, 30000000} {
			for _, numerator := range []int{1, -1, -22, 1001} {
				q := fmt.Sprintf("%d / %d", numerator, denominator)
				expressions = append(expressions, q, "pp_rat("+q+")")
			}
		}
	}
	texts := shown(t, expressions...)
	for i := 0; i < len(texts); i += 2 {
		if `"`+texts[i]+`"` != texts[i+1] {
			t.Errorf("%s is %s, but pp_rat gives %s", expressions[i], texts[i], texts[i+1])
		}
	}
}
