package symbolic

import (
	"fmt"
	"strings"
	"sync"

	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/runtime/logic"
	"pvsgo/runtime/sample"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// An array is spread into cells if that gives no more than these. A concrete one must be, to be solved for.
const (
	maxSymbolicCells = 256
	maxConcreteCells = 1 << 16
)

// parameterMark starts the name of a Parameter, as it can start none in PVS.
const parameterMark = "?"

// Parameter returns the unknown for a field of an instance. Names differ within one instance.
func Parameter(name string, t *types.Type) value.Value {
	return assemble(parameterMark+name, t, maxSymbolicCells, value.Symbol)
}

func parametersOf(instance value.Value) (parameters []value.Value) {
	for _, x := range logic.SymbolsIn(instance) {
		if strings.HasPrefix(x.Term().Text(), parameterMark) {
			parameters = append(parameters, x)
		}
	}
	return parameters
}

// spreads returns the indexes of t, if it is an array with room for its cells.
func spreads(t *types.Type, room int64) (lo, count int64, ok bool) {
	lo, hi, ok := t.Extent()
	return lo, hi - lo + 1, ok && lo <= hi && hi-lo < room
}

// keyedParts holds what keyed has found, by type.
var keyedParts sync.Map

// keyed returns the parts of a function that is no array, but has few enough keys to be spread like one.
func keyed(t *types.Type, room int64) (p *plan.Part, ok bool) {
	if _, _, ranged := t.Extent(); t.Kind != types.Func || ranged {
		return nil, false
	}
	found, ok := keyedParts.Load(t)
	if !ok {
		found, _ = keyedParts.LoadOrStore(t, plan.ShapeOf(t).Root)
	}
	p = found.(*plan.Part)
	return p, len(p.Keys) > 0 && int64(len(p.Keys)) <= room
}

// assemble builds a value of type t from its cells. Their names are PVS text, if name is.
func assemble(name string, t *types.Type, room int64, cell func(name string, t *types.Type) value.Value) value.Value {
	var parts []value.Value
	if t.Kind == types.Record {
		for _, f := range t.Fields {
			parts = append(parts, assemble(within(name, "`", f.Name), f.Type, room, cell))
		}
		return value.Record(t, parts...)
	}
	if p, ok := keyed(t, room); ok {
		for _, key := range p.Parts {
			parts = append(parts, assemble(within(name, strings.TrimPrefix(key.Name, p.Name)), t.Result, room/int64(len(p.Keys)), cell))
		}
		return p.Join(parts)
	}
	lo, count, ok := spreads(t, room)
	if !ok {
		return cell(name, t)
	}
	for i := range count {
		parts = append(parts, assemble(within(name, "(", value.Key(t.Params[0], lo+i), ")"), t.Result, room/count, cell))
	}
	table := value.TableFrom(t, lo, parts...)
	value.Share(table)
	return table
}

// within names a part of what has a name.
func within(name string, selector ...any) string {
	if name == "" {
		return ""
	}
	return name + fmt.Sprint(selector...)
}

// takeApart appends the cells of v, in normal form. It undoes assemble.
func takeApart(c *sym.Context, cells []value.Value, t *types.Type, room int64, v value.Value) []value.Value {
	if t.Kind == types.Record {
		for i, f := range t.Fields {
			cells = takeApart(c, cells, f.Type, room, v.Field(i))
		}
		return cells
	}
	if p, ok := keyed(t, room); ok {
		for i := range p.Keys {
			cells = takeApart(c, cells, t.Result, room/int64(len(p.Keys)), p.Of(c, v, i))
		}
		return cells
	}
	lo, count, ok := spreads(t, room)
	if !ok {
		return append(cells, logic.Normal(c, v))
	}
	for i := range count {
		cells = takeApart(c, cells, t.Result, room/count, c.Apply(v, value.Key(t.Params[0], lo+i), ""))
	}
	return cells
}

// A layout says how a state is made of cells.
type layout struct {
	state      *types.Type
	attributes []Attribute
	symbols    []value.Value // by cell
	owners     []int         // the attribute of each cell
	cellOf     map[value.Value]int
}

func newLayout(m Model) layout {
	l := layout{state: m.State, attributes: m.Attributes, cellOf: map[value.Value]int{}}
	for i, a := range m.Attributes {
		name, t := "s", m.State
		for _, field := range a.Path {
			name, t = name+"`"+t.Fields[field].Name, t.Fields[field].Type
		}
		assemble(name, a.Type, a.room(), func(name string, t *types.Type) value.Value {
			x := value.Symbol(name, t)
			l.cellOf[x] = len(l.symbols)
			l.symbols, l.owners = append(l.symbols, x), append(l.owners, i)
			return x
		})
	}
	return l
}

func (a Attribute) room() int64 {
	if a.Symbolic {
		return maxSymbolicCells
	}
	return maxConcreteCells
}

func (l *layout) isConcrete(cell int) bool { return !l.attributes[l.owners[cell]].Symbolic }

// attributeValues returns the value of each attribute.
func (l *layout) attributeValues(cells []value.Value) []value.Value {
	return sample.Each(l.attributes, func(a Attribute) value.Value {
		return assemble("", a.Type, a.room(), func(string, *types.Type) value.Value {
			next := cells[0]
			cells = cells[1:]
			return next
		})
	})
}

// whole returns the state that has these cells.
func (l *layout) whole(cells []value.Value) value.Value {
	state := assemble("", l.state, 0, func(string, *types.Type) value.Value { return value.False })
	for i, v := range l.attributeValues(cells) {
		state = withField(state, l.attributes[i].Path, v)
	}
	value.Share(state)
	return state
}

func withField(record value.Value, path []int, v value.Value) value.Value {
	if len(path) == 0 {
		return v
	}
	return value.SetField(record, path[0], withField(record.Field(path[0]), path[1:], v))
}

// cellsOf undoes whole.
func (l *layout) cellsOf(c *sym.Context, state value.Value) (cells []value.Value) {
	for _, a := range l.attributes {
		v := state
		for _, field := range a.Path {
			v = v.Field(field)
		}
		cells = takeApart(c, cells, a.Type, a.room(), v)
	}
	return cells
}
