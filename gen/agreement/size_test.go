package agreement

import (
	"fmt"
	"strings"
	"testing"

	"pvsgo/gen/emit"
	"pvsgo/runtime/fault"
	"pvsgo/translate/ir"
)

func repeated(n int, separator string, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, separator)
}

// numbered puts each number below n into the format.
func numbered(n int, separator, format string) string {
	return repeated(n, separator, func(i int) string { return fmt.Sprintf(format, i) })
}

const total = `
  total(l: list[int], so_far: int): RECURSIVE int = IF null?(l) THEN so_far ELSE total(cdr(l), 3 * mod(so_far, 1009) + car(l)) ENDIF MEASURE length(l)
`

// shapes give theories of any size n, each with a function f on naturals.
var shapes = map[string]func(n int) string{
	"list": func(n int) string {
		return total + "f(x: nat): int = total((: " + numbered(n, ", ", "-%d") + " :), x)"
	},
	"list of records": func(n int) string {
		return `Item: TYPE = [# name: string, size: lift[real], sure: bool #]
			items: list[Item] = (: ` + numbered(n, ", ", `(# name := "a\n%[1]d", size := up(%[1]d.5), sure := TRUE #)`) + ` :)
			f(x: nat): Item = nth(items, mod(x, length(items)))`
	},
	"computed list": func(n int) string {
		return total + "f(x: nat): int = total((: " + numbered(n, ", ", "mod(x, 1%d)") + " :), x)"
	},
	"array": func(n int) string {
		return fmt.Sprintf("cells: [below(%d) -> int] = [: %s :]\n", n, numbered(n, ", ", "7%d")) +
			fmt.Sprintf("f(x: nat): int = LET i = mod(x, %d), changed = cells WITH [(i) := 1] IN cells(i) + changed(i) + changed(0)", n)
	},
	"cond": func(n int) string {
		return "g(x: nat): [int, bool] = COND " + numbered(n, ",\n", "x = %[1]d -> (7%[1]d, TRUE)") + ", ELSE -> (x, FALSE) ENDCOND\n" +
			"f(x: nat): int = IF g(x)`2 THEN g(x)`1 ELSE 0 ENDIF"
	},
	"sum": func(n int) string {
		return "f(x: nat): int = " + numbered(n, " +\n", "mod(x, 1%d)")
	},
	"lets": func(n int) string {
		step := func(i int) string { return fmt.Sprintf("v%d = mod(v%[2]d * v%[2]d + x, 1009)", i+1, i) }
		return fmt.Sprintf("f(x: nat): int = LET v0 = 2, %s IN v%d", repeated(n/4, ",\n", step), n/4)
	},
}

func theoryOf(decls string) string { return "spec: THEORY BEGIN\n" + decls + "\nEND spec" }

// Go's time for one function grows faster than its length, so none may grow with the spec.
func TestGoFunctionsStayShort(t *testing.T) {
	for name, shape := range shapes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			spec, err := open(theoryOf(shape(5000)))
			if err != nil {
				t.Fatal(err)
			}
			p, err := spec.Functions([]string{"f"}, bothForms.options(compiler))
			if err != nil {
				t.Fatalf("%.500v", err)
			}
			for _, f := range p.Funcs() {
				operands := 0
				f.Body.Walk(func(s *ir.Stmt) { operands = max(operands, len(s.Args)) })
				if size := f.Body.Size(); size > 1500 || operands > 256 {
					t.Errorf("%s has %d statements, and one with %d operands", f.Name, size, operands)
				}
			}
			files, err := emit.Main(p)
			if err != nil {
				t.Fatal(err)
			}
			if size := len(files["main_code.go"]); size > 5000*2000 {
				t.Errorf("the code has %d bytes", size)
			}
		})
	}
}

func TestLargeSpecs(t *testing.T) {
	const fields = 100
	specs := map[string]string{
		"record": "Wide: TYPE = [# " + numbered(fields, ", ", "f%d: int") + " #]\n" +
			"turn(r: Wide): Wide = r WITH [" + repeated(fields, ", ", func(i int) string { return fmt.Sprintf("f%d := r`f%d", i, (i+1)%fields) }) + "]\n" +
			"f(x: nat): int = LET r: Wide = (# " + numbered(fields, ", ", "f%[1]d := %[1]d") + " #) IN iterate(turn, x)(r)`f7 + r`f8",
	}
	for name, shape := range shapes {
		specs[name] = shape(800)
	}
	for name, decls := range specs {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			agreeOn(t, decls, []string{"3"}, []string{"797"}, []string{"1234"})
		})
	}
}

func TestDeepRecursion(t *testing.T) {
	spec, err := open(theoryOf(`
		depth(n: nat): RECURSIVE nat = IF n = 0 THEN 0 ELSE mod(depth(n - 1), 100000000) + 1 ENDIF MEASURE n
		endless(n: int): RECURSIVE int = IF n = 0 THEN 0 ELSE mod(endless(n + 1), 7) + 1 ENDIF MEASURE n
		f(n: int): int = IF n >= 0 THEN depth(n) ELSE endless(-n) ENDIF`))
	if err != nil {
		t.Fatal(err)
	}
	p, err := spec.Functions([]string{"f"}, allPasses.options(compiler))
	if err != nil {
		t.Fatal(err)
	}
	if outputs, err := native(p, []string{"10000000"}); err != nil || outputs[0][0] != "10000000" {
		t.Errorf("depth(10000000) = %v, %v", outputs, err)
	}
	_, err = native(p, []string{"-1"})
	if want := fmt.Sprintf("recursion of endless is deeper than %d calls", fault.MaxDepth); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "goroutine") {
		t.Errorf("endless(1) gives %v; want %q", err, want)
	}
}
