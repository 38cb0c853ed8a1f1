package host

import (
	"errors"
	"strings"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// An exception travels as a fault that carries it, so one that nothing catches needs no more care.

// A Step is what Try and Finally run: a function from box to box.
type Step = func(value.Value) value.Value

// HideHelpers names the operation that ends a library function's general form. It takes the result, then the arguments.
const HideHelpers = "pvsgo_hide_helpers"

// An Exception is what the fault of a throw carries.
type Exception struct {
	Path    []string // the qualified names of its ancestors, and then its own
	Message string
	box     value.Value
}

// exit is what the fault of pvsgo_exit carries.
type exit struct{}

// Exited reports whether err only tells that the spec called exit. That ends
// the evaluation of one expression, with no value and no error.
func Exited(err error) bool {
	f, ok := errors.AsType[*fault.Error](err)
	return ok && f.Thrown == exit{}
}

var controlOperations = map[string]definition{
	"pvsgo_fail":  {nature: pure, run: fail, general: failBranch},
	"pvsgo_abort": {nature: ordered, run: fail, general: failBranch},
	"pvsgo_exit": {nature: acting, run: func(op *Op, _ []value.Value) value.Value {
		err := op.fault("the specification called exit")
		err.Thrown = exit{}
		panic(err)
	}},
	HideHelpers: {nature: pure, general: func(op *Op, c *sym.Context, args []value.Value) value.Value {
		return c.HideHelpers(args[0], op.Text, op.Groups, op.Result, args[1:])
	}},
	"pvsgo_throw_box": {nature: acting, run: throw},
	"pvsgo_try_box": {nature: ordered, general: func(op *Op, c *sym.Context, args []value.Value) value.Value {
		return Try(op.step(c, args[0]), op.step(c, args[1]))
	}},
	"pvsgo_finally_box": {nature: ordered, general: func(op *Op, c *sym.Context, args []value.Value) value.Value {
		return Finally(op.step(c, args[0]), op.step(c, args[1]))
	}},
}

func fail(op *Op, args []value.Value) value.Value { panic(op.fault("%s", op.text(args[0]))) }

func failBranch(op *Op, c *sym.Context, args []value.Value) value.Value {
	message := c.Normal(args[0])
	text, ok := message.Text()
	if !ok {
		text = message.String()
	}
	return c.Fail(op.Site, text)
}

func throw(op *Op, args []value.Value) value.Value {
	thrown := &Exception{Message: op.text(args[2]), box: args[0]}
	path, _ := args[1].Items()
	for _, name := range path {
		thrown.Path = append(thrown.Path, op.text(name))
	}
	qualified := thrown.Path[len(path)-1]
	report := "uncaught exception " + qualified[strings.LastIndexByte(qualified, '.')+1:]
	if thrown.Message != "" {
		report += ": " + thrown.Message
	}
	err := op.fault("%s", report)
	err.Thrown = thrown
	panic(err)
}

// step returns a closure of the general form as a Step that leaves c usable if it is cut short.
func (op *Op) step(c *sym.Context, f value.Value) Step {
	return func(box value.Value) value.Value {
		return c.Unwinding(func() value.Value { return c.Apply(f, box, op.Site) })
	}
}

// Try returns what body gives, or what handler makes of the box that it throws.
func Try(body, handler Step) value.Value {
	result, err := outcome(body)
	if err == nil {
		return result
	}
	if thrown, ok := err.Thrown.(*Exception); ok {
		return handler(thrown.box)
	}
	panic(err)
}

// Finally returns what body gives, and runs cleanup however body ends.
// An attempt that is being abandoned runs no cleanup.
func Finally(body, cleanup Step) value.Value {
	result, err := outcome(body)
	cleanup(value.Value{})
	if err != nil {
		panic(err)
	}
	return result
}

func outcome(body Step) (result value.Value, failure *fault.Error) {
	failure, _ = fault.Catch(func() { result = body(value.Value{}) }).(*fault.Error)
	return result, failure
}
