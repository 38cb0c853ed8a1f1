package host

import (
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

type box struct {
	shape   int
	subject *types.Type
	content any
}

// A cell is a mutable variable.
type cell struct {
	box  value.Value
	name string

	changed bool // since it was kept
	era     int  // of the latest checkpoint that needs no record of a change
}

// NameCell names the operation that makes a cell a global variable. It takes the cell and the qualified name.
const NameCell = "pvsgo_cell_named"

var cellOperations = map[string]definition{
	"pvsgo_box": {nature: pure, general: func(op *Op, _ *sym.Context, args []value.Value) value.Value {
		value.Share(args[0])
		return op.Box(args[0])
	}},
	"pvsgo_unbox": {nature: pure, general: func(op *Op, c *sym.Context, args []value.Value) value.Value {
		return op.onPath(c, func() value.Value { return op.Unbox(args[0]).(value.Value) })
	}},
	"pvsgo_cell_make": {nature: ordered, run: func(_ *Op, args []value.Value) value.Value {
		return value.Object(&cell{box: args[0], era: journal.era})
	}},
	"pvsgo_cell_load": {nature: ordered, run: func(_ *Op, args []value.Value) value.Value {
		return cellOf(args[0]).box
	}},
	"pvsgo_cell_store": {nature: acting, run: func(_ *Op, args []value.Value) value.Value {
		cellOf(args[0]).store(args[1])
		return value.True
	}},
	"pvsgo_cell_name": {nature: pure, run: func(op *Op, args []value.Value) value.Value {
		return op.string(cellOf(args[0]).name)
	}},
	NameCell: {nature: ordered, run: nameCell},
}

func cellOf(v value.Value) *cell { return v.Payload().(*cell) }

func nameCell(op *Op, args []value.Value) value.Value {
	c := cellOf(args[0])
	if c.name != "" {
		return args[0]
	}
	c.name = op.text(args[1])
	if kept != nil {
		return keep(keptKey{c.name, op.Result.Text}, args[0])
	}
	return args[0]
}

// Box returns a box that holds x, whose tables are shared.
func (op *Op) Box(x any) value.Value { return value.Object(&box{op.Shape, op.Subject, x}) }

// Unbox returns what a box holds.
func (op *Op) Unbox(v value.Value) any {
	b, ok := v.Payload().(*box)
	if !ok {
		panic(op.fault("the value that arrives here depends on a condition that is undecided"))
	}
	if b.shape != op.Shape {
		panic(op.fault("a value of type %s arrives where one of type %s is expected", b.subject, op.Subject))
	}
	if text, ok := b.content.(written); ok {
		content, err := value.Read(op.Subject, string(text))
		op.must(err)
		value.Share(content)
		b.subject, b.content = op.Subject, content
	}
	return b.content
}
