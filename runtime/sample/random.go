package sample

import (
	"math/big"
	"math/rand/v2"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
)

// A Generator draws the samples of one case.
type Generator struct {
	*rand.Rand
	// Reach, unless 0, is the greatest magnitude of a number, but for the ends of its type if Ends is set.
	Reach     int64
	Ends      bool
	Mentioned []num.Num // in the spec

	size int // bounds ordinary numbers and lengths
	fuel int // how many more constructors and points the sample in hand may have
	// Hypotheses often relate one input to another, so earlier draws are used again.
	numbers []num.Num
	earlier []*Sample
}

var sizes = []int{1, 2, 3, 5, 8, 12, 20, 50, 100}

func (g *Generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g *Generator, items []T) T { return items[g.IntN(len(items))] }

// Draw returns a sample of each type.
func (g *Generator) Draw(ts []*types.Type) []*Sample {
	g.size, g.numbers, g.earlier = pick(g, sizes), nil, nil
	if g.Reach > 0 {
		g.size = min(g.size, int(g.Reach))
	}
	return Each(ts, func(t *types.Type) *Sample {
		g.fuel = 2 * g.size
		if len(g.earlier) > 0 && g.oneIn(8) {
			if s := pick(g, g.earlier); s != nil && s.t == t {
				return s
			}
		}
		g.earlier = append(g.earlier, g.sample(t))
		return g.earlier[len(g.earlier)-1]
	})
}

func (g *Generator) sample(t *types.Type) *Sample {
	switch {
	case t.Kind == types.Number && simplest(t) == nil:
		return nil
	case t.Kind == types.Number:
		g.numbers = append(g.numbers, g.number(t))
		return &Sample{t: t, number: g.numbers[len(g.numbers)-1]}
	case t.Kind == types.Opaque:
		return &Sample{t: t, tag: g.IntN(min(g.size+1, 4))}
	case t.Kind == types.Func:
		return g.function(t)
	case IsSequence(t):
		items := make([]*Sample, g.spend())
		for i := range items {
			items[i] = g.sample(itemType(t))
		}
		return compound(t, 0, items)
	case t.Kind == types.Record:
		return compound(t, 0, Each(t.Parts(), g.sample))
	}
	tag := g.IntN(len(t.Constructors))
	if t.Notation == types.List && !g.oneIn(g.size/2+2) {
		tag = 1
	}
	for _, field := range fields(t, tag) {
		if field.Contains(func(part *types.Type) bool { return part.Family == t.Family }) {
			if g.fuel--; g.fuel < 0 {
				return simplest(t)
			}
		}
	}
	return compound(t, tag, Each(fields(t, tag), g.sample))
}

// spend returns a length that the fuel allows.
func (g *Generator) spend() int {
	n := g.IntN(max(0, min(g.size, g.fuel)) + 1)
	g.fuel -= n
	return n
}

func (g *Generator) function(t *types.Type) *Sample {
	var keys [][]*Sample
	switch {
	case !hasKeys(t) || g.oneIn(10):
	case Count(t.Params) <= maxTableCells && g.fuel > -maxTableCells*maxTableCells:
		keys = domain(t)
		g.fuel -= len(keys)
	default:
		for i := range g.spend() {
			key := Each(t.Params, g.sample)
			if index := t.Params[0]; key[0] != nil && index.Kind == types.Number && !g.oneIn(4) {
				key[0] = &Sample{t: index, number: nearest(index, num.AddInt(simplest(index).number, int64(i)))}
			}
			if compound(t, 0, key) != nil {
				keys = append(keys, key)
			}
		}
	}
	cells := make([]*Sample, len(keys)+1)
	for i := range cells {
		cells[i] = g.sample(t.Result)
	}
	s := compound(t, 0, cells)
	if s != nil {
		s.keys = keys
	}
	return s
}

var wordSizes = []uint{7, 8, 15, 16, 31, 32, 63, 64}

func (g *Generator) number(t *types.Type) num.Num {
	origin := nearest(t, num.Int(0))
	for range 8 {
		x, exempt := g.candidate(t, origin)
		distance := num.Sub(x, origin)
		inReach := g.Reach == 0 || exempt || !num.GreaterInt(distance, g.Reach) && !num.LessInt(distance, -g.Reach)
		if inReach && num.Equal(x, nearest(t, x)) && (!t.Integer || x.IsInteger()) {
			return x
		}
	}
	return origin
}

// candidate returns a number that may be of type t, and whether it may lie beyond the reach.
func (g *Generator) candidate(t *types.Type, origin num.Num) (x num.Num, exempt bool) {
	near := func(x num.Num) num.Num { return num.AddInt(x, pick(g, []int64{0, 0, -1, 1})) }
	signed := func(x num.Num) num.Num { return num.MulInt(x, pick(g, []int64{1, 1, -1})) }
	bounded := t.Lo != nil && t.Hi != nil
	switch way := g.IntN(16); {
	case way < 2 && len(g.numbers) > 0:
		return near(pick(g, g.numbers)), false
	case way == 2 && len(g.Mentioned) > 0:
		return near(signed(pick(g, g.Mentioned))), g.Ends && bounded
	case way == 3 && t.Hi != nil:
		return near(num.FromBig(t.Hi)), g.Ends
	case way == 4 && t.Lo != nil:
		return near(num.FromBig(t.Lo)), g.Ends
	case way == 5:
		return near(signed(num.FromBig(new(big.Int).Lsh(big.NewInt(1), pick(g, wordSizes))))), g.Ends && bounded
	case way >= 11 && bounded:
		span, wide := new(big.Int).Sub(t.Hi, t.Lo), new(big.Int)
		for wide.BitLen() < span.BitLen()+32 {
			wide.Lsh(wide, 64).Or(wide, new(big.Int).SetUint64(g.Uint64()))
		}
		return num.FromBig(wide.Mod(wide, span.Add(span, big.NewInt(1))).Add(wide, t.Lo)), g.Ends
	case way >= 11 && !t.Integer:
		return signed(num.FromRat(big.NewRat(int64(g.IntN(2*g.size+1)), int64(2+g.IntN(g.size))))), false
	case way == 15:
		return signed(num.Uint(g.Uint64() >> g.UintN(64))), false
	}
	return num.Add(origin, signed(num.Int(int64(g.IntN(g.size+1))))), false
}
