package tests

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"pvsgo/analysis/trace"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

var allFormats = []trace.Format{trace.Text, trace.JSONL, trace.CSV, trace.VCD, trace.ITF, trace.HTML}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestFormatNames(t *testing.T) {
	for file, want := range map[string]trace.Format{"a.CSV": trace.CSV, "a.b/c.itf.json": trace.ITF, "a.jsonl": trace.JSONL, "a.json": "", "csv": ""} {
		if got, err := trace.FormatOf(file); got != want || (err != nil) != (want == "") {
			t.Errorf("FormatOf(%q) = %q, %v", file, got, err)
		}
	}
	if _, err := trace.ParseFormat("xml"); err == nil || !strings.Contains(err.Error(), "vcd") {
		t.Errorf("ParseFormat(xml): %v", err)
	}
}

func TestText(t *testing.T) {
	expect(t, machine.as(t, trace.Text), strings.ReplaceAll(`step 0
  cpu'pc = 0
  cpu'regs = [: 0, 0 :]
  mode = idle
  level = 0
  note = ""
step 1: load(1), go = TRUE
  cpu'pc: 0 -> 1
  cpu'regs(1): 0 -> -3
  mode: idle -> heating
  level: 0 -> 1/3
  note: "" -> "a, b"
step 2: wait, go = FALSE
  level: 1/3 -> -5/2
`, "'", "`"))
}

func TestTextOfFunctions(t *testing.T) {
	unknown, p := value.Symbol("m", sparseType), value.Symbol("p", types.Int)
	updated := func(f, at value.Value, n int64) value.Value { return value.Updated(f, values{at}, value.Int(n), false) }
	one, two := value.Int(1), value.Int(2)
	for name, c := range map[string]struct {
		states values
		want   string
	}{
		"runs":      {values{store(zeros(100), 3, 7)}, "x(0..2) = 0|x(3) = 7|x(4..99) = 0"},
		"no change": {values{zeros(100), zeros(100), store(zeros(100), 5, 1)}, "x(0..99) = 0|step 2|x(5): 0 -> 1"},
		"resized":   {values{zeros(1), zeros(2), zeros(1)}, "x = [: 0 :]|step 1|x(1) = 0|step 2|x(1): 0 is removed"},
		"sparse": {values{zeroEverywhere(), store(value.Overlay(zeroEverywhere(), false).Value(), 1<<40, 7)},
			"x = LAMBDA (i: int): 0|step 1|x(1099511627776): 0 -> 7"},
		"unknown": {values{unknown, updated(unknown, one, 5), updated(updated(updated(unknown, one, 5), two, 6), one, 7)},
			"x = m|step 1|x(1): m(1) -> 5|step 2|x(1): 5 -> 7|x(2): m(2) -> 6"},
		"unknown address": {values{unknown, updated(unknown, p, 5)}, "x = m|step 1|x: m -> m WITH [(p) := 5]"},
	} {
		t.Run(name, func(t *testing.T) {
			got := strings.NewReplacer("\n  ", "|", "\n", "|").Replace(single(sparseType, c.states...).as(t, trace.Text))
			expect(t, got, "step 0|"+c.want+"|")
		})
	}
}

func TestTextReportsEveryWrite(t *testing.T) {
	const size = 300
	for name, memory := range map[string]value.Value{
		"array": zeros(size), "sparse": value.Overlay(zeroEverywhere(), false).Value(), "over an array": value.Overlay(zeros(size), true).Value(),
	} {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			var model [size]int64
			var want strings.Builder
			r := single(memory.Type())
			r.steps = func(step stepFunc) {
				step("", nil, memory)
				for i := 1; i < 3000; i++ {
					at, n := random.Int64N(size), random.Int64N(3)
					if memory = store(memory, at, n); model[at] != n {
						fmt.Fprintf(&want, "step %d\n  x(%d): %d -> %d\n", i, at, model[at], n)
					}
					model[at] = n
					step("", nil, memory)
				}
			}
			got := r.as(t, trace.Text)
			expect(t, got[strings.Index(got, "\nstep")+1:], want.String())
		})
	}
}

