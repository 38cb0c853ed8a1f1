package check_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pvsgo/parser/source"
	"pvsgo/translate/load"
	"pvsgo/translate/typed"
)

// marks returns, by line number, the texts that follow each "% WORD " in a file.
func marks(t *testing.T, path, word string) map[int][]string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	found := map[int][]string{}
	for i, line := range strings.Split(string(data), "\n") {
		if parts := strings.Split(line, " % "+word+" "); len(parts) > 1 {
			found[i+1] = parts[1:]
		}
	}
	return found
}

func TestErrorsAreAsMarked(t *testing.T) {
	const path = "testdata/errors.pvs"
	want := marks(t, path, "ERROR")
	_, err := load.New(load.Options{}).File(path)
	var faults source.ErrorList
	if !errors.As(err, &faults) {
		t.Fatalf("want a list of errors, got %v", err)
	}
	for _, fault := range faults {
		text := fault.Message
		for _, note := range fault.Notes {
			text += "\n" + note.Message
		}
		line := fault.Pos.Line()
		if want[line] == nil || !strings.Contains(text, want[line][0]) {
			t.Errorf("want %q, got %v", want[line], fault)
		}
		delete(want, line)
	}
	for line, text := range want {
		t.Errorf("%s:%d: no error, want %q", path, line, text)
	}
}

func TestObligationsAreAsMarked(t *testing.T) {
	const path = "testdata/obligations.pvs"
	l := load.New(load.Options{})
	theory, err := l.Theory(path)
	if err != nil {
		t.Fatal(err)
	}
	obligations, err := l.Obligations(theory)
	if err != nil {
		t.Fatal(err)
	}
	got, want := map[int][]string{}, marks(t, path, "TCC")
	for _, o := range obligations {
		got[o.Pos.Line()] = append(got[o.Pos.Line()], fmt.Sprintf("%s: %s", o.Kind, typed.ExprString(o.Formula)))
	}
	for _, lines := range []map[int][]string{got, want} {
		for line := range lines {
			if !slices.Equal(got[line], want[line]) {
				t.Errorf("%s:%d: got %q, want %q", path, line, got[line], want[line])
			}
		}
	}
}

func accepted(t *testing.T, name string) (*load.Loader, *typed.Theory) {
	t.Helper()
	l := load.New(load.Options{})
	theory, err := l.Theory("testdata/accepted.pvs@" + name)
	if err != nil {
		t.Fatal(err)
	}
	return l, theory
}

// instances lists the constants in x that have actuals, with those that are written.
func instances(x typed.Expr) (list []string) {
	if ref, ok := x.(*typed.Ref); ok && len(ref.Actuals) > 0 {
		list = append(list, typed.Instance{Theory: &typed.Theory{Name: ref.Decl.Name}, Actuals: ref.Actuals}.String())
	}
	typed.Children(x, func(part typed.Expr) { list = append(list, instances(part)...) })
	return list
}

func TestActualsAndTypesAreInferred(t *testing.T) {
	l, theory := accepted(t, "inference")
	for _, c := range []struct{ text, instances, typ string }{
		{"length(bytes)", "length[Byte]", "nat"},
		{"cons(1, null)", "cons[int] null[int]", "(cons?)"},
		{"cons(1, bytes)", "cons[nat]", "(cons?)"},
		{"cons(1, null) :: list[Byte]", "cons[Byte] null[Byte]", "list[Byte]"},
		{"cdr(ints) :: list[nat]", "cdr[int]", "list[nat]"},
		{"append(bytes, ints)", "append[int]", "list[int]"},
		{"append(null, bytes)", "append[Byte] null[Byte]", "list[Byte]"},
		{"member(n + 1, small)", "member[Byte]", "bool"},
		{"member(x, singleton(n + 1))", "member[real] singleton[real]", "bool"},
		{"union(emptyset, small)", "union[Byte] emptyset[Byte]", "set[Byte]"},
		{"union(small, wide)", "union[int] extend[int, Byte, bool, FALSE]", "set[int]"},
		{"image(half, wide)", "image[Byte, real] restrict[int, Byte, bool]", "set[real]"},
		{"map(id)(bytes)", "map[Byte, Byte] id[Byte]", "list[Byte]"},
		{"first(v)", "first[3]", "real"},
		{"v = origin", "=[Vector[3]] origin[3]", "bool"},
		{"total(0, LAMBDA (i: nat): i)", "total[nat]", "real"},
		{"square(3)", "square[int, restrict(*)]", "int"},
		{"nat2bv(max8)(7)", "nat2bv[8]", "bit"},
		{"n * n + 1", "", "posint"},
		{"n - 1", "", "int"},
		{"1 / (n + 1)", "", "posrat"},
		{"IF TRUE THEN b ELSE 0 ENDIF", "", "nat"},
		{"IF TRUE THEN null ELSE bytes ENDIF", "null[Byte]", "list[Byte]"},
		{"(: 1, 2 :)", "", "list[int]"},
		{"LET k = 3 IN k", "", "int"},
		{"(LAMBDA (i: Byte): b) WITH [(0) := -1]", "", "[Byte -> int]"},
		{"(# a := 1 #) WITH [`c |-> TRUE]", "", "[# a: int, c: bool #]"},
	} {
		x, err := l.Expr(theory, c.text, nil)
		if err != nil {
			t.Error(err)
		} else if got := strings.Join(instances(x), " "); got != c.instances || x.Type().String() != c.typ {
			t.Errorf("%s: got %q of type %s, want %q of type %s", c.text, got, x.Type(), c.instances, c.typ)
		}
	}
}

