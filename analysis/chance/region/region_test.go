package region

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"pvsgo/runtime/sample"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	v "pvsgo/runtime/value"
)

type terms = []v.Value

func ranged(name string, lo, hi int64) v.Value {
	return v.Symbol(name, types.Range(big.NewInt(lo), big.NewInt(hi)))
}

func mod(a v.Value, m int64) v.Value   { return v.Primitive(v.OpMod, a, v.Int(m)) }
func times(k int64, a v.Value) v.Value { return v.Mul(v.Int(k), a) }
func is(a v.Value, k int64) v.Value    { return v.Equal(a, v.Int(k)) }

func holdsAt(unknowns, condition, point terms) bool {
	symbols := map[*v.Term]v.Value{}
	for i, u := range unknowns {
		symbols[u.Whole().Term()] = point[i]
		if u.Type().Kind == types.Number && !v.Bounds(u).Contains(point[i].Num()) {
			return false
		}
	}
	c := sym.New(sym.Options{})
	return !slices.ContainsFunc(condition, func(term v.Value) bool { return !c.Substitute(term, symbols).IsTrue() })
}

func randomNumber(r *rand.Rand, xs terms, depth int) v.Value {
	if depth == 0 {
		return v.Add(times([]int64{1, 1, 1, -1, 2, -3, 5}[r.IntN(7)], xs[r.IntN(len(xs))]), v.Int(r.Int64N(7)-3))
	}
	a, b := randomNumber(r, xs, r.IntN(depth)), randomNumber(r, xs, r.IntN(depth))
	if !a.IsTerm() {
		return b
	}
	switch r.IntN(11) {
	case 0:
		return v.Mul(a, b)
	case 1:
		return mod(a, []int64{2, 3, 4, 7, -3}[r.IntN(5)])
	case 2:
		return v.Primitive(v.OpFloorDiv, a, v.Int(2+r.Int64N(5)))
	case 3:
		return v.If(randomCondition(r, xs, 0), a, b)
	case 4:
		return []func(a, b v.Value) v.Value{v.BitAnd, v.BitOr, v.BitXor}[r.IntN(3)](mod(v.Floor(a), 16), terms{xs[0], v.Int(r.Int64N(16))}[r.IntN(2)])
	case 5:
		return v.Primitive(v.OpDiv, a, v.Add(xs[0], v.Int(1)))
	}
	return v.Add(a, b)
}

func randomCondition(r *rand.Rand, xs terms, depth int) v.Value {
	if depth > 0 {
		return []func(a, b v.Value) v.Value{v.And, v.Or}[r.IntN(2)](randomCondition(r, xs, depth-1), v.Not(randomCondition(r, xs, r.IntN(depth))))
	}
	return []func(a, b v.Value) v.Value{v.Less, v.LessEq, v.Less, v.Equal}[r.IntN(4)](randomNumber(r, xs, r.IntN(3)), randomNumber(r, xs, r.IntN(2)))
}

// requireUniform draws each of points about 20 times, and applies a chi-square test at five standard deviations.
func requireUniform(t *testing.T, region *Region, points map[string]bool) {
	t.Helper()
	const each = 20
	random, seen := rand.New(rand.NewPCG(2, 2)), map[string]float64{}
	for range each * len(points) {
		point := fmt.Sprint(region.Draw(random))
		if seen[point]++; !points[point] {
			t.Fatalf("%v: drew %s", region.condition, point)
		}
	}
	chi, n := 0.0, float64(len(points))
	for point := range points {
		chi += (seen[point] - each) * (seen[point] - each) / each
	}
	if chi > n+5*math.Sqrt(2*n)+10 || !region.Uniform() {
		t.Fatalf("%v: chi-square %.0f over %.0f points", region.condition, chi, n)
	}
}

func requireAsEnumerated(t *testing.T, space *Space, condition terms) {
	t.Helper()
	ts, points := sample.Each(space.unknowns, v.Value.Type), map[string]bool{}
	for k := range sample.Count(ts) {
		point := sample.Each(sample.Combination(ts, k), func(s *sample.Sample) v.Value {
			return sym.New(sym.Options{}).Normal(new(sample.Maker).Value(s))
		})
		if holdsAt(space.unknowns, condition, point) {
			points[fmt.Sprint(point)] = true
		}
	}
	region := space.Region(condition, nil)
	if got := region.Count().String(); got != fmt.Sprint(len(points)) {
		t.Fatalf("%v: counted %s, want %d", condition, got, len(points))
	}
	requireUniform(t, region, points)
}

func TestRandomConditionsAgreeWithEnumeration(t *testing.T) {
	xs := terms{ranged("x", 0, 9), ranged("y", -4, 4), ranged("z", 3, 8)}
	space := NewSpace(xs)
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		var condition terms
		for range 1 + r.IntN(3) {
			condition = append(condition, randomCondition(r, xs, r.IntN(3)))
		}
		requireAsEnumerated(t, space, condition)
	}
}

