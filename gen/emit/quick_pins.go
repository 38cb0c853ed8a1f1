package emit

// A leaf step reaches each array of fixed size through a pin: a pointer to its cells, kept in
// the Machine. One flag, Core.Pinned, then stands for every test that a table is flat or unshared.
// Whatever else changes or shares the state clears the flag, or is followed by a new pinning.

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"pvsgo/parser/source"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// maxPinned keeps the type of a pin within what Go allows on 32-bit machines.
const maxPinned = 1 << 22

type pin struct {
	field   string // of the Machine
	path    string // as origin gives it
	table   expr
	t       *types.Type
	written bool
}

// findPins pins the arrays that the step uses in x, which has the type t and this path in the state.
func (q *quickStep) findPins(x expr, t *types.Type, name, path string, fields *scope) {
	if t.Kind == types.Record {
		for i, f := range t.Fields {
			q.findPins(x.dot(q.w.layout(t).fields[i]), f.Type, f.Name, partPath(path, i), fields)
		}
	}
	uses := func(op ir.Op) bool {
		return q.body.Has(func(s *ir.Stmt) bool { return s.Op == op && q.origin(s.Args[0]) == path })
	}
	if written := uses(ir.Update); (written || uses(ir.Apply)) && fixedSize(t) > 0 && fixedSize(t) <= maxPinned {
		q.pins = append(q.pins, pin{fields.fresh(camel("cells " + name)), path, x, t, written})
	}
}

// flag returns the field of Core that allows the step.
func (q *quickStep) flag() string {
	if len(q.pins) > 0 {
		return "Pinned"
	}
	return "Quick"
}

func (q *quickStep) pinType(p pin) *jen.Statement {
	return jen.Op("*").Index(integer(fixedSize(p.t)).code).Add(q.w.cellType(p.t.Result))
}

// pinnedCell tests the key of the Apply or Update s, and returns its cell, if the array has a pin.
func (q *quickStep) pinnedCell(s *ir.Stmt, key expr) (cell expr, pinned bool) {
	at := slices.IndexFunc(q.pins, func(p pin) bool { return p.path == q.origin(s.Args[0]) && (p.written || s.Op == ir.Apply) })
	if at < 0 {
		return cell, false
	}
	index := q.w.define("index", key, source.Pos{})
	index.read = true
	q.giveUpIf(s, binary(convert("uint64", index.expr()), ">=", integer(fixedSize(q.pins[at].t))))
	return atom(jen.Id(q.m.receiver).Dot(q.pins[at].field).Index(jen.Id(index.name))), true
}

// declarePinning writes the function that sets the pins after a quick step, and returns its name.
func (q *quickStep) declarePinning() string {
	var body, set []jen.Code
	var all expr
	for i, p := range q.pins {
		cells := call(q.w.rt("table", "Readable"), p.table)
		if p.written {
			cells = p.table.method("Writable")
		}
		body = append(body, jen.Id(p.field).Op(":=").Add(cells.code))
		set = append(set, jen.Id(q.m.receiver).Dot(p.field).Op("=").Parens(q.pinType(p)).Call(jen.Id(p.field)))
		there := binary(convert("len", ident(p.field)), "==", integer(fixedSize(p.t)))
		if i > 0 {
			there = binary(all, "&&", there)
		}
		all = there
	}
	name, flag := q.m.globals.fresh("pinArrays"), q.m.core().dot("Pinned").code
	body = append(body, jen.Add(flag).Op("=").Add(all.code), jen.If(flag).Block(set...))
	q.m.support.Line().Func().Id(name).Params(q.m.self()).Block(body...)
	return name
}
