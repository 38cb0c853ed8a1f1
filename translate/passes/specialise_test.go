package passes_test

import (
	"testing"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/passes"
)

const counterMachine = `
  instr: DATATYPE BEGIN
    load(k: int): load?  plus: plus?  down: down?  again(target: nat): again?  stop: stop?
  END instr
  State: TYPE = [# pc: nat, a, b: int, done: bool #]
  exec(i: instr, s: State): State = LET t = s WITH [pc := pc(s) + 1] IN CASES i OF
    load(k): t WITH [b := k], plus: t WITH [b := a(s) + b(s)], down: t WITH [a := a(s) - 1],
    again(to): IF a(s) = 0 THEN t ELSE s WITH [pc := to] ENDIF, stop: s WITH [done := TRUE] ENDCASES
  listed: list[instr] = (: load(3), plus, down, again(1), stop :)
  sequenced: finseq[instr] = list2finseq(listed)
  tabled: [below(5) -> instr] = LAMBDA (i: below(5)): nth(listed, i)
  cased(i: nat): instr = COND i = 0 -> load(3), i = 1 -> plus, i = 2 -> down, i = 3 -> again(1), ELSE -> stop ENDCOND
  start(n: nat): State = (# pc := 0, a := n, b := 0, done := FALSE #)
`

func TestProgramsAreCompiled(t *testing.T) {
	for _, fetch := range []string{"nth(listed, pc(s))", "sequenced(pc(s))", "tabled(pc(s))", "cased(pc(s))"} {
		for style, run := range map[string]string{
			"the loop halts": `run(s: State, n: nat): RECURSIVE State =
				IF n = 0 OR done(s) THEN s ELSE run(exec(` + fetch + `, s), n - 1) ENDIF MEASURE n`,
			"the step idles": `step(s: State): State = IF done(s) THEN s ELSE exec(` + fetch + `, s) ENDIF
				run(s: State, n: nat): State = iterate(step, n)(s)`,
		} {
			t.Run(fetch+", "+style, func(t *testing.T) {
				wantCompiled(t, counterMachine+run+"\nf(n: nat): int = b(run(start(n), 4 * n))")
			})
		}
	}
}

func TestOpcodesAndStatusMayBeEnumerations(t *testing.T) {
	wantCompiled(t, `
		Opcode: TYPE = {plus, down, again, trade, stop}
		Status: TYPE = {running, halted, failed}
		State: TYPE = [# pc: nat, a, b: int, status: Status #]
		opcode(i: nat): Opcode = COND i = 0 -> plus, i = 1 -> down, i = 2 -> again, ELSE -> stop ENDCOND
		step(s: State): State = IF status(s) /= running THEN s ELSE LET t = s WITH [pc := pc(s) + 1] IN CASES opcode(pc(s)) OF
		  plus: t WITH [b := a(s) + b(s)], down: t WITH [a := a(s) - 1], again: IF a(s) = 0 THEN t ELSE s WITH [pc := 0] ENDIF,
		  trade: s WITH [status := failed], stop: s WITH [status := halted] ENDCASES ENDIF
		f(n: nat): int = b(iterate(step, 4 * n)((# pc := 0, a := n, b := 0, status := running #)))`)
}

func TestAProgramIsNotCountedAtEachStep(t *testing.T) {
	p := compile(t, counterMachine+`
		run(code: list[instr], s: State, n: nat): RECURSIVE State =
		  IF n = 0 OR done(s) OR pc(s) >= length(code) THEN s ELSE run(code, exec(nth(code, pc(s)), s), n - 1) ENDIF MEASURE n
		f(n: nat): int = b(run(listed, start(n), 4 * n))`, passes.Options{Native: true})
	for _, f := range ir.Reachable(p.Entries[0].Words) {
		if f.Name != "nth" && f.Body.Has(func(s *ir.Stmt) bool { return s.Op == ir.Is && s.Args[0].Type.Notation == types.List }) {
			t.Errorf("%s walks the list in\n%s", f.Name, p)
		}
	}
}

func TestARandomSeedIsNoAddress(t *testing.T) {
	if compiles(t, counterMachine+`
		run(s: State, seed: below(2 ^ 31), n: nat): RECURSIVE State =
		  IF n = 0 THEN s ELSE run(exec(cased(mod(seed, 5)), s), mod(1103515245 * seed + 12345, 2 ^ 31), n - 1) ENDIF MEASURE n
		f(n: nat): int = b(run(start(n), 1, n))`) {
		t.Error("random events were compiled as a program")
	}
}

func wantCompiled(t *testing.T, decls string) {
	t.Helper()
	if !compiles(t, decls) {
		t.Error("the program has no loop of its own")
	}
}

// compiles reports whether specialise adds a loop to the word form of f.
func compiles(t *testing.T, decls string) bool {
	t.Helper()
	loops := func(skip ...string) int {
		words := compile(t, decls, passes.Options{Native: true, Skip: skip}).Entries[0].Words
		return count(&ir.Program{Entries: []*ir.Func{words}}, ir.Loop)
	}
	return loops() > loops("specialise")
}
