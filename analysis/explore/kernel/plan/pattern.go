package plan

import (
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A Pattern is a value, in which there may be unknowns, as plain data: its nodes in prefix order.
type Pattern []Node

// A Node is one part of a Pattern. The type at its place tells what it is.
type Node struct {
	Index   int64    `json:",omitempty"` // an integer, a tag, or the first index of an array
	Parts   int      `json:",omitempty"`
	Number  string   `json:",omitempty"` // a number that is no word
	Unknown string   `json:",omitempty"` // the name of an unknown, or the text of what has no other form here
	Update  bool     `json:",omitempty"` // the parts are a function, arguments, and its new value there
	Binders []string `json:",omitempty"` // of a constant function, whose value is the one part
}

// PatternOf returns the pattern of the normal value v.
func PatternOf(v value.Value) Pattern { return Pattern(nil).add(v) }

func (p Pattern) add(v value.Value) Pattern {
	var n Node
	var parts []value.Value
	index, isIndex := v.Index()
	switch kind := v.Kind(); {
	case isIndex:
		n.Index = index
	case kind == value.KindNumber:
		n.Number = v.String()
	case kind == value.KindRecord || kind == value.KindData:
		n.Index, parts = int64(v.Tag()), v.Parts()
	case kind == value.KindTable && v.Table().Complete():
		n.Index, _, _ = v.Range()
		parts = v.Table().Cells()
	case v.Op() == value.OpLambda && isWrittenOut(v):
		args := v.Term().Args()
		for _, binder := range args[:len(args)-1] {
			n.Binders = append(n.Binders, binder.Term().Text())
		}
		parts = args[len(args)-1:]
	case isWrittenOut(v):
		n.Update, n.Index, parts = true, int64(v.Term().Index()), v.Term().Args()
	default:
		n.Unknown = v.String()
	}
	n.Parts = len(parts)
	p = append(p, n)
	for _, part := range parts {
		p = p.add(part)
	}
	return p
}

// isWrittenOut reports whether v is a constant function, or updates of one. A trace shows those cell by cell.
func isWrittenOut(v value.Value) bool {
	switch op := v.Op(); {
	case op != value.OpUpdate && op != value.OpLambda:
		return false
	case op == value.OpUpdate:
		args := v.Term().Args()
		return len(args) == len(v.Type().Params)+2 && isWrittenOut(args[0])
	}
	args := v.Term().Args()
	return len(args) == len(v.Type().Params)+1 && args[len(args)-1].Known()
}

// Value returns the value of type t that p stands for. The function unknown, such as value.Symbol, makes each unknown.
func (p Pattern) Value(t *types.Type, unknown func(name string, t *types.Type) value.Value) value.Value {
	n := p[0]
	v, _ := p[1:].rest(n, t, unknown)
	return v
}

// rest returns the value of n, whose parts begin p, and what follows them.
func (p Pattern) rest(n Node, t *types.Type, unknown func(string, *types.Type) value.Value) (value.Value, Pattern) {
	parts := make([]value.Value, n.Parts)
	if n.Update {
		for i, part := range slices.Concat([]*types.Type{t}, t.Params, []*types.Type{t.Result}) {
			parts[i], p = p[1:].rest(p[0], part, unknown)
		}
		return value.Updated(parts[0], parts[1:n.Parts-1], parts[n.Parts-1], n.Index != 0), p
	}
	for i := range parts {
		parts[i], p = p[1:].rest(p[0], PartType(t, int(n.Index), i), unknown)
	}
	switch {
	case n.Binders != nil:
		binders := make([]value.Value, len(n.Binders))
		for i, name := range n.Binders {
			binders[i], _ = value.Variable(name, t.Params[i], i)
		}
		return value.Bind(value.OpLambda, t, binders, parts[0]), p
	case n.Unknown != "":
		return unknown(n.Unknown, t), p
	case n.Number != "":
		v, _ := value.Read(types.Real, n.Number) // String wrote it
		return v, p
	case t.Scalar():
		return value.Key(t, n.Index), p
	case t.Kind == types.Record:
		return value.Record(t, parts...), p
	case t.Kind == types.Func:
		return value.TableFrom(t, n.Index, parts...), p
	}
	return value.Construct(t, int(n.Index), parts...), p
}

// PartType returns the type of part i of a record, an array, or a constructor's value with this tag.
func PartType(t *types.Type, tag, i int) *types.Type {
	switch t.Kind {
	case types.Func:
		return t.Result
	case types.Data:
		i = t.Constructors[tag].Fields[i]
	}
	return t.Fields[i].Type
}
