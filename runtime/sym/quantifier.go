package sym

import (
	"pvsgo/runtime/fault"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A quantifier has what FORALL and EXISTS differ in.
type quantifier struct {
	op      value.Op
	neutral value.Value // its value over an empty range
	connect func(a, b value.Value) value.Value
	limit   func(guard, body value.Value) value.Value
}

var (
	forall = &quantifier{value.OpForall, value.True, value.And,
		func(guard, body value.Value) value.Value { return value.Or(value.Not(guard), body) }}
	exists = &quantifier{value.OpExists, value.False, value.Or, value.And}
)

// Forall returns whether p holds on all its domain, as a term.
func (c *Context) Forall(p value.Value, site string) value.Value { return c.quantify(forall, p, site) }

// Exists returns whether p holds somewhere in its domain, as a term.
func (c *Context) Exists(p value.Value, site string) value.Value { return c.quantify(exists, p, site) }

// ForallIn returns whether p holds on lo..hi, which are tags for a Bool or an Enum.
func (c *Context) ForallIn(p, lo, hi value.Value, site string) value.Value {
	return c.iterate(forall, p, asNumber(lo), asNumber(hi), site)
}

// ExistsIn returns whether p holds somewhere in lo..hi.
func (c *Context) ExistsIn(p, lo, hi value.Value, site string) value.Value {
	return c.iterate(exists, p, asNumber(lo), asNumber(hi), site)
}

// maxInstances is the most undecided instances that nested quantifiers are expanded to.
const maxInstances = 1 << 14

// maxTried is how many decided instances of a vast range are tried, before the rest stay a term.
const maxTried = 1 << 20

func (c *Context) iterate(q *quantifier, p, lo, hi value.Value, site string) value.Value {
	if p.IsAbsent() || lo.IsAbsent() || hi.IsAbsent() {
		return value.Absent
	}
	if lo.IsTerm() || hi.IsTerm() {
		return c.quantify(q, p, site, lo, hi)
	}
	vast := value.LessEq(value.Int(fault.MaxSwept), value.Sub(hi, lo)).IsTrue()
	for at, tried := lo, 0; value.LessEq(at, hi).IsTrue(); at, tried = value.Add(at, value.Int(1)), tried+1 {
		if vast && tried == maxTried && (!c.options.Ground || c.variables > 0) {
			return c.quantify(q, p, site, at, hi)
		} else if vast && tried == fault.MaxSearched {
			return c.FailAs(fault.TooLarge, site, fault.Unsearched)
		}
		switch holds := c.Apply(p, argument(p, at), site); {
		case holds.IsTerm():
			return c.expand(q, p, holds, value.Add(at, value.Int(1)), hi, site)
		case holds != q.neutral:
			return holds
		}
	}
	return q.neutral
}

func argument(p, index value.Value) value.Value {
	if domain := p.Type().Params[0]; domain.Kind != types.Number {
		return value.Enumerator(domain, index)
	}
	return index
}

// expand connects the instances from lo on to an undecided result. Each may never be reached.
func (c *Context) expand(q *quantifier, p, result, lo, hi value.Value, site string) value.Value {
	outer := c.spread
	defer func() { c.spread = outer }()
	count, ok := value.Add(value.Sub(hi, lo), value.Int(2)).Int64()
	if (!ok || count > maxInstances/max(1, outer)) && p.Type().Params[0].Kind == types.Number {
		return q.connect(result, c.quantify(q, p, site, lo, hi))
	}
	c.spread = min(maxInstances, max(1, outer)*count)
	for at := lo; value.LessEq(at, hi).IsTrue() && result.IsTerm(); at = value.Add(at, value.Int(1)) {
		holds := c.reader(p, argument(p, at))
		if holds.IsAbsent() {
			return value.Not(q.neutral) // as for any branch that fails, an earlier instance is taken to decide
		}
		result = q.connect(result, holds)
	}
	return result
}

// quantify returns a quantifier term, over the optional range loHi.
func (c *Context) quantify(q *quantifier, p value.Value, site string, loHi ...value.Value) value.Value {
	if p.IsAbsent() {
		return p
	}
	names, params := parameters(p)
	if c.options.Ground && c.variables == 0 {
		fault.Unbounded(site)
	}
	guard := value.True
	binders, body, err := c.bind(names, params, nil, site, func(key value.Value) value.Value {
		if len(loHi) > 0 {
			guard = within(key, loHi)
			c.suppose(guard)
		}
		return c.apply(p, key, site)
	})
	if err != nil {
		body = value.Not(q.neutral) // only an empty domain avoids the fault
	}
	if body = q.limit(guard, body); body == q.neutral {
		return body
	}
	if err != nil && guard.IsTrue() {
		return c.fail(err)
	}
	return value.Bind(q.op, types.Boolean, binders, body)
}

func within(x value.Value, loHi []value.Value) value.Value {
	if x.Type().Kind != types.Number {
		x = value.Ordinal(x)
	}
	return value.And(value.LessEq(loHi[0], x), value.LessEq(x, loHi[1]))
}