func TestJSONLines(t *testing.T) {
	expect(t, machine.as(t, trace.JSONL), `{"step":0,"values":{"cpu":{"pc":0,"regs":[0,0]},"mode":"idle","level":0,"note":""}}
{"step":1,"action":"load(1)","inputs":{"go":true},"values":{"cpu":{"pc":1,"regs":[0,-3]},"mode":"heating","level":"1/3","note":"a, b"}}
{"step":2,"action":"wait","inputs":{"go":false},"values":{"cpu":{"pc":1,"regs":[0,-3]},"mode":"heating","level":"-5/2","note":"a, b"}}
`)
	expect(t, single(types.Int, number("123456789012345678901234567890"), value.Symbol("n", types.Int)).as(t, trace.JSONL),
		`{"step":0,"values":{"x":123456789012345678901234567890}}`+"\n"+`{"step":1,"values":{"x":{"term":"n"}}}`+"\n")
}

func TestCSV(t *testing.T) {
	expect(t, machine.as(t, trace.CSV), strings.ReplaceAll(`step,action,go,cpu.pc,cpu.regs(0),cpu.regs(1),mode,level,note
0,,,0,0,0,idle,0,
1,load(1),TRUE,1,0,-3,heating,'1/3,"a, b"
2,wait,FALSE,1,0,-3,heating,-2.5,"a, b"
`, "\n", "\r\n"))
	clashing := run{schema: trace.Schema{
		Inputs: []trace.Column{column("x", types.Int)}, Columns: []trace.Column{column("step", types.Int), column("x", types.Int), column("-x", types.Int)},
	}, steps: func(stepFunc) {}}
	expect(t, clashing.as(t, trace.CSV), "step,x,step_2,x_2,'-x\r\n")
}

func TestCSVKeepsTextAsText(t *testing.T) {
	for s, marked := range map[string]bool{
		"=1+1": true, "+1": true, "-x": true, "@SUM(A1)": true, "\t=1": true, "\r=1": true, " =1": true, "＝1": true, "'quoted": true,
		"007": true, "1/3": true, "(5)": true, "$5": true, "true": true, "March 1": true, "sept2": true, "#N/A": true,
		"plain": false, "été": false, "marker1": false, "a\"b\nc;=1": false, "": false,
	} {
		rows, err := csv.NewReader(strings.NewReader(single(stringType, text(s)).as(t, trace.CSV))).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		if cell := rows[1][1]; trace.CellText(cell) != s || (cell != s) != marked {
			t.Errorf("%q is written as %q", s, cell)
		}
	}
}

func TestITF(t *testing.T) {
	var got struct {
		Meta   struct{ Status, Description string } `json:"#meta"`
		Vars   []string
		States []map[string]json.RawMessage
	}
	if err := json.Unmarshal([]byte(machine.as(t, trace.ITF)), &got); err != nil {
		t.Fatal(err)
	}
	expect(t, fmt.Sprint(got.Meta, got.Vars, len(got.States)), "{violation level is negative} [cpu mode level note mbt::actionTaken mbt::nondetPicks] 3")
	for i, state := range got.States {
		for _, name := range got.Vars {
			if state[name] == nil {
				t.Errorf("state %d lacks %s", i, name)
			}
		}
	}
	expect(t, string(got.States[1]["mbt::nondetPicks"]), `{"go":{"tag":"Some","value":true}}`)

	one := value.Int(1)
	set := function(subrange(0, 1), types.Boolean)
	set.Name = "set"
	grid := &types.Type{Kind: types.Func, Params: []*types.Type{types.Boolean, subrange(1, 1)}, Result: types.Boolean}
	a, _ := value.Variable("a", types.Boolean, 0)
	b, _ := value.Variable("b", subrange(1, 1), 1)
	corner := value.Updated(value.Bind(value.OpLambda, grid, values{a, b}, value.False), values{value.True, one}, value.True, false)
	for want, v := range map[string]value.Value{
		`{"#map":[[{"#tup":[false,{"#bigint":"1"}]},false],[{"#tup":[true,{"#bigint":"1"}]},true]]}`: corner,

		`{"#bigint":"-100000000000000000000"}`:           number("-100000000000000000000"),
		`{"#unserializable":"1/3"}`:                      number("1/3"),
		`{"#unserializable":"n"}`:                        value.Symbol("n", types.Int),
		`"é"`:                                            text("é"),
		`{"tag":"idle","value":{"#tup":[]}}`:             mode(0),
		`{"tag":"some","value":{"val":{"#bigint":"1"}}}`: value.Construct(optionType, 1, one),
		`[true]`:                          value.List(listOf(types.Boolean), value.True),
		`{"#tup":[true,false]}`:           value.Record(record(types.Tuple, field("1", types.Boolean), field("2", types.Boolean)), value.True, value.False),
		`{"_tag":true}`:                   value.Record(record(types.Plain, field("tag", types.Boolean)), value.True),
		`{"#set":[{"#bigint":"1"}]}`:      value.Array(set, value.False, value.True),
		`{"#map":[[false,""],[true,""]]}`: value.Array(function(types.Boolean, stringType), text(""), text("")),
	} {
		expect(t, strings.Split(single(v.Type(), v).as(t, trace.ITF), "\n")[1], `{"#meta":{"index":0},"x":`+want+"}")
	}
}

