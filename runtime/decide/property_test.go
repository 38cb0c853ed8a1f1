package decide

import (
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pvsgo/runtime/num"
	"pvsgo/runtime/smt"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

func between(lo, hi int64) *types.Type { return types.Range(big.NewInt(lo), big.NewInt(hi)) }

var (
	colour = &types.Type{Kind: types.Enum, Family: "colour", Constructors: []types.Constructor{{Name: "red"}, {Name: "green"}, {Name: "blue"}}}
	option = &types.Type{
		Kind: types.Data, Family: "option", Fields: []types.Field{{Name: "item", Type: between(0, 1)}},
		Constructors: []types.Constructor{{Name: "none"}, {Name: "some", Fields: []int{0}}},
	}
	pair = &types.Type{Kind: types.Func, Params: []*types.Type{between(0, 1)}, Result: between(0, 2)}
)

// A world gives a value, known or not, to each unknown of a formula.
type world struct {
	c                   *sym.Context
	x, y, z, a, b, o, f value.Value
}

// A formula computes a term in a world of symbols, and the plain truth in any other.
type formula func(w *world) value.Value

// A generator makes formulas. If open, x is any integer and y any real, of which worlds are only samples.
type generator struct {
	*rand.Rand
	open bool
}

func (g generator) symbols(c *sym.Context) *world {
	x, y := between(-2, 2), between(-1, 2)
	if g.open {
		x, y = types.Int, types.Real
	}
	return &world{
		c, value.Symbol("x", x), value.Symbol("y", y), value.Symbol("z", between(1, 3)),
		value.Symbol("a", colour), value.Symbol("b", colour), value.Symbol("o", option), value.Symbol("f", pair),
	}
}

// worlds varies the numbers in full, and the rest at random.
func (g generator) worlds() (all []*world) {
	c := sym.New(sym.Options{})
	options := []value.Value{value.Enum(option, 0), value.Construct(option, 1, value.Int(0)), value.Construct(option, 1, value.Int(1))}
	for i := range int64(5 * 4 * 3 * 4) {
		y := num.Int(i/5%4 - 1)
		if g.open {
			y = num.Div(num.MulInt(y, 1+g.Int64N(3)), num.Int(1+g.Int64N(3)), "")
		}
		all = append(all, &world{
			c, value.Int(i%5 - 2), value.Number(y), value.Int(i/20%3 + 1),
			value.Enum(colour, g.IntN(3)), value.Enum(colour, g.IntN(3)), options[g.IntN(3)],
			value.Array(pair, value.Int(g.Int64N(3)), value.Int(g.Int64N(3))),
		})
	}
	return all
}

func (g generator) number(depth int) formula {
	k := value.Int(g.Int64N(7) - 3)
	if depth == 0 {
		return []formula{
			func(w *world) value.Value { return w.x },
			func(w *world) value.Value { return w.y },
			func(w *world) value.Value { return w.z },
			func(w *world) value.Value { return k },
		}[g.IntN(4)]
	}
	m, n, p := g.number(depth-1), g.number(g.IntN(depth)), g.truth(depth-1)
	divisor := []formula{
		func(w *world) value.Value { return w.z },
		func(w *world) value.Value { return value.Neg(w.z) },
		func(w *world) value.Value { return value.Add(value.Add(w.x, w.x), value.Int(1)) },
		func(w *world) value.Value { return value.Int(2) },
		func(w *world) value.Value { return value.Int(-3) },
	}[g.IntN(5)]
	forms := []formula{
		m,
		func(w *world) value.Value { return value.Add(m(w), n(w)) },
		func(w *world) value.Value { return value.Sub(m(w), n(w)) },
		func(w *world) value.Value { return value.Mul(k, m(w)) },
		func(w *world) value.Value { return value.Mul(m(w), n(w)) },
		func(w *world) value.Value { return value.If(p(w), m(w), n(w)) },
		func(w *world) value.Value { return value.Floor(m(w)) },
		func(w *world) value.Value { return w.c.Div(m(w), divisor(w), "") },
		func(w *world) value.Value { return w.c.FloorDiv(m(w), divisor(w), "") },
		func(w *world) value.Value { return w.c.Mod(m(w), divisor(w), "") },
		func(w *world) value.Value { return w.c.Apply(w.f, w.c.Mod(w.x, value.Int(2), ""), "") },
		func(w *world) value.Value { return value.If(value.Is(w.o, 1), value.Access(w.o, 0), k) },
	}
	return forms[g.IntN(len(forms))]
}

func (g generator) truth(depth int) formula {
	tag := g.IntN(3)
	m, n := g.number(g.IntN(depth+1)), g.number(g.IntN(depth+1))
	forms := []formula{
		func(w *world) value.Value { return value.Less(m(w), n(w)) },
		func(w *world) value.Value { return value.LessEq(m(w), n(w)) },
		func(w *world) value.Value { return value.Equal(m(w), n(w)) },
		[]formula{
			func(w *world) value.Value { return value.Is(w.a, tag) },
			func(w *world) value.Value { return value.Is(w.b, tag) },
			func(w *world) value.Value { return value.Equal(w.a, w.b) },
			func(w *world) value.Value {
				return value.Equal(w.o, value.Construct(option, 1, value.Sub(w.z, value.Int(1))))
			},
		}[g.IntN(4)],
	}
	if depth > 0 {
		p, q, r := g.truth(depth-1), g.truth(g.IntN(depth)), g.truth(0)
		forms = append(forms, []formula{
			func(w *world) value.Value { return value.And(p(w), q(w)) },
			func(w *world) value.Value { return value.Or(p(w), value.Not(q(w))) },
			func(w *world) value.Value { return value.Equal(p(w), q(w)) },
			func(w *world) value.Value { return value.If(r(w), p(w), q(w)) },
			func(w *world) value.Value { return value.Not(everyZ(w, p)) },
		}[g.IntN(5)])
	}
	return forms[g.IntN(len(forms))]
}

// everyZ returns FORALL z: p.
func everyZ(w *world, p formula) value.Value {
	signature := &value.Signature{Names: []string{"z"}, Type: &types.Type{Kind: types.Func, Params: []*types.Type{between(1, 3)}, Result: types.Boolean}}
	body := sym.Lambda1(signature, func(_ *sym.Context, z value.Value) value.Value {
		inner := *w
		inner.z = z
		return p(&inner)
	})
	if w.x.IsTerm() {
		return w.c.Forall(body, "")
	}
	return w.c.ForallIn(body, value.Int(1), value.Int(3), "")
}

// agreesWithBruteForce walks trees of random conditions, and holds each verdict and
// bound against the worlds that take the same path. It returns how many were decided.
func agreesWithBruteForce(t *testing.T, strategy sym.Strategy, trees int) (decided int) {
	for seed := range uint64(trees) {
		g := generator{rand.New(rand.NewPCG(seed, 1)), seed%2 == 1}
		c := sym.New(sym.Options{})
		symbols := g.symbols(c)
		var walk func(worlds []*world, depth int)
		walk = func(worlds []*world, depth int) {
			if bounder, ok := strategy.(sym.Bounder); ok {
				n := g.number(2)
				bound, ok := bounder.UpperBound(c, n(symbols))
				if ok && slices.ContainsFunc(worlds, func(w *world) bool { return num.Less(bound, n(w).Num()) }) {
					t.Fatalf("seed %d: %v exceeds %v under %v", seed, n(symbols), bound, c.Facts())
				}
			}
			p := g.truth(2)
			cond := p(symbols)
			for !cond.IsTerm() {
				p = g.truth(2)
				cond = p(symbols)
			}
			var byTag [2][]*world
			for _, w := range worlds {
				tag := p(w).Tag()
				byTag[tag] = append(byTag[tag], w)
			}
			verdict := strategy.Decide(c, cond)
			if verdict == sym.True && byTag[0] != nil || verdict == sym.False && byTag[1] != nil {
				t.Fatalf("seed %d: %v is not %v under %v", seed, cond, verdict, c.Facts())
			}
			if verdict != sym.Undecided {
				decided++
			}
			if depth > 0 {
				branches(c, cond, func(tag int) { walk(byTag[tag], depth-1) })
			}
		}
		walk(g.worlds(), 3)
	}
	return decided
}

func branches(c *sym.Context, cond value.Value, run func(tag int)) {
	tag, fork := c.Choose(cond)
	for run(tag); fork != nil; run(tag) {
		if tag = fork.Next(); tag < 0 {
			return
		}
	}
}

// tireless is Assert with no ration on its splits.
type tireless struct{ asserter }

func (s *tireless) Decide(c *sym.Context, cond value.Value) sym.Verdict {
	s.waste = 0
	return s.asserter.Decide(c, cond)
}

func TestAssertAgreesWithBruteForce(t *testing.T) {
	const trees = 600
	if decided := agreesWithBruteForce(t, &tireless{}, trees); decided < trees {
		t.Errorf("only %d conditions were decided", decided)
	}
}

func TestSolverAgreesWithBruteForce(t *testing.T) {
	needZ3(t)
	solver := smt.New(smt.Options{})
	defer solver.Close()
	const trees = 30
	if decided := agreesWithBruteForce(t, solver, trees); decided < trees {
		t.Errorf("only %d conditions were decided", decided)
	}
	if err := solver.Err(); err != nil {
		t.Error(err)
	}
}

func needZ3(t *testing.T) {
	t.Helper()
	if HasZ3() {
		return
	}
	if os.Getenv("CI") != "" {
		t.Fatal("z3 is not on PATH: " + HowToInstall)
	}
	t.Skip("z3 is not on PATH")
}
