package kernel

import (
	"pvsgo/analysis/explore/kernel/search"
	"pvsgo/runtime/sym"
)

// A backward worker goes from the states that are sought towards the initial ones. All that is sought
// is in one search, so the first finding is the nearest. Its properties are targets: 0 for deadlock, then the plan's.
type backward struct {
	*run
	*view
	context *sym.Context
	slots   []int
}

func propertyOf(target int) int { return target + search.Deadlock }

func (r *run) newBackward() search.Worker {
	return &backward{r, r.layout.newView(), sym.New(sym.Options{Ground: true}), r.layout.allSlots()}
}

// targets packs the states that are sought.
func (r *run) targets() (packed []uint64, err error) {
	c := sym.New(sym.Options{Ground: true})
	for target := range len(r.Plan.Properties) + 1 {
		if propertyOf(target) == search.Deadlock && !r.Deadlock {
			continue
		}
		states, err := r.system.Satisfying(r.condition(propertyOf(target)))
		if err == nil {
			packed, err = r.layout.appendSymbolic(packed, c, r.layout.allSlots(), states, uint64(target))
		}
		if err != nil {
			return nil, err
		}
	}
	return packed, nil
}

func (w *backward) Check(state []uint64, hits []int) []int {
	initial, err := w.system.MeetsInit(w.symbolicState(state))
	if err != nil {
		panic(failure{err, -1, -1})
	} else if initial {
		hits = append(hits, int(state[len(state)-1]&^w.formulaMask()))
	}
	return hits
}

func (w *backward) Expand(state []uint64, out *search.Successors) (deadlocked bool) {
	to := w.symbolicState(state)
	for i, action := range w.actions {
		from, err := w.system.Pre(to, action)
		if err == nil {
			out.States, err = w.appendSymbolic(out.States, w.context, w.slots, from, state[len(state)-1]&^w.formulaMask())
		}
		if err != nil {
			panic(failure{err, -1, -1})
		}
		for range from {
			out.Labels = append(out.Labels, uint32(i))
		}
	}
	return false
}
