package value

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"testing"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
)

func rangeType(lo, hi int64) *types.Type { return types.Range(big.NewInt(lo), big.NewInt(hi)) }

func functionType(domain, result *types.Type) *types.Type {
	return &types.Type{Kind: types.Func, Text: "[" + domain.Text + " -> " + result.Text + "]", Params: []*types.Type{domain}, Result: result}
}

func listType(item *types.Type) *types.Type {
	t := &types.Type{Kind: types.Data, Notation: types.List, Text: "list[" + item.Text + "]", Family: "list",
		Constructors: []types.Constructor{{Name: "null", Recognizer: "null?"}, {Name: "cons", Recognizer: "cons?", Fields: []int{0, 1}}}}
	t.Fields = []types.Field{{Name: "car", Type: item}, {Name: "cdr", Type: t}}
	return t
}

var (
	natType   = types.Range(big.NewInt(0), nil)
	intList   = listType(types.Int)
	colorType = &types.Type{Kind: types.Enum, Text: "color", Constructors: []types.Constructor{{Name: "red"}, {Name: "green"}, {Name: "i"}}}
	charType  = &types.Type{Kind: types.Data, Notation: types.Char, Text: "char",
		Fields: []types.Field{{Name: "code", Type: natType}}, Constructors: []types.Constructor{{Name: "char", Fields: []int{0}}}}
	stringType = &types.Type{Kind: types.Record, Notation: types.String, Text: "string",
		Fields: []types.Field{{Name: "length", Type: natType}, {Name: "seq", Type: functionType(natType, charType)}}}
	pairType = &types.Type{Kind: types.Record, Notation: types.Tuple, Text: "[real, char]",
		Fields: []types.Field{{Name: "1", Type: types.Real}, {Name: "2", Type: charType}}}
	stateType = &types.Type{Kind: types.Record, Text: "state", Fields: []types.Field{
		{Name: "pc", Type: rangeType(0, 9)}, {Name: "stack", Type: listType(pairType)}, {Name: "name", Type: stringType},
		{Name: "mem", Type: functionType(rangeType(0, 2), types.Int)},
		{Name: "lit", Type: functionType(colorType, functionType(rangeType(-1, 1), types.Boolean))},
	}}

	x, y, n, r = Symbol("x", types.Int), Symbol("y", types.Int), Symbol("n", natType), Symbol("r", types.Real)
	p, q       = Symbol("p", types.Boolean), Symbol("q", types.Boolean)
	stack      = Symbol("STK", intList)
	shade      = Symbol("shade", colorType)
)

func ratio(a, b int64) Value { return Number(num.FromRat(big.NewRat(a, b))) }

