// Package tests checks the trace writers, with Chromium and GTKWave where a format is meant for those.
// It lies apart from package trace, whose files are all embedded in the command.
package tests

import (
	"bytes"
	"io"
	"math/big"
	"os/exec"
	"slices"
	"testing"

	"pvsgo/analysis/trace"
	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

type values = []value.Value

func subrange(lo, hi int64) *types.Type { return types.Range(big.NewInt(lo), big.NewInt(hi)) }

func function(domain, result *types.Type) *types.Type {
	return &types.Type{Kind: types.Func, Text: "[" + domain.Text + " -> " + result.Text + "]", Params: []*types.Type{domain}, Result: result}
}

func record(notation types.Notation, fields ...types.Field) *types.Type {
	return &types.Type{Kind: types.Record, Notation: notation, Fields: fields}
}

func field(name string, t *types.Type) types.Field   { return types.Field{Name: name, Type: t} }
func column(name string, t *types.Type) trace.Column { return trace.Column{Name: name, Type: t} }

var (
	modeType = &types.Type{Kind: types.Enum, Text: "mode", Constructors: []types.Constructor{{Name: "idle"}, {Name: "heating"}, {Name: "cooling"}}}
	charType = &types.Type{Kind: types.Data, Notation: types.Char, Text: "char",
		Fields: []types.Field{field("code", types.Int)}, Constructors: []types.Constructor{{Name: "char", Fields: []int{0}}}}
	stringType = record(types.String, field("length", types.Int), field("seq", function(types.Int, charType)))
	optionType = &types.Type{Kind: types.Data, Text: "option",
		Fields: []types.Field{field("val", types.Int)}, Constructors: []types.Constructor{{Name: "none"}, {Name: "some", Fields: []int{0}}}}
	regsType   = function(subrange(0, 1), subrange(-8, 7))
	cpuType    = record(types.Plain, field("pc", subrange(0, 255)), field("regs", regsType))
	sparseType = function(types.Int, types.Int)
)

func listOf(item *types.Type) *types.Type {
	t := &types.Type{Kind: types.Data, Notation: types.List, Constructors: []types.Constructor{{Name: "null"}, {Name: "cons", Fields: []int{0, 1}}}}
	t.Fields = []types.Field{field("car", item), field("cdr", t)}
	return t
}

func number(text string) value.Value { return value.Number(num.MustParse(text)) }
func text(s string) value.Value      { return value.String(stringType, s) }
func mode(tag int) value.Value       { return value.Enum(modeType, tag) }

func cpu(pc, r0, r1 int64) value.Value {
	return value.Record(cpuType, value.Int(pc), value.Array(regsType, value.Int(r0), value.Int(r1)))
}

func zeros(size int64) value.Value {
	return value.Array(function(subrange(0, size-1), types.Int), make(values, size)...)
}

// bits returns the bit vector with these bits, the lowest first.
func bits(low ...value.Value) value.Value {
	return value.Array(function(subrange(0, 7), types.Boolean), append(low, slices.Repeat(values{value.False}, 8-len(low))...)...)
}

// store updates a table in place unless it is shared, as a running machine does.
func store(table value.Value, at, n int64) value.Value {
	return table.Table().Set(value.Int(at), value.Int(n), 0).Value()
}

// zeroEverywhere is LAMBDA (i: int): 0.
func zeroEverywhere() value.Value {
	binder, _ := value.Variable("i", types.Int, 0)
	return value.Bind(value.OpLambda, sparseType, values{binder}, value.Int(0))
}

// A run is a schema, and a function that gives a writer its steps.
type run struct {
	schema  trace.Schema
	steps   func(step stepFunc)
	outcome trace.Outcome
}

type stepFunc func(action string, inputs values, state ...value.Value)

func (r run) writeTo(t testing.TB, format trace.Format, out io.Writer) {
	w, index := trace.New(format, out, r.schema), int64(0)
	r.steps(func(action string, inputs values, state ...value.Value) {
		if err := w.Step(index, action, inputs, state); err != nil {
			t.Fatal(err)
		}
		index++
	})
	if err := w.Close(r.outcome); err != nil {
		t.Fatal(err)
	}
}

func (r run) as(t testing.TB, format trace.Format) string {
	var out bytes.Buffer
	r.writeTo(t, format, &out)
	return out.String()
}

// single is the run of one column, x.
func single(t *types.Type, states ...value.Value) run {
	return run{schema: trace.Schema{Columns: []trace.Column{column("x", t)}}, steps: func(step stepFunc) {
		for _, v := range states {
			step("", nil, v)
		}
	}}
}

var machine = run{
	schema: trace.Schema{
		Title: "machine", Actions: true, Inputs: []trace.Column{column("go", types.Boolean)},
		Columns: []trace.Column{column("cpu", cpuType), column("mode", modeType), column("level", types.Real), column("note", stringType)},
	},
	steps: func(step stepFunc) {
		step("", nil, cpu(0, 0, 0), mode(0), number("0"), text(""))
		step("load(1)", values{value.True}, cpu(1, 0, -3), mode(1), number("1/3"), text("a, b"))
		step("wait", values{value.False}, cpu(1, 0, -3), mode(1), number("-5/2"), text("a, b"))
	},
	outcome: trace.Outcome{Failed: true, Message: "level is negative"},
}

// tool finds a program. .ci/run installs those that the tests need, and stops if it cannot.
func tool(t testing.TB, name string) string {
	path, err := exec.LookPath(name)
	if err != nil {
		t.Skipf("%s is not on PATH", name)
	}
	return path
}
