package sym

// A function that calls itself in tail position is a loop. While all is Settled it
// jumps. Otherwise it gives its arguments to Defer, and before it returns:
//
//	if c.Deferred(frame) {
//		result = c.Resume(frame, result, step, measure)
//	}
//
// Vocabulary:
//
//   - A state is the arguments of a deferred call, under a guard.
//   - A step calls the function on a state. It yields a result, further states, or both.
//   - A state is alone if no other waits. Its step then jumps on for as long as all is
//     settled. Any other step stops at its first tail call.
//   - A scout takes steps only to learn where they lead.

import (
	"cmp"
	"slices"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/value"
)

// A Body calls a function on arguments that it leaves as they are.
type Body func(args []value.Value) value.Value

type state struct {
	guarded
	progress progress
	at       *spot
}

// A tailCall is a deferred call, and the condition that its step made it under.
type tailCall struct {
	cond value.Value
	args []value.Value
}

// A worklist runs the deferred calls of one call of a function.
type worklist struct {
	schedule
	c             *Context
	fn            *Function
	step, measure Body // nil until Resume
	cursor        cursor

	// Of the step that is running:
	open     int // how many forks were open when it began
	alone    bool
	progress progress
	calls    []tailCall
}

// A harvest is what a step yields.
type harvest struct {
	next    []state
	results []guarded
	failure *fault.Error
}

// Defer puts a tail call on the worklist of the running call. Its branch yields the absent value that is returned.
func (c *Context) Defer(frame Frame, args ...value.Value) value.Value {
	if c.failure != nil || slices.ContainsFunc(args, value.Value.IsAbsent) {
		return value.Absent
	}
	running := &c.activations[frame.fn.index]
	if running.work == nil {
		running.work = &worklist{c: c, fn: frame.fn, open: running.level - 1, alone: true}
	}
	// The call is in tail position, so each fork that its step has open has added one fact.
	w, cond := running.work, value.True
	for _, fact := range c.facts[len(c.facts)-(c.open-w.open):] {
		cond = value.And(cond, fact.Cond)
	}
	w.calls = append(w.calls, tailCall{cond, slices.Clone(args)})
	return value.Absent
}

// Deferred reports whether the call must Resume before it returns.
func (c *Context) Deferred(frame Frame) bool {
	w := c.activations[frame.fn.index].work
	return w != nil && w.step == nil
}

// Resume runs the deferred calls, and merges their results with that of the branches
// which made none. Step calls the function, and measure, which may be nil, its measure.
func (c *Context) Resume(frame Frame, result value.Value, step, measure Body) value.Value {
	running := c.activations[frame.fn.index]
	w, root := running.work, &guard{}
	w.step, w.measure = step, measure
	w.schedule = schedule{byGraph: w.fn.isMachine(), byName: map[string]*spot{}}
	first := state{guarded: guarded{guard: root}}
	if running.progress != nil {
		first.progress = *running.progress
	}
	if c.listing() {
		return w.follow(first.progress)
	}
	var all harvest
	for out := w.divide(first, result); ; out = w.takeStep() {
		all.results, all.failure = append(all.results, out.results...), cmp.Or(all.failure, out.failure)
		for _, next := range out.next {
			w.add(next)
		}
		if len(w.queue) == 0 {
			break
		}
	}
	w.moveTo(root)
	switch {
	case len(all.results) > 0:
		return c.join(all.results, c.mergeAll).values[0]
	case all.failure != nil:
		return c.fail(all.failure)
	}
	return c.Fail("", "no path through "+w.fn.text+" is feasible, so the assumptions contradict each other")
}

func (w *worklist) moveTo(g *guard) { w.cursor.moveTo(&w.c.path, g) }

// takeStep merges the states whose turn it is, and runs the result.
func (w *worklist) takeStep() harvest {
	for _, at := range w.unexplored {
		if len(w.queue) > 1 && !at.explored {
			w.scout(at.waiting[0])
		}
	}
	w.unexplored = nil
	states := w.take()
	merged := states[0]
	if len(states) > 1 {
		var cases []guarded
		for _, s := range states {
			cases = append(cases, s.guarded)
			merged.guard, merged.progress = merged.guard.common(s.guard), merged.progress.loosest(s.progress)
		}
		w.moveTo(merged.guard) // merging reads tables, on facts that must hold for every case
		merged.guarded = w.c.join(cases, func(cond value.Value, a, b []value.Value) []value.Value { return w.c.mergeStates(w.fn, cond, a, b) })
	}
	return w.run(merged, len(w.queue) == 0)
}

// maxScouted is how many steps one scout may take.
const maxScouted = 1024