func TestSlantedPolygonsAgreeWithEnumeration(t *testing.T) {
	x, y := ranged("x", -20, 20), ranged("y", -20, 20)
	r, space := rand.New(rand.NewPCG(1, 0)), NewSpace(terms{x, y})
	for range 40 {
		var condition terms
		for range 3 {
			condition = append(condition, v.Less(v.Add(times(r.Int64N(41)-20, x), times(r.Int64N(41)-20, y)), v.Int(r.Int64N(100))))
		}
		requireAsEnumerated(t, space, condition)
	}
}

func TestChainsAgreeWithEnumeration(t *testing.T) {
	var xs, zigzag terms
	for i := range 6 {
		if xs = append(xs, ranged(fmt.Sprint("x", i), 0, 3)); i > 0 {
			zigzag = append(zigzag, v.Equal(v.Less(xs[i-1], xs[i]), v.Bool(i%3 == 1)))
		}
	}
	requireAsEnumerated(t, NewSpace(xs), zigzag)
}

func TestThinPolytopeIsDrawnUniformly(t *testing.T) {
	x, y, z := ranged("x", 0, 30), ranged("y", 0, 30), ranged("z", 0, 30)
	requireAsEnumerated(t, NewSpace(terms{x, y, z}), terms{v.Less(x, y), v.Less(y, z), v.LessEq(v.Add(x, v.Add(y, z)), v.Int(30))})
}

var (
	small  = types.Range(big.NewInt(0), big.NewInt(3))
	option = &types.Type{Kind: types.Data, Family: "option", Fields: []types.Field{{Name: "n", Type: small}, {Name: "b", Type: types.Boolean}},
		Constructors: []types.Constructor{{Name: "none"}, {Name: "one", Fields: []int{0}}, {Name: "two", Fields: []int{0, 1}}}}
	array = &types.Type{Kind: types.Func, Params: []*types.Type{small}, Result: small}
	pair  = &types.Type{Kind: types.Record, Fields: []types.Field{{Name: "i", Type: small}, {Name: "on", Type: types.Boolean}}}
)

func TestStructuredUnknowns(t *testing.T) {
	o, p, a, r := v.Symbol("o", option), v.Symbol("p", option), v.Symbol("a", array), v.Symbol("r", pair)
	options, cells := NewSpace(terms{o, p}), NewSpace(terms{a, r})
	requireAsEnumerated(t, options, nil)
	requireAsEnumerated(t, options, terms{v.Not(v.Equal(o, p))})
	requireAsEnumerated(t, options, terms{v.Is(o, 2), v.Or(v.Access(o, 1), v.Equal(p, v.Construct(option, 1, v.Access(o, 0))))})
	requireAsEnumerated(t, cells, terms{v.Or(r.Field(1), v.Less(v.Application(a, r.Field(0)), v.Application(a, v.Int(1))))})
	k, _ := v.Variable("k", small, 0)
	requireAsEnumerated(t, cells, terms{v.Bind(v.OpExists, types.Boolean, terms{k}, v.And(v.Less(k, r.Field(0)), v.Equal(v.Application(a, k), k)))})
	requireAsEnumerated(t, cells, terms{v.Equal(a, v.Updated(a, terms{r.Field(0)}, v.Int(2), false))})
}

