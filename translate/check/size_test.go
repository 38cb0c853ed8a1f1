package check_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"pvsgo/parser/source/sourcetest"
	"pvsgo/translate/load"
)

// series joins n copies of a pattern, with # replaced by the index and @ by the next one.
func series(n int, pattern, separator string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1)).Replace(pattern)
	}
	return strings.Join(items, separator)
}

func checkText(declarations string) error {
	_, err := load.New(load.Options{}).Source("large.pvs", "large: THEORY BEGIN\n"+declarations+"\nEND large")
	return err
}

// Allocation stands in for time, which a test cannot rely on.
func TestWorkGrowsLinearly(t *testing.T) {
	for name, text := range map[string]func(n int) string{
		"list": func(n int) string { return "k: nat = length((: " + series(n, "(#, TRUE)", ", ") + " :))" },
		"cond": func(n int) string { return "f(k: nat): nat = COND " + series(n, "k = # -> #", ", ") + " ENDCOND" },
		"sum":  func(n int) string { return "f(k: nat): nat = " + series(n, "k", " + ") },
		"let": func(n int) string {
			return "f(x0: bvec[8]): bool = (LET " + series(n, "x@ = x# + x#", ", ") + fmt.Sprintf(" IN x%d) = x0", n)
		},
		"cons": func(n int) string {
			return "k: nat = length(" + series(n, "cons(#, ", "") + "null" + series(n, ")", "") + ")"
		},
		"record": func(n int) string {
			return "R: TYPE = [# " + series(n, "f#: nat", ", ") + " #]\nr: R = (# " + series(n, "f# := #", ", ") +
				" #)\ns: R = r WITH [" + series(n, "f# := r`f#", ", ") + "]"
		},
	} {
		allocated := func(n int) float64 {
			var before, after runtime.MemStats
			input := text(n)
			runtime.GC()
			runtime.GC() // twice empties the pool of parsers, whose buffers would favour one size
			runtime.ReadMemStats(&before)
			if err := checkText(input); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			runtime.ReadMemStats(&after)
			return float64(after.TotalAlloc - before.TotalAlloc)
		}
		if ratio := allocated(2000) / allocated(500); ratio > 6 {
			t.Errorf("%s: four times the input took %.1f times the memory", name, ratio)
		}
	}
}

func TestTypesThatDoubleAreRefused(t *testing.T) {
	for _, text := range []string{
		"T0: TYPE = nat\n" + series(60, "T@: TYPE = [T#, T#]", "\n"),
		"f(x0: nat): bool = LET " + series(60, "x@ = (x#, x#)", ", ") + " IN TRUE",
		"two[T: TYPE](x: T): [T, T]\nb: bool = LET x = " + series(60, "two(", "") + "1" + series(60, ")", "") + " IN TRUE",
	} {
		if err := checkText(text); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("want a refusal that states the limit, got %v", err)
		}
	}
}

func TestLimitsAreStatedAtAPlace(t *testing.T) {
	theories := func(first string, n int, next string) string {
		return first + "\n" + series(n, next, "\n")
	}
	const deep = 2100
	for _, c := range []struct{ text, want string }{
		{"b: bool = LET x = " + strings.Repeat("(", deep) + "1" + strings.Repeat(", 1)", deep) + " IN TRUE", "type is nested deeper"},
		{"T0: TYPE = nat\n" + series(deep, "T@: TYPE = {x: T# | TRUE}", "\n"), "type is nested deeper"},
		{"T0(n: nat): TYPE = upto(n)\n" + series(60, "T@(n: nat): TYPE = T#(n + n + n + n)", "\n"), "parts when written out"},
		{theories("t0[n: nat]: THEORY BEGIN END t0", 60, "t@[n: nat]: THEORY BEGIN IMPORTING t#[n + n + n + n] END t@"), "parts when written out"},
		{theories("t0[T: TYPE]: THEORY BEGIN END t0", 60, "t@[T: TYPE]: THEORY BEGIN IMPORTING t#[[T, T]] END t@"), "components"},
		{theories("t0[T: TYPE]: THEORY BEGIN END t0", 60, "t@[T: TYPE]: THEORY BEGIN IMPORTING t#[list[T]], t#[set[T]] END t@"), "theory instances"},
		{theories("t0: THEORY BEGIN END t0", deep, "t@: THEORY EXPORTING ALL WITH booleans BEGIN IMPORTING t# END t@"), "imports are nested"},
		{"b: bool = " + strings.Repeat("FORALL (a, b: {x: nat | ", 40) + "TRUE" + strings.Repeat("}): TRUE", 40), "parts when written out"},
		{series(1100, "T#: TYPE g: T#", "\n"), "declarations of g"},
		{"g(b: bool): nat\n" + series(1100, "CONVERSION g", "\n"), "CONVERSIONs"},
		{"c: nat = " + strings.Repeat("TABLE ", 40) + "1" + strings.Repeat(" | 0 | 1 || | 1 | 0 || ENDTABLE", 40), "TABLE is repeated"},
	} {
		if !strings.HasPrefix(c.text, "t0") {
			c.text = "large: THEORY BEGIN\n" + c.text + "\nEND large"
		}
		_, err := load.New(load.Options{}).Source("large.pvs", c.text)
		if sourcetest.CheckError(t, err, "large.pvs"); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60s...: want %q, got %.300v", c.text, c.want, err)
		}
	}
}
