// Package compare is a kernel that walks a model at random, and checks each
// answer of the generated code against the compiled spec.
package compare

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"

	"pvsgo/analysis/explore/kernel/fast"
	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/analysis/explore/kernel/search"
	"pvsgo/runtime/finite"
	"pvsgo/runtime/program"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

type model struct {
	plan.Plan
	*program.Program
	shape   *plan.Shape
	numbers map[string]uint64
	values  []value.Value
	left    []bool // by instance
}

func (m *model) Successors(instance int, _ []uint64, _ *search.Successors) { m.left[instance] = true }

func (m *model) Value(_ int, number uint64) value.Value { return m.values[number] }

func (m *model) Number(slot int, v value.Value) uint64 {
	if t := m.Type(slot); plan.IsListed(t) {
		return uint64(slices.IndexFunc(finite.Values(t), v.Same))
	}
	if _, ok := m.numbers[v.String()]; !ok {
		m.numbers[v.String()], m.values = uint64(len(m.values)), append(m.values, v)
	}
	return m.numbers[v.String()]
}

func (m *model) Type(slot int) *types.Type { return m.shape.Leaves[slot].Type }

func (m *model) pack(state value.Value) []uint64 {
	words, c := make([]uint64, m.Words), sym.New(sym.Options{Ground: true})
	m.shape.Root.Visit(c, state, func(part *plan.Part, v value.Value) bool {
		if part.Leaf < 0 {
			return true
		}
		if slot := &m.Slots[part.Leaf]; slot.Interned {
			slot.Set(words, m.Number(part.Leaf, c.Normal(v)))
		} else {
			n, _ := v.Index()
			slot.Set(words, uint64(n-slot.Lo))
		}
		return false
	})
	return words
}

// run gives the absent value for a fault.
func (m *model) run(entry int, args ...value.Value) (result value.Value) {
	defer func() {
		if recover() != nil {
			result = value.Absent
		}
	}()
	c := sym.New(sym.Options{Ground: true})
	return c.Normal(m.Entries[entry].Run(c, args))
}

// Main reads a plan, and prints as JSON how many cases there were of each kind. It exits at a disagreement.
func Main(p *program.Program) {
	m := &model{Program: p, shape: plan.ShapeOf(p.Entries[plan.EntryPre].Params[1].Type), numbers: map[string]uint64{}}
	if err := json.NewDecoder(os.Stdin).Decode(&m.Plan); err != nil {
		panic(err)
	}
	r, w, counts := rand.New(rand.NewPCG(1, 2)), fast.Linked.NewWorker(m), map[string]int{}
	state := m.run(plan.EntryInit)
	judge := func(what string, decided, faults bool, got, want any) {
		switch {
		case decided && (faults || fmt.Sprint(got) != fmt.Sprint(want)):
			fmt.Printf("%s in %v: got %v, want %v (a fault: %v)\n", what, state, got, want, faults)
			os.Exit(1)
		case decided:
			counts["decided"]++
		case faults:
			counts["faults"]++
		default:
			counts["left"]++
		}
	}
	for range 1500 {
		words, out, successors := m.pack(state), &search.Successors{}, []value.Value{}
		m.left = make([]bool, len(m.Instances))
		w.Expand(words, out)
		for i, instance := range m.Instances {
			action := instance.Action.Value(p.Entries[plan.EntryPre].Params[0].Type, value.Symbol)
			var got, want []uint64
			if at := slices.Index(out.Labels, uint32(i)); at >= 0 {
				got = out.States[at*m.Words:][:m.Words]
			}
			result := m.run(plan.EntryPre, action, state)
			if result.IsTrue() {
				if result = m.run(plan.EntryPost, action, state); !result.IsAbsent() {
					want, successors = m.pack(result), append(successors, result)
				}
			}
			judge(instance.Text, !m.left[i], result.IsAbsent(), got, want)
		}
		for i, property := range m.Properties {
			got, decided := w.Test(i, words)
			want := m.run(plan.EntryProperties+i, state)
			judge(property.Text, decided, want.IsAbsent(), got, want.IsTrue())
		}
		if len(successors) == 0 || r.IntN(100) == 0 {
			successors = []value.Value{m.run(plan.EntryInit)}
		}
		state = successors[r.IntN(len(successors))]
	}
	json.NewEncoder(os.Stdout).Encode(counts)
}
