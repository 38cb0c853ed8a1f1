package sample

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
)

func between(lo, hi int64) *types.Type { return types.Range(big.NewInt(lo), big.NewInt(hi)) }

func function(from, to *types.Type) *types.Type {
	return &types.Type{Kind: types.Func, Params: []*types.Type{from}, Result: to}
}

func listOf(item *types.Type) *types.Type {
	t := &types.Type{Kind: types.Data, Notation: types.List, Family: "list", Text: "list"}
	t.Fields = []types.Field{{Name: "car", Type: item}, {Name: "cdr", Type: t}}
	t.Constructors = []types.Constructor{{Name: "null"}, {Name: "cons", Fields: []int{0, 1}}}
	return t
}

func TestExhaustionMeetsEachValueOnce(t *testing.T) {
	ts := []*types.Type{between(-1, 1), function(between(0, 2), types.Boolean)}
	seen := map[[2]string]bool{}
	for k := range Count(ts) {
		seen[[2]string(Each(Combination(ts, k), (*Sample).Text))] = true
	}
	if Count(ts) != 24 || len(seen) != 24 {
		t.Errorf("counted %d cases and met %d, want 24", Count(ts), len(seen))
	}
	for _, endless := range []*types.Type{types.Int, between(1, 0), listOf(types.Boolean), function(between(0, 16), types.Boolean)} {
		if n := Count([]*types.Type{endless}); n <= MaxCount {
			t.Errorf("%v is to be exhausted in %d cases", endless, n)
		}
	}
}

func TestRandomNumbersStayInBoundsAndReachThem(t *testing.T) {
	g := Generator{Rand: rand.New(rand.NewPCG(1, 2)), Ends: true, Reach: 100}
	var bounded, unbounded []int64
	for range 1000 {
		drawn := g.Draw([]*types.Type{between(-5000, 1<<40), types.Int})
		bounded, unbounded = append(bounded, drawn[0].number.Int64()), append(unbounded, drawn[1].number.Int64())
	}
	if lo, hi := slices.Min(bounded), slices.Max(bounded); lo != -5000 || hi != 1<<40 {
		t.Errorf("a bounded number ran from %d to %d", lo, hi)
	}
	if lo, hi := slices.Min(unbounded), slices.Max(unbounded); lo < -100 || lo >= 0 || hi <= 0 || hi > 100 {
		t.Errorf("a number with a reach of 100 ran from %d to %d", lo, hi)
	}
}

func TestShrinkingFindsTheLeastCase(t *testing.T) {
	hasLarge := func(samples []*Sample) bool {
		for list := samples[0]; list.tag == 1; list = list.parts[1] {
			if num.GreaterInt(list.parts[0].number, 36) {
				return true
			}
		}
		return false
	}
	g := Generator{Rand: rand.New(rand.NewPCG(1, 2))}
	for found := 0; found < 50; {
		least := g.Draw([]*types.Type{listOf(types.Int)})
		if !hasLarge(least) {
			continue
		}
		found++
		Shrink(least, func(smaller []*Sample) bool {
			if hasLarge(smaller) {
				least = smaller
			}
			return hasLarge(smaller)
		})
		if got := least[0].Text(); got != "(: 37 :)" {
			t.Fatalf("shrunk to %s", got)
		}
	}
}
