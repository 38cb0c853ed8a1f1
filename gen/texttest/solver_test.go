//go:build unix

package texttest

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pvsgo/runtime/smt"
	"pvsgo/runtime/sym"
	"pvsgo/translate/interp"
	"pvsgo/translate/passes"
)

// standIn logs its input, and finds everything satisfiable.
const standIn = `while read -r line; do
	printf '%s\n' "$line" >> "$0"
	case $line in
	*'(check-sat'*) echo sat ;;
	'(echo '*) line=${line#'(echo '}; echo "${line%')'}" ;;
	esac
done`

var numbered = regexp.MustCompile(`\b[kS]\d[\d_]*`)

func TestTextNeverReachesTheSolver(t *testing.T) {
	var want []string
	t.Run("plain", func(t *testing.T) { want = solverWords(t, plain()) })
	for _, word := range []string{"assert", "declare-fun", "declare-datatypes", "*"} {
		if !slices.Contains(want, word) {
			t.Fatalf("the solver never saw %s, but only %s", word, want)
		}
	}
	for seed := range *rounds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			if got := solverWords(t, awkward(seed, nil)); !slices.Equal(got, want) {
				t.Errorf("the solver saw %s\nbut with plain text it sees %s", got, want)
			}
		})
	}
}

// solverWords returns all the words that a symbolic run sends, sorted, with no difference between the names that it makes up.
func solverWords(t *testing.T, f filling) []string {
	p, err := f.open(t).Expressions([]string{"symbolic_entry"}, nil, passes.Options{Mode: passes.Symbolic})
	check(t, err)
	log := filepath.Join(t.TempDir(), "log")
	solver := smt.New(smt.Options{Command: []string{"sh", "-c", standIn, log}})
	defer solver.Close()
	_, err = interp.New(p, sym.New(sym.Options{Strategy: solver})).Call(p.Entries[0], 0)
	check(t, err)
	sent, err := os.ReadFile(log)
	check(t, err)
	return slices.Sorted(strings.FieldsFuncSeq(numbered.ReplaceAllString(string(sent), "name"), func(r rune) bool { return strings.ContainsRune("() \n", r) }))
}
