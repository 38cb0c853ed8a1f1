package interp

import (
	"slices"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/host"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
	"pvsgo/translate/ir"
)

// A call is one run of a routine.
type call struct {
	routine *routine
	slots   []value.Value
	outer   int       // the top of the stack before slots were pushed
	tracked *function // the one that is running, if it is recursive
	frame   sym.Frame // if tracked
	fork    *openFork // the innermost of its own
}

// An openFork is an If or a Switch whose blocks are being run in turn.
type openFork struct {
	*sym.Fork
	owner *details
	outer *openFork
}

// A caller is a call that waits for another to finish.
type caller struct {
	call
	pc   int
	site string
}

// run runs a call to its end. It keeps the calls that this makes
// in turn off the Go stack, where each would take thrice the room.
func (m *Machine) run(c *sym.Context, now call) value.Value {
	base := len(m.callers)
	code, slots, pc := now.routine.code, now.slots, m.begin(&now.routine.body)
	for {
		in := &code[pc]
		pc++
		switch in.op {
		case ir.Const, ir.String:
			slots[in.dst] = in.constant
		case ir.Narrow:
			slots[in.dst] = slots[in.a]
		case ir.Add:
			slots[in.dst] = value.Add(slots[in.a], slots[in.b])
		case ir.Sub:
			slots[in.dst] = value.Sub(slots[in.a], slots[in.b])
		case ir.Mul:
			if _, isWord := slots[in.a].Int64(); isWord {
				slots[in.dst] = value.Mul(slots[in.a], slots[in.b])
			} else { // it may be refused, and so needs its site
				activation{m, c, slots}.compute(in)
			}
		case ir.Less:
			slots[in.dst] = value.Less(slots[in.a], slots[in.b])
		case ir.LessEq:
			slots[in.dst] = value.LessEq(slots[in.a], slots[in.b])
		case ir.Equal:
			slots[in.dst] = value.Equal(slots[in.a], slots[in.b])
		case ir.Not:
			slots[in.dst] = value.Not(slots[in.a])
		case ir.Field:
			slots[in.dst] = slots[in.a].Field(in.stmt.Index)
		case ir.Is:
			slots[in.dst] = value.Is(slots[in.a], in.stmt.Index)
		case ir.Settled:
			slots[in.dst] = value.Bool(c.Settled(&now.frame) && !slices.ContainsFunc(in.args, func(slot int) bool { return sym.Divides(slots[slot]) }))
		case ir.Apply:
			outer := m.enterSite(in)
			slots[in.dst] = c.Apply(slots[in.a], m.key(slots, in.args[1:]), m.site)
			m.site = outer

		case ir.If, ir.Switch:
			if m.guide != nil && in.stmt.Decision != nil {
				if block, chosen := m.guide.Choose(c, in.stmt, slots[in.a]); chosen {
					pc = m.begin(&in.blocks[block])
					continue
				}
			}
			way, fork := c.ChooseCase(slots[in.a], in.stmt.Cases)
			if fork != nil {
				now.fork = &openFork{fork, in.details, now.fork}
			}
			pc = m.begin(&in.blocks[in.blockOf[way]])
		case ir.Loop:
			pc = m.iterate(in.details, slots, in.args)
		case ir.Continue:
			if now.fork != nil && now.fork.owner.end <= in.owner.end {
				// Only the variable of a LAMBDA that is being printed brings an unknown to a ground loop.
				panic(fault.TooLarge.New(m.site, "an array in this value has too many cells to be written out in full"))
			}
			pc = m.iterate(in.owner, slots, in.args)
		case yield:
			if now.fork != nil && now.fork.owner == in.owner {
				pc = m.nextBranch(&now, in)
				continue
			}
			for i, dst := range in.owner.dsts {
				slots[dst] = slots[in.args[i]]
			}
			pc = in.owner.end

		case ir.Call:
			if in.stmt.Deferred {
				args, outer := m.gather(slots, in.args)
				slots[in.dst], m.top = c.Defer(now.frame, args...), outer
				continue
			}
			if in.tail && m.guide == nil && c.Settled(&now.frame) {
				m.assign(slots, now.routine.body.params, in.args)
				pc = m.begin(&now.routine.body)
				continue
			}
			if n := len(m.callers); n == cap(m.callers) {
				m.callers = append(make([]caller, 0, max(16, 2*n)), m.callers...) // append alone leaves far more garbage
			}
			m.callers = append(m.callers, caller{now, pc, m.enterSite(in)})
			body := m.body(in.callee)
			now = call{routine: body}
			now.slots, now.outer = m.push(body.size)
			for i, arg := range in.args {
				now.slots[i] = slots[arg]
			}
			if code, slots = body.code, now.slots; in.callee.recursion == nil || m.enter(c, in.callee, &now) {
				pc = m.begin(&body.body)
			} else {
				pc = len(code) - 1
			}
		case finish:
			result := slots[in.a]
			if m.top = now.outer; now.tracked != nil {
				if c.Deferred(now.frame) {
					result = m.resume(c, now.tracked, now.frame, result)
				}
				if c.Leave(now.frame); m.guide != nil {
					m.guide.Leave(now.tracked.Func)
				}
			}
			last := len(m.callers) - 1
			if last < base {
				return result
			}
			now, pc, m.site = m.callers[last].call, m.callers[last].pc, m.callers[last].site
			code, slots, m.callers = now.routine.code, now.slots, m.callers[:last]
			slots[code[pc-1].dst] = result

		default:
			activation{m, c, slots}.compute(in)
		}
	}
}