func TestSugarAndConversionsBecomeExplicit(t *testing.T) {
	l, theory := accepted(t, "conversions")
	for text, want := range map[string]string{
		"p = (1, 2)":      "p = pair(1, 2)",
		"queue(0)":        "finseq_appl(queue)(0)",
		"clamp(level, 1)": "LAMBDA (s: State): clamp(level(s), 1)",
		"level = 1":       "level = always(1)",
		"1 < 2 <= 3 < 4":  "1 < 2 AND 2 <= 3 AND 3 < 4",
		"x(p)":            "p`x",
		"{: 1, 2 :}":      "LAMBDA (x: int): x = 1 OR x = 2",
		"k WHERE k = 1":   "LET k = 1 IN k",
		"'a'":             "char(97)",
	} {
		if x, err := l.Expr(theory, text, nil); err != nil {
			t.Error(err)
		} else if got := typed.ExprString(x); got != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
	if _, err := l.Expr(theory, "TRUE :: int", nil); err == nil {
		t.Error("a conversion that is turned off was used")
	}
}

// verify checks the invariants of a declaration, and of all that it uses.
func verify(t *testing.T, d *typed.Decl, seen map[*typed.Decl]bool) {
	if seen[d] || d.Kind == typed.FormalConst {
		return
	}
	seen[d] = true
	vars, formals := typed.Free(typed.Actual{Type: d.Type, Expr: d.Body()})
	if slices.ContainsFunc(vars, func(v *typed.Var) bool { return !slices.Contains(d.TypeArgs, v) }) ||
		slices.ContainsFunc(formals, func(f *typed.Decl) bool { return !slices.Contains(d.Params, f) }) {
		t.Errorf("%s has a free variable or formal", d.QualifiedName())
	}
	if d.Body() == nil {
		return
	}
	if d.Type != nil && !typed.Compatible(d.Type, d.Body().Type()) {
		t.Errorf("%s has type %s, but its body has type %s", d.QualifiedName(), d.Type, d.Body().Type())
	}
	verifyExpr(t, d.Body(), seen)
}

func verifyExpr(t *testing.T, x typed.Expr, seen map[*typed.Decl]bool) {
	switch x := x.(type) {
	case *typed.Ref:
		if len(x.Actuals) != len(x.Decl.Params) {
			t.Errorf("%s: %s has the wrong number of actuals", x.Pos(), x.Decl.Name)
		}
		verify(t, x.Decl, seen)
	case *typed.Apply:
		if domain := typed.Base(x.Fun.Type()).(*typed.Func).Domain; !typed.Compatible(domain, x.Arg.Type()) {
			t.Errorf("%s: %s has an argument of type %s for %s", x.Pos(), typed.ExprString(x), x.Arg.Type(), domain)
		}
	}
	typed.Children(x, func(part typed.Expr) { verifyExpr(t, part, seen) })
}

func TestAcceptedTheoriesAreWellFormed(t *testing.T) {
	l := load.New(load.Options{})
	theories, err := l.File("testdata/accepted.pvs")
	if err != nil {
		t.Fatal(err)
	}
	seen := map[*typed.Decl]bool{}
	for _, theory := range theories {
		for _, d := range theory.Decls() {
			verify(t, d, seen)
		}
		if _, err := l.Obligations(theory); err != nil {
			t.Error(err)
		}
	}
}

func TestGeneratedFunctionsHaveWellFormedBodies(t *testing.T) {
	l, theory := accepted(t, "inference")
	seen := map[*typed.Decl]bool{}
	for _, name := range strings.Fields("ord every some map subterm << reduce_nat REDUCE_nat reduce_ordinal REDUCE_ordinal reduce REDUCE") {
		found := false
		for _, use := range l.Lookup(theory, name) {
			verify(t, use.Decl, seen)
			found = found || strings.HasPrefix(use.Decl.Theory.Name, "rose_adt") && use.Decl.Body() != nil
		}
		if !found {
			t.Errorf("rose has no %s with a body", name)
		}
	}
}

func TestMappingsYieldDefinitions(t *testing.T) {
	l, theory := accepted(t, "mappings")
	for text, want := range map[string]string{
		"shifted.unit":     "5",
		"shifted.op":       "LAMBDA (a: int, b: int): a + b - 5",
		"conjunction.unit": "unit",
	} {
		x, err := l.Expr(theory, text, nil)
		if err != nil {
			t.Fatal(err)
		}
		ref := x.(*typed.Ref)
		if got := typed.ExprString(typed.Bind(ref.Decl.Params, ref.Actuals).Expr(ref.Decl.Body())); got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
	x, err := l.Expr(theory, "shifted.value(shifted.letter(2, shifted.empty)) > 0 AND conjunction.value(conjunction.empty)", nil)
	if err != nil {
		t.Fatal(err)
	}
	verifyExpr(t, x, map[*typed.Decl]bool{})
	if axioms := l.Axioms(theory); len(axioms) != 1 {
		t.Errorf("got %d axioms, want only that of the renamed theory", len(axioms))
	}
}
