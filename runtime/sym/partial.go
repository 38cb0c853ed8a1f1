package sym

import (
	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// This file has the operations on numbers and datatypes that lack a value for some operands.

// Div returns a / b.
func (c *Context) Div(a, b value.Value, site string) value.Value {
	return c.arithmetic(value.OpDiv, a, b, site, num.Div)
}

// FloorDiv returns floor(a / b).
func (c *Context) FloorDiv(a, b value.Value, site string) value.Value {
	if i, j, ok := wordDivision(a, b); ok {
		return value.Int(num.FloorDivWords(i, j))
	}
	return c.arithmetic(value.OpFloorDiv, a, b, site, num.FloorDiv)
}

// Mod returns a - b * floor(a / b).
func (c *Context) Mod(a, b value.Value, site string) value.Value {
	if i, j, ok := wordDivision(a, b); ok {
		return value.Int(num.ModWords(i, j))
	}
	return c.arithmetic(value.OpMod, a, b, site, num.Mod)
}

func wordDivision(a, b value.Value) (i, j int64, ok bool) {
	i, aIsWord := a.Int64()
	j, bIsWord := b.Int64()
	return i, j, aIsWord && bIsWord && j > 0
}

// Power returns a to the power of the integer b.
func (c *Context) Power(a, b value.Value, site string) value.Value {
	return c.arithmetic(value.OpPower, a, b, site, num.Power)
}

func (c *Context) arithmetic(op value.Op, a, b value.Value, site string, exact func(a, b num.Num, site string) num.Num) value.Value {
	if c.watchesRisks() && op != value.OpPower {
		c.risk(value.Equal(b, value.Int(0)), site, "a divisor may be zero")
	} else if c.watchesRisks() {
		c.risk(value.And(value.Equal(a, value.Int(0)), value.Less(b, value.Int(0))), site, "zero may be raised to a negative power")
	}
	if c.open == 0 && b.Kind() == value.KindNumber {
		if a.Kind() == value.KindNumber {
			return value.Number(exact(a.Num(), b.Num(), site))
		}
		if op != value.OpPower {
			exact(num.Int(0), b.Num(), site) // a zero divisor is a fault whatever it divides
		}
	}
	return value.Binary(op, a, b, func(a, b num.Num) (num.Num, bool) {
		return fault.Attempt(func() num.Num { return exact(a, b, site) })
	})
}

// Check returns the number a. It fails if a is known and t lacks it. Under a fork it
// also fails if a's bounds lie outside t, which ends a path whose merged fuel has run out.
func (c *Context) Check(a value.Value, t *types.Type, site string) value.Value {
	if c.watchesRisks() && a.IsTerm() {
		c.risk(value.Not(InRange(a, t)), site, "a number may lie outside "+t.Text)
	}
	if c.open == 0 {
		if a.Kind() == value.KindNumber {
			num.Within(a.Num(), t, site)
		}
		return a
	}
	if nearest, outside := value.Bounds(a).Outside(t); outside {
		return c.fail(fault.Catch(func() { num.Within(nearest, t, site) }).(*fault.Error))
	}
	return a
}

// CheckRange is Check, inlined, for a type that includes the integers from lo to hi.
func (c *Context) CheckRange(a value.Value, lo, hi int64, t *types.Type, site string) value.Value {
	return checkRange(c, a, lo, hi, t, site, (*Context).Check)
}

func checkRange(c *Context, a value.Value, lo, hi int64, t *types.Type, site string, slow func(*Context, value.Value, *types.Type, string) value.Value) value.Value {
	if a.Between(lo, hi) {
		return a
	}
	return slow(c, a, t, site)
}

// Access returns field i of the type of the Data value d.
func (c *Context) Access(d value.Value, i int, site string) value.Value {
	if c.watchesRisks() && !d.IsAbsent() {
		c.riskAccess(d, i, site)
	}
	v := value.Access(d, i)
	if !v.IsAbsent() || d.IsAbsent() {
		return v
	}
	if t := d.Type(); c.open == 0 {
		fault.Raise(site, "%s is applied to %s", t.Fields[i].Name, t.Constructors[value.Leaves(d)[0].Tag()].Name)
	}
	return value.Accessor(c.normal(d), i)
}
