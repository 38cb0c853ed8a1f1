package sym

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

const size = 100

var (
	address = types.Range(big.NewInt(0), big.NewInt(size-1))
	memory  = &types.Type{Kind: types.Func, Text: "memory", Params: []*types.Type{address}, Result: types.Int}
	color   = &types.Type{Kind: types.Enum, Text: "color", Constructors: []types.Constructor{{Name: "red"}, {Name: "green"}, {Name: "blue"}}}

	x    = value.Symbol("x", types.Int)
	at   = value.Symbol("at", address)
	p, q = value.Symbol("p", types.Boolean), value.Symbol("q", types.Boolean)
	mem  = value.Symbol("MEM", memory)
)

// either is an IF as generated code runs it.
func either(c *Context, cond value.Value, then, otherwise func() value.Value) (r value.Value) {
	way, fork := c.Choose(cond)
	for {
		if way == 1 {
			r = then()
		} else {
			r = otherwise()
		}
		if fork == nil {
			return r
		}
		if way = fork.Next(r); way < 0 {
			return fork.Result(0)
		}
	}
}

func constant(n int64) func() value.Value { return func() value.Value { return value.Int(n) } }

func zeros() value.Value { return value.Array(memory, make([]value.Value, size)...) }

func outcome(c *Context, compute func(*Context) value.Value) string {
	v, err := c.Run(func(c *Context) value.Value { return c.Normal(compute(c)) })
	if err != nil {
		return err.Error()
	}
	return v.String()
}

