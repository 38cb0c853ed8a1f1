package region

import (
	"math/rand/v2"
	"testing"

	"pvsgo/runtime/num"
	"pvsgo/runtime/value"
)

// Each problem is made around a point, which its projection must therefore keep.
func TestProjectionKeepsEverySolution(t *testing.T) {
	for seed := range uint64(500) {
		r, a := rand.New(rand.NewPCG(seed, 4)), newAlgebra()
		small := func() num.Num { return num.Int(r.Int64N(7) - 3) }
		var p problem
		for range 2 + r.IntN(6) {
			x := a.variable(r.IntN(3) > 0)
			if x.value = small(); !x.whole {
				x.value = num.Div(x.value, num.Int(2), "")
			}
			p = p.extended(x, []interval{{}, from(num.Int(-3)), upTo(num.Int(3)), value.Between(num.Int(-4), num.Int(3))}[r.IntN(4)])
		}
		for range 1 + r.IntN(12) {
			form := a.no
			for range 1 + r.IntN(4) {
				form = a.plus(form, small(), p.vars[r.IntN(len(p.vars))])
			}
			at, _ := a.evaluate(form)
			fact := []*expr{a.equal(form, a.number(at)), a.lessEq(form, a.number(at)), a.less(form, a.number(num.AddInt(at, 1)))}[r.IntN(3)]
			if fact.op != constant {
				p = p.given(fact)
			}
		}
		shadows, ok := a.project(p)
		if !ok {
			t.Fatalf("seed %d: no solution is left", seed)
		}
		for _, s := range shadows {
			if left := a.within(s); !left.Contains(s.x.value) {
				t.Fatalf("seed %d: %v is not in %v", seed, s.x.value, left)
			}
		}
	}
}
