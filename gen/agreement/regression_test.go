package agreement

import (
	"strings"
	"testing"

	"pvsgo/translate/ir"
)

// agreeOn compares the function f of a theory, in both forms and on both engines, with the oracle.
func agreeOn(t *testing.T, decls string, runs ...[]string) {
	t.Helper()
	spec, err := open(theoryOf(decls))
	if err != nil {
		t.Fatal(err)
	}
	compile := func(e engine) *ir.Program {
		p, err := spec.Functions([]string{"f"}, bothForms.options(e))
		if err != nil {
			t.Fatalf("%.2000v", err)
		}
		return p
	}
	answers := answersOf(t, compile(compiler), runs...)
	p := compile(interpreter)
	for i, args := range runs {
		want, err := oracle(spec, "f("+strings.Join(args, ", ")+")", 0)
		if err != nil {
			t.Fatal(err)
		}
		for j, f := range p.Entries {
			native := answers[i*len(p.Entries)+j]
			if got, err := interpret(p, f, 0, args...); err != nil || got != want || native != want {
				t.Errorf("f%q, general %v: interpreted %s, %v; native %s; want %s", args, f.General, got, err, native, want)
			}
		}
	}
}

// Each of these once went wrong. They share one theory, and so one build for each setting.
func TestRegressions(t *testing.T) {
	spec, err := open(theoryOf(`
		Row: TYPE = [below(4) -> int]
		Rows: TYPE = [# a, b, c, d: Row #]
		row(x: int): Row = (LAMBDA (i: below(4)): x + i) WITH [(0) := x]

		% A loop that reads a table, and also updates a copy of it.
		peek(n: nat, r: Row, sum: int): RECURSIVE int =
		  IF n = 0 THEN sum ELSE peek(n - 1, r, sum + (r WITH [(3) := r(0)])(mod(n, 4))) ENDIF MEASURE n

		% A value with shared parts prints as any other does.
		twice(x: int): [Rows, Rows] = LET r = row(x), four = (# a := r, b := r, c := r, d := r #) IN (four, four)`))
	if err != nil {
		t.Fatal(err)
	}
	const rows = "(# a := [: 1, 2, 3, 4 :], b := [: 1, 2, 3, 4 :], c := [: 1, 2, 3, 4 :], d := [: 1, 2, 3, 4 :] #)"
	agree(t, spec, []example{
		{"peek(8, row(10), 0)", "86"},
		{"twice(1)", "(" + rows + ", " + rows + ")"},
	}, []setting{allPasses, noPasses, bothForms})
}

func TestGeneratedCodePassesVet(t *testing.T) {
	spec, err := open(theoryOf(`
		Row: TYPE = [below(4) -> int]
		both(a: bool): bool = a AND a
		either(a, b: bool): bool = a OR b OR a
		neither(n: below(9)): bool = n = 1 AND n = 2
		always(n: below(9)): bool = n /= 1 OR n /= 2
		idle(n: nat, r: Row): RECURSIVE Row = IF n = 0 THEN r ELSE idle(n - 1, r WITH [(1) := r(1), (2) := n]) ENDIF MEASURE n`))
	if err != nil {
		t.Fatal(err)
	}
	command, err := spec.Functions([]string{"idle"}, allPasses.options(compiler))
	if err != nil {
		t.Fatal(err)
	}
	library, err := spec.Functions(nil, bothForms.options(compiler))
	if err != nil {
		t.Fatal(err)
	}
	if err := vet(command, library); err != nil {
		t.Error(err)
	}
}

func TestClosuresInAnArrayLiteralAreRetranslated(t *testing.T) {
	spec, err := open(theoryOf("u: int"))
	if err != nil {
		t.Fatal(err)
	}
	p, err := spec.Expressions([]string{"[: LAMBDA (i: int): u :]"}, nil, onTerms.options(interpreter))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := normalise(p); err != nil || got != "[: LAMBDA (i: int): u :]" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestDivisionByAPowerOfTwoPastAWord(t *testing.T) {
	agreeOn(t, "f(x: below(2 ^ 63)): int = ndiv(x, 2 ^ 65) + ndiv(x * x, 2 ^ 130) + mod(x, 7)", []string{"9223372036854775807"})
}

func TestAnAccessorsNameAtSeveralTypes(t *testing.T) {
	agreeOn(t, `
		item: DATATYPE BEGIN
		  count(val: nat): count?  flag(val: bool): flag?  many(val: list[item]): many?  offset(val: int): offset?
		END item
		flip(v: (flag?)): item = v WITH [val := NOT val(v)]
		size(v: item): int = CASES v OF count(n): n, flag(b): IF b THEN 1 ELSE 0 ENDIF, many(l): length(l), offset(i): i ENDCASES
		f(v: item): [int, item] = (size(v), IF flag?(v) THEN flip(v) ELSE v ENDIF)`,
		[]string{"count(3)"}, []string{"flag(TRUE)"}, []string{"many((: offset(-1), flag(FALSE) :))"}, []string{"offset(-4)"})
}

func TestAConstantOutOfRangeInABranchThatIsNeverTaken(t *testing.T) {
	agreeOn(t, `
		zeros: [below(2) -> below(2)] = LAMBDA (i: below(2)): 0
		tooSmall(x: subrange(-3, 12)): int =
		  LET z: nat = (zeros WITH [(1) := 0, (0) := 0])(1) IN
		  max(IF -9 <= z AND z < -1 THEN z ELSE -2 ENDIF, mod(-4294967294 * x, 2 ^ 64))
		tooLarge(x: int): int =
		  LET small: int = mod(mod(x, 8) - 9, 2),
		      below: subrange(-9, -2) = IF -9 <= x + 1 AND x + 1 < -1 THEN x + 1 ELSE -2 ENDIF,
		      large: nat = IF 0 <= below - 1 THEN below - 1 ELSE 2 ^ 63 + 5 ENDIF
		  IN IF small < large THEN 0 ELSE large ENDIF
		f(x: subrange(-3, 12), y: int): [int, int] = (tooSmall(x), tooLarge(y))`, []string{"-3", "-5"}, []string{"12", "7"})
}

func TestAnUpdateInsideAFieldThatItHasReshaped(t *testing.T) {
	const want = "((# a := box(2) #), (# a := 1, b := box(3) #), (box(4), 2))"
	spec, err := open(theoryOf("d: DATATYPE BEGIN box(v: nat): box? END d  r: [# a: nat #] = (# a := 1 #)"))
	if err != nil {
		t.Fatal(err)
	}
	got, err := oracle(spec, "(r WITH [`a |-> box(1), `a`v := 2], r WITH [`b |-> box(1), `b`v := 3], (1, 2) WITH [`1 |-> box(1), `1`v := 4])", 0)
	if err != nil || got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
