package native_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// grammar gives the forms of each kind of expression, with <kind> for an operand. The first
// few have none. Many can fault: an index, a range, a divisor, an accessor, a COND.
var grammar = map[string][]string{
	"int": {"1", "2", "k", "s'x", "s'y", "s'n", "s'q'length", "length(s'l)",
		"(<int> + <int>)", "(<int> - <int>)", "(<int> * <int>)", "(-<int>)", "mod(<int>, 3)", "mod(<int>, <int>)", "floor(<int> / <int>)",
		"ndiv(<int>, 2)", "expt(2, mod(<int>, 70))", "expt(<int>, 2)", "min(<int>, <int>)", "s'a(<index>)", "s'grid(<index>)(<bool>)", "car(<list>)",
		"nth(<list>, <index>)", "size(<box>)", "ord(<box>)", "sum(<array>, <index>)", "s'q'seq(<index>)", "gcd(<index>, <index>)",
		"IF <bool> THEN <int> ELSE <int> ENDIF", "COND <int> < 1 -> <int>, <bool> -> <int> ENDCOND", "(LET f = <array> IN f(<index>))",
		"CASES <box> OF full(m, b): m + <int>, pair(r): r'u ELSE <int> ENDCASES"},
	"index": {"0", "k", "s'x", "mod(<int>, 3)", "mod(<int>, 3)", "mod(<int>, 4)"},
	"bool": {"TRUE", "s'b", "cons?(s'l)", "(<int> < <int>)", "(<int> = <int>)", "(<int> <= <int>)", "(<bool> AND <bool>)", "(<bool> OR <bool>)",
		"(NOT <bool>)", "(<bool> IFF <bool>)", "full?(<box>)", "flag(<box>)", "(<box> = <box>)", "(<list> = <list>)", "(<array> = <array>)", "member(<int>, <list>)",
		"(FORALL (j: below(3)): s'a(j) < <int>)", "(EXISTS (j: below(s'x)): s'a(j) = <int>)", "every(LAMBDA (j: int): j < <int>)(<list>)"},
	"box": {"empty", "s'boxes(k)", "s'boxes(<index>)", "full(<index>, <bool>)", "pair((# u := <index>, v := <bool> #))", "IF <bool> THEN <box> ELSE <box> ENDIF"},
	"list": {"s'l", "null[int]", "cons[int](<index>, <list>)", "cdr[int](<list>)", "append[int](<list>, (: <int> :))", "reverse[int](<list>)",
		"IF <bool> THEN <list> ELSE <list> ENDIF"},
	"array": {"s'a", "(<array> WITH [(<index>) := <index>])", "(LAMBDA (j: below(3)): mod(j + <int>, 3))", "IF <bool> THEN <array> ELSE <array> ENDIF"},
	"write": {"'x := k", "'x := <index>", "'y := mod(<int>, 5) - 2", "'y := <int>", "'n := mod(<int>, 9) - 3", "'n := mod(s'n * s'n * 4096, 2^62 + 1)", "'b := <bool>", "'a := <array>",
		"'a(<index>) := <index>", "'grid(<index>)(<bool>) := <index>", "'boxes(<index>) := <box>", "'l := <list>", "'l := <list>", "'q'seq(<index>) := <index>",
		"'q := LET m = <index> IN (# length := m, seq := LAMBDA (j: below(m)): j + s'x #)"},
}

const modelFormat = `random: THEORY BEGIN
  box: DATATYPE BEGIN
    empty: empty?
    full(size: below(3), flag: bool): full?
    pair(both: [# u: below(3), v: bool #]): pair?
  END box
  row: TYPE = [below(3) -> below(3)]
  state: TYPE = [# x: below(3), y: subrange(-2, 2), n: int, b: bool, a: row, grid: [below(3) -> [bool -> below(3)]],
                   boxes: [below(3) -> box], l: list[int], q: finseq[int] #]
  action: DATATYPE BEGIN %s END action
  sum(f: row, i: nat): RECURSIVE int = IF i = 0 THEN 0 ELSE f(i - 1) + sum(f, i - 1) ENDIF MEASURE i
  gcd(i, j: nat): RECURSIVE nat = IF j = 0 THEN i ELSE gcd(j, mod(i, j)) ENDIF MEASURE j
  init: state = (# x := 0, y := -1, n := 2, b := FALSE, a := LAMBDA (j: below(3)): j, grid := LAMBDA (j: below(3)): LAMBDA (c: bool): j,
                   boxes := LAMBDA (j: below(3)): full(j, TRUE), l := (: 1, 0 :), q := (# length := 2, seq := LAMBDA (j: below(2)): j #) #)
  pre(act: action, s: state): bool = CASES act OF %s ENDCASES
  post(act: action, s: state): state = CASES act OF %s ENDCASES
  %s
END random
`

func randomModel(seed uint64) (text string, properties []string) {
	r, operand := rand.New(rand.NewPCG(seed, 0)), regexp.MustCompile(`<[a-z]+>`)
	var invent func(kind string, depth int) string
	invent = func(kind string, depth int) string {
		for {
			if form := grammar[kind][r.IntN(len(grammar[kind]))]; depth > 0 || !operand.MatchString(form) {
				return operand.ReplaceAllStringFunc(form, func(inner string) string { return invent(inner[1:len(inner)-1], depth-1) })
			}
		}
	}
	var constructors, pres, posts, definitions []string
	for i := range 40 {
		constructors = append(constructors, fmt.Sprintf("p%d(which: below(2)): p%[1]d?\n", i))
		pres = append(pres, fmt.Sprintf("\np%d(k): %s", i, invent("bool", r.IntN(3))))
		posts = append(posts, fmt.Sprintf("\np%d(k): s WITH [%s, %s]", i, invent("write", 3), invent("write", 2)))
	}
	for i := range 12 {
		properties = append(properties, fmt.Sprint("property", i))
		definitions = append(definitions, fmt.Sprintf("%s(s: state): bool = LET k = 1 IN %s\n", properties[i], invent("bool", 3)))
	}
	text = fmt.Sprintf(modelFormat, strings.Join(constructors, ""), strings.Join(pres, ","), strings.Join(posts, ","), strings.Join(definitions, ""))
	return strings.ReplaceAll(text, "'", "`"), properties
}
