package paths

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pvsgo/runtime/decide"
	"pvsgo/runtime/logic"
	"pvsgo/runtime/sample"
	"pvsgo/runtime/smt"
	"pvsgo/runtime/types"
	"pvsgo/translate"
)

// bothWays runs a test with no solver, and with Z3 if it is there.
func bothWays(t *testing.T, test func(*testing.T, Options)) {
	t.Run("assert", func(t *testing.T) { test(t, Options{}) })
	t.Run("z3", func(t *testing.T) {
		if !decide.HasZ3() {
			t.Skip("no z3 on PATH")
		}
		solver := smt.New(smt.Options{})
		defer solver.Close()
		test(t, Options{Solver: solver})
	})
}

func open(t *testing.T, file string) *translate.Spec {
	t.Helper()
	spec, err := translate.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func list(t *testing.T, spec *translate.Spec, name string, o Options) *Listing {
	t.Helper()
	f, err := Open(spec, name)
	if err != nil {
		t.Fatal(err)
	}
	l, err := f.List(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestTriangle(t *testing.T) {
	spec := open(t, "../../../examples/triangle.pvs")
	bothWays(t, func(t *testing.T, o Options) {
		for name, want := range map[string][]int64{
			"foo":    {98, 576, 1177, 8350, 991800},
			"trityp": {1000, 250000, 250000, 250000, 749000, 749000, 749000, 3003001, 497752500, 499249500},
		} {
			l := list(t, spec, name, o)
			if !l.Complete() || l.Total() == nil {
				t.Fatalf("%s: %s", name, l.summary())
			}
			if got := slices.Sorted(slices.Values(sample.Each(l.Paths, func(p *Path) int64 { return p.Count.Exact.Int64() }))); !slices.Equal(got, want) {
				t.Errorf("%s has the counts %v, want %v", name, got, want)
			}
		}
	})
}

func TestKinds(t *testing.T) {
	spec := open(t, "testdata/kinds.pvs")
	bothWays(t, func(t *testing.T, o Options) {
		o.Unfold = new(2)
		for name, want := range map[string]string{
			"sign":         "5, 1, 5",
			"gap":          "3, 4, fault 3",
			"divide":       "fault 6, 54, 40",
			"guarded":      "36, 64",
			"nested":       "5, 1, 5, 11",
			"curried":      "4, 4, 16",
			"curried(red)": "4, 4",
			"dependent":    "25, 50",
			"limited":      "52, 36",
			"cell":         "fault 27, 27, 54",
			"area":         "1, 10, 90",
			"grid":         "2, 2, 6, 6",
			"alike":        "4, 4",
			"prelude":      "11",
			"count":        "1, 1, 1, cut 98",
			"bits(3)":      "1, 1, 1, 1, 1, 1, 1, 1",
			"closed":       "1",
			"nowhere":      "",
		} {
			l := list(t, spec, name, o)
			got := strings.Join(sample.Each(l.Paths, func(p *Path) string {
				return strings.TrimPrefix(p.Status()+" "+p.Count.String(), "feasible ")
			}), ", ")
			if got != want {
				t.Errorf("%s has the paths %q, want %q", name, got, want)
			}
			checkEveryPoint(t, l)
		}
	})
}

func TestLimitKeepsTheDomainCovered(t *testing.T) {
	l := list(t, open(t, "testdata/kinds.pvs"), "bits(3)", Options{MaxPaths: 3})
	if got, want := l.summary(), "bits(3): 3 feasible paths, 2 unexplored; 8 inputs in all"; got != want || l.Complete() {
		t.Errorf("got %q, want %q", got, want)
	}
}

// checkEveryPoint runs the function on all its domain, and compares that with the listing.
func checkEveryPoint(t *testing.T, l *Listing) {
	t.Helper()
	ts := sample.Each(l.Inputs, func(in Input) *types.Type { return in.Type })
	counts := map[*Path]int64{}
	for k := range sample.Count(ts) {
		point := sample.Each(sample.Combination(ts, k), new(sample.Maker).Value)
		if !l.Admits(point) {
			continue
		}
		met := slices.DeleteFunc(slices.Clone(l.Paths), func(p *Path) bool { return !l.At(logic.All(p.Condition...), point).IsTrue() })
		if len(met) != 1 {
			t.Fatalf("%s: %v meets %d conditions", l.Name, point, len(met))
		}
		p := met[0]
		if counts[p]++; p.Ending >= Cut {
			continue
		}
		taken, result, err := l.Trace(point)
		if !slices.Equal(taken, p.Branches) || (err != nil) != (p.Ending == Faults) || err == nil && !result.Same(l.At(p.Result, point)) {
			t.Fatalf("%s: %v takes %v to %v, %v; its path has %v and %v", l.Name, point, taken, result, err, p.Branches, p.Result)
		}
	}
	for _, p := range l.Paths {
		if p.Count.Exact == nil || p.Count.Exact.Int64() != counts[p] || !p.Feasible() || !l.At(logic.All(p.Condition...), p.Example).IsTrue() {
			t.Errorf("%s: %v has %d points, but is listed as %s with %s and the example %v", l.Name, p.Condition, counts[p], p.Status(), p.Count, p.Example)
		}
	}
}

// An author writes random expressions over x and y, which may call the function called callee.
type author struct {
	*rand.Rand
	callee string
}

func (a author) number(depth int) string {
	if depth == 0 {
		return []string{"x", "y", "x", "y", "1", "2", "3"}[a.IntN(7)]
	}
	n := func() string { return a.number(a.IntN(depth)) }
	switch a.IntN(8) {
	case 0:
		return fmt.Sprintf("(%s %s %s)", n(), []string{"+", "-", "*"}[a.IntN(3)], n())
	case 1:
		return fmt.Sprintf("%s(%s, %s)", a.callee, n(), n())
	case 2:
		return fmt.Sprintf("COND %s -> %s, %s -> %s ENDCOND", a.truth(depth-1), n(), a.truth(depth-1), n())
	case 3:
		return fmt.Sprintf("floor(%s / (%s - 1))", n(), n())
	}
	return fmt.Sprintf("IF %s THEN %s ELSE %s ENDIF", a.truth(depth-1), n(), a.number(depth-1))
}

func (a author) truth(depth int) string {
	if depth > 0 && a.IntN(2) == 0 {
		return fmt.Sprintf("(%s %s %s)", a.truth(depth-1), []string{"AND", "OR", "IMPLIES"}[a.IntN(3)], a.truth(depth-1))
	}
	return fmt.Sprintf("%s %s %s", a.number(depth), []string{"<", "<=", "=", "/="}[a.IntN(4)], a.number(0))
}

func TestRandomFunctions(t *testing.T) {
	const functions = 40
	random := rand.New(rand.NewPCG(8, 1))
	text := "random_functions: THEORY BEGIN\n"
	for i := range functions {
		text += fmt.Sprintf("g%d(x, y: int): int = %s\n", i, author{random, "max"}.number(2))
		text += fmt.Sprintf("f%d(x: subrange(-3, 4), y: upto(5)): int = %s\n", i, author{random, fmt.Sprint("g", i)}.number(4))
	}
	file := filepath.Join(t.TempDir(), "random_functions.pvs")
	if err := os.WriteFile(file, []byte(text+"END random_functions\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	spec := open(t, file)
	bothWays(t, func(t *testing.T, o Options) {
		for i := range functions {
			l := list(t, spec, fmt.Sprint("f", i), o)
			if checkEveryPoint(t, l); l.Total() == nil || l.Total().Int64() != 8*6 {
				t.Errorf("f%d: %s", i, l.summary())
			}
			for _, p := range l.Paths {
				formula := fmt.Sprintf("FORALL (x: subrange(-3, 4), y: upto(5)): %s", logic.All(p.Condition...))
				if _, err := spec.Loader.Formula(spec.Theory, formula); err != nil {
					t.Errorf("f%d has a condition that does not read back: %v", i, err)
				}
			}
		}
	})
}
