package host

import (
	"errors"
	"io"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

func connect(t *testing.T, in io.Reader) *strings.Builder {
	var out strings.Builder
	Connect(in, &out, &out)
	t.Cleanup(func() { Connect(os.Stdin, os.Stdout, os.Stderr) })
	return &out
}

func run(name string, args ...value.Value) value.Value { return New(Op{Name: name}).Ground(args...) }

func TestAttemptWritesOnlyIfItFinishes(t *testing.T) {
	for _, c := range []struct {
		name, want string
		rest       func() bool
		err        error
	}{
		{"finished", "abc", func() bool { return true }, nil},
		{"given up", "", func() bool { return false }, nil},
		{"input", "", func() bool { return run("pvsgo_peek", value.Int(inputNumber)).Known() }, ErrIrreversible},
		{"clock", "abc", func() bool { return run("pvsgo_clock").Known() }, nil},
		{"sleep", "", func() bool { return run("pvsgo_sleep", value.Int(1)).Known() }, ErrIrreversible},
		{"too much", "", func() bool { Stdout.WriteString(strings.Repeat("x", maxHeld)); return true }, ErrIrreversible},
	} {
		out := connect(t, strings.NewReader("input"))
		err := Attempt(func() bool {
			Stdout.WriteString("a")
			Stderr.WriteString("b")
			Stdout.WriteString("c")
			if err := Flush(); err != nil || out.Len() > 0 {
				t.Errorf("%s: Flush gives %v and writes %q", c.name, err, out)
			}
			return c.rest()
		})
		if !errors.Is(errors.Join(err, Flush()), c.err) || out.String() != c.want || Stdout.midLine != (c.want != "") {
			t.Errorf("%s: got %q, %v; want %q, %v", c.name, out, err, c.want, c.err)
		}
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestPromptShowsBeforeInputIsRead(t *testing.T) {
	var out *strings.Builder
	out = connect(t, readerFunc(func(p []byte) (int, error) { return copy(p, out.String()), io.EOF }))
	Stdout.WriteString("é?")
	if out.Len() > 0 {
		t.Errorf("%q was not buffered", out)
	}
	if got := run("pvsgo_take", value.Int(inputNumber)); got != value.Int('é') {
		t.Errorf("read %v", got)
	}
}

func TestFileMixesReadsAndWrites(t *testing.T) {
	path := filepath.Join(t.TempDir(), "bytes")
	if err := os.WriteFile(path, []byte("abcd"), 0o666); err != nil {
		t.Fatal(err)
	}
	f, err := openFile(path, os.O_RDWR)
	if err != nil {
		t.Fatal(err)
	}
	number := register(f)
	first, _ := f.next(true)
	err = f.write("\u00ff")
	third, _ := f.next(true)
	err = errors.Join(err, f.move(4), f.write("e"), closeStream(number))
	if text, _ := os.ReadFile(path); string(text) != "a\xffcde" || first != 'a' || third != 'c' || err != nil {
		t.Errorf("read %q and %q, and left %q, %v", first, third, text, err)
	}
}

func TestSeedRepeatsDraws(t *testing.T) {
	for _, bound := range []num.Num{num.Int(1 << 40), num.FromBig(new(big.Int).Lsh(big.NewInt(5), 100))} {
		draws := func(seed int64) (text string) {
			Seed(seed)
			for range 50 {
				x := draw(bound)
				if x.Sign() < 0 || !num.Less(x, bound) {
					t.Fatalf("%v is not below %v", x, bound)
				}
				text += x.String() + " "
			}
			return text
		}
		if first := draws(1); first != draws(1) || first == draws(2) {
			t.Errorf("draws below %v do not follow the seed", bound)
		}
	}
}

func TestRealFunctionsGiveTheNearestDouble(t *testing.T) {
	for _, c := range []struct {
		name    string
		x, want float64
	}{
		{"sqrt", 2, math.Sqrt2}, {"exp", 1, math.E}, {"exp", 0, 1}, {"exp", 709, 8.218407461554972e307},
		{"ln", 2, math.Ln2}, {"ln", 10, math.Ln10}, {"ln", 1, 0}, {"ln", 3, 1.0986122886681098},
		{"atan", 1, math.Pi / 4}, {"atan", -1e300, -math.Pi / 2}, {"atan", 0, 0},
		{"sin", 0, 0}, {"sin", 1e-300, 1e-300}, {"sin", math.Pi, 1.2246467991473532e-16}, {"sin", 1e22, -0.8522008497671888},
		{"cos", -math.Pi, -1}, {"cos", -2, -0.4161468365471424}, {"tan", math.Pi / 2, 1.633123935319537e16},
	} {
		got, _ := run("pvsgo_"+c.name, value.Number(num.FromRat(new(big.Rat).SetFloat64(c.x)))).Num().Rat().Float64()
		if got != c.want {
			t.Errorf("%s(%v) = %v, want %v", c.name, c.x, got, c.want)
		}
	}
}

func TestKeptGlobalsOutliveTheirPrograms(t *testing.T) {
	text := &types.Type{Kind: types.Record, Fields: []types.Field{
		{Name: "length", Type: types.Int},
		{Name: "seq", Type: &types.Type{Kind: types.Func, Params: []*types.Type{types.Int}, Result: &types.Type{Kind: types.Data}}},
	}}
	global := func(name string) value.Value {
		return New(Op{Name: "pvsgo_cell_named", Result: types.Int}).Ground(run("pvsgo_cell_make", value.Int(0)), value.String(text, name))
	}
	for _, keep := range []bool{true, false} {
		KeepGlobals(keep)
		if first := global("t.a"); first.Same(global("t.a")) != keep || first.Same(global("t.b")) {
			t.Errorf("with KeepGlobals(%t), cells are shared wrongly", keep)
		}
	}
}
