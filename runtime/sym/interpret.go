package sym

import "pvsgo/runtime/value"

// Uninterpreted is for Options.Interpret: it returns what a symbol would be without that.
func (c *Context) Uninterpreted(symbol value.Value) value.Value {
	interpret := c.options.Interpret
	defer func() { c.options.Interpret = interpret }()
	c.options.Interpret = nil
	return c.Unknown(symbol, "")
}

// Reinterpret forgets the constants that c has computed, if Options.Interpret may now give them other values.
func (c *Context) Reinterpret() {
	if c.options.Interpret != nil {
		c.globals = nil
	}
}
