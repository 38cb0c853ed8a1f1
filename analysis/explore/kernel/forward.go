package kernel

import (
	"slices"

	"pvsgo/analysis/explore/kernel/fast"
	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/analysis/explore/kernel/search"
	"pvsgo/analysis/explore/kernel/symbolic"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// memoWords is how many words all the memos of a worker may take.
const memoWords = 1 << 21

// A forward worker serves every model, by the compiled pre and post. Any code on packed states goes first.
type forward struct {
	*run
	*view
	context    *sym.Context
	fast       *fast.Worker // may be nil
	steps      []step       // by instance
	properties []memo
	stuck      memo // whether a state in which only mixed instances are enabled includes a deadlock
	outcomes   []uint64
}

// A step is what a worker remembers of an instance.
type step struct {
	*plan.Instance
	guard  memo
	effect memo     // an answer is the written bits of each outcome, as whole states
	writes []uint64 // a mask
}

// A failure is an error that ends the search, in the work on an instance or a property.
type failure struct {
	err                error
	instance, property int // one of them is -1
}

func (r *run) newForward() search.Worker {
	w := &forward{run: r, view: r.layout.newView(), context: sym.New(sym.Options{Ground: true})}
	room := memoWords / (len(r.Plan.Instances) + len(r.Plan.Properties) + 1)
	bits := func(mixed bool, slots ...[]int) []uint64 {
		mask := w.mask(slots...)
		if mixed {
			mask[len(mask)-1] |= w.formulaMask()
		}
		return mask
	}
	var mixedGuards [][]int
	for i := range r.Plan.Instances {
		in := &r.Plan.Instances[i]
		w.steps = append(w.steps, step{in, newMemo(w.mask(in.Guards), room, true), newMemo(bits(in.Mixed, in.Reads), room, !in.Mixed), bits(in.Mixed, in.Writes)})
		if in.Mixed {
			mixedGuards = append(mixedGuards, in.Guards)
		}
	}
	for _, p := range r.Plan.Properties {
		w.properties = append(w.properties, newMemo(bits(p.Mixed, p.Reads), memoWords/8, !p.Mixed))
	}
	w.stuck = newMemo(bits(true, mixedGuards...), memoWords/8, false)
	if fast.Linked != nil {
		w.fast = fast.Linked.NewWorker(w)
	}
	return w
}

func (w *forward) Check(state []uint64, hits []int) []int {
	for i := range w.properties {
		p := &w.run.Plan.Properties[i]
		var holds, decided bool
		if w.fast != nil && !p.Mixed {
			holds, decided = w.fast.Test(i, state)
		}
		if decided && holds == p.Goal || !decided && w.properties[i].test(state, func() bool { return w.meets(i, state) }) {
			hits = append(hits, i)
		}
	}
	return hits
}

// meets reports whether a state breaks an invariant or reaches a goal.
func (w *forward) meets(property int, state []uint64) (found bool) {
	var err error
	if p := &w.run.Plan.Properties[property]; p.Mixed {
		found, err = w.system.Meets(w.symbolicState(state), w.condition(property))
	} else {
		found, err = w.holds(w.context, plan.EntryProperties+property, w.unpack(state))
		found = found == p.Goal
	}
	if err != nil {
		panic(failure{err, -1, property})
	}
	return found
}

func (w *forward) Expand(state []uint64, out *search.Successors) (deadlocked bool) {
	first := len(out.Labels)
	if w.fast != nil {
		w.fast.Expand(state, out)
	} else {
		for i := range w.steps {
			w.Successors(i, state, out)
		}
	}
	enabled := out.Labels[first:]
	if len(enabled) == 0 || w.system == nil || !w.Deadlock {
		return len(enabled) == 0
	}
	for _, i := range enabled {
		if !w.steps[i].Mixed {
			return false
		}
	}
	return w.stuck.test(state, func() bool {
		condition := symbolic.Condition{Deadlock: true}
		for _, i := range slices.Compact(slices.Clone(enabled)) {
			condition.Instances = append(condition.Instances, w.actions[i])
		}
		stuck, err := w.system.Meets(w.symbolicState(state), condition)
		if err != nil {
			panic(failure{err, -1, -1})
		}
		return stuck
	})
}

// Successors appends those of one instance to out.
func (w *forward) Successors(instance int, state []uint64, out *search.Successors) {
	s := &w.steps[instance]
	disabled := func() bool {
		return !s.MixedGuard && !s.guard.test(state, func() bool { return w.enabled(instance, state) })
	}
	// The code on packed states has tried the guard of a mixed instance, so that is likely to hold.
	tried := w.fast != nil && s.Mixed
	if !tried && disabled() {
		return
	}
	outcomes, ok := s.effect.get(state)
	if !ok {
		if tried && disabled() {
			return
		}
		if err := w.computeOutcomes(instance, state); err != nil {
			panic(failure{err, instance, -1})
		}
		outcomes = s.effect.put(state, w.outcomes...)
	}
	for ; len(outcomes) > 0; outcomes = outcomes[len(state):] {
		for i, word := range state {
			out.States = append(out.States, word&^s.writes[i]|outcomes[i])
		}
		out.Labels = append(out.Labels, uint32(instance))
	}
}

func (w *forward) enabled(instance int, state []uint64) bool {
	enabled, err := w.holds(w.context, plan.EntryPre, w.actions[instance], w.unpack(state))
	if err != nil {
		panic(failure{err, instance, -1})
	}
	return enabled
}

func (w *forward) computeOutcomes(instance int, state []uint64) (err error) {
	s, action := &w.steps[instance], w.actions[instance]
	w.outcomes = w.outcomes[:0]
	if s.Mixed {
		next, err := w.system.Post(w.symbolicState(state), action)
		if err == nil {
			w.outcomes, err = w.appendSymbolic(w.outcomes, w.context, s.Writes, next, 0)
		}
		return err
	}
	w.outcomes = append(w.outcomes, make([]uint64, len(state))...)
	return w.try(w.context, func(c *sym.Context) {
		next := w.entry(plan.EntryPost)(c, []value.Value{action, w.unpack(state)})
		w.pack(c, w.outcomes, s.Writes, w.attributesOf(next))
	})
}

// try runs a part of the spec, and returns its fault.
func (r *run) try(c *sym.Context, work func(*sym.Context)) error {
	_, err := c.Run(func(c *sym.Context) value.Value {
		work(c)
		return value.True
	})
	return err
}

// holds runs an entry that has to give TRUE or FALSE.
func (r *run) holds(c *sym.Context, entry int, args ...value.Value) (holds bool, err error) {
	err = r.try(c, func(c *sym.Context) {
		v := c.Normal(r.entry(entry)(c, args))
		if holds = v.IsTrue(); !holds && !v.IsFalse() {
			panic(&fault.Error{Message: "it is not known whether " + v.String(), Cause: errUndecided})
		}
	})
	return holds, err
}

// concreteStarts packs the initial states of a model that has nothing symbolic.
func (r *run) concreteStarts() (states []uint64, err error) {
	c, view := sym.New(sym.Options{Ground: true}), r.layout.newView()
	for _, start := range r.Plan.Starts {
		state, initial := make([]uint64, r.Plan.Words), true
		err = fault.Catch(func() {
			for i, pattern := range start {
				r.Plan.Slots[i].Set(state, view.Number(i, pattern.Value(view.Type(i), value.Symbol)))
			}
		})
		if err == nil && r.Plan.InitIsPredicate {
			initial, err = r.holds(c, plan.EntryInit, view.unpack(state))
		}
		if err != nil {
			return nil, err
		} else if initial {
			states = append(states, state...)
		}
	}
	return states, nil
}
