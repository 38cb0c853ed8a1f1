package load

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func theoryText(name, body string) string {
	return name + ": THEORY BEGIN " + body + " END " + name + "\n"
}

func writeTree(t *testing.T, files map[string]string) (root string) {
	t.Helper()
	root = t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestImportsAreFound(t *testing.T) {
	root := writeTree(t, map[string]string{
		"spec/many.pvs":          theoryText("neighbour", "a: int") + theoryText("last", ""),
		"spec/broken.pvs":        "broken: THEORY BEGIN ((( END broken",
		"spec/faulty.pvs":        theoryText("faulty", "a: int = TRUE"),
		"spec/data.pvs":          "tree[T: TYPE]: DATATYPE BEGIN leaf(a: T): leaf? END tree",
		"spec/tree_adt.pvs":      theoryText("tree_adt", "what: PVS_wrote"),
		"beside/far.pvs":         theoryText("far", "a: int"),
		"libs/onpath.pvs":        theoryText("onpath", "a: int"),
		"libs/neighbour.pvs":     theoryText("neighbour", "hidden: by_the_folder"),
		"libs/.pvslib":           "id: top # a comment\nsublibdirs: outer : other\n",
		"libs/outer/top.pvs":     theoryText("top", "IMPORTING helper"),
		"libs/outer/helper.pvs":  theoryText("helper", "a: int"),
		"libs/outer/inner/y.pvs": theoryText("twice", ""),
		"libs/outer/more/y.pvs":  theoryText("twice", ""),
		"libs/outer/inner/x.pvs": theoryText("deep", "a: int"),
	})
	for _, c := range []struct{ body, fault string }{
		{"IMPORTING neighbour b: int = a", ""},
		{"IMPORTING onpath b: int = a", ""},
		{"IMPORTING outer@top b: int = a", ""},
		{"IMPORTING outer@top, helper b: int = outer@helper.a", ""},
		{"IMPORTING inner@deep b: int = a", ""},
		{`there: LIBRARY = "../beside" IMPORTING there@far b: int = a`, ""},
		{"IMPORTING tree_adt[int], tree_adt_map[int, bool] b: int = a(leaf(1))", ""},
		{"IMPORTING finite_sets@finite_sets_sum[int, int, 0, +], sets[int], list[int]", ""},
		{"IMPORTING outer@deep b: int = a", ""},
		{"IMPORTING outer@twice", "write inner@twice or more@twice"},
		{"IMPORTING onpath, outer@onpath", ""},
		{"IMPORTING broken", "broken.pvs:1:"},
		{"IMPORTING faulty b: int = a", "faulty.pvs:1:"},
		{"IMPORTING absent", "cannot import absent"},
		{"IMPORTING outer@absent", "not found in"},
		{"IMPORTING nolib@absent", "the library nolib is not found"},
	} {
		l := New(Options{LibraryPath: []string{filepath.Join(root, "libs")}})
		_, err := l.Source(filepath.Join(root, "spec", "main.pvs"), theoryText("main", c.body))
		if (err == nil) != (c.fault == "") || err != nil && !strings.Contains(err.Error(), c.fault) {
			t.Errorf("%s: want %q, got %v", c.body, c.fault, err)
		}
	}
}

func TestSpecNamesATheory(t *testing.T) {
	root := writeTree(t, map[string]string{
		"a@b/named.pvs":   theoryText("first", "") + theoryText("named", "") + theoryText("last", ""),
		"a@b/unnamed.pvs": theoryText("first", "") + theoryText("last", ""),
	})
	for spec, want := range map[string]string{
		"named.pvs": "named", "named": "named", "named.pvs@first": "first", "unnamed.pvs": "last",
		"named.pvs@absent": "it has first, named, last", "absent.pvs": "cannot read",
	} {
		theory, err := New(Options{}).Theory(filepath.Join(root, "a@b", spec))
		if err == nil && theory.Name != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v, %v", spec, want, theory, err)
		}
	}
}

func TestQuestionsAtTheEndOfATheory(t *testing.T) {
	l := New(Options{})
	theory, err := l.Theory("../../benchmarks/workloads/min_program.pvs@min30")
	if err != nil {
		t.Fatal(err)
	}
	if axioms := l.Axioms(theory); len(axioms) != 1 || axioms[0].Decl.Name != "MEM2_ax" || axioms[0].Actuals[0].String() != "30" {
		t.Errorf("want MEM2_ax[30] as the only axiom, got %v", axioms)
	}
	if uses := l.Lookup(theory, "exec"); len(uses) != 2 || len(l.Lookup(theory, "smo.exec")) != 1 || l.Lookup(theory, "absent") != nil {
		t.Errorf("want two instances of exec, one of smo.exec and none of absent; got %v", uses)
	}
	if sm := l.Abbreviations(theory)["sm"]; sm.Theory == nil || sm.Actuals[0].String() != "state[30]" {
		t.Errorf("want sm to be exec[state[30], ...], got %v", sm)
	}
	stack, err := l.Type(theory, "list[address]")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := l.Expr(theory, "(: :)", stack); err != nil {
		t.Error(err)
	}
	if _, err := l.Expr(theory, "TRUE", stack); err == nil {
		t.Error("TRUE was taken for a list")
	}
}

func TestAGeneratedFileStandsForItsDatatype(t *testing.T) {
	root := writeTree(t, map[string]string{
		"data.pvs":     "tree: DATATYPE BEGIN leaf(a: int): leaf? END tree",
		"tree_adt.pvs": theoryText("tree_adt", "tree: TYPE f(x: tree): int = CASES x OF leaf(a): a ENDCASES") + theoryText("tree_adt_reduce", "g: stale"),
	})
	l := New(Options{})
	theories, err := l.File(filepath.Join(root, "tree_adt.pvs"))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := l.Expr(theories[0], "a(leaf(1))", nil); err != nil {
		t.Error(err)
	}
}
