package agreement

import "testing"

// Sequences that are spliced, constants that keep their cells, and datatypes with no cell share one build.
func TestFastPathsOfArraysAndModes(t *testing.T) {
	agreeOn(t, `
		Seq: TYPE = finseq[int]
		s: VAR Seq
		x: VAR int
		push(s, x): Seq = (# length := length(s) + 1, seq := LAMBDA (i: below(length(s) + 1)): IF i >= length(s) THEN x ELSE seq(s)(i) ENDIF #)
		drop(s, (k: nat)): Seq =
		  (# length := max(length(s) - 1, 0), seq := LAMBDA (i: below(max(length(s) - 1, 0))): IF k > i THEN seq(s)(i) ELSE seq(s)(1 + i) ENDIF #)
		insert(s, x, (k: nat)): Seq = (# length := length(s) + 1,
		  seq := LAMBDA (i: below(length(s) + 1)): IF i = k THEN x ELSIF i <= k THEN seq(s)(i) ELSE seq(s)(i - 1) ENDIF #)
		mark(s, x): Seq = (# length := length(s), seq := LAMBDA (i: below(length(s))): IF i /= 2 THEN seq(s)(i) ELSE x + seq(s)(0) ENDIF #)
		digest(s, (i: nat)): RECURSIVE int = IF i >= length(s) THEN 0 ELSE (i + 1) * seq(s)(i) + digest(s, i + 1) ENDIF MEASURE length(s) - i

		Row: TYPE = [below(1500) -> int]
		halvings(n: nat): RECURSIVE nat = IF n = 0 THEN 0 ELSE 1 + halvings(ndiv(n, 2)) ENDIF MEASURE n
		logs: Row = LAMBDA (i: below(1500)): halvings(i)
		rows: [subrange(1, 5) -> Row] = LAMBDA (r: subrange(1, 5)): logs WITH [(r) := -r]
		grid: [below(3) -> Row] = LAMBDA (r: below(3)): LAMBDA (i: below(1500)): halvings(r + i) / (i - 1400) * (i - 1400)

		Mode: DATATYPE BEGIN idle: idle? busy(left: int, queue: list[bool]): busy? done(ok: bool): done? off: off? END Mode
		next(m: Mode): Mode = CASES m OF idle: busy(2, null), done(ok): IF ok THEN off ELSE idle ENDIF, off: idle,
		  busy(n, l): IF n = 0 THEN done(car(l)) ELSE busy(n - 1, cons(TRUE, l)) ENDIF ENDCASES

		run(n: nat, s, (m: Mode), (sum: int)): RECURSIVE int =
		  IF n = 0 THEN sum + digest(s, 0)
		  ELSE LET cell = (rows(mod(n, 5) + 1) WITH [(mod(n, 7)) := n])(mod(n, 4)) + grid(mod(n, 3))(n),
		           t = push(push(s, sum), cell) IN
		    run(n - 1, COND mod(n, 31) = 0 -> insert(t, n, 3), mod(n, 37) = 0 -> mark(drop(t, 5), n), mod(n, 3) = 0 -> drop(t, 0), ELSE -> t ENDCOND,
		        next(m), seq(push(s, 1))(ndiv(length(s), 2)) + ord(m) + IF m = busy(1, (: TRUE :)) THEN 9 ELSE cell ENDIF)
		  ENDIF MEASURE n
		f(n: nat, x: int): int = run(n, push(push(empty_seq, x), 2), idle, x)`,
		[]string{"9", "1"}, []string{"120", "1"}, []string{"90", "100000000000000000000"})
}
