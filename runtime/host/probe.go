package host

import (
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// ProbeName names the operation by which code that an analysis has made calls its kernel. No spec can write it.
const ProbeName = "pvsgo_probe"

// Probe is what that operation runs. A kernel sets it before it runs an entry.
var Probe func(args []value.Value) value.Value

var probeOperations = map[string]definition{
	ProbeName: {
		nature: ordered,
		run:    func(_ *Op, args []value.Value) value.Value { return Probe(args) },
		general: func(_ *Op, c *sym.Context, args []value.Value) value.Value {
			normal := make([]value.Value, len(args))
			for i, arg := range args {
				normal[i] = c.Normal(arg)
			}
			return Probe(normal)
		},
	},
}