func TestFaults(t *testing.T) {
	c := New(Options{})
	fail := func() value.Value { return value.Add(c.Fail("here", "no case"), x) }
	divide := func() value.Value { return c.Div(x, value.Int(0), "here") }
	read := func() value.Value { return c.Apply(value.Array(memory, x), value.Int(3), "here") }
	global := func() value.Value { return c.Global(NewGlobal("G"), func(*Context) value.Value { return divide() }) }
	under := func(a, b func() value.Value) func() value.Value {
		return func() value.Value { return either(c, p, a, b) }
	}
	for _, test := range []struct {
		run  func() value.Value
		want string
	}{
		{fail, "here: no case"},
		{divide, "here: division by zero"},
		{read, "here: index 3 is out of range 0 to 0"},
		{under(fail, constant(2)), "2"},
		{under(global, constant(2)), "2"},
		{under(fail, fail), "here: no case"},
		{under(divide, read), "IF p THEN x / 0 ELSE [: x :](3) ENDIF"},
		{under(func() value.Value { return either(c, value.Less(fail(), x), constant(1), divide) }, constant(2)), "2"},
		{under(constant(2), func() value.Value { return either(c, q, fail, fail) }), "2"},
		{under(func() value.Value { return c.Check(value.Int(-1), address, "here") }, constant(-1)), "-1"},
	} {
		if got := outcome(c, func(*Context) value.Value { return test.run() }); got != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}

func TestEachFeasibleCaseRunsOnce(t *testing.T) {
	c, shade := New(Options{}), value.Symbol("shade", color)
	var ways []int
	way, fork := c.ChooseCase(shade, [][]int{{0, 2}, {1}})
	for ; way >= 0; way = fork.Next(value.Int(int64(way)), x) {
		ways = append(ways, way)
		if inner, again := c.Choose(shade); way == 1 && (inner != 1 || again != nil) {
			t.Errorf("under green, the choice gives %d, %v", inner, again)
		} else if again != nil {
			for again.Next() >= 0 {
			}
		}
	}
	if got := fmt.Sprint(ways, fork.Result(0), fork.Result(1)); got != "[0 1] IF shade = red OR shade = blue THEN 0 ELSE 1 ENDIF x" {
		t.Error(got)
	}
}

// A recorder decides nothing. It keeps its own copy of the path, as an incremental strategy does.
type recorder struct {
	facts []Fact
	log   []string
}

func (r *recorder) Decide(c *Context, cond value.Value) Verdict {
	kept := c.Retained(r.facts)
	r.facts = append(r.facts[:kept], c.Facts()[kept:]...)
	r.log = append(r.log, fmt.Sprintf("%v after %d of %d facts, %d axioms", cond, kept, len(r.facts), len(c.Axioms())))
	return Undecided
}

func (r *recorder) UpperBound(*Context, value.Value) (num.Num, bool) { return num.Int(0), true }

func TestWhatAStrategySees(t *testing.T) {
	strategy := new(recorder)
	c := New(Options{Strategy: strategy})
	computed := 0
	c.AddAxiom("positive", func(c *Context) value.Value {
		computed++
		return either(c, q, func() value.Value { return p }, func() value.Value { return value.Less(value.Int(0), x) })
	})
	c.Assume(value.Less(x, value.Int(9)))
	if computed != 0 {
		t.Error("the axiom is computed before it is needed")
	}
	global := NewGlobal("G")
	inner := func() value.Value {
		c.Global(global, func(c *Context) value.Value { return either(c, p, constant(1), constant(2)) })
		return either(c, value.Or(p, q), constant(1), constant(2))
	}
	either(c, p, inner, inner)
	want := []string{"p after 0 of 1 facts, 1 axioms", "p after 1 of 1 facts, 1 axioms", "p OR q after 1 of 2 facts, 1 axioms"}
	if !slices.Equal(strategy.log, want) || computed != 1 {
		t.Errorf("the axiom was computed %d times, and the questions were %q", computed, strategy.log)
	}
}

var countdownFunction = NewFunction("countdown", "countdown", []int{1}, types.Int)

// countdown is IF n <= 0 THEN 0 ELSE countdown(n - 1) + 1 ENDIF in the general form.
func countdown(c *Context, n value.Value) value.Value {
	if c.TooDeep() {
		return Deeper(c, "here", "countdown", func() value.Value { return countdown(c, n) })
	}
	frame := c.Enter(countdownFunction)
	if frame.Forked && !c.Unfolds(frame, n) {
		return c.Folded(frame, n)
	}
	defer c.Leave(frame)
	return either(c, value.LessEq(n, value.Int(0)), constant(0), func() value.Value {
		return value.Add(countdown(c, value.Sub(n, value.Int(1))), value.Int(1))
	})
}

func TestUnfolding(t *testing.T) {
	for _, test := range []struct {
		n       value.Value
		options Options
		ifs     int
		folded  bool
	}{
		{value.Int(40_000), Options{}, 0, false},
		{x, Options{}, 1, true},
		{x, Options{Unfold: 2}, 3, true},
		{x, Options{Strategy: new(recorder)}, 2, true},
		{value.Symbol("k", types.Range(big.NewInt(0), big.NewInt(3))), Options{}, 3, false},
		{value.Symbol("w", types.Range(big.NewInt(0), big.NewInt(1<<32))), Options{}, 1, true},
		{value.If(p, value.Int(2), value.Int(9000)), Options{}, 1, false},
	} {
		got := countdown(New(test.options), test.n).String()
		if strings.Count(got, "THEN") != test.ifs || strings.Contains(got, "countdown(") != test.folded {
			t.Errorf("with %+v, countdown(%v) = %s", test.options, test.n, got)
		}
	}
}

// writes makes random updates, in place, under random conditions on the given inputs.
func writes(c *Context, r *rand.Rand, f value.Value, conds, keys []value.Value, depth int) value.Value {
	for range 3 {
		key, seed := keys[r.IntN(len(keys))], r.Uint64()
		if depth == 0 || r.IntN(2) == 0 {
			f = c.Update(f, key, value.Add(c.Apply(f, keys[r.IntN(len(keys))], ""), value.Int(r.Int64N(9))), "")
			continue
		}
		branch := func(side uint64) func() value.Value {
			return func() value.Value { return writes(c, rand.New(rand.NewPCG(seed, side)), f, conds, keys, depth-1) }
		}
		f = either(c, conds[r.IntN(len(conds))], branch(0), branch(1))
	}
	return f
}

func TestSubstitutingGivesTheGroundResult(t *testing.T) {
	identity := func() value.Value {
		return LambdaIn(&value.Signature{Type: memory}, value.Int(0), value.Int(size-1), func(_ *Context, i value.Value) value.Value { return i })
	}
	for seed := range uint64(300) {
		run := func(c *Context, p, q, at, mem value.Value) value.Value {
			keys := []value.Value{value.Int(0), value.Int(1), value.Int(2), value.If(p, value.Int(1), value.Int(3)), at}
			base := []value.Value{zeros(), identity(), mem}[seed%3]
			conds := []value.Value{p, q, value.Less(at, value.Int(2))}
			return c.Normal(writes(c, rand.New(rand.NewPCG(seed, 0)), base, conds, keys[:4+seed%2], 2))
		}
		c, ground := New(Options{}), New(Options{Ground: true})
		normal := run(c, p, q, at, mem)
		for bits := range int64(16) {
			inputs := []value.Value{value.Bool(bits&1 != 0), value.Bool(bits&2 != 0), value.Int(bits >> 2), identity()}
			symbols := map[*value.Term]value.Value{p.Term(): inputs[0], q.Term(): inputs[1], at.Term(): inputs[2], mem.Term(): inputs[3]}
			got, want := ground.Normal(ground.Substitute(normal, symbols)), run(ground, inputs[0], inputs[1], inputs[2], inputs[3])
			if !got.Same(want) {
				t.Fatalf("seed %d, inputs %v: %v\ngives %v\nnot %v", seed, inputs[:3], normal, got, want)
			}
		}
	}
}

func TestExtension(t *testing.T) {
	c := New(Options{})
	short := value.Array(memory, x)
	if got := c.Normal(c.Extend(short, value.Int(1), value.Int(5), "")).String(); got != "[: x, 5 :]" {
		t.Error(got)
	}
	if got := c.Normal(c.Extend(short, value.Int(7), value.Int(5), "")).String(); got != "[: x :] WITH [(7) |-> 5]" {
		t.Error(got)
	}
}

func TestLargeQuantifiersStayTerms(t *testing.T) {
	c := New(Options{})
	signature := &value.Signature{Type: &types.Type{Kind: types.Func, Params: []*types.Type{types.Int}, Result: types.Boolean}, Names: []string{"i"}}
	differs := Lambda1(signature, func(_ *Context, i value.Value) value.Value { return value.Not(value.Equal(x, i)) })
	got := c.ForallIn(differs, value.Int(0), value.Int(1<<40), "").String()
	if got != "x /= 0 AND (FORALL (i: int): NOT (i > 0 AND i <= 1099511627776) OR x /= i)" {
		t.Error(got)
	}
}

// step is a machine step as generated code has it.
func step(c *Context, pc, f value.Value) (value.Value, value.Value) {
	f = c.Update(f, pc, value.Add(c.Apply(f, pc, ""), value.Int(1)), "")
	next := value.Add(pc, value.Int(1))
	if way, _ := c.Choose(value.Less(next, value.Int(size))); way == 0 {
		next = value.Int(0)
	}
	return c.CheckRange(next, 0, size-1, address, ""), f
}

func TestKnownStepsDoNotAllocate(t *testing.T) {
	c, pc, f := New(Options{}), value.Int(0), mem
	for i := range int64(size) {
		f = c.Update(f, value.Int(i), value.Int(0), "")
	}
	if n := testing.AllocsPerRun(1000, func() { pc, f = step(c, pc, f) }); n != 0 {
		t.Errorf("%v allocations a step", n)
	}
}

func BenchmarkKnownStep(b *testing.B) {
	c, pc, f := New(Options{}), value.Int(0), zeros()
	for range b.N {
		pc, f = step(c, pc, f)
	}
}
