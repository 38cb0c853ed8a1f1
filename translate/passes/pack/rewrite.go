package pack

import (
	"slices"

	"pvsgo/parser/source"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// A writer appends the statements that stand for one at pos.
type writer struct {
	*ir.Block
	pos source.Pos
}

func (k *packer) block(b *ir.Block, names ir.Renaming) {
	stmts := b.Stmts
	b.Stmts = nil
	for _, s := range stmts {
		for _, inner := range s.Blocks {
			k.block(inner, names)
		}
		if v := k.replace(writer{b, s.Pos}, s, names.Of(s.Args)); v != nil {
			names[s.Dst()] = v
		} else {
			s.Args = names.Of(s.Args)
			b.Stmts = append(b.Stmts, s)
		}
	}
	b.Results = names.Of(b.Results)
}

// replace writes s for packed operands and returns its value, or returns nil if s serves as it is.
func (k *packer) replace(w writer, s *ir.Stmt, args []*ir.Var) *ir.Var {
	switch width := k.widths[s.Dst().Type]; {
	case s.Op == ir.Call && k.takesPacked(s):
		return k.expand(w, s, args)
	case s.Op == ir.Apply && k.widths[s.Args[0].Type] > 0:
		return w.bit(args[0], w.index(args[1], k.widths[s.Args[0].Type]))
	case width == 0:
	case s.Op == ir.Update:
		i := w.index(args[1], width)
		changes := w.Emit(w.pos, ir.Not, types.Boolean, w.Emit(w.pos, ir.Equal, types.Boolean, w.bit(args[0], i), args[2]))
		return w.number(ir.BitXor, args[0], w.weigh(changes, i))
	case s.Op == ir.Array:
		sum := w.small(0)
		for i, cell := range args {
			sum = w.number(ir.BitOr, sum, w.weigh(cell, w.small(i)))
		}
		return sum
	case s.Op == ir.Lambda:
		return w.gather(s.Blocks[0], width)
	}
	return nil
}

// takesPacked reports whether each vector that the callee's Packed form takes or gives is packed.
func (k *packer) takesPacked(call *ir.Stmt) bool {
	form := call.Func.Packed
	if form == nil {
		return false
	}
	theirs := slices.Concat(form.Body.Params, form.Body.Results)
	for i, v := range slices.Concat(call.Args, call.Dsts) {
		if v.Type.Kind == types.Func && theirs[i].Name == ir.PackedName && ir.PackedType(k.widths[v.Type]).Hi.Cmp(theirs[i].Type.Hi) != 0 {
			return false
		}
	}
	return true
}

func (k *packer) expand(w writer, call *ir.Stmt, args []*ir.Var) *ir.Var {
	body := ir.Renaming{}.Clone(call.Func.Packed.Body)
	names := ir.Renaming{}
	for i, param := range body.Params {
		if names[param] = args[i]; call.Args[i].Type.Kind == types.Number {
			names[param] = w.check(args[i], call.Slot(i))
		}
	}
	names.Apply(body)
	body.Walk(func(s *ir.Stmt) { s.Pos = call.Pos })
	w.Stmts = append(w.Stmts, body.Stmts...)
	result := body.Results[0]
	if result.Name = call.Dst().Name; result.Is(ir.Update) {
		result.Type = call.Dst().Type
		k.Tables[result.Type] = true
	}
	return result
}

func (w writer) small(n int) *ir.Var { return w.Int(w.pos, types.Int, int64(n)) }

func (w writer) number(op ir.Op, args ...*ir.Var) *ir.Var {
	return w.Emit(w.pos, op, types.Int, args...)
}

func (w writer) check(x *ir.Var, t *types.Type) *ir.Var {
	if t.Includes(x.Type) {
		return x
	}
	return w.Append(&ir.Stmt{Op: ir.Check, Args: []*ir.Var{x}, Types: []*types.Type{t}, Pos: w.pos}, t)
}

func (w writer) index(i *ir.Var, width int) *ir.Var { return w.check(i, upTo(0, width-1)) }

func (w writer) bit(x, i *ir.Var) *ir.Var {
	shifted := w.number(ir.FloorDiv, x, w.number(ir.Power, w.small(2), i))
	return w.Emit(w.pos, ir.Equal, types.Boolean, w.number(ir.Mod, shifted, w.small(2)), w.small(1))
}

// weigh returns 2^i if the boolean b is true, and else 0.
func (w writer) weigh(b, i *ir.Var) *ir.Var {
	return w.number(ir.Mul, w.number(ir.Ordinal, b), w.number(ir.Power, w.small(2), i))
}

// nested returns a block that yields the value of body.
func (w writer) nested(body func(writer) *ir.Var, params ...*ir.Var) *ir.Block {
	b := &ir.Block{Params: params}
	b.Results = []*ir.Var{body(writer{b, w.pos})}
	return b
}

// gather returns the number whose bits the body of a lambda gives.
func (w writer) gather(rule *ir.Block, width int) *ir.Var {
	index, vector := upTo(0, width-1), ir.PackedType(width)
	t := &types.Type{Kind: types.Func, Text: "[" + index.Text + " -> bool]", Params: []*types.Type{index}, Result: types.Boolean}
	closure := w.Append(&ir.Stmt{Op: ir.Lambda, Blocks: []*ir.Block{rule}, Types: []*types.Type{index}, Pos: w.pos}, t)

	f := &ir.Func{Name: "gather_bits", Pos: w.pos, Library: true, Groups: []int{3}, Result: vector}
	call := func(w writer, args ...*ir.Var) *ir.Var {
		return w.Append(&ir.Stmt{Op: ir.Call, Func: f, Args: args, Pos: w.pos}, vector)
	}
	bitAt, i, sofar := &ir.Var{Name: "bit", Type: t}, &ir.Var{Name: "i", Type: upTo(0, width)}, &ir.Var{Name: "sofar", Type: vector}
	f.Body = w.nested(func(w writer) *ir.Var {
		more := w.Emit(w.pos, ir.Less, types.Boolean, i, w.small(width))
		return w.Append(&ir.Stmt{Op: ir.If, Args: []*ir.Var{more}, Pos: w.pos, Blocks: []*ir.Block{
			w.nested(func(w writer) *ir.Var {
				next := w.number(ir.BitOr, sofar, w.weigh(w.Emit(w.pos, ir.Apply, types.Boolean, bitAt, i), i))
				return call(w, bitAt, w.number(ir.Add, i, w.small(1)), next)
			}),
			w.nested(func(writer) *ir.Var { return sofar }),
		}}, vector)
	}, bitAt, i, sofar)
	return call(w, closure, w.small(0), w.small(0))
}
