// Package host has the operations that PVS cannot define: PVSio's effects, its
// text formatting, and the numeric functions that NASALib attaches. Each stands
// once, on value.Value, for the interpreter and both forms of generated code.
// The library's host.pvs states their contracts.
//
// Vocabulary:
//
//   - An Op is one use of an operation, at one site.
//   - A box holds a value of any type, in the form of the code that made it.
//     Cells and exceptions hold boxes, so they never convert what they hold.
//   - An attempt is a run that may be abandoned and started again. It holds its
//     output back, and stops before any effect that cannot be taken back.
//
// Streams and the random generator belong to the process.
package host

import (
	"maps"
	"slices"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// An Op is one use of an operation.
type Op struct {
	Name, Site string
	Result     *types.Type
	Text       string      // PVS syntax for the operation, for when it stays a term
	Groups     []int       // how many arguments each curried list of Text has, for HideHelpers
	Subject    *types.Type // the type actual of an operation that has one
	Shape      int         // of a boxed value: the same for just the compatible types

	definition
}

type definition struct {
	nature      nature
	worldly     bool // it reads or changes what lies outside the process, so two runs may differ
	approximate bool // a symbolic run, which must be exact, leaves it as a term
	run         func(op *Op, args []value.Value) value.Value

	// general, if set, is all that the general form does.
	general func(op *Op, c *sym.Context, args []value.Value) value.Value
}

// A nature says where an operation may run.
type nature uint8

const (
	pure    nature = iota // on an unknown it stays a term
	ordered               // keeps its place among effects, but does no harm on a path that is not taken
	acting                // needs a decided path and known arguments
)

var definitions = joined(controlOperations, cellOperations, notationOperations, streamOperations, systemOperations, realOperations, probeOperations, compareOperations)

func joined(groups ...map[string]definition) map[string]definition {
	all := map[string]definition{}
	for _, group := range groups {
		maps.Copy(all, group)
	}
	return all
}

// Defines reports whether there is an operation of this name, and whether passes must keep it in order.
func Defines(name string) (defined, effect bool) {
	d, defined := definitions[name]
	return defined, d.nature != pure
}

// Worldly reports whether the named operation may use files, input, commands, the environment, time or chance.
func Worldly(name string) bool { return definitions[name].worldly }

// Approximates reports whether the named operation only comes near its true value.
func Approximates(name string) bool { return definitions[name].approximate }

// New returns op, ready to run. Its name is one that is defined.
func New(op Op) *Op {
	op.definition = definitions[op.Name]
	return &op
}

// Ground runs op on known arguments.
func (op *Op) Ground(args ...value.Value) value.Value { return op.run(op, args) }

// General runs op on any arguments.
func (op *Op) General(c *sym.Context, args ...value.Value) value.Value {
	if slices.ContainsFunc(args, value.Value.IsAbsent) {
		return value.Absent
	}
	if op.general != nil {
		return op.general(op, c, args)
	}
	if op.nature == acting && c.Forked() {
		panic(op.fault("an effect cannot happen under a condition that is undecided"))
	}
	normal := make([]value.Value, len(args))
	for i, arg := range args {
		if normal[i] = c.Normal(arg); !normal[i].Known() || op.approximate && !c.Options().Ground && !op.exactAt(normal[i]) {
			return op.onUnknown(c, args, normal[i])
		}
	}
	return op.onPath(c, func() value.Value { return op.run(op, normal) })
}

func (op *Op) onUnknown(c *sym.Context, args []value.Value, unknown value.Value) value.Value {
	switch {
	case unknown.IsAbsent():
		return unknown
	case op.nature != pure:
		panic(op.fault("an effect needs known values, but it is given %.200s", unknown))
	case c.Options().Ground && !c.Forked():
		panic(op.fault("%.200s cannot be written out in full", unknown))
	}
	normal := make([]value.Value, len(args))
	for i, arg := range args {
		normal[i] = c.Normal(arg)
	}
	return value.Call(op.Text, []int{len(args)}, op.Result, normal...)
}

// onPath runs compute. Under an undecided condition, a fault ends only the branch.
func (op *Op) onPath(c *sym.Context, compute func() value.Value) (v value.Value) {
	if !c.Forked() {
		return compute()
	}
	if err := fault.Catch(func() { v = compute() }); err != nil {
		failure := err.(*fault.Error)
		return c.FailAs(failure.Kind, op.Site, failure.Message)
	}
	return v
}

func (op *Op) fault(format string, args ...any) *fault.Error {
	return fault.New(op.Site, format, args...)
}

// must makes a fault of an error of the operating system.
func (op *Op) must(err error) {
	if err != nil {
		panic(op.fault("%v", err))
	}
}

func (op *Op) text(v value.Value) string {
	text, ok := v.Text()
	if !ok {
		panic(op.fault("%.200s is not Unicode text", v))
	}
	return text
}

func (op *Op) string(text string) value.Value { return value.String(op.Result, text) }

// natural returns an argument that must be a natural number of a machine's size.
func (op *Op) natural(v value.Value) int64 {
	n, ok := v.Int64()
	if !ok || n < 0 {
		panic(op.fault("%s is not a natural number below 2^63", v.Num().Brief()))
	}
	return n
}
