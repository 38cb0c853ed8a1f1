package interp

import (
	"slices"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
	"pvsgo/translate/ir"
)

// An activation is what the rarer operations need of a running routine.
type activation struct {
	m     *Machine
	c     *sym.Context
	slots []value.Value
}

// compute runs a statement that does not change where the routine goes next.
func (a activation) compute(in *instruction) {
	m := a.m
	outer := m.enterSite(in)
	switch in.op {
	case ir.Share:
		value.Share(a.slots[in.a])
	case ir.Link: // a chain is its links so far, the latest outermost
		place := slices.Index(in.stmt.Args[1].Type.Constructors[a.slots[in.b].Tag()].Fields, in.stmt.Index)
		a.slots[in.a] = value.Tuple([]value.Value{a.slots[in.a], a.slots[in.b], value.Int(int64(place))})
	case ir.Fail:
		absent := a.c.FailAs(fault.Kind(in.stmt.Index), m.site, a.message(in))
		for _, dst := range in.dsts {
			a.slots[dst] = absent
		}
	default:
		a.slots[in.dst] = a.value(in, m.site)
	}
	m.site = outer
}

// message returns the text of a Fail.
func (a activation) message(in *instruction) string {
	if len(in.args) == 0 {
		return in.stmt.Text
	}
	shown := make([]value.Value, len(in.args))
	for i, slot := range in.args {
		shown[i] = a.slots[slot]
	}
	return value.Explain(in.stmt.Text, shown...)
}

func (a activation) value(in *instruction, site string) value.Value {
	c, s, x, y := a.c, in.stmt, a.slots[in.a], a.slots[in.b]
	switch in.op {
	case ir.Unknown:
		if s.Symbol.Endless {
			return c.Endless(in.constant, site)
		}
		return c.Unknown(in.constant, site)
	case ir.Global:
		m := a.m
		return c.Global(in.callee.global, func(c *sym.Context) value.Value { return m.constant(c, in.callee) })
	case ir.Chain, ir.Hole:
		return value.Int(0)
	case ir.Close:
		for ; x.Kind() == value.KindRecord; x = x.Field(0) {
			parts := slices.Clone(x.Field(1).Parts())
			place, _ := x.Field(2).Int64()
			parts[place] = y
			y = x.Field(1).WithParts(parts)
		}
		return y
	case ir.Neg:
		return value.Neg(x)
	case ir.Mul:
		return value.Mul(x, y)
	case ir.Div:
		return c.Div(x, y, site)
	case ir.FloorDiv:
		return c.FloorDiv(x, y, site)
	case ir.Mod:
		return c.Mod(x, y, site)
	case ir.Power:
		return c.Power(x, y, site)
	case ir.Floor:
		return value.Floor(x)
	case ir.Ceiling:
		return value.Ceiling(x)
	case ir.Numerator:
		return value.Numerator(x)
	case ir.Denominator:
		return value.Denominator(x)
	case ir.BitAnd:
		return value.BitAnd(x, y)
	case ir.BitOr:
		return value.BitOr(x, y)
	case ir.BitXor:
		return value.BitXor(x, y)
	case ir.IsInteger:
		return value.IsInteger(x)
	case ir.Check:
		return c.Check(x, s.Types[0], site)
	case ir.SetField:
		return value.SetField(x, s.Index, y)
	case ir.Access:
		return c.Access(x, s.Index, site)
	case ir.Ordinal:
		return value.Ordinal(x)
	case ir.Enumerator:
		return value.Enumerator(s.Dst().Type, x)
	case ir.Lambda:
		return a.closure(in)
	case ir.Update:
		return a.update(in, site)
	case ir.Forall, ir.Exists:
		return a.quantify(in, site)
	}
	args, outer := a.m.gather(a.slots, in.args)
	v := a.aggregate(in, args, site)
	a.m.top = outer
	return v
}

// aggregate runs an operation that takes any number of operands.
func (a activation) aggregate(in *instruction, args []value.Value, site string) value.Value {
	switch t := in.stmt.Dst().Type; in.op {
	case ir.List:
		return value.List(t, args...)
	case ir.Array:
		return value.Array(t, slices.Clone(args)...)
	case ir.Record:
		return value.Record(t, args...)
	case ir.Construct:
		return value.Construct(t, in.stmt.Index, args...)
	case ir.Host:
		return a.host(in.stmt, args, site)
	}
	panic("interp: no rule for the operation " + in.op.String())
}

func (a activation) update(in *instruction, site string) value.Value {
	last := len(in.args) - 1
	f, key, v := a.slots[in.a], a.m.key(a.slots, in.args[1:last]), a.slots[in.args[last]]
	if !in.stmt.InPlace {
		value.Share(f)
	}
	if in.stmt.Index == 1 {
		return a.c.Extend(f, key, v, site)
	}
	return a.c.Update(f, key, v, site)
}

func (a activation) quantify(in *instruction, site string) value.Value {
	c, p := a.c, a.slots[in.a]
	switch {
	case len(in.args) == 1 && in.op == ir.Forall:
		return c.Forall(p, site)
	case len(in.args) == 1:
		return c.Exists(p, site)
	case in.op == ir.Forall:
		return c.ForallIn(p, a.slots[in.b], a.slots[in.args[2]], site)
	}
	return c.ExistsIn(p, a.slots[in.b], a.slots[in.args[2]], site)
}

// closure captures the free variables of a Lambda.
func (a activation) closure(in *instruction) value.Value {
	m, body := a.m, in.lambda
	captured := make([]value.Value, len(body.captures))
	for i, slot := range body.captures {
		captured[i] = a.slots[slot]
	}
	// Several arguments arrive as one tuple.
	code := func(c *sym.Context, key value.Value) value.Value {
		slots, outer := m.push(body.size)
		if slots[0] = key; len(body.body.params) > 1 {
			copy(slots, key.Parts())
		}
		copy(slots[len(body.body.params):], captured)
		return m.run(c, call{routine: body, slots: slots, outer: outer})
	}
	if len(in.args) > 0 {
		if in.remembers && !slices.ContainsFunc(captured, value.Value.IsTerm) {
			code = remembering(code, a.slots[in.a], a.slots[in.b])
		}
		return sym.LambdaIn(in.signature, a.slots[in.a], a.slots[in.b], code)
	}
	return sym.Lambda1(in.signature, code)
}
