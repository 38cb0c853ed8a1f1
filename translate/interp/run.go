package interp

import (
	"pvsgo/runtime/fault"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
	"pvsgo/translate/ir"
)

// An activation is one run of a routine.
type activation struct {
	m     *Machine
	c     *sym.Context
	slots []value.Value
	frame sym.Frame // of a recursive function
	loop  *block    // the innermost
}

// An exit tells how a block ended.
type exit uint8

const (
	yielded    exit = iota
	continued       // the innermost Loop runs again, its parameters already set
	tailCalled      // the function runs again, its parameters already set
)

// run runs b. It holds the commonest operations only, to keep its Go frame small for deep recursion.
func (a *activation) run(b *block) exit {
	m, c, slots := a.m, a.c, a.slots
	if m.steps -= len(b.code) + 1; m.steps < 0 {
		panic(ErrSteps)
	}
	for i := range b.code {
		switch in := &b.code[i]; in.op {
		case ir.Const, ir.String:
			slots[in.dst] = in.constant
		case ir.Narrow:
			slots[in.dst] = slots[in.a]
		case ir.Add:
			slots[in.dst] = value.Add(slots[in.a], slots[in.b])
		case ir.Sub:
			slots[in.dst] = value.Sub(slots[in.a], slots[in.b])
		case ir.Mul:
			slots[in.dst] = value.Mul(slots[in.a], slots[in.b])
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
		case ir.If, ir.Switch:
			way, fork := c.ChooseCase(slots[in.a], in.stmt.Cases)
			if fork != nil {
				a.runFork(in, way, fork)
				continue
			}
			chosen := &in.blocks[in.blockOf[way]]
			if how := a.run(chosen); how != yielded {
				return how
			}
			for j, dst := range in.dsts {
				slots[dst] = slots[chosen.results[j]]
			}
		case ir.Loop:
			if a.runLoop(in) == tailCalled {
				return tailCalled
			}
		case ir.Continue:
			a.assign(a.loop.params, in.args)
			return continued
		case ir.Call:
			if in.tail && c.Settled(a.frame) {
				a.assign(in.callee.body.params, in.args)
				return tailCalled
			}
			a.call(in)
		case ir.Apply:
			a.apply(in)
		default:
			a.compute(in)
		}
	}
	return yielded
}

func (a *activation) runFork(in *instruction, way int, fork *sym.Fork) {
	for way >= 0 {
		chosen := &in.blocks[in.blockOf[way]]
		if a.run(chosen) != yielded {
			fault.Raise(a.m.site, "this was compiled for known values, but a loop in it depends on an unknown; use pvsgo norm")
		}
		values, outer := a.gather(chosen.results)
		way = fork.Next(values...)
		a.m.top = outer
	}
	for i, dst := range in.dsts {
		a.slots[dst] = fork.Result(i)
	}
}

func (a *activation) runLoop(in *instruction) exit {
	body, outer := &in.blocks[0], a.loop
	a.loop = body
	a.assign(body.params, in.args)
	how := continued
	for how == continued {
		how = a.run(body)
	}
	if a.loop = outer; how == yielded {
		a.assign(in.dsts, body.results)
	}
	return how
}

// gather pushes the values in some slots, as Machine.push does.
func (a *activation) gather(from []int) (values []value.Value, outer int) {
	values, outer = a.m.push(len(from))
	for i, slot := range from {
		values[i] = a.slots[slot]
	}
	return values, outer
}

// assign copies slots all at once, as the two sets may overlap.
func (a *activation) assign(to, from []int) {
	values, outer := a.gather(from)
	for i, slot := range to {
		a.slots[slot] = values[i]
	}
	a.m.top = outer
}

// enterSite makes the site of in, if the user wrote it, the place
// where faults in the library are reported. It returns the previous one.
func (m *Machine) enterSite(in *instruction) (outer string) {
	if outer = m.site; in.site != "" {
		m.site = in.site
	}
	return outer
}

func (a *activation) call(in *instruction) {
	m := a.m
	site := m.enterSite(in)
	args, outer := a.gather(in.args)
	a.slots[in.dst] = m.call(a.c, in.callee, args)
	m.top, m.site = outer, site
}

func (a *activation) apply(in *instruction) {
	m := a.m
	site := m.enterSite(in)
	a.slots[in.dst] = a.c.Apply(a.slots[in.a], a.key(in.args[1:]), m.site)
	m.site = site
}

func (a *activation) key(args []int) value.Value {
	if len(args) == 1 {
		return a.slots[args[0]]
	}
	values, outer := a.gather(args)
	a.m.top = outer
	return value.Tuple(values)
}

func (m *Machine) call(c *sym.Context, fn *function, args []value.Value) value.Value {
	if fn.body == nil {
		fn.body = m.compile(fn, fn.Body, nil)
	}
	a := activation{m: m, c: c}
	if fn.recursion != nil {
		if c.TooDeep() {
			return m.callDeeper(c, fn, args)
		}
		if a.frame = c.Enter(fn.recursion); a.frame.Forked && !m.unfolds(c, fn, a.frame, args) {
			return c.Folded(a.frame, args...)
		}
	}
	var outer int
	a.slots, outer = m.push(fn.body.size)
	copy(a.slots, args)
	for a.run(&fn.body.block) == tailCalled {
	}
	if m.top = outer; fn.recursion != nil {
		c.Leave(a.frame)
	}
	return a.slots[fn.body.results[0]]
}

func (m *Machine) callDeeper(c *sym.Context, fn *function, args []value.Value) value.Value {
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

// closure captures the free variables of a Lambda.
func (a *activation) closure(in *instruction) value.Value {
	m, body := a.m, in.lambda
	captured := make([]value.Value, len(body.captures))
	for i, slot := range body.captures {
		captured[i] = a.slots[slot]
	}
	code := func(c *sym.Context, key value.Value) value.Value { return m.runLambda(c, body, captured, key) }
	if len(in.args) > 0 {
		return sym.LambdaIn(in.signature, a.slots[in.a], a.slots[in.b], code)
	}
	return sym.Lambda1(in.signature, code)
}

// runLambda takes several arguments as one tuple.
func (m *Machine) runLambda(c *sym.Context, body *routine, captured []value.Value, key value.Value) value.Value {
	slots, outer := m.push(body.size)
	if slots[0] = key; len(body.params) > 1 {
		copy(slots, key.Parts())
	}
	copy(slots[len(body.params):], captured)
	a := activation{m: m, c: c, slots: slots}
	a.run(&body.block)
	m.top = outer
	return slots[body.results[0]]
}
