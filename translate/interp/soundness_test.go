package interp_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"testing"

	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
	"pvsgo/translate/interp"
)

// grammar gives the forms of expression of each sort, leaves first. In a form, @S is any expression of sort S.
var grammar = map[byte]struct {
	leaves int
	forms  []string
}{
	'I': {9, []string{"x", "y", "n", "k", "0", "1", "2", "(-3)", "R`pair`2",
		"(@I + @I)", "(@I - @I)", "(@I * @I)", "(2 * @I)", "(-@I)", "mod(@I, 3)", "ndiv(@I, 2)", "abs(@I)", "max(@I, @I)",
		"floor(@Q)", "ceiling(@Q)", "(@I ^ 2)", "(@F)(@I)", "(@F)(@I)", "(@A)(mod(@I, 4))", "ord(@C)", "(@P)`1",
		"IF @B THEN @I ELSE @I ENDIF", "IF @B THEN 1 ELSE 2 ENDIF", "CASES @C OF red: @I, green: @I ELSE @I ENDCASES",
		"CASES @L OF null: @I, cons(h, t): h + @I ENDCASES", "find(@L)", "sum(mod(@I, 3))",
		"(LET f = @F, g = f WITH [(@I) := @I] IN f(@I) - g(@I))", "(LET a = @A, c = a WITH [(k) := @I] IN a(1) + c(1))"}},
	'Q': {2, []string{"r", "(1/2)", "(@I / 3)", "(@Q + @I)", "(@Q * @Q)", "(@I / (1 + abs(@Q)))", "IF @B THEN @Q ELSE @I ENDIF"}},
	'B': {3, []string{"b", "p", "R`pair`1",
		"(@I < @I)", "(@I <= @I)", "(@I = @I)", "(@I /= 1)", "(x <= 1)", "(x > 0)", "(x = 1)", "(@Q < @Q)", "(@Q >= @I)", "(NOT @B)", "(@B AND @B)",
		"(@B OR @B)", "(@B IMPLIES @B)", "(@B IFF @B)", "(@C = @C)", "(@L = @L)", "cons?(@L)", "(@P = @P)", "IF @B THEN @B ELSE @B ENDIF",
		"(FORALL (i: below(3)): (@F)(i) > @I)", "(EXISTS (i: below(k)): (@F)(i) = @I)"}},
	'C': {3, []string{"shade", "red", "blue", "IF @B THEN @C ELSE @C ENDIF"}},
	'L': {2, []string{"L", "null[int]", "cons[int](@I, @L)", "IF @B THEN @L ELSE @L ENDIF"}},
	'P': {1, []string{"(x, b)", "(@I, @B)", "IF @B THEN @P ELSE @P ENDIF"}},
	'F': {1, []string{"M", "(@F WITH [(@I) := @I])", "(@F WITH [(1) := @I])", "(LAMBDA (j: int): (j + @I) :: int)", "IF @B THEN @F ELSE @F ENDIF"}},
	'A': {1, []string{"(LAMBDA (j: below(4)): j :: int)", "(@A WITH [(mod(@I, 4)) := @I])", "(@A WITH [(2) := @I])", "IF @B THEN @A ELSE @A ENDIF"}},
}

var hole = regexp.MustCompile(`@.`)

func generate(r *rand.Rand, sort byte, depth int) string {
	forms := grammar[sort].forms
	if depth == 0 {
		forms = forms[:grammar[sort].leaves]
	} else if r.IntN(8) > 0 {
		forms = forms[grammar[sort].leaves:]
	}
	return hole.ReplaceAllStringFunc(forms[r.IntN(len(forms))], func(h string) string { return generate(r, h[1], depth-1) })
}

// bindings gives each unknown a value, as the start of a LET.
func bindings(r *rand.Rand) string {
	small, truth := func() int { return r.IntN(7) - 3 }, func() bool { return r.IntN(2) == 0 }
	return fmt.Sprintf("LET x: int = %d, y: int = %d, n: nat = %d, k: below(4) = %d, r: real = %d/2, b = %v, p = %v, shade = %s, "+
		"L: list[int] = %s, M: [int -> int] = (LAMBDA (i: int): mod(i * i + %d, 5) - 2), R: [# size: nat, pair: [bool, int] #] = (# size := 1, pair := (%v, %d) #) IN ",
		small(), small(), r.IntN(3), r.IntN(4), small(), truth(), truth(), []string{"red", "green", "blue"}[r.IntN(3)],
		[]string{"null", "(: 1 :)", "(: -2, 2 :)"}[r.IntN(3)], r.IntN(5), truth(), small())
}

// The printed normal form, read back with values for its unknowns, has the value of the original.
func TestNormalFormsKeepTheirValue(t *testing.T) {
	s := open(t, unknowns)
	eval := func(text string) (value.Value, error) { return interp.Eval(s.lower(t, text).Entries[0], 100_000) }
	const seeds = 300
	for seed := range uint64(seeds) {
		r := rand.New(rand.NewPCG(seed, 0))
		text := generate(r, "IIBBQ"[seed%5], 2+r.IntN(3))
		normal := s.norm(t, text, seed%2 == 1, sym.Options{})
		for range 2 {
			let := bindings(r)
			want, err := eval(let + text)
			if err != nil {
				t.Fatalf("%s%s: %v", let, text, err)
			}
			if got, err := eval(let + normal); err != nil || !got.Same(want) {
				t.Fatalf("seed %d: %s\n%s is %v, but its normal form\n%s is %v, %v", seed, let, text, want, normal, got, err)
			}
		}
	}
}