// scalarStepper returns a function that writes one more step of four changing scalars.
func scalarStepper(t testing.TB, format trace.Format) func() {
	w := trace.New(format, io.Discard, trace.Schema{Columns: []trace.Column{
		column("pc", subrange(0, 255)), column("count", types.Int), column("busy", types.Boolean), column("mode", modeType),
	}})
	index, state, modes := int64(0), make(values, 4), values{mode(0), mode(1), mode(2)}
	return func() {
		state[0], state[1], state[2], state[3] = value.Int(index%256), value.Int(index), value.Bool(index%2 == 0), modes[index%3]
		if err := w.Step(index, "", nil, state); err != nil {
			t.Fatal(err)
		}
		index++
	}
}

func TestScalarStepsAllocateNothing(t *testing.T) {
	for _, format := range allFormats {
		if allocations := testing.AllocsPerRun(20_000, scalarStepper(t, format)); allocations > 0 {
			t.Errorf("%s: %v allocations a step", format, allocations)
		}
	}
}

func BenchmarkScalarStep(b *testing.B) {
	for _, format := range allFormats {
		b.Run(string(format), func(b *testing.B) {
			var step func()
			for i := 0; b.Loop(); i++ {
				if i%trace.MaxPageSteps == 0 {
					step = scalarStepper(b, format)
				}
				step()
			}
		})
	}
}

func TestCostGoesByWritesNotSize(t *testing.T) {
	const size, steps = 1 << 18, 2000
	for _, format := range []trace.Format{trace.Text, trace.VCD, trace.HTML} {
		memory := zeros(size)
		var before, after runtime.MemStats
		r := single(memory.Type())
		r.steps = func(step stepFunc) {
			step("", nil, memory)
			runtime.ReadMemStats(&before)
			for i := range int64(steps) {
				memory = store(memory, i*101, 1)
				step("", nil, memory)
			}
			runtime.ReadMemStats(&after)
		}
		written := len(r.as(t, format))
		if perStep := (after.TotalAlloc - before.TotalAlloc) / steps; perStep > size/32 || written > size {
			t.Errorf("%s: %d bytes allocated a step, %d written in all", format, perStep, written)
		}
	}
}

type fullDisk struct{}

var errFull = errors.New("no space left")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestWriteErrorsAreReported(t *testing.T) {
	for _, format := range allFormats {
		w := trace.New(format, fullDisk{}, single(types.Int).schema)
		var err error
		for i := int64(0); i < 100_000 && err == nil; i++ {
			err = w.Step(i, "", nil, values{value.Int(i)})
		}
		if closing := w.Close(trace.Outcome{}); err != errFull || closing != errFull {
			t.Errorf("%s: Step gave %v, Close %v", format, err, closing)
		}
	}
}

func TestFullPageSaysSo(t *testing.T) {
	var page strings.Builder
	w := trace.New(trace.HTML, &page, trace.Schema{})
	for i := range int64(trace.MaxPageSteps + 2) {
		if err := w.Step(i, "", nil, nil); (err != nil) != (i > trace.MaxPageSteps) {
			t.Fatalf("step %d: %v", i, err)
		}
	}
	if err := w.Close(trace.Outcome{}); err != nil || !strings.Contains(page.String(), `"cut":true,"message":"an HTML page holds at most`) {
		t.Errorf("the page does not say that it is cut: %v", err)
	}
}
