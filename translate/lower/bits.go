package lower

import (
	"math/big"
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// The library defines its operations on bit vectors bit by bit, which suits unknowns.
// This file gives the basic ones a second meaning, on numbers: see ir.Func.Packed.

// A packing builds that meaning for an instance whose actuals are the widths n.
type packing struct {
	*builder
	n []int
}

var packedForms = map[string]func(p packing, x []*ir.Var) *ir.Var{
	"bv.fill":        func(p packing, x []*ir.Var) *ir.Var { return p.copies(x[0], p.n[0]) },
	"bv_bitwise.NOT": func(p packing, x []*ir.Var) *ir.Var { return p.op(ir.BitXor, x[0], p.ones(p.n[0])) },
	"bv_bitwise.AND": func(p packing, x []*ir.Var) *ir.Var { return p.op(ir.BitAnd, x...) },
	"bv_bitwise.OR":  func(p packing, x []*ir.Var) *ir.Var { return p.op(ir.BitOr, x...) },
	"bv_bitwise.XOR": func(p packing, x []*ir.Var) *ir.Var { return p.op(ir.BitXor, x...) },
	"bv_bitwise.IFF": func(p packing, x []*ir.Var) *ir.Var { return p.op(ir.BitXor, p.op(ir.BitXor, x...), p.ones(p.n[0])) },
	"bv_concat_def.o": func(p packing, x []*ir.Var) *ir.Var {
		return p.op(ir.BitOr, p.up(x[0], p.small(p.n[1])), x[1])
	},
	"bv_nat.bv2nat":              func(p packing, x []*ir.Var) *ir.Var { return x[0] },
	"bv_nat.bv2nat_rec":          func(p packing, x []*ir.Var) *ir.Var { return p.op(ir.Mod, x[1], p.weight(x[0])) },
	"pvsgo_words.pvsgo_low_bits": func(p packing, x []*ir.Var) *ir.Var { return p.cut(x[0], p.n[0]) },
	"pvsgo_resize.pvsgo_field": func(p packing, x []*ir.Var) *ir.Var {
		low := p.check(x[1], types.Range(new(big.Int), big.NewInt(int64(p.n[0]-p.n[1]))))
		return p.cut(p.down(x[0], low), p.n[1])
	},
	"pvsgo_resize.pvsgo_pad_left": func(p packing, x []*ir.Var) *ir.Var {
		return p.op(ir.BitOr, p.up(p.copies(x[0], p.n[1]-p.n[0]), p.small(p.n[0])), x[1])
	},
	"pvsgo_resize.pvsgo_pad_right": func(p packing, x []*ir.Var) *ir.Var {
		return p.op(ir.BitOr, p.up(x[1], p.small(p.n[1]-p.n[0])), p.copies(x[0], p.n[1]-p.n[0]))
	},
	"bv_shift.left_shift":    func(p packing, x []*ir.Var) *ir.Var { return p.cut(p.up(x[1], p.atMostAll(x[0])), p.n[0]) },
	"bv_shift.right_shift":   func(p packing, x []*ir.Var) *ir.Var { return p.down(x[1], p.atMostAll(x[0])) },
	"bv_rotate.rotate_left":  func(p packing, x []*ir.Var) *ir.Var { return p.rotate(x[1], x[0], p.rest(x[0])) },
	"bv_rotate.rotate_right": func(p packing, x []*ir.Var) *ir.Var { return p.rotate(x[1], p.rest(x[0]), x[0]) },
}

func (p packing) op(op ir.Op, args ...*ir.Var) *ir.Var { return p.emit(op, types.Int, args...) }

func (p packing) ones(n int) *ir.Var        { return p.whole(ir.PackedType(max(n, 0)).Hi) }
func (p packing) weight(k *ir.Var) *ir.Var  { return p.op(ir.Power, p.small(2), k) }
func (p packing) up(x, k *ir.Var) *ir.Var   { return p.op(ir.Mul, x, p.weight(k)) }
func (p packing) down(x, k *ir.Var) *ir.Var { return p.op(ir.FloorDiv, x, p.weight(k)) }
func (p packing) rest(k *ir.Var) *ir.Var    { return p.op(ir.Sub, p.small(p.n[0]), k) }
func (p packing) cut(x *ir.Var, n int) *ir.Var {
	return p.op(ir.Mod, x, p.whole(new(big.Int).Lsh(one, uint(n))))
}

func (p packing) copies(bit *ir.Var, n int) *ir.Var {
	return p.op(ir.Mul, p.op(ir.Ordinal, bit), p.ones(n))
}

func (p packing) atMostAll(k *ir.Var) *ir.Var {
	all := p.small(p.n[0])
	return p.choose(types.Int, p.emit(ir.Less, types.Boolean, k, all), just(k), just(all))
}

func (p packing) rotate(x, left, right *ir.Var) *ir.Var {
	return p.op(ir.BitOr, p.cut(p.up(x, left), p.n[0]), p.down(x, right))
}

// packedForm returns the form on numbers of a finished instance, or nil.
func (l *Lowerer) packedForm(inst *instance) *ir.Func {
	rule := packedForms[builtinName(inst.ref)]
	if rule == nil || len(inst.captures) > 0 {
		return nil
	}
	var widths []int
	for _, a := range inst.ref.Actuals {
		n := l.constant(a.Expr)
		if n == nil || !n.IsInt() || n.Sign() <= 0 || n.Cmp(big.NewRat(ir.MaxPacked, 1)) > 0 {
			return nil
		}
		widths = append(widths, int(n.Num().Int64()))
	}
	return l.onNumbers(inst.fn, func(b *builder, x []*ir.Var) *ir.Var { return rule(packing{b, widths}, x) })
}

// widthOf returns N if t is [below(N) -> bool] for a constant N that allows packing, and else 0.
func widthOf(t *types.Type) int {
	if t.Kind != types.Func || t.Result.Kind != types.Bool || len(t.Params) != 1 {
		return 0
	}
	if index := t.Params[0]; index.Word() && index.Lo.Sign() == 0 && index.Hi.Int64() < ir.MaxPacked {
		return max(int(index.Hi.Int64())+1, 0)
	}
	return 0
}

// onNumbers builds a function like f, but with a number for each bit vector.
func (l *Lowerer) onNumbers(f *ir.Func, body func(*builder, []*ir.Var) *ir.Var) *ir.Func {
	b := l.builderFor(&ir.Func{Name: f.Name, Pos: f.Pos, Body: &ir.Block{}})
	for _, param := range f.Body.Params {
		if width := widthOf(param.Type); width > 0 {
			b.parameter(ir.PackedName, ir.PackedType(width))
		} else {
			b.parameter("", param.Type)
		}
	}
	result := body(b, b.fn.Body.Params)
	if width := widthOf(f.Result); width > 0 {
		result = named(b.append(&ir.Stmt{Op: ir.Check, Args: []*ir.Var{result}, Types: []*types.Type{ir.PackedType(width)}}, ir.PackedType(width)), ir.PackedName)
	}
	b.finish(result)
	return b.fn
}

// withPacked gives the helper that has just computed x a form on numbers.
func (l *Lowerer) withPacked(x *ir.Var, body func(*builder, []*ir.Var) *ir.Var) *ir.Var {
	if f := x.Def.Func; f.Packed == nil {
		f.Packed = l.onNumbers(f, body)
	}
	return x
}

// isVector reports whether t is the type of the bit vectors of one constant width.
func (l *Lowerer) isVector(t typed.Type) bool {
	return widthOf(l.slot(t)) > 0 && !isOpen(typed.Actual{Type: typed.Base(t)}) &&
		len(l.spanOf(typed.Base(t).(*typed.Func).Domain).conditions) == 0
}

// storeAtVector is override for a function of one bit vector, which is a table if that is packed.
func (b *builder) storeAtVector(f *ir.Var, domain typed.Type, index, cell *ir.Var, t *types.Type) *ir.Var {
	store := &ir.Func{Name: "store", Pos: b.pos, Library: true, Groups: []int{3}, Body: &ir.Block{}, Result: t}
	inner := b.builderFor(store)
	old, at, value := inner.parameter("f", t), inner.parameter("at", t.Params[0]), inner.parameter("value", t.Result)
	inner.finish(inner.override(old, domain, at, value, t))
	return b.withPacked(b.call(store, f, index, cell), func(b *builder, x []*ir.Var) *ir.Var { return b.emit(ir.Update, t, x...) })
}

// cancelled returns a numeral for e if its variables cancel out, as in the width of v ^ (i + 7, i), and else e.
func (l *Lowerer) cancelled(e typed.Expr) typed.Expr {
	type term struct {
		expr   typed.Expr
		factor *big.Rat
	}
	var terms []term
	total, budget := new(big.Rat), quickNodes
	var add func(typed.Expr, *big.Rat)
	add = func(e typed.Expr, factor *big.Rat) {
		budget--
		ref, args := asCall(e)
		switch name, value := builtinName(ref), quickConstant(e); {
		case budget < 0:
		case value != nil:
			total.Add(total, new(big.Rat).Mul(factor, value))
		case name == "number_fields.+":
			add(args[0], factor)
			add(args[1], factor)
		case name == "number_fields.-" && len(args) == 2:
			add(args[0], factor)
			add(args[1], new(big.Rat).Neg(factor))
		case name == "number_fields.*" && quickConstant(args[0]) != nil:
			add(args[1], new(big.Rat).Mul(factor, quickConstant(args[0])))
		case name == "number_fields.*" && quickConstant(args[1]) != nil:
			add(args[0], new(big.Rat).Mul(factor, quickConstant(args[1])))
		default:
			if i := slices.IndexFunc(terms, func(t term) bool { return typed.EqualExpr(t.expr, e) }); i >= 0 {
				terms[i].factor = new(big.Rat).Add(terms[i].factor, factor)
			} else {
				terms = append(terms, term{e, factor})
			}
		}
	}
	add(e, big.NewRat(1, 1))
	if budget < 0 || !total.IsInt() || total.Sign() < 0 || slices.ContainsFunc(terms, func(t term) bool { return t.factor.Sign() != 0 }) {
		return e
	}
	return l.numeral(e, total)
}
