package symbolic_test

import (
	"fmt"
	"regexp"
	"testing"

	"pvsgo/runtime/value"
)

func TestEverySearchGivesTheSameAnswer(t *testing.T) {
	const forward, backward, both = 1, 2, 3
	for _, c := range []struct {
		model, invariant string
		directions       int
		want             string // a regular expression
	}{
		{"bakery.pvs", "exclusive", backward, `safe`},
		{"bakery.pvs", "exclusive", forward, `endless`},
		{"cash_machine.pvs", "solvent", both, `\[insert type_pin\(0\)( withdraw\(1\)){3}\]`},
		{"cash_machine.pvs", "", both, `\[insert( type_pin\(1\)){3}\]`},
		{"ledger", "solvent", both, `safe`},
		{"ledger from endowed", "solvent", backward, `safe`},
		{"ledger from endowed", "rich", both, `\[debit\([37], 5\) debit\([37], 5\)\]`},
		{"queue", "positive", forward, `safe`},
		{"queue", "unlucky", both, `\[put\(13\) (put\(14\) get|get put\(14\))\]`},
		{"queue", "", forward, `safe`},
		{"tokens", "fair", both, `safe`},
		{"tokens", "rootless", both, `\[take\(id!2\) give\(id!2\) take\(id!1\)\]`},
		{"tank", "contained", backward, `safe`},
		{"tank", "", both, `\[pour\(\d+/\d+\) pour\(\d+/\d+\)\]`},
		{"evens", "not_seven", both, `safe`},
		{"evens", "not_eight", both, `\[add\(4\)\]`},
		{"slots", "small", both, `safe`},
		{"slots", "light", both, `\[store\(6\) move store\(9\)\]`},
		{"club", "orderly", both, `\[join\(user!1\) promote\(user!1\) leave\(user!1\)\]`},
		{"mutex", "exclusive", both, `safe`},
		{"overdraft", "anything", forward, `\[spend\(3\) spend\(3\)\] faults`},
	} {
		for _, direction := range []int{forward, backward} {
			for _, mixed := range []bool{true, false} {
				if c.directions&direction == 0 {
					continue
				}
				t.Run(fmt.Sprintf("%s,%s,backward=%v,mixed=%v", c.model, c.invariant, direction == backward, mixed), func(t *testing.T) {
					withSubject(t, c.model, c.invariant, mixed, direction == backward, func(s *subject) {
						if got := s.search(direction == backward); !regexp.MustCompile("^" + c.want + "$").MatchString(got) {
							t.Errorf("got %s, want %s", got, c.want)
						}
					})
				})
			}
		}
	}
}

func TestTheSolverHearsNoQuestionTwice(t *testing.T) {
	withSubject(t, "ledger", "solvent", true, false, func(s *subject) {
		s.search(false)
		first := s.Stats()
		s.search(false)
		if again := s.Stats(); first.Questions == 0 || again.Questions != first.Questions || again.Formulas != first.Formulas {
			t.Errorf("a search took %+v, and with its repeat %+v", first, again)
		}
	})
}

func TestTransformsArePrinted(t *testing.T) {
	for _, c := range []struct {
		model, formula, protocol string
		backward                 bool
		want                     string
	}{
		{"bakery.pvs", "s`a = 0", "p_take", false, "s`p = waiting AND s`a = s`b + 1"},
		{"bakery.pvs", "s`a < s`b", "q_take", true, "s`q = idle"},
		{"cash_machine.pvs", "solvent", "withdraw", false, "(s`shows = menu AND s`free <= 2 AND s`balance >= 0)\nOR (s`shows = menu AND s`free = 0 AND s`balance > -3)"},
		{"cash_machine.pvs", "NOT solvent(s)", "withdraw", true, "s`shows = menu AND s`free = 0 AND s`balance > 0"},
		{"ledger", "solvent", "credit", false, "EXISTS (v1: nat, v2: posnat): FORALL (i: nat): IF v1 = i THEN s`funds(v1) - v2 ELSE s`funds(i) ENDIF >= 0"},
		{"queue", "s`items = (: 1 :)", "put", false, "EXISTS (v1: int): s`items = (: 1, v1 :) AND s`size > 0 AND v1 > 0"},
		{"tokens", "fair", "give", false, "EXISTS (v1: id): nobody?(s`lock) AND s`previous /= v1"},
		{"evens", "s = 1", "add", false, "floor((s - 1) / 2) >= 0 AND s = 2 * floor((s - 1) / 2) + 1"},
	} {
		withSubject(t, c.model, c.formula, true, false, func(s *subject) {
			var instances []value.Value
			for i, protocol := range s.protocols {
				if protocol == c.protocol {
					instances = append(instances, s.instances[i])
				}
			}
			got := must(s.Transform(s.bad.Predicate, instances, c.backward))
			if got != c.want {
				t.Errorf("%s takes %s to\n%q", c.protocol, c.formula, got)
			}
			withSubject(t, c.model, got, true, false, func(*subject) {}) // it reads back in
		})
	}
}
