package lower_test

import (
	"os"
	"strings"
	"testing"

	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// rows reads a table without its header.
func rows(t *testing.T, path string) (table [][]string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		table = append(table, strings.Split(line, "\t"))
	}
	return table
}

func usesHost(p *ir.Program) bool {
	for _, f := range p.Funcs() {
		if f.Body.Has(func(s *ir.Stmt) bool { return s.Op == ir.Host && s.Text != "pvsgo_fail" }) {
			return true
		}
	}
	return false
}

// expect runs the expression as lowering builds it. A want that starts with "error: " is part of a fault's message.
// The IR of an expression that needs the host is only verified.
func expect(t *testing.T, theory *typed.Theory, text, want string) {
	t.Helper()
	p := lowerExpr(t, theory, text)
	defer verify(t, p)
	if usesHost(p) {
		return
	}
	got, err := interp.Eval(p.Entries[0], 0)
	message, faulty := strings.CutPrefix(want, "error: ")
	switch {
	case err != nil && !(faulty && strings.Contains(err.Error(), message)):
		t.Errorf("%s: %v\nwant %s", text, err, want)
	case err == nil && got.String() != want:
		t.Errorf("%s is %s, want %s", text, got, want)
	}
}

func TestWorkloadsAtTheirSmallestSize(t *testing.T) {
	const folder = "../../benchmarks/workloads/"
	done := map[string]bool{}
	for _, row := range rows(t, folder+"expected.tsv") {
		if !done[row[0]] {
			done[row[0]] = true
			expect(t, open(t, folder+row[0]+".pvs"), row[1]+"("+row[2]+")", row[3])
		}
	}
}

func TestConformance(t *testing.T) {
	const folder = "../../testdata/conformance/"
	for _, row := range append(rows(t, folder+"cases.tsv"), rows(t, folder+"beyond.tsv")...) {
		expect(t, open(t, folder+row[0]), row[1], row[2])
	}
}

func TestCorners(t *testing.T) {
	theory := open(t, "testdata/corners.pvs")
	for _, row := range rows(t, "testdata/corners.tsv") {
		t.Run(row[0], func(t *testing.T) { expect(t, theory, row[0], row[1]) })
	}
}

func TestTruthsOfTheLibrary(t *testing.T) {
	p := lowerAll(t, open(t, "../library/testdata/truths.pvs"))
	for _, f := range p.Entries {
		if len(f.Groups) > 0 || f.Result.Name != "bool" || usesHost(&ir.Program{Entries: []*ir.Func{f}}) {
			continue
		}
		if got, err := interp.Eval(f, 0); err != nil || got.String() != "TRUE" {
			t.Errorf("%s is %v, with the error %v", f.Name, got, err)
		}
	}
	verify(t, p)
}
