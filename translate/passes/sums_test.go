package passes_test

import (
	"os"
	"path/filepath"
	"testing"

	"pvsgo/translate"
	"pvsgo/translate/interp"
	"pvsgo/translate/passes"
)

func TestSumsBecomeLoopsWithTheSameValue(t *testing.T) {
	const spec = `sums: THEORY BEGIN
	  harmonic(n: nat): RECURSIVE rat = IF n = 0 THEN 0 ELSE harmonic(n - 1) + 1 / n ENDIF MEASURE n
	  odds(n: nat): RECURSIVE nat = IF n = 0 THEN 7 ELSIF even?(n) THEN odds(n - 1) ELSE n + odds(n - 1) ENDIF MEASURE n
	  fib(n: nat): RECURSIVE nat = IF n < 2 THEN n ELSE fib(n - 1) + fib(n - 2) ENDIF MEASURE n
	END sums`
	path := filepath.Join(t.TempDir(), "sums.pvs")
	if err := os.WriteFile(path, []byte(spec), 0o644); err != nil {
		t.Fatal(err)
	}
	opened, err := translate.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		expr, want string
		recursive  bool
	}{{"harmonic(4)", "25/12", false}, {"odds(6)", "16", false}, {"fib(15)", "610", true}} {
		p, err := opened.Expressions([]string{c.expr}, nil, passes.Options{Verify: true})
		if err != nil {
			t.Fatal(err)
		}
		recursive := false
		for _, f := range p.Funcs() {
			recursive = recursive || f.Recursive()
		}
		if v, err := interp.Eval(p.Entries[0], 0); err != nil || v.String() != c.want || recursive != c.recursive {
			t.Errorf("%s = %v, %v, and recursion is left: %v", c.expr, v, err, recursive)
		}
	}
}
