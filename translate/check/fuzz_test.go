package check_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pvsgo/parser/source/sourcetest"
	"pvsgo/translate/load"
	"pvsgo/translate/lower"
	"pvsgo/translate/passes"
	"pvsgo/translate/typed"
)

// FuzzCheck checks that any text is refused at a place inside it, or is a set of theories
// that have obligations and lower to valid IR.
func FuzzCheck(f *testing.F) {
	seeds, err := os.ReadFile("testdata/seeds.txt")
	if err != nil {
		f.Fatal(err)
	}
	path := filepath.Join(f.TempDir(), "fuzz.pvs") // an empty folder, so that there is nothing to import
	loader, uses := load.New(load.Options{}), 0
	for _, seed := range strings.Split(string(seeds), "\n\n")[1:] {
		if _, err := loader.Source(path, seed); err != nil {
			f.Fatal(err)
		}
		f.Add(seed, []byte{})
		f.Add(seed, []byte(seed[len(seed)-30:][:4]))
	}
	f.Fuzz(func(t *testing.T, text string, splices []byte) {
		if text = spliced(text, splices); strings.Contains(strings.ToUpper(text), "LIBRARY") {
			t.Skip("a LIBRARY could name any folder")
		}
		// One loader serves many texts, since the prelude costs more than they do.
		const mostUses = 300
		if uses++; uses%mostUses == 0 {
			loader = load.New(load.Options{})
		}
		t.Log(text)
		checkThrough(t, loader, path, text)
	})
}

// checkThrough takes a text as far through the pipeline as it goes.
func checkThrough(t *testing.T, loader *load.Loader, path, text string) {
	theories, err := loader.Source(path, text)
	sourcetest.CheckError(t, err, path)
	for _, theory := range theories {
		obligations, err := loader.Obligations(theory)
		sourcetest.CheckError(t, err, path)
		for _, o := range obligations {
			if !typed.IsBool(o.Formula.Type()) {
				t.Fatalf("this obligation is not a formula: %s", typed.ExprString(o.Formula))
			}
		}
		for _, mode := range []passes.Mode{passes.Ground, passes.Symbolic} {
			l := lower.New(loader, theory)
			if mode == passes.Ground {
				l.Check()
			}
			for _, d := range theory.Decls() {
				if !d.IsType() && d.OwnParams == 0 && !d.Generated && d.Body() != nil {
					if _, err := l.Decl(typed.Use{Decl: d, Actuals: typed.Identity(d.Params)}); err != nil {
						t.Fatal(err)
					}
				}
			}
			sourcetest.CheckError(t, passes.Run(l.Program(), passes.Options{Mode: mode, Verify: true}), path)
		}
	}
}
