package bound

import (
	"os"
	"strings"
	"testing"

	"pvsgo/translate/load"
	"pvsgo/translate/typed"
)

func definitions(t *testing.T, path string) map[string]*typed.Decl {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	theories, err := load.Default().Source(path, string(text))
	if err != nil {
		t.Fatal(err)
	}
	decls := map[string]*typed.Decl{}
	for _, theory := range theories {
		for _, d := range theory.Decls() {
			decls[d.Name] = d
		}
	}
	return decls
}

func TestDerive(t *testing.T) {
	decls := definitions(t, "testdata/textbook.pvs")
	for _, c := range []struct {
		name, formula, order string
		reached              bool
	}{
		{"square", "1", "1", false},
		{"ones", "1", "1", false},
		{"tally", "n^2", "n^2", false},
		{"factorial", "n", "n", false},
		{"fib", "exponential(n)", "exponential", true},
		{"fib_20", "1", "1", false},
		{"fib_loop", "n", "n", false},
		{"small_fib", "exponential(n)", "exponential", false},
		{"early", "exponential(n)", "exponential", false},
		{"subsets", "exponential(length(l))", "exponential", true},
		{"fast_power", "log n", "log n", false},
		{"euclid", "b", "n", false},
		{"count_up", "n", "n", false},
		{"count_down", "i", "n", false},
		{"doubling", "log n", "log n", false},
		{"search", "log hi", "log n", false},
		{"halves", "n", "n", false},
		{"halves_and_scan", "n log n", "n log n", false},
		{"karatsuba", "n^1.59", "n^1.59", false},
		{"halve_and_scan", "n", "n", false},
		{"halve_other", "k", "n", false},
		{"slow_reverse", "length(l)^2", "n^2", false},
		{"insertion_sort", "length(l)^2", "n^2", false},
		{"merge", "length(a) + length(b)", "n", false},
		{"pipeline", "length(l)", "n", false},
		{"remap", "length(l) * n", "n^2", false},
		{"palindrome?", "length(l)", "n", false},
		{"repeats?", "n * length(a)", "n^2", false},
		{"read_filled", "n", "n", false},
		{"common", "length(a) * length(b)", "n^2", false},
		{"distinct", "length(l) * length(seen) + length(l)^2", "n^2", false},
		{"nodes", "size(t)", "n", false},
		{"flatten", "size(t)^2", "n^2", false},
		{"tree_of", "length(l)^2", "n^2", false},
		{"prime?", "n", "n", false},
		{"ordered?", "n^2", "n^2", false},
		{"drain", "s`fuel", "n", false},
		{"repeat", "n", "n", false},
		{"repeat_factorial", "n * m", "n^2", false},
		{"up_to_square", "n^2", "n^2", false},
	} {
		b := Derive(decls[c.name])
		if b.Unknown != nil {
			t.Errorf("%s: %v", c.name, *b.Unknown)
		} else if b.Formula != c.formula || b.Order.String() != c.order || (b.Reached != nil) != c.reached {
			t.Errorf("%s: got %s, %v, reached %v; want %s, %s, %v", c.name, b.Formula, b.Order, b.Reached, c.formula, c.order, c.reached)
		}
	}
}

func TestDeriveNeverGuesses(t *testing.T) {
	decls := definitions(t, "testdata/textbook.pvs")
	for name, reason := range map[string]string{
		"ackermann":   "no measure or argument of ackermann",
		"collatz":     "no measure or argument of collatz",
		"unrefined":   "component has no definition",
		"blow_up":     "depends on length(l)",
		"of_element":  "the cost of factorial is n",
		"unlimited?":  "no limit to the rounds",
		"wrapping":    "passes itself a new function",
		"rewrapping":  "passes itself a new function",
		"among":       "no known size",
		"up_to_power": "the cost of factorial is n",
	} {
		if b := Derive(decls[name]); b.Unknown == nil || !strings.Contains(b.Unknown.Reason, reason) {
			t.Errorf("%s: got %s, %v; want %q", name, b.Formula, b.Unknown, reason)
		}
	}
}

func TestDeriveHull(t *testing.T) {
	theory, err := load.Default().Theory("../../../examples/design/hull.pvs@hull")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, d := range theory.Decls() {
		if d.Name == "wrap" {
			b := Derive(d)
			for _, each := range append(b.Callees, b) {
				got = append(got, each.Decl.Name+": "+each.Formula)
			}
		}
	}
	want := "side: 1, to_the_right: length(ps), draw_segment: 1, successor: length(input) * length(untried), " +
		"walk: h * length(input)^2, wrap: length(input)^3"
	if strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestParseOrder(t *testing.T) {
	for text, want := range map[string]string{
		"1": "1", "O(1)": "1", "log n": "log n", "linear": "n", "n*log(n)": "n log n", "O(n^2)": "n^2", "N²": "n^2",
		"n^2 log n": "n^2 log n", "n (log n)^2": "n log^2 n", "n*n*n": "n^3", "2^n": "exponential",
		"": "", "fast": "", "n^": "", "n + 1": "", "1^n": "",
	} {
		order, err := ParseOrder(text)
		if (err != nil) != (want == "") || err == nil && order.String() != want {
			t.Errorf("%q: got %v, %v; want %q", text, order, err, want)
		}
	}
}
