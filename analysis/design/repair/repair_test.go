package repair

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"pvsgo/analysis/design"
)

func saved(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func fixed(t *testing.T, spec string) *Outcome {
	t.Helper()
	if _, err := exec.LookPath("z3"); err != nil {
		t.Skip("needs z3")
	}
	options := design.Options{Spec: spec}
	report, err := design.Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	outcome, err := Fix(t.Context(), options, report)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func TestRules(t *testing.T) {
	const head = `parts: THEORY BEGIN
  item: TYPE+
  tag: TYPE+
  pair: TYPE+
  label(i: item): tag
  join(a, b: tag): pair
  share(total: nat, among: posnat): nat
END parts
stacks[T: TYPE+]: THEORY BEGIN
  stack: TYPE = list[T]
  top(s: (cons?[T])): T = car(s)
END stacks
t: THEORY BEGIN IMPORTING parts, design
`
	for _, c := range []struct {
		name, before, after string // after is "" if nothing changes
		left                []string
		kept                int // difficulties that stay, besides the one of a text that does not change
	}{
		{name: "relink", before: "f(a: nat, b: posnat): nat = share(b, a)", after: "f(a: nat, b: posnat): nat = share(b, b)"},
		{name: "a condition makes a link fit",
			before: "f(a, b: nat): nat = IF b > 0 THEN share(7, a) ELSE 0 ENDIF",
			after:  "f(a, b: nat): nat = IF b > 0 THEN share(7, b) ELSE 0 ENDIF"},
		{name: "ill-typed, relinked", before: "f(i: item, t: tag): tag = label(t)", after: "f(i: item, t: tag): tag = label(i)"},
		{name: "ill-typed, with an application",
			before: "g(t: tag): nat f(i: item): nat = g(i)", after: "g(t: tag): nat f(i: item): nat = g(label(i))"},
		{name: "a link before an application", before: "f(i: item, t: tag): tag = hole[tag]", after: "f(i: item, t: tag): tag = t"},
		{name: "a variable before a constant", before: "c: item f(i: item): item = hole[item]", after: "c: item f(i: item): item = i"},
		{name: "a constant", before: "c: item f: tag = label(hole[item])", after: "c: item f: tag = label(c)"},
		{name: "nothing declared below", before: "f: tag = label(hole[item]); c: item"},
		{name: "a choice", before: "f(i, j: item): tag = label(hole[item])", left: []string{"link i", "link j"}},
		{name: "equal values are one",
			before: "f(i: item, j: {x: item | x = i}): tag = label(hole[item])", after: "f(i: item, j: {x: item | x = i}): tag = label(i)"},
		{name: "order of declaration", before: "f(z, a: tag): pair = hole[pair]", after: "f(z, a: tag): pair = join(z, a)"},
		{name: "nested", before: "f(i: item, t: tag): pair = hole[pair]", after: "f(i: item, t: tag): pair = join(label(i), t)"},
		{name: "never one input twice", before: "f(t: tag): pair = hole[pair]"},
		{name: "nor an equal one", before: "f(t: tag, u: {x: tag | x = t}): pair = hole[pair]"},
		{name: "a generic theory",
			before: "IMPORTING stacks f(s: list[item], r: (cons?[item])): tag = label(hole[item])",
			after:  "IMPORTING stacks f(s: list[item], r: (cons?[item])): tag = label(top(r))"},
		{name: "nothing from the prelude", before: "f(r: (cons?[item])): tag = label(hole[item])"},
		{name: "no link that loops",
			before: "less(n: posnat): below(n) f(n: nat): RECURSIVE bool = IF n = 0 THEN TRUE ELSE NOT f(hole[nat]) ENDIF MEASURE n",
			after:  "less(n: posnat): below(n) f(n: nat): RECURSIVE bool = IF n = 0 THEN TRUE ELSE NOT f(less(n)) ENDIF MEASURE n"},
		{name: "a result that is a link",
			before: "f(a, b: int): {m: int | m >= a AND m >= b} = IF a > b THEN a ELSE a ENDIF",
			after:  "f(a, b: int): {m: int | m >= a AND m >= b} = IF a > b THEN a ELSE b ENDIF"},
		{name: "a result that is worked out", before: "f(n: nat): nat = n - 1"},
		{name: "a computed argument", before: "f(x: int, p: posnat): real = 1/(x - 1)",
			left: []string{"relink to p (not applied, as it drops the computed value x - 1)"}},
		{name: "a number that a LET works out", before: "f(x: int, p: posnat): real = LET d = x - 1 IN 1/d",
			left: []string{"relink to p (not applied, as it drops the computed value d)"}},
		{name: "an ill-typed computation", before: "f(i: item, n: nat): tag = label(n + 1)",
			left: []string{"relink to i (not applied, as it drops the computed value n + 1)"}},
		{name: "a test that comes too late", before: "f(n: nat, p: posnat): nat = IF share(7, n) > 1 THEN 1 ELSIF n = 0 THEN 2 ELSE 3 ENDIF",
			left: []string{"relink to p (not applied, as a test of this definition would guard n, and may be misplaced)"}},
		{name: "exits that are swapped", before: "g(i: item): posnat f(i: item, n: nat): nat = IF n = 0 THEN share(7, n) ELSE 3 ENDIF",
			left: []string{"add g(i) (not applied, as a test of this definition would guard n, and may be misplaced)"}},
		{name: "a rate that is 1 for now", before: "rate: nat = 1 f(n: nat): nat = n * rate",
			left: []string{"remove n * rate, and use n (not applied, as it may hold only for the present value of rate)"}},
		{name: "a switch that is off", before: "debug: bool = FALSE f(n: nat): nat = IF debug THEN 0 ELSE n ENDIF",
			left: []string{"remove the branch to 0 (not applied, as it may hold only for the present value of debug)"}},
		{name: "a link that hid a difficulty", before: "g(i: item): nat f(i: item, n: posnat): int = g(n) + 10 / n",
			left: []string{"relink to i (not applied, as another difficulty then comes to light)"}},
		{name: "nothing faulty is added", before: "g(i: item): posnat = 1 - 1; f(i: item, n: nat): nat = share(1, n)", kept: 1},
		{name: "a detour", before: "f(n: nat, l: list[nat]): nat = 2 * car(cons(n, l))", after: "f(n: nat, l: list[nat]): nat = 2 * n"},
		{name: "comments in a detour",
			before: "f(n: nat, l: list[nat]): nat = car( % newest\n\tcons(n, l)) % last",
			after:  "f(n: nat, l: list[nat]): nat = % newest\n\tn % last"},
		{name: "a dead ELSE", before: "f(n: nat): int = 2 * IF n >= 0 THEN n  -  1 ELSE 5 ENDIF", after: "f(n: nat): int = 2 * (n  -  1)"},
		{name: "a dead first branch",
			before: "f(n: nat): nat = IF (n < 0) THEN 1 ELSIF (n < 5) THEN 2 ELSE 3 ENDIF", after: "f(n: nat): nat = IF (n < 5) THEN 2 ELSE 3 ENDIF"},
		{name: "a dead ELSIF",
			before: "f(n: nat): nat = IF n < 5 THEN (1) ELSIF n < 3 THEN (2) ELSE 3 ENDIF", after: "f(n: nat): nat = IF n < 5 THEN (1) ELSE 3 ENDIF"},
		{name: "a dead guard", before: "f(n: nat): nat = COND n < 0 -> 1, ELSE -> 2 ENDCOND", after: "f(n: nat): nat = 2"},
		{name: "a dead first guard",
			before: "f(n: nat): nat = COND n < 0 -> 1, n = 0 -> 2, n > 0 -> 3 ENDCOND", after: "f(n: nat): nat = COND n = 0 -> 2, n > 0 -> 3 ENDCOND"},
		{name: "a dead last guard",
			before: "f(n: nat): nat = COND n = 0 -> 2, n > 0 -> 3, n < 0 -> 1 ENDCOND", after: "f(n: nat): nat = COND n = 0 -> 2, n > 0 -> 3 ENDCOND"},
		{name: "a dead branch beside a fault", before: "f(n: nat): nat = IF n < 0 THEN 0 ELSE n - 1 ENDIF", kept: 1},
		{name: "a hidden variable", before: "f(p: posnat): [nat -> nat] = LAMBDA (p: nat): share(1, p)"},
		{name: "two definitions at once",
			before: "f(i: item): tag = label(hole[item]); g(j: item): tag = label(hole[item])",
			after:  "f(i: item): tag = label(i); g(j: item): tag = label(j)"},
		{name: "a dead ELSE after an ELSIF",
			before: "f(n: nat): nat = IF n < 5 THEN 1 ELSIF n > 3 THEN (2) ELSE (3) ENDIF", after: "f(n: nat): nat = IF n < 5 THEN 1 ELSE (2) ENDIF"},
	} {
		t.Run(c.name, func(t *testing.T) {
			outcome := fixed(t, saved(t, "t.pvs", head+c.before+"\nEND t\n"))
			got := strings.TrimSuffix(strings.TrimPrefix(string(outcome.text), head), "\nEND t\n")
			var left []string
			for _, d := range outcome.Report.Difficulties {
				left = append(left, d.Repairs...)
			}
			want, wantLeft := c.after, c.kept
			if want == "" {
				want, wantLeft = c.before, c.kept+1
			}
			if got != want || !slices.Equal(left, c.left) || len(outcome.Report.Difficulties) != wantLeft {
				t.Errorf("got %s\nwant %s\n%d difficulties, with the repairs %q", got, want, len(outcome.Report.Difficulties), left)
			}
		})
	}
}

func TestSearchThatIsCutShortSaysSo(t *testing.T) {
	outcome := fixed(t, saved(t, "t.pvs", `t: THEORY BEGIN IMPORTING design
  goal: TYPE+
  make(a, b, c, d, e, f: int): goal
  g(a, b, c, d, e, f, h, i, j: int): goal = hole[goal]
END t`))
	if left := outcome.Report.Difficulties; len(left) != 1 || strings.Count(left[0].Message, cutShort) != 1 {
		t.Errorf("left %v after\n%s", left, outcome.Diff())
	}
}

func TestExamples(t *testing.T) {
	for _, c := range []struct {
		file, theory string
		changes      []string // old and new
	}{
		{"hull.pvs", "hull_draft", []string{
			"(grown, hole[segment])", "(input, draw_segment(most_recent(hull), candidate))",
			"(most_recent(grown), hole[{l: points | member(candidate, l)}])", "(candidate, grown)",
		}},
		{"sets.pvs", "sets_draft", []string{"store(item, b))", "store(item, kept))"}},
	} {
		t.Run(c.theory, func(t *testing.T) {
			text := contents(t, "../../../examples/design/"+c.file)
			path := saved(t, c.file, text)
			outcome := fixed(t, path+"@"+c.theory)
			if err := outcome.Write(); err != nil {
				t.Fatal(err)
			}
			if contents(t, path) != strings.NewReplacer(c.changes...).Replace(text) || len(outcome.Report.Difficulties) > 0 {
				t.Errorf("%d difficulties are left after\n%s", len(outcome.Report.Difficulties), outcome.Diff())
			}
			if again := fixed(t, path+"@"+c.theory); again.Diff() != "" {
				t.Errorf("a second run changes\n%s", again.Diff())
			}
		})
	}
}

const (
	openText   = "% café\nt: THEORY BEGIN IMPORTING design\n\tf(é: nat): nat = % naïve\n\t\t1 + hole[ % which?\n\t\tnat]\nEND t"
	linkedText = "% café\nt: THEORY BEGIN IMPORTING design\n\tf(é: nat): nat = % naïve\n\t\t1 + % which?\n\t\té\nEND t"
)

func TestBytesAreKept(t *testing.T) {
	windows := func(s string) string { return byteOrderMark + strings.ReplaceAll(s, "\n", "\r\n") }
	for name, encode := range map[string]func(string) string{
		"plain":   func(s string) string { return s },
		"windows": windows,
		"mixed":   func(s string) string { return strings.Replace(s, "\n", "\r\n", 2) },
		"cr":      func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"latin-1": func(s string) string { return strings.Replace(s, "café", "caf\xe9", 1) },
		"utf-16": func(s string) string {
			s, _ = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(windows(s))
			return s
		},
	} {
		t.Run(name, func(t *testing.T) {
			path := saved(t, "my spec.pvs", encode(openText))
			t.Chdir(filepath.Dir(path))
			outcome := fixed(t, "my spec.pvs")
			if _, err := exec.LookPath("patch"); err == nil && name != "utf-16" {
				patch := exec.Command("patch", "-p0", "-o", "patched")
				patch.Stdin = strings.NewReader(outcome.Diff())
				if out, err := patch.CombinedOutput(); err != nil || contents(t, "patched") != encode(linkedText) {
					t.Errorf("patch: %v: %s\n%s", err, out, outcome.Diff())
				}
			}
			if err := os.Chmod(path, 0o662); err != nil {
				t.Fatal(err)
			}
			if err := outcome.Write(); err != nil {
				t.Fatal(err)
			}
			if info, _ := os.Stat(path); contents(t, path) != encode(linkedText) || info.Mode().Perm() != 0o662 {
				t.Errorf("saved %q with the mode %v", contents(t, path), info.Mode())
			}
		})
	}
}

func TestWriteLeavesALaterEdit(t *testing.T) {
	path := saved(t, "t.pvs", openText)
	outcome := fixed(t, path)
	const edited = openText + "\n% more"
	if err := os.WriteFile(path, []byte(edited), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := outcome.Write(); err == nil || contents(t, path) != edited {
		t.Errorf("Write gives %v, and leaves %q", err, contents(t, path))
	}
}
