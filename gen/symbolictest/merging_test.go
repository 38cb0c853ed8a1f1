package symbolictest

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pvsgo/gen"
	"pvsgo/runtime/decide"
	"pvsgo/runtime/program"
	"pvsgo/runtime/sym"
	"pvsgo/translate"
	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
	"pvsgo/translate/lower"
	"pvsgo/translate/passes"
)

func open(t *testing.T) *translate.Spec {
	t.Setenv("PVSGO_CACHE", t.TempDir())
	library, _ := filepath.Abs("../../benchmarks/workloads")
	t.Setenv("PVS_LIBRARY_PATH", library)
	spec, err := translate.Open("testdata/loops.pvs")
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func compile(t *testing.T, spec *translate.Spec, texts []string, o passes.Options) *ir.Program {
	t.Helper()
	o.Mode, o.Verify = passes.Symbolic, true
	p, err := spec.Expressions(texts, nil, o)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func interpreted(t *testing.T, p *ir.Program, strategy sym.Strategy) (forms []string) {
	t.Helper()
	m := interp.New(p, sym.New(sym.Options{Strategy: strategy}))
	for _, f := range p.Entries {
		v, err := m.Call(f, 0)
		if err != nil {
			t.Fatal(err)
		}
		forms = append(forms, v.String())
	}
	return forms
}

func native(t *testing.T, p *ir.Program, o program.Options) (forms []string) {
	t.Helper()
	executable, err := gen.Executable(context.Background(), p)
	if err != nil {
		t.Fatal(err)
	}
	defer executable.Close()
	o.Symbolic, o.JSON = true, true
	options, _ := json.Marshal(o)
	command := exec.Command(executable.Path, program.OptionsFlag, string(options))
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	var printed struct{ Results []struct{ Text string } }
	if err := json.Unmarshal(output, &printed); err != nil {
		t.Fatal(err)
	}
	for _, r := range printed.Results {
		forms = append(forms, r.Text)
	}
	return forms
}

// values returns what text evaluates to, with no pass at all, on some memories for MEM that depend on the seed.
func values(t *testing.T, spec *translate.Spec, text, typ string, seed int) (results []string) {
	t.Helper()
	r := rand.New(rand.NewPCG(uint64(seed), 1))
	calls := make([]string, 24)
	for i := range calls {
		cells := make([]string, 16)
		for at := range cells {
			cells[at] = fmt.Sprint(r.IntN([]int{2, 4, 18}[i%3]))
		}
		calls[i] = "f([: " + strings.Join(cells, ", ") + " :])"
	}
	e, err := spec.Loader.Expr(spec.Theory, "LET f: [memory -> "+typ+"] = (LAMBDA (MEM: memory): "+text+") IN ("+strings.Join(calls, ", ")+")", nil)
	if err != nil {
		t.Fatalf("%.300s: %.300v", text, err)
	}
	l := lower.New(spec.Loader, spec.Theory)
	f := l.Expr("values", e)
	l.Program()
	all, err := interp.Eval(f, 50_000_000)
	if err != nil {
		t.Fatalf("%.2000s: %v", text, err)
	}
	for _, v := range all.Parts() {
		results = append(results, v.String())
	}
	return results
}

func randomRun(seed int) string {
	r := rand.New(rand.NewPCG(uint64(seed), 0))
	operations := strings.Fields("MOVE MOVEI MOVEWIND MOVERIND ADD SUB INCR DECR DECR JUMP JUMPZ JUMPZ JUMPZ JUMPZ CALL RET")
	text := make([]string, 10)
	for i := range text {
		op, a, b := operations[r.IntN(len(operations))], r.IntN(5), r.IntN(5)
		switch op {
		case "JUMP", "CALL":
			a = r.IntN(len(text))
		case "JUMPZ":
			b = r.IntN(len(text))
		}
		text[i] = fmt.Sprintf("(%s, %d, %d)", op, a, b)
	}
	return fmt.Sprintf("view(run(%d, start(MEM, (: %s :))))", 6+r.IntN(14), strings.Join(text, ", "))
}

// Putting values into a normal form gives what ground evaluation gives, and never a fault.
func TestMergedRunsKeepTheirValue(t *testing.T) {
	spec := open(t)
	texts := []string{
		"view(run(100, search(MEM, 10)))", "view(run(37, search(MEM, 12)))", "third.exec(32, search(MEM, 10))",
		"view(run(100, start(MEM, zeros)))", "view(run(22, start(MEM, zeros)))",
		"view(run(rem(12)(MEM(0)), start(MEM, zeros)))", "view(run(3, start(MEM, zeros) WITH [pc := rem(4)(MEM(0))]))",
		"sorted(MEM, 100)", "sorted(MEM, 13)", "scan(MEM, 9, idle)", "bisect(MEM, 0, 16)", "hop(MEM, 8, 0)", "gcd(MEM(0), MEM(1))",
		"IF MEM(0) > 0 THEN ratio(MEM, MEM(0)) * ratio(MEM, MEM(0)) ELSE 0 ENDIF",
		"(IF MEM(0) > 0 THEN ratio(MEM, MEM(0)) ELSE 0 ENDIF, IF MEM(0) > 1 THEN ratio(MEM, MEM(0)) ELSE 1 ENDIF)",
		"MEM(0) > 0 AND ratio(MEM, MEM(0)) > 9 AND ratio(MEM, MEM(0)) < 40",
		"mem(run(100, search(MEM WITH [(6) := 3, (7) := 1, (8) := 2], 8)))(3)",
		"mem(run(100, search(MEM WITH [(6) := 3, (7) := MEM(9), (8) := 2], 8)))(3)",
	}
	for seed := range 40 {
		texts = append(texts, randomRun(seed))
	}
	compiled := compile(t, spec, texts, passes.Options{Native: true, Skip: []string{"specialise"}})
	engines := map[string][]string{
		"interpreter":              interpreted(t, compile(t, spec, texts, passes.Options{}), decide.Assert()),
		"interpreter with no pass": interpreted(t, compile(t, spec, texts, passes.Options{Skip: passes.Optional()}), nil),
		"native":                   native(t, compiled, program.Options{Strategy: "assert"}),
		"native, listing paths":    native(t, compiled, program.Options{Strategy: "assert", ListPaths: true}),
	}
	for i, text := range texts {
		e, err := spec.Loader.Expr(spec.Theory, text, nil)
		if err != nil {
			t.Fatal(err)
		}
		typ := fmt.Sprint(e.Type())
		want, checked := values(t, spec, text, typ, i), map[string]bool{}
		for engine, forms := range engines {
			if checked[forms[i]] {
				continue
			}
			checked[forms[i]] = true
			for j, got := range values(t, spec, forms[i], typ, i) {
				if got != want[j] {
					t.Fatalf("%s: %s is %s on memory %d, but its normal form is %s:\n%.2000s", engine, text, want[j], j, got, forms[i])
				}
			}
		}
	}
}

// Paths meet at the same round of a loop, so what counts the rounds stays known with no strategy.
func TestPathsMeet(t *testing.T) {
	cases := [][2]string{
		{"LET s = run(200, search(MEM, 15)) IN (pc(s), halted(s), mem(s)(2))", "(12, TRUE, 15)"},
		{"LET s = run(200, start(MEM, zeros)) IN (pc(s), stk(s), mem(s)(1), mem(s)(2))", "(14, (: :), 0, 12)"},
		{"sorted(MEM, 100)`1", "4"},
		{"FORALL (a: subrange(6, 15)): MEM(mem(run(200, search(MEM, 15)))(3)) <= MEM(a)", "TRUE"},
		{"bisect(MEM, 0, 2)", "IF MEM(1) <= 1 THEN 2 ELSIF MEM(0) <= 1 THEN 1 ELSE 0 ENDIF"},
		{"hop(MEM, 2, 0)", "IF MEM(2) <= 1 THEN 0 ELSE 2 ENDIF"},
		// The first branch is infeasible, and its loop endless.
		{"(IF MEM(0) * MEM(0) = 2 THEN climb(3, 5) ELSE 0 ENDIF, IF MEM(0) = 2 THEN climb(40000, 0) ELSE 0 ENDIF)",
			"(IF MEM(0) * MEM(0) = 2 THEN climb(3, 16389) ELSE 0 ENDIF, 0)"},
		{"gcd(MEM(0), MEM(1))", "IF MEM(1) = 0 THEN MEM(0) ELSE gcd(MEM(1), mod(MEM(0), MEM(1))) ENDIF"},
	}
	spec := open(t)
	for _, c := range cases {
		for _, skip := range [][]string{nil, passes.Optional()} {
			if got := interpreted(t, compile(t, spec, c[:1], passes.Options{Skip: skip}), nil)[0]; got != c[1] {
				t.Errorf("%s = %.400s, want %s", c[0], got, c[1])
			}
		}
	}
}

func TestControlIsFound(t *testing.T) {
	spec := open(t)
	want := map[string]string{
		"run":      "counter s`pc, flag s`halted, stack s`stk, tally n",
		"exec_rec": "counter s`pc, flag s`halted, stack s`stk, tally n",
		"sort":     "counter s`at, tally n, tally s`i",
		"scan":     "counter q, clock t",
		"bisect":   "clock lo, clock hi",
	}
	texts := []string{"(run(1, search(MEM, 7)), third.exec(1, search(MEM, 7)), sorted(MEM, 1), scan(MEM, 0, idle), bisect(MEM, 0, 1))"}
	for _, f := range compile(t, spec, texts, passes.Options{}).Funcs() {
		var parts []string
		for _, part := range f.Control {
			param := f.Body.Params[part.Path[0]]
			name := []string{"counter", "flag", "stack", "clock", "tally"}[part.Role] + " " + param.Name
			if len(part.Path) > 1 {
				name += "`" + param.Type.Fields[part.Path[1]].Name
			}
			parts = append(parts, name)
		}
		if strings.Join(parts, ", ") == want[f.Name] {
			delete(want, f.Name)
		} else if want[f.Name] != "" {
			t.Errorf("%s has %v", f.Name, parts)
		}
	}
	if len(want) > 0 {
		t.Errorf("not found: %v", want)
	}
}
