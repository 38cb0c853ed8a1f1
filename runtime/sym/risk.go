package sym

// An operation on unknowns stays a term even if it has no value for some of them.
// This file tells Options.Risked for which.

import (
	"slices"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// InRange returns whether the number v is of type t.
func InRange(v value.Value, t *types.Type) value.Value {
	holds := value.True
	if t.Integer {
		holds = value.IsInteger(v)
	}
	if t.Lo != nil {
		holds = value.And(holds, value.LessEq(value.Number(num.FromBig(t.Lo)), v))
	}
	if t.Hi != nil {
		holds = value.And(holds, value.LessEq(v, value.Number(num.FromBig(t.Hi))))
	}
	return holds
}

func (c *Context) observed() bool { return c.variables == 0 || c.options.InBinders }

func (c *Context) watchesRisks() bool {
	return c.options.Risked != nil && c.observed() && c.failure == nil
}

func (c *Context) risk(cond value.Value, site, message string) {
	if !cond.IsAbsent() && c.Recognise(cond) != False {
		c.options.Risked(fault.New(site, "%s", message), cond, c.Facts())
	}
}

func (c *Context) riskAccess(d value.Value, i int, site string) {
	t, lacks := d.Type(), value.True
	for tag, constructor := range t.Constructors {
		if slices.Contains(constructor.Fields, i) {
			lacks = value.And(lacks, value.Not(value.Is(d, tag)))
		}
	}
	c.risk(lacks, site, t.Fields[i].Name+" may be applied to a value that lacks it")
}

func (c *Context) riskIndex(f, key value.Value, site string) {
	if lo, hi, ok := f.Range(); ok && !key.IsAbsent() && key.Type().Kind == types.Number {
		c.risk(value.Not(within(key, []value.Value{value.Int(lo), value.Int(hi)})), site, "an index may be out of range")
	}
}