func TestSimplifyAndPrint(t *testing.T) {
	oneOrTwo := If(p, Int(1), Int(2))
	for _, c := range []struct {
		v    Value
		want string
	}{
		{Add(Int(math.MaxInt64), Int(1)), "9223372036854775808"},
		{Sub(Int(math.MinInt64), Int(1)), "-9223372036854775809"},
		{Mul(Int(-1<<40), Int(1<<40)), "-1208925819614629174706176"},
		{Sub(Add(n, Int(2)), Int(1)), "n + 1"},
		{Sub(Add(x, y), Add(y, x)), "0"},
		{Sub(Int(3), Mul(Int(2), x)), "3 - 2 * x"},
		{Neg(Add(x, Int(1))), "-x - 1"},
		{Mul(Mul(ratio(1, 3), y), Add(x, Int(1))), "1/3 * y * (x + 1)"},
		{Primitive(OpDiv, x, Mul(x, y)), "x / (x * y)"},
		{Primitive(OpPower, Int(-2), n), "(-2) ^ n"},
		{Primitive(OpMod, Mul(Int(4), x), Int(2)), "0"},
		{Less(Primitive(OpMod, x, Int(4)), Int(4)), "TRUE"},
		{Floor(Add(x, Int(1))), "x + 1"},
		{LessEq(Add(n, Int(2)), Int(1)), "FALSE"},
		{Less(Mul(Int(2), x), Add(Mul(Int(4), y), Int(3))), "x <= 2 * y + 1"},
		{Less(y, x), "x > y"},
		{Less(Mul(Int(2), r), Int(1)), "r < 1/2"},
		{Equal(Mul(Int(2), x), Int(1)), "FALSE"},
		{Or(LessEq(x, y), Equal(y, x)), "x <= y"},
		{And(Less(x, Int(1)), Less(Int(5), x)), "FALSE"},
		{And(Or(p, q), Not(And(p, q))), "(p OR q) AND NOT (p AND q)"},
		{If(p, q, False), "p AND q"},
		{If(Not(p), x, y), "IF p THEN y ELSE x ENDIF"},
		{Add(oneOrTwo, Int(1)), "IF p THEN 2 ELSE 3 ENDIF"},
		{Equal(oneOrTwo, Int(2)), "NOT p"},
		{Is(stack, 1), "cons?(STK)"},
		{Not(Equal(Enum(colorType, 1), shade)), "shade /= green"},
		{Access(If(p, List(intList, x), List(intList)), 0), "x"},
		{If(p, List(intList, x, y), List(intList, y, y)), "(: IF p THEN x ELSE y ENDIF, y :)"},
		{Construct(intList, 1, Int(1), stack), "cons(1, STK)"},
		{Symbol("S", stateType), "S"},
		{Symbol("S", stateType).Field(2).Field(0), "S`name`length"},
		{String(stringType, "a\"'\\\n\x01é"), `"a\"'\\\n\x01é"`},
	} {
		if got := c.v.String(); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func random(r *rand.Rand, t *types.Type) Value {
	many := func(t *types.Type, n int) []Value {
		vs := make([]Value, n)
		for i := range vs {
			vs[i] = random(r, t)
		}
		return vs
	}
	switch {
	case t.Notation == types.String:
		return String(t, string([]rune("a\"\\\x00 λ'")[r.IntN(8):]))
	case t.Notation == types.List:
		return List(t, many(t.Fields[0].Type, r.IntN(3))...)
	case t.Notation == types.Char:
		return Construct(t, 0, Int([]int64{0, '\'', '"', '\\', 'λ', 0xD800}[r.IntN(6)]))
	case t.Word():
		return Int(t.Lo.Int64() + r.Int64N(t.Hi.Int64()-t.Lo.Int64()+1))
	case t.Integer:
		return Mul(Int(r.Int64()), Int(r.Int64N(7)-3))
	case t.Kind == types.Number:
		return ratio(r.Int64N(7)-3, 1+r.Int64N(3))
	case t.Kind == types.Func && t.Params[0].Word():
		return TableFrom(t, t.Params[0].Lo.Int64(), many(t.Result, 3)...)
	case t.Kind == types.Func:
		return Array(t, many(t.Result, 3)...)
	case t.Kind == types.Record:
		var fields []Value
		for _, f := range t.Fields {
			fields = append(fields, random(r, f.Type))
		}
		return Record(t, fields...)
	}
	return Enum(t, r.IntN(len(t.Constructors)))
}

func TestReadTakesWhatIsPrinted(t *testing.T) {
	for seed := range uint64(300) {
		v := random(rand.New(rand.NewPCG(seed, 0)), stateType)
		got, err := Read(stateType, v.String())
		if err != nil || !got.Same(v) || got.Hash() != v.Hash() || !got.Known() || !Equal(got, v).IsTrue() {
			t.Fatalf("%v reads as %v, %v", v, got, err)
		}
		if merged := If(p, v, got); !merged.Same(v) {
			t.Fatalf("%v merges with itself to %v", v, merged)
		}
		for cut := range len(v.String()) {
			if seed < 5 {
				if _, err := Read(stateType, v.String()[:cut]); err == nil {
					t.Fatalf("%s is accepted", v.String()[:cut])
				}
			}
		}
	}
}

func TestReadErrors(t *testing.T) {
	array := functionType(rangeType(0, 2), types.Int)
	for _, c := range []struct {
		t          *types.Type
		text, want string
	}{
		{natType, " -1", "column 2: -1 is out of range"},
		{types.Int, "1/2", "column 1: 1/2 is not an integer"},
		{types.Real, "1/0", "column 1:"},
		{types.Int, "1 2", "column 3: expected the end of the value"},
		{types.Int, "", "column 1: expected a number, but the text ends"},
		{colorType, "pink", "column 1: expected a value of color (red, green, i)"},
		{intList, "(: 1 2 :)", `column 6: expected "," or ":)"`},
		{stateType, "(# pc := 1, pc := 2 #)", "column 13: the field pc is given twice"},
		{stateType, "(# pc := 1 #)", "column 12: the field stack is missing"},
		{array, "[: 1, 2 :]", "has 3 cells, not 2"},
		{array, "LAMBDA (i: below(99999999999)): 0", "fill between 0 and"},
		{stringType, `"ab`, `column 1: this " is never closed`},
		{types.Int, strings.Repeat("(", maxNesting+1), "nested more than"},
	} {
		if v, err := Read(c.t, c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.30s gives %v, %v; want %s", c.text, v, err, c.want)
		}
	}
}

func TestJSON(t *testing.T) {
	v, err := Read(stateType, `(# pc := 1, stack := (: (1/3, 'a') :), name := "<\"", mem := [: 1, 2, 3 :],
		lit := LAMBDA (c: color): LAMBDA (i: subrange(-1, 1)): TRUE #)`)
	if err != nil {
		t.Fatal(err)
	}
	row := `{"first":-1,"cells":[true,true,true]}`
	want := `{"pc":{"term":"x + 1"},"stack":[["1/3","a"]],"name":"\u003c\"","mem":[1,2,3],"lit":[` + row + "," + row + "," + row + "]}"
	if got, _ := SetField(v, 0, Add(x, Int(1))).MarshalJSON(); string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestLongLists(t *testing.T) {
	const length = 300_000
	known := List(intList, make([]Value, length)...)
	if text := known.String(); len(text) != 3*length+4 {
		t.Errorf("the text has %d bytes", len(text))
	}
	if other := List(intList, make([]Value, length)...); !known.Same(other) || known.Hash() != other.Hash() {
		t.Error("equal lists differ")
	}
	open := stack
	for range length / 10 {
		open = Construct(intList, 1, x, open)
	}
	if text := open.String(); !strings.HasPrefix(text, "append((: x, x, ") || !strings.HasSuffix(text, " :), STK)") {
		t.Errorf("got %.40s", text)
	}
}

func TestSharedTermsPrintOnce(t *testing.T) {
	binder, i := Variable("t1", types.Int, 0)
	free, bound := x, i
	for range 200 {
		free, bound = If(Less(free, y), Mul(free, free), free), If(Less(bound, free), Mul(bound, y), bound)
	}
	text := Bind(OpLambda, functionType(types.Int, types.Int), []Value{binder}, Add(free, bound)).String()
	if len(text) > 200*400 || strings.Count(text, "LET") != 1 || strings.Contains(text, "LET t1 =") {
		t.Errorf("%d bytes: %.400s", len(text), text)
	}
}

func TestCountingUnderConditionsStaysSmall(t *testing.T) {
	count := Int(0)
	for i := range 300 {
		count = If(Symbol(fmt.Sprint("c", i), types.Boolean), Add(count, Int(1)), count)
	}
	if bounds := Bounds(count); bounds.Hi.String() != "300" || bounds.Lo.Sign() != 0 || len(count.String()) > 100_000 {
		t.Errorf("the bounds are %v, and the text has %d bytes", bounds, len(count.String()))
	}
}

func TestTermsAreIdenticalAcrossGoroutinesAndCollections(t *testing.T) {
	var results [4]Value
	var group sync.WaitGroup
	for g := range results {
		group.Go(func() {
			for i := range int64(3000) {
				results[g] = Less(Mul(x, y), Int(i))
			}
			runtime.GC()
		})
	}
	group.Wait()
	for _, v := range results {
		if v != Less(Mul(y, x), Int(2999)) {
			t.Errorf("%v is not shared", v)
		}
	}
	if Symbol("x", natType) == x || Symbol("n", types.Range(big.NewInt(0), nil)) != n {
		t.Error("a symbol is not identified by its text and the structure of its type")
	}
}

func BenchmarkAddUnknown(b *testing.B) {
	for total := x; b.Loop(); {
		total = Add(total, y)
	}
}
