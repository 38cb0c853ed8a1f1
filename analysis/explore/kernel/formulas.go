package kernel

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/analysis/explore/kernel/search"
	"pvsgo/analysis/explore/kernel/symbolic"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

func (l *layout) formulaMask() uint64 { return math.MaxUint64 << l.FormulaShift }

func (l *layout) formulaIn(word uint64) symbolic.Formula {
	return symbolic.Formula(word >> l.FormulaShift)
}

func (r *run) newSystem(ctx context.Context) *symbolic.System {
	m := symbolic.Model{
		State: r.layout.shape.Root.Type, Init: r.entry(plan.EntryInit), InitIsPredicate: r.Plan.InitIsPredicate,
		Pre: r.entry(plan.EntryPre), Post: r.entry(plan.EntryPost), ValidAction: r.entry(plan.EntryIsAction),
		Axioms: slices.Concat(r.program.Axioms, r.program.Assumptions), Strategy: r.Strategy, Solver: r.Solver,
	}
	m.Constants = r.constants()
	if r.Plan.StateIsConstrained {
		m.ValidState = r.entry(plan.EntryIsState)
	}
	for i, a := range r.Plan.Attributes {
		m.Attributes = append(m.Attributes, symbolic.Attribute{Name: a.Name, Path: a.Path, Type: r.layout.shape.Attributes[i].Type, Symbolic: !a.Concrete})
	}
	return symbolic.New(ctx, m)
}

// constants lists the unknowns that a trace needs values for, whether or not its conditions speak of them.
func (r *run) constants() (symbols []value.Value) {
	shape := r.program.Entries[plan.EntryShape]
	args := []value.Value{value.Symbol("action", shape.Params[0].Type), value.Symbol("s", shape.Params[1].Type)}
	for _, v := range shape.Run(sym.New(sym.Options{}), args).Parts() {
		if v.Whole().Op() == value.OpSymbol {
			symbols = append(symbols, v.Whole())
		}
	}
	return symbols
}

// condition returns what a property, or search.Deadlock, looks for.
func (r *run) condition(property int) symbolic.Condition {
	if property == search.Deadlock {
		return symbolic.Condition{Deadlock: true, Instances: r.actions}
	}
	return symbolic.Condition{Predicate: r.entry(plan.EntryProperties + property), Want: r.Plan.Properties[property].Goal}
}

func (v *view) symbolicState(state []uint64) symbolic.State {
	v.unpack(state)
	s := symbolic.State{Formula: v.formulaIn(state[len(state)-1]), Concrete: make([]value.Value, len(v.attributes))}
	for i, attribute := range v.attributes {
		s.Concrete[i] = attribute.value
	}
	return s
}

// appendSymbolic packs these slots and the formula of each state. The last word also gets the bits of low.
func (l *layout) appendSymbolic(out []uint64, c *sym.Context, slots []int, states []symbolic.State, low uint64) ([]uint64, error) {
	_, err := c.Run(func(c *sym.Context) value.Value {
		for _, s := range states {
			out = append(out, make([]uint64, l.Words)...)
			l.pack(c, out[len(out)-l.Words:], slots, func(attribute int) value.Value { return s.Concrete[attribute] })
			word := uint64(s.Formula) << l.FormulaShift
			if out[len(out)-1] |= word | low; l.formulaIn(word) != s.Formula {
				panic(&fault.Error{Message: "the search has more formulas than a state can number", Cause: errUndecided})
			}
		}
		return value.True
	})
	return out, err
}

// newCovers returns the test of subsumption. The same few formulas meet at many concrete parts, so it has a memo.
func (r *run) newCovers() func(state, stored []uint64) bool {
	const most = 8 // stored formulas in a key
	var memos [most + 1]memo
	for n := range memos {
		memos[n] = newMemo(slices.Repeat([]uint64{r.layout.formulaMask()}, n+1), memoWords/most, false)
	}
	var key []uint64
	return func(state, stored []uint64) bool {
		formula := state[len(state)-1]
		ask := func() bool {
			var general []symbolic.Formula
			for _, f := range stored {
				if f := r.layout.formulaIn(f); !f.Point() {
					general = append(general, f)
				}
			}
			return general != nil && r.system.Covered(r.layout.formulaIn(formula), general)
		}
		if len(stored) > most {
			return ask()
		}
		key = append(append(key[:0], formula), stored...)
		return memos[len(stored)].test(key, ask)
	}
}

// transform returns the effect of the protocol that the job names.
func (r *run) transform() (string, error) {
	protocol := slices.Index(r.Plan.Protocols, r.Transformer)
	var actions []value.Value
	for i, in := range r.Plan.Instances {
		if in.Protocol == protocol || strings.ReplaceAll(in.Text, " ", "") == strings.ReplaceAll(r.Transformer, " ", "") {
			actions = append(actions, r.actions[i])
		}
	}
	if protocol < 0 && actions == nil {
		return "", fmt.Errorf("there is no protocol %s; the model has %s", r.Transformer, strings.Join(r.Plan.Protocols, ", "))
	}
	var predicate symbolic.Func
	if r.TransformsProperty {
		predicate = r.entry(plan.EntryProperties + len(r.Plan.Properties) - 1)
	}
	return r.system.Transform(predicate, actions, r.Backward)
}
