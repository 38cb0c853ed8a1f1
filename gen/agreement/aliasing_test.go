package agreement

import "testing"

// Each example needs just one Share, for a reason of its own, and is wrong without it.
// Random theories meet some of these rarely.
func TestEachReasonToShare(t *testing.T) {
	spec, err := open(theoryOf(`
		Row: TYPE = [below(2) -> int]
		Grid: TYPE = [below(2) -> Row]
		row(a, b: int): Row = (LAMBDA (i: below(2)): 0) WITH [(0) := a, (1) := b]
		grid(a: int): Grid = (LAMBDA (i: below(2)): row(0, 0)) WITH [(0) := row(a, 2), (1) := row(3, 4)]
		show(r: Row): int = 10 * r(0) + r(1)
		poke(r: Row): Row = r WITH [(0) := 9]
		stored: Row = row(1, 2)

		moved_elsewhere(g: Grid): Grid = g WITH [(1) := poke(g(0))]
		read_before(g: Grid, i: below(2)): [Row, Grid] = LET r = g(i) IN (r, g WITH [(0)(0) := 9])
		kept_part(g: Grid): int = LET r = g(0), h = g WITH [(1) := row(5, 6)] IN 100 * show(poke(h(0))) + show(r)
		read_twice(i, j: below(2)): [Row, Row] = LET g = grid(1), r = g(i), s = g(j) IN (poke(r), s)
		each_round(n: nat, r: Row, sum: int): RECURSIVE int =
		  IF n = 0 THEN sum ELSE each_round(n - 1, r, 100 * sum + show(r WITH [(0) := r(0) + 1])) ENDIF MEASURE n
		captured(r: Row): [[int -> int], Row] = (LAMBDA (k: int): k + r(0), poke(r))
		beside(r, s: Row): int = LET t = poke(r) IN 100 * show(t) + show(s)
		listed(r: Row): int = LET l = cons(r, null), s = poke(r) IN 100 * show(s) + show(car(l))`))
	if err != nil {
		t.Fatal(err)
	}
	agree(t, spec, []example{
		{"moved_elsewhere(grid(1))", "[: [: 1, 2 :], [: 9, 2 :] :]"},
		{"read_before(grid(1), 0)", "([: 1, 2 :], [: [: 9, 2 :], [: 3, 4 :] :])"},
		{"kept_part(grid(1))", "9212"},
		{"read_twice(0, 0)", "([: 9, 2 :], [: 1, 2 :])"},
		{"each_round(2, row(1, 2), 0)", "2222"},
		{"captured(row(1, 2))`1(0)", "1"},
		{"LET r = row(1, 2) IN beside(r, r)", "9212"},
		{"listed(row(1, 2))", "9212"},
		{"100 * show(poke(stored)) + show(stored)", "9212"},
	}, []setting{allPasses, ownershipAlone, bothForms})
}
