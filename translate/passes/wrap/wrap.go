// Package wrap puts arithmetic on machine words in place of exact arithmetic whose
// result fits a word though its steps do not, as in mod(a * b, 2^64), and shifts in
// place of products and quotients with powers of two. It relies on the bounds that
// package ranges has found, and leaves the exact statements for the sweep to remove.
//
// The low word of an integer is that integer modulo 2^64. The low word of a sum, a
// difference, a product or a bitwise operation depends only on those of its operands.
package wrap

import (
	"math"
	"math/big"

	"pvsgo/parser/source"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

const wordBits = 64

var word = types.Range(new(big.Int), new(big.Int).SetUint64(math.MaxUint64))

var ringOps = map[ir.Op]ir.WordOp{
	ir.Add: ir.WordAdd, ir.Sub: ir.WordSub, ir.Mul: ir.WordMul, ir.BitAnd: ir.WordAnd, ir.BitOr: ir.WordOr, ir.BitXor: ir.WordXor,
}

// Run rewrites the ground function f.
func Run(f *ir.Func) {
	if !f.General {
		(&rewriter{exact: map[*ir.Var]*ir.Stmt{}}).block(f.Body)
	}
}

type rewriter struct {
	exact map[*ir.Var]*ir.Stmt // the definitions that have been replaced

	// For the statement at hand:
	out  *ir.Block
	pos  source.Pos
	lows map[*ir.Var]*ir.Var
}

func (r *rewriter) block(b *ir.Block) {
	b.Rebuild(func(b *ir.Block, s *ir.Stmt) {
		if len(s.Dsts) == 1 && fits(s.Dst()) && len(s.Args) > 0 && len(s.Blocks) == 0 {
			r.out, r.pos, r.lows = b, s.Pos, map[*ir.Var]*ir.Var{}
			if last := r.replacement(s); last != nil {
				was := *s
				r.exact[s.Dst()] = &was
				last.Dsts, last.Pos, last.Asserts = s.Dsts, s.Pos, s.Asserts
				*s = *last
			}
		}
		b.Stmts = append(b.Stmts, s)
	})
}

func fits(v *ir.Var) bool { return v.Type.Word() || ir.Unsigned(v.Type) }

// definition returns the exact statement that computes v if its operands are whole, and else an empty one.
func (r *rewriter) definition(v *ir.Var) *ir.Stmt {
	s := r.exact[v]
	if s == nil {
		s = v.Def
	}
	if s == nil || !onIntegers(s) {
		return &ir.Stmt{}
	}
	if s.Op == ir.Narrow {
		return r.definition(s.Args[0])
	}
	return s
}

func onIntegers(s *ir.Stmt) bool {
	for _, arg := range s.Args {
		if !arg.Type.Integer {
			return false
		}
	}
	return true
}

// replacement returns a statement on words that does what s does, or nil if s is as good.
func (r *rewriter) replacement(s *ir.Stmt) *ir.Stmt {
	if !onIntegers(s) {
		return nil
	}
	a, b := s.Args[0], s.Args[len(s.Args)-1]
	if turn := r.rotation(s); turn != nil {
		return turn
	}
	switch _, ring := ringOps[s.Op]; {
	case s.Op == ir.Check && !fits(a):
		return r.speculate(s)
	case s.Op == ir.Narrow && !fits(a):
		return wrap(ir.WordOr, r.low(a), r.constant(0))
	case s.Op == ir.Mod:
		return r.remainder(a, b)
	case s.Op == ir.FloorDiv:
		return r.quotient(a, b)
	case s.Op == ir.Power, (ring || s.Op == ir.Neg) && !(a.Type.Word() && b.Type.Word() && s.Dst().Type.Word()):
		return r.lowOf(s)
	}
	return nil
}

func wrap(op ir.WordOp, args ...*ir.Var) *ir.Stmt {
	return &ir.Stmt{Op: ir.Wrap, Index: int(op), Args: args}
}

func (r *rewriter) add(s *ir.Stmt) *ir.Var {
	s.Pos = r.pos
	return r.out.Append(s, word)
}

func (r *rewriter) constant(n uint64) *ir.Var {
	value := new(big.Int).SetUint64(n)
	return r.out.Append(&ir.Stmt{Op: ir.Const, Number: new(big.Rat).SetInt(value), Pos: r.pos}, types.Range(value, value))
}

// low returns a number with the same low word as the integer v.
func (r *rewriter) low(v *ir.Var) *ir.Var {
	if r.lows[v] == nil {
		r.lows[v] = v
		if fits(v) {
			return v
		}
		if v.Is(ir.Narrow) && v.Def.Args[0].Type.Integer {
			r.lows[v] = r.low(v.Def.Args[0])
		} else if s := r.lowOf(r.definition(v)); s != nil {
			r.lows[v] = r.add(s)
		}
	}
	return r.lows[v]
}

// lowOf returns a statement that computes the low word of what s computes, or nil.
func (r *rewriter) lowOf(s *ir.Stmt) *ir.Stmt {
	switch op, ring := ringOps[s.Op]; {
	case ring:
		for i, factor := range s.Args {
			if s.Op == ir.Mul && !factor.Is(ir.Const) && r.exponent(factor) != nil {
				return wrap(ir.ShiftLeft, r.low(s.Args[1-i]), r.exponent(factor))
			}
		}
		return wrap(op, r.low(s.Args[0]), r.low(s.Args[1]))
	case s.Op == ir.Neg:
		return wrap(ir.WordSub, r.constant(0), r.low(s.Args[0]))
	case raisesTwo(s):
		return wrap(ir.ShiftLeft, r.constant(1), s.Args[1])
	}
	return nil
}

func raisesTwo(s *ir.Stmt) bool {
	return s.Op == ir.Power && log2(s.Args[0]) == 1 && ir.Unsigned(s.Args[1].Type)
}

// log2 returns k if v is the constant 2^k, and else -1.
func log2(v *ir.Var) int {
	if t := v.Type; t.Lo != nil && t.Hi != nil && t.Lo.Cmp(t.Hi) == 0 && t.Lo.Sign() > 0 && int(t.Lo.TrailingZeroBits()) == t.Lo.BitLen()-1 && v.Is(ir.Const) {
		return t.Lo.BitLen() - 1
	}
	return -1
}

// exponent returns k if v is 2^k, and else nil.
func (r *rewriter) exponent(v *ir.Var) *ir.Var {
	if k := log2(v); k >= 0 {
		return r.constant(uint64(k))
	}
	if s := r.definition(v); raisesTwo(s) {
		return s.Args[1]
	}
	return nil
}

// plain reports whether the emitter has a good way to divide a by b already.
func plain(a, b *ir.Var) bool { return a.Type.Word() && b.Type.Word() && b.Is(ir.Const) }

func (r *rewriter) remainder(a, m *ir.Var) *ir.Stmt {
	switch k := r.exponent(m); {
	case plain(a, m):
	case k != nil && (ir.Unsigned(a.Type) || k.Type.Hi.Cmp(big.NewInt(wordBits)) <= 0):
		mask := r.add(wrap(ir.WordSub, r.low(m), r.constant(1)))
		if k := log2(m); k >= 0 {
			mask = r.constant(1<<k - 1)
		}
		return wrap(ir.WordAnd, r.low(a), mask)
	case !ir.Unsigned(m.Type) || m.Type.Lo.Sign() == 0 || a.Type.Word() && m.Type.Word():
	case ir.Unsigned(a.Type):
		return wrap(ir.WordRem, a, m)
	default:
		if terms := r.productAndSum(a); terms != nil {
			return wrap(ir.MulAddMod, append(terms, m)...)
		}
	}
	return nil
}

// factors returns two unsigned words whose product is v, or nil.
func (r *rewriter) factors(v *ir.Var) []*ir.Var {
	if ir.Unsigned(v.Type) {
		return []*ir.Var{v, r.constant(1)}
	}
	if s := r.definition(v); s.Op == ir.Mul && ir.Unsigned(s.Args[0].Type) && ir.Unsigned(s.Args[1].Type) {
		return []*ir.Var{s.Args[0], s.Args[1]}
	}
	return nil
}

// productAndSum returns unsigned words a, b and c such that v = a * b + c, or nil.
func (r *rewriter) productAndSum(v *ir.Var) []*ir.Var {
	if f := r.factors(v); f != nil {
		return append(f, r.constant(0))
	}
	if s := r.definition(v); s.Op == ir.Add {
		for i, term := range s.Args {
			if f := r.factors(s.Args[1-i]); f != nil && ir.Unsigned(term.Type) {
				return append(f, term)
			}
		}
	}
	return nil
}

func (r *rewriter) quotient(a, b *ir.Var) *ir.Stmt {
	switch k := r.exponent(b); {
	case plain(a, b):
	case ir.Unsigned(a.Type) && k != nil:
		return wrap(ir.ShiftRight, a, k)
	case ir.Unsigned(a.Type) && ir.Unsigned(b.Type) && b.Type.Lo.Sign() > 0 && !(a.Type.Word() && b.Type.Word()):
		return wrap(ir.WordDiv, a, b)
	case log2(b) >= wordBits && r.factors(a) != nil:
		return wrap(ir.ShiftRight, r.add(wrap(ir.MulHigh, r.factors(a)...)), r.constant(uint64(log2(b)-wordBits)))
	}
	return nil
}
