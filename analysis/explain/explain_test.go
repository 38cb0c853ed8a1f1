package explain

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pvsgo/translate"
	"pvsgo/translate/passes"
)

// A line that is to be reported ends in a comment with the kind of its cost.
const spec = `costs: THEORY BEGIN
  row: TYPE = [below(100) -> below(7)]
  quick(n: below(1000), a: row): RECURSIVE row =
    IF n = 0 THEN a ELSE quick(n - 1, a WITH [(mod(n, 100)) := 1]) ENDIF MEASURE n
  history(n: below(1000), a: row, old: list[row]): RECURSIVE list[row] =
    IF n = 0 THEN old ELSE LET kept = cons(a, old) IN % array copy
    history(n - 1,
            a WITH [(0) := 1], kept) ENDIF MEASURE n % array copy
  harmonic(n: below(1000), sum: real): RECURSIVE real =
    IF n = 0 THEN sum ELSE harmonic(n - 1, sum + 1 / n) ENDIF MEASURE n % boxed number
  adders(n: below(1000), made: list[[bool, bool -> below(1000)]]): RECURSIVE list[[bool, bool -> below(1000)]] =
    IF n = 0 THEN made ELSE adders(n - 1,
      cons(LAMBDA (b, c: bool): n, made)) ENDIF MEASURE n % closure
  once(x: real): real = x / 3
END costs
`

func TestCostsAreThoseInLoops(t *testing.T) {
	path := filepath.Join(t.TempDir(), "costs.pvs")
	if err := os.WriteFile(path, []byte(spec), 0o644); err != nil {
		t.Fatal(err)
	}
	opened, err := translate.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	p, err := opened.Functions(nil, passes.Options{Mode: passes.Both, Native: true, Verify: true})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, cost := range Costs(p) {
		if !strings.HasSuffix(cost.Pos.SourceLine(), "% "+cost.Kind) {
			t.Errorf("unexpected: %s", cost)
		}
		got = append(got, "% "+cost.Kind)
	}
	if want := regexp.MustCompile(`% .*`).FindAllString(spec, -1); !slices.Equal(slices.Compact(got), slices.Compact(want)) {
		t.Errorf("got %q, want %q", got, want)
	}
}
