package lower_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pvsgo/translate/ir"
	"pvsgo/translate/load"
	"pvsgo/translate/lower"
	"pvsgo/translate/passes"
	"pvsgo/translate/typed"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// loader is shared, so that the prelude is read once.
var loader = load.New(load.Options{})

func open(t *testing.T, spec string) *typed.Theory {
	t.Helper()
	theory, err := loader.Theory(spec)
	if err != nil {
		t.Fatal(err)
	}
	return theory
}

func fromText(t *testing.T, text string) *typed.Theory {
	t.Helper()
	theories, err := loader.Source(t.Name()+".pvs", text)
	if err != nil {
		t.Fatal(err)
	}
	return theories[len(theories)-1]
}

func lowerExpr(t *testing.T, theory *typed.Theory, text string) *ir.Program {
	t.Helper()
	e, err := loader.Expr(theory, text, nil)
	if err != nil {
		t.Fatal(err)
	}
	l := lower.New(loader, theory)
	l.Expr("value", e)
	return l.Program()
}

// lowerAll makes an entry of each definition of the theory.
func lowerAll(t *testing.T, theory *typed.Theory) *ir.Program {
	t.Helper()
	l := lower.New(loader, theory)
	for _, d := range theory.Decls() {
		if !d.IsType() && !d.IsAxiom() && d.Body() != nil && d.OwnParams == 0 {
			if _, err := l.Decl(typed.Use{Decl: d, Actuals: typed.Identity(d.Params)}); err != nil {
				t.Fatal(err)
			}
		}
	}
	l.Axioms(loader.Axioms(theory))
	return l.Program()
}

func verify(t *testing.T, p *ir.Program) {
	t.Helper()
	if err := passes.Run(p, passes.Options{Verify: true, Skip: passes.Optional()}); err != nil {
		t.Error(err)
	}
}