// begin pays for a block and returns where it starts.
func (m *Machine) begin(b *block) int {
	if m.steps -= b.cost; m.steps < 0 {
		panic(ErrSteps)
	} else if host.Interrupted() {
		panic(host.ErrInterrupted)
	} else if fault.Short() {
		panic(fault.Shortage(m.site))
	}
	return b.start
}

func (m *Machine) iterate(loop *details, slots []value.Value, args []int) int {
	m.assign(slots, loop.blocks[0].params, args)
	return m.begin(&loop.blocks[0])
}

// nextBranch takes the yield of a branch of the innermost fork, and returns where to go on.
func (m *Machine) nextBranch(now *call, in *instruction) int {
	fork, owner := now.fork, in.owner
	values, outer := m.gather(now.slots, in.args)
	way := fork.Next(values...)
	if m.top = outer; way >= 0 {
		return m.begin(&owner.blocks[owner.blockOf[way]])
	}
	for i, dst := range owner.dsts {
		now.slots[dst] = fork.Result(i)
	}
	now.fork = fork.outer
	return owner.end
}

// enterSite makes the site of in, if the user wrote it, the place
// where faults in the library are reported. It returns the previous one.
func (m *Machine) enterSite(in *instruction) (outer string) {
	if outer = m.site; in.site != "" {
		m.site = in.site
	}
	return outer
}

func (m *Machine) body(fn *function) *routine {
	if fn.body == nil {
		fn.body = m.compile(fn, fn.Body, nil)
	}
	return fn.body
}

// call returns fn(args...). It is the way in from outside the loop of run.
func (m *Machine) call(c *sym.Context, fn *function, args []value.Value) value.Value {
	// A fault that the context catches leaves calls unfinished.
	defer m.abandon(len(m.callers))
	m.abandoned = m.abandoned[:0]
	now := call{routine: m.body(fn)}
	now.slots, now.outer = m.push(now.routine.size)
	if copy(now.slots, args); fn.recursion == nil || m.enter(c, fn, &now) {
		return m.run(c, now)
	}
	m.top = now.outer
	return *now.result()
}

// abandon drops the callers above the first few, and notes their places for the report of a fault.
func (m *Machine) abandon(waiting int) {
	for i := len(m.callers) - 1; i >= waiting && len(m.abandoned) < fault.MaxCalls; i-- {
		if at := m.callers[i].routine.code[m.callers[i].pc-1]; at.site != "" {
			m.abandoned = append(m.abandoned, at.stmt.Pos)
		}
	}
	m.callers = m.callers[:waiting]
}

// addCalls, when deferred directly, gives a passing fault the calls that it cut short, and a site if it has none.
func (m *Machine) addCalls() {
	raised := recover()
	if failure, ok := raised.(*fault.Error); ok {
		if failure.Site == "" && failure.Kind == fault.TooLarge {
			failure.Site = m.site
		}
		for _, pos := range m.abandoned {
			failure.Calls = append(failure.Calls, fault.Call{File: pos.Filename(), Line: pos.Line()})
		}
	}
	if raised != nil {
		panic(raised)
	}
}

func (now *call) result() *value.Value {
	return &now.slots[now.routine.code[len(now.routine.code)-1].a]
}

// enter begins a call of a recursive function, and reports
// whether its body is to run. If not, its result is in place.
func (m *Machine) enter(c *sym.Context, fn *function, now *call) bool {
	args := now.slots[:len(fn.Body.Params)]
	if c.TooDeep() {
		*now.result() = m.callDeeper(c, fn, args)
		return false
	}
	if m.guide != nil {
		m.guide.Enter(c, fn.Func, m.measureOf(c, fn, args))
	}
	frame := c.Enter(fn.recursion)
	if frame.Forked && !m.unfolds(c, fn, frame, args) {
		*now.result() = c.Folded(frame, args...)
		if m.guide != nil {
			m.guide.Leave(fn.Func)
		}
		return false
	}
	now.frame, now.tracked = frame, fn
	return true
}

func (m *Machine) resume(c *sym.Context, fn *function, frame sym.Frame, result value.Value) value.Value {
	body := func(fn *function) sym.Body {
		return func(args []value.Value) value.Value { return m.call(c, fn, args) }
	}
	if fn.Measure == nil {
		return c.Resume(frame, result, body(fn), nil)
	}
	return c.Resume(frame, result, body(fn), body(m.function(fn.Measure)))
}

// callDeeper starts a new list of callers too, so that a long one is never copied.
func (m *Machine) callDeeper(c *sym.Context, fn *function, args []value.Value) value.Value {
	defer func(waiting []caller) { m.callers = waiting }(m.callers)
	m.callers = nil
	return sym.Deeper(c, m.site, fn.Name, func() value.Value { return m.call(c, fn, args) })
}

func (m *Machine) unfolds(c *sym.Context, fn *function, frame sym.Frame, args []value.Value) bool {
	if fn.Measure == nil {
		return c.UnfoldsUnmeasured(frame)
	}
	for _, arg := range args {
		value.Share(arg) // the body needs it after the measure
	}
	return c.Unfolds(frame, m.call(c, m.function(fn.Measure), args))
}
