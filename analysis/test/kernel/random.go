package kernel

import (
	"math/big"
	"math/rand/v2"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
)

// A generator draws the samples of one case.
type generator struct {
	*rand.Rand
	reach     int64 // as in Job
	ends      bool
	mentioned []num.Num // in the spec

	size int // bounds ordinary numbers and lengths
	fuel int // how many more constructors and points the sample in hand may have
	// Hypotheses often relate one input to another, so earlier draws are used again.
	numbers []num.Num
	earlier []*sample
}

var sizes = []int{1, 2, 3, 5, 8, 12, 20, 50, 100}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g *generator, items []T) T { return items[g.IntN(len(items))] }

// draw returns a sample of each type.
func (g *generator) draw(ts []*types.Type) []*sample {
	g.size, g.numbers, g.earlier = pick(g, sizes), nil, nil
	if g.reach > 0 {
		g.size = min(g.size, int(g.reach))
	}
	return each(ts, func(t *types.Type) *sample {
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

func (g *generator) sample(t *types.Type) *sample {
	switch {
	case t.Kind == types.Number && simplest(t) == nil:
		return nil
	case t.Kind == types.Number:
		g.numbers = append(g.numbers, g.number(t))
		return &sample{t: t, number: g.numbers[len(g.numbers)-1]}
	case t.Kind == types.Opaque:
		return &sample{t: t, tag: g.IntN(min(g.size+1, 4))}
	case t.Kind == types.Func:
		return g.function(t)
	case isSequence(t):
		items := make([]*sample, g.spend())
		for i := range items {
			items[i] = g.sample(itemType(t))
		}
		return compound(t, 0, items)
	case t.Kind == types.Record:
		return compound(t, 0, each(t.Parts(), g.sample))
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
	return compound(t, tag, each(fields(t, tag), g.sample))
}

// spend returns a length that the fuel allows.
func (g *generator) spend() int {
	n := g.IntN(max(0, min(g.size, g.fuel)) + 1)
	g.fuel -= n
	return n
}

func (g *generator) function(t *types.Type) *sample {
	var keys [][]*sample
	switch {
	case !hasKeys(t) || g.oneIn(10):
	case Count(t.Params) <= maxTableCells && g.fuel > -maxTableCells*maxTableCells:
		keys = domain(t)
		g.fuel -= len(keys)
	default:
		for i := range g.spend() {
			key := each(t.Params, g.sample)
			if index := t.Params[0]; key[0] != nil && index.Kind == types.Number && !g.oneIn(4) {
				key[0] = &sample{t: index, number: nearest(index, num.AddInt(simplest(index).number, int64(i)))}
			}
			if compound(t, 0, key) != nil {
				keys = append(keys, key)
			}
		}
	}
	cells := make([]*sample, len(keys)+1)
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

func (g *generator) number(t *types.Type) num.Num {
	origin := nearest(t, num.Int(0))
	for range 8 {
		x, exempt := g.candidate(t, origin)
		distance := num.Sub(x, origin)
		inReach := g.reach == 0 || exempt || !num.GreaterInt(distance, g.reach) && !num.LessInt(distance, -g.reach)
		if inReach && num.Equal(x, nearest(t, x)) && (!t.Integer || x.IsInteger()) {
			return x
		}
	}
	return origin
}

// candidate returns a number that may be of type t, and whether it may lie beyond the reach.
func (g *generator) candidate(t *types.Type, origin num.Num) (x num.Num, exempt bool) {
	near := func(x num.Num) num.Num { return num.AddInt(x, pick(g, []int64{0, 0, -1, 1})) }
	signed := func(x num.Num) num.Num { return num.MulInt(x, pick(g, []int64{1, 1, -1})) }
	bounded := t.Lo != nil && t.Hi != nil
	switch way := g.IntN(16); {
	case way < 2 && len(g.numbers) > 0:
		return near(pick(g, g.numbers)), false
	case way == 2 && len(g.mentioned) > 0:
		return near(signed(pick(g, g.mentioned))), g.ends && bounded
	case way == 3 && t.Hi != nil:
		return near(num.FromBig(t.Hi)), g.ends
	case way == 4 && t.Lo != nil:
		return near(num.FromBig(t.Lo)), g.ends
	case way == 5:
		return near(signed(num.FromBig(new(big.Int).Lsh(big.NewInt(1), pick(g, wordSizes))))), g.ends && bounded
	case way >= 11 && bounded:
		span, wide := new(big.Int).Sub(t.Hi, t.Lo), new(big.Int)
		for wide.BitLen() < span.BitLen()+32 {
			wide.Lsh(wide, 64).Or(wide, new(big.Int).SetUint64(g.Uint64()))
		}
		return num.FromBig(wide.Mod(wide, span.Add(span, big.NewInt(1))).Add(wide, t.Lo)), g.ends
	case way >= 11 && !t.Integer:
		return signed(num.FromRat(big.NewRat(int64(g.IntN(2*g.size+1)), int64(2+g.IntN(g.size))))), false
	case way == 15:
		return signed(num.Uint(g.Uint64() >> g.UintN(64))), false
	}
	return num.Add(origin, signed(num.Int(int64(g.IntN(g.size+1))))), false
}
