package agreement

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pvsgo/translate"
	"pvsgo/translate/ir"
)

const conformance = "../../testdata/conformance"

// An example is an expression with its right value.
type example struct{ expr, want string }

func TestConformance(t *testing.T) {
	theories := map[string][]example{}
	for _, table := range []string{"cases.tsv", "beyond.tsv"} {
		text, err := os.ReadFile(filepath.Join(conformance, table))
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
			columns := strings.Split(line, "\t")
			theories[columns[0]] = append(theories[columns[0]], example{columns[1], columns[2]})
		}
	}
	for _, where := range slices.Sorted(maps.Keys(theories)) {
		t.Run(where, func(t *testing.T) {
			t.Parallel()
			spec, err := translate.Open(filepath.Join(conformance, where))
			if err != nil {
				t.Fatal(err)
			}
			agree(t, spec, theories[where], settings())
		})
	}
}

// agree runs the examples in each setting, on the interpreter and natively.
func agree(t *testing.T, spec *translate.Spec, examples []example, settings []setting) {
	t.Helper()
	var texts []string
	for _, e := range examples {
		texts = append(texts, e.expr)
		if got, err := oracle(spec, e.expr, 0); err != nil || got != e.want {
			t.Errorf("as lowered: %s = %s, %v; want %s", e.expr, got, err, e.want)
		}
	}
	type entry struct {
		example
		setting setting
		general bool
	}
	var programs []*ir.Program
	var entries []entry
	for _, s := range settings {
		compile := func(e engine) *ir.Program {
			p, err := spec.Expressions(texts, nil, s.options(e))
			if err != nil {
				t.Fatalf("%v: %v", s, err)
			}
			return p
		}
		p := compile(interpreter)
		for i, f := range p.Entries {
			e := entry{examples[i%len(examples)], s, f.General}
			entries = append(entries, e)
			if got, err := interpret(p, f, 0); err != nil || got != e.want {
				t.Errorf("interpreted, %v, general %v: %s = %s, %v; want %s", s, e.general, e.expr, got, err, e.want)
			}
		}
		programs = append(programs, compile(compiler))
	}
	answers := answersOf(t, link(programs...), nil)
	for i, e := range entries {
		if got := answers[i]; got != e.want {
			t.Errorf("native, %v, general %v: %s = %s; want %s", e.setting, e.general, e.expr, got, e.want)
		}
	}
}
