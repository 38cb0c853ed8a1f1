package sym

import (
	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/table"
	"pvsgo/runtime/value"
)

// Relate is table.Relate for two functions of one number.
func (c *Context) Relate(f, g value.Value) (table.Likeness, []num.Num) {
	if f == g {
		return table.SameRule, nil
	}
	var written []num.Num
	base := func(f value.Value) value.Value {
		for t := f.Table(); t != nil && !t.Complete(); t = f.Table() {
			for key := range t.Entries() {
				written = append(written, key.Num())
			}
			f = t.Base()
		}
		return f
	}
	switch f, g = base(f), base(g); {
	case f == g || identity(f) != nil && identity(f) == identity(g):
		return table.SameRule, written
	case c.uniform(f) && c.uniform(g):
		return table.BothUniform, written
	}
	return table.Unrelated, written
}

func identity(f value.Value) any {
	if closure := f.Closure(); closure != nil {
		return closure.Signature.Identity
	}
	return nil
}

// uniform reports whether f is a closure whose value on a variable does not depend on that.
func (c *Context) uniform(f value.Value) bool {
	if f.Closure() == nil {
		return false
	}
	names, params := parameters(f)
	body, ok := fault.Attempt(func() value.Value {
		return c.Unwinding(func() value.Value {
			_, body, _ := c.bind(names, params, nil, "", func(key value.Value) value.Value { return c.apply(f, key, "") })
			return body
		})
	})
	return ok && (body.Known() || body.IsTerm() && body.Term().Closed())
}