// scout follows from, with no strategy, until it meets waiting states or choices that are known already.
func (w *worklist) scout(from state) {
	options := &w.c.options
	defer func(s Strategy) { options.Strategy = s }(options.Strategy)
	options.Strategy = nil
	pending := []state{from}
	for steps := 0; len(pending) > 0 && steps < maxScouted; steps++ {
		next := w.run(pending[0], false).next
		pending = pending[1:]
		for _, s := range next {
			if len(s.at.waiting) == 0 && (len(next) == 1 || !s.at.explored) {
				pending = append(pending, s)
			}
		}
	}
}

func (w *worklist) run(s state, alone bool) harvest {
	c := w.c
	w.moveTo(s.guard)
	step := func() value.Value { return w.call(mapValues(s.values, c.pruned), s.progress, alone) }
	var result value.Value
	var failure *fault.Error
	if alone && s.guard.depth == 0 { // every path has come back, so a fault is certain
		result, failure = step(), c.failure
	} else {
		result, failure = c.aside(step)
	}
	out := w.divide(s, result)
	if out.failure = failure; !alone {
		w.record(s.at, out.next)
	}
	return out
}

func (w *worklist) call(args []value.Value, p progress, alone bool) value.Value {
	w.open, w.alone, w.progress, w.calls = w.c.open, alone, p, nil
	w.c.resumed = w
	w.c.epoch++
	return w.step(args)
}

// enter begins the call that takes a step.
func (w *worklist) enter(running *activation) {
	w.c.resumed = nil
	running.work, running.progress = w, &w.progress
	if !w.alone {
		running.level-- // as if a fork had opened, so that nothing is Settled
	}
}

// divide sorts out what the step from s has left: its result and its tail calls.
func (w *worklist) divide(s state, result value.Value) (out harvest) {
	c, calls := w.c, w.calls
	ways, exit := &choice{len(calls), s.at}, value.True
	if !result.IsAbsent() {
		ways.ways++
		for _, call := range calls {
			exit = value.And(exit, value.Not(call.cond))
		}
		out.results = append(out.results, guarded{c.child(s.guard, exit, ways), []value.Value{result}})
	}
	for _, call := range calls {
		called := guarded{c.child(s.guard, call.cond, ways), call.args}
		parts, p := w.split(called, w.fn.control, s.at), s.progress
		c.countPaths(max(0, len(parts)-1))
		// A split is no reason to stop until it recurs, which is how it could go on for ever.
		recurs := func() bool { return s.guard.repeats(s.at) || !w.byGraph && s.guard.depth > 0 }
		if w.moveTo(called.guard); !w.unfolds(&p, call, len(parts) > 1, recurs) {
			if folded, err := c.aside(func() value.Value { return c.fold(w.fn, call.args) }); err == nil {
				out.results = append(out.results, guarded{called.guard, []value.Value{folded}})
			}
			continue
		}
		for _, part := range parts {
			out.next = append(out.next, state{part, p, w.spot(w.fn.key(part.values))})
		}
	}
	return out
}

// split divides a state until none of the control components Divides.
func (w *worklist) split(s guarded, control []Component, at *spot) (parts []guarded) {
	i := slices.IndexFunc(control, func(part Component) bool { return part.Role <= Stack && Divides(part.of(s.values)) })
	if i < 0 {
		return []guarded{s}
	}
	w.moveTo(s.guard)
	alternatives := w.c.alternatives(control[i].of(s.values))
	ways := &choice{len(alternatives), at}
	for _, a := range alternatives {
		part := guarded{s.guard, with(s.values, control[i].Path, a.v)}
		if len(alternatives) > 1 {
			part.guard = w.c.child(s.guard, a.cond, ways)
		}
		parts = append(parts, w.split(part, control[i+1:], at)...)
	}
	return parts
}

// unfolds applies the rule for unfolding to a call that is undecided or splits. Any other call goes on,
// unless its measure is known and has not fallen: the path is then infeasible, and the loop may be endless.
func (w *worklist) unfolds(p *progress, call tailCall, splits bool, recurs func() bool) bool {
	c, undecided := w.c, !call.cond.IsTrue()
	if p.steps++; !undecided && !splits && !w.alone && p.steps%unwatched != 0 {
		return true
	}
	stalls := false
	if w.measure != nil {
		measure, err := c.aside(func() value.Value { return w.measure(call.args) })
		if err == nil && c.falls(p, measure) {
			return true
		}
		stalls = (err != nil || measure.Kind() == value.KindNumber) && (c.open > 0 || len(w.cursor.guards) > 0)
	}
	return !undecided && !stalls && !(splits && recurs()) || c.unfoldsAnyway(p)
}

// follow is Resume on a path that is being listed, where each step makes one call at most.
func (w *worklist) follow(p progress) (result value.Value) {
	for len(w.calls) > 0 {
		call := w.calls[0]
		if !w.unfolds(&p, call, false, nil) {
			return w.c.fold(w.fn, call.args)
		}
		result = w.call(call.args, p, true)
	}
	return result
}
