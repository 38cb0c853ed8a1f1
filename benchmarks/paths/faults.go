package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"pvsgo/analysis/chance/paths"
	"pvsgo/benchmarks/figures"
	"pvsgo/runtime/value"
	"pvsgo/translate"
)

// enoughFinds is how often a fault is found before its mean is taken.
const enoughFinds = 30

var methods = []string{"paths", "branches", "uniform"}

// A test is an input, and the right result as JSON.
type test struct {
	inputs []value.Value
	want   []byte
}

// A trial is how the methods did on the faults of one subject.
type trial struct {
	names      []string
	needed     [][]float64 // for each method and fault: the mean number of tests to find it, or infinity
	equivalent []string
}

func (l *lab) faults(out io.Writer) error {
	for _, s := range subjects {
		t, err := l.try(s)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%s: %d faults, and %d mutants that are proved equivalent\n\n", s.title, len(t.names), len(t.equivalent))
		if err := l.summary(s, t).Write(out); err != nil {
			return err
		}
		if fmt.Fprintln(out); l.each {
			if err := l.details(t).Write(out); err != nil {
				return err
			}
			fmt.Fprintln(out)
		}
	}
	return nil
}

func (l *lab) try(s subject) (t trial, err error) {
	whole, err := os.ReadFile(filepath.Join(l.Checkout, s.file))
	if err != nil {
		return t, err
	}
	from := bytes.Index(whole, []byte(s.from))
	text := string(whole[from:bytes.Index(whole, []byte(s.to))])
	original, err := l.open(s, text)
	if err != nil {
		return t, err
	}
	suites := make([][]test, len(methods))
	for i, method := range methods {
		if suites[i], err = l.suite(s, original, method); err != nil {
			return t, err
		}
	}
	t.needed = make([][]float64, len(methods))
	for _, m := range s.mutants(text, strings.Index(text, s.body), 1+bytes.Count(whole[:from], []byte("\n"))) {
		f, err := l.open(s, m.text)
		if err != nil {
			continue // it does not typecheck
		}
		first := testsNeeded(f, suites[0][:min(l.tests, 1000)])
		if math.IsInf(first, 1) && l.equivalent(s, text, m.text) {
			t.equivalent = append(t.equivalent, m.name)
			continue
		}
		t.names = append(t.names, m.name)
		for i, suite := range suites {
			t.needed[i] = append(t.needed[i], testsNeeded(f, suite))
		}
	}
	return t, nil
}

func (l *lab) open(s subject, text string) (*paths.Function, error) {
	file, err := l.save("subject", s.before+text+s.after)
	if err != nil {
		return nil, err
	}
	spec, err := translate.Open(file)
	if err != nil {
		return nil, err
	}
	return paths.Open(spec, s.function)
}

// suite makes the tests of a method for f, which is the latest that was opened.
func (l *lab) suite(s subject, f *paths.Function, method string) (tests []test, err error) {
	if method == "uniform" {
		return uniformSuite(f, l.tests)
	}
	run, err := l.Pvsgo("paths", "subject.pvs", s.function, "--draw", strconv.Itoa(l.tests), "--criterion", method, "--seed", "1", "--format", "json")
	if err != nil {
		return nil, err
	}
	var file struct {
		Tests []struct {
			Inputs map[string]json.RawMessage
			Result json.RawMessage
		}
	}
	if err := json.Unmarshal([]byte(run.Output), &file); err != nil {
		return nil, err
	}
	for _, drawn := range file.Tests {
		t := test{make([]value.Value, len(f.Inputs)), drawn.Result}
		for i, in := range f.Inputs {
			if t.inputs[i], err = value.ReadJSON(in.Type, drawn.Inputs[in.Name]); err != nil {
				return nil, err
			}
		}
		tests = append(tests, t)
	}
	return tests, nil
}

// uniformSuite draws each input, a bounded integer or an enumerator, uniformly from its type.
func uniformSuite(f *paths.Function, n int) (tests []test, err error) {
	random := rand.New(rand.NewPCG(1, 1))
	for range n {
		var inputs []value.Value
		for _, in := range f.Inputs {
			if t := in.Type; t.Word() {
				inputs = append(inputs, value.Int(t.Lo.Int64()+random.Int64N(t.Hi.Int64()-t.Lo.Int64()+1)))
			} else {
				inputs = append(inputs, value.Key(t, random.Int64N(int64(len(t.Constructors)))))
			}
		}
		result, err := f.Run(inputs)
		if err != nil {
			return nil, err
		}
		tests = append(tests, test{inputs, result.AppendJSON(nil)})
	}
	return tests, nil
}

// testsNeeded returns the mean number of tests from one that the mutant fails to the next.
func testsNeeded(mutant *paths.Function, suite []test) float64 {
	var tried, finds float64
	var got []byte
	for _, t := range suite {
		result, err := mutant.Run(t.inputs)
		if tried++; err == nil {
			got = result.AppendJSON(got[:0])
		}
		if err != nil || !bytes.Equal(got, t.want) {
			if finds++; finds == enoughFinds {
				break
			}
		}
	}
	return tried / finds
}

// equivalent reports whether pvsgo test proves that the two texts agree on every input.
func (l *lab) equivalent(s subject, text, mutated string) bool {
	functions := mutated[definition.FindStringIndex(mutated)[0]:]
	file, err := l.save("both", s.before+text+renamed(functions)+"agree: LEMMA "+s.claim)
	if err != nil {
		return false
	}
	run, _ := l.Pvsgo("test", file, "agree", "--json") // a counterexample is an exit status too
	var report struct{ Results []struct{ Status string } }
	return json.Unmarshal([]byte(run.Output), &report) == nil && len(report.Results) == 1 && report.Results[0].Status == "proved"
}

func (l *lab) format(needed float64) string {
	if math.IsInf(needed, 1) {
		return fmt.Sprint("> ", l.tests)
	}
	return strconv.FormatFloat(needed, 'f', 0, 64)
}

func (l *lab) summary(s subject, t trial) figures.Table {
	table := figures.Table{{s.title, "median", "9 in 10", "worst", "faults that need over 100", "over 1,000", "not found"}}
	for i, method := range methods {
		sorted := slices.Sorted(slices.Values(t.needed[i]))
		over := func(limit float64) string {
			return strconv.Itoa(len(slices.DeleteFunc(slices.Clone(sorted), func(x float64) bool { return x <= limit })))
		}
		table = append(table, []string{method, l.format(figures.Median(sorted)), l.format(sorted[(len(sorted)*9-1)/10]),
			l.format(slices.Max(sorted)), over(100), over(1000), over(math.MaxFloat64)})
	}
	return table
}

func (l *lab) details(t trial) figures.Table {
	table := figures.Table{append([]string{"Mutant"}, methods...)}
	for fault, name := range t.names {
		row := []string{name}
		for _, needed := range t.needed {
			row = append(row, l.format(needed[fault]))
		}
		table = append(table, row)
	}
	for _, name := range t.equivalent {
		table = append(table, append([]string{name}, slices.Repeat([]string{"equivalent"}, len(methods))...))
	}
	return table
}
