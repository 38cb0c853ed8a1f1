package sym

import (
	"slices"
	"unsafe"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/table"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// Normal retranslates a result for printing: each function in it becomes a complete
// table or a term, and a boolean that the strategy can decide becomes known.
func (c *Context) Normal(v value.Value) value.Value {
	v = c.normal(v)
	if t := v.Table(); t != nil {
		return t.Named("").Value() // its own name would tell nothing
	}
	if v.IsTerm() && v.Type().Kind == types.Bool {
		if verdict := c.Decide(v); verdict != Undecided {
			return value.Bool(verdict == True)
		}
	}
	return v
}

func (c *Context) normal(v value.Value) value.Value {
	if !v.HoldsFunction() {
		return v
	}
	return normaliser{c, map[value.Value]value.Value{}}.value(v)
}

func (c *Context) normalAll(vs []value.Value) []value.Value { return mapValues(vs, c.normal) }

func mapValues(vs []value.Value, f func(value.Value) value.Value) []value.Value {
	results := make([]value.Value, len(vs))
	for i, v := range vs {
		results[i] = f(v)
	}
	return results
}

// A normaliser visits each shared part of one value once.
type normaliser struct {
	c    *Context
	done map[value.Value]value.Value
}

func (n normaliser) value(v value.Value) value.Value {
	if !v.HoldsFunction() {
		return v
	}
	result, ok := n.done[v]
	if !ok {
		result = n.convert(v)
		n.done[v] = result
	}
	return result
}

func (n normaliser) convert(v value.Value) value.Value {
	switch v.Kind() {
	case value.KindRecord, value.KindData:
		if length, ok := v.Length(); ok && num.GreaterInt(length, maxGroundCells) {
			panic(fault.TooLarge.New("", "the string is too long to be written out: it has %s characters, and the limit is %d", length.Brief(), maxGroundCells))
		}
		return v.WithParts(mapValues(v.Parts(), n.value))
	case value.KindTerm:
		switch t := v.Term(); t.Op() {
		case value.OpIf:
			return value.If(t.Args()[0], n.value(t.Args()[1]), n.value(t.Args()[2]))
		case value.OpUpdate:
			return update(t, mapValues(t.Args(), n.value))
		}
		return v
	}
	value.Share(v)
	t := v.Table()
	cells, ok := n.tabulate(v)
	if !ok {
		if shown, ok := n.showCells(v); ok {
			return shown
		}
	}
	switch {
	case !ok && t == nil:
		return n.c.retranslate(v)
	case !ok:
		return t.Updates(n.value(t.Base()), n.value)
	case t != nil && t.Complete() && !slices.ContainsFunc(t.Cells(), value.Value.HoldsFunction):
		return v
	}
	lo, _, _ := v.Range()
	complete := value.TableFrom(v.Type(), lo, cells...)
	if t != nil && !complete.IsAbsent() {
		return complete.Table().Named(t.Name()).Value()
	}
	return complete
}

func update(t *value.Term, args []value.Value) value.Value {
	last := len(args) - 1
	return value.Updated(args[0], args[1:last], args[last], t.Index() == 1)
}

// The most cells that are computed to show a function as a table.
const (
	maxGroundCells = table.MaxTabulated
	maxCells       = 1 << 12
)

// tabulate returns every cell of f, unless there are too many or its base has an unknown one.
func (n normaliser) tabulate(f value.Value) (cells []value.Value, ok bool) {
	c, t := n.c, f.Table()
	lo, hi, ranged := f.Range()
	ground := c.options.Ground && c.variables == 0
	limit := uint64(maxCells)
	if ground {
		limit = maxGroundCells
	}
	if t != nil {
		for range t.Entries() {
			limit++
		}
	}
	if !ranged || lo <= hi && uint64(hi-lo) >= limit {
		return nil, false
	}
	for i := range max(0, hi-lo+1) {
		key, cell := value.Key(f.Type().Params[0], lo+i), value.Absent
		if t != nil {
			cell = t.At(key)
		}
		switch {
		case !cell.IsAbsent() && !ground && n.hidesUnknown(t, key):
			return nil, false
		case !cell.IsAbsent():
			cell = n.value(cell)
		case ground:
			cell = n.value(c.apply(f, key, ""))
		default:
			if cell, _ = c.aside(func() value.Value { return c.normal(c.apply(f, key, "")) }); !cell.Known() {
				return nil, false
			}
		}
		if i == 0 {
			if cell.HoldsFunction() && cell.Size() > value.MaxPrinted/(hi-lo+1) {
				return nil, false // rows like this one are too many
			}
			fault.Need(2 * (hi - lo + 1) * int64(unsafe.Sizeof(cell)))
			cells = make([]value.Value, 0, hi-lo+1)
		}
		cells = append(cells, cell)
	}
	return cells, true
}

// hidesUnknown reports whether the write at key lies over an unknown.
// Such a table is shown as an update, which tells what the run changed.
func (n normaliser) hidesUnknown(t *value.Table, key value.Value) bool {
	if t.Complete() || t.Name() != "" || t.Extended() {
		return false
	}
	under := n.c.reader(t.Base(), key)
	return !under.IsAbsent() && !under.HoldsFunction() && !under.Known()
}

// parameters returns the names and the declared types of the parameters of f.
func parameters(f value.Value) (names []string, params []*types.Type) {
	params = f.Type().Params
	if closure := f.Closure(); closure != nil {
		if names = closure.Signature.Names; closure.Signature.Params != nil {
			params = closure.Signature.Params
		}
	}
	return append(slices.Clone(names), make([]string, max(0, len(params)-len(names)))...), params
}

// bind computes a normal body on fresh variables, under an open fork.
// The optional loHi give the range of the one variable, where its type does not.
func (c *Context) bind(names []string, params []*types.Type, loHi []value.Value, site string,
	compute func(key value.Value) value.Value) (binders []value.Value, body value.Value, err *fault.Error) {
	if c.variables+len(params) > value.MaxVariables {
		panic(fault.TooLarge.New(site, "the result needs more than %d nested bound variables", value.MaxVariables))
	}
	args := make([]value.Value, len(params))
	binders = make([]value.Value, len(params))
	for i, t := range params {
		binders[i], args[i] = value.Variable(names[i], t, c.variables+i, loHi...)
	}
	if c.variables == 0 {
		c.pathsBefore = c.paths.Load()
	}
	c.variables += len(params)
	body, err = c.aside(func() value.Value { return c.normal(compute(value.Tuple(args))) })
	c.variables -= len(params)
	return binders, body, err
}

// retranslate returns a closure as a term.
func (c *Context) retranslate(f value.Value) value.Value {
	names, params := parameters(f)
	var loHi []value.Value
	if closure := f.Closure(); closure.Ranged && params[0].Kind == types.Number {
		params, loHi = narrowed(params[0], closure.Lo, closure.Hi)
	}
	binders, body, err := c.bind(names, params, loHi, "", func(key value.Value) value.Value {
		if loHi != nil {
			c.suppose(within(key, loHi))
		}
		return c.apply(f, key, "")
	})
	if err != nil {
		return c.fail(err)
	}
	if g, ok := applied(body, binders); ok && loHi == nil {
		return g
	}
	return value.Bind(value.OpLambda, f.Type(), binders, body)
}

// narrowed returns the type of a parameter that ranges over lo..hi, and that range if no type can hold it.
func narrowed(declared *types.Type, lo, hi value.Value) (params []*types.Type, loHi []value.Value) {
	if lo.IsTerm() || hi.IsTerm() {
		return []*types.Type{declared}, []value.Value{lo, hi}
	}
	t := types.Range(lo.Num().Big(), hi.Num().Big())
	if t.Text = value.RangeText(lo, hi); t.Includes(declared) {
		t = declared
	}
	return []*types.Type{t}, nil
}

// applied returns g if body is g applied to just these variables, which range over all its domain.
func applied(body value.Value, binders []value.Value) (g value.Value, ok bool) {
	if body = body.Whole(); body.Op() != value.OpApply {
		return body, false
	}
	g, args := body.Term().Args()[0], body.Term().Args()[1:]
	if !g.IsTerm() || !g.Term().Closed() && g.Op() != value.OpVariable || len(args) != len(binders) {
		return g, false
	}
	for i, x := range binders {
		own, declared := x.Type(), g.Type().Params[i]
		if args[i].Whole() != x || own.Text != declared.Text && !(own.Word() && own.Includes(declared) && declared.Includes(own)) {
			return g, false
		}
	}
	return g, true
}