func TestGolden(t *testing.T) {
	specs, _ := filepath.Glob("testdata/golden/*.pvs")
	for _, spec := range specs {
		t.Run(filepath.Base(spec), func(t *testing.T) {
			p := lowerAll(t, open(t, spec))
			var got strings.Builder
			for _, f := range p.Funcs() {
				fmt.Fprintf(&got, "%s%s\n", heading(f), f)
			}
			golden := strings.TrimSuffix(spec, ".pvs") + ".ir"
			if *update {
				if err := os.WriteFile(golden, []byte(got.String()), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if want, _ := os.ReadFile(golden); got.String() != string(want) {
				t.Errorf("the IR differs from %s, which go test -update rewrites:\n%s", golden, &got)
			}
			verify(t, p)
		})
	}
}

func heading(f *ir.Func) string {
	if f.Text == "" {
		return ""
	}
	return strings.TrimSpace(fmt.Sprintf("%% %s %v %s", f.Text, f.Groups, f.Doc)) + "\n"
}

// Each text must mean something where the user's expressions are read.
func TestTextsReadBack(t *testing.T) {
	specs, _ := filepath.Glob("../../testdata/conformance/*.pvs")
	workloads, _ := filepath.Glob("../../benchmarks/workloads/*.pvs")
	for _, spec := range append(specs, workloads...) {
		theory := open(t, spec)
		p := lowerAll(t, theory)
		typeTexts := map[string]bool{}
		for _, f := range p.Funcs() {
			f.Body.Vars(func(v *ir.Var) { typeTexts[v.Type.Text] = true })
			if f.Text == "" || len(f.Groups) == 0 || !startsWithLetter(f.Name) {
				continue
			}
			if _, err := loader.Expr(theory, fullCall(f), nil); err != nil {
				t.Errorf("%s: %v", spec, err)
			}
		}
		for text := range typeTexts {
			if _, err := loader.Type(theory, text); err != nil {
				t.Errorf("%s: %v", spec, err)
			}
		}
		verify(t, p)
	}
}

func startsWithLetter(name string) bool { return 'a' <= name[0] && name[0] <= 'z' }

// fullCall returns a LAMBDA that passes its variables to f.
func fullCall(f *ir.Func) string {
	var binders []string
	call := f.Text
	for _, size := range f.Groups {
		var args []string
		for range size {
			name := fmt.Sprint("arg_", len(binders))
			args, binders = append(args, name), append(binders, name+": "+f.Body.Params[len(binders)].Type.Text)
		}
		call += "(" + strings.Join(args, ", ") + ")"
	}
	return "LAMBDA (" + strings.Join(binders, ", ") + "): " + call + " :: " + f.Result.Text
}

func TestBounds(t *testing.T) {
	theory := fromText(t, `bounds[open: nat]: THEORY BEGIN
		N: nat = 8
		small?(n: nat): bool = n < N
		triangle(n: nat): RECURSIVE nat = IF n = 0 THEN 0 ELSE n + triangle(n - 1) ENDIF MEASURE n
		endless(n: nat): RECURSIVE nat = endless(n + 1) MEASURE n
	END bounds`)
	for text, want := range map[string]string{
		"nat":                                  "0..<nil>",
		"below(2 ^ 32)":                        "0..4294967295",
		"subrange(-N, N - 6)":                  "-8..2",
		"{i: nat | i /= 0}":                    "1..<nil>",
		"{i: upto(5) | i /= 4 AND 5 /= i}":     "0..3",
		"{i: upto(5) | i /= 3}":                "0..5",
		"{i: int | -5 / 2 < i AND i <= 7 / 2}": "-2..3",
		"{i: int | -5 / 2 <= i AND i < 7 / 2}": "-2..3",
		"{i: int | i = 4}":                     "4..4",
		"{x: posreal | integer?(x)}":           "1..<nil>",
		"(small?)":                             "0..7",
		"{i: nat | i < 3 OR i > 9}":            "0..<nil>",
		"{i: nat | i < i * i}":                 "0..<nil>",
		"below(open)":                          "0..<nil>",
		"below(triangle(4))":                   "0..9",
		"below(endless(0))":                    "0..<nil>",
		"below(1 / 0)":                         "0..<nil>",
		"{x: real | 0 <= x AND x <= 1}":        "real",
	} {
		got := "real"
		if slot := lowerExpr(t, theory, "LAMBDA (x: "+text+"): x").Entries[0].Result.Params[0]; slot.Integer {
			got = fmt.Sprintf("%v..%v", slot.Lo, slot.Hi)
		}
		if got != want {
			t.Errorf("%s has the slot %s, want %s", text, got, want)
		}
	}
}

func TestEqualActualsShareAnInstance(t *testing.T) {
	theory := fromText(t, `ring[n: posnat]: THEORY BEGIN seed: nat  next(i: nat): nat = mod(i + seed, n) END ring
		user: THEORY BEGIN IMPORTING ring END user`)
	p := lowerExpr(t, theory, "next[5](1) + next[2 + 3](1) + next[6](1) + seed[10 / 2]")
	symbols := map[*ir.Symbol]bool{}
	for _, f := range p.Funcs() {
		f.Body.Walk(func(s *ir.Stmt) {
			if s.Op == ir.Unknown {
				symbols[s.Symbol] = true
			}
		})
	}
	if len(p.Funcs()) != 3 || len(symbols) != 2 {
		t.Errorf("got %d symbols, want 2 and two instances of next, in\n%s", len(symbols), p)
	}
}

func TestAxiomsThatCannotBeLoweredAreLeftOut(t *testing.T) {
	theory := fromText(t, `family[n: nat]: THEORY BEGIN seed: nat END family
		user: THEORY BEGIN IMPORTING family
			kept: AXIOM seed[1] > 0
			open_actual: AXIOM FORALL (n: nat): seed[n] > 0
			effectful: AXIOM println("x")
		END user`)
	if axioms := lowerAll(t, theory).Axioms; len(axioms) != 1 || axioms[0].Name != "kept" {
		t.Errorf("got the axioms %v, want kept alone", axioms)
	}
}

func TestOnlyConstantsWithEffectsAreComputedAgain(t *testing.T) {
	theory := fromText(t, `constants: THEORY BEGIN
		Counter: TYPE = Global[nat, 0]
		pure: nat = 1 + 1
		noisy: bool = println("x")
		fresh: Mutable[nat] = ref(0)
		shared: Global[nat] = ref(0)
		counter: Counter
	END constants`)
	for name, want := range map[string]ir.Op{"pure": ir.Global, "noisy": ir.Call, "fresh": ir.Call, "shared": ir.Global, "counter": ir.Global} {
		if got := lowerExpr(t, theory, "constants."+name).Entries[0].Body.Last().Op; got != want {
			t.Errorf("%s is a %s, want a %s", name, got, want)
		}
	}
}

func TestNamesAreAsShortAsTheyCanBe(t *testing.T) {
	theory := open(t, "../../benchmarks/workloads/min_program.pvs@min15")
	texts := map[string]bool{}
	for _, f := range lowerExpr(t, theory, "length(sm.exec(100, S1)) + length(STK)").Funcs() {
		texts[f.Text] = true
	}
	for _, want := range []string{"S1", "step", "sm.exec_rec", "length[address]"} {
		if !texts[want] {
			t.Errorf("no function is written %s among %v", want, texts)
		}
	}
}

func TestDeclRefusesWhatHasNoValue(t *testing.T) {
	theory := fromText(t, "empty: THEORY BEGIN END empty")
	for name, want := range map[string]string{"nat": "is a type", "reverse": "give its actuals"} {
		_, err := lower.New(loader, theory).Decl(loader.Lookup(theory, name)[0])
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func repeated(n int, format string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ", ")
}

// Allocations stand for time, and do not vary with the machine.
func TestWorkGrowsLinearly(t *testing.T) {
	for name, spec := range map[string]func(n int) string{
		"list": func(n int) string { return "l: list[[nat, bool]] = (: " + repeated(n, "(%d, TRUE)") + " :)" },
		"cond": func(n int) string { return "f(x: nat): nat = COND " + repeated(n, "x = %[1]d -> %[1]d") + " ENDCOND" },
		"let":  func(n int) string { return "f(x: int): int = LET " + repeated(n, "x = x + %d") + " IN x" },
		"record": func(n int) string {
			return "R: TYPE = [# " + repeated(n, "f%d: nat") + " #]  r: R = (# " + repeated(n, "f%d := 1") + " #)" +
				"  g(x: R): R = x WITH [" + repeated(n, "f%[1]d := x`f%[1]d") + "]"
		},
	} {
		t.Run(name, func(t *testing.T) {
			cost := func(n int) float64 {
				theory := fromText(t, "big: THEORY BEGIN "+spec(n)+" END big")
				return testing.AllocsPerRun(1, func() { lowerAll(t, theory) })
			}
			if small, large := cost(200), cost(800); large > 4.5*small {
				t.Errorf("four times the size takes %.0f allocations against %.0f", large, small)
			}
		})
	}
}
