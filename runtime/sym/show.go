package sym

import "pvsgo/runtime/value"

// Show returns v in PVS syntax. Unlike v.String, it writes out the functions in v,
// which takes running them.
func (c *Context) Show(v value.Value) (string, error) {
	normal, err := c.Run(func(c *Context) value.Value { return c.Normal(v) })
	if err != nil {
		return "", err
	}
	return normal.String(), nil
}
