package kernel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/analysis/explore/kernel/search"
	"pvsgo/analysis/explore/kernel/symbolic"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/sym"
)

var errNoStart = errors.New("no state is initial, so there is nothing to search")

// explore does the job. The solver works until the context solving is done.
func (r *run) explore(ctx, solving context.Context) (report Report) {
	if r.Plan.Symbolic || r.Transformer != "" {
		r.system = r.newSystem(solving)
		defer r.system.Close()
		defer func() {
			stats := r.system.Stats()
			report.Formulas, report.Questions = int64(stats.Formulas), int64(stats.Questions)
			if stats.Advice != "" && solving.Err() == nil {
				report.Notes = append(report.Notes, stats.Advice)
			}
		}()
	}
	var err error
	if r.Transformer != "" {
		if report.Transformer, err = r.transform(); err != nil {
			report.Error = r.describe(err)
		}
		return report
	}
	space, err := r.space()
	if err == nil && len(space.Initial) == 0 && !r.Backward {
		err = errNoStart
	}
	if err != nil {
		return Report{Error: r.describe(err)}
	}
	result := search.Run(ctx, space, r.searchOptions(r.All))
	defer result.Close()
	var faults []plan.Finding[plan.Pattern]
	if r.Backward && result.End == search.Finished {
		if faults, err = r.seekFault(ctx, space); err != nil {
			err = fmt.Errorf("a backward search holds only if no step faults or leaves its type, and that is not shown: %w", err)
		}
	}
	r.searched.Store(true)
	return r.judge(result, faults, err)
}

func (r *run) searchOptions(all bool) search.Options {
	return search.Options{
		Deadlock: r.Deadlock, All: all, Workers: r.Workers,
		MaxDepth: r.MaxDepth, MaxTime: max(r.MaxTime-time.Since(r.began), 1), MaxMemory: r.MaxMemory,
		Progress: func(c search.Counts) {
			r.latest.Store(&plan.Progress{States: c.States, Transitions: c.Transitions, Depth: c.Depth})
		},
	}
}

func (r *run) space() (s search.Space, err error) {
	s = search.Space{Width: r.Plan.Words, Labels: len(r.Plan.Instances), Properties: len(r.Plan.Properties), NewWorker: r.newForward}
	if r.system == nil {
		s.Initial, err = r.concreteStarts()
		return s, err
	}
	if starts, err := r.system.MayStart(); !starts {
		return s, cmp.Or(err, errNoStart)
	}
	s.Covers, s.FormulaMask = r.newCovers(), r.layout.formulaMask()
	if r.Backward {
		s.Properties, s.NewWorker = s.Properties+1, r.newBackward
		s.Initial, err = r.targets()
		return s, err
	}
	states, err := r.system.Initial()
	if err == nil {
		s.Initial, err = r.layout.appendSymbolic(nil, sym.New(sym.Options{Ground: true}), r.layout.allSlots(), states, 0)
	}
	return s, err
}

// describe gives a fault its place in the spec.
func (r *run) describe(err error) string {
	if failure, ok := errors.AsType[*fault.Error](err); ok {
		return r.program.Source.Report(failure)
	} else if errors.Is(err, symbolic.ErrTooMany) {
		return err.Error() + "; name fewer attributes in --concrete"
	} else if errors.Is(err, context.Canceled) && time.Since(r.began) >= r.MaxTime {
		return r.timeLimit()
	} else if errors.Is(err, context.Canceled) {
		return interrupted
	} else if limit, ok := errors.AsType[*fault.Limit](err); ok { // its own advice names a flag that a search lacks
		advice := "search with more attributes concrete, or model less"
		if r.Backward {
			advice = "a backward step must cover every value of the symbolic attributes, reachable or not; without --backward, the search visits only reachable states"
		}
		return fmt.Sprintf("one symbolic step passed the limit of %d %s; %s", limit.Most, limit.What, advice)
	}
	return err.Error()
}

// precedence orders findings by the verdict that they give.
var precedence = []plan.Verdict{plan.Fault, plan.Violated, plan.Deadlock, plan.Reached}

// judge turns the end of a search into a report. It replays each trace. A backward search
// comes with the faults that were found after it, or with why they are in doubt.
func (r *run) judge(result *search.Result, faults []plan.Finding[plan.Pattern], doubt error) Report {
	report := Report{Summary: plan.Summary{
		Finished: result.End == search.Finished, Reason: r.limit(result.End),
		States: result.States, Transitions: result.Transitions, Deadlocks: result.Deadlocks, Depth: result.Depth,
		Workers: r.Workers, Memory: result.Memory, SearchTime: time.Since(r.began),
	}}
	note := func(finding plan.Finding[plan.Pattern], err error) {
		if err == nil {
			report.Findings = append(report.Findings, finding)
		} else {
			report.Finished, report.Reason = false, cmp.Or(report.Reason, err.Error())
		}
	}
	found := map[int]bool{}
	for _, f := range result.Findings {
		if r.Backward {
			f.Property = propertyOf(f.Property)
		}
		found[f.Property] = true
		note(r.confirm(result, f))
	}
	if result.End == search.Failed {
		note(r.confirmFault(result, result.FailedAt, failureOf(result)))
	}
	if report.Findings = append(report.Findings, faults...); doubt != nil || faults != nil {
		report.Finished = false
	}
	if doubt != nil {
		report.Reason = cmp.Or(report.Reason, doubt.Error())
	}
	slices.SortStableFunc(report.Findings, func(a, b plan.Finding[plan.Pattern]) int {
		return slices.Index(precedence, a.Kind) - slices.Index(precedence, b.Kind)
	})
	if report.Verdict = plan.Incomplete; report.Findings != nil {
		report.Verdict = report.Findings[0].Kind
	} else if report.Finished {
		report.Verdict = plan.Safe
	}
	for i, p := range r.Plan.Properties {
		if p.Goal && report.Finished && !found[i] {
			report.Unreached = append(report.Unreached, p.Text)
		}
	}
	if !r.Backward {
		r.cover(result, &report)
	}
	return report
}

// failureOf returns what ended a search that has failed.
func failureOf(result *search.Result) failure {
	switch raised := result.Panic.(type) {
	case failure:
		return raised
	case *fault.Limit:
		return failure{raised, -1, -1}
	}
	panic(result.Panic)
}

func (r *run) limit(end search.End) string {
	switch end {
	case search.DepthLimit:
		return fmt.Sprintf("the search reached its limit of %d steps from the start (--max-depth)", r.MaxDepth)
	case search.TimeLimit:
		return r.timeLimit()
	case search.MemoryLimit:
		return fmt.Sprintf("the search reached its limit of %.4g MiB of memory (--max-memory)", float64(r.MaxMemory)/(1<<20))
	case search.Cancelled:
		return interrupted
	}
	return ""
}

// cover lists the protocols that never fire, and makes the tests of the others.
func (r *run) cover(result *search.Result, report *Report) {
	for protocol, name := range r.Plan.Protocols {
		fired, covered := false, false
		for _, firing := range result.Firings {
			if r.Plan.Instances[firing.Label].Protocol != protocol {
				continue
			}
			if fired = true; !r.Tests {
				break
			}
			if trace, err := r.test(result, firing); err == nil {
				report.Tests, covered = append(report.Tests, plan.Test[plan.Pattern]{Protocol: name, Trace: trace}), true
				break
			}
		}
		if !fired && report.Finished {
			report.NeverFired = append(report.NeverFired, name)
		}
		if r.Tests && !covered {
			report.Uncovered = append(report.Uncovered, name)
		}
	}
}