func TestLargeRegions(t *testing.T) {
	const word = 1<<32 - 1
	x, y, z := ranged("x", 1, 1e6), ranged("y", 1, 1e6), ranged("z", 1, 1e6)
	a, b := ranged("a", 0, word), ranged("b", 0, word)
	i, j := v.Symbol("i", types.Int), v.Symbol("j", types.Int)
	p, q := v.Symbol("p", types.Real), v.Symbol("q", types.Real)
	list := &types.Type{Kind: types.Data, Notation: types.List, Family: "list", Constructors: []types.Constructor{{Name: "null"}, {Name: "cons", Fields: []int{0, 1}}}}
	list.Fields = []types.Field{{Name: "car", Type: small}, {Name: "cdr", Type: list}}
	l := v.Symbol("l", list)
	var sorted, inOrder terms
	for k := range 8 {
		if sorted = append(sorted, ranged(fmt.Sprint("s", k), 0, 99)); k > 0 {
			inOrder = append(inOrder, v.Less(sorted[k-1], sorted[k]))
		}
	}
	for name, c := range map[string]struct {
		unknowns, condition terms
		want                string
	}{
		"triangles":     {terms{x, y, z}, terms{v.Less(x, v.Add(y, z)), v.Less(y, v.Add(x, z)), v.Less(z, v.Add(x, y))}, "500000000000500000"},
		"overflow":      {terms{a, b}, terms{v.Less(mod(v.Add(a, b), word+1), a)}, "9223372034707292160"},
		"hyperbola":     {terms{x, y}, terms{v.LessEq(v.Mul(x, y), v.Int(1e6))}, "13970034"},
		"square":        {terms{a}, terms{v.LessEq(v.Mul(a, a), v.Int(1e18))}, "1000000001"},
		"leap years":    {terms{x}, terms{is(mod(x, 4), 0), v.Or(v.Not(is(mod(x, 100), 0)), is(mod(x, 400), 0))}, "242500"},
		"checksum":      {terms{x, y, z}, terms{is(mod(v.Add(x, v.Add(times(3, y), z)), 10), 0)}, "100000000000000000"},
		"diophantine":   {terms{x, y}, terms{is(v.Add(times(3, x), times(5, y)), 1e6)}, "66666"},
		"steep line":    {terms{a, b}, terms{v.LessEq(v.Add(times(1000003, a), times(999983, b)), v.Int(1000003*999983))}, fmt.Sprint(1000004*999984/2 + 1)},
		"mask":          {terms{a}, terms{is(v.BitAnd(a, v.Int(0xfe00707f)), 0x33)}, "32768"},
		"disjoint bits": {terms{a, b}, terms{is(v.BitAnd(a, b), 0)}, "1853020188851841"},
		"sorted":        {sorted, inOrder, "186087894300"},
		"bounded ints":  {terms{i, j}, terms{v.Less(i, j), v.Less(v.Neg(i), j), v.Less(j, v.Int(11))}, "100"},
		"line":          {terms{i, j}, terms{is(v.Add(times(6, i), times(35, j)), 1)}, "infinite"},
		"cycle":         {terms{i, j}, terms{v.Less(i, j), v.Less(j, i)}, "0"},
		"products":      {terms{i, j}, terms{v.Less(v.Int(100), v.Mul(i, j))}, "infinite"},
		"sliver":        {terms{p, q}, terms{v.Less(p, q), v.Less(times(1e9, v.Sub(q, p)), v.Int(1)), v.Less(v.Int(0), p), v.Less(q, v.Int(1))}, "infinite"},
		"crossing":      {terms{p, q}, terms{is(v.Add(p, q), 1), v.Equal(p, times(2, q))}, "1"},
		"whole real":    {terms{p}, terms{v.IsInteger(p), v.Less(v.Int(0), p), v.Less(p, v.Int(5))}, "4"},
		"short list":    {terms{l}, terms{v.Is(l, 1), v.Is(v.Access(l, 1), 0)}, "4"},
		"long list":     {terms{l}, terms{v.Is(l, 1), v.Is(v.Access(l, 1), 1)}, "infinite"},
		"pythagoras":    {terms{i, j}, terms{is(v.Add(v.Mul(i, i), v.Mul(j, j)), 25)}, "12"},
		"wide product":  {terms{a, b}, terms{v.Less(v.Mul(a, b), v.Int(1<<40))}, "not counted"},
		"divisors":      {terms{x, y}, terms{v.LessEq(y, v.Int(4)), is(v.Primitive(v.OpMod, x, y), 0)}, "2083333"},
		"cubic":         {terms{a, b}, terms{is(mod(v.Mul(a, v.Mul(b, b)), 1009), 1)}, "not counted"},
	} {
		t.Run(name, func(t *testing.T) {
			region := NewSpace(c.unknowns).Region(c.condition, nil)
			if got := region.Count().String(); got != c.want {
				t.Fatalf("counted %s, want %s", got, c.want)
			}
			random, seen := rand.New(rand.NewPCG(3, 3)), map[string]bool{}
			for range 200 {
				point := region.Draw(random)
				if seen[fmt.Sprint(point)] = true; (point == nil) != (c.want == "0") || point != nil && !holdsAt(c.unknowns, c.condition, point) {
					t.Fatalf("drew %v", point)
				}
			}
			if len(c.want) > 3 && len(seen) < 50 {
				t.Errorf("only %d of 200 draws differ", len(seen))
			}
		})
	}
}

func TestIndependentPartsAreSolvedOnce(t *testing.T) {
	var xs terms
	for i := range 12 {
		xs = append(xs, ranged(fmt.Sprint("x", i), 0, 9))
	}
	space, total := NewSpace(xs), new(big.Int)
	for path := range 1 << len(xs) {
		var condition terms
		for i, x := range xs {
			condition = append(condition, v.Equal(v.Less(x, v.Int(3)), v.Bool(path>>i&1 == 1)))
		}
		total.Add(total, space.Region(condition, nil).Count().Exact)
	}
	if total.Int64() != 1e12 || len(space.parts) != 2*len(xs) {
		t.Errorf("%v inputs in %d parts", total, len(space.parts))
	}
}

func TestAFoldedCallIsNotCounted(t *testing.T) {
	x := ranged("x", 0, 9)
	region := NewSpace(terms{x}).Region(terms{v.Call("f", []int{1}, types.Boolean, x)}, terms{v.Int(4)})
	if point := region.Draw(rand.New(rand.NewPCG(4, 4))); region.Count() != (Count{}) || region.Uniform() || point[0] != v.Int(4) {
		t.Errorf("counted %v and drew %v", region.Count(), point)
	}
}
