package native_test

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/bits"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/analysis/explore/native"
	"pvsgo/analysis/link"
	"pvsgo/gen/build"
	"pvsgo/runtime/finite"
	"pvsgo/runtime/types"
	"pvsgo/translate"
	"pvsgo/translate/ir"
	"pvsgo/translate/lower"
	"pvsgo/translate/passes"
)

var seeds = flag.Uint64("seeds", 1, "how many random models to try")

func TestExamplesNeedNoGeneralPath(t *testing.T) {
	const examples = "../../../examples/protocols/"
	for spec, properties := range map[string][]string{
		examples + "philosophers.pvs@table12":   {"polite"},
		"testdata/keyed.pvs":                    nil,
		examples + "coherence.pvs@caches2":      {"coherent", "fresh"},
		examples + "sliding_window.pvs@window4": {"faithful"},
	} {
		t.Run(filepath.Base(spec), func(t *testing.T) {
			if counts := compare(t, spec, properties); counts["left"] > 0 || counts["decided"] == 0 {
				t.Errorf("got %v", counts)
			}
		})
	}
}

func TestRandomModelsAgreeWithTheCompiledSpec(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "random.pvs")
			text, properties := randomModel(seed)
			if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
			defer func() {
				if t.Failed() {
					t.Log(text)
				}
			}()
			if counts := compare(t, file, properties); counts["faults"] == 0 || counts["decided"] < 4*counts["left"] {
				t.Errorf("too few faults, or too much left to the general path: %v", counts)
			}
		})
	}
}

// compare builds the kernel in testdata/compare for a model, and returns its counts.
func compare(t *testing.T, file string, properties []string) (counts map[string]int) {
	check := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	spec, err := translate.Open(file)
	check(err)
	l, p := lower.New(spec.Loader, spec.Theory), &plan.Plan{}
	var entries []*ir.Func
	for _, name := range append([]string{"pre", "init", "pre", "post", "init", "init", "init"}, properties...) {
		f, err := l.Decl(spec.Loader.Lookup(spec.Theory, name)[0])
		check(err)
		entries = append(entries, f)
	}
	program := l.Program()
	program.Entries = entries
	for _, name := range properties {
		p.Properties = append(p.Properties, plan.Property{Text: name})
	}
	pre := entries[plan.EntryPre]
	for _, leaf := range plan.ShapeOf(pre.Argument(1)).Leaves {
		addSlot(p, leaf.Type, leaf.Path)
	}
	addInstances(p, pre.Argument(0))

	packed := build.Files{}
	_, err = native.Add(packed, p, program)
	check(err)
	options := passes.Options{Native: true}
	if pre.Argument(1).Contains(func(t *types.Type) bool { return len(t.Params) > 1 }) {
		options.Mode = passes.General // a ground entry takes no such function
	}
	check(passes.Run(program, options))
	const kernel = "analysis/explore/native/testdata/compare"
	var sources []link.Source
	for _, dir := range []string{kernel, "analysis/explore/kernel/fast", "analysis/explore/kernel/plan", "analysis/explore/kernel/search"} {
		sources = append(sources, link.Source{Dir: dir, Files: os.DirFS("../../../" + dir)})
	}
	files, err := link.Files(program, kernel, sources...)
	check(err)
	maps.Copy(files, packed)
	built, err := build.Executable(t.Context(), files)
	check(err)
	defer built.Close()

	input, err := json.Marshal(p)
	check(err)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	run := exec.CommandContext(ctx, built.Path)
	run.Stdin = bytes.NewReader(input)
	output, err := run.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	check(json.Unmarshal(output, &counts))
	t.Logf("%v, with %d lines", counts, bytes.Count(packed["packed/packed.go"], []byte("\n")))
	return counts
}

func indexes(t *types.Type) (lo, hi int64, ok bool) {
	if t.Word() {
		return t.Lo.Int64(), t.Hi.Int64(), true
	}
	return 0, int64(len(t.Constructors)) - 1, t.Kind == types.Bool || t.Kind == types.Enum
}

func addSlot(p *plan.Plan, t *types.Type, path []int64) {
	slot := plan.Slot{Path: path, Interned: true, Bits: 20}
	if lo, hi, ok := indexes(t); ok {
		slot = plan.Slot{Path: path, Lo: lo, Hi: hi, Bits: uint(bits.Len64(uint64(hi - lo)))}
	}
	if len(p.Slots) > 0 {
		before := p.Slots[len(p.Slots)-1]
		if slot.Word, slot.Shift = before.Word, before.Shift+before.Bits; slot.Shift+slot.Bits > 64 {
			slot.Word, slot.Shift = slot.Word+1, 0
		}
	}
	p.Slots, p.Words = append(p.Slots, slot), slot.Word+1
}

func addInstances(p *plan.Plan, action *types.Type) {
	var writes []int
	for i := range p.Slots {
		writes = append(writes, i)
	}
	for _, v := range finite.Values(action) {
		p.Instances = append(p.Instances, plan.Instance{Action: plan.PatternOf(v), Text: v.String(), Writes: writes})
	}
}
