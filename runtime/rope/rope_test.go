package rope

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pvsgo/runtime/num"
	"pvsgo/runtime/table"
)

func TestJoinsAndSlicesAgreeWithSlices(t *testing.T) {
	type version struct {
		table *table.Table[int]
		model []int
	}
	random := rand.New(rand.NewPCG(1, 2))
	size := func(v version) num.Num { return num.Int(int64(len(v.model))) }
	versions := []version{{table.Of(nil, 1, 2, 3), []int{1, 2, 3}}, {table.Lazy(0, 1, func(i int64) int { return int(i) + 7 }, nil), []int{7, 8}}}
	for step := range 1500 {
		a, b := versions[len(versions)-1-random.IntN(min(4, len(versions)))], versions[random.IntN(len(versions))]
		var next version
		switch n := len(a.model); {
		case step%5 == 0:
			a.table.Share()
			i := max(n-random.IntN(3), 0)
			next = version{a.table.Extend(int64(i), step), slices.Concat(a.model[:i], []int{step}, a.model[min(i+1, n):])}
		case n > 12000 || step%5 == 1:
			lo, hi := random.IntN(n/4+1), n-random.IntN(n/4+1)
			next = version{Slice(size(a), num.Int(int64(lo)), num.Int(int64(hi-lo)), a.table, nil, ""), a.model[lo:hi]}
		default:
			next = version{Join(size(a), a.table, size(b), b.table, nil, ""), slices.Concat(a.model, b.model)}
		}
		versions = append(versions, next)
	}
	for at, v := range slices.Backward(versions) {
		for i := at % 37; i < len(v.model); i += 37 {
			if got := v.table.Get(int64(i), ""); got != v.model[i] {
				t.Fatalf("version %d has %d at %d, want %d", at, got, i, v.model[i])
			}
		}
	}
}

func TestAChainOfJoinsStaysShallow(t *testing.T) {
	const steps = 1 << 14
	one, chain := table.Of(nil, 1), table.Of[int](nil)
	for n := range int64(steps) {
		if n%3 == 0 {
			chain = Join(num.Int(1), one, num.Int(n), chain, nil, "")
		} else {
			chain = Join(num.Int(n), chain, num.Int(1), one, nil, "")
		}
	}
	if r := origin(chain).whole(); r.size != steps || r.height > 21 {
		t.Errorf("%d cells are %d deep", r.size, r.height)
	}
}
