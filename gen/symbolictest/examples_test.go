package symbolictest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pvsgo/runtime/decide"
	"pvsgo/runtime/program"
	"pvsgo/translate"
	"pvsgo/translate/interp"
	"pvsgo/translate/passes"
)

// Each text is a function of the integers u, v and w and the memory m. Its normal form
// must give what it gives itself, on random values.
func TestExamplesKeepTheirValue(t *testing.T) {
	t.Setenv("PVSGO_CACHE", t.TempDir())
	const binder = "LAMBDA (u, v, w: int, m: [int -> int]): "
	transputer := func(code, x string) string {
		return "run(1000, " + code + ", (# iptr := 0, wptr := 100, a := w, b := w, c := w, operand := 0, mem := m WITH [(100) := " + x + ", (101) := v] #))`mem(102)"
	}
	for example, texts := range map[string][]string{
		"collatz.pvs": {"next(next(4 * abs(u) + 3))", "steps(abs(u) + 1, 3)"},
		"dlx.pvs@dlx_demo": {
			"cycles(total, empty((# pc := 0, regs := LAMBDA (r: register): IF r = 1 THEN 3 ELSE u ENDIF, mem := m #)), TRUE, 40)`arch`mem(0)",
		},
		"imperative.pvs": {
			"effect(swap)(LAMBDA (i: variable): m(i))(0)", "effect(order)(LAMBDA (i: variable): m(i))(1)",
			"effect(fibonacci(9))(LAMBDA (i: variable): m(i))(0)",
		},
		"asm.pvs": {
			"step(sort(2), LAMBDA (l: location): IF cell?(l) THEN m(index(l)) ELSE 0 ENDIF)(cell(0))",
			"sorts?(3, 2, LAMBDA (l: location): IF cell?(l) THEN m(index(l)) ELSE 0 ENDIF)",
		},
		"transputer.pvs":         {transputer("scale", "u"), transputer("distance", "u"), transputer("sum", "mod(u, 4)")},
		"partial.pvs":            {"power(abs(u), 3)", "polynomial((: 5, v, 2 :))(u)", "interpret(distance)(u, v)"},
		"stackmachine/least.pvs": {"answer(run(1000, boot(LAMBDA (a: address): abs(m(a)), 6, 9)))"},
	} {
		t.Run(example, func(t *testing.T) {
			spec, err := translate.Open("../../examples/" + example)
			if err != nil {
				t.Fatal(err)
			}
			for i := range texts {
				texts[i] = binder + texts[i]
			}
			for _, forms := range [][]string{
				interpreted(t, compile(t, spec, texts, passes.Options{}), decide.Assert()),
				native(t, compile(t, spec, texts, passes.Options{Native: true}), program.Options{Strategy: "assert"}),
			} {
				for i, form := range forms {
					if got, want := sampled(t, spec, form), sampled(t, spec, texts[i]); got != want {
						t.Errorf("%s gives %s, but its normal form gives %s:\n%.2000s", texts[i], want, got, form)
					}
				}
			}
		})
	}
}

// sampled applies the function to the same seeded arguments each time.
func sampled(t *testing.T, spec *translate.Spec, function string) string {
	t.Helper()
	r := rand.New(rand.NewPCG(1, 2))
	small := func() int { return r.IntN(19) - 9 }
	calls := make([]string, 20)
	for i := range calls {
		calls[i] = fmt.Sprintf("f(%d, %d, %d, LAMBDA (a: int): mod(a * a * (%d) + a * (%d), 11) - 3)", small(), small(), small(), small(), small())
	}
	p, err := spec.Expressions([]string{"LET f = (" + function + ") IN (" + strings.Join(calls, ", ") + ")"}, nil, passes.Options{Skip: passes.Optional()})
	if err != nil {
		t.Fatalf("%.500s: %.500v", function, err)
	}
	v, err := interp.Eval(p.Entries[0], 50_000_000)
	if err != nil {
		t.Fatalf("%.2000s: %v", function, err)
	}
	return v.String()
}
