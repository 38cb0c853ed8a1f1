package emit

import (
	"flag"
	"go/token"
	"os"
	"strings"
	"testing"

	"pvsgo/translate"
	"pvsgo/translate/passes"
)

var update = flag.Bool("update", false, "rewrite the golden file")

func TestGolden(t *testing.T) {
	spec, err := translate.Open("testdata/tally.pvs")
	if err != nil {
		t.Fatal(err)
	}
	p, err := spec.Function("tally", passes.Options{Verify: true})
	if err != nil {
		t.Fatal(err)
	}
	files, err := Main(p)
	if err != nil {
		t.Fatal(err)
	}
	const golden = "testdata/tally.go.golden"
	got := files["main_code.go"]
	if *update {
		if err := os.WriteFile(golden, got, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(golden); err != nil || string(got) != string(want) {
		t.Errorf("the code differs from %s (%v); if it is right, run with -update:\n%s", golden, err, got)
	}
}

func TestNamesAreDistinctIdentifiers(t *testing.T) {
	names := strings.Fields(`func go map nil len int64 c depth x X x_ x? is_x isX IsX x2 x_2 x₂ x₃ α Α 数 数? + ++ <| ∘ ## ǅ ß O o`)
	for _, convert := range []func(string) string{camel, Exported} {
		s, seen := newScope(), map[string]string{}
		for _, name := range append(names, names...) {
			got := s.fresh(convert(name))
			if other, taken := seen[got]; taken || !token.IsIdentifier(got) {
				t.Errorf("%s becomes %q, which is no identifier or is also %q", name, got, other)
			}
			seen[got] = name
		}
	}
	for _, name := range names {
		if token.IsExported(camel(name)) || !token.IsExported(Exported(name)) {
			t.Errorf("%s becomes %s, and %s when exported", name, camel(name), Exported(name))
		}
	}
}

func TestPrecedence(t *testing.T) {
	a, b, c := ident("a"), ident("b"), ident("c")
	for want, e := range map[string]expr{
		"a - (b - c)":   binary(a, "-", binary(b, "-", c)),
		"a - b - c":     binary(binary(a, "-", b), "-", c),
		"(a + b) * c":   binary(binary(a, "+", b), "*", c),
		"(a < b) == c":  binary(binary(a, "<", b), "==", c),
		"-(-1)":         unary("-", integer(-1)),
		"a >= b":        not(binary(a, "<", b)),
		"!(a && b)":     not(binary(a, "&&", b)),
		"a":             not(not(a)),
		"(a || b) && c": binary(binary(a, "||", b), "&&", c),
	} {
		if got := e.at(0).GoString(); got != want {
			t.Errorf("got %s; want %s", got, want)
		}
	}
}
