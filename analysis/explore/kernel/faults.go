package kernel

import (
	"cmp"
	"context"
	"errors"

	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/analysis/explore/kernel/search"
	"pvsgo/analysis/explore/kernel/symbolic"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// seekFault completes a backward search that has finished. That took each step to have a value of the
// declared type, so this one goes back from the states where a step or a property may have none.
// It returns a fault that replay confirms, or an error if one is not ruled out.
func (r *run) seekFault(ctx context.Context, space search.Space) (findings []plan.Finding[plan.Pattern], err error) {
	if typed, err := r.system.StartsTyped(); !typed {
		return nil, cmp.Or(err, errors.New("init may not be of the declared type of states"))
	}
	var suspects []failure
	if space.Initial, suspects, err = r.faulting(); err != nil || len(suspects) == 0 {
		return nil, err
	}
	result := search.Run(ctx, space, r.searchOptions(false))
	defer result.Close()
	switch {
	case result.End == search.Finished:
		return nil, nil
	case result.End == search.Failed:
		return nil, failureOf(result).err
	case len(result.Findings) == 0:
		return nil, errors.New(r.limit(result.End))
	}
	r.searched.Store(true)
	for _, suspect := range suspects {
		finding, refusal := r.confirmFault(result, result.Findings[0].First, suspect)
		if refusal == nil {
			return append(findings, finding), nil
		}
		err = cmp.Or(err, refusal)
	}
	return nil, err
}

// faulting packs the states that have a fault, and lists the properties and instances that are to blame.
func (r *run) faulting() (packed []uint64, suspects []failure, err error) {
	c := sym.New(sym.Options{Ground: true})
	add := func(suspect failure, instance value.Value, predicate symbolic.Func) {
		var states []symbolic.State
		if err == nil {
			states, suspect.err, err = r.system.Faulting(instance, predicate)
		}
		if len(states) > 0 {
			suspects = append(suspects, suspect)
			packed, err = r.layout.appendSymbolic(packed, c, r.layout.allSlots(), states, 0)
		}
	}
	for i := range r.Plan.Properties {
		add(failure{instance: -1, property: i}, value.Absent, r.entry(plan.EntryProperties+i))
	}
	for i, action := range r.actions {
		add(failure{instance: i, property: -1}, action, nil)
	}
	return packed, suspects, err
}
