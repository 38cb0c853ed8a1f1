package load

import (
	"testing"

	"pvsgo/translate/library"
)

// BenchmarkStartUp does what the first answer of a fresh process waits for.
func BenchmarkStartUp(b *testing.B) {
	for b.Loop() {
		parseEmbedded(library.Prelude)
		l := New(Options{})
		theory, err := l.Theory("../../benchmarks/workloads/min_program.pvs@min15")
		if err == nil {
			_, err = l.Expr(theory, "length(sm.exec(100, S1))", nil)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
